"""Beside the table: the chosen unit's orders, the ruling, who is left to move, and the log."""

from collections.abc import Iterator

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll

from drillbook import Game, Ruling
from drillbook.game import history_of, save_file_of
from drillbook.referee import turns_by
from drillbook.words import counted, percent
from drillbook_tui.drafting.background_jobs import JobKind
from drillbook_tui.drafting.draft_state import DraftState
from drillbook_tui.screens.play import descriptions
from drillbook_tui.widgets.hints import BAD, GOOD, KEY, NOTE, QUIET, join_lines
from drillbook_tui.widgets.pane import Pane

_LOGGED = 12
_MOST_BREACHES = 4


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
            for name in ("unit", "ruling", "sides", "due", "log")
        }

    def compose(self) -> ComposeResult:
        yield from self.panes.values()

    def show(self, state: DraftState) -> None:
        """Bring every pane up to date."""
        roomy, width = self.size.height >= 30, max(12, self.size.width - 1)
        self.set_class(roomy, "-roomy")
        position, unit, panes = state.game.position, state.unit, self.panes
        name = descriptions.side_text(position, unit.side, unit.name) if unit else "Orders"
        facts = descriptions.unit_facts(unit, brief=not roomy) if unit else None
        orders = join_lines(
            facts, _options(state, width, roomy), Text(state.available.barred, QUIET)
        )
        title, ruling = _ruling(state, width, roomy)
        due, deploying = len(state.available.to_move), state.available.deploying
        when = "to move now" if turns_by(position) == "initiative" else "still to move"
        when = "to deploy" if deploying else when
        if ruling != panes["ruling"].text:
            self.scroll_home(animate=False, immediate=True)
        panes["unit"].show(orders, name)
        panes["ruling"].show(ruling, title)
        panes["due"].show(_due(state, roomy), f"{due} {when}")
        panes["sides"].show(join_lines(*descriptions.standing_lines(position)), "The sides")
        panes["log"].show(_log(state.game), "Log, latest first")
        panes["unit"].display = bool(unit or orders)
        panes["ruling"].display = bool(ruling or title)
        panes["due"].display = bool(due) and (roomy or not state.draft.text or deploying)
        panes["sides"].display = bool(panes["sides"].text)
        panes["log"].display = bool(panes["log"].text)


def _options(state: DraftState, width: int, roomy: bool) -> Text:
    """The numbered orders: a line each if there is room, and otherwise run together."""
    rows = [Text()]
    drafted = state.option_drafted
    for n, option in enumerate(state.available.options[:9], 1):
        style = "reverse" if option is drafted else QUIET if option.later else ""
        item = Text.assemble((str(n), KEY), " ", (option.label, style))
        if option.order in state.odds:
            item.append(f" {percent(state.odds[option.order])}", NOTE)
        elif roomy and option.later:
            item.append(f"  later, in {option.later}", QUIET)
        elif roomy and option.manoeuvre and option.manoeuvre.charges and state.unit:
            charges = (state.charges or {}).get(state.unit.name, ())
            found = [each for each in charges if each.verb == option.verb and each.chance != 0]
            item.append("  " + ", ".join(map(descriptions.charge_target, found)), NOTE)
        if roomy or rows[-1].cell_len + 2 + item.cell_len > width:
            rows.append(item)
        else:
            rows[-1] = Text("  ").join(filter(None, (rows[-1], item)))
    more = Text.assemble(("m", KEY), (" more, and what each does" if roomy else " more", QUIET))
    if not state.unit or (state.available.must_decide and not roomy):
        return join_lines(*rows)
    if roomy or rows[-1].cell_len + 2 + more.cell_len > width:
        return join_lines(*rows, more if roomy or len(state.available.options) > 9 else None)
    return join_lines(*rows[:-1], Text("  ").join(filter(None, (rows[-1], more))))


def _ruling(state: DraftState, width: int, roomy: bool) -> tuple[Text | str, Text]:
    draft, ruling = state.draft, state.draft.ruling
    why_not = list(descriptions.breach_lines(draft.why_not[: 1 + roomy]))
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
        order = draft.correction.order.removeprefix(ruling.unit).strip()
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
    if ruling.legal and ruling.end:
        yield from descriptions.change_lines(position.unit(ruling.unit), ruling.end)
    if draft.plan:
        yield from (Text(f"then {order}", QUIET) for order in draft.plan.orders[1:])
    yield from stopped
    if option and (roomy or not ruling.costs) and not ruling.breaches:
        yield Text(option.summary, QUIET)


def _due(state: DraftState, roomy: bool) -> Text:
    names = []
    for unit in state.available.to_move:
        name = Text(unit.name, "reverse" if state.unit and unit.name == state.unit.name else "")
        if (charges := (state.charges or {}).get(unit.name)) and charges[0].chance != 0:
            name = Text.assemble(name, (f" » {descriptions.charge_target(charges[0])}", NOTE))
        names.append(name)
    return Text("\n" if roomy and len(names) <= 8 else ", ").join(names)


def _log(game: Game) -> Text:
    recent = history_of(game).played[-_LOGGED - 1 :]
    positions = [each.position for each in recent]
    if len(recent) <= _LOGGED:
        positions.insert(0, history_of(game).start)
    entries = [
        join_lines(
            descriptions.played_order(before, each.ruling), descriptions.result_lines(each.ruling)
        )
        for before, each in zip(positions, recent[-_LOGGED:], strict=False)
        if each.ruling.unit or each.ruling.events or each.position.side != before.side
    ]
    opening = map(
        descriptions.event_line, history_of(game).opening_events if len(recent) <= _LOGGED else ()
    )
    return join_lines(*reversed(entries), *opening)
