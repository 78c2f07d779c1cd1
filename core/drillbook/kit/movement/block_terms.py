"""The terms that only a block's move has, and the judging of a move by all of its terms."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Literal

from drillbook.geometry.collisions import spans
from drillbook.geometry.gaps import gap, within
from drillbook.geometry.motions import Slide, sweep
from drillbook.geometry.shapes import Shape
from drillbook.kit.movement.legs import BlockMove, Leg, stages
from drillbook.kit.movement.longest_walk import longest_walk
from drillbook.kit.movement.terms import KeepClear, MoveTerms, Term
from drillbook.model.forms import Form
from drillbook.model.pieces import Unit
from drillbook.model.rules import Breach, Rule

Forms = Form | Sequence[Form]
Price = float | Literal["arc", "chord", "headway", "travel"] | Callable[[Leg], float]
Sweep = Literal["whole", "front", "end", "nothing"]


@dataclass(frozen=True)
class StepTerms(Term):
    """What some of a block's steps cost and sweep: `StepTerms(PIVOT, cost=0, sweeps="end")`.

    A later term replaces what an earlier one says of the same step. The functions here are given
    a leg, and may look at its step and formation but not at where it is on the table.
    """

    steps: Forms
    _: KW_ONLY

    cost: Price | None = None
    """A flat price, a function, or the measure of a `Leg` that counts: by default, its `arc`.
    Terrain adds only to a measure."""

    sweeps: Sweep | None = None
    """What must be clear: the ground that the `whole` unit crosses, which is the default, or its
    `front` edge; only where the step leaves it at its `end`; or `nothing`."""

    check: Callable[[Leg], Iterable[Breach]] | None = None
    """Any other limit on one such step."""


@dataclass(frozen=True)
class StepLimit(Term):
    """How much of some steps an order may have: `StepLimit(PIVOTS, PIVOT, times=1, degrees=90)`."""

    rule: Rule
    steps: Forms
    _: KW_ONLY

    times: int | None = None
    """How many of them it may have."""

    degrees: float | None = None
    """How far each may turn."""

    heading: float | None = None
    """How far they may have turned the unit, left or right, at any point."""

    first: Literal["only", "exempt"] | None = None
    """`only`: such a step can only be the first. `exempt`: the first step is not limited."""


@dataclass(frozen=True)
class EndLimit(Term):
    """How far a block may end from where it began: `EndLimit(REFORM, 8, "models")`.

    Of its `corners`, each ends that near to one of the starting corners. Of its `models`, none
    goes further in a straight line, however they share out the places.
    """

    rule: Rule
    limit: float
    of: Literal["corners", "models"]
    _: KW_ONLY

    what: str = ""
    """How a refusal starts."""

    steps: tuple[Form, ...] = ()
    """If any are given, it binds only an order that has one of them."""

    start: Unit | None = None
    """What it measures from, if that is not the unit as it stands."""


def forms_in(steps: Forms) -> Sequence[Form]:
    return (steps,) if isinstance(steps, Form) else steps


class BlockTerms(MoveTerms):
    """The terms of one block's move in one position."""

    @cached_property
    def step_limits(self) -> list[StepLimit]:
        return self.of_type(StepLimit)

    @cached_property
    def end_limits(self) -> list[EndLimit]:
        return self.of_type(EndLimit)

    def price(self, form: Form) -> Price:
        said = [term.cost for term in self._by_form.get(form, ()) if term.cost is not None]
        return said[-1] if said else "arc"

    def sweeps(self, form: Form) -> Sweep:
        said = [term.sweeps for term in self._by_form.get(form, ()) if term.sweeps]
        return said[-1] if said else "whole"

    def checks(self, form: Form) -> list[Callable[[Leg], Iterable[Breach]]]:
        return [term.check for term in self._by_form.get(form, ()) if term.check]

    def open_cost(self, leg: Leg) -> float:
        """What a leg costs on open ground."""
        price = self.price(leg.form)
        if isinstance(price, str):
            return float(getattr(leg, price))
        return price(leg) if callable(price) else float(price)

    def cost(self, leg: Leg) -> float:
        """What a leg costs where it is."""
        cost = self.open_cost(leg)
        if not (cost and self.terrain_costs and isinstance(self.price(leg.form), str)):
            return cost
        return sum(
            cost / len(leg.motions) * self.rate(unit, motion) + self.tolls(unit, unit.front, motion)
            for unit, motion in stages(leg.start, leg.motions)
        )

    def part_bound(self, term: KeepClear, form: Form) -> Sweep:
        """What a term binds of a step. Pauses `between` steps are not counted here."""
        if term.when in ("ending", "between") or (term.steps and form not in term.steps):
            return "nothing"
        return "end" if term.when == "after" else "whole" if term.whole else self.sweeps(form)

    def judge(self, move: BlockMove) -> Iterator[Breach]:
        """Every breach of the terms."""
        for limit in self.step_limits:
            yield from _over_limit(limit, move)
        for leg in move.legs:
            for check in self.checks(leg.form):
                yield from check(leg)
        for term in self.clearances:
            yield from self._too_near(term, move)
        for end in self.end_limits:
            if not end.steps or move.legs_of(*end.steps):
                yield from _too_far(end, move.unit, move.end)

    @cached_property
    def _by_form(self) -> dict[Form, list[StepTerms]]:
        found: dict[Form, list[StepTerms]] = {}
        for term in self.of_type(StepTerms):
            for form in forms_in(term.steps):
                found.setdefault(form, []).append(term)
        return found

    def _too_near(self, term: KeepClear, move: BlockMove) -> Iterator[Breach]:
        if term.when == "between":
            legs = [leg for leg in move.legs_of(*term.steps) if leg.start.pose != leg.end.pose]
            for first, second in pairwise(legs):
                yield from self._no_pause(term, first, second)
            return
        way = [s for leg in move.legs for s in _ground(leg, self.part_bound(term, leg.form))]
        if term.eased_to is None:
            yield from self.breaches(term, way, move.end, self.unit)
            return
        for piece in self.kept_from(term, [*way, *move.end.ground], ending=True):
            stays = all(within(place, piece, term.by) for place in _starts(move))
            own = replace(term, by=term.eased_to, strictly=False, excused=True) if stays else term
            found = self.breaches(own, way, move.end, self.unit)
            yield from (each for each in found if each.obstacle == piece)

    def _no_pause(self, term: KeepClear, first: Leg, second: Leg) -> list[Breach]:
        if not (found := list(self.breaches(term, first.end, (), self.unit))):
            return []
        start, end = first.end.pose, second.start.pose
        straight = Slide(end.x - start.x, end.y - start.y)
        moments = {0.0, 1.0}
        for piece in self.kept_from(term, sweep(first.end, straight)):
            keep = min(term.by, gap(self.unit, piece, term.by))
            moments.update(*spans(first.end, straight, piece, keep))
        shares = [1.0, *((a + b) / 2 for a, b in pairwise(sorted(moments)))]
        places = (first.end.placed(straight.part(share).pose(start)) for share in shares)
        return found if all(any(self.breaches(term, at, (), self.unit)) for at in places) else []


