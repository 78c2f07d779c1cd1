"""What a block's terms make of the table round it, as tests on arrays of poses.

Places here are measured from where the block starts, and headings are in radians.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.batched import Boxes, ConvexPieces, Floats, Ints, Overlaps, Turns
from drillbook.geometry.gaps import gap, overlap_depth, overlaps, within
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Base, Shape
from drillbook.kit.movement.block_terms import BlockTerms, EndLimit, eased_form
from drillbook.kit.movement.terms import KeepClear
from drillbook.model.pieces import Piece, Unit
from drillbook.model.rulebook import TABLE_EDGE

_ROUNDING = 2e-4
"""Single precision may be out by this much, so a gap that is exactly kept must not be refused."""

_TOUCH = 0.6
"""The share of the contact gap by which obstacles are pared. A corner is pared by more."""


class Poses(NamedTuple):
    x: Floats
    y: Floats
    heading: Floats
    formation: Ints

    def take(self, rows: Ints) -> "Poses":
        return Poses(self.x[rows], self.y[rows], self.heading[rows], self.formation[rows])


@dataclass
class Obstacles:
    """Shapes with their gaps and labels, and what must keep off them: a block, or its `front`."""

    shapes: Sequence[tuple[Shape, float, float]]
    formations: Sequence[Unit]
    front: bool = False

    def __bool__(self) -> bool:
        return bool(self.shapes)

    @cached_property
    def pieces(self) -> ConvexPieces:
        rounded = 0.0 if self.front else rounding(self.formations[0])
        grown = ((shape, keep + rounded, label) for shape, keep, label in self.shapes)
        return ConvexPieces(grown, self.formations[0].pose.at)

    def on_slides(self, poses: Poses, distance: Floats, way: Floats | None = None) -> Overlaps:
        """Overlaps in sliding so far: ahead, or a `way` that is some right angles from ahead."""
        boxes = self._boxes(poses)
        if way is not None and way.any():
            across = abs(np.sin(way := self._each_box(way))) > 0.5
            sizes = np.where(across, boxes[:2:-1], boxes[3:])
            boxes = Boxes(boxes.x, boxes.y, boxes.heading + way, *sizes)
        box, *rest = self.pieces.overlaps_ahead(boxes, self._each_box(distance))
        return Overlaps(box % max(1, len(distance)), *rest)

    def first_contacts(self, poses: Poses, way: Floats, turns: Turns) -> Overlaps:
        """Each pose and piece that meet, and at what value: negative if they overlap already.

        Those with no spin slide their `most`, in a `way` as for `on_slides`. Only for those does
        it find where they leave.
        """
        slid = self.on_slides(poses, turns.most * (turns.spin == 0), way)
        if not len(turning := turns.spin.nonzero()[0]):
            return slid
        own = Turns(*(self._each_box(each[turning]) for each in turns))
        box, met, angle = self.pieces.first_contacts(self._boxes(poses.take(turning)), own)
        turned = (turning[box % len(turning)], met, angle, np.zeros_like(angle))
        return Overlaps(*map(np.concatenate, zip(slid, turned, strict=True)))

    def depth(self, poses: Poses, among: Ints | None = None) -> Floats:
        """How far each pose must go back or on to be clear. `among` has a bit for each label."""
        depth = np.zeros(len(poses.x), np.float32)
        if self and len(depth):
            box, piece, enters, leaves = self.on_slides(poses, depth)
            found = np.minimum(-enters, leaves)
            if among is not None:
                found *= (among[box] & self.pieces.label[piece].astype(np.intp)) > 0
            np.maximum.at(depth, box, found)
        return depth

    @cached_property
    def _parts(self) -> Floats:
        """The block's rectangles, by measurement, part and formation."""
        parts = [_boxes_of(unit, front=self.front) for unit in self.formations]
        most = max(map(len, parts))
        return np.array([(each * most)[:most] for each in parts], np.float32).T

    def _each_box(self, column: Floats) -> Floats:
        parts = self._parts.shape[1]
        return np.concatenate([column] * parts) if parts > 1 else column

    def _boxes(self, poses: Poses) -> Boxes:
        right, ahead, width, depth = self._parts.take(poses.formation, axis=2, mode="clip")
        x, y, heading = (each.astype(np.float32, copy=False) for each in poses[:3])
        if self._parts[:2].any():
            sin, cos = np.sin(heading), np.cos(heading)
            x, y = x + right * cos + ahead * sin, y - right * sin + ahead * cos
        return Boxes(x.ravel(), y.ravel(), self._each_box(heading), width.ravel(), depth.ravel())


