"""What a unit is, and what follows from its profile."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field, ValidatorFunctionWrapHandler, WrapValidator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import traits
from drillbook_warhammer_6.traits import Trait

CREW = "crew"
ABANDONED = "abandoned"
HANDLED = "monster-and-handlers"
PATH = "path"
"""A bent file's note of the line along which it stands, as its leader sees it."""
CHARACTER = traits.CHARACTER


def _length_or_dice(value: object, as_length: ValidatorFunctionWrapHandler) -> Any:
    if isinstance(value, str) and (dice := re.fullmatch(r"([1-6]?)d6\"?", value.strip().lower())):
        return f"{dice[1] or 1}D6"
    return as_length(value)


class Profile(db.Schema):
    move: Annotated[db.Length, WrapValidator(_length_or_dice)]
    """Its Move: a length, or from `D6` to `6D6` for a random mover."""
    ld: db.Count = 7
    """Its Leadership."""
    type: Literal[
        "ranked",
        "skirmishers",
        "character",
        "monster",
        "chariot",
        "war-machine",
        "monster-and-handlers",
    ] = "ranked"
    """How it moves. `character` is one on foot: a mounted one moves as a `monster`."""
    range: db.Length | None = None
    """The range of its missile weapon, if it has one."""
    wounds: db.Count | None = None
    """The Wounds that a model starts with, for crumbling and for a monster's Unit Strength."""
    unit_strength: db.Count | None = None
    """Each model's Unit Strength, if its type and its base do not imply it."""
    crew: db.Count = 3
    """How many crew a war machine has."""
    flight: db.Length | None = None
    """How far it flies, if it has the trait `fly` and that is not 20 in."""


class Character(db.Schema):
    """A character in a unit. What he leaves out is as for the unit."""

    name: Annotated[str, Field(min_length=1, max_length=100)]
    """His name, which no other model in the unit has."""
    move: db.Length | None = None
    """His Move, if it is not the unit's."""
    ld: db.Count | None = None
    """His Leadership, if it is not the unit's."""
    range: db.Length | None = None
    """The range of his missile weapon, if he has one."""
    mounted: bool = False
    """Whether he rides, and so moves as a monster when he is alone."""
    crew: bool = False
    """Whether he is acting as a war machine's crew."""
    traits: tuple[Trait, ...] = ()
    """His own special rules, such as `general`."""


class Rider(db.Schema):
    """Whoever rides a monster or a chariot."""

    move: db.Length = 4
    """His Move on foot, if his mount is slain."""
    ld: db.Count | None = None
    """His Leadership, if it is not the one in the profile."""
    base: Annotated[db.Length, Field(gt=0)] = 20 / 25.4
    """The side of his square base."""


class Extras(db.Schema):
    characters: tuple[Character, ...] = ()
    """Characters in the front rank, who count among its `models`."""
    rider: Rider | None = None
    """Whoever rides a single monster or chariot, and may outlive it."""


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
    """Its slowest model's Move, or a random mover's average. A machine's falls with its crew."""
    pace = 3.5 * random_dice(unit) or float(unit.notes.get("pace", unit.profile.move))
    full = unit.notes.get("full crew")
    return pace * min(1.0, float(unit.profile.crew / full)) if full else pace


def flight(unit: db.Unit) -> float:
    """How far it flies."""
    return float(unit.profile.flight or 20)


def flight_dice(unit: db.Unit, *, grounded: bool = False) -> int:
    """How many dice it rolls to flee or pursue."""
    swift = move(unit) > 6 + kit.EPSILON or (traits.FLY in unit.traits and not grounded)
    return random_dice(unit) or (3 if swift else 2)


def skirmishes(unit: db.Unit) -> bool:
    """Whether it moves as skirmishers do."""
    alone_on_foot = unit.profile.type == CHARACTER or unit.notes.get("last") == "on foot"
    return not (unit.ranked or follows_one_model(unit)) or (alone_on_foot and unit.size == 1)


def has_broken_ranks(unit: db.Unit) -> bool:
    """Whether it is a block that is loose for now: a bent file, or troops that went for a door."""
    return not unit.ranked and unit.profile.type not in ("skirmishers", HANDLED)


def follows_one_model(unit: db.Unit) -> bool:
    """Whether it is a monster and its handlers, or a bent file."""
    return unit.profile.type == HANDLED or PATH in unit.notes


def as_it_faces(unit: db.Unit) -> db.Unit:
    """What a unit's arcs are taken from: itself, its monster, or the leader of its bent file."""
    if not follows_one_model(unit) or not unit.size:
        return unit
    monster = max(unit.models, key=lambda model: model.base.width * model.base.depth)
    head = unit.models[0] if PATH in unit.notes else monster
    return kit.alone(head, unit).changed(name=unit.name, traits=unit.traits)


def ignores_terrain(unit: db.Unit) -> bool:
    """Whether it pays nothing for difficult ground and obstacles."""
    return skirmishes(unit) or traits.ETHEREAL in unit.traits


def is_single_model(unit: db.Unit) -> bool:
    """Whether it pivots, having no ranks to wheel."""
    kind = unit.profile.type
    alone = unit.size == 1 and (kind != "ranked" or "last" in unit.notes)
    return unit.ranked and (kind == "war-machine" or alone)


def has_ranks(unit: db.Unit) -> bool:
    """Whether it wheels and reforms as a regiment does."""
    return unit.ranked and not is_single_model(unit) and not random_dice(unit)


def is_character(unit: db.Unit) -> bool:
    """Whether it is a character, and not troops."""
    return bool(unit.profile.type == CHARACTER or CHARACTER in unit.traits)


def is_manned(unit: db.Unit) -> bool:
    """False only of a war machine that its crew have left."""
    return ABANDONED not in unit.marks


def is_crew(unit: db.Unit) -> bool:
    """Whether it is a war machine's crew, away from the machine."""
    return CREW in unit.notes


def is_mounted(model: db.Model) -> bool:
    """Whether it is a rider or a beast: a `monster`, or any model on a long base."""
    return bool(model.profile.type == "monster" or model.base.depth > 1.5 * model.base.width)


def is_large(model: db.Model) -> bool:
    """Whether its base is as wide as an ogre's."""
    return model.base.width >= 39 / 25.4


def is_man_sized(model: db.Model) -> bool:
    """Whether it is on foot, on a base of 25 mm or so at most."""
    return not is_mounted(model) and model.profile.type != "chariot" and model.base.width < 1.2


def fits_a_door(unit: db.Unit) -> bool:
    """Whether it is all men on foot, who go where they are told."""
    steered = unit.profile.type != "war-machine" and not random_dice(unit)
    return steered and all(map(is_man_sized, unit.models))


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
