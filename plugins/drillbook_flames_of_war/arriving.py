"""Coming on from reserve, and the die that says where scattered reserves do."""

from collections.abc import Iterator

from drillbook import (
    Breach,
    Finding,
    Form,
    Ghost,
    Manoeuvre,
    Order,
    Play,
    Position,
    Ruling,
    Unit,
    kit,
)
from drillbook_flames_of_war import deployment, reserves, rules
from drillbook_flames_of_war.moves import movement_step_is_over
from drillbook_flames_of_war.paths import KEEP_AWAY_INCHES
from drillbook_flames_of_war.profiles import inches

EDGE_INCHES = 1
CORNER_INCHES = 16
ENTRIES = ("left corner", "edge", "right corner")
"""Where a scattered unit comes on, for a 1 or 2, a 3 or 4, and a 5 or 6."""

_SCATTERED = "scattered"
"""The turn's note of the entry that each unit has rolled."""


def _entry_rolled(position: Position, unit: Unit) -> str | None:
    rolled, units = position.notes.get(_SCATTERED, {}), (unit, *reserves.attached(position, unit))
    return next((rolled[u.name] for u in units if u.name in rolled), None)


def _own_edge(position: Position, side: str) -> dict[str, kit.Shape]:
    """The edge nearest to the middle of a side's zone, and its ends as seen from behind it."""
    width, depth = position.size
    corners = [(0.0, 0.0), (width, 0.0), (width, depth), (0.0, depth), (0.0, 0.0)]
    edges = [kit.Shape.line(corners[n : n + 2]) for n in (0, 2, 1, 3)]
    edge = edges[position.sides.index(side) % len(edges)]
    if zone := position.mission.zones.get(side):
        (west, south), _, (east, north), _ = kit.box_round(zone).points
        edge = min(edges, key=lambda each: kit.gap(((west + east) / 2, (south + north) / 2), each))
    left, right = map(kit.Shape.circle, edge.points)
    return dict(zip(ENTRIES, (left, edge, right), strict=True))


class Arrive(Manoeuvre):
    verb = "arrive"
    summary = "Come on from reserve, by the table's edge. The unit then moves as usual."
    argument = Form("X Y [facing D]")
    uses = "arrival"
    from_off_table = True

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        yield from _not_due(position, unit)
        if position.options.scattered_reserves and not _entry_rolled(position, unit):
            yield rules.SCATTERED_RESERVES.breach(f"{unit.name} must first roll, with scatter")

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        yield Ghost(unit := deployment.set_down(position, order))
        width, depth = position.size
        edge = kit.Shape.line([(0, 0), (width, 0), (width, depth), (0, depth), (0, 0)])
        rule, entry, where = rules.ARRIVING, _entry_rolled(position, unit), "the table's edge"
        if entry == "edge":
            rule, where = rules.SCATTERED_RESERVES, f"{unit.side}'s edge"
            edge = _own_edge(position, unit.side)[entry]
        elif entry:
            corner, most = _own_edge(position, unit.side)[entry], inches(position, CORNER_INCHES)
            furthest = max((kit.gap(t, corner) for t in unit.models if t.ground), default=0)
            what = f"the gap from {unit.side}'s {entry} to its furthest team is"
            yield from rules.SCATTERED_RESERVES.at_most(furthest, most, what)
        elif zone := position.mission.zones.get(unit.side):
            yield from deployment.outside_of(rule, zone, unit, f"inside {unit.side}'s zone")
        what = f"the gap from {unit.name} to {where} is"
        yield from rule.at_most(kit.gap(unit, edge), inches(position, EDGE_INCHES), what)
        near = inches(position, KEEP_AWAY_INCHES)
        enemies = position.enemies_within(unit, near, of=unit)
        yield from rules.ARRIVING.keep_clear(unit, enemies, near, what="arrives", strictly=True)
        yield from deployment.in_closed_terrain(position, unit)

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        _take_an_arrival(play, play.unit(order.unit))
        super().resolve(play, order, ruling)


class Scatter(Manoeuvre):
    verb = "scatter"
    summary = "Choose a unit of scattered reserves to come on, and roll for where it does."
    uses = "scatter"
    from_off_table = True

    def fits(self, unit: Unit) -> bool:
        return reserves.in_reserve(unit)

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        yield from _not_due(position, unit)
        if not position.options.scattered_reserves:
            yield rules.SCATTERED_RESERVES.breach("this game's reserves are not scattered")
        elif entry := _entry_rolled(position, unit):
            yield rules.SCATTERED_RESERVES.breach(f"{unit.name} has rolled its {entry} already")

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        yield rules.SCATTERED_RESERVES.remark(f"its {', its '.join(ENTRIES)}: two in six each")

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        unit, rule = play.unit(order.unit), rules.SCATTERED_RESERVES
        _take_an_arrival(play, unit)
        entry = ENTRIES[(play.roll(rule, 1, f"{unit.name} scatters")[0] - 1) // 2]
        play.note(**{_SCATTERED: play.position.notes.get(_SCATTERED, {}) | {unit.name: entry}})
        ends = " to ".join(map(kit.written, _own_edge(play.position, unit.side)[entry].points))
        play.report(rule, f"{unit.name} may arrive by {unit.side}'s {entry}, at {ends}")


def _is_paid_for(position: Position, unit: Unit) -> bool:
    """Whether it has scattered, or comes on with a unit that has arrived this turn."""
    follows = any(position.has_used(each, "arrival") for each in reserves.attached(position, unit))
    return follows or bool(_entry_rolled(position, unit))


def _not_due(position: Position, unit: Unit) -> Iterator[Breach]:
    yield from movement_step_is_over(position, unit)
    if not reserves.in_reserve(unit):
        yield rules.RESERVES.breach(f"{unit.name} is not in reserve", fatal=True)
    elif not (reserves.arrivals(position, unit.side) or _is_paid_for(position, unit)):
        yield rules.RESERVES.breach(f"{unit.side} has rolled no more reserves this turn")


def _take_an_arrival(play: Play, unit: Unit) -> None:
    if not _is_paid_for(play.position, unit):
        left = reserves.arrivals(play.position, unit.side) - 1
        reserves.set_arrivals(play, unit.side, max(0, left))