class Surroundings:
    """The obstacles within `span` of a block, and the tests of where it may end."""

    def __init__(self, terms: BlockTerms, formations: Sequence[Unit], span: float) -> None:
        self._terms, self._formations, unit = terms, formations, terms.unit
        size = max(math.hypot(each.width, each.depth) for each in formations) / 2
        self.area = Shape.circle(unit.pose.at, span + size)
        self._size, self._asked_for = size, list[tuple[Shape, float, float]]()
        self.drawn_larger = _is_drawn_larger(unit)
        resting = [each for each in terms.clearances if each.when in ("moving", "ending")]
        eased = [t for t in resting if t.eased_to is not None and terms.in_force(t.rule)]
        near = [(t, piece) for t in eased for piece in terms.kept_from(t, unit, ending=True)]
        # What it starts near is kept at the smaller gap, and at the full one if it has gone away.
        stays = [piece for _, piece in near]
        resting = [_without(term, stays) if term in eased else term for term in resting]
        self.at_rest = self.obstacles([*resting, *map(eased_form, eased)], ending=True)
        full = [(s, t.by, 1 << n % 30) for n, (t, piece) in enumerate(near) for s in piece.ground]
        self._once_near = Obstacles(full, formations)
        self.end_limits = [each for each in terms.end_limits if terms.in_force(each.rule)]
        self._marks_for = cache(self._find_marks)

    @cached_property
    def edge_headings(self) -> Floats:
        """The way that two edges run of each thing that it may not end on, the nearest first."""
        x, y = self.at_rest.pieces.x, self.at_rest.pieces.y
        edges = np.arctan2(np.diff(x[:3], axis=0), np.diff(y[:3], axis=0), dtype=float)
        return np.asarray(edges.T[np.hypot(x, y).min(0).argsort()].ravel())

    def obstacles(
        self, terms: Sequence[KeepClear], *, front: bool = False, ending: bool = False
    ) -> Obstacles:
        """Everything that some terms keep the block from."""
        own, contact, shapes = self._terms, self._terms.position.contact, []
        strict = [term.by for term in terms if term.strictly]
        for piece, keep in own.obstacles(terms, self.area, own.unit, ending=ending):
            if keep in strict and gap(own.unit, piece, keep + _ROUNDING) > keep + _ROUNDING:
                keep += 2 * _ROUNDING
            if keep <= _ROUNDING:
                keep = -max(_TOUCH * contact, _graze(piece, own.unit, contact))
            keep -= _ROUNDING
            shapes += [(shape, keep, 0.0) for shape in piece.ground]
        edged = [term.rule for term in terms if own.keeps_to_table(term)] + [TABLE_EDGE] * ending
        if any(map(own.in_force, edged)):
            shapes += [(shape, 0.0, 0.0) for shape in _beyond(own.position.size, self.area)]
        if self.drawn_larger and not (front or ending):
            shapes = [(s, _room_to_start(own.unit, s, keep), 0.0) for s, keep, _ in shapes]
        self._asked_for += shapes
        return Obstacles(shapes, self._formations, front)

    def terrain(self, pieces: Iterable[tuple[Piece, float]], *, front: bool = False) -> Obstacles:
        """Pieces that add to the cost, each with a label."""
        # A step that grazes one is charged for it, unless the block starts against it.
        unit, hair = self._terms.unit, 3 * _ROUNDING
        shapes = []
        for piece, label in pieces:
            against = within(unit, piece, hair) and not overlaps(unit, piece)
            shapes += [(shape, -_ROUNDING if against else hair, label) for shape in piece.ground]
        self._asked_for += shapes
        return Obstacles(shapes, self._formations, front)

    def are_clear_of(self, area: BaseGeometry, by: float) -> bool:
        """Whether all the obstacles asked for are `by` so far from the block, all over an area."""
        by += self._size
        return not any(area.dwithin(s.core, s.radius + keep + by) for s, keep, _ in self._asked_for)

    def left_behind(self, poses: Poses) -> Ints:
        """A bit for each thing that it started near, and is not near in a pose."""
        near = np.zeros(len(poses.x), np.intp)
        if not self._once_near:
            return near
        found, labels = self._once_near.on_slides(poses, near), self._once_near.pieces.label
        np.bitwise_or.at(near, found.box, labels[found.piece].astype(np.intp))
        return ~near

    def intrusion(self, poses: Poses, left_behind: Ints) -> Floats:
        """How far each pose is from being clear to end in: 0 if it is."""
        return self.at_rest.depth(poses) + self._once_near.depth(poses, left_behind)

    def overreach(self, limit: EndLimit, poses: Poses, *, surely: bool) -> Floats:
        """How far each pose is beyond a limit on the end.

        The best sharing of places is too slow to find for so many. With `surely`, models keep
        their order or reverse it. Without, each is measured to the place nearest to it.
        """
        found, squared = np.zeros(len(poses.x)), poses.x * poses.x + poses.y * poses.y
        for formation in np.bincount(poses.formation).nonzero()[0].tolist():
            (right, ahead), was, spare = self._marks_for(limit, formation)
            (rows,) = ((poses.formation == formation) & (squared > spare * abs(spare))).nonzero()
            x, y, heading = np.array(poses.take(rows)[:3], np.float32)
            sin, cos = np.sin(heading), np.cos(heading)
            x, y = x + right * cos + ahead * sin, y - right * sin + ahead * cos
            furthest = ((x - was[0]) ** 2 + (y - was[1]) ** 2).max(0)
            # Most are near enough with each mark in its old order, and need no closer look.
            (far,) = (furthest > limit.limit**2).nonzero()
            x, y = x.take(far, 1), y.take(far, 1)
            if surely and limit.of == "models":
                walks = ((x - was[0, ::-1]) ** 2 + (y - was[1, ::-1]) ** 2).max(0)
                furthest = np.minimum(walks, furthest[far])
            else:
                walks = (x - was[0, :, None]) ** 2 + (y - was[1, :, None]) ** 2
                both_ways = (0, 1) if limit.of == "models" else (0,)
                furthest = np.max([walks.min(axis).max(0) for axis in both_ways], axis=0)
            found[rows[far]] = np.maximum(np.sqrt(furthest) - limit.limit - _ROUNDING, 0)
        return found

    def _find_marks(self, limit: EndLimit, formation: int) -> tuple[Floats, Floats, float]:
        """What a limit measures, in a formation and at the start, and how far is surely within."""
        unit, start = self._formations[formation], limit.start or self._formations[0]
        now = np.array([*map(unit.pose.local, _marks(unit, limit))], np.float32).T[:, :, None]
        was = np.subtract(_marks(start, limit), self._formations[0].pose.at)
        was = was.astype(np.float32).T[:, :, None]
        return now, was, float(limit.limit - np.hypot(*now).max() - np.hypot(*was).max())


