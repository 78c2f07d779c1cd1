"""What the front rank of a unit can see.

Each model has its own Height and stands in its own terrain, so the models of both units are put in
groups that are alike in those, and every pair of groups is tried.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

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


class _Viewpoint(NamedTuple):
    """What decides which things can hide a model, or hide others from it."""

    height: int
    elevated: bool
    stands_in: frozenset[str]


def in_sight(position: db.Position, unit: db.Unit, target: db.Unit) -> bool:
    degrees = 180 if troops.all_have(unit, "emplacement") else ARC
    return bool(target.ground) and any(
        kit.sees(eyes, seen, [ground for _, ground in hiding], unit.pose.facing, degrees)
        for eyes, seen, hiding in _views(position, unit, target)
    )


def screen(position: db.Position, unit: db.Unit, target: db.Unit) -> Iterator[db.Breach]:
    """What hides a target that is out of sight."""
    things = {
        each.name: each for *_, hiding in _views(position, unit, target) for each, _ in hiding
    }
    for thing in kit.screening(unit.front, target, things.values()):
        stood_in = kit.overlaps(unit, thing) or kit.overlaps(target, thing)
        rule = rules.OPAQUE_BY_MODEL if stood_in else rules.LINE_OF_SIGHT
        yield rule.breach(f"{thing.name} is in the way", obstacle=thing)


def _views(
    position: db.Position, unit: db.Unit, target: db.Unit
) -> Iterator[tuple[kit.Ground, kit.Ground, list[tuple[db.Piece, kit.Ground]]]]:
    """Fronts that look, ground that is looked at, and the parts of things that hide it."""
    all_round = troops.all_have(unit, "emplacement")
    whole = unit.ground if all_round else [unit.front]
    between = kit.box_round([*whole, *target.ground])
    opaque, hills = opaque_terrain(position, between), position.terrain_within(between, 0, "hill")
    others = [u for u in position.units_within(between, 0, but=unit) if u.name != target.name]

    def by_viewpoint(of: db.Unit, models: Sequence[db.Model]) -> dict[_Viewpoint, list[db.Model]]:
        under, groups = [piece for piece in opaque if kit.overlaps(of, piece)], defaultdict(list)
        by_model, on_hills = rules.in_force(position, rules.OPAQUE_BY_MODEL), _raised(models, hills)
        for model in models:
            inside = frozenset(p.name for p in under if not by_model or kit.overlaps(model, p))
            groups[_Viewpoint(model.profile.height, model in on_hills, inside)].append(model)
        return groups

    lookers = by_viewpoint(unit, unit.models if all_round else front_rank(unit))
    targets = by_viewpoint(target, target.models)
    seen = [(view, _bases(models)) for view, models in targets.items()] if len(targets) > 1 else []
    # The whole rectangle, gaps and all, has what its models have in common.
    inside = frozenset.intersection(*(view.stands_in for view in targets))
    rectangle = _Viewpoint(troops.height(target), all(view.elevated for view in targets), inside)
    for (ours, models), (theirs, ground) in product(
        lookers.items(), [(rectangle, target.ground), *seen]
    ):
        height, stood_in = max(ours.height, theirs.height), ours.stands_in | theirs.stands_in
        only_on = hills if ours.elevated or theirs.elevated else None
        hiding: list[tuple[db.Piece, kit.Ground]] = [
            (p, p) for p in opaque if p.name not in stood_in
        ]
        hiding += [(u, part) for u in others if (part := _as_tall_as(height, u, only_on))]
        eyes = whole if all_round or len(lookers) == 1 else _fronts(models)
        yield eyes, ground, hiding


def _as_tall_as(
    height: int, unit: db.Unit, only_on: Sequence[db.Terrain] | None
) -> Sequence[kit.Shape]:
    """The part of a unit that hides things of some Height: from a hill, only what is on one."""
    whole = troops.height(unit) >= height
    if whole and only_on is None:
        return unit.ground
    tall = [model for model in unit.models if whole or model.profile.height >= height]
    return _bases(tall if only_on is None else _raised(tall, only_on))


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


def _raised(models: Sequence[db.Model], hills: Sequence[db.Terrain]) -> list[db.Model]:
    high = [shape for hill in hills for shape in hill.ground]
    return [model for model in models if kit.overlaps(model, high) and kit.covers(high, model)]
