"""The first screen: games to resume, and each system's scenarios."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from drillbook import Game, InputError, PluginError, System, load
from drillbook.autosave import KeptGame, KeptSetUp, kept_set_ups, resumable
from drillbook.drawing import terrain_layers, unit_layers
from drillbook.game import history_of, save_file_of
from drillbook.model import system_of
from drillbook.registry import bundled, plugin_catalogue
from drillbook.words import counted
from drillbook_tui.screens.dialogs import ask_for_a_file, cause_of, errors_shown, offer
from drillbook_tui.screens.rules import RulesScreen
from drillbook_tui.widgets.hints import BAD, KEY, QUIET, Hints, join_lines
from drillbook_tui.widgets.pane import Pane
from drillbook_tui.widgets.table import TableView

PICKER_KEYS = [
    Binding(
        "C", "computer", "Play the highlighted game against the computer", id="picker-computer"
    ),
    Binding("o", "open", "Open a scenario or a save by its path", id="open"),
    Binding("e", "set_up", "Set up a table of your own", id="set-up"),
    Binding("i", "import", "Import army lists", id="import"),
    Binding("t", "real_table", "Settle a charge on a real table, by tape", id="real-table"),
    Binding("c", "compare", "Compare the games side by side", id="compare"),
    Binding("b", "rules", "Browse the highlighted game's rules", id="picker-rules"),
    Binding(
        "delete,x", "discard", "Discard the highlighted game or set-up to resume", id="discard"
    ),
    Binding("q", "app.quit", "Quit", id="picker-quit"),
]
_RECENT = 4
_PREVIEWED = 60
"""A game of more orders would hold up the list while it is replayed for a look."""

_FAULTS = (InputError, PluginError, OSError)


@dataclass(frozen=True, slots=True)
class PickerEntry:
    """A line of the list: a heading, a game to `open`, a `fold` of more lines, or a `fault`."""

    label: str
    heading: bool = False
    open: Callable[[], Game] | None = None
    system: type[System] | None = None
    example: bool = False
    kept: KeptGame | KeptSetUp | None = None
    fold: str = ""
    fault: str = ""


def entries(unfolded: Collection[str] = ()) -> Iterator[PickerEntry]:
    """Everything that can be picked, with what is under the folds that are `unfolded`."""

    def folded(fold: PickerEntry, under: list[PickerEntry]) -> list[PickerEntry]:
        shown = fold.fold in unfolded
        fold = replace(fold, label=f"{'▾' if shown else '▸'} {fold.label}")
        return [fold, *(replace(each, label=f"  {each.label}") for each in under if shown)]

    left: list[KeptGame | KeptSetUp] = [*resumable(), *kept_set_ups()]
    games = [
        PickerEntry(f"{each.system}: {each.title}", open=each.open, kept=each)
        if isinstance(each, KeptGame)
        else PickerEntry(f"set-up: {each.title}", kept=each)
        for each in sorted(left, key=lambda each: each.when, reverse=True)
    ]
    if games:
        yield from (PickerEntry("Resume", heading=True), *games[:_RECENT])
    if older := games[_RECENT:]:
        yield from folded(PickerEntry(counted(len(older), "older game"), fold="older games"), older)
    systems, broken = plugin_catalogue().everything()
    for system in sorted(systems, key=lambda system: system.name.casefold()):
        scenarios, examples = (_bundled(system, folder) for folder in ("scenarios", "examples"))
        yield from (PickerEntry(system.name, heading=True), *scenarios)
        if exercises := _bundled(system, "exercises"):
            label, id = counted(len(exercises), "exercise"), f"{system.id} exercises"
            yield from folded(PickerEntry(label, system=system, fold=id), exercises)
        if examples:
            fold = PickerEntry(counted(len(examples), "example"), system=system, fold=system.id)
            yield from folded(fold, examples)
        elif not scenarios:
            yield PickerEntry("no scenarios", system=system)
    if broken:
        yield PickerEntry("Broken plugins", heading=True)
    yield from (PickerEntry(plugin.id, fault=plugin.error) for plugin in broken)


def _bundled(system: type[System], folder: str) -> list[PickerEntry]:
    entry = partial(PickerEntry, system=system, example=folder == "examples")
    names = bundled(system, folder)
    return [entry(n.replace("-", " "), open=partial(load, f"{system.id}/{n}")) for n in names]


class PickerScreen(Screen[None]):
    """Calls `play` with the game that is picked."""

    BINDINGS = [*PICKER_KEYS]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (60, "-wide")]
    DEFAULT_CSS = """
    PickerScreen > Horizontal { height: 1fr; margin-top: 1; }
    PickerScreen OptionList { width: 2fr; max-width: 40; height: 100%; margin: 0 1; }
    PickerScreen OptionList > .option-list--option-disabled { color: $accent; text-style: bold; }
    PickerScreen #preview { width: 3fr; margin-right: 1; }
    PickerScreen.-narrow #preview { display: none; }
    PickerScreen #about { max-height: 65%; margin-bottom: 1; }
    """

    def __init__(self, play: Callable[[Game], None]) -> None:
        super().__init__()
        self.play = play
        self.entries: list[PickerEntry] = []
        self._unfolded: set[str] = set()

    def compose(self) -> ComposeResult:
        about = "  A referee for the movement rules of miniature wargames"
        yield Pane(Text.assemble(("Drillbook", KEY), (about, QUIET)), id="banner")
        with Horizontal():
            yield OptionList()
            with Vertical(id="preview"):
                yield Pane(id="about", classes="titled")
                yield TableView()
        yield Hints()

    @property
    def entry(self) -> PickerEntry:
        """The entry that is highlighted."""
        at = self.query_one(OptionList).highlighted
        return PickerEntry("") if at is None else self.entries[at]

    def on_screen_resume(self) -> None:
        found, menu, was = list(entries(self._unfolded)), self.query_one(OptionList), self.entry
        same = [entry.label for entry in found] == [entry.label for entry in self.entries]
        self.entries = found
        if not same:
            menu.set_options(
                Option(Text(each.label if each.heading else f"  {each.label}"), None, each.heading)
                for each in found
            )
            menu.action_first()
            for at, each in enumerate(found):
                if was.fold and each.fold == was.fold:
                    menu.highlighted = at
                    self.call_after_refresh(menu.scroll_to_highlight, top=True)
                elif was.system and (each.label, each.system) == (was.label, was.system):
                    menu.highlighted = at
        self.call_after_refresh(self._preview)

    def on_option_list_option_highlighted(self) -> None:
        self.call_after_refresh(self._preview)

    def _preview(self) -> None:
        if not self.is_current:
            return
        entry, table, system = self.entry, self.query_one(TableView), self.entry.system
        game, fault = None, entry.fault
        lengthy = isinstance(entry.kept, KeptGame) and entry.kept.orders > _PREVIEWED
        try:
            game = entry.open() if entry.open and not lengthy else None
        except _FAULTS as error:
            fault = cause_of(error)
        title, about = entry.label.strip(" ▸▾"), ""
        table.display = game is not None
        if game:
            position = history_of(game).start if entry.example else game.position
            system = type(system_of(position))
            title, about = game.title or title, save_file_of(game).scenario.description
            table.show([*terrain_layers(position), *unit_layers(position)], position.size)
            table.fit()
        elif entry.fold.endswith(" exercises"):
            about = "Problems to solve in as few turns as you can, each with a par and a solution."
        elif entry.fold and system:
            about = "Small worked examples, each of one rule, to step through or play on from."
        if isinstance(kept := entry.kept, KeptSetUp):
            about = f"A table that you were setting up on {kept.when:%d %b at %H:%M}."
        elif kept:
            played = (
                f"{counted(kept.orders, 'order')} played, the last on {kept.when:%d %b at %H:%M}"
            )
            about = f"{played}. It is {kept.side}'s turn {kept.turn}."
        roomy = self.size.height >= 30 or not game
        summary = Text(f"{system.name}. {system.summary}" if system and roomy else "", QUIET)
        self.query_one("#about", Pane).show(join_lines(about, summary, Text(fault, BAD)), title)
        enter = "resume" if entry.kept else "replay" if entry.example else "play"
        if entry.fold:
            enter = "hide" if entry.fold in self._unfolded else "list"
        hints = [
            ("enter", enter),
            *[("C", "v computer")] * self._is_a_battle,
            ("o", "open"),
            ("e", "set up"),
            ("i", "import"),
        ]
        hints += [("t", "by tape"), ("c", "compare")]
        hints += [("x", "discard")] if entry.kept else [("b", "rules")] if system else []
        self.query_one(Hints).show([*hints, ("q", "quit")])

    def on_option_list_option_selected(self) -> None:
        entry = self.entry
        if entry.open:
            self._start(entry.open)
        elif isinstance(entry.kept, KeptSetUp):
            from drillbook_tui.screens.setup import SetupMenus

            SetupMenus(self.app, self.play).resume(entry.kept)
        elif entry.fold:
            self._unfolded ^= {entry.fold}
            self.on_screen_resume()
        elif entry.fault:
            self.notify(entry.fault, severity="error", markup=False)

    def _start(self, opened: Callable[[], Game]) -> None:
        with errors_shown(self.app):
            self.play(opened())

    @property
    def _is_a_battle(self) -> bool:
        return self.entry.open is not None and not self.entry.example

    async def action_computer(self) -> None:
        if self.entry.open and self._is_a_battle:
            self._start(self.entry.open)
            await self.app.screen.run_action("computer")

    def action_open(self) -> None:
        ask_for_a_file("Open a scenario or a save", load, self.play)

    def action_set_up(self) -> None:
        from drillbook_tui.screens.setup import SetupMenus

        game, entry = None, self.entry
        with suppress(*_FAULTS):
            game = entry.open() if entry.open else None
        system = type(system_of(game.position)) if game else entry.system
        SetupMenus(self.app, self.play, system).start(game)

    def action_import(self) -> None:
        from drillbook_tui.screens.setup import SetupMenus

        SetupMenus(self.app, self.play, self.entry.system).start_import()

    def action_real_table(self) -> None:
        from drillbook_tui.screens.setup import SetupMenus

        SetupMenus(self.app, self.play, self.entry.system).start_real_table()

    def action_compare(self) -> None:
        from drillbook_tui.screens.compare import CompareScreen

        self.app.push_screen(CompareScreen())

    def action_rules(self) -> None:
        if self.entry.system:
            self.app.push_screen(RulesScreen(self.entry.system))

    def action_discard(self) -> None:
        def discard(kept: KeptGame | KeptSetUp) -> None:
            kept.discard()
            self.on_screen_resume()

        if kept := self.entry.kept:
            question = f"Discard {self.entry.label.strip()}? It cannot be brought back."
            offer(question, [("Keep it", lambda: None), ("Discard it", partial(discard, kept))])
