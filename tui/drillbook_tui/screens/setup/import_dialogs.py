"""The steps of an import: asking for a list, then for missing figures, then showing the notes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Input, Static

from drillbook import System
from drillbook.army_lists import Imported, Roster, UnitBook, parse_roster, read_roster
from drillbook.words import counted
from drillbook_tui.screens.dialogs import Ask, Dialog, errors_shown, file_of
from drillbook_tui.screens.setup.figures_form import FiguresForm
from drillbook_tui.widgets.hints import NOTE, QUIET, Hints
from drillbook_tui.widgets.pane import Pane

T = TypeVar("T")


class _PasteInput(Input):
    """A line for a file's name. Several lines pasted into it are submitted whole, at once."""

    def on_paste(self, event: events.Paste) -> None:
        if len(lines := event.text.strip().splitlines()) > 1:
            event.prevent_default().stop()
            self.post_message(self.Submitted(self, "\n".join(lines)))


class AskList(Ask[T]):
    """Asks for an army list, pasted or in a file. `use` gets None for a blank answer."""

    def __init__(self, question: str, use: Callable[[Roster | None], T]) -> None:
        super().__init__(question, lambda text: use(_roster_in(text)), paths=True)
        hint = "Paste it, or name a .ros, .rosz, .json or text file"
        self._input = _PasteInput("", hint, suggester=self._input.suggester)


def _roster_in(text: str) -> Roster | None:
    if "\n" in text:
        return parse_roster(text.encode(errors="replace"), "Pasted list")
    return read_roster(file_of(text)) if text else None


def finish_import(
    app: App[None],
    rules: type[System],
    make: Callable[[UnitBook], Imported],
    done: Callable[[Imported], None],
) -> None:
    """Ask for any missing figures and show the notes, making the import again after each change."""

    def attempt() -> None:
        with errors_shown(app):
            if (imported := make(book)).incomplete:
                FiguresForm(book, imported.incomplete).then(lambda _: attempt())
            else:
                notes = ImportNotes(imported.main_notes, imported.other_notes, correctable=True)
                app.push_screen(notes, partial(after_notes, imported))

    def after_notes(imported: Imported, correct: bool | None) -> None:
        if correct:
            app.push_screen(FiguresForm(book, imported.figures), lambda _: attempt())
        else:
            done(imported)

    book = UnitBook(rules)
    attempt()


class ImportNotes(Dialog[bool]):
    """What an import assumed or skipped. It answers True if the player would correct a figure."""

    BINDINGS = [
        Binding("enter,q,l", "dismiss", "Go on"),
        Binding("m", "unfold", "Show the lesser notes"),
        Binding("f", "correct", "Correct the figures"),
    ]
    DEFAULT_CSS = """
    ImportNotes > Vertical { width: 100; }
    ImportNotes VerticalScroll { height: auto; max-height: 75vh; margin: 1 0; }
    """

    def __init__(
        self, notes: Sequence[str], folded: Sequence[str] = (), *, correctable: bool = False
    ) -> None:
        super().__init__()
        self.notes, self.folded, self.correctable = notes, folded, correctable

    def compose(self) -> ComposeResult:
        more = [("m", counted(len(self.folded), "lesser note"))] if self.folded else []
        correct = [("f", "correct figures")] if self.correctable else []
        with Vertical():
            yield Pane(Text("What the import assumed or skipped", "bold"))
            nothing = Text("Nothing that changes a ruling.", QUIET)
            yield VerticalScroll(Static(_numbered(self.notes) if self.notes else nothing))
            yield Hints(*more, *correct, ("↑↓", "scroll"), ("enter", "go to the table"))

    def action_unfold(self) -> None:
        self.query_one(Static).update(_numbered([*self.notes, *self.folded]))

    def action_correct(self) -> None:
        if self.correctable:
            self.dismiss(True)


def _numbered(notes: Sequence[str]) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(justify="right", no_wrap=True)
    for n, note in enumerate(notes, 1):
        grid.add_row(Text(str(n), NOTE), Text(note))
    return grid
