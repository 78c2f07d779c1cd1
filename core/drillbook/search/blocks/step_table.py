"""Every step that a block could take next, as columns of numbers.

In go a manoeuvre's forms and terms. Out comes a finite state machine. A state is a formation and a
count of the limited steps taken so far. A row of the table is one wording of one form, from one
state to another, with the motion that it makes and what that costs on open ground.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from drillbook.geometry.batched import Bools, Floats, Ints
from drillbook.geometry.motions import Slide
from drillbook.geometry.poses import angle_between
from drillbook.kit.movement.block_terms import BlockTerms, StepLimit, forms_in
from drillbook.kit.movement.blocks import BlockManoeuvre
from drillbook.kit.movement.legs import Leg
from drillbook.model.forms import Form, Step
from drillbook.model.pieces import Unit
from drillbook.orders.wordings import Wording, wordings
from drillbook.search.asking import Asker
from drillbook.search.base import UnsupportedError

_SHARES = np.linspace(0, 1, 91)
"""Where a step's cost is tabulated, as shares of its range."""

_MOST_STATES = 60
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
    costs: tuple[float, ...] | Floats = (0.0,) * len(_SHARES)
    allowed: tuple[bool, ...] | Bools = (True,) * len(_SHARES)
    before: int = 0
    after: int = 0
    """The formations in which it starts and ends."""


class State(NamedTuple):
    formation: int = 0
    counted: tuple[Form, ...] = ()
    """The steps taken that some limit counts, or that bring an `EndLimit` into force."""
    started: bool = False


