"""What each step of a manoeuvre does and costs, as found by trial on a bare table."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from drillbook.geometry.poses import Point, Pose, angle_between, bearing, compass
from drillbook.model.forms import Step
from drillbook.model.pieces import Unit
from drillbook.orders.wordings import Wording, wordings
from drillbook.search.bare import MIDDLE, Bare, UnlearntError
from drillbook.search.obstacles import Body, Bools, Floats, body_of

FAR = 150.0
"""Inches in a trial move that goes clean through whatever is set in its way."""

_CURVED = 0.0003
"""Added to a cost that is read off a curve, so that the true cost is never more."""


@dataclass(eq=False)
class Gait:
    """One wording of a step, made from one formation.

    A `slide` goes `quarters` right angles clockwise of the facing. A `turn` is about `centre`,
    clockwise if `sign` is 1. A `fixed` step has no number to choose, and makes one `shift`,
    perhaps `into` another formation.
    """

    wording: Wording
    kind: Literal["slide", "turn", "fixed"]
    values: Floats
    costs: Floats
    quarters: int = 0
    centre: Point = (0.0, 0.0)
    sign: int = 1
    shift: Pose = field(default=Pose(0.0, 0.0, 0.0))
    count: int | None = None
    into: Unit | None = None
    refused: Sequence[tuple[float, float]] = ()

    @property
    def most(self) -> float:
        return float(self.values[-1])

    @property
    def spins(self) -> bool:
        """Whether it is a set turn on the spot, in the same formation."""
        return bool(self.shift.facing) and not self.into and math.hypot(*self.shift.at) < 1e-6

    def cost(self, values: Floats) -> Floats:
        return np.interp(values, self.values, self.costs)

    def afford(self, left: Floats) -> Floats:
        """The largest value that costs no more than what is left, or -1."""
        return np.interp(left + 1e-9, np.maximum.accumulate(self.costs), self.values, left=-1.0)

    def takes(self, values: Floats) -> Bools:
        taken = values <= self.most + 1e-6
        for low, high in self.refused:
            taken &= (values <= low + 1e-6) | (values >= high - 1e-6)
        return taken

    def step(self, value: float, facing: float = 0.0, digits: int = 3) -> Step:
        """The step as written by a unit with this facing. Lengths are rounded down."""
        if self.kind == "fixed":
            return self.wording.step(self.count)
        if self.wording.faces:
            return self.wording.step(compass(round(facing + value, digits)))
        return self.wording.step(math.floor(value * 10**digits + 0.01) / 10**digits)


@dataclass(eq=False)
class Formation:
    """A shape that the unit can take, and its gaits in it."""

    body: Body
    gaits: Sequence[Gait]


def formation(bare: Bare, *, counts: bool) -> Formation:
    """The gaits of the unit on a bare table. With `counts`, those that change its ranks too."""
    asker = bare.asker
    unit, gaits = asker.unit, list[Gait]()
    for form in asker.forms:
        for wording in wordings(form):
            if wording.blanks in (("N",), ("D",)):
                gaits += _measured(bare, wording)
            elif not wording.blanks:
                gaits += _fixed(bare, wording, None)
            elif wording.blanks != ("COUNT",):
                raise UnlearntError
            elif counts:
                near = {n + by for n in (unit.files, unit.ranks) for by in (-2, -1, 1, 2)}
                made = (g for n in sorted(near) if n > 0 for g in _fixed(bare, wording, n))
                gaits += {shape_of(gait.into or unit): gait for gait in made}.values()
    return Formation(body_of(unit, MIDDLE), gaits)


def shape_of(unit: Unit) -> tuple[float, ...]:
    return (unit.files, unit.ranks, round(unit.width, 6), round(unit.depth, 6))


def _fixed(bare: Bare, wording: Wording, count: int | None) -> Iterator[Gait]:
    ruling, unit = bare.judge([wording.step(count)]), bare.asker.unit
    if ruling.end is None or (count and not ruling.legal):
        return
    shift = bare.moved(ruling)
    into = ruling.end if shape_of(ruling.end) != shape_of(unit) else None
    if into or max(map(abs, shift)) > 1e-6:
        costs = np.full(2, ruling.spent)
        sign = -1 if shift.facing < 0 else 1
        yield Gait(
            wording, "fixed", np.arange(2.0), costs, sign=sign, shift=shift, count=count, into=into
        )


def _measured(bare: Bare, wording: Wording) -> Iterator[Gait]:
    turns = wording.blanks == ("D",)
    most = wording.form.most or (180.0 if turns else FAR * bare.asker.inch)
    most = 359.999 if wording.faces else most
    tried: dict[float, tuple[float, Pose]] = {}

    def cost(value: float) -> float:
        if value not in tried:
            ruling = bare.judge([wording.step(value)])
            tried[value] = (ruling.spent, bare.moved(ruling))
        return tried[value][0]

    values, costs = _tabulated(cost, most)
    value = min(tried, key=lambda each: abs(each - most / 3))
    x, y, turned = tried[value][1]
    gait = Gait(wording, "turn" if turns else "slide", values, costs)
    if turns and abs(turned) > 1e-6:
        # The centre of a turn is on the line that halves its chord at right angles.
        reach = 0.5 / math.tan(math.radians(turned) / 2)
        centre = (round(x / 2 + y * reach, 9), round(y / 2 - x * reach, 9))
        gait = replace(gait, centre=centre, sign=1 if turned > 0 else -1)
    elif max(abs(x), abs(y)) > 1e-9:
        gait = replace(gait, quarters=round(bearing((0, 0), (x, y)) / 90) % 4)
    else:
        return
    for value, (_, pose) in tried.items():
        expected = _after(gait, value)
        astray = math.dist(pose.at, expected.at) + abs(angle_between(pose.facing, expected.facing))
        if astray > 1e-4:
            raise UnlearntError
    yield gait


def _after(gait: Gait, value: float) -> Pose:
    if gait.kind == "slide":
        return Pose(*Pose(0.0, 0.0, 90.0 * gait.quarters).point(ahead=value))
    x, y = gait.centre
    return Pose(*Pose(x, y, gait.sign * value).point(-x, -y), gait.sign * value)


def _tabulated(cost: Callable[[float], float], most: float) -> tuple[Floats, Floats]:
    """A cost for every value: a line or a smooth curve if one fits, or else a fine table."""
    least, third = most / 1e4, most * 0.31
    rate = (cost(most) - cost(least)) / (most - least)
    if abs(cost(least) + rate * (third - least) - cost(third)) < 1e-7:
        return np.array([0.0, most]), np.array([round(cost(least) - rate * least, 9), cost(most)])
    knots = [least, *(most * share for share in (0.12, 0.5, 0.7, 0.9)), most]
    curve = np.polynomial.Polynomial.fit(knots, [cost(each) for each in knots], 5)
    if abs(curve(third) - cost(third)) < 0.002:
        knots.append(third)
        curve = np.polynomial.Polynomial.fit(knots, [cost(each) for each in knots], 6)
        values = np.linspace(0, most, 181)
        costs = curve(values) + _CURVED
        costs[-1] = cost(most)
        return values, costs
    values = np.linspace(0, most, 37)
    return values, np.array([cost(max(least, each)) for each in values.tolist()])
