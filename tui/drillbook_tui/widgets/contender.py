"""One game's pane on the compare screen."""

from __future__ import annotations

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from drillbook.compare import Outlook, Result, Ruleset, pictures, wording
from drillbook.drawing import (
    Layer,
    action_bounds,
    move_layers,
    printable,
    terrain_layers,
    unit_layer,
    unit_layers,
)
from drillbook.geometry import Bounds, Point, Pose, convert
from drillbook_tui.widgets.hints import BAD, GOOD, NOTE, QUIET, lines
from drillbook_tui.widgets.pane import Pane
from drillbook_tui.widgets.table import TableView

_ROOM_FOR_FIGURES = 36


class ContenderPane(Vertical):
    """A table and its result. It speaks in inches from where the troops start, as all panes do."""

    DEFAULT_CSS = """
    ContenderPane {
        border: round $secondary; border-title-color: $foreground; border-title-style: bold;
    }
    ContenderPane.-chosen { border: heavy $accent; border-title-color: $accent; }
    ContenderPane Pane { height: 2; text-wrap: nowrap; text-overflow: ellipsis; }
    ContenderPane.-narrow Pane { height: 3; }
    ContenderPane.-empty TableView { display: none; }
    ContenderPane.-empty Pane { height: 1fr; text-wrap: wrap; content-align: center middle; }
    """

    def __init__(self, contender: Ruleset) -> None:
        super().__init__()
        self.contender = contender
        self.border_title = Text(printable(contender.name))
        self.table, self.summary = TableView(), Pane()
        self.outlook: Outlook | None = None
        self.result: Result | None = None
        self.busy = True

    def compose(self) -> ComposeResult:
        yield self.table
        yield self.summary

    def on_resize(self) -> None:
        self.set_class(self.size.width < _ROOM_FOR_FIGURES, "-narrow")
        self.summary.show(self._words(), lay_out=False)

    @property
    def start(self) -> Pose | None:
        """Where the troops start, if this game can set them out."""
        stage = self.outlook and self.outlook.stage
        return stage.position.unit(stage.unit).anchor if stage else None

    @property
    def inch(self) -> float:
        stage = self.outlook and self.outlook.stage
        return convert(1, "in", stage.position.measure) if stage else 1.0

    def offset_of(self, place: Point) -> Point:
        x, y, _ = self.start or Pose(0, 0)
        return (place[0] - x) / self.inch, (place[1] - y) / self.inch

    def place_of(self, offset: Point) -> Point:
        x, y, _ = self.start or Pose(0, 0)
        return x + offset[0] * self.inch, y + offset[1] * self.inch

    def extent(self, *, reach: bool) -> Bounds | None:
        """The box round everything that should be in view."""
        if not (self.outlook and (stage := self.outlook.stage)):
            return None
        layers = [*pictures.cast(stage), *(pictures.reach_layers(self.outlook) if reach else ())]
        layers += pictures.route_layers(self.result) if self.result else []
        west, south, east, north = action_bounds(stage.position, layers, margin=self.inch)
        return (*self.offset_of((west, south)), *self.offset_of((east, north)))

    def draw(self, target: Point | None, *, reach: bool) -> None:
        """Show whatever has been found so far."""
        outlook, result = self.outlook, self.result
        stage = outlook and outlook.stage
        self.set_class(not stage, "-empty")
        self.summary.show(self._words(), lay_out=False)
        if not (outlook and stage):
            return
        position = stage.position
        layers: list[Layer] = [*terrain_layers(position), *unit_layers(position)]
        layers += pictures.reach_layers(outlook) if reach else []
        if result and result.run and result.moves:
            # The panes are too small for each step's cost: the line below gives the sum.
            paths = [each for each in move_layers(result.moves) if each.role == "path"]
            layers += [Layer("path", each.shapes) for each in paths if each.weight == 1]
            layers.append(unit_layer(position, result.run.unit, "ghost"))
        cursor = self.place_of(target) if target else result.goal if result else None
        self.table.show(layers, position.size, cursor=cursor)

    def _words(self) -> Text:
        outlook, result, narrow = self.outlook, self.result, self.has_class("-narrow")
        if outlook and not outlook.stage:
            return Text(printable(outlook.note), BAD if self.contender.error else QUIET)
        if self.busy or outlook is None:
            return Text("working…", QUIET)
        if result is None:
            reach = [f"{verb} {furthest}" for verb, furthest, *_ in wording.extents(outlook)]
            rows = reach if narrow else [", ".join(reach[:2]), ", ".join(reach[2:])]
            return lines(outlook.note, *rows)
        if result.run is None:
            return Text(printable(result.note), BAD)
        done, limit = result.outcome == "done", result.limit.rule.id if result.limit else ""
        figures = wording.tally(result, brief=narrow).replace(", ", "\n", narrow)
        how = " · ".join(filter(None, (result.verbs, "" if narrow else limit)))
        return lines(
            Text(f"{'✓' if done else '✗'} {figures or 'no way'}", GOOD if done else NOTE),
            Text(printable(how if done else result.note), QUIET),
        )
