"""How each kind of layer looks in a terminal."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
import shapely
from textual.strip import Strip

from drillbook import Grid
from drillbook.drawing import GridInView, Layer, filled_out
from drillbook.geometry import Point, Pose, bounds_of, middle_of
from drillbook.words import fold, percent
from drillbook_tui.widgets.table import looks, raster
from drillbook_tui.widgets.table.canvas import BOLD, REVERSE, Canvas
from drillbook_tui.widgets.table.labels import (
    CellLabel,
    UnitLabel,
    clipped,
    place_label,
    place_unit_labels,
)
from drillbook_tui.widgets.table.looks import Colour
from drillbook_tui.widgets.table.raster import GridPlaces
from drillbook_tui.widgets.table.unit_raster import UnitRaster, rasterise_unit
from drillbook_tui.widgets.table.viewport import Viewport

T = TypeVar("T")
TableNote = tuple[Point, str, Colour, int]
"""Text that no label may cover: its middle, its words, its colour and its weight."""
_Ruler = list[tuple[float, str]]
_Cache = dict[tuple[object, int], tuple[Layer, Any]]

_DANGER = 0.27
_DASHES = (1, 3), (2, 5), (1, 5)
_SMALLEST_CELL, _SMALLEST_OUTLINED_CELL = 2.2, 6
"""Columns across, below which a grid is not drawn, or is drawn as the middles of its cells."""
_FEW_UNITS, _CELLS_TO_A_LETTER = 6, 22
"""More units than that go by their tags, if their names would fill so much of the view."""
_GRID_STEPS = (1, 2, 3, 6, 12, 24, 48, 96, 480), (1, 2, 5, 10, 20, 50, 100, 500)


class TerminalPainter:
    """Paints one view of a table, once. It reuses what the `last` painter traced."""

    def __init__(
        self,
        view: Viewport,
        plain: bool = False,
        chosen: Collection[str] = (),
        last: TerminalPainter | None = None,
        *,
        ruled: bool = True,
    ) -> None:
        self.view: Viewport = view
        self.plain, self.chosen, self._ruled = plain, chosen, ruled
        self._last_cache: _Cache = last._cache if last and last.view == view else {}
        self._cache: _Cache = {}
        self.canvas = Canvas(view.columns, view.rows, plain)
        self._labels: list[CellLabel] = []
        self._unit_labels: list[UnitLabel] = []
        self._crowded = False
        self._marks: list[tuple[Point, str, Colour]] = []
        self._on_table = np.zeros((view.rows, view.columns), bool)
        self._reached = np.zeros((view.rows, view.columns), bool)
        self._danger = np.zeros((view.rows, view.columns))
        self._reaches: dict[str, int] = {}
        self._grid: Grid | None = None
        self._guides: dict[str, int] = {}

    def paint(
        self,
        size: Point,
        layers: Sequence[Layer],
        cursor: Point | None,
        notes: Iterable[TableNote] = (),
    ) -> list[Strip]:
        """The rows of a table of some size, with layers on it from the bottom up."""
        canvas = self.canvas
        self._grid = next((each.grid for each in layers if each.grid), None)
        rulers = self._paint_cloth(size)
        names = [len(layer.label) + 3 for layer in layers if layer.tag]
        room = self.view.columns * self.view.rows / _CELLS_TO_A_LETTER
        self._crowded = len(names) > _FEW_UNITS and sum(names) > room
        for layer in layers:
            getattr(self, f"_paint_{layer.role}")(layer)
        for mark in self._marks:
            self._mark(*mark)
        for at, text, colour, weight in notes:
            column, row = self.view.cell_of(at)
            canvas.write(column - len(text) // 2, row, text, colour, weight)
            self._labels = [each for each in self._labels if fold(each.text) != fold(text[2:])]
        place_unit_labels(canvas, self.view, self._unit_labels)
        for label in sorted(self._labels, key=lambda label: -label.max_cost):
            place_label(canvas, self.view, label)
        for column, row, text in rulers:
            if not canvas.busy[row, max(0, column - 1) : column + len(text)].any():
                canvas.write(column, row, text, looks.RULER)
        if cursor:
            self._mark(cursor, "+", looks.CHOSEN, BOLD | REVERSE)
        return canvas.strips()

    def _cached(self, work: Callable[[Viewport, Layer], T], layer: Layer) -> T:
        # The layer is kept beside its result, so that no other can come to have its id.
        key = (work, id(layer) if layer.area is None else id(layer.area))
        self._cache[key] = self._last_cache.get(key) or (layer, work(self.view, layer))
        result: T = self._cache[key][1]
        return result

    def _mark(self, at: Point, glyph: str, colour: Colour, weight: int = 0) -> None:
        column, row = self.view.cell_of(at)
        self.canvas.write(column, row, glyph, colour, weight)
        if 0 <= row < self.view.rows and 0 <= column < self.view.columns:
            self.canvas.busy[row, column] = 20

    def _paint_cloth(self, size: Point) -> list[tuple[int, int, str]]:
        """Lay the cloth. Returns the numbers or letters for its south and west edges."""
        view = self.view
        rows, columns = cells = raster.covered(view, shapely.box(0, 0, *size))
        if not len(rows):
            return []
        self.canvas.tint(cells, looks.CLOTH)
        self._on_table[cells] = True
        foot, edge = min(view.rows - 1, int(rows[-1]) + 1), int(columns[0])
        if self._grid and self._grid.size >= _SMALLEST_CELL * view.scale:
            seen = GridInView(self._grid, view.bounds, size)
            across_foot, up_edge = list(seen.columns()), list(seen.rows())
        else:
            across_foot, up_edge = self._rule_cloth(size) if self._ruled else ([], [])
        words = [(view.cell_of((x, 0))[0], foot, text) for x, text in across_foot]
        words += [
            (max(0, edge - len(text) - 1), view.cell_of((0, y))[1], text) for y, text in up_edge
        ]
        return [each for each in words if 0 <= each[0] < view.columns and 0 <= each[1] < view.rows]

    def _rule_cloth(self, size: Point) -> tuple[_Ruler, _Ruler]:
        """Put a cross at every round distance east and north, and return those distances."""
        view = self.view
        steps = _GRID_STEPS[size[0] % 6 != 0 or size[0] % 10 == 0]
        step = next((each for each in steps if each >= 8 * view.scale), max(size))
        west, south, east, north = view.bounds
        xs, ys = (
            [n * step for n in range(max(1, math.ceil(low / step)), math.ceil(high / step))]
            for low, high in ((west, min(east, size[0])), (south, min(north, size[1])))
        )
        across = [min(view.columns - 1, view.cell_of((x, 0))[0]) for x in xs]
        down = [min(view.rows - 1, view.cell_of((0, y))[1]) for y in ys]
        grid = np.repeat(down, len(across)), np.tile(across, len(down))
        self.canvas.stamp((grid[0].astype(np.intp), grid[1].astype(np.intp)), "+", looks.GRID)
        return [(x, f"{x:g}") for x in xs], [(y, f"{y:g}") for y in ys]

    def _paint_grid(self, layer: Layer) -> None:
        assert layer.grid is not None
        if layer.grid.size >= _SMALLEST_CELL * self.view.scale:
            self.canvas.dot(self.canvas.free(self._cached(_grid_dots, layer)), looks.GRID)

    def _cells(self, layer: Layer) -> GridPlaces:
        rows, columns = self._cached(_cells_of, layer)
        on = self._on_table[rows, columns]
        return rows[on], columns[on]

    def _outline(self, layer: Layer) -> GridPlaces:
        rows, columns = self._cached(_outline_of, layer)
        on = self._on_table[rows >> 2, columns >> 1]
        return rows[on], columns[on]

    def _queue_label(self, layer: Layer, colour: Colour, max_cost: int, weight: int = 0) -> None:
        if layer.label and (at := layer.label_at):
            box = (*at, *at)
            if (
                layer.role in ("terrain", "obstacle")
                and layer.shapes
                and not self._fits_label(layer)
            ):
                box = bounds_of(layer.shapes)
            self._labels.append(CellLabel(layer.label, box, colour, max_cost, weight))

    def _fits_label(self, layer: Layer) -> bool:
        west, south, east, north = bounds_of(layer.shapes)
        return max(east - west, north - south) > (len(layer.label) + 5) * self.view.scale

    def _paint_terrain(self, layer: Layer) -> None:
        look = looks.TERRAIN.get(layer.look, looks.TERRAIN["rough"])
        rows, columns = cells = self._cells(layer)
        self.canvas.tint(cells, look.ground)
        self.canvas.clear(cells)
        chosen = layer.label in self.chosen
        marked = (columns + rows * (look.every // 2)) % look.every == 0
        glyph = look.plain if self.plain else look.glyph
        self.canvas.stamp((rows[marked], columns[marked]), glyph, look.ink)
        if layer.shapes and not self._fits_label(layer):
            self.canvas.busy[cells] = 1
        outline = self._outline(layer)
        # Cells alone would lose a thin wall, and the exact edge of anything that stops a move.
        if chosen or layer.look != "road" or len(rows) * 12 < len(outline[0]):
            self.canvas.dot(outline, looks.CHOSEN if chosen else look.ink, busy=1)
        if chosen:
            self._queue_label(layer, looks.CHOSEN, 900, BOLD | REVERSE)
        else:
            self._queue_label(layer, _blend(look.ink, looks.PATH, 0.35), 2)

    def _paint_reach(self, layer: Layer) -> None:
        kind = self._reaches.setdefault(layer.label, len(self._reaches))
        colour = looks.REACHES[kind % len(looks.REACHES)]
        if self._grid:
            layer = self._cached(_with_whole_cells, replace(layer, grid=self._grid))
        rows, columns = self._cells(layer)
        fresh = ~self._reached[rows, columns]
        self._reached[rows, columns] = True
        self.canvas.tint((rows[fresh], columns[fresh]), colour, 0.2 * layer.weight)
        self.canvas.dot(self.canvas.free(self._outline(layer)), _blend(colour, looks.CLOTH, 0.3))
        name = percent(layer.weight) if layer.weight < 1 else layer.look or layer.label
        self._name_area(replace(layer, label=name), (rows[fresh], columns[fresh]), colour)

    def _paint_threat(self, layer: Layer) -> None:
        rows, columns = self._cells(layer)
        worse = self._danger[rows, columns] < layer.weight
        cells = rows[worse], columns[worse]
        was, strength = _DANGER * self._danger[cells], _DANGER * layer.weight
        ground = self.canvas.ground
        ground[cells] += (looks.THREAT - ground[cells]) * ((strength - was) / (1 - was))[:, None]
        self._danger[cells] = layer.weight
        if layer.look == "edge":
            edge = self.canvas.free(raster.dashed(self._outline(layer), 1, 2))
            self.canvas.dot(edge, _blend(looks.THREAT, looks.CLOTH, 0.25))
        self._name_area(layer, cells, _blend(looks.THREAT, looks.PATH, 0.5))

    def _name_area(self, layer: Layer, cells: GridPlaces, colour: Colour) -> None:
        """Label an area in the middle of its longest row."""
        if layer.label and len(cells[0]):
            row = int(np.bincount(cells[0]).argmax())
            columns = cells[1][cells[0] == row]
            at = self.view.point_at(int(columns[len(columns) // 2]), row)
            self._labels.append(CellLabel(layer.label, (*at, *at), colour, 2))

    def _paint_guide(self, layer: Layer) -> None:
        """Each kind has its own colour and its own dashes."""
        kind = self._guides.setdefault(layer.label, len(self._guides))
        dots = raster.dashed(self._outline(layer), *_DASHES[kind % len(_DASHES)])
        self.canvas.dot(self.canvas.free(dots), looks.GUIDES[kind % len(looks.GUIDES)])

    def _paint_swept(self, layer: Layer) -> None:
        self.canvas.tint(self._cells(layer), looks.PATH, 0.1)

    def _paint_path(self, layer: Layer) -> None:
        dots = self._outline(layer)
        faint = layer.weight < 1
        colour = _blend(looks.PATH, looks.CLOTH, 0.5 if faint else 0)
        self.canvas.dot(raster.dashed(dots, 1, 2) if faint else dots, colour, busy=not faint)
        self._queue_label(layer, looks.PATH, 0)

    def _paint_unit(self, layer: Layer) -> None:
        side = looks.side_look(layer.side)
        chosen = layer.label in self.chosen
        colour = _blend(side.colour, looks.CLOTH, (1 - layer.weight) * 0.9)
        body = self._paint_raster(
            layer, _blend(colour, looks.PATH, 0.45) if chosen else colour, colour
        )
        if body is None or not len(body.touched[0]):
            return
        badge = side.plain if self.plain else side.badge
        pointer = "" if body.facing is None else looks.arrow(body.facing, self.plain)
        tag = layer.tag or f"{badge}{layer.label[:3]}"
        texts = [tag] if self._crowded else [f"{badge}{clipped(layer.label)}{pointer}", tag]
        centre = Pose(*middle_of(bounds_of(layer.shapes)), body.facing or 0)
        # A label leans to the rear, to leave the front edge clear.
        near = centre.point(ahead=-self.view.scale)
        weight = BOLD | REVERSE if chosen else BOLD * (layer.weight == 1)
        ink = _blend(colour, looks.PATH, 0.5) if self._crowded and not chosen else colour
        self._unit_labels.append(
            UnitLabel(texts if layer.label else [], body.touched, near, ink, weight)
        )

    def _paint_ghost(self, layer: Layer) -> None:
        self._paint_raster(layer, looks.LEGAL, None)

    def _paint_refused(self, layer: Layer) -> None:
        if self._paint_raster(layer, looks.REFUSED, None) and layer.label_at:
            self._marks.append((layer.label_at, "X" if self.plain else "✗", looks.REFUSED))

    def _paint_obstacle(self, layer: Layer) -> None:
        self.canvas.tint(self._cells(layer), looks.OBSTACLE, 0.25)
        self.canvas.dot(self._outline(layer), looks.OBSTACLE, busy=2)
        self._queue_label(layer, looks.OBSTACLE, 900, BOLD | REVERSE)

    def _paint_raster(self, layer: Layer, ink: Colour, fill: Colour | None) -> UnitRaster | None:
        """Paint a unit, or with no `fill` a ghost, if it is in view."""
        if not layer.shapes or not self.view.shows(bounds_of(layer.shapes)):
            return None
        canvas, body = self.canvas, self._cached(rasterise_unit, layer)
        canvas.tint(body.cells, fill or ink, 0.24 if fill else 0.1)
        if fill:
            canvas.clear(body.cells)
        canvas.dot(body.outline, ink, alone=fill is not None, busy=4 if body.block else 6)
        if len(body.hatching[0]) and not self.plain:
            canvas.dot(body.hatching, ink)
        if body.leader:
            self._marks.append((body.leader, "*" if self.plain else "★", ink))
        self._marks += [(middle_of(badge.base.bounds), badge.letter, ink) for badge in layer.badges]
        return body


def _grid_dots(view: Viewport, layer: Layer) -> GridPlaces:
    """The edges of a grid's cells or, where they would be a blur, their middles."""
    assert layer.grid is not None
    seen = GridInView(layer.grid, view.bounds, layer.shapes[0].bounds[2:])
    if layer.grid.size >= _SMALLEST_OUTLINED_CELL * view.scale:
        return raster.traced(view, raster.edges_of_area(seen.edges()))
    return raster.traced(view, np.tile(np.array(seen.middles()).reshape(-1, 2), 2))


def _with_whole_cells(view: Viewport, layer: Layer) -> Layer:
    grid, area = layer.grid, layer.area
    return replace(layer, area=filled_out(grid, area)) if grid and area else layer


def _cells_of(view: Viewport, layer: Layer) -> GridPlaces:
    areas = raster.area_of(view, layer.shapes) if layer.area is None else [layer.area]
    return raster.joined(raster.covered(view, area) for area in areas)


def _outline_of(view: Viewport, layer: Layer) -> GridPlaces:
    area = layer.area
    edges = raster.edges_of(view, layer.shapes) if area is None else raster.edges_of_area(area)
    return raster.traced(view, edges)


def _blend(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return (red, green, blue)
