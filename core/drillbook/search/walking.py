"""The search for a move to a place: a leader's walk, or a block that is lifted and set down."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

import numpy as np

from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.shapes import Base, Ground, Shape
from drillbook.model.ruling import Ruling
from drillbook.search.asking import Asker
from drillbook.search.bare import UnlearntError
from drillbook.search.base import Aim
from drillbook.search.clouds import Cloud, CloudSearch, joined
from drillbook.search.escorts import escorted, in_the_way, only_its_own
from drillbook.search.going import Going, Survey, edges, outside
from drillbook.search.obstacles import POINT, SHORT, SLACK, Bools, Ints, Obstacles, Poses, body_of
from drillbook.search.paces import Pace, paces
from drillbook.search.stretches import Stretches, samples
from drillbook.search.ways import Walls, Ways, smeared

_CURVE = 0.01
_TURNS = np.radians([0, *(way * by for by in range(6, 91, 6) for way in (1, -1))])
_SMALL_TURNS = _TURNS[::5]


class Walk:
    """One pace over one going."""

    def __init__(self, pace: Pace, going: Going, cell: float) -> None:
        self.pace, self.going, self._cell = pace, going, cell
        self._asker = asker = pace.asker
        self._mover: Ground = asker.leader or asker.unit
        around = going.budget + 2 * max(asker.unit.width, asker.unit.depth)
        self._edges = edges(asker.position.size, asker.start.at, around)
        self._ends = Obstacles([*going.ends, *self._edges] if pace.learnt else [])

    @cached_property
    def ways(self) -> Ways:
        return self.avoiding(())

    def avoiding(self, more: Sequence[Shape]) -> Ways:
        """The ways that also keep out of some other shapes."""
        asker, going, leader = self._asker, self.going, self._asker.leader
        base = leader.base if leader else Base(asker.unit.width, asker.unit.depth)
        narrow = Base(min(base[:2]), min(base[:2]), round=True)
        turns = self.pace.faces_travel or (self.pace.can_face and not leader)
        walls = [
            self._walls([*going.units, *more], base),
            self._walls(going.closed, leader.body if leader else base),
            self._walls(self._edges, narrow if turns else base),
            (outside(going.confined, asker.start.at, going.budget), POINT),
        ]
        ways = Ways(asker.start.at, walls * self.pace.learnt, going.budget, _CURVE * asker.inch)
        return ways.bend() if self.pace.plain.bends else ways

    def cloud(self, kind: int, aim: Aim | None = None) -> Cloud:
        bend, start, length, before = self.ways.rays(1.3 * self._cell, aim.at if aim else None)
        which, at = samples(length, 1.3 * self._cell)
        facing = np.full(len(length), math.radians(self._asker.start.facing))
        facing = start.heading if self.pace.faces_travel else facing
        body = body_of(self._mover, self._asker.start)
        along = self.pace.faces_travel or all(box.radius for box in body)
        if along:
            barred = Stretches(self._ends.spans(start, length, body), length)
            beside, near = barred.edges(SHORT)
            on_it = (near > 0) & (near < length[beside])
            which, at = np.append(which, beside[on_it]), np.append(at, near[on_it])
        x = start.x[which] + at * np.sin(start.heading)[which]
        y = start.y[which] + at * np.cos(start.heading)[which]
        ends = Poses(x, y, facing[which].copy())
        stuck = barred.hold(which, at) if along else self._ends.meets(ends, body)
        files = np.where(stuck, -1, 0)
        turned = np.zeros(len(x), bool)
        self._fit(ends, files, turned, at == length[which])
        kept = np.flatnonzero(files >= 0)

        def prove(n: int) -> Ruling:
            n = int(kept[n])
            stops = [*self.ways.route(int(bend[which[n]])), (float(x[n]), float(y[n]))]
            if abs(before[which[n]] + at[n] - self.going.budget) < SLACK:
                stops[-1] = self._within_budget(stops)
            own = math.degrees(ends.heading[n]) if turned[n] else None
            if aim is None:
                return self._asker.judge(self.pace.steps(stops, own, int(files[n])))
            if aim.facing is not None and self.pace.can_face:
                ruling = self.judged(stops, aim.facing, int(files[n]))
                if ruling.legal:
                    return ruling
            return self.judged(stops, own, int(files[n]))

        heading = ends.heading[kept]
        if aim and aim.facing is not None and self.pace.can_face:
            heading = np.full(len(kept), math.radians(aim.facing))
        cost = (before[which] + at)[kept]
        return Cloud(x[kept], y[kept], heading, cost, 2 * kind + (bend[which[kept]] > 0), prove)

    def judged(self, stops: Sequence[Point], facing: float | None, files: int) -> Ruling:
        """The ruling on a route, or on a way round the unit's own models if they bar it."""
        pace = self.pace
        ruling = escorted(pace, pace.steps(stops, facing, files), stops)
        if not ruling.legal and pace.plain.bends and in_the_way(pace, ruling):
            for _, route in self._round_its_own.routes_to(stops[-1]):
                return escorted(pace, pace.steps(route, facing), route)
        return ruling

    @cached_property
    def _round_its_own(self) -> Ways:
        rest = (model for model in self._asker.unit.models if model is not self._asker.leader)
        return self.avoiding([shape for model in rest for shape in model.ground])

    def stances(
        self, at: Point, facing: float | None, arriving: float
    ) -> Iterator[tuple[float | None, int]]:
        """The facings and files with which the mover fits at a place, the least change first."""
        usual = arriving if self.pace.faces_travel else self._asker.start.facing
        turns = _TURNS if facing is None and self.pace.can_face else _TURNS[:1]
        heading = math.radians(usual if facing is None else facing) + turns
        there = Poses(np.full(len(turns), at[0]), np.full(len(turns), at[1]), heading)
        for files, ground in self._formations():
            fits = np.flatnonzero(~self._ends.meets(there, body_of(ground, self._asker.start)))
            for n in fits[:2].tolist():
                yield math.degrees(heading[n]) if n else facing, files

    def _formations(self) -> Iterator[tuple[int, Ground]]:
        yield 0, self._mover
        for files in self.pace.files:
            yield files, self._asker.unit.arranged(files)

    def _fit(self, ends: Poses, files: Ints, turned: Bools, last: Bools) -> None:
        """Finds another facing or formation for the ends that have no room as they are."""
        round_base = all(box.radius for box in body_of(self._mover, self._asker.start))
        if round_base or not self.pace.can_face or not (stuck := np.flatnonzero(files < 0)).size:
            return
        stuck = stuck[np.argsort(~last[stuck], kind="stable")]
        cells = np.rint(ends.x[stuck] / self._cell) + 1e5 * np.rint(ends.y[stuck] / self._cell)
        stuck = stuck[np.unique(cells, return_index=True)[1]]
        turns = _TURNS if self._asker.unit.ranked else _SMALL_TURNS
        for count, ground in self._formations():
            body = body_of(ground, self._asker.start)
            inner = min(min(box.right - box.left, box.front - box.back) for box in body) / 2
            some = Poses(*(row[stuck] for row in ends))
            hopeful = stuck[~self._ends.meets(some, [POINT[0]._replace(radius=inner)])]
            x, y, heading = (np.repeat(row[hopeful], len(turns)) for row in ends)
            tried = Poses(x, y, heading + np.tile(turns, len(hopeful)))
            fits = ~self._ends.meets(tried, body).reshape(-1, len(turns))
            found, turn = hopeful[fits.any(1)], turns[fits.argmax(1)[fits.any(1)]]
            ends.heading[found] += turn
            files[found], turned[found] = count, turn != 0
            if not (stuck := stuck[files[stuck] < 0]).size:
                return

    def _within_budget(self, stops: Sequence[Point]) -> Point:
        """The end of a route that spends everything, drawn in if rounding would take it over."""
        points = [self._asker.start.at, *((round(x, 4), round(y, 4)) for x, y in stops)]
        if sum(map(math.dist, points, points[1:])) <= self.going.budget + 1e-7:
            return stops[-1]
        return Pose(*stops[-1]).towards(points[-2]).point(ahead=SLACK * len(stops))

    def _walls(self, shapes: Sequence[Shape], base: Base) -> Walls:
        home = Pose(0.0, 0.0, self._asker.start.facing)
        if base.round or self.pace.faces_travel:
            return shapes, body_of(base.at(home), home)
        return smeared(shapes, Base(base.width - 2 * SLACK, base.depth - 2 * SLACK).corners(home))


