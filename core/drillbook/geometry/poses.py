"""Places and facings. x runs east, y north, and facing is degrees clockwise from north."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]
"""A place on the table, as `(x, y)`."""


def compass(degrees: float) -> float:
    """An angle as a facing in [0, 360)."""
    facing = degrees % 360
    return 0.0 if facing > 360 - 1e-9 else facing


def angle_between(start: float, end: float) -> float:
    """The shorter turn from one facing to another: clockwise is positive, about is 180."""
    turn = compass(end - start)
    return turn - 360 if turn > 180 + 1e-9 else turn


def bearing(start: Point, end: Point) -> float:
    """The facing that looks from one point to another."""
    return compass(math.degrees(math.atan2(end[0] - start[0], end[1] - start[1])))


def midpoint(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2


def path_length(points: Sequence[Point]) -> float:
    """The length of straight legs through the points."""
    return sum(math.dist(a, b) for a, b in pairwise(points))


class Pose(NamedTuple):
    """A place on the table and a facing."""

    x: float
    y: float
    facing: float = 0.0

    @property
    def at(self) -> Point:
        """The place alone."""
        return (self.x, self.y)

    def point(self, right: float = 0.0, ahead: float = 0.0) -> Point:
        """The place so far to the right of, and ahead of, this pose."""
        radians = math.radians(self.facing)
        sin, cos = math.sin(radians), math.cos(radians)
        return (self.x + right * cos + ahead * sin, self.y - right * sin + ahead * cos)

    def local(self, point: Point) -> Point:
        """How far to the right of, and ahead of, this pose a place lies."""
        radians = math.radians(self.facing)
        sin, cos = math.sin(radians), math.cos(radians)
        dx, dy = point[0] - self.x, point[1] - self.y
        return (dx * cos - dy * sin, dx * sin + dy * cos)

    def shifted(self, right: float = 0.0, ahead: float = 0.0) -> Pose:
        """This pose moved without turning."""
        return Pose(*self.point(right, ahead), self.facing)

    def turned(self, degrees: float) -> Pose:
        """This pose turned clockwise on the spot."""
        return Pose(self.x, self.y, compass(self.facing + degrees))

    def towards(self, point: Point) -> Pose:
        """This pose turned on the spot to look at a place."""
        return Pose(self.x, self.y, bearing(self.at, point))
