"""What a unit can see, for charging and for standing to shoot."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import rules, terrain, traits, troops

_INTO_A_WOOD = 2
_WIDEST_SCREENED_GAP = 2


def view(unit: db.Unit) -> tuple[db.Unit | kit.Shape, float]:
    """What it looks from, and how many degrees it sees to either side."""
    all_round = troops.skirmishes(unit) or unit.profile.type == "war-machine"
    return (unit, 180) if all_round else (unit.front, 45)


def overlooks(
    position: db.Position, unit: db.Unit, target: db.Unit, other: db.Unit
) -> db.Rule | None:
    """The rule, if any, by which a unit sees its target over another unit."""
    if traits.LARGE_TARGET in (unit.traits | target.traits) - other.traits:
        return rules.LARGE_TARGET
    uphill = terrain.on_a_hill(position, unit) or terrain.on_a_hill(position, target)
    level = terrain.on_a_hill(position, other) or traits.LARGE_TARGET in other.traits
    return rules.HILLS if uphill and not level else None


def blockers(position: db.Position, unit: db.Unit, target: db.Unit) -> list[db.Piece]:
    """The units and terrain that hide whatever is behind them."""
    solid = kit.DeclareCharge.blockers(kit.DeclareCharge.of(position), position, unit, target)
    low = {
        id(other)
        for other in _others_near(position, unit, target)
        if overlooks(position, unit, target, other)
    }
    return [piece for piece in solid if id(piece) not in low]


def sees(position: db.Position, unit: db.Unit, target: db.Unit) -> bool:
    eye, arc = view(unit)
    clear = kit.sees(eye, target, blockers(position, unit, target), unit.pose.facing, arc)
    return clear and not any(screened(position, unit, target))


def screened(position: db.Position, unit: db.Unit, target: db.Unit) -> Iterator[db.Breach]:
    """Why a target is hidden though nothing solid is in the way: by skirmishers, or by trees."""
    (eye, arc), walls = view(unit), list[kit.Ground](blockers(position, unit, target))
    screens: list[tuple[db.Rule, db.Piece, Sequence[kit.Shape]]] = [
        (rules.SKIRMISHERS_SCREEN, other, _gaps_in(other))
        for other in _others_near(position, unit, target)
        if not other.ranked and not overlooks(position, unit, target, other)
    ]
    for wood in terrain.woods_at(position, [*eye.ground, *target.ground]):
        screens.append((rules.WOOD_SIGHT, wood, _depths(wood, eye, target)))
    for rule, piece, ground in screens:
        walls.append(ground)
        if not kit.sees(eye, target, walls, unit.pose.facing, arc):
            message = f"{target.name} is hidden from {unit.name} by {piece.name}"
            yield rule.breach(message, obstacle=piece)
            return


def hidden_by_terrain(position: db.Position, unit: db.Unit, target: db.Unit) -> bool:
    """Whether terrain alone hides a target from a unit that looks all round."""
    walls = [
        _depths(piece, unit, target) if terrain.is_wood(piece) else piece.ground
        for piece in position.terrain
        if piece.blocks_sight
        if terrain.is_wood(piece) or not kit.overlaps(piece, [*unit.ground, *target.ground])
    ]
    return not kit.sees(unit, target, walls)


def _depths(wood: db.Terrain, *ends: db.Unit | kit.Shape) -> Sequence[kit.Shape]:
    """The part of a wood that blocks sight. If both ends of a line are in it, they share 2 in."""
    inside = [each for each in ends if kit.overlaps(each, wood)]
    glades = [shape.grown(_INTO_A_WOOD / len(inside)) for each in inside for shape in each.ground]
    return kit.uncovered(wood, glades)


def seen_over(position: db.Position, unit: db.Unit, target: db.Unit) -> Iterator[db.Remark]:
    for other in _others_near(position, unit, target):
        rule = overlooks(position, unit, target, other)
        if rule and kit.screening(unit, target, [other]):
            yield rule.remark(f"{unit.name} sees {target.name} over {other.name}")


def _others_near(position: db.Position, unit: db.Unit, target: db.Unit) -> list[db.Unit]:
    reach = kit.gap(unit, target) + target.width + target.depth + unit.width + unit.depth
    return [each for each in position.units_within(unit, reach, unit) if each.name != target.name]


def _gaps_in(skirmishers: db.Unit) -> list[kit.Shape]:
    return [
        kit.Shape.line([one.pose.at, other.pose.at])
        for one, other in combinations(skirmishers.models, 2)
        if kit.within(one, other, _WIDEST_SCREENED_GAP)
    ]
