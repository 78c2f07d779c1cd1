"""What the searches for a move to a place share, however they come by its rules.

Each speed gives some `Region`s, whose union is the reach and whose routes are the plans. A few
places are always put to the judge. If it refuses them, or the rules given are not all that there
are, the reach is approximate, and the ground in doubt is sampled.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.poses import Point, Pose, angle_between, bearing
from drillbook.model.ruling import Ruling
from drillbook.search.interface import Aim, Search
from drillbook.search.loose.orders import OrderWriter
from drillbook.search.loose.region import Region
from drillbook.search.loose.route_rules import RouteRules, RuleSets, Wall
from drillbook.search.loose.sampled_area import legal_part, spread_over
from drillbook.search.move_context import MoveContext

_TURNS = range(-87, 91, 3)
_EDGES_TRIED = 8
_FACINGS = 3
_HAIR = 0.05
"""Inches by which two outlines of the same curve may differ."""

_AUDIT_INSET = 0.08
"""Inches inside an area's outline at which the judge must agree with it."""

_Try = tuple[OrderWriter, list[Point], float | None]
"""How an order is worded, the places that it goes through, and any facing."""


class PlaceSearch(Search):
    complete, guessed = False, True
    """Whether the rule sets are the whole of the rules, and whether the judge may allow more."""

    def __init__(self, context: MoveContext, rule_sets: list[tuple[OrderWriter, RuleSets]]) -> None:
        super().__init__(context)
        self._rule_sets = rule_sets
        self._sure = [(w, self._region(rules)) for w, sets in rule_sets for rules in sets.sure]
        self._hopeful = [(w, self._region(r)) for w, sets in rule_sets for r in sets.hopeful]
        limits = [sets.furthest for _, sets in rule_sets]
        self.span = max([*limits, *(region.rules.limit for _, region in self._hopeful)])

    def rulings(self, aim: Aim) -> Iterator[Ruling]:
        tries = self._tries(aim, shortest_first=True)
        every = (each for writer, stops, facing in tries for each in writer.rulings(stops, facing))
        yield from sorted(every, key=lambda ruling: ruling.spent) if self._hopeful else every

    def direct(self, aim: Aim) -> Ruling:
        """At the first speed that would go so far over open ground, or else the fastest."""
        distance = math.dist(aim.at, self.context.start.at)
        writer, _ = max(self._rule_sets, key=lambda each: min(distance, each[1].furthest))
        return next(writer.rulings([aim.at], aim.facing))

    def least_cost(self, aim: Aim) -> float:
        return math.dist(aim.at, self.context.start.at) if self.complete else 0.0

    def _region(self, rules: RouteRules) -> Region:
        return Region(rules, self.context.inch, self.context.position.contact)

    def find_area(self) -> BaseGeometry:
        if area := self._audited_area():
            return area
        # A lane of just the mover's width may leave it only a line, which samples do not find.
        self.exact, start = False, self.context.start.at
        ends = (end for region in self._needed for end in region.furthest_straight_out())
        lines = [(start, end) for end in ends if end != start and self._is_legal(end)]
        return shapely.MultiLineString(lines).buffer(self.context.position.contact / 2)

    def _audited_area(self) -> BaseGeometry:
        sure = shapely.union_all([shapely.Polygon(), *(region.area for region in self._needed)])
        places = spread_over(sure, 3 if self.complete else 18, _AUDIT_INSET * self.context.inch)
        if not all(map(self._is_legal, places)):
            return self._sampled(shapely.Polygon())
        if self.guessed or self._hopeful:
            return self._sampled(sure)
        self.exact = self.complete and all(region.exact for region in self._needed)
        return sure

    def area_at_any_facing(self) -> BaseGeometry:
        roomy = shapely.union_all([region.area_at_any_facing() for region in self._needed])
        return self.area() & roomy if self._needed else self.area()

    @cached_property
    def _needed(self) -> list[Region]:
        """The sure regions, less those that another plainly covers."""
        regions = (region for _, region in self._sure)
        needed: list[Region] = []
        for region in sorted(regions, key=lambda each: (-each.rules.limit, len(each.rules.walls))):
            needed += [] if any(other.rules.covers(region.rules) for other in needed) else [region]
        return needed

    def _sampled(self, sure: BaseGeometry) -> BaseGeometry:
        """Some sure ground, with what the judge allows of the rest where the mover could stand."""
        context, hair = self.context, _HAIR * self.context.inch
        every = [{*r.rules.walls, *r.rules.end_walls} for _, r in (*self._sure, *self._hopeful)]
        solid = sorted(set.intersection(*every), key=repr) if every else []
        disc = self._region(RouteRules(context.start, self.span, end_walls=solid)).area
        doubt = (disc & shapely.box(0, 0, *context.position.size)) - sure
        doubt = doubt.buffer(-hair, join_style="mitre").buffer(hair, join_style="mitre") & doubt
        found = legal_part(doubt, sure, self._is_legal, context.inch)
        return sure | found.buffer(hair / 10, join_style="mitre")

    def _is_legal(self, place: Point) -> bool:
        tries = self._tries(Aim(place, None, self.context.position.contact), shortest_first=False)
        return any(writer.is_possible(stops, facing) for writer, stops, facing in tries)

    def _tries(self, aim: Aim, *, shortest_first: bool) -> Iterator[_Try]:
        """The different ways to an aim. A straight line comes first, since it needs no graph."""
        distance = math.dist(aim.at, self.context.start.at) - aim.within
        in_range = (writer for writer, sets in self._rule_sets if distance <= sets.furthest)
        tried: list[_Try] = [(writer, [aim.at], aim.facing) for writer in in_range]
        yield from tried
        for writer, rules, stops in self._routes(aim, shortest_first):
            free = aim.facing is None and (writer.faced or writer.turn)
            for facing in islice(self._facings(rules, stops), _FACINGS) if free else [aim.facing]:
                if (writer, stops, facing) not in tried:
                    tried.append((writer, stops, facing))
                    yield tried[-1]

    def _routes(
        self, aim: Aim, shortest_first: bool
    ) -> Iterator[tuple[OrderWriter, RouteRules, list[Point]]]:
        """The routes to an aim, and last, if they are sorted, one round the unit's own models."""
        routes = (
            (round(length / aim.within), writer, region.rules, stops)
            for writer, region in (*self._sure, *self._hopeful)
            for length, stops in region.routes_to(aim.at)
        )
        found = sorted(routes, key=lambda each: each[0]) if shortest_first else []
        yield from (each[1:] for each in found or routes)
        if found and (leader := self.context.leader) and self.context.unit.size > 1:
            (_, writer, rules, _), models = found[0], self.context.unit.models
            rest = (Wall(s, 0.0, leader.base) for m in models if m is not leader for s in m.ground)
            rules = replace(rules, walls=[*rules.walls, *rest])
            for _, stops in islice(self._region(rules).routes_to(aim.at), 1):
                yield writer, rules, stops

    def _facings(self, rules: RouteRules, stops: Sequence[Point]) -> Iterator[float | None]:
        """Those with which the mover fits at the end of a route. None is as it arrives."""
        start, end, contact = self.context.start, stops[-1], self.context.position.contact
        usual = bearing([start.at, *stops][-2], end) if rules.faces_travel else start.facing
        walls = (*rules.walls, *rules.end_walls)
        near = [wall for wall in walls if not wall.base.round and wall.is_within(0, end)]
        # Hard against a wall, only a facing square to it will do.
        square = {
            round(angle_between(usual, bearing(*edge)) % 90 - back, 4)
            for wall in near
            for edge in wall.shape.edges[:_EDGES_TRIED]
            for back in (0, 90)
        }
        for turn in sorted({*_TURNS, *square}, key=abs) if near else [0]:
            if not any(wall.stops(Pose(*end, usual + turn), contact) for wall in near):
                yield usual + turn if turn else None
