"""A game's rules, to browse and search."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Input, OptionList

from drillbook import Rule, System
from drillbook.orders import rules_of
from drillbook.words import fold
from drillbook_tui.widgets.close_once_screen import CloseOnceScreen
from drillbook_tui.widgets.hints import KEY, QUIET, Hints
from drillbook_tui.widgets.pane import Pane

_ORIGINS = {
    "source": "From the game's source text",
    "published": "Published elsewhere in the game's rules",
    "house": "A house rule of ours",
}


class RulesScreen(CloseOnceScreen[None]):
    """Opens at the rule with the id `first`, if there is one."""

    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("escape", "dismiss", "Back"),
        Binding("up", "move('cursor_up')", "The rule before"),
        Binding("down", "move('cursor_down')", "The rule after"),
        Binding("pageup", "move('page_up')", "A page back"),
        Binding("pagedown", "move('page_down')", "A page on"),
    ]
    DEFAULT_CSS = """
    RulesScreen > Horizontal { height: 1fr; }
    RulesScreen OptionList { width: 1fr; max-width: 34; height: 100%; margin: 0 1; }
    RulesScreen VerticalScroll { width: 2fr; max-width: 84; margin-right: 1; }
    RulesScreen Input, RulesScreen Input:focus { border: none; height: 1; padding: 0 1; }
    """

    def __init__(self, system: System | type[System], first: str = "") -> None:
        super().__init__()
        self.system, self.first = system, first
        self.rules = self.listed = list(rules_of(system).values())

    def compose(self) -> ComposeResult:
        yield Pane(Text.assemble((self.system.name, KEY), ("  Rules", QUIET)), id="banner")
        with Horizontal():
            yield OptionList(*(Text(rule.id) for rule in self.rules))
            with VerticalScroll():
                yield Pane(id="rule", classes="titled")
        yield Input(placeholder="Type to search")
        yield Hints(("↑↓", "choose"), ("esc", "back"))

    def on_mount(self) -> None:
        menu, ids = self.query_one(OptionList), [rule.id for rule in self.rules]
        menu.can_focus = False
        menu.highlighted = ids.index(self.first) if self.first in ids else 0

    async def action_move(self, how: str) -> None:
        await self.query_one(OptionList).run_action(how)

    def on_input_changed(self, event: Input.Changed) -> None:
        words = fold(event.value).split()
        listed = [
            rule
            for rule in self.rules
            if all(word in fold(f"{rule.id} {rule.summary} {rule.reading}") for word in words)
        ]
        listed.sort(key=lambda rule: not all(word in rule.id for word in words))
        if listed != self.listed:
            self.listed = listed
            self.query_one(OptionList).set_options(Text(rule.id) for rule in listed).action_first()
            self.on_option_list_option_highlighted()

    def on_option_list_option_highlighted(self) -> None:
        at, pane = self.query_one(OptionList).highlighted, self.query_one("#rule", Pane)
        if at is None:
            pane.show(Text("No rule has those words.", QUIET))
        else:
            pane.show(_describe(self.listed[at]), self.listed[at].id)


def _describe(rule: Rule) -> Text:
    origin = _ORIGINS[rule.origin] + (f": {rule.source}" if rule.source else ".")
    reading = [Text.assemble(("Our reading: ", "bold"), rule.reading)] if rule.reading else []
    return Text("\n\n").join([Text(rule.summary), *reading, Text(origin, QUIET)])
