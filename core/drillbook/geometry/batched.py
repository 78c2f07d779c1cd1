"""Thousands of rectangles at once against a few fixed obstacles, in numpy.

Obstacles are cut into convex pieces of up to four corners, each grown by a radius. In go arrays of
rectangles. Out come the stretches of a straight run in which each overlaps each piece, or the angle
at which a turn first touches one. Both are solved exactly, in single precision.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Shape

Floats = NDArray[Any]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

_NEXT = [1, 2, 3, 0]
_PAIRS_AT_ONCE = 400_000
_JUST_PAST = 0.01
"""Radians. A contact this far behind the start of a turn is only rounding."""


class Boxes(NamedTuple):
    """Rectangles, by their centres and their headings in radians clockwise from north."""

    x: Floats
    y: Floats
    heading: Floats
    half_width: Floats
    half_depth: Floats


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
        self._length = np.hypot(self.x[_NEXT] - self.x, self.y[_NEXT] - self.y) + np.float32(1e-9)
        self._middle = x, y = self.x.mean(0), self.y.mean(0)
        self._size = np.hypot(self.x - x, self.y - y).max(0, initial=0) + self.radius

    def __len__(self) -> int:
        return len(self.radius)

    def overlaps_ahead(self, boxes: Boxes, distance: Floats | float = 0.0) -> Overlaps:
        """Every overlap that boxes have now, or would have in going so far straight ahead."""
        x, y, heading, width, depth = (np.asarray(each, np.float32) for each in boxes)
        sin, cos = np.sin(heading), np.cos(heading)
        distance = np.broadcast_to(np.asarray(distance, np.float32), x.shape)
        found = []
        for part in self._batches(len(x)):
            half = distance[part] / 2
            dx = self._middle[0][:, None] - (x[part] + half * sin[part])
            dy = self._middle[1][:, None] - (y[part] + half * cos[part])
            near = abs(dx * cos[part] - dy * sin[part]) - width[part] < self._size[:, None]
            near &= (
                abs(dx * sin[part] + dy * cos[part]) - (depth[part] + half) < self._size[:, None]
            )
            piece, box = np.divmod(np.flatnonzero(near), near.shape[1])
            box += part.start
            right, ahead = self._seen_from(piece, x[box], y[box], sin[box], cos[box])
            low, high = self._in_lane(piece, right, ahead, width[box])
            low, high = low - depth[box], high + depth[box]
            met = np.flatnonzero((low < distance[box]) & (high > 0))
            found.append((box[met], piece[met], low[met], high[met]))
        return Overlaps(*map(np.concatenate, zip(*found, strict=True)))

    def first_contacts(
        self, boxes: Boxes, centre_x: Floats, centre_y: Floats, spin: Floats
    ) -> tuple[Ints, Ints, Floats]:
        """Pairs of a box and a piece, and the radians that the box can turn before they touch.

        Each turns about its own centre, clockwise if its `spin` is 1. It must start clear.
        """
        x, y, heading, width, depth, centre_x, centre_y, spin = (
            np.asarray(each, np.float32) for each in (*boxes, centre_x, centre_y, spin)
        )
        sin, cos = np.sin(heading), np.cos(heading)
        dx, dy = x - centre_x, y - centre_y
        right, ahead = dx * cos - dy * sin, dx * sin + dy * cos
        swing = np.hypot(abs(right) + width, abs(ahead) + depth)
        apart = (self._middle[0][:, None] - centre_x) ** 2 + (
            self._middle[1][:, None] - centre_y
        ) ** 2
        piece, box = np.nonzero(apart < (swing + self._size[:, None]) ** 2)
        theirs = self._seen_from(piece, centre_x[box], centre_y[box], sin[box], cos[box])
        corners = 4 if depth.any() else 2
        across, along = np.array([[-1, 1, 1, -1], [1, 1, -1, -1]], np.float32)[:, :corners, None]
        own = (right[box] + across * width[box], ahead[box] + along * depth[box])
        radius, spin = self.radius[piece], spin[box]
        angle = np.full(len(box), np.inf, np.float32)
        for pair, turn in (
            _corners_to_edges(own, theirs, radius, spin),
            _corners_to_edges(theirs, own, radius, -spin),
            _corners_to_corners(own, theirs, radius, spin),
        ):
            np.minimum.at(angle, pair, (turn + _JUST_PAST) % math.tau - _JUST_PAST)
        return box, piece, np.maximum(angle, 0)

    def _batches(self, count: int) -> Iterator[slice]:
        size = _PAIRS_AT_ONCE // max(4, len(self))
        return (slice(start, start + size) for start in range(0, max(1, count), size))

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
        across, along = right[_NEXT] - right, ahead[_NEXT] - ahead
        with np.errstate(divide="ignore", invalid="ignore"):
            # The root of a negative number marks a point as outside the lane, and fmin skips it.
            outside = np.maximum(abs(right) - half_width, 0)
            bulge = np.sqrt(radius * radius - outside * outside)
            low, high = ahead - bulge, ahead + bulge
            outwards = radius / self._length.take(piece, axis=1)
            right, ahead = right - along * outwards, ahead + across * outwards
            for side in (half_width, -half_width):
                share = (side - right) / across
                crossing = ahead + share * along + 0 * np.sqrt(share * (1 - share))
                low, high = np.fmin(low, crossing), np.fmax(high, crossing)
        return np.fmin.reduce(low), np.fmax.reduce(high)


Corners = tuple[Floats, Floats]


def _corners_to_edges(
    moving: Corners, fixed: Corners, radius: Floats, spin: Floats
) -> tuple[Ints, Floats]:
    """Each angle at which a corner, circling the origin, comes within `radius` of an edge."""
    (px, py), (ax, ay) = moving, fixed
    dx, dy = np.roll(ax, -1, axis=0) - ax, np.roll(ay, -1, axis=0) - ay
    with np.errstate(divide="ignore", invalid="ignore"):
        length = np.sqrt(dx * dx + dy * dy)
        dx, dy = dx / length, dy / length
        level, start = dx * ay - dy * ax + radius, dx * ax + dy * ay
        along = spin * np.sqrt((px * px + py * py)[:, None] - level * level)
        on_edge = abs(along - (start + length / 2)) <= length / 2 + 1e-5
    found = np.flatnonzero(on_edge)
    corner, edge = np.divmod(found, max(1, level.size))
    pair = edge % max(1, len(spin))
    meets = np.arctan2(-dy.take(edge), dx.take(edge)) + np.arctan2(
        along.take(found), level.take(edge)
    )
    return pair, spin[pair] * (meets - np.arctan2(px[corner, pair], py[corner, pair]))


def _corners_to_corners(
    moving: Corners, fixed: Corners, radius: Floats, spin: Floats
) -> tuple[Ints, Floats]:
    (px, py), (ax, ay) = moving, fixed
    own, theirs = np.sqrt(px * px + py * py), np.sqrt(ax * ax + ay * ay)
    corner, other, pair = np.nonzero(abs(own[:, None] - theirs) < radius)
    a, b = own[corner, pair], theirs[other, pair]
    short = np.arccos(np.clip((a * a + b * b - radius[pair] ** 2) / (2 * a * b + 1e-12), -1, 1))
    apart = np.arctan2(ax[other, pair], ay[other, pair]) - np.arctan2(
        px[corner, pair], py[corner, pair]
    )
    return pair, spin[pair] * apart - short


def _convex_corners(shape: Shape, pared: float) -> Iterator[Sequence[Point]]:
    """A shape's core, less `pared` all round, as convex pieces of four corners each, clockwise."""
    if not shape.filled:
        yield from ((a, b, b, a) for a, b in shape.edges or [(shape.points[0],) * 2])
        return
    for part in shapely.get_parts(shape.shrunk(pared) if pared else shape.core):
        convex = part.convex_hull.area <= part.area * (1 + 1e-9)
        pieces = (
            [part] if convex else shapely.get_parts(shapely.constrained_delaunay_triangles(part))
        )
        for ring in shapely.get_exterior_ring(pieces):
            points = shapely.get_coordinates(ring).tolist()[1:][
                :: -1 if shapely.is_ccw(ring) else 1
            ]
            for n in range(1, len(points) - 1, 2):
                yield (points[0], points[n], points[n + 1], points[min(n + 2, len(points) - 1)])
