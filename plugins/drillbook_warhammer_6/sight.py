"""What a unit can see, for charging and for standing to shoot."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import rules, terrain, traits, troops

_INTO_A_WOOD = 2
_WIDEST_SCREENED_GAP = 2
_LARGE = 2
"""The height of a large target. Troops on a hill have 1, and any others 0."""


def view(unit: db.Unit) -> tuple[db.Unit | kit.Shape, float]:
    """What it looks from, and how many degrees it sees to either side."""
    all_round = troops.skirmishes(unit) or unit.profile.type == "war-machine"
    return (unit, 180) if all_round else (troops.as_it_faces(unit).front, 45)


def height(position: db.Position, unit: db.Unit) -> float:
    """A unit is seen over if it is lower than the one who looks, or the one looked at."""
    on_a_hill = bool(terrain.under(position, unit, "hill"))
    return _LARGE if traits.LARGE_TARGET in unit.traits else on_a_hill


def sees(position: db.Position, unit: db.Unit, target: db.Unit) -> bool:
    return not any(unseen(position, unit, target))


def nearest_seen(position: db.Position, unit: db.Unit) -> db.Unit | None:
    """The nearest unit of either side that one sees. Of two as near, it is the enemy."""

    def nearness(other: db.Unit) -> tuple[float, bool]:
        return round(kit.gap(unit, other), 2), not position.are_enemies(unit, other)

    others = sorted(position.units_within(unit, sum(position.size), but=unit), key=nearness)
    return next((other for other in others if sees(position, unit, other)), None)


def unseen(position: db.Position, unit: db.Unit, target: db.Unit) -> Iterator[db.Breach]:
    """Why a unit does not see a target."""
    declare, unit = kit.DeclareCharge.of(position), troops.as_it_faces(unit)
    found = kit.DeclareCharge.objections(declare, position, unit, target)
    breaches = [each for each in found if isinstance(each, db.Breach)]
    yield from breaches or _screened(position, unit, target)


def _screened(position: db.Position, unit: db.Unit, target: db.Unit) -> Iterator[db.Breach]:
    """Why a target is hidden though nothing solid is in the way: by skirmishers, or by trees."""
    blockers = kit.DeclareCharge.of(position).blockers(position, unit, target)
    (eye, arc), walls = view(unit), list[kit.Ground](blockers)

    def hidden_by(ground: kit.Ground) -> bool:
        return not kit.sees(eye, target, [*walls, ground], unit.pose.facing, arc)

    hidden = f"{target.name} is hidden from {unit.name} by"
    for other in (u for u in position.units if not u.ranked and any(u is b for b in blockers)):
        if hidden_by(gaps := _gaps_in(other)):
            yield rules.SKIRMISHERS_SCREEN.breach(f"{hidden} {other.name}", obstacle=other)
            return
        walls.append(gaps)
    woods = terrain.woods_at(position, [*eye.ground, *target.ground])
    for wood in (each for each in woods if not terrain.is_walled(each)):
        if hidden_by(depths := _depths(wood, eye, target)):
            low, high = float(_INTO_A_WOOD), sum(position.size)
            while high - low > position.contact / 4:
                middle = (low + high) / 2
                blocked = hidden_by(_depths(wood, eye, target, sight=middle))
                low, high = (middle, high) if blocked else (low, middle)
            what = f"{hidden} {wood.name}, where sight would have to go"
            needed = max(round(high, 2), _INTO_A_WOOD + position.contact)
            yield from rules.WOOD_SIGHT.at_most(needed, _INTO_A_WOOD, what, obstacle=wood)
            return
        walls.append(depths)


def hidden_by_terrain(position: db.Position, unit: db.Unit, target: db.Unit) -> bool:
    """Whether terrain alone hides a target from a unit that looks all round."""
    walls = [
        _depths(piece, unit, target) if terrain.is_wood(piece) else piece.ground
        for piece in position.terrain
        if piece.blocks_sight
        if terrain.is_wood(piece) or not kit.overlaps(piece, [*unit.ground, *target.ground])
    ]
    return not kit.sees(unit, target, walls)


def _depths(
    wood: db.Terrain, *ends: db.Unit | kit.Shape, sight: float = _INTO_A_WOOD
) -> Sequence[kit.Shape]:
    """The part of a wood that blocks sight. If both ends of a line are in it, they share 2 in."""
    inside = [each for each in ends if kit.overlaps(each, wood)]
    glades = [shape.grown(sight / len(inside)) for each in inside for shape in each.ground]
    return kit.uncovered(wood, glades)


def seen_over(position: db.Position, unit: db.Unit, target: db.Unit) -> Iterator[db.Remark]:
    top = max(height(position, unit), height(position, target))
    rule = rules.LARGE_TARGET if top == _LARGE else rules.HILLS
    for other in position.units_within(unit, kit.gap(unit, target), but=unit) if top else ():
        lower = other.name != target.name and height(position, other) < top
        if lower and kit.screening(unit, target, [other]):
            yield rule.remark(f"{unit.name} sees {target.name} over {other.name}")


def _gaps_in(skirmishers: db.Unit) -> list[kit.Shape]:
    return [
        kit.Shape.line([one.pose.at, other.pose.at])
        for one, other in combinations(skirmishers.models, 2)
        if kit.within(one, other, _WIDEST_SCREENED_GAP)
    ]
