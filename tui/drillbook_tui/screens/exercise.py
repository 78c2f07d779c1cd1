"""An exercise: the game's screen, with the goal above it and an enemy who stands still."""

from functools import partial

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding

from drillbook import Game, InputError, PluginError, Position
from drillbook.exercises import Exercise
from drillbook.game import history_of, save_file_of
from drillbook_tui.screens.dialogs import offer
from drillbook_tui.screens.play import PlayScreen, ReplayScreen
from drillbook_tui.widgets.hints import KEY, QUIET
from drillbook_tui.widgets.pane import Pane


class ExerciseScreen(PlayScreen):
    """Gives the score as soon as the goal is met."""

    BINDINGS = [Binding("ctrl+g", "solution", "Step through the solution", id="solution")]
    DEFAULT_CSS = "ExerciseScreen #goal { height: auto; max-height: 3; padding: 0 1; }"

    def __init__(self, exercise: Exercise) -> None:
        super().__init__(exercise.game)
        self.exercise = exercise
        self._scored: Position | None = None

    def compose(self) -> ComposeResult:
        par, key = f"Par {self.exercise.entry.par}. ", ("  ctrl+g", KEY)
        yield Pane(
            Text.assemble((par, KEY), self.exercise.goal, key, (" solution", QUIET)), id="goal"
        )
        yield from super().compose()

    def action_solution(self) -> None:
        try:
            self.app.push_screen(ReplayScreen(self.exercise.solved(), None, 0))
        except (InputError, PluginError) as error:
            self._show_error(f"the solution cannot be played: {error}")

    def _changed(self) -> None:
        super()._changed()
        if self._scored is not self.game.position:
            self._scored = self.game.position
            self.call_later(self._score_or_wait)

    def _score_or_wait(self) -> None:
        # An enemy who answered each undo by ending his turn again could never be got past.
        if history_of(self.game).undone or not self.is_active:
            return
        try:
            score, order = self.exercise.score(), self.exercise.waiting_order()
        except (InputError, PluginError) as error:
            self._show_error(str(error))
            return
        if score:
            solution = ("Step through the solution", self.action_solution)
            again = ("Try again", partial(self.actions.go_to, 0))
            offer(str(score), [solution, again, ("Leave", self.action_leave)])
        elif order:
            self.actions.play(order)


def exercise_screen(app: App[None], game: Game) -> ExerciseScreen | None:
    """The screen for a game that sets an exercise. If that is faulty, the player is told."""
    try:
        return ExerciseScreen(Exercise(game)) if save_file_of(game).scenario.exercise else None
    except InputError as error:
        app.notify(str(error), severity="error", markup=False, timeout=12)
        return None
