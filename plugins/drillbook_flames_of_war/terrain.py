"""The kinds of terrain, and their effect on movement. What lies under a road has none."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from drillbook import Model, Position, Terrain, TerrainKind, Unit, kit

_DIFFICULT = "Terrain Dash, and a cross test."
KINDS = {
    "road": TerrainKind(
        "Road Dash along it. What lies under it does not count.", "road", bridges=True
    ),
    "crops": TerrainKind("Terrain Dash.", "rough"),
    "wood": TerrainKind(f"{_DIFFICULT} Blocks sight.", "wood", blocks_sight=True),
    "hedge": TerrainKind(_DIFFICULT, "wood"),
    "wall": TerrainKind(_DIFFICULT, "wall"),
    "stream": TerrainKind(_DIFFICULT, "water"),
    "rubble": TerrainKind(_DIFFICULT, "rough"),
    "building": TerrainKind(
        "Infantry only, at Terrain Dash. Blocks sight.", "building", blocks_sight=True
    ),
    "river": TerrainKind("Impassable, except to amphibious units.", "water"),
    "cliff": TerrainKind("Impassable, except to mountaineers.", "impassable"),
}

HEDGE_CUTTER, MOUNTAINEERS = "hedge-cutter", "mountaineers"
EXCEPTIONS = {
    ("wood", "difficult"): ("hunters", "open"),
    ("river", "impassable"): ("amphibious", "difficult"),
    ("cliff", "impassable"): (MOUNTAINEERS, "difficult"),
    ("building", "infantry-only"): ("cavalry", "impassable"),
}
"""For a kind of terrain with its usual effect, the trait that changes that, and to what."""


@dataclass(frozen=True, slots=True)
class TerrainArea:
    """The part of a piece of terrain that no road covers, and its effect on one unit."""

    name: str
    kind: str
    ground: Sequence[kit.Shape]
    effect: str
    blocks_sight: bool

    def closed_to(self, team: Model) -> bool:
        """Whether a team cannot enter it."""
        return _is_closed(self.effect, team)


def _effect(position: Position, unit: Unit, kind: str) -> str:
    usual = getattr(position.options.terrain_chart, kind, "impassable")
    trait, special = EXCEPTIONS.get((kind, usual), ("", usual))
    return special if trait in unit.traits else usual


def _is_closed(effect: str, team: Model) -> bool:
    return effect == "impassable" or (effect == "infantry-only" and team.profile.type != "infantry")


def kinds_closed_to(position: Position, unit: Unit, team: Model) -> list[str]:
    kinds = (kind for kind in position.system.terrain if kind != "road")
    return [kind for kind in kinds if _is_closed(_effect(position, unit, kind), team)]


def kinds_that_slow(position: Position, unit: Unit, team: Model) -> list[str]:
    """The terrain in which a team dashes at its Terrain Dash."""
    others = ("road", *kinds_closed_to(position, unit, team))
    return [
        k
        for k in position.system.terrain
        if k not in others and _effect(position, unit, k) != "open"
    ]


def terrain_areas(position: Position, unit: Unit, pieces: Sequence[Terrain]) -> list[TerrainArea]:
    """These pieces as they affect a unit's movement. Roads are left out."""
    effects = ((each, _effect(position, unit, each.kind)) for each in pieces if each.kind != "road")
    return [
        position.cached(("area", piece.name, effect), partial(_area, position, piece, effect))
        for piece, effect in effects
    ]


def closed_near(position: Position, unit: Unit, team: Model) -> list[TerrainArea]:
    """The terrain that a team touches where it stands, and cannot enter."""
    near = terrain_areas(position, unit, position.terrain_within(team, 0))
    return [area for area in near if area.closed_to(team)]


def _area(position: Position, piece: Terrain, effect: str) -> TerrainArea:
    roads = [shape for road in position.terrain_within(piece, 0, "road") for shape in road.ground]
    ground = kit.uncovered(piece, roads)
    return TerrainArea(piece.name, piece.kind, ground, effect, piece.blocks_sight)
