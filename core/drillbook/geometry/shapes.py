"""Shapes on the table.

A shape is a point, line or polygon grown by a radius, so round bases and their paths are
measured exactly rather than as many-sided polygons.
"""

from __future__ import annotations

import math
import re
import warnings
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.lengths import Measure, parse_size
from drillbook.geometry.poses import Point, Pose, midpoint

# GEOS divides by zero at a mitre between parallel edges, and recovers, but numpy reports it.
warnings.filterwarnings("ignore", ".* encountered in buffer", RuntimeWarning, "shapely")

Bounds = tuple[float, float, float, float]

ARC_ERROR = 0.0005
"""The furthest that a polygon's edge may stray from the arc it stands for."""


def arc_steps(radius: float, degrees: float, error: float = ARC_ERROR) -> int:
    """How many chords keep within `error` of an arc."""
    return min(2000, max(1, math.ceil(math.radians(abs(degrees)) * math.sqrt(radius / error / 8))))


class Shape:
    """An area of the table: a base, a piece of terrain, or ground swept by a move."""

    __slots__ = ("_core", "_shrunk", "bounds", "filled", "points", "radius")

    def __init__(self, points: Sequence[Point], radius: float = 0.0, filled: bool = False) -> None:
        self.points = points
        self.radius = radius
        self.filled = filled
        if len(points) == 1:
            ((x, y),) = points
            self.bounds: Bounds = (x - radius, y - radius, x + radius, y + radius)
        else:
            # A plain loop is twice as quick as min and max, and every ruling makes many shapes.
            (west, south), (east, north) = points[0], points[0]
            for x, y in points:
                if x < west:
                    west = x
                elif x > east:
                    east = x
                if y < south:
                    south = y
                elif y > north:
                    north = y
            self.bounds = (west - radius, south - radius, east + radius, north + radius)
        self._core: BaseGeometry | None = None
        self._shrunk: tuple[float, BaseGeometry] | None = None

    @classmethod
    def circle(cls, centre: Point, radius: float = 0.0) -> Shape:
        """A disc, or with no radius a point."""
        return cls((centre,), radius)

    @classmethod
    def line(cls, points: Sequence[Point], radius: float = 0.0) -> Shape:
        """Everything within `radius` of straight legs through the points."""
        return cls(tuple(points), radius)

    @classmethod
    def polygon(cls, points: Sequence[Point]) -> Shape:
        """The inside of an outline."""
        return cls(tuple(points), 0.0, True)

    def grown(self, by: float) -> Shape:
        """Everything within a distance of this shape."""
        return Shape(self.points, self.radius + by, self.filled)

    @property
    def ground(self) -> tuple[Shape, ...]:
        return (self,)

    @property
    def core(self) -> BaseGeometry:
        """The point, line or polygon before it is grown by the radius."""
        if self._core is None:
            if self.filled:
                self._core = shapely.polygons(self.points)
            elif len(self.points) == 1:
                self._core = shapely.points(self.points[0])
            else:
                self._core = shapely.linestrings(self.points)
        assert self._core is not None
        return self._core

    @property
    def edges(self) -> list[tuple[Point, Point]]:
        """The straight edges of the core. A point has none."""
        return list(pairwise((*self.points, self.points[0]) if self.filled else self.points))

    def shrunk(self, by: float) -> BaseGeometry:
        """What is left of the core after paring `by` from its edge."""
        # It is read once, since another thread may be paring the same shape by another amount.
        if (kept := self._shrunk) is None or kept[0] != by:
            kept = self._shrunk = (by, self.core.buffer(-by, join_style="mitre"))
        return kept[1]

    def outline(self, error: float = ARC_ERROR, *, outside: bool = False) -> BaseGeometry:
        """The shape as valid shapely geometry. With `outside`, it covers the true curve."""
        core = self.core if self.core.is_valid else shapely.make_valid(self.core)
        if self.radius <= 0:
            return core
        quarter = max(2, arc_steps(self.radius, 90, error))
        # GEOS rounds a corner's share of the chords, which can lengthen them by half.
        stretch = 1 if len(self.points) == 1 else 1.5
        radius = self.radius / math.cos(stretch * math.pi / 4 / quarter) if outside else self.radius
        return core.buffer(radius, quad_segs=quarter)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shape) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self.bounds)

    def __repr__(self) -> str:
        return f"Shape{self._key()!r}"

    def _key(self) -> tuple[tuple[Point, ...], float, bool]:
        return (tuple(self.points), self.radius, self.filled)


class Grounded(Protocol):
    """Anything that covers part of the table: a shape, model, unit or piece of terrain."""

    @property
    def ground(self) -> Sequence[Shape]: ...


Ground = Grounded | Sequence[Shape] | Point | Pose
"""What can be measured to or from: a place, one or more shapes, a model, a unit or terrain."""


_NUMBERS = frozenset((float, int, np.float64))


def parts(ground: Ground) -> Sequence[Shape]:
    """The shapes that make up some ground."""
    shapes: Any = getattr(ground, "ground", ground)
    if shapes is ground and isinstance(shapes, tuple) and shapes and type(shapes[0]) in _NUMBERS:
        return (Shape.circle((shapes[0], shapes[1])),)
    return shapes  # type: ignore[no-any-return]


