"""Batches of steps taken on the table: how far each can go, where that leads and what it costs."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from drillbook.geometry.batched import Bools, Floats, Ints, Turns
from drillbook.kit.movement.block_terms import BlockTerms
from drillbook.kit.movement.legs import Leg
from drillbook.kit.movement.terms import KeepClear
from drillbook.search.asking import Asker
from drillbook.search.blocks.step_table import StepTable
from drillbook.search.blocks.surroundings import Obstacles, Poses, Surroundings

MOST_STEPS = 9
"""The longest order that is looked for."""

SHORT = 0.003
"""A step that something stops is cut this much shorter, so that rounding cannot make it illegal."""


class MoveModel:
    """One move of one block in one position: its steps, and what binds each of them."""

    def __init__(
        self, asker: Asker, terms: BlockTerms, budget: float, cost: Callable[[Leg], float]
    ) -> None:
        self.asker, self.budget = asker, budget
        self.table = table = StepTable(asker, terms, budget, cost)
        self.opening_toll = sum(terms.opening_tolls(asker.unit).values())
        rates = [term.times for term in terms.terrain_costs]
        self.least_rate = min([1.0, *rates])
        self.speed, self.free = _top_speed(table)
        paid = budget * self.speed / self.least_rate if self.speed else 0.0
        self.span = min(paid + self.free, math.hypot(*asker.position.size))
        self.near = near = Surroundings(terms, table.formations, self.span)
        bound: dict[tuple[str, tuple[KeepClear, ...]], Bools] = {}
        for form in {option.form: None for option in table.options if option.form}:
            rows = table.of_forms(form)
            jumps = rows & table.lifted
            for part in ("whole", "front", "end"):
                own = tuple(
                    each for each in terms.clearances if terms.part_bound(each, form) == part
                )
                for key, more in (((part, own), rows & ~jumps), (("end", own), jumps)):
                    if own and more.any():
                        bound[key] = bound.get(key, more) | more
        built = [
            (part, rows, near.obstacles(own, front=part == "front"))
            for (part, own), rows in bound.items()
        ]
        self.on_the_way = [(rows, each) for part, rows, each in built if each and part != "end"]
        self.after_steps = [(rows, each) for part, rows, each in built if each and part == "end"]
        pauses = [term for term in terms.clearances if term.when == "between"]
        self.at_pauses = near.obstacles(pauses)
        self.needs_pause = table.of_forms(*(form for term in pauses for form in term.steps))
        self.needs_pause &= bool(self.at_pauses)
        self.slow, self.tolled = near.costly(tolls=False), near.costly(tolls=True)
        self.measured = np.array(
            [
                bool(o.form and isinstance(terms.price(o.form), str) and o.costs[-1])
                for o in table.options
            ]
        )
        self._limited = [
            (
                limit,
                np.array(
                    [
                        not limit.steps or any(f in limit.steps for f in s.counted)
                        for s in table.states
                    ]
                ),
            )
            for limit in near.end_limits
        ]

    def step_intrusion(self, poses: Poses, steps: Ints, values: Floats) -> Floats:
        """How far from legal it is to end steps with these values, in these poses, and go on."""
        found = 1.0 - self.table.allows(steps, values)
        for bound, obstacles in self.after_steps:
            rows = np.flatnonzero(bound[steps])
            found[rows] += obstacles.depth(poses.take(rows))
        return found

    def end_intrusion(
        self, poses: Poses, steps: Ints, left_behind: Ints, *, surely: bool
    ) -> Floats:
        """How far from legal it is to end an order in these poses, after these last steps."""
        found = self.near.intrusion(poses, left_behind)
        for limit, binds in self._limited:
            rows = np.flatnonzero(binds[self.table.target[steps]])
            found[rows] += self.near.overreach(limit, poses.take(rows), surely=surely)
        return found

    def pause_distance(self, poses: Poses) -> Floats:
        """How far straight ahead of each pose the whole block is first clear."""
        distance = np.zeros(len(poses.x), np.float32)
        if self.at_pauses and len(distance):
            box, _, enters, leaves = self.at_pauses.on_slides(poses, distance + 2 * self.asker.size)
            while (inside := (enters < distance[box]) & (distance[box] < leaves)).any():
                np.maximum.at(distance, box[inside], leaves[inside] + np.float32(SHORT))
        return distance


class Stretches(NamedTuple):
    """For each sweep, the values at which some extra cost starts and ends, and how much it is."""

    start: Floats
    end: Floats
    extra: Floats


class Sweeps:
    """Steps from poses. Each may have any value up to its `limit`, and none if that is negative."""

    def __init__(self, model: MoveModel, start: Poses, steps: Ints, most: Floats) -> None:
        self.model, self.start, self.steps = model, start, steps
        table = model.table
        sin, cos = np.sin(start.heading), np.cos(start.heading)

        def on_table(right: Floats, ahead: Floats) -> tuple[Floats, Floats]:
            right, ahead = right[steps], ahead[steps]
            return right * cos + ahead * sin, ahead * cos - right * sin

        x, y = on_table(table.centre_x + table.jump_x, table.centre_y + table.jump_y)
        self.centre_x, self.centre_y, self.spin = start.x + x, start.y + y, table.spin[steps]
        self.along_x, self.along_y = on_table(table.slide_x, table.slide_y)
        self.radius = np.hypot(table.centre_x, table.centre_y)[steps]
        self.bearing = start.heading + np.arctan2(-table.centre_x, -table.centre_y)[steps]
        self.heading = start.heading + table.jump_turn[steps]
        self._way = np.arctan2(table.slide_x, table.slide_y)[steps]
        places = (self.centre_x, self.centre_y, self.along_x, self.along_y, self.radius)
        self._motions = np.array([*places, self.bearing, self.heading, self.spin], np.float32)
        self._formations = table.after[steps]
        self.limit: Floats = most.astype(np.float32)
        for bound, obstacles in model.on_the_way:
            row, _, enters = self._first_contacts(obstacles, bound[steps])
            np.minimum.at(self.limit, row, enters)
        self.stopped = self.limit < most - 1e-5
        self._slow = self._slow_stretches() if model.slow else None
        self._tolls = self._toll_stretches() if model.tolled else None

    def poses(self, rows: Ints, values: Floats) -> Poses:
        """Where some of the steps lead, with these values."""
        x, y, east, north, radius, bearing, heading, spin = self._motions.take(rows, axis=1)
        turned = spin * values
        return Poses(
            x + east * values + radius * np.sin(bearing + turned),
            y + north * values + radius * np.cos(bearing + turned),
            heading + turned,
            self._formations[rows],
        )

    def costs(self, rows: Ints, values: Floats) -> Floats:
        """What some of the steps cost, with these values."""
        cost = self.model.table.open_cost(self.steps[rows], values)
        if self._slow:
            start, end, extra = (each.take(rows, axis=1) for each in self._slow)
            cost *= 1 + (extra * (np.clip(values, start, end) - start)).sum(0) / (values + 1e-9)
        if self._tolls:
            start, _, toll = (each.take(rows, axis=1) for each in self._tolls)
            cost += (toll * (values > start)).sum(0)
        return cost

    def spend_at_most(self, money: Floats) -> None:
        """Cut each limit to what so much will buy, and keep short of whatever stops it."""
        self.limit -= SHORT * self.stopped / np.where(self.spin, 2 * self.model.asker.size, 1)
        if not (self._slow or self._tolls):
            return
        every = np.flatnonzero(self.limit > 0)
        rows = every[self.costs(every, self.limit[every]) > money[every] + 1e-5]
        low, step = np.zeros(len(rows)), self.limit[rows]
        for _ in range(11 if len(rows) else 0):
            step = step / 2
            low += step * (self.costs(rows, low + step) <= money[rows])
        self.limit[rows] = low

    def edges_of(self, obstacles: Obstacles) -> tuple[Ints, Floats]:
        """The rows and values at which a slide is just clear of something, before it or after."""
        rows = np.flatnonzero(self.model.table.slides[self.steps] & (self.limit > 0))
        found = obstacles.on_slides(self.start.take(rows), self.limit[rows], self._way[rows])
        rows = np.tile(rows[found.box], 2)
        values = np.concatenate([found.enters - SHORT, found.leaves + SHORT])
        on_the_way = (values > 0) & (values < self.limit[rows])
        return rows[on_the_way], values[on_the_way]

    def _first_contacts(self, obstacles: Obstacles, chosen: Bools) -> tuple[Ints, Ints, Floats]:
        """Each row, piece and value at which they meet. It is negative if they overlap already."""
        rows = np.flatnonzero(chosen & (self.limit >= 0))
        turns = self.spin[rows] != 0
        length = np.where(turns, 0, self.limit[rows])
        box, piece, enters, _ = obstacles.on_slides(self.start.take(rows), length, self._way[rows])
        if not turns.any():
            return rows[box], piece, enters
        turning = rows[turns]
        other, met, angle = obstacles.on_turns(self.start.take(turning), self._turns(turning, 1))
        row = np.concatenate([rows[box], turning[other]])
        return row, np.concatenate([piece, met]), np.concatenate([enters, angle])

    def _turns(self, rows: Ints, way: int) -> Turns:
        return Turns(
            self.centre_x[rows], self.centre_y[rows], way * self.spin[rows], self.limit[rows]
        )

    def _slow_stretches(self) -> Stretches | None:
        """A block is taken to be in a piece from its first contact with it to its last."""
        slow, count = self.model.slow, len(self.steps)
        chosen = self.model.measured[self.steps] & (self.limit > 0)
        start = np.full((len(slow.pieces), count), np.inf, np.float32)
        end = start.copy()
        row, piece, enters = self._first_contacts(slow, chosen)
        np.minimum.at(start, (piece, row), enters)
        rows = np.flatnonzero((start < self.limit).any(0))
        if not len(rows):
            return None
        # Its last contact is its first when the step is run backwards from its limit.
        last, turns = self.poses(rows, self.limit[rows]), self.spin[rows] != 0
        length = np.where(turns, 0, self.limit[rows])
        box, piece, enters, _ = slow.on_slides(last, length, self._way[rows] + math.pi)
        np.minimum.at(end, (piece, rows[box]), enters)
        if len(turning := rows[turns]):
            back = self._turns(turning, -1)
            box, piece, angle = slow.on_turns(last.take(np.flatnonzero(turns)), back)
            np.minimum.at(end, (piece, turning[box]), angle)
        limit = np.maximum(self.limit, 0)
        start = np.clip(start, 0, limit)
        end = np.maximum(limit - np.maximum(end, 0), start)
        return _dearest_stretches(start, end, slow.pieces.label)

    def _toll_stretches(self) -> Stretches:
        tolled = self.model.tolled
        start = np.full((len(tolled.pieces), len(self.steps)), np.inf, np.float32)
        row, piece, enters = self._first_contacts(tolled, self.model.measured[self.steps])
        np.minimum.at(start, (piece, row), enters)
        return Stretches(start, start, tolled.pieces.label[:, None] * (start >= 0))


def _dearest_stretches(start: Floats, end: Floats, rates: Floats) -> Stretches:
    """Stretches that may overlap, as ones that add up to the dearest rate at each value."""
    found, below = [], 1.0
    for rate in np.unique(rates).tolist():
        chosen = rates >= rate
        order = np.argsort(start[chosen], axis=0)
        first, last = (np.take_along_axis(each[chosen], order, 0) for each in (start, end))
        last = np.maximum.accumulate(last)
        first[1:] = np.maximum(first[1:], last[:-1])
        used = (last > first).any(1)
        found.append(
            (first[used], last[used], np.full(first[used].shape, rate - below, np.float32))
        )
        below = rate
    return Stretches(*map(np.concatenate, zip(*found, strict=True)))


def _top_speed(table: StepTable) -> tuple[float, float]:
    """The most that the centre can go for each unit of cost, and in all for nothing."""
    steps = np.arange(len(table.options))[:, None]
    values = table.most[:, None] * np.where(table.fixed[:, None], 1, np.linspace(0.01, 1, 30))
    gone = values * table.slides[:, None] + np.hypot(table.jump_x, table.jump_y)[:, None]
    gone += (
        2 * np.hypot(table.centre_x, table.centre_y)[:, None] * np.sin(values.clip(0, math.pi) / 2)
    )
    costs = table.open_cost(steps, values)
    free = costs < 1e-6
    return float((gone / np.where(free, np.inf, costs)).max()), MOST_STEPS * float(
        (gone * free).max()
    )
