"""A beam search over a block's orders, one more step in each round.

In goes a `MoveModel`. Each round takes every next step from the stops that were kept, as far as it
can go, and covers the places at which the order could end. Of the stops along those steps it keeps
the cheapest in each bin: bins of lines for those that will slide next, and of poses for those that
will turn. The orders that reach the outline are then varied at random, to push it outwards.
Out come the `Coverage`, and every step that was tried, from which plans start.
"""

import math
from typing import NamedTuple

import numpy as np

from drillbook.geometry.batched import Bools, Floats, Ints
from drillbook.search.blocks.coverage import Coverage
from drillbook.search.blocks.move_model import MoveModel
from drillbook.search.blocks.paths import Paths, Stops, jittered, replayed, take
from drillbook.search.blocks.surroundings import Poses
from drillbook.search.blocks.sweeps import Sweeps
from drillbook.search.cancellation import poll

_CELL = 0.1
_MOST_CELLS = 260
"""From the middle of the coverage to its edge. A very long move has larger cells."""

_SLIDES, _TURNS, _ANGLES, _LENGTHS, _VARIATIONS = 70, 150, 250, 2000, 300
"""For each round, and each inch of a move: the most stops to slide and turn from, the most samples
along turns and along slides, and the most orders to vary."""


_BINS = 1 << 16
_WORTH_REDOING = 0.03
"""Inches by which a stop must beat the one that its bin has had already."""


class Round(NamedTuple):
    stops: Stops
    sweeps: Sweeps
    first: int
    """The number of its first sweep, counting through all the rounds."""


Samples = tuple[Ints, Floats, Poses]
"""Rows of a round's sweeps, values along them, and where those lead."""


