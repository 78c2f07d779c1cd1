"""Turning a leader's route into an order for the whole of a loose unit."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from drillbook.geometry.gaps import overlaps
from drillbook.geometry.poses import Point
from drillbook.kit.movement.loose import REST_FOLLOW
from drillbook.model.forms import Step
from drillbook.model.pieces import Model
from drillbook.model.ruling import Ruling
from drillbook.orders.wordings import wordings
from drillbook.search.asking import overspends
from drillbook.search.paces import Pace, paces

_FOLLOW = wordings(REST_FOLLOW)[0].step()
_ASIDE = tuple(
    (side * right, ahead)
    for right, ahead in (
        (1, 0),
        (0.6, 1),
        (1.6, 0),
        (1, -1),
        (1.6, 1.6),
        (1, 2.5),
        (2.5, 0),
        (0, 3),
    )
    for side in (1, -1)
)
"""Where a model may go to let its leader by: so many bases to the side of his way, and along it."""


def escorted(pace: Pace, steps: Sequence[Step], stops: Sequence[Point]) -> Ruling:
    """The ruling on a leader's steps, with the rest following and any in his way moved first."""
    asker = pace.asker
    alone = asker.judge(steps)
    if asker.unit.size == 1 or REST_FOLLOW not in asker.forms:
        return alone
    if any(
        overspends(breach, alone) or (breach.obstacle and not _own(pace, breach.obstacle))
        for breach in alone.breaches
    ):
        return alone
    heading = asker.start.towards(stops[0])
    blocking = sorted(in_the_way(pace, alone), key=lambda model: -heading.local(model.pose.at)[1])

    def orders() -> Iterator[Sequence[Step]]:
        yield [*steps, _FOLLOW]
        if blocking:
            yield [*(_alongside(pace, model, stops) for model in blocking), *steps, _FOLLOW]
        if aside := _giving_way(pace, blocking, steps, stops):
            yield [*aside, *steps, _FOLLOW]
            yield [*aside, *steps]

    return next((ruling for ruling in map(asker.judge, orders()) if ruling.legal), alone)


def in_the_way(pace: Pace, ruling: Ruling) -> list[Model]:
    """The unit's own models that a refused leader runs into or ends on."""
    leader, end = pace.asker.leader, pace.asker.end(ruling)
    named = [_own(pace, breach.obstacle) for breach in ruling.breaches]
    if not (leader and end and any(named)):
        return []
    there = leader.placed(end)
    others = (model for model in pace.asker.unit.models if model is not leader)
    return [model for model in others if model in named or overlaps(model, there)]


def only_its_own(pace: Pace, ruling: Ruling) -> bool:
    """Whether nothing is wrong with a leader's move but that his own models have yet to move."""
    return all(_own(pace, breach.obstacle) for breach in ruling.breaches)


def _own(pace: Pace, obstacle: object) -> Model | None:
    """Other units may have models of the same names, so the place must match too."""
    for model in pace.asker.unit.models:
        if getattr(obstacle, "name", None) == model.name and (
            model is pace.asker.leader or getattr(obstacle, "pose", None) == model.pose
        ):
            return model
    return None


def _alongside(pace: Pace, model: Model, stops: Sequence[Point]) -> Step:
    dx, dy = model.pose.x - pace.asker.start.x, model.pose.y - pace.asker.start.y
    return pace.steps([(x + dx, y + dy) for x, y in stops], model=model.name)[0]


def _giving_way(
    pace: Pace, blocking: Sequence[Model], steps: Sequence[Step], stops: Sequence[Point]
) -> list[Step]:
    """Steps that take some models out of their leader's way before he moves, or none."""
    asker, slowest, aside = pace.asker, next(paces(pace.asker)), list[Step]()
    for n, model in enumerate(blocking):
        waiting = {each.name for each in blocking[n + 1 :]}
        heading = model.pose._replace(facing=asker.start.towards(stops[0]).facing)
        side = math.copysign(1, asker.start.towards(stops[0]).local(model.pose.at)[0])
        size = math.hypot(*model.base[:2])
        for right, ahead in _ASIDE:
            place = heading.point(side * right * size, ahead * size)
            step = slowest.steps([place], model=model.name)[0]
            ruling = asker.judge([*aside, step, *steps])
            # Those still to move excuse his faults, but not this model's own.
            left = {each.name for each in in_the_way(pace, ruling)}
            excused = left and left <= waiting and only_its_own(pace, ruling)
            if ruling.legal or (excused and asker.judge([*aside, step]).legal):
                aside.append(step)
                break
        else:
            return []
    return aside
