"""Beside the table: the chosen unit's orders, the ruling, the units' names, and the log."""

from collections.abc import Iterator

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll

from drillbook import Ruling
from drillbook.game import history_of, save_file_of
from drillbook.geometry import Point
from drillbook.referee import turns_by
from drillbook.words import counted, percent, quote
from drillbook_tui.drafting.background_jobs import JobKind
from drillbook_tui.drafting.draft_state import DraftState
from drillbook_tui.screens.play import descriptions
from drillbook_tui.screens.play.exposure import exposure_pane
from drillbook_tui.screens.play.unit_list import packed, tagged_name, unit_list
from drillbook_tui.widgets.hints import BAD, GOOD, KEY, NOTE, QUIET, join_lines
from drillbook_tui.widgets.pane import Pane

_LOGGED = 12
_MOST_BREACHES = 4
_FEWEST_LISTED, _FEWEST_LOGGED = 3, 4


class Sidebar(VerticalScroll, can_focus=False):
    """With little room it says less, and the ruling comes before all else."""

    DEFAULT_CSS = """
    Sidebar { scrollbar-gutter: stable; }
    Sidebar #log { height: 1fr; }
    Sidebar.-roomy Pane { margin-top: 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.panes = {
            name: Pane(id=name, classes="titled")
            for name in ("unit", "ruling", "exposure", "sides", "due", "log")
        }

    def compose(self) -> ComposeResult:
        yield from self.panes.values()

    def show(self, state: DraftState, centre: Point) -> None:
        """Bring every pane up to date, for a view of the table that has this `centre`."""
        roomy, width = self.size.height >= 30, max(12, self.size.width - 1)
        self.set_class(roomy, "-roomy")
        position, unit, panes = state.game.position, state.unit, self.panes
        name = tagged_name(position, unit, "bold") if unit else "Orders"
        facts = (
            descriptions.unit_facts(unit, brief=not roomy, placed=state.measuring) if unit else None
        )
        orders = join_lines(
            facts, _options(state, width, roomy), Text(state.available.barred, QUIET)
        )
        title, ruling = _ruling(state, width, roomy)
        if ruling != panes["ruling"].text:
            self.scroll_home(animate=False, immediate=True)
        panes["unit"].show(orders, name)
        panes["ruling"].show(ruling, title)
        heading, chargers = exposure_pane(state)
        panes["exposure"].show(chargers, heading)
        panes["exposure"].display = bool(heading)
        panes["sides"].show(join_lines(*descriptions.standing_lines(position)), "The sides")
        panes["log"].show(_log(state), "Log, latest first")
        panes["unit"].display = bool(unit or orders)
        panes["ruling"].display = bool(ruling or title)
        panes["sides"].display = bool(panes["sides"].text)
        panes["log"].display = bool(panes["log"].text)

        def rows_of(pane: Pane) -> int:
            rows = len(pane.text.wrap(self.app.console, width)) + 1 + roomy
            return min(rows, _FEWEST_LOGGED + 2 * roomy) if pane is panes["log"] else rows

        others = [pane for pane in panes.values() if pane.display and pane is not panes["due"]]
        spare = self.size.height - sum(map(rows_of, others)) - 1 - roomy
        panes["due"].show(unit_list(state, centre, width, max(_FEWEST_LISTED, spare)), _due(state))


def _due(state: DraftState) -> str:
    """How many of the units listed are still to act."""
    now = turns_by(state.game.position) == "initiative"
    when = "to deploy" if state.available.deploying else "to act now" if now else "still to act"
    return f"Units: {len(state.available.to_move) or 'none'} {when}"


def _options(state: DraftState, width: int, roomy: bool) -> Text:
    """The numbered orders: a line each if there is room, and otherwise run together."""
    items, drafted = [], state.option_drafted
    for option in sorted(state.available.options, key=lambda option: option.key):
        charges = (state.charges or {}).get(state.unit.name if state.unit else "", ())
        targets = [each for each in charges if each.verb == option.verb and each.chance != 0]
        style = "reverse" if option is drafted else QUIET if option.later else ""
        item = Text.assemble((option.key, KEY), " ", (option.label, style))
        if option.order in state.odds:
            item.append(f" {percent(state.odds[option.order])}", NOTE)
        elif roomy and option.later:
            item.append(f"  later, in {option.later}", QUIET)
        elif roomy and targets:
            item.append("  " + ", ".join(map(descriptions.charge_target, targets)), NOTE)
        items += [item] if option.key else []
    if state.unit and (roomy or not state.available.must_decide):
        more = " more, and what each does" if roomy else " more"
        items.append(Text.assemble(("m", KEY), (more, QUIET)))
    return join_lines(*(items if roomy else packed(items, width)))


def _ruling(state: DraftState, width: int, roomy: bool) -> tuple[Text | str, Text]:
    draft, ruling = state.draft, state.draft.ruling
    why_not = list(descriptions.breach_lines(draft.why_not[: 1 + roomy]))
    if state.judging:
        return Text("… Working it out", QUIET), Text()
    if draft.withheld:
        return Text("? Not measured", f"bold {NOTE}"), Text(draft.withheld)
    if draft.error:
        style = QUIET if draft.error.unfinished else BAD
        return "Not yet an order", Text(str(draft.error), style)
    about = "" if state.game.log else save_file_of(state.game).scenario.description
    if about and state.suggested and state.available.deploying:
        return state.game.title, Text(about)
    if ruling:
        stopped = [Text("Why not there:", NOTE), *why_not] if why_not else []
        return descriptions.verdict(ruling), join_lines(
            *_findings(state, ruling, width, roomy, stopped)
        )
    if draft.search_failure:
        return Text("✗ No way", f"bold {BAD}"), join_lines(
            Text(draft.search_failure, NOTE), *why_not
        )
    if about and not draft.text:
        return state.game.title, Text(about)
    return "", Text()


def _findings(
    state: DraftState, ruling: Ruling, width: int, roomy: bool, stopped: list[Text]
) -> Iterator[Text]:
    draft, position = state.draft, state.game.position
    yield from descriptions.breach_lines(ruling.breaches[: _MOST_BREACHES if roomy else 2])
    if (more := len(ruling.breaches) - (_MOST_BREACHES if roomy else 2)) > 0:
        yield Text(f"and {counted(more, 'more breach', 'more breaches')}", BAD)
    if draft.correction:
        order = draft.correction.order.removeprefix(quote(ruling.unit)).strip()
        yield Text.assemble(("f", KEY), " ", (order, GOOD))
    elif state.jobs.busy(JobKind.CORRECTION):
        yield Text("looking for the nearest…", QUIET)
    yield from descriptions.odds_lines(ruling)
    if draft.plan and len(draft.plan.orders) > 1 and not ruling.odds and draft.plan.chance < 1:
        yield Text.assemble((percent(draft.plan.chance), f"bold {NOTE}"), " in all")
    option = state.option_drafted
    if option and option.later and ruling.legal:
        yield Text(f"This ends the {position.phase} phase first.", NOTE)
    yield from descriptions.cost_lines(position, ruling, width)
    yield from (Text(f"· {remark.message}") for remark in ruling.remarks)
    if ruling.legal and ruling.end and not draft.is_hopeless:
        yield from descriptions.change_lines(position.unit(ruling.unit), ruling.end)
    if draft.plan:
        yield from (Text(f"then {order}", QUIET) for order in draft.plan.orders[1:])
    yield from stopped
    if option and (roomy or not ruling.costs) and not ruling.breaches:
        yield Text(option.summary, QUIET)


def _log(state: DraftState) -> Text:
    why = {id(ruling): reason for ruling, reason in state.reasons}
    (_, opening), *steps = history_of(state.game).steps()
    entries = [
        join_lines(
            descriptions.played_order(before, each.ruling),
            Text(why.get(id(each.ruling), ""), f"italic {QUIET}"),
            descriptions.result_lines(each.ruling),
        )
        for before, each in steps[-_LOGGED:]
        if each.ruling.unit or each.ruling.events or each.position.side != before.side
    ]
    events = opening.ruling.events if len(steps) <= _LOGGED else ()
    return join_lines(*reversed(entries), *map(descriptions.event_line, events))
