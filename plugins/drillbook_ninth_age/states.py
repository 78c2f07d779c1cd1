"""A unit's profile, and the states that stop it acting."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

import drillbook as db
from drillbook_ninth_age import rules

CHARGE, CHARGE_MOVES, MOVEMENT, RALLY = PHASES = ("charge", "charge moves", "movement", "rally")

ENGAGED = "engaged"
FLEEING = "fleeing"
SHAKEN = "shaken"
FAILED_CHARGE = "failed-charge"
NO_SHOOTING = "no-shooting"
DESTROYED = "destroyed"

TERRIFIED = "terror"
"""What a unit has used this turn, if it has failed a panic test for Terror."""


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


def is_fleeing(unit: db.Unit) -> bool:
    return FLEEING in unit.marks or SHAKEN in unit.marks


def cannot_move(unit: db.Unit) -> Iterator[db.Breach]:
    """Why a unit cannot move or charge of its own will."""
    if ENGAGED in unit.marks:
        yield rules.ENGAGED.breach(f"{unit.name} is engaged in combat")
    if is_fleeing(unit):
        yield rules.FLEE.breach(f"{unit.name} is fleeing, and must rally first")
    if FAILED_CHARGE in unit.marks:
        yield rules.FAILED_CHARGE.breach(f"{unit.name} has failed a charge this turn")
