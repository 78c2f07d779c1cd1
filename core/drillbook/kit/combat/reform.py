"""Changing formation while staying in a fight."""

from abc import abstractmethod
from collections.abc import Iterable

from drillbook.kit.charges.nerve import NerveTest
from drillbook.kit.combat.record import Combat
from drillbook.kit.combat.steps import MeleeStep
from drillbook.model.findings import Finding, Ghost
from drillbook.model.forms import Order
from drillbook.model.pieces import Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rules import Breach
from drillbook.model.ruling import Ruling

_USES = "combat reform"


class CombatReform(MeleeStep):
    """`UNIT combat-reform: ...`, once after its round, keeping the same enemies.

    It is given the game's `Melee`, and cites its rule on a `reform`. If no result has been given,
    the round is over and nobody has lost it.
    """

    verb = "combat-reform"
    _matter = "reform"

    @abstractmethod
    def reformed(self, position: Position, order: Order) -> Iterable[Finding]:
        """The unit's `Ghost`, and the findings of the game's own rules on the order's steps."""

    def test(self, position: Position, unit: Unit) -> NerveTest | None:
        """The test that a unit must pass first: by default, none."""
        return None

    def fits(self, unit: Unit) -> bool:
        return unit.ranked

    def bars(self, position: Position, unit: Unit) -> Iterable[Breach]:
        if not self._has_a_round(position, unit):
            yield self.rule.breach(f"{unit.name} is not in a fight", fatal=True)
        elif Combat.unsettled(position):
            yield self.rule.breach("all tests, flight and pursuit come first", fatal=True)
        elif position.has_used(unit, _USES):
            yield self.rule.breach(f"{unit.name} has had its {_USES} this turn")
        elif unit.name in position.notes.get("fight next turn", ()):
            yield self.rule.breach(f"{unit.name} does not fight until the next turn")

    def judge(self, position: Position, order: Order) -> Iterable[Finding]:
        unit = position.unit(order.unit)
        if not (opponents := Combat.opponents(position, unit)):
            return
        yield from self._ends_all_moves(position)
        if test := self.test(position, unit):
            yield test.odds
        yield from (findings := list(self.reformed(position, order)))
        for end in (each.unit for each in findings if isinstance(each, Ghost)):
            for enemy in position.enemies_within(end, position.contact, of=unit):
                if enemy not in opponents:
                    yield self.rule.breach(f"touches {enemy.name}, a new enemy", obstacle=enemy)
            touched = position.enemies_within(unit, position.contact, of=unit)
            kept = position.enemies_within(end, position.contact, of=unit)
            for enemy in (each for each in touched if each not in kept):
                yield self.rule.breach(f"loses contact with {enemy.name}", obstacle=enemy)

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        self.melee.begin(play)
        position, unit = play.position, play.unit(order.unit)
        if not (combat := Combat.of(position, unit)).over:
            combat.record(play, losers=(), over=True)
        play.use(unit, _USES)
        test = self.test(position, unit)
        # Beginning the melee can move other units, so the place is judged again.
        again = position.trial(str(order))
        if (test is None or test.roll(play)) and again.legal:
            play.update(*again.ghosts)
            play.report(self.rule, f"{unit.name} reforms, {play.unit(unit.name).files} wide")
        else:
            play.report(self.rule, f"{unit.name} stays as it is")
