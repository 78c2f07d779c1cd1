"""The search for a move made of slides and turns."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np

from drillbook.model.piece_data import TerrainData
from drillbook.model.ruling import Ruling
from drillbook.search.aiming import finished, homed
from drillbook.search.asking import Asker
from drillbook.search.base import Aim, UnsupportedError
from drillbook.search.clouds import Cloud, CloudSearch, joined
from drillbook.search.course import COST, DEPTH, STATE, VALUES, Course, Nodes, poses
from drillbook.search.going import Going, Survey
from drillbook.search.habits import Habits
from drillbook.search.lattice import PLAINER, TURNS, Lattice
from drillbook.search.obstacles import Floats
from drillbook.search.varying import SPREADS, closer, end_of, replayed

_STEP_COST = 0.004
"""Inches that a step must save to be worth writing."""

_NEAR_MISS = 0.4
_MOST_HOMED = 10
_MOST_JUDGED = 40
_TRIES_OF_A_PATTERN = 4


class Stepping(CloudSearch):
    """Raises `UnlearntError` if the manoeuvre's steps are not slides and turns."""

    def __init__(self, asker: Asker) -> None:
        super().__init__(asker)
        if not asker.unit.ground:
            raise UnsupportedError
        self._habits = habits = Habits(asker)
        self._standing = standing = asker.judge(habits.standing())
        self._here = habits.budget if standing.allowed is None else standing.allowed
        self._near_miss = _NEAR_MISS * asker.inch
        self._rate, self._free = self._pace()
        paid = max(self._here, habits.budget) * self._rate if self._rate else 0.0
        self.span = min(paid + self._free, math.hypot(*asker.position.size))

    @cached_property
    def _lattices(self) -> list[Lattice]:
        habits, asker = self._habits, self.asker
        straight, under = habits.straight(), (each.obstacle for each in self._standing.breaches)
        if straight and any(
            isinstance(p, TerrainData) and habits.bare.traps(p, straight) for p in under
        ):
            return []
        # A corner goes further than the centre, by as much as it can swing.
        survey = Survey(asker, habits.bare, straight, asker.unit.ground, self.span + self.size)
        goings = survey.goings(habits.budget, self._here)
        templates = any(any(gait.shift.at) and not gait.into for gait in habits.first.gaits)
        self.trusted = not (templates or any(going.confined or going.doubtful for going in goings))
        return [Lattice(Course(habits, going, self.span), self.cell) for going in goings]

    def cloud(self, aim: Aim | None = None) -> Cloud:
        return joined([cloud for lattice in self._lattices for cloud in lattice.clouds()])

    def rulings(self, aim: Aim) -> Iterator[Ruling]:
        if math.dist(aim.at, self.asker.start.at) > self.span + aim.within:
            return
        found = [(each.course, self._arrivals(each, aim)) for each in self._lattices]
        ranked = [
            (score, n, column)
            for n, (course, nodes) in enumerate(found)
            for column, score in enumerate(self._scores(nodes).tolist())
            if nodes[COST, column] <= course.budget + (1e-3 if course.exact else self._near_miss)
        ]
        tried = Counter[tuple[int, float]]()
        for _, n, column in sorted(ranked):
            course, node = found[n][0], found[n][1][:, column]
            if tried.total() < _MOST_JUDGED and tried[n, node[STATE]] < _TRIES_OF_A_PATTERN:
                tried[n, node[STATE]] += 1
                yield course.judged(node, any_facing=aim.facing is None)
        for lattice in self._lattices:
            yield from self._homed(lattice, aim)

    def least_cost(self, aim: Aim) -> float:
        gone = math.dist(aim.at, self.asker.start.at) - self._free
        return max(0.0, gone / self._rate) if self._rate else 0.0

    def direct(self, aim: Aim) -> Ruling | None:
        course, found = self._unhindered(aim)
        for facing in range(0, 360, 30) if aim.facing is None and not found.size else ():
            turned = aim._replace(facing=self.asker.start.facing + facing)
            found = np.hstack([found, self._unhindered(turned, course)[1]])
        if not found.size:
            return None
        return course.judged(found[:, np.argmin(self._scores(found))], any_facing=False)

    def towards(self, aim: Aim) -> Iterator[Ruling]:
        far, plain = self._unhindered(aim._replace(facing=None))
        gaits = [far.states[int(state)].gaits for state in plain[STATE]]
        for lattice in self._lattices:
            course, ends = lattice.course, lattice.nearest(aim, self.size)
            if not ends.size:
                continue
            # An order that heads straight for the aim is the plainest, and often the nearest.
            cut = [
                replayed(course, *each, spread=0, clip=True)
                for each in zip(gaits, plain[VALUES:].T, strict=True)
            ]
            ends = np.hstack(
                [*map(course.ending, cut), *closer(course, ends[:, 0], aim, self.size), ends]
            )
            misses = aim.miss(*poses(ends), self.size) + PLAINER * self.asker.inch * ends[DEPTH]
            misses[sum(each.shape[1] for each in cut) :] += aim.within
            for node in ends.T[np.argsort(misses)]:
                if (ruling := course.judged(node, any_facing=True)).legal:
                    yield ruling
                    break
            else:
                yield from super().towards(aim)
                return

    def _unhindered(self, aim: Aim, course: Course | None = None) -> tuple[Course, Nodes]:
        """The plainest orders that would end at an aim on an endless bare table, at any cost."""
        span = math.dist(aim.at, self.asker.start.at) + self.span + self.size
        course = course or Course(self._habits, Going(math.inf), span, edged=False)
        return course, self._finishes(course, course.start(), course.start(), aim, math.inf)

    def _homed(self, lattice: Lattice, aim: Aim) -> Iterator[Ruling]:
        """The orders that end nearest to an aim, with all their numbers changed to end at it."""
        course, ends = lattice.course, lattice.nearest(aim, self.size, most=_MOST_HOMED)
        for node in ends.T[aim.miss(*poses(ends), self.size) < 3 * self._near_miss]:
            gaits = course.states[int(node[STATE])].gaits
            numbers = node[VALUES:][: len(gaits)].tolist()
            if values := homed(partial(end_of, self.asker.start, gaits), numbers, aim, self.size):
                for found in course.ending(
                    replayed(course, gaits, np.array(values), spread=0, clip=False)
                ).T:
                    yield course.judged(found, any_facing=aim.facing is None)

    def _pace(self) -> tuple[float, float]:
        """The most that the unit's centre can go for each unit of cost, and for nothing."""
        rate = free = 0.0
        for gait in self._habits.first.gaits:
            values = np.linspace(0, gait.most, 91)[1:]
            costs = gait.cost(values)
            gone = values * (gait.kind == "slide") + math.hypot(*gait.shift.at)
            gone += 2 * math.hypot(*gait.centre) * np.sin(np.radians(values.clip(0, 180)) / 2)
            if costs.min() > 1e-3:
                rate = max(rate, float((gone / costs).max()))
            else:
                free += TURNS * float(gone.max())
        return rate, free

    def _scores(self, nodes: Nodes) -> Floats:
        steps = _STEP_COST * self.asker.inch * nodes[DEPTH]
        scores: Floats = nodes[COST] + steps + 1e-7 * nodes[VALUES:].sum(0)
        return scores

    def _finishes(
        self, course: Course, stops: Nodes, turned: Nodes, aim: Aim, budget: float
    ) -> Nodes:
        by_turn = finished(course, stops, aim, budget, slide_first=False)
        by_slide = finished(course, turned, aim, budget, slide_first=True)
        there = turned[:, aim.miss(*poses(turned), self.size) <= aim.within]
        return np.hstack([*by_turn, *by_slide, course.ending(there)])

    def _arrivals(self, lattice: Lattice, aim: Aim) -> Nodes:
        """Orders that end at an aim: the cheapest of each pattern, and the best of all improved."""
        course = lattice.course
        found = self._finishes(
            course, lattice.stops, lattice.turned, aim, course.budget + self._near_miss
        )
        for spread in SPREADS if found.size else ():
            best = found[:, np.argmin(self._scores(found))]
            gaits = course.states[int(best[STATE])].gaits
            solved = 2 if aim.facing is None else 3 + (bool(gaits) and gaits[-1].kind == "fixed")
            if len(gaits) <= solved:
                break
            nearby = replayed(course, gaits[:-solved], best[VALUES:], spread=spread, clip=False)
            found = np.hstack([found, self._finishes(course, nearby, nearby, aim, best[COST])])
        found = found[:, np.argsort(self._scores(found))]
        # Of each pattern, ever dearer orders are kept, in case the judge refuses the cheapest.
        order = np.argsort(found[STATE], kind="stable")
        states = found[STATE, order]
        rank = np.arange(len(order)) - np.searchsorted(states, states)
        return found[:, order[np.isin(rank, (0, 1, 8, 40))]]
