"""A page of help, made of sections: a screen's keys, and whatever else it has to explain."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.keys import format_key

from drillbook_tui.widgets.close_once_screen import CloseOnceScreen
from drillbook_tui.widgets.hints import KEY, Hints
from drillbook_tui.widgets.pane import Pane

Section = tuple[str, Text | Iterable[tuple[Text | str, str]]]
"""A heading, over some text or over keys and symbols that each have a meaning."""

_SPELT = ("enter", "escape", "backspace", "delete")


def key_rows(bindings: Iterable[Binding]) -> Iterator[tuple[str, str]]:
    """Keys as a keyboard shows them, with those that do the same thing together."""
    for does, same in groupby(bindings, lambda binding: binding.description):
        keys = [key for binding in same for key in binding.key.split(",")]
        split = [key.rpartition("+") for key in keys]
        names = [
            held + plus + (key if key in _SPELT else format_key(key)) for held, plus, key in split
        ]
        yield f"{names[0]}-{names[-1]}" if len(names) > 4 else " ".join(names), does


def key_sections(groups: Mapping[str, Iterable[Binding]]) -> list[Section]:
    return [(title, list(key_rows(bindings))) for title, bindings in groups.items()]


class HelpScreen(CloseOnceScreen[None]):
    BINDINGS = [Binding("escape,q,question_mark", "dismiss", "Back")]
    DEFAULT_CSS = """
    HelpScreen VerticalScroll { padding: 0 1; align-horizontal: center; }
    HelpScreen Pane { max-width: 100; margin-top: 1; }
    """

    def __init__(self, *sections: Section) -> None:
        super().__init__()
        self.sections = sections

    def compose(self) -> ComposeResult:
        with VerticalScroll():
            for title, body in self.sections:
                pane = Pane(classes="titled")
                pane.border_title = Text(title)
                pane.update(body if isinstance(body, Text) else _grid(body))
                yield pane
        yield Hints(("↑↓", "scroll"), ("esc", "back"))


def _grid(rows: Iterable[tuple[Text | str, str]]) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(width=17)
    for key, does in rows:
        grid.add_row(key if isinstance(key, Text) else Text(key, KEY), Text(does))
    return grid
