"""Asking how any one unit stands to any other: the gap, sight, the side hit and the charge."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll

from drillbook import InputError, PluginError, Position, Unit, kit
from drillbook.drawing import Layer
from drillbook.geometry import bounds_of, gap
from drillbook.questions import Answer, answer, answer_layers, answer_lines
from drillbook_tui.drafting.background_jobs import BackgroundJobs, Cancelled, JobKind
from drillbook_tui.drafting.controls import unit_at
from drillbook_tui.screens.play.table_layers import position_layers
from drillbook_tui.screens.play.table_view import readable_scale
from drillbook_tui.screens.play.unit_list import ChooseUnit, tagged_name
from drillbook_tui.widgets.hints import BAD, GOOD, QUIET, Hints, join_lines, with_keys_marked
from drillbook_tui.widgets.pane import Pane
from drillbook_tui.widgets.table import TableView
from drillbook_tui.widgets.table.keys import TableScreen
from drillbook_tui.widgets.table.view import NO_MEASURING

ASK_KEYS = [
    Binding("right,tab", "next_target(1)", "Ask about the next target", id="next-target"),
    Binding("left,shift+tab", "next_target(-1)", "Ask about the target before", id="last-target"),
    Binding("down", "next_unit(1)", "Ask from the next unit", id="next-asker"),
    Binding("up", "next_unit(-1)", "Ask from the unit before", id="last-asker"),
    Binding("t", "list_targets", "Choose the target by its tag or name", id="list-targets"),
    Binding("j", "list_units", "Choose the unit by its tag or name", id="list-askers"),
    Binding("x", "swap", "Swap the two", id="swap"),
    Binding("pageup", "read(-1)", "Scroll a long answer up", id="answer-up"),
    Binding("pagedown", "read(1)", "Scroll a long answer down", id="answer-down"),
    Binding("escape,q,i", "dismiss", "Go back to the game", id="close-ask"),
]


class AskScreen(TableScreen):
    """Asking changes nothing. It needs two units on the table, and shares the game's `jobs`."""

    AUTO_FOCUS = ""
    BINDINGS = [*ASK_KEYS]
    DEFAULT_CSS = """
    AskScreen #how { height: 1; padding: 0 1; text-wrap: nowrap; }
    AskScreen > Horizontal { height: 1fr; }
    AskScreen VerticalScroll { width: 38%; max-width: 46; margin-left: 1; }
    """

    def __init__(self, position: Position, jobs: BackgroundJobs, unit: str, target: str) -> None:
        """Without the name of a `unit` or a `target` on the table, it starts with the likeliest."""
        super().__init__()
        self.position, self.jobs = position, jobs
        self.units = [each for each in position.units if each.ground]
        self._first = unit, target

    def compose(self) -> ComposeResult:
        how = "`Click` the target, and `right-click` the unit that looks or charges."
        yield Pane(id="banner")
        yield Pane(with_keys_marked(how), id="how")
        with Horizontal():
            yield TableView(self.position.size)
            with VerticalScroll(can_focus=False):
                yield Pane(id="answer", classes="titled")
        yield Hints(
            ("←→", "target"),
            ("↑↓", "unit"),
            ("t", "name target"),
            ("j", "name unit"),
            ("x", "swap"),
            ("+ -", "zoom"),
            ("esc", "back"),
        )

    def on_mount(self) -> None:
        self._ask(*self._first)

    def on_resize(self) -> None:
        self.call_after_refresh(self._follow)

    def on_unmount(self) -> None:
        self.jobs.drop(JobKind.ANSWER)

    def _targets(self) -> list[Unit]:
        """Enemies and then friends: the nearest first, if that gives nothing away."""
        unit, measuring = self.unit, not self.app.has_class(NO_MEASURING)
        return sorted(
            (each for each in self.units if each is not unit),
            key=lambda u: (not self.position.are_enemies(unit, u), measuring and gap(unit, u)),
        )

    def _ask(self, name: str, target_name: str) -> None:
        position = self.position
        self.unit = unit = next((u for u in self.units if u.name == name), self.units[0])
        targets = self._targets()
        self.target = target = next((u for u in targets if u.name == target_name), targets[0])
        pair = tagged_name(position, unit, "bold"), tagged_name(position, target, "bold")
        self.query_one("#banner", Pane).show(Text.assemble("From ", pair[0], " to ", pair[1]))
        self._show(Text(), "… Working it out")
        self._follow()

        def work(cancelled: Cancelled) -> Answer | InputError | PluginError:
            try:
                return answer(position, unit.name, target.name)
            except (InputError, PluginError) as error:
                return error

        self.jobs.start(JobKind.ANSWER, work, self._answered)

    def _answered(self, found: Answer | InputError | PluginError) -> None:
        if not self.query(Pane):
            return
        if not isinstance(found, Answer):
            self._show(Text(str(found), BAD), "No answer")
            return
        declared = kit.Charge.by(self.position, self.unit)
        measured = not self.app.has_class(NO_MEASURING) or bool(
            declared and declared.target == self.target.name
        )
        found = found if measured else replace(found, charge=None)
        layers = answer_layers(self.position, found)
        layers = [each for each in layers if measured or not each.label.startswith("gap")]
        self._show(join_lines(*_lines(self.position, found, measured)), "The answer", layers)

    def _show(self, text: Text, title: str, layers: Sequence[Layer] = ()) -> None:
        self.query_one("#answer", Pane).show(text, title)
        chosen = {self.unit.name, self.target.name}
        self.table.show(position_layers(self.position, layers), chosen=chosen)

    def _follow(self) -> None:
        scale = readable_scale(self.position)
        both = [
            shape.grown(4 * scale) for each in (self.unit, self.target) for shape in each.ground
        ]
        if self.table.size:
            self.table.follow(bounds_of(both), scale)

    def action_next_target(self, by: int) -> None:
        self._ask(self.unit.name, _next_name(self._targets(), self.target, by))

    def action_next_unit(self, by: int) -> None:
        others = [each for each in self.units if each is not self.target]
        self._ask(_next_name(others, self.unit, by), self.target.name)

    def action_swap(self) -> None:
        self._ask(self.target.name, self.unit.name)

    def _choose_unit(self, name: str) -> None:
        self._ask(name, self.unit.name if name == self.target.name else self.target.name)

    def action_list_units(self) -> None:
        question = ChooseUnit("Which unit looks or charges?", self.position, self.units)
        question.then(self._choose_unit)

    def action_list_targets(self) -> None:
        question = ChooseUnit("Which is the target?", self.position, self._targets())
        question.then(partial(self._ask, self.unit.name))

    def on_table_view_clicked(self, event: TableView.Clicked) -> None:
        hit = unit_at(self.position, event.point, self.table.viewport.scale)
        if hit and event.button != 1:
            self._choose_unit(hit.name)
        elif hit and hit is not self.unit:
            self._ask(self.unit.name, hit.name)


def _next_name(units: Sequence[Unit], unit: Unit, by: int) -> str:
    return units[(units.index(unit) + by) % len(units)].name


def _lines(position: Position, found: Answer, measured: bool) -> Iterator[Text]:
    """Each line of an answer after its heading. Unless it is `measured`, the gap is left out."""
    for heading, said in answer_lines(position, found):
        style = ""
        if heading == "Charge" and found.charge:
            style = f"bold {GOOD if found.charge.possible else BAD}"
        if measured or heading != "Gap":
            yield Text.assemble((f"{heading}: " if heading else "· ", "bold"), (said, style))
    if not measured:
        yield Text("The gap and the charge are measured once it is declared.", QUIET)
