"""The ways in from the picker: an empty table, a scenario, or army lists."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual.app import App

from drillbook import Game, InputError, PluginError, System
from drillbook.army_lists import Imported, Roster, UnitBook, import_rosters, reads_rosters
from drillbook.autosave import KeptSetUp
from drillbook.editor import Edit, EditSession, tidied, without_orders
from drillbook.game import save_file_of
from drillbook.registry import plugin_catalogue
from drillbook.scenario import read_document
from drillbook.words import counted
from drillbook_tui.screens.dialogs import Ask, Choice, cause_of, file_of, offer
from drillbook_tui.screens.setup.import_dialogs import AskList, finish_import
from drillbook_tui.screens.setup.screen import SetupScreen
from drillbook_tui.widgets.hints import QUIET

Play = Callable[[Game], None]


def start_setup(
    app: App[None], play: Play, system: type[System] | None = None, game: Game | None = None
) -> None:
    """Ask what to start from. `system` and `game` are those highlighted in the picker."""

    def empty(rules: type[System]) -> None:
        _open(app, play, partial(EditSession.empty, rules))

    def ask_file() -> None:
        def read(text: str) -> EditSession:
            return EditSession(read_document(str(file_of(text))))

        question = Ask("The scenario to set up", read, paths=True)
        app.push_screen(
            question, lambda session: open_session(app, play, session) if session else None
        )

    choices: list[Choice] = []
    if game:
        about = f"  {game.position.system.name}"
        label = Text.assemble(game.title or "Untitled", (about, QUIET))
        choices.append(
            (label, partial(_open, app, play, partial(EditSession, save_file_of(game).document)))
        )
    systems = plugin_catalogue().everything()[0]
    choices += [
        (
            "An empty table",
            partial(_ask_system, app, "A table for which game?", systems, system, empty),
        ),
        ("Army lists", partial(start_import, app, play, system)),
        ("A scenario in a file", ask_file),
    ]
    offer(app, "Set up a table, starting from", choices)


def resume_setup(app: App[None], play: Play, draft: KeptSetUp) -> None:
    """Carry on with a set-up that was left unsaved."""

    def resumed() -> EditSession:
        session = EditSession(draft.read(), saved=False)
        session.home = draft.home
        return session

    _open(app, play, resumed, draft)


def _open(
    app: App[None], play: Play, make: Callable[[], EditSession], draft: KeptSetUp | None = None
) -> None:
    try:
        session = make()
    except (InputError, PluginError, OSError) as error:
        app.notify(cause_of(error), severity="error", markup=False)
    else:
        open_session(app, play, session, draft)


def _ask_system(
    app: App[None],
    question: str,
    systems: Sequence[type[System]],
    likely: type[System] | None,
    then: Callable[[type[System]], None],
) -> None:
    ordered = sorted(systems, key=lambda each: (each is not likely, each.name.casefold()))
    offer(app, question, [(each.name, partial(then, each)) for each in ordered])


def open_session(
    app: App[None], play: Play, session: EditSession, draft: KeptSetUp | None = None
) -> None:
    """Open the set-up screen, once it is settled what becomes of any orders."""

    def show(*, drop: bool = False) -> None:
        if drop:
            session.apply(Edit(without_orders(session.revision.data)), "dropping the orders")
        app.push_screen(SetupScreen(session, play, draft))

    if draft or not session.orders:
        show()
        return
    question = (
        f"This scenario has {counted(session.orders, 'order')}. You set up the table as it stood"
        " before the first. Its file stays as it is until you save over it."
    )
    drop = "Drop the orders, with their dice and expectations"
    keep = "Keep the orders, to be judged afresh on the new table"
    offer(app, question, [(drop, partial(show, drop=True)), (keep, show)])


def start_import(app: App[None], play: Play, system: type[System] | None = None) -> None:
    """Ask for a game and a list for each side, and set them out."""
    able = [each for each in plugin_catalogue().everything()[0] if reads_rosters(each)]
    if not able:
        app.notify("None of the installed games can read army lists.", severity="warning")
        return
    ask = partial(_ask_lists, app, play)
    _ask_system(app, "Import army lists for which game?", able, system, ask)


def _ask_lists(app: App[None], play: Play, rules: type[System]) -> None:
    def make(rosters: Sequence[Roster | None], book: UnitBook) -> Imported:
        return import_rosters(rosters, rules.id, book=book)

    def checked(*rosters: Roster | None) -> Sequence[Roster | None]:
        if not any(rosters):
            raise InputError("paste a list, or give the name of a file")
        make(rosters, UnitBook(rules))
        return rosters

    def ask_red(rosters: Sequence[Roster | None] | None) -> None:
        if rosters and (blue := rosters[0]):
            question = f"Blue is {blue.name}. Red's army list, or leave it blank for none"
            app.push_screen(AskList(question, partial(checked, blue)), finish)

    def finish(rosters: Sequence[Roster | None] | None) -> None:
        if rosters:
            finish_import(app, rules, partial(make, rosters), show)

    def show(imported: Imported) -> None:
        session = EditSession.empty(rules)
        session.apply(Edit(tidied(imported.data)), "the import", imported.notes)
        app.push_screen(SetupScreen(session, play))

    app.push_screen(AskList("Blue's army list", checked), ask_red)
