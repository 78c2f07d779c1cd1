"""Gaps, contact and overlap. Every gap runs from edge to edge."""

import math
from itertools import pairwise

import shapely

from drillbook.geometry.lengths import EPSILON
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Ground, Shape, bounds_of, merged, parts


def to_segment(point: Point, start: Point, end: Point) -> float:
    """The distance from a point to a straight leg."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    px, py = point[0] - start[0], point[1] - start[1]
    along = (px * dx + py * dy) / (dx * dx + dy * dy or 1.0)
    along = 0.0 if along < 0 else 1.0 if along > 1 else along
    return math.hypot(px - along * dx, py - along * dy)


def _between_cores(a: Shape, b: Shape) -> float:
    # Round bases and their paths are most of a loose game's measuring, and need no shapely.
    if len(b.points) == 1:
        a, b = b, a
    if len(a.points) == 1:
        if len(b.points) == 1:
            return math.dist(a.points[0], b.points[0])
        if len(b.points) == 2:
            return to_segment(a.points[0], *b.points)
        if not b.filled and len(b.points) < 8:
            return min(to_segment(a.points[0], *leg) for leg in pairwise(b.points))
    return float(shapely.distance(a.core, b.core))


def _close_pairs(a: Ground, b: Ground, distance: float) -> list[tuple[Shape, Shape]]:
    """The pairs of shapes whose boxes are within a distance."""
    pairs = []
    theirs = parts(b)
    for one in parts(a):
        west, south, east, north = one.bounds
        west, south = west - distance, south - distance
        east, north = east + distance, north + distance
        for other in theirs:
            box = other.bounds
            if box[0] <= east and box[2] >= west and box[1] <= north and box[3] >= south:
                pairs.append((one, other))
    return pairs


def gap(a: Ground, b: Ground, up_to: float = math.inf) -> float:
    """The distance between two things: 0 if they meet, infinite if either is off the table.

    Giving `up_to` is quicker, and a gap wider than that may then come back as infinite.
    """
    least = math.inf
    for one, other in _close_pairs(a, b, up_to + EPSILON):
        distance = _between_cores(one, other) - one.radius - other.radius
        if distance < least:
            if distance <= 0:
                return 0.0
            least = distance
    return least


def within(a: Ground, b: Ground, distance: float) -> bool:
    """Whether two things are no further apart than a distance, the limit included."""
    distance += EPSILON
    return any(
        _between_cores(one, other) - one.radius - other.radius <= distance
        for one, other in _close_pairs(a, b, distance)
    )


def overlaps(a: Ground, b: Ground, by: float = 0.0) -> bool:
    """Whether one thing reaches more than `by` into another. Touching is not overlapping."""
    by += EPSILON
    for one, other in _close_pairs(a, b, 0.0):
        distance, radii = _between_cores(one, other), one.radius + other.radius
        if radii > by:
            if distance < radii - by:
                return True
        elif distance == 0 and (
            (other.filled and other.shrunk(by - radii).intersects(one.core))
            or (one.filled and one.shrunk(by - radii).intersects(other.core))
        ):
            return True
    return False


def overlap_depth(a: Ground, b: Ground) -> float:
    """How far one thing reaches into another: the width of the widest patch that they share."""
    depth = 0.0
    for one, other in _close_pairs(a, b, 0.0):
        if distance := _between_cores(one, other):
            depth = max(depth, one.radius + other.radius - distance)
        elif (shared := one.outline(0.005).intersection(other.outline(0.005))).area:
            box = shapely.get_coordinates(shapely.oriented_envelope(shared)).tolist()
            depth = max(depth, min((math.dist(*edge) for edge in pairwise(box)), default=0.0))
    return depth


def overhang(ground: Ground, size: Point) -> float:
    """How far something sticks out over the edge of a table of this size, or 0."""
    if not (shapes := parts(ground)):
        return 0.0
    west, south, east, north = bounds_of(shapes)
    return max(0.0, -west, -south, east - size[0], north - size[1])


def covers(area: Ground, ground: Ground) -> bool:
    """Whether an area holds the whole of something, its edge included."""
    region = merged((shape.grown(EPSILON) for shape in parts(area)), outside=True)
    return all(region.covers(shape.outline()) for shape in parts(ground))


def share_covered(area: Ground, ground: Ground) -> float:
    """How much of something lies in an area, from 0 to 1: over 0.5 for most of a base."""
    if not within(area, ground, 0):
        return 0.0
    if covers(area, ground):
        return 1.0
    whole = merged(parts(ground))
    inside = whole.intersection(merged(parts(area)))
    # Rounding must not decide whether a base that is just half in is more than half in.
    return round(float(inside.area / whole.area if whole.area else inside.length / whole.length), 6)


def nearest_points(a: Ground, b: Ground) -> tuple[Point, Point]:
    """The two ends of the shortest line from one thing to another."""
    one, other = min(_close_pairs(a, b, math.inf), key=lambda pair: gap(*pair))
    line = shapely.shortest_line(one.core, other.core)
    (ax, ay), (bx, by) = shapely.get_coordinates(line).tolist()
    length = math.hypot(bx - ax, by - ay) or math.inf
    dx, dy = (bx - ax) / length, (by - ay) / length
    return (
        (ax + dx * one.radius, ay + dy * one.radius),
        (bx - dx * other.radius, by - dy * other.radius),
    )
