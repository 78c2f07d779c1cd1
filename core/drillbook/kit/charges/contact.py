"""The sides of a block: whose zone a charger stands in, and where it can be set flush."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from typing import Literal

from drillbook.geometry.collisions import spans
from drillbook.geometry.gaps import within
from drillbook.geometry.lengths import EPSILON
from drillbook.geometry.motions import Slide, Turn, sweep
from drillbook.geometry.poses import Point, Pose, angle_between
from drillbook.geometry.shapes import Base, Ground, Shape, merged, parts
from drillbook.kit.movement.compulsory import off_table
from drillbook.model.mixed_block import MixedBlock
from drillbook.model.pieces import Piece, Unit
from drillbook.model.position import Position

Side = Literal["front", "rear", "left", "right"]
_OUTWARDS: dict[Side, float] = {"front": 0, "rear": 180, "left": 270, "right": 90}
_CORNER = 0.001
"""Corners meet within this share of a base, which is room for an order's rounded figures."""

_SLIVER = 0.05
"""Less of a side than this is only a corner."""

kept_spans = lru_cache(maxsize=1024)(spans)
"""A combined charge tries hundreds of tables, on which most things stand where they did."""


@dataclass(frozen=True)
class Face:
    """A side of a block: `pose` is its middle, looking out, and `places` its models abreast."""

    unit: Unit
    side: Side
    pose: Pose
    width: float
    places: int

    @classmethod
    def of(cls, unit: Unit, side: Side) -> Face:
        """A side by name."""
        across = side in ("front", "rear")
        width, depth = (unit.width, unit.depth) if across else (unit.depth, unit.width)
        pose = unit.pose.turned(_OUTWARDS[side]).shifted(ahead=depth / 2)
        return cls(unit, side, pose, width, unit.files if across else unit.ranks)

    @classmethod
    def around(cls, unit: Unit) -> list[Face]:
        """All four sides: the front, the rear, and then the flanks."""
        return [cls.of(unit, side) for side in _OUTWARDS]

    @classmethod
    def towards(cls, unit: Unit, point: Point) -> Face:
        """The side whose zone holds a point. On the line between two, the front or rear."""
        right, ahead = unit.pose.local(point)
        if abs(ahead) - unit.depth / 2 >= abs(right) - unit.width / 2 - EPSILON:
            return cls.of(unit, "front" if ahead >= 0 else "rear")
        return cls.of(unit, "right" if right > 0 else "left")

    @classmethod
    def holding_most(cls, unit: Unit, ground: Ground) -> Face:
        """The side whose zone holds most of some ground. On a tie, the front or rear."""
        area = merged(parts(ground))
        length = 2 * (math.dist(unit.pose.at, area.centroid.coords[0][:2]) + area.length)
        faces = cls.around(unit)
        return max(faces, key=lambda f: round(f.zone(length).core.intersection(area).area, 6))

    @property
    def name(self) -> str:
        """It in a message: `the left flank of orcs`."""
        side = self.side if self.side in ("front", "rear") else f"{self.side} flank"
        return f"the {side} of {self.unit.name}"

    @property
    def edge(self) -> Shape:
        """The side itself, as a line."""
        return Shape.line([self.pose.point(-self.width / 2), self.pose.point(self.width / 2)])

    @cached_property
    def models(self) -> Mapping[str, tuple[float, float]]:
        """The models on it, or with only a gap before them, by the offsets of their two edges."""
        found: dict[str, tuple[float, float]] = {}
        for model in sorted(self.unit.models, key=lambda each: -self.pose.local(each.pose.at)[1]):
            middle, base = self.offset(model.pose.at), model.base
            half = (base.width if self.side in ("front", "rear") else base.depth) / 2
            if not any(low - EPSILON < middle < high + EPSILON for low, high in found.values()):
                found[model.name] = middle - half, middle + half
        return found

    def zone(self, length: float) -> Shape:
        """The ground between the lines that leave its corners at 45°, out to some distance."""
        half, point = self.width / 2, self.pose.point
        wide = half + length
        return Shape.polygon([point(-half), point(-wide, length), point(wide, length), point(half)])

    def offset(self, point: Point) -> float:
        """How far along the side a point lies from its middle, to the right looking outwards."""
        return self.pose.local(point)[0]

    def flush(self, charger: Unit, offset: float) -> Placing:
        """A charger set against this side, with the middle of its front at an offset."""
        return self._flush(Face.of(charger, "front"), offset)

    def _flush(self, front: Face, offset: float) -> Placing:
        charger = front.unit
        unit = charger.placed(self.pose.shifted(offset, charger.depth / 2).turned(180))
        slack = _CORNER * min(self.width / self.places, charger.width / charger.files)
        return Placing(
            unit,
            offset,
            _covered(bases_along(self), offset, charger.width / 2 + slack),
            _covered(bases_along(front), offset, self.width / 2 + slack),
        )

    def closed(self, charger: Unit, point: Point) -> Placing:
        """A charger that touches at a point, swung about it like a door until it is flush."""
        turn = Turn(point, angle_between(charger.pose.facing, self.pose.facing + 180))
        return self.flush(charger, self.offset(turn.pose(charger.pose).at))

    def placings(
        self,
        position: Position,
        charger: Unit,
        low: float = -math.inf,
        high: float = math.inf,
        near: Iterable[float] = (),
    ) -> list[Placing]:
        """The flush places worth trying, at offsets from `low` to `high`, most models first.

        Each is on the table, and clear of other units and impassable terrain. They are the places
        where the count in contact changes, the ends of each free stretch, and those nearest to
        each offset in `near`.
        """
        reach = (self.width + charger.width) / 2
        low, high = max(low, -reach), min(high, reach)
        if low > high + EPSILON:
            return []
        front = Face.of(charger, "front")
        changes = [
            edge + way * other.width / 2
            for face, other in ((self, front), (front, self))
            for edge in {edge for base in bases_along(face) for edge in base}
            for way in (-1, 1)
        ]
        wanted = [*changes, 0.0, *near]
        offsets = {
            round(offset, 9)
            for start, end in self._free(position, charger, reach)
            if (a := max(start, low)) <= (b := min(end, high)) + EPSILON
            for offset in (a, b, *(min(max(each, a), b) for each in wanted))
        }
        found = [self._flush(front, offset) for offset in sorted(offsets)]
        return sorted(found, key=lambda each: (-each.targets, -each.chargers, abs(each.offset)))

    def crowded_by(self, position: Position, charger: Unit) -> list[Piece]:
        """The units, other than a charger, and the impassable terrain that stand against it."""
        near: list[Piece] = [*position.units_within(self.edge, _SLIVER, but=self.unit)]
        near += position.terrain_within(self.edge, _SLIVER, "impassable")
        return [thing for thing in near if thing.name != charger.name]

    def free_stretches(self, things: Iterable[Piece], width: float) -> list[tuple[float, float]]:
        """The stretches of it, as offsets, where a front so wide finds none of these things."""
        half, reach = self.width / 2, self.width / 2 + width
        strip = Base(width, _SLIVER).at(self.pose.shifted(-reach, _SLIVER))
        free = _clear_spans(strip, Slide.of(self.pose, right=2 * reach), things, EPSILON)
        ends = (
            (2 * a * reach - reach - width / 2, 2 * b * reach - reach + width / 2) for a, b in free
        )
        inside = ((max(low, -half), min(high, half)) for low, high in ends)
        return [(low, high) for low, high in inside if high - low > _SLIVER]

    def _free(self, position: Position, charger: Unit, reach: float) -> list[tuple[float, float]]:
        """The stretches of offsets at which a flush charger overlaps nothing."""
        # The slide overshoots, so that a place hemmed in at either end is still found.
        first, length = -reach - 1, 2 * reach + 2
        start, slide = self.flush(charger, first).unit, Slide.of(self.pose, right=length)
        swept = sweep(start, slide)
        things: list[Ground] = [
            *(side for side in off_table(position) if within(swept, side, 0)),
            *position.terrain_within(swept, 0, "impassable"),
            *(u for u in position.units_within(swept, 0, charger) if u.name != self.unit.name),
        ]
        free = _clear_spans(start, slide, things, EPSILON / length)
        return [(first + a * length, first + b * length) for a, b in free]


