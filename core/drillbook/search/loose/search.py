"""What the searches for a move to a place share, however they come by its rules.

Each speed gives some `Region`s, whose union is the reach and whose routes are the plans. A few
places are always put to the judge. If it refuses them, or the rules given are not all that there
are, the reach is approximate, and the ground in doubt is sampled.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, filterfalse, islice

import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.gaps import within
from drillbook.geometry.poses import Point, Pose, bearing
from drillbook.geometry.shapes import Base, Shape
from drillbook.model.ruling import Ruling
from drillbook.search.asking import Asker
from drillbook.search.base import Aim, Search
from drillbook.search.loose.orders import OrderWriter
from drillbook.search.loose.region import Region, RouteRules, Wall
from drillbook.search.loose.route_rules import RuleSets
from drillbook.search.loose.sampled_area import legal_part, spread_over

_TURNS = (0, *(way * by for by in range(3, 91, 3) for way in (1, -1)))
_STANCES_TRIED = 3
_SAMPLES = 400
_HAIR = 0.05
"""Inches by which two outlines of the same curve may differ."""

Stance = tuple[float | None, int | None]
"""A facing and a number of files, either of which may be left as it comes."""


class PlaceSearch(Search):
    complete = False
    """Whether the rule sets are the whole of the rules."""

    def __init__(self, asker: Asker, rule_sets: Sequence[tuple[OrderWriter, RuleSets]]) -> None:
        super().__init__(asker)
        self.rule_sets = rule_sets
        self._sure = [(w, self.region(rules)) for w, sets in rule_sets for rules in sets.sure]
        self._hopeful = [(w, self.region(r)) for w, sets in rule_sets for r in sets.hopeful]
        limits = [sets.furthest for _, sets in rule_sets]
        self.span = max([*limits, *(region.rules.limit for _, region in self._hopeful)])

    def area(self) -> BaseGeometry:
        area, self.exact = self.checked_area
        return area

    def rulings(self, aim: Aim, *, leader_first: bool = False) -> Iterator[Ruling]:
        """With `leader_first`, the rest of the unit moves only if it has to."""
        tried = set[tuple[object, ...]]()

        def judged(writer: OrderWriter, stops: Sequence[Point], stance: Stance) -> Iterator[Ruling]:
            if (key := (writer.plain, *stops, stance)) not in tried:
                tried.add(key)
                yield from writer.rulings(stops, *stance, leader_first=leader_first)

        def along(writer: OrderWriter, rules: RouteRules, stops: list[Point]) -> Iterator[Ruling]:
            for stance in islice(self._stances(writer, rules, stops, aim.facing), _STANCES_TRIED):
                yield from judged(writer, stops, stance)

        distance = math.dist(aim.at, self.asker.start.at)
        # Nothing is shorter than a straight line, and it needs no graph.
        straight = (
            ruling
            for writer, sets in self.rule_sets
            if distance <= sets.furthest + aim.within
            for ruling in judged(writer, [aim.at], (aim.facing, None))
        )
        every = chain(straight, (each for route in self._routes(aim) for each in along(*route)))
        if distance <= self.span + aim.within:
            yield from sorted(every, key=lambda ruling: ruling.spent) if self._hopeful else every

    def nearest(self, aim: Aim) -> Ruling | None:
        area = self.checked_area[0]
        for inset in (0, 0.001, 0.02, 0.1, 0.5, 1.5):
            inner = area.buffer(-inset * self.asker.inch) if inset else area
            if inner.is_empty:
                break
            x, y = shapely.shortest_line(inner, shapely.Point(aim.at)).coords[0]
            for facing in dict.fromkeys((aim.facing, None)):
                rulings = self.rulings(Aim((x, y), facing, aim.within))
                if found := next((ruling for ruling in rulings if ruling.legal), None):
                    return found
        return None

    def direct(self, aim: Aim) -> Ruling:
        """At the first speed that would go so far over open ground, or else the fastest."""
        distance = math.dist(aim.at, self.asker.start.at)
        writer, _ = max(self.rule_sets, key=lambda each: min(distance, each[1].furthest))
        return next(writer.rulings([aim.at], aim.facing))

    def least_cost(self, aim: Aim) -> float:
        return math.dist(aim.at, self.asker.start.at) if self.complete else 0.0

    def formations(self) -> Iterator[tuple[int | None, Base | None]]:
        """Each number of files that a block may end in, with its size, the least change first."""
        yield None, None

    def region(self, rules: RouteRules) -> Region:
        return Region(rules, self.asker.inch, self.asker.position.contact)

    @cached_property
    def checked_area(self) -> tuple[BaseGeometry, bool]:
        """The reach, and whether it is exact."""
        regions = (region for _, region in self._sure)
        needed: list[Region] = []
        for region in sorted(regions, key=lambda each: (-each.rules.limit, len(each.rules.walls))):
            needed += [] if any(other.rules.covers(region.rules) for other in needed) else [region]
        sure = shapely.union_all([shapely.Polygon(), *(region.area for region in needed)])
        refused = self.spot_check(sure, 6 if self.complete else 24)
        if self.complete and refused <= 1:
            return sure, not refused and all(region.exact for region in needed)
        return self.sampled(shapely.Polygon() if refused else sure), False

    def spot_check(self, area: BaseGeometry, count: int) -> int:
        """How many of about so many places in an area have no legal order, counting up to two."""
        places = spread_over(area, count, self.asker.inch)
        return len(list(islice(filterfalse(self._is_legal, places), 2)))

    def sampled(self, sure: BaseGeometry) -> BaseGeometry:
        """Some sure ground, and whatever else in range the judge is found to allow."""
        hair = _HAIR * self.asker.inch
        every = [{*r.rules.walls, *r.rules.end_walls} for _, r in (*self._sure, *self._hopeful)]
        solid = sorted(set.intersection(*every), key=repr) if every else []
        possible = self.region(RouteRules(self.asker.start, self.span, end_walls=solid)).area
        doubt = possible.intersection(shapely.box(0, 0, *self.asker.position.size)).difference(sure)
        doubt &= doubt.buffer(-hair, join_style="mitre").buffer(hair, join_style="mitre")
        found = legal_part(doubt, sure, self._is_legal, _SAMPLES, self.asker.inch)
        return sure.union(found.buffer(hair / 10, join_style="mitre"))

    def _is_legal(self, place: Point) -> bool:
        aim = Aim(place, None, self.asker.position.contact)
        return any(ruling.legal for ruling in self.rulings(aim, leader_first=True))

    def _routes(self, aim: Aim) -> Iterator[tuple[OrderWriter, RouteRules, list[Point]]]:
        """The routes to an aim, the shortest first, and last those round the unit's own models."""
        found = [
            (round(length / aim.within), writer, region.rules, stops)
            for writer, region in (*self._sure, *self._hopeful)
            for length, stops in region.routes_to(aim.at)
        ]
        found.sort(key=lambda each: each[0])
        yield from (each[1:] for each in found)
        leader = self.asker.leader
        rest = [shape for m in self.asker.unit.models if m is not leader for shape in m.ground]
        for _, writer, rules, _ in found[:1] if leader and rest else ():
            assert leader
            walls = [*rules.walls, *(Wall(shape, 0.0, leader.base) for shape in rest)]
            for _, stops in self.region(rules := replace(rules, walls=walls)).routes_to(aim.at, 1):
                yield writer, rules, stops

    def _stances(
        self, writer: OrderWriter, rules: RouteRules, stops: Sequence[Point], facing: float | None
    ) -> Iterator[Stance]:
        """The ways that the mover fits at the end of a route, the least change first."""
        start, end, contact = self.asker.start, stops[-1], self.asker.position.contact
        usual = bearing([start.at, *stops][-2], end) if rules.faces_travel else start.facing
        place, walls = Shape.circle(end), [*rules.walls, *rules.end_walls]
        for files, size in self.formations():
            sized = (wall._replace(base=size) if size else wall for wall in walls)
            near = [w for w in sized if within(place, w.shape, w.gap + math.hypot(*w.base[:2]) / 2)]
            near = [wall for wall in near if not wall.base.round]
            for turn in _TURNS if near and facing is None and writer.can_face else _TURNS[:1]:
                pose = Pose(*end, (usual if facing is None else facing) + turn)
                if not any(wall.stops(pose, contact) for wall in near):
                    yield (pose.facing if turn else facing), files
