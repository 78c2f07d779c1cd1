"""The ground that can be seen from an edge."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.poses import Point, Pose, midpoint
from drillbook.geometry.shapes import Ground, Shape, merged, parts
from drillbook.geometry.sight import arc

_EYES = 7
_CURVE = 0.02


def in_view(
    pose: Pose, width: float, degrees: float, lengths: Sequence[float], blockers: Iterable[Ground]
) -> list[list[Shape]]:
    """For each length, the part of that `arc` which is in sight of its edge, for drawing.

    It is seen from a few points along the edge, so a shadow may be slightly too wide.
    """
    arcs = [arc(pose, width, degrees, length) for length in lengths]
    solid = merged((shape for each in blockers for shape in parts(each)), _CURVE)
    if solid.is_empty or not arcs:
        return [[each] for each in arcs]
    far = max(lengths) + width
    eyes = [pose.shifted(width * (n / (_EYES - 1) - 0.5)) for n in range(_EYES)]
    seen = shapely.union_all([_seen_from(eye, degrees, far, solid) for eye in eyes])
    # Only slivers between two eyes' views can be holes, so the outer rings are enough.
    return [
        [
            Shape.polygon([(x, y) for x, y, *_ in part.exterior.coords[:-1]])
            for part in shapely.get_parts(each.outline().intersection(seen))
            if part.area > 1e-6
        ]
        for each in arcs
    ]


def _seen_from(eye: Pose, degrees: float, far: float, solid: BaseGeometry) -> BaseGeometry:
    wedge = arc(eye, 0.0, degrees, far).outline()
    shadows = []
    for ring in shapely.get_rings(shapely.get_parts(solid.intersection(wedge))):
        points = [(x, y) for x, y in shapely.get_coordinates(ring).tolist()]
        for a, b in pairwise(points):
            beyond = [_beyond(eye.at, point, 4 * far) for point in (a, midpoint(a, b), b)]
            shadows.append(shapely.multipoints([a, b, *beyond]).convex_hull)
    return wedge.difference(shapely.union_all([each for each in shadows if each.area]))


def _beyond(eye: Point, point: Point, distance: float) -> Point:
    scale = distance / (math.dist(eye, point) or 1.0)
    return (eye[0] + (point[0] - eye[0]) * scale, eye[1] + (point[1] - eye[1]) * scale)