def _clear_spans(
    ground: Ground, slide: Slide, things: Iterable[Ground], slack: float
) -> list[tuple[float, float]]:
    """The shares of a slide during which some ground overlaps none of these things."""
    free, at = [], 0.0
    blocked = (kept_spans(tuple(parts(ground)), slide, tuple(parts(each))) for each in things)
    for enters, leaves in sorted(chain.from_iterable(blocked)):
        if enters >= at - slack:
            free.append((at, max(at, enters)))
        at = max(at, leaves)
    return [*free, (at, 1.0)]


@dataclass(frozen=True, slots=True)
class Placing:
    """A charger flush against a side, and how many models of each are in contact. Corners count."""

    unit: Unit
    offset: float
    targets: int
    chargers: int


def bases_along(face: Face) -> list[tuple[float, float]]:
    """The offsets of the two edges of each base along a side. Most blocks share it out evenly."""
    is_a_whole_side = face.width in (face.unit.width, face.unit.depth)
    if isinstance(face.unit, MixedBlock) and is_a_whole_side:
        return list(face.models.values())
    return list(pairwise(face.width * (n / face.places - 0.5) for n in range(face.places + 1)))


def _covered(bases: Iterable[tuple[float, float]], centre: float, half: float) -> int:
    """How many bases are met by a stretch that goes so far to each side of its centre."""
    return sum(low <= centre + half and high >= centre - half for low, high in bases)
