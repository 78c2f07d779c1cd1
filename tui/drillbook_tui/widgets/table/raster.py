"""Shapes as the cells that they cover and the braille dots that outline them."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from drillbook.geometry import Shape
from drillbook_tui.widgets.table.viewport import Viewport

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
GridPlaces = tuple[Indices, Indices]
"""Rows and columns, of cells or of dots."""

NOWHERE: GridPlaces = (np.zeros(0, np.intp), np.zeros(0, np.intp))


def joined(spots: Iterable[GridPlaces]) -> GridPlaces:
    """Several sets of cells, or of dots, as one."""
    rows, columns = zip(NOWHERE, *spots, strict=True)
    return np.concatenate(rows), np.concatenate(columns)


def covered(view: Viewport, area: BaseGeometry, *, dots: bool = False) -> GridPlaces:
    """The cells, or the dots, whose middles are in an area."""
    if area.is_empty or not view.shows(bounds := area.bounds):
        return NOWHERE
    across, down = (2, 4) if dots else (1, 1)
    left, top = view.cell_of((bounds[0], bounds[3]))
    right, bottom = view.cell_of((bounds[2], bounds[1]))
    columns = np.arange(max(0, left) * across, min(view.columns, right + 1) * across)
    rows = np.arange(max(0, top) * down, min(view.rows, bottom + 1) * down)
    west, _, _, north = view.bounds
    xs = west + (columns + 0.5) * view.scale / across
    ys = north - (rows + 0.5) * 2 * view.scale / down
    # This prepares the geometry, which is not safe while a search has it: hence the copy.
    inside = np.nonzero(shapely.contains_xy(shapely.force_2d(area), xs[None, :], ys[:, None]))
    return rows[inside[0]], columns[inside[1]]


def area_of(view: Viewport, shapes: Iterable[Shape]) -> list[BaseGeometry]:
    """The shapes that are in view, true to a fraction of a dot."""
    return [shape.outline(view.scale / 16) for shape in shapes if view.shows(shape.bounds)]


def edges_of_area(area: BaseGeometry) -> Floats:
    """Every edge round an area and its holes, as rows of x, y, x, y."""
    pieces = shapely.get_parts(shapely.get_parts(area))
    lines = pieces[shapely.get_dimensions(pieces) == 1]
    points, ring = shapely.get_coordinates([*shapely.get_rings(pieces), *lines], return_index=True)
    edges: Floats = np.hstack([points[:-1], points[1:]])[ring[:-1] == ring[1:]]
    return edges


def edges_of(view: Viewport, shapes: Iterable[Shape]) -> Floats:
    """Every edge of the shapes that are in view."""
    straight: list[tuple[float, ...]] = []
    circles: list[tuple[float, ...]] = []
    others = []
    for shape in shapes:
        if not view.shows(shape.bounds):
            continue
        if len(shape.points) == 1:
            circles.append((*shape.points[0], shape.radius))
        elif shape.radius:
            others.append(edges_of_area(shape.outline(view.scale / 16)))
        else:
            straight += [(*a, *b) for a, b in shape.edges]
    if circles:
        found = np.array(circles)
        # The line is a dot thick, so it is drawn just inside the base to keep neighbours apart.
        radii = np.maximum(0, found[:, 2:] - view.scale / 5)
        ring = _ring(min(96, 8 + 4 * math.ceil(float(radii.max()) / view.scale)))
        others.append((found[:, None, [0, 1, 0, 1]] + radii[:, None] * ring).reshape(-1, 4))
    return np.vstack([np.array(straight).reshape(-1, 4), *others])


def traced(view: Viewport, edges: Floats) -> GridPlaces:
    """The dots along some edges."""
    if not len(edges):
        return NOWHERE
    west, _, _, north = view.bounds
    ends = (edges - (west, north, west, north)) * (np.array([2, -2, 2, -2]) / view.scale)
    size = np.array([2 * view.columns, 4 * view.rows])
    start, run = ends[:, :2], ends[:, 2:] - ends[:, :2]
    if np.abs(run).max() > size.max():
        start, run = _clipped(start, run, size)
    counts = np.ceil(np.abs(run).max(axis=1)).astype(np.intp) + 1
    edge = np.repeat(np.arange(len(counts)), counts)
    along = np.arange(len(edge)) - (np.cumsum(counts) - counts)[edge]
    share = along / np.maximum(1, counts - 1)[edge]
    return _in_view(view, np.floor(start[edge] + run[edge] * share[:, None] + 1e-6).astype(np.intp))


def counters(view: Viewport, bases: Sequence[Shape], *, hollow: bool) -> GridPlaces:
    """Round bases too small to trace, each as the same few dots so that they look alike."""
    found = np.array([(*base.points[0], base.radius) for base in bases])
    west, _, _, north = view.bounds
    middles = (found[:, :2] - (west, north)) * (np.array([2, -2]) / view.scale)
    widths = np.maximum(1, np.round(found[:, 2] * 4 / view.scale - 0.1)).astype(np.intp)
    corners = np.round(middles - widths[:, None] / 2).astype(np.intp)
    dots = [
        (corners[widths == width][:, None] + _counter(width, hollow)).reshape(-1, 2)
        for width in set(widths.tolist())
    ]
    return _in_view(view, np.vstack(dots))


def _in_view(view: Viewport, dots: Indices) -> GridPlaces:
    dots = dots[((dots >= 0) & (dots < (2 * view.columns, 4 * view.rows))).all(axis=1)]
    return dots[:, 1], dots[:, 0]


@cache
def _counter(width: int, hollow: bool) -> Indices:
    across = np.arange(width) - (width - 1) / 2
    out = np.hypot(across[:, None], across[None, :])
    rim = width / 2 - 0.1 * (width > 3)
    return np.argwhere((out <= rim) & (out > (rim - 1 if hollow else -1)))


def dashed(dots: GridPlaces, on: int, period: int) -> GridPlaces:
    """A line of dots with gaps in it."""
    order = np.sort(np.unique(dots[0] * 65536 + dots[1], return_index=True)[1])
    kept = order[np.arange(len(order)) % period < on]
    return dots[0][kept], dots[1][kept]


def _clipped(start: Floats, run: Floats, size: Indices) -> tuple[Floats, Floats]:
    """Edges cut to the view, so that a close zoom does not trace miles of them."""
    step = np.where(run == 0, 1e-12, run)
    near, far = -start / step, (size - start) / step
    first = np.minimum(near, far).max(axis=1).clip(0, 1)
    last = np.maximum(near, far).min(axis=1).clip(0, 1)
    seen = first < last
    return (start + run * first[:, None])[seen], (run * (last - first)[:, None])[seen]


@cache
def _ring(sides: int) -> Floats:
    angles = np.linspace(0, 2 * math.pi, sides + 1)
    points = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.hstack([points[:-1], points[1:]])
