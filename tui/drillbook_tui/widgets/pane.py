"""A titled block of text."""

from rich.text import Text
from textual.widgets import Static


class Pane(Static):
    """Its text and title are never read as markup, and it is laid out only when they change."""

    DEFAULT_CSS = """
    Pane#banner, Pane#phases { height: 1; padding: 0 1; background: $panel; text-wrap: nowrap; }
    Pane.titled {
        border-top: solid $secondary;
        border-title-color: $foreground;
        border-title-style: bold;
    }
    """

    def __init__(self, text: Text | None = None, *, id: str = "", classes: str = "") -> None:
        self.text = text or Text()
        super().__init__(self.text, markup=False, id=id or None, classes=classes)
        self._heading = Text()

    def show(self, text: Text, title: Text | str = "", *, lay_out: bool = True) -> None:
        """Show other text. A pane of fixed size need not `lay_out` the screen again."""
        if text != self.text:
            self.text = text
            self.update(text, layout=lay_out)
        if (heading := Text.assemble(title)) != self._heading:
            self._heading = self.border_title = heading
