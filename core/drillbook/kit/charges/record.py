"""The record of a turn's charges, which every step of the procedure reads and adds to."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from drillbook.kit.charges.contact import Side
from drillbook.model.pieces import Unit
from drillbook.model.play import Play
from drillbook.model.position import Position

FLEEING, FAILED_CHARGE = "fleeing", "failed-charge"


@dataclass(frozen=True)
class Charge:
    """One declared charge, by the names of its units. It is forgotten when the turn ends."""

    charger: str
    target: str

    side: Side
    """The side of the target that the charger stood before as it declared."""

    offset: float
    """How far along that side it stood."""

    reaction: str = ""
    """The verb with which the target reacted, if it has."""

    may_redirect: bool = False
    """Whether its target has fled, and it may still choose another."""

    redirected: bool = False

    range: float | None = None
    """How far it may go, once that has been rolled."""

    moved: bool = False

    @staticmethod
    def declared(position: Position) -> tuple[Charge, ...]:
        """Every charge of this turn, in the order declared."""
        return tuple(position.notes.get("charges", ()))

    @staticmethod
    def waiting(position: Position, at: Unit | None = None) -> list[Charge]:
        """The charges still to be moved, `at` one unit or at any. A charger that flees has none."""
        return [
            charge
            for charge in Charge.declared(position)
            if not charge.moved and (at is None or charge.target == at.name)
            if (unit := position.unit(charge.charger)).on_table and FLEEING not in unit.marks
        ]

    @staticmethod
    def by(position: Position, unit: Unit) -> Charge | None:
        """The charge that a unit has declared this turn, if any."""
        return next((each for each in Charge.declared(position) if each.charger == unit.name), None)

    @staticmethod
    def before_flight(position: Position) -> Position:
        """The table with the units that have fled from a charge this turn put back."""
        return position.with_units(*position.notes.get("fled", ()))

    @staticmethod
    def hand_over(play: Play, unit: Unit, heir: Unit) -> None:
        """Pass the charges by and at a unit to the one that takes its place."""
        new = {unit.name: heir.name}.get
        charges = Charge.declared(play.position)
        renamed = (
            replace(c, charger=new(c.charger, c.charger), target=new(c.target, c.target))
            for c in charges
        )
        play.note(charges=tuple(renamed) or None)

    def record(self, play: Play, *, last: bool = False, **changes: Any) -> None:
        """Record it with some changes, in its charger's place in the order or else `last`."""
        play.note(charges=_recorded(play.position, replace(self, **changes), last=last))


def with_charge(position: Position, charge: Charge) -> Position:
    """A position as it would be with a charge on record, in its charger's place in the order."""
    return position.noted(charges=_recorded(position, charge))


def _recorded(position: Position, charge: Charge, *, last: bool = False) -> tuple[Charge, ...]:
    charges = {each.charger: each for each in Charge.declared(position)}
    if last:
        charges.pop(charge.charger, None)
    return tuple((charges | {charge.charger: charge}).values())
