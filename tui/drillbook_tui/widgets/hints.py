"""The styles of text that screens share, and the line of keys at the foot of each."""

from collections.abc import Sequence

from rich.text import Text
from textual.widget import Widget

from drillbook_tui.widgets.table import looks

KEY = f"bold {looks.css(looks.CHOSEN)}"
QUIET = "#8f9b92"
GOOD = looks.css(looks.LEGAL)
BAD = looks.css(looks.REFUSED)
NOTE = looks.css(looks.OBSTACLE)

Hint = tuple[str, str]
"""A key, and what it does."""


def with_keys_marked(text: str) -> Text:
    """Our own words, with each `key` in them picked out. Never give it a player's."""
    return Text.assemble(*((part, KEY * (n % 2)) for n, part in enumerate(text.split("`"))))


def join_lines(*parts: Text | str | None) -> Text:
    """Whichever of some lines are not empty."""
    return Text("\n").join(Text.assemble(part) for part in parts if part)


class Hints(Widget):
    """As many hints as fit on a line, the first first. The last is always there."""

    DEFAULT_CSS = "Hints { height: 1; padding: 0 1; background: $surface; text-wrap: nowrap; }"

    def __init__(self, *hints: Hint, id: str | None = None) -> None:
        super().__init__(id=id)
        self.hints: Sequence[Hint] = hints

    def show(self, hints: Sequence[Hint]) -> None:
        """Show other hints."""
        if hints != self.hints:
            self.hints = hints
            self.refresh()

    def render(self) -> Text:
        shown = [Text.assemble((key, KEY), " ", (does, QUIET)) for key, does in self.hints]
        while len(shown) > 1 and sum(each.cell_len + 2 for each in shown) - 2 > self.size.width:
            del shown[-2]
        return Text("  ").join(shown)
