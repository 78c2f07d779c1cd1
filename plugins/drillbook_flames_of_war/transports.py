"""Passengers: who is in which transport.

A passenger is off the table, and its unit's note `aboard` names its transport.
"""

from collections.abc import Mapping

from drillbook import Model, Piece, Play, Position, Unit, kit
from drillbook_flames_of_war import rules, team_marks
from drillbook_flames_of_war.terrain import closed_near

TransportId = tuple[str, str]
"""The names of a transport's unit and team."""

PASSENGER_MARKS = (team_marks.MOUNTED, "off-table")


def passenger_seats(unit: Unit) -> Mapping[str, TransportId]:
    """The transport of each of a unit's passengers."""
    seats: Mapping[str, TransportId] = unit.notes.get("aboard", {})
    return seats and {team.name: seats[team.name] for team in unit.models if team.name in seats}


def find_transport(position: Position, unit: Unit, transport_id: TransportId) -> Model | None:
    """A transport, if it survives. `unit` stands in for its older self in the position."""
    owner = owner_of(position, unit, transport_id)
    if "destroyed" in owner.marks:
        return None
    return next((team for team in owner.models if team.name == transport_id[1]), None)


def team_or_transport(position: Position, unit: Unit, team: Model) -> Model:
    """A team, or the transport that it is in."""
    transport_id = None if team.ground else passenger_seats(unit).get(team.name)
    return (transport_id and find_transport(position, unit, transport_id)) or team


def with_team_aboard(position: Position, unit: Unit, name: str, transport_id: TransportId) -> Unit:
    """A unit with one of its teams in a transport."""
    hull = find_transport(position, unit, transport_id)
    assert hull is not None
    rider = unit.model(name).placed(hull.pose).marked(*PASSENGER_MARKS)
    return unit.with_models(rider).noted(aboard={**passenger_seats(unit), name: transport_id})


def with_team_dismounted(unit: Unit, team: Model) -> Unit:
    """A unit with one of its passengers out of its transport, standing where `team` does."""
    seats = {name: seat for name, seat in passenger_seats(unit).items() if name != team.name}
    return unit.with_models(team.unmarked(*PASSENGER_MARKS)).noted(aboard=seats or None)


def with_transport_loading(unit: Unit, hull: str) -> Unit:
    """A unit once one of its transports has taken on a team."""
    return unit.with_models(unit.model(hull).marked(team_marks.LOADING))


def has_yet_to_move(position: Position, unit: Unit, transport_id: TransportId) -> bool:
    """Whether a transport has yet to move this turn."""
    hull = find_transport(position, unit, transport_id)
    return hull is not None and not hull.marks & {team_marks.MOVED, team_marks.BLITZED}


def owner_of(position: Position, unit: Unit, transport_id: TransportId) -> Unit:
    """A transport's unit. `unit` stands in for its older self in the position."""
    return unit if transport_id[0] == unit.name else position.unit(transport_id[0])


def capacity(position: Position, owner: Unit, hull: Model, kind: str) -> int:
    """How many `infantry` or `gun` teams an empty transport takes."""
    if kind == "infantry":
        return int(hull.profile.passengers)
    tractor = rules.TRACTOR.id in owner.traits and hull.profile.type == "tank"
    return int(tractor or bool(hull.profile.passengers and position.options.any_transport_tows))


def passengers_in(position: Position, unit: Unit, transport_id: TransportId) -> list[Model]:
    """The teams of every unit that are in a transport, or on tow."""
    units = (unit if each.name == unit.name else each for each in position.units)
    return [
        each.model(name)
        for each in units
        if "destroyed" not in each.marks
        for name, seat in passenger_seats(each).items()
        if seat == transport_id
    ]


def free_seats(position: Position, unit: Unit, transport_id: TransportId, kind: str) -> int:
    """How many more teams of a kind a transport can take. It never takes two kinds at once."""
    hull = find_transport(position, unit, transport_id)
    aboard = passengers_in(position, unit, transport_id)
    if hull is None or any(team.profile.type != kind for team in aboard):
        return 0
    return capacity(position, owner_of(position, unit, transport_id), hull, kind) - len(aboard)


def carry_passengers(play: Play) -> None:
    """Passengers go where their transports go, and get out of a wreck or die in it."""
    for name in [u.name for u in play.position.units if u.on_table and passenger_seats(u)]:
        for rider, transport_id in passenger_seats(play.unit(name)).items():
            unit, hull = play.unit(name), transport_id[1]
            if find_transport(play.position, unit, transport_id):
                play.update(with_team_aboard(play.position, unit, rider, transport_id))
            elif rules.SOFTSKIN.id in play.unit(transport_id[0]).traits:
                play.update(unit.without(rider))
                play.report(rules.SOFTSKIN, f"{rider} of {name} dies with {hull}")
            else:
                set_down_passenger(play, unit, rider, f"the wreck of {hull}")


def set_down_passenger(play: Play, unit: Unit, rider: str, out_of: str) -> None:
    """Put a passenger where its transport stood, or as near as there is room."""
    team, who = unit.model(rider), f"{rider} of {unit.name}"
    if out := free_place(play.position, unit, team, team.pose):
        play.update(with_team_dismounted(unit, out))
        play.report(rules.TRANSPORT, f"{who} gets out of {out_of}")
    else:
        play.update(unit.without(rider))
        hull = passenger_seats(unit)[rider][1]
        play.report(rules.TRANSPORT, f"{who} is lost with {hull}: there is no room to get out")


def free_place(position: Position, unit: Unit, team: Model, aim: kit.Pose) -> Model | None:
    """A passenger in the first free place at or round a pose, trying behind it before ahead."""
    across, along = (size * 1.1 for size in team.base[:2])
    spots = [(right * across, ahead * along) for right in range(-2, 3) for ahead in range(-3, 4)]
    for right, ahead in sorted(
        spots, key=lambda spot: spot[0] ** 2 + spot[1] ** 2 + max(spot[1], 0) * 4 * across
    ):
        out = team.unmarked(*PASSENGER_MARKS).placed(aim.shifted(right, ahead))
        taken: list[Piece] = [*position.units_within(out, 0), *closed_near(position, unit, out)]
        blocked = any(kit.overlaps(out, each) for each in taken)
        if not (blocked or any(kit.on_the_table(position, out))):
            return out
    return None
