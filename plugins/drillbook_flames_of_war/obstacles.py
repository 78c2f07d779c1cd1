"""What a team may not move through, or near."""

from collections.abc import Iterator, Sequence

from drillbook import Breach, Finding, Model, Unit, kit
from drillbook_flames_of_war import rules
from drillbook_flames_of_war.boarding import Dismounting, Mounting
from drillbook_flames_of_war.courses import KEEP_AWAY_INCHES, Course, TeamMove
from drillbook_flames_of_war.profiles import inches


def named(unit: Unit, team: Model) -> Model:
    """A team of another unit, named so that a player can find it."""
    return team.changed(name=f"{team.name} of {unit.name}" if unit.size > 1 else unit.name)


def is_solid(team: Model) -> bool:
    """Whether it is a tank or a gun."""
    return bool(team.profile.type != "infantry")


def clear_of_terrain(move: TeamMove, course: Course) -> Iterator[Finding]:
    """Its body keeps out of what it cannot enter, and its base does where it ends."""
    team, walk = course.team, course.walk
    # Turning is free, so beside the edge a team goes whichever way round it fits.
    path = kit.Shape.line(walk.points, min(team.base[:2]) / 2)
    yield from kit.on_the_table(move.position, [path], f"{team.name} goes")
    for patch in move.patches:
        if patch.effect == "open" or not kit.within([*course.base, *course.body], patch, 0):
            continue
        if patch.closed_to(team):
            what = (
                f"{team.name} goes"
                if patch.effect == "impassable"
                else f"{team.name}, not being infantry, goes"
            )
            blocked = list(
                kit.IMPASSABLE.keep_clear(course.body, [patch], what=what, start=_start(course))
            )
            if not blocked and not isinstance(walk, Mounting):
                blocked += kit.IMPASSABLE.keep_clear(
                    walk.end, [patch], what=f"{team.name}'s base ends"
                )
            yield from blocked
            if blocked:
                continue
        if kit.overlaps(course.base, patch) and not kit.overlaps(course.body, patch):
            yield rules.GAPS.remark(
                f"{team.name} squeezes past {patch.name}: only its base clips it"
            )


def clear_of_teams(move: TeamMove, course: Course, own: Sequence[Model]) -> Iterator[Breach]:
    """It passes through only those teams that it may. `own` are its unit's, as they stand now."""
    team, walk = course.team, course.walk
    carrier = walk.carrier if isinstance(walk, Dismounting) else None
    friends_pass = move.position.options.pass_through_friends
    for unit, other in (*move.enemies, *move.friends, *((move.unit, each) for each in own)):
        friendly, solid = (
            not move.position.are_enemies(move.unit, unit),
            is_solid(team) and is_solid(other),
        )
        if friendly and friends_pass and not solid:
            continue
        if kit.within(course.body, other, 0) and (unit.name, other.name) != carrier:
            rule = rules.PASS_THROUGH if solid or friendly else kit.OVERLAP
            obstacle = other if unit is move.unit else named(unit, other)
            what = f"{team.name} goes"
            yield from rule.keep_clear(course.body, [obstacle], what=what, start=_start(course))


def keep_away(move: TeamMove, course: Course) -> Iterator[Breach]:
    """It stays more than 2" from the enemy infantry and guns that it can see."""
    position, team = move.position, course.team
    near = inches(position, KEEP_AWAY_INCHES)
    for unit, enemy in move.enemies:
        if enemy.profile.type == "tank" and not position.options.keep_away_from_tanks:
            continue
        if not kit.within(course.base, enemy, near) or not _sees(move, course, enemy, near):
            continue
        obstacle, what = named(unit, enemy), f"{team.name} comes"
        if not kit.within(team, enemy, near):
            yield from rules.KEEP_AWAY.keep_clear(
                course.base, [obstacle], near, what=what, strictly=True
            )
        elif _closes_in(course, enemy):
            message = (
                f"{team.name} starts {position.show(kit.gap(team, enemy))} from {obstacle.name},"
                " and may not go nearer"
            )
            yield rules.KEEP_AWAY.breach(
                message, kit.gap(course.base, enemy), kit.gap(team, enemy), obstacle
            )


def _start(course: Course) -> kit.Ground | None:
    """Where its body was, so that a team forced on to something can leave it."""
    team = course.team
    return None if isinstance(course.walk, Dismounting) else team.body.at(team.pose)


def _closes_in(course: Course, enemy: Model) -> bool:
    walk = course.walk
    centre, path = kit.Shape.circle(walk.points[0]), kit.Shape.line(walk.points)
    return (
        kit.gap(path, enemy) < kit.gap(centre, enemy) - kit.EPSILON
        or kit.gap(walk.end, enemy) < kit.gap(course.team, enemy) - kit.EPSILON
    )


def _sees(move: TeamMove, course: Course, enemy: Model, near: float) -> bool:
    """Whether it sees an enemy from anywhere on its path that is this near."""
    screens = [each for each in move.patches if each.blocks_sight and not kit.overlaps(enemy, each)]
    if not screens:
        return True
    base, body, end = course.team.base, course.team.body, course.walk.end
    views = [
        (leg.swept(base, *span), leg.swept(body, *span))
        for leg in course.legs
        for span in kit.spans(leg.swept(base, 0, 0), leg.slide, enemy, near + 3 * kit.EPSILON)
    ]
    if kit.within(end, enemy, near):
        views.append((base.at(end.pose), body.at(end.pose)))
    return any(
        kit.sees(eye, enemy, [each for each in screens if not kit.overlaps(hull, each)])
        for eye, hull in views
    )
