"""Which of the stops along a round's steps are worth going on from.

In go a round's samples. The cheapest in each bin is kept: bins of lines for those that will slide
next, and of poses for those that will turn. If there are still too many, they are thinned at
random, favouring the cheap and those that may open new ground. Out come stops, each with a step.
"""

import numpy as np

from drillbook.geometry.batched import Bools, Floats, Ints, wrapped
from drillbook.search.blocks.coverage import Coverage
from drillbook.search.blocks.move_model import MoveModel
from drillbook.search.blocks.paths import Paths, Stops, take
from drillbook.search.blocks.surroundings import Poses
from drillbook.search.blocks.sweeps import Sweeps

_SLIDES, _TURNS, _ALONG_SLIDES = 70, 150, 450
"""For each round, and each inch of a move: the most stops to slide from and to turn from, and the
most along slides to choose among."""

_WHOLE_TURNS = 8
_BINS = 1 << 16
_WORTH_REDOING = 0.03
"""Inches by which a stop must beat the one that its bin has had already."""

Samples = tuple[Ints, Floats, Poses]
"""Rows of a round's sweeps, values along them, and where those lead."""


class Beam:
    """`scale` is about the length of the move, and `effort` about its inches."""

    def __init__(self, model: MoveModel, coverage: Coverage, scale: float, effort: int) -> None:
        self._model, self._coverage, self._scale, self._effort = model, coverage, scale, effort
        self._random = np.random.default_rng(1)
        self._at_places, self._on_lines, self._in_poses = np.full((3, _BINS), np.inf, np.float32)

    def opening(self) -> tuple[Stops, Ints]:
        """The start, with each step that may come first."""
        zero, heading = np.zeros(1), np.radians([self._model.context.start.facing])
        stops = Stops(zero, zero, heading, zero, zero, zero, np.zeros(1, np.intp), *Paths.empty())
        return self._next_steps(stops, np.ones(len(self._model.table.options), bool))

    def survivors(
        self, before: Stops, sweeps: Sweeps, samples: Samples, *, opening: bool
    ) -> tuple[Stops, Ints]:
        model, table, (rows, values, poses) = self._model, self._model.table, samples
        # Along a slide a few stops will do, besides its limit, and none where it may not yet turn.
        spaced, steps = values == sweeps.limit[rows], sweeps.steps[rows]
        spaced[:: 1 + len(rows) // (_ALONG_SLIDES * self._effort)] = True
        wanted = ~table.slides[steps] | (spaced & (values >= before.until_pause[rows]))
        (kept,) = (wanted & (table.fixed[steps] | (values > 0))).nonzero()
        rows, values, poses, steps = rows[kept], values[kept], poses.take(kept), steps[kept]
        cost = (before.cost[rows] + sweeps.costs(rows, values)).astype(np.float32)
        turning = self._worth_turning(poses, steps, cost, opening=opening)
        # Only a turn that has gone as far as one may can be repeated, so a few are always kept.
        (whole,) = (table.may_repeat[steps] & table.are_at_their_most(steps, values)).nonzero()
        turning = np.append(turning, whole[cost[whole].argsort()[:_WHOLE_TURNS]])
        sliding = self._worth_sliding(poses, steps, cost, opening=opening)
        chosen = np.concatenate([sliding, turning])
        rows, values, poses, steps = rows[chosen], values[chosen], poses.take(chosen), steps[chosen]
        before = take(before, rows)
        until_pause = np.maximum(before.until_pause - values * table.slides[steps], 0)
        (pausing,) = model.needs_pause[steps].nonzero()
        until_pause[pausing] = model.pause_distance(poses.take(pausing))
        turned = before.turned + table.heading_spin[steps] * values
        left_behind = before.left_behind | model.near.left_behind(poses)
        paths = before.paths.then(steps, values)
        stops = Stops(*poses[:3], cost[chosen], turned, until_pause, left_behind, *paths)
        clear = model.step_intrusion(poses, steps, values) == 0
        kinds = clear[:, None] & ((np.arange(len(chosen)) < len(sliding))[:, None] == table.slides)
        if table.steers_freely:
            # A turn that it must pay for is of use only where there is no room for a free one.
            kinds[::2] &= ~table.paid_turns
        return self._next_steps(stops, kinds)

    def _worth_turning(self, poses: Poses, steps: Ints, cost: Floats, *, opening: bool) -> Ints:
        table, coverage, (x, y, heading, _) = self._model.table, self._coverage, poses
        place, detour = self._place(x, y), cost - np.sqrt(x * x + y * y)
        np.minimum.at(self._at_places, place, detour)
        (rows,) = table.may_turn[steps].nonzero()
        side, angle = (coverage.cell / 2, 0.05) if opening else (self._scale / 40, 0.25)
        bins = _bins(table.target[steps], x / side, y / side, wrapped(heading) / angle)
        rows = rows[self._cheapest(self._in_poses, bins[rows], detour[rows])]
        x, y, heading, _ = poses.take(rows)
        # At the edge of what is covered, one more turn may be what makes a place legal.
        excess = detour[rows] - self._at_places[place[rows]]
        excess += self._scale / 12 * ~coverage.could_grow(x, y)
        if table.steers_freely:
            # It need only bend its way beside something to go round, and with some move left.
            dx, dy = self._scale / 25 * np.cos(heading), self._scale / 25 * np.sin(heading)
            beside = coverage.could_grow(x + dx, y - dy) | coverage.could_grow(x - dx, y + dy)
            excess += self._scale / 2 * ~beside
            excess += self._scale / 3 * (cost[rows] > 0.9 * self._model.budget)
        # Each set turn is another way to go on, which leaves more to choose from.
        more = 1.25 if table.has_set_steps and not table.steers_freely else 1
        return self._thinned(rows, excess, int(more * _TURNS * self._effort / table.turns_per_stop))

    def _worth_sliding(self, poses: Poses, steps: Ints, cost: Floats, *, opening: bool) -> Ints:
        table, scale = self._model.table, self._scale
        (rows,) = table.may_slide[steps].nonzero()
        x, y, heading, _ = poses.take(rows)
        sin, cos = np.sin(heading), np.cos(heading)
        right, ahead = x * cos - y * sin, x * sin + y * cos
        angle = wrapped(heading) / (1e-3 if opening else 0.025)
        bins = _bins(table.target[steps[rows]], right * 60 / scale, ahead * 6 / scale, angle)
        best = self._cheapest(self._on_lines, bins, cost[rows] - ahead)
        # A line is judged by how it compares with others a little further along it.
        x, y = x[best] + scale / 8 * sin[best], y[best] + scale / 8 * cos[best]
        detour = cost[rows[best]] + scale / 8 - np.sqrt(x * x + y * y)
        excess = np.maximum(detour - self._at_places[self._place(x, y)], 0)
        if table.steers_freely and not opening:
            # A line that would end on covered ground is seldom worth taking.
            left = np.minimum(self._model.budget - cost[rows[best]] - scale / 8, scale)
            x, y = x + left * sin[best], y + left * cos[best]
            excess += scale / 4 * ~self._coverage.could_grow(x, y)
        return self._thinned(rows[best], excess, _SLIDES * self._effort * (1 + opening))

    def _place(self, x: Floats, y: Floats) -> Ints:
        return _bins(0, x * (24 / self._scale), y * (24 / self._scale))

    def _cheapest(self, best: Floats, bins: Ints, score: Floats) -> Ints:
        """Those that are the best in their bins, and clearly better than any before."""
        (better,) = (score < best[bins] - _WORTH_REDOING * self._model.context.inch).nonzero()
        # A little noise settles ties.
        score = score[better] + self._random.random(len(better), np.float32) / 1000
        np.minimum.at(best, bins := bins[better], score)
        return better.compress(score == best[bins])

    def _thinned(self, rows: Ints, excess: Floats, most: int) -> Ints:
        """At most so many, picked at random but favouring those with the least excess cost."""
        if len(rows) <= most:
            return rows
        luck = self._random.random(len(rows), np.float32) * (excess + self._scale / 40)
        return rows[luck.argpartition(most)[:most]]

    def _next_steps(self, stops: Stops, kinds: Bools) -> tuple[Stops, Ints]:
        """Each stop, once for each of some kinds of step that can usefully follow it."""
        table, last = self._model.table, stops.steps[:, -1]
        # A step follows its like only once that has gone as far as one step may.
        spent = table.are_at_their_most(last, stops.values[:, -1])
        useful = np.array([table.onward, table.follows & ~table.undoes])[spent.astype(int), last]
        rows, steps = np.divmod(np.flatnonzero(useful & kinds), len(table.options))
        return take(stops, rows), steps


def _bins(state: Ints | int, *columns: Floats) -> Ints:
    """A hash of the bin that each row falls in, given columns in which bins are 1 wide."""
    key = np.asarray(state) * 7919
    for column, prime in zip(columns, (1, 211, 46_021), strict=False):
        key = key + np.floor(column).astype(np.intp) * prime
    return np.asarray(key & (_BINS - 1))
