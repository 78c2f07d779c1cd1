"""The terms that only a block's move has, and the judging of a move by all of its terms."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import accumulate, chain, pairwise
from typing import Literal

from drillbook.geometry.collisions import spans
from drillbook.geometry.gaps import gap, overhang, overlaps, within
from drillbook.geometry.lengths import EPSILON
from drillbook.geometry.motions import Slide, Turn, sweep
from drillbook.geometry.routes import Routes
from drillbook.geometry.shapes import Ground, Shape, box_round
from drillbook.kit.movement.legs import BlockMove, Leg, stages
from drillbook.kit.movement.longest_walk import longest_walk_round
from drillbook.kit.movement.terms import COMMON, KeepClear, MoveTerms, Term, Things, names_in
from drillbook.model.block import Block
from drillbook.model.forms import Form
from drillbook.model.pieces import Piece, Unit
from drillbook.model.position import Position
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
class FlatCost(Term):
    """What a block's move costs whatever its steps, on top of what they cost."""

    amount: float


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
    """`only`: such a step can only start the order. `exempt`: one that does so is not counted."""

    one_way: bool = False
    """Whether they must all go to the same side, left or right."""


@dataclass(frozen=True)
class EndLimit(Term):
    """How far a block may end from where it began: `EndLimit(REFORM, 8, "models")`.

    Of its `corners`, each ends that near to one of the starting corners. Of its `models`, none
    goes further, however they share out the places.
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

    going_round: Things = ()
    """What models must walk round, in place of going straight."""

    by: float = 0.0
    """How wide of those things they keep."""


def forms_in(steps: Forms) -> Sequence[Form]:
    return (steps,) if isinstance(steps, Form) else steps


class BlockTerms(MoveTerms):
    """The terms of one block's move in one position."""

    def __init__(self, position: Position, unit: Unit, terms: Iterable[Term]) -> None:
        super().__init__(position, unit, terms)
        self.step_limits, self.end_limits = self.of_type(StepLimit), self.of_type(EndLimit)
        self.limits_in_force = [each for each in self.step_limits if self.in_force(each.rule)]
        self._by_form: dict[Form, list[StepTerms]] = {}
        for term in self.of_type(StepTerms):
            for form in forms_in(term.steps):
                self._by_form.setdefault(form, []).append(term)
        self._avoided = sorted({name for term in self.clearances for name in names_in(term.of)})
        self._widest = max(term.by for term in self.clearances)
        self._bound: dict[Form, set[Sweep]] = {}
        self._routes: dict[Hashable, Routes] = {}

    def price(self, form: Form) -> Price:
        said = [term.cost for term in self._by_form.get(form, ()) if term.cost is not None]
        return said[-1] if said else "arc"

    def sweeps(self, form: Form) -> Sweep:
        said = [term.sweeps for term in self._by_form.get(form, ()) if term.sweeps]
        return said[-1] if said else "whole"

    def allows(self, leg: Leg) -> bool:
        """Whether the checks on a leg's own step pass it."""
        breaches = (each for check in self.checks(leg.form) for each in check(leg))
        return not any(each.fatal or self.in_force(each.rule) for each in breaches)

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
        furthest = sum(max(map(motion.length, leg.start.corners)) for motion in leg.motions)
        if not any(self.pieces(term.of, leg.start, furthest) for term in self.terrain_costs):
            return cost
        whole = self.sweeps(leg.form) == "whole"
        return sum(
            cost / len(leg.motions) * self.rate(unit, motion)
            + self.tolls(unit, unit if whole else unit.front, motion)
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
        yield from self._too_near(move)
        for end in self.end_limits:
            if not end.steps or move.legs_of(*end.steps):
                yield from self._too_far(end, move.end)

    def breaches_at_rest(self, end: Unit) -> Iterator[Breach]:
        """How a block breaks the game's own terms by being set down somewhere, in any way."""
        kept = (self.breaches(term, (), end, self.unit) for term in self.of_type(KeepClear))
        limits = (self._too_far(term, end) for term in self.end_limits if not term.steps)
        return (each for each in chain(*kept, *limits) if self.in_force(each.rule))

    def in_the_open(self, end: Unit) -> bool:
        """Whether a block touches nothing, which spares the referee a slower look."""
        clear = not self.pieces(("units", "impassable"), end)
        return clear and end.ranked and not overhang(end, self.position.size)

    def walls(self, term: EndLimit) -> list[Shape]:
        """The ground that models must walk round."""
        return [
            shape.grown(min(term.by, gap(self.unit, piece, term.by)))
            for piece in self.pieces(term.going_round, self.unit, term.limit + term.by)
            for shape in piece.ground
        ]

    def _too_near(self, move: BlockMove) -> Iterator[Breach]:
        """The breaches of every `KeepClear`. One look round the whole move serves them all."""
        box = _box_round(move)
        if box and not (overhang(box, self.position.size) > 0 or self._pieces_near(box)):
            return
        grounds = [
            {part: _ground(leg, part) for part in self._parts_bound(leg.form)} for leg in move.legs
        ]
        covered = [*move.end.ground, *(s for each in grounds for own in each.values() for s in own)]
        if not covered:
            return
        near = [(piece, gap(covered, piece, self._widest)) for piece in self._pieces_near(covered)]
        edged = overhang(covered, self.position.size) > 0
        for term in self.clearances if near or edged else ():
            pieces = [p for p, apart in near if apart <= term.by + EPSILON and self.binds(term, p)]
            pieces = [piece for piece in pieces if not _is_in_already(term, move, piece)]
            if pieces and term.when == "between":
                legs = [leg for leg in move.legs_of(*term.steps) if leg.start.pose != leg.end.pose]
                for first, second in pairwise(legs):
                    yield from self._no_pause(term, first, second)
            elif pieces or (edged and self.keeps_to_table(term)):
                way = [
                    shape
                    for leg, ground in zip(move.legs, grounds, strict=True)
                    for shape in ground.get(self.part_bound(term, leg.form), ())
                ]
                if not way and term in COMMON:
                    continue  # The referee checks where it lands.
                eased = [piece for piece in pieces if _stays_near(term, move, piece)]
                rest = [piece for piece in pieces if piece not in eased]
                yield from self.breaches(term, way, move.end, self.unit, among=rest)
                if eased:
                    yield from self.breaches(
                        eased_form(term), way, move.end, self.unit, among=eased
                    )

    def _pieces_near(self, ground: Ground) -> list[Piece]:
        """Each piece that some term may keep this ground from."""
        return self.pieces(self._avoided, ground, self._widest)

    def _parts_bound(self, form: Form) -> set[Sweep]:
        """Everything of a step that any term tests."""
        if form not in self._bound:
            parts = {self.part_bound(term, form) for term in self.clearances} - {"nothing"}
            pauses = any(term.when == "between" and form in term.steps for term in self.clearances)
            self._bound[form] = parts | {"end"} if pauses else parts
        return self._bound[form]

    def _too_far(self, term: EndLimit, end: Unit) -> Iterator[Breach]:
        start, limit = term.start or self.unit, term.limit
        if term.of == "corners":
            if max(map(math.dist, start.corners, end.corners)) <= limit:
                return
            furthest = max(min(math.dist(a, b) for a in start.corners) for b in end.corners)
            what = term.what or "the gap from a corner to the nearest starting corner is"
            yield from term.rule.at_most(furthest, limit, what)
            return
        # No model can walk to a place that is taken, which needs no second telling.
        walls = self.walls(term)
        walk = longest_walk_round(
            start, end, limit, () if overlaps(end, walls) else walls, self._routes
        )
        if math.isinf(walk):
            within_limit = f"within {self.position.show(limit)}"
            message = f"not every model can walk round the obstacles to a place {within_limit}"
            yield term.rule.breach(message, limit=limit)
        else:
            yield from term.rule.at_most(walk, limit, term.what or "a model goes")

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


def eased_form(term: KeepClear) -> KeepClear:
    """A term as it binds a block that has stayed near."""
    return replace(term, by=term.eased_to or 0.0, strictly=False, excused=True)


def _stays_near(term: KeepClear, move: BlockMove, piece: Piece) -> bool:
    # Steps that are written once, such as a place and a facing, are parts of one change.
    starts = (move.unit, *(leg.start for leg in move.legs[1:] if not leg.form.once))
    return term.eased_to is not None and all(within(start, piece, term.by) for start in starts)


def _is_in_already(term: KeepClear, move: BlockMove, piece: Piece) -> bool:
    """Whether a term that binds only after some steps finds the block in a piece before each."""
    if term.when != "after" or term.by or not term.excused:
        return False
    starts = (leg.start for leg in move.legs_of(*term.steps))
    return all(overlaps(start, piece, move.position.contact) for start in starts)


def _box_round(move: BlockMove) -> Shape | None:
    """A box that holds all that a plain move covers, which is far quicker to find than that."""
    unit = move.unit
    if type(unit) is not Block or not move.legs:
        return None
    corners, bulge = [*unit.corners], 0.0
    for leg in move.legs:
        is_whole = type(leg.end) is Block and leg.end.slots is unit.slots
        if not is_whole or [each.pose(leg.start.pose) for each in leg.motions] != [leg.end.pose]:
            return None
        corners += leg.end.corners
        if isinstance(turn := leg.motions[0], Turn):
            radius = max([math.dist(turn.centre, corner) for corner in leg.start.corners])
            half = math.radians(min(abs(turn.degrees), 360) / 2)
            bulge = max(bulge, radius * (1 - math.cos(half)))
    return box_round([Shape(corners, bulge)])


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
    if limit.one_way and len({leg.step.sign for leg in legs}) > 1:
        yield rule.breach(f"{word}s both left and right")
    if limit.times is not None:
        yield from rule.at_most(len(legs), limit.times, "makes", suffix=f" {word}s")
    for leg in legs if limit.degrees is not None else ():
        yield from rule.at_most(abs(leg.turned), limit.degrees or 0.0, f"{word}s", suffix="°")
    if limit.heading is not None:
        furthest = max(map(abs, accumulate(leg.turned for leg in legs)))
        yield from rule.at_most(furthest, limit.heading, "turns from its heading by", suffix="°")
