"""Walking a loose unit onto its objective model by model, where there is no room for its shape.

In go a unit and its journey. The models are taken nearest first. Each has a ring of walks drafted,
and takes the one that ends nearest to the goal and that the referee allows after those before it.
Out comes the ruling on all those walks as one order.
"""

import math
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from drillbook.computer.drafts import Draft, usual_move
from drillbook.computer.journeys import Journey, Poses
from drillbook.computer.vetting import Vetting
from drillbook.geometry.gaps import within
from drillbook.geometry.poses import Pose
from drillbook.model.forms import Order, Step
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.pieces import Model, Unit
from drillbook.model.position import Position
from drillbook.model.ruling import Ruling
from drillbook.orders.parser import parse
from drillbook.orders.wordings import Wording, wordings
from drillbook.referee import playing

_WAYS, _SHARES = np.meshgrid(np.radians(np.arange(0, 360, 12)), np.linspace(0.1, 0.995, 10))
_RULINGS_A_MODEL, _MOST_WALKERS = 10, 15
_WORTH_A_WALK = 0.1
"""In strides."""


def filed_in(
    position: Position, unit: Unit, kinds: Sequence[Manoeuvre], journey: Journey
) -> Iterator[Ruling]:
    """For each manoeuvre that walks models, the order that brings more of them onto the goal."""
    objective = journey.objective
    if unit.ranked or not objective or not within(unit, objective, journey.stride):
        return
    outside = [each for each in unit.models if each.ground and not within(each, objective, 0)]
    outside.sort(key=lambda model: math.dist(model.pose.at, objective.at))
    for kind in kinds:
        every = (each for form in kind.steps for each in wordings(form))
        walk = next((each for each in every if each.blanks == ("MODEL", "X Y")), None)
        if walk and (ruling := _walked(position, unit, kind.verb, walk, outside, journey)):
            yield ruling


def _walked(
    position: Position,
    unit: Unit,
    verb: str,
    walk: Wording,
    models: Sequence[Model],
    journey: Journey,
) -> Ruling | None:
    """The ruling on as many of some models' walks as the referee allows, if it allows any."""
    steps: Sequence[Step] = ()
    vetting, standing, found = Vetting(position, unit), unit, None

    def write(model: Model, way: float, length: float) -> Order:
        x, y = Pose(*model.pose.at, way).point(ahead=length)
        step = walk.step(model.name, (round(x, 2), round(y, 2)))
        return Order(unit.name, verb, None, (*steps, step))

    def draft(model: Model, end: Pose) -> Draft:
        start, writer = model.pose.at, partial(write, model, end.facing)
        return Draft(writer, math.dist(start, end.at), start, end, (walk,), model=model)

    for model in models[:_MOST_WALKERS]:
        reach = playing.check(position, write(model, 0, position.contact), odds=False).allowed
        ends = _best_ends(standing, model, reach or usual_move(position, unit), journey)
        drafts = (draft(model, end) for end in ends)
        if ruling := next(vetting.legal(drafts, _RULINGS_A_MODEL), None):
            assert ruling.end is not None
            steps, standing, found = parse(position, ruling.order).steps, ruling.end, ruling
    return found


def _best_ends(unit: Unit, model: Model, reach: float, journey: Journey) -> list[Pose]:
    """Ends of straight walks that gain ground and are clear of the unit's other models."""
    assert journey.objective is not None
    start, lengths, ways = model.pose, reach * _SHARES.ravel(), _WAYS.ravel()
    ends = Poses(start.x + lengths * np.sin(ways), start.y + lengths * np.cos(ways), ways)
    gain = journey.distance(Poses.of([start])) - journey.distance(ends)
    (x, y), near_enough = journey.objective.at, journey.objective.radius + min(model.base[:2]) / 2
    gain += np.hypot(ends.x - x, ends.y - y) < near_enough
    for other in (each for each in unit.models if each.ground and each.name != model.name):
        room = (max(model.base[:2]) + max(other.base[:2])) / 2
        gain *= np.hypot(ends.x - other.pose.x, ends.y - other.pose.y) > room
    best = (n for n in np.argsort(-gain, kind="stable") if gain[n] > _WORTH_A_WALK)
    return [Pose(ends.x[n], ends.y[n], math.degrees(ways[n])) for n in best]
