"""What a unit does when a charge is declared at it."""

from collections.abc import Iterable, Sequence
from functools import partial

from drillbook.kit.charges.charge_move import ChargeMove
from drillbook.kit.charges.flight import Flight
from drillbook.kit.charges.procedure import ChargeStep
from drillbook.kit.charges.record import Charge
from drillbook.model.findings import Finding
from drillbook.model.forms import Order
from drillbook.model.pieces import ENGAGED, Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rules import Breach
from drillbook.model.ruling import Ruling


def unanswered(position: Position) -> list[Charge]:
    """The charges to which a target has still to react."""
    waiting = (each for each in Charge.waiting(position) if not each.reaction)
    return [each for each in waiting if position.unit(each.target).on_table]


class Hold(ChargeStep):
    """`UNIT hold`. It is also the base of every other reaction, such as standing to shoot."""

    verb = "hold"
    summary = "Stand and meet a charge."
    uses = None
    any_side = True

    def forbids(self, position: Position, unit: Unit) -> Iterable[Breach]:
        """Why a unit that is charged may not react in this way."""
        return ()

    def bars(self, position: Position, unit: Unit) -> Iterable[Breach]:
        charged = any(each.target == unit.name for each in unanswered(position))
        if not charged:
            message = f"{unit.name} has no charge to react to"
            yield self.rule.breach(message, fatal=not self.forcible)
        if charged or self.forcible:
            yield from self.forbids(position, unit)

    def judge(self, position: Position, order: Order) -> Iterable[Finding]:
        yield self.rule.remark(f"{order.unit} stands its ground")

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        for each in Charge.waiting(play.position, at=play.unit(order.unit)):
            each.record(play, reaction=each.reaction or self.verb)


class Flee(Hold):
    """`UNIT flee`, by the game's own kind of `Flight`."""

    verb = "flee"
    summary = "Run from a charge. A unit that is caught, or reaches the table's edge, is lost."

    def flight(self, position: Position, unit: Unit, charges: Sequence[Charge] = ()) -> Flight:
        """A unit's flight from these charges, or with none its flight after a failed rally."""
        return Flight(self.rule, position, unit, charges)

    def chance_caught(self, flight: Flight) -> float:
        """The chance that a flight from some charges is caught by the likeliest of them."""
        charge_move = ChargeMove.of(flight.position)

        def reached(end: Unit) -> float:
            after, best = flight.position.with_units(end), 0.0
            for charge in flight.charges:
                best = best if best == 1 else max(best, charge_move.chance(after, charge))
            return best

        key = ("caught", flight.unit.name, *flight.charges)
        return flight.position.cached(key, partial(flight.average, reached))

    def forbids(self, position: Position, unit: Unit) -> Iterable[Breach]:
        if ENGAGED in unit.marks:
            yield self.rule.breach(f"{unit.name} is engaged, and can only hold")
        if position.has_used(unit, "flight"):
            yield self.rule.breach(f"{unit.name} has fled once this turn, and can only hold")

    def judge(self, position: Position, order: Order) -> Iterable[Finding]:
        unit = position.unit(order.unit)
        flight = self.flight(position, unit, Charge.waiting(position, at=unit))
        yield flight.rule.slow_odds(
            "gets away, and stays on the table",
            partial(chance_to_get_away, self, flight),
        )

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        self.run_from_chargers(play, play.unit(order.unit))

    def run_from_chargers(self, play: Play, unit: Unit) -> None:
        """Play a unit's flight from the charges at it, whether it chose to flee or must."""
        flight = self.flight(play.position, unit, charges := Charge.waiting(play.position, at=unit))
        for each in charges:
            each.record(play, reaction=self.verb, may_redirect=True)
        play.use(unit, "flight")
        play.note(fled=(*play.position.notes.get("fled", ()), unit))
        flight.make(play)


def chance_to_get_away(flee: Flee, flight: Flight) -> float:
    """The chance that a unit survives its flight, and that no charger catches it."""
    return max(0.0, flight.average() - flee.chance_caught(flight))
