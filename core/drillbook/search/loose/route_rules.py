"""A model's terms, as the sets of rules that its routes may follow.

Each `Speed` gives one: its limit, with walls round whatever the model keeps clear of and round the
terrain that would slow it. A leader who may go into contact has a second for each.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, Self

from drillbook.geometry.gaps import gap, overlaps, within
from drillbook.geometry.lengths import EPSILON
from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.shapes import Base, Shape
from drillbook.kit.movement.loose_terms import IntoContact, LooseTerms, Speed
from drillbook.kit.movement.terms import KeepClear, names_in
from drillbook.model.rulebook import TABLE_EDGE
from drillbook.model.rules import Rule

_NO_OVERLAP = EPSILON / 10
"""A gap that only takes away the tolerance which touching has."""


class Wall(NamedTuple):
    """A shape, the gap to keep from it, and the size of what must keep that gap."""

    shape: Shape
    gap: float
    base: Base

    @property
    def widest(self) -> float:
        """The furthest from the shape that the mover's centre can be, and still be too near."""
        size = self.base.width if self.base.round else math.hypot(*self.base[:2])
        return self.gap + size / 2

    def is_within(self, distance: float, place: Point) -> bool:
        """Whether it could matter to a mover whose centre is so near to a place."""
        return within(Shape.circle(place), self.shape, distance + self.widest)

    def stops(self, pose: Pose, contact: float, *, strictly: bool = False) -> bool:
        """Whether it is too near for the mover to stand so."""
        if not self.gap:
            return overlaps(self.base.at(pose), self.shape, contact)
        ground, least = self.base.at(pose), self.gap + (EPSILON if strictly else -EPSILON)
        return overlaps(ground, self.shape, 0.0) or gap(ground, self.shape) < least


@dataclass(frozen=True)
class RouteRules:
    start: Pose
    limit: float
    walls: Sequence[Wall] = ()

    end_walls: Sequence[Wall] = ()
    """What it may pass but not end on."""

    on: Sequence[Shape] = ()
    """Ground that its centre keeps to, if any."""

    ends_touching: Sequence[Wall] = ()
    """If there are any, it must end in contact with one."""

    bends: bool = True
    faces_travel: bool = False

    front_only: bool = False
    """Whether only the half of the base that is ahead of its centre counts on the way."""

    def covers(self, other: Self) -> bool:
        """Whether these plainly allow every route that some others do."""
        return (
            self.limit >= other.limit
            and not (self.on or self.ends_touching)
            and set(self.walls) <= set(other.walls)
            and set(self.end_walls) <= {*other.walls, *other.end_walls}
        )


