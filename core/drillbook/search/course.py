"""Many orders followed at once, step by step, over the ground round a unit."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from drillbook.model.forms import Step
from drillbook.model.ruling import Ruling
from drillbook.search.cancellation import poll
from drillbook.search.gaits import Formation, Gait
from drillbook.search.going import Going, edges
from drillbook.search.habits import Habits
from drillbook.search.obstacles import SHORT, Body, Bools, Floats, Ints, Obstacles, Poses, front_of
from drillbook.search.stretches import Stretches

MOST_STEPS = 10
X, Y, HEADING, COST, STATE, SWUNG, SINCE_PAUSE, DEPTH, VALUES = range(9)
NOTHING = 5e-4
"""A step with a smaller number than this is left out."""

Nodes = Floats
"""Orders so far, one to a column. The rows from `VALUES` on hold the numbers of their steps.

`SINCE_PAUSE` is the distance gone since a turn that needs a pause after it, or -1.
"""

Price = Callable[[Ints, Floats], Floats]
_SAMPLES_OF_A_TURN = (0.1, 0.3, 0.5, 0.7, 0.9)


class State(NamedTuple):
    """The gaits of an order so far, and the formation that they leave."""

    formation: Formation
    gaits: tuple[Gait, ...]


def poses(nodes: Nodes, quarters: int = 0) -> Poses:
    return Poses(nodes[X], nodes[Y], nodes[HEADING] + quarters * math.pi / 2)


def shifted(start: Poses, right: float, ahead: float) -> tuple[Floats, Floats]:
    sin, cos = np.sin(start.heading), np.cos(start.heading)
    return start.x + right * cos + ahead * sin, start.y - right * sin + ahead * cos


def after(start: Poses, gait: Gait, values: Floats) -> Poses:
    """Where a step leaves each pose."""
    if gait.kind == "slide":
        way = start.heading + gait.quarters * math.pi / 2
        return Poses(start.x + values * np.sin(way), start.y + values * np.cos(way), start.heading)
    if gait.kind == "fixed":
        turned = start.heading + math.radians(gait.shift.facing)
        return Poses(*shifted(start, *gait.shift.at), turned)
    heading, (right, ahead) = start.heading + gait.sign * np.radians(values), gait.centre
    if not (right or ahead):
        return Poses(start.x, start.y, heading)
    return Poses(*shifted(Poses(*shifted(start, right, ahead), heading), -right, -ahead), heading)


class Course:
    """A stepped manoeuvre over one going, by the rules that its habits show."""

    def __init__(self, habits: Habits, going: Going, span: float, *, edged: bool = True) -> None:
        self.habits, self.budget, self.span = habits, going.budget, span
        asker = habits.asker
        around = span + asker.unit.width + asker.unit.depth
        beyond = edges(asker.position.size, asker.start.at, around) if edged else []
        self.during = Obstacles([*going.units, *going.closed, *beyond])
        self._by_kind = {kind: Obstacles(it) for kind, it in going.terrain.items() if it}
        self.ends = Obstacles([*going.ends, *beyond])
        self._squares = False
        self.states = [State(habits.first, ())]
        self._following: dict[tuple[int, Gait], int] = {}
        rates = sorted({1.0, *(effect.rate for _, effect in going.slow)})
        self._slow = [
            (rate - slower, pieces[0], Obstacles(s for piece in pieces for s in piece.ground))
            for slower, rate in pairwise(rates)
            if (pieces := [piece for piece, effect in going.slow if effect.rate >= rate])
        ]
        self._tolls = [(e.toll, Obstacles(piece.ground)) for piece, e in going.slow if e.toll]
        sweeps = [habits.sweep(gait) for gait in habits.first.gaits]
        self._front_only = any(sweep.front and not sweep.lands for sweep in sweeps)

    @property
    def exact(self) -> bool:
        """Whether its costs are exact, as they are where no terrain adds to them."""
        return not (self._slow or self._tolls)

    def start(self) -> Nodes:
        nodes, (x, y, facing) = np.zeros((VALUES + MOST_STEPS, 1)), self.habits.asker.start
        nodes[[X, Y, HEADING, SINCE_PAUSE], 0] = x, y, math.radians(facing), -1
        body = self.habits.first.body
        nodes[COST] = sum(toll * ground.meets(poses(nodes), body) for toll, ground in self._tolls)
        return nodes

    def judged(self, node: Floats, *, any_facing: bool, plainest: bool = True) -> Ruling:
        """The ruling on one node's order.

        Where no model may go too far, a unit gets furthest by facing as it started, so with
        `any_facing` it may turn back at the end. Unless it must be the `plainest`, that is tried
        first once it has been needed.
        """
        square = self._squaring_up(node) if any_facing else None
        if square is None:
            return self._ruling(node)
        if self._squares and not plainest:
            ruling = self._ruling(node, square)
            return self._ruling(node) if any(b.obstacle for b in ruling.breaches) else ruling
        if (plain := self._ruling(node)).legal or not (ruling := self._ruling(node, square)).legal:
            return plain
        self._squares = True
        return ruling

    def _ruling(self, node: Floats, *more: Step) -> Ruling:
        """An order that is refused by a hair is written again with more digits."""
        for digits in (3, 7):
            steps = self._steps(node, digits) or self.habits.standing()
            ruling = self.habits.asker.judge([*steps, *more])
            misses = [abs((each.measured or 0) - (each.limit or 1)) for each in ruling.breaches]
            if not misses or max(misses) > 0.005:
                break
        return ruling

    def _steps(self, node: Floats, digits: int) -> list[Step]:
        facing, steps = self.habits.asker.start.facing, []
        for gait, value in zip(self.states[int(node[STATE])].gaits, node[VALUES:], strict=False):
            steps.append(gait.step(float(value), facing, digits))
            facing += gait.sign * value if gait.kind == "turn" else gait.shift.facing
        return steps

    def _squaring_up(self, node: Floats) -> Step | None:
        """A free turn on the spot that leaves an order square to the way that the unit faced."""
        state, start = self.states[int(node[STATE])], self.habits.asker.start.facing
        turn = (start - math.degrees(node[HEADING]) + 90) % 180 - 90
        for gait in state.formation.gaits:
            free = gait.kind == "turn" and not any(gait.centre) and not gait.costs.any()
            if free and gait.sign * turn > NOTHING and self.habits.allows(state.gaits, gait):
                return gait.step(abs(turn), math.degrees(node[HEADING]))
        return None

    def by_formation(self, nodes: Nodes) -> Iterator[tuple[Formation, Nodes]]:
        states = nodes[STATE].astype(np.intp)
        found = dict.fromkeys(self.states[n].formation for n in _present(states))
        for formation in found:
            its = np.array([state.formation is formation for state in self.states])
            yield formation, nodes if len(found) == 1 else nodes[:, its[states]]

    def may_take(self, nodes: Nodes, gait: Gait) -> Bools:
        return self._states_after(nodes, gait) >= 0

    def clear(self, nodes: Nodes, body: Body) -> Bools:
        """Whether each order may end where it is."""
        far_enough: Bools = nodes[COST] >= self.habits.least - 1e-9
        return ~self.ends.meets(poses(nodes), body) & far_enough

    def ending(self, nodes: Nodes) -> Nodes:
        """Those orders that may end where they are."""
        kept = (some[:, self.clear(some, each.body)] for each, some in self.by_formation(nodes))
        return np.hstack([nodes[:, :0], *kept])

    def room(self, nodes: Nodes, gait: Gait, body: Body, budget: float) -> Floats:
        """The largest number that a step may have after each order. Negative if it has none."""
        poll()
        most: Floats = gait.afford(budget - nodes[COST])
        if gait.kind == "slide":
            most = np.minimum(most, 2 * self.span)
            mover = front_of(body) if self._front_only and not gait.quarters else body
            return self.during.room(poses(nodes, gait.quarters), most, along(mover, gait))
        if gait.kind == "fixed":
            if self.habits.sweep(gait).body:
                room = self.during.turning_room(poses(nodes), gait.centre, gait.sign, body)
                most[np.degrees(room) < abs(gait.shift.facing)] = -1
            return most
        swing, sweep = self.habits.swing(gait), self.habits.sweep(gait)
        np.minimum(most, swing.limit - nodes[SWUNG] * (gait.sign if swing.net else 1), out=most)
        live = np.flatnonzero(most > 0)
        turning = poses(nodes[:3, live])
        swept = [(self.during, body if sweep.body else front_of(body))] * (
            sweep.body or sweep.front
        )
        for kind, obstacles in () if sweep.body else self._by_kind.items():
            swept += [(obstacles, body)] * self.habits.sweep(gait, kind).body
        for obstacles, mover in swept:
            room = obstacles.turning_room(turning, gait.centre, gait.sign, mover)
            most[live] = np.minimum(most[live], np.degrees(room))
        owing = live[nodes[SINCE_PAUSE, live] >= 0]
        for share in (0.0, 1.0, 0.5):
            if len(owing):
                x, y, heading = poses(nodes[:3, owing])
                back = share * nodes[SINCE_PAUSE, owing]
                there = Poses(x - back * np.sin(heading), y - back * np.cos(heading), heading)
                owing = owing[self.during.meets(there, body)]
        most[owing] = -1
        return most

    def furthest(self, nodes: Nodes, gait: Gait, body: Body) -> Floats:
        """The room for a step, with a slide cut to what is left after paying for the ground."""
        high: Floats = self.room(nodes, gait, body, self.budget).clip(0)
        if self.exact or gait.kind != "slide":
            return high
        price, left = self.price(nodes, gait, body, high), self.budget - nodes[COST] + 1e-9
        dear = np.flatnonzero(price(np.arange(len(high)), high) > left)
        low, top = np.zeros(len(dear)), high[dear]
        for _ in range(12 if len(dear) else 0):
            middle = (low + top) / 2
            paid = price(dear, middle) <= left[dear] - SHORT
            low, top = np.where(paid, middle, low), np.where(paid, top, middle)
        high[dear] = low
        return high

    def price(self, nodes: Nodes, gait: Gait, body: Body, most: Floats) -> Price:
        """What a slide costs, for any lengths up to `most` after any of some orders."""
        start, mover = poses(nodes, gait.quarters), along(body, gait)
        slow = [(by, Stretches(it.spans(start, most, mover), most)) for by, _, it in self._slow]
        tolls = [(toll, Stretches(it.spans(start, most, mover), most)) for toll, it in self._tolls]

        def price(which: Ints, length: Floats) -> Floats:
            extra = sum(by * each.length(which, length) for by, each in slow)
            paid = sum(toll * each.begun(which, length) for toll, each in tolls)
            return gait.cost(length) + extra + paid

        return price

    def made(self, nodes: Nodes, gait: Gait, body: Body, values: Floats) -> Nodes:
        """Some orders with one more step each. Nothing is checked."""
        new, start = nodes.copy(), poses(nodes)
        new[X], new[Y], new[HEADING] = after(start, gait, values)
        everyone = np.arange(len(values))
        if gait.kind == "slide":
            new[COST] += self.price(nodes, gait, body, values)(everyone, values)
            new[SINCE_PAUSE] += values * (nodes[SINCE_PAUSE] >= 0)
        else:
            new[COST] += self._turning_cost(start, gait, body, values)
            new[SINCE_PAUSE] = 0 if self.habits.sweep(gait).pauses else -1
            if (swing := self.habits.swing(gait)).limit < math.inf:
                new[SWUNG] += values * (gait.sign if swing.net else 1)
        new[STATE] = self._states_after(nodes, gait)
        new[VALUES + nodes[DEPTH].astype(np.intp), everyone] = values
        new[DEPTH] += 1
        return new

    def lands(self, nodes: Nodes, gait: Gait, body: Body) -> Bools:
        """Whether there is room for the unit where a step has just left it."""
        sweep = self.habits.sweep(gait)
        if gait.kind == "slide" or sweep.body or not sweep.lands:
            return np.ones(nodes.shape[1], bool)
        return ~self.during.meets(poses(nodes), self.body_after(gait, body))

    def body_after(self, gait: Gait, body: Body) -> Body:
        return self.habits.formation(gait.into).body if gait.into else body

    def follow(
        self, nodes: Nodes, gait: Gait, body: Body, values: Floats, budget: float
    ) -> tuple[Nodes, Bools]:
        """Those of some orders that can take one more step, having taken it, and which they are."""
        kept = np.abs(values) < NOTHING
        going = np.flatnonzero(
            (values >= NOTHING) & gait.takes(values) & self.may_take(nodes, gait)
        )
        if len(going):
            going = going[values[going] <= self.room(nodes[:, going], gait, body, budget) + 1e-6]
        if not len(going):
            return nodes[:, kept], kept
        made = self.made(nodes[:, going], gait, body, values[going])
        kept[going] = (made[COST] <= budget + 1e-6) & self.lands(made, gait, body)
        nodes = nodes.copy()
        nodes[:, going] = made
        return nodes[:, kept], kept

    def _turning_cost(self, start: Poses, gait: Gait, body: Body, values: Floats) -> Floats:
        cost = gait.cost(values)
        slow = [
            (by, ground)
            for by, piece, ground in self._slow
            if gait.kind == "turn" and self.habits.slowed(gait, piece)
        ]
        rate = np.ones(len(values))
        for share in _SAMPLES_OF_A_TURN if slow else ():
            there = after(start, gait, values * share)
            for by, ground in slow:
                rate += by * ground.meets(there, body) / len(_SAMPLES_OF_A_TURN)
        total: Floats = cost * rate
        for toll, ground in self._tolls if gait.kind == "turn" and any(gait.centre) else ():
            entered = ground.meets(after(start, gait, values), front_of(body))
            total += toll * (entered & ~ground.meets(start, body))
        return total

    def _states_after(self, nodes: Nodes, gait: Gait) -> Ints:
        states: Ints = nodes[STATE].astype(np.intp)
        table: Ints = np.full(len(self.states), -1)
        for state in _present(states):
            if (state, gait) not in self._following:
                self._following[state, gait] = self._state_after(self.states[state], gait)
            table[state] = self._following[state, gait]
        return table[states]

    def _state_after(self, state: State, gait: Gait) -> int:
        gaits = state.gaits
        if len(gaits) == MOST_STEPS or gait not in state.formation.gaits:
            return -1
        if (gaits and gaits[-1] is gait and gait.kind == "slide") or not self.habits.allows(
            gaits, gait
        ):
            return -1
        formation = self.habits.formation(gait.into) if gait.into else state.formation
        self.states.append(State(formation, (*gaits, gait)))
        return len(self.states) - 1


def along(body: Body, gait: Gait) -> Body:
    return [box.seen_along(gait.quarters) for box in body]


def _present(states: Ints) -> list[int]:
    present: list[int] = np.flatnonzero(np.bincount(states)).tolist()
    return present
