"""The ground between two obstacles that an oblong base can nose into, but cannot stand in.

Beside one obstacle a base fits by lying along it. Where two are near there may be no such facing,
so a grid of places there is tried at every facing. Out come the cells at which none fits.
"""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.batched import Floats
from drillbook.search.loose.obstacles import Obstacle, RayCaster

_FACINGS = [np.radians(np.arange(first, 180, by)) for first, by in ((0, 45), (15, 30), (0, 5))]
"""Most places fit at one of the first few."""


def wedges(area: BaseGeometry, obstacles: Sequence[Obstacle], cell: float) -> BaseGeometry:
    """Those in an area. Each obstacle has the size of the whole base that must keep out of it."""
    rims = np.array([o.shape.grown(math.hypot(*o[1:3])).outline(cell) for o in obstacles], object)
    one, other = shapely.STRtree(rims).query(rims, "intersects")
    cells = [np.empty((0, 2))]
    for both in filter(None, shapely.intersection(rims[one], rims[other])[one < other]):
        west, south, east, north = (round(each / cell) for each in both.bounds)
        grid = np.mgrid[west:east, south:north].reshape(2, -1).T
        cells.append(grid[shapely.contains_xy(both, (grid + 0.5) * cell)])
    left = np.unique(np.vstack(cells), axis=0)
    shapely.prepare(area)
    left = left[shapely.intersects(area, _boxes(left, cell))]
    caster = RayCaster(obstacles if len(left) else (), (0.0, 0.0))
    for facings in _FACINGS:
        places = (left.repeat(len(facings), axis=0) + 0.5) * cell
        ways = np.tile(np.column_stack([np.sin(facings), np.cos(facings)]), (len(left), 1))
        left = left[~caster.clear(places, places + ways / 1e4).reshape(-1, len(facings)).any(1)]
    return shapely.coverage_union_all(_boxes(left, cell))


def _boxes(cells: Floats, size: float) -> Floats:
    return np.asarray(shapely.box(*(cells * size).T, *((cells + 1) * size).T))
