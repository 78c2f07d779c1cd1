"""Several games' panes in a grid, all showing the same ground at one scale."""

import math
from collections.abc import Sequence

from textual.containers import Grid

from drillbook.geometry import Point, joined_bounds, middle_of
from drillbook_tui.widgets.ruleset_pane import RulesetPane
from drillbook_tui.widgets.table import TableView
from drillbook_tui.widgets.table.view import ZOOM_STEP
from drillbook_tui.widgets.table.viewport import scale_to_fit

Camera = tuple[Point, float]
"""The middle of every pane and the width of a cell, in inches from where the troops start."""


class SideBySide(Grid):
    """Keeps the action and any `target` in view, until the user zooms or pans."""

    DEFAULT_CSS = "SideBySide { height: 1fr; }"

    def __init__(self, panes: Sequence[RulesetPane]) -> None:
        super().__init__(*panes)
        self.panes, self.reach = panes, True
        self.target: Point | None = None
        """Inches east and north of where the troops start."""
        self._camera: Camera | None = None
        self.styles.grid_size_columns = len(panes)

    @property
    def shown(self) -> list[RulesetPane]:
        return [pane for pane in self.panes if pane.display]

    def pane_of(self, table: TableView) -> RulesetPane:
        return next(pane for pane in self.panes if pane.table is table)

    def on_resize(self) -> None:
        """As many columns as leave the squarest tables."""
        count, (width, height) = len(self.shown), self.size

        def room(columns: int) -> float:
            return min(width / columns - 2, 2 * (height / math.ceil(count / columns) - 4))

        self.styles.grid_size_columns = max(range(1, count + 1), key=room)
        self.call_after_refresh(self._apply_camera)

    def draw(self, panes: Sequence[RulesetPane] | None = None) -> None:
        """Redraw some panes, or all."""
        for pane in self.shown if panes is None else panes:
            pane.draw(self.target, reach=self.reach)
        self._apply_camera()
        self.call_after_refresh(self._apply_camera)

    def zoom(self, steps: int) -> None:
        if view := self._current_camera():
            self._set_camera((view[0], min(max(view[1] / ZOOM_STEP**steps, 0.02), 20)))

    def pan(self, east: int, north: int) -> None:
        if view := self._current_camera():
            (x, y), scale = view
            self._set_camera(((x + east * scale / 2, y + north * scale), scale))

    def fit(self) -> None:
        self._set_camera(None)

    def on_table_view_moved(self, moved: TableView.Moved) -> None:
        pane = self.pane_of(moved.view)
        self._set_camera((pane.offset_of(moved.centre), moved.scale / pane.inch))

    def _set_camera(self, camera: Camera | None) -> None:
        self._camera = camera
        self._apply_camera()

    def _current_camera(self) -> Camera | None:
        panes = [pane for pane in self.shown if pane.start and pane.table.size.area]
        boxes = [box for pane in panes if (box := pane.extent(reach=self.reach))]
        if self._camera or not boxes:
            return self._camera
        if self.target:
            x, y = self.target
            boxes.append((x - 1, y - 1, x + 1, y + 1))
        box = west, south, east, north = joined_bounds(boxes)
        scale = max(scale_to_fit(east - west, north - south, *pane.table.size) for pane in panes)
        return middle_of(box), scale

    def _apply_camera(self) -> None:
        if view := self._current_camera():
            for pane in self.shown:
                pane.table.look_at(pane.place_of(view[0]), view[1] * pane.inch)
