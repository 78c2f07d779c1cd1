"""Playing a drill in one game."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

import shapely

from drillbook.compare import formation_drills, formation_orders
from drillbook.compare.drill_scenario import ENEMY, Stage, stage
from drillbook.compare.drills import Drill
from drillbook.compare.limits import limit_of
from drillbook.compare.multi_turn import Cancelled, Journey, Traveller
from drillbook.compare.results import Outcome, Outlook, Result
from drillbook.compare.rulesets import LackError, Ruleset
from drillbook.compare.runs import Run
from drillbook.errors import InputError, PluginError
from drillbook.geometry.gaps import gap
from drillbook.geometry.lengths import show
from drillbook.geometry.poses import Point, Pose, angle_between, compass
from drillbook.model.rules import Breach
from drillbook.model.search_results import Reach
from drillbook.model.system import system_of
from drillbook.referee import playing
from drillbook.search.plan import find_plan
from drillbook.search.reach import find_reach
from drillbook.words import counted, percent

T = TypeVar("T")
Setting = Callable[[Ruleset], Stage]
"""Sets out one situation in any game."""

_BEARINGS = {"ahead": 0, "right": 90, "back": 180, "left": 270}
_USUAL_TURNS = 8

_ONE_AT_A_TIME = threading.Lock()
"""Searches are not re-entrant, and a cancelled one takes a moment to stop."""


def never() -> bool:
    return False


def solve(
    drill: Drill, contender: Ruleset, setting: Setting | None = None, cancelled: Cancelled = never
) -> Result:
    """A drill's result, on its own table or in a `setting`. A game that cannot play it says why."""
    return _guarded(
        contender,
        lambda: _perform(
            drill, setting(contender) if setting else stage(drill, contender), cancelled
        ),
        lambda outcome, why: Result(drill, contender, outcome, why),
    )


def look(setting: Setting, contender: Ruleset, cancelled: Cancelled = never) -> Outlook:
    """The reach of a setting's unit in one game."""

    def search() -> Outlook:
        staged = setting(contender)
        found = find_reach(staged.position, staged.unit, cancelled=cancelled)
        furthest = {each.move: _furthest(staged, each, cancelled) for each in found}
        found = [each for each in found if furthest[each.move] > 5 * staged.position.contact]
        note = "" if found else f"{staged.unit} cannot move"
        return Outlook(contender, staged, found, note, furthest)

    return _guarded(contender, search, lambda _, why: Outlook(contender, note=why))


def _furthest(staged: Stage, found: Reach, cancelled: Cancelled) -> float:
    """An outline is a little generous, so an order towards its furthest point is measured."""
    position, start = staged.position, staged.position.unit(staged.unit).anchor
    x, y = max(shapely.get_coordinates(found.area).tolist(), key=partial(math.dist, start.at))
    best = find_plan(position, staged.unit, (x, y), verbs=[found.move], cancelled=cancelled)
    orders = (best or best.nearest or best).orders
    end = playing.check(position, orders[0]).end if orders else None
    return math.dist(start.at, end.anchor.at if end else (x, y))


def _guarded(contender: Ruleset, work: Callable[[], T], instead: Callable[[Outcome, str], T]) -> T:
    if contender.error:
        return instead("failed", f"the plugin is broken: {contender.error}")
    try:
        with _ONE_AT_A_TIME:
            return work()
    except LackError as lack:
        return instead("lacking", str(lack))
    except InputError as error:
        return instead("failed", f"it cannot be set out: {error.faults[0].message}")
    except PluginError as error:
        return instead("failed", str(error))
    except Exception as error:
        # A stranger's `troops` or `going` may be anything, and must not stop the other games.
        return instead("failed", f"{type(error).__name__}: {error}")


def _perform(drill: Drill, staged: Stage, cancelled: Cancelled) -> Result:
    aim, run = drill.aim, Run(staged.position, staged.unit, dice=tuple(staged.dice))
    start = run.unit
    turns = drill.turns or (1 if aim.furthest or aim.spread else _USUAL_TURNS)
    traveller = Traveller(staged.yardstick.move, turns, cancelled)
    goal: Point | None = None
    facing, distance, note = None, None, ""

    if aim.furthest:
        way = start.anchor.turned(_BEARINGS[aim.furthest])
        journey = traveller.to(run, _horizon(way, staged.position.size), None)
        distance = way.local(journey.run.unit.anchor.at)[1]
        journey = replace(journey, arrived=bool(journey.run.moves))
    elif aim.spread:
        journey = formation_drills.spread(run, turns)
        was, now = (
            formation_drills.front_of(u, start.pose.facing) for u in (start, journey.run.unit)
        )
        distance = now - was
        note = f"front from {show(was)} to {show(now)}" if journey.arrived else "cannot widen"
        if not journey.arrived and start.ranked and start.ranks == 1:
            note = "already in one rank"
    elif aim.past:
        goal = start.anchor.point(ahead=staged.yardstick.length(aim.past) + start.depth)
        journey = replace(traveller, line=Pose(*goal, start.anchor.facing)).to(run, goal, None)
    elif aim.charge:
        journey = traveller.into(run, ENEMY, drill.odds)
    elif aim.wheel:
        front = staged.yardstick.length(drill.frontage or "1 front")
        *place, facing = formation_orders.wheeled(start, aim.wheel, front)
        goal = (place[0], place[1])
        if (wheeled := formation_drills.wheel(run, aim.wheel, turns)) is None:
            note = "no wheel, so goes to the same place"
        journey = wheeled or traveller.to(run, goal, facing)
    else:
        goal = start.anchor.point(*staged.yardstick.point(aim.to or ("0", "0")))
        facing = None if aim.facing is None else compass(start.anchor.facing + aim.facing)
        journey = traveller.to(run, goal, facing)

    end = journey.run
    if not journey.arrived and not aim.spread:
        note = _shortfall(drill, end, goal, facing, turns)
    outcome: Outcome = "done" if journey.arrived else "short"
    distance = end.spent if distance is None else distance
    result = Result(drill, staged.contender, outcome, note, staged, end, distance, goal=goal)
    return replace(result, limit=_limit(result, journey))


def _limit(result: Result, journey: Journey) -> Breach | None:
    if journey.obstacle and (not journey.arrived or result.drill.aim.spread):
        return journey.obstacle
    for move in result.moves if result.drill.aim.charge else ():
        for odds in move.ruling.odds:
            return odds.rule.breach(f"{odds.label}: {percent(odds.chance)}")
    hardest = sorted(
        result.moves,
        key=lambda move: -round(move.ruling.spent / (move.ruling.allowed or math.inf), 2),
    )
    return next(filter(None, map(limit_of, hardest)), journey.obstacle)


def _horizon(way: Pose, size: Point) -> Point:
    """A place straight on that is nearly at the table's edge."""
    dx, dy = Pose(0, 0, way.facing).point(ahead=1)
    room = [
        ((edge if step > 0 else 0) - at) / step
        for at, step, edge in ((way.x, dx, size[0]), (way.y, dy, size[1]))
        if abs(step) > 1e-9
    ]
    return way.point(ahead=0.85 * min(room))


def _shortfall(drill: Drill, run: Run, goal: Point | None, facing: float | None, turns: int) -> str:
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
