"""The set-up screen: it lays out the widgets, and passes keys and clicks to the selection."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.timer import Timer

from drillbook import Game, InputError
from drillbook.army_lists import Imported, reads_rosters
from drillbook.autosave import KeptSetUp
from drillbook.editor import Edit, EditForm, EditSession, ItemRef, LayoutFault, adding
from drillbook.geometry import bounds_of
from drillbook_tui.screens.dialogs import offer
from drillbook_tui.screens.help import HelpScreen, key_sections
from drillbook_tui.screens.setup import keys, menus, texts
from drillbook_tui.screens.setup.dragging import Drag
from drillbook_tui.screens.setup.form import FormScreen
from drillbook_tui.screens.setup.import_dialogs import ImportNotes
from drillbook_tui.screens.setup.saving import Callback, WorkSaver
from drillbook_tui.screens.setup.selection import TableSelection
from drillbook_tui.screens.setup.sidebar import ItemList, SetupSidebar
from drillbook_tui.screens.setup.table_view import SetupTableView
from drillbook_tui.widgets.hints import Hints
from drillbook_tui.widgets.pane import Pane
from drillbook_tui.widgets.table import TableView
from drillbook_tui.widgets.table.keys import TableScreen

_AUTOSAVE_AFTER = 1.0


class SetupScreen(TableScreen):
    """A scenario being set up. Calls `play` with the game that it makes."""

    AUTO_FOCUS = ""
    BINDINGS = [*keys.CHOOSING_KEYS, *keys.SHAPING_KEYS, *keys.TABLE_KEYS, *keys.LOOKING_KEYS]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (60, "-medium"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-roomy")]
    DEFAULT_CSS = """
    SetupScreen #prompt { height: 2; padding: 0 1; }
    SetupScreen > Horizontal { height: 1fr; }
    SetupScreen SetupSidebar { width: 26; margin: 0 1; }
    SetupScreen.-wide SetupSidebar { width: 38; }
    SetupScreen.-narrow SetupSidebar { display: none; }
    SetupScreen #chosen { min-height: 6; }
    SetupScreen.-roomy #chosen { min-height: 8; }
    SetupScreen.-roomy SetupSidebar Pane { margin-bottom: 1; }
    SetupScreen.-filling SetupSidebar { width: 44; }
    SetupScreen.-filling SetupSidebar, SetupScreen.-filling Hints { visibility: hidden; }
    SetupScreen.-filling #prompt { visibility: hidden; }
    """

    def __init__(
        self, session: EditSession, play: Callable[[Game], None], draft: KeptSetUp | None = None
    ) -> None:
        super().__init__()
        self.session, self.play, self.selection = session, play, TableSelection(session)
        self.board, self.saver = SetupTableView(self.selection), WorkSaver(self.app, session, draft)
        self._drag: Drag | None = None
        self._autosave_timer: Timer | None = None
        self._followed: object = None

    def compose(self) -> ComposeResult:
        yield Pane(id="banner")
        yield Pane(id="prompt")
        yield Horizontal(self.board, SetupSidebar(self.selection))
        yield Hints(id="held")
        yield Hints(id="always")

    def on_mount(self) -> None:
        self.board.grabs = lambda at: Drag.at(self.selection, at, self.board.viewport) is not None
        self._draw()

    def on_unmount(self) -> None:
        self.saver.close()

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._draw)

    def _draw(self) -> None:
        if not self.query(Hints):
            return
        selection = self.selection
        self.board.draw()
        self.query_one(SetupSidebar).draw()
        self.query_one("#banner", Pane).show(texts.banner(selection, self.size.width - 2))
        self.query_one("#prompt", Pane).show(
            texts.prompt(selection, self.board.glyphs), lay_out=False
        )
        self.query_one("#held", Hints).show(texts.chosen_hints(selection))
        self.query_one("#always", Hints).show(texts.table_hints(selection))
        self._reveal_chosen()
        if self._autosave_timer is None:
            self._autosave_timer = self.set_timer(_AUTOSAVE_AFTER, self._autosave)

    def _reveal_chosen(self) -> None:
        selection = self.selection
        box = (
            bounds_of(selection.layout.piece(selection.chosen).ground) if selection.chosen else None
        )
        box = (*selection.cursor, *selection.cursor) if selection.cursor else box
        if box and box != self._followed and self.board.zoomed and not self._drag:
            self.board.reveal(box)
        self._followed = box

    def _autosave(self) -> None:
        self._autosave_timer = None
        self.saver.autosave()

    def _attempt(self, work: Callable[[], object]) -> None:
        self.selection.message = ""
        try:
            work()
        except InputError as error:
            self.selection.message = str(error)
        self._draw()

    def _say(self, message: str) -> None:
        self.selection.message = message
        self._draw()

    def action_run(self, control: str, *arguments: Any) -> None:
        self._drag = None
        self._attempt(partial(getattr(self.selection, control), *arguments))

    # Textual passes `action_run` only two arguments, so these two need actions of their own.
    def action_nudge(self, east: float, north: float) -> None:
        self.action_run("nudge", east, north)

    def action_resize(self, wider: int, deeper: int) -> None:
        self.action_run("resize", wider, deeper)

    def action_add(self) -> None:
        def add(make: Callable[[], Edit]) -> None:
            edit = make()
            self.selection.apply(edit, "adding it")
            if self.selection.item and self.selection.item.own_faults:
                self.action_edit()

        menus.ask_addition(self.app, self.selection, lambda make: self._attempt(partial(add, make)))

    def action_edit(self) -> None:
        selection = self.selection
        if selection.chosen:
            self._open_form(selection.chosen)
        elif selection.cursor and selection.layout.at(selection.cursor, self.board.viewport.scale):
            self.action_run("click", selection.cursor, self.board.viewport.scale)
        elif selection.cursor:
            self.action_add()
        else:
            self._open_form(None)

    def action_table(self) -> None:
        self._open_form(None)

    def _open_form(self, ref: ItemRef | None) -> None:
        form, since = EditForm(self.selection.layout, ref), self.session.revision

        def change(edit: Edit) -> Sequence[LayoutFault]:
            self._attempt(partial(self.selection.apply, edit, f"editing {name}", since))
            return self.selection.layout.problems

        def finished(keep: bool | None) -> None:
            self.remove_class("-filling")
            if not keep and self.session.revision is not since:
                self.session.undo()
                self.selection.choose(ref)
                self._say("The changes were cancelled. Redo brings them back.")

        name = form.title if ref else "the table"
        self.add_class("-filling")
        self.app.push_screen(FormScreen(form, change), finished)

    def action_import(self) -> None:
        def done(side: str, army: Imported) -> None:
            edit = adding.army_replaced(self.selection.layout, side, army.data["units"])
            self.session.apply(edit, "the import", army.notes)
            self.action_run("choose", None)

        if reads_rosters(self.session.rules):
            menus.ask_army(self.app, self.selection.layout, done)
        else:
            self._say(f"{self.session.rules.name} cannot read army lists.")

    def action_notes(self) -> None:
        if self.session.revision.notes:
            self.app.push_screen(ImportNotes(self.session.revision.notes))
        else:
            self._say("Nothing has been imported.")

    def action_close_up(self) -> None:
        if self.board.zoomed or not (item := self.selection.item):
            self.board.fit()
        else:
            room = self.selection.layout.inches(3)
            self.board.fit(bounds_of([shape.grown(room) for shape in item.ground]))

    def action_ascii(self) -> None:
        super().action_ascii()
        self._draw()

    def action_play(self) -> None:
        layout = self.selection.layout
        if layout.problems:
            self.selection.choose(layout.problems[0].ref)
            self._say(f"Mend this before you play: {layout.problems[0].message}")
        elif not layout.names("units"):
            self._say("There is nothing to play with: add a unit first.")
        else:
            self._attempt(partial(self.saver.play, self.play))

    def action_save(self) -> None:
        self.saver.save(self._draw)

    def leave(self, then: Callback) -> None:
        """The app asks this before it quits."""
        self.saver.leave(then)

    def action_leave(self) -> None:
        def close() -> None:
            # The picker looks for work to resume before this screen is unmounted.
            self.saver.close()
            self.dismiss()

        self.leave(close)

    def action_help(self) -> None:
        mouse = ("The mouse", keys.MOUSE.items())
        self.app.push_screen(HelpScreen(*key_sections(keys.GROUPS), mouse))

    def on_table_view_clicked(self, event: TableView.Clicked) -> None:
        selection, slack = self.selection, self.board.viewport.scale
        held = Drag.at(selection, event.point, self.board.viewport)
        if held and held.grip != "moving":
            self._say(f"Drag this handle for {held.doing}.")
        elif event.button == 1:
            self.action_run("click", event.point, slack)
        else:
            self.action_run("choose", held and held.ref, event.point)
            self._menu()

    def on_item_list_clicked(self, event: ItemList.Clicked) -> None:
        self.action_run("choose", event.ref)
        if event.button != 1:
            self._menu()

    def _menu(self) -> None:
        if not self.selection.chosen:
            self.action_add()
            return
        does = {"Copy": "copy", "Delete": "delete", "Measure from it": "measure"}
        choices = [(label, partial(self.action_run, control)) for label, control in does.items()]
        name = self.selection.layout.name(self.selection.chosen)
        offer(name, [("Edit", self.action_edit), *choices])

    def on_table_view_dragged(self, event: TableView.Dragged) -> None:
        if not self._drag or self._drag.start != event.start:
            self._drag = Drag.at(self.selection, event.start, self.board.viewport)
        if drag := self._drag:
            self._attempt(
                partial(self.selection.apply, drag.to(event.point), drag.doing, drag.since)
            )
        if event.done:
            self._drag = None
