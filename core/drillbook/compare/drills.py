"""Drills: small movement problems that any game can play, as they are written in YAML."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from drillbook.compare.relative_lengths import PositiveLength, RelativePoint
from drillbook.errors import InputError
from drillbook.model.schema import Count, Schema, key_of
from drillbook.scenario import documents
from drillbook.scenario.schema import Facing, Name
from drillbook.scenario.validation import Checker
from drillbook.words import suggest

BUNDLED = Path(__file__).with_name("drills.yaml")
BROKEN_GROUND = BUNDLED.with_name("reach.yaml")
TWO_SIDED = BUNDLED.with_name("two_sided.yaml")
DIFF_TABLES = BUNDLED.with_name("diff_tables.yaml")
Troops = Literal["foot", "fast", "vehicle"]
Direction = Literal["ahead", "right", "back", "left"]


class DrillTerrain(Schema):
    """A piece of neutral terrain. Places are measured from the middle of the troops' front."""

    name: Name | None = None
    kind: Literal["open", "road", "rough", "impassable"]
    band: RelativePoint | None = None
    """From so far ahead to so far ahead, right across the table."""
    gap: PositiveLength | None = None
    """The width of an opening in the band, straight ahead."""
    at: RelativePoint | None = None
    size: tuple[PositiveLength, PositiveLength] | PositiveLength | None = None
    """Width and depth, or a diameter."""
    line: Annotated[list[RelativePoint], Field(min_length=2)] | None = None
    width: PositiveLength | None = None

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        given = {key for key, value in self if value is not None} - {"name", "kind"}
        if given not in ({"band"}, {"band", "gap"}, {"at", "size"}, {"line", "width"}):
            raise ValueError("give 'band' (and any 'gap'), 'at' and 'size', or 'line' and 'width'")
        return self


class DrillEnemy(Schema):
    """Troops of the other side, who stand still and hold unless the aim is `first-charge`."""

    troops: Troops = "foot"
    at: RelativePoint
    """The middle of their front."""
    facing: Facing = 180.0


class DrillAim(Schema):
    """What the troops are to do."""

    to: RelativePoint | None = None
    """Shift so far: a block's centre, or a loose unit's leader."""
    facing: Facing | None = None
    past: PositiveLength | None = None
    """Get right past a line so far ahead."""
    furthest: Direction | None = None
    wheel: Annotated[float, Field(ge=-180, le=180)] | None = None
    """Swing so many degrees clockwise about a front corner."""
    charge: bool = False
    spread: bool = False
    first_charge: Literal["anywhere", "flank"] | None = None
    """Charge first, as the computer plays both sides. The rear will do for the flank."""

    @property
    def finish(self) -> str:
        """When the aim is met, in words. Empty where it is to do the most that the troops can."""
        if self.past:
            return f"every base is wholly past a line {self.past} ahead of their start"
        if self.wheel:
            return f"they stand where a swing of {abs(self.wheel):g}° would leave them"
        if self.first_charge:
            return "they get the first charge" + ", in the flank or rear" * (
                self.first_charge == "flank"
            )
        if self.charge:
            return "a charge reaches the enemy"
        shift = [
            f"{far[1:]} {ways[0]}"
            if far[0] == "-" and not re.search(r" [-+] ", far)
            else f"{far} {ways[1]}"
            for far, ways in zip(
                self.to or (), (("left", "right"), ("back", "ahead")), strict=False
            )
            if far != "0"
        ]
        place = f"has gone {' and '.join(shift)}" if shift else "is where it began"
        turned = f", turned {self.facing:g}°" if self.facing else ""
        turned = ", facing as before" if self.facing == 0 else turned
        return f"their centre or leader {place}{turned}" if self.to or turned else ""

    @model_validator(mode="after")
    def _is_one_aim(self) -> Self:
        others = [key for key, value in self if value and key not in ("to", "facing")]
        if len(others) + bool(self.to or self.facing is not None) != 1:
            raise ValueError(
                "give one of 'to' and 'facing', 'past', 'furthest', 'wheel', 'charge', 'spread'"
                " or 'first-charge'"
            )
        return self


class Drill(Schema):
    """Standard troops, neutral terrain and an aim."""

    id: Annotated[str, Field(pattern=r"^\w[\w\-]{0,59}$")]
    title: str = ""
    description: str = ""
    troops: Troops = "foot"
    frontage: PositiveLength | None = None
    """The troops' front, if not their usual one."""
    terrain: list[DrillTerrain] = Field(default_factory=list)
    enemy: DrillEnemy | None = None
    aim: DrillAim
    turns: Annotated[Count, Field(ge=1, le=30)] | None = None
    """The most turns to take: by default 1 for `furthest` and `spread`, 6 in a match, or 8."""
    odds: Annotated[float, Field(ge=0, le=1)] = 0.5
    """The least chance at which the troops will charge, or roll to move further."""
    games: Annotated[Count, Field(ge=1, le=1000)] = 6
    """How many games to play for `first-charge`. The sides take turns to go first."""
    player: str = "bold"
    """Which of the computer's characters plays both sides in them."""

    @model_validator(mode="after")
    def _has_someone_to_charge(self) -> Self:
        if (self.aim.charge or self.aim.first_charge) and not self.enemy:
            raise ValueError("a charge needs an 'enemy'")
        return self

    @property
    def name(self) -> str:
        return self.title or self.id

    def with_troops(self, troops: str | None) -> Self:
        """Its description speaks of the troops that it was written for, so that goes."""
        changed = {"troops": troops, "title": f"{self.name} ({troops})", "description": ""}
        return self if troops in (None, self.troops) else self.model_copy(update=changed)

    @property
    def caption(self) -> str:
        """Its description, and its finish."""
        return f"{self.description} {self.aim.finish and f'Done when {self.aim.finish}.'}".strip()


class DrillFile(Schema):
    """A file of drills."""

    drills: Annotated[list[Drill], Field(min_length=1)]


def read_drills(source: documents.Source = BUNDLED) -> list[Drill]:
    """The drills in a file. Raises `InputError` with every fault found."""
    document = documents.read(source)
    if not isinstance(document.data, dict):
        raise InputError(
            document.fault((), "a file of drills is a mapping with a list of 'drills'")
        )
    checker = Checker(document)
    read = checker.validate(DrillFile, document.data)
    drills = read.drills if read else []
    for n, drill in enumerate(drills):
        if key_of(drill.id) in (key_of(other.id) for other in drills[:n]):
            checker.fault(("drills", n), f"two drills have the id {drill.id!r}")
    checker.finish()
    return drills


def choose_drills(drills: Sequence[Drill], ids: Iterable[str]) -> list[Drill]:
    """The drills with these ids, in that order."""
    known = {key_of(drill.id): drill for drill in drills}
    wanted = list(dict.fromkeys(map(key_of, ids)))
    for id in wanted:
        if id not in known:
            raise InputError(f"there is no drill {id!r}: {suggest(id, known)}")
    return [known[id] for id in wanted]
