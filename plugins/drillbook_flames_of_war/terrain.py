"""The kinds of terrain, and their effect on movement. What lies under a road has none."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from drillbook import Model, Position, Terrain, TerrainKind, kit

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
}


@dataclass(frozen=True, slots=True)
class TerrainArea:
    """The part of a piece of terrain that no road covers."""

    name: str
    ground: Sequence[kit.Shape]
    effect: str
    blocks_sight: bool

    def closed_to(self, team: Model) -> bool:
        """Whether a team cannot enter it."""
        if self.effect == "infantry-only":
            return bool(team.profile.type != "infantry")
        return self.effect == "impassable"


def terrain_areas(position: Position, pieces: Sequence[Terrain]) -> list[TerrainArea]:
    """These pieces as they affect movement. Roads are left out."""
    return [
        position.cached(("area", piece.name), partial(_terrain_area, position, piece))
        for piece in pieces
        if piece.kind != "road"
    ]


def _terrain_area(position: Position, piece: Terrain) -> TerrainArea:
    roads = [shape for road in position.terrain_within(piece, 0, "road") for shape in road.ground]
    effect = getattr(position.options.terrain_chart, piece.kind, "impassable")
    return TerrainArea(piece.name, kit.uncovered(piece, roads), effect, piece.blocks_sight)
