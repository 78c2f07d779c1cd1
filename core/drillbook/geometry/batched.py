"""Thousands of rectangles at once against a few fixed obstacles, in numpy.

Obstacles are cut into convex pieces of up to four corners, each grown by a radius. In go arrays of
rectangles. Out come the stretches of a straight run in which each overlaps each piece, or the angle
at which a turn first touches one. Both are solved exactly, in single precision.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Shape

Floats = NDArray[Any]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

_NEXT = np.array([1, 2, 3, 0])
_CORNERS = np.array([[-1, 1, 1, -1], [1, 1, -1, -1]], np.float32)[:, :, None]
_SIDES = np.array([1, -1], np.float32)[:, None, None]
_PAIRS_AT_ONCE = 30_000
_WORTH_SIFTING = 400
_JUST_PAST = 0.003
"""Radians. A contact this far behind the start of a turn is only rounding."""

# Once glibc has seen a block this large freed, it keeps freed memory instead of handing it back to
# the system after every batch. That saves over half of a search's page faults.
np.empty(1 << 23, np.byte)


class Boxes(NamedTuple):
    """Rectangles in single precision: centres, radians clockwise from north, and sizes."""

    x: Floats
    y: Floats
    heading: Floats
    half_width: Floats
    half_depth: Floats


class Turns(NamedTuple):
    """Rotations of up to `most` radians about a centre, clockwise where `spin` is 1."""

    x: Floats
    y: Floats
    spin: Floats
    most: Floats


class Overlaps(NamedTuple):
    """For pairs of a box and a piece: how far ahead the box `enters` and `leaves` the piece."""

    box: Ints
    piece: Ints
    enters: Floats
    leaves: Floats


class ConvexPieces:
    """Shapes, each with a gap to keep from it and a label, measured from an `origin`.

    A negative gap lets a box that far in.
    """

    def __init__(self, shapes: Iterable[tuple[Shape, float, float]], origin: Point) -> None:
        cut = [
            (corners, max(0.0, shape.radius + gap), label)
            for shape, gap, label in shapes
            for corners in _convex_corners(shape, -min(0.0, shape.radius + gap))
        ]
        corners = np.array([each[0] for each in cut]).reshape(-1, 4, 2) - origin
        self.x, self.y = np.ascontiguousarray(corners.T, np.float32)
        self.radius = np.array([each[1] for each in cut], np.float32)
        self.label = np.array([each[2] for each in cut])
        length = np.hypot(self.x[_NEXT] - self.x, self.y[_NEXT] - self.y) + np.float32(1e-9)
        self._outwards = self.radius / length
        x, y = self._centres = np.array([self.x.sum(0), self.y.sum(0)]) / 4
        self._size = np.hypot(self.x - x, self.y - y).max(0, initial=0) + self.radius
        one = np.ones_like(x)
        self._to_boxes = np.hstack([[x, -y, one, 0 * one], [y, x, 0 * one, one]]).T

    def __len__(self) -> int:
        return len(self.radius)

    def overlaps_ahead(self, boxes: Boxes, distance: Floats) -> Overlaps:
        """Every overlap that boxes have now, or would have in going so far straight ahead."""
        x, y, heading, width, depth = boxes
        sin, cos = np.sin(heading), np.cos(heading)
        distance = distance.astype(np.float32)
        half = distance / 2
        box, piece = self._near(x + half * sin, y + half * cos, sin, cos, width, depth + half)
        if not len(box):
            return Overlaps(box, piece, half[:0], half[:0])
        right, ahead = self._seen_from(piece, x[box], y[box], sin[box], cos[box])
        if len(box) > _WORTH_SIFTING:
            # A piece's own corners rule out many more pairs than the circle round it did.
            beside = np.maximum(right.min(0), -right.max(0)) - width[box]
            beyond = np.maximum(ahead.min(0) - distance[box], -ahead.max(0)) - depth[box]
            (close,) = (np.maximum(beside, beyond) <= self.radius[piece]).nonzero()
            box, piece = box[close], piece[close]
            right, ahead = right.take(close, 1), ahead.take(close, 1)
        low, high = self._in_lane(piece, right, ahead, width[box])
        low, high = low - depth[box], high + depth[box]
        (met,) = ((low < distance[box]) & (high > 0)).nonzero()
        return Overlaps(box[met], piece[met], low[met], high[met])

    def first_contacts(self, boxes: Boxes, turns: Turns) -> tuple[Ints, Ints, Floats]:
        """Pairs of a box and a piece, and the radians that the box can turn before they touch.

        Each must start clear. Pairs that cannot touch within a turn's `most` may be left out.
        """
        x, y, heading, width, depth = boxes
        centre_x, centre_y, spin, most = (each.astype(np.float32) for each in turns)
        sin, cos = np.sin(heading), np.cos(heading)
        dx, dy = x - centre_x, y - centre_y
        right, ahead = dx * cos - dy * sin, dx * sin + dy * cos
        across, along = abs(right) + width, abs(ahead) + depth
        # Half way round, the box is within a margin of everywhere that it goes.
        half_sin, half_cos = np.sin(spin * most / 2), np.cos(most / 2)
        x, y = centre_x + dx * half_cos + dy * half_sin, centre_y - dx * half_sin + dy * half_cos
        facing = (sin * half_cos + cos * half_sin, cos * half_cos - sin * half_sin)
        swung, shrunk = np.sin(np.minimum(most / 2, math.pi / 2)), 1 - half_cos
        sizes = (width + along * swung + across * shrunk, depth + across * swung + along * shrunk)
        box, piece = self._near(x, y, *facing, *sizes)
        x, y = self._centres[0][piece] - centre_x[box], self._centres[1][piece] - centre_y[box]
        furthest = np.sqrt(across * across + along * along)[box] + self._size[piece]
        within = x * x + y * y < furthest * furthest
        box, piece = box[within], piece[within]
        angle = np.full(len(box), np.inf, np.float32)
        if not len(box):
            return box, piece, angle
        theirs = self._seen_from(piece, centre_x[box], centre_y[box], sin[box], cos[box])
        sides, ends = _CORNERS[:, : 4 if depth.any() else 2]
        own = (right[box] + sides * width[box], ahead[box] + ends * depth[box])
        radius, spin = self.radius[piece], spin[box]
        with np.errstate(divide="ignore", invalid="ignore"):
            found = [
                _corners_to_edges(own, theirs, radius, spin),
                _corners_to_edges(theirs, own, radius, -spin),
            ]
        found += [_corners_to_corners(own, theirs, radius, spin)] if radius.any() else []
        pair, turn = map(np.concatenate, zip(*found, strict=True))
        np.minimum.at(angle, pair, wrapped(turn + _JUST_PAST) - _JUST_PAST)
        return box, piece, np.maximum(angle, 0)

    def _near(
        self, x: Floats, y: Floats, sin: Floats, cos: Floats, width: Floats, depth: Floats
    ) -> tuple[Ints, Ints]:
        """Each box and piece whose surrounding circle it may touch."""
        # One product of matrices gives how far each circle is to the right of, or ahead of, a box.
        boxes = np.array([cos, sin, y * sin - x * cos, -x * sin - y * cos, width, depth])
        batch, found = _PAIRS_AT_ONCE // max(4, len(self)), []
        for first in range(0, max(1, len(x)), batch):
            some = boxes[:, first : first + batch]
            apart = (self._to_boxes @ some[:4]).reshape(2, len(self), some.shape[1])
            np.subtract(np.abs(apart, out=apart), self._size[:, None], out=apart)
            close = apart < some[4:, None]
            piece = (pairs := (close[0] & close[1]).ravel().nonzero()[0]) // max(1, some.shape[1])
            found.append((pairs - piece * some.shape[1] + first, piece))
        return found[0] if len(found) == 1 else tuple(np.hstack(found))

    def _seen_from(
        self, piece: Ints, x: Floats, y: Floats, sin: Floats, cos: Floats
    ) -> tuple[Floats, Floats]:
        dx, dy = self.x.take(piece, axis=1) - x, self.y.take(piece, axis=1) - y
        return dx * cos - dy * sin, dx * sin + dy * cos

    def _in_lane(
        self, piece: Ints, right: Floats, ahead: Floats, half_width: Floats
    ) -> tuple[Floats, Floats]:
        """The nearest and furthest that each piece comes within a lane, or NaN if it does not."""
        radius = self.radius[piece]
        across, along = right.take(_NEXT, 0) - right, ahead.take(_NEXT, 0) - ahead
        with np.errstate(divide="ignore", invalid="ignore"):
            # The root of a negative number marks a point as outside the lane, and fmin skips it.
            outside = np.maximum(abs(right) - half_width, 0)
            bulge = np.sqrt(radius * radius - outside * outside)
            low, high = ahead - bulge, ahead + bulge
            outwards = self._outwards.take(piece, axis=1)
            share = (half_width * _SIDES - (right - along * outwards)) / across
            crossing = ahead + across * outwards + share * along + 0 * np.sqrt(share * (1 - share))
        low, high = np.fmin(low, crossing), np.fmax(high, crossing)
        return np.fmin.reduce(low, (0, 1)), np.fmax.reduce(high, (0, 1))


def wrapped(radians: Floats) -> Floats:
    """From 0 to a full turn. It is several times quicker than `%`."""
    return np.asarray(radians - math.tau * np.floor(radians / math.tau))


Corners = tuple[Floats, Floats]


def _corners_to_edges(
    moving: Corners, fixed: Corners, radius: Floats, spin: Floats
) -> tuple[Ints, Floats]:
    """Each angle at which a corner, circling the origin, comes within `radius` of an edge."""
    (px, py), (ax, ay) = moving, fixed
    following = _NEXT if len(ax) == len(_NEXT) else np.array([1, 0])
    dx, dy = ax.take(following, 0) - ax, ay.take(following, 0) - ay
    length = np.sqrt(dx * dx + dy * dy)
    dx, dy = dx / length, dy / length
    level, start = dx * ay - dy * ax + radius, dx * ax + dy * ay
    along = spin * np.sqrt((px * px + py * py)[:, None] - level * level)
    (found,) = (abs(along - (start + length / 2)) <= length / 2 + 1e-5).ravel().nonzero()
    corner, edge = np.divmod(found, level.size)
    corner = corner * len(spin) + (pair := edge % len(spin))
    meets = np.arctan2(along.take(found), level.take(edge))
    meets -= np.arctan2(dy.take(edge), dx.take(edge)) + np.arctan2(px.take(corner), py.take(corner))
    return pair, spin[pair] * meets


def _corners_to_corners(
    moving: Corners, fixed: Corners, radius: Floats, spin: Floats
) -> tuple[Ints, Floats]:
    (px, py), (ax, ay) = moving, fixed
    own, theirs = np.sqrt(px * px + py * py), np.sqrt(ax * ax + ay * ay)
    close = abs(own[:, None] - theirs) < radius
    corner, other, pair = np.unravel_index(np.flatnonzero(close), close.shape)
    a, b = own[corner, pair], theirs[other, pair]
    short = np.arccos(np.clip((a * a + b * b - radius[pair] ** 2) / (2 * a * b + 1e-12), -1, 1))
    apart = np.arctan2(ax[other, pair], ay[other, pair]) - np.arctan2(
        px[corner, pair], py[corner, pair]
    )
    return pair, spin[pair] * apart - short


@lru_cache(maxsize=1024)
def _convex_corners(shape: Shape, pared: float) -> Sequence[Sequence[Point]]:
    """A shape's core, less `pared` all round, as convex pieces of four corners each, clockwise."""
    if not shape.filled:
        return [(a, b, b, a) for a, b in shape.edges or [(shape.points[0],) * 2]]
    area = shape.shrunk(pared) if pared else shape.core
    rings = [shapely.get_coordinates(area).tolist()[1:]]
    bends = _bends(rings[0]) or [0.0]
    if not isinstance(area, shapely.Polygon) or min(bends) < 0 < max(bends):
        triangles = shapely.get_coordinates(shapely.constrained_delaunay_triangles(area))
        rings = triangles.reshape(-1, 4, 2)[:, 1:].tolist()
    return [
        (points[0], points[n], points[n + 1], points[min(n + 2, len(points) - 1)])
        for points in (ring[::-1] if sum(_bends(ring)) > 0 else ring for ring in rings)
        for n in range(1, len(points) - 1, 2)
    ]


def _bends(points: Sequence[Point]) -> list[float]:
    """For each corner, a number that is positive if the outline turns left there."""
    return [
        (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
        for a, b, c in zip(
            points, [*points[1:], *points[:1]], [*points[2:], *points[:2]], strict=True
        )
    ]
