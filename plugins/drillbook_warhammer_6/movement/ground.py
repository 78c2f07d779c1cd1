"""What ground costs to cross, and what must be kept clear of."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import rules, terrain, traits, troops, turn
from drillbook_warhammer_6.special_rules import BUILDINGS
from drillbook_warhammer_6.terrain import DIFFICULT, ROUGH, woods_at

_LANDING_STEP = 0.05


def length(position: db.Position, unit: db.Unit, motion: kit.Motion) -> float:
    """The length of a motion on open ground. A pivot has none."""
    if isinstance(motion, kit.Turn):
        if math.dist(motion.centre, unit.pose.at) < kit.EPSILON:
            return 0.0
        corners = unit.corners[:2]
        if position.options.wheel == "chord":
            return max(math.dist(corner, motion.point(corner)) for corner in corners)
        return max(map(motion.length, corners))
    return motion.length(unit.pose.at)


def price(position: db.Position, unit: db.Unit, motion: kit.Motion) -> float:
    """What a motion costs, with the ground that it crosses and each obstacle that it comes to."""
    plain = length(position, unit, motion)
    if not plain or troops.ignores_terrain(unit):
        return plain
    if not position.terrain_within(unit, max(map(motion.length, unit.corners)), *ROUGH):
        return plain
    key = ("price", unit.name, unit.pose, unit.files, unit.size, motion)
    return position.cached(key, lambda: _on_rough_ground(position, unit, motion, plain))


def _on_rough_ground(
    position: db.Position, unit: db.Unit, motion: kit.Motion, length: float
) -> float:
    rough = position.terrain_within(kit.sweep(unit, motion), position.contact, *ROUGH)

    def share(*kinds: str) -> float:
        area = [shape for piece in rough if piece.kind in kinds for shape in piece.ground]
        return sum(end - start for start, end in kit.spans(unit, motion, area)) if area else 0.0

    walls = [piece for piece in rough if piece.kind == "obstacle"]
    part = unit.front if _has_format_1_tolls(position) else _sweeping_part(position, unit)
    met = [wall for wall in walls if kit.first_meeting(part, motion, wall) is not None]
    crossed = _crossings(position, met, [wall for wall in walls if kit.overlaps(unit, wall)])
    slowed = 1 + share(*DIFFICULT) + 2 * share("very-difficult")
    return length * slowed + crossed * troops.move(unit) / 2


def terrain_costs(unit: db.Unit) -> Iterator[kit.Term]:
    """The same prices, as the terms of an ordinary move."""
    yield kit.TerrainCost(("difficult", "building"), times=2)
    yield kit.TerrainCost("very-difficult", times=4)
    yield kit.TerrainCost("obstacle", toll=troops.move(unit) / 2)


def obstacle_toll(position: db.Position, unit: db.Unit) -> float:
    """What a unit pays to move off the obstacles that it stands across."""
    near = [] if troops.ignores_terrain(unit) else position.terrain_within(unit, 0, "obstacle")
    across = [wall for wall in near if kit.overlaps(unit, wall)]
    return _crossings(position, across) * troops.move(unit) / 2


def _crossings(
    position: db.Position, walls: Sequence[db.Terrain], already_across: Sequence[db.Terrain] = ()
) -> int:
    if _has_format_1_tolls(position):
        return sum(wall not in already_across for wall in walls)
    return kit.count_crossings(walls, position.contact, already_across)


def _has_format_1_tolls(position: db.Position) -> bool:
    """Those saves paid for each length of an obstacle, and only for what a front came to."""
    return getattr(position.system, "has_format_1_tolls", False)


def total_price(position: db.Position, unit: db.Unit, motions: Sequence[kit.Motion]) -> float:
    prices = [price(position, *stage) for stage in kit.stages(unit, motions)]
    return sum(prices) + obstacle_toll(position, unit) if any(prices) else 0.0


def affordable(
    position: db.Position, unit: db.Unit, motions: Iterable[kit.Motion], budget: float
) -> list[kit.Motion]:
    budget -= obstacle_toll(position, unit)
    return kit.affordable(unit, motions, budget, partial(price, position))


def covered(position: db.Position, unit: db.Unit, motion: kit.Motion) -> Sequence[kit.Shape]:
    """The ground that must be clear for a motion."""
    if (
        troops.skirmishes(unit)
        and isinstance(motion, kit.Turn)
        and not length(position, unit, motion)
    ):
        return ()
    return kit.sweep(_sweeping_part(position, unit), motion)


def _sweeping_part(position: db.Position, unit: db.Unit) -> kit.Ground:
    whole = troops.is_single_model(unit) or not position.options.rear_swing
    return unit if whole else unit.front


def walls_for(position: db.Position, unit: db.Unit) -> list[db.Piece]:
    """The walled buildings that stop a unit. Of one that it is in, that is only the walls."""
    buildings = [] if traits.ETHEREAL in unit.traits else terrain.walled_buildings(position)
    start = next(
        (each for each in position.units if each.name == unit.name and each.on_table), unit
    )
    return [
        terrain.walls_of(b) if kit.overlaps(start, b, position.contact) else b for b in buildings
    ]


def through_walls(position: db.Position, unit: db.Unit, ground: kit.Ground) -> Iterator[db.Breach]:
    for walls in walls_for(position, unit):
        if kit.overlaps(ground, walls, position.contact):
            yield BUILDINGS.breach(f"goes through a wall of {walls.name}", obstacle=walls)


def has_room(position: db.Position, unit: db.Unit, place: kit.Ground) -> bool:
    """Whether some of a unit may stand in a place, for other units, terrain and walls."""
    return not any(
        chain(kit.clear_path(position, unit, place), through_walls(position, unit, place))
    )


def _too_rough(
    position: db.Position, unit: db.Unit, ground: kit.Ground, by: float = 0.0
) -> list[db.Terrain]:
    return position.terrain_within(ground, by, *ROUGH) if unit.profile.type == "chariot" else []


def closed_terrain(
    position: db.Position, unit: db.Unit, ground: kit.Ground, by: float = 0.0
) -> list[db.Piece]:
    """What a unit cannot enter near some ground, besides the impassable."""
    return [*_too_rough(position, unit, ground, by), *walls_for(position, unit)]


def without_abandoned_machines(position: db.Position, but: str = "") -> db.Position:
    """The table as it matters on the way, since those hinder a move only where it ends."""
    left = (each for each in position.units if not troops.is_manned(each) and each.name != but)
    return position.with_units(*(each.marked(turn.OFF_TABLE) for each in left))


def in_the_way(position: db.Position, unit: db.Unit, ground: kit.Ground) -> Iterator[db.Breach]:
    """What no unit may pass over, charging or not."""
    for breach in kit.clear_path(without_abandoned_machines(position), unit, ground):
        if breach.rule is not kit.IMPASSABLE or traits.ETHEREAL not in unit.traits:
            yield breach
    yield from through_walls(position, unit, ground)
    rough = _too_rough(position, unit, ground)
    yield from rules.TERRAIN.keep_clear(ground, rough, what="the chariot goes", start=unit)


def too_near(position: db.Position, unit: db.Unit, ground: kit.Ground) -> Iterator[db.Breach]:
    enemies = filter(troops.is_manned, position.enemies_within(ground, 1, of=unit))
    yield from rules.ONE_INCH.keep_clear(ground, enemies, 1, start=unit)


def judge_walk(
    position: db.Position, unit: db.Unit, slide: kit.Slide, past: db.Unit, label: str
) -> Iterator[db.Finding]:
    trail = db.Trail(unit.pose.at, [slide], unit)
    yield db.Cost(label, total_price(position, unit, [slide]), trail)
    yield from (b for b in in_the_way(position, unit, trail.ground) if b.obstacle is not past)
    yield from too_near(position, unit, trail.ground)


def furthest_landing(
    position: db.Position, unit: db.Unit, heading: float, most: float
) -> kit.Slide | None:
    """A flight as far along a heading as ends clear of everything, woods included."""
    for n in range(int(most / _LANDING_STEP)):
        slide = kit.Slide.of(kit.Pose(0, 0, heading), most - n * _LANDING_STEP)
        end = unit.placed(slide.pose(unit.pose))
        faults = chain(kit.landing(position, end), too_near(position, unit, end))
        if not (any(faults) or woods_at(position, end)):
            return slide
    return None


def nearest_enemy(position: db.Position, unit: db.Unit) -> db.Unit | None:
    enemies = position.enemies_within(unit, sum(position.size), of=unit)
    return min(enemies, key=lambda each: round(kit.gap(unit, each), 6), default=None)


def passing_terms(unit: db.Unit) -> Iterator[kit.Term]:
    """What a unit's ordinary moves pass through, and the walls that they do not."""
    yield kit.PassThrough("units", only=lambda other: not troops.is_manned(other))
    if traits.ETHEREAL in unit.traits:
        yield kit.PassThrough("impassable")
    else:
        yield kit.KeepClear(BUILDINGS, "building", only=terrain.is_walled)


