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

_FINEST = 0.08
_INSET = 0.02
"""Inches. Places on an outline are drawn in by this, so that rounding does not refuse them."""


def spread_over(area: BaseGeometry, count: int, inch: float) -> list[Point]:
    """About so many places in an area, two thirds of them on its outline."""
    inner = area.buffer(-_INSET * inch, join_style="mitre")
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
    doubt: BaseGeometry, sure: BaseGeometry, legal: Callable[[Point], bool], most: int, inch: float
) -> BaseGeometry:
    """The part of some doubtful ground where orders end, by up to about `most` rulings.

    Beside it lies the ground that is `sure`. If a first few places are all refused, there is none.
    """
    first = spread_over(doubt, most // 4 if sure.is_empty else min(most // 4, 18), inch)
    known = {place: legal(place) for place in first}
    if not any(known.values()):
        return shapely.Polygon()
    for place in spread_over(doubt, most // 4, inch):
        known[place] = known[place] if place in known else legal(place)
    asked = len(known)
    beside = shapely.segmentize(sure.boundary.intersection(doubt.buffer(_INSET * inch)), inch)
    known |= dict.fromkeys(_rounded(shapely.get_coordinates(beside)), True)
    inner = doubt.buffer(-_INSET * inch / 2, join_style="mitre")
    while True:
        triangles = shapely.get_parts(shapely.delaunay_triangles(shapely.multipoints(list(known))))
        corners = shapely.get_coordinates(triangles).reshape(-1, 4, 2)
        passed = np.array([known[x, y] for x, y in corners.reshape(-1, 2).tolist()], bool).reshape(
            -1, 4
        )
        starts, ends = corners[:, :3], corners[:, 1:]
        mixed = (passed[:, :3] != passed[:, 1:]) & (norm(ends - starts) > _FINEST * inch)
        middles = ((starts + ends) / 2)[mixed][np.argsort(-norm(ends - starts)[mixed])]
        middles = middles[shapely.contains_xy(inner, *middles.T)]
        fresh = [place for place in dict.fromkeys(_rounded(middles)) if place not in known]
        if not (fresh := fresh[: min(most - asked, len(fresh) // 2 + 8)]) or asked >= most:
            break
        known |= {place: legal(place) for place in fresh}
        asked += len(fresh)
    refused = [shapely.Point(place) for place, passes in known.items() if not passes]
    # The outline's own curves lie outside the triangles, and go by the nearest place judged.
    cells = shapely.get_parts(
        shapely.voronoi_polygons(shapely.multipoints(list(known)), extend_to=doubt, ordered=True)
    )
    lost = (
        [*triangles[~passed.all(axis=1)], *cells[~np.array(list(known.values()))]]
        if refused
        else []
    )
    return doubt.difference(shapely.union_all([shapely.Polygon(), *lost]))


def _rounded(places: Floats) -> list[Point]:
    return [(x, y) for x, y in places.round(4).tolist()]
