"""The steps that mount and dismount."""

from collections.abc import Iterator

from drillbook import Breach, Form, InputError, Model, Position, Step, Unit, kit
from drillbook_flames_of_war import rules, team_marks, towing
from drillbook_flames_of_war.transports import (
    PASSENGER_MARKS,
    TransportId,
    capacity,
    find_transport,
    free_place,
    free_seats,
    has_yet_to_move,
    owner_of,
    passenger_seats,
    passengers_in,
    team_or_transport,
    with_team_aboard,
    with_team_dismounted,
    with_transport_loading,
)


def transports_for(position: Position, unit: Unit) -> dict[str, list[TransportId]]:
    """What a unit's teams may mount, by name: a transport, its unit, or both if two share one."""
    found: dict[str, list[TransportId]] = {}
    for owner in position.units:
        for hull in owner.models if owner.side == unit.side and owner.on_table else ():
            if hull.ground and (hull.profile.passengers or capacity(position, owner, hull, "gun")):
                for name in dict.fromkeys((hull.name, owner.name)):
                    found.setdefault(name, []).append((owner.name, hull.name))
    shared = [each for name, ids in found.items() if ids[1:] for each in ids if each[1] == name]
    return found | {" ".join(transport_id): [transport_id] for transport_id in shared}


def may_ride(team: Model) -> bool:
    return team.profile.type != "tank" and not team.profile.passengers


def lift_starting_passengers(unit: Unit) -> Unit:
    """Take a unit's infantry or else its guns off the table, if it starts `mounted`."""
    if not unit.extras.mounted:
        return unit
    riders = list(filter(may_ride, unit.models))
    if not (teams := [team for team in riders if team.profile.type == "infantry"] or riders):
        raise ValueError("only infantry and guns can start mounted")
    if len(teams) == unit.size and "to-deploy" in unit.marks:
        unit = unit.unmarked("to-deploy", "off-table")  # It deploys with its transports.
    return unit.with_models(*(team.marked(*PASSENGER_MARKS) for team in teams))


def starting_passengers_seated(position: Position) -> list[Unit]:
    """The units that start `mounted`, filling one transport after another. Raises `InputError`.

    Transports count even if they are in reserve, or were lost while the armies deployed.
    """
    whole = (
        unit.with_models(*(team.unmarked("destroyed") for team in unit.lost))
        if any(team.profile.type == "tank" for team in unit.lost)
        else unit
        for unit in position.units
    )
    supposed = position.with_units(*(unit.unmarked("destroyed", "off-table") for unit in whole))
    seated = []
    for unit in [each for each in position.units if each.extras.mounted and each.size]:
        name = unit.extras.mounted
        known = {key.casefold(): each for key, each in transports_for(supposed, unit).items()}
        if not (transport_ids := known.get(name.casefold())):
            raise InputError(f"{unit.name} is mounted in {name!r}, which is no friendly transport")
        teams = [team for team in unit.models if team_marks.MOUNTED in team.marks]
        kind = teams[0].profile.type if teams else "infantry"
        seats = [t for t in transport_ids for _ in range(free_seats(supposed, unit, t, kind))]
        if len(teams) > len(seats):
            raise InputError(
                f"{unit.name} is mounted in {name}, which has room for {len(seats)}"
                f" of its {len(teams)} teams"
            )
        for team, seat in zip(teams, seats, strict=False):
            unit = with_team_aboard(supposed, unit, team.name, seat)
        seated.append(unit)
        supposed = supposed.with_units(unit)
    return seated


def _every_name(position: Position, unit: Unit) -> list[str]:
    return [each.name for other in position.units for each in (other, *other.models)]


_PATH = "[tactical|dash] [via X Y]..."
DISMOUNT = Form(f"MODEL dismount {_PATH} to X Y [facing D]")
MOUNT = Form(f"MODEL {_PATH} mount NAME", names=transports_for)
MOUNT_NON_TRANSPORT = Form(MOUNT.usage, names=_every_name)
"""Mounting what is not a friendly transport."""


class Mounting(kit.Walk):
    """A walk into contact with a transport."""

    transport_id: TransportId


class Dismounting(kit.Walk):
    """A walk that sets off from a transport's hull."""

    transport_id: TransportId


