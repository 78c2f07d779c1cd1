"""Every step that a block could take next, as columns of numbers.

In go a manoeuvre's forms and terms. Out comes a finite state machine. A state is a formation and a
count of the limited steps taken so far. A row of the table is one wording of one form, from one
state to another, with the motion that it makes and what that costs on open ground.
"""

import heapq
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from drillbook.geometry.batched import Bools, Floats, Ints
from drillbook.kit.movement.block_terms import BlockTerms, forms_in
from drillbook.kit.movement.legs import Leg
from drillbook.model.forms import Form
from drillbook.search.blocks.step_options import SHARES, Option, StepOptions
from drillbook.search.interface import UnsupportedError
from drillbook.search.move_context import MoveContext

_MOST_STATES = 60


class State(NamedTuple):
    formation: int = 0
    counted: tuple[Form, ...] = ()
    """The steps taken that some limit counts, or that bring an `EndLimit` into force."""
    started: bool = False
    sides: frozenset[tuple[int, int]] = frozenset()
    """The id of each `one_way` limit that has had a step, with that step's sign."""


class StepTable:
    """Row 0 is no step at all, and pads the shorter paths of a batch."""

    def __init__(
        self, context: MoveContext, terms: BlockTerms, budget: float, cost: Callable[[Leg], float]
    ) -> None:
        self._argument, self._terms, self._budget = context.manoeuvre.argument, terms, budget
        self._choices = StepOptions(context, terms, budget, cost)
        self.states, self.options = [State()], [Option()]
        self.source, self.target = np.array(self._connect()).T
        self.formations = self._choices.formations
        self.complete = self._choices.complete and len(self.states) < _MOST_STATES
        """Whether it holds every step that the rules allow."""
        self.slide_x, self.slide_y = self._column("slide").T
        self.centre_x, self.centre_y = self._column("centre").T
        self.jump_x, self.jump_y, self.jump_turn = self._column("jump").T
        self.spin, self.fixed, self.most = map(self._column, ("spin", "fixed", "most"))
        self.lifted, self.before, self.after = map(self._column, ("lifted", "before", "after"))
        x, y = self.centre_x, self.centre_y
        round_centre = (x + self.jump_x, y + self.jump_y, np.hypot(x, y), np.arctan2(-x, -y))
        way = np.arctan2(self.slide_x, self.slide_y)
        self.motions = np.array([*round_centre, self.jump_turn, self.spin, way], np.float32)
        self.slides = (self.slide_x != 0) | (self.slide_y != 0)
        self._costs, self._allowed = self._column("costs"), self._column("allowed")
        self._slopes = np.diff(self._costs, append=self._costs[:, -1:])
        self._range = np.maximum(self._column("range"), self.most + 1e-9)
        self.follows = self.source == self.target[:, None]
        """For each row, the rows that may come next."""
        alike = [(option.form, option.spin, option.slide) for option in self.options]
        self.kind = np.array([alike.index(each) for each in alike])
        """The same for rows that are one wording in different states."""
        pivots = [(each.form, each.centre) if each.spin else None for each in self.options]
        about = np.array([pivots.index(each) for each in pivots])
        self.undoes = (about == about[:, None]) & (self.spin * self.spin[:, None] < 0) & ~self.fixed
        """For each row, the rows that only turn it back the way that it came."""
        same_kind = self.kind == self.kind[:, None]
        self.onward = self.follows & ~same_kind & ~self.undoes
        """For each row, the rows that may come next and do something else."""
        self.may_slide = (self.follows & self.slides & (self.fixed | self.onward)).any(1)
        self.may_turn = (self.follows & ~self.slides).any(1)
        """For each row, whether a slide can usefully follow it, and whether anything else can."""
        self.takes_one_step = not (self.may_slide | self.may_turn)[1:].any()
        self.may_repeat = (self.follows & same_kind).any(1) & (self.spin != 0)
        """For each row, whether it is a turn that can be taken again at once."""
        self.has_set_steps = bool(self.fixed[1:].any())
        """Whether any step takes no number, as a turn about does."""
        self.always_written = self.fixed | self.of_forms(*filter(None, [self._argument]))
        self.always_written[0] = False
        self.turns_per_stop = max(1, int((self.follows & ~self.slides & ~self.fixed).sum(1).max()))
        opening = np.where(self.follows[0] & ~self.fixed, self._costs[:, 0], np.inf)
        self.standing_still = int(opening.argmin())
        """The row that is cheapest to write for an order that goes nowhere."""
        turns, free = (self.spin != 0) & ~self.fixed, self._costs[:, -1] == 0
        self.paid_turns, self.turns_freely = turns & ~free, bool((turns & free).any())
        after_any_slide = self.follows[self.slides & (self.source == self.target)]
        self.steers_freely = bool((after_any_slide & turns & free).any())
        """Whether it can turn for nothing all along its way, and not only once."""
        self.travels = self.slides | (x != 0) | (y != 0)
        headings = [limit for limit in self._terms.limits_in_force if limit.heading is not None]
        if headings[1:]:
            raise UnsupportedError
        self.heading_limit = min([math.inf, *(math.radians(h.heading or 0) for h in headings)])
        self.heading_spin = self.spin * self.of_forms(*(headings and forms_in(headings[0].steps)))
        self.heading_spin[self.source == 0] *= all(each.first != "exempt" for each in headings)

    def of_forms(self, *forms: Form) -> Bools:
        """Which rows are of these forms."""
        return np.array([option.form in forms for option in self.options])

    def are_at_their_most(self, steps: Ints, values: Floats) -> Bools:
        """Whether each step has gone as far as one step may."""
        return np.asarray(values > self.most[steps] - 1e-4)

    def open_cost(self, steps: Ints, values: Floats) -> Floats:
        """What steps cost on open ground."""
        place = values * ((len(SHARES) - 1) / self._range)[steps]
        whole = np.minimum(place.astype(np.intp), len(SHARES) - 1)
        index = steps * len(SHARES) + whole
        return np.asarray(self._costs.take(index) + self._slopes.take(index) * (place - whole))

    def affordable(self, steps: Ints, money: Floats) -> Floats:
        """The largest values that cost no more than so much on open ground, or -1 if none does."""
        # With each row's costs raised above the last's, one lookup serves them all.
        raised = np.arange(len(self._costs)) * (self._costs.max() + 1)
        spent = np.minimum(money + 1e-9, self._costs[:, -1][steps])
        costs, values = self._costs + raised[:, None], SHARES * self._range[:, None]
        most = np.interp(spent + raised[steps], costs.ravel(), values.ravel())
        return np.where(spent < self._costs[:, 0][steps], -1, np.minimum(most, self.most[steps]))

    def allows(self, steps: Ints, values: Floats) -> Bools:
        """Whether the `check` on each step passes these values."""
        if self._allowed.all():
            return np.ones(len(steps), bool)
        place = np.clip(values / self._range[steps], 0, 1) * (len(SHARES) - 1)
        low, high = np.floor(place).astype(np.intp), np.ceil(place).astype(np.intp)
        return np.asarray(self._allowed[steps, low] & self._allowed[steps, high])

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
            for option, state in self._next(self.states[source], self._budget - spent):
                if state not in self.states:
                    if len(self.states) == _MOST_STATES:
                        continue
                    self.states.append(state)
                self.options.append(option)
                links.append((source, target := self.states.index(state)))
                heapq.heappush(queue, (spent + option.costs[0], target))
        return links

    def _next(self, state: State, money: float) -> Iterator[tuple[Option, State]]:
        if money < 1e-9 and state.started and all(each.costs[-1] for each in self._choices.of(0)):
            return
        opens = self._argument if self._argument and self._argument.moves else None
        for option in self._choices.of(state.formation):
            form = option.form
            assert form is not None
            side = option.step(1).sign if option.step else 0
            if option.costs[0] > money + 1e-9 or (form.once and form in state.counted):
                continue
            if opens and (form is opens) == state.started:
                continue
            limits = [each for each in self._terms.limits_in_force if form in forms_in(each.steps)]
            limits = [each for each in limits if state.started or each.first != "exempt"]
            sides = state.sides | {(id(each), side) for each in limits if each.one_way}
            late = state.started and any(each.first == "only" for each in limits)
            counts = [(each, each.times) for each in limits if each.times is not None]
            used_up = (sum(map(state.counted.count, forms_in(t.steps))) >= n for t, n in counts)
            if len(dict(sides)) < len(sides) or late or any(used_up):
                continue
            degrees = [limit.degrees for limit in limits if limit.degrees is not None]
            most = math.radians(min(degrees, default=math.inf))
            if option.fixed and abs(option.spin * option.most + option.jump[2]) > most + 1e-9:
                continue
            if option.spin and most < option.most - 1e-9:
                option = replace(option, most=most)
            counted = [*state.counted, form] if counts or form.once else list(state.counted)
            for end in self._terms.end_limits:
                if form in end.steps and not any(each in counted for each in end.steps):
                    counted.append(end.steps[0])
            yield option, State(option.after, tuple(sorted(counted, key=id)), True, sides)
