"""The game's screen: it lays out the parts, and passes keys and clicks to them."""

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
from drillbook.geometry import Point, Shape, bounds_of, convert, gap
from drillbook.model import system_of
from drillbook.orders import (
    TABLE_ORDERS,
    Completions,
    completions,
    vocabulary_of,
    without_repeated_name,
)
from drillbook.referee import refereeing
from drillbook.words import quote
from drillbook_tui.drafting.background_jobs import JobKind
from drillbook_tui.drafting.controls import Controls, unit_at
from drillbook_tui.drafting.draft_state import DraftState
from drillbook_tui.drafting.open_orders import Option, barred_options
from drillbook_tui.drafting.step_editing import has_number
from drillbook_tui.screens.dialogs import Choose, save_game
from drillbook_tui.screens.play import descriptions, keys, prompts
from drillbook_tui.screens.play.combat_questions import CombatQuestions
from drillbook_tui.screens.play.game_actions import GameActions
from drillbook_tui.screens.play.help import HelpScreen
from drillbook_tui.screens.play.order_line import OrderLine
from drillbook_tui.screens.play.replay import ReplayScreen
from drillbook_tui.screens.play.sidebar import Sidebar
from drillbook_tui.screens.play.table_layers import PlayTableView, draft_layers
from drillbook_tui.screens.rules import RulesScreen
from drillbook_tui.widgets.hints import KEY, QUIET, Hints, join_lines
from drillbook_tui.widgets.pane import Pane
from drillbook_tui.widgets.table import TableView
from drillbook_tui.widgets.table.keys import TableScreen