class ChargingOut(Dismounting):
    """A dismounting that is a charge, and so may follow the transport's move."""


def mounting_walk(
    position: Position, unit: Unit, step: Step, earlier_walk: kit.Walk | None
) -> Mounting:
    """A team's way to a transport: by any stops, then straight into contact.

    `earlier_walk` is the team's earlier step in the same order, which this one carries on.
    """
    team = earlier_walk.model if earlier_walk else unit.model(step.model)
    stops = [*(earlier_walk.points[1:] if earlier_walk else ()), *step.points]
    dashes = step.has("dash") or (earlier_walk and earlier_walk.speed == "dash")
    there = kit.Walk(team, stops, faces_travel=True).end if step.points else unit.model(team.name)
    transport_id, hull = _choose_transport(position, unit, step.name, there)
    stops += stop_in_contact(position, there, hull)
    walk = Mounting(team, stops, "dash" if dashes else "tactical", faces_travel=True)
    walk.transport_id = transport_id
    return walk


def stop_in_contact(position: Position, team: Model, other: Model) -> list[kit.Point]:
    """Where a team touches another, heading straight for it. Nowhere, if it touches already."""
    if kit.within(team, other, position.contact) or not (team.ground and other.ground):
        return []
    (x, y), (to_x, to_y) = team.pose.at, _nearest_point(other, team.pose.at)
    slide, facing = kit.Slide(to_x - x, to_y - y), team.pose.towards((to_x, to_y))
    share = kit.first_meeting(team.base.at(facing), slide, other)
    return [slide.part(share).point((x, y))] if share else []


def dismounting_walk(position: Position, unit: Unit, step: Step) -> kit.Walk:
    team, speed = unit.model(step.model), "dash" if step.has("dash") else "tactical"
    facing = step.after("facing")[0] if step.has("facing") else None
    if (hull := team_or_transport(position, unit, team)) is team:
        return kit.Walk(team, step.points, speed, facing, faces_travel=True)
    walk = Dismounting(stepping_off(hull, team, step.points[0]), step.points, speed, facing, True)
    walk.transport_id = passenger_seats(unit)[team.name]
    return walk


def stepping_off(hull: Model, team: Model, towards: kit.Point) -> Model:
    """A passenger at the nearest point of the hull, or a gun behind it."""
    start = kit.Pose(*_nearest_point(hull, towards)).towards(towards)
    start = towing.behind(hull, team) if team.profile.type == "gun" else start
    return team.unmarked(*PASSENGER_MARKS).placed(start)


def steps_for_the_rest(move: kit.LooseMove) -> Iterator[str]:
    """Steps for the other teams to mount or dismount, if their leader does."""
    position, unit, lead = move.position, move.unit, move.walk_of(move.unit.leader)
    if not isinstance(lead, Mounting | Dismounting):
        return
    speed, end = " dash" if lead.speed == "dash" else "", move.end
    for team in (team for team in unit.models if move.walk_of(team) is None):
        name, transport_id = kit.written(team.name), passenger_seats(unit).get(team.name)
        if isinstance(lead, Mounting):
            if team.ground and may_ride(team):
                yield f"{name}{speed} mount {kit.written(lead.transport_id[0])}"
        elif transport_id and has_yet_to_move(position, unit, transport_id):
            hull = team_or_transport(position, unit, team).pose
            leaders_hull = team_or_transport(position, unit, unit.model(lead.model.name)).pose
            aim = kit.Slide(hull.x - leaders_hull.x, hull.y - leaders_hull.y).pose(lead.end.pose)
            if out := free_place(position.with_units(end), unit, team, aim):
                end = with_team_dismounted(end, out)
                place = f"{kit.written(out.pose.at)} facing {kit.written(out.pose.facing)}"
                yield f"{name} dismount{speed} to {place}"


