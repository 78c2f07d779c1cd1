"""Shortest routes by a visibility graph.

A shortest route among obstacles is a taut string: straight legs that bend only at the corners
which jut out. In go those corners and a test of whether a leg is clear. Out come the routes from a
start: one corner at a time (Dijkstra, or A* for a single goal), or all at once (Bellman-Ford), for
a reach. The legs from a corner are found when it or a neighbour is first reached, and then kept.
"""

import heapq
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drillbook.geometry.poses import Point

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

_NO_DETOUR = 0.02
_BATCH = 16
"""The legs are found for this many corners at once, since a route round a curve uses a run."""


def cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def norm(vectors: Floats) -> Floats:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def grazes(way: Floats, corners: Floats) -> Bools:
    """Whether legs keep both edges of their corners to one side, as a taut string does."""
    return cross(way, corners[..., 2:4]) * cross(way, corners[..., 4:6]) >= -1e-12


def _are_beside(way: Floats, corners: Floats, slack: float) -> Bools:
    """Whether legs start very near their corners, or within `slack` of the line of an edge.

    A start hard against an obstacle lies inside the polygon drawn round it, and grazes nothing.
    """
    edges = corners[:, 2:4], corners[:, 4:6]
    before, after = (abs(cross(way, edge)) < slack * norm(edge) for edge in edges)
    return np.asarray((norm(way) < 2 * norm(edges[0])) | before | after)


class RouteTree(NamedTuple):
    """The start, then each corner in range: the length of its route, and the corner before it."""

    corners: Floats
    length: Floats
    parent: Ints

    @property
    def points(self) -> Floats:
        return self.corners[:, :2]

    def stops(self, corner: int) -> list[Point]:
        """The route to a corner, without the start."""
        found: list[Point] = []
        while corner:
            found.append((float(self.corners[corner, 0]), float(self.corners[corner, 1])))
            corner = int(self.parent[corner])
        return found[::-1]


class VisibilityGraph:
    """`corners` has a row for each: its x and y, then the vectors along its two edges.

    One whose edges are zero is a place in the open, where a route may bend any way. `clear` is
    given the starts and ends of some legs.
    """

    def __init__(self, corners: Floats, clear: Callable[[Floats, Floats], Bools]) -> None:
        self.corners, self.clear = corners, clear
        self._points: list[Point] = [(x, y) for x, y in corners[:, :2].tolist()]
        self._legs: dict[int, dict[int, float]] = {}

    def bends_between(self, start: Point, end: Point, longest: float) -> list[Point] | None:
        """The corners of the shortest route to an end that is out of sight, up to `longest`."""
        last_legs = self._legs_from(end)
        routes = self.nearest_first(start, longest, end)
        return next((bends for corner, _, bends in routes if corner in last_legs), None)

    def nearest_first(
        self, start: Point, longest: float, towards: Point | None = None
    ) -> Iterator[tuple[int, float, list[Point]]]:
        """Each corner that can be reached, with its distance and the bends up to it."""
        best: dict[int, float] = {}
        queue: list[tuple[float, float, int, list[Point]]] = []

        def go_on(legs: dict[int, float], gone: float, bends: list[Point]) -> None:
            for corner, leg in legs.items():
                if (length := gone + leg) < best.get(corner, math.inf) - 1e-9:
                    point = self._points[corner]
                    at_least = length + (math.dist(point, towards) if towards else 0.0)
                    if at_least <= longest + 1e-6:
                        best[corner] = length
                        heapq.heappush(queue, (at_least, length, corner, [*bends, point]))

        go_on(self._legs_from(start), 0.0, [])
        while queue:
            _, length, corner, bends = heapq.heappop(queue)
            if length <= best[corner]:
                yield corner, length, bends
                if corner not in self._legs:
                    first = corner - corner % _BATCH
                    legs = self._legs_from_each(self.corners[first : first + _BATCH])
                    self._legs.update(enumerate(legs, first))
                go_on(self._legs[corner], length, bends)

    def _legs_from(self, place: Point) -> dict[int, float]:
        return self._legs_from_each(np.array([[*place, 0, 0, 0, 0]]))[0]

    def _legs_from_each(self, starts: Floats) -> list[dict[int, float]]:
        """For each of some corners, those that a taut string could run to, and how far each is."""
        way = self.corners[:, :2] - starts[:, None, :2]
        one, other = np.nonzero(grazes(way, self.corners))
        taut = grazes(way[one, other], starts[one])
        one, other = one[taut], other[taut]
        clear = self.clear(starts[one, :2], self.corners[other, :2])
        one, other = one[clear], other[clear]
        legs: list[dict[int, float]] = [{} for _ in starts]
        for n, corner, length in zip(
            one.tolist(), other.tolist(), norm(way[one, other]).tolist(), strict=True
        ):
            legs[n][corner] = length
        return legs

    def tree(
        self, start: Point, longest: float, hop: float = math.inf, slack: float = 0.0
    ) -> RouteTree:
        """The shortest route to every corner within `longest` that a route might bend at.

        A leg from a place in the open is no longer than `hop`. The start may be inside the edges
        of the corners by `slack`.
        """
        near = self.corners[norm(self.corners[:, :2] - start) < longest]
        corners = np.vstack([[*start, 0, 0, 0, 0], near])
        points, way = corners[:, :2], corners[:, :2] - start
        direct, in_sight = norm(way), self.clear(np.broadcast_to(start, way.shape), points)
        first = in_sight & (grazes(way, corners) | _are_beside(way, corners, slack))
        hidden = np.flatnonzero(~first)
        # A corner in plain sight is no use at the end of a detour.
        most = np.where(in_sight, np.minimum(direct + _NO_DETOUR, longest), longest)
        way = points[hidden] - points[:, None]
        legs = norm(way)
        useful = (legs > 0) & (direct[:, None] + legs < most[hidden])
        useful &= (norm(corners[:, None, 2:4]) > 0) | (legs <= hop)
        useful[0] = False
        one, other = np.nonzero(
            useful & grazes(way, corners[:, None]) & grazes(way, corners[hidden])
        )
        clear = self.clear(points[one], points[hidden[other]])
        # A bend must be worth something, or a route would stop at every corner along an edge.
        one, other, legs = one[clear], hidden[other[clear]], legs[one, other][clear] + 1e-8
        best, parent = np.where(first, direct, np.inf), np.zeros(len(points), np.intp)
        while len(
            better := np.flatnonzero(best[one] + legs < np.minimum(best, most)[other] - 1e-9)
        ):
            total = best[one[better]] + legs[better]
            np.minimum.at(best, other[better], total)
            won = better[total == best[other[better]]]
            parent[other[won]] = one[won]
        kept = np.isfinite(best)
        return RouteTree(corners[kept], best[kept], (np.cumsum(kept) - 1)[parent[kept]])
