"""The set-up screen: it lays out the parts, and passes keys and clicks to the hand."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.timer import Timer

from drillbook import Game, InputError
from drillbook.army_lists import Imported, reads_rosters
from drillbook.autosave import KeptSetUp
from drillbook.editor import Edit, EditSession, Problem, Ref, Sheet, adding
from drillbook.geometry import bounds_of
from drillbook_tui.screens.setup import keys, menus, telling
from drillbook_tui.screens.setup.board import Board
from drillbook_tui.screens.setup.dragging import Drag
from drillbook_tui.screens.setup.filing import Filer, Then
from drillbook_tui.screens.setup.form import Form
from drillbook_tui.screens.setup.hand import Hand
from drillbook_tui.screens.setup.reading import Notes, SetupHelp
from drillbook_tui.screens.setup.sidebar import Roll, Sidebar
from drillbook_tui.widgets.hints import Hints
from drillbook_tui.widgets.pane import Pane
from drillbook_tui.widgets.table import TableView
from drillbook_tui.widgets.table.keys import TableScreen

_KEEP_AFTER = 1.0


class SetupScreen(TableScreen):
    """A scenario being set up. Calls `play` with the game that it makes."""

    AUTO_FOCUS = ""
    BINDINGS = [*keys.CHOOSING_KEYS, *keys.SHAPING_KEYS, *keys.TABLE_KEYS, *keys.LOOKING_KEYS]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (60, "-medium"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-roomy")]
    DEFAULT_CSS = """
    SetupScreen #banner { height: 1; padding: 0 1; background: $panel; text-wrap: nowrap; }
    SetupScreen #prompt { height: 2; padding: 0 1; }
    SetupScreen > Horizontal { height: 1fr; }
    SetupScreen Sidebar { width: 26; margin: 0 1; }
    SetupScreen.-wide Sidebar { width: 38; }
    SetupScreen.-narrow Sidebar { display: none; }
    SetupScreen #chosen { min-height: 6; }
    SetupScreen.-roomy #chosen { min-height: 8; }
    SetupScreen.-roomy Sidebar Pane { margin-bottom: 1; }
    SetupScreen.-filling Sidebar { width: 44; }
    SetupScreen.-filling Sidebar, SetupScreen.-filling Hints { visibility: hidden; }
    SetupScreen.-filling #prompt { visibility: hidden; }
    """

    def __init__(
        self, bench: EditSession, play: Callable[[Game], None], draft: KeptSetUp | None = None
    ) -> None:
        super().__init__()
        self.bench, self.play, self.hand = bench, play, Hand(bench)
        self.board, self.filer = Board(self.hand), Filer(self.app, bench, draft)
        self._drag: Drag | None = None
        self._keeping: Timer | None = None
        self._followed: object = None

    def compose(self) -> ComposeResult:
        yield Pane(id="banner")
        yield Pane(id="prompt")
        yield Horizontal(self.board, Sidebar(self.hand))
        yield Hints(id="held")
        yield Hints(id="always")

    def on_mount(self) -> None:
        self.board.grabs = lambda at: Drag.at(self.hand, at, self.board.viewport) is not None
        self._draw()

    def on_unmount(self) -> None:
        self.filer.close()

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._draw)

    def _draw(self) -> None:
        if not self.query(Hints):
            return
        hand = self.hand
        self.board.draw()
        self.query_one(Sidebar).draw()
        self.query_one("#banner", Pane).show(telling.banner(hand, self.size.width - 2))
        self.query_one("#prompt", Pane).show(telling.prompt(hand, self.board.glyphs), lay_out=False)
        self.query_one("#held", Hints).show(telling.held_hints(hand))
        self.query_one("#always", Hints).show(telling.table_hints(hand))
        self._follow()
        if self._keeping is None:
            self._keeping = self.set_timer(_KEEP_AFTER, self._keep)

    def _follow(self) -> None:
        hand = self.hand
        box = bounds_of(hand.layout.piece(hand.chosen).ground) if hand.chosen else None
        box = (*hand.cursor, *hand.cursor) if hand.cursor else box
        if box and box != self._followed and self.board.zoomed and not self._drag:
            self.board.reveal(box)
        self._followed = box

    def _keep(self) -> None:
        self._keeping = None
        self.filer.keep()

    def _do(self, work: Callable[[], object]) -> None:
        self.hand.said = ""
        try:
            work()
        except InputError as error:
            self.hand.said = str(error)
        self._draw()

    def _say(self, message: str) -> None:
        self.hand.said = message
        self._draw()

    def action_hand(self, control: str, *arguments: Any) -> None:
        self._drag = None
        self._do(partial(getattr(self.hand, control), *arguments))

    def action_nudge(self, east: float, north: float) -> None:
        self.action_hand("nudge", east, north)

    def action_resize(self, wider: int, deeper: int) -> None:
        self.action_hand("resize", wider, deeper)

    def action_add(self) -> None:
        def add(make: Callable[[], Edit]) -> None:
            edit = make()
            self.hand.apply(edit, "adding it")
            if self.hand.item and self.hand.item.flaws:
                self.action_edit()

        menus.ask_addition(self.app, self.hand, lambda make: self._do(partial(add, make)))

    def action_edit(self) -> None:
        hand = self.hand
        if hand.chosen:
            self._fill(hand.chosen)
        elif hand.cursor and hand.layout.at(hand.cursor, self.board.viewport.scale):
            self.action_hand("click", hand.cursor, self.board.viewport.scale)
        elif hand.cursor:
            self.action_add()
        else:
            self._fill(None)

    def action_table(self) -> None:
        self._fill(None)

    def _fill(self, ref: Ref | None) -> None:
        sheet, since = Sheet(self.hand.layout, ref), self.bench.step

        def change(edit: Edit) -> Sequence[Problem]:
            self._do(partial(self.hand.apply, edit, f"editing {name}", since))
            return self.hand.layout.problems

        def finished(keep: bool | None) -> None:
            self.remove_class("-filling")
            if not keep and self.bench.step is not since:
                self.bench.undo()
                self.hand.choose(ref)
                self._say("The changes were cancelled. Redo brings them back.")

        name = sheet.title if ref else "the table"
        self.add_class("-filling")
        self.app.push_screen(Form(sheet, change), finished)

    def action_import(self) -> None:
        def done(side: str, army: Imported) -> None:
            edit = adding.army_replaced(self.hand.layout, side, army.data["units"])
            self.bench.apply(edit, "the import", army.notes)
            self.action_hand("choose", None)
            self.app.push_screen(Notes(army.notes))

        if reads_rosters(self.bench.rules):
            menus.ask_army(self.app, self.hand.layout, done)
        else:
            self._say(f"{self.bench.rules.name} cannot read army lists.")

    def action_notes(self) -> None:
        if self.bench.step.notes:
            self.app.push_screen(Notes(self.bench.step.notes))
        else:
            self._say("Nothing has been imported.")

    def action_close_up(self) -> None:
        if self.board.zoomed or not (item := self.hand.item):
            self.board.fit()
        else:
            room = self.hand.layout.inches(3)
            self.board.fit(bounds_of([shape.grown(room) for shape in item.ground]))

    def action_ascii(self) -> None:
        super().action_ascii()
        self._draw()

    def action_play(self) -> None:
        layout = self.hand.layout
        if layout.problems:
            self.hand.choose(layout.problems[0].ref)
            self._say(f"Mend this before you play: {layout.problems[0].message}")
        elif not layout.names("units"):
            self._say("There is nothing to play with: add a unit first.")
        else:
            self._do(partial(self.filer.play, self.play))

    def action_save(self) -> None:
        self.filer.save(self._draw)

    def leave(self, then: Then) -> None:
        """The app asks this before it quits."""
        self.filer.leave(then)

    def action_leave(self) -> None:
        def close() -> None:
            # The picker looks for work to resume before this screen is unmounted.
            self.filer.close()
            self.dismiss()

        self.leave(close)

    def action_help(self) -> None:
        self.app.push_screen(SetupHelp())

    def on_table_view_clicked(self, event: TableView.Clicked) -> None:
        hand, slack = self.hand, self.board.viewport.scale
        held = Drag.at(hand, event.point, self.board.viewport)
        if held and held.grip != "moving":
            self._say(f"Drag this handle for {held.doing}.")
        elif event.button == 1:
            self.action_hand("click", event.point, slack)
        else:
            self.action_hand("choose", held and held.ref, event.point)
            self._menu()

    def on_roll_clicked(self, event: Roll.Clicked) -> None:
        self.action_hand("choose", event.ref)
        if event.button != 1:
            self._menu()

    def _menu(self) -> None:
        if not self.hand.chosen:
            self.action_add()
            return
        does = {"Copy": "copy", "Delete": "delete", "Measure from it": "measure"}
        choices = [(label, partial(self.action_hand, control)) for label, control in does.items()]
        name = self.hand.layout.name(self.hand.chosen)
        menus.offer(self.app, name, [("Edit", self.action_edit), *choices])

    def on_table_view_dragged(self, event: TableView.Dragged) -> None:
        if not self._drag or self._drag.start != event.start:
            self._drag = Drag.at(self.hand, event.start, self.board.viewport)
        if drag := self._drag:
            self._do(partial(self.hand.apply, drag.to(event.point), drag.doing, drag.since))
        if event.done:
            self._drag = None