def transport_breaches(move: kit.LooseMove) -> Iterator[Breach]:
    """Who may mount, dismount and drive off, taking the steps in the order written."""
    position, unit = move.position, move.unit
    for step in move.order.steps:
        if step.form is DISMOUNT and step.model not in passenger_seats(unit):
            yield rules.TRANSPORT.breach(f"{step.model} is not in a transport", fatal=True)
        elif step.form is MOUNT_NON_TRANSPORT:
            yield rules.TRANSPORT.breach(f"{step.name} is not a friendly transport", fatal=True)
    for walk in move.walks:
        name = walk.model.name
        if not walk.model.ground:
            state = f"is a passenger: write '{kit.written(name)} dismount to X Y'"
            state = state if name in passenger_seats(unit) else "is off the table"
            yield rules.TRANSPORT.breach(f"{name} {state}", fatal=True)
        elif isinstance(walk, Mounting):
            yield from _mount_breaches(position, unit, walk)
            if walk.transport_id[0] == unit.name:
                unit = with_transport_loading(unit, walk.transport_id[1])
            unit = with_team_aboard(position, unit, name, walk.transport_id)
        elif isinstance(walk, Dismounting):
            yield from _dismount_breaches(position, unit, walk)
            unit = with_team_dismounted(unit, walk.end)
        elif walk.model.profile.passengers and walk.moves:
            team = unit.model(name)
            if team_marks.LOADING in team.marks and position.options.mounting_stops_transport:
                yield rules.TRANSPORT.breach(
                    f"{name} has taken on a team, and cannot move this turn"
                )
            unit = unit.with_models(team.marked(team_marks.MOVED))


def _choose_transport(
    position: Position, unit: Unit, name: str, team: Model
) -> tuple[TransportId, Model]:
    """The transport that a name means. Of several, the nearest that has room."""
    transport_ids = transports_for(position, unit)[name]
    hulls = {each: hull for each in transport_ids if (hull := find_transport(position, unit, each))}

    def full_then_far(transport_id: TransportId) -> tuple[bool, float]:
        full = free_seats(position, unit, transport_id, team.profile.type) <= 0
        return full, round(kit.gap(team, hulls[transport_id]), 6)

    best = min(hulls, key=full_then_far)
    return best, hulls[best]


def _mount_breaches(position: Position, unit: Unit, walk: Mounting) -> Iterator[Breach]:
    team, hull = walk.model, find_transport(position, unit, walk.transport_id)
    assert hull is not None
    kind, aboard = team.profile.type, passengers_in(position, unit, walk.transport_id)
    seats = capacity(position, owner_of(position, unit, walk.transport_id), hull, kind)
    if not may_ride(team):
        message = f"only infantry and guns ride, and {team.name} cannot"
        yield rules.TRANSPORT.breach(message, fatal=True)
    elif free_seats(position, unit, walk.transport_id, kind) > 0:
        return
    elif kind == "gun" and not seats:
        yield rules.TRACTOR.breach(f"{hull.name} is not a tractor", obstacle=hull)
    elif guns := [each for each in aboard if each.profile.type == "gun"]:
        yield rules.TRACTOR.breach(f"{hull.name} is towing {guns[0].name}", obstacle=hull)
    elif kind == "gun":
        yield rules.TRACTOR.breach(f"{hull.name} has infantry aboard", obstacle=hull)
    else:
        message = f"{hull.name} is full: it carries {seats}, and this is 1 too many"
        yield rules.TRANSPORT.breach(message, len(aboard) + 1, seats, hull)


def _dismount_breaches(position: Position, unit: Unit, walk: Dismounting) -> Iterator[Breach]:
    name, hull = walk.model.name, find_transport(position, unit, walk.transport_id)
    assert hull is not None
    if not (position.unit(walk.transport_id[0]).on_table and hull.ground):
        yield rules.TRANSPORT.breach(
            f"{name} is in {hull.name}, which is off the table", fatal=True
        )
    elif not (isinstance(walk, ChargingOut) or has_yet_to_move(position, unit, walk.transport_id)):
        yield rules.TRANSPORT.breach(
            f"{hull.name} has moved: {name} must dismount before it does", obstacle=hull
        )


def _nearest_point(hull: Model, point: kit.Point) -> kit.Point:
    """The point of a hull that is nearest to a place outside it."""
    if hull.base.round:
        return hull.pose.towards(point).point(ahead=hull.base.width / 2)
    (right, ahead), across, along = hull.pose.local(point), hull.base.width / 2, hull.base.depth / 2
    return hull.pose.point(max(-across, min(across, right)), max(-along, min(along, ahead)))
