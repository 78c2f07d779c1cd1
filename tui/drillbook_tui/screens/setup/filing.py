"""What becomes of the work: it is kept, saved, played or left."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import App

from drillbook import Game, InputError, PluginError
from drillbook.autosave import KeptSetUp, SetUpAutosave
from drillbook.editor import Edit, EditSession, Step, text_of, without_orders
from drillbook_tui.screens.dialogs import Ask, cause_of
from drillbook_tui.screens.setup.menus import Choice, file_of, offer

Then = Callable[[], object]


class Filer:
    """Keeps a copy of a bench's work for as long as it is unsaved, in place of any `draft`."""

    def __init__(self, app: App[None], bench: EditSession, draft: KeptSetUp | None = None) -> None:
        self._app, self._bench, self._keeper = app, bench, SetUpAutosave(draft)
        self._kept: Step | None = None
        self._problem = ""
        self._wanted = True

    def keep(self) -> bool:
        """Bring the copy up to date, and say whether that worked."""
        bench, problem = self._bench, ""
        if not (self._wanted and bench.unsaved):
            self._keeper.discard()
            self._kept = None
        elif self._kept is not bench.step:
            title = text_of(bench.step.data.get("title")) or f"A table for {bench.rules.name}"
            problem = self._keeper.write(bench.text(), title, bench.home)
            self._kept = None if problem else bench.step
        if problem and problem != self._problem:
            self._app.notify(problem, severity="warning", markup=False)
        self._problem = problem
        return not problem

    def close(self) -> None:
        """Write the copy a last time, and leave it for the picker to offer."""
        self.keep()
        self._keeper.close()

    def play(self, play: Callable[[Game], None]) -> None:
        """Make the game, or offer to drop the orders that stop it. Raises `InputError`."""
        bench = self._bench

        def drop_orders() -> None:
            bench.apply(Edit(without_orders(bench.step.data)), "dropping the orders")
            if why := bench.obstacle():
                self._app.notify(why, severity="error", markup=False)
            else:
                self.play(play)

        try:
            game = bench.game()
        except (InputError, PluginError) as error:
            why = error.faults[0].message if isinstance(error, InputError) else str(error)
            if bench.step.data == without_orders(bench.step.data):
                raise InputError(why) from error
            choices = [("Go back to the table", self.keep), ("Drop them, and play", drop_orders)]
            offer(self._app, f"The orders no longer fit the table: {why}", choices)
        else:
            self.keep()
            play(game)

    def save(self, then: Then) -> None:
        """Ask where to save, and before replacing any file that was not saved from here."""
        app, bench = self._app, self._bench

        def attempt(text: str) -> tuple[Path, str]:
            try:
                bench.save(path := file_of(text))
            except FileExistsError as error:
                return path, cause_of(error)
            return path, ""

        def answered(answer: tuple[Path, str] | None) -> None:
            if answer and answer[1]:
                path, why = answer
                choices: list[Choice] = [
                    ("Choose another name", partial(ask, path)),
                    ("Replace it, and keep the old one as a .bak file", partial(replace, path)),
                ]
                offer(app, f"{why}.", choices)
            elif answer:
                self._saved(answer[0], then)

        def replace(path: Path) -> None:
            try:
                bench.save(path, overwrite=True)
            except OSError as error:
                ask(path, f"{cause_of(error)}. ")
            else:
                self._saved(path, then)

        def ask(path: Path, why: str = "") -> None:
            question = Ask(f"{why}Save the scenario as", attempt, str(path), paths=True)
            app.push_screen(question, answered)

        words = re.findall(r"\w+", text_of(bench.step.data.get("title")).casefold())
        ask(bench.home or Path(f"{'-'.join(words)[:60] or bench.rules.id}.yaml"))

    def _saved(self, path: Path, then: Then) -> None:
        self.keep()
        if why := self._bench.obstacle():
            told = f"Saved as {path}. It can be set up again, but not yet played: {why}"
            self._app.notify(told, severity="warning", markup=False)
        else:
            self._app.notify(f"Saved as {path}", markup=False, timeout=3)
        then()

    def leave(self, then: Then) -> None:
        """Do something that ends the setting up, once any unsaved work is settled."""

        def discard() -> None:
            self._wanted = False
            then()

        if not self._bench.unsaved:
            then()
            return
        choices: list[Choice] = [("Save it", partial(self.save, then))]
        if self.keep():
            choices.append(("Leave it unsaved, to resume later", then))
        choices.append(("Throw it away", discard))
        offer(self._app, "The table that you have set up is not saved.", choices)
