"""A verdict on two units that stand on a real table, from a few figures off a tape."""

from asyncio import to_thread
from collections.abc import Callable, Sequence

from rich.table import Table
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Static

from drillbook import Answer, Game, InputError, PluginError, System
from drillbook.drawing import terrain_layers, unit_layers
from drillbook.editor import CHARGER, TARGET, Data, Edit, LayoutFault, TapeForm
from drillbook.geometry import bounds_of
from drillbook.questions import answer_layers, answer_lines
from drillbook_tui.screens.setup.form import FormScreen
from drillbook_tui.widgets.hints import KEY, QUIET, Hints
from drillbook_tui.widgets.pane import Pane
from drillbook_tui.widgets.table import TableView


class RealTableScreen(Screen[None]):
    """Opens with its form. Calls `play` if the player would play on from this table."""

    BINDINGS = [
        Binding("e,enter", "edit", "Change the figures"),
        Binding("s", "swap", "Ask the other way round"),
        Binding("p", "play", "Play on from here"),
        Binding("escape,q", "dismiss", "Back"),
    ]
    DEFAULT_CSS = """
    RealTableScreen TableView { height: 1fr; }
    RealTableScreen #verdict { max-height: 60%; padding: 0 1; }
    RealTableScreen.-filling TableView { margin-right: 46; }
    RealTableScreen.-filling #verdict, RealTableScreen.-filling Hints { display: none; }
    """

    def __init__(self, rules: type[System], play: Callable[[Game], None]) -> None:
        super().__init__()
        self.rules, self.play = rules, play
        self.data: Data = {}
        self.game: Game | None = None
        self.pair = (CHARGER, TARGET)

    def compose(self) -> ComposeResult:
        yield Pane(Text.assemble((TapeForm.title, KEY), f"  {self.rules.name}"), id="banner")
        yield TableView()
        yield Static(id="verdict")
        yield Hints(("e", "change"), ("s", "other way round"), ("p", "play on"), ("esc", "back"))

    def on_mount(self) -> None:
        self.action_edit()

    def action_edit(self) -> None:
        form, before, faults = TapeForm(self.rules, self.data), self.data, list[LayoutFault]()

        def change(edit: Edit) -> Sequence[LayoutFault]:
            self.data, faults[:] = edit.data, []
            try:
                self.game = form.game(edit.data)
            except (InputError, PluginError) as error:
                first = error.faults[0].message if isinstance(error, InputError) else str(error)
                faults.append(LayoutFault(first))
            self._draw(None)
            return faults

        def finished(keep: bool | None) -> None:
            if not keep and not before:
                self.dismiss()
            elif keep and faults:
                # The table on show is not the one that was described, so it gets no verdict.
                self.action_edit()
            else:
                change(Edit(self.data if keep else before))
                self.remove_class("-filling")
                self._ask()

        self.add_class("-filling")
        self.app.push_screen(FormScreen(form, change), finished)

    def action_swap(self) -> None:
        self.pair = self.pair[1], self.pair[0]
        self._ask()

    def action_play(self) -> None:
        if self.game:
            self.play(TapeForm(self.rules).game(self.data))

    @work(exclusive=True)
    async def _ask(self) -> None:
        verdict = self.query_one("#verdict", Static)
        verdict.update(Text("Measuring…", QUIET))
        if not (game := self.game):
            return
        try:
            answer = await to_thread(game.ask, *self.pair)
        except (InputError, PluginError) as error:
            verdict.update(Text(str(error)))
            return
        if game is self.game:
            lines = Table.grid(padding=(0, 1))
            lines.add_row("", Text(f"{answer.unit} to {answer.other}", "bold"))
            for heading, text in answer_lines(game.position, answer):
                lines.add_row(Text(heading, KEY), Text(text))
            verdict.update(lines)
            self._draw(answer)

    def _draw(self, answer: Answer | None) -> None:
        if self.game:
            position, table = self.game.position, self.query_one(TableView)
            layers = [*terrain_layers(position), *unit_layers(position)]
            room = max(unit.width for unit in position.units) / 3
            frame = bounds_of([shape.grown(room) for layer in layers for shape in layer.shapes])
            table.show(
                [*layers, *(answer_layers(position, answer) if answer else ())], position.size
            )
            table.fit(frame)
