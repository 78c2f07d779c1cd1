"""Dashing: how fast, and where."""

from collections.abc import Iterator
from typing import NamedTuple

from drillbook import Breach, Model, Position, Unit, kit
from drillbook_flames_of_war import rules, team_marks
from drillbook_flames_of_war.obstacles import is_behind
from drillbook_flames_of_war.paths import NO_DASH_INCHES, TeamMove, TeamPath
from drillbook_flames_of_war.profiles import inches
from drillbook_flames_of_war.terrain import kinds_that_slow


class DashSpeed(NamedTuple):
    """One of the three dash speeds, and the ground that calls for it."""

    name: str
    where: str
    speed: float | None


def dash_terms(position: Position, unit: Unit, team: Model) -> Iterator[kit.Term]:
    """How fast a team dashes, and where. `dash_speed` names the ground, for the ruling."""
    profile, allows = team.profile, rules.DASH_SPEED.allows
    yield kit.Speed(allows(profile.country_dash or 0))
    slow = kinds_that_slow(position, unit, team)
    yield kit.Speed(allows(profile.terrain_dash or 0), through=slow)
    if profile.road_dash is not None:
        yield kit.Speed(allows(profile.road_dash), along="road")
    near = inches(position, NO_DASH_INCHES)
    yield kit.KeepClear(
        rules.DASH_NEAR_ENEMY,
        "enemies",
        near,
        strictly=True,
        excused=False,
        whole=True,
        what="dashes",
    )


def dash_speed(move: TeamMove, path: TeamPath) -> DashSpeed:
    """The speed at which a team may dash along this path."""
    profile = path.team.profile
    if path.on_road and profile.road_dash is not None:
        start = kit.Shape.circle(path.walk.points[0])
        road = min(move.position.terrain_within(start, 1, "road"), key=lambda r: kit.gap(start, r))
        return DashSpeed("Road Dash", f"along {road.name}", profile.road_dash)
    for area in move.terrain_areas:
        if area.effect != "open" and not area.closed_to(path.team) and path.enters(area):
            return DashSpeed("Terrain Dash", f"through {area.name}", profile.terrain_dash)
    return DashSpeed("Cross-country Dash", "in the open", profile.country_dash)


def dash_breaches(move: TeamMove, path: TeamPath) -> Iterator[Breach]:
    """No dashing after a blitz, nor from within 8" of the enemy."""
    team, near = path.team, inches(move.position, NO_DASH_INCHES)
    if team_marks.TACTICAL_ONLY in move.unit.marks:
        yield rules.BLITZ.breach(f"{move.unit.name} tried to blitz, and cannot dash this turn")
    close = move.position.enemies_within(team, near, of=move.unit) if move.enemies else []
    behind = [enemy for enemy in close if is_behind(path, enemy)]
    what = f"{team.name} starts its dash"
    yield from rules.DASH_NEAR_ENEMY.keep_clear(team, behind, near, what=what, strictly=True)
