"""Declaring a charge, asking for the target's reaction, and redirecting when it flees."""

from collections.abc import Collection, Iterable, Sequence

from drillbook.kit.charges.charge_move import ChargeMove
from drillbook.kit.charges.contact import Face
from drillbook.kit.charges.procedure import ChargeStep, cannot_move
from drillbook.kit.charges.reactions import Hold, unanswered
from drillbook.kit.charges.record import Charge
from drillbook.kit.charges.sight import ChargeSight
from drillbook.model.findings import Finding
from drillbook.model.forms import Form, Order
from drillbook.model.pieces import Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rules import Breach, Odds
from drillbook.model.ruling import Ruling
from drillbook.model.system import Decision, system_of
from drillbook.words import listed, quote


def _open_reactions(position: Position, unit: Unit) -> list[str]:
    reactions = (each for each in system_of(position).manoeuvres if isinstance(each, Hold))
    return [each.verb for each in reactions if not any(each.forbids(position, unit))]


class DeclareCharge(ChargeStep, ChargeSight):
    """`UNIT charge UNIT`. By default the target must be in sight, in a 90° front arc."""

    verb = "charge"
    summary = "Declare a charge at an enemy in sight. It moves later."
    argument = Form("UNIT")
    uses: str | None = "charge"
    charges = True

    also: Collection[str] = ()
    """The verbs that may still be given while a reaction is due."""

    def objections(self, position: Position, unit: Unit, target: Unit) -> Iterable[Finding]:
        """Why a charge at an enemy cannot be declared: by default, that it cannot be seen."""
        return self._unseen(self.rule, position, unit, target)

    def prospects(self, position: Position, charge: Charge) -> Iterable[Finding]:
        """What a player should know before declaring a charge to which there is no objection."""
        charge_move, name = ChargeMove.of(position), charge.target
        label = f"catches {name}" if charge.reaction else f"reaches if {name} holds"
        yield charge_move.rule.slow_odds(label, lambda: charge_move.chance(position, charge))
        yield from charge_move.warnings(position, charge)

    def charge(self, position: Position, unit: Unit, target: Unit) -> Charge:
        """The record of a new charge: by default, at the side whose zone holds most of the unit."""
        face = Face.holding_most(target, unit)
        return Charge(unit.name, target.name, face.side, face.offset(unit.pose.at))

    def reaction_is_optional(self, position: Position, target: Unit, verbs: list[str]) -> bool:
        """Whether play may go on without a reaction: by default, if there is no choice of one."""
        return len(verbs) < 2

    def bars(self, position: Position, unit: Unit) -> Iterable[Breach]:
        return cannot_move(unit, self.rule, self.rule)

    def judge(self, position: Position, order: Order) -> Iterable[Finding]:
        unit, target = position.unit(order.unit), position.unit(order.target)
        if not (target.on_table and position.are_enemies(unit, target)):
            why = "is not an enemy" if target.on_table else "is not on the table"
            yield DeclareCharge.of(position).rule.breach(f"{target.name} {why}", fatal=True)
        elif objections := list(self.objections(position, unit, target)):
            # The odds of its range would read as those of a charge that cannot be made.
            yield from (each for each in objections if not (isinstance(each, Odds) and each.chance))
        else:
            yield from self.prospects(position, self.charge(position, unit, target))

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        self.charge(play.position, play.unit(order.unit), play.unit(order.target)).record(play)

    def sequel(self, position: Position, order: Order) -> Sequence[str]:
        target = position.unit(order.target)
        reacted = self.charge(position, position.unit(order.unit), target).reaction
        verbs = [] if reacted else _open_reactions(position, target)[:1]
        moves = f"{quote(order.unit)} {ChargeMove.of(position).verb}"
        return [*(f"{quote(target.name)} {verb}" for verb in verbs), moves]

    def due(self, position: Position) -> Decision | None:
        decisions = []
        for charge in unanswered(position):
            target = position.unit(charge.target)
            verbs = _open_reactions(position, target)
            ask = f": {listed(verbs, 'or')}?" if verbs[1:] else f", which can only {listed(verbs)}."
            prompt = f"{charge.charger} charges {target.name}{ask}"
            choices = [f"{quote(target.name)} {verb}" for verb in verbs]
            optional = self.reaction_is_optional(position, target, verbs)
            decisions.append(Decision(target.name, prompt, choices, self.also, optional))
        return min(decisions, key=lambda each: each.optional, default=None)


class Redirect(DeclareCharge):
    """`UNIT redirect UNIT`, once, after its target has fled. Mix in the game's `DeclareCharge`."""

    verb = "redirect"
    summary = "After its target has fled, charge another enemy instead."
    uses: str | None = None
    charges = False

    def bars(self, position: Position, unit: Unit) -> Iterable[Breach]:
        charge = Charge.by(position, unit)
        if charge is None or charge.moved:
            why = "has already made its charge move" if charge else "has declared no charge"
            yield self.rule.breach(f"{unit.name} {why}", fatal=not self.forcible)
        elif charge.redirected:
            yield self.rule.breach(f"{unit.name} has already redirected")
        elif not charge.may_redirect:
            yield self.rule.breach(f"{charge.target} has not just fled")

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        charge = self.charge(play.position, play.unit(order.unit), play.unit(order.target))
        charge.record(play, redirected=True)

    def due(self, position: Position) -> Decision | None:
        return None
