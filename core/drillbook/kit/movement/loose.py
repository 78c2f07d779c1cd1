"""Moves of a loose unit: models that each walk in straight legs, one after another."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from drillbook.geometry.gaps import within
from drillbook.geometry.lengths import EPSILON, digits_apart, show
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Ground
from drillbook.kit.movement.follow import followed
from drillbook.kit.movement.walks import LooseMove, Walk, clear_walks
from drillbook.model.findings import Cost, Finding, Ghost
from drillbook.model.forms import Form, Order, Step, StepItem
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.pieces import Model, Unit
from drillbook.model.position import Position
from drillbook.model.rulebook import ONE_MOVE
from drillbook.model.rules import Allowance, Breach

__all__ = ["REST_FOLLOW", "LooseManoeuvre", "LooseMove", "Walk", "clear_walks", "walk_form"]

REST_FOLLOW = Form("rest follow", once=True)
"""The referee places the models not yet named, keeping the unit's shape where it can."""


@cache
def walk_form(*speeds: str) -> Form:
    """`MODEL [SPEED] [via X Y]... to X Y [facing D]`, with these words for the speed."""
    speed = f" [{'|'.join(speeds)}]" if speeds else ""
    return Form(f"MODEL{speed} [via X Y]... to X Y [facing D]")


class LooseManoeuvre(Manoeuvre):
    """A move whose steps each send one model somewhere.

    Give its `allowance`, and `speeds` if it has any. Override `check` for the game's own rules.
    The ruling's costs are the leader's.
    """

    relocates = True

    speeds: Sequence[str] = ()
    """The words for a model's speed, from the slowest. The first is meant where none is written."""

    faces_travel: bool = False
    """Whether a model faces along each leg, and not as it started."""

    def __init__(self) -> None:
        self.steps = (walk_form(*self.speeds), *self.steps, REST_FOLLOW)

    @abstractmethod
    def allowance(self, move: LooseMove, walk: Walk) -> Allowance | None:
        """How far this walk may go, from `Rule.allows`, or None if it is not measured."""

    def check(self, move: LooseMove) -> Iterable[Finding]:
        """Every rule but the allowances: by default, that each model has a clear path."""
        return clear_walks(move, move.walks)

    def leader(self, move: LooseMove) -> Model | None:
        """The model whose distance is the ruling's `spent`, and whom the rest follow."""
        return move.unit.leader or (move.walks[0].model if move.walks else None)

    def walk(self, position: Position, unit: Unit, step: Step) -> Walk | None:
        """The walk that a step makes, if any. Override it for steps of the game's own."""
        if step.form is not self.steps[0]:
            return None
        speed = next((word for word in self.speeds[::-1] if step.has(word)), None)
        facing = step.after("facing") if step.has("facing") else [None]
        speed = speed or (self.speeds[0] if self.speeds else "")
        return Walk(unit.model(step.model), step.points, speed, facing[0], self.faces_travel)

    def step(self, walk: Walk) -> Step:
        """The step that makes a walk."""
        items: list[StepItem] = [("MODEL", walk.model.name)]
        if walk.speed in self.speeds[1:]:
            items.append(("word", walk.speed))
        for point in walk.points[1:-1]:
            items += [("word", "via"), ("X Y", point)]
        items += [("word", "to"), ("X Y", walk.points[-1])]
        if walk.facing is not None:
            items += [("word", "facing"), ("D", walk.facing)]
        return Step(self.steps[0], items)

    def aim(self, move: LooseMove, model: Model) -> Point:
        """Where `rest follow` would like a model: by default, in its place beside the leader.

        One that starts beyond `command_distance` makes for a place halfway inside it.
        """
        if (leader := self.leader(move)) is None:
            return model.pose.at
        lead = move.walk_of(leader) or Walk(leader, [leader.pose.at])
        start, end, reach = lead.model.pose, lead.end.pose, self.command_distance(move)
        if within(model, leader.base.at(start), reach):
            return (model.pose.x + end.x - start.x, model.pose.y + end.y - start.y)
        if within(model, leader.base.at(end), reach):
            return model.pose.at
        return end.towards(model.pose.at).point(ahead=leader.base.width + reach / 2)

    def command_distance(self, move: LooseMove) -> float:
        """How near its leader `rest follow` gathers a unit. By default it only keeps its shape."""
        return math.inf

    def shunned(self, move: LooseMove) -> Ground:
        """Ground where `rest follow` puts no model, though the rules would allow it."""
        return ()

    def complete(self, position: Position, order: Order) -> str | None:
        """The order with `rest follow` written out.

        The rest go last, wherever that step stands, except for any that must first make way.
        """
        if order.step(REST_FOLLOW) is None:
            return None
        named = tuple(step for step in order.steps if step.form is not REST_FOLLOW)
        move = self.trace(position, replace(order, steps=named))
        steps = followed(self, move)
        return order.with_steps(steps) if steps else None

    def trace(self, position: Position, order: Order) -> LooseMove:
        """An order model by model."""
        unit = position.unit(order.unit)
        walks = [walk for step in order.steps if (walk := self.walk(position, unit, step))]
        return LooseMove(position, order, unit, walks)

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        move = self.trace(position, order)
        leader = move.walk_of(self.leader(move))
        named: set[str] = set()
        for walk in move.walks:
            name, allowance = walk.model.name, self.allowance(move, walk)
            if name in named:
                yield ONE_MOVE.breach(f"{name} is moved twice: use 'via' for a bend", fatal=True)
            named.add(name)
            if walk is leader:
                yield Cost(name, walk.length, walk.trail)
                yield from [allowance] if allowance else []
                continue
            yield walk.trail
            if allowance and walk.length > allowance.limit + EPSILON:
                yield _too_far(position, walk, allowance)
        yield Ghost(move.end)
        if len(named) == len(move.walks):
            yield from self.check(move)


def _too_far(position: Position, walk: Walk, allowance: Allowance) -> Breach:
    gone, limit = walk.length, allowance.limit
    digits = digits_apart(gone, limit)
    goes = f"{walk.model.name} goes {show(gone, digits)} {position.measure}"
    excess = f"{show(gone - limit, digits)} over {allowance.name} {show(limit, digits)}"
    return allowance.rule.breach(f"{goes}, {excess}", gone, limit)
