"""What a unit is, and what follows from its profile."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field, ValidatorFunctionWrapHandler, WrapValidator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6.traits import Trait

CREW = "crew"
CHARACTER, FAST_CAVALRY, FROM_THE_BACK = "character", "fast-cavalry", "lead-from-the-back"


def _length_or_dice(value: object, as_length: ValidatorFunctionWrapHandler) -> Any:
    if isinstance(value, str) and (dice := re.fullmatch(r"([1-6]?)d6\"?", value.strip().lower())):
        return f"{dice[1] or 1}D6"
    return as_length(value)


class Profile(db.Schema):
    move: Annotated[db.Length, WrapValidator(_length_or_dice)]
    """Its Move: a length, or from `D6` to `6D6` for a random mover."""
    ld: db.Count = 7
    """Its Leadership."""
    type: Literal["ranked", "skirmishers", "character", "monster", "chariot", "war-machine"] = (
        "ranked"
    )
    """How it moves. `character` is one on foot: a mounted one moves as a `monster`."""
    range: db.Length | None = None
    """The range of its missile weapon, if it has one."""
    wounds: db.Count | None = None
    """The Wounds that a model starts with. They are a monster's Unit Strength, 3 if not given."""
    unit_strength: db.Count | None = None
    """Each model's Unit Strength, if its type and its base do not imply it."""
    crew: db.Count = 3
    """How many crew a war machine has."""


class Character(db.Schema):
    """A character in a unit. What he leaves out is as for the unit."""

    name: Annotated[str, Field(min_length=1, max_length=100)]
    move: db.Length | None = None
    ld: db.Count | None = None
    range: db.Length | None = None
    mounted: bool = False
    crew: bool = False
    """Whether he is acting as a war machine's crew."""
    traits: tuple[Trait, ...] = ()
    """His own special rules, such as `general`."""


class Rider(db.Schema):
    """Whoever rides a monster or a chariot."""

    move: db.Length = 4
    ld: db.Count | None = None
    base: Annotated[db.Length, Field(gt=0)] = 20 / 25.4
    """The side of his square base."""


class Extras(db.Schema):
    characters: tuple[Character, ...] = ()
    """Characters in the front rank, who count among its `models`."""
    rider: Rider | None = None


class Options(db.Schema):
    wheel: Literal["arc", "chord"] = "arc"
    """How the outer corner of a wheel is measured."""
    rear_swing: bool = True
    """Whether a wheeling unit's rear may pass over things, if it ends clear."""
    turn_target: bool = True
    """Whether a target is turned to meet a charger that has no room to align."""


def random_dice(unit: db.Unit) -> int:
    """How many dice a random mover rolls. 0 for any other unit."""
    move = unit.profile.move
    return int(move[0]) if isinstance(move, str) else 0


def move(unit: db.Unit) -> float:
    """Its Move: that of its slowest model, or a random mover's average."""
    return 3.5 * random_dice(unit) or float(unit.notes.get("pace", unit.profile.move))


def flight_dice(unit: db.Unit) -> int:
    return random_dice(unit) or (3 if move(unit) > 6 + kit.EPSILON else 2)


def skirmishes(unit: db.Unit) -> bool:
    """Whether it moves as skirmishers do."""
    return not unit.ranked or (unit.profile.type == CHARACTER and unit.size == 1)


def is_single_model(unit: db.Unit) -> bool:
    """Whether it pivots, having no ranks to wheel."""
    kind = unit.profile.type
    return unit.ranked and (kind == "war-machine" or (kind != "ranked" and unit.size == 1))


def is_mounted(model: db.Model) -> bool:
    """Whether it is a rider or a beast: a `monster`, or any model on a long base."""
    return bool(model.profile.type == "monster" or model.base.depth > 1.5 * model.base.width)


def characters(unit: db.Unit) -> list[db.Model]:
    return [model for model in unit.models if model.role == CHARACTER]


def missile_range(unit: db.Unit) -> float | None:
    """The longest range with which it can stand and shoot. A war machine and its crew have none."""
    own, shooters = unit.profile.range, characters(unit)
    if unit.profile.type == "war-machine":
        # A listed model takes the machine's range unless it gives its own.
        armed = [m for m in shooters if m.profile.type != "war-machine" or m.profile.range != own]
        own, shooters = None, [m for m in armed if CREW not in m.marks | unit.marks]
    ranges = [own, *(model.profile.range for model in shooters)]
    return max((each for each in ranges if each), default=None)
