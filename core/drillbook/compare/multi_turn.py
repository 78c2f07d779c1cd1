"""The planner, which sees one turn, asked again and again until the troops arrive."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from drillbook.compare import formation_orders
from drillbook.compare.detours import Course
from drillbook.compare.limits import ruled
from drillbook.compare.runs import Run
from drillbook.geometry.gaps import gap
from drillbook.geometry.poses import Point, Pose, angle_between
from drillbook.model.rules import Breach
from drillbook.model.search_results import Plan
from drillbook.model.system import system_of
from drillbook.search.plan import find_plan, plan_charge

Cancelled = Callable[[], bool]

_HEADWAY = 0.03
"""The share of a basic move that a turn must gain to be worth taking."""

_ASKEW = 5.0
"""Degrees off its way beyond which a block's nearest move may be a poor start to its next."""

_STRIDE = 2.1
"""In basic moves, how far along a way round to aim: a little more than most troops can go."""


@dataclass(frozen=True, slots=True)
class Journey:
    """How far some troops got, and what the planner last said was in their way."""

    run: Run
    arrived: bool
    obstacle: Breach | None = None


@dataclass(frozen=True, slots=True)
class Traveller:
    """Gets troops whose basic move is `move` to places, in at most so many `turns`."""

    move: float
    turns: int
    cancelled: Cancelled

    line: Pose | None = None
    """If given, troops that cannot stop on their goal may end anywhere ahead of this."""

    def to(self, run: Run, goal: Point, facing: float | None) -> Journey:
        """The fewest turns found to a place, and then the least spent."""
        course = Course.of(run, goal, facing)
        if self._left(run, course) < 1e-4:
            return Journey(run, True)
        best = self._along(run, course)
        if not best.arrived and (narrow := self._narrowed(run, course)):
            best = _better(best, self._along(narrow, course))
        if run.unit.ranked and (best.run.turns > 1 if best.arrived else course.obstacles):
            hurried = replace(self, turns=best.run.turns) if best.arrived else self
            best = _better(best, hurried._by_a_corner(run, course))
        return best

    def into(self, run: Run, enemy: str, odds: float) -> Journey:
        """Towards an enemy, and into contact as soon as a charge has these odds."""
        last, obstacle = run, None
        charges = any(
            each.charges and each.fits(run.unit) for each in system_of(run.position).manoeuvres
        )
        while not self.cancelled():
            if charges:
                found = plan_charge(run.position, run.name, enemy)
                if found.chance >= odds - 1e-9 and (done := _follow(run, found)):
                    return Journey(done, True)
            goal = _before(run, enemy)
            if math.dist(goal, run.unit.anchor.at) < _HEADWAY * self.move:
                refused = self._plan(run, _before(run, enemy, beyond=True), None)
                return Journey(last, False, next(iter(ruled(refused.why_not)), obstacle))
            found, course = self._plan(run, goal, None), Course.of(run, goal, None)
            obstacle = next(iter(ruled(found.why_not)), obstacle)
            there = _follow(run, found)
            steps = [there] if there else self._steps(run, found, course)
            step = min(steps, key=partial(self._left, course=course), default=None)
            if step is None or not self._gains(run, step, course):
                break
            target = run.position.unit(enemy)
            in_the_open = len(course.obstacles) == len(target.ground)
            if (
                in_the_open
                and gap(step.unit, target) > gap(run.unit, target) - _HEADWAY * self.move
            ):
                break
            last = step
            if step.turns >= self.turns:
                break
            run = step.next_turn()
        return Journey(last, False, obstacle)

    def _plan(self, run: Run, goal: Point, facing: float | None) -> Plan:
        return find_plan(run.position, run.name, goal, facing, cancelled=self.cancelled)

    def _along(self, run: Run, course: Course) -> Journey:
        """Each turn keeps the runs nearest all told, nearest the place, and best set to go on."""
        frontier, best, obstacle = [run], run, None
        left, place = partial(self._left, course=course), replace(course, facing=None)
        while frontier and not self.cancelled():
            plans = [(each, self._plan(each, course.goal, course.facing)) for each in frontier]
            arrivals = [done for each, found in plans if (done := _follow(each, found))]
            arrivals = arrivals or [done for pair in plans for done in self._over_the_line(*pair)]
            if arrivals:
                return Journey(min(arrivals, key=lambda each: (-each.chance, each.spent)), True)
            obstacle = next(iter(ruled(plans[0][1].why_not)), None)
            onward: dict[object, Run] = {}
            for each, found in plans:
                for step in self._steps(each, found, course):
                    straighter = self._astray(step, place) < self._astray(each, place) - _HEADWAY
                    if (
                        straighter
                        or self._gains(each, step, course)
                        or self._gains(each, step, place)
                    ):
                        onward.setdefault(tuple(round(n, 1) for n in step.unit.anchor), step)
            measures = (
                left,
                partial(self._left, course=place),
                partial(self._astray, course=place),
            )
            ranked = [min(onward.values(), key=measure) for measure in measures if onward]
            best = min([best, *ranked[:1]], key=left)
            kept = {id(each): each for each in ranked if each.turns < self.turns}
            frontier = [each.next_turn() for each in kept.values()]
        return Journey(best, False, obstacle)

    def _over_the_line(self, run: Run, failed: Plan) -> list[Run]:
        """Moves of fixed lengths seldom end on a given place, but may well go beyond it."""
        if not (self.line and (nearest := _follow(run, failed.nearest))):
            return []
        if self.line.local(nearest.unit.anchor.at)[1] < -self.move / 2:
            return []
        further = self._plan(run, self.line.point(ahead=self.move), None)
        steps = filter(None, (nearest, _follow(run, further or further.nearest)))
        return [step for step in steps if self.line.local(step.unit.anchor.at)[1] >= 0]

    def _by_a_corner(self, run: Run, course: Course) -> Journey:
        """Straight on until the way is clear, and one turn there: a block pays for every other."""
        start = run.unit.anchor
        for corner in course.corners(run) if self.turns > 1 else ():
            if abs(angle_between(start.facing, corner.facing)) <= _ASKEW:
                break
            first = replace(course, goal=corner.at, facing=corner.facing)
            there = replace(self, turns=self.turns - 1, line=None)._along(run, first)
            if there.arrived and (journey := self._along(there.run.next_turn(), course)).arrived:
                return journey
        return Journey(run, False)

    def _narrowed(self, run: Run, course: Course) -> Run | None:
        """A block that no gap is wide enough for, after changing to a front that fits."""
        while run.unit.ranked and course.length(run.unit) == math.inf:
            rulings = [r for r in formation_orders.formations(run.position, run.unit) if r.legal]
            ends = [(r.end, r.order) for r in rulings if r.end and r.end.width < run.unit.width]
            ends.sort(key=lambda each: -each[0].width)
            fitting = (order for end, order in ends if course.length(end) < math.inf)
            if not ends or not (step := run.played([next(fitting, ends[-1][1])])):
                return None
            if step.turns >= self.turns:
                return None
            run = step.next_turn()
        return run if run.moves else None

    def _steps(self, run: Run, failed: Plan, course: Course) -> list[Run]:
        """Turns worth trying: with the facing asked for, without it, and along the way round."""
        steps = [_follow(run, failed.nearest)]
        if course.facing is not None and run.unit.ranked:
            free = self._plan(run, course.goal, None)
            steps.append(_follow(run, free or free.nearest))
        if steps[-1] and run.unit.ranked:
            steps[-1] = self._squared_up(run, steps[-1], course.goal)
        way = course.waypoint(run, _STRIDE * self.move)
        if steps[-1] and course.facing is None and self._askew(steps[-1], course) > _ASKEW:
            way = way or Pose(*course.goal, run.unit.anchor.towards(course.goal).facing)
        if way:
            facings = [None, way.facing, run.unit.anchor.facing] if run.unit.ranked else [None]
            for facing in dict.fromkeys(facings[way.at == course.goal :]):
                found = self._plan(run, way.at, facing)
                steps.append(_follow(run, found or found.nearest))
        return list(filter(None, steps))

    def _squared_up(self, before: Run, after: Run, goal: Point) -> Run:
        """A move that ends a degree off its line would cost a whole pivot to put right."""
        way, end = before.unit.anchor.towards(goal), after.unit.anchor
        across, along = way.local(end.at)
        if not 1e-4 < abs(across) < 0.05 * along or math.dist(end.at, goal) < _HEADWAY * self.move:
            return after
        on_line = way.point(ahead=math.hypot(across, along))
        return _follow(before, self._plan(before, on_line, None)) or after

    def _gains(self, before: Run, after: Run, course: Course) -> bool:
        return self._left(after, course) < self._left(before, course) - _HEADWAY

    def _askew(self, run: Run, course: Course) -> float:
        """By how many degrees a block faces away from the way on."""
        anchor, way = run.unit.anchor, course.waypoint(run, self.move)
        ahead = anchor.towards(way.at if way else course.goal)
        return abs(angle_between(anchor.facing, ahead.facing)) if run.unit.ranked else 0.0

    def _astray(self, run: Run, course: Course) -> float:
        """What is left to go, with a right angle to turn as a move and a half."""
        return self._left(run, course) + self._askew(run, course) / 60

    def _left(self, run: Run, course: Course) -> float:
        """Roughly how many basic moves are still to go, with facing about as one."""
        anchor, facing = run.unit.anchor, course.facing
        turn = 0 if facing is None else abs(angle_between(anchor.facing, facing))
        if (length := course.length(run.unit)) == math.inf:
            length = math.dist(anchor.at, course.goal)
        return length / self.move + turn / 180


def _better(old: Journey, new: Journey) -> Journey:
    """The one that arrives, and then the quicker, the surer and the cheaper."""

    def merit(journey: Journey) -> tuple[int, float, float]:
        return journey.run.turns, -journey.run.chance, round(journey.run.spent, 2)

    return new if new.arrived and (not old.arrived or merit(new) < merit(old)) else old


def _follow(run: Run, found: Plan | None) -> Run | None:
    return run.played(found.orders, found.spent, found.chance) if found else None


def _before(run: Run, enemy: str, *, beyond: bool = False) -> Point:
    """The troops' centre or leader, had they gone straight up to an enemy or a little `beyond`."""
    unit, target = run.unit, run.position.unit(enemy)
    way = Pose(*_middle(unit.corners)).towards(_middle(target.corners))
    far = min(way.local(corner)[1] for corner in target.corners)
    far -= max(way.local(corner)[1] for corner in unit.corners)
    far += run.position.contact * (10 if beyond else -2)
    return unit.anchor._replace(facing=way.facing).point(ahead=max(0.0, far))


def _middle(corners: Sequence[Point]) -> Point:
    return (corners[0][0] + corners[2][0]) / 2, (corners[0][1] + corners[2][1]) / 2