class Exploration:
    def __init__(self, model: MoveModel) -> None:
        self.model, inch = model, model.context.inch
        self._scale = max(min(model.span, model.budget), 2 * inch)
        self.coverage = Coverage(model.span, max(_CELL, model.span / _MOST_CELLS))
        self._effort = int(min(max(self._scale / self.coverage.cell / 10, 4), 14))
        self._random = np.random.default_rng(0)
        self.rounds: list[Round] = []
        self._at_places, self._on_lines, self._in_poses = np.full((3, _BINS), np.inf, np.float32)
        zero, heading = np.zeros(1), np.radians([model.context.start.facing])
        stops = Stops(zero, zero, heading, zero, zero, zero, np.zeros(1, np.intp), *Paths.empty())
        stops, steps = self._next_steps(stops, np.ones(len(model.table.options), bool))
        # A long move has room to go round things, and late rounds find the ground behind them.
        rounds, little = (8, 0.012) if self._effort > 10 else (5, 0.04)
        for depth in range(1, rounds + 1):
            samples, grown = self._extend(stops, steps, sliding_next=True)
            if depth == rounds or (depth > 3 and grown <= self.coverage.size * little):
                break
            stops, steps = self._survivors(samples, opening=depth == 1)
            if not len(steps):
                break
        self.refine(until=0.6, times=10 - len(self.rounds))

    def refine(self, until: float, times: int) -> bool:
        """Vary the paths to the outline. True if that stops moving it by more than some cells."""
        model, random = self.model, self._random
        for _ in range(times):
            sources, values, crowding = self.coverage.outermost()
            if not len(sources) or len(self.rounds) == 1:
                return True
            # The outline is likeliest to be wrong where it has the fewest samples.
            weight, count = np.cumsum(1 / crowding), 5 * len(sources)
            count = min(count, _VARIATIONS * self._effort)
            picked = weight.searchsorted((np.arange(count) + random.random()) * weight[-1] / count)
            paths = self.paths_to(sources[picked], values[picked])
            by = self.coverage.cell * random.choice([1, 3, 7], count)
            changed = jittered(model, paths, by, random)
            but_last = Paths(*(np.pad(each[:, :-1], ((0, 0), (1, 0))) for each in changed))
            stops, fault = replayed(model, but_last, ending=False)
            legal = np.flatnonzero(fault == 0)
            _, grown = self._extend(take(stops, legal), paths.steps[legal, -1], sliding_next=False)
            if grown <= 2 + len(sources) * until:
                return True
        return False

    def paths_to(self, sources: Ints, values: Floats) -> Paths:
        """The paths that end with some sweeps, numbered through all rounds, and these values."""
        found = Paths(*(each.repeat(len(sources), axis=0) for each in Paths.empty()))
        for stops, sweeps, first in self.rounds:
            own = np.flatnonzero((sources >= first) & (sources < first + len(stops.x)))
            rows = sources[own] - first
            longer = take(stops.paths, rows).then(sweeps.steps[rows], values[own])
            found.steps[own], found.values[own] = longer
        return found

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
        new = np.flatnonzero(self.coverage.could_grow(poses.x, poses.y))
        rows, values, poses = rows[new], values[new], poses.take(new)
        fault = model.end_intrusion(poses, steps[rows], stops.left_behind[rows], surely=True)
        legal = np.flatnonzero(fault + model.step_intrusion(poses, steps[rows], values) == 0)
        self.coverage.add(poses.x[legal], poses.y[legal], first + rows[legal], values[legal])
        return samples, self.coverage.size - size

    def _samples(self, to_go: Floats) -> Samples:
        """Values along each sweep: evenly from a random start, and its limit."""
        (_, sweeps, first), model = self.rounds[-1], self.model
        fixed, turns = model.table.fixed[sweeps.steps], sweeps.spin != 0
        limit = np.where(fixed, 0, np.maximum(sweeps.limit, 0))
        *_, radius, _, heading = sweeps.motions
        counts = limit * np.where(
            turns, radius + model.context.size / 3 + to_go, 0.6 if first else 5
        )
        for own, most in ((turns, _ANGLES), (~turns, _LENGTHS)):
            counts[own] /= max(self.coverage.cell, counts[own].sum() / most / self._effort)
        whole = np.ceil(counts).astype(np.intp)
        rows = np.repeat(np.arange(len(limit)), whole)
        offset = (np.cumsum(whole) - whole - self._random.random(len(limit))).repeat(whole)
        values = (np.arange(len(rows)) - offset) * (limit / np.maximum(whole, 1)).repeat(whole)
        ends = np.flatnonzero(sweeps.limit >= 0)
        found = [(rows, values), (ends, sweeps.limit[ends])]
        # A block goes furthest under a limit on its end when it faces as it began, or about.
        worth_facing = [np.radians(model.context.start.facing)] if model.near.end_limits else []
        if model.table.turns_freely and len(edges := model.near.edge_headings):
            # It gets nearest to an obstacle when it is square to it.
            worth_facing.append(self._random.choice(edges, len(limit)))
        for facing in worth_facing:
            turn = sweeps.spin * (facing - heading) % math.pi
            found.append((square := np.flatnonzero(turns & (turn < limit)), turn[square]))
        if first == 0:
            found.append((standing := ends[~fixed[ends]], np.zeros(len(standing))))
        rows, values = map(np.concatenate, zip(*found, strict=True))
        return rows, (values := values.astype(np.float32)), sweeps.poses(rows, values)

    def _survivors(self, samples: Samples, *, opening: bool) -> tuple[Stops, Ints]:
        """The stops that are worth going on from, each with a step to take from it."""
        model, table, (before, sweeps, _) = self.model, self.model.table, self.rounds[-1]
        (rows, values, poses), steps = samples, sweeps.steps[samples[0]]
        # Along a slide a few stops will do, besides its limit, and none where it may not yet turn.
        spaced = values == sweeps.limit[rows]
        spaced[:: 1 + len(rows) // (450 * self._effort)] = True
        wanted = ~table.slides[steps] | (spaced & (values >= before.until_pause[rows]))
        kept = np.flatnonzero(wanted & (table.fixed[steps] | (values > 0)))
        rows, values, poses, steps = rows[kept], values[kept], poses.take(kept), steps[kept]
        cost = (before.cost[rows] + sweeps.costs(rows, values)).astype(np.float32)
        turning = self._worth_turning(poses, steps, cost, opening=opening)
        sliding = self._worth_sliding(poses, steps, cost, opening=opening)
        chosen = np.concatenate([sliding, turning])
        rows, values, poses, steps = rows[chosen], values[chosen], poses.take(chosen), steps[chosen]
        before = take(before, rows)
        until_pause = np.maximum(before.until_pause - values * table.slides[steps], 0)
        pausing = np.flatnonzero(model.needs_pause[steps])
        until_pause[pausing] = model.pause_distance(poses.take(pausing))
        turned = before.turned + table.heading_spin[steps] * values
        left_behind = before.left_behind | model.near.left_behind(poses)
        paths = before.paths.then(steps, values)
        stops = Stops(*poses[:3], cost[chosen], turned, until_pause, left_behind, *paths)
        clear = model.step_intrusion(poses, steps, values) == 0
        will_slide = np.arange(len(chosen)) < len(sliding)
        return self._next_steps(stops, clear[:, None] & (will_slide[:, None] == table.slides))

    def _worth_turning(self, poses: Poses, steps: Ints, cost: Floats, *, opening: bool) -> Ints:
        table, (x, y, heading, _) = self.model.table, poses
        place, detour = self._place(x, y), cost - np.sqrt(x * x + y * y)
        np.minimum.at(self._at_places, place, detour)
        rows = np.flatnonzero(table.may_turn[steps])
        side, angle = (self.coverage.cell / 2, 0.05) if opening else (self._scale / 40, 0.25)
        bins = _bins(table.target[steps], x / side, y / side, _wrapped(heading) / angle)
        rows = rows[self._cheapest(self._in_poses, bins[rows], detour[rows])]
        # At the edge of what is covered, one more turn may be what makes a place legal.
        outlying = self.coverage.could_grow(x[rows], y[rows])
        excess = (detour[rows] - self._at_places[place[rows]]) + self._scale / 12 * ~outlying
        return self._thinned(rows, excess, _TURNS * self._effort // table.turns_per_stop)

    def _worth_sliding(self, poses: Poses, steps: Ints, cost: Floats, *, opening: bool) -> Ints:
        table, scale = self.model.table, self._scale
        rows = np.flatnonzero(table.may_slide[steps])
        x, y, heading, _ = poses.take(rows)
        sin, cos = np.sin(heading), np.cos(heading)
        right, ahead = x * cos - y * sin, x * sin + y * cos
        angle = _wrapped(heading) / (1e-3 if opening else 0.025)
        bins = _bins(table.target[steps[rows]], right * 60 / scale, ahead * 6 / scale, angle)
        best = self._cheapest(self._on_lines, bins, cost[rows] - ahead)
        # A line is judged by how it compares with others a little further along it.
        x, y = x[best] + scale / 8 * sin[best], y[best] + scale / 8 * cos[best]
        excess = cost[rows[best]] + scale / 8 - np.hypot(x, y) - self._at_places[self._place(x, y)]
        return self._thinned(rows[best], excess, _SLIDES * self._effort * (1 + opening))

    def _place(self, x: Floats, y: Floats) -> Ints:
        return _bins(0, x * 24 / self._scale, y * 24 / self._scale)

    def _cheapest(self, best: Floats, bins: Ints, score: Floats) -> Ints:
        """Those that are the best in their bins, and clearly better than any before."""
        better = np.flatnonzero(score < best[bins] - _WORTH_REDOING * self.model.context.inch)
        # A little noise settles ties.
        score = score[better] + self._random.random(len(better), np.float32) / 1000
        np.minimum.at(best, bins[better], score)
        return better.compress(score == best[bins[better]])

    def _thinned(self, rows: Ints, excess: Floats, most: int) -> Ints:
        """At most so many, picked at random but favouring those with the least excess cost."""
        if len(rows) <= most:
            return rows
        luck = self._random.random(len(rows)) * (np.maximum(excess, 0) + self._scale / 40)
        return rows[np.argpartition(luck, most)[:most]]

    def _next_steps(self, stops: Stops, kinds: Bools) -> tuple[Stops, Ints]:
        """Each stop, once for each of some kinds of step that can usefully follow it."""
        table, last = self.model.table, stops.steps[:, -1]
        rows, steps = np.nonzero(table.follows[last] & kinds)
        # A step follows its like only once that has gone as far as one step may.
        spent = stops.values[rows, -1] > table.most[last[rows]] - 1e-4
        useful = spent | (table.kind[steps] != table.kind[last[rows]])
        useful &= ~table.undoes[last[rows], steps]
        return take(stops, rows[useful]), steps[useful]


def _wrapped(radians: Floats) -> Floats:
    """From 0 to a full turn. It is several times quicker than `%`."""
    return np.asarray(radians - math.tau * np.floor(radians / math.tau))


def _bins(state: Ints | int, *columns: Floats) -> Ints:
    """A hash of the bin that each row falls in, given columns in which bins are 1 wide."""
    key = np.asarray(state) * 7919
    for column, prime in zip(columns, (1, 211, 46_021), strict=False):
        key = key + np.floor(column).astype(np.intp) * prime
    return np.asarray(key & (_BINS - 1))
