"""What a team may not move through, or near."""

from collections.abc import Iterable, Iterator
from functools import partial

from drillbook import Breach, Finding, Model, Position, Rule, Unit, kit
from drillbook_flames_of_war import rules
from drillbook_flames_of_war.boarding import Dismounting, Mounting
from drillbook_flames_of_war.paths import KEEP_AWAY_INCHES, TeamMove, TeamPath
from drillbook_flames_of_war.profiles import inches
from drillbook_flames_of_war.terrain import TerrainArea, kinds_closed_to


def with_full_name(unit: Unit, team: Model) -> Model:
    """A team of another unit, named so that a player can find it."""
    return team.changed(name=f"{team.name} of {unit.name}" if unit.size > 1 else unit.name)


def is_tank_or_gun(team: Model) -> bool:
    """Whether it is a tank or a gun."""
    return bool(team.profile.type != "infantry")


def clearances(position: Position, team: Model) -> Iterator[kit.Term]:
    """What a team keeps clear of at any speed. The functions below word the refusals."""
    yield kit.Footprint(body=True, front=True)
    yield kit.KeepClear(kit.IMPASSABLE, kinds_closed_to(position, team))
    yield kit.KeepClear(kit.OVERLAP, "units", when="ending")
    for things, friendly in ("enemy models", False), ("friendly models", True):
        for rule in kit.OVERLAP, rules.PASS_THROUGH:
            counts = partial(_is_blocked_under, rule, position, team, friendly)
            yield kit.KeepClear(rule, things, only=counts)


def keep_away_term(position: Position) -> kit.Term:
    near, shunned = inches(position, KEEP_AWAY_INCHES), partial(keeps_away_from, position)
    return kit.KeepClear(
        rules.KEEP_AWAY, "enemy models", near, strictly=True, only=shunned, whole=True
    )


def has_no_exceptions(position: Position, unit: Unit) -> bool:
    """Whether nothing is near a unit's leader that `clearances` cannot speak of.

    That is a team of its own that it cannot pass, a road that lets it clip slow terrain, terrain
    that it may pass sideways, and an enemy that it may come close to, being out of sight or near
    already.
    """
    leader, near = unit.leader or unit.models[0], inches(position, KEEP_AWAY_INCHES)
    profile = leader.profile
    speeds = (profile.tactical, profile.terrain_dash, profile.country_dash, profile.road_dash)
    reach = max(speed or 0 for speed in speeds) + max(leader.base[:2])
    if any(
        blocking_rule(position, leader, True, team) for team in unit.models if team is not leader
    ):
        return False
    wide = leader.body.width > leader.body.depth
    if wide and position.terrain_within(
        leader, reach, *kinds_closed_to(position, leader), "impassable"
    ):
        return False
    for road in position.terrain_within(leader, reach, "road"):
        if any(
            piece.kind != "road" for piece in position.terrain_within(road, max(leader.body[:2]))
        ):
            return False
    return not any(
        kit.within(leader, enemy, near)
        or any(piece.blocks_sight for piece in position.terrain_within(enemy, near))
        for enemy in position.enemies_within(leader, reach + near, of=unit)
    )


def blocking_rule(position: Position, team: Model, friendly: bool, other: Model) -> Rule | None:
    """The rule that stops a team from passing through another, if any does."""
    solid = is_tank_or_gun(team) and is_tank_or_gun(other)
    if friendly and position.options.pass_through_friends and not solid:
        return None
    return rules.PASS_THROUGH if solid or friendly else kit.OVERLAP


def _is_blocked_under(
    rule: Rule, position: Position, team: Model, friendly: bool, other: Model
) -> bool:
    return blocking_rule(position, team, friendly, other) is rule


def keeps_away_from(position: Position, enemy: Model) -> bool:
    return bool(enemy.profile.type != "tank" or position.options.keep_away_from_tanks)


