"""The table being set up: its layers, with faults, handles and the tape over them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from drillbook.drawing import Layer, terrain_layers, unit_layer
from drillbook.editor import Item, Layout, middle, side_of
from drillbook.geometry import Shape
from drillbook.words import fold
from drillbook_tui.screens.setup.dragging import handles
from drillbook_tui.screens.setup.hand import Hand
from drillbook_tui.widgets.table import TableView, looks
from drillbook_tui.widgets.table.canvas import BOLD, REVERSE
from drillbook_tui.widgets.table.painter import Note
from drillbook_tui.widgets.table.view import ASCII

_GLYPHS = {"turning": "↻@", "resizing": "↔%", "corner": "◦o", "part": "◉O", "fault": "✗X"}


class Board(TableView):
    """Draws whatever a hand has before it."""

    def __init__(self, hand: Hand) -> None:
        super().__init__(hand.layout.position.size)
        self.hand = hand
        # The painter traces a layer only once, so those of unchanged things are kept.
        self._traced: dict[tuple[int, int], tuple[Item, Layer]] = {}

    def draw(self) -> None:
        """Show the table as it now is."""
        hand, layout = self.hand, self.hand.layout
        layers = list(self._standing(layout))
        layers.sort(key=lambda layer: (layer.role != "terrain", layer.look == "road"))
        for problem in layout.problems:
            if problem.other:
                layers.append(Layer("obstacle", layout.items[problem.other].ground))
        for ref in dict.fromkeys(problem.ref for problem in layout.problems if problem.ref):
            layers.append(Layer("refused", layout.items[ref].ground))
        if hand.chosen and hand.chosen.part is not None and hand.chosen.kind == "units":
            layers.append(Layer("ghost", layout.piece(hand.chosen).ground))
        if (tape := hand.tape()) and tape.ends:
            layers.append(Layer("path", [Shape.line(tape.ends)]))
        chosen = {hand.item.name} if hand.item else ()
        self.show(layers, layout.position.size, chosen=chosen, cursor=hand.cursor)

    def _standing(self, layout: Layout) -> Iterator[Layer]:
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

    def notes(self) -> Iterator[Note]:
        hand, layout, glyphs = self.hand, self.hand.layout, self.glyphs
        for problem in layout.problems:
            if problem.ref and problem.ref != hand.chosen:
                yield layout.items[problem.ref].pose.at, glyphs["fault"], looks.REFUSED, BOLD
        if (ref := hand.chosen) and hand.item:
            for part in hand.item.parts if ref.kind == "terrain" else ():
                yield part.pose.at, glyphs["corner"], looks.CHOSEN, BOLD
            for grip, at in handles(hand, self.viewport).items():
                yield at, glyphs[grip], looks.CHOSEN, BOLD
            if ref.part is not None:
                yield layout.piece(ref).pose.at, glyphs["part"], looks.CHOSEN, BOLD | REVERSE
        if (tape := hand.tape()) and tape.ends:
            length = f" {layout.position.show(tape.length)} "
            yield middle(tape.ends), length, looks.PATH, BOLD | REVERSE


def _layer(layout: Layout, item: Item, side: int) -> Layer:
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
