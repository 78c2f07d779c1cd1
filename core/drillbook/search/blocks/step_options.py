"""Each way to word a block's step, as a slide, a turn or a jump with a table of its costs.

A form's motion is read from the legs that it makes, and its costs from the move's terms. A step
that is none of those three raises `UnsupportedError`.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from drillbook.geometry.batched import Bools, Floats
from drillbook.geometry.motions import Slide
from drillbook.geometry.poses import angle_between
from drillbook.kit.movement.block_terms import BlockTerms, forms_in
from drillbook.kit.movement.blocks import BlockManoeuvre
from drillbook.kit.movement.legs import Leg
from drillbook.model.forms import Form, Step
from drillbook.orders.wordings import Wording, wordings
from drillbook.search.interface import UnsupportedError
from drillbook.search.move_context import MoveContext

SHARES = np.linspace(0, 1, 91)
"""Where a step's cost is tabulated, as shares of its range."""

_COUNTS_TRIED = 2
"""How far a `COUNT` is tried from the block's files and from its ranks."""


@dataclass(frozen=True)
class Option:
    """One wording of a step, in the frame of the block that takes it.

    Its `value` is the length of a slide, or the radians of a turn. A step with no number has one
    value only, and one that changes the formation is a `jump`, with a value of 0.
    """

    form: Form | None = None
    step: Callable[[float], Step] | None = None
    slide: tuple[float, float] = (0.0, 0.0)
    centre: tuple[float, float] = (0.0, 0.0)
    spin: float = 0.0
    jump: tuple[float, float, float] = (0.0, 0.0, 0.0)
    lifted: bool = False
    """Whether the block is lifted and set down, and so sweeps nothing on the way."""
    fixed: bool = True
    most: float = 0.0
    range: float = 0.0
    """The greatest value in its state, and the greatest that is tabulated."""
    costs: tuple[float, ...] | Floats = (0.0,) * len(SHARES)
    allowed: tuple[bool, ...] | Bools = (True,) * len(SHARES)
    before: int = 0
    after: int = 0
    """The formations in which it starts and ends."""


