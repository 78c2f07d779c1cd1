"""A unit's profile, and the states that stop it acting."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import rules, troops

CHARGE, CHARGE_MOVES, MOVEMENT, RALLY = PHASES = ("charge", "charge moves", "movement", "rally")
DEPLOYMENT = "deployment"

ENGAGED = "engaged"
FLEEING = "fleeing"
SHAKEN = "shaken"
FAILED_CHARGE = "failed-charge"
NO_SHOOTING = "no-shooting"
DESTROYED = "destroyed"
OFF_TABLE = "off-table"
NOT_SCORING = "not-scoring"
SUMMONED = "summoned"

RECORDS = ("lose", "wound", "heal", "raise", "mark", "unmark")
"""The orders that only record what has befallen a unit, and so let no chance pass."""

TERRIFIED = "terror"
"""What a unit has used this turn, if it has failed a panic test for Terror."""

CHARGE_OUT = "charge out"
"""What a unit has used this turn, if a character has charged out of it."""


class Profile(db.Schema):
    mobility: db.Length
    """How far it advances. It marches twice as far."""
    charge: db.Length
    """Its Charge Speed, which is added to D6 + 4 for a charge's range."""
    height: Annotated[db.Count, Field(le=5)] = 1
    """How tall its models are, from 0 to 5."""
    discipline: db.Count = 7
    """What it must roll, or less, on 2D6 to pass a Command or a Courage test."""
    health: Annotated[db.Count, Field(ge=1)] = 1
    """The Health Points of each model."""
    resolute: db.Count = 0
    """The X of Resolute (X): the Proper Ranks that it gains when engaged."""
    special_save: Annotated[db.Count, Field(le=6)] = 0
    """The roll, if any, by which it saves a wound from dangerous terrain, as with Aegis."""
    random_movement: Annotated[db.Count, Field(le=6)] = 0
    """For Random Movement, how many D6 it rolls. Their best roll is its Mobility and Charge."""
    vanguard: db.Length | None = None
    """The X of Vanguard (X): its Mobility in that move."""
    ambush: Literal["forest", "ruins", "wall", "water", "field", "hill", "impassable"] | None = None
    """The kind of terrain that it ambushes from, if not the table's edge."""
    keywords: str = ""
    """What else it is, for Exclusive to name, with commas between: goblin, infantry."""
    exclusive: str = ""
    """Its Exclusive rules, with commas between: goblin or troll, infantry."""
    commands: str = ""
    """The X of Commanding Presence (X), written as for Exclusive: the only units that gain."""


def is_fleeing(unit: db.Unit) -> bool:
    return FLEEING in unit.marks or SHAKEN in unit.marks


def moves_at_random(unit: db.Unit) -> Iterator[db.Breach]:
    if troops.random_dice(unit):
        yield rules.RANDOM_MOVEMENT.breach(f"{unit.name} moves only by random-move")


def cannot_move(unit: db.Unit) -> Iterator[db.Breach]:
    """Why a unit cannot move or charge of its own will."""
    if ENGAGED in unit.marks:
        yield rules.ENGAGED.breach(f"{unit.name} is engaged in combat")
    if is_fleeing(unit):
        yield rules.FLEE.breach(f"{unit.name} is fleeing, and must rally first")
    if FAILED_CHARGE in unit.marks:
        yield rules.FAILED_CHARGE.breach(f"{unit.name} has failed a charge this turn")


def too_late_after_combat(
    rule: db.Rule, position: db.Position, unit: db.Unit
) -> Iterator[db.Breach]:
    """Each combat is finished, with its pivots and reforms, before the next begins."""
    fought = [unit.name in combat.units for combat in kit.Combat.begun(position)]
    if any(fought) and not fought[-1]:
        yield rule.breach(f"the combat of {unit.name} was finished when the next began")
