"""The game's screen: it lays out the parts, and passes keys and clicks to them."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.widgets import Input

from drillbook import Game, InputError, PluginError
from drillbook.geometry import Point, Shape, bounds_of, convert
from drillbook.model import system_of
from drillbook.orders import BOOKKEEPING_ORDERS, Completions, begun_again, completions
from drillbook.referee import refereeing
from drillbook.words import quote
from drillbook_tui.drafting.controls import Controls, unit_at
from drillbook_tui.drafting.desk import Desk
from drillbook_tui.drafting.searches import Lane
from drillbook_tui.drafting.situation import Option, closed_to
from drillbook_tui.drafting.steps import has_number
from drillbook_tui.screens.dialogs import Choose, save_game
from drillbook_tui.screens.play import keys, prompts, telling
from drillbook_tui.screens.play.help import HelpScreen
from drillbook_tui.screens.play.order_line import OrderLine
from drillbook_tui.screens.play.orders import Orders
from drillbook_tui.screens.play.replay import ReplayScreen
from drillbook_tui.screens.play.scene import scene
from drillbook_tui.screens.play.sidebar import Sidebar
from drillbook_tui.screens.rules import RulesScreen
from drillbook_tui.widgets.hints import KEY, QUIET, Hints, lines
from drillbook_tui.widgets.pane import Pane
from drillbook_tui.widgets.table import TableView
from drillbook_tui.widgets.table.keys import TableScreen

_PATIENCE = 0.04


class PlayScreen(TableScreen):
    """A game being played."""

    AUTO_FOCUS = ""
    # Priority keys act before the next is read. Otherwise, on a slow machine, the letters of an
    # order would overtake the `t` before them, and each be taken for a key.
    BINDINGS = [replace(key, priority=True) for group in keys.GROUPS.values() for key in group]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (60, "-medium"), (110, "-wide")]
    DEFAULT_CSS = """
    PlayScreen #phases { height: 1; padding: 0 1; background: $panel; text-wrap: nowrap; }
    PlayScreen #prompt { height: auto; min-height: 2; max-height: 3; padding: 0 1; }
    PlayScreen #body { height: 1fr; layout: horizontal; }
    PlayScreen Sidebar { width: 29; margin-left: 1; }
    PlayScreen.-wide Sidebar { width: 39; }
    PlayScreen.-narrow #body { layout: vertical; }
    PlayScreen.-narrow Sidebar { width: 1fr; height: 45%; }
    PlayScreen #under { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    PlayScreen #line { height: 1; background: $panel; }
    PlayScreen #caret { width: 3; padding: 0 1; }
    """

    def __init__(self, game: Game, draft: str = "") -> None:
        super().__init__()
        self.game, self._first_draft = game, draft
        self.desk = Desk(game, self.call_later, self._changed, self._complain)
        self.controls, self.orders = Controls(self.desk), Orders(self, self.desk)
        self.line = OrderLine(self._completions, self._begun_again)
        self._stale, self._pointer = False, ""
        self._followed: object = None
        self._complaint = ""
        self._held: Callable[[Point], None] = lambda point: None

    def compose(self) -> ComposeResult:
        yield Pane(id="phases")
        yield Pane(id="prompt")
        with Container(id="body"):
            yield TableView(self.game.position.size)
            yield Sidebar()
        yield Pane(id="under")
        with Horizontal(id="line"):
            yield Pane(Text(">", KEY), id="caret")
            yield self.line
        yield Hints()

    def on_mount(self) -> None:
        self.table.grabs = self._grab
        self.desk.begin()
        if self._first_draft:
            self.desk.write(self._first_draft)
        for warning in self.game.warnings[:3]:
            self.notify(warning, severity="warning", markup=False, timeout=12)

    def on_unmount(self) -> None:
        self.desk.searches.drop()
        self.orders.autosave.close()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.focused is not self.line or action in ("stop_typing", "save", "help")

    def on_resize(self) -> None:
        self.call_after_refresh(self._changed)

    def on_descendant_focus(self) -> None:
        self._changed()

    def on_descendant_blur(self) -> None:
        self._changed()

    def _complain(self, message: str) -> None:
        if message != self._complaint:
            self.notify(message, severity="error", markup=False, timeout=8)
            self._complaint = message
            self.set_timer(8, lambda: setattr(self, "_complaint", ""))

    def _completions(self, text: str) -> Completions:
        with suppress(InputError, PluginError), refereeing(self.game.position, "completing a word"):
            return completions(self.game.position, text)
        return Completions(len(text), ())

    def _begun_again(self, text: str) -> str:
        with suppress(InputError, PluginError), refereeing(self.game.position, "reading an order"):
            return begun_again(self.game.position, text)
        return text

    def _changed(self) -> None:
        """Draw once, however many changes an event makes. A ruling on its way is worth a wait."""
        self._stale = True
        self.desk.searches.give_way()
        if self.desk.searches.busy(Lane.DRAFT):
            self.set_timer(_PATIENCE, self._draw)
        else:
            self.call_later(self._draw)

    def _draw(self) -> None:
        if not self._stale or not self.query(Hints):
            return
        self._stale, desk = False, self.desk
        typing, hints = self.focused is self.line, [("?", "help")]
        if not typing:
            self.line.put(desk.draft.text)
        try:
            with refereeing(self.game.position, "drawing the draft"):
                chosen = {desk.unit.name} if desk.unit else ()
                self.table.show(scene(desk), chosen=chosen, cursor=desk.aim and desk.aim.at)
                self.query_one(Sidebar).show(desk)
                hints = prompts.hints(desk, self.controls.sketch(), self.orders.own_dice)
        except (InputError, PluginError) as error:
            self._complain(str(error))
        if typing:
            hints = [("enter", "play"), ("tab", "complete"), ("esc", "back to the table")]
        self.query_one(Hints).show(hints)
        bar = telling.phase_bar(self.game.position, self.size.width - 2)
        self.query_one("#phases", Pane).show(bar)
        prompt, width = prompts.prompt(desk), self.size.width - 2
        if prompt.cell_len <= width and (not desk.draft.text or desk.suggested):
            prompt = lines(prompt, telling.latest(self.game.log[-1:], width))
        self.query_one("#prompt", Pane).show(prompt)
        self._draw_status()
        self._follow()

    def _draw_status(self) -> None:
        if self.focused is self.line:
            text = self.line.suggestions()
        elif self._pointer:
            text = Text(self._pointer, QUIET)
        else:
            text = prompts.overlays(self.desk, self.table.drawn, self.orders.own_dice)
        self.query_one("#under", Pane).show(text, lay_out=False)

    def _follow(self) -> None:
        """Keep whatever has just changed in view: the destination, the ghost or the unit."""
        desk, ruling = self.desk, self.desk.draft.ruling
        unit = ruling.end if ruling and ruling.end and ruling.end.ground else desk.unit
        box = bounds_of(unit.ground) if unit and unit.ground else None
        box = (*desk.aim.at, *desk.aim.at) if desk.aim else box
        if box and box != self._followed and not self.app.mouse_captured and self.table.size:
            self.table.reveal(box)
        self._followed = box

    def action_draft(self, control: str, *arguments: Any) -> None:
        try:
            getattr(self.controls, control)(*arguments)
        except PluginError as error:
            self._complain(str(error))

    def action_menu(self) -> None:
        desk, options = self.desk, list(self.desk.situation.options)
        with suppress(PluginError):
            options += closed_to(self.game.position, desk.unit) if desk.unit else ()
        options += [
            Option(each.verb, each.summary, manoeuvre=each)
            for each in BOOKKEEPING_ORDERS
            if desk.unit
        ]

        def chosen(at: int | None) -> None:
            if at is not None and desk.unit and options[at].manoeuvre in BOOKKEEPING_ORDERS:
                desk.write(f"{quote(desk.unit.name)} {options[at].verb} ")
                self.action_type()
            elif at is not None:
                self.action_draft("take", options[at])

        if options:
            title = f"Orders for {desk.unit.name}" if desk.unit else "Orders"
            self.app.push_screen(Choose(title, list(map(telling.option, options))), chosen)

    def action_add_step(self) -> None:
        with suppress(PluginError), refereeing(self.game.position, "listing the steps"):
            if (sketch := self.controls.sketch()) and (steps := sketch.choices):
                then = " Then [ and ] change its number." * any(map(has_number, steps))
                self.app.push_screen(
                    Choose(f"Add a step.{then}", list(map(str, steps))),
                    lambda at: None if at is None else self.action_draft("add", steps[at]),
                )

    def action_type(self) -> None:
        desk = self.desk
        if not desk.draft.text and desk.unit:
            desk.write(f"{quote(desk.unit.name)} ")
        self.line.put(desk.draft.text)
        self.line.action_end()
        self.set_focus(self.line)

    def action_stop_typing(self) -> None:
        self.set_focus(None)
        if self.desk.draft.ruling is None:
            self.desk.clear()

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != self.desk.draft.text and self.focused is self.line:
            self.desk.write(event.value)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        before = len(self.game.log)
        if event.value.strip():
            self.orders.play(event.value)
        if len(self.game.log) > before or not event.value.strip() or not self.is_active:
            self.set_focus(None)

    def action_play(self) -> None:
        def play() -> None:
            if self.desk.draft.text.strip():
                self.orders.play(self.desk.draft.text)

        self.desk.once_judged(play)

    def action_next(self) -> None:
        self.desk.in_turn(self.orders.end_phase)

    def action_step(self, by: int) -> None:
        self.orders.go_to(len(self.game.log) + by)

    def action_own_dice(self) -> None:
        self.orders.own_dice = not self.orders.own_dice
        self._changed()

    def action_close_up(self) -> None:
        unit, table = self.desk.unit, self.table
        if table.zoomed or not unit or not unit.ground:
            table.fit()
            return
        room = convert(7, "in", self.game.position.measure)
        ahead = Shape.circle(unit.pose.point(ahead=unit.depth / 2 + room), room)
        table.fit(bounds_of([ahead, *(shape.grown(room / 2) for shape in unit.ground)]))

    def action_read(self, pages: int) -> None:
        sidebar = self.query_one(Sidebar)
        sidebar.scroll_relative(y=pages * max(1, sidebar.size.height - 2), animate=False)

    def action_log(self) -> None:
        self.app.push_screen(ReplayScreen(self.game, self.orders.go_to, len(self.game.log)))

    def action_rules(self) -> None:
        draft, ruling = self.desk.draft, self.desk.draft.ruling
        rules = [each.rule.id for each in (*(ruling.breaches if ruling else ()), *draft.why_not)]
        first = next(iter(rules), ruling.odds[0].rule.id if ruling and ruling.odds else "")
        self.app.push_screen(RulesScreen(system_of(self.game.position), first))

    def action_save(self) -> None:
        save_game(self.app, self.game, lambda path: self.orders.keep())

    def leave(self, then: Callable[[], object]) -> None:
        """Go on once the game's orders are safe, or the player has agreed to lose them."""
        self.orders.leave(then)

    def action_leave(self) -> None:
        self.leave(self._close)

    def _close(self) -> None:
        self.dismiss()

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(self.game))

    def _grab(self, start: Point) -> bool:
        """Take hold of a model's ghost, or else of a unit whose turn it is."""
        position, slack = self.game.position, self.table.viewport.scale
        unit = unit_at(position, start, slack)
        if model := self.controls.ghost_at(start, 0 if unit else slack):
            self._held = partial(self.action_draft, "place", model)
        elif unit and unit.side == position.side:
            self._held = partial(self.action_draft, "drag", unit.name, start)
        else:
            return False
        return True

    def on_table_view_clicked(self, event: TableView.Clicked) -> None:
        self.set_focus(None)
        if event.button == 1:
            self.action_draft("click", event.point, self.table.viewport.scale)
        else:
            self.action_draft("face", event.point)

    def on_table_view_dragged(self, event: TableView.Dragged) -> None:
        self.set_focus(None)
        self._held(event.point)

    def on_table_view_hovered(self, event: TableView.Hovered) -> None:
        position, slack = self.game.position, self.table.viewport.scale
        self._pointer = telling.pointed(position, self.desk.unit, event.point, slack)
        self._draw_status()
