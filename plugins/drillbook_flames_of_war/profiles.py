"""A team's card and a game's options, read as players write them."""

import math
import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, ValidationInfo

from drillbook import Count, Position, Schema, kit

CM_PER_INCH = 2.5
"""The game pairs every distance at this rate, and not at 2.54."""

_NONE = ("-", "–", "—", "−", "", "none", "n/a")


def inches(position: Position, figure: float) -> float:
    """One of the rules' inch figures, in the game's measure."""
    return figure * CM_PER_INCH if position.measure == "cm" else figure


def _means_none(value: object) -> bool:
    return value is None or (isinstance(value, str) and value.strip().lower() in _NONE)


def _parse_speed(value: object, info: ValidationInfo) -> float | None:
    if _means_none(value):
        return None
    metric = (info.context or {}).get("measure") == "cm"
    as_inches, as_centimetres = kit.parse_length(value, "in"), kit.parse_length(value, "cm")
    if math.isclose(as_centimetres, as_inches * 2.54):
        # Only one half of the pair was written, so the other is at the game's own rate.
        if "m" in str(value).lower():
            as_inches = as_centimetres / CM_PER_INCH
        else:
            as_centimetres = as_inches * CM_PER_INCH
    return as_centimetres if metric else as_inches


def _parse_score(value: object) -> int:
    """`4`, `4+`, or a rating as a card has it: `Trained 4+`."""
    if not (match := re.fullmatch(r"(?:[^\W\d]+[\s:]+)*([1-6])\s*\+?", str(value).strip())):
        raise ValueError(f"{value!r} is not a score from 1 to 6, such as 3 or 3+")
    return int(match[1])


def _parse_cross(value: object) -> int | str | None:
    if _means_none(value):
        return None
    if str(value).strip().lower() == "auto":
        return "auto"
    try:
        return _parse_score(value)
    except ValueError as error:
        raise ValueError(f"{error}, nor 'auto', nor '-' for none") from None


Speed = Annotated[
    Annotated[float, Field(ge=0)] | None,
    BeforeValidator(_parse_speed, json_schema_input_type=float | str | None),
]
Score = Annotated[int, BeforeValidator(_parse_score, json_schema_input_type=int | str)]
Cross = Annotated[
    int | Literal["auto"] | None,
    BeforeValidator(_parse_cross, json_schema_input_type=int | str | None),
]
Seats = Annotated[
    Count,
    BeforeValidator(
        lambda value: 0 if _means_none(value) else value, json_schema_input_type=int | str | None
    ),
]
Effect = Literal["open", "terrain", "difficult", "infantry-only", "impassable"]


class Profile(Schema):
    type: Literal["tank", "infantry", "gun"]
    """Every vehicle is a tank team."""
    tactical: Speed
    """Written as `10`, `10"/25cm`, or `-` for none, as are the dashes."""
    terrain_dash: Speed = None
    country_dash: Speed = None
    road_dash: Speed = None
    cross: Cross = "auto"
    """`3`, `3+`, `auto`, or `-` if it cannot move in difficult terrain."""
    skill: Score = 4
    """The score needed to blitz, to scoot and to climb."""
    motivation: Score = 4
    """The score needed for Follow Me."""
    passengers: Seats = 0
    """How many infantry teams it carries."""


class Extras(Schema):
    mounted: str = ""
    """The unit, or the one team, in whose transports its infantry start, or else its guns."""
    attached_to: str = ""
    """The unit whose transport attachment it is. A `unit-transport` must have one."""
    points: Count = 0
    """What it costs, which limits how much of an army with reserves starts on the table."""


class Chart(Schema):
    """What each kind of terrain does. `difficult` is `terrain` with a cross test."""

    crops: Effect = "terrain"
    wood: Effect = "difficult"
    hedge: Effect = "difficult"
    wall: Effect = "difficult"
    stream: Effect = "difficult"
    rubble: Effect = "difficult"
    building: Effect = "infantry-only"
    river: Effect = "impassable"
    cliff: Effect = "impassable"


class Options(Schema):
    measure: Literal["in", "cm"] = "in"
    """What bare numbers mean. In `cm`, an inch of the rules is 2.5 cm."""
    terrain_chart: Chart = Field(default_factory=Chart)
    """What each kind of terrain does."""
    keep_away_from_tanks: bool = False
    """Whether teams must also keep their distance from enemy tanks."""
    pass_through_friends: bool = True
    """Whether infantry and their friends may move through each other."""
    mounting_stops_transport: bool = True
    """Whether a transport that takes on a team must stay where it is that turn."""
    any_transport_tows: bool = True
    """Whether a transport may tow a gun without the trait `tractor`."""
    reserves: Literal["none", "immediate", "delayed"] = "none"
    """Whether units may be kept in reserve, and when they start to arrive."""
    points: Count = 0
    """The points agreed for each army. With 0, it is the sum of its units' `points`."""
    deep_reserves: bool = False
    """Whether only one unit with the trait `battle-tank` starts on the table."""
    scattered_reserves: bool = False
    """Whether a die says where each unit from reserve comes on."""
    reserves_for: str = ""
    """The only side that has reserves, if the other has none."""
    spearheads_for: str = ""
    """The only side that may use its spearheads, if the other may not."""
    ambush_for: str = ""
    """The side that may keep a unit in ambush, if any."""
    follow_me: bool = True
    """Whether units have the Follow Me order."""
    cross_here: bool = True
    """Whether units have the Cross Here order."""
    shoot_and_scoot: bool = True
    """Whether units have the Shoot and Scoot order."""
