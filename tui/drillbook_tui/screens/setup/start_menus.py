"""The ways in from the picker: an empty table, a scenario, or army lists."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.app import App

from drillbook import Game, InputError, PluginError, System, load
from drillbook.army_lists import Imported, Roster, UnitBook, import_rosters, reads_rosters
from drillbook.autosave import KeptSetUp
from drillbook.editor import Edit, EditSession, normalised
from drillbook.game import save_file_of
from drillbook.registry import bundled, plugin_catalogue
from drillbook.scenario import read_document
from drillbook.words import counted
from drillbook_tui.screens.dialogs import Choice, ask_for_a_file, errors_shown, offer
from drillbook_tui.screens.setup.import_dialogs import AskList, finish_import
from drillbook_tui.screens.setup.real_table import RealTableScreen
from drillbook_tui.screens.setup.screen import SetupScreen
from drillbook_tui.widgets.hints import QUIET

Rosters = Sequence[Roster | None]
_IN_A_FILE = "A scenario in a file"


@dataclass(frozen=True)
class SetupMenus:
    """Calls `play` with the game that is set up. `system` is the one highlighted in the picker."""

    app: App[None]
    play: Callable[[Game], None]
    system: type[System] | None = None

    def start(self, game: Game | None) -> None:
        """Ask what to start from, which may be the `game` that is highlighted in the picker."""

        def empty(rules: type[System]) -> None:
            self._try_to_open(partial(EditSession.empty, rules))

        def read(path: Path) -> EditSession:
            return EditSession(read_document(path))

        choices: list[Choice] = [
            ("An empty table", partial(self._ask_system, "A table for which game?", empty)),
            ("Army lists", self.start_import),
            (_IN_A_FILE, partial(ask_for_a_file, "The scenario to set up", read, self.open)),
        ]
        if game:
            about = f"  {game.position.system.name}"
            label = Text.assemble(game.title or "Untitled", (about, QUIET))
            session = partial(EditSession, save_file_of(game).document)
            choices.insert(0, (label, partial(self._try_to_open, session)))
        offer("Set up a table, starting from", choices)

    def start_real_table(self) -> None:
        """Ask for a game, and then for two units as they stand on a real table."""
        self._ask_system(
            "A verdict in which game?",
            lambda rules: self.app.push_screen(RealTableScreen(rules, self.play)),
        )

    def start_import(self) -> None:
        """Ask for a game and a list for each side, and set them out."""
        if able := list(filter(reads_rosters, plugin_catalogue().everything()[0])):
            self._ask_system("Import army lists for which game?", self._ask_lists, able)
        else:
            self.app.notify("None of the installed games can read army lists.", severity="warning")

    def resume(self, draft: KeptSetUp) -> None:
        """Carry on with a set-up that was left unsaved."""
        with errors_shown(self.app):
            session = EditSession(draft.read(), saved=False)
            session.home = draft.home
            self.app.push_screen(SetupScreen(session, self.play, draft))

    def open(self, session: EditSession) -> None:
        """Open the set-up screen, once it is settled what becomes of any orders."""

        def show(*, drop: bool = False) -> None:
            if drop:
                session.drop_orders()
            self.app.push_screen(SetupScreen(session, self.play))

        if not session.orders:
            show()
            return
        question = (
            f"This scenario has {counted(session.orders, 'order')}. You set up the table as it"
            " stood before the first. Its file stays as it is until you save over it."
        )
        drop = "Drop the orders, with their dice and expectations"
        keep = "Keep the orders, to be judged afresh on the new table"
        offer(question, [(drop, partial(show, drop=True)), (keep, show)])

    def _try_to_open(self, make: Callable[[], EditSession]) -> None:
        with errors_shown(self.app):
            self.open(make())

    def _ask_system(
        self,
        question: str,
        then: Callable[[type[System]], object],
        among: Sequence[type[System]] = (),
    ) -> None:
        systems = among or plugin_catalogue().everything()[0]
        ordered = sorted(systems, key=lambda each: (each is not self.system, each.name.casefold()))
        offer(question, [(each.name, partial(then, each)) for each in ordered])

    def _ask_lists(self, rules: type[System]) -> None:
        def checked(*rosters: Roster | None) -> Rosters:
            if not any(rosters):
                raise InputError("paste a list, or give the name of a file")
            if rosters[-1]:
                import_rosters(rosters[-1:], rules.id, book=UnitBook(rules))
            return rosters

        def ask_red(rosters: Rosters) -> None:
            if blue := rosters[0]:
                question = f"Blue is {blue.name}. Red's army list, or leave it blank for none"
                AskList(question, partial(checked, blue)).then(ask_ground)

        def ask_ground(rosters: Rosters) -> None:
            _ask_ground(rules, partial(finish, rosters))

        def finish(rosters: Rosters, ground: Path | None) -> None:
            def make(book: UnitBook) -> Imported:
                return import_rosters(rosters, rules.id, terrain=ground, book=book)

            finish_import(self.app, rules, make, show)

        def show(imported: Imported) -> None:
            session = EditSession.empty(rules)
            session.apply(Edit(normalised(imported.data)), "the import", imported.notes)
            game = None
            with suppress(InputError, PluginError):  # The set-up screen says what is wrong.
                game = session.game() if imported.is_ready_to_deploy else None
            if game:
                self.play(game)
            else:
                self.app.push_screen(SetupScreen(session, self.play))

        AskList("Blue's army list", checked).then(ask_red)


def _ask_ground(rules: type[System], then: Callable[[Path | None], None]) -> None:
    """Ask for the scenario whose terrain and mission the armies are to have, if any."""

    def checked(path: Path) -> Path:
        read_document(path)
        return path

    missions: list[Choice] = []
    tables: list[Choice] = []
    for path in bundled(rules).values():
        try:
            game = load(path)
        except (InputError, PluginError):
            continue  # The picker says what is wrong with it.
        title = game.title or path.stem
        if game.position.mission.zones:
            about = "  a mission, from deployment"
            missions.append((Text.assemble(title, (about, QUIET)), partial(then, path)))
        elif game.position.terrain:
            about = "  its terrain, with the armies in lines"
            tables.append((Text.assemble(title, (about, QUIET)), partial(then, path)))
    question = "The scenario whose table, terrain and mission to use"
    others: list[Choice] = [
        ("An open table", partial(then, None)),
        (_IN_A_FILE, partial(ask_for_a_file, question, checked, then)),
    ]
    offer("Where do they fight?", [*missions, *tables, *others])