class RuleSets:
    """`sure` are legal by the terms. If they may not be all that is, `complete` is false."""

    def __init__(self, terms: LooseTerms, plain: RouteRules) -> None:
        """`plain` says how the mover starts and turns, and its limit is for one with no `Speed`."""
        self._terms, self._plain, self._model = terms, plain, terms.model
        self._walls, self._edges = cache(self._find_walls), cache(self._find_edges)
        self._unlimited = 2 * math.hypot(*terms.position.size)
        speeds = terms.speeds or [Speed(TABLE_EDGE.allows(plain.limit))]
        limits = [self._limit(speed) for speed in speeds]
        self.furthest, first = max(limits), speeds[0]
        self._range = Shape.circle(plain.start.at, max(limits) + math.hypot(*self._model.base[:2]))
        self.complete = self.furthest < self._unlimited and not (first.through or first.along)
        self.sure: list[RouteRules] = []
        self.hopeful: list[RouteRules] = []
        """Where terrain adds to the cost, the routes that would be legal if it did not."""
        for n, speed in enumerate(speeds):
            later = [each for each in speeds[n:] if self._limit(each) < limits[n]]
            # Rules cannot say that a route must enter something, or must leave a road.
            limit = min(limits[: n + 1]) if speed.through else limits[n]
            self.complete &= limit == limits[n] and not any(each.along for each in later)
            self.complete &= not self._lifts_outside_its_ground(speed)
            slowing = [s for each in later for s in terms.ground_of(each.through, self._range)]
            for rules in self._at_speed(speed, limit):
                self._add(self._avoiding(rules, slowing))

    def _add(self, rules: RouteRules | None) -> None:
        costs = self._terms.terrain_costs
        dear = [shape for term in costs for shape in self._terms.ground_of(term.of, self._range)]
        if rules and dear:
            self.complete = False
            least_rate = min(1, *(term.times for term in costs))
            self.hopeful.append(replace(rules, limit=rules.limit / least_rate))
            rules = self._avoiding(rules, dear)
        if rules and rules.limit > 0:
            self.sure.append(rules)

    def _lifts_outside_its_ground(self, speed: Speed) -> bool:
        """Whether a speed `through` some ground lifts more than a ban on entering that ground."""
        own = set(names_in(speed.through))
        return bool(own) and any(
            term.rule == speed.lifts and (term.by or not set(names_in(term.of)) <= own)
            for term in self._terms.clearances
        )

    def _limit(self, speed: Speed) -> float:
        binds = not self._terms.speeds or self._terms.in_force(speed.allowance.rule)
        return min(speed.allowance.limit if binds else math.inf, self._unlimited)

    def _at_speed(self, speed: Speed, limit: float) -> Iterator[RouteRules]:
        terms, base = self._terms, self._model.base
        on = terms.ground_of(speed.along, self._range)
        if speed.along and not within(Shape.circle(self._plain.start.at), on, 0):
            return
        rules = replace(self._plain, limit=limit, on=on, front_only=terms.footprint.front)
        yield from self._walled(rules, [speed.lifts])
        lifted = [term.lifts for term in terms.of_type(IntoContact)]
        enemies = terms.ground_of("enemies", self._range) if lifted else []
        if enemies:
            rules = replace(rules, ends_touching=[Wall(shape, 0.0, base) for shape in enemies])
            yield from self._walled(rules, [speed.lifts, *lifted])

    def _walled(self, rules: RouteRules, lifted: Sequence[Rule | None]) -> Iterator[RouteRules]:
        """The rules with their walls, unless the model breaks a term just by setting out."""
        terms, contact = self._terms, self._terms.position.contact
        binding = [t for t in terms.clearances if t.rule not in lifted and terms.in_force(t.rule)]
        walls: list[Wall] = []
        for term in (each for each in binding if each.when in ("moving", "passing")):
            walls += (own := self._walls((term,), size := terms.size_for(term)))
            if rules.front_only and not size.round:
                size = Base(side := min(self._model.base[:2]), side, round=True)
            walls += self._edges(size) if terms.keeps_to_table(term) else ()
            inside = (w.stops(rules.start, contact, strictly=term.strictly) for w in own)
            if not term.excused and any(inside):
                return
        resting = tuple(each for each in binding if each.when in ("moving", "ending"))
        end_walls = self._walls(resting, self._model.base, ending=True)
        edges = self._edges(self._model.base) if terms.in_force(TABLE_EDGE) else ()
        on_the_way = set(walls := _strictest(walls))
        passed = [w for w in _strictest([*walls, *end_walls, *edges]) if w not in on_the_way]
        yield replace(rules, walls=walls, end_walls=passed)

    def _find_walls(
        self, kept: Iterable[KeepClear], size: Base, *, ending: bool = False
    ) -> list[Wall]:
        start = size.at(self._plain.start)
        obstacles = self._terms.obstacles(kept, self._range, start, ending=ending)
        return [Wall(shape, by, size) for piece, by in obstacles for shape in piece.ground]

    def _find_edges(self, size: Base) -> list[Wall]:
        east, north = self._terms.position.size
        corners = Shape.polygon([(0, 0), (east, 0), (east, north), (0, north)])
        edges = (Wall(Shape.line(edge), _NO_OVERLAP, size) for edge in corners.edges)
        return [edge for edge in edges if within(edge.shape, self._range, 0)]

    def _avoiding(self, rules: RouteRules, shapes: Sequence[Shape]) -> RouteRules | None:
        """The rules with more ground to keep out of, or None if the model starts in it."""
        size = self._terms.size_for(None)
        if overlaps(size.at(rules.start), shapes, self._terms.position.contact):
            # If only its front counts, and only its tail is in, there may be ways that keep out.
            self.complete &= not rules.front_only or size.round or overlaps(rules.start.at, shapes)
            return None
        more = (Wall(shape, _NO_OVERLAP, size) for shape in shapes)
        return replace(rules, walls=[*rules.walls, *more])


def _strictest(walls: Iterable[Wall]) -> list[Wall]:
    """Of the walls round one shape for one base, the one with the widest gap."""
    by_gap = sorted(walls, key=lambda wall: wall.gap)
    return list({(wall.shape, wall.base): wall for wall in by_gap}.values())