def _too_far(term: EndLimit, start: Unit, end: Unit) -> Iterator[Breach]:
    start = term.start or start
    if term.of == "models":
        furthest, what = longest_walk(start, end, term.limit), "a model goes"
    else:
        furthest = max(min(math.dist(a, b) for a in start.corners) for b in end.corners)
        what = "the gap from a corner to the nearest starting corner is"
    return term.rule.at_most(furthest, term.limit, term.what or what)


def _starts(move: BlockMove) -> list[Unit]:
    return [move.unit, *(leg.start for leg in move.legs[1:])]


def _ground(leg: Leg, part: Sweep) -> Sequence[Shape]:
    if part == "nothing":
        return ()
    if part == "end" or not leg.motions:
        return leg.end.ground
    return leg.swept if part == "whole" else leg.front_swept


def _over_limit(limit: StepLimit, move: BlockMove) -> Iterator[Breach]:
    rule, verb, forms = limit.rule, move.order.verb, forms_in(limit.steps)
    legs = [leg for leg in move.legs[limit.first == "exempt" :] if leg.form in forms]
    if not legs:
        return
    word = verb if legs[0].step is move.order.argument else (legs[0].step.words or [verb])[0]
    if limit.first == "only" and legs[-1] is not move.legs[0]:
        article = "an" if verb[0] in "aeiou" else "a"
        yield rule.breach(f"{article} {verb} {word}s only once, as its first step")
    if limit.times is not None:
        yield from rule.at_most(len(legs), limit.times, "makes", suffix=f" {word}s")
    for leg in legs if limit.degrees is not None else ():
        yield from rule.at_most(abs(leg.turned), limit.degrees or 0.0, f"{word}s", suffix="°")
    if limit.heading is not None:
        furthest = max(map(abs, accumulate(leg.turned for leg in legs)))
        yield from rule.at_most(furthest, limit.heading, "turns from its heading by", suffix="°")
