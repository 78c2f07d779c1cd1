"""Diagrams in SVG: one table, or several side by side at one scale."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal
from xml.etree.ElementTree import Element

from drillbook.drawing import styles, svg
from drillbook.drawing.layers import Layer, terrain_layers, unit_layers
from drillbook.drawing.legend import Legend, round_step
from drillbook.drawing.moves import Caption, DrawnMove, captions, move_layers
from drillbook.drawing.painting import SvgPainter
from drillbook.geometry.lengths import convert
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Bounds, joined_bounds, middle_of
from drillbook.model.position import Position
from drillbook.model.ruling import Ruling

Crop = Bounds | Literal["table", "action"]
"""What to show: west, south, east and north; the whole table; or just what happens."""

_MARGIN, _GUTTER, _LINE = 14.0, 14.0, 16.0
_LARGEST_SCALE = 44.0
"""Pixels to the inch, beyond which a close crop only looks swollen."""

_CRAMPED_SCALE = 14.0
"""Pixels to the inch, below which wide panels are better in several rows."""


@dataclass(frozen=True, slots=True)
class Panel:
    """One of several tables drawn side by side. With no `position`, it holds only its words."""

    title: str
    position: Position | None = None
    layers: Sequence[Layer] = ()
    bounds: Bounds = (0.0, 0.0, 1.0, 1.0)
    notes: Sequence[Caption] = ()

    origin: Point = (0.0, 0.0)
    """The place that lines up with every other panel's."""


def draw_diagram(
    position: Position,
    *,
    title: str = "",
    rulings: Sequence[Ruling | DrawnMove] = (),
    layers: Iterable[Layer] = (),
    crop: Crop = "table",
    width: float = 760,
) -> str:
    """A position as SVG, with any orders given from it, and any more `layers` such as reach.

    A bare ruling is drawn as it would end if every roll went well, and a `DrawnMove` as it did end.
    """
    moves: list[DrawnMove] = []
    for each in rulings:
        moves.append(each if isinstance(each, DrawnMove) else DrawnMove.predicted(position, each))
        position = moves[-1].after
    drawn = [*layers, *move_layers(moves)]
    if crop == "table":
        crop = (0.0, 0.0, *position.size)
    elif crop == "action":
        crop = action_bounds(position, drawn, moves)
    lines = list(captions(moves))
    inner = width - 2 * _MARGIN
    across, down = crop[2] - crop[0], crop[3] - crop[1]
    largest = _LARGEST_SCALE * convert(1, position.measure, "in")
    scale = min(inner / across, 0.8 * inner / down, largest)
    # A tall or small crop is widened, so that the words under it have room.
    spare = max(0.0, min(inner, 480) / scale - across) / 2
    east = min(crop[2] + spare, max(crop[2], position.size[0]))
    west = max(east - across - 2 * spare, min(crop[0], 0.0))
    if spare * 2 + across > position.size[0]:
        west = crop[0] - spare
    view = svg.View((west, crop[1], west + across + 2 * spare, crop[3]), scale)

    body, legend = Element("g"), Legend()
    top = _write_heading(body, title, view.size[0])
    grid = round_step(28 / scale)
    _append_at(body, _paint_table(position, drawn, view, legend, grid), _MARGIN, top)
    legend.scale(grid * scale, grid, position.measure)
    bottom = legend.write(body, _MARGIN, top + view.size[1] + 10, view.size[0])
    bottom = _write_captions(body, lines, _MARGIN, bottom + 4, view.size[0]) if lines else bottom
    size = (view.size[0] + 2 * _MARGIN, bottom + _MARGIN - 4)
    return svg.document(*size, title or position.system.name, [styles.textures([body]), body])


