"""Pages to read: the help, and what an import assumed."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Static

from drillbook.words import counted
from drillbook_tui.screens.dialogs import Dialog
from drillbook_tui.screens.play.help import key_rows, section
from drillbook_tui.screens.setup.keys import GROUPS, MOUSE
from drillbook_tui.widgets.closing import CloseOnceScreen
from drillbook_tui.widgets.hints import KEY, NOTE, Hints
from drillbook_tui.widgets.pane import Pane


class SetupHelp(CloseOnceScreen[None]):
    BINDINGS = [Binding("escape,q,question_mark", "dismiss", "Back")]
    DEFAULT_CSS = """
    SetupHelp VerticalScroll { padding: 0 1; align-horizontal: center; }
    SetupHelp Static { max-width: 100; }
    SetupHelp .titled { margin-top: 1; }
    """

    def compose(self) -> ComposeResult:
        with VerticalScroll():
            for title, bindings in GROUPS.items():
                rows = [(Text(" ".join(keys), KEY), does) for keys, does in key_rows(bindings)]
                yield from section(title, rows)
            yield from section("The mouse", [(Text(k, KEY), does) for k, does in MOUSE.items()])
        yield Hints(("↑↓", "scroll"), ("esc", "back"))


class ImportNotes(Dialog[None]):
    """Everything that an import assumed or skipped."""

    BINDINGS = [Binding("enter,q,l", "dismiss", "Go on")]
    DEFAULT_CSS = """
    ImportNotes > Vertical { width: 100; }
    ImportNotes VerticalScroll { height: auto; max-height: 75vh; margin: 1 0; }
    """

    def __init__(self, notes: Sequence[str]) -> None:
        super().__init__()
        self.notes = notes

    def compose(self) -> ComposeResult:
        grid = Table.grid(padding=(0, 1))
        grid.add_column(justify="right", no_wrap=True)
        for n, note in enumerate(self.notes, 1):
            grid.add_row(Text(str(n), NOTE), Text(note))
        title = f"What the import assumed or skipped: {counted(len(self.notes), 'note')}"
        with Vertical():
            yield Pane(Text(title, "bold"))
            yield VerticalScroll(Static(grid))
            yield Hints(("↑↓", "scroll"), ("enter", "go to the table"))
