"""What the orders of the charge procedure have in common, and the system that runs them in turn."""

from collections.abc import Iterator
from typing import Self

from drillbook.kit.charges.direct import DirectCharge
from drillbook.kit.charges.record import FLEEING
from drillbook.kit.charges.sight import front_arc
from drillbook.model.forms import Order
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.pieces import ENGAGED, Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rules import Breach, Rule
from drillbook.model.system import Decision, Guide, System, system_of


def cannot_move(unit: Unit, engaged: Rule, fleeing: Rule) -> Iterator[Breach]:
    """For a manoeuvre's `bars`: a breach of one rule or the other if a unit is engaged or flees."""
    if ENGAGED in unit.marks:
        yield engaged.breach(f"{unit.name} is engaged in combat")
    if FLEEING in unit.marks:
        yield fleeing.breach(f"{unit.name} is fleeing, and must rally first")


class ChargeStep(Manoeuvre):
    """One order of the charge procedure, with the `rule` that it cites and its `phases`."""

    forcible: bool = False
    """Whether `force` can give it when nothing has happened to call for it."""

    def __init__(self, rule: Rule, *phases: str) -> None:
        self.rule, self.phases = rule, phases

    @classmethod
    def of(cls, position: Position) -> Self:
        """The game's own order of this kind, which is how one step asks about another."""
        for each in system_of(position).manoeuvres:
            if isinstance(each, cls):
                return each
        raise LookupError(f"the system's manoeuvres need a kit.{cls.__name__}")

    def due(self, position: Position) -> Decision | None:
        """The decision that this step puts to the players now, if any."""
        return None

    def end_phase(self, play: Play) -> None:
        """Called as each phase ends, to play whatever the players have passed over."""

    def after_order(self, play: Play, order: Order, before: Position) -> None:
        """Called after each order to a unit, whatever its verb."""


class ChargeSystem(System):
    """A system whose `ChargeStep`s raise their own decisions.

    Decisions that must be answered are asked first, and otherwise in the order of `manoeuvres`.
    """

    def guides(self, position: Position, unit: Unit) -> Iterator[Guide]:
        """The front arc of any `DirectCharge`, as far as its range."""
        for each in self.manoeuvres:
            if isinstance(each, DirectCharge) and each.fits(unit) and each.view(unit)[1] < 180:
                arc = front_arc(unit, each.view(unit)[1], each.distance(position, unit))
                yield Guide("front arc", arc)

    def pending(self, position: Position) -> Decision | None:
        due = (each.due(position) for each in self.manoeuvres if isinstance(each, ChargeStep))
        return min(filter(None, due), key=lambda each: each.optional, default=None)

    def end_phase(self, play: Play) -> None:
        for each in self.manoeuvres:
            if isinstance(each, ChargeStep):
                each.end_phase(play)

    def after_order(self, play: Play, order: Order, before: Position) -> None:
        for each in self.manoeuvres:
            if isinstance(each, ChargeStep):
                each.after_order(play, order, before)
