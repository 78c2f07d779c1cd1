"""The kinds of terrain, and which of them a unit stands in."""

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import traits

KINDS = {
    "difficult": db.TerrainKind("Distance costs double. No marching, and no chariots."),
    "very-difficult": db.TerrainKind("Distance costs fourfold. No marching or chariots.", "wood"),
    "obstacle": db.TerrainKind("Crossing costs half a Move. No marching or chariots.", "wall"),
    "hill": db.TerrainKind("Open ground. Troops on it see over those below.", "hill", True),
}
DIFFICULT = ("difficult", "very-difficult")
ROUGH = (*DIFFICULT, "obstacle")


def under(position: db.Position, ground: kit.Ground, *kinds: str) -> list[db.Terrain]:
    """The terrain of some kinds that some ground is in, and does not merely touch."""
    near = position.terrain_within(ground, 0, *kinds)
    return [piece for piece in near if kit.overlaps(ground, piece, position.contact)]


def is_wood(piece: db.Terrain) -> bool:
    return piece.kind in DIFFICULT and piece.blocks_sight


def woods_at(position: db.Position, ground: kit.Ground) -> list[db.Terrain]:
    return list(filter(is_wood, under(position, ground, *DIFFICULT)))


def can_take_off(position: db.Position, unit: db.Unit) -> bool:
    return traits.FLY in unit.traits and not woods_at(position, unit)


def on_a_hill(position: db.Position, unit: db.Unit) -> bool:
    return bool(under(position, unit, "hill"))
