"""Beside the table: the chosen unit's orders, the ruling, who is left to move, and the log."""

from __future__ import annotations

from collections.abc import Iterator

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll

from drillbook import Game, Ruling
from drillbook.game import history_of, save_file_of
from drillbook.words import counted, percent
from drillbook_tui.drafting.desk import Desk
from drillbook_tui.drafting.searches import Lane
from drillbook_tui.screens.play import telling
from drillbook_tui.widgets.hints import BAD, GOOD, KEY, NOTE, QUIET, lines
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
            name: Pane(id=name, classes="titled") for name in ("unit", "ruling", "due", "log")
        }

    def compose(self) -> ComposeResult:
        yield from self.panes.values()

    def show(self, desk: Desk) -> None:
        """Tell of the desk as it now is."""
        roomy, width = self.size.height >= 30, max(12, self.size.width - 1)
        self.set_class(roomy, "-roomy")
        position, unit, panes = desk.game.position, desk.unit, self.panes
        name = telling.side_text(position, unit.side, unit.name) if unit else "Orders"
        facts = telling.unit_facts(unit, brief=not roomy) if unit else None
        orders = lines(facts, _options(desk, width, roomy), Text(desk.situation.barred, QUIET))
        title, ruling = _ruling(desk, width, roomy)
        due = len(desk.situation.to_move)
        if ruling != panes["ruling"].text:
            self.scroll_home(animate=False, immediate=True)
        panes["unit"].show(orders, name)
        panes["ruling"].show(ruling, title)
        panes["due"].show(_due(desk, roomy), f"{due} still to move")
        panes["log"].show(_log(desk.game), "Log, latest first")
        panes["unit"].display = bool(unit or orders)
        panes["ruling"].display = bool(ruling or title)
        panes["due"].display = bool(due) and (roomy or not desk.draft.text)
        panes["log"].display = bool(panes["log"].text)


def _options(desk: Desk, width: int, roomy: bool) -> Text:
    """The numbered orders: a line each if there is room, and otherwise run together."""
    rows = [Text()]
    drafted = desk.option_drafted
    for n, option in enumerate(desk.situation.options[:9], 1):
        style = "reverse" if option is drafted else QUIET if option.later else ""
        item = Text.assemble((str(n), KEY), " ", (option.label, style))
        if roomy and option.later:
            item.append(f"  later, in {option.later}", QUIET)
        elif roomy and option.manoeuvre and option.manoeuvre.charges and desk.unit:
            charges = (desk.charges or {}).get(desk.unit.name, ())
            found = [each for each in charges if each.verb == option.verb and each.chance != 0]
            item.append("  " + ", ".join(map(telling.target, found)), NOTE)
        if roomy or rows[-1].cell_len + 2 + item.cell_len > width:
            rows.append(item)
        else:
            rows[-1] = Text("  ").join(filter(None, (rows[-1], item)))
    more = Text.assemble(("m", KEY), (" more, and what each does" if roomy else " more", QUIET))
    if not desk.unit or (desk.situation.held_up and not roomy):
        return lines(*rows)
    if roomy or rows[-1].cell_len + 2 + more.cell_len > width:
        return lines(*rows, more if roomy or len(desk.situation.options) > 9 else None)
    return lines(*rows[:-1], Text("  ").join(filter(None, (rows[-1], more))))


def _ruling(desk: Desk, width: int, roomy: bool) -> tuple[Text | str, Text]:
    draft, ruling = desk.draft, desk.draft.ruling
    why_not = list(telling.breach_lines(draft.why_not[: 1 + roomy]))
    if draft.error:
        style = QUIET if draft.error.unfinished else BAD
        return "Not yet an order", Text(str(draft.error), style)
    if ruling:
        stopped = [Text("Why not there:", NOTE), *why_not] if why_not else []
        return telling.verdict(ruling), lines(*_findings(desk, ruling, width, roomy, stopped))
    if draft.missed:
        return Text("✗ No way", f"bold {BAD}"), lines(Text(draft.missed, NOTE), *why_not)
    about = save_file_of(desk.game).scenario.description
    if about and not desk.game.log and not draft.text:
        return desk.game.title, Text(about)
    return "", Text()


def _findings(
    desk: Desk, ruling: Ruling, width: int, roomy: bool, stopped: list[Text]
) -> Iterator[Text]:
    draft, position = desk.draft, desk.game.position
    yield from telling.breach_lines(ruling.breaches[: _MOST_BREACHES if roomy else 2])
    if (more := len(ruling.breaches) - (_MOST_BREACHES if roomy else 2)) > 0:
        yield Text(f"and {counted(more, 'more breach', 'more breaches')}", BAD)
    if draft.offer:
        order = draft.offer.order.removeprefix(ruling.unit).strip()
        yield Text.assemble(("f", KEY), " ", (order, GOOD))
    elif desk.searches.busy(Lane.OFFER):
        yield Text("looking for the nearest…", QUIET)
    yield from telling.odds_lines(ruling)
    if draft.plan and len(draft.plan.orders) > 1 and not ruling.odds and draft.plan.chance < 1:
        yield Text.assemble((percent(draft.plan.chance), f"bold {NOTE}"), " in all")
    option = desk.option_drafted
    if option and option.later and ruling.legal:
        yield Text(f"This ends the {position.phase} phase first.", NOTE)
    yield from telling.cost_lines(position, ruling, width)
    yield from (Text(f"· {remark.message}") for remark in ruling.remarks)
    if ruling.legal and ruling.end:
        yield from telling.changes(position.unit(ruling.unit), ruling.end)
    if draft.plan:
        yield from (Text(f"then {order}", QUIET) for order in draft.plan.orders[1:])
    yield from stopped
    if option and (roomy or not ruling.costs) and not ruling.breaches:
        yield Text(option.summary, QUIET)


def _due(desk: Desk, roomy: bool) -> Text:
    names = []
    for unit in desk.situation.to_move:
        name = Text(unit.name, "reverse" if desk.unit and unit.name == desk.unit.name else "")
        if (charges := (desk.charges or {}).get(unit.name)) and charges[0].chance != 0:
            name = Text.assemble(name, (f" » {telling.target(charges[0])}", NOTE))
        names.append(name)
    return Text("\n" if roomy and len(names) <= 8 else ", ").join(names)


def _log(game: Game) -> Text:
    recent = history_of(game).played[-_LOGGED - 1 :]
    positions = [each.position for each in recent]
    if len(recent) <= _LOGGED:
        positions.insert(0, history_of(game).start)
    entries = [
        lines(telling.played(before, each.ruling), telling.outcome(each.ruling))
        for before, each in zip(positions, recent[-_LOGGED:], strict=False)
        if each.ruling.unit or each.ruling.events or each.position.side != before.side
    ]
    opening = map(
        telling.event_line, history_of(game).opening_events if len(recent) <= _LOGGED else ()
    )
    return lines(*reversed(entries), *opening)
