"""Keeping a unit's teams near its leader."""

import math
from collections.abc import Iterator

from drillbook import Breach, Model, Position, Unit, kit
from drillbook_flames_of_war import rules, team_marks
from drillbook_flames_of_war.paths import NO_DASH_INCHES, TeamPath, blocking_rule
from drillbook_flames_of_war.profiles import inches
from drillbook_flames_of_war.terrain import terrain_areas
from drillbook_flames_of_war.transports import team_or_transport

LARGE_UNIT = 8


def command_distance(position: Position, unit: Unit) -> float:
    return inches(position, 8 if unit.size >= LARGE_UNIT else 6)


def with_leader(unit: Unit) -> Unit:
    """A unit with a leader: its first team, if it has no other."""
    if unit.leader or not unit.models:
        return unit
    first = min(unit.models, key=lambda team: team_marks.SENT_TO_REAR in team.marks)
    return unit.with_models(first.changed(role="leader"))


def out_of_command(position: Position, unit: Unit) -> list[str]:
    """The names of the teams that are out of command."""
    return [team.name for team in unit.models if is_out_of_command(position, unit, team)]


def gap_to_leader(position: Position, unit: Unit, name: str, up_to: float = math.inf) -> float:
    """How far a team is from its leader. A gap over `up_to` may come back as infinite."""
    assert unit.leader is not None
    team, leader = (team_or_transport(position, unit, t) for t in (unit.model(name), unit.leader))
    return kit.gap(team, leader, up_to)


def is_out_of_command(position: Position, unit: Unit, team: Model) -> bool:
    team, leader = (team_or_transport(position, unit, t) for t in (team, unit.leader or team))
    on_table = bool(team.ground and leader.ground)
    return on_table and not kit.within(team, leader, command_distance(position, unit))


def out_of_command_message(position: Position, unit: Unit, name: str, gap: float, when: str) -> str:
    """Why a team is out of command."""
    what = f"{name} {when} out of command: the gap to its leader is"
    (breach,) = rules.COMMAND.at_most(gap, command_distance(position, unit), what)
    return breach.message


def with_command_marks(position: Position, unit: Unit) -> Unit:
    """A unit with just those teams marked that are out of command."""
    out, mark = set(out_of_command(position, unit)), team_marks.OUT_OF_COMMAND
    wrong = [team for team in unit.models if (team.name in out) != (mark in team.marks)]
    return unit.with_models(*(t.marked(mark) if t.name in out else t.unmarked(mark) for t in wrong))


def dash_to_leader_breaches(
    position: Position, end: Unit, path: TeamPath, straight_share: float, detour_share: float
) -> Iterator[Breach]:
    """A dash that ends out of command goes directly towards the leader, round any obstacles.

    The shares are how much of it must bring the team nearer, with a clear way and without one.
    """
    assert end.leader is not None
    team, walk = path.team, path.walk
    goal = team_or_transport(position, end, end.leader).pose.at
    ends = walk.points[0], walk.points[-1]
    direct, tried = math.dist(ends[0], goal), list[tuple[float, float]]()
    for obstacles in _obstacle_sets(position, end, path):
        before, after = kit.route_lengths(ends, goal, obstacles, team.body.width / 2, position.size)
        if not math.isfinite(before + after):
            if tried:
                continue
            before, after = direct, math.dist(ends[1], goal)
        share = detour_share if before > direct + kit.EPSILON else straight_share
        if before - after >= share * walk.length - kit.EPSILON:
            return
        tried.append((before - after, share * walk.length))
    gain, needed = max(tried)
    what = f"{team.name} ends out of command, so must dash straight for {end.leader.name}"
    if gain > 0:
        what += f", but in {position.show(walk.length)} it gets nearer by"
        yield from rules.OUT_OF_COMMAND.at_least(gain, needed, what)
    else:
        yield rules.OUT_OF_COMMAND.breach(
            f"{what}, but it gets no nearer, and needed to by {position.show(needed)}", gain, needed
        )


def _obstacle_sets(position: Position, unit: Unit, path: TeamPath) -> Iterator[list[kit.Shape]]:
    """What a route must go round, and then that with what it may choose to go round."""
    team, terrain = path.team, terrain_areas(position, unit, position.terrain)
    closed = [shape for area in terrain if area.closed_to(team) for shape in area.ground]
    yield closed
    near, teams = inches(position, NO_DASH_INCHES), []
    if position.enemies_within(path.swept_base, near, of=unit):
        return  # It may not dash there by any route, so the long search is spared.
    for other in position.units:
        if position.are_enemies(unit, other):
            teams += [shape.grown(near) for shape in other.ground]
        elif other.on_table:
            friends = (unit if other.name == unit.name else other).models
            solid = (each for each in friends if blocking_rule(position, team, True, each))
            teams += [shape for friend in solid for shape in friend.ground]
    yield closed + teams
    slow = (each for each in terrain if each.effect != "open" and not each.closed_to(team))
    if rough := [shape for each in slow if not path.enters(each) for shape in each.ground]:
        yield closed + teams + rough
