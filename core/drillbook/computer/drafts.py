"""Many moves that a unit might make, each with where it should end, before any is judged.

In go a position, a unit and some places worth facing. Each step of each move is put to the referee
once or twice, to learn which way it goes and what it costs. Out come a few hundred drafts, chained
from those steps by arithmetic alone: a turn, a stretch forward and perhaps another turn; a run of
templates; or a jump or walk to a place on a ring.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, product
from typing import NamedTuple

from drillbook.geometry.lengths import convert
from drillbook.geometry.poses import Point, Pose, angle_between, bearing
from drillbook.kit.charges.procedure import ChargeStep
from drillbook.kit.movement.legs import PIVOT
from drillbook.model.forms import Order, Step, is_optional
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.pieces import Model, Unit
from drillbook.model.position import Position
from drillbook.model.ruling import Ruling
from drillbook.model.settings import grid_of
from drillbook.orders.wordings import Wording, wordings
from drillbook.referee import playing, turns

_ANGLES = (8, 18, 30, 45, 65, 90, 135, 180)
_SHARES = (1.0, 0.75, 0.5, 0.25)
_FINE_SHARES = tuple(n / 20 for n in range(20, 0, -1))
"""Of a move. More lengths are tried straight ahead, so that a block can stop where it should."""

_RING = range(0, 360, 20)
_TRIAL_ANGLE, _TRIAL_INCHES = 20.0, 0.5
_LONGEST_RUN, _MOST_RUNS = 4, 400


class Draft(NamedTuple):
    """A move that `write` puts as an order, given its `length`, so that it can be shortened.

    It goes straight from `bend` to `end`. Its `pattern` is its kind of move, or its speed, and
    then its kinds of step.
    """

    write: Callable[[float], Order]
    length: float
    bend: Point
    end: Pose
    pattern: tuple[Hashable, ...]
    opening: tuple[Wording | None, float] = (None, 0.0)
    """The turn that it starts with, if any, and that turn's number."""
    model: Model | None = None
    """The one model that it moves, if it is not the whole unit's."""


class Aims(NamedTuple):
    """Where a unit would go `next`, and for any place that it reaches, those worth facing."""

    next: Point
    seen_from: Callable[[Point], Sequence[Point]]

    @classmethod
    def at(cls, place: Point) -> "Aims":
        return cls(place, lambda _: [place])


class _Stride(NamedTuple):
    """A step with its number filled in: what it costs, and where it takes a unit at the origin."""

    wording: Wording
    number: float | None
    cost: float
    shift: Pose

    @property
    def step(self) -> Step:
        return self.wording.step(self.number)


@dataclass(frozen=True)
class _Turning:
    """A step that turns `degrees` about a `centre` for each 1 of its number."""

    wording: Wording
    centre: Point
    degrees: float
    flat_cost: float
    rate: float

    def by(self, degrees: float) -> _Stride | None:
        """The step that turns so far clockwise, or as far as it may. None if it cannot."""
        if (number := min(round(degrees / self.degrees), self.wording.form.most or 180)) <= 0:
            return None
        x, y = self.centre
        turned = Pose(x, y, number * self.degrees).shifted(-x, -y)
        return _Stride(self.wording, number, self.flat_cost + self.rate * number, turned)


Turnings = dict[Hashable, _Turning | None]
"""The turning steps that have been learnt in a game. They seldom change, so are tried only once."""


def open_to(position: Position, unit: Unit, *, later: bool = False) -> list[Manoeuvre]:
    """The manoeuvres open to a unit, but for those that record what the referee cannot see."""
    key = ("open to", unit.name, later)
    found = position.cached(key, lambda: turns.open_to(position, unit, later=later))
    return [each for each in found if not each.rare]


def moves_open_to(position: Position, unit: Unit, *, later: bool = False) -> list[Manoeuvre]:
    """The manoeuvres that may take a unit somewhere, or turn it, as it chooses."""
    return [
        each
        for each in open_to(position, unit, later=later)
        if (each.relocates or (each.uses and each.steps) or tuple(each.steps) == (PIVOT,))
        and not (each.charges or isinstance(each, ChargeStep))
    ]