_WAIT_FOR_RULING = 0.04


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
        self.state = DraftState(game, self.call_later, self._changed, self._show_error)
        self.controls, self.actions = Controls(self.state), GameActions(self, self.state)
        self.line = OrderLine(self._completions, self._without_repeated_name)
        self._stale, self._pointer = False, ""
        self._followed: object = None
        self._last_error = ""
        self._held: Callable[[Point], None] = lambda point: None

    def compose(self) -> ComposeResult:
        yield Pane(id="phases")
        yield Pane(id="prompt")
        with Container(id="body"):
            yield PlayTableView(self.state)
            yield Sidebar()
        yield Pane(id="under")
        with Horizontal(id="line"):
            yield Pane(Text(">", KEY), id="caret")
            yield self.line
        yield Hints()

    def on_mount(self) -> None:
        self.table.grabs = self._grab
        self.state.reset()
        if self._first_draft:
            self.state.write(self._first_draft)
        for warning in self.game.warnings[:3]:
            self.notify(warning, severity="warning", markup=False, timeout=12)

    def on_unmount(self) -> None:
        self.state.jobs.drop()
        self.actions.autosave.close()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.focused is not self.line or action in ("stop_typing", "save", "help")

    def on_resize(self) -> None:
        self.call_after_refresh(self._changed)

    def on_descendant_focus(self) -> None:
        self._changed()

    def on_descendant_blur(self) -> None:
        self._changed()

    def _show_error(self, message: str) -> None:
        if message != self._last_error:
            self.notify(message, severity="error", markup=False, timeout=8)
            self._last_error = message
            self.set_timer(8, lambda: setattr(self, "_complaint", ""))

    def _completions(self, text: str) -> Completions:
        with suppress(InputError, PluginError), refereeing(self.game.position, "completing a word"):
            return completions(self.game.position, text)
        return Completions(len(text), ())

    def _without_repeated_name(self, text: str) -> str:
        with suppress(InputError, PluginError), refereeing(self.game.position, "reading an order"):
            return without_repeated_name(self.game.position, text)
        return text

    def _changed(self) -> None:
        """Draw once, however many changes an event makes. A ruling on its way is worth a wait."""
        self._stale = True
        self.state.jobs.pause_for_redraw()
        if self.state.jobs.busy(JobKind.DRAFT):
            self.set_timer(_WAIT_FOR_RULING, self._draw)
        else:
            self.call_later(self._draw)

    def _draw(self) -> None:
        if not self._stale or not self.query(Hints):
            return
        self._stale, state = False, self.state
        typing, hints = self.focused is self.line, [("?", "help")]
        if not typing:
            self.line.put(state.draft.text)
        try:
            with refereeing(self.game.position, "drawing the draft"):
                chosen = {state.unit.name} if state.unit else ()
                self.table.show(
                    draft_layers(state), chosen=chosen, cursor=state.aim and state.aim.at
                )
                self.query_one(Sidebar).show(state)
                hints = prompts.hints(state, self.controls.editable_order(), self.actions.own_dice)
        except (InputError, PluginError) as error:
            self._show_error(str(error))
        if typing:
            hints = [("enter", "play"), ("tab", "complete"), ("esc", "back to the table")]
        self.query_one(Hints).show(hints)
        bar = descriptions.phase_bar(self.game.position, self.size.width - 2)
        over = Text(f"{self.game.position.system.name}   Game over", "bold")
        self.query_one("#phases", Pane).show(over if state.available.outcome else bar)
        prompt, width = prompts.prompt(state), self.size.width - 2
        if prompt.cell_len <= width and (not state.draft.text or state.suggested):
            rolls = descriptions.latest_rolls(self.game.log[-1:], width)
            prompt = join_lines(prompt, rolls or prompts.combat_reminder(state))
        self.query_one("#prompt", Pane).show(prompt)
        self._draw_status()
        self._follow()

    def _draw_status(self) -> None:
        if self.focused is self.line:
            text = self.line.suggestions()
        elif self._pointer:
            text = Text(self._pointer, QUIET)
        else:
            text = prompts.overlays(self.state, self.table.drawn, self.actions.own_dice)
        self.query_one("#under", Pane).show(text, lay_out=False)

    def _follow(self) -> None:
        """Keep whatever has just changed in view: the destination, the ghost or the unit."""
        state, ruling = self.state, self.state.draft.ruling
        unit = ruling.end if ruling and ruling.end and ruling.end.ground else state.unit
        box = bounds_of(unit.ground) if unit and unit.ground else None
        box = (*state.aim.at, *state.aim.at) if state.aim else box
        if box and box != self._followed and not self.app.mouse_captured and self.table.size:
            self.table.reveal(box)
        self._followed = box

    def action_draft(self, control: str, *arguments: Any) -> None:
        try:
            with refereeing(self.game.position, "working out the keys"):
                getattr(self.controls, control)(*arguments)
        except PluginError as error:
            self._show_error(str(error))

    def action_menu(self) -> None:
        state, options = self.state, list(self.state.available.options)
        with suppress(PluginError):
            options += barred_options(self.game.position, state.unit) if state.unit else ()
        records = vocabulary_of(system_of(self.game.position)).records if state.unit else ()
        typed = [Option(m.verb, m.summary, manoeuvre=m) for m in (*TABLE_ORDERS.values(), *records)]
        options += typed

        def chosen(at: int | None) -> None:
            if at is not None and options[at] in typed:
                unit = state.unit if options[at].manoeuvre in records else None
                state.write(f"{quote(unit.name) if unit else ''} {options[at].verb} ".lstrip())
                self.action_type()
            elif at is not None:
                self.action_draft("take", options[at])

        title = f"Orders for {state.unit.name}" if state.unit else "Orders"
        self.app.push_screen(Choose(title, list(map(descriptions.option_line, options))), chosen)

    def action_add_step(self) -> None:
        with suppress(PluginError), refereeing(self.game.position, "listing the steps"):
            if (editable := self.controls.editable_order()) and (steps := editable.choices):
                then = " Then [ and ] change its number." * any(map(has_number, steps))
                self.app.push_screen(
                    Choose(f"Add a step.{then}", list(map(str, steps))),
                    lambda at: None if at is None else self.action_draft("add", steps[at]),
                )

    def action_type(self) -> None:
        state = self.state
        if not state.draft.text and state.unit:
            state.write(f"{quote(state.unit.name)} ")
        self.line.put(state.draft.text)
        self.line.action_end()
        self.set_focus(self.line)

    def action_stop_typing(self) -> None:
        self.set_focus(None)
        if self.state.draft.ruling is None:
            self.state.clear()

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != self.state.draft.text and self.focused is self.line:
            self.state.write(event.value)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        before = len(self.game.log)
        if event.value.strip():
            self.actions.play(event.value)
        if len(self.game.log) > before or not event.value.strip() or not self.is_active:
            self.set_focus(None)

    def action_play(self) -> None:
        def play() -> None:
            if self.state.draft.text.strip():
                self.actions.play(self.state.draft.text)

        self.state.once_judged(play)

    def action_combat(self) -> None:
        if self.state.available.combat:
            CombatQuestions(self.actions).ask_for_losses()
        else:
            self.notify("No combat is waiting. Any is fought in the last phase of the turn.")

    def action_next(self) -> None:
        self.state.do_in_sequence(self.actions.end_phase)

    def action_step(self, by: int) -> None:
        self.actions.go_to(len(self.game.log) + by)

    def action_own_dice(self) -> None:
        self.actions.own_dice = not self.actions.own_dice
        self._changed()

    def action_close_up(self) -> None:
        unit, table = self.state.unit, self.table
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
        self.app.push_screen(ReplayScreen(self.game, self.actions.go_to, len(self.game.log)))

    def action_rules(self) -> None:
        draft, ruling = self.state.draft, self.state.draft.ruling
        rules = [each.rule.id for each in (*(ruling.breaches if ruling else ()), *draft.why_not)]
        first = next(iter(rules), ruling.odds[0].rule.id if ruling and ruling.odds else "")
        self.app.push_screen(RulesScreen(system_of(self.game.position), first))

    def action_save(self) -> None:
        save_game(self.app, self.game, lambda path: self.actions.write_autosave())

    def leave(self, then: Callable[[], object]) -> None:
        """Go on once the game's orders are safe, or the player has agreed to lose them."""
        self.actions.leave(then)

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
        if self.state.unit_to_deploy:
            ghost = self.state.draft.ruling and self.state.draft.ruling.end
            self._held = lambda point: self.action_draft("click", point, slack)
            return bool(ghost and gap(Shape.circle(start), ghost) <= slack)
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
        self._pointer = descriptions.under_pointer(position, self.state.unit, event.point, slack)
        self._draw_status()
