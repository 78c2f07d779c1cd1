"""What a unit does when a charge is declared at it."""

from collections.abc import Iterator, Sequence
from functools import partial

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import fleeing, panic, rules, states, troops


class Hold(kit.Hold):
    forcible = True


class Flee(Hold, kit.Flee):
    summary = "Run 2D6 straight away from a charge."

    def flight(
        self, position: db.Position, unit: db.Unit, charges: Sequence[kit.Charge] = ()
    ) -> fleeing.Flight:
        return fleeing.Flight(rules.FLEE, position, unit, charges)

    def forbids(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if states.ENGAGED in unit.marks:
            yield rules.ENGAGED.breach(f"{unit.name} is engaged, and can only hold")
        if position.has_used(unit, "flight"):
            yield rules.FLEE.breach(f"{unit.name} has fled once this phase, and can only hold")
        if troops.all_have(unit, "emplacement"):
            yield rules.EMPLACEMENT.breach(f"{unit.name} is an Emplacement, and can only hold")
        may_flee = states.is_fleeing(unit) or troops.all_have(unit, "feigned-flight")
        if troops.any_has(unit, "fearless") and not may_flee:
            yield panic.FEARLESS.breach(f"{unit.name} is Fearless, and can only hold")

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit = position.unit(order.unit)
        flight = self.flight(position, unit, kit.Charge.waiting(position, at=unit))
        yield from flight.findings()
        for charger in () if flight.decimated else flight.chargers:
            caught = kit.percent(flight.average(partial(_chance_to_reach, position, charger)))
            yield rules.CHARGE_RANGE.remark(f"{charger.name} then reaches it {caught} of the time")


def _chance_to_reach(position: db.Position, charger: db.Unit, target: db.Unit) -> float:
    moves = kit.RolledCharge.of(position)
    return moves.chance_of_gap(charger, moves.distance(position, charger, target))