def draw_panels(panels: Sequence[Panel], *, title: str = "", width: float = 1100) -> str:
    """Panels side by side, at one true scale whatever their measures, with one legend."""
    inner = width - 2 * _MARGIN
    inches = [_bounds_in_inches(panel, panel.position) for panel in panels if panel.position]
    box = west, south, east, north = joined_bounds(inches or [(0.0, 0.0, 1.0, 1.0)])
    across, down = east - west, north - south
    count = len(panels)
    cramped = inner / max(1, count) / across < _CRAMPED_SCALE and across > 0.6 * down
    columns = max(1, count) if count <= (3 if cramped else 5) else 2 if count == 4 else 3
    cell = (inner - (columns - 1) * _GUTTER) / columns
    middle = middle_of(box)
    scale = min(cell / across, 1.5 * cell / down, _LARGEST_SCALE)
    grid, height = round_step(24 / scale), down * scale if inches else 0.0

    body, legend = Element("g"), Legend()
    bottom = _write_heading(body, title, inner)
    for first in range(0, len(panels), columns):
        top = bottom
        for n, panel in enumerate(panels[first : first + columns]):
            left, below = _MARGIN + n * (cell + _GUTTER), top + 20
            svg.text(body, (left, top + 13), svg.shortened(panel.title, cell, 13), font_weight=700)
            if position := panel.position:
                inch = convert(1, "in", position.measure)
                centre = (panel.origin[0] + middle[0] * inch, panel.origin[1] + middle[1] * inch)
                view = _centred_view(centre, cell, height, scale / inch)
                painted = _paint_table(
                    position, panel.layers, view, legend, grid * inch, panel.origin
                )
                _append_at(body, painted, left, below)
                below += height + 4
            bottom = max(bottom, _write_captions(body, panel.notes, left, below, cell) + 10)
    if inches:
        legend.scale(grid * scale, grid, f"in ({convert(grid, 'in', 'cm'):.3g} cm)")
    if inches and (taken := len(panels) % columns):
        left = _MARGIN + taken * (cell + _GUTTER)
        bottom = max(bottom, legend.write(body, left + 10, top + 24, inner - left, stacked=True))
    else:
        bottom = legend.write(body, _MARGIN, bottom, inner)
    return svg.document(width, bottom + _MARGIN - 4, title, [styles.textures([body]), body])


def action_bounds(
    position: Position, layers: Sequence[Layer], moves: Sequence[DrawnMove] = (), margin: float = 0
) -> Bounds:
    """The box round whatever moves or is pointed at, or else round the units, with a margin."""
    named = {move.ruling.unit for move in moves}
    for move in moves:
        said = move.ruling.explicit.casefold()
        named |= {unit.name for unit in position.units if unit.name.casefold() in said}
        was = {unit.name: unit.ground for unit in move.before.units}
        named |= {unit.name for unit in move.after.units if unit.ground != was.get(unit.name)}
    boxes = [s.bounds for unit in position.units if unit.name in named for s in unit.ground]
    for layer in layers:
        # A long wall or road that is in the way would make the move itself tiny.
        if layer.role != "obstacle" or any(u.ground == layer.shapes for u in position.units):
            boxes += [shape.bounds for shape in layer.shapes]
            boxes += [layer.area.bounds] if layer.area else []
    boxes = boxes or [shape.bounds for unit in position.units for shape in unit.ground]
    if not boxes:
        return (0.0, 0.0, *position.size)
    west, south, east, north = joined_bounds(boxes)
    diagonal = math.hypot(east - west, north - south)
    margin = margin or convert(1, "in", position.measure) + 0.06 * diagonal
    edge, (width, depth) = margin / 4, position.size
    return (
        max(west - margin, 0 if west > edge else west - edge),
        max(south - margin, 0 if south > edge else south - edge),
        min(east + margin, width if east < width - edge else east + edge),
        min(north + margin, depth if north < depth - edge else north + edge),
    )


def _paint_table(
    position: Position,
    layers: Sequence[Layer],
    view: svg.View,
    legend: Legend,
    grid: float,
    origin: Point = (0, 0),
) -> Element:
    everything = [*terrain_layers(position), *unit_layers(position), *layers]
    return SvgPainter(position, view, legend).paint(everything, grid, origin)


def _bounds_in_inches(panel: Panel, position: Position) -> Bounds:
    """A panel's bounds in inches from its origin."""
    (x, y), inch = panel.origin, convert(1, "in", position.measure)
    west, south, east, north = panel.bounds
    return (west - x) / inch, (south - y) / inch, (east - x) / inch, (north - y) / inch


def _centred_view(centre: Point, width: float, height: float, scale: float) -> svg.View:
    x, y = centre
    dx, dy = width / scale / 2, height / scale / 2
    return svg.View((x - dx, y - dy, x + dx, y + dy), scale)


def _append_at(parent: Element, picture: Element, left: float, top: float) -> None:
    picture.attrib |= {"x": f"{left:.0f}", "y": f"{top:.0f}"}
    parent.append(picture)


def _write_heading(parent: Element, title: str, width: float) -> float:
    lines = svg.wrapped(title, width, 17)[:3]
    for n, line in enumerate(lines):
        svg.text(parent, (_MARGIN, _MARGIN + 13 + 20 * n), line, font_size=16, font_weight=700)
    return _MARGIN + 20 * len(lines) + (4 if lines else 0)


def _write_captions(
    parent: Element, notes: Sequence[Caption], left: float, top: float, width: float
) -> float:
    for note in notes:
        indent = 14 * note.detail
        ink = styles.WRONG if note.wrong else svg.FAINT if note.detail else svg.INK
        lines = svg.wrapped(note.words, width - indent)
        for line in lines if len(lines) <= 5 else [*lines[:4], "…"]:
            top += _LINE
            svg.text(parent, (left + indent, top - 4), line, fill=ink)
    return top
