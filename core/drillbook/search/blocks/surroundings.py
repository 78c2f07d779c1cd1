"""What a block's terms make of the table round it, as tests on arrays of poses.

Places here are measured from where the block starts, and headings are in radians.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from drillbook.geometry.batched import Bools, Boxes, ConvexPieces, Floats, Ints, Overlaps, Turns
from drillbook.geometry.gaps import gap, overlaps, within
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Shape
from drillbook.kit.movement.block_terms import BlockTerms, EndLimit, eased_form
from drillbook.kit.movement.terms import KeepClear, are_joined
from drillbook.model.pieces import Unit
from drillbook.model.rulebook import TABLE_EDGE

_ROUNDING = 2e-4
"""Single precision may be out by this much, so a gap that is exactly kept must not be refused."""

_TOUCH = 0.6
"""The share of the contact gap by which obstacles are pared. A corner is pared by more."""

_MOST_EASED = 30


class Poses(NamedTuple):
    x: Floats
    y: Floats
    heading: Floats
    formation: Ints

    def take(self, rows: Ints) -> Poses:
        return Poses(*(column.take(rows) for column in self))


class Obstacles:
    """Pieces, and the part of the block that must keep off them: its `front`, or all of it."""

    def __init__(
        self,
        shapes: Iterable[tuple[Shape, float, float]],
        formations: Sequence[Unit],
        *,
        front: bool = False,
    ) -> None:
        rounded = 0.0 if front else formations[0].ground[0].radius
        grown = ((shape, keep + rounded, label) for shape, keep, label in shapes)
        self.pieces = ConvexPieces(grown, formations[0].pose.at)
        parts = [_boxes_of(unit, front=front) for unit in formations] if self else [[(0.0,) * 4]]
        self._count = max(map(len, parts))
        self._parts = np.array(
            [(each * self._count)[: self._count] for each in parts], np.float32
        ).T

    def __bool__(self) -> bool:
        return bool(len(self.pieces))

    def on_slides(
        self, poses: Poses, distance: Floats | None = None, way: Floats | None = None
    ) -> Overlaps:
        """Overlaps in sliding so far: ahead, or a `way` that is some right angles from ahead."""
        boxes = self._boxes(poses)
        if way is not None and way.any():
            way = self._each_box(way).astype(np.float32)
            across = abs(np.sin(way)) > 0.5
            sizes = np.where(across, boxes[:2:-1], boxes[3:])
            boxes = Boxes(boxes.x, boxes.y, boxes.heading + way, *sizes)
        found = self.pieces.overlaps_ahead(
            boxes, None if distance is None else self._each_box(distance)
        )
        return found._replace(box=found.box % max(1, len(poses.x))) if self._count > 1 else found

    def on_turns(self, poses: Poses, turns: Turns) -> tuple[Ints, Ints, Floats]:
        """Each pose, piece and angle of first contact in some turns."""
        box, piece, angle = self.pieces.first_contacts(
            self._boxes(poses), Turns(*map(self._each_box, turns))
        )
        return box % max(1, len(poses.x)), piece, angle

    def depth(self, poses: Poses, among: Ints | None = None) -> Floats:
        """How far each pose must go back or on to be clear. `among` has a bit for each label."""
        depth = np.zeros(len(poses.x), np.float32)
        if self and len(depth):
            box, piece, enters, leaves = self.on_slides(poses)
            found = np.minimum(-enters, leaves)
            if among is not None:
                found *= (among[box] & self.pieces.label[piece].astype(np.intp)) > 0
            np.maximum.at(depth, box, found)
        return depth

    def _each_box(self, column: Floats) -> Floats:
        return column if self._count == 1 else np.tile(column, self._count)

    def _boxes(self, poses: Poses) -> Boxes:
        right, ahead, width, depth = self._parts.take(poses.formation, axis=2, mode="clip")
        x, y, heading = (np.asarray(each, np.float32) for each in poses[:3])
        if self._count == 1 and not self._parts[:2].any():
            return Boxes(x, y, heading, width[0], depth[0])
        sin, cos = np.sin(heading), np.cos(heading)
        x, y = x + right * cos + ahead * sin, y - right * sin + ahead * cos
        return Boxes(x.ravel(), y.ravel(), self._each_box(heading), width.ravel(), depth.ravel())


class TolledPieces(NamedTuple):
    """Pieces that take a toll, as a block's `front` and the `whole` of it meet them.

    Each is labelled with its place among the `tolls`. `joints` are the pairs that touch.
    """

    front: Obstacles
    whole: Obstacles
    tolls: Floats
    joints: Sequence[tuple[int, int]]

    def owed(self, met: Bools, already_across: Bools) -> Floats:
        """What steps pay, as `count_crossings` counts. Rows are pieces, and columns are steps."""
        numbers = np.arange(len(self.tolls))[:, None]
        group, crossed = np.where(already_across, -1, numbers), met | already_across
        # Each group of joined pieces takes its lowest number, and the piece of that number pays.
        spreading = True
        while spreading:
            spreading = False
            for one, other in self.joints:
                differ = crossed[one] & crossed[other] & (group[one] != group[other])
                group[one, differ] = group[other, differ] = group[[one, other]][:, differ].min(0)
                spreading |= bool(differ.any())
        owed: Floats = self.tolls @ (met & (group == numbers))
        return owed


class Surroundings:
    """The obstacles within `span` of a block, and the tests of where it may end."""

    def __init__(self, terms: BlockTerms, formations: Sequence[Unit], span: float) -> None:
        self._terms, self._formations, unit = terms, formations, terms.unit
        size = max(math.hypot(each.width, each.depth) for each in formations) / 2
        self._area = Shape.circle(unit.pose.at, span + size)
        self.is_open = True
        """Whether nothing asked for so far has turned out to be within range."""
        resting = [each for each in terms.clearances if each.when in ("moving", "ending")]
        eased = [
            each for each in resting if each.eased_to is not None and terms.in_force(each.rule)
        ]
        near = [
            (term, piece)
            for term in eased
            for piece in terms.kept_from(term, unit, ending=True)[:_MOST_EASED]
            if within(unit, piece, term.by)
        ]
        # What it starts near is kept at the smaller gap, and at the full one if it has gone away.
        stays = [piece for _, piece in near]
        resting = [_without(term, stays) if term in eased else term for term in resting]
        resting += map(eased_form, eased)
        self.at_rest = self.obstacles(resting, ending=True)
        full = [(s, term.by, 1 << n) for n, (term, piece) in enumerate(near) for s in piece.ground]
        self._once_near = Obstacles(full, formations)
        self.end_limits = [each for each in terms.end_limits if terms.in_force(each.rule)]

    def obstacles(
        self, terms: Sequence[KeepClear], *, front: bool = False, ending: bool = False
    ) -> Obstacles:
        """Everything that some terms keep the block from."""
        own, shapes = self._terms, []
        strict = [term.by for term in terms if term.strictly]
        for piece, keep in own.obstacles(terms, self._area, own.unit, ending=ending):
            if keep in strict and gap(own.unit, piece, keep + _ROUNDING) > keep + _ROUNDING:
                keep += 2 * _ROUNDING
            if keep <= _ROUNDING:
                # It may start just inside something, and must be able to leave.
                keep = -own.position.contact * (1 if overlaps(own.unit, piece) else _TOUCH)
            keep -= _ROUNDING
            shapes += [(shape, keep, 0.0) for shape in piece.ground]
        edged = [term.rule for term in terms if own.keeps_to_table(term)] + [TABLE_EDGE] * ending
        if any(map(own.in_force, edged)):
            shapes += [(shape, 0.0, 0.0) for shape in _beyond(own.position.size, self._area)]
        self.is_open &= not shapes
        return Obstacles(shapes, self._formations, front=front)

    def slow_ground(self) -> Obstacles:
        """The terrain that slows it, labelled with its rate."""
        shapes = [
            (shape, -_ROUNDING, term.times)
            for term in self._terms.terrain_costs
            if term.times != 1
            for piece in self._terms.pieces(term.of, self._area)
            for shape in piece.ground
        ]
        self.is_open &= not shapes
        return Obstacles(shapes, self._formations)

    def tolled_ground(self) -> TolledPieces | None:
        """The terrain that takes a toll, if there is any."""
        own = self._terms
        found = [
            (term, piece)
            for term in own.terrain_costs
            if term.toll
            for piece in own.pieces(term.of, self._area)
        ]
        if not found:
            return None
        self.is_open = False
        shapes = [(s, -_ROUNDING, n) for n, (_, piece) in enumerate(found) for s in piece.ground]
        joints = [
            (m, n)
            for (m, (term, piece)), (n, (other_term, other)) in combinations(enumerate(found), 2)
            if term is other_term and are_joined(piece, other, own.position.contact)
        ]
        return TolledPieces(
            Obstacles(shapes, self._formations, front=True),
            Obstacles(shapes, self._formations),
            np.array([term.toll for term, _ in found]),
            joints,
        )

    def left_behind(self, poses: Poses) -> Ints:
        """A bit for each thing that it started near, and is not near in a pose."""
        near = np.zeros(len(poses.x), np.intp)
        if not self._once_near:
            return near
        found, labels = self._once_near.on_slides(poses), self._once_near.pieces.label
        np.bitwise_or.at(near, found.box, labels[found.piece].astype(np.intp))
        return ~near

    def intrusion(self, poses: Poses, left_behind: Ints) -> Floats:
        """How far each pose is from being clear to end in: 0 if it is."""
        return np.maximum(self.at_rest.depth(poses), self._once_near.depth(poses, left_behind))

    def overreach(self, limit: EndLimit, poses: Poses, *, surely: bool) -> Floats:
        """How far each pose is beyond a limit on the end.

        The best sharing of places is too slow to find for so many. With `surely`, models keep
        their order or reverse it. Without, each is measured to the place nearest to it.
        """
        found, origin = np.zeros(len(poses.x)), self._formations[0].pose.at
        start = limit.start or self._formations[0]
        was = (np.array(_marks(start, limit)) - origin).astype(np.float32)
        for formation in np.flatnonzero(np.bincount(poses.formation)).tolist():
            unit = self._formations[formation]
            right, ahead = np.array(
                [unit.pose.local(at) for at in _marks(unit, limit)], np.float32
            ).T[:, :, None]
            spare = limit.limit - np.hypot(right, ahead).max() - np.hypot(*was.T).max()
            rows = np.flatnonzero((poses.formation == formation) & (np.hypot(*poses[:2]) > spare))
            x, y, heading = (np.asarray(each[rows], np.float32) for each in poses[:3])
            sin, cos = np.sin(heading), np.cos(heading)
            x, y = x + right * cos + ahead * sin, y - right * sin + ahead * cos
            if surely and limit.of == "models":
                walks = [(x - a[:, :1]) ** 2 + (y - a[:, 1:]) ** 2 for a in (was, was[::-1])]
                furthest = np.minimum(walks[0].max(0), walks[1].max(0))
            else:
                walks = [(x - a) ** 2 + (y - b) ** 2 for a, b in was]
                furthest = np.min(walks, axis=0).max(0)
                if limit.of == "models":
                    furthest = np.maximum(furthest, np.min(walks, axis=1).max(0))
            found[rows] = np.maximum(np.sqrt(furthest) - limit.limit - _ROUNDING, 0)
        return found


def _marks(unit: Unit, limit: EndLimit) -> Sequence[Point]:
    return unit.corners if limit.of == "corners" else [model.pose.at for model in unit.models]


def _without(term: KeepClear, pieces: Sequence[object]) -> KeepClear:
    return replace(term, only=lambda piece: piece not in pieces and (term.only or bool)(piece))


def _boxes_of(unit: Unit, *, front: bool) -> list[tuple[float, ...]]:
    """A block as rectangles: how far right and ahead each one is, and half its width and depth."""
    if front:
        (left, ahead), (right, _) = np.array([*map(unit.pose.local, unit.corners[:2])]).round(9)
        return [((left + right) / 2, ahead, (right - left) / 2, 0.0)]
    if unit.ground[0].radius and unit.size > 1:
        return [(*unit.pose.local(shape.points[0]), 0.0, 0.0) for shape in unit.ground]
    boxes: list[tuple[float, ...]] = []
    for shape in unit.ground:
        right, ahead = np.array([unit.pose.local(point) for point in shape.points]).round(9).T
        boxes.append((right.mean(), ahead.mean(), np.ptp(right) / 2, np.ptp(ahead) / 2))
    return boxes


def _beyond(size: Point, area: Shape) -> Iterator[Shape]:
    """The ground past each edge of a table that is within some area."""
    west, south, east, north = area.bounds
    low, width, depth = -_ROUNDING, size[0] + _ROUNDING, size[1] + _ROUNDING
    for a, b, c, d in (
        (west, south, low, north),
        (width, south, east, north),
        (west, south, east, low),
        (west, depth, east, north),
    ):
        if a < c and b < d:
            yield Shape.polygon([(a, b), (a, d), (c, d), (c, b)])
