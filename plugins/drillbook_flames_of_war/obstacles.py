"""What a team may not move through, or near."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from drillbook import Breach, Model, Position, Remark, Rule, Unit, kit
from drillbook_flames_of_war import rules, towing, transports
from drillbook_flames_of_war.boarding import Dismounting
from drillbook_flames_of_war.paths import (
    KEEP_AWAY_INCHES,
    TeamMove,
    TeamPath,
    blocking_rule,
    is_tank_or_gun,
)
from drillbook_flames_of_war.profiles import inches
from drillbook_flames_of_war.terrain import MOUNTAINEERS, TerrainArea, kinds_closed_to


def with_full_name(unit: Unit, team: Model) -> Model:
    """A team of another unit, named so that a player can find it."""
    return team.changed(name=f"{team.name} of {unit.name}" if unit.size > 1 else unit.name)


def clearances(position: Position, unit: Unit, team: Model) -> Iterator[kit.Term]:
    """What a team keeps clear of at any speed. `is_excused` has the exceptions."""

    def is_blocked_under(rule: Rule, friendly: bool, other: Model) -> bool:
        return blocking_rule(position, team, friendly, other) is rule

    # A passenger does not start where it is set down, so it has no claim to stay in anything.
    clear = partial(kit.KeepClear, excused=bool(team.ground))
    yield kit.Footprint(body=True, front=True)
    yield clear(kit.IMPASSABLE, "impassable")
    if closed := kinds_closed_to(position, unit, team):
        what = "goes" if team.profile.type == "infantry" else "(not being infantry) goes"
        yield clear(kit.IMPASSABLE, closed, what=what)
        starts_in = partial(kit.within, team, distance=0)
        yield kit.KeepClear(kit.IMPASSABLE, closed, when="ending", excused=False, only=starts_in)
    yield kit.KeepClear(kit.OVERLAP, "units", when="ending")
    for things, friendly in ("enemy models", False), ("friendly models", True):
        for rule in kit.OVERLAP, rules.PASS_THROUGH:
            counts = partial(is_blocked_under, rule, friendly)
            yield clear(rule, things, when="passing", only=counts)


def keep_away_term(position: Position) -> kit.Term:
    near, shunned = inches(position, KEEP_AWAY_INCHES), partial(keeps_away_from, position)
    return kit.KeepClear(
        rules.KEEP_AWAY, "enemy models", near, strictly=True, only=shunned, whole=True
    )


def has_no_exceptions(position: Position, unit: Unit) -> bool:
    """Whether nothing is near a unit's leader that `clearances` cannot speak of.

    That is a team of its own that it cannot pass, a gun on tow, a road that lets it clip slow
    terrain, terrain that it may pass sideways, a cliff that it may climb, and an enemy that it may
    come close to, being out of sight or near already.
    """
    leader, near = unit.leader or unit.models[0], inches(position, KEEP_AWAY_INCHES)
    profile = leader.profile
    speeds = (profile.tactical, profile.terrain_dash, profile.country_dash, profile.road_dash)
    reach = max(speed or 0 for speed in speeds) + max(leader.base[:2])
    terrain = position.terrain_within(leader, reach)
    roads = [each for each in terrain if each.kind == "road"]
    clipped = [p for road in roads for p in position.terrain_within(road, max(leader.body[:2]))]
    clipped += terrain if leader.body.width > leader.body.depth else ()
    if (
        any(blocking_rule(position, leader, True, t) for t in unit.models if t is not leader)
        or any(kit.within(leader, each.gun, reach) for each in towing.towed_guns(position))
        or (MOUNTAINEERS in unit.traits and any(each.kind == "cliff" for each in terrain))
        or any(each.kind != "road" for each in clipped)
    ):
        return False
    return not any(
        kit.within(leader, enemy, near)
        or any(piece.blocks_sight for piece in position.terrain_within(enemy, near))
        for enemy in position.enemies_within(leader, reach + near, of=unit)
    )


def keeps_away_from(position: Position, enemy: Model) -> bool:
    return bool(enemy.profile.type != "tank" or position.options.keep_away_from_tanks)


def is_excused(move: TeamMove, path: TeamPath, breach: Breach) -> bool:
    """Whether a team's breach of the terms falls under an exception that no term can state."""
    thing: Any = breach.obstacle
    walk, contact = path.walk, move.position.contact
    if breach.rule in (rules.DASH_NEAR_ENEMY, rules.SPEARHEAD):
        return not walk.moves or (breach.rule is rules.DASH_NEAR_ENEMY and is_behind(path, thing))
    if breach.rule is rules.KEEP_AWAY:
        near = inches(move.position, KEEP_AWAY_INCHES)
        started_near = kit.within(path.team, thing, near)
        return started_near or not sees_on_the_way(path, thing, near, move.terrain_areas)
    if thing is None or breach.rule not in (kit.IMPASSABLE, kit.OVERLAP, rules.PASS_THROUGH):
        return False
    if hasattr(thing, "models"):
        return True  # The referee says which team ends on a unit.
    if isinstance(walk, Dismounting) and hasattr(thing, "pose"):
        hull = transports.find_transport(move.position, move.unit, walk.transport_id)
        if hull and hull.pose == thing.pose:
            return True
    ends_in_it = hasattr(thing, "kind") and kit.overlaps(path.planned_end(), thing, contact)
    return not (ends_in_it or kit.overlaps(path.swept_body, thing, contact))