def bounds_of(shapes: Sequence[Shape]) -> Bounds:
    """The upright box round one or more shapes."""
    return shapes[0].bounds if len(shapes) == 1 else joined_bounds([s.bounds for s in shapes])


def joined_bounds(boxes: Iterable[Bounds]) -> Bounds:
    """The upright box round one or more others."""
    west, south, east, north = zip(*boxes, strict=True)
    return (min(west), min(south), max(east), max(north))


def middle_of(box: Bounds) -> Point:
    return midpoint(box[:2], box[2:])


def extent(ground: Sequence[Shape], pose: Pose) -> Bounds:
    """The box round some ground, measured to the right of and ahead of a pose."""
    spots = [Shape.circle(pose.local(at), shape.radius) for shape in ground for at in shape.points]
    return bounds_of(spots) if spots else (0.0, 0.0, 0.0, 0.0)


def box_round(shapes: Sequence[Shape]) -> Shape:
    """One plain shape that holds them all, which is quicker to look things up by."""
    west, south, east, north = bounds_of(shapes)
    return Shape.polygon([(west, south), (east, south), (east, north), (west, north)])


def merged(
    shapes: Iterable[Shape], error: float = ARC_ERROR, *, outside: bool = False
) -> BaseGeometry:
    """Shapes as one shapely geometry."""
    return shapely.union_all([shape.outline(error, outside=outside) for shape in shapes])


def strip(points: Sequence[Point], width: float) -> tuple[Shape, ...]:
    """A road or wall along the points: square at its ends and round at its bends."""
    legs = [
        Base(width, math.dist(a, b)).at(Pose(*midpoint(a, b)).towards(b))
        for a, b in pairwise(points)
        if a != b
    ]
    return (*legs, *(Shape.circle(bend, width / 2) for bend in points[1:-1]))


class Base(NamedTuple):
    """The size of a base: its front and depth, or a diameter twice over if it is round."""

    width: float
    depth: float
    round: bool = False

    @property
    def oval(self) -> bool:
        """Whether it is an ellipse, as `42x75mm oval` is. An oval is not `round`."""
        return False

    def corners(self, pose: Pose) -> tuple[Point, Point, Point, Point]:
        """Front left, front right, rear right and rear left, of the rectangle that holds it."""
        x, y, facing = pose
        radians = math.radians(facing)
        sin, cos = math.sin(radians) / 2, math.cos(radians) / 2
        rx, ry, ax, ay = self.width * cos, -self.width * sin, self.depth * sin, self.depth * cos
        return (
            (x - rx + ax, y - ry + ay),
            (x + rx + ax, y + ry + ay),
            (x + rx - ax, y + ry - ay),
            (x - rx - ax, y - ry - ay),
        )

    def at(self, pose: Pose) -> Shape:
        """The ground that it covers when set down."""
        if self.round:
            return Shape(((pose[0], pose[1]),), self.width / 2)
        return Shape(self.corners(pose), 0.0, True)


class OvalBase(Base):
    """An ellipse. It is a class and not a fourth field, since plugins may unpack a `Base`."""

    __slots__ = ()

    @property
    def oval(self) -> bool:
        return True

    def at(self, pose: Pose) -> Shape:
        # The ends of both axes are corners, so contact there is exact.
        count = 4 * min(arc_steps(max(self[:2]) / 2, 90, 2 * ARC_ERROR), 100)
        (left_x, left_y), (right_x, right_y), (rear_x, rear_y), _ = self.corners(pose)
        across = (right_x - left_x) / 2, (right_y - left_y) / 2
        ahead = (right_x - rear_x) / 2, (right_y - rear_y) / 2
        x, y = pose[:2]
        return Shape.polygon(
            [
                (x + sin * across[0] + cos * ahead[0], y + sin * across[1] + cos * ahead[1])
                for sin, cos in _round_a_circle(count)
            ]
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OvalBase) and self[:] == other[:]

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((*self, "oval"))


@cache
def _round_a_circle(count: int) -> list[Point]:
    return [Pose(0, 0, 360 * n / count).point(ahead=1) for n in range(count)]


def base_of(sizes: Sequence[float], *, oval: bool = False) -> Base:
    """A rectangle or an oval from two lengths, or a round base from one."""
    if oval and sizes[0] != sizes[-1]:
        return OvalBase(sizes[0], sizes[-1])
    return Base(sizes[0], sizes[-1], round=oval or len(sizes) == 1)


def sizes_of(base: Base) -> list[float]:
    """A base's front and depth, or its diameter alone."""
    return [base.width] if base.round else [base.width, base.depth]


def parse_base(value: object, measure: Measure) -> Base:
    """Read `25x50mm` as a rectangle, `32mm` as a round base, or `42x75mm oval`."""
    ovals = 0
    if isinstance(value, str):
        value, ovals = re.subn(r"^\s*oval|oval\s*$", "", value, flags=re.IGNORECASE)
    return base_of(parse_size(value, measure), oval=bool(ovals))
