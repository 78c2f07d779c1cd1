"""The room that one model has: where its base can go, and the shortest ways there."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.gaps import gap, overlaps
from drillbook.geometry.polylines import eased, fan
from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.routes import Routes, widened
from drillbook.geometry.shapes import Base, Ground, Shape, merged, parts
from drillbook.model.pieces import Model
from drillbook.model.position import Position

_CURVE = 0.002
_SAMPLE = 0.1
_SNAP = 0.03


class Room:
    """Where a model can go within `reach` of `centre`, on the table and past some obstacles.

    Each obstacle comes with the gap to keep from it. One that the model starts too close to only
    stops it from getting closer. With `on`, the model's centre keeps to that ground. A `turning`
    model has room for its base at any facing.

    The work is done relative to `centre`, so the answers move and turn with the table, and models
    with the same base and obstacles share it.
    """

    def __init__(
        self,
        position: Position,
        model: Model,
        obstacles: Iterable[tuple[Ground, float]],
        centre: Pose,
        reach: float,
        *,
        on: Ground = (),
        turning: bool = False,
    ) -> None:
        self._model, self._frame, self._contact = model, centre, position.contact
        self._start = centre.local(model.pose.at)
        self._base = base = model.base
        if turning and not base.round:
            across = math.hypot(base.width, base.depth)
            self._base = Base(across, across, round=True)
        here, (east, north) = self._base.at(model.pose), position.size
        edge = Shape.line([(0, 0), (east, 0), (east, north), (0, north), (0, 0)])
        self._solid = [edge]
        walls = [edge.grown(min(0.0, _clearance(here, edge)))]
        for ground, by in obstacles:
            for shape in parts(ground):
                self._solid.append(shape)
                if not overlaps(model, shape, self._contact):
                    # A gap just as wide as a base lets it through, since touching has a tolerance.
                    wanted = by or -0.6 * self._contact
                    near = gap(here, shape, by) <= by
                    walls.append(
                        shape.grown(min(wanted, _clearance(here, shape)) if near else wanted)
                    )
        area = tuple(map(self._local, parts(on)))
        self._routes = _routes(tuple(self._barred(walls)), area, math.ceil(reach))
        self._clear = self._routes.roomy

    def route(self, end: Point) -> list[Point] | None:
        """The stops of a short way to a place, or None if there is none."""
        found = self._routes.between(self._start, self._frame.local(end))
        return None if found is None else [*self._stops(eased(found, self._clear))[:-1], end]

    def routes_to(self, target: Ground, avoiding: Ground = ()) -> list[list[Point]]:
        """The shortest way into contact with a target, ending clear of `avoiding`.

        It comes twice, with few bends and then pulled tight. There is none if contact is shut off.
        """
        edge, gaps = self._edge(self._standing(avoiding), target)
        if not (touching := gaps <= self._contact / 2).any():
            return []
        best, found = math.inf, []
        for corner, length, route in self._routes.corners(self._start, math.inf):
            if length >= best:
                break
            total = np.where(touching, length + np.hypot(*(edge - corner).T), np.inf)
            # Any other end in sight is further than one of these, or than one past the next corner.
            dips = (total < best) & (total <= np.roll(total, 1)) & (total <= np.roll(total, -1))
            for n in sorted(np.flatnonzero(dips).tolist(), key=lambda n: total[n]):
                end = (float(edge[n, 0]), float(edge[n, 1]))
                if self._clear.covers(shapely.LineString([corner, end])):
                    best, found = float(total[n]), [*route, end]
                    break
        return [self._stops(eased(found, self._clear)), self._stops(found)] if found else []

    def nearest(self, target: Ground, touching: Shape, avoiding: Ground = ()) -> Point | None:
        """The place nearest a target where its base meets `touching` and is clear of `avoiding`.

        Of places as near, it is the one closest to the model. None if it can get to none.
        """
        inside = merged(self._barred([touching.grown(-_CURVE)]), _CURVE)
        edge, gaps = self._edge(self._standing(avoiding, inside), target)
        if not len(edge):
            return None
        best = edge[gaps <= gaps.min() + self._contact / 4]
        x, y = best[np.argmin(np.round(np.hypot(*(best - self._start).T), 6))].tolist()
        return self._frame.point(x, y)

    def spread(self, distance: float) -> list[Shape]:
        """The ground that its base can touch by going up to a distance, for drawing."""
        if self._room.is_empty:
            return []
        radius = min(self._base.width, self._base.depth) / 2
        used: list[Point] = []
        shapes = []
        for corner, length, _ in self._routes.corners(self._start, distance):
            if all(math.dist(corner, other) > radius for other in used):
                used.append(corner)
                outline = fan(corner, distance - length, self._clear.area)
                shapes.append(Shape([self._frame.point(*p) for p in outline], radius, True))
        return shapes

    @cached_property
    def _room(self) -> BaseGeometry:
        """The part of the free ground that the model is in."""
        rooms = shapely.get_parts(self._routes.free)
        return shapely.union_all(rooms[shapely.dwithin(rooms, shapely.Point(self._start), _SNAP)])

    def _standing(self, avoiding: Ground, inside: BaseGeometry | None = None) -> BaseGeometry:
        room = self._room if inside is None else self._room.intersection(inside)
        room = room.difference(_outline(tuple(self._barred(self._solid))))
        return room.difference(_outline(tuple(self._barred(parts(avoiding)))))

    def _edge(
        self, area: BaseGeometry, target: Ground
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Places in order round an area, and the gap from the base at each to a target."""
        rings = shapely.get_rings(shapely.get_parts(area))
        edge = shapely.get_coordinates(shapely.segmentize(rings, _SAMPLE))
        gaps, points, (x, y) = np.full(len(edge), np.inf), None, edge.T.copy()
        for shape in self._barred(parts(target)):
            if len(shape.points) == 1:
                apart = np.sqrt((x - shape.points[0][0]) ** 2 + (y - shape.points[0][1]) ** 2)
            else:
                points = shapely.points(edge) if points is None else points
                apart = shapely.distance(points, shape.core)
            gaps = np.minimum(gaps, apart - shape.radius)
        return edge, gaps

    def _barred(self, shapes: Iterable[Shape]) -> list[Shape]:
        """Where the model's centre would put its base on these shapes."""
        local = map(self._local, shapes)
        if self._base.round:
            return [shape.grown(self._base.width / 2) for shape in local]
        corners = self._base.corners(Pose(0, 0, self._model.pose.facing - self._frame.facing))
        return [piece for shape in local for piece in widened(shape, corners)]

    def _local(self, shape: Shape) -> Shape:
        return Shape([self._frame.local(p) for p in shape.points], shape.radius, shape.filled)

    def _stops(self, route: Sequence[Point]) -> list[Point]:
        return [self._frame.point(*point) for point in route[1:]]


def _clearance(base: Shape, shape: Shape) -> float:
    """The gap from a base to a shape, which is negative where a round one reaches into it."""
    return gap(base.grown(-base.radius), shape) - base.radius


@lru_cache(maxsize=256)
def _outline(shapes: tuple[Shape, ...]) -> BaseGeometry:
    """Each of a unit's models asks about nearly the same shapes, so it is built from kept parts."""
    if len(shapes) < 2:
        return merged(shapes, _CURVE, outside=True)
    split = 1 << ((len(shapes) - 1).bit_length() - 1)
    return _outline(shapes[:split]).union(_outline(shapes[split:]))


@lru_cache(maxsize=32)
def _routes(walls: tuple[Shape, ...], area: tuple[Shape, ...], reach: int) -> Routes:
    """The routes past some walls, kept to an area if there is one."""
    routes = Routes((-reach, -reach, reach, reach), walls)
    if area:
        routes.free = routes.free.intersection(merged(area, _CURVE).buffer(-_CURVE))
    return routes
