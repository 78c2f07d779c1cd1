"""How far models must walk when any of them may take any place in a new formation."""

import math
from collections.abc import Hashable, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from drillbook.geometry.routes import Routes
from drillbook.geometry.shapes import Ground, Shape, parts
from drillbook.model.block import Block
from drillbook.model.pieces import Unit

_SLACK = 0.005
"""Obstacles are pared by this, so that a model which starts at the limit starts outside them."""


def longest_walk(start: Unit, end: Unit, limit: float, avoiding: Ground = ()) -> float:
    """The longest walk of a base's centre, when the places are shared out to make that least.

    Anything up to `limit` comes back as `limit`, which is quicker. Bases go round the ground that
    they are `avoiding`, narrow side on, and the walk is infinite if only that puts it over.
    """
    return longest_walk_round(start, end, limit, parts(avoiding), {})


def longest_walk_round(
    start: Unit, end: Unit, limit: float, walls: Sequence[Shape], kept: dict[Hashable, Routes]
) -> float:
    """As `longest_walk`. The routes among the walls are `kept`, for a caller who asks again."""
    if not walls and _moves_whole_within(start, end, limit):
        return limit
    starts, ends = (_places_in_strips(unit, start) for unit in (start, end))
    if not walls and len(starts) == len(ends) and np.hypot(*(starts - ends).T).max() <= limit:
        return limit
    lengths = np.abs(np.subtract.outer(starts @ (1, 1j), ends @ (1, 1j)))
    if (straight := bottleneck(lengths, limit)) > limit + 1e-6 or not walls:
        return straight
    base = start.models[0].base
    grown = [wall.grown(max(0.0, min(base.width, base.depth) / 2 - _SLACK)) for wall in walls]
    hull = shapely.LineString(np.vstack([starts, ends])).convex_hull
    if not any(hull.dwithin(wall.core, wall.radius) for wall in grown):
        return straight
    return limit if _fits_round(starts, ends, grown, limit, kept) else math.inf


def _places(unit: Unit) -> NDArray[np.float64]:
    """Its models' centres. A plain block's come from its slots, since making models is slow."""
    if type(unit) is not Block:
        return np.array([model.pose.at for model in unit.models])
    file, rank = np.array(unit.slots).T
    right = (file - (unit.files - 1) / 2) * unit.cell.width
    ahead = ((unit.ranks - 1) / 2 - rank) * unit.cell.depth
    axes = np.array([unit.pose.point(right=1), unit.pose.point(ahead=1)]) - unit.pose.at
    return np.asarray(np.column_stack([right, ahead]) @ axes + unit.pose.at)


def _places_in_strips(unit: Unit, like: Unit) -> NDArray[np.float64]:
    """Its models' places, sorted into strips as long as another's ranks, and then along each.

    Two formations that are sorted alike pair off with short walks, though not the shortest.
    """
    places = _places(unit)
    angle = math.radians(like.anchor.facing)
    sin, cos = math.sin(angle), math.cos(angle)
    right, behind = (places @ [[cos, -sin], [-sin, -cos]]).round(6).T
    strip = behind.argsort().argsort() // (like.files if like.ranked else math.isqrt(like.size))
    return places[np.lexsort((right, strip))]


def bottleneck(costs: NDArray[np.float64], floor: float = 0.0) -> float:
    """The least, from `floor` up, at which each row can have a column of its own that cheap."""
    if min(costs.diagonal().max(), costs[::-1].diagonal().max()) <= floor:
        return floor
    count = len(costs)
    worst = max(floor, costs.min(axis=0).max(), costs.min(axis=1).max())
    # Each row starts with the column of its own number, if that is cheap enough.
    owner = np.where(costs.diagonal() <= worst, np.arange(count), -1)
    held = owner.copy()
    for row in np.flatnonzero(held < 0).tolist():
        # Grow a tree of alternating paths, and raise the price only when it can grow no further.
        price, via, seen = costs[row].copy(), np.full(count, row), np.zeros(count, dtype=bool)
        while True:
            if (worst := max(worst, price[~seen].min())) == math.inf:
                return math.inf
            reached = np.flatnonzero(~seen & (price <= worst))
            if len(free := reached[owner[reached] < 0]):
                break
            seen[reached] = True
            theirs = costs[owner[reached]]
            cheaper = ~seen & (theirs.min(axis=0) < price)
            price[cheaper] = theirs.min(axis=0)[cheaper]
            via[cheaper] = owner[reached][theirs.argmin(axis=0)][cheaper]
        column = free[price[free].argmin()]
        while column >= 0:
            taker = via[column]
            owner[column], held[taker], column = taker, column, held[taker]
    return float(worst)


def _moves_whole_within(start: Unit, end: Unit, limit: float) -> bool:
    """Whether every model can simply keep its place: none goes further than a corner does."""
    return (
        start.ranked
        and start.files == end.files
        and start.size == end.size
        and max(map(math.dist, start.corners, end.corners)) <= limit
    )


def _fits_round(
    starts: NDArray[np.float64],
    ends: NDArray[np.float64],
    walls: Sequence[Shape],
    limit: float,
    kept: dict[Hashable, Routes],
) -> bool:
    (west, south), (east, north) = starts.min(axis=0) - limit - 1, starts.max(axis=0) + limit + 1
    box = (west, south, east, north)
    if (key := (box, *walls)) not in kept:
        kept[key] = Routes(box, walls)
    routes = kept[key]
    places, limit = [(x, y) for x, y in starts.tolist()], limit + 1e-6
    return any(
        bottleneck(routes.lengths(places, ends, limit, bending=bending), limit) <= limit
        for bending in (False, True)
    )
