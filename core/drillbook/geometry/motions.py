"""The two rigid motions of which every move is made, and the ground that they sweep."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from drillbook.geometry.poses import Point, Pose, compass
from drillbook.geometry.shapes import Ground, Shape, arc_steps, parts


@dataclass(frozen=True, slots=True)
class Slide:
    """A straight move with no turning."""

    dx: float
    dy: float

    @classmethod
    def of(cls, pose: Pose, ahead: float = 0.0, right: float = 0.0) -> Slide:
        """A slide ahead of and to the right of a pose. Negative lengths go back and left."""
        return cls(*Pose(0.0, 0.0, pose.facing).point(right, ahead))

    def part(self, share: float) -> Slide:
        """The first `share` of this motion. A negative share runs it backwards."""
        return Slide(self.dx * share, self.dy * share)

    def point(self, point: Point) -> Point:
        """Where a point ends."""
        return (point[0] + self.dx, point[1] + self.dy)

    def pose(self, pose: Pose) -> Pose:
        """Where a pose ends."""
        return Pose(pose.x + self.dx, pose.y + self.dy, pose.facing)

    def track(self, point: Point) -> list[Point]:
        """The line that a point follows."""
        return [point, self.point(point)]

    def length(self, point: Point) -> float:
        """How far a point travels."""
        return math.hypot(self.dx, self.dy)


@dataclass(frozen=True, slots=True)
class Turn:
    """A clockwise rotation about a point: a wheel, a pivot or a curved template."""

    centre: Point
    degrees: float

    @classmethod
    def of(cls, pose: Pose, degrees: float, ahead: float = 0.0, right: float = 0.0) -> Turn:
        """A turn about the point so far ahead of and to the right of a pose."""
        return cls(pose.point(right, ahead), degrees)

    @classmethod
    def curve(cls, pose: Pose, degrees: float, length: float) -> Turn:
        """A curved template: a pose goes forward along an arc so long, and turns as it goes."""
        return cls.of(pose, degrees, right=length / math.radians(degrees))

    def part(self, share: float) -> Turn:
        """The first `share` of this motion. A negative share runs it backwards."""
        return Turn(self.centre, self.degrees * share)

    def point(self, point: Point) -> Point:
        """Where a point ends."""
        x, y = self.centre
        return Pose(x, y, self.degrees).point(point[0] - x, point[1] - y)

    def pose(self, pose: Pose) -> Pose:
        """Where a pose ends."""
        return Pose(*self.point(pose.at), compass(pose.facing + self.degrees))

    def track(self, point: Point) -> list[Point]:
        """The arc that a point follows."""
        x, y = self.centre
        radius = math.hypot(point[0] - x, point[1] - y)
        if radius < 1e-9:
            return [point]
        steps = arc_steps(radius, self.degrees)
        start, step = math.atan2(point[0] - x, point[1] - y), math.radians(self.degrees) / steps
        sin, cos = math.sin, math.cos
        return [
            (x + radius * sin(angle := start + n * step), y + radius * cos(angle))
            for n in range(steps + 1)
        ]

    def length(self, point: Point) -> float:
        """How far a point travels along its arc."""
        return math.dist(point, self.centre) * math.radians(abs(self.degrees))


Motion = Slide | Turn
"""A `Slide` or a `Turn`."""


def pose_after(pose: Pose, motions: Sequence[Motion]) -> Pose:
    """Where a chain of motions takes a pose."""
    for motion in motions:
        pose = motion.pose(pose)
    return pose


def moved(ground: Ground, motion: Motion) -> tuple[Shape, ...]:
    """Where some ground ends after a motion."""
    return tuple(
        Shape([motion.point(point) for point in shape.points], shape.radius, shape.filled)
        for shape in parts(ground)
    )


def sweep(ground: Ground, motion: Motion) -> tuple[Shape, ...]:
    """All the ground that something passes over in a motion, both ends included."""
    if isinstance(motion, Turn) and abs(motion.degrees) > 180:
        half = Turn(motion.centre, math.copysign(min(abs(motion.degrees), 360) / 2, motion.degrees))
        return sweep(ground, half) + sweep(moved(ground, half), half)
    swept: list[Shape] = []
    for shape in parts(ground):
        if len(shape.points) == 1:
            swept.append(Shape(motion.track(shape.points[0]), shape.radius))
        elif isinstance(motion, Slide):
            ends = [*shape.points, *(motion.point(point) for point in shape.points)]
            swept += _slid(shape, ends, motion)
        else:
            if shape.filled:
                swept += (shape, *moved(shape, motion))
            for start, end in shape.edges:
                swept += _turned(start, end, motion, shape.radius)
    return tuple(swept)


def _slid(shape: Shape, ends: list[Point], slide: Slide) -> list[Shape]:
    if len(shape.points) == 2:
        return [_patch([ends[0], ends[1], ends[3], ends[2]], shape.radius)]
    if shape.filled and (outline := _stretched(shape.points, slide)):
        return [Shape(outline, shape.radius, True)]
    quads = [[a, b, slide.point(b), slide.point(a)] for a, b in shape.edges]
    return [shape, *(_patch(quad, shape.radius) for quad in quads)]


def _stretched(points: Sequence[Point], slide: Slide) -> list[Point] | None:
    """A convex outline with its leading edges carried forward; None if it is not convex."""
    count = len(points)
    edges = [
        (points[(n + 1) % count][0] - x, points[(n + 1) % count][1] - y)
        for n, (x, y) in enumerate(points)
    ]
    bends = [edges[n - 1][0] * dy - edges[n - 1][1] * dx for n, (dx, dy) in enumerate(edges)]
    if min(bends) < 0 < max(bends):
        return None
    hand = 1 if max(bends) > 0 else -1
    leads = [hand * (dy * slide.dx - dx * slide.dy) > 1e-12 for dx, dy in edges]
    outline = []
    for n, point in enumerate(points):
        outline.append(slide.point(point) if leads[n - 1] else point)
        if leads[n] != leads[n - 1]:
            outline.append(slide.point(point) if leads[n] else point)
    return outline


def _turned(start: Point, end: Point, turn: Turn, radius: float) -> list[Shape]:
    """An edge's sweep. Cut where it is nearest the centre, each piece sweeps a simple ring."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = (turn.centre[0] - start[0]) * dx + (turn.centre[1] - start[1]) * dy
    along /= dx * dx + dy * dy or 1.0
    pieces = [(start, end)]
    if 1e-9 < along < 1 - 1e-9:
        nearest = (start[0] + along * dx, start[1] + along * dy)
        pieces = [(start, nearest), (nearest, end)]
    if abs(turn.degrees) < 1e-9:
        return [Shape((start, end), radius)]
    return [Shape(turn.track(a) + turn.track(b)[::-1], radius, True) for a, b in pieces]


def _patch(quad: list[Point], radius: float) -> Shape:
    """A parallelogram, or the line that it flattens to."""
    (ax, ay), (bx, by), _, (dx, dy) = quad
    flat = abs((bx - ax) * (dy - ay) - (by - ay) * (dx - ax)) < 1e-12
    return Shape(quad, radius, not flat)
