"""An area that the judge has been asked about, place by place.

Places are spread over the ground in doubt and joined into triangles (Delaunay). Wherever an edge
joins a legal place to a refused one, its middle is judged too, the longest edges first. Only the
triangles whose corners are all legal are kept, so the answer errs on the small side.
"""

import math
from collections.abc import Callable

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.poses import Point
from drillbook.geometry.visibility_graph import Floats, norm

_MOST_JUDGED = 400
_FINEST = 0.08
_INSET = 0.02
"""Inches. Places on an outline are drawn in by this, so that rounding does not refuse them."""


def spread_over(area: BaseGeometry, count: int, inset: float) -> list[Point]:
    """About so many places in an area, two thirds of them an `inset` from its outline."""
    inner = area.buffer(-inset, join_style="mitre")
    if inner.is_empty:
        return []
    on_outline = math.ceil(count * 2 / 3)
    shares = (np.arange(on_outline) + 0.5) / on_outline
    edge = shapely.line_interpolate_point(inner.boundary, shares, normalized=True)
    west, south, east, north = inner.bounds
    step = max(math.sqrt(3 * inner.area / count), (east - west + north - south) / count)
    x, y = np.meshgrid(
        np.arange(west + step / 2, east, step), np.arange(south + step / 2, north, step)
    )
    inside = np.column_stack([x.ravel(), y.ravel()])[shapely.contains_xy(inner, x, y).ravel()]
    return _rounded(np.vstack([shapely.get_coordinates(edge), inside]))


def legal_part(
    doubt: BaseGeometry, sure: BaseGeometry, legal: Callable[[Point], bool], inch: float
) -> BaseGeometry:
    """The part of some doubtful ground where orders end, by the judge's word on some places.

    Beside it lies the ground that is `sure`. If a first few places are all refused, there is none.
    """
    inset = _INSET * inch
    known = {place: legal(place) for place in spread_over(doubt, 18 if sure else 100, inset)}
    if not any(known.values()):
        return shapely.Polygon()
    known |= {at: legal(at) for at in spread_over(doubt, 100, inset) if at not in known}
    left = _MOST_JUDGED - len(known)
    rings = shapely.get_rings(shapely.get_parts(sure))
    beside = shapely.segmentize(shapely.intersection(rings, doubt.buffer(inset)), inch)
    known |= dict.fromkeys(_rounded(shapely.get_coordinates(beside)), True)
    inner = doubt.buffer(-inset / 2, join_style="mitre")
    while True:
        places = shapely.multipoints([*known])
        triangles = shapely.get_parts(shapely.delaunay_triangles(places))
        corners = shapely.get_coordinates(triangles)
        passed = np.array([known[x, y] for x, y in corners.tolist()], bool).reshape(-1, 4)
        corners = corners.reshape(-1, 4, 2)
        starts, ends = corners[:, :3], corners[:, 1:]
        mixed = (passed[:, :3] != passed[:, 1:]) & (norm(ends - starts) > _FINEST * inch)
        middles = ((starts + ends) / 2)[mixed][np.argsort(-norm(ends - starts)[mixed])]
        middles = middles[shapely.contains_xy(inner, *middles.T)]
        fresh = [place for place in dict.fromkeys(_rounded(middles)) if place not in known]
        if not (fresh := fresh[: min(max(left, 0), len(fresh) // 2 + 8)]):
            break
        known |= {place: legal(place) for place in fresh}
        left -= len(fresh)
    # The outline's own curves lie outside the triangles, and go by the nearest place judged.
    cells = shapely.voronoi_polygons(places, extend_to=doubt, ordered=True)
    # GEOS can return a cell that crosses itself. Its hull does not.
    refused = shapely.convex_hull(shapely.get_parts(cells)[~np.array([*known.values()])])
    return doubt - shapely.union_all([shapely.Polygon(), *triangles[~passed.all(axis=1)], *refused])


def _rounded(places: Floats) -> list[Point]:
    return [(x, y) for x, y in places.round(4).tolist()]