class StepTable:
    """Row 0 is no step at all, and pads the shorter paths of a batch."""

    def __init__(
        self, asker: Asker, terms: BlockTerms, budget: float, cost: Callable[[Leg], float]
    ) -> None:
        assert isinstance(asker.manoeuvre, BlockManoeuvre)
        self._asker, self._leg, self._terms, self._cost = asker, asker.manoeuvre.leg, terms, cost
        self.budget = budget
        self.complete = True
        """Whether it holds every step that the rules allow."""
        self._limits = [limit for limit in terms.step_limits if terms.in_force(limit.rule)]
        self.formations = [asker.unit]
        self._options: dict[int, list[Option]] = {}
        self.states, self.options = [State()], [Option()]
        self.source, self.target = np.array(self._connect()).T
        self.slide_x, self.slide_y = self._column("slide").T
        self.centre_x, self.centre_y = self._column("centre").T
        self.jump_x, self.jump_y, self.jump_turn = self._column("jump").T
        self.spin, self.fixed, self.most = map(self._column, ("spin", "fixed", "most"))
        self.lifted = self._column("lifted")
        self.before, self.after = self._column("before"), self._column("after")
        self.slides = (self.slide_x != 0) | (self.slide_y != 0)
        self._costs, self._allowed = self._column("costs"), self._column("allowed")
        self._slopes = np.diff(self._costs, append=self._costs[:, -1:])
        self.range = np.maximum(self.most, 1e-9)
        self.follows = self.source == self.target[:, None]
        """For each row, the rows that may come next."""
        alike = [(option.form, option.spin, option.slide) for option in self.options]
        self.kind = np.array([alike.index(each) for each in alike])
        """The same for rows that are one wording in different states."""
        onward = self.follows & (self.fixed | (self.kind != self.kind[:, None]) | (self.spin != 0))
        self.may_slide = (onward & self.slides).any(1)
        self.may_turn = (onward & ~self.slides).any(1)
        self.turns_per_stop = max(1, int((self.follows & ~self.slides & ~self.fixed).sum(1).max()))
        opening = np.where(self.follows[0] & ~self.fixed, self._costs[:, 0], np.inf)
        self.standing_still = int(opening.argmin())
        """The row that is cheapest to write for an order that goes nowhere."""
        self.travels = self.slides | (self.centre_x != 0) | (self.centre_y != 0)
        headings = [limit for limit in self._limits if limit.heading is not None]
        if headings[1:]:
            raise UnsupportedError
        self.heading_limit = math.radians(headings[0].heading or 0) if headings else math.inf
        self.heading_spin = self.spin * self.of_forms(
            *forms_in(headings[0].steps if headings else ())
        )

    def of_forms(self, *forms: Form) -> Bools:
        """Which rows are of these forms."""
        return np.array([option.form in forms for option in self.options])

    def open_cost(self, steps: Ints, values: Floats) -> Floats:
        """What steps cost on open ground."""
        place = values * ((len(_SHARES) - 1) / self.range)[steps]
        whole = np.minimum(place.astype(np.intp), len(_SHARES) - 1)
        index = steps * len(_SHARES) + whole
        cost: Floats = self._costs.take(index) + self._slopes.take(index) * (place - whole)
        return cost

    def affordable(self, steps: Ints, money: Floats) -> Floats:
        """The largest values that cost no more than so much on open ground, or -1 if none does."""
        values = np.empty(len(steps))
        for step in np.flatnonzero(np.bincount(steps)).tolist():
            rows, costs = np.flatnonzero(steps == step), self._costs[step]
            values[rows] = np.interp(money[rows] + 1e-9, costs, _SHARES * self.most[step], left=-1)
        return values

    def allows(self, steps: Ints, values: Floats) -> Bools:
        """Whether the `check` on each step passes these values."""
        if self._allowed.all():
            return np.ones(len(steps), bool)
        place = np.clip(values / self.range[steps], 0, 1) * (len(_SHARES) - 1)
        low, high = np.floor(place).astype(np.intp), np.ceil(place).astype(np.intp)
        allowed: Bools = self._allowed[steps, low] & self._allowed[steps, high]
        return allowed

    def _column(self, name: str) -> Any:
        return np.array([getattr(option, name) for option in self.options])

    def _connect(self) -> list[tuple[int, int]]:
        """Find the states, the cheapest first. Each row's source and target are returned."""
        links, queue, seen = [(-1, 0)], [(0.0, 0)], set[int]()
        while queue:
            spent, source = heapq.heappop(queue)
            if source in seen:
                continue
            seen.add(source)
            for option, state in self._next(self.states[source], self.budget - spent):
                if state not in self.states:
                    if len(self.states) == _MOST_STATES:
                        self.complete = False
                        continue
                    self.states.append(state)
                self.options.append(option)
                links.append((source, target := self.states.index(state)))
                heapq.heappush(queue, (spent + option.costs[0], target))
        return links

    def _next(self, state: State, money: float) -> Iterator[tuple[Option, State]]:
        if money < 1e-9 and state.started and all(each.costs[-1] for each in self._options[0]):
            return
        argument = self._asker.manoeuvre.argument
        opens = argument if argument and argument.moves else None
        for option in self._options_of(state.formation):
            form = option.form
            assert form is not None
            if option.costs[0] > money + 1e-9 or (form.once and form in state.counted):
                continue
            if opens and (form is opens) == state.started:
                continue
            limits = [
                limit
                for limit in self._limits
                if form in forms_in(limit.steps) and (state.started or limit.first != "exempt")
            ]
            if any(_used_up(limit, state) for limit in limits):
                continue
            degrees = [limit.degrees for limit in limits if limit.degrees is not None]
            most = math.radians(min(degrees, default=math.inf))
            if option.fixed and abs(option.spin * option.most + option.jump[2]) > most + 1e-9:
                continue
            if option.spin and most < option.most - 1e-9:
                option = _cut_to(option, most)
            counts = form.once or any(limit.times is not None for limit in limits)
            counted = [*state.counted, form] if counts else list(state.counted)
            for end in self._terms.end_limits:
                if form in end.steps and not any(each in counted for each in end.steps):
                    counted.append(form if counts else end.steps[0])
            yield option, State(option.after, tuple(sorted(counted, key=id)), started=True)

    def _options_of(self, formation: int) -> list[Option]:
        if formation not in self._options:
            manoeuvre, given = self._asker.manoeuvre, self._asker.argument
            waived = [
                f for f, rule in manoeuvre.forbidden.items() if not self._terms.in_force(rule)
            ]
            found = [self._fixed(formation, given)] if given and given.form.moves else []
            for form in (*self._asker.forms, *(form for form in waived if form.moves)):
                for wording in wordings(form):
                    found += self._of_wording(formation, wording)
            self._options[formation] = [option for option in found if option]
        return self._options[formation]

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
        same = replace(two, most=one.most)
        if not one.most or not np.allclose(
            [*same.slide, *same.centre, same.spin, two.most],
            [*one.slide, *one.centre, one.spin, 2 * one.most],
        ):
            raise UnsupportedError

        def step(value: float) -> Step:
            return wording.step(round(value / one.most, 4))

        option = replace(one, step=step, fixed=False, before=formation, after=formation)
        return [self._priced(replace(option, most=self._range(option)), unit)]

    def _range(self, option: Option) -> float:
        """The largest value worth trying, in any state."""
        if not option.spin:
            return math.hypot(*self._asker.position.size)
        own = [each for each in self._limits if option.form in forms_in(each.steps)]
        degrees = [each.degrees for each in own if each.degrees and each.first != "exempt"]
        return math.radians(min(degrees, default=180))

    def _priced(self, option: Option, unit: Unit) -> Option:
        """An option with its costs and checks tabulated."""
        assert option.step
        assert option.form
        step, form, price = option.step, option.form, self._terms.price(option.form)

        def legs(shares: Floats) -> list[Leg]:
            return [self._leg(unit, step(max(1e-4, share * option.most))) for share in shares]

        declared = self._cost == self._terms.open_cost and not callable(price)
        if declared and (
            price in ("arc", "travel") or not isinstance(price, str) or not option.spin
        ):
            whole = self._cost(legs(_SHARES[-1:])[0])
            costs = whole * _SHARES if isinstance(price, str) else np.full(len(_SHARES), whole)
        elif declared:
            shares = _SHARES[::15]
            costs = np.polyval(np.polyfit(shares, list(map(self._cost, legs(shares))), 6), _SHARES)
            costs = np.maximum(costs - costs[0], 0)
        else:
            while option.most > 2 * self._asker.inch and not option.spin:
                if self._cost(legs(np.array([0.5]))[0]) <= self.budget:
                    break
                option = replace(option, most=option.most / 2)
            costs = np.interp(_SHARES, _SHARES[::3], list(map(self._cost, legs(_SHARES[::3]))))
            costs[0] *= costs[0] > 1e-3
            self.complete &= bool(np.allclose(np.diff(costs, 2), 0, atol=0.01))
        rising = np.maximum.accumulate(costs)
        self.complete &= bool(np.allclose(rising, costs, atol=1e-3))
        option = replace(option, costs=rising)
        if self._terms.checks(form):
            option = replace(option, allowed=np.array(list(map(self._terms.allows, legs(_SHARES)))))
            self.complete &= all(option.allowed)
        return option

    def _fixed(self, formation: int, step: Step) -> Option | None:
        unit = self.formations[formation]
        leg = self._leg(unit, step)
        if not self._terms.allows(leg) or (cost := self._cost(leg)) > self.budget + 1e-9:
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
        costs = np.full(len(_SHARES), cost)
        after = shapes.index(shape)
        return replace(option, step=lambda _: step, costs=costs, before=formation, after=after)


def _used_up(limit: StepLimit, state: State) -> bool:
    taken = sum(form in forms_in(limit.steps) for form in state.counted)
    too_many = limit.times is not None and taken >= limit.times
    return too_many or (limit.first == "only" and state.started)


def _cut_to(option: Option, most: float) -> Option:
    shares = _SHARES * most / option.most
    allowed = np.interp(shares, _SHARES, option.allowed) == 1
    return replace(
        option, most=most, costs=np.interp(shares, _SHARES, option.costs), allowed=allowed
    )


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
        radians = math.radians(motion.degrees)
        right, ahead = (round(each, 9) for each in start.local(motion.centre))
        return Option(
            leg.form, centre=(right, ahead), spin=math.copysign(1, radians), most=abs(radians)
        )
    length = math.hypot(motion.dx, motion.dy)
    right, ahead = (round(each / (length or 1), 6) for each in start.local(end.at))
    if right and ahead:
        raise UnsupportedError
    return Option(leg.form, slide=(right, ahead), most=length)