class Walking(CloudSearch):
    """Raises `UnlearntError` if the manoeuvre has no step that goes to a place."""

    def __init__(self, asker: Asker) -> None:
        super().__init__(asker)
        if not (every := list(paces(asker))):
            raise UnlearntError
        self._plainest, self._paces = every[0], [pace for pace in every if not pace.closed]
        furthest = (max(pace.here, pace.usual if pace.learnt else 0) for pace in self._paces)
        self.span = min(max(furthest, default=0.0), math.hypot(*asker.position.size))

    @cached_property
    def _walks(self) -> list[Walk]:
        asker, found = self.asker, list[Walk]()
        for pace in self._paces:
            goings = [Going(pace.here)]
            if pace.learnt:
                distance = min(self.span, max(pace.here, pace.usual)) + self.size
                survey = Survey(
                    asker, pace.bare, pace.straight, asker.leader or asker.unit, distance
                )
                goings = survey.goings(pace.usual, pace.here)
            for going in goings:
                going.budget = min(going.budget, self.span)
                self.trusted &= pace.learnt and not (going.slow or going.doubtful)
                found += [Walk(pace, going, self.cell)] if going.budget > 0 else []
        return found

    def cloud(self, aim: Aim | None = None) -> Cloud:
        return joined([walk.cloud(kind, aim) for kind, walk in enumerate(self._walks)])

    def rulings(self, aim: Aim) -> Iterator[Ruling]:
        start = self.asker.start
        if (distance := math.dist(aim.at, start.at)) > self.span + aim.within:
            return
        for pace in self._paces:
            if distance <= max(pace.here, pace.usual if pace.learnt else 0) + aim.within:
                yield self._straight(pace, aim)
        routes = [
            (round(length / aim.within), n, stops)
            for n, walk in enumerate(self._walks)
            for length, stops in walk.ways.routes_to(aim.at, 3)
        ]
        for _, n, stops in sorted(routes):
            walk, arriving = self._walks[n], Pose(*[start.at, *stops][-2]).towards(aim.at).facing
            for facing, files in walk.stances(aim.at, aim.facing, arriving):
                yield walk.judged(stops, facing, files)

    def passes(self, ruling: Ruling) -> bool:
        return ruling.legal or only_its_own(self._plainest, ruling)

    def least_cost(self, aim: Aim) -> float:
        by_length = all(pace.by_length for pace in self._paces)
        return math.dist(aim.at, self.asker.start.at) if by_length else 0.0

    def direct(self, aim: Aim) -> Ruling:
        """At the first pace that would go so far on a bare table, or else the fastest."""
        distance = math.dist(aim.at, self.asker.start.at)
        every = [pace for pace in paces(self.asker) if pace.learnt] or [self._plainest]
        ranges = [min(distance, pace.usual if pace.learnt else 0) for pace in every]
        return self._straight(every[ranges.index(max(ranges))], aim)

    def _straight(self, pace: Pace, aim: Aim) -> Ruling:
        steps = partial(pace.steps, [aim.at], aim.facing)
        ruling = escorted(pace, steps(), [aim.at])
        if ruling.allowed is not None and 0 < ruling.spent - ruling.allowed < 1e-3:
            return escorted(pace, steps(digits=7), [aim.at])
        return ruling