class StepOptions:
    """The options of one move, and the formations that they lead to from the block's own."""

    def __init__(
        self, context: MoveContext, terms: BlockTerms, budget: float, cost: Callable[[Leg], float]
    ) -> None:
        assert isinstance(context.manoeuvre, BlockManoeuvre)
        self._context, self._leg, self._terms = context, context.manoeuvre.leg, terms
        self._budget, self._cost = budget, cost
        self.of = cache(self._of_formation)
        self.formations = [context.unit]
        self.complete = True
        """Whether they are all that the rules allow, and are priced exactly."""

    def _of_formation(self, formation: int) -> list[Option]:
        """The steps open to a formation, whatever went before."""
        banned, given = self._context.manoeuvre.forbidden.items(), self._context.argument
        waived = [form for form, rule in banned if form.moves and not self._terms.in_force(rule)]
        found = [self._fixed(formation, given)] if given and given.form.moves else []
        for wording in (each for f in (*self._context.forms, *waived) for each in wordings(f)):
            found += self._of_wording(formation, wording)
        return [option for option in found if option]

    def _of_wording(self, formation: int, wording: Wording) -> list[Option | None]:
        unit = self.formations[formation]
        if not wording.blanks:
            return [self._fixed(formation, wording.step())]
        if wording.blanks == ("COUNT",):
            self.complete = False
            near = range(-_COUNTS_TRIED, _COUNTS_TRIED + 1)
            counts = sorted({n + by for n in (unit.files, unit.ranks) for by in near if n + by > 0})
            return [self._fixed(formation, wording.step(count)) for count in counts]
        if wording.blanks not in (("N",), ("D",)) or wording.faces:
            raise UnsupportedError
        one, two = (_motion(self._leg(unit, wording.step(number))) for number in (1.0, 2.0))
        alike = math.dist((*one.slide, *one.centre, one.spin), (*two.slide, *two.centre, two.spin))
        if not one.most or alike + abs(two.most / one.most - 2) > 1e-5:
            raise UnsupportedError

        def step(value: float) -> Step:
            return wording.step(round(value / one.most, 4))

        option = replace(one, step=step, fixed=False, before=formation, after=formation)
        return [self._tabulated(option, wording.form, lambda n: self._leg(unit, step(n or 1e-4)))]

    def _tabulated(self, option: Option, form: Form, leg: Callable[[float], Leg]) -> Option:
        """An option with its range, costs and checks filled in, given its leg for any value."""
        own = [each for each in self._terms.limits_in_force if form in forms_in(each.steps)]
        degrees = [each.degrees for each in own if each.degrees and each.first != "exempt"]
        price, most = self._terms.price(form), math.radians(min(degrees, default=180))
        most = most if option.spin else math.hypot(*self._context.position.size)
        if callable(price) or self._cost != self._terms.open_cost:
            while option.slide != (0, 0) and most > 1 and self._cost(leg(most / 2)) > self._budget:
                most /= 2
            costs = np.interp(SHARES, SHARES[::3], [self._cost(leg(n * most)) for n in SHARES[::3]])
            self.complete &= bool(np.allclose(np.diff(costs, 2), 0, atol=0.01))
            costs[0] *= costs[0] > 1e-3
        elif price in ("chord", "headway") and option.spin:
            # As a `Leg` measures them, for every angle at once. Places are complex numbers.
            unit, centre = self.formations[option.before], complex(*option.centre)
            front = np.array([[complex(*unit.pose.local(each))] for each in unit.corners[:2]])
            moved = (front - centre) * (np.exp(-1j * option.spin * most * SHARES) - 1)
            costs = (abs(moved) if price == "chord" else moved.imag).max(0, initial=0)
        else:
            costs = self._cost(leg(most)) * (SHARES if isinstance(price, str) else SHARES * 0 + 1)
        rising = np.maximum.accumulate(costs)
        allowed = option.allowed
        if self._terms.checks(form):
            allowed = np.array([self._terms.allows(leg(share * most)) for share in SHARES])
        self.complete &= all(allowed) and bool((rising - costs).max() < 1e-3)
        return replace(option, most=most, range=most, costs=rising, allowed=allowed)

    def _fixed(self, formation: int, step: Step) -> Option | None:
        unit = self.formations[formation]
        leg = self._leg(unit, step)
        if not self._terms.allows(leg) or (cost := self._cost(leg)) > self._budget + 1e-9:
            return None
        option, shapes = _motion(leg), [(each.files, each.ranks) for each in self.formations]
        shape = (leg.end.files, leg.end.ranks)
        if shape == shapes[formation] and leg.end.pose == unit.pose:
            return None
        if shape != shapes[formation] and not cost:
            # Free changes of formation would multiply the search by every shape at every place.
            self.complete = False
            return None
        if shape not in shapes:
            shapes.append(shape)
            self.formations.append(leg.end)
        costs = np.full(len(SHARES), cost)
        after = shapes.index(shape)
        return replace(option, step=lambda _: step, costs=costs, before=formation, after=after)


def _motion(leg: Leg) -> Option:
    """A leg as a slide along or across the block, a turn, or a jump."""
    start, end = leg.start.pose, leg.end.pose
    if not leg.motions:
        turn = math.radians(angle_between(start.facing, end.facing))
        if start.at == end.at and leg.start.files == leg.end.files and turn:
            return Option(leg.form, spin=math.copysign(1, turn), most=abs(turn), lifted=True)
        return Option(leg.form, jump=(*start.local(end.at), turn), lifted=True)
    motion, *more = leg.motions
    if more or (leg.start.files, leg.start.ranks) != (leg.end.files, leg.end.ranks):
        raise UnsupportedError
    if not isinstance(motion, Slide):
        turn, centre = math.radians(motion.degrees), start.local(motion.centre)
        centre = round(centre[0], 9), round(centre[1], 9)
        return Option(leg.form, centre=centre, spin=math.copysign(1, turn), most=abs(turn))
    length = math.hypot(motion.dx, motion.dy)
    right, ahead = (round(each / (length or 1), 6) for each in start.local(end.at))
    if right and ahead:
        raise UnsupportedError
    return Option(leg.form, slide=(right, ahead), most=length)
