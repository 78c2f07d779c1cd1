"""A unit as dots and cells, in as much detail as the scale allows."""

from typing import NamedTuple

import numpy as np

from drillbook.drawing import Layer
from drillbook.geometry import Point, Shape, bearing, middle_of
from drillbook_tui.widgets.table import raster
from drillbook_tui.widgets.table.raster import NOWHERE, GridPlaces
from drillbook_tui.widgets.table.viewport import Viewport


class UnitRaster(NamedTuple):
    """The dots and cells that show one unit."""

    block: bool
    outline: GridPlaces
    """With its front heavier."""
    cells: GridPlaces
    hatching: GridPlaces
    leader: Point | None
    facing: float | None
    touched: GridPlaces
    """Each cell that shows any of it, once."""


def rasterise_unit(view: Viewport, layer: Layer) -> UnitRaster:
    """A unit, or its ghost. Every other side has hatched blocks and hollow counters."""
    bases, standing = layer.bases or layer.shapes, layer.role == "unit"
    block = len(layer.shapes) == 1 and layer.shapes[0].filled and not layer.ticks
    west, south, east, north = bases[0].bounds
    dots_across = min(east - west, north - south) * 2 / view.scale
    counters = [shape for shape in layer.shapes if _is_counter(view, shape)]
    edges = [raster.edges_of(view, (s for s in layer.shapes if not _is_counter(view, s)))]
    if block and dots_across >= 7:
        edges.append(raster.edges_of(view, bases))
    if block or dots_across >= 3:
        fronts = raster.edges_of(view, layer.fronts)
        edges += [fronts, _set_back(fronts, view.scale / 2)]
    if dots_across >= 6:
        edges.append(raster.edges_of(view, layer.ticks))
    outline = raster.traced(view, np.vstack(edges))
    if counters:
        hollow = not standing or layer.side % 2 == 1
        outline = raster.joined([outline, raster.counters(view, counters, hollow=hollow)])
    cells = hatching = NOWHERE
    if block or dots_across >= 6:
        areas = raster.area_of(view, layer.shapes)
        cells = raster.joined(raster.covered(view, area) for area in areas)
    if standing and layer.side % 2 and block and dots_across < 7:
        rows, columns = raster.covered(view, layer.shapes[0].core, dots=True)
        hatched = (rows + columns) % 6 == 0
        hatching = rows[hatched], columns[hatched]
    starred = layer.leader if not block or (standing and dots_across >= 4) else None
    leader = middle_of(starred.bounds) if starred else None
    touched = np.zeros((view.rows, view.columns), bool)
    touched[cells] = touched[outline[0] >> 2, outline[1] >> 1] = True
    rows, columns = touched.nonzero()
    return UnitRaster(block, outline, cells, hatching, leader, _facing(layer), (rows, columns))


def _is_counter(view: Viewport, shape: Shape) -> bool:
    return len(shape.points) == 1 and shape.radius < 1.4 * view.scale


def _set_back(fronts: raster.Floats, by: float) -> raster.Floats:
    """Front edges, which run from left to right, moved to the rear."""
    run = fronts[:, 2:] - fronts[:, :2]
    rear = run[:, ::-1] * (1, -1) / np.maximum(1e-9, np.hypot(run[:, :1], run[:, 1:]))
    return fronts + np.tile(rear * by, 2)


def _facing(layer: Layer) -> float | None:
    """The way that a unit faces, if its bases are square and all face alike."""
    if not layer.fronts or layer.ticks:
        return None
    facings = {round(bearing(*front.points[:2]) - 90) % 360 for front in layer.fronts}
    return facings.pop() if len(facings) == 1 else None
