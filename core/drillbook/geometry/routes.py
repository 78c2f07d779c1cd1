"""Shortest routes for a point among obstacles. Grow the obstacles to route a base."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Bounds, Shape, merged
from drillbook.geometry.thread_safe_areas import PreparedArea
from drillbook.geometry.visibility_graph import Bools, Floats, VisibilityGraph, cross, grazes

_CURVE = 0.002
_MARGIN = 0.0002
"""Routes keep this far outside obstacles, so that they stay legal written to four decimals."""

_SNAP = 0.02
"""A place on an obstacle's very edge may lie this far inside the polygon drawn round it."""


class Routes:
    """The free ground in a box, and the shortest ways across it."""

    def __init__(self, box: Bounds, obstacles: Iterable[Shape]) -> None:
        room = shapely.box(*box)
        near = [shape.grown(_MARGIN) for shape in obstacles if _boxes_meet(shape.bounds, box)]
        self.free: BaseGeometry = room.difference(merged(near, _CURVE, outside=True))
        self._fans: dict[tuple[Point, float], Floats] = {}
        self._rooms_of: dict[Point, frozenset[int]] = {}
        self._graphs: dict[frozenset[int], VisibilityGraph] = {}

    def room_round(self, point: Point) -> BaseGeometry:
        """The part of the free ground that a point is in."""
        found = self._rooms[sorted(self._rooms_at(point))]
        return found[0] if len(found) == 1 else shapely.union_all(found)

    def between(self, start: Point, end: Point, longest: float = math.inf) -> list[Point] | None:
        """The shortest route, both ends included, or None if there is none up to `longest`."""
        if math.dist(start, end) > longest + 1e-6:
            return None
        if not (rooms := self._rooms_at(start) & self._rooms_at(end)):
            return None
        first, last = self._snapped(start), self._snapped(end)
        if first == last or self.roomy.covers(shapely.LineString([first, last])):
            return [start, end]
        bends = self._graph_of(rooms).bends_between(first, last, longest)
        # A snapped end is a leg of its own, since the route may bend round it.
        return None if bends is None else list(dict.fromkeys([start, first, *bends, last, end]))

    def corners(self, start: Point, longest: float) -> Iterator[tuple[Point, float, list[Point]]]:
        """The start, then each corner that can be reached, with its distance and route."""
        graph, start = self._graph_of(self._rooms_at(start)), self._snapped(start)
        yield start, 0.0, [start]
        for _, length, bends in graph.nearest_first(start, longest):
            yield bends[-1], length, [start, *bends]

    def lengths(
        self, starts: Sequence[Point], ends: Floats, longest: float, *, bending: bool
    ) -> Floats:
        """The shortest way from each start to each end, or infinity if none is up to `longest`.

        The work on each start is kept, so asking again about other ends is quick.
        """
        found = self._legs(np.array(starts), ends, np.ones((len(starts), len(ends)), bool))
        corners = self._graph.corners
        points = corners[:, :2]
        if bending and len(points):
            gone = np.array([self._fan(start, longest) for start in starts])
            way = ends - points[:, None]
            useful = gone.min(axis=0)[:, None] + np.hypot(way[..., 0], way[..., 1]) <= longest
            useful &= grazes(way, corners[:, None])
            used = useful.any(axis=1)
            onwards = gone[:, used, None] + self._legs(points[used], ends, useful[used])
            found = np.minimum(found, onwards.min(axis=1, initial=np.inf))
        return found

    def _legs(self, starts: Floats, ends: Floats, wanted: Bools) -> Floats:
        """The length of each straight leg that is wanted and clear, and infinity for the rest."""
        found, (rows, columns) = np.full(wanted.shape, np.inf), np.nonzero(wanted)
        length = np.hypot(*(ends[columns] - starts[rows]).T)
        clear = self.all_clear(starts[rows], ends[columns]) | (length == 0)
        found[rows, columns] = np.where(clear, length, np.inf)
        return found

    def _fan(self, start: Point, longest: float) -> Floats:
        """How far it is from a start to each bend."""
        if (start, longest) not in self._fans:
            tree = self._graph.tree(self._snapped(start), longest)
            gone = dict(zip(map(tuple, tree.points.tolist()), tree.length.tolist(), strict=True))
            bends = self._graph.corners[:, :2].tolist()
            self._fans[start, longest] = np.array([gone.get((x, y), np.inf) for x, y in bends])
        return self._fans[start, longest]

    @cached_property
    def _rooms(self) -> NDArray[np.object_]:
        """The separate parts of the free ground."""
        return shapely.get_parts(shapely.orient_polygons(self.free))

    @cached_property
    def _room_index(self) -> shapely.STRtree:
        return shapely.STRtree(self._rooms)

    def _rooms_at(self, point: Point) -> frozenset[int]:
        if point not in self._rooms_of:
            near = self._room_index.query(shapely.points(point), "dwithin", _SNAP)
            self._rooms_of[point] = frozenset(near.tolist())
        return self._rooms_of[point]

    @cached_property
    def roomy(self) -> PreparedArea:
        """The free ground with room for rounding, so that a leg may run along its edge."""
        return PreparedArea(self.free.buffer(1e-6, join_style="mitre"))

    @property
    def _graph(self) -> VisibilityGraph:
        return self._graph_of(frozenset(range(len(self._rooms))))

    def _graph_of(self, rooms: frozenset[int]) -> VisibilityGraph:
        """Its corners are those that jut into some rooms. A crowd shuts in many small ones."""
        if rooms not in self._graphs:
            found = [np.empty((0, 6))]
            for ring in shapely.get_rings(self._rooms[sorted(rooms)]):
                points = shapely.get_coordinates(ring)[:-1]
                before, after = np.roll(points, 1, 0) - points, np.roll(points, -1, 0) - points
                found.append(np.hstack([points, before, after])[cross(before, after) > 0])
            self._graphs[rooms] = VisibilityGraph(np.vstack(found), self.all_clear)
        return self._graphs[rooms]

    def all_clear(self, starts: Floats, ends: Floats) -> Bools:
        """Whether each straight leg keeps to the free ground."""
        clear: Bools = self.roomy.covers(shapely.linestrings(np.stack([starts, ends], axis=1)))
        return clear

    def _snapped(self, point: Point) -> Point:
        line = shapely.shortest_line(shapely.Point(point), self.free)
        if line is None or not 0 < line.length <= _SNAP:
            return point
        return (line.coords[1][0], line.coords[1][1])


@lru_cache(maxsize=1024)
def widened(shape: Shape, corners: tuple[Point, ...]) -> list[Shape]:
    """A shape widened by a rectangle drawn round each of its points."""
    convex = len(shape.points) < 3 or shape.core.convex_hull.equals(shape.core)
    radius = max(0.0, shape.radius)
    pieces = [Shape(shape.points, radius, True)] if shape.filled and not convex else []
    for points in [shape.points] if convex else shape.edges:
        cloud = shapely.linestrings([(x + dx, y + dy) for x, y in points for dx, dy in corners])
        hull = shapely.get_coordinates(shapely.convex_hull(cloud))[:-1].tolist()
        pieces.append(Shape([(x, y) for x, y in hull], radius, True))
    return pieces


def _boxes_meet(a: Bounds, b: Bounds) -> bool:
    return a[0] <= b[2] and a[2] >= b[0] and a[1] <= b[3] and a[3] >= b[1]
