"""A beam search over a block's orders, one more step in each round.

In goes a `MoveModel`. Each round takes every next step from the stops that the `Beam` kept, as far
as it can go, and covers the places at which the order could end. The orders that reach the outline
are then varied at random, and some given one more step, to push it outwards.
Out come the `Coverage`, and every step that was tried, from which plans start.
"""

import math
from typing import Any, NamedTuple

import numpy as np
import shapely

from drillbook.geometry.batched import Floats, Ints, wrapped
from drillbook.search.blocks.beam import Beam, Samples
from drillbook.search.blocks.coverage import Coverage
from drillbook.search.blocks.move_model import MoveModel
from drillbook.search.blocks.paths import Paths, Stops, jittered, replayed, take
from drillbook.search.blocks.sweeps import Sweeps
from drillbook.search.cancellation import poll

_CELL = 0.1
_MOST_CELLS = 260
"""From the middle of the coverage to its edge. A very long move has larger cells."""

_ANGLES, _LENGTHS, _VARIATIONS, _STEERING_VARIATIONS = 250, 2000, 300, 200
"""For each round, and each inch of a move: the most samples along turns and along slides, and the
most orders to vary. Those of a block that steers freely are longer, so fewer are varied."""


class _Schedule(NamedTuple):
    """How long to search. Rounds stop early at one that adds a `little` share of the ground."""

    fewest_rounds: int
    most_rounds: int
    little: float
    variations: int
    """For each place on the outline."""
    settled: float
    """Varying stops when it fills no more cells than this, for each such place."""


_PLAIN = _Schedule(3, 5, little=0.16, variations=3, settled=0.85)
"""For a short move with no set turns, which must pay to steer. Few steps reach most places."""

_USUAL = _Schedule(4, 5, little=0.04, variations=4, settled=0.6)
_LONG = _Schedule(4, 8, little=0.02, variations=4, settled=0.6)
"""For a move with room to go round things. Late rounds find the ground behind them."""


class Round(NamedTuple):
    stops: Stops
    sweeps: Sweeps
    first: int
    """The number of its first sweep, counting through all the rounds."""


