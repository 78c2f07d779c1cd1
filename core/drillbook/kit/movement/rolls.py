"""An order that is rolled before a unit's move, and changes it."""

from collections.abc import Collection, Iterator

from drillbook.model.findings import Finding, Ghost
from drillbook.model.forms import Order
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.odds import dice_totals
from drillbook.model.pieces import Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rules import Breach, Odds, Rule
from drillbook.model.ruling import Ruling


class MoveRoll(Manoeuvre):
    """A roll before a move, such as an advance roll or a command roll.

    It leaves its result on the unit, under the name of its verb, for the move's `bars`, `allowance`
    or `terms` to read: the total as a counter or, for a test that is passed, a mark. List the verb
    in the system's `turn_marks`.
    """

    prepares_move = True
    uses: str | None = "roll"

    rule: Rule
    """The rule that it cites."""

    dice: int = 1
    """How many D6 are added up."""

    marks: Collection[str] = ()
    """The marks that it leaves on the unit, whatever is rolled."""

    def passes_on(self, position: Position, unit: Unit) -> Collection[int] | None:
        """For a test, the totals that pass, such as `range(2, 9)`. By default it is no test."""
        return None

    def failed(self, play: Play, unit: Unit) -> None:
        """What a failed test does: by default, nothing. `play.use(unit)` costs it its move."""

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        if position.has_used(unit):
            yield self.rule.breach(f"{unit.name} has moved, and {self.verb} comes before the move")

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        if self.verb not in position.system.turn_marks:
            raise ValueError(f"list {self.verb!r} in turn_marks, or its roll would last for ever")
        unit = position.unit(order.unit).marked(*self.marks)
        if (passing := self.passes_on(position, unit)) is None:
            yield self.rule.remark(f"{unit.name} rolls {self.dice}D6 before it moves")
        else:
            chance = sum(each for total, each in dice_totals(self.dice).items() if total in passing)
            yield Odds(self.rule, f"passing on {self.dice}D6", float(chance))
            unit = unit.marked(self.verb)
        yield Ghost(unit)

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        unit = play.unit(order.unit).marked(*self.marks)
        passing = self.passes_on(play.position, unit)
        total = sum(play.roll(self.rule, self.dice, f"{unit.name} {self.verb}"))
        if passing is None:
            play.update(unit.with_counter(self.verb, total))
        elif total in passing:
            play.update(unit.marked(self.verb))
            play.report(self.rule, f"{unit.name} passes")
        else:
            play.update(unit)
            play.report(self.rule, f"{unit.name} fails")
            self.failed(play, unit)
