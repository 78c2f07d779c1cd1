"""Positions, units and rulings in words."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile

from rich.text import Text

from drillbook import Breach, Event, Position, Ruling, Unit
from drillbook.geometry import Point, Shape, digits_apart, gap, show
from drillbook.model import OFF_TABLE
from drillbook.orders import TURN_VERBS, parse, terrain_of
from drillbook.referee import phases_of, turns_by
from drillbook.words import counted, listed, percent
from drillbook_tui.drafting.controls import unit_at
from drillbook_tui.drafting.open_orders import Charge
from drillbook_tui.widgets.hints import BAD, GOOD, KEY, NOTE, QUIET, join_lines
from drillbook_tui.widgets.table import looks

_MOST_COSTS = 6


def side_text(position: Position, side: str, text: str = "") -> Text:
    """A side's name, or some other text, with its badge and in its colour."""
    look = looks.side_look(position.sides.index(side))
    return Text(f"{look.badge} {text or side}", f"bold {looks.css(look.colour)}")


def charge_target(charge: Charge) -> str:
    """A charge's target, with its odds."""
    return charge.target + ("" if charge.chance is None else f" {percent(charge.chance)}")


def phase_bar(position: Position, width: int) -> Text:
    """The game, the turn, the side and its phases: as much of that as fits."""
    phases = phases_of(position)
    now = Text(f"[{position.phase}]", KEY)
    every = Text(" › ", QUIET).join(now if p == position.phase else Text(p, QUIET) for p in phases)
    count = Text.assemble(now, (f" {phases.index(position.phase) + 1} of {len(phases)}", QUIET))
    side = position.side + "'s go" * (turns_by(position) != "sides")
    of = f" of {position.mission.turns}" if position.mission.turns else ""
    number = Text(f"Turn {position.turn}{of}" if position.turn else "Before the game")
    turn = [number, side_text(position, position.side, side)]
    name = Text(position.system.name, "bold")
    bars = [[name, *turn, every], [*turn, every], [name, *turn, count], [*turn, count]]
    joined = [Text.assemble(*(part for each in bar for part in (each, "   ")))[:-3] for bar in bars]
    return next((bar for bar in joined if bar.cell_len <= width), joined[-1])


def standing_lines(position: Position) -> Iterator[Text]:
    """Each side's resources, and the objectives that it holds."""
    objectives = position.mission.objectives if position.turn else ()
    holders = position.cached("holders", lambda: [o.holder(position.units) for o in objectives])
    for side in position.sides:
        has = [f"{name} {amount}" for name, amount in position.resources(side).items()]
        held = [o.name for o, holder in zip(objectives, holders, strict=True) if holder == side]
        has += [f"holds {listed(held)}"] if held else []
        if has:
            yield Text.assemble(side_text(position, side), " ", ", ".join(has))


def unit_facts(unit: Unit, *, brief: bool = False, placed: bool = True) -> Text:
    """A unit's numbers, traits and marks, and with `placed` where it stands."""
    profile = unit.profile.model_dump(by_alias=True, exclude_none=True, exclude_defaults=True)
    facts = [
        f"{key.replace('_', '-')}\u00a0{show(value) if isinstance(value, float) else value}"
        for key, value in profile.items()
    ]
    x, y, facing = (show(number, 1) for number in unit.anchor)
    place = f", at {x} {y} facing {facing}" if unit.ground and placed else ""
    marks = sorted(unit.marks.union(*(model.marks for model in unit.models if unit.ground)))
    told = [counted(unit.size, "model") + place, ", ".join([*facts, *sorted(unit.traits)])]
    return join_lines(
        *(Text(line, QUIET) for line in told if not brief), Text(", ".join(marks), NOTE)
    )


def verdict(ruling: Ruling) -> Text:
    """Legal or refused, with what is spent of what is allowed."""
    if ruling.legal and ruling.chance == 0:
        return Text("✗ Legal, but will fail", f"bold {BAD}")
    word = "! Forced" if ruling.forced else "✓ Legal" if ruling.legal else "✗ Refused"
    spent = ""
    if ruling.costs and ruling.allowed is not None:
        digits = digits_apart(ruling.spent, ruling.allowed) if ruling.breaches else 2
        spent = f"{show(ruling.spent, digits)} of {show(ruling.allowed, digits)}"
    elif ruling.costs:
        spent = show(ruling.spent)
    style = NOTE if ruling.forced else GOOD if ruling.legal else BAD
    return Text(f"{word}: {spent} {ruling.measure}" if spent else word, f"bold {style}")


