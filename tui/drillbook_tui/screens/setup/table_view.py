"""The table being set up: its layers, with faults, handles and the tape over them."""

from collections.abc import Iterator
from dataclasses import replace

from drillbook.drawing import Layer, grid_layers, mission_layers, terrain_layers, unit_layer
from drillbook.editor import Layout, TableItem, middle, side_of
from drillbook.geometry import Shape
from drillbook.words import fold
from drillbook_tui.screens.setup.dragging import handles
from drillbook_tui.screens.setup.selection import TableSelection
from drillbook_tui.widgets.table import TableView, looks
from drillbook_tui.widgets.table.canvas import BOLD, REVERSE
from drillbook_tui.widgets.table.painter import TableNote
from drillbook_tui.widgets.table.view import ASCII

_GLYPHS = {"turning": "↻@", "resizing": "↔%", "corner": "◦o", "part": "◉O", "fault": "✗X"}


class SetupTableView(TableView):
    """Draws the table being set up, and what is chosen on it."""

    def __init__(self, selection: TableSelection) -> None:
        super().__init__(selection.layout.position.size)
        self.selection = selection
        # The painter traces a layer only once, so those of unchanged things are kept.
        self._traced: dict[tuple[int, int], tuple[TableItem, Layer]] = {}

    def draw(self) -> None:
        """Show the table as it now is."""
        selection, layout = self.selection, self.selection.layout
        layers = list(self._item_layers(layout))
        layers[:0] = grid_layers(layout.position)
        layers.sort(key=lambda layer: (layer.role != "terrain", layer.look == "road"))
        layers += mission_layers(layout.position)
        for problem in layout.problems:
            if problem.other:
                layers.append(Layer("obstacle", layout.items[problem.other].ground))
        for ref in dict.fromkeys(problem.ref for problem in layout.problems if problem.ref):
            layers.append(Layer("refused", layout.items[ref].ground))
        if (
            selection.chosen
            and selection.chosen.part is not None
            and selection.chosen.kind == "units"
        ):
            layers.append(Layer("ghost", layout.piece(selection.chosen).ground))
        if (tape := selection.tape()) and tape.ends:
            layers.append(Layer("path", [Shape.line(tape.ends)]))
        chosen = {selection.item.name} if selection.item else ()
        self.show(layers, layout.position.size, chosen=chosen, cursor=selection.cursor)

    def _item_layers(self, layout: Layout) -> Iterator[Layer]:
        before, self._traced = self._traced, {}
        sides = {fold(side): n for n, side in enumerate(layout.sides)}
        for item in layout.items.values():
            key = (id(item), sides.get(side_of(item.entry), 0))
            self._traced[key] = before.get(key) or (item, _layer(layout, item, key[1]))
            yield self._traced[key][1]

    @property
    def glyphs(self) -> dict[str, str]:
        """What the handles and other marks are drawn with."""
        return {name: both[self.app.has_class(ASCII)] for name, both in _GLYPHS.items()}

    def notes(self) -> Iterator[TableNote]:
        selection, layout, glyphs = self.selection, self.selection.layout, self.glyphs
        for problem in layout.problems:
            if problem.ref and problem.ref != selection.chosen:
                yield layout.items[problem.ref].pose.at, glyphs["fault"], looks.REFUSED, BOLD
        if (ref := selection.chosen) and selection.item:
            for part in selection.item.parts if ref.kind == "terrain" else ():
                yield part.pose.at, glyphs["corner"], looks.CHOSEN, BOLD
            for grip, at in handles(selection, self.viewport).items():
                yield at, glyphs[grip], looks.CHOSEN, BOLD
            if ref.part is not None:
                yield layout.piece(ref).pose.at, glyphs["part"], looks.CHOSEN, BOLD | REVERSE
        if (tape := selection.tape()) and tape.ends:
            length = f" {layout.position.show(tape.length)} "
            yield middle(tape.ends), length, looks.PATH, BOLD | REVERSE


def _layer(layout: Layout, item: TableItem, side: int) -> Layer:
    """A thing as it is drawn in play, or its rough shape if it is faulty."""
    position = layout.position
    if item.unit and item.unit.ground:
        return replace(unit_layer(replace(position, sides=(item.unit.side,)), item.unit), side=side)
    if item.terrain:
        alone = replace(position, _table=replace(position._table, terrain=(item.terrain,)))
        return next(terrain_layers(alone))
    if item.models:
        return Layer("unit", item.ground, item.name, item.pose.at, side=side, weight=0.55)
    return Layer("terrain", item.ground, item.name, item.pose.at, look="open")
