"""Whom a unit may sweep in a reform, by standing for a moment within an inch of them."""

import math
from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import rules, states, troops
from drillbook_ninth_age.movement import spacing

_PLACES_TRIED = 8


def in_a_reform(move: kit.BlockMove, allowance: float) -> Iterator[db.Remark]:
    position, unit = move.position, move.unit
    for enemy in position.enemies_within(unit, 2 * unit.profile.mobility + spacing.STANDING, unit):
        if states.ENGAGED in enemy.marks:
            continue
        if kit.within([*unit.ground, *move.end.ground], enemy, spacing.STANDING):
            yield rules.SWEEP_ON_REFORM.remark(f"{unit.name} may sweep {enemy.name}")
        elif stop := next((s for s in _stops(move, enemy) if _can_go_by(move, s, allowance)), None):
            where = kit.written(stop.pose.at, 2)
            yield rules.SWEEP_ON_REFORM.remark(f"{unit.name} may sweep {enemy.name}, from {where}")


def _stops(move: kit.BlockMove, enemy: db.Unit) -> Iterator[db.Unit]:
    """Places along the straight way, in either formation, moved over to an inch from an enemy."""
    (x, y), (to_x, to_y) = move.unit.pose.at, move.end.pose.at
    for n in range(_PLACES_TRIED + 1):
        at = x + (to_x - x) * n / _PLACES_TRIED, y + (to_y - y) * n / _PLACES_TRIED
        for formation in (move.unit, move.end):
            place = formation.placed(kit.Pose(*at, formation.pose.facing))
            over = kit.Slide(enemy.pose.x - at[0], enemy.pose.y - at[1])
            share = kit.first_meeting(place, over, enemy, spacing.STANDING)
            yield place.placed(over.part(share or 0.0).pose(place.pose))


def _can_go_by(move: kit.BlockMove, stop: db.Unit, allowance: float) -> bool:
    unit, limit = move.unit, 2 * move.unit.profile.mobility
    legs = ((unit, stop), (stop, move.end))
    if sum(math.dist(a.pose.at, b.pose.at) for a, b in legs) > allowance + kit.EPSILON:
        return False
    near = spacing.Surroundings(move.position, unit, [shape.grown(limit) for shape in unit.ground])
    if any(near.passing(stop, "")) or any(kit.on_the_table(move.position, stop)):
        return False
    walks = [kit.longest_walk(start, end, 0.0) for start, end in legs]
    if (spare := (limit - sum(walks)) / 2) < -kit.EPSILON:
        return False
    walls = [] if troops.all_have(unit, "fly") else near.walls()
    return all(
        math.isfinite(kit.longest_walk(*leg, walk + spare, walls))
        for leg, walk in zip(legs, walks, strict=True)
    )
