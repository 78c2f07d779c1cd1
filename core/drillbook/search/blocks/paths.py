"""Batches of whole orders, as rows of steps and values: replaying them, and bending them to an aim.

`homed` is Gauss-Newton: it changes each order's numbers as little as will end it at an aim.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from drillbook.geometry.batched import Bools, Floats, Ints, wrapped
from drillbook.model.forms import Step
from drillbook.search.blocks.move_model import MOST_STEPS, MoveModel
from drillbook.search.blocks.step_table import StepTable
from drillbook.search.blocks.surroundings import Poses
from drillbook.search.blocks.sweeps import Sweeps
from drillbook.search.interface import Aim

_HOMING_ROUNDS, _HOME = 7, 2e-5
_BEFORE = np.triu(np.ones((MOST_STEPS, MOST_STEPS + 1)), 1)


class Paths(NamedTuple):
    """Orders, each padded on the left with step 0, so that its last step is in the last column."""

    steps: Ints
    values: Floats

    @classmethod
    def empty(cls) -> "Paths":
        return cls(np.zeros((1, MOST_STEPS), np.intp), np.zeros((1, MOST_STEPS)))

    def then(self, steps: Ints, values: Floats) -> "Paths":
        """Each with one more step. The first column must be free."""
        more_steps = np.column_stack([self.steps[:, 1:], steps])
        return Paths(more_steps, np.column_stack([self.values[:, 1:], values]))

    def written(self, table: StepTable) -> Bools:
        """Which steps are worth writing: those that go somewhere, or that cannot be left out."""
        return np.where(table.always_written[self.steps], True, self.values > 1e-5)

    def as_steps(self, table: StepTable, row: int) -> list[Step]:
        kept = self.written(table)[row]
        pairs = [*zip(self.steps[row, kept], self.values[row, kept].tolist(), strict=True)]
        pairs = pairs or [(table.standing_still, 0.0)]
        return [step(value) for n, value in pairs if (step := table.options[n].step)]


class Stops(NamedTuple):
    """Where some paths have got to, with all that bears on their next steps."""

    x: Floats
    y: Floats
    heading: Floats
    cost: Floats
    turned: Floats
    """The radians turned by the steps whose heading is limited."""
    until_pause: Floats
    """How much further it must go straight before another step that needs a pause."""
    left_behind: Ints
    steps: Ints
    values: Floats

    @property
    def paths(self) -> Paths:
        return Paths(self.steps, self.values)

    def poses(self, table: StepTable) -> Poses:
        return Poses(self.x, self.y, self.heading, table.after[self.steps[:, -1]])


Columns = TypeVar("Columns", Paths, Stops)


def take(batch: Columns, rows: Ints) -> Columns:
    return type(batch)(*(column.take(rows, axis=0) for column in batch))


def joined(batches: Sequence[Columns]) -> Columns:
    return type(batches[0])(*map(np.concatenate, zip(*batches, strict=True)))


def traced(model: MoveModel, paths: Paths) -> tuple[Floats, Floats, Floats]:
    """The x, y and heading of each path at its start and after each column."""
    table, (steps, values) = model.table, paths
    turn = table.spin[steps] * values
    heading = math.radians(model.context.start.facing) + _running(turn + table.jump_turn[steps])
    (sin, cos), cx, cy = _sin_cos(turn), table.centre_x[steps], table.centre_y[steps]
    right = table.slide_x[steps] * values + table.jump_x[steps] + cx - cx * cos - cy * sin
    ahead = table.slide_y[steps] * values + table.jump_y[steps] + cy + cx * sin - cy * cos
    sin, cos = _sin_cos(heading[:, :-1])
    return _running(right * cos + ahead * sin), _running(ahead * cos - right * sin), heading


def replayed(model: MoveModel, paths: Paths, *, ending: bool) -> tuple[Stops, Floats]:
    """Where paths lead, and by how far each breaks the rules on its way.

    If they are `ending` there, the last pose and the cost are checked too.
    """
    table, (steps, values) = model.table, _trimmed(paths)
    x, y, heading = traced(model, Paths(steps, values))
    taken = row, column = np.nonzero(Paths(steps, values).written(table))
    step, value, after = steps[taken], values[taken], (row, column + 1)
    starts = Poses(x[taken], y[taken], heading[taken], table.before[step])
    sweeps = Sweeps(model, starts, step, value)
    ends = Poses(x[after], y[after], heading[after], table.after[step])
    over = np.maximum(value - sweeps.limit - 1e-5, 0) * np.where(sweeps.spin, model.context.size, 1)
    fault, cost = np.zeros((2, len(steps)))
    np.add.at(fault, row, over + model.step_intrusion(ends, step, value))
    np.add.at(cost, row, sweeps.costs(np.arange(len(step)), value))
    turned = _running(table.heading_spin[steps] * values)
    fault += np.maximum(abs(turned).max(1) - table.heading_limit - 1e-7, 0) * model.context.size
    left_behind, inner = np.zeros(len(steps), np.intp), np.flatnonzero(np.diff(row, append=-1) == 0)
    np.bitwise_or.at(left_behind, row[inner], model.near.left_behind(ends.take(inner)))
    until_pause, needed = np.zeros(len(steps)), np.full(steps.shape, -1.0)
    if len(pausing := np.flatnonzero(model.needs_pause[step])):
        needed[row[pausing], column[pausing]] = model.pause_distance(ends.take(pausing))
        for own, gone in zip(needed.T, (values * table.slides[steps]).T, strict=True):
            fault += until_pause * (own >= 0)
            until_pause = np.where(own >= 0, own, np.maximum(until_pause - gone, 0))
    last = (x[:, -1], y[:, -1], heading[:, -1], cost, turned[:, -1])
    stops = Stops(*last, until_pause, left_behind, *paths)
    if ending:
        fault += model.end_intrusion(stops.poses(table), steps[:, -1], left_behind, surely=False)
        fault += np.maximum(cost - model.budget - 1e-3, 0)
    else:
        left_behind |= model.near.left_behind(stops.poses(table))
    return stops, fault


def homed(model: MoveModel, paths: Paths, aim: Aim, *, but_for: float = 0.0) -> Paths:
    """The paths with their numbers changed to end at an aim, `but_for` a share that are slow to."""
    table, size, (steps, values) = model.table, model.context.size, _trimmed(paths)
    spin, most = table.spin[steps], table.most[steps]
    weight = np.where(spin, 1 / size**2, 1) * ~table.fixed[steps]
    sideways, forwards = table.slide_x[steps], table.slide_y[steps]
    cx, cy, count = table.centre_x[steps], table.centre_y[steps], 2 if aim.facing is None else 3
    (x, y), heading = aim.at, math.radians(aim.facing or 0.0)
    before = np.full(len(steps), np.inf)
    for n in range(_HOMING_ROUNDS):
        xs, ys, headings = traced(model, Paths(steps, values))
        turn = wrapped(heading - headings[:, -1] + math.pi) - math.pi
        miss = np.array([x - xs[:, -1], y - ys[:, -1], size * turn][:count])
        closing_in = ((left := abs(miss).max(0)) > _HOME) & (left < before)
        if np.count_nonzero(closing_in) <= but_for * len(steps):
            break
        before = left * 0.7 if n > 1 else before
        sin, cos = _sin_cos(headings[:, :-1])
        dx = xs[:, -1:] - xs[:, :-1] - cx * cos - cy * sin
        dy = ys[:, -1:] - ys[:, :-1] + cx * sin - cy * cos
        east, north = sideways * cos + forwards * sin, forwards * cos - sideways * sin
        slopes = np.array([east + spin * dy, north - spin * dx, size * spin][:count])
        change = _least_change(slopes, weight, miss)
        # A number that is pushed past its end is held there, and the rest are solved again.
        held = np.where(change < 0, values <= 0, values >= most)
        change = _least_change(slopes, weight * ~held, miss)
        change /= np.maximum(1, abs(change * spin).max(1, keepdims=True) / 0.6)
        values = np.clip(values + change, 0, most)
    return _with_values(paths, values)


def _least_change(slopes: Floats, weight: Floats, miss: Floats) -> Floats:
    """Weighted least squares for each path. `slopes` is by kind of miss, path and step."""
    square = np.einsum("ips,jps->ijp", weighted := slopes * weight, slopes)
    rows = np.concatenate([square + 1e-5 * np.eye(len(miss))[..., None], miss[:, None]], axis=1)
    # Gauss-Jordan elimination on all at once takes a third less time than `np.linalg.solve`.
    for n in range(len(miss)):
        pivot = rows[n] / rows[n, n]
        rows -= rows[:, n, None] * pivot
        rows[n] = pivot
    return np.asarray(np.einsum("ips,ip->ps", weighted, rows[:, -1]))


def jittered(model: MoveModel, paths: Paths, by: Floats, random: np.random.Generator) -> Paths:
    """The paths with some of their numbers changed at random, to shift their ends about `by`."""
    table, (steps, values) = model.table, _trimmed(paths)
    to_go = np.cumsum((values * table.slides[steps])[:, ::-1], axis=1)[:, ::-1]
    lever = np.where(table.spin[steps], model.context.size + to_go, 1)
    change = random.standard_normal(steps.shape) * (random.random(steps.shape) < 0.6) / lever
    changed = np.clip(values + by[:, None] * change * ~table.fixed[steps], 0, table.most[steps])
    return _with_values(paths, changed)


def _with_values(paths: Paths, values: Floats) -> Paths:
    """The paths with new values in their last few columns."""
    return Paths(paths.steps, np.column_stack([paths.values[:, : -values.shape[1]], values]))


def _sin_cos(radians: Floats) -> tuple[Floats, Floats]:
    """Found in single precision, which is eight times quicker and near enough."""
    radians = radians.astype(np.float32)
    return np.sin(radians).astype(float), np.cos(radians).astype(float)


def _running(changes: Floats) -> Floats:
    """Each row's totals before each column, and after the last. It is quicker than `cumsum`."""
    return np.asarray(changes @ _BEFORE[: changes.shape[1], : changes.shape[1] + 1])


def _trimmed(paths: Paths) -> Paths:
    first = next((n for n in range(MOST_STEPS) if paths.steps[:, n].any()), MOST_STEPS - 1)
    return Paths(paths.steps[:, first:], paths.values[:, first:])
