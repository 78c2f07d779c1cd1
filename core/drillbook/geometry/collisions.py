"""When, during a motion, one thing meets another.

Two outlines can only begin or cease to meet as a corner of one reaches an edge of the other.
Those moments are solved exactly, and nothing changes between two of them.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

from drillbook.geometry.gaps import gap, overlaps, to_segment
from drillbook.geometry.lengths import EPSILON
from drillbook.geometry.motions import Motion, Slide, moved
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Ground, Shape, parts

_FEW = 16


def spans(
    ground: Ground, motion: Motion, other: Ground, closer_than: float = 0.0
) -> list[tuple[float, float]]:
    """The stretches of a motion, as shares from 0 to 1, spent overlapping something.

    With `closer_than`, the stretches spent nearer to it than that. Grazing does not count.
    """
    moments = {0.0, 1.0}
    backwards = motion.part(-1)
    for one in parts(ground):
        for target in parts(other):
            reach = one.radius + target.radius + closer_than
            own = [*_moments(one, motion, target, reach), *_moments(target, backwards, one, reach)]
            # An oval has many corners, but convex shapes that slide meet only once and part once.
            if len(own) > _FEW and isinstance(motion, Slide) and _convex(one) and _convex(target):
                own = [min(own), max(own)]
            moments.update(own)
    found: list[tuple[float, float]] = []
    for start, end in pairwise(sorted(moments)):
        if end - start < 1e-9:
            continue
        there = moved(ground, motion.part((start + end) / 2))
        if closer_than > EPSILON:
            meets = gap(there, other, closer_than) < closer_than - EPSILON
        else:
            meets = overlaps(there, other)
        if meets and found and start - found[-1][1] < 1e-8:
            found[-1] = (found[-1][0], end)
        elif meets:
            found.append((start, end))
    return found


def first_meeting(
    ground: Ground, motion: Motion, other: Ground, closer_than: float = 0.0
) -> float | None:
    """The share of a motion after which it would overlap something, or None if it never does."""
    found = spans(ground, motion, other, closer_than)
    return found[0][0] if found else None


def _convex(shape: Shape) -> bool:
    return bool(shape.core.convex_hull.equals(shape.core))


def _moments(mover: Shape, motion: Motion, fixed: Shape, reach: float) -> Iterator[float]:
    """When a corner of the mover is just `reach` from an edge of the fixed shape."""
    edges = fixed.edges or [(fixed.points[0], fixed.points[0])]
    for point in mover.points:
        travel = motion.length(point)
        if travel < 1e-12:
            continue
        for start, end in edges:
            if to_segment(point, start, end) > travel + reach + EPSILON:
                continue
            for share in _candidates(point, motion, start, end, reach):
                if 0 < share < 1:
                    there = motion.part(share).point(point)
                    if to_segment(there, start, end) < reach + EPSILON:
                        yield share


def _candidates(point: Point, motion: Motion, a: Point, b: Point, reach: float) -> Iterator[float]:
    if length := math.dist(a, b):
        normal = ((a[1] - b[1]) / length, (b[0] - a[0]) / length)
        level = normal[0] * a[0] + normal[1] * a[1]
        for offset in {reach, -reach}:
            yield from _on_line(point, motion, normal, level + offset)
    if reach:
        for corner in {a, b}:
            yield from _on_circle(point, motion, corner, reach)


def _on_line(point: Point, motion: Motion, normal: Point, level: float) -> Iterator[float]:
    """When the moving point's dot product with `normal` is `level`."""
    nx, ny = normal
    if isinstance(motion, Slide):
        if abs(rate := nx * motion.dx + ny * motion.dy) > 1e-12:
            yield (level - nx * point[0] - ny * point[1]) / rate
        return
    cx, cy = motion.centre
    px, py = point[0] - cx, point[1] - cy
    with_cos, with_sin = nx * px + ny * py, nx * py - ny * px
    size, wanted = math.hypot(with_cos, with_sin), level - nx * cx - ny * cy
    if size > 1e-12 and abs(wanted) <= size:
        middle, spread = math.atan2(with_sin, with_cos), math.acos(wanted / size)
        whole = math.radians(motion.degrees)
        for angle in (middle - spread, middle + spread):
            yield (angle * math.copysign(1, whole)) % math.tau / abs(whole)


def _on_circle(point: Point, motion: Motion, centre: Point, radius: float) -> Iterator[float]:
    if isinstance(motion, Slide):
        px, py = point[0] - centre[0], point[1] - centre[1]
        speed, half = motion.dx**2 + motion.dy**2, px * motion.dx + py * motion.dy
        if (square := half * half - speed * (px * px + py * py - radius * radius)) >= 0:
            yield from ((-half + sign * math.sqrt(square)) / speed for sign in (-1, 1))
        return
    # Two circles cross where either crosses their radical line.
    (ax, ay), (bx, by) = motion.centre, centre
    own = math.dist(point, motion.centre)
    level = (own * own - radius * radius + bx * bx + by * by - ax * ax - ay * ay) / 2
    yield from _on_line(point, motion, (bx - ax, by - ay), level)
