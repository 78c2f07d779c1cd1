"""The line on which the draft is shown and typed."""

from contextlib import suppress
from dataclasses import replace

from rich.text import Text
from textual.binding import Binding
from textual.widgets import Input

from drillbook import Game, InputError, PluginError
from drillbook.orders import Completions, completions, without_repeated_name
from drillbook.referee import refereeing
from drillbook_tui.widgets.hints import QUIET
from drillbook_tui.widgets.type_ahead_input import TypeAheadInput


class OrderLine(TypeAheadInput):
    """Tab completes a word, and pressing it again tries the next."""

    BINDINGS = [
        Binding("tab", "complete(1)", "Complete the word"),
        Binding("shift+tab", "complete(-1)", "Complete the word, backwards"),
    ]
    DEFAULT_CSS = """
    OrderLine, OrderLine:focus { width: 1fr; height: 1; border: none; padding: 0; }
    OrderLine { background: $panel; }
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        super().__init__(placeholder="press t to type an order", select_on_focus=False)
        self._cycle: tuple[str, Completions, int] | None = None

    def _completions(self, text: str) -> Completions:
        with suppress(InputError, PluginError), refereeing(self.game.position, "completing a word"):
            return completions(self.game.position, text)
        return Completions(len(text), ())

    def validate_value(self, text: str) -> str:
        """The line starts with the chosen unit's name, and players type whole orders after it."""
        with suppress(InputError, PluginError), refereeing(self.game.position, "reading an order"):
            return text and without_repeated_name(self.game.position, text)
        return text

    def put(self, text: str) -> None:
        """Show a draft that was not typed here. Of a long one, the start says most."""
        if text != self.value:
            with self.prevent(Input.Changed):
                self.value = text
        self.cursor_position = 0

    def _completions_at_cursor(self) -> tuple[Completions, int | None]:
        before = self.value[: self.cursor_position]
        if self._cycle and self._cycle[0] == before:
            return self._cycle[1:]
        return self._completions(before), None

    def suggestions(self) -> Text:
        """What may come next, with the word that tab has put in picked out."""
        found, at = self._completions_at_cursor()
        words = [Text(word, "reverse" if n == at else "") for n, word in enumerate(found.words)]
        blanks = [Text(blank, f"italic {QUIET}") for blank in found.blanks]
        return Text("  ").join([*blanks, *words[max(0, (at or 0) - 3) :]])

    def _steps(self, head: str) -> tuple[str, ...]:
        """The words that could begin a step if the order so far were closed with a colon."""
        found = self._completions(closed := f"{head.rstrip()}: ")
        return found.words if found.start == len(closed) else ()

    def action_complete(self, by: int) -> None:
        found, at = self._completions_at_cursor()
        if not found.words:
            return
        at = (min(by, 0) if at is None else at + by) % len(found.words)
        head, word = self.value[: found.start], found.words[at]
        if head[-1:] in (":", ","):
            head += " "
        elif ":" not in head and word in self._steps(head):
            head = f"{head.rstrip()}: "
        found = replace(found, start=len(head))
        before = f"{head}{word}" + " " * (len(found.words) == 1)
        self._cycle = (before, found, at) if len(found.words) > 1 else None
        self.value = before + self.value[self.cursor_position :]
        self.cursor_position = len(before)
