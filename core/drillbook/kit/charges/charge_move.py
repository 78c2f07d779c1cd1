"""The order that moves a declared charge: whose turn it is to move, and the chance of arriving."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from types import MappingProxyType

from drillbook.kit.charges.procedure import ChargeStep
from drillbook.kit.charges.record import Charge
from drillbook.model.pieces import Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rules import Breach, Remark, Rule
from drillbook.model.system import Decision
from drillbook.words import quote


class ChargeMove(ChargeStep):
    """`UNIT charge-move`, however a game makes it. See `MeasuredCharge` and `RolledCharge`."""

    verb = "charge-move"
    steps_optional = True

    in_order: bool = True
    """Whether chargers move in the order in which they declared."""

    cites: Mapping[str, Rule] = MappingProxyType({})
    """The game's rules on particular matters, where those are not its `rule`."""

    def rule_for(self, matter: str) -> Rule:
        """The rule to cite on some matter."""
        return self.cites.get(matter, self.rule)

    @abstractmethod
    def chance(self, position: Position, charge: Charge) -> float:
        """The chance that a charge gets to its target, if that stays where it now stands."""

    @abstractmethod
    def measure(self, position: Position, charge: Charge) -> tuple[float | None, float]:
        """How far a charge has to go, or None if no way in is found, and the most that it may."""

    def warnings(self, position: Position, charge: Charge) -> Iterable[Remark]:
        """What to tell a player, as a charge is declared, that its odds do not."""
        return ()

    def waiting(self, position: Position) -> list[Charge]:
        """The charges that are still to be moved."""
        return Charge.waiting(position)

    def bars(self, position: Position, unit: Unit) -> Iterable[Breach]:
        chargers = [each.charger for each in self.waiting(position)]
        if unit.name not in chargers:
            yield self.rule.breach(f"{unit.name} has no charge to move", fatal=True)
        elif self.in_order and chargers[0] != unit.name:
            yield self.rule.breach(f"{chargers[0]} declared earlier, and moves first")

    def due(self, position: Position) -> Decision | None:
        charges = self.waiting(position) if position.phase in self.phases else []
        if self.in_order:
            charges = charges[:1]
        elif self.uses:
            charges = [
                c for c in charges if not position.has_used(position.unit(c.charger), self.uses)
            ]
        if not charges:
            return None
        choices = [f"{quote(each.charger)} {self.verb}" for each in charges]
        return Decision(charges[0].charger, self.prompt(charges), choices, optional=True)

    def prompt(self, charges: list[Charge]) -> str:
        """What to tell the players, when these are the charges that may move next."""
        first, *others = charges
        return "Move each charge." if others else f"{first.charger} charges {first.target}."

    def end_phase(self, play: Play) -> None:
        for charge in self.waiting(play.position) if play.position.phase in self.phases else ():
            play.order(f"{quote(charge.charger)} {self.verb}")
