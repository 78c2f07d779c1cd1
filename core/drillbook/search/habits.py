"""How a manoeuvre's steps go together, as found by trial on a bare table."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.motions import Turn, moved, sweep
from drillbook.geometry.shapes import Base, Ground, Shape, merged, parts
from drillbook.model.forms import Step
from drillbook.model.piece_data import TerrainData
from drillbook.model.pieces import Terrain, Unit
from drillbook.model.rules import Breach
from drillbook.model.ruling import Ruling
from drillbook.search.asking import Asker, falls_short, overspends
from drillbook.search.bare import MIDDLE, Bare, Straight, UnlearntError
from drillbook.search.gaits import FAR, Formation, Gait, formation, shape_of

_SCAN = 36


class Sweep(NamedTuple):
    """What must be clear in a turn: all the `body` or only the `front`, and where it `lands`.

    If it `pauses`, the whole unit must stand clear somewhere before it turns again.
    """

    body: bool = False
    front: bool = False
    lands: bool = True
    pauses: bool = False


class Swing(NamedTuple):
    """The most that the turns of one form may add up to. If `net`, left takes from right."""

    limit: float = math.inf
    net: bool = True


class Habits:
    """A stepped manoeuvre's gaits, allowance and grammar. Raises `UnlearntError` if it has none."""

    def __init__(self, asker: Asker) -> None:
        self.asker, self.bare = asker, Bare(asker)
        self.first = self.bare.recall("gaits", lambda: formation(self.bare, counts=True))
        if not any(gait.kind != "fixed" for gait in self.first.gaits):
            raise UnlearntError
        self.slide = next((gait for gait in self.first.gaits if gait.kind == "slide"), None)
        self._usual = self.bare.recall("usual", self._usual_breaches)
        self.least, self.budget = self.bare.recall("limits", self._limits)

    def formation(self, unit: Unit) -> Formation:
        """The gaits of the unit once a step has changed its shape."""
        if shape_of(unit) == shape_of(self.asker.unit):
            return self.first

        def learn() -> Formation:
            old = self.bare.asker
            new = unit.placed(MIDDLE).changed(marks=old.unit.marks, notes=old.unit.notes)
            asker = replace(old, position=old.position.with_units(new), unit=new)
            return formation(Bare(asker), counts=False)

        return self.bare.recall(shape_of(unit), learn)

    def allows(self, before: Sequence[Gait], gait: Gait) -> bool:
        """Whether a step may come after some others, whatever their numbers."""
        form = gait.wording.form
        times = sum(each.wording.form is form for each in before)
        if (times and form.once) or (before and not self.asker.manoeuvre.steps):
            return False
        last = before[-1].wording.form if before else None
        steps = (*before, gait)
        return self.bare.recall(
            (form, times, last), lambda: not self._faults([self.slight(each) for each in steps])
        )

    def slight(self, gait: Gait) -> Step:
        """A step of this gait too small to break any limit."""
        return gait.step(0.02 if gait.kind == "slide" else 0.2)

    def standing(self) -> list[Step]:
        """An order that goes nowhere."""
        gait = self.slide or next(each for each in self.first.gaits if each.kind == "turn")
        return [gait.step(0.0, self.asker.start.facing)]

    def straight(self) -> Straight | None:
        if (slide := self.slide) is None:
            return None
        length, unit = FAR * self.asker.inch, self.asker.unit
        depth = unit.width if slide.quarters % 2 else unit.depth
        return Straight("straight", [slide.step(length)], 90.0 * slide.quarters, length, depth)

    def sweep(self, gait: Gait, kind: str = "impassable") -> Sweep:
        """What part of the unit a turn sweeps, from posts set where only that part would go."""
        if gait.kind != "turn" and not gait.spins:
            return Sweep()
        key = gait.wording if gait.spins else gait.wording.form
        own = next((g for g in self.first.gaits if key in (g.wording, g.wording.form)), gait)
        return self.bare.recall(("sweep", key, kind), lambda: self._sweep(own, kind))

    def swing(self, gait: Gait) -> Swing:
        def learn() -> Swing:
            step = gait.step(angle := min(gait.most, 90.0) * 0.9)
            found = self._measuring(self.bare.judge([step, step]), 2 * angle)
            backwards = [
                other.step(angle)
                for other in self.first.gaits
                if other.wording.form is gait.wording.form and other.sign != gait.sign
            ]
            if not found or found.limit is None:
                return Swing()
            there_and_back = self.bare.judge([step, *backwards[:1]])
            return Swing(found.limit, not self._measuring(there_and_back, 2 * angle))

        if gait.kind != "turn" or gait.wording.form.once or not self.asker.manoeuvre.steps:
            return Swing()
        return self.bare.recall(("swing", gait.wording.form), learn)

    def slowed(self, gait: Gait, piece: Terrain) -> bool:
        """Whether a turn costs more in a kind of terrain."""

        def learn() -> bool:
            steps = [gait.step(min(gait.most, 30.0))]
            everywhere = TerrainData(piece.name, piece.kind, (Base(1000, 1000).at(MIDDLE),))
            return self.bare.judge(steps, everywhere).spent > self.bare.judge(steps).spent + 1e-6

        return self.bare.recall(("slowed", gait.wording.form, piece.kind), learn)

    def _usual_breaches(self) -> frozenset[str]:
        """The rules that even the slightest move breaks, such as a least distance."""
        gaits = [gait for gait in self.first.gaits if gait.kind != "fixed"]
        ruling = self.bare.judge([self.slight(self.slide or gaits[0])])
        return frozenset(each.rule.id for each in ruling.breaches if not falls_short(each))

    def _faults(self, steps: Sequence[Step]) -> list[Breach]:
        ruling = self.bare.judge(steps)
        return [
            breach
            for breach in ruling.breaches
            if breach.rule.id not in self._usual
            and not (overspends(breach, ruling) or falls_short(breach))
        ]

    def _measuring(self, ruling: Ruling, value: float) -> Breach | None:
        breaches = ruling.breaches
        return next((b for b in breaches if b.measured and abs(b.measured - value) < 1e-3), None)

    def _limits(self) -> tuple[float, float]:
        """The least and the most that may be spent. It also notes the numbers that are refused."""
        gait = self.slide or next(each for each in self.first.gaits if each.kind == "turn")
        slight, far = (
            self.bare.judge([step]) for step in (self.slight(gait), gait.step(gait.most))
        )
        caps = [each.limit for each in far.breaches if overspends(each, far) and each.limit]
        budget = min(caps, default=math.inf if far.allowed is None else far.allowed)
        short = self._measuring(slight, slight.spent) if slight.spent else None
        for each in self.first.gaits:
            if each.kind != "fixed" and self.allows([], each):
                self._find_refused(each, float(each.afford(np.array(budget))))
        if budget == math.inf and gait.kind == "slide" and gait.refused:
            # A game that yields no costs still limits the distance, so that stands for the cost.
            budget = gait.refused[-1][0]
            for each in self.first.gaits:
                each.costs = each.values if each.kind == "slide" else each.costs * 0
        return (short.limit or 0.0) if short and falls_short(short) else 0.0, budget

    def _find_refused(self, gait: Gait, most: float) -> None:
        def legal(value: float) -> bool:
            return not self._faults([gait.step(value, digits=6)])

        if most <= 0 or all(legal(most * share) for share in (1, 0.5, 0.25)[: 1 + 2 * (most > 90)]):
            return
        values = np.linspace(0, most, _SCAN + 1).tolist()
        states = [True, *map(legal, values[1:])]
        edges = [
            last_true(legal, a, b) if was else last_true(legal, b, a)
            for (a, was), (b, now) in pairwise(zip(values, states, strict=True))
            if was != now
        ]
        gait.refused = list(zip(edges[::2], [*edges[1::2], math.inf], strict=False))

    def _sweep(self, gait: Gait, kind: str) -> Sweep:
        unit = self.bare.asker.unit
        angle = abs(gait.shift.facing) if gait.spins else min(gait.most, 60.0)
        turn, step = Turn.of(MIDDLE, gait.sign * angle, gait.centre[1], gait.centre[0]), gait.step
        start, end = _area(unit), _area(moved(unit, turn))
        front, whole = _area(sweep(unit.front, turn)), _area(sweep(unit, turn))

        def stopped(region: BaseGeometry, *more: Step) -> bool:
            if region.area < 1e-4:
                return False
            largest = max(shapely.get_parts(region), key=lambda part: part.area)
            radius = shapely.maximum_inscribed_circle(largest, 0.02)
            x, y = radius.coords[0]
            post = TerrainData("post", kind, (Shape.circle((x, y), radius.length / 2),))
            breaches = self.bare.judge([step(angle), *more], post).breaches
            return any(each.obstacle is post and (each.measured or 0) <= 0 for each in breaches)

        if stopped(whole - front - start - end):
            return Sweep(body=True)
        if gait.spins:
            return Sweep()
        by_front = stopped((front & whole) - start - end)
        if not self.slide:
            return Sweep(front=by_front)
        away = self.slide.step(2 * (unit.width + unit.depth))
        # A deep unit ends on all the ground that its front has swept, so it must then move off.
        by_front = by_front or (any(gait.centre) and stopped((front & end) - start, away))
        rear = end - start - front if by_front else end - start
        if stopped(rear, away):
            return Sweep(front=by_front)
        return Sweep(front=by_front, lands=False, pauses=stopped(rear, self.slight(gait), away))


def _area(ground: Ground) -> BaseGeometry:
    return merged((shape for shape in parts(ground) if shape.filled or shape.radius), 0.01)


def last_true(test: Callable[[float], bool], good: float, bad: float, halvings: int = 10) -> float:
    """The value nearest to `bad` that passes a test: a round one, if that is as good."""
    for _ in range(halvings):
        middle = (good + bad) / 2
        good, bad = (middle, bad) if test(middle) else (good, middle)
    for digits in (0, 1, 2):
        tidy = round((good + bad) / 2, digits)
        if min(good, bad) <= tidy <= max(good, bad) and test(tidy):
            return tidy
    return good
