"""Rallying a unit that is fleeing."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from drillbook.kit.charges.nerve import NerveTest
from drillbook.kit.charges.procedure import ChargeStep
from drillbook.kit.charges.reactions import Flee
from drillbook.kit.charges.record import FLEEING
from drillbook.model.findings import Finding, Ghost
from drillbook.model.forms import Order
from drillbook.model.pieces import Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rules import Breach
from drillbook.model.ruling import Ruling
from drillbook.model.system import Decision
from drillbook.words import quote


class Rally(ChargeStep):
    """`UNIT rally`: a `NerveTest`. By default a unit must take it, and flees on if it fails."""

    verb = "rally"
    summary = "Test to stop fleeing. A unit that fails flees again."
    steps_optional = True
    uses: str = "rally test"

    compulsory: bool = True
    """Whether a unit that has not tested does so as the phase ends."""

    @abstractmethod
    def nerve(self, position: Position, unit: Unit) -> int:
        """What a unit must roll, or less, on 2D6."""

    def is_fleeing(self, unit: Unit) -> bool:
        """Whether a unit has anything to rally from: by default, the mark `fleeing`."""
        return FLEEING in unit.marks

    def rallied(self, position: Position, unit: Unit, order: Order) -> Iterable[Finding]:
        """The unit's `Ghost` if it passes, and the findings on any steps in the order."""
        yield Ghost(unit.unmarked(FLEEING))

    def passed(self, play: Play, unit: Unit) -> None:
        """Called once a unit has rallied: by default, that has been its move."""
        play.use(unit)

    def failed(self, play: Play, unit: Unit) -> None:
        """Called when a unit fails: by default, it flees again."""
        Flee.of(play.position).flight(play.position, unit).make(play)

    def choices(self, position: Position, unit: Unit) -> Sequence[str]:
        """The orders to offer for a unit's test."""
        return [f"{quote(unit.name)} {self.verb}"]

    def bars(self, position: Position, unit: Unit) -> Iterable[Breach]:
        if not self.is_fleeing(unit):
            yield self.rule.breach(f"{unit.name} is not fleeing", fatal=not self.forcible)

    def judge(self, position: Position, order: Order) -> Iterable[Finding]:
        unit = position.unit(order.unit)
        yield self.test(position, unit).odds
        yield from self.rallied(position, unit, order)

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        self._roll(play, play.unit(order.unit), ruling.ghosts)

    def due(self, position: Position) -> Decision | None:
        for unit in self._untested(position):
            prompt = f"{unit.name} {'must test' if self.compulsory else 'may try'} to rally."
            return Decision(unit.name, prompt, self.choices(position, unit), optional=True)
        return None

    def end_phase(self, play: Play) -> None:
        for unit in self._untested(play.position) if self.compulsory else ():
            findings = self.rallied(play.position, unit, Order(unit.name, self.verb))
            self._roll(play, unit, [each.unit for each in findings if isinstance(each, Ghost)])

    def test(self, position: Position, unit: Unit) -> NerveTest:
        """The test to take: by default, 2D6 at or under its `nerve`."""
        return NerveTest(self.rule, unit, self.nerve(position, unit), "rally")

    def _roll(self, play: Play, unit: Unit, rallied: Sequence[Unit]) -> None:
        if self.test(play.position, unit).roll(play):
            play.update(*rallied)
            play.report(self.rule, f"{unit.name} rallies")
            self.passed(play, unit)
        else:
            self.failed(play, unit)

    def _untested(self, position: Position) -> list[Unit]:
        return [
            unit
            for unit in (position.units if position.phase in self.phases else ())
            if unit.side == position.side and unit.on_table and not any(self.bars(position, unit))
            if not position.has_used(unit, self.uses)
        ]
