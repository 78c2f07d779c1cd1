"""The computer's choices in a fight: whom to charge, and whether to flee or to pursue."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from drillbook.computer.forecast import Forecast, Option, placed
from drillbook.computer.player import DOES_WHAT_IS_DUE
from drillbook.computer.playouts.battle import NONE
from drillbook.computer.valuing import Character, edge_in_numbers
from drillbook.geometry.poses import Pose, bearing
from drillbook.kit.charges.charge_move import ChargeMove
from drillbook.kit.charges.rally import Rally
from drillbook.kit.charges.reactions import Flee, chance_to_get_away
from drillbook.kit.charges.record import FLEEING, Charge
from drillbook.kit.combat.record import Combat
from drillbook.kit.combat.steps import Overrun, Pursue, Restrain
from drillbook.model.pieces import Unit
from drillbook.model.position import Position
from drillbook.model.system import Decision
from drillbook.orders.parser import parse
from drillbook.orders.stand_in import CHARGE_BONUS, side_bonus
from drillbook.orders.vocabulary import manoeuvre_of
from drillbook.referee import playing
from drillbook.words import percent

_WORTH_FLEEING, _LIKING_FOR_PURSUIT, _A_POINT = 0.02, 0.03, 0.005
"""In chances of winning."""

_EVEN_ODDS, _FORLORN = 0.5, 0.45
_PURSUIT_ROLLS = (1.3, 0.7)
"""A high one and a low one, as shares of the usual. With more, the forecast would drop some."""

_RUNNING = {"fleeing": True, "combat": NONE}
_LOST = {"models": 0, "combat": NONE}


class Rating(NamedTuple):
    """What one of a decision's choices is worth beside the others, and why it would be taken."""

    worth: float
    reason: str


@dataclass(frozen=True)
class Fighter:
    """A unit, with a way to forecast the game for its side."""

    position: Position
    unit: Unit
    forecast: Callable[[], Forecast]
    character: Character

    def worth_charging(self, targets: Sequence[Unit]) -> list[Unit]:
        """Those that it would rather charge than move or stand, the best first."""
        forecast, name = self.forecast(), self.unit.name
        options: list[Option] = [{name: {"may_charge": False, "may_move": m}} for m in (1, 0)]
        options += [{name: {"target": forecast.rows[each.name]}} for each in targets]
        moving, standing, *gains = forecast.gains(options)
        edges = np.array([edge_in_numbers([self.unit], [each]) for each in targets])
        hits = np.array([side_bonus(each, self.unit.pose.at) for each in targets])
        # A good charge could often wait, but should not. Character tells most against the odds.
        worth = np.array(gains) - max(moving, standing) + _A_POINT * (CHARGE_BONUS + hits + edges)
        worth += self.character.eagerness * np.where(edges < 0, 3, 1)
        return [targets[n] for n in np.argsort(-worth, kind="stable") if worth[n] > 0]

    def rate(self, decision: Decision, choice: str) -> Rating:
        position = self.position
        kind = manoeuvre_of(position, parse(position, choice))
        chargers = [position.unit(each.charger) for each in Charge.waiting(position, at=self.unit)]
        match kind:
            case ChargeMove():
                return Rating(0.0, "carries out its charge")
            case Rally():
                return Rating(0.0, "tries to rally")
            case _ if len(decision.choices) == 1 and not decision.optional:
                return Rating(0.0, "has no choice")
            case Restrain():
                return Rating(0.0, "is better placed where it is")
            case Pursue():
                return Rating(self._gain_by_pursuing(choice), "may catch the enemy as it runs")
            case Overrun():
                return Rating(-1.0 if position.mission.objectives else 1.0, "presses on")
            case Flee() if FLEEING in self.unit.marks:
                return Rating(1.0, "would be lost if it were caught")
            case Flee() if chargers:
                return self._fleeing(kind, chargers)
            case _ if chargers and kind.any_side:
                # A game's own reaction, such as shooting, is listed after holding and adds to it.
                return Rating(decision.choices.index(choice) / 1e6, "stands its ground")
        return Rating(0.0, DOES_WHAT_IS_DUE)

    def _gain_by_pursuing(self, choice: str) -> float:
        position, unit, combat = self.position, self.unit, Combat.unsettled(self.position)
        broken = map(position.unit, combat.broken if combat else ())
        quarry = next((each for each in broken if each.on_table and each.size), None)
        if not (combat and quarry):
            return -1.0
        forecast, ruling = self.forecast(), playing.check(position, choice)
        way, flight = bearing(unit.pose.at, quarry.pose.at), forecast.setting.flight
        run = combat.flights.get(quarry.name, flight) * (FLEEING not in quarry.marks)
        there = Pose(*quarry.pose.at, way).point(ahead=run)
        fled, lost = {quarry.name: _RUNNING | {"at": complex(*there)}}, {quarry.name: _LOST}
        ends = (Pose(*unit.pose.at, way).shifted(ahead=share * flight) for share in _PURSUIT_ROLLS)
        chases = [{unit.name: placed(end)} | fate for end in ends for fate in (fled, lost)]
        missed, caught = forecast.gains([fled, *chases])[1:].reshape(-1, 2).T
        chance = ruling.chance if ruling.odds else _EVEN_ODDS
        chance *= _EVEN_ODDS ** sum(map(bool, combat.quarries.values()))
        # It is the high rolls that catch, and they may carry it off its objective.
        catches = np.clip(len(caught) * chance - np.arange(len(caught)), 0, 1)
        gain = float(np.mean(catches * caught + (1 - catches) * missed))
        return gain + _LIKING_FOR_PURSUIT + self.character.eagerness

    def _fleeing(self, flee: Flee, chargers: list[Unit]) -> Rating:
        unit = self.unit
        hit = max(side_bonus(unit, each.pose.at) for each in chargers)
        if hit + edge_in_numbers(chargers, [unit]) <= 0:
            return Rating(-1.0, "has an even fight")
        forecast = self.forecast()
        away = Pose(*unit.pose.at, bearing(chargers[0].pose.at, unit.pose.at))
        run = _RUNNING | placed(away.shifted(ahead=forecast.setting.flight))
        spent = {"target": NONE, "may_charge": False, "may_move": False}
        failed = {each.name: spent for each in chargers}
        options: list[Option] = [{}, failed | {unit.name: run}, failed | {unit.name: _LOST}]
        _, escaped, caught = forecast.gains(options)
        least = _WORTH_FLEEING / self.character.caution
        chance = self._chance_to_get_away(flee) if escaped > least else 0.0
        gain = chance * escaped + (1 - chance) * caught - least if chance >= _FORLORN else -1.0
        return Rating(
            gain, f"is better off out of it, and has a {percent(chance)} chance to get away"
        )

    def _chance_to_get_away(self, flee: Flee) -> float:
        """A game's own odds on a flight may be only those of surviving it."""
        position, unit = self.position, self.unit
        if any(flee.bars(position, unit)):
            return 0.0
        flight = flee.flight(position, unit, Charge.waiting(position, at=unit))
        return chance_to_get_away(flee, flight)