def usual_move(position: Position, unit: Unit) -> float:
    """A unit's ordinary move or, in a game that does not say, a fair guess at it."""
    return position.system.basic_move(unit) or convert(6, "in", position.measure)


def draft_moves(
    position: Position,
    unit: Unit,
    manoeuvres: Sequence[Manoeuvre],
    aims: Aims,
    learnt: Turnings | None,
) -> list[Draft]:
    """Moves in every direction, with more of them towards its aims, and ending facing them.

    With no record of what has been `learnt`, steps that turn by an angle are left out.
    """
    drafts: list[Draft] = []
    for manoeuvre in manoeuvres:
        for argument in _fixed_arguments(manoeuvre):
            drafts += _Drafter(position, unit, manoeuvre, argument, aims).drafts(learnt)
    return drafts


def steps_to_face(manoeuvre: Manoeuvre, unit: Unit, place: Point) -> Iterator[Step]:
    """Each step of a manoeuvre that would turn a unit towards a place."""
    turn = angle_between(unit.pose.facing, way := bearing(unit.pose.at, place))
    for wording in (w for form in manoeuvre.steps for w in wordings(form) if w.blanks == ("D",)):
        step = wording.step(round(way if wording.faces else abs(turn)))
        if wording.faces or step.sign * turn > 0:
            yield step


def _fixed_arguments(manoeuvre: Manoeuvre) -> list[Step | None]:
    """The keywords that may come before the steps. None where the argument is the move itself."""
    form = manoeuvre.argument
    if form is None or not manoeuvre.steps:
        return [None]
    keywords: list[Step | None] = [each.step() for each in wordings(form) if not each.blanks]
    return keywords or [None] * is_optional(form)


def _then(pose: Pose, shift: Pose) -> Pose:
    return Pose(*pose.point(shift.x, shift.y), pose.facing + shift.facing)


