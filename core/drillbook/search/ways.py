"""The shortest ways from one place to everywhere, for something that goes in straight legs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.poses import Point
from drillbook.geometry.routes import cross, widened
from drillbook.geometry.shapes import Shape, merged
from drillbook.search.cancellation import poll
from drillbook.search.obstacles import POINT, SHORT, Body, Floats, Ints, Obstacles, Poses
from drillbook.search.stretches import samples

_MARGIN = 2 * SHORT
_LOOSE_BENDS = 250
_LOOSE_FAN = 48

Walls = tuple[Sequence[Shape], Body]
"""Shapes, and the body that must keep out of them. It faces along each leg."""


class Ways:
    """A tree of bends. The first is the start, and each other has a `length` from there.

    Bends lie on polygons drawn round the walls, no further than `curve` from them.
    """

    def __init__(self, start: Point, walls: Sequence[Walls], budget: float, curve: float) -> None:
        self._start, self.budget, self._curve = start, budget, curve
        self._walls = [(Obstacles(shapes), body) for shapes, body in walls if shapes]
        self._points = np.array([start])
        self._length, self._parent = np.zeros(1), np.full(1, -1)
        self._edges = np.zeros((2, 1, 2))

    def bend(self) -> Ways:
        """Let routes bend round the walls."""
        points, edges = self._corners()
        self._points = np.vstack([self._points, points])
        self._edges = np.concatenate([self._edges, edges], axis=1)
        self._grow()
        if any(box.front - box.back > 0 for _, body in self._walls for box in body):
            self._add_loose_bends()
        return self

    def room(self, start: Poses, length: Floats) -> Floats:
        for obstacles, body in self._walls:
            length = obstacles.room(start, length, body)
        return length

    def routes_to(self, end: Point, most: int = 1) -> list[tuple[float, list[Point]]]:
        """The shortest routes to a place, each as its length and its stops."""
        bends, totals = self._sighted(np.array([end]))[1:]
        return [
            (float(totals[n]), [*self.route(int(bends[n])), end])
            for n in np.argsort(totals, kind="stable")[:most].tolist()
        ]

    def route(self, bend: int) -> list[Point]:
        """The stops on the way to a bend, itself included."""
        stops: list[Point] = []
        while bend > 0:
            x, y = self._points[bend].tolist()
            stops.append((x, y))
            bend = int(self._parent[bend])
        return stops[::-1]

    def rays(
        self, spacing: float, towards: Point | None = None
    ) -> tuple[Ints, Poses, Floats, Floats]:
        """Last legs that fan out over all the ground in reach, ending at most `spacing` apart.

        It gives each leg's bend, start, length, and the length of the route before it.
        """
        left = self.budget - self._length
        into = self._points - self._points[self._parent]
        first = np.arctan2(*into.T)
        # Past a corner, the new ground lies between straight on and the edge that leads away.
        before, after = self._edges
        onward = np.where(((before - after) * into).sum(1)[:, None] > 0, before, after)
        wedge = (np.arctan2(*onward.T) - first + math.pi) % math.tau - math.pi
        loose = np.abs(before).sum(1) + np.abs(after).sum(1) == 0
        wedge[loose] = math.tau
        count = np.ceil(np.abs(wedge) * left / spacing).clip(1)
        count[1:][loose[1:]] = _LOOSE_FAN
        count[0] = 4 * math.ceil(max(count[0], 32) / 4)
        bend, number = samples(count, 1.0)
        heading = first[bend] + wedge[bend] * number / count[bend]
        length = left[bend]
        if towards:
            ahead = towards - self._points
            bend = np.append(bend, np.arange(len(left)))
            heading = np.append(heading, np.arctan2(*ahead.T))
            length = np.append(length, np.minimum(left, np.hypot(*ahead.T)))
        start = Poses(self._points[bend, 0], self._points[bend, 1], heading)
        return bend, start, self.room(start, length).clip(0), self._length[bend]

    def _outline(self, share_of_corner: float) -> BaseGeometry:
        """The walls grown by the mover's half width, and a share of what its corners add."""
        grown = []
        for obstacles, body in self._walls:
            width = max(max(-box.left, box.right) + box.radius for box in body)
            by = width + share_of_corner * (max(box.extent for box in body) - width)
            grown += [shape.grown(by + _MARGIN) for shape in obstacles.shapes]
        return merged(grown, self._curve, outside=True)

    def _corners(self) -> tuple[Floats, Floats]:
        """The corners that jut out from the walls, and the edges to either side of each."""
        found = [np.empty((0, 6))]
        for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(self._outline(0)))):
            points = shapely.get_coordinates(ring)[:-1]
            before, after = np.roll(points, 1, 0) - points, np.roll(points, -1, 0) - points
            found.append(np.hstack([points, before, after])[cross(before, after) < -1e-12])
        corners = np.vstack(found)
        corners = corners[np.hypot(*(corners[:, :2] - self._start).T) < self.budget]
        return corners[:, :2], np.stack([corners[:, 2:4], corners[:, 4:]])

    def _grow(self) -> None:
        poll()
        points, (before, after) = self._points, self._edges
        way = points[None] - points[:, None]
        # A taut string only ever grazes a corner, keeping both its edges to one side.
        grazes = cross(way, before[:, None]) * cross(way, after[:, None]) >= -1e-12
        # One that starts hard against a wall may be inside the polygon drawn round it.
        grazes[:, 0] |= np.hypot(*way[0].T) < self._hugging
        one, other = np.nonzero(grazes & grazes.T)
        length, direct = np.hypot(*way[one, other].T), np.hypot(*way[0].T)
        useful = (other > 0) & (one != other) & (direct[one] + length < self.budget)
        one, other, length = one[useful], other[useful], length[useful]
        clear = self._clear(points[one], points[other])
        one, other, length = one[clear], other[clear], length[clear] + 1e-7
        best, parent = np.full(len(points), np.inf), np.full(len(points), -1)
        best[0] = 0
        while (better := np.flatnonzero(best[one] + length < best[other] - 1e-9)).size:
            total = best[one[better]] + length[better]
            np.minimum.at(best, other[better], total)
            won = better[total == best[other[better]]]
            parent[other[won]] = one[won]
        kept = best < self.budget
        self._points, self._edges, self._length = points[kept], self._edges[:, kept], best[kept]
        self._parent = (np.cumsum(kept) - 1)[parent[kept].clip(0)]

    @cached_property
    def _hugging(self) -> float:
        radius = max((s.radius for each, _ in self._walls for s in each.shapes), default=0.0)
        return 6 * math.sqrt(self._curve * (radius + 1))

    def _add_loose_bends(self) -> None:
        """An oblong gets nearer to a wall by coming alongside, so it needs more places to bend."""
        rings = [self._outline(share).boundary for share in (0.35, 1.0)]
        lines = shapely.get_parts(
            shapely.intersection(rings, shapely.Point(self._start).buffer(self.budget))
        )
        lines = lines[shapely.get_type_id(lines) == shapely.GeometryType.LINESTRING]
        lengths = shapely.length(lines)
        spacing = max(60 * self._curve, lengths.sum() / _LOOSE_BENDS)
        which, at = samples(lengths, spacing)
        around = np.linspace(0, math.tau, 8, endpoint=False)
        near = self._start + spacing * np.stack([np.sin(around), np.cos(around)], axis=1)
        points = np.vstack(
            [near, shapely.get_coordinates(shapely.line_interpolate_point(lines[which], at))]
        )
        for _ in range(2):
            place, bend, total = self._sighted(points)
            order = np.lexsort((total, place))
            best = order[np.unique(place[order], return_index=True)[1]]
            self._points = np.vstack([self._points, points[place[best]]])
            self._length = np.append(self._length, total[best])
            self._parent = np.append(self._parent, bend[best])
            self._edges = np.concatenate([self._edges, np.zeros((2, len(best), 2))], axis=1)
            points = np.delete(points, place[best], axis=0)

    def _sighted(self, places: Floats) -> tuple[Ints, Ints, Floats]:
        """Each bend with a place in sight and in range: which place, which bend, how far."""
        poll()
        way = places[:, None] - self._points
        total = self._length + np.hypot(way[..., 0], way[..., 1])
        useful = total <= self.budget + 1e-7
        if len(places) > 1:
            useful &= cross(way, self._edges[0]) * cross(way, self._edges[1]) >= -1e-12
        place, bend = np.nonzero(useful)
        clear = self._clear(self._points[bend], places[place])
        return place[clear], bend[clear], total[place, bend][clear]

    def _clear(self, starts: Floats, ends: Floats) -> Ints:
        way = (ends - starts).T
        length = np.hypot(*way)
        room = self.room(Poses(starts[:, 0], starts[:, 1], np.arctan2(*way)), length)
        return np.flatnonzero(room >= length)


def smeared(shapes: Sequence[Shape], corners: Sequence[Point]) -> Walls:
    """Walls for a point that stands for a base which never turns, given its corners round it."""
    return [wide for shape in shapes for wide in widened(shape, tuple(corners))], POINT
