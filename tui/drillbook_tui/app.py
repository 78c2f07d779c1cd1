"""The terminal game."""

import os
from collections.abc import Mapping
from importlib import import_module

from textual.app import App
from textual.binding import Binding
from textual.theme import Theme

from drillbook import Game
from drillbook_tui.screens.picker import PickerScreen
from drillbook_tui.widgets.table import looks
from drillbook_tui.widgets.table.view import ASCII, NO_MEASURING

THEME = Theme(
    name="drillbook",
    primary="#5f8f72",
    secondary="#44584a",
    accent=looks.css(looks.CHOSEN),
    success=looks.css(looks.LEGAL),
    warning=looks.css(looks.OBSTACLE),
    error=looks.css(looks.REFUSED),
    foreground="#dcdfd6",
    background=looks.css(looks.OUTSIDE),
    surface="#1a1f22",
    panel="#252d2c",
    variables={"block-cursor-background": "#3d5c49", "block-cursor-foreground": "#ffffff"},
)

_READING_TIME = 0.3
"""Seconds until the picker has been drawn, and the player is reading it."""


def _import_other_screens() -> None:
    for name in ("setup", "play"):
        import_module(f"drillbook_tui.screens.{name}")


class DrillbookApp(App[None]):
    """Opens at the picker, or in a `game`. With `plain`, tables are drawn in ASCII.

    In that game the `computer` plays some sides, each in a character, and the `stand_in` may fight.
    """

    TITLE = "Drillbook"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+q,ctrl+c", "quit", "Quit", id="quit")]
    CSS = """
    * { scrollbar-size: 1 1; }
    OptionList, OptionList:focus { border: none; background: transparent; padding: 0; }
    OptionList { background-tint: transparent; text-wrap: nowrap; text-overflow: ellipsis; }
    /* Textual crashes on paging through a list that has no room for a line. */
    OptionList { min-width: 2; min-height: 1; }
    Choose OptionList { text-wrap: wrap; }
    Input { scrollbar-size-horizontal: 0; }
    Toast { padding: 0 1; }
    ToastRack { margin-bottom: 3; }
    """

    def __init__(
        self,
        game: Game | None = None,
        *,
        plain: bool = False,
        measuring: bool = True,
        computer: Mapping[str, str] | None = None,
        stand_in: bool = False,
    ) -> None:
        super().__init__()
        self._first, self._computer, self._stand_in = game, dict(computer or {}), stand_in
        self.register_theme(THEME)
        self.theme = THEME.name
        self.set_class(plain, ASCII, update=False)
        self.set_class(not measuring, NO_MEASURING, update=False)

    def run_in_terminal(self) -> None:
        """Run, in ASCII where the terminal calls for it, and exit with the status of any crash."""
        # The Linux console has no braille.
        if os.environ.get("DRILLBOOK_ASCII") or os.environ.get("TERM") == "linux":
            self.add_class(ASCII, update=False)
        self.run()
        if self.return_code:
            raise SystemExit(self.return_code)

    def on_mount(self) -> None:
        self.push_screen(PickerScreen(self.play))
        if self._first:
            self.play(self._first)
        else:
            self.set_timer(_READING_TIME, _import_other_screens)

    async def action_quit(self) -> None:
        """Quit, if each screen that may hold unsaved work agrees to `leave`."""
        leaving = [screen.leave for screen in self.screen_stack if hasattr(screen, "leave")]

        def go_on() -> None:
            if leaving:
                leaving.pop()(go_on)
            else:
                self.exit()

        go_on()

    def play(self, game: Game) -> None:
        """Open a game, or step through an example. Leaving comes back to the screen now on top."""
        # The picker comes up sooner without the searches.
        from drillbook_tui.screens.exercise import exercise_screen
        from drillbook_tui.screens.play import PlayScreen, ReplayScreen, Solo, is_example
        from drillbook_tui.screens.post import ReturnedByPost, news_by_post

        def play_on(played: int, draft: str) -> None:
            for _ in game.log[played:]:
                game.undo()
            self.push_screen(PlayScreen(game, draft))

        def opened(step_through: bool | None) -> None:
            if step_through is not None:
                self.push_screen(PlayScreen(game))
            if step_through and news:
                self.push_screen(ReplayScreen(game, None, news.shares))

        if game is self._first and (self._computer or self._stand_in):
            self.push_screen(PlayScreen(game, solo=Solo(self._computer, self._stand_in)))
        elif is_example(game):
            self.push_screen(ReplayScreen(game, play_on, 0))
        elif news := news_by_post(game):
            self.push_screen(ReturnedByPost(news), opened)
        else:
            self.push_screen(exercise_screen(self, game) or PlayScreen(game))
