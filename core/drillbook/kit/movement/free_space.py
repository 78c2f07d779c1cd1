"""The room that one model has: where its base can go, and the shortest ways there."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import islice, repeat
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.free_places import FreePlaces, edge_points
from drillbook.geometry.gaps import gap, overlaps, within
from drillbook.geometry.polylines import eased, fan
from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.routes import Routes, widened
from drillbook.geometry.shapes import Base, Ground, Shape, merged, parts
from drillbook.geometry.visibility_graph import Floats, Ints, norm
from drillbook.model.pieces import Model
from drillbook.model.position import Position

_CURVE = 0.002
_CORNERS_AT_ONCE = 24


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
        solid, walls = [edge], [(edge, min(0.0, _clearance(here, edge)))]
        for ground, by in obstacles:
            shapes = parts(ground)
            solid += shapes
            # A gap just as wide as a base lets it through, since touching has a tolerance.
            wanted = by or -0.6 * self._contact
            if not within(here, shapes, by):
                walls += zip(shapes, repeat(wanted))
                continue
            for shape in shapes:
                if gap(here, shape, by) > by:
                    walls.append((shape, wanted))
                elif not overlaps(model, shape, self._contact):
                    walls.append((shape, min(wanted, _clearance(here, shape))))
        self._solid = _LongKey(solid)
        self._mover = _Mover(centre, self._base, 0.0 if self._base.round else model.pose.facing)
        self._routes = _routes(self._mover, _LongKey(walls), tuple(parts(on)), math.ceil(reach))

    def route(self, end: Point) -> list[Point] | None:
        """The stops of a short way to a place, or None if there is none."""
        found = self._routes.between(self._start, self._frame.local(end))
        return None if found is None else [*self._stops(eased(found, self._routes.roomy))[:-1], end]

    def routes_to(self, target: Ground, avoiding: Ground = ()) -> list[list[Point]]:
        """The shortest way into contact with a target, ending clear of `avoiding`.

        It comes twice, with few bends and then pulled tight. There is none if contact is shut off.
        """
        shapes = _LongKey(parts(target)), _LongKey(parts(avoiding))
        ends, before, after = _contacts(
            self._mover, self._room, self._solid, *shapes, self._contact
        )
        if not len(ends):
            return []
        best, found, corners = math.inf, [], self._routes.corners(self._start, math.inf)
        while (batch := list(islice(corners, _CORNERS_AT_ONCE))) and batch[0][1] < best:
            points, gone, routes = zip(*batch, strict=True)
            starts = np.array(points)
            total = np.array(gone)[:, None] + norm(ends - starts[:, None])
            beside = np.pad(total, ((0, 0), (0, 1)), constant_values=np.inf)
            # Any other end in sight is further than one of these, or than one past the next corner.
            dips = (total < best) & (total <= beside[:, before]) & (total <= beside[:, after])
            rows, columns = np.nonzero(dips)
            clear = self._routes.all_clear(starts[rows], ends[columns])
            for row, column in zip(rows[clear], columns[clear], strict=True):
                if total[row, column] < best:
                    best, found = total[row, column], [*routes[row], tuple(ends[column].tolist())]
        return [self._stops(eased(found, self._routes.roomy)), self._stops(found)] if found else []

    def nearest(self, target: Ground, touching: Shape, avoiding: Ground = ()) -> Point | None:
        """The place nearest a target where its base meets `touching` and is clear of `avoiding`.

        Of places as near, it is the one closest to the model. None if it can get to none.
        """
        places = _free_places(
            self._mover, self._room, self._solid, _LongKey(parts(target)), touching
        )
        if not len(best := places.best(parts(avoiding), self._contact / 4)):
            return None
        x, y = best.T.round(6)
        first = np.lexsort((x, y, np.hypot(*(best - self._start).T).round(6)))[0]
        return self._frame.point(*best[first].tolist())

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
                outline = fan(corner, distance - length, self._routes.roomy.area)
                shapes.append(Shape([self._frame.point(*p) for p in outline], radius, True))
        return shapes

    @cached_property
    def _room(self) -> BaseGeometry:
        return self._routes.room_round(self._start)

    def _stops(self, route: Sequence[Point]) -> list[Point]:
        return [self._frame.point(*point) for point in route[1:]]


class _LongKey(tuple[Any, ...]):
    """A cache's key, hashed by its length. To compare the same shapes is quicker."""

    def __hash__(self) -> int:
        return len(self)


