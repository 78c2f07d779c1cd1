"""Which objective each of a side's units should make for.

In goes a position. The sharings of units among objectives that are tried are the last one chosen,
and others with up to three units changed. Out comes the one that is forecast best.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import combinations, product
from random import Random
from typing import NamedTuple

import numpy as np

from drillbook.computer.forecast import Forecast
from drillbook.computer.journeys import Atlas, far_side, forwards
from drillbook.geometry.lengths import convert
from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.visibility_graph import Floats
from drillbook.model.mission import Objective, waits_to_deploy
from drillbook.model.pieces import Unit
from drillbook.model.position import Position
from drillbook.referee.turns import player_turn

_MOVES_IN_AN_OPEN_GAME = 8
_COST_OF_A_MOVE, _COST_OF_A_CHANGE, _COST_OF_MASSING = 0.004, 0.02, 0.1
"""In chances of winning. They keep a unit to a near goal and to the one that it had, and spread
the first units to deploy, which keeps its choices open until it has seen where the enemy goes."""

_COST_OF_TURNING_A_BLOCK = 0.1
"""Near an enemy. The forecast lets a block turn there, where it may have no room to."""

_SHARINGS_TRIED = 32
"""Of the nearest to the last, and as many again at random."""

_EFFORT, _EFFORT_IN_DEPLOYMENT = 1.7, 0.8
"""How many times as many playouts as for a move. The goals bind every unit, but in deployment they
are chosen again for each."""

_ELBOW_ROOM_INCHES = 1.5


class Goal(NamedTuple):
    """An objective, and a unit's own `place` there, which leaves room for its friends."""

    objective: Objective
    place: Point
    in_column: bool
    """Whether those that go there must follow one another, as they are too wide to go abreast."""


def moves_left(position: Position, unit: Unit) -> int:
    """How many more moves a unit has before the game ends."""
    if position.mission.turns is None:
        return _MOVES_IN_AN_OPEN_GAME
    theirs = player_turn(replace(position, side=unit.side))
    gone_by = not position.system.alternate and theirs < player_turn(position)
    to_come = not (gone_by or position.has_used(unit))
    return position.mission.turns - position.turn + (to_come and position.turn > 0)


class Strategy:
    """The goals of a side's units, which are chosen again at each turn and each deployment."""

    def __init__(self, atlas: Atlas, seed: int) -> None:
        self.atlas, self.seed = atlas, seed
        self.not_charging: dict[str, int] = {}
        """For some units, the last turn in which it chose not to charge with them."""
        self._goals: dict[str, Goal] = {}
        self._chosen_for: dict[str, Hashable] = {}

    def goal(self, position: Position, unit: Unit) -> Goal | None:
        """A unit's goal, if there are objectives."""
        waiting = sum(map(waits_to_deploy, position.units))
        poses = (each.pose for each in position.units if position.are_enemies(unit, each))
        now = (position.turn, waiting, *(poses if position.system.alternate else ()))
        is_due = unit.name not in self._goals or (
            unit.side == position.side and self._chosen_for.get(unit.side) != now
        )
        if position.mission.objectives and is_due:
            self._chosen_for[unit.side] = now
            self._choose(position, unit.side)
        return self._goals.get(unit.name)

    def forecast(self, position: Position, side: str) -> Forecast:
        """The rest of the game, if each unit keeps to its goal."""
        index = position.mission.objectives.index
        plans = {name: {"goal": index(goal.objective)} for name, goal in self._goals.items()}
        for name, turn in self.not_charging.items():
            if turn == position.turn and side == position.side == position.unit(name).side:
                plans.setdefault(name, {})["may_charge"] = False
        return Forecast(position, side, self.atlas, plans, self.seed)

    def _choose(self, position: Position, side: str) -> None:
        forecast, objectives = self.forecast(position, side), position.mission.objectives
        if not (units := forecast.ours):
            return
        costs = self._costs(forecast)
        sharings = _sharings(costs.argmin(axis=1).tolist(), len(objectives), Random(self.seed))
        options = [
            {unit.name: {"goal": goal} for unit, goal in zip(units, sharing, strict=True)}
            for sharing in sharings
        ]
        against = costs[range(len(units)), np.array(sharings)].sum(axis=1)
        gains = forecast.gains(options, _EFFORT if position.turn else _EFFORT_IN_DEPLOYMENT)
        chosen = sharings[(gains - against).argmax()]
        for n, objective in enumerate(objectives):
            company = [unit for unit, choice in zip(units, chosen, strict=True) if choice == n]
            self._goals |= _places_at(position, objective, company)

    def _costs(self, forecast: Forecast) -> Floats:
        """What counts against each objective, with a row for each unit."""
        units, objectives = forecast.ours, forecast.setting.objectives
        moves = forecast.distances / forecast.setting.troops.pace
        costs: Floats = _COST_OF_A_MOVE * moves[: len(units)]
        waiting = np.array([not each.on_table for each in units])
        unseen = sum(not each.on_table for each in forecast.units[len(units) :])
        for n, unit in enumerate(units):
            if unit.on_table and (had := self._goals.get(unit.name)):
                is_its_goal = np.array([each == had.objective for each in objectives])
                near = forecast.position.enemies_within(unit, forecast.setting.near, of=unit)
                turning = _COST_OF_TURNING_A_BLOCK * bool(unit.ranked and near)
                costs[n] += (_COST_OF_A_CHANGE + turning) * ~is_its_goal
                costs[waiting] += _COST_OF_MASSING * is_its_goal * (unseen > 1)
        return costs


def _sharings(first: list[int], objectives: int, chance: Random) -> list[tuple[int, ...]]:
    """An objective for each unit: `first`, and then others with ever more of its units changed."""
    units = range(len(first))
    found = dict.fromkeys([tuple(first)])
    for changed in (each for count in (1, 2, 3) for each in combinations(units, count)):
        for goals in product(range(objectives), repeat=len(changed)):
            new = dict(zip(changed, goals, strict=True))
            found[tuple(new.get(n, first[n]) for n in units)] = None
        if len(found) > 4 * _SHARINGS_TRIED:
            break
    nearest, others = list(found)[:_SHARINGS_TRIED], list(found)[_SHARINGS_TRIED:]
    return nearest + chance.sample(others, min(len(others), _SHARINGS_TRIED))


def _places_at(position: Position, objective: Objective, units: Sequence[Unit]) -> dict[str, Goal]:
    """Places side by side, in the order in which they stand, so that no paths cross."""
    if not units:
        return {}
    across, along = Pose(0, 0, forwards(position, units[0], objective)).point(ahead=1)
    axis, (x, y) = int(abs(across) > abs(along)), objective.at
    if beyond := next(filter(None, (far_side(position, u, objective) for u in units)), None):
        return {unit.name: Goal(objective, beyond, True) for unit in units}
    room, span = convert(_ELBOW_ROOM_INCHES, "in", position.measure), 2.4 * objective.radius
    length = sum(unit.width + room for unit in units)
    squeeze, edge, goals = min(1.0, span / length), -length / 2, {}
    for unit in sorted(units, key=lambda u: (u.pose if u.on_table else objective.at)[axis]):
        along = (edge + (unit.width + room) / 2) * squeeze
        goals[unit.name] = Goal(objective, (x, y + along) if axis else (x + along, y), False)
        edge += unit.width + room
    return goals
