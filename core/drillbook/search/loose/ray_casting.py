"""How far a base can go in a straight line, for thousands of lines at once.

Every edge of an obstacle is a capsule: a segment with a radius. In the frame of one ray the mover
covers a strip, so it is stopped by the first part of a capsule that lies in that strip. Curves are
exact. The corners at which a route may bend come from the same obstacles.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from drillbook.geometry.shapes import Shape
from drillbook.geometry.visibility_graph import Bools, Floats, cross, norm

_MARGIN = 0.0003
"""Bends keep this far outside obstacles, so that they stay legal written to four decimals."""

_WIDEST_BEND = math.radians(45)
_MOST_PAIRS = 400_000


class Obstacle(NamedTuple):
    """A shape, and the rectangle that must keep out of it, which faces along each leg.

    With no size the mover is a point. A round base is one, with its radius added to the shape.
    """

    shape: Shape
    half_width: float = 0.0
    ahead: float = 0.0
    behind: float = 0.0


class RayCaster:
    def __init__(self, obstacles: Sequence[Obstacle]) -> None:
        rows = [
            (*a, *b, shape.radius, *mover)
            for shape, *mover in obstacles
            for a, b in shape.edges or [(shape.points[0], shape.points[0])]
        ]
        self._capsules = np.array(rows, dtype=float).reshape(-1, 8)

    def clear(self, starts: Floats, ends: Floats) -> Bools:
        """Whether each leg is clear."""
        lengths = norm(ends - starts)
        directions = (ends - starts) / np.maximum(lengths, 1e-12)[:, None]
        return (lengths < 1e-9) | (self.free_run(starts, directions, lengths) >= lengths - 1e-9)

    def free_run(self, starts: Floats, directions: Floats, most: Floats) -> Floats:
        """How far the mover can go along each ray, up to its `most`."""
        run = most.copy()
        batch = max(1, _MOST_PAIRS // max(1, len(self._capsules)))
        for first in range(0, len(run) if len(self._capsules) else 0, batch):
            some = slice(first, first + batch)
            self._shorten(starts[some], directions[some], run[some])
        return np.maximum(run, 0)

    def _shorten(self, starts: Floats, directions: Floats, run: Floats) -> None:
        capsules = self._capsules
        lefts = directions[:, ::-1] * (-1, 1)
        lines = np.column_stack([lefts, -(lefts * starts).sum(axis=1)])
        ones = np.ones(len(capsules))
        v1, v2 = (lines @ np.vstack([capsules[:, n : n + 2].T, ones]) for n in (0, 2))
        width = capsules[:, 4] + capsules[:, 5]
        ray, hit = np.nonzero((np.minimum(v1, v2) <= width) & (np.maximum(v1, v2) >= -width))
        x1, y1, x2, y2, radius, half, ahead, behind = capsules[hit].T
        (x, y), (dx, dy) = starts[ray].T, directions[ray].T
        # From here on, u runs along the ray and v across it. A row is one end, or one side.
        u = np.stack([(x1 - x) * dx + (y1 - y) * dy, (x2 - x) * dx + (y2 - y) * dy])
        v = np.stack([v1[ray, hit], v2[ray, hit]])
        with np.errstate(divide="ignore", invalid="ignore"):
            chord = np.sqrt(radius**2 - np.maximum(np.abs(v) - half, 0) ** 2)
            du, dv = u[1] - u[0], v[1] - v[0] + 1e-13
            offset = np.array([[1], [-1]]) * radius / np.hypot(du, dv)
            side_u, side_v = u[0] - offset * dv, v[0] + offset * du
            right, left = (-half - side_v) / dv, (half - side_v) / dv
            enters = np.maximum(np.minimum(right, left), 0)
            leaves = np.minimum(np.maximum(right, left), 1)
            side_u[enters > leaves] = np.nan
        extremes = np.vstack([u - chord, u + chord, side_u + enters * du, side_u + leaves * du])
        in_front = np.fmax.reduce(extremes) > 1e-9 - behind
        np.minimum.at(run, ray[in_front], (np.fmin.reduce(extremes) - ahead)[in_front])


def corners_round(shape: Shape, error: float) -> Iterator[tuple[float, ...]]:
    """The jutting corners of a polygon drawn round a shape, as a `VisibilityGraph` takes them.

    The polygon follows straight edges, and strays no more than `error` from a curve.
    """
    radius = shape.radius + _MARGIN
    widest = min(_WIDEST_BEND, math.sqrt(8 * error / radius))
    for (x, y), first, turn in _convex_turns(shape):
        count = math.ceil(turn / widest)
        half = turn / count / 2
        out, edge = radius / math.cos(half), max(radius * math.tan(half), error)
        for n in range(count):
            before, middle, after = (first + (2 * n + k) * half for k in range(3))
            yield (
                *(x + out * math.sin(middle), y - out * math.cos(middle)),
                *(-edge * math.cos(before), -edge * math.sin(before)),
                *(edge * math.cos(after), edge * math.sin(after)),
            )


def outline_of(shape: Shape) -> Floats:
    """A shape's points, anticlockwise and with none repeated. A line goes there and back."""
    points = np.array(shape.points, dtype=float)
    if not shape.filled:
        points = np.vstack([points, points[-2:0:-1]])
    elif cross(points, np.roll(points, -1, axis=0)).sum() < 0:
        points = points[::-1]
    distinct: Floats = points[norm(points - np.roll(points, 1, axis=0)) > 1e-9]
    return distinct if len(distinct) else points[:1]


def _convex_turns(shape: Shape) -> Iterator[tuple[list[float], float, float]]:
    """Each point where the outline turns left, with its heading before, and the turn."""
    points = outline_of(shape)
    if len(points) == 1:
        yield points[0].tolist(), 0.0, math.tau
        return
    dx, dy = (points - np.roll(points, 1, axis=0)).T
    headings = np.arctan2(dy, dx).tolist()
    for point, before, after in zip(
        points.tolist(), headings, [*headings[1:], headings[0]], strict=True
    ):
        if 1e-9 < (turn := (after - before) % math.tau) <= math.pi + 1e-9:
            yield point, before, turn
