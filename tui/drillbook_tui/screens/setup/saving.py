"""Saving a set-up: the autosaved copy, the save dialog, and the questions on playing or leaving."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import App

from drillbook import Game, InputError, PluginError
from drillbook.autosave import KeptSetUp, SetUpAutosave
from drillbook.editor import EditSession, Revision, text_of, without_orders
from drillbook_tui.screens.dialogs import Choice, ask_to_save, file_name_for, offer

Callback = Callable[[], object]


class WorkSaver:
    """Autosaves an edit session for as long as it is unsaved, in place of any earlier `draft`."""

    def __init__(
        self, app: App[None], session: EditSession, draft: KeptSetUp | None = None
    ) -> None:
        self._app, self._session, self._autosave = app, session, SetUpAutosave(draft)
        self._autosaved: Revision | None = None
        self._problem = ""
        self._wanted = True

    def autosave(self) -> bool:
        """Bring the copy up to date, and say whether that worked."""
        session, problem = self._session, ""
        if not (self._wanted and session.unsaved):
            self._autosave.discard()
            self._autosaved = None
        elif self._autosaved is not session.revision:
            title = (
                text_of(session.revision.data.get("title")) or f"A table for {session.rules.name}"
            )
            problem = self._autosave.write(session.text(), title, session.home)
            self._autosaved = None if problem else session.revision
        if problem and problem != self._problem:
            self._app.notify(problem, severity="warning", markup=False)
        self._problem = problem
        return not problem

    def close(self) -> None:
        """Write the copy a last time, and leave it for the picker to offer."""
        self.autosave()
        self._autosave.close()

    def play(self, play: Callable[[Game], None]) -> None:
        """Make the game, or offer to drop the orders that stop it. Raises `InputError`."""
        session = self._session

        def drop_orders() -> None:
            session.drop_orders()
            if why := session.why_unplayable():
                self._app.notify(why, severity="error", markup=False)
            else:
                self.play(play)

        try:
            game = session.game()
        except (InputError, PluginError) as error:
            why = error.faults[0].message if isinstance(error, InputError) else str(error)
            if session.revision.data == without_orders(session.revision.data):
                raise InputError(why) from error
            choices = [
                ("Go back to the table", self.autosave),
                ("Drop them, and play", drop_orders),
            ]
            offer(f"The orders no longer fit the table: {why}", choices)
        else:
            self.autosave()
            play(game)

    def save(self, then: Callback) -> None:
        """Ask where to save, and before replacing any file that was not saved from here."""
        session = self._session
        title = text_of(session.revision.data.get("title"))
        path = session.home or file_name_for(title, session.rules.id)
        ask_to_save("Save the scenario as", path, session.save, partial(self._saved, then=then))

    def _saved(self, path: Path, then: Callback) -> None:
        self.autosave()
        if why := self._session.why_unplayable():
            told = f"Saved as {path}. It can be set up again, but not yet played: {why}"
            self._app.notify(told, severity="warning", markup=False)
        else:
            self._app.notify(f"Saved as {path}", markup=False, timeout=3)
        then()

    def leave(self, then: Callback) -> None:
        """Do something that ends the setting up, once any unsaved work is settled."""

        def discard() -> None:
            self._wanted = False
            then()

        if not self._session.unsaved:
            then()
            return
        choices: list[Choice] = [("Save it", partial(self.save, then))]
        if self.autosave():
            choices.append(("Leave it unsaved, to resume later", then))
        choices.append(("Throw it away", discard))
        offer("The table that you have set up is not saved.", choices)
