"""Layers as SVG shapes, noting on the way what the legend must explain."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args
from xml.etree.ElementTree import Element

import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.drawing import labels, styles, svg
from drillbook.drawing.grids import GridInView, filled_out
from drillbook.drawing.layers import OBJECTIVE, Badge, Layer, Role
from drillbook.drawing.legend import REACH, Legend
from drillbook.drawing.moves import START, UNMEASURED
from drillbook.geometry.grids import Grid
from drillbook.geometry.poses import Point, path_length
from drillbook.geometry.shapes import Bounds, Shape, bounds_of, merged, middle_of
from drillbook.model.position import Position
from drillbook.model.settings import grid_of
from drillbook.words import fold, percent

AIM = "aim"
"""The look of a `guide` that marks a place to get to."""

_SMALLEST_CELL, _SMALLEST_NAMED_CELL = 5, 30
"""Pixels across, below which a grid's cells are not drawn, or not named."""

_DOT_RADIUS = 4
"""Pixels, for each place of a reach that is only a scatter of them."""

_MOST_NAMES = 1.5
"""Units are shown by their tags if their names, end to end, would cross the picture so often."""


class SvgPainter:
    """Paints one view of one table."""

    def __init__(self, position: Position, view: svg.View, legend: Legend) -> None:
        self.position, self.view, self.legend = position, view, legend
        self.side_colours = styles.side_colours(position.sides)
        width, height = view.size
        self.root = Element("svg", width=f"{width:.0f}", height=f"{height:.0f}")
        self._labels: dict[object, tuple[int, labels.SvgLabel]] = {}
        self._busy: list[Bounds] = []
        self._uses_tags = False

    def paint(self, layers: Sequence[Layer], grid: float, origin: Point) -> Element:
        """The table, ruled in squares of `grid` from an `origin`, with the layers on it."""
        self._draw_table(grid, origin)
        window = shapely.box(*self.view.bounds)
        seen = (u for u in layers if u.tag and any(window.intersects(s.core) for s in u.shapes))
        names_width = sum(svg.width_of(unit.label) for unit in seen)
        self._uses_tags = names_width > _MOST_NAMES * max(self.view.size)
        self._name_terrain(_terrain_to_name(layers))
        layers = _with_roads_joined(layers)
        if cells := grid_of(self.position.system):
            layers = [_with_whole_cells(layer, cells) for layer in layers]
        layers = [_with_visible_places(layer, _DOT_RADIUS / self.view.scale) for layer in layers]
        for role in get_args(Role):
            for layer in (layer for layer in layers if layer.role == role):
                if role == "path":
                    self._draw_path(layer)
                elif layer.grid:
                    self._draw_grid(layer.grid)
                elif role in ("ghost", "unit", "refused"):
                    self._draw_unit(layer)
                elif role == "reach" and layer.weight < 1:
                    self._draw_reach_by_chance(layer, layers)
                else:
                    self._draw_area(layer)
        for layer in (layer for layer in layers if layer.role == "refused"):
            self._draw_shapes(
                svg.add(self.root, "g", **{**styles.REFUSED, "fill": "none"}), layer.shapes
            )
        self._outline_reach(layers)
        for layer in layers:
            for badge in layer.badges:
                self._draw_badge(badge, beside=badge.base == layer.leader)
        wanted = [label for _, label in sorted(self._labels.values(), key=lambda each: each[0])]
        if len(wanted) > (room := labels.room_for(self.view.size)):
            self.legend.line("some names are left out for room", {"stroke": "none"})
        labels.write(self.root, wanted[:room], self._busy, self.view.size)
        svg.add(self.root, "rect", width="100%", height="100%", fill="none", stroke=svg.FAINT)
        return self.root

    def _draw_table(self, grid: float, origin: Point) -> None:
        view = self.view
        table = shapely.box(0, 0, *self.position.size)
        svg.add(self.root, "rect", width="100%", height="100%", fill=styles.GROUND)
        (x, y), (width, height), step = view.pixel(origin), view.size, grid * view.scale
        rules = [f"M{x % step + n * step:.1f} 0V{height:.0f}" for n in range(int(width / step) + 1)]
        rules += [
            f"M0 {y % step + n * step:.1f}H{width:.0f}" for n in range(int(height / step) + 1)
        ]
        if not grid_of(self.position.system):
            svg.add(self.root, "path", d="".join(rules), stroke=styles.GRID)
        beyond = shapely.box(*view.bounds).difference(table)
        if self._draw(beyond, {"fill": styles.OFF_TABLE, "stroke": svg.FAINT}):
            self.legend.area("off the table", {"fill": styles.OFF_TABLE})

    def _draw_grid(self, grid: Grid) -> None:
        if (across := grid.size * self.view.scale) < _SMALLEST_CELL:
            return
        seen = GridInView(grid, self.view.bounds, self.position.size)
        self._draw(seen.edges(), styles.CELL_EDGES)
        names = svg.add(self.root, "g", **styles.CELL_NAMES)
        for middle in seen.middles() if across >= _SMALLEST_NAMED_CELL else ():
            x, y = self.view.pixel(middle)
            svg.text(names, (x, y - across / 2 + 8), grid.name(middle))

    def _draw(self, geometry: BaseGeometry, style: svg.Style) -> bool:
        if geometry.is_empty or not (data := self.view.path(geometry)):
            return False
        holed: svg.Style = {"fill_rule": "evenodd"} if data.count("M") > 1 else {}
        svg.add(self.root, "path", d=data, **{**holed, **style})
        return True

    def _draw_area(self, layer: Layer) -> None:
        area = merged(layer.shapes, 0.1 / self.view.scale) if layer.area is None else layer.area
        if layer.look == AIM and layer.label_at:
            self._draw_aim(layer.label, layer.label_at)
            return
        style, meaning = self._style_and_meaning(layer)
        if not self._draw(area, style):
            return
        self.legend.area(meaning, style)
        if layer.look == OBJECTIVE and layer.role == "guide" and layer.label_at:
            self._draw_aim(layer.label, layer.label_at)
        if layer.role == "obstacle":
            box = self.view.box(area.bounds, 2)
            small = max(box[2] - box[0], box[3] - box[1]) < 160
            bold: svg.Style = {"fill": styles.WRONG, "font_weight": 700}
            self._queue_label(1, layer.label, layer.label_at, bold, box if small else None)

    def _draw_reach_by_chance(self, layer: Layer, layers: Sequence[Layer]) -> None:
        """A plain move keeps its colour, and the odds go where no better odds reach."""
        area, (style, meaning) = layer.area or shapely.Polygon(), self._style_and_meaning(layer)
        better = [each for each in layers if each.role == "reach" and each.weight > layer.weight]
        sure = shapely.union_all([e.area for e in better if e.weight == 1 and e.look != layer.look])
        self._draw(area - sure, {**style, "stroke": "none"})
        if self._draw(area, {**style, "fill": "none"}):
            self.legend.area(meaning, style)
            taken = shapely.union_all([each.area for each in better]).buffer(2 / self.view.scale)
            own = (area - taken or area) & shapely.box(*self.view.bounds)
            top = max(shapely.get_coordinates(own).tolist(), key=lambda at: at[1], default=None)
            self._queue_label(2, percent(layer.weight), top, {"fill": style["stroke"]})

    def _outline_reach(self, layers: Sequence[Layer]) -> None:
        """A short move ends within the unit's own ground, so its edge is drawn again on top."""
        units = merged((s for layer in layers if layer.role == "unit" for s in layer.shapes), 0.05)
        for layer in layers:
            if layer.role == "reach" and layer.area:
                style = {**self._style_and_meaning(layer)[0], "fill": "none"}
                self._draw(layer.area.boundary.intersection(units), style)

    def _name_terrain(self, pieces: Sequence[Layer]) -> None:
        """Each name goes on a part of its piece that is in view and under nothing else."""
        window = shapely.box(*self.view.bounds)
        areas = [piece.area or merged(piece.shapes) for piece in pieces]
        tree = shapely.STRtree(areas)
        in_view = [area.intersection(window) for area in areas]
        named = [n for n, seen in enumerate(in_view) if seen.area * self.view.scale**2 >= 60]
        if len(named) > (room := labels.room_for(self.view.size)):
            # One more than fits, so that the legend says that some are left out.
            named = sorted(named, key=lambda n: -in_view[n].area)[: room + 1]
        for n in named:
            piece, seen = pieces[n], in_view[n]
            over = shapely.union_all([areas[other] for other in tree.query(areas[n]) if other != n])
            clear = max(shapely.get_parts(seen.difference(over) or seen), key=lambda p: p.area)
            inside = clear.centroid if clear.contains(clear.centroid) else clear.point_on_surface()
            style: svg.Style = {"font_style": "italic", "fill": "#3d444d"}
            self._queue_label(3, piece.label, (inside.x, inside.y), style)

    def _style_and_meaning(self, layer: Layer) -> tuple[svg.Style, str]:
        if layer.role == "terrain":
            return styles.terrain(layer.look), layer.look
        if layer.role == "reach":
            style = styles.reach(self.legend.series(layer.look or layer.label), layer.weight)
            return style, f"{REACH}{layer.label}"
        if layer.role == "swept":
            return styles.SWEPT, "ground passed over"
        if layer.role == "obstacle":
            return styles.OBSTACLE, "in the way"
        return styles.GUIDE, "objective" if layer.look == OBJECTIVE else layer.label

    def _draw_aim(self, words: str, at: Point) -> None:
        x, y = self.view.pixel(at)
        cross = f"M{x - 8:.1f} {y:.1f}h16M{x:.1f} {y - 8:.1f}v16"
        svg.add(self.root, "path", d=cross, stroke=svg.INK)
        svg.add(self.root, "circle", cx=x, cy=y, r=5, fill="none", stroke=svg.INK)
        self._queue_label(1, words, at, {}, self.view.box((*at, *at), 8))

    def _draw_unit(self, layer: Layer) -> None:
        view, colours = self.view, self.side_colours[layer.side]
        if not layer.shapes:
            return
        box = view.box(bounds_of(layer.shapes), 4)
        if box[2] < 0 or box[3] < 0 or box[0] > view.size[0] or box[1] > view.size[1]:
            return
        style: svg.Style = {"fill": colours.fill, "stroke": colours.edge}
        meaning, solid = self.position.sides[layer.side], False
        if layer.role == "refused":
            style, meaning = styles.REFUSED, "refused"
        elif layer.role == "ghost":
            style = {**styles.START, "stroke": colours.edge}
            meaning = "where it was" if layer.look == START else "where it would end"
        else:
            solid = True
        group = svg.add(self.root, "g", **style)
        self._draw_shapes(group, layer.shapes)
        if solid and list(layer.bases) != list(layer.shapes):
            ranks = svg.add(group, "g", fill="none", stroke=colours.detail, stroke_width=0.4)
            self._draw_shapes(ranks, layer.bases)
        self._draw_fronts(group, layer, colours, solid)
        self.legend.area(meaning, style if solid else {**style, "stroke": svg.FAINT}, first=solid)
        if solid and layer.leader:
            self._draw_leader(layer.leader, colours)
        boxes = [view.box(shape.bounds) for shape in layer.shapes]
        self._busy += boxes
        at = layer.label_at
        if sum(map(_area_of, boxes)) < 0.3 * _area_of(box):
            # The middle of a scattered unit is empty ground, so its name goes by one model.
            base = layer.leader or layer.shapes[0]
            at, box = (
                middle_of(base.bounds),
                view.box(base.bounds, 2),
            )
        if solid and layer.tag and self._uses_tags:
            self._tag_unit(layer, at and labels.nearest_in(view.bounds, at), box)
        elif solid or layer.look == START:
            style = {"font_weight": 700} if solid else {"fill": svg.FAINT}
            self._queue_label(2, layer.label, at and labels.nearest_in(view.bounds, at), style, box)
        elif layer.role == "refused":
            self._queue_label(2, layer.label, at, {"fill": styles.WRONG}, box)

    def _tag_unit(self, layer: Layer, at: Point | None, box: Bounds) -> None:
        """Write a unit's tag on its base if it fits there, and otherwise beside its `box`."""
        self.legend.tag(layer.tag, layer.label, layer.side)
        style: svg.Style = {"font_weight": 700, "fill": self.side_colours[layer.side].edge}
        across, up = (half / self.view.scale for half in labels.half_size(layer.tag))
        x, y = at or (0, 0)
        needed = shapely.box(x - across, y - up, x + across, y + up)
        if merged(layer.shapes, 0.05).contains(needed):
            label = labels.SvgLabel(layer.tag, self.view.pixel((x, y)), style, pinned=True)
            self._labels[layer.tag] = (-1, label)
        else:
            left, top, right, bottom = box
            self._queue_label(2, layer.tag, at, style, (left + 3, top + 3, right - 3, bottom - 3))

    def _draw_fronts(
        self, group: Element, layer: Layer, colours: styles.SideColours, solid: bool
    ) -> None:
        """A heavy edge with a point on it, or a tick on a round or oval base."""
        edges, ticks, points = "", "", ""
        for tick in layer.ticks:
            a, b = (self.view.pixel(point) for point in tick.points)
            ticks += svg.outline([_between(a, b, 0.45), b])
        for front in layer.fronts:
            a, b = (self.view.pixel(point) for point in front.points)
            edges += svg.outline([a, b])
            if len(layer.fronts) == 1 and (length := math.dist(a, b)) > 8:
                size = min(5.0, length / 4) / length
                x, y = _between(a, b, 0.5)
                tip = (x + (b[1] - a[1]) * size * 1.3, y - (b[0] - a[0]) * size * 1.3)
                points += svg.outline([_between(a, b, 0.5 - size), tip, _between(a, b, 0.5 + size)])
        line: svg.Style = {"stroke_dasharray": "none"}
        ink = svg.INK if solid else group.get("stroke", svg.INK)
        if edges:
            svg.add(group, "path", d=edges, stroke=ink, stroke_width=2.6 if solid else 1.5, **line)
        if points:
            svg.add(group, "path", d=points, fill=ink, stroke="none")
        if ticks and solid:
            svg.add(group, "path", d=ticks, stroke=colours.detail, stroke_width=1.3)
        if solid and edges:
            self.legend.line("front", {"stroke": svg.INK, "stroke_width": 2.6})

    def _draw_leader(self, base: Shape, colours: styles.SideColours) -> None:
        west, south, east, north = base.bounds
        x, y = self.view.pixel(middle_of(base.bounds))
        size = min(5.0, max(2.0, 0.3 * self.view.scale * min(east - west, north - south)))
        diamond = [(x - size, y), (x, y - size), (x + size, y), (x, y + size)]
        svg.add(self.root, "path", d=svg.outline(diamond, closed=True), fill=colours.detail)
        self.legend.mark("leader", "M6 6l5-5 5 5-5 5z")

    def _draw_badge(self, badge: Badge, *, beside: bool) -> None:
        """A letter on a disc, which goes `beside` a leader's diamond."""
        west, south, east, north = badge.base.bounds
        if self.view.shows(middle := middle_of(badge.base.bounds)):
            x, y = self.view.pixel(middle)
            size = min(6.5, max(4.5, 0.4 * self.view.scale * min(east - west, north - south)))
            svg.badge(self.root, (x, y + 2 * size * beside), badge.letter, size)
            self.legend.badge(badge.meaning, badge.letter)

    def _draw_shapes(self, parent: Element, shapes: Sequence[Shape]) -> None:
        view, data = self.view, ""
        for shape in shapes:
            if len(shape.points) == 1:
                x, y = (round(each, 1) for each in view.pixel(shape.points[0]))
                svg.add(parent, "circle", cx=x, cy=y, r=round(shape.radius * view.scale, 1))
            else:
                data += svg.outline(map(view.pixel, shape.points), closed=True)
        if data:
            svg.add(parent, "path", d=data)

    def _draw_path(self, layer: Layer) -> None:
        style, meaning = styles.PATH, "path"
        if layer.look == UNMEASURED:
            style, meaning = styles.UNMEASURED, "moved by the rules"
        elif layer.weight < 1:
            style, meaning = styles.FOLLOWING, "other paths"
        ink = styles.WRONG if layer.look == "refused" else svg.INK
        for shape in layer.shapes:
            points = [self.view.pixel(point) for point in shape.points]
            if path_length(points) > 1 and self._draw(shape.core, {**style, "stroke": ink}):
                self.legend.line(meaning, style)
                if layer.weight == 1:
                    self._draw_arrow(points, ink)
        if layer.label_at:
            beside = self.view.box((*layer.label_at, *layer.label_at), 3)
            self._queue_label(0, layer.label, layer.label_at, {"fill": ink}, beside)

    def _draw_arrow(self, points: Sequence[Point], ink: str) -> None:
        line = shapely.linestrings(points)
        steps = [line.interpolate(far) for far in range(0, int(line.length), 6)[:400]]
        self._busy += [Shape.circle((step.x, step.y), 3).bounds for step in steps]
        (x, y), back = points[-1], line.interpolate(max(0.0, line.length - 7))
        dx, dy = (x - back.x) * 0.45, (y - back.y) * 0.45
        head = [(back.x - dy, back.y + dx), (x, y), (back.x + dy, back.y - dx)]
        svg.add(self.root, "path", d=svg.outline(head, closed=True), fill=ink)

    def _queue_label(
        self, rank: int, words: str, at: Point | None, style: svg.Style, box: Bounds | None = None
    ) -> None:
        if words and at and self.view.shows(at):
            label = labels.SvgLabel(words, self.view.pixel(at), style, box)
            self._labels.setdefault((rank, words, label.at, box, *style.items()), (rank, label))


def _terrain_to_name(layers: Sequence[Layer]) -> list[Layer]:
    """Every piece, but one that is at an objective of the same name."""
    objectives = {fold(each.label): each.area for each in layers if each.look == OBJECTIVE}
    return [
        each
        for each in layers
        if each.role == "terrain"
        and not shapely.intersects(each.area, objectives.get(fold(each.label)))
    ]


def _with_whole_cells(layer: Layer, grid: Grid) -> Layer:
    reach = layer.area if layer.role == "reach" else None
    return replace(layer, area=filled_out(grid, reach)) if reach else layer


def _with_visible_places(layer: Layer, radius: float) -> Layer:
    reach = layer.area if layer.role == "reach" else None
    if reach and (shapely.minimum_bounding_radius(shapely.get_parts(reach)) < radius / 2).all():
        return replace(layer, area=reach.buffer(radius))
    return layer


def _with_roads_joined(layers: Sequence[Layer]) -> Sequence[Layer]:
    roads = [layer for layer in layers if (layer.role, layer.look) == ("terrain", "road")]
    network = Layer("terrain", [shape for road in roads for shape in road.shapes], look="road")
    return [*(layer for layer in layers if not any(layer is road for road in roads)), network]


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def _area_of(box: Bounds) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])
