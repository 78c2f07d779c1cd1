"""Two plain players to measure others against: one with no plan, and one with the simplest."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from drillbook.computer.charging import legal_charges
from drillbook.computer.drafts import Aims, draft_moves
from drillbook.computer.journeys import Journey, Poses, half_width
from drillbook.computer.player import Player, enemies_of
from drillbook.computer.vetting import legal_moves
from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.visibility_graph import Floats
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.pieces import Unit
from drillbook.model.position import Position
from drillbook.model.search_results import Suggestion
from drillbook.model.system import Decision

_WORTH_MOVING = 0.05
"""In strides."""


class RandomPlayer(Player):
    """Every unit makes some legal move, or half the time a charge if it has one."""

    def place_merits(
        self, position: Position, unit: Unit, x: Floats, y: Floats
    ) -> tuple[Floats, str]:
        chance = self.random(position, unit)
        return np.array([chance.random() for _ in x]), "acts at random"

    def charge(
        self, position: Position, unit: Unit, kinds: Sequence[Manoeuvre]
    ) -> Suggestion | None:
        chance, targets = self.random(position, unit), self.in_range(position, unit, 0.01)
        chance.shuffle(targets)
        charges = legal_charges(position, unit, kinds, targets if chance.random() < 0.5 else ())
        return next((Suggestion(ruling.order, "acts at random") for _, ruling in charges), None)

    def move(
        self, position: Position, unit: Unit, kinds: Sequence[Manoeuvre], *, must: bool
    ) -> Suggestion | None:
        if not must and not any(each.uses for each in kinds):
            return None
        drafts = draft_moves(
            position, unit, kinds, Aims.at(unit.pose.point(ahead=max(position.size))), self.turnings
        )
        self.random(position, unit).shuffle(drafts)
        moves = legal_moves(position, unit, drafts)
        return next((Suggestion(ruling.order, "acts at random") for ruling in moves), None)

    def answers(self, position: Position, decision: Decision) -> Iterable[Suggestion]:
        chance = self.random(position, position.unit(decision.unit))
        choices = chance.sample(decision.choices, len(decision.choices))
        return (Suggestion(choice, "acts at random") for choice in choices)


class StraightPlayer(Player):
    """Every unit makes for the nearest objective or, with none, the nearest enemy.

    It finds its way round terrain as the computer does. It deploys at random along the front,
    charges at even odds or better, holds and pursues.
    """

    def place_merits(
        self, position: Position, unit: Unit, x: Floats, y: Floats
    ) -> tuple[Floats, str]:
        chance, front = self.random(position, unit), Pose(0, 0, unit.pose.facing).point(ahead=1)
        ahead = x * front[0] + y * front[1]
        return ahead + [chance.random() / 100 for _ in x], "goes anywhere along the front"

    def charge(
        self, position: Position, unit: Unit, kinds: Sequence[Manoeuvre]
    ) -> Suggestion | None:
        for target, ruling in legal_charges(
            position, unit, kinds, self.in_range(position, unit, 0.5)
        ):
            if ruling.chance >= 0.5:
                return Suggestion(ruling.order, f"has {target.name} in reach")
        return None

    def in_order(self, position: Position, units: Sequence[Unit]) -> Sequence[Unit]:
        return sorted(units, key=lambda unit: math.dist(unit.pose.at, _nearest(position, unit)[1]))

    def move(
        self, position: Position, unit: Unit, kinds: Sequence[Manoeuvre], *, must: bool
    ) -> Suggestion | None:
        (name, aim), journey = _nearest(position, unit), self._journey(position, unit)
        pace, way = self.abilities(position, unit).pace, journey.field.follow
        aims = Aims(way(unit.pose.at, pace), lambda place: [way(place, pace / 2), aim])
        drafts = draft_moves(position, unit, kinds, aims, self.turnings)
        here, *to_go = journey.to_go(unit, Poses.of([unit.pose, *(each.end for each in drafts)]))
        worth_it = math.inf if must else here - _WORTH_MOVING
        best = (drafts[n] for n in np.argsort(to_go, kind="stable") if to_go[n] < worth_it)
        ends = [
            (journey.to_go(each.end, Poses.of([each.end.pose]))[0], each.order)
            for each in islice(legal_moves(position, unit, best), 2)
            if each.end
        ]
        if ends and min(ends)[0] < worth_it:
            return Suggestion(min(ends)[1], f"makes straight for {name}")
        return None

    def _journey(self, position: Position, unit: Unit) -> Journey:
        atlas, aim = self.atlas(position), _nearest(position, unit)[1]
        (costs, fields), stride = atlas.ways(position, unit), self.stride(position, unit)
        for objective, field in zip(position.mission.objectives, fields, strict=True):
            if objective.at == aim:
                return Journey(objective, field, atlas.cells, stride)
        field = atlas.cells.field(costs, aim, 0, half_width(unit))
        return Journey(None, field, atlas.cells, stride)


def _nearest(position: Position, unit: Unit) -> tuple[str, Point]:
    goals = [(each.name, each.at) for each in position.mission.objectives]
    goals = goals or [(each.name, each.pose.at) for each in enemies_of(position, unit)]
    here = ("where it is", unit.pose.at)
    return min(goals, key=lambda goal: math.dist(unit.pose.at, goal[1]), default=here)