def enemy_gap(position: db.Position, unit: db.Unit) -> Callable[[db.Piece], float]:
    """The gap that a unit keeps from each thing: an inch from enemies, and none from the rest."""
    manned = filter(troops.is_manned, position.units)
    enemies = {id(other) for other in manned if position.are_enemies(unit, other)}
    return lambda piece: float(id(piece) in enemies)


def advance(
    position: db.Position,
    unit: db.Unit,
    motions: Iterable[kit.Motion],
    budget: float,
    *,
    charging: bool = False,
) -> kit.Run:
    """A move that the rules make: as far as the budget goes, and whatever is in the way allows."""
    go = partial(
        kit.go_until_stopped,
        unit=unit,
        motions=affordable(position, unit, motions, budget),
        clear=0.0 if charging else enemy_gap(position, unit),
        front_only=unit.ranked and not troops.is_single_model(unit) and position.options.rear_swing,
        also=closed_terrain(position, unit, unit, budget + unit.width + unit.depth),
    )
    run = go(table := without_abandoned_machines(position))
    return go(position) if table is not position and any(kit.landing(position, run.end)) else run


def straight_to(unit: db.Unit, other: db.Unit) -> kit.Slide:
    """The shortest slide that brings a single model to touch another unit."""
    x, y = kit.touch_point(unit, other)
    right, ahead = unit.pose.local((x, y))
    right, ahead = (
        max(-size / 2, min(size / 2, each))
        for each, size in ((right, unit.width), (ahead, unit.depth))
    )
    near = unit.pose.point(right, ahead) if unit.ground[0].filled else unit.pose.at
    whole = kit.Slide(x - near[0], y - near[1])
    return whole.part(kit.gap(unit, other) / (whole.length(near) or 1.0))


def still_fighting(position: db.Position, was: db.Unit, survivor: db.Unit) -> db.Unit:
    """A lone survivor set against an enemy that his mount or his unit `was` fighting."""
    for enemy in position.enemies_within(was, position.contact, of=was):
        there = survivor.placed(straight_to(survivor, enemy).pose(survivor.pose))
        if not any(kit.landing(position, there, [there, was.marked(turn.DESTROYED)])):
            return there
    return survivor
