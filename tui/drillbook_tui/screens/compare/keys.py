"""The compare screen's keys, and the page that lists them."""

from rich.text import Text
from textual.binding import Binding

from drillbook.compare import wording
from drillbook_tui.screens.help import HelpScreen, key_rows
from drillbook_tui.widgets.table.keys import ARROW_KEYS, VIEW_KEYS

KEYS = [
    *(
        Binding(shift + key, f"nudge({x * by}, {y * by})", f"Move the target {words}")
        for shift, by, words in (("", 1, "an inch"), ("shift+", 0.25, "a quarter of an inch"))
        for key, (x, y) in ARROW_KEYS.items()
    ),
    Binding("f", "face", "Ask for a facing there: a right angle more each time", id="compare-face"),
    Binding("backspace", "untarget", "Go back to the drill's own aim", id="compare-aim"),
    Binding("n", "step(1)", "Next drill", id="compare-next"),
    Binding("p", "step(-1)", "Previous drill", id="compare-previous"),
    Binding("l", "list", "Choose a drill from a list", id="compare-list"),
    Binding("tab", "choose(1)", "Next game", id="compare-game"),
    Binding("shift+tab", "choose(-1)", "Previous game", id="compare-game-back"),
    Binding("x", "hide", "Hide the chosen game", id="compare-hide"),
    Binding("g", "unhide", "Show every game", id="compare-unhide"),
    Binding("r", "reach", "Show or hide reach", id="compare-reach"),
    Binding("enter", "replay", "Open the chosen game's result, to replay it", id="compare-replay"),
    Binding("question_mark", "help", "List these keys", id="compare-help"),
    Binding("escape,q", "dismiss", "Leave", id="compare-leave"),
    *VIEW_KEYS,
]


def help_screen() -> HelpScreen:
    rows = [("click", "Put the target there"), *key_rows(KEYS)]
    return HelpScreen(("Comparing", rows), ("The figures", Text(wording.KEY)))
