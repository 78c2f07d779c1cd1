"""The panes beside the table: what is chosen, the faults, and a list of everything."""

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.app import ComposeResult, RenderResult
from textual.containers import Vertical
from textual.message import Message
from textual.widget import Widget

from drillbook.editor import ItemRef
from drillbook.words import counted
from drillbook_tui.screens.setup import texts
from drillbook_tui.screens.setup.selection import TableSelection
from drillbook_tui.widgets.hints import join_lines
from drillbook_tui.widgets.pane import Pane


class ItemList(Widget):
    """Everything on the table. It scrolls by the wheel, and to whatever is chosen."""

    ALLOW_SELECT = False
    BORDER_TITLE = "On the table"
    DEFAULT_CSS = """
    ItemList {
        height: 1fr; text-wrap: nowrap; border-top: solid $secondary;
        border-title-color: $foreground; border-title-style: bold;
    }
    """

    @dataclass
    class Clicked(Message):
        """A line was clicked: 1 is the left button, and 3 the right."""

        ref: ItemRef
        button: int

    def __init__(self, selection: TableSelection) -> None:
        super().__init__()
        self.selection, self._top = selection, 0
        self._followed: object = None

    def render(self) -> RenderResult:
        selection, (width, rows) = self.selection, self.size
        refs = list(selection.layout.items)
        if selection.chosen and self._followed != (selection.chosen, rows):
            at = refs.index(selection.chosen.whole)
            self._top = min(at, max(self._top, at - rows + 1))
        self._followed = (selection.chosen, rows)
        self._top = max(0, min(self._top, len(refs) - rows))
        return texts.item_lines(selection, refs[self._top : self._top + rows], width)

    def on_click(self, event: events.Click) -> None:
        refs, offset = list(self.selection.layout.items), event.get_content_offset(self)
        if offset is not None and self._top + offset.y < len(refs):
            self.post_message(self.Clicked(refs[self._top + offset.y], event.button))

    def on_mouse_scroll_up(self) -> None:
        self._top -= 2
        self.refresh()

    def on_mouse_scroll_down(self) -> None:
        self._top += 2
        self.refresh()


class SetupSidebar(Vertical):
    """The panes beside the table. One with nothing to say takes no room."""

    def __init__(self, selection: TableSelection) -> None:
        super().__init__()
        self.selection = selection

    def compose(self) -> ComposeResult:
        for name in ("chosen", "faults", "notes"):
            yield Pane(id=name, classes="titled")
        yield ItemList(self.selection)

    def draw(self) -> None:
        """Show things as they now are."""
        selection = self.selection
        facts, title = texts.chosen_facts(selection)
        self._show("chosen", join_lines(facts, texts.size_keys(selection)), title)
        self._show(
            "faults", texts.faults(selection), counted(len(selection.layout.problems), "fault")
        )
        self._show("notes", texts.notes(selection), "Notes")
        item_list = self.query_one(ItemList)
        item_list.display = bool(selection.layout.items)
        item_list.refresh()

    def _show(self, name: str, text: Text, title: Text | str) -> None:
        pane = self.query_one(f"#{name}", Pane)
        pane.show(text, title)
        pane.display = bool(text)
