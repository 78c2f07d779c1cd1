"""The table as a widget, with zoom, pan and the mouse."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from textual import events
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from drillbook.drawing import Layer
from drillbook.geometry import Bounds, Point
from drillbook_tui.widgets.table.painter import TableNote, TerminalPainter
from drillbook_tui.widgets.table.viewport import Viewport, scale_to_fit

ASCII = "-ascii"
"""With this class on the app, tables are drawn without braille."""

NO_MEASURING = "-no-measuring"
"""With this class on the app, the game is played without measuring first, and has no rulers."""

ZOOM_STEP = 1.4
_CLOSEST = 40
_FOLLOWING_STEP = 1.15
"""A view that follows the action zooms in steps, so that it keeps still through small changes."""


class TableView(Widget):
    """Draws layers to scale. The wheel zooms and dragging pans; keys are left to the screen."""

    DEFAULT_CSS = "TableView { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        """A button was pressed and let go at a place: 1 is the left, and 3 the right."""

        view: TableView
        point: Point
        button: int = 1

    @dataclass
    class Hovered(Message):
        """The pointer moved to a place, or left the widget."""

        point: Point | None

    @dataclass
    class Dragged(Message):
        """What `grabs` took hold of at `start` is now at `point`, and is let go if `done`."""

        start: Point
        point: Point
        done: bool

    @dataclass
    class Moved(Message):
        """The user zoomed or panned. Pass `scale` and `centre` to another view's `look_at`."""

        view: TableView
        scale: float
        centre: Point

    def __init__(self, table: Point = (72, 48)) -> None:
        super().__init__()
        self.table = table
        self.drawn: tuple[Layer, ...] = ()
        self.grabs: Callable[[Point], bool] = lambda point: False
        """Whether a left drag from a place moves something there, and does not pan."""
        self.follows = True
        """Whether `follow` chooses the scale, as it does until the user zooms or pans."""
        self._chosen: Collection[str] = ()
        self._cursor: Point | None = None
        self._frame: Bounds | None = None
        self._scale: float | None = None
        self._centre: Point | None = None
        self._painted: tuple[tuple[Viewport, bool, bool], list[Strip]] | None = None
        self._pressed: tuple[Offset, Viewport, bool] | None = None
        self._painter: TerminalPainter | None = None
        self._dragging = False

    def show(
        self,
        layers: Iterable[Layer],
        table: Point | None = None,
        *,
        chosen: Collection[str] = (),
        cursor: Point | None = None,
    ) -> None:
        """Draw other layers. Units and terrain whose labels are `chosen` stand out."""
        self.table, self.drawn = table or self.table, tuple(layers)
        self._chosen, self._cursor = chosen, cursor
        was, self._painted = self._painted, None
        if was is None or was[0] != self._look:
            self.refresh()
            return
        # A nudge changes a few rows, and only those need go to the terminal.
        for y, (old, new) in enumerate(zip(was[1], self._strips(), strict=True)):
            if old != new:
                self.refresh(Region(0, y, self.size.width, 1))

    @property
    def viewport(self) -> Viewport:
        """What is in view: its `scale`, `centre`, `point_at` a cell and `cell_of` a place."""
        west, south, east, north = self._frame or (0, 0, *self.table)
        columns, rows = max(1, self.size.width), max(1, self.size.height)
        scale = self._scale or scale_to_fit(east - west, north - south, columns, rows)
        centre = self._centre or ((west + east) / 2, (south + north) / 2)
        return Viewport(columns, rows, scale, centre)

    @property
    def zoomed(self) -> bool:
        """Whether it shows anything other than the whole table."""
        return self._frame is not None or self._scale is not None

    def fit(self, frame: Bounds | None = None) -> None:
        """Keep a box in view, or the whole table, whatever the widget's size."""
        self._frame, self._scale, self._centre, self.follows = frame, None, None, False
        self.refresh()

    def look_at(self, centre: Point, scale: float) -> None:
        """Set the place in the middle, and the ground that a column covers."""
        self._centre, self._scale = centre, scale
        self.refresh()

    def follow(self, box: Bounds, readable: float) -> None:
        """Keep a box in view: on the whole table if that can be read, and otherwise closer in.

        `readable` is the most ground to a column at which it can be.
        """
        if not self.follows:
            self.reveal(box)
            return
        west, south, east, north = box
        columns, rows, scale = self.size.width, self.size.height, readable
        while scale < scale_to_fit(east - west, north - south, columns - 4, rows - 2):
            scale *= _FOLLOWING_STEP
        if scale * _FOLLOWING_STEP >= scale_to_fit(*self.table, columns, rows):
            if self.zoomed:
                self.fit()
            self.follows = True
        elif scale == self._scale:
            self.reveal(box)
        else:
            self._move_view(((west + east) / 2, (south + north) / 2), scale)

    def reveal(self, box: Bounds) -> None:
        """Pan to a box if some of it is out of view."""
        view = self.viewport
        west, south, east, north = view.bounds
        left, right = max(0, box[0]), min(self.table[0], box[2])
        bottom, top = max(0, box[1]), min(self.table[1], box[3])
        if left < west or right > east or bottom < south or top > north:
            self._move_view(((left + right) / 2, (bottom + top) / 2), view.scale)

    def zoom(self, steps: float, about: Point | None = None) -> None:
        """Zoom in, or with negative steps out, keeping a place where it is on the screen."""
        view, self.follows = self.viewport, False
        whole = scale_to_fit(*self.table, view.columns, view.rows)
        scale = max(whole / _CLOSEST, view.scale / ZOOM_STEP**steps)
        if scale >= whole * 0.999:
            self.fit()
            self.post_message(self.Moved(self, whole, self.viewport.centre))
            return
        (x, y), (cx, cy), share = about or view.centre, view.centre, scale / view.scale
        self._move_view((x + (cx - x) * share, y + (cy - y) * share), scale)

    def pan(self, east: float, north: float) -> None:
        """Move the view by so many columns and rows."""
        view, self.follows = self.viewport, False
        x, y = view.centre
        self._move_view((x + east * view.scale, y + north * 2 * view.scale), view.scale)

    def _move_view(self, centre: Point, scale: float) -> None:
        """Look at a place, but no further off the table than its edge and a margin."""

        def clamp(middle: float, half: float, side: float) -> float:
            spare = half - 4 * scale
            return side / 2 if 2 * spare >= side else min(max(middle, spare), side - spare)

        x = clamp(centre[0], self.size.width * scale / 2, self.table[0])
        y = clamp(centre[1], self.size.height * scale, self.table[1])
        self.look_at((x, y), scale)
        self.post_message(self.Moved(self, scale, (x, y)))

    def notes(self) -> Iterable[TableNote]:
        """Text for a subclass to write on the table. It is asked for at each `show` and zoom."""
        return ()

    @property
    def _look(self) -> tuple[Viewport, bool, bool]:
        return (self.viewport, self.app.has_class(ASCII), not self.app.has_class(NO_MEASURING))

    def _strips(self) -> list[Strip]:
        look = view, plain, ruled = self._look
        if self._painted is None or self._painted[0] != look:
            painter = TerminalPainter(view, plain, self._chosen, self._painter, ruled=ruled)
            self._painter = painter
            self._painted = look, painter.paint(self.table, self.drawn, self._cursor, self.notes())
        return self._painted[1]

    def render_line(self, y: int) -> Strip:
        strips = self._strips()
        return strips[y] if y < len(strips) else Strip.blank(self.size.width, self.rich_style)

    def _cell(self, event: events.MouseEvent) -> Offset:
        return event.screen_offset - self.content_region.offset

    def on_mouse_down(self, event: events.MouseDown) -> None:
        cell, view = self._cell(event), self.viewport
        self._pressed = (cell, view, event.button == 1 and self.grabs(view.point_at(*cell)))
        self._dragging = False
        self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        cell = self._cell(event)
        if self._pressed is None:
            self.post_message(self.Hovered(self.viewport.point_at(*cell)))
            return
        start, view, grabbed = self._pressed
        self._dragging |= cell != start
        if self._dragging and grabbed:
            self.post_message(self.Dragged(view.point_at(*start), view.point_at(*cell), False))
        elif self._dragging:
            self.follows = False
            (x, y), (east, south) = view.centre, cell - start
            self._move_view((x - east * view.scale, y + south * 2 * view.scale), view.scale)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        if self._pressed is None:
            return
        (start, view, grabbed), self._pressed = self._pressed, None
        point = view.point_at(*self._cell(event))
        if not self._dragging:
            self.post_message(self.Clicked(self, point, event.button or 1))
        elif grabbed:
            self.post_message(self.Dragged(view.point_at(*start), point, True))

    def on_leave(self) -> None:
        self.post_message(self.Hovered(None))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.zoom(1, self.viewport.point_at(*self._cell(event)))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.zoom(-1, self.viewport.point_at(*self._cell(event)))