def breach_lines(breaches: Iterable[Breach]) -> Iterator[Text]:
    """Each breach, after the rule that it breaks."""
    for breach in breaches:
        yield Text.assemble((f"✗ {breach.rule.id}", BAD), f" {breach.message}")


def odds_lines(ruling: Ruling) -> Iterator[Text]:
    """The chance of each roll, and of them all."""
    for odds in ruling.odds:
        style = f"bold {NOTE if odds.chance else BAD}"
        yield Text.assemble((percent(odds.chance), style), f": {odds.label}")
    if len(ruling.odds) > 1:
        yield Text.assemble((percent(ruling.chance), f"bold {NOTE}"), " that all succeed")


def cost_lines(position: Position, ruling: Ruling, width: int) -> Iterator[Text]:
    """What each step costs, as a column of figures beside the steps as they are written."""
    steps = [str(step) for step in parse(position, ruling.explicit).steps]
    for n, cost in enumerate(ruling.costs[:_MOST_COSTS]):
        own = n < len(steps) and steps[n].startswith(f"{cost.label} ")
        amount, label = f"{cost.amount:.2f}", Text(_brief(steps[n]) if own else cost.label)
        label.truncate(max(1, width - len(amount) - 1), overflow="ellipsis", pad=True)
        yield Text.assemble(label, " ", amount)
    if len(ruling.costs) > _MOST_COSTS:
        yield Text(f"and {len(ruling.costs) - _MOST_COSTS} more", QUIET)


def _brief(step: str) -> str:
    """A step that a search found, without its last few decimals."""
    return re.sub(r"(?<= )\d+\.\d{3,}(?= |$)", lambda found: show(float(found[0])), step)


def change_lines(unit: Unit, end: Unit) -> Iterator[Text]:
    """What an order does to a unit, besides moving it."""
    if end.size != unit.size:
        yield Text(f"leaves it {counted(end.size, 'model')}", QUIET)
    if end.on_table and not unit.on_table:
        yield Text("sets it down on the table", QUIET)
    if marks := end.marks - unit.marks - {OFF_TABLE}:
        yield Text(f"marks it {', '.join(sorted(marks))}", QUIET)
    # A counter that changes is a mark lost and a mark gained.
    lost = {mark for mark in unit.marks - end.marks if "=" not in mark}
    if lost and unit.on_table:
        yield Text(f"no longer {', '.join(sorted(lost))}", QUIET)


def event_line(event: Event) -> Text:
    """Something that happened. Rolls stand out."""
    return Text(f"{'◆' if event.dice else '·'} {event.message}", NOTE if event.dice else "")


def played_order(position: Position, ruling: Ruling) -> Text:
    """An order given in a position, in the colour of its unit's side."""
    if not ruling.legal:
        return Text(f"✗ {ruling.order}", BAD)
    if not ruling.unit and ruling.order.casefold().split()[-1] not in TURN_VERBS:
        return Text(ruling.order, "bold")
    if not ruling.unit:
        last = ruling.order.casefold() == "end" or position.phase == position.system.phases[-1]
        ended = f"turn {position.turn}" if last and position.turn else position.phase
        return Text(f"{position.side} ends {ended}", QUIET)
    return side_text(position, position.unit(ruling.unit).side, ruling.order)


def result_lines(ruling: Ruling) -> Text:
    """What came of an order: any rules that it breaks, and every event."""
    return join_lines(*breach_lines(ruling.breaches), *map(event_line, ruling.events))


def latest_rolls(rulings: Iterable[Ruling], width: int) -> Text:
    """What the dice have just done, as far as it fits on a line."""
    events = [event for ruling in rulings for event in ruling.events]
    text = Text(" ").join(map(event_line, dropwhile(lambda event: not event.dice, events)))
    text.truncate(max(1, width), overflow="ellipsis")
    return text


def under_pointer(
    position: Position, chosen: Unit | None, point: Point | None, slack: float, *, measuring: bool
) -> str:
    """What is under the pointer and, if `measuring`, how far it is from the chosen unit's edge."""
    if point is None:
        return ""
    spot, unit = Shape.circle(point), unit_at(position, point, slack)
    parts = [f"{show(point[0], 1)} {show(point[1], 1)}"] if measuring else []
    if unit:
        parts.append(", ".join([unit.name, unit.side, *sorted(unit.marks)]))
    if measuring and chosen and chosen.ground and not (unit and unit.name == chosen.name):
        parts.append(f"{position.show(gap(chosen, unit or spot))} from {chosen.name}")
    kinds = terrain_of(position.system)
    for piece in position.terrain_within(spot, 0):
        parts.append(f"{piece.name} ({piece.kind}): {kinds[piece.kind].summary}")
    return "   ".join(parts)
