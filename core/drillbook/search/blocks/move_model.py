"""A block's move made ready for searching: its table of steps, and what binds each of them."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from drillbook.geometry.batched import Bools, Floats, Ints
from drillbook.kit.movement.block_terms import BlockTerms
from drillbook.kit.movement.legs import Leg
from drillbook.kit.movement.terms import KeepClear, count_crossings
from drillbook.search.blocks.step_table import StepTable
from drillbook.search.blocks.surroundings import Obstacles, Poses, Surroundings
from drillbook.search.move_context import MoveContext

MOST_STEPS = 9
"""The longest order that is looked for."""

SHORT = 0.003
"""A step that something stops is cut this much shorter, so that rounding cannot make it illegal."""


class MoveModel:
    """One move of one block in one position: no order ends beyond its `span`."""

    def __init__(
        self, context: MoveContext, terms: BlockTerms, budget: float, cost: Callable[[Leg], float]
    ) -> None:
        self.context, self.table = context, (table := StepTable(context, terms, budget, cost))
        toll = sum(terms.opening_tolls(context.unit).values()) * table.travels.any()
        self.budget = budget = max(budget - toll, min(budget, 0))
        self.least_rate = min([1.0, *(term.times for term in terms.terrain_costs)])
        self.speed, self.free = _top_speed(table)
        """The most that the centre can go for each unit of cost, and in all for nothing."""
        paid = budget * self.speed / self.least_rate if self.speed else 0.0
        self.span = min(paid + self.free, math.hypot(*context.position.size))
        self.near = near = Surroundings(terms, table.formations, self.span)
        self.on_the_way: list[tuple[Bools, Obstacles]] = []
        self.after_steps: list[tuple[Bools, Obstacles]] = []
        """Obstacles, each with the rows of the table that must keep clear of them."""
        for (part, clearances), rows in _rows_bound(table, terms).items():
            if obstacles := near.obstacles(clearances, front=part == "front"):
                (self.after_steps if part == "end" else self.on_the_way).append((rows, obstacles))
        pauses = [term for term in terms.clearances if term.when == "between"]
        self.at_pauses = near.obstacles(pauses)
        self.needs_pause = table.of_forms(*(form for term in pauses for form in term.steps))
        self.needs_pause &= bool(self.at_pauses)
        forms = {option.form for option in table.options if option.form and option.costs[-1]}
        self.measured = table.of_forms(*(f for f in forms if isinstance(terms.price(f), str)))
        """The rows whose cost terrain adds to."""
        dear = [(each, t) for t in terms.terrain_costs for each in terms.pieces(t.of, near.area)]
        self.slow = near.terrain((piece, term.times) for piece, term in dear if term.times != 1)
        self._tolled = [(piece, term) for piece, term in dear if term.toll]
        numbered = [(piece, n) for n, (piece, _) in enumerate(self._tolled)]
        self.tolled, self.tolled_front = near.terrain(numbered), near.terrain(numbered, front=True)
        self.pays_whole = table.of_forms(*(f for f in forms if terms.sweeps(f) == "whole"))
        """The rows that pay a toll for what any of the block comes to, and not only its front."""
        self.toll_for = cache(self._toll_for)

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
        for limit in self.near.end_limits:
            taken = np.array([any(f in limit.steps for f in s.counted) for s in self.table.states])
            rows = np.flatnonzero(taken[self.table.target[steps]] | (not limit.steps))
            found[rows] += self.near.overreach(limit, poses.take(rows), surely=surely)
        return found

    def pause_distance(self, poses: Poses) -> Floats:
        """How far straight ahead of each pose the whole block is first clear."""
        distance = np.zeros(len(poses.x), np.float32)
        if self.at_pauses and len(distance):
            far = distance + 2 * self.context.size
            box, _, enters, leaves = self.at_pauses.on_slides(poses, far)
            while (inside := (enters < distance[box]) & (distance[box] < leaves)).any():
                np.maximum.at(distance, box[inside], leaves[inside] + np.float32(SHORT))
        return distance

    def _toll_for(self, met: tuple[int, ...], already_across: tuple[int, ...]) -> float:
        """What a step pays for coming to some of the `tolled` pieces, given by their labels."""
        owed, contact = 0.0, self.context.position.contact
        for term in {id(term): term for _, term in self._tolled}.values():
            own, across = (
                [self._tolled[n][0] for n in labels if self._tolled[n][1] is term]
                for labels in (met, already_across)
            )
            owed += term.toll * count_crossings(own, contact, across)
        return owed


def _rows_bound(
    table: StepTable, terms: BlockTerms
) -> dict[tuple[str, tuple[KeepClear, ...]], Bools]:
    """The rows of a table, grouped by the part of the block that must keep to the same terms."""
    groups: dict[tuple[str, tuple[KeepClear, ...]], Bools] = {}
    for form in dict.fromkeys(option.form for option in table.options if option.form):
        rows = table.of_forms(form)
        for part in ("whole", "front", "end"):
            own = tuple(term for term in terms.clearances if terms.part_bound(term, form) == part)
            for key, more in ((part, rows & ~table.lifted), ("end", rows & table.lifted)):
                if own and more.any():
                    groups[key, own] = groups.get((key, own), more) | more
    return groups


def _top_speed(table: StepTable) -> tuple[float, float]:
    steps = np.arange(len(table.options))[:, None]
    values = table.most[steps] * np.where(table.fixed[steps], 1, np.linspace(0.01, 1, 30))
    chords = 2 * np.hypot(table.centre_x, table.centre_y)[steps] * np.sin(values.clip(0, np.pi) / 2)
    gone = values * table.slides[steps] + np.hypot(table.jump_x, table.jump_y)[steps] + chords
    costs = table.open_cost(steps, values)
    speed = gone / np.where(free := costs < 1e-6, np.inf, costs)
    return float(speed.max()), MOST_STEPS * float((gone * free).max())
