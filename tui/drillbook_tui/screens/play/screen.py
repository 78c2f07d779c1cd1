"""The game's screen: it lays out the parts, and passes keys and clicks to them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Horizontal

from drillbook import Game, InputError, PluginError
from drillbook.model import DESTROYED, system_of
from drillbook.referee import refereeing
from drillbook.words import fold, quote
from drillbook_tui.drafting.background_jobs import JobKind
from drillbook_tui.drafting.controls import Controls
from drillbook_tui.drafting.draft import Draft
from drillbook_tui.drafting.draft_state import DraftState
from drillbook_tui.drafting.step_editing import has_number
from drillbook_tui.screens.dialogs import offer
from drillbook_tui.screens.play import descriptions, keys, prompts
from drillbook_tui.screens.play.ask_screen import AskScreen
from drillbook_tui.screens.play.combat_questions import CombatQuestions
from drillbook_tui.screens.play.exposure import ask_for_a_safer_place, exposure_warning
from drillbook_tui.screens.play.game_actions import GameActions
from drillbook_tui.screens.play.help import help_for
from drillbook_tui.screens.play.mouse import Mouse
from drillbook_tui.screens.play.opponent import Opponent, Solo
from drillbook_tui.screens.play.order_line import OrderLine
from drillbook_tui.screens.play.order_menu import order_menu
from drillbook_tui.screens.play.replay import ReplayScreen
from drillbook_tui.screens.play.sidebar import Sidebar
from drillbook_tui.screens.play.table_view import PlayTableView
from drillbook_tui.screens.play.unit_list import ChooseUnit
from drillbook_tui.screens.rules import RulesScreen
from drillbook_tui.widgets.hints import KEY, NOTE, QUIET, Hints, join_lines
from drillbook_tui.widgets.pane import Pane
from drillbook_tui.widgets.table import TableView
from drillbook_tui.widgets.table.keys import TableScreen
from drillbook_tui.widgets.table.view import NO_MEASURING

_WAIT_FOR_RULING = 0.04


class PlayScreen(TableScreen):
    """A game being played."""

    AUTO_FOCUS = ""
    # Priority keys act before the next is read. Otherwise, on a slow machine, the letters of an
    # order would overtake the `t` before them, and each be taken for a key. It is also why a key
    # can wait for a ruling: the keys after it wait too, while the screen goes on drawing.
    BINDINGS = [replace(key, priority=True) for group in keys.GROUPS.values() for key in group]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (60, "-medium"), (110, "-wide")]
    DEFAULT_CSS = """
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

    def __init__(self, game: Game, draft: str = "", solo: Solo | None = None) -> None:
        super().__init__()
        self.game, self._first_draft = game, draft
        self.state = DraftState(game, self.call_later, self._changed, self._show_error)
        self.controls, self.actions = Controls(self.state), GameActions(self, self.state)
        self.opponent = Opponent(self.actions, solo or Solo())
        self.line = OrderLine(game)
        self._stale, self._pointer = False, ""
        self._view = PlayTableView(self.state)
        self._last_error = ""
        self._mouse = Mouse(self._view, self.controls, self.action_draft, self.action_ask)

    def compose(self) -> ComposeResult:
        yield Pane(id="phases")
        yield Pane(id="prompt")
        with Container(id="body"):
            yield self._view
            yield Sidebar()
        yield Pane(id="under")
        with Horizontal(id="line"):
            yield Pane(Text(">", KEY), id="caret")
            yield self.line
        yield Hints()

    def on_mount(self) -> None:
        self.state.measuring = not self.app.has_class(NO_MEASURING)
        self.state.reset()
        if self._first_draft:
            self.state.write(self._first_draft)
        for warning in self.game.warnings[:3]:
            self.notify(warning, severity="warning", markup=False, timeout=12)

    def on_unmount(self) -> None:
        self.state.jobs.drop()
        self.actions.autosave.close()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.focused is not self.line or action in ("play", "escape", "save", "help")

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
            self.set_timer(8, lambda: setattr(self, "_last_error", ""))

    def _changed(self) -> None:
        """Draw once, however many changes an event makes. A ruling on its way is worth a wait."""
        self._stale = True
        self.opponent.follow_the_game()
        self.state.jobs.pause_for_redraw()
        if self.state.judging:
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
                self._view.show_draft()
                self.query_one(Sidebar).show(state, self.table.viewport.centre)
                hints = prompts.hints(state, self.controls.editable_order(), self.actions.own_dice)
        except (InputError, PluginError) as error:
            self._show_error(str(error))
        if typing:
            hints = [("enter", "play"), ("tab", "complete"), ("esc", "back to the table")]
        self.query_one(Hints).show(hints)
        caret = Text("…", QUIET) if state.judging else Text(">", KEY)
        self.query_one("#caret", Pane).show(caret, lay_out=False)
        bar = descriptions.phase_bar(self.game.position, self.size.width - 2)
        over = Text(f"{self.game.position.system.name}   Game over", "bold")
        self.query_one("#phases", Pane).show(over if state.available.outcome else bar)
        prompt, width = prompts.prompt(state), self.size.width - 2
        if computers := self.opponent.prompt():
            prompt = computers
        elif prompt.cell_len <= width and (not state.draft.text or state.suggested):
            rolls = descriptions.latest_rolls(self.game.log[-1:], width)
            prompt = join_lines(prompt, rolls or prompts.combat_reminder(state))
        elif prompt.cell_len <= width:
            prompt = join_lines(prompt, exposure_warning(state, width))
        self.query_one("#prompt", Pane).show(prompt)
        self._draw_status()

    def _draw_status(self, work: str = "") -> None:
        """The line under the table. Its right-hand end says what is being worked out."""
        if self.focused is self.line:
            text = self.line.suggestions()
        elif self._pointer:
            text = Text(self._pointer, QUIET)
        else:
            overlays = prompts.overlays(self.state, self.table.drawn, self.actions.own_dice)
            text = Text("   ").join(filter(None, (self._view.hint, overlays)))
        if work := work or self.state.jobs.under_way:
            text.truncate(max(0, self.size.width - len(work) - 4), overflow="ellipsis", pad=True)
            text.append(f" {work}…", NOTE)
        self.query_one("#under", Pane).show(text, lay_out=False)

    async def _say_it_is_playing(self) -> None:
        """Nothing is drawn while an order is played, which may take a while."""
        self._draw_status("playing")
        await self.wait_for_refresh()
        self._changed()

    def action_draft(self, control: str, *arguments: Any) -> None:
        try:
            with refereeing(self.game.position, "working out the keys"):
                getattr(self.controls, control)(*arguments)
        except PluginError as error:
            self._show_error(str(error))

    def action_fine_arrow(self, arrow: str) -> None:
        """A key cannot call `draft` for this: Textual passes only one of any `*arguments`."""
        self.action_draft("arrow", arrow, True)

    async def action_once_judged(self, control: str) -> None:
        await self.state.jobs.finish(JobKind.DRAFT, JobKind.CORRECTION)
        self.action_draft(control)

    def action_menu(self) -> None:
        state = self.state
        menu = order_menu(state, partial(self.action_draft, "take"), self.action_type)
        offer(f"Orders for {state.unit.name}" if state.unit else "Orders", menu)

    def action_units(self) -> None:
        position = self.game.position
        units = [unit for unit in position.units if DESTROYED not in unit.marks]
        ChooseUnit("Choose a unit", position, units).then(self.state.choose)

    def action_add_step(self) -> None:
        with suppress(PluginError), refereeing(self.game.position, "listing the steps"):
            if (editable := self.controls.editable_order()) and (steps := editable.choices):
                then = " Then [ and ] change its number." * any(map(has_number, steps))
                add = partial(self.action_draft, "add")
                offer(f"Add a step.{then}", [(str(step), partial(add, step)) for step in steps])

    def action_type(self, start: str = "") -> None:
        state = self.state
        if start or (not state.draft.text and state.unit):
            state.write(start or f"{quote(state.unit.name if state.unit else '')} ")
        self.line.put(state.draft.text)
        self.line.action_end()
        self.set_focus(self.line)

    def on_input_changed(self) -> None:
        if self.line.value != self.state.draft.text and self.focused is self.line:
            self.state.write(self.line.value)

    async def _judged_draft(self) -> Draft:
        """The draft, once it has every key typed so far and its ruling has come."""
        await self.line.catch_up()
        self.on_input_changed()
        await self.state.jobs.finish(JobKind.DRAFT)
        return self.state.draft

    async def action_escape(self) -> None:
        if self.focused is not self.line:
            self.action_draft("clear")
            return
        draft = await self._judged_draft()
        self.set_focus(None)
        if not (draft.ruling or draft.withheld):
            self.state.clear()

    async def action_play(self) -> None:
        draft, before = await self._judged_draft(), len(self.game.log)
        text = draft.text.strip()
        # After a search that failed there is no ruling, and the text is still the draft before.
        if draft.ruling or draft.error or draft.withheld:
            await self._say_it_is_playing()
            self._play(text, partial(self.actions.play, draft.text))
        if len(self.game.log) > before or not text or not self.is_active:
            self.set_focus(None)

    async def action_next(self) -> None:
        await self._say_it_is_playing()
        self._play("next", self.actions.end_phase)

    def _play(self, text: str, play: Callable[[], object]) -> None:
        """Play an order, but ask first if it would end the turn with a combat unfought."""
        verb = fold(text).removeprefix("force ")
        if verb == "end" or (verb == "next" and prompts.ends_the_turn(self.state)):
            if not self.opponent.settles_a_combat():
                CombatQuestions(self.actions).check_before(play)
        else:
            play()

    def action_hint(self) -> None:
        self.opponent.hint()

    def action_computer(self) -> None:
        self.opponent.menu()

    def action_combat(self) -> None:
        if self.opponent.settles_a_combat():
            return
        if self.state.available.combat:
            CombatQuestions(self.actions).ask_for_losses()
        else:
            self.notify("No combat is waiting. Any is fought in the last phase of the turn.")

    def action_step(self, by: int) -> None:
        self.actions.go_to(len(self.game.log) + by)

    def action_own_dice(self) -> None:
        self.actions.own_dice = not self.actions.own_dice
        self._changed()

    def action_ask(self, target: str = "") -> None:
        position, state = self.game.position, self.state
        if sum(bool(each.ground) for each in position.units) < 2:
            self.notify("Asking needs two units on the table.")
            return
        unit = state.unit.name if state.unit else ""
        target = target or next((each.name for each in state.named_in_draft), "")
        self.app.push_screen(AskScreen(position, state.jobs, unit, target))

    async def action_safer_place(self) -> None:
        await self._judged_draft()
        ask_for_a_safer_place(self.app, self.state)

    def action_measuring(self) -> None:
        self.app.toggle_class(NO_MEASURING)
        self.state.measuring, self._pointer = not self.state.measuring, ""
        self.state.reset()

    def action_close_up(self) -> None:
        self._view.close_up()
        self._changed()

    def action_whole_table(self) -> None:
        self._view.toggle_whole_table()
        self._changed()

    def action_log(self) -> None:
        self.app.push_screen(ReplayScreen(self.game, self.actions.go_to, len(self.game.log)))

    def action_rules(self) -> None:
        draft, ruling = self.state.draft, self.state.draft.ruling
        rules = [each.rule.id for each in (*(ruling.breaches if ruling else ()), *draft.why_not)]
        first = next(iter(rules), ruling.odds[0].rule.id if ruling and ruling.odds else "")
        self.app.push_screen(RulesScreen(system_of(self.game.position), first))

    def action_save(self) -> None:
        self.actions.save(self.actions.write_autosave)

    def action_post(self) -> None:
        self.actions.send_by_post()

    def leave(self, then: Callable[[], object]) -> None:
        """Go on once the game's orders are safe, or the player has agreed to lose them."""
        self.actions.leave(then)

    def action_leave(self) -> None:
        self.leave(self.dismiss)

    def action_help(self) -> None:
        self.app.push_screen(help_for(self.game))

    def on_table_view_clicked(self, event: TableView.Clicked) -> None:
        self.set_focus(None)
        self._mouse.click(event.point, event.button)

    def on_table_view_dragged(self, event: TableView.Dragged) -> None:
        self.set_focus(None)
        self._mouse.drag(event.point)

    def on_table_view_moved(self) -> None:
        self._changed()

    def on_table_view_hovered(self, event: TableView.Hovered) -> None:
        position, slack = self.game.position, self.table.viewport.scale
        self._pointer = descriptions.under_pointer(
            position, self.state.unit, event.point, slack, measuring=self.state.measuring
        )
        self._draw_status()
