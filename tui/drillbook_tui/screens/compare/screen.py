"""Games next to each other on one drill or position, at one scale."""

from asyncio import to_thread
from collections.abc import Sequence

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.worker import get_current_worker

from drillbook import Game
from drillbook.compare import (
    ComparisonCase,
    Ruleset,
    find_rulesets,
    read_drills,
    solve,
    solve_reach,
)
from drillbook.drawing import printable
from drillbook.geometry import Point, Pose, show
from drillbook_tui.screens.compare.keys import KEYS, help_screen
from drillbook_tui.screens.dialogs import Choose, errors_shown
from drillbook_tui.screens.play import PlayScreen
from drillbook_tui.widgets.close_once_screen import CloseOnceScreen
from drillbook_tui.widgets.hints import KEY, QUIET, Hints, join_lines
from drillbook_tui.widgets.pane import Pane
from drillbook_tui.widgets.ruleset_pane import RulesetPane
from drillbook_tui.widgets.side_by_side import SideBySide
from drillbook_tui.widgets.table import TableView
from drillbook_tui.widgets.table.view import ASCII

_TURNS = (None, 0.0, 90.0, 180.0, 270.0)


class CompareScreen(CloseOnceScreen[None]):
    """By default, every installed game on the bundled drills."""

    BINDINGS = [*KEYS]
    DEFAULT_CSS = """
    CompareScreen #banner, CompareScreen #detail { padding: 0 1; text-overflow: ellipsis; }
    CompareScreen #detail { height: 2; }
    CompareScreen.-tall #detail { height: 4; }
    """
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]

    def __init__(self, games: Sequence[Ruleset] = (), cases: Sequence[ComparisonCase] = ()) -> None:
        super().__init__()
        self.panes = [RulesetPane(each) for each in games or find_rulesets()]
        self.cases = cases or list(map(ComparisonCase.of_drill, read_drills()))
        self.grid, self.index, self.chosen = SideBySide(self.panes), 0, self.panes[0]
        self.turn: float | None = None
        """How far clockwise the troops are to have turned at the target."""

    def compose(self) -> ComposeResult:
        yield Pane(id="banner")
        yield self.grid
        yield Pane(id="detail")
        several = [("n p", "drill")] if len(self.cases) > 1 else []
        hints = [("←↑↓→", "target"), *several, ("tab", "game"), ("enter", "replay"), ("?", "keys")]
        yield Hints(*hints, ("f", "facing"), ("x", "hide"), ("+ -", "zoom"), ("q", "leave"))

    def on_mount(self) -> None:
        self._solve_all()

    def _solve_all(self) -> None:
        case = self.cases[self.index]
        if self.grid.target and (start := next(filter(None, (p.start for p in self.panes)), None)):
            case = case.with_aim(Pose(0, 0, start.facing).local(self.grid.target), self.turn)
        for pane in self.panes:
            pane.busy = True
        asked = sorted(self.grid.shown, key=lambda pane: pane is not self.chosen)
        self._search(case, asked)
        self._draw()

    @work(exclusive=True)
    async def _search(self, case: ComparisonCase, panes: Sequence[RulesetPane]) -> None:
        """Every pane's reach first, since that is quicker. A newer search cancels this one."""
        worker, drill = get_current_worker(), case.drill

        def cancelled() -> bool:
            return worker.is_cancelled

        for pane in panes:
            if not pane.reached:
                pane.reached = await to_thread(
                    solve_reach, case.make_setup, pane.ruleset, cancelled
                )
                self._draw([pane])
        for pane in panes:
            asked = (pane.ruleset, case.make_setup, cancelled)
            pane.result = await to_thread(solve, drill, *asked) if drill else None
            pane.busy = False
            self._draw([pane])

    def _draw(self, panes: Sequence[RulesetPane] | None = None) -> None:
        for pane in self.panes:
            pane.set_class(pane is self.chosen, "-chosen")
        self.grid.draw(panes)
        self.query_one("#banner", Pane).show(self._banner(), lay_out=False)
        self.query_one("#detail", Pane).show(self._detail(), lay_out=False)

    def _banner(self) -> Text:
        case, count = self.cases[self.index], len(self.cases)
        about = case.drill.caption if case.drill else "Move the target to plan a route."
        if self.grid.target:
            east, north = self.grid.target
            about = f"Target: {show(abs(east))} in {'west' if east < 0 else 'east'}"
            about += f", {show(abs(north))} in {'south' if north < 0 else 'north'}"
            about += "" if self.turn is None else f", turned {show(self.turn)}°"
        place = f" {self.index + 1}/{count}" if count > 1 else ""
        return Text.assemble((printable(case.title), KEY), (place, QUIET), "  ", printable(about))

    def _detail(self) -> Text:
        """The chosen game's orders, its limit, and what did not translate."""
        reached, result = self.chosen.reached, None if self.chosen.busy else self.chosen.result
        limit = result and result.limit
        notes = [*(result.notes if result else ()), *(reached.notes if reached else ())]
        return join_lines(
            printable("; ".join(result.orders)) if result else None,
            Text(printable(f"{limit.rule.id}: {limit.message}"), QUIET) if limit else None,
            Text(printable("; ".join(dict.fromkeys(filter(None, notes)))), QUIET),
        )

    def _set_target(self, target: Point) -> None:
        self.grid.target = (round(target[0] * 4) / 4, round(target[1] * 4) / 4)
        self._solve_all()

    def on_table_view_clicked(self, click: TableView.Clicked) -> None:
        self.chosen = self.grid.pane_of(click.view)
        self._set_target(self.chosen.offset_of(click.point))

    def action_nudge(self, east: float, north: float) -> None:
        """The first nudge starts from where the chosen game's troops ended."""
        pane = self.chosen
        run = pane.result and pane.result.run
        x, y = self.grid.target or (pane.offset_of(run.unit.anchor.at) if run else (0.0, 0.0))
        if any(each.start for each in self.panes):
            self._set_target((x + east, y + north))

    def action_face(self) -> None:
        self.turn = _TURNS[(_TURNS.index(self.turn) + 1) % len(_TURNS)]
        self.action_nudge(0, 0)

    def action_untarget(self) -> None:
        self.grid.target = self.turn = None
        self._solve_all()

    def action_step(self, by: int) -> None:
        self.index = (self.index + by) % len(self.cases)
        self.grid.fit()
        for pane in self.panes:
            pane.reached = pane.result = None
        self.action_untarget()

    def action_list(self) -> None:
        question = Choose("Drills", [printable(each.title) for each in self.cases])
        question.then(lambda at: self.action_step(at - self.index))

    def action_choose(self, by: int) -> None:
        self.chosen = self.grid.shown[
            (self.grid.shown.index(self.chosen) + by) % len(self.grid.shown)
        ]
        self._draw()

    def action_hide(self) -> None:
        if len(self.grid.shown) > 1:
            hidden = self.chosen
            self.action_choose(1)
            hidden.display = False
            self.grid.on_resize()

    def action_unhide(self) -> None:
        for pane in self.panes:
            pane.display = True
        self.grid.on_resize()
        self._solve_all()

    def action_reach(self) -> None:
        self.grid.reach = not self.grid.reach
        self._draw()

    def action_zoom(self, steps: int) -> None:
        self.grid.zoom(steps)

    def action_pan(self, east: int, north: int) -> None:
        self.grid.pan(east, north)

    def action_fit(self) -> None:
        self.grid.fit()

    def action_ascii(self) -> None:
        self.app.toggle_class(ASCII)
        self._draw()

    def action_help(self) -> None:
        self.app.push_screen(help_screen())

    def action_replay(self) -> None:
        reached, result = self.chosen.reached, self.chosen.result
        if self.chosen.busy or not (reached and reached.setup):
            return
        with errors_shown(self.app):
            game = result.open() if result else reached.ruleset.load(reached.setup.scenario)
            self._replay(game, len(result.orders) if result else 0)

    def _replay(self, game: Game, orders: int) -> None:
        for _ in range(orders):
            game.undo()
        self.workers.cancel_node(self)
        unfinished = any(pane.busy for pane in self.grid.shown)
        self.app.push_screen(PlayScreen(game), lambda _: self._solve_all() if unfinished else None)
        if orders:
            self.notify("Press r to play its orders, one at a time.", timeout=4)
