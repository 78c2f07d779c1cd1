"""The cheapest order to an aim, or the one that ends nearest to it, by a small evolutionary search.

The steps of an `Exploration` that pass nearest to the aim are the first generation. Each is bent to
end at the aim and replayed. The best are varied at random, and bent and replayed again.
"""

import math
from collections.abc import Iterator

import numpy as np

from drillbook.geometry.batched import Floats, Ints, wrapped
from drillbook.search.blocks.exploration import Exploration
from drillbook.search.blocks.move_model import MOST_STEPS, MoveModel
from drillbook.search.blocks.paths import Paths, homed, jittered, joined, replayed, take, traced
from drillbook.search.cancellation import poll
from drillbook.search.interface import Aim

_STEP_COST = 0.01
"""Inches that a step must save to be worth writing."""

_SEEDS = 120
_PATHS_DRAWN, _PATHS_KEPT = 3000, 600
_PARENTS = 24
_CHILDREN = 240
_SPREADS = (1.0, 0.5, 0.25, 0.12, 0.06, 0.3, 0.1, 0.03)
"""For each generation, about how many inches it differs from its parents."""

_HOPELESS = 1.5
"""Inches of fault that varying will not mend."""


def cheapest_paths(explored: Exploration, aim: Aim, least: float) -> Iterator[Paths]:
    """Batches of paths that should be legal and end at an aim, the best first.

    None can cost under `least`. For a place in or near the reach, it starts again from random
    sequences of steps, which the seeds would crowd out, and then from more seeds.
    """
    seeds = _seeds(explored, aim, _SEEDS)
    if aim.facing is not None and explored.model.table.has_set_steps:
        # The exploration covers places, and has few of the ways to a facing by set turns.
        seeds = joined([seeds, _random_paths(explored.model, aim, 6)])
    yield from _evolved(explored, aim, least, seeds)
    if explored.coverage.comes_near(*aim.at):
        yield from _evolved(explored, aim, least, _random_paths(explored.model, aim, 4))
        yield from _evolved(explored, aim, least, _seeds(explored, aim, 4 * _SEEDS))


def _evolved(explored: Exploration, aim: Aim, least: float, paths: Paths) -> Iterator[Paths]:
    model, random, inch = explored.model, np.random.default_rng(0), explored.model.context.inch
    kept, scores, faults = take(paths, np.arange(0)), np.zeros(0), np.zeros(0)
    for generation, spread in enumerate(_SPREADS):
        poll()
        before = scores[0] if len(scores) else math.inf
        paths = homed(model, paths, aim, but_for=0.2 if generation else 0.0)
        score, fault = _scored(model, paths, aim)
        kept = joined([kept, paths])
        scores, faults = np.append(scores, score), np.append(faults, fault)
        best = _varied_best(kept, scores, _PARENTS, each=4)
        kept, scores, faults = take(kept, best), scores[best], faults[best]
        if not len(best) or faults.min() > _HOPELESS * inch / (1 + generation):
            break
        settled = generation > 1 and before - scores[0] < _STEP_COST * inch
        if faults[0] == 0 and (settled or scores[0] < least + 3 * _STEP_COST * inch):
            break
        parents = (random.random(_CHILDREN) ** 2 * len(best)).astype(np.intp)
        by = spread * inch * random.choice([0.3, 1, 2], _CHILDREN)
        paths = jittered(model, take(kept, parents), by, random)
    # The judge has the last word on what only just fails.
    if len(close := np.flatnonzero(faults < 3 * aim.within)):
        yield (kept := take(kept, close))
        # An aim need only be met within a hair, which may be just what is overspent or clipped.
        length = (kept.values * model.table.slides[kept.steps]).sum(1, keepdims=True)
        yield Paths(kept.steps, kept.values * (1 - aim.within / 3 / (length + model.context.size)))


def nearest_paths(explored: Exploration, aim: Aim) -> Paths:
    """Legal paths that end near an aim, the nearest first: steps that pass it, or the outline's."""
    model = explored.model
    sources, values, miss, _ = _closest(explored, aim)
    near, outer = _best_of(miss, _PATHS_KEPT), explored.coverage.outermost()
    paths = explored.paths_to(np.append(sources[near], outer[0]), np.append(values[near], outer[1]))
    stops, fault = replayed(model, paths, ending=True)
    miss = aim.miss(*stops[:3], model.context.size)
    miss += 3 * _STEP_COST * model.context.inch * paths.written(model.table).sum(1)
    return take(paths, _best_of(miss + 1e3 * fault, _PARENTS))


def plainest_path(model: MoveModel, aim: Aim) -> Paths:
    """The shortest path to an aim on an empty table, whatever it costs. There may be none."""
    table, paths = model.table, _random_paths(model, aim, 3)
    for _ in range(2):
        paths = homed(model, paths, aim)
    x, y, headings = (each[:, -1] for each in traced(model, paths))
    there = np.flatnonzero(aim.miss(x, y, headings, model.context.size) < aim.within)
    each = table.open_cost(*paths) + _STEP_COST * model.context.inch
    cost = each.sum(1, where=paths.written(table))
    return take(paths, there[_best_of(cost[there], 1)])