def _graze(piece: Piece, unit: Unit, contact: float) -> float:
    """How far a block starts inside a piece, or would clip it in a first slide, up to `contact`."""
    across, along = np.array([unit.pose.local(at) for s in piece.ground for at in s.points]).T
    x, y = (side / 2 + piece.ground[0].radius for side in (unit.width, unit.depth))
    depths = (x - min(across), x + max(across), y - min(along), y + max(along))
    return max(0.0, min(overlap_depth(unit, piece), contact), *(d for d in depths if d <= contact))


def _marks(unit: Unit, limit: EndLimit) -> Sequence[Point]:
    return unit.corners if limit.of == "corners" else [model.pose.at for model in unit.models]


def _without(term: KeepClear, pieces: Sequence[object]) -> KeepClear:
    return replace(term, only=lambda piece: piece not in pieces and (term.only or bool)(piece))


def rounding(unit: Unit) -> float:
    """The radius by which a block's rectangles are grown, to cover round or oval bases."""
    if unit.size == 1 and len(unit.ground) == 1 and (base := unit.models[0].base).oval:
        return min(base[:2]) / 2
    return min(shape.radius for shape in unit.ground)


def _is_drawn_larger(unit: Unit) -> bool:
    """Whether its rectangles cover more than it does, as those of an oval or a mixed group do."""
    return any(len(s.points) > 4 or s.radius != unit.ground[0].radius for s in unit.ground) or any(
        abs(math.sin(math.radians(2 * (model.pose.facing - unit.pose.facing)))) > 2e-3
        for model in (unit.models if len(unit.ground) > 1 else ())
    )


def _room_to_start(unit: Unit, shape: Shape, keep: float) -> float:
    """The gap to keep from a shape, eased if only the block's rectangles start too near to it."""
    if gap(unit, shape) - overlap_depth(unit, shape) < keep - _ROUNDING:
        return keep
    drawn = [
        Base(2 * width, 2 * depth).at(unit.pose.shifted(right, ahead)).grown(rounding(unit))
        for right, ahead, width, depth in _boxes_of(unit, front=False)
    ]
    return min(keep, gap(drawn, shape) - overlap_depth(drawn, shape) - 2 * _ROUNDING)


def _boxes_of(unit: Unit, *, front: bool) -> list[tuple[float, ...]]:
    """A block as rectangles: how far right and ahead each one is, and half its width and depth."""
    rounded = 0.0 if front else rounding(unit)
    boxes: list[tuple[float, ...]] = []
    for shape in [Shape.line(unit.corners[:2])] if front else unit.ground:
        across, along = zip(*map(unit.pose.local, shape.points), strict=True)
        left, right, rear, ahead = min(across), max(across), min(along), max(along)
        more = 2 * (shape.radius - rounded)
        sizes = (left + right, rear + ahead, right - left + more, ahead - rear + more)
        boxes.append(tuple(round(each / 2, 9) for each in sizes))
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
