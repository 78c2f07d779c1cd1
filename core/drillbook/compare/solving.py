"""Playing a drill in one game."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

import shapely

from drillbook.compare import formation_drills, formation_orders
from drillbook.compare.caveats import caveats
from drillbook.compare.drill_scenario import ENEMY, DrillSetup, set_up_drill
from drillbook.compare.drills import Drill
from drillbook.compare.finish_line import span_ahead
from drillbook.compare.limiting_rule import limiting_breach
from drillbook.compare.multi_turn import Attempt, MultiTurnPlanner
from drillbook.compare.playthrough import Playthrough
from drillbook.compare.results import DrillResult, Outcome, ReachResult
from drillbook.compare.rulesets import NotInThisGameError, Ruleset
from drillbook.compare.two_sided import race_to_charge
from drillbook.compare.wording import headline
from drillbook.errors import InputError, PluginError
from drillbook.geometry.gaps import gap
from drillbook.geometry.lengths import show
from drillbook.geometry.poses import Point, Pose, angle_between, compass
from drillbook.model.rules import Breach
from drillbook.model.search_results import Reach
from drillbook.model.settings import grid_of
from drillbook.model.system import system_of
from drillbook.search.cancellation import Cancelled, unless_cancelled
from drillbook.search.extra_moves import two_moves_of
from drillbook.search.plan import find_plan
from drillbook.search.reach import find_reach
from drillbook.search.rolls import rolls_of
from drillbook.words import counted, percent

T = TypeVar("T")
SetupMaker = Callable[[Ruleset], DrillSetup]
"""Sets out one situation in any game."""

_BEARINGS = {"ahead": 0, "right": 90, "back": 180, "left": 270}
_USUAL_TURNS = 8


def solve(
    drill: Drill,
    ruleset: Ruleset,
    make_setup: SetupMaker | None = None,
    cancelled: Cancelled = None,
) -> DrillResult:
    """Play a drill, on its own table or that of `make_setup`. A game that cannot says why."""
    return _run_or_explain(
        ruleset,
        cancelled,
        lambda: _best_play(drill, (make_setup or partial(set_up_drill, drill))(ruleset)),
        lambda outcome, why: DrillResult(drill, ruleset, outcome, why),
    )


def solve_reach(
    make_setup: SetupMaker, ruleset: Ruleset, cancelled: Cancelled = None
) -> ReachResult:
    """Where the unit of a set-up can go in one move, in one game."""

    def search() -> ReachResult:
        setup = make_setup(ruleset)
        found = find_reach(setup.position, setup.unit)
        # Every roll goes well here, so only the widest of a roll's areas is kept.
        found = list({each.move: each for each in found}.values())
        furthest = {each.move: _furthest(setup, each) for each in found}
        found = [each for each in found if furthest[each.move] > 5 * setup.position.contact]
        note = "" if found else f"{setup.unit} cannot move"
        return ReachResult(ruleset, setup, found, note, furthest)

    return _run_or_explain(
        ruleset, cancelled, search, lambda _, why: ReachResult(ruleset, note=why)
    )


def _furthest(setup: DrillSetup, found: Reach) -> float:
    """An outline is a little generous, so an order towards its furthest point is measured."""
    position, start = setup.position, setup.position.unit(setup.unit).anchor
    x, y = max(shapely.get_coordinates(found.area).tolist(), key=partial(math.dist, start.at))
    best = find_plan(position, setup.unit, (x, y), verbs=[found.move])
    orders = (best or best.nearest or best).orders
    run = Playthrough(position, setup.unit, dice=tuple(setup.dice)).after_orders(orders)
    return math.dist(start.at, run.unit.anchor.at if run and orders else (x, y))


def _run_or_explain(
    ruleset: Ruleset,
    cancelled: Cancelled,
    work: Callable[[], T],
    instead: Callable[[Outcome, str], T],
) -> T:
    if ruleset.error:
        return instead("failed", f"the plugin is broken: {ruleset.error}")
    try:
        return unless_cancelled(cancelled, work, instead("failed", "cancelled"))
    except NotInThisGameError as lack:
        return instead("lacking", str(lack))
    except InputError as error:
        return instead("failed", f"it cannot be set out: {error.faults[0].message}")
    except PluginError as error:
        return instead("failed", str(error))
    except Exception as error:
        # A stranger's `troops` or `going` may be anything, and must not stop the other games.
        return instead("failed", f"{type(error).__name__}: {error}")


def _best_play(drill: Drill, setup: DrillSetup) -> DrillResult:
    """With no roll to go further, unless one at the drill's odds saves a turn or gains ground."""

    def merit(result: DrillResult) -> tuple[bool, int, float]:
        gained = round(result.distance or 0.0, 1) if drill.aim.furthest else 0.0
        done = result.outcome == "done"
        return done, -(result.turns or 0) * done, gained

    if drill.aim.first_charge:
        return race_to_charge(drill, setup)
    sure = best = _play_drill(drill, setup, odds=1.0)
    improvable = drill.aim.furthest or sure.outcome != "done" or (sure.turns or 0) > 1
    may_roll = rolls_of(setup.position, setup.unit) or two_moves_of(setup.position, setup.unit)
    if improvable and may_roll and not drill.aim.spread:
        best = max(sure, _play_drill(drill, setup, drill.odds), key=merit)
    unrolled = [f"with no roll: {headline(sure).lower()}"] if best is not sure else []
    return replace(best, caveats=[*unrolled, *caveats(best)])


