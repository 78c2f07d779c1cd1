"""Moves of a unit as one body: a chain of steps, each with a cost, under one allowance."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from drillbook.geometry.collisions import spans
from drillbook.geometry.motions import Motion, Slide, Turn, moved, sweep
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Ground, Shape
from drillbook.model.findings import Cost, Finding, Ghost, Trail
from drillbook.model.forms import Form, Order, Step
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.pieces import Piece, Unit
from drillbook.model.position import Position
from drillbook.model.rulebook import IMPASSABLE, OVERLAP
from drillbook.model.rules import Allowance, Breach
from drillbook.referee.landing import on_the_table


def _wheel(unit: Unit, step: Step) -> Turn:
    return Turn.of(unit.pose, step.sign * step.angle, unit.depth / 2, step.sign * unit.width / 2)


FORWARD = Form("forward N", lambda unit, step: Slide.of(unit.pose, step.length))
"""Straight ahead."""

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
        """The most that a front corner gains along the old heading."""
        left, right = (self.start.pose.local(corner)[1] for corner in self.end.corners[:2])
        return max(left, right) - self.start.depth / 2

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
    pose = unit.pose
    for motion in motions:
        pose = motion.pose(pose)
    return Leg(step, unit, unit.placed(pose) if motions else unit, motions)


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


def clear_path(position: Position, unit: Unit, swept: Ground) -> Iterator[Breach]:
    """The common rules for ground swept: on the table, and over no impassable terrain or unit."""
    yield from on_the_table(position, swept)
    blocking = position.terrain_within(swept, 0, "impassable")
    yield from IMPASSABLE.keep_clear(swept, blocking, what="goes", start=unit)
    others = position.units_within(swept, 0, but=unit)
    yield from OVERLAP.keep_clear(swept, others, what="goes", start=unit)


class BlockManoeuvre(Manoeuvre):
    """A move made of steps whose forms say how they move the unit.

    Give its `steps` and `allowance`. Override `cost` and `check` where the game has its own ways.
    """

    relocates = True

    marks: Collection[str] = ()
    """The marks that it leaves on the unit."""

    def allowance(self, position: Position, unit: Unit) -> Allowance | None:
        """The most that the steps may cost, from `Rule.allows`, or None for no limit."""
        return None

    def cost(self, position: Position, leg: Leg) -> float:
        """What a leg costs: by default, the path of the front corner that goes further."""
        return leg.arc

    def check(self, move: BlockMove) -> Iterable[Finding]:
        """Every rule but the allowance: by default, that the whole unit has a clear path."""
        return clear_path(move.position, move.unit, move.swept)

    def leg(self, unit: Unit, step: Step) -> Leg:
        """The leg that a step makes. Override it for steps that change the formation."""
        return take(unit, step)

    def trace(self, position: Position, order: Order) -> BlockMove:
        """An order leg by leg. An argument whose form `moves` is the first leg."""
        start = unit = position.unit(order.unit)
        first = [order.argument] if order.argument and order.argument.form.moves else []
        legs = []
        for step in (*first, *order.steps):
            legs.append(leg := self.leg(unit, step))
            unit = leg.end
        return BlockMove(position, order, start, legs)

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        move = self.trace(position, order)
        for leg in move.legs:
            label = leg.step.words[0] if self.steps and leg.step.words else self.verb
            trail = Trail(leg.start.pose.at, leg.motions, leg.start)
            yield Cost(label, self.cost(position, leg), trail)
        if allowance := self.allowance(position, move.unit):
            yield allowance
        yield Ghost(move.end.marked(*self.marks))
        yield from self.check(move)
