"""A beam search over several turns, built on the planner, which sees only one.

In go a playthrough and a place or an enemy. Out comes the best playthrough found, and whether it
arrived. Each turn keeps up to three: the nearest counting its facing, the nearest, and the one
best lined up to go on. A block's way is then shortened by a turn at a time, by `find_stops`.
"""

import math
from dataclasses import dataclass, replace
from functools import partial

import shapely

from drillbook.compare import formation_orders
from drillbook.compare.detours import RouteToGoal
from drillbook.compare.finish_line import closed_up_past, is_past
from drillbook.compare.limiting_rule import game_rules_first
from drillbook.compare.playthrough import Playthrough
from drillbook.compare.stopping_places import find_stops
from drillbook.geometry.gaps import gap
from drillbook.geometry.poses import Point, Pose, angle_between, midpoint
from drillbook.model.rules import Breach
from drillbook.model.search_results import Plan
from drillbook.model.system import system_of
from drillbook.orders.parser import parse
from drillbook.search.choose_search import moves_of
from drillbook.search.interface import Aim
from drillbook.search.plan import find_plan, plan_charge
from drillbook.search.reach import find_reach

_LEAST_GAIN = 0.03
"""The share of a basic move that a turn must gain to be worth taking."""

_OFF_ROUTE = 5.0
"""Degrees off its way beyond which a block's nearest move may be a poor start to its next."""

_MOST_STOPS = 2
"""Moving more stops than this at once is slow, and seldom saves a turn."""

