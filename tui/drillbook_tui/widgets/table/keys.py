"""The keys that zoom and pan, for any screen with one table."""

from textual.binding import Binding
from textual.containers import VerticalScroll

from drillbook_tui.widgets.close_once_screen import CloseOnceScreen
from drillbook_tui.widgets.table.view import ASCII, TableView

ARROW_KEYS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}
VIEW_KEYS = [
    Binding("plus,equals_sign", "zoom(1)", "Zoom in", id="zoom-in"),
    Binding("minus", "zoom(-1)", "Zoom out", id="zoom-out"),
    Binding("0", "fit", "Show the whole table", id="fit"),
    Binding("w", "pan(0, 4)", "Pan north", id="pan-north"),
    Binding("a", "pan(-8, 0)", "Pan west", id="pan-west"),
    Binding("s", "pan(0, -4)", "Pan south", id="pan-south"),
    Binding("d", "pan(8, 0)", "Pan east", id="pan-east"),
    Binding("A", "ascii", "Draw in ASCII, or in braille", id="ascii"),
]


class TableScreen(CloseOnceScreen[None]):
    """A screen whose table answers to the `VIEW_KEYS`."""

    BINDINGS = [*VIEW_KEYS]

    @property
    def table(self) -> TableView:
        """Its table."""
        return self.query_one(TableView)

    def action_zoom(self, steps: int) -> None:
        self.table.zoom(steps)

    def action_fit(self) -> None:
        self.table.fit()

    def action_pan(self, east: int, north: int) -> None:
        self.table.pan(east, north)

    def action_read(self, pages: int) -> None:
        """Scroll the text beside the table."""
        side = self.query_one(VerticalScroll)
        side.scroll_relative(y=pages * max(1, side.size.height - 2), animate=False)

    def action_ascii(self) -> None:
        self.app.toggle_class(ASCII)
        self.table.refresh()