def is_behind(path: TeamPath, thing: kit.Ground) -> bool:
    """Whether a team is nearest to something before it sets off, which the terms do not measure."""
    return kit.gap(path.team, thing) < kit.gap(path.swept_base, thing) - kit.EPSILON


def gap_remarks(move: TeamMove, path: TeamPath) -> Iterator[Remark]:
    """What a team keeps clear of only because its base does not count, or by going sideways."""
    name = path.team.name
    for area in move.terrain_areas:
        if area.effect == "open" or not kit.overlaps(path.swept_base, area):
            continue
        if kit.overlaps(path.swept_body, area):
            continue
        if kit.overlaps([leg.swept(path.team.body) for leg in path.legs], area):
            yield rules.GAPS.remark(f"{name} goes sideways to get past {area.name}")
        else:
            yield rules.GAPS.remark(f"{name} squeezes past {area.name}: only its base clips it")
    turned = [leg for leg in path.legs if leg.body != path.team.body]
    for unit, other in (*move.friends, *move.enemies) if turned else ():
        friendly = not move.position.are_enemies(move.unit, unit)
        solid = blocking_rule(move.position, path.team, friendly, other)
        head_on = kit.overlaps([leg.swept(path.team.body) for leg in turned], other)
        if solid and head_on and not kit.overlaps(path.swept_body, other):
            past = with_full_name(unit, other).name
            yield rules.GAPS.remark(f"{name} goes sideways to get past {past}")


def clear_of_own_teams(move: TeamMove, path: TeamPath, own: Iterable[Model]) -> Iterator[Breach]:
    """It passes through only those of its unit that it may. They are given as they stand now."""
    team, walk = path.team, path.walk
    leaves = walk.transport_id if isinstance(walk, Dismounting) else None
    if move.position.options.pass_through_friends and not is_tank_or_gun(team):
        return
    # A team that was forced on to something can leave it.
    start, what = None if leaves else team.body.at(team.pose), f"{team.name} goes"
    for other in (each for each in own if (move.unit.name, each.name) != leaves):
        rule = blocking_rule(move.position, team, True, other)
        if rule and kit.within(path.swept_body, other, 0):
            yield from rule.keep_clear(path.swept_body, [other], what=what, start=start)


def going_nearer(move: TeamMove, path: TeamPath) -> Iterator[Breach]:
    """A team that starts within 2" of enemy infantry or guns that it can see gets no nearer."""
    position, team, walk = move.position, path.team, path.walk
    near = inches(position, KEEP_AWAY_INCHES)
    for unit, enemy in move.enemies:
        if not (keeps_away_from(position, enemy) and kit.within(team, enemy, near)):
            continue
        before, line = kit.gap(team, enemy), kit.Shape.line(walk.points)
        # Its base swings as it turns, so on the way only its centre is measured.
        nearer = max(
            kit.gap(walk.points[0], enemy) - kit.gap(line, enemy), before - kit.gap(walk.end, enemy)
        )
        closes = nearer > kit.EPSILON and kit.within(path.swept_base, enemy, near)
        if closes and sees_on_the_way(path, enemy, near, move.terrain_areas):
            obstacle = with_full_name(unit, enemy)
            message = (
                f"{team.name} starts {position.show(before)} from {obstacle.name}, and may not go"
                f" nearer: it closes by {position.show(max(nearer, position.contact))}"
            )
            yield rules.KEEP_AWAY.breach(message, max(0.0, before - nearer), before, obstacle)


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
