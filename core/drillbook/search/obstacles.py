"""Thousands of slides and turns tested against obstacles at once.

Headings are radians clockwise from north. A mover is some boxes in its own frame, and an
obstacle is cut into convex quadrilaterals, each grown by a radius.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.shapes import Ground, Shape, parts

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

SLACK = 0.0002
"""Movers are pared by this, so that one that starts at its limit may slide along it."""

SHORT = 0.003
"""A move that an obstacle stops ends this far short of it, and so survives rounding."""

_NEXT = [1, 2, 3, 0]
_PAIRS_AT_ONCE = 200_000


class Box(NamedTuple):
    """A rectangle, as distances to the right of and ahead of a pose, grown by a radius."""

    left: float
    right: float
    back: float
    front: float
    radius: float = 0.0

    @property
    def extent(self) -> float:
        """How far from the pose it reaches."""
        return math.hypot(max(-self.left, self.right), max(-self.back, self.front)) + self.radius

    def seen_along(self, quarters: int) -> Box:
        """The same box for a mover that slides so many right angles clockwise of its facing."""
        box = self
        for _ in range(quarters % 4):
            box = Box(-box.front, -box.back, box.left, box.right, box.radius)
        return box


Body = Sequence[Box]
POINT: Body = (Box(0.0, 0.0, 0.0, 0.0),)


def body_of(ground: Ground, pose: Pose) -> Body:
    """Some ground as boxes round a pose. Bases side by side make one box."""
    boxes: list[Box] = []
    for shape in parts(ground):
        xs, ys = zip(*map(pose.local, shape.points), strict=True)
        left, right, back, front = (round(n, 9) for n in (min(xs), max(xs), min(ys), max(ys)))
        box = Box(left, right, back, front, shape.radius)
        if boxes and boxes[-1][2:] == box[2:] and abs(boxes[-1].right - box.left) < 1e-6:
            box = box._replace(left=boxes.pop().left)
        boxes.append(box)
    return tuple(map(_pared, boxes))


def front_of(body: Body) -> Body:
    """The front edge of the rectangle round a body. A round body is its own front."""
    if any(box.radius for box in body):
        return body
    front = max(box.front for box in body)
    return (Box(min(box.left for box in body), max(box.right for box in body), front, front),)


def _pared(box: Box) -> Box:
    if box.radius:
        return box._replace(radius=box.radius - SLACK)
    return Box(box.left + SLACK, box.right - SLACK, box.back + SLACK, box.front - SLACK)


class Poses(NamedTuple):
    """Many poses."""

    x: Floats
    y: Floats
    heading: Floats


class Obstacles:
    """Shapes to keep out of, each already grown by the clearance that it demands."""

    def __init__(self, shapes: Iterable[Shape]) -> None:
        self.shapes = list(shapes)
        quads = [(quad, shape.radius) for shape in self.shapes for quad in _quads(shape)]
        corners = np.array([quad for quad, _ in quads], dtype=float).reshape(-1, 4, 2)
        self._xs, self._ys = np.ascontiguousarray(corners.T)
        self._radius = np.array([radius for _, radius in quads], dtype=float)
        self._middles = (self._xs.mean(0), self._ys.mean(0))
        spread = np.hypot(self._xs - self._middles[0], self._ys - self._middles[1])
        self._size = spread.max(0) + self._radius

    def __bool__(self) -> bool:
        return bool(self.shapes)

    def spans(self, poses: Poses, length: Floats, body: Body) -> tuple[Ints, Floats, Floats]:
        """Where slides straight ahead are inside an obstacle: which slide, from and to."""
        found = [(np.empty(0, np.intp), np.empty(0), np.empty(0))]
        batch = max(1, _PAIRS_AT_ONCE // max(1, len(self._size)))
        for first in range(0, len(length) if self else 0, batch):
            some = slice(first, first + batch)
            x, y, heading = (row[some] for row in poses)
            for box in body:
                which, enter, leave = self._spans(x, y, heading, length[some], box)
                found.append((which + first, enter, leave))
        which, enter, leave = (np.concatenate(each) for each in zip(*found, strict=True))
        return which, enter, leave

    def room(self, poses: Poses, length: Floats, body: Body) -> Floats:
        """How much of each slide is clear. It is negative for one that starts inside."""
        which, enter, _ = self.spans(poses, length, body)
        room = length.copy()
        np.minimum.at(room, which, enter - SHORT)
        return room

    def meets(self, poses: Poses, body: Body) -> Bools:
        """Whether a body set down at each pose is inside an obstacle."""
        inside = np.zeros(len(poses.x), bool)
        inside[self.spans(poses, np.zeros(len(inside)), body)[0]] = True
        return inside

    def turning_room(self, poses: Poses, centre: Point, sign: int, body: Body) -> Floats:
        """How many radians a body can turn about a point of its own frame. 1 is clockwise."""
        room = np.full(len(poses.x), np.inf)
        sin, cos = np.sin(poses.heading), np.cos(poses.heading)
        x = poses.x + centre[0] * cos + centre[1] * sin
        y = poses.y - centre[0] * sin + centre[1] * cos
        for box in body if self else ():
            own_x = np.array([box.left, box.right, box.right, box.left])[:, None] - centre[0]
            own_y = np.array([box.front, box.front, box.back, box.back])[:, None] - centre[1]
            if box.front == box.back:
                own_x, own_y = own_x[:2], own_y[:2]
            swing = float(np.hypot(own_x, own_y).max())
            apart = (self._middles[0] - x[:, None]) ** 2 + (self._middles[1] - y[:, None]) ** 2
            which, quad = np.nonzero(apart < (self._size + swing + box.radius) ** 2)
            dx, dy = self._xs[:, quad] - x[which], self._ys[:, quad] - y[which]
            xs, ys = dx * cos[which] - dy * sin[which], dx * sin[which] + dy * cos[which]
            radius = self._radius[quad] + box.radius
            near = _from_origin(xs, ys) < swing + radius
            which, xs, ys, radius = which[near], xs[:, near], ys[:, near], radius[near]
            for pair, angle in (
                _onto_edges(own_x, own_y, xs, ys, radius, sign),
                _onto_edges(xs, ys, own_x, own_y, radius, -sign),
                _onto_corners(own_x, own_y, xs, ys, radius, sign),
            ):
                np.minimum.at(room, which[pair], angle % math.tau - SHORT / max(swing, 0.1))
        return room

    def _spans(
        self, x: Floats, y: Floats, heading: Floats, length: Floats, box: Box
    ) -> tuple[Ints, Floats, Floats]:
        sin, cos = np.sin(heading), np.cos(heading)
        half, middle = (box.right - box.left) / 2, (box.right + box.left) / 2
        halfway, size = (length + box.front + box.back) / 2, self._size + box.radius
        # A matrix product would be shorter, but its threads stall on a busy machine.
        east, north = self._middles
        across = east[:, None] * cos - north[:, None] * sin + (y * sin - x * cos - middle)
        quad, which = np.nonzero(np.abs(across) < (size + half)[:, None])
        along = (east[quad] - x[which]) * sin[which] + (north[quad] - y[which]) * cos[which]
        near = np.abs(along - halfway[which]) < size[quad] + halfway[which] - box.back
        quad, which = quad[near], which[near]
        dx, dy = self._xs[:, quad] - x[which], self._ys[:, quad] - y[which]
        sin, cos, radius = sin[which], cos[which], self._radius[quad] + box.radius
        xs, ys = dx * cos - dy * sin - middle, dx * sin + dy * cos
        hit = (xs.min(0) < half + radius) & (xs.max(0) > -half - radius)
        hit &= (ys.min(0) - radius - box.front < length[which]) & (ys.max(0) + radius > box.back)
        which = which[hit]
        low, high = _heights(xs[:, hit], ys[:, hit], half, radius[hit])
        enter, leave = low - box.front, high - box.back
        met = (leave > 0) & (enter < length[which])
        return which[met], enter[met], leave[met]


def _heights(xs: Floats, ys: Floats, half: float, radius: Floats) -> tuple[Floats, Floats]:
    """The least and greatest y of each grown quadrilateral within `half` of x = 0."""
    ends = xs[_NEXT]
    run = ends - xs
    slope = (ys[_NEXT] - ys) / np.where(np.abs(run) < 1e-9, np.inf, run)
    west = np.maximum(np.minimum(xs, ends), -half - radius)
    east = np.minimum(np.maximum(xs, ends), half + radius)
    missed = np.where(west > east, np.inf, 0.0)
    # Along an edge the height is concave, so its peak is the free peak held to the edge's ends.
    peak = np.sign(slope) * half + radius * slope / np.sqrt(1 + slope * slope)
    heights = []
    for way in (-1, 1):
        at = np.minimum(np.maximum(way * peak, west), east)
        over = np.maximum(np.abs(at) - half, 0)
        dome = np.sqrt(np.maximum(radius * radius - over * over, 0))
        heights.append(way * (way * (ys + slope * (at - xs)) + dome - missed).max(0))
    return heights[0], heights[1]


def _from_origin(xs: Floats, ys: Floats) -> Floats:
    """The distance from the origin to each outline."""
    dx, dy = xs[_NEXT] - xs, ys[_NEXT] - ys
    share = np.clip(-(xs * dx + ys * dy) / (dx * dx + dy * dy + 1e-30), 0, 1)
    distance: Floats = np.sqrt(((xs + share * dx) ** 2 + (ys + share * dy) ** 2).min(0))
    return distance


def _onto_edges(
    px: Floats, py: Floats, xs: Floats, ys: Floats, radius: Floats, sign: int
) -> tuple[Ints, Floats]:
    """When corners turning about the origin come within `radius` of a clockwise outline's edges."""
    dx, dy = np.roll(xs, -1, 0) - xs, np.roll(ys, -1, 0) - ys
    length = np.sqrt(dx * dx + dy * dy) + 1e-30
    dx, dy = dx / length, dy / length
    level, start = ys * dx - xs * dy + radius, xs * dx + ys * dy
    square = (px * px + py * py)[:, None] - level * level
    along = sign * np.sqrt(np.maximum(square, 0))
    corner, edge, pair = np.nonzero((square > 0) & (along > start) & (along < start + length))
    px, py = (np.broadcast_to(each, (len(px), len(radius)))[corner, pair] for each in (px, py))
    dx, dy = (np.broadcast_to(each, level.shape)[edge, pair] for each in (dx, dy))
    met = np.arctan2(along[corner, edge, pair], level[edge, pair])
    return pair, sign * (met - np.arctan2(px * dx + py * dy, py * dx - px * dy))


