"""What the front rank of a unit can see."""

from collections.abc import Sequence

import drillbook as db
from drillbook import kit

ARC = 45


def in_arc(unit: db.Unit, target: db.Unit) -> bool:
    return kit.sees(unit.front, target, (), unit.pose.facing, ARC)


def _blockers(
    position: db.Position, unit: db.Unit, target: db.Unit
) -> tuple[list[db.Terrain], list[db.Unit]]:
    """The terrain that may hide a target, and the units that are tall enough to."""
    between = kit.box_round([unit.front, *target.ground])
    height = max(unit.profile.height, target.profile.height)
    tall = [
        other
        for other in position.units_within(between, 0, but=unit)
        if other.name != target.name and other.profile.height >= height
    ]
    return opaque_terrain(position, between, unit, target), tall


def screen(position: db.Position, unit: db.Unit, target: db.Unit) -> list[db.Piece]:
    """What hides a target that is out of sight."""
    opaque, tall = _blockers(position, unit, target)
    return kit.screening(unit.front, target, [*opaque, *tall])


def in_sight(position: db.Position, unit: db.Unit, target: db.Unit) -> bool:
    opaque, tall = _blockers(position, unit, target)

    def sees(eyes: kit.Ground, seen: kit.Ground, blockers: Sequence[db.Piece]) -> bool:
        return kit.sees(eyes, seen, [*opaque, *blockers], unit.pose.facing, ARC)

    if sees(unit.front, target, tall):
        return True
    hills = position.terrain_within(kit.box_round([unit.front, *target.ground]), 0, "hill")
    if not (hills and tall):
        return False
    raised = [model for other in tall for model in _elevated(other.models, hills)]
    lookouts = [
        kit.Shape.line(model.base.corners(model.pose)[:2])
        for model in _elevated(unit.models[: unit.files], hills)
    ]
    exposed = [shape for model in _elevated(target.models, hills) for shape in model.ground]
    return sees(lookouts, target, raised) or sees(unit.front, exposed, raised)


def opaque_terrain(position: db.Position, area: kit.Ground, *ends: db.Unit) -> list[db.Terrain]:
    """What blocks sight in an area. A unit sees out of the terrain that it is in, and is seen."""
    return [
        piece
        for piece in position.terrain_within(area, 0)
        if piece.blocks_sight and not any(kit.overlaps(end, piece) for end in ends)
    ]


def _elevated(models: Sequence[db.Model], hills: Sequence[db.Terrain]) -> list[db.Model]:
    high = [shape for hill in hills for shape in hill.ground]
    return [model for model in models if kit.overlaps(model, high) and kit.covers(high, model)]