def clear_of_terrain(move: TeamMove, path: TeamPath) -> Iterator[Finding]:
    """Its body keeps out of what it cannot enter, and its base does where it ends."""
    team, walk = path.team, path.walk
    # Turning is free, so beside the edge a team goes whichever way round it fits.
    line = kit.Shape.line(walk.points, min(team.base[:2]) / 2)
    yield from kit.on_the_table(move.position, [line], f"{team.name} goes")
    closed = [area for area in move.terrain_areas if area.closed_to(team)]
    way = path.swept_past([shape for area in closed for shape in area.ground])
    for area in move.terrain_areas:
        if area.effect == "open" or not kit.within([*path.swept_base, *path.swept_body], area, 0):
            continue
        if area.closed_to(team):
            what = (
                f"{team.name} goes"
                if area.effect == "impassable"
                else f"{team.name}, not being infantry, goes"
            )
            blocked = list(
                kit.IMPASSABLE.keep_clear(way, [area], what=what, start=_starting_body(path))
            )
            if not blocked and not isinstance(walk, Mounting):
                blocked += kit.IMPASSABLE.keep_clear(
                    walk.end, [area], what=f"{team.name}'s base ends"
                )
            yield from blocked
            if blocked:
                continue
            if kit.overlaps(path.swept_body, area) and not kit.overlaps(way, area):
                yield rules.GAPS.remark(f"{team.name} goes sideways to get past {area.name}")
        if kit.overlaps(path.swept_base, area) and not kit.overlaps(path.swept_body, area):
            yield rules.GAPS.remark(
                f"{team.name} squeezes past {area.name}: only its base clips it"
            )


def clear_of_teams(move: TeamMove, path: TeamPath, own: Iterable[Model]) -> Iterator[Breach]:
    """It passes through only those teams that it may. `own` are its unit's, as they stand now."""
    team, walk = path.team, path.walk
    transport_id = walk.transport_id if isinstance(walk, Dismounting) else None
    if move.position.options.pass_through_friends and not is_tank_or_gun(team):
        own = ()
    for unit, other in (*move.enemies, *move.friends, *((move.unit, each) for each in own)):
        friendly = not move.position.are_enemies(move.unit, unit)
        if not (rule := blocking_rule(move.position, team, friendly, other)):
            continue
        if kit.within(path.swept_body, other, 0) and (unit.name, other.name) != transport_id:
            obstacle = other if unit is move.unit else with_full_name(unit, other)
            what = f"{team.name} goes"
            yield from rule.keep_clear(
                path.swept_body, [obstacle], what=what, start=_starting_body(path)
            )


def keep_away(move: TeamMove, path: TeamPath) -> Iterator[Breach]:
    """It stays more than 2" from the enemy infantry and guns that it can see."""
    position, team = move.position, path.team
    near = inches(position, KEEP_AWAY_INCHES)
    for unit, enemy in move.enemies:
        if not keeps_away_from(position, enemy):
            continue
        if not kit.within(path.swept_base, enemy, near) or not sees_on_the_way(
            path, enemy, near, move.terrain_areas
        ):
            continue
        obstacle, what = with_full_name(unit, enemy), f"{team.name} comes"
        if not kit.within(team, enemy, near):
            yield from rules.KEEP_AWAY.keep_clear(
                path.swept_base, [obstacle], near, what=what, strictly=True
            )
        elif _gets_nearer(path, enemy):
            message = (
                f"{team.name} starts {position.show(kit.gap(team, enemy))} from {obstacle.name},"
                " and may not go nearer"
            )
            yield rules.KEEP_AWAY.breach(
                message, kit.gap(path.swept_base, enemy), kit.gap(team, enemy), obstacle
            )


def _starting_body(path: TeamPath) -> kit.Ground | None:
    """Where its body was, so that a team forced on to something can leave it."""
    team = path.team
    return None if isinstance(path.walk, Dismounting) else team.body.at(team.pose)


def _gets_nearer(path: TeamPath, enemy: Model) -> bool:
    walk = path.walk
    centre, line = kit.Shape.circle(walk.points[0]), kit.Shape.line(walk.points)
    return (
        kit.gap(line, enemy) < kit.gap(centre, enemy) - kit.EPSILON
        or kit.gap(walk.end, enemy) < kit.gap(path.team, enemy) - kit.EPSILON
    )


def sees_on_the_way(
    path: TeamPath, enemy: Model, near: float, terrain: Iterable[TerrainArea]
) -> bool:
    """Whether it sees an enemy from anywhere on its path that is this near."""
    screens = [each for each in terrain if each.blocks_sight and not kit.overlaps(enemy, each)]
    if not screens:
        return True
    base, body, end = path.team.base, path.team.body, path.walk.end
    views = [
        (leg.swept(base, *span), leg.swept(body, *span))
        for leg in path.legs
        for span in kit.spans(leg.swept(base, 0, 0), leg.slide, enemy, near + 3 * kit.EPSILON)
    ]
    if kit.within(end, enemy, near):
        views.append((base.at(end.pose), body.at(end.pose)))
    return any(
        kit.sees(eye, enemy, [each for each in screens if not kit.overlaps(hull, each)])
        for eye, hull in views
    )