def _onto_corners(
    px: Floats, py: Floats, xs: Floats, ys: Floats, radius: Floats, sign: int
) -> tuple[Ints, Floats]:
    """When corners turning about the origin come within `radius` of other corners."""
    own, theirs = np.hypot(px, py)[:, 0], np.sqrt(xs * xs + ys * ys)
    corner, other, pair = np.nonzero(np.abs(own[:, None, None] - theirs) < radius)
    a, b = own[corner], theirs[other, pair]
    apart = np.arccos(np.clip((a * a + b * b - radius[pair] ** 2) / (2 * a * b + 1e-30), -1, 1))
    turn = np.arctan2(xs[other, pair], ys[other, pair]) - np.arctan2(px, py)[corner, 0]
    return pair, sign * turn - apart


def _quads(shape: Shape) -> Sequence[Sequence[Point]]:
    if not shape.filled:
        return [(a, a, b, b) for a, b in shape.edges] or [(shape.points[0],) * 4]
    return _cut_up(tuple(shape.points))


@lru_cache(maxsize=2048)
def _cut_up(points: tuple[Point, ...]) -> Sequence[Sequence[Point]]:
    """A polygon as convex, clockwise quadrilaterals, of which some are triangles."""
    turns = [
        (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
        for a, b, c in zip(points, points[1:] + points[:1], points[2:] + points[:2], strict=True)
    ]
    if len(points) > 3 and min(turns) < -1e-9 and max(turns) > 1e-9:
        cut = shapely.constrained_delaunay_triangles(shapely.make_valid(shapely.Polygon(points)))
        corners = (shapely.get_coordinates(each)[:3].tolist() for each in shapely.get_parts(cut))
        return [quad for each in corners for quad in _cut_up(tuple(map(tuple, each)))]
    ring = points[::-1] if sum(turns) > 0 else points
    return [(ring[0], *(*ring, ring[-1])[n : n + 3]) for n in range(1, len(ring) - 1, 2)]
