"""Sending transports to the rear: unit transports that stray, and softskins."""

from collections.abc import Iterator, Sequence
from functools import partial

from drillbook import Breach, InputError, Model, Play, Position, Remark, Rule, Unit, kit
from drillbook_flames_of_war import command, rules, team_marks, transports
from drillbook_flames_of_war.boarding import Dismounting
from drillbook_flames_of_war.profiles import inches

UNIT_TRANSPORT_INCHES = 6


def check_attachments(position: Position) -> None:
    """Raises `InputError` unless each unit transport names another unit of its side."""
    for unit in position.units:
        if rules.UNIT_TRANSPORT.id in unit.traits and _passenger_unit(position, unit) is None:
            raise InputError(
                f"{unit.name} is a unit-transport, so `attached-to` must name another unit of"
                f" its side, not {unit.extras.attached_to!r}"
            )


def straying_remarks(position: Position, end: Unit) -> Iterator[Remark]:
    """A warning for each unit transport that a unit's move leaves too far from its passengers."""
    for unit in position.units:
        if rules.UNIT_TRANSPORT.id not in unit.traits:
            continue
        passengers, after = _passenger_unit(position, unit), position.with_units(end)
        concerned = end.name in (unit.name, passengers and passengers.name)
        if concerned and (why := _why_astray(after, after.unit(unit.name))):
            yield rules.UNIT_TRANSPORT.remark(
                f"{unit.name} will be sent to the rear if the Movement Step ends so: {why}"
            )


def dismounting_breaches(move: kit.LooseMove, end: Unit) -> Iterator[Breach]:
    """A unit that starts to leave its softskins leaves them all."""
    left = {walk.transport_id[0] for walk in move.walks if isinstance(walk, Dismounting)}
    for name, (owner, hull) in transports.passenger_seats(end).items():
        if owner in left and rules.SOFTSKIN.id in move.position.unit(owner).traits:
            yield rules.SOFTSKIN.breach(f"all dismount at once, and {name} stays in {hull}")


def after_losses(play: Play, before: Unit) -> None:
    """A unit of softskins that has lost a transport sends the others to the rear."""
    unit = play.unit(before.name)
    if rules.SOFTSKIN.id in unit.traits and unit.size < before.size:
        _send(play, unit, _transports(unit), rules.SOFTSKIN, "one has been lost")


def end_movement_step(play: Play, side: str) -> None:
    """Send away a side's unit transports that have strayed, and its empty softskins."""
    for name in [unit.name for unit in play.position.units if unit.side == side]:
        unit = play.unit(name)
        if rules.UNIT_TRANSPORT.id in unit.traits and (why := _why_astray(play.position, unit)):
            _send(play, unit, _transports(unit), rules.UNIT_TRANSPORT, why)
        elif rules.SOFTSKIN.id in unit.traits:
            aboard = partial(transports.passengers_in, play.position, unit)
            empty = [hull for hull in _transports(unit) if not aboard((name, hull.name))]
            _send(play, unit, empty, rules.SOFTSKIN, "nobody is aboard")


def _passenger_unit(position: Position, unit: Unit) -> Unit | None:
    friends = (u for u in position.units if u.side == unit.side and u.name != unit.name)
    name = unit.extras.attached_to.casefold()
    return next((each for each in friends if each.name.casefold() == name), None)


def _why_astray(position: Position, unit: Unit) -> str | None:
    passengers = _passenger_unit(position, unit)
    if not (passengers and unit.ground and unit.leader):
        return None
    if "destroyed" in passengers.marks:
        return f"{passengers.name} is destroyed"
    if not (passengers.on_table and passengers.leader):
        return None
    leader = transports.team_or_transport(position, passengers, passengers.leader)
    if not leader.ground:
        return None
    gap, limit = kit.gap(unit.leader, leader), inches(position, UNIT_TRANSPORT_INCHES)
    too_far = rules.UNIT_TRANSPORT.at_most(gap, limit, f"the gap to {passengers.name}'s leader is")
    return next((breach.message for breach in too_far), None)


def _transports(unit: Unit) -> list[Model]:
    """A unit's transports that are on the table."""
    return [t for t in unit.models if unit.on_table and t.ground and t.profile.type == "tank"]


def _send(play: Play, unit: Unit, hulls: Sequence[Model], rule: Rule, why: str) -> None:
    """Take some transports off the table, and leave their passengers where they stood."""
    if not hulls:
        return
    names = [hull.name for hull in hulls]
    play.update(
        unit.with_models(*(hull.marked("off-table", team_marks.SENT_TO_REAR) for hull in hulls))
    )
    play.report(rule, f"{unit.name} sends {', '.join(names)} to the rear: {why}")
    for other in play.position.units:
        for rider, (owner, hull) in transports.passenger_seats(other).items():
            if owner == unit.name and hull in names:
                transports.set_down_passenger(play, play.unit(other.name), rider, hull)
    unit = play.unit(unit.name)
    if all(team_marks.SENT_TO_REAR in team.marks for team in unit.models):
        # The whole unit is off the table, so `put` can bring it back with its teams.
        teams = (team.unmarked("off-table", team_marks.SENT_TO_REAR) for team in unit.models)
        play.update(unit.with_models(*teams).marked("off-table", team_marks.SENT_TO_REAR))
    elif unit.leader and unit.leader.name in names:
        play.update(command.with_leader(unit.with_models(unit.leader.changed(role=""))))
