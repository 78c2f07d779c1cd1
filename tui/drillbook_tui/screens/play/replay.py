"""The log, with the table as it stood at each order."""

from collections.abc import Callable, Iterator

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import OptionList

from drillbook import Game, Rule, Ruling
from drillbook.authoring import unmet_expectations
from drillbook.drawing import DrawnMove, Layer, action_bounds, ruling_layers
from drillbook.game import history_of, save_file_of
from drillbook.model import system_of
from drillbook_tui.screens.play import descriptions
from drillbook_tui.screens.play.log_entries import LogEntry, expectations, is_example, log_entries
from drillbook_tui.screens.play.table_layers import position_layers
from drillbook_tui.screens.play.table_view import readable_scale
from drillbook_tui.screens.rules import RulesScreen
from drillbook_tui.widgets.hints import BAD, GOOD, QUIET, Hints, join_lines
from drillbook_tui.widgets.pane import Pane
from drillbook_tui.widgets.table import TableView
from drillbook_tui.widgets.table.keys import TableScreen

LOG_KEYS = [
    Binding("left,up", "step(-1)", "Step back an order", id="step-back"),
    Binding("right,down,space", "step(1)", "Step on an order", id="step-on"),
    Binding("pageup", "step(-10)", "Step back ten", id="page-back"),
    Binding("pagedown", "step(10)", "Step on ten", id="page-on"),
    Binding("home", "jump(0)", "Go to the start", id="start"),
    Binding("end", "jump(-1)", "Go to the last order", id="last"),
    Binding("enter", "play_on", "Play on from here", id="play-on"),
    Binding("b", "rules", "Browse the rules, from the one that decided", id="log-rules"),
    Binding("escape,q,l", "dismiss", "Go back, and change nothing", id="close-log"),
]


class ReplayScreen(TableScreen):
    """Looking changes nothing. `play_on` is told how many orders to keep, and any to draft.

    With no `play_on`, as for a friend's moves, no order can be taken back from here.
    """

    AUTO_FOCUS = ""
    BINDINGS = [*LOG_KEYS]
    DEFAULT_CSS = """
    ReplayScreen #about { max-height: 25%; padding: 0 1; }
    ReplayScreen > Horizontal { height: 1fr; }
    ReplayScreen Vertical { width: 42%; max-width: 48; margin: 0 1; }
    ReplayScreen OptionList { height: auto; max-height: 45%; margin-top: 1; }
    ReplayScreen VerticalScroll { height: 1fr; }
    """

    def __init__(self, game: Game, play_on: Callable[[int, str], None] | None, at: int) -> None:
        super().__init__()
        self.game, self.play_on, self.entries = game, play_on, list(log_entries(game))
        self._first = next(n for n, each in enumerate(self.entries) if each.played == at)
        self._example = is_example(game)

    def compose(self) -> ComposeResult:
        orders = (descriptions.played_order(m.before, m.ruling) for m in self.entries if m.ruling)
        about = save_file_of(self.game).scenario.description
        yield Pane(id="phases")
        if self._example:
            title = self.game.title and f"{self.game.title}. "
            yield Pane(Text.assemble((title, "bold"), about), id="about")
        with Horizontal():
            yield TableView(self.game.position.size)
            with Vertical():
                yield OptionList(Text("The start", QUIET), *orders)
                with VerticalScroll(can_focus=False):
                    yield Pane(id="outcome", classes="titled")
        yield Hints(
            ("←→", "step"),
            ("enter", "play on from here" if self.play_on else "play on"),
            ("b", "rule"),
            ("+ -", "zoom"),
            ("home end", "first, last"),
            ("esc", "back"),
        )

    def on_mount(self) -> None:
        self.query_one(OptionList).can_focus = False
        self.action_jump(self._first)

    def on_resize(self) -> None:
        self.on_option_list_option_highlighted()

    @property
    def at(self) -> int:
        """Which entry is on show."""
        return self.query_one(OptionList).highlighted or 0

    def action_step(self, by: int) -> None:
        self.action_jump(min(max(0, self.at + by), len(self.entries) - 1))

    def action_jump(self, to: int) -> None:
        self.query_one(OptionList).highlighted = to % len(self.entries)

    def action_play_on(self) -> None:
        _, ruling, _, played = self.entries[self.at]
        if self.is_active:
            self.dismiss()
            if self.play_on:
                self.play_on(played, ruling.order if ruling and not ruling.legal else "")

    def action_rules(self) -> None:
        rule = _deciding_rule(self.entries[self.at].ruling)
        self.app.push_screen(RulesScreen(system_of(self.game.position), rule.id if rule else ""))

    def on_option_list_option_highlighted(self) -> None:
        before, ruling, after, _ = entry = self.entries[self.at]
        layers = list(ruling_layers(before, ruling)) if ruling else []
        if ruling and ruling.legal:
            layers = [layer for layer in layers if layer.role in ("swept", "path")]
        self._follow(DrawnMove(ruling, before, after) if ruling and ruling.unit else None, layers)
        self.table.show(position_layers(after, layers), chosen={ruling.unit} if ruling else ())
        self.query_one("#phases", Pane).show(descriptions.phase_bar(after, self.size.width - 2))
        title = f"Order {self.at} of {len(self.entries) - 1}" if ruling else "The start"
        self.query_one("#outcome", Pane).show(join_lines(*self._details(entry)), title)

    def _follow(self, move: DrawnMove | None, layers: list[Layer]) -> None:
        """Keep a unit's order in view, and otherwise the whole table."""
        position = self.game.position
        if self.table.size and (move or self.table.follows):
            box = action_bounds(move.after, layers, [move]) if move else (0, 0, *position.size)
            self.table.follow(box, readable_scale(position))

    def _details(self, entry: LogEntry) -> Iterator[Text]:
        ruling = entry.ruling
        if ruling is None:
            yield from map(descriptions.event_line, history_of(self.game).opening_events)
            yield Text("Step through the orders with →." * (len(self.entries) > 1), QUIET)
            return
        order = descriptions.played_order(entry.before, ruling)
        if order.cell_len >= self.query_one(OptionList).size.width:
            yield order
        if ruling.unit:
            yield descriptions.verdict(ruling)
        yield descriptions.result_lines(ruling)
        if not ruling.events:
            yield from (Text(f"· {remark.message}") for remark in ruling.remarks)
        if self._example and entry is self.entries[-1]:
            yield from self._expected()
        if rule := _deciding_rule(ruling):
            yield Text(f"{rule.id}: {rule.summary}", QUIET)

    def _expected(self) -> Iterator[Text]:
        if faults := list(unmet_expectations(self.game)):
            yield Text("✗ Not as expected", f"bold {BAD}")
            yield from map(Text, faults)
        else:
            yield Text("✓ It ends as expected", f"bold {GOOD}")
            yield from map(Text, expectations(save_file_of(self.game).scenario.expect))


def _deciding_rule(ruling: Ruling | None) -> Rule | None:
    """The rule that refused an order or, failing that, had the last word on it."""
    if ruling is None:
        return None
    rules = [each.rule for each in ruling.remarks] + [each.rule for each in ruling.events]
    return ruling.breaches[0].rule if ruling.breaches else rules[-1] if rules else None