class _Mover(NamedTuple):
    """A base, and the pose from which its work is measured. Models that have the same share it."""

    frame: Pose
    base: Base
    facing: float

    def local(self, shape: Shape) -> Shape:
        return Shape([self.frame.local(p) for p in shape.points], shape.radius, shape.filled)

    def barred(self, shapes: Iterable[Shape]) -> list[Shape]:
        """Where the base's centre would put it on these shapes."""
        local = map(self.local, shapes)
        if self.base.round:
            return [shape.grown(self.base.width / 2) for shape in local]
        corners = self.base.corners(Pose(0, 0, self.facing - self.frame.facing))
        return [piece for shape in local for piece in widened(shape, corners)]

    def outline(self, shapes: Iterable[Shape]) -> BaseGeometry:
        return _outline(tuple(self.barred(shapes)))

    def gaps_to(self, target: Iterable[Shape]) -> Callable[[Floats], Floats]:
        """A function that gives the gap to a target from the base at each of some points."""
        shapes = self.barred(target)
        trees = {
            radius: shapely.STRtree([shape.core for shape in shapes if shape.radius == radius])
            for radius in {shape.radius for shape in shapes}
        }

        def gaps(places: Floats) -> Floats:
            least, points = np.full(len(places), np.inf), shapely.points(places)
            for radius, tree in trees.items():
                _, apart = tree.query_nearest(points, return_distance=True, all_matches=False)
                least = np.minimum(least, apart - radius)
            return least

        return gaps


def _clearance(base: Shape, shape: Shape) -> float:
    """The gap from a base to a shape, which is negative where a round one reaches into it."""
    return gap(base.grown(-base.radius), shape) - base.radius


@lru_cache(maxsize=32)
def _outline(shapes: tuple[Shape, ...]) -> BaseGeometry:
    return merged(shapes, _CURVE, outside=True)


@lru_cache(maxsize=32)
def _routes(
    mover: _Mover, walls: tuple[tuple[Shape, float], ...], on: tuple[Shape, ...], reach: int
) -> Routes:
    """The routes past some walls, each with the gap to keep, and on some ground if any is given."""
    routes = Routes(
        (-reach, -reach, reach, reach), mover.barred(shape.grown(by) for shape, by in walls)
    )
    if on:
        routes.free = routes.free.intersection(merged(map(mover.local, on), _CURVE).buffer(-_CURVE))
    return routes


@lru_cache(maxsize=8)
def _contacts(
    mover: _Mover,
    room: BaseGeometry,
    solid: tuple[Shape, ...],
    target: tuple[Shape, ...],
    avoiding: tuple[Shape, ...],
    contact: float,
) -> tuple[Floats, Ints, Ints]:
    """The places that touch a target, and the index of each one's neighbours along the edge.

    That is -1 where the neighbour does not touch.
    """
    edge = edge_points(room.difference(mover.outline(solid)).difference(mover.outline(avoiding)))
    touching = mover.gaps_to(target)(edge) <= contact / 2
    index = np.where(touching, touching.cumsum() - 1, -1)
    return edge[touching], np.roll(index, 1)[touching], np.roll(index, -1)[touching]


@lru_cache(maxsize=8)
def _free_places(
    mover: _Mover,
    room: BaseGeometry,
    solid: tuple[Shape, ...],
    target: tuple[Shape, ...],
    touching: Shape,
) -> FreePlaces:
    inside = merged(mover.barred([touching.grown(-_CURVE)]), _CURVE)
    return FreePlaces(
        room.intersection(inside).difference(mover.outline(solid)),
        lambda shape: merged(mover.barred([shape]), _CURVE, outside=True),
        mover.gaps_to(target),
    )
