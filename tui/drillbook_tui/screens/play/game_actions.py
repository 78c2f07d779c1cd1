"""Playing orders: asking for the players' own dice, and keeping every change on disk."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textual.screen import Screen

from drillbook import DiceWantedError, InputError, PluginError
from drillbook.autosave import Autosave
from drillbook.game import save_file_of
from drillbook.reports import send
from drillbook.words import counted
from drillbook_tui.drafting.draft_state import DraftState
from drillbook_tui.drafting.open_orders import phase_is_empty
from drillbook_tui.screens.dialogs import Ask, ask_to_save, file_name_for, offer


def read_dice(wanted: DiceWantedError, text: str) -> list[int]:
    """Dice as players write them: `3 4`, `3, 4` or, where it can mean nothing else, `34`."""
    words = re.findall(r"[^\s,+]" if wanted.sides < 10 else r"[^\s,+]+", text)
    faces = {str(face): face for face in range(1, wanted.sides + 1)}
    if len(words) != wanted.count or not all(word in faces for word in words):
        raise InputError(f"give {_faces(wanted)}")
    return [faces[word] for word in words]


def _faces(wanted: DiceWantedError) -> str:
    return f"{counted(wanted.count, 'number')} from 1 to {wanted.sides}"


class GameActions:
    """Everything that changes the game goes through here."""

    def __init__(self, screen: Screen[None], state: DraftState) -> None:
        self.screen, self.state, self.game = screen, state, state.game
        self.autosave = Autosave(state.game)
        self.own_dice = False

    def play(self, text: str, dice: Sequence[int] = ()) -> None:
        """Play an order or, if it is refused, leave it as the draft to say why."""
        plan = self.state.draft.plan
        try:
            ruling = self.game.play(text, dice if self.own_dice else None)
        except DiceWantedError as wanted:
            hint = f"Type what you rolled: {_faces(wanted)}"
            question = Ask(str(wanted), partial(read_dice, wanted), hint=hint)
            question.then(lambda more: self.play(text, [*dice, *more]))
        except (InputError, PluginError) as error:
            self.state.show_error(str(error))
        else:
            if not ruling.legal:
                self.state.write(text, declared=True)
                return
            self._changed()
            if plan and plan.orders[0] == text and not self.state.draft.text:
                self.state.continue_plan(plan.orders[1:])

    def end_phase(self) -> None:
        """End the phase, and any after it in which nothing can happen, short of ending the turn."""
        game = self.game
        while True:
            before, was = len(game.log), game.position
            self.play("next")
            now = game.position
            stayed = len(game.log) == before or (now.turn, now.side) != (was.turn, was.side)
            if stayed or game.log[-1].events or not phase_is_empty(now, self.state.available):
                return

    def go_to(self, count: int, draft: str = "") -> None:
        """Undo or redo until so many orders have been played, and then take up any `draft`."""
        was, last = len(self.game.log), None
        for _ in range(abs(count - was)):
            last = (self.game.undo() if count < was else self.game.redo()) or last
        if last:
            self._changed()
            if count == was - 1 and last.unit and not last.secret:
                draft = draft or last.order
        if draft:
            self.state.write(draft)

    def save(self, then: Callable[[], object]) -> None:
        """Ask where to save the game, and go on once it is written."""

        def saved(path: Path) -> None:
            self.screen.notify(f"Saved as {path}", markup=False, timeout=3)
            then()

        ask_to_save("Save the game as", self._usual_path, self.game.save, saved)

    def send_by_post(self) -> None:
        def saved(path: Path) -> None:
            told = f"Send {path}. The reply will be checked when you open it."
            self.screen.notify(told, markup=False)
            self.write_autosave()

        question = "Play by post. Save the file to send as"
        ask_to_save(question, self._usual_path, partial(send, self.game), saved)

    def leave(self, go: Callable[[], object]) -> None:
        """Leave the game, but ask first if its orders could not be kept."""
        if problem := self.autosave.close():
            save = ("Save it elsewhere", partial(self.save, go))
            offer(problem, [save, ("Leave, and lose the orders not saved", go)])
        else:
            go()

    def write_autosave(self) -> None:
        """Bring the copy that the picker would resume up to date."""
        if problem := self.autosave.write():
            self.state.show_error(problem)

    @property
    def _usual_path(self) -> Path:
        game = self.game
        return save_file_of(game).home or file_name_for(game.title, game.position.system.id)

    def _changed(self) -> None:
        self.write_autosave()
        self.state.reset()
