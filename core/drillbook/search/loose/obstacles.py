"""What stops a base: how far it can go along thousands of rays, and the corners to bend at."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from drillbook.geometry.batched import Bools, Boxes, ConvexPieces, Floats
from drillbook.geometry.gaps import within
from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.shapes import Shape
from drillbook.geometry.visibility_graph import cross, norm

_WIDEST_BEND = math.radians(45)


class Obstacle(NamedTuple):
    """A shape, and the rectangle that must keep out of it, which faces along each leg.

    With no size the mover is a point. A round base is one, with its radius added to the shape.
    """

    shape: Shape
    half_width: float = 0.0
    ahead: float = 0.0
    behind: float = 0.0


class RayCaster:
    def __init__(self, obstacles: Sequence[Obstacle], origin: Point) -> None:
        self._origin = origin
        self._by_mover = {
            mover: ConvexPieces(((o.shape, 0, 0) for o in obstacles if o[1:] == mover), origin)
            for mover in {each[1:] for each in obstacles}
        }

    def clear(self, starts: Floats, ends: Floats) -> Bools:
        """Whether each leg is clear."""
        lengths = norm(ends - starts)
        directions = (ends - starts) / np.maximum(lengths, 1e-12)[:, None]
        return self.free_run(starts, directions, lengths) >= lengths - 1e-9

    def free_run(self, starts: Floats, directions: Floats, most: Floats) -> Floats:
        """How far the mover can go along each ray, up to its `most`."""
        run, (x, y) = most.copy(), (starts - self._origin).T
        for (half_width, ahead, behind), pieces in self._by_mover.items():
            east, north = directions.T * (ahead - behind) / 2
            sizes = (0 * x + half_width, 0 * x + (ahead + behind) / 2)
            boxes = np.array([x + east, y + north, np.arctan2(*directions.T), *sizes], np.float32)
            found = pieces.overlaps_ahead(Boxes(*boxes), most)
            np.minimum.at(run, found.box, found.enters.astype(float))
        return np.maximum(run, 0)


@lru_cache(maxsize=256)
def corners_round(shape: Shape, error: float, margin: float) -> Sequence[tuple[float, ...]]:
    """The jutting corners of a polygon drawn round a shape, as a `VisibilityGraph` takes them.

    The polygon follows straight edges, and strays no more than `error` from a curve. It keeps a
    `margin` outside, so that its corners stay legal when they are rounded.
    """
    radius = shape.radius + margin
    widest = min(_WIDEST_BEND, math.sqrt(8 * error / radius))
    points, corners = outline_of(shape), []
    dx, dy = (points - np.roll(points, 1, axis=0)).T
    headings = np.arctan2(dy, dx)
    turns = (np.roll(headings, -1) - headings) % math.tau + math.tau * (len(points) == 1)
    jutting = (turns > 1e-9) & (turns <= math.pi + 1e-9) | (len(points) == 1)
    for x, y, first, turn in np.column_stack([points, headings, turns])[jutting].tolist():
        count = math.ceil(turn / widest)
        half = turn / count / 2
        out, edge = radius / math.cos(half), max(radius * math.tan(half), error)
        for n in range(count):
            before, middle, after = (first + (2 * n + k) * half for k in range(3))
            place = x + out * math.sin(middle), y - out * math.cos(middle)
            back = -edge * math.cos(before), -edge * math.sin(before)
            corners.append((*place, *back, edge * math.cos(after), edge * math.sin(after)))
    return corners


def curves_against(start: Point, shapes: Sequence[Shape], error: float) -> list[Shape]:
    """The curve of each shape that a start is hard against, drawn so that it is square to it there.

    From such a start only one corner is in sight otherwise, and that may be the wrong way round.
    """
    found = []
    for shape in (each for each in shapes if each.radius > error and within(start, each, error)):
        x, y = shapely.shortest_line(shape.core, shapely.Point(start)).coords[0]
        along = Pose(x, y).towards(start).point(right=1e-6)
        found.append(Shape.line([(x, y), along], shape.radius))
    return found


def outline_of(shape: Shape) -> Floats:
    """A shape's points, anticlockwise and with none repeated. A line goes there and back."""
    points = np.array(shape.points, dtype=float)
    if not shape.filled:
        points = np.vstack([points, points[-2:0:-1]])
    elif cross(points, np.roll(points, -1, axis=0)).sum() < 0:
        points = points[::-1]
    distinct: Floats = points[norm(points - np.roll(points, 1, axis=0)) > 1e-9]
    return distinct if len(distinct) else points[:1]