def _random_paths(model: MoveModel, aim: Aim, longest: int) -> Paths:
    """Random sequences of steps that go about as far as an aim, and come nearest to its facing."""
    table, random = model.table, np.random.default_rng(0)
    steps, rows = np.zeros((_PATHS_DRAWN, MOST_STEPS), np.intp), np.arange(len(table.options))
    price = table.open_cost(rows, table.most * table.fixed)
    money = np.full(len(steps), model.budget, float)
    onward = table.follows & (table.fixed | (table.kind != table.kind[:, None]))
    lengths = 1 + np.sqrt(random.random(len(steps))) * longest
    for n in range(longest):
        allowed = onward[steps[:, -1]] & (price <= money[:, None])
        # Steps with no number come in many sorts, and would crowd out the rest.
        luck = random.random(allowed.shape, np.float32) ** (1 + 2 * table.fixed)
        chosen = (allowed * luck).argmax(1)
        going = np.flatnonzero((n + 1 < lengths) & (chosen > 0))
        steps[going] = np.column_stack([steps[going, 1:], chosen[going]])
        money[going] -= price[chosen[going]]
    shares, slides, fixed = random.random(steps.shape), table.slides[steps], table.fixed[steps]
    gone = shares * math.hypot(*aim.at) / (shares.sum(1, where=slides, keepdims=True) + 1e-9)
    guesses = np.where(slides, gone, np.where(fixed, np.inf, shares**2 / 2))
    paths = Paths(steps, np.minimum(guesses, table.most[steps]))
    x, y, headings = (each[:, -1] for each in traced(model, paths))
    miss = aim.miss(x, y, headings, model.context.size)
    return take(paths, _varied_best(paths, miss, _PATHS_KEPT, each=3))


def _seeds(explored: Exploration, aim: Aim, count: int) -> Paths:
    """The explored paths that pass nearest to an aim, or near it cheaply, and some made longer."""
    model = explored.model
    sources, values, miss, cost = _closest(explored, aim)
    lists = [_best_of(score, 4 * count) for score in (miss, miss + cost / 2, miss + cost)]
    chosen, rank = np.concatenate(lists), np.concatenate([np.arange(len(each)) for each in lists])
    paths = explored.paths_to(sources[chosen], values[chosen])
    best = _varied_best(paths, rank, count, each=count // 20)
    longer = _lengthened(model, take(paths, best[: count // 3]))
    longest = _lengthened(model, take(longer, np.arange(0, len(longer.steps), 3)))
    return joined([take(paths, best), longer, longest])


def _closest(explored: Exploration, aim: Aim) -> tuple[Ints, Floats, Floats, Floats]:
    """Each sweep, its value nearest to an aim, how near that is, and the cost so far."""
    found, size, table = [], explored.model.context.size, explored.model.table
    for stops, sweeps, first in explored.rounds:
        rows = np.flatnonzero(sweeps.limit >= 0)
        x, y, east, north, radius, bearing, heading = sweeps.motions.take(rows, axis=1)
        dx, dy, spin, limit = aim.at[0] - x, aim.at[1] - y, sweeps.spin[rows], sweeps.limit[rows]
        # The best turn lies between the one for the place and the one for the facing.
        pulls = [(radius * np.sqrt(dx * dx + dy * dy), np.arctan2(dx, dy) - bearing)]
        pulls += [] if aim.facing is None else [(size**2, math.radians(aim.facing) - heading)]
        sin, cos = (sum(pull * f(way) for pull, way in pulls) for f in (np.sin, np.cos))
        turn = wrapped(spin * np.arctan2(sin, cos) - limit / 2 + math.pi) - math.pi + limit / 2
        values = np.clip(np.where(spin, turn, dx * east + dy * north), 0, limit)
        values = np.where(table.fixed[sweeps.steps[rows]], limit, values)
        miss = aim.miss(*sweeps.poses(rows, values)[:3], size)
        found.append((first + rows, values, miss, stops.cost[rows] + sweeps.costs(rows, values)))
    sources, values, miss, cost = map(np.concatenate, zip(*found, strict=True))
    return sources, values, miss, cost


def _scored(model: MoveModel, paths: Paths, aim: Aim) -> tuple[Floats, Floats]:
    """What each path costs, with a penalty for its faults, and those faults."""
    table, context, (stops, fault) = model.table, model.context, replayed(model, paths, ending=True)
    fault += np.maximum(aim.miss(*stops[:3], context.size) - aim.within / 10, 0)
    written = paths.written(table).sum(1)
    score = stops.cost + _STEP_COST * context.inch * written + 1e-4 * paths.values.sum(1)
    return score + (fault > 0) * 1e3 + 30 * fault, fault


def _lengthened(model: MoveModel, paths: Paths) -> Paths:
    """Each path with each step that may follow it, so far going nowhere."""
    table, last = model.table, paths.steps[:, -1]
    wanted = ~table.fixed & (table.kind != table.kind[last, None])
    rows, steps = np.nonzero(table.follows[last] & wanted)
    return take(paths, rows).then(steps, np.zeros(len(rows)))


def _best_of(scores: Floats, count: int) -> Ints:
    best = np.argpartition(scores, count)[:count] if len(scores) > count else np.arange(len(scores))
    return best[np.argsort(scores[best], kind="stable")]


def _varied_best(paths: Paths, scores: Floats, count: int, each: int) -> Ints:
    """The best paths in order, with no more than `each` of one sequence of steps."""
    order = np.argsort(scores, kind="stable")
    pattern = (paths.steps @ 131 ** np.arange(paths.steps.shape[1]))[order]
    grouped = np.argsort(pattern, kind="stable")
    rank = np.arange(len(order)) - np.searchsorted(pattern[grouped], pattern[grouped])
    return order[np.sort(grouped[rank < each])][:count]
