"""Play by post in the app: what is said of a game that has come back."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll

from drillbook import Game, InputError, PluginError
from drillbook.drawing import printable
from drillbook.game import save_file_of
from drillbook.reports import LIMITS, PostReview, review, sent_copy
from drillbook_tui.screens.dialogs import Dialog
from drillbook_tui.widgets.hints import BAD, GOOD, NOTE, QUIET, Hints, join_lines
from drillbook_tui.widgets.pane import Pane


def news_by_post(game: Game) -> PostReview | None:
    """What to say on opening a game, if it is played by post and is not the player's own copy."""
    file = save_file_of(game)
    if not file.post_name or file.autosave_path:
        return None
    try:
        found = review(game, sent_copy(game))
    except (InputError, PluginError):
        found = review(game, None)
    return found if found.new or found.mismatch else None


class ReturnedByPost(Dialog[bool]):
    """Answers True to step through the new orders, and False to go straight to the table."""

    BINDINGS = [
        Binding("enter", "dismiss(True)", "Step through their orders"),
        Binding("p", "dismiss(False)", "Play on"),
    ]
    DEFAULT_CSS = """
    ReturnedByPost > Vertical { width: 100; }
    ReturnedByPost VerticalScroll { height: auto; max-height: 45vh; margin: 1 0; }
    """

    def __init__(self, found: PostReview) -> None:
        super().__init__()
        self.found = found

    def compose(self) -> ComposeResult:
        found = self.found
        colour = BAD if found.mismatch else GOOD if found.checked else NOTE
        queries = join_lines(*(Text(printable(str(each)), NOTE) for each in found.queries))
        nothing = Text("Nothing was forced, set or rolled by hand, or taken back after a roll.")
        with Vertical():
            yield Pane(Text(printable(found.verdict), f"bold {colour}"))
            yield VerticalScroll(Pane(queries or nothing))
            yield Pane(Text(LIMITS, QUIET))
            scroll = [("↑↓", "scroll")] if found.queries else []
            yield Hints(
                ("enter", "step through the orders"), ("p", "play on"), *scroll, ("esc", "back")
            )
