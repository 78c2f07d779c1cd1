"""The panes beside the table: what is chosen, the faults, and a list of everything."""

from __future__ import annotations

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.app import ComposeResult, RenderResult
from textual.containers import Vertical
from textual.message import Message
from textual.widget import Widget

from drillbook.editor import Ref
from drillbook.words import counted
from drillbook_tui.screens.setup import telling
from drillbook_tui.screens.setup.hand import Hand
from drillbook_tui.widgets.hints import lines
from drillbook_tui.widgets.pane import Pane


class Roll(Widget):
    """Everything on the table. It scrolls by the wheel, and to whatever is chosen."""

    ALLOW_SELECT = False
    BORDER_TITLE = "On the table"
    DEFAULT_CSS = """
    Roll {
        height: 1fr; text-wrap: nowrap; border-top: solid $secondary;
        border-title-color: $foreground; border-title-style: bold;
    }
    """

    @dataclass
    class Clicked(Message):
        """A line was clicked: 1 is the left button, and 3 the right."""

        ref: Ref
        button: int

    def __init__(self, hand: Hand) -> None:
        super().__init__()
        self.hand, self._top = hand, 0
        self._followed: object = None

    def render(self) -> RenderResult:
        hand, (width, rows) = self.hand, self.size
        refs = list(hand.layout.items)
        if hand.chosen and self._followed != (hand.chosen, rows):
            at = refs.index(hand.chosen.whole)
            self._top = min(at, max(self._top, at - rows + 1))
        self._followed = (hand.chosen, rows)
        self._top = max(0, min(self._top, len(refs) - rows))
        return telling.roll(hand, refs[self._top : self._top + rows], width)

    def on_click(self, event: events.Click) -> None:
        refs, offset = list(self.hand.layout.items), event.get_content_offset(self)
        if offset is not None and self._top + offset.y < len(refs):
            self.post_message(self.Clicked(refs[self._top + offset.y], event.button))

    def on_mouse_scroll_up(self) -> None:
        self._top -= 2
        self.refresh()

    def on_mouse_scroll_down(self) -> None:
        self._top += 2
        self.refresh()


class Sidebar(Vertical):
    """A pane with nothing to say takes no room."""

    def __init__(self, hand: Hand) -> None:
        super().__init__()
        self.hand = hand

    def compose(self) -> ComposeResult:
        for name in ("chosen", "faults", "notes"):
            yield Pane(id=name, classes="titled")
        yield Roll(self.hand)

    def draw(self) -> None:
        """Show things as they now are."""
        hand = self.hand
        facts, title = telling.chosen(hand)
        self._show("chosen", lines(facts, telling.size_keys(hand)), title)
        self._show("faults", telling.faults(hand), counted(len(hand.layout.problems), "fault"))
        self._show("notes", telling.notes(hand), "Notes")
        roll = self.query_one(Roll)
        roll.display = bool(hand.layout.items)
        roll.refresh()

    def _show(self, name: str, text: Text, title: Text | str) -> None:
        pane = self.query_one(f"#{name}", Pane)
        pane.show(text, title)
        pane.display = bool(text)