_LOOK_AHEAD_MOVES = 2.1
"""In basic moves, how far along a way round to aim: a little more than most troops can go."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """How far some troops got, and the breach that last kept the planner from their goal."""

    run: Playthrough
    arrived: bool
    obstacle: Breach | None = None


@dataclass(frozen=True, slots=True)
class MultiTurnPlanner:
    """Finds orders over at most so many `turns`, for troops whose basic move is `move`."""

    move: float
    turns: int

    line: Pose | None = None
    """If given, troops that get every base ahead of this have arrived, wherever they are."""

    odds: float = 1.0
    """The least chance of success that rolls for a longer move may leave. At 1, none is made."""

    def to_place(self, run: Playthrough, goal: Point, facing: float | None) -> Attempt:
        """The fewest turns found to a place, and then the least spent."""
        route = RouteToGoal.of(run, goal, facing)
        if self._moves_left(run, route) < 1e-4:
            return Attempt(run, True)
        best = self._beam_search(run, route)
        if not best.arrived and (narrow := self._narrow_to_fit(run, route)):
            best = _better_attempt(best, self._beam_search(narrow, route))
        if run.unit.ranked and (best.run.turns > 1 if best.arrived else route.obstacles):
            hurried = replace(self, turns=best.run.turns) if best.arrived else self
            best = _better_attempt(best, hurried._via_corner(run, route))
        while best.arrived and run.unit.ranked and (quicker := self._sooner(run, route, best.run)):
            best = Attempt(quicker, True, best.obstacle)
        return best

    def into_contact(self, run: Playthrough, enemy: str, odds: float) -> Attempt:
        """Towards an enemy, and into contact as soon as a charge has these odds."""
        last, obstacle = run, None
        charges = any(
            each.charges and each.fits(run.unit) for each in system_of(run.position).manoeuvres
        )
        while True:
            if charges:
                found = plan_charge(run.position, run.name, enemy)
                if run.chance * found.chance >= odds - 1e-9 and (done := _play_plan(run, found)):
                    return Attempt(done, True)
            goal = _point_in_front_of(run, enemy)
            if math.dist(goal, run.unit.anchor.at) < _LEAST_GAIN * self.move:
                refused = self._plan(run, _point_in_front_of(run, enemy, beyond=True), None)
                return Attempt(last, False, next(iter(game_rules_first(refused.why_not)), obstacle))
            found, route = self._plan(run, goal, None), RouteToGoal.of(run, goal, None)
            obstacle = next(iter(game_rules_first(found.why_not)), obstacle)
            there = _play_plan(run, found)
            steps = [there] if there else self._next_moves(run, found, route)
            step = min(steps, key=partial(self._moves_left, route=route), default=None)
            if step is None or not self._makes_progress(run, step, route):
                break
            target = run.position.unit(enemy)
            in_the_open = len(route.obstacles) == len(target.ground)
            if (
                in_the_open
                and gap(step.unit, target) > gap(run.unit, target) - _LEAST_GAIN * self.move
            ):
                break
            last = step
            if step.turns >= self.turns:
                break
            run = step.next_turn()
        return Attempt(last, False, obstacle)

    def _plan(self, run: Playthrough, goal: Point, facing: float | None) -> Plan:
        if self.odds < 1 and run.chance:
            found = find_plan(run.position, run.name, goal, facing)
            if not found and (further := _furthest_with_a_roll(run, goal, self.odds / run.chance)):
                found = replace(found, nearest=further)
            if run.chance * (found or found.nearest or found).chance >= self.odds - 1e-9:
                return found
        verbs = [move.verb for move in moves_of(run.position, run.name)]
        return find_plan(run.position, run.name, goal, facing, verbs=verbs)

    def _beam_search(self, run: Playthrough, route: RouteToGoal) -> Attempt:
        """Plan turn after turn from the best few playthroughs, until one arrives or none gains."""
        frontier, best, obstacle = [run], run, None
        left, place = partial(self._moves_left, route=route), replace(route, facing=None)
        while frontier:
            plans = [(each, self._plan(each, route.goal, route.facing)) for each in frontier]
            arrivals = [done for each, found in plans if (done := _play_plan(each, found))]
            arrivals = arrivals or [
                done for pair in plans for done in self._runs_past_line(*pair, route)
            ]
            if self.line:
                arrivals += [done for each in frontier for done in closed_up_past(each, self.line)]
            if arrivals:
                return Attempt(
                    min(arrivals, key=lambda each: (-each.chance, each.spent)), True, obstacle
                )
            obstacle = next(iter(game_rules_first(plans[0][1].why_not)), None)
            onward: dict[object, Playthrough] = {}
            for each, found in plans:
                for step in self._next_moves(each, found, route):
                    straighter = (
                        self._effort_left(step, place)
                        < self._effort_left(each, place) - _LEAST_GAIN
                    )
                    if (
                        straighter
                        or self._makes_progress(each, step, route)
                        or self._makes_progress(each, step, place)
                    ):
                        onward.setdefault(tuple(round(n, 1) for n in step.unit.anchor), step)
            measures = (
                left,
                partial(self._moves_left, route=place),
                partial(self._effort_left, route=place),
            )
            ranked = [min(onward.values(), key=measure) for measure in measures if onward]
            best = min([best, *ranked[:1]], key=left)
            kept = {id(each): each for each in ranked if each.turns < self.turns}
            frontier = [each.next_turn() for each in kept.values()]
        return Attempt(best, False, obstacle)

    def _runs_past_line(
        self, run: Playthrough, failed: Plan, route: RouteToGoal
    ) -> list[Playthrough]:
        """Moves of fixed lengths seldom end on a given place, but may well go beyond it."""
        if not (self.line and (nearest := _play_plan(run, failed.nearest))):
            return []
        goal = Pose(*route.goal, self.line.facing)
        if goal.local(nearest.unit.anchor.at)[1] < -self.move / 2:
            return []
        further = self._plan(run, goal.point(ahead=self.move), None)
        steps = filter(None, (nearest, _play_plan(run, further or further.nearest)))
        return [step for step in steps if is_past(step, self.line)]

    def _sooner(
        self, run: Playthrough, route: RouteToGoal, found: Playthrough
    ) -> Playthrough | None:
        """A way of one turn fewer than that found, if moving the stops between turns gives one."""
        turns, length = found.turns - 1, route.length(run.unit)
        furthest = turns * max(each.ruling.allowed or 0 for each in found.moves)
        if not 1 <= turns - 1 <= _MOST_STOPS or length > furthest:
            return None
        ahead = run.unit.anchor.towards(route.goal)
        shares = [length * n / turns for n in range(1, turns)]
        guesses = [route.waypoint(run, far) or ahead.shifted(ahead=far) for far in shares]
        verbs = {parse(each.before, each.ruling.order).verb for each in found.moves}
        stops = find_stops(run, guesses, Aim(route.goal, route.facing, run.position.contact), verbs)
        for stop in stops or ():
            if not (step := _play_plan(run, self._plan(run, stop.at, stop.facing))):
                return None
            run = step.next_turn()
        return _play_plan(run, self._plan(run, route.goal, route.facing)) if stops else None

    def _via_corner(self, run: Playthrough, route: RouteToGoal) -> Attempt:
        """Go straight until the way is clear, and turn just once, since a block pays to turn."""
        start = run.unit.anchor
        for corner in route.corners(run) if self.turns > 1 else ():
            if abs(angle_between(start.facing, corner.facing)) <= _OFF_ROUTE:
                break
            first = replace(route, goal=corner.at, facing=corner.facing)
            there = replace(self, turns=self.turns - 1, line=None)._beam_search(run, first)
            if (
                there.arrived
                and (attempt := self._beam_search(there.run.next_turn(), route)).arrived
            ):
                return attempt
        return Attempt(run, False)

    def _narrow_to_fit(self, run: Playthrough, route: RouteToGoal) -> Playthrough | None:
        """A block that no gap is wide enough for, after changing to a front that fits."""
        while run.unit.ranked and route.length(run.unit) == math.inf:
            rulings = [r for r in formation_orders.formations(run.position, run.unit) if r.legal]
            ends = [(r.end, r.order) for r in rulings if r.end and r.end.width < run.unit.width]
            ends.sort(key=lambda each: -each[0].width)
            fitting = (order for end, order in ends if route.length(end) < math.inf)
            if not ends or not (step := run.after_orders([next(fitting, ends[-1][1])])):
                return None
            if step.turns >= self.turns:
                return None
            run = step.next_turn()
        return run if run.moves else None

    def _next_moves(self, run: Playthrough, failed: Plan, route: RouteToGoal) -> list[Playthrough]:
        """Moves worth trying: with the facing asked for, without it, and round any obstacles."""
        steps = [_play_plan(run, failed.nearest)]
        if route.facing is not None and run.unit.ranked:
            free = self._plan(run, route.goal, None)
            steps.append(_play_plan(run, free or free.nearest))
        if steps[-1] and run.unit.ranked:
            steps[-1] = self._straighten(run, steps[-1], route.goal)
        way = route.waypoint(run, _LOOK_AHEAD_MOVES * self.move)
        if steps[-1] and route.facing is None and self._off_route(steps[-1], route) > _OFF_ROUTE:
            way = way or Pose(*route.goal, run.unit.anchor.towards(route.goal).facing)
        if way:
            facings = [None, way.facing, run.unit.anchor.facing] if run.unit.ranked else [None]
            for facing in dict.fromkeys(facings[way.at == route.goal :]):
                found = self._plan(run, way.at, facing)
                steps.append(_play_plan(run, found or found.nearest))
        return list(filter(None, steps))

    def _straighten(self, before: Playthrough, after: Playthrough, goal: Point) -> Playthrough:
        """A move that ends a degree off its line would cost a whole pivot to put right."""
        way, end = before.unit.anchor.towards(goal), after.unit.anchor
        across, along = way.local(end.at)
        if (
            not 1e-4 < abs(across) < 0.05 * along
            or math.dist(end.at, goal) < _LEAST_GAIN * self.move
        ):
            return after
        on_line = way.point(ahead=math.hypot(across, along))
        return _play_plan(before, self._plan(before, on_line, None)) or after

    def _makes_progress(self, before: Playthrough, after: Playthrough, route: RouteToGoal) -> bool:
        return self._moves_left(after, route) < self._moves_left(before, route) - _LEAST_GAIN

    def _off_route(self, run: Playthrough, route: RouteToGoal) -> float:
        """By how many degrees a block faces away from its route."""
        anchor, way = run.unit.anchor, route.waypoint(run, self.move)
        ahead = anchor.towards(way.at if way else route.goal)
        return abs(angle_between(anchor.facing, ahead.facing)) if run.unit.ranked else 0.0

    def _effort_left(self, run: Playthrough, route: RouteToGoal) -> float:
        """The basic moves still to go, counting a right angle to turn as a move and a half."""
        return self._moves_left(run, route) + self._off_route(run, route) / 60

    def _moves_left(self, run: Playthrough, route: RouteToGoal) -> float:
        """Roughly how many basic moves are still to go, with facing about as one."""
        anchor, facing = run.unit.anchor, route.facing
        turn = 0 if facing is None else abs(angle_between(anchor.facing, facing))
        if (length := route.length(run.unit)) == math.inf:
            length = math.dist(anchor.at, route.goal)
        return length / self.move + turn / 180


def _furthest_with_a_roll(run: Playthrough, goal: Point, odds: float) -> Plan | None:
    """Straight towards a goal at these odds, after a roll or with an extra move.

    The planner's `nearest` will not do: it counts on the best roll, and makes no extra move.
    """
    way, least = run.unit.anchor.towards(goal), odds - 1e-9
    plain = [move.verb for move in moves_of(run.position, run.name)]
    ends = [
        (way.local((x, y))[1], each.move)
        for each in find_reach(run.position, run.name)
        if each.move not in plain and each.chance >= least
        for x, y in shapely.get_coordinates(each.area & shapely.LineString([way.at, goal]))
    ]
    far, name = max(ends, default=(0.0, ""))
    # An outline is right only to a tenth, so the places round its edge are tried from outside.
    tries = [way.point(ahead=round(far + n / 100, 2)) for n in range(10, -11, -1) if ends]
    plans = (find_plan(run.position, run.name, each, verbs=[name]) for each in tries)
    return next((plan for plan in plans if plan and plan.chance >= least), None)


def _better_attempt(old: Attempt, new: Attempt) -> Attempt:
    """The one that arrives, and then the quicker, the surer and the cheaper."""

    def merit(attempt: Attempt) -> tuple[int, float, float]:
        return attempt.run.turns, -attempt.run.chance, round(attempt.run.spent, 2)

    better = new.arrived and (not old.arrived or merit(new) < merit(old))
    return replace(new, obstacle=new.obstacle or old.obstacle) if better else old


def _play_plan(run: Playthrough, found: Plan | None) -> Playthrough | None:
    return run.after_orders(found.orders, found.spent, found.chance) if found else None


def _point_in_front_of(run: Playthrough, enemy: str, *, beyond: bool = False) -> Point:
    """The troops' centre or leader, had they gone straight up to an enemy or a little `beyond`."""
    unit, target = run.unit, run.position.unit(enemy)
    way = Pose(*midpoint(*unit.corners[::2])).towards(midpoint(*target.corners[::2]))
    far = min(way.local(corner)[1] for corner in target.corners)
    far -= max(way.local(corner)[1] for corner in unit.corners)
    far += run.position.contact * (10 if beyond else -2)
    return unit.anchor._replace(facing=way.facing).point(ahead=max(0.0, far))
