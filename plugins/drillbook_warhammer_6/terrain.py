"""The kinds of terrain, and which of them a unit stands in."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import rules, traits

KINDS = {
    "difficult": db.TerrainKind("Distance costs double. No marching, and no chariots."),
    "very-difficult": db.TerrainKind("Distance costs fourfold. No marching or chariots.", "wood"),
    "building": db.TerrainKind(
        "Blocks sight. Difficult ground, unless it has doors.", "building", True
    ),
    "obstacle": db.TerrainKind("Crossing costs half a Move. No marching or chariots.", "wall"),
    "hill": db.TerrainKind("Open ground. Troops on it see over those below.", "hill", True),
}
DIFFICULT = ("difficult", "very-difficult", "building")
ROUGH = (*DIFFICULT, "obstacle")


class Extras(db.Schema):
    doors: tuple[float, ...] = ()
    """A building's doors, each as its bearing from the middle: 180 is due south."""
    windows: tuple[float, ...] = ()
    """A building's ground-floor windows, given as its doors are."""


class Walls(NamedTuple):
    """A building's outline, without its floor."""

    name: str
    ground: Sequence[kit.Shape]


def is_walled(piece: db.Terrain) -> bool:
    """Whether it is a building that is played by the full rules."""
    return piece.kind == "building" and bool(piece.extras.doors or piece.extras.windows)


def walled_buildings(position: db.Position) -> list[db.Terrain]:
    return position.cached("walled", lambda: list(filter(is_walled, position.terrain)))


def walls_of(building: db.Terrain) -> Walls:
    walls: list[kit.Shape] = []
    for shape in building.ground:
        ring = [kit.Pose(*shape.points[0], n).point(ahead=shape.radius) for n in range(5, 360, 10)]
        corners = shape.points if shape.filled else ring
        walls += map(kit.Shape.line, pairwise([*corners, corners[0]]))
    return Walls(building.name, walls)


def building_held_by(
    position: db.Position, unit: db.Unit, *, partly: bool = False
) -> db.Terrain | None:
    """The walled building that all of a unit is inside or, with `partly`, any of a loose one."""
    centres = [model.pose.at for model in unit.models]
    enough = any if partly and not unit.ranked else all
    for building in walled_buildings(position) if unit.on_table else ():
        if enough(kit.within(centre, building, 0) for centre in centres):
            return building
    return None


def under(position: db.Position, ground: kit.Ground, *kinds: str) -> list[db.Terrain]:
    """The terrain of some kinds that some ground is in, and does not merely touch."""
    near = position.terrain_within(ground, 0, *kinds)
    return [piece for piece in near if kit.overlaps(ground, piece, position.contact)]


def astride(position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
    """Why a regiment cannot wheel, turn or change formation where it stands."""
    walls = [] if traits.ETHEREAL in unit.traits else under(position, unit, "obstacle")
    return rules.ASTRIDE_OBSTACLE.keep_clear(unit, walls, what="manoeuvres while it is")


def is_wood(piece: db.Terrain) -> bool:
    return piece.kind in DIFFICULT and piece.blocks_sight


def woods_at(position: db.Position, ground: kit.Ground) -> list[db.Terrain]:
    return list(filter(is_wood, under(position, ground, *DIFFICULT)))


def can_take_off(position: db.Position, unit: db.Unit) -> bool:
    return traits.FLY in unit.traits and not woods_at(position, unit)


def short_of_woods(position: db.Position, unit: db.Unit, heading: float, distance: float) -> float:
    """How much of a distance a flyer goes along a heading, so as not to come down in a wood."""
    slide = kit.Slide.of(kit.Pose(*unit.pose.at, heading), distance)
    woods = [shape for wood in woods_at(position, kit.sweep(unit, slide)) for shape in wood.ground]
    over = kit.spans(unit, slide, woods) if woods else []
    return distance * (over[-1][0] if over and over[-1][1] == 1 else 1)
