"""The legs of a block's move: each step traced on the table, and ways to measure it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from drillbook.geometry.collisions import spans
from drillbook.geometry.motions import Motion, Slide, Turn, moved, pose_after, sweep
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Ground, Shape
from drillbook.model.forms import Form, Order, Step
from drillbook.model.pieces import Piece, Unit
from drillbook.model.position import Position


def _wheel(unit: Unit, step: Step) -> Turn:
    return Turn.of(unit.pose, step.sign * step.angle, unit.depth / 2, step.sign * unit.width / 2)


FORWARD = Form("forward N", lambda unit, step: Slide.of(unit.pose, step.length))
"""Straight ahead."""

BACK = Form("back N", lambda unit, step: Slide.of(unit.pose, -step.length))
"""Straight back, still facing ahead."""

SIDEWAYS = Form(
    "side left|right N", lambda unit, step: Slide.of(unit.pose, right=step.sign * step.length)
)
"""Straight to one side, still facing ahead."""

WHEEL = Form("wheel left|right D", _wheel, most=90)
"""Forwards about a front corner: `wheel right` turns about the right one."""

PIVOT = Form(
    "pivot left|right D", lambda unit, step: Turn(unit.pose.at, step.sign * step.angle), most=180
)
"""On the spot, about the centre."""


@dataclass(frozen=True)
class Leg:
    """One step of a move, with the unit as it starts and ends, and ways to measure it."""

    step: Step
    start: Unit
    end: Unit
    motions: Sequence[Motion]

    @property
    def form(self) -> Form:
        """The form of its step."""
        return self.step.form

    @property
    def turned(self) -> float:
        """How many degrees it turns the unit clockwise."""
        return sum(motion.degrees for motion in self.motions if isinstance(motion, Turn))

    @property
    def travel(self) -> float:
        """The length of the path of the unit's centre."""
        return self._path_of(self.start.pose.at)

    @property
    def arc(self) -> float:
        """The length of the longer path of the two front corners."""
        return max(map(self._path_of, self.start.corners[:2]))

    @property
    def chord(self) -> float:
        """The longer straight line from a front corner's start to its end."""
        return max(map(math.dist, self.start.corners[:2], self.end.corners[:2]))

    @property
    def headway(self) -> float:
        """The most that a front corner gains along the old heading. It falls again past 90°."""
        left, right = (self.start.pose.local(corner)[1] for corner in self.end.corners[:2])
        return max(0.0, max(left, right) - self.start.depth / 2)

    @cached_property
    def swept(self) -> Sequence[Shape]:
        """The ground that the whole unit passes over."""
        return self.sweep(self.start)

    @cached_property
    def front_swept(self) -> Sequence[Shape]:
        """The ground that its front edge passes over."""
        return self.sweep(self.start.front)

    def sweep(self, ground: Ground) -> Sequence[Shape]:
        """The ground passed over by any part of the unit, given as it stands at the start."""
        swept: list[Shape] = []
        for n, motion in enumerate(self.motions):
            ground = moved(ground, self.motions[n - 1]) if n else ground
            swept += sweep(ground, motion)
        return swept

    def share_in(self, things: Iterable[Piece]) -> float:
        """The share of the leg, from 0 to 1, during which any of the unit is in these things."""
        area = [shape for thing in things for shape in thing.ground]
        ground: Ground = self.start
        inside = 0.0
        for motion in self.motions if area else ():
            inside += sum(end - start for start, end in spans(ground, motion, area))
            ground = moved(ground, motion)
        return inside / max(1, len(self.motions))

    def _path_of(self, point: Point) -> float:
        length = 0.0
        for motion in self.motions:
            length += motion.length(point)
            point = motion.point(point)
        return length


def take(unit: Unit, step: Step) -> Leg:
    """The leg that a unit makes in one step. A step whose form has no `moves` goes nowhere."""
    made = step.form.moves(unit, step) if step.form.moves else ()
    motions = (made,) if isinstance(made, Slide | Turn) else tuple(made)
    end = unit.placed(pose_after(unit.pose, motions)) if motions else unit
    return Leg(step, unit, end, motions)


@dataclass(frozen=True)
class BlockMove:
    """A unit's order, traced leg by leg."""

    position: Position
    order: Order
    unit: Unit
    legs: Sequence[Leg]

    @property
    def end(self) -> Unit:
        """The unit where the move leaves it."""
        return self.legs[-1].end if self.legs else self.unit

    @cached_property
    def swept(self) -> Sequence[Shape]:
        """The ground that the whole unit passes over."""
        return [shape for leg in self.legs for shape in leg.swept]

    @cached_property
    def front_swept(self) -> Sequence[Shape]:
        """The ground that its front edge passes over."""
        return [shape for leg in self.legs for shape in leg.front_swept]

    def legs_of(self, *forms: Form) -> list[Leg]:
        """Its legs of these forms."""
        return [leg for leg in self.legs if leg.step.form in forms]


def stages(unit: Unit, motions: Iterable[Motion]) -> Iterator[tuple[Unit, Motion]]:
    """Each of a chain of motions, with the unit as it starts on that one."""
    for motion in motions:
        yield unit, motion
        unit = unit.placed(motion.pose(unit.pose))
