"""Everywhere that one base can get to, at one speed over one kind of ground.

In go `RouteRules`: a start, a limit, and the walls to keep clear of. A visibility graph gives the
shortest route to each corner. The ground beyond a corner is a fan of rays, and the union of the
fans is the area. That is exact for a round base, and for an oblong one that keeps its facing.

An oblong that faces along each leg can also edge up to a wall by a curve, which no taut string
follows. It is given places in the open to bend at as well, and its answers are approximate.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.gaps import overlap_depth, within
from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.routes import widened
from drillbook.geometry.shapes import Shape, merged
from drillbook.geometry.visibility_graph import Floats, Ints, RouteTree, VisibilityGraph, norm
from drillbook.search.cancellation import poll
from drillbook.search.loose.obstacles import (
    Obstacle,
    RayCaster,
    corners_round,
    curves_against,
    outline_of,
)
from drillbook.search.loose.route_rules import RouteRules, Wall
from drillbook.search.loose.visibility_polygons import visibility_polygons
from drillbook.search.loose.wedges import wedges

_ERROR = 0.015
"""The most inches by which an exact area may stray from the curve that it stands for."""

_TOUCH = 0.4
"""The share of the contact gap by which a base may overlap what it is only barred from entering."""

_ROUNDING = 0.005
"""The share by which single precision may be out. A gap that is exactly kept must be passed."""

_ROUTES = 3
_FINE = 30
"""A polygon with more points than this is simplified."""

_HOP = 5
"""The furthest that a leg from a place in the open is followed, in half diagonals of the base."""


class Region:
    def __init__(self, rules: RouteRules, inch: float, contact: float) -> None:
        turning = rules.faces_travel and not all(wall.base.round for wall in rules.walls)
        self.rules, self._contact = rules, contact
        self._error = _ERROR * inch * (3 if turning else 1)
        walls = [wall for wall in rules.walls if wall.is_within(rules.limit, rules.start.at)]
        oblong = not all(wall.base.round for wall in walls)
        self._way_matters = oblong and (rules.faces_travel or rules.front_only)
        touched = (w for w in walls if not w.gap and w.is_within(0, rules.start.at))
        depth = max((overlap_depth(w.base.at(rules.start), w.shape) for w in touched), default=0.0)
        self._clipped = min(max(depth - contact * (_TOUCH - 0.1), 0.0), contact)
        """How much further than usual the base may overlap things, since it starts so."""
        self._margin = 6 * _ROUNDING * contact + self._clipped
        """How far outside the obstacles their corners are put."""
        self._obstacles = [obstacle for wall in walls for obstacle in self._as_obstacles(wall)]
        if rules.on:
            ground = merged((shape.grown(contact / 100) for shape in rules.on), self._error / 3)
            rings = shapely.get_rings(shapely.get_parts(ground.buffer(0)))
            self._obstacles += [Obstacle(Shape.line(list(ring.coords))) for ring in rings]
        self._caster = RayCaster(self._obstacles, rules.start.at)
        self._oblong = [each for each in self._obstacles if each.half_width]
        self._swing = max((math.hypot(*each[1:3]) for each in self._oblong), default=0.0)

    @cached_property
    def area(self) -> BaseGeometry:
        rules, (area,) = self.rules, self._swept([self._tree], self.rules.limit)
        # Neighbouring fans leave hairline cracks between them. Closing those can twist a ring.
        area = area.buffer(self._error, join_style="mitre").buffer(-self._error, join_style="mitre")
        area = area if area.is_valid else shapely.make_valid(area, method="structure")
        if rules.ends_touching:
            area &= merged(self._grown(rules.ends_touching, self._contact), self._contact / 4)
        area -= merged(self._grown(rules.end_walls, -self._contact / 2), self._error)
        solid = {
            shape: Obstacle(shape, base.width / 2, base.depth / 2, base.depth / 2)
            for shape, by, base in (*rules.walls, *rules.end_walls)
            if rules.front_only and by < self._contact and not base.round
        }
        return area - wedges(area, [*solid.values()], 2 * self._error) if len(solid) > 1 else area

    def furthest_straight_out(self) -> list[Point]:
        """How far it gets in the four ways that are square to it, less a little."""
        start, turns = self.rules.start, np.radians(self.rules.start.facing + 90 * np.arange(4))
        ways, starts = np.column_stack([np.sin(turns), np.cos(turns)]), np.tile(start.at, (4, 1))
        runs = self._caster.free_run(starts, ways, np.full(4, float(self.rules.limit)))
        return [(x, y) for x, y in (starts + 0.99 * ways * runs[:, None]).tolist()]

    def passable_from(self, starts: Sequence[Point], limit: float) -> list[BaseGeometry]:
        """Where other movers of its size could pass, if they keep within its own `limit`."""
        return self._swept([self._graph.tree(start, limit) for start in starts], limit)

    def _swept(self, trees: Sequence[RouteTree], limit: float) -> list[BaseGeometry]:
        poll()
        hop, facing = _HOP * self._swing, self.rules.start.facing
        fans = visibility_polygons(trees, limit, hop, facing, self._caster, self._error)
        return [shapely.union_all(each) for each in fans]

    def area_at_any_facing(self) -> BaseGeometry:
        walls = (wall for wall in (*self.rules.walls, *self.rules.end_walls) if not wall.base.round)
        return self.area - merged((wall.shape.grown(wall.widest) for wall in walls), self._error)

    @property
    def exact(self) -> bool:
        """False if an oblong's facing matters, or a gap is too near its width to be sure of."""
        for wall in (*self.rules.end_walls, *self.rules.ends_touching):
            shape = wall.shape.grown(wall.widest)
            if not wall.base.round and self.area.dwithin(shape.core, shape.radius):
                return False
        if self._way_matters or not (shapes := [each.shape for each in self._obstacles]):
            return not self._way_matters
        cores, radii = np.array([s.core for s in shapes]), np.array([s.radius for s in shapes])
        one, other = shapely.STRtree(cores).query(cores, "dwithin", 2 * (radii + self._error))
        apart = shapely.distance(cores[one], cores[other])
        spare = apart - radii[one] - radii[other]
        tight = (apart > 0) & (spare > -2 * self._contact) & (spare < 2 * self._error)
        pairs = np.array([one[tight], other[tight]])
        rims = shapely.buffer(cores[pairs], radii[pairs] + 2 * self._error, quad_segs=16)
        necks = shapely.intersection(*rims)
        reached = (self.area, shapely.Point(self.rules.start.at))
        return not any(shapely.dwithin(each, necks, self._error).any() for each in reached)

    def routes_to(self, end: Point) -> Iterator[tuple[float, list[Point]]]:
        """The shortest few taut routes to a place, then any curving one: each length and stops."""
        for length, stops in self._routes_to(end):
            yield length, stops
            if self._step_away and self.rules.bends:
                yield length, [self._step_away, *stops]

    @cached_property
    def _step_away(self) -> Point | None:
        """From the very edge of a gap a clear leg may be refused by a hair, but not from here."""
        start, away = self.rules.start, np.zeros(2)
        for shape, *_ in self._obstacles:
            if shape.radius > self._margin and within(start.at, shape, self._margin):
                nearest = shapely.shortest_line(shape.core, shapely.Point(start.at)).coords[0]
                away += np.subtract(start.at, nearest) / shape.radius
        x, y = (away + start.at).tolist()
        return start.towards((x, y)).point(ahead=self._contact / 3) if norm(away) > 0.1 else None

    def _routes_to(self, end: Point) -> Iterator[tuple[float, list[Point]]]:
        rules, limit, place = self.rules, self.rules.limit + self._contact, Shape.circle(end)
        touching = rules.ends_touching
        apart = (not wall.is_within(2 * self._contact, end) for wall in touching)
        if (direct := math.dist(rules.start.at, end)) > limit or (touching and all(apart)):
            return
        if self._caster.clear(np.array([rules.start.at]), np.array([end]))[0]:
            yield direct, [end]
            return
        tree = self._tree
        totals = tree.length + norm(tree.points - end)
        near = np.flatnonzero(totals <= limit)
        near = near[self._caster.clear(tree.points[near], np.tile(end, (len(near), 1)))]
        for n in near[totals[near].argsort()[:_ROUTES]]:
            yield float(totals[n]), [*tree.stops(n), end]
        if rules.bends and any(within(place, each.shape, self._swing) for each in self._oblong):
            yield from self._curving_to(end, min([limit, *totals[near] - self._error]))

    @cached_property
    def _tree(self) -> RouteTree:
        rules = self.rules
        return self._graph.tree(rules.start.at, rules.limit, _HOP * self._swing, 2 * self._margin)

    @cached_property
    def _graph(self) -> VisibilityGraph:
        poll()
        error, margin = self._error, self._margin
        shapes = [each.shape.grown(each.half_width) for each in self._obstacles if self.rules.bends]
        shapes += curves_against(self.rules.start.at, shapes, error)
        corners = [corner for shape in shapes for corner in corners_round(shape, error, margin)]
        corners += [(*place, 0, 0, 0, 0) for place in self._open_places() if self.rules.bends]
        return VisibilityGraph(np.array(corners).reshape(-1, 6), self._caster.clear)

    def _open_places(self) -> Iterator[Sequence[float]]:
        """Where an oblong may turn: in line with each edge, beyond its ends, and clear of it."""
        for shape, half_width, ahead, _ in self._oblong:
            swing = math.hypot(half_width, ahead)
            yield from (each[:2] for each in corners_round(shape.grown(swing), swing, self._error))
            points = outline_of(shape)
            for a, b in zip(points, np.roll(points, -1, axis=0), strict=True):
                if (length := math.dist(a, b)) > half_width / 2:
                    along = (b - a) / length
                    beside = along[::-1] * (1, -1) * (shape.radius + half_width + self._error)
                    yield from (a + beside - along * ahead, b + beside + along * ahead)

    def _curving_to(self, end: Point, longest: float) -> Iterator[tuple[float, list[Point]]]:
        """The best route whose last one or two bends are chosen to suit a place near a wall."""
        last = self._leading_to(np.array([end]), 72, (0.15, 0.4, 0.8, 1.5, 2.5))[0]
        thinned = last[:: max(1, len(last) // 12)]
        earlier, which = self._leading_to(thinned, 24, (0.3, 0.8, 1.6))
        bends = np.vstack([last, earlier])
        next_bends = np.vstack([np.tile(end, (len(last), 1)), thinned[which]])
        tree, to_go = self._tree, norm(bends - next_bends) + norm(next_bends - end)
        totals = tree.length[:, None] + norm(bends - tree.points[:, None]) + to_go
        corner, bend = np.nonzero(totals <= longest)
        clear = self._caster.clear(tree.points[corner], bends[bend])
        lengths, corner, bend = totals[corner, bend][clear], corner[clear], bend[clear]
        for n in lengths.argsort()[:1]:
            stops = [(x, y) for x, y in (bends[bend[n]].tolist(), next_bends[bend[n]].tolist())]
            yield float(lengths[n]), [*tree.stops(corner[n]), *dict.fromkeys([*stops, end])]

    def _leading_to(self, ends: Floats, ways: int, lengths: Sequence[float]) -> tuple[Floats, Ints]:
        """Places round some ends from which the leg to one is clear, and which end that is."""
        angles = np.linspace(0, math.tau, ways, endpoint=False)
        ring = np.column_stack([np.cos(angles), np.sin(angles)]) * self._swing
        offsets = np.vstack([ring * length for length in lengths])
        which = np.repeat(np.arange(len(ends)), len(offsets))
        starts = (ends[:, None] + offsets).reshape(-1, 2).round(4)
        clear = self._caster.clear(starts, ends[which])
        return starts[clear], which[clear]

    def _as_obstacles(self, wall: Wall) -> list[Obstacle]:
        shape, by, base = wall
        is_fine = shape.filled and len(shape.points) > _FINE
        if is_fine and not wall.is_within(self._error, self.rules.start.at):
            # What is left of round terrain beside a road has hundreds of edges.
            ring = shapely.get_coordinates(shape.core.simplify(self._error / 2))[:-1].tolist()
            shape = Shape([(x, y) for x, y in ring], shape.radius + self._error / 2, True)
        # Touching has a tolerance, so a base fits a gap that is just as wide as itself.
        pared = self._contact * (_ROUNDING if by else _TOUCH)
        pared += 0.0 if by else self._clipped
        half_width, half_depth = base.width / 2 - pared, base.depth / 2 - pared
        if base.round:
            return [Obstacle(shape.grown(by + half_width))]
        if self.rules.faces_travel:
            behind = 0.0 if self.rules.front_only else half_depth
            return [Obstacle(shape.grown(by), half_width, half_depth, behind)]
        pared_base = base._replace(width=2 * half_width, depth=2 * half_depth)
        outline = pared_base.at(Pose(0, 0, self.rules.start.facing)).core
        # A plainer oval is a little smaller, which only touching has the tolerance for.
        outline = outline if by else outline.simplify(self._error / 5)
        corners = tuple((x, y) for x, y in shapely.get_coordinates(outline)[:-1].tolist())
        return [Obstacle(each) for each in widened(shape.grown(by), corners)]

    def _grown(self, walls: Sequence[Wall], more: float) -> list[Shape]:
        """Where a base's centre puts it within some walls' gaps, and `more`, however it faces."""
        return [shape.grown(by + min(base[:2]) / 2 + more) for shape, by, base in walls]
