"""Setting units down: in their zone, or in ground that a spearhead has won."""

from collections.abc import Iterator, Sequence

from drillbook import (
    Breach,
    Finding,
    Ghost,
    Model,
    Order,
    Position,
    Rule,
    Unit,
    kit,
)
from drillbook_flames_of_war import (
    boarding,
    reserves,
    rules,
    sending_to_rear,
    spearhead,
    team_marks,
)
from drillbook_flames_of_war.paths import TeamPath
from drillbook_flames_of_war.terrain import closed_near


class Deploy(kit.Deploy):
    def check_place(self, position: Position, unit: Unit) -> Iterator[Finding]:
        yield from reserves.reasons_to_stay_off(position, unit)
        yield from in_closed_terrain(position, unit)
        zone = position.mission.zones.get(unit.side, ())
        outside = [team for team in unit.models if zone and not kit.covers(zone, team)]
        if not (outside and (won := spearhead.ground_won(position, unit.side))):
            yield from super().check_place(position, unit)
            return
        rule = rules.SPEARHEAD_DEPLOYMENT
        yield Ghost(unit.marked(team_marks.FORWARD_DEPLOYED))
        for team in outside:
            yield from outside_of(rule, [*zone, *won], team, "in its zone or near a spearhead")
            standing = TeamPath(kit.Walk(team, [team.pose.at]), roads=())
            yield from spearhead.barred_ground_breaches(rule, position, unit, standing)

    def next_to_place(
        self, position: Position, waiting: Sequence[Unit], last: Unit | None
    ) -> Sequence[Unit]:
        if last is None:
            # A mistake in the scenario is better found now than once every unit is down.
            reserves.check_sides(position)
            sending_to_rear.check_attachments(position)
            boarding.starting_passengers_seated(position)
        elif partners := [u for u in reserves.attached(position, last) if u in waiting]:
            return partners
        return super().next_to_place(position, waiting, last)

    def may_stay_off(self, position: Position, unit: Unit) -> bool:
        goes_alone = not any(each.ground for each in reserves.attached(position, unit))
        return reserves.has_reserves(position, unit.side) and goes_alone

    def complete(self, position: Position, order: Order) -> str | None:
        """A unit that may not start on the table is spared the search for a place."""
        reasons = reserves.reasons_to_stay_off(position, position.unit(order.unit))
        if not order.argument and any(b.rule.id not in position.system.waives for b in reasons):
            return f"{kit.written(order.unit)} reserve"
        return super().complete(position, order)


def outside_of(rule: Rule, zone: kit.Ground, thing: Unit | Model, where: str) -> Iterator[Breach]:
    """A breach if something sticks out of some ground, measured at the corners that do."""
    if not kit.covers(zone, thing):
        corners = (point for part in kit.uncovered(thing, zone) for point in part.points)
        out = max((kit.gap(point, zone) for point in corners), default=0.0)
        message = f"{thing.name} is not wholly {where}: it sticks out by"
        yield rule.breach(f"{message} {kit.show(max(out, 0.01))}", out, 0.0)


def set_down(position: Position, order: Order) -> Unit:
    """A unit from off the table, at an order's `X Y [facing D]`."""
    assert order.argument is not None
    unit, place = position.unit(order.unit), order.argument
    facing = place.angle if place.has("facing") else unit.pose.facing
    unit = unit.unmarked("off-table", "reserve", team_marks.IN_AMBUSH)
    return unit.placed(kit.Pose(*place.points[0], facing))


def in_closed_terrain(position: Position, unit: Unit) -> Iterator[Breach]:
    """No team is set down where it could not go. The referee sees to the kind `impassable`."""
    for team in unit.models:
        closed = (each for each in closed_near(position, unit, team) if each.kind != "impassable")
        yield from kit.IMPASSABLE.keep_clear(team, closed, what=f"{team.name} is")
