"""Moves of a loose unit: models that each walk in straight legs, one after another."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from inspect import isfunction
from typing import Literal

from drillbook.geometry.gaps import within
from drillbook.geometry.lengths import EPSILON, digits_apart, show
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Ground
from drillbook.kit.movement.follow import followed
from drillbook.kit.movement.loose_terms import Coherency, LooseTerms, coherency_breaches
from drillbook.kit.movement.terms import COMMON, Term, names_in
from drillbook.kit.movement.walks import LooseMove, Walk, clear_walks
from drillbook.model.findings import Cost, Finding, Ghost
from drillbook.model.forms import Form, Order, Step, StepItem
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.pieces import Model, Unit
from drillbook.model.position import Position
from drillbook.model.rulebook import ONE_MOVE
from drillbook.model.rules import Allowance, Breach, Odds, Remark
from drillbook.model.system import has_house_rules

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

    Give its `terms`, which the judge, `rest follow` and the search all read, and `speeds` if it has
    any. If a rule cannot be put as a term, override `check`: its reach is then marked approximate.
    The ruling's costs are the leader's.
    """

    relocates = True

    speeds: Sequence[str] = ()
    """The words for a model's speed, from the slowest. The first is meant where none is written."""

    faces_travel: bool = False
    """Whether a model faces along each leg, and not as it started. Its turns need no room."""

    extra_move: Literal["before", "after"] | None = None
    """Set it for an extra move, made `before` or `after` the usual one, perhaps on a test. Reach
    and plans then try the two together. Its own `bars` must keep it to its moment."""

    def __init__(self) -> None:
        self.steps = (walk_form(*self.speeds), *self.steps, REST_FOLLOW)

    def terms(self, position: Position, unit: Unit, model: Model, speed: str) -> Iterable[Term]:
        """How far a model goes at a speed, what it keeps clear of, and how near its unit it ends.

        With none, it stays on the table and off other units and impassable terrain.
        """
        return ()

    def terms_are_complete(self, position: Position, unit: Unit) -> bool:
        """Whether the leader can make just the walks that his terms allow, so his reach is exact.

        It is not asked of a subclass that overrides `check` or the like, unless that overrides this
        too. Do so to vouch that the code binds only the other models. `verify` tests the claim.
        """
        return True

    def remarks(self, move: LooseMove) -> Iterable[Remark | Odds | Ghost]:
        """What else the ruling says, which forbids nothing. A ghost here may only add marks."""
        return ()

    def allowance(self, move: LooseMove, walk: Walk) -> Allowance | None:
        """How far this walk may go, or None if it is not measured: by default, its `Speed`."""
        speed = terms_of(self, move, walk.model, walk.speed).speed_of(walk)
        return speed.allowance if speed else None

    def check(self, move: LooseMove) -> Iterable[Finding]:
        """Every rule but the allowances: by default, the terms. Call this from an override."""
        if not declares_terms(self):
            return clear_walks(move, move.walks)
        return _term_breaches(self, move)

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
        """How near its leader `rest follow` gathers a unit: by default, as `Coherency` says."""
        terms = (term for model in move.unit.models[-1:] for term in self._coherencies(move, model))
        return min((term.within for term in terms if term.of == "leader"), default=math.inf)

    def _coherencies(self, move: LooseMove, model: Model) -> Sequence[Coherency]:
        walk = move.walk_of(model)
        speed = walk.speed if walk else (*self.speeds, "")[0]
        return terms_of(self, move, model, speed).coherencies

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
        steps = followed(
            self, move, partial(terms_of, self, move) if declares_terms(self) else None
        )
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
            cost = (
                terms_of(self, move, walk.model, walk.speed).length_of(walk)
                if allowance
                else walk.length
            )
            if walk is leader:
                yield Cost(name, cost, walk.trail)
                yield from [allowance] if allowance else []
                continue
            yield walk.trail
            if allowance and cost > allowance.limit + EPSILON:
                yield _too_far(position, walk, cost, allowance)
        yield Ghost(move.end)
        if len(named) == len(move.walks):
            yield from self.remarks(move)
            yield from self.check(move)


_JUDGE_NOTHING = {
    "__init__",
    "aim",
    "bars",
    "command_distance",
    "fits",
    "remarks",
    "resolve",
    "shunned",
}
"""The methods that may be overridden without changing where a leader can go."""


def declares_terms(manoeuvre: LooseManoeuvre) -> bool:
    return type(manoeuvre).terms is not LooseManoeuvre.terms


def is_fully_declared(manoeuvre: LooseManoeuvre, position: Position, unit: Unit) -> bool:
    """Whether nothing but a manoeuvre's terms decides where a unit's leader can go."""
    classes = type(manoeuvre).__mro__
    last = next(n for n, each in enumerate(classes) if "terms_are_complete" in vars(each))
    harmless = _JUDGE_NOTHING | ({"terms"} if classes[last] is LooseManoeuvre else set())
    overridden = {name for each in classes[:last] for name in vars(each)} - harmless
    if any(isfunction(getattr(classes[last], name, None)) for name in overridden):
        return False
    return not has_house_rules(position) and manoeuvre.terms_are_complete(position, unit)


def terms_of(manoeuvre: LooseManoeuvre, move: LooseMove, model: Model, speed: str) -> LooseTerms:
    """A manoeuvre's terms for a model, which are those of the model as the move starts."""
    position, unit = move.position, move.unit

    def declared() -> tuple[LooseTerms, LooseManoeuvre]:
        start = unit.model(model.name)
        terms = manoeuvre.terms(position, unit, start, speed)
        # The manoeuvre is kept too, so that its id is never another's.
        return LooseTerms(position, unit, start, terms), manoeuvre

    return position.cached(("terms", id(manoeuvre), unit.name, model.name, speed), declared)[0]


def _term_breaches(manoeuvre: LooseManoeuvre, move: LooseMove) -> Iterator[Breach]:
    leader = manoeuvre.leader(move)
    leader = lead.end if (lead := move.walk_of(leader)) else leader
    # Most terms have nothing near any of the walks, which one look-up shows for them all.
    anything_near: dict[object, bool] = {}
    found: list[tuple[bool, Breach]] = []
    for walk in move.walks:
        terms = terms_of(manoeuvre, move, walk.model, walk.speed)
        for term in terms.clearances:
            names = names_in(term.of)
            if (key := (term.by, *names)) not in anything_near:
                anything_near[key] = "edge" in names or bool(
                    terms.pieces(names, move.swept, term.by)
                )
            if anything_near[key]:
                breaches = terms.clearance_breaches(term, walk, leader)
                found += [(term not in COMMON, breach) for breach in breaches]
    yield from (breach for _, breach in sorted(found, key=lambda each: each[0]))
    yield from coherency_breaches(move, leader, partial(manoeuvre._coherencies, move))


def _too_far(position: Position, walk: Walk, gone: float, allowance: Allowance) -> Breach:
    limit = allowance.limit
    digits = digits_apart(gone, limit)
    goes = f"{walk.model.name} goes {show(gone, digits)} {position.measure}"
    excess = f"{show(gone - limit, digits)} over {allowance.name} {show(limit, digits)}"
    return allowance.rule.breach(f"{goes}, {excess}", gone, limit)