def _play_drill(drill: Drill, setup: DrillSetup, odds: float) -> DrillResult:
    aim, run = drill.aim, Playthrough(setup.position, setup.unit, dice=tuple(setup.dice))
    start = run.unit
    turns = drill.turns or (1 if aim.furthest or aim.spread else _USUAL_TURNS)
    planner = MultiTurnPlanner(setup.scale.move, turns, odds=odds)
    goal: Point | None = None
    facing, line, distance, note = None, None, None, ""

    if aim.furthest:
        way = start.anchor.turned(_BEARINGS[aim.furthest])
        attempt = planner.to_place(run, _point_near_edge(way, setup.position.size), None)
        distance = way.local(attempt.run.unit.anchor.at)[1]
        attempt = replace(attempt, arrived=bool(attempt.run.moves))
    elif aim.spread:
        attempt = formation_drills.spread(run, turns)
        was, now = (
            formation_drills.front_of(u, start.pose.facing) for u in (start, attempt.run.unit)
        )
        distance = now - was
        note = f"front from {show(was)} to {show(now)}" if attempt.arrived else "cannot widen"
        if not attempt.arrived and start.ranked and start.ranks == 1:
            note = "already in one rank"
    elif aim.past:
        back, front = span_ahead(start.ground, start.anchor)
        line = start.anchor.shifted(ahead=front + setup.scale.length(aim.past))
        goal = line.point(ahead=-back)
        attempt = replace(planner, line=line).to_place(run, goal, None)
    elif aim.charge:
        attempt = planner.into_contact(run, ENEMY, drill.odds)
    elif aim.wheel:
        front = setup.scale.length(drill.frontage or "1 front")
        *place, facing = formation_orders.pose_after_wheel(start, aim.wheel, front)
        goal = (place[0], place[1])
        if (wheeled := formation_drills.wheel(run, aim.wheel, turns)) is None:
            note = f"no wheel: it {'turns and moves' if start.ranked else 'slides'} there instead"
        attempt = wheeled or planner.to_place(run, goal, facing)
    else:
        goal = start.anchor.point(*setup.scale.point(aim.to or ("0", "0")))
        facing = None if aim.facing is None else compass(start.anchor.facing + aim.facing)
        attempt = planner.to_place(run, goal, facing)

    end = attempt.run
    if not attempt.arrived and not aim.spread:
        note = _shortfall_note(drill, end, goal, facing, turns)
    outcome: Outcome = "done" if attempt.arrived else "short"
    if distance is None:
        distance, in_points = _distance_charged(end)
        note = "; ".join(filter(None, (note, in_points)))
    result = DrillResult(
        drill, setup.ruleset, outcome, note, setup, end, distance, goal=goal, line=line
    )
    return replace(result, limit=_limit_met(result, attempt))


def _distance_charged(run: Playthrough) -> tuple[float, str]:
    """What the orders cost as a length, with a note if the game charged for them in points."""
    position, grid = run.position, grid_of(run.position.system)
    own = (each.ruling for each in run.moves if each.ruling.unit == run.name)
    rulings = [each for each in own if each.measure != position.measure]
    if not (points := sum(each.spent for each in rulings)):
        return run.spent, ""
    length = grid.size if grid else 1.0
    note = f"costs {show(points)} {rulings[0].measure}, each counted as {position.show(length)}"
    return run.spent + points * (length - 1), note


def _limit_met(result: DrillResult, attempt: Attempt) -> Breach | None:
    if attempt.obstacle and (not attempt.arrived or result.drill.aim.spread):
        return attempt.obstacle
    for move in result.moves[-1:] if result.drill.aim.charge else ():
        for odds in move.ruling.odds:
            if odds.chance < 1:
                return odds.rule.breach(f"{odds.label}: {percent(odds.chance)}")
    # The move that meets the aim stopped there by choice.
    chosen = attempt.arrived and not result.drill.aim.furthest
    last = result.moves[-1].before.turn if result.moves else 0
    held_back = [move for move in result.moves if not (chosen and move.before.turn == last)]
    held_back.sort(key=lambda m: -round(m.ruling.spent / (m.ruling.allowed or math.inf), 2))
    # The planner's excuse for loose troops may be of an order for their leader alone.
    excuse = attempt.obstacle if attempt.run.unit.ranked or not attempt.arrived else None
    return next(filter(None, map(limiting_breach, held_back)), excuse)


def _point_near_edge(way: Pose, size: Point) -> Point:
    """A place straight on that is nearly at the table's edge."""
    dx, dy = Pose(0, 0, way.facing).point(ahead=1)
    room = [
        ((edge if step > 0 else 0) - at) / step
        for at, step, edge in ((way.x, dx, size[0]), (way.y, dy, size[1]))
        if abs(step) > 1e-9
    ]
    return way.point(ahead=0.85 * min(room))


def _shortfall_note(
    drill: Drill, run: Playthrough, goal: Point | None, facing: float | None, turns: int
) -> str:
    position, unit = run.position, run.unit
    if drill.aim.charge:
        able = any(each.charges and each.fits(unit) for each in system_of(position).manoeuvres)
        away = position.show(gap(unit, position.unit(ENEMY)))
        return f"{'no charge found' if able else 'no charge'}: stops {away} away"
    if goal is None:
        return "cannot move that way"
    left = math.dist(unit.anchor.at, goal)
    turn = 0 if facing is None else abs(angle_between(unit.anchor.facing, facing))
    short = position.show(left) if left > position.contact else f"{show(turn, 0)}°"
    why = f"after {counted(turns, 'turn')}" if run.turns >= turns and run.moves else "no way found"
    return f"{why}: {short} off"
