"""The ways to a table's objectives, and how far a unit has still to go from each of many poses."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.computer.abilities import Abilities
from drillbook.computer.distance_field import Cells, DistanceField, local
from drillbook.geometry.poses import Point, Pose, bearing
from drillbook.geometry.shapes import Shape, bounds_of, merged
from drillbook.geometry.visibility_graph import Floats
from drillbook.model.mission import Objective
from drillbook.model.pieces import Unit
from drillbook.model.position import Position

_TURNING_ABOUT, _A_BLOCKED_FRONT = 2.2, 1.5
"""In strides."""


class Poses(NamedTuple):
    """Many poses, or one."""

    x: Floats
    y: Floats
    facing: Floats

    @classmethod
    def of(cls, poses: Sequence[Pose]) -> "Poses":
        return cls(*np.array(poses, dtype=float).reshape(-1, 3).T)

    def local(self, other: "Poses") -> tuple[Floats, Floats]:
        return local(*self, other.x, other.y)


class Ways(NamedTuple):
    """What each cell costs a unit, and its way to the middle of each objective."""

    costs: Floats
    fields: Sequence[DistanceField]


class Atlas:
    """The ways over a table with no units on it. Units that move alike share them."""

    def __init__(
        self, position: Position, abilities: Callable[[Position, Unit], Abilities]
    ) -> None:
        self.cells, self.abilities = Cells(position), abilities
        self._ways: dict[Hashable, Ways] = {}

    def ways(self, position: Position, unit: Unit) -> Ways:
        cells, slowness = self.cells, self.abilities(position, unit).slowness
        key = (round(half_width(unit), 1), *(slowness(piece) for piece, _ in cells.to_terrain))
        if key not in self._ways:
            costs, goals = cells.costs(key[0], slowness), position.mission.objectives
            fields = [cells.field(costs, each.at, each.radius, key[0], each.at) for each in goals]
            self._ways[key] = Ways(costs, fields)
        return self._ways[key]


def half_width(unit: Unit) -> float:
    """How far from a wall a unit must keep its middle, or a loose unit its models."""
    return (unit.width if unit.ranked else max(unit.models[0].base[:2])) / 2


def models_inside(objective: Objective, unit: Unit, poses: Poses) -> Floats:
    """About how many of a unit's models would count for an objective, at each pose."""
    right, ahead = local(*poses, *objective.at)
    places = np.array([unit.pose.local(model.pose.at) for model in unit.models])
    away = np.hypot(right[:, None] - places[:, 0], ahead[:, None] - places[:, 1])
    limits = [objective.radius + min(model.base[:2]) / 2 for model in unit.models]
    count: Floats = (away <= limits).sum(axis=1)
    return count


def forwards(position: Position, unit: Unit, objective: Objective) -> float:
    """The facing from a side's zone squarely across the table or, with no zone, to an objective."""
    if not (zone := position.mission.zones.get(unit.side)):
        return bearing(unit.pose.at, objective.at)
    (west, south, east, north), (x, y) = bounds_of(zone), objective.at
    home = ((west + east) / 2, y) if east - west < north - south else (x, (south + north) / 2)
    return bearing(home, objective.at)


def far_side(position: Position, unit: Unit, objective: Objective) -> Point | None:
    """Where a block that fills an objective's width lets its friends in, and shuts enemies out."""
    if not (unit.ranked and unit.width > 1.25 * objective.radius and position.mission.zones):
        return None
    beyond = objective.radius - (unit.depth - unit.models[0].base.depth) / 2
    return Pose(*objective.at, forwards(position, unit, objective)).point(ahead=0.95 * beyond)


@dataclass(frozen=True)
class Journey:
    """A unit's way to an objective or an enemy. A `stride` is about its ordinary move."""

    objective: Objective | None
    field: DistanceField
    cells: Cells
    stride: float
    in_column: bool = False
    """Whether it is to press right up to its place, so that friends fit in behind."""
    skirted: Sequence[Shape] = ()
    """Ground so slow that its way goes round it, and that a block should treat as a wall."""

    def distance(self, poses: Poses) -> Floats:
        """In strides, round what is in the way."""
        return self.field.at(poses.x, poses.y) / self.stride

    def to_go(self, unit: Unit, poses: Poses) -> Floats:
        """The distance and, for a block, what it will cost to turn and to get clear of a wall."""
        to_go = self.distance(poses)
        if unit.ranked:
            outside = 1 - self.share_inside(unit, poses)
            askew = np.abs((self.field.way_down(poses.x, poses.y) - poses.facing + 180) % 360 - 180)
            to_go += _TURNING_ABOUT * askew / 180 * np.minimum(to_go, 1) * outside
            blocked = self._front_blocked(unit, poses)
            to_go += _A_BLOCKED_FRONT * blocked * np.clip(to_go - 0.5, 0, 1) * outside
        return to_go

    def share_inside(self, unit: Unit, poses: Poses) -> Floats:
        """The share of a unit's models that would count for its objective."""
        if self.objective is None:
            return np.zeros(len(poses.x))
        return models_inside(self.objective, unit, poses) / unit.size

    @cached_property
    def _walls(self) -> BaseGeometry:
        return self.cells.walls | merged(self.skirted) if self.skirted else self.cells.walls

    def _front_blocked(self, unit: Unit, poses: Poses) -> Floats:
        """How soon a block would run into a wall: 1 at once, and 0 not within a stride."""
        blocked = np.zeros(len(poses.x))
        reach = 4 * self.stride + unit.width
        if not shapely.dwithin(self._walls, shapely.Point(unit.pose.at), reach):
            return blocked
        sin, cos = np.sin(radians := np.radians(poses.facing)[:, None]), np.cos(radians)
        right = np.array([-1, 1, 1, -1]) * unit.width / 2
        for share in (0.3, 0.8):
            ahead = unit.depth / 2 + np.array([0, 0, 1, 1]) * share * self.stride
            x, y = right * cos + ahead * sin, ahead * cos - right * sin
            boxes = shapely.polygons(np.stack([x + poses.x[:, None], y + poses.y[:, None]], axis=2))
            blocked += shapely.intersects(self._walls, boxes) / 2
        return blocked