class Exploration:
    def __init__(self, model: MoveModel) -> None:
        self.model, self._random = model, np.random.default_rng(0)
        self._scale = max(min(model.span, model.budget), 2 * model.context.inch)
        self.coverage = Coverage(model.span, max(_CELL, model.span / _MOST_CELLS))
        self._effort = int(min(max(self._scale / self.coverage.cell / 10, 4), 14))
        is_plain = not (model.table.has_set_steps or model.table.steers_freely)
        self._schedule = _LONG if self._effort > 10 else _PLAIN if is_plain else _USUAL
        self.rounds: list[Round] = []
        beam = Beam(model, self.coverage, self._scale, self._effort)
        stops, steps = beam.opening()
        fewest, most, little, _, settled = self._schedule
        for depth in range(1, most + 1):
            samples, grown = self._extend(stops, steps, sliding_next=True)
            if depth == most or (depth >= fewest and grown <= self.coverage.size * little):
                break
            stops, steps = beam.survivors(*self.rounds[-1][:2], samples, opening=depth == 1)
            if not len(steps):
                break
        self.refine(until=settled, times=10 - len(self.rounds))

    def refine(self, until: float, times: int) -> bool:
        """Vary the paths to the outline. True if that stops moving it by more than some cells."""
        model, random = self.model, self._random
        for _ in range(times):
            sources, values, crowding = self.coverage.outermost()
            if not len(sources) or len(self.rounds) == 1:
                return True
            # The outline is likeliest to be wrong where it has the fewest samples.
            weight, count = np.cumsum(1 / crowding), self._schedule.variations * len(sources)
            most = _STEERING_VARIATIONS if model.table.steers_freely else _VARIATIONS
            count = min(count, most * self._effort)
            picked = weight.searchsorted((np.arange(count) + random.random()) * weight[-1] / count)
            paths = self.paths_to(sources[picked], values[picked])
            by = self.coverage.cell * np.array([1, 3, 7])[np.arange(count) % 3]
            before, last = self._before_last_steps(jittered(model, paths, by, random))
            stops, fault = replayed(model, before, ending=False)
            (legal,) = (fault == 0).nonzero()
            _, grown = self._extend(take(stops, legal), last[legal], sliding_next=False)
            if grown <= 2 + len(sources) * until:
                return True
        return False

    def lines_of_first_steps(self) -> Floats:
        """The lines along which an order of one step can end, measured from the start."""
        rows, values, poses, legal = self._first_steps
        order = np.lexsort((values, rows))
        rows, legal, places = rows[order], legal[order], np.column_stack(poses[:2])[order]
        _, line = np.unique((rows + np.cumsum(~legal))[legal], return_inverse=True)
        # Each place is given twice, since a line may have only one.
        return np.asarray(shapely.linestrings(places[legal].repeat(2, 0), indices=line.repeat(2)))

    def _before_last_steps(self, paths: Paths) -> tuple[Paths, Ints]:
        """The paths without their last steps, and those steps.

        Of a plain move's, half keep most of the last step instead, and are given another.
        """
        (steps, values), table, random = paths, self.model.table, self._random
        before, last = Paths(*map(np.zeros_like, paths)), steps[:, -1].copy()
        before.steps[:, 1:], before.values[:, 1:] = steps[:, :-1], values[:, :-1]
        has_room = (steps[:, 0] == 0) & table.onward.any(1)[last]
        rows = np.flatnonzero(has_room & (self._schedule is _PLAIN))[::2]
        before.steps[rows], before.values[rows] = steps[rows], values[rows]
        before.values[rows, -1] *= 1 - 0.15 * random.random(len(rows)) ** 2
        choices = table.onward[last[rows]]
        last[rows] = (choices * random.random(choices.shape)).argmax(1)
        return before, last

    def paths_to(self, sources: Ints, values: Floats) -> Paths:
        """The paths that end with some sweeps, numbered through all rounds, and these values."""
        found = Paths(*(each.repeat(len(sources), axis=0) for each in Paths.empty()))
        last = np.zeros_like(sources)
        for stops, sweeps, first in self.rounds:
            (own,) = ((sources >= first) & (sources < first + len(stops.x))).nonzero()
            rows = sources[own] - first
            found.steps[own], found.values[own] = take(stops.paths, rows)
            last[own] = sweeps.steps[rows]
        return found.then(last, values)

    def _extend(self, stops: Stops, steps: Ints, *, sliding_next: bool) -> tuple[Samples, int]:
        """Add a round of a step from each stop. Returns its samples, and the cells it fills."""
        poll()
        model, table = self.model, self.model.table
        money = model.budget - stops.cost
        most = table.affordable(steps, money / model.least_rate)
        if (spin := table.heading_spin[steps]).any():
            most = np.where(spin, np.minimum(most, table.heading_limit - spin * stops.turned), most)
        most[model.needs_pause[steps] & (stops.until_pause > 0)] = -1
        sweeps = Sweeps(model, stops.poses(table), steps, most)
        sweeps.spend_at_most(money)
        sweeps.limit[table.fixed[steps] & (sweeps.limit < table.most[steps] - 1e-3)] = -1
        first, size = sum(len(each.stops.x) for each in self.rounds), self.coverage.size
        self.rounds.append(Round(stops, sweeps, first))
        samples = rows, values, poses = self._samples(money.clip(0, self._scale) * sliding_next)
        (new,) = self.coverage.could_grow(poses.x, poses.y).nonzero()
        rows, values, poses = rows[new], values[new], poses.take(new)
        fault = model.end_intrusion(poses, steps[rows], stops.left_behind[rows], surely=True)
        fault += model.step_intrusion(poses, steps[rows], values)
        if not first:
            self._first_steps = rows, values, poses, fault == 0
        (legal,) = (fault == 0).nonzero()
        self.coverage.add(poses.x[legal], poses.y[legal], first + rows[legal], values[legal])
        return samples, self.coverage.size - size

    def _samples(self, to_go: Floats) -> Samples:
        """Values along each sweep: evenly from a random start, and its limit."""
        (_, sweeps, first), model = self.rounds[-1], self.model
        fixed, turns = model.table.fixed[sweeps.steps], sweeps.spin != 0
        limit = np.where(fixed, 0, np.maximum(sweeps.limit, 0))
        *_, radius, _, heading = sweeps.motions
        counts = limit * np.where(
            turns, radius + model.context.size / 3 + to_go, 0.5 if first else 5
        )
        for own, most in ((turns, _ANGLES), (~turns, _LENGTHS)):
            counts[own] /= max(self.coverage.cell, counts[own].sum() / most / self._effort)
        whole = np.ceil(counts).astype(np.intp)
        rows = np.arange(len(limit)).repeat(whole)
        offset = (whole.cumsum() - whole - self._random.random(len(limit))).repeat(whole)
        values = (np.arange(len(rows)) - offset) * (limit / np.maximum(whole, 1)).repeat(whole)
        (ends,) = (sweeps.limit >= 0).nonzero()
        found = [(rows, values), (ends, sweeps.limit[ends])]
        # A block goes furthest under a limit on its end when it faces as it began, or about.
        worth_facing: list[Any] = (
            [math.radians(model.context.start.facing)] if model.near.end_limits else []
        )
        if model.table.turns_freely and len(edges := model.near.edge_headings):
            # It gets nearest to an obstacle when it is square to it.
            worth_facing.append(edges[self._random.integers(len(edges), size=len(limit))])
        for facing in worth_facing:
            turn = wrapped(2 * sweeps.spin * (facing - heading)) / 2
            found.append((square := np.flatnonzero(turns & (turn < limit)), turn[square]))
        if first == 0:
            found.append((standing := ends[~fixed[ends]], np.zeros(len(standing))))
        rows, values = map(np.concatenate, zip(*found, strict=True))
        return rows, (values := values.astype(np.float32)), sweeps.poses(rows, values)
