"""What the front rank of a unit can see."""

from collections.abc import Callable, Iterator, Sequence

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import rules, troops

ARC = 45


def in_arc(unit: db.Unit, target: db.Unit) -> bool:
    return kit.sees(unit.front, target, (), unit.pose.facing, ARC)


def front_rank(unit: db.Unit) -> list[db.Model]:
    """The models whose fronts are on the unit's."""
    return [
        model
        for model in unit.models
        if unit.pose.local(model.pose.at)[1] + model.base.depth / 2 > unit.depth / 2 - 1e-6
    ]


def _tall_units(position: db.Position, unit: db.Unit, target: db.Unit) -> list[db.Unit]:
    """The units between two that are tall enough to hide one from the other."""
    between = kit.box_round([unit.front, *target.ground])
    height = max(
        _tallest(front_rank(unit)) if troops.characters(unit) else unit.profile.height,
        _tallest(troops.characters(target)),
        target.profile.height,
    )
    return [
        other
        for other in position.units_within(between, 0, but=unit)
        if other.name != target.name and troops.height(other) >= height
    ]


def _tallest(models: Sequence[db.Model]) -> int:
    return max((int(model.profile.height) for model in models), default=0)


def screen(position: db.Position, unit: db.Unit, target: db.Unit) -> Iterator[db.Breach]:
    """What hides a target that is out of sight."""
    opaque = {
        piece.name: piece for *_, pieces in _views(position, unit, target) for piece in pieces
    }
    things: list[db.Piece] = [*opaque.values(), *_tall_units(position, unit, target)]
    for thing in kit.screening(unit.front, target, things):
        stood_in = kit.overlaps(unit, thing) or kit.overlaps(target, thing)
        rule = rules.OPAQUE_BY_MODEL if stood_in else rules.LINE_OF_SIGHT
        yield rule.breach(f"{thing.name} is in the way", obstacle=thing)


def in_sight(position: db.Position, unit: db.Unit, target: db.Unit) -> bool:
    tall, facing = _tall_units(position, unit, target), unit.pose.facing
    hills = position.terrain_within(kit.box_round([unit.front, *target.ground]), 0, "hill")
    for lookers, seen, opaque in _views(position, unit, target):
        eyes = _fronts(lookers) if lookers else [unit.front]
        ground = _bases(seen) if seen else target.ground
        if kit.sees(eyes, ground, [*opaque, *tall], facing, ARC):
            return True
        if hills and tall:
            raised = [model for other in tall for model in _elevated(other.models, hills)]
            lookouts = _fronts(_elevated(lookers or front_rank(unit), hills))
            exposed = _bases(_elevated(seen or target.models, hills))
            pairs = ((lookouts, ground), (eyes, exposed))
            if any(kit.sees(*pair, [*opaque, *raised], facing, ARC) for pair in pairs):
                return True
    return False


def _views(
    position: db.Position, unit: db.Unit, target: db.Unit
) -> Iterator[tuple[Sequence[db.Model], Sequence[db.Model], list[db.Terrain]]]:
    """Some models that look, some that are looked at, and the terrain that hides them.

    Where no models are given, it is the whole front that looks, or the whole target that is seen.
    """
    between = kit.box_round([unit.front, *target.ground])
    if not rules.in_force(position, rules.OPAQUE_BY_MODEL):
        yield (), (), opaque_terrain(position, between, unit, target)
        return
    opaque = opaque_terrain(position, between)
    for around_them, lookers in _by_terrain(unit, front_rank, opaque).items():
        for around_it, seen in _by_terrain(target, lambda each: each.models, opaque).items():
            yield (
                lookers,
                seen,
                [p for n, p in enumerate(opaque) if n not in around_them + around_it],
            )


def _by_terrain(
    unit: db.Unit, pick: Callable[[db.Unit], Sequence[db.Model]], pieces: Sequence[db.Terrain]
) -> dict[tuple[int, ...], list[db.Model]]:
    """Some of a unit's models, by the numbers of the pieces that they stand in, if they differ."""
    under = [n for n, piece in enumerate(pieces) if kit.overlaps(unit, piece)]
    groups: dict[tuple[int, ...], list[db.Model]] = {}
    for model in pick(unit) if under else ():
        own = tuple(n for n in under if kit.overlaps(model, pieces[n]))
        groups.setdefault(own, []).append(model)
    return groups if len(groups) > 1 else {next(iter(groups), ()): []}


def _fronts(models: Sequence[db.Model]) -> list[kit.Shape]:
    return [kit.Shape.line(model.base.corners(model.pose)[:2]) for model in models]


def _bases(models: Sequence[db.Model]) -> list[kit.Shape]:
    return [shape for model in models for shape in model.ground]


def opaque_terrain(position: db.Position, area: kit.Ground, *ends: kit.Ground) -> list[db.Terrain]:
    """What blocks sight in an area, leaving out whatever some ground is in."""
    return [
        piece
        for piece in position.terrain_within(area, 0)
        if piece.blocks_sight and not any(kit.overlaps(end, piece) for end in ends)
    ]


def _elevated(models: Sequence[db.Model], hills: Sequence[db.Terrain]) -> list[db.Model]:
    high = [shape for hill in hills for shape in hill.ground]
    return [model for model in models if kit.overlaps(model, high) and kit.covers(high, model)]