class _Drafter:
    def __init__(
        self,
        position: Position,
        unit: Unit,
        manoeuvre: Manoeuvre,
        argument: Step | None,
        aims: Aims,
    ) -> None:
        self.position, self.unit, self.manoeuvre = position, unit, manoeuvre
        self.argument, self.aims, self.start = argument, aims, unit.pose
        self.trial_length = convert(_TRIAL_INCHES, "in", position.measure)
        self.allowed: float | None = None
        self.move = (manoeuvre, argument)
        forms = manoeuvre.steps or ([manoeuvre.argument] if manoeuvre.argument else [])
        self.wordings = [each for form in forms for each in wordings(form)]

    def drafts(self, learnt: Turnings | None) -> Iterator[Draft]:
        if walks := self._with_blanks("MODEL", "X Y"):
            return self._walks(walks)
        facings = [each for each in self._with_blanks("D") if each.faces]
        places = self._with_blanks("X Y", "D") or self._with_blanks("X Y")
        jumps = self._jumps(places[0], facings[:1]) if places else ()
        return chain(jumps, self._chains([] if places else facings[:1], learnt))

    def _with_blanks(self, *blanks: str) -> list[Wording]:
        return [each for each in self.wordings if each.blanks == blanks]

    def _order(self, *steps: Step) -> Order:
        if not self.manoeuvre.steps:
            return Order(self.unit.name, self.manoeuvre.verb, steps[0])
        return Order(self.unit.name, self.manoeuvre.verb, self.argument, steps)

    def _judge(self, step: Step) -> Ruling:
        return playing.check(self.position, self._order(step))

    def _tried(self, wording: Wording, number: float | None) -> _Stride | None:
        """What the referee says that one step does, legal or not. None if it goes nowhere."""
        ruling = self._judge(wording.step(number))
        self.allowed = max(filter(None, (self.allowed, ruling.allowed)), default=None)
        if not ruling.end or not ruling.end.on_table or ruling.end.pose == self.start:
            return None
        end = ruling.end.pose
        shift = Pose(*self.start.local(end.at), angle_between(self.start.facing, end.facing))
        return _Stride(wording, number, ruling.spent, shift)

    def _turning(self, wording: Wording, number: float) -> _Turning | None:
        """A turn's centre and price, from two trials. None if the step turns nothing."""
        if (first := self._tried(wording, number)) is None or abs(first.shift.facing) < 0.1:
            return None
        if (second := self._tried(wording, 2 * number)) is None:
            return None
        x, y, degrees = first.shift
        to_centre = 0.5 / math.tan(math.radians(degrees) / 2)
        centre = (x / 2 + y * to_centre, y / 2 - x * to_centre)
        rate = (second.cost - first.cost) / number
        flat_cost = 2 * first.cost - second.cost
        return _Turning(wording, centre, degrees / number, flat_cost, rate)

    def _chains(self, facings: Sequence[Wording], learnt: Turnings | None) -> Iterator[Draft]:
        position, unit = self.position, self.unit
        counts = self._with_blanks("COUNT") if grid_of(position.system) else []
        angles = [each for each in self._with_blanks("D") if not each.faces and learnt is not None]
        learnt = {} if learnt is None else learnt
        # A group turns about its own corner, and terrain may change the price.
        joined = (each.name for each in position.units_within(unit, 3 * position.contact))
        under = (each.kind for each in position.terrain_within(unit, 0))
        case = (self.move, unit.files, unit.ranks, *joined, *under)
        turnings: list[_Turning] = []
        for wording in (*angles, *counts):
            if (key := (wording, *case)) not in learnt:
                learnt[key] = self._turning(wording, _TRIAL_ANGLE if wording in angles else 1)
            turnings += filter(None, [learnt[key]])
        trials = [(each, self.trial_length) for each in self._with_blanks("N")]
        trials += [(each, 1) for each in counts if not learnt[each, *case]]
        slides = [*filter(None, (self._tried(*each) for each in trials))]
        templates = [*filter(None, (self._tried(each, None) for each in self._with_blanks()))]
        for wording, aim in product(facings, self.aims.seen_from(self.start.at)):
            facing = round(bearing(self.start.at, aim))
            yield self._chain([_Stride(wording, facing, 0, Pose(0, 0, facing - self.start.facing))])
        if not (slides or turnings):
            yield from self._runs(templates)
            return
        swings: list[float] = [*_ANGLES, *(-each for each in _ANGLES)]
        swings += [
            self._angle_to(self.start, aim)
            for aim in (self.aims.next, *self.aims.seen_from(self.start.at))
        ]
        openings = {each.by(angle) for each, angle in product(turnings, swings)}
        firsts = sorted(filter(None, openings), key=lambda each: str(each.step)) + templates
        yield from (self._chain([first]) for first in firsts if self._left([first]) >= 0)
        for slide, opening in product(slides, [[], *([first] for first in firsts)]):
            yield from self._with_slide(opening, slide, turnings)

    def _with_slide(
        self, opening: list[_Stride], slide: _Stride, turnings: Sequence[_Turning]
    ) -> Iterator[Draft]:
        """An opening turn, a slide of several lengths, and perhaps a turn to face an aim."""
        assert slide.number is not None
        rate = (slide.cost or math.hypot(*slide.shift.at)) / slide.number
        whole = slide.wording.blanks == ("COUNT",)

        def stretched(cost: float) -> _Stride | None:
            assert slide.number is not None
            number = int(cost / rate + 1e-6) if whole else int(cost / rate * 100 + 1e-6) / 100
            x, y = (each * number / slide.number for each in slide.shift.at)
            return _Stride(slide.wording, number, cost, Pose(x, y)) if number > 0 else None

        left = self._left(opening)
        for share in _SHARES if opening or slide.shift.y <= 0 else _FINE_SHARES:
            if (stride := stretched(left * share)) is None:
                return
            yield (draft := self._chain([*opening, stride], len(opening)))
            for turning, aim in product(
                turnings,
                self.aims.seen_from(draft.end.at) if turnings and share in _SHARES[:3] else (),
            ):
                last = turning.by(self._angle_to(draft.end, aim))
                if last and (shorter := stretched(min(stride.cost, left - last.cost))):
                    yield self._chain([*opening, shorter, last], len(opening))

    def _runs(self, templates: Sequence[_Stride]) -> Iterator[Draft]:
        """Every short run of templates that the allowance pays for."""
        runs = [[each] for each in templates]
        for run in runs:
            yield self._chain(run)._replace(pattern=(self.move, len(run)))
            if self.allowed and len(run) < _LONGEST_RUN and len(runs) < _MOST_RUNS:
                more = ([*run, each] for each in templates if not each.wording.form.once)
                runs.extend(each for each in more if self._left(each) > -1e-6)

    def _left(self, strides: Sequence[_Stride]) -> float:
        allowed = self.allowed or 2 * usual_move(self.position, self.unit)
        return allowed - sum(each.cost for each in strides)

    def _angle_to(self, pose: Pose, aim: Point) -> float:
        return angle_between(pose.facing, bearing(pose.at, aim))

    def _chain(self, strides: Sequence[_Stride], slide_at: int | None = None) -> Draft:
        end = bend = self.start
        for n, stride in enumerate(strides):
            bend = end if n == slide_at else bend
            end = _then(end, stride.shift)
        length = 0.0 if slide_at is None else strides[slide_at].number or 0.0
        pattern = (self.move, *(each.wording.form for each in strides))
        first, write = strides[0], partial(self._write_chain, strides, slide_at)
        opening = (first.wording, first.number or 0.0) if slide_at != 0 else (None, 0.0)
        return Draft(write, length, bend.at, end, pattern, opening)

    def _write_chain(
        self, strides: Sequence[_Stride], slide_at: int | None, length: float
    ) -> Order:
        steps = [each.step for each in strides]
        if slide_at is not None:
            wording = strides[slide_at].wording
            steps[slide_at] = wording.step(
                round(length, 2) if "N" in wording.blanks else int(length)
            )
        return self._order(*steps)

    def _ring(self, reach: float) -> Iterator[tuple[float, float]]:
        """Bearings and lengths all round the unit, and straight to where it would go."""
        ahead, away = (
            bearing(self.start.at, self.aims.next),
            math.dist(self.start.at, self.aims.next),
        )
        yield ahead, min(away, reach)
        yield from ((ahead + turn, reach * share) for turn, share in product(_RING, _SHARES))

    def _place(self, start: Point, way: float, length: float) -> Point:
        """A place that is written to two decimals, and is no further off than a length."""
        x, y = Pose(*start, way).point(ahead=max(0.0, length - 0.008))
        return round(x, 2), round(y, 2)

    def _jumps(self, place: Wording, facings: Sequence[Wording]) -> Iterator[Draft]:
        """Moves that name where the unit ends and, if they can, which way it faces."""
        start = self.start
        near = self._place(start.at, start.facing, self.trial_length)
        if not (trial := self._judge(place.step(near, start.facing))).end:
            return
        reach = trial.allowed

        def write(way: float, facing: float, length: float) -> Order:
            steps = [place.step(self._place(start.at, way, length), facing)]
            return self._order(*steps, *(each.step(facing) for each in facings))

        turns = bool(facings) or place.faces
        for way, length in [(0, 0), *self._ring(reach or usual_move(self.position, self.unit))]:
            at = self._place(start.at, way, length)
            ways = {
                start.facing,
                *(round(bearing(at, aim)) for aim in self.aims.seen_from(at) if turns),
            }
            for facing in sorted(ways):
                pattern = (self.move, facing == start.facing)
                yield Draft(
                    partial(write, way, facing), length, start.at, Pose(*at, facing), pattern
                )

    def _walks(self, walks: Sequence[Wording]) -> Iterator[Draft]:
        """The leader walks straight at each speed, and the rest follow or keep their places."""
        unit, start = self.unit, self.start
        leader = unit.leader or unit.models[0]
        follow = [each.step() for each in self.wordings if each.words == ("rest", "follow")]

        def write(walk: Wording, way: float, length: float) -> Order:
            models = [leader] if follow else unit.models
            steps = (walk.step(m.name, self._place(m.pose.at, way, length)) for m in models)
            return self._order(*steps, *follow[: unit.size - 1])

        slower = 0.0
        for walk in (each for each in walks if each.form is walks[0].form):
            near = self._place(leader.pose.at, bearing(start.at, self.aims.next), self.trial_length)
            reach = self._judge(walk.step(leader.name, near)).allowed or 0.0
            reach = reach or (0.0 if slower else usual_move(self.position, unit))
            for way, length in self._ring(reach):
                if length > slower:
                    end = Pose(*self._place(start.at, way, length), start.facing)
                    yield Draft(partial(write, walk, way), length, start.at, end, (walk,))
            slower = max(slower, reach)
