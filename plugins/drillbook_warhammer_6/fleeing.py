"""Fleeing, and rallying."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import (
    chariots,
    flight_path,
    formation,
    leadership,
    rules,
    terrain,
    traits,
    troops,
    turn,
)
from drillbook_warhammer_6 import special_rules as special
from drillbook_warhammer_6.movement import ground, reform

_LEEWAY_FROM_A_CAUSE, _LEEWAY_TO_AN_EDGE = 45, 90


class Flight(kit.Flight):
    """A flight from some charges, from another `cause`, or with neither towards the nearest edge.

    `line` is a heading that its player has chosen.
    """

    def __init__(
        self,
        rule: db.Rule,
        position: db.Position,
        unit: db.Unit,
        charges: Sequence[kit.Charge] = (),
        *,
        cause: db.Unit | None = None,
        line: float | None = None,
    ) -> None:
        super().__init__(rule, position, formation.with_lappers_back(unit), charges)
        self.line, self.flies = line, terrain.can_take_off(position, unit)
        if cause:
            self.enemy = cause

    @property
    def dice(self) -> tuple[int, int]:
        count = troops.flight_dice(self.unit, grounded=not self.flies)
        return count, count

    @property
    def facing(self) -> float:
        return super().facing if self.line is None else self.line

    def run(self, distance: int) -> kit.Run:
        position, unit = self.position, self.unit
        gap, walled = ground.enemy_gap(position, unit), terrain.walled_buildings(position)
        if self.flies:
            start = flight_path.turned_to_flee(unit, self.facing)
            flown = terrain.short_of_woods(position, start, self.facing, distance)
            return kit.flee(position, start, self.facing, flown, gap, also=walled)
        leeway = _LEEWAY_FROM_A_CAUSE if self.enemy else _LEEWAY_TO_AN_EDGE
        start, (*aside, last) = flight_path.route(position, unit, self.facing, distance, leeway)
        bend = start.placed(aside[0].pose(start.pose)) if aside else start
        run = kit.flee(
            position, bend, bend.pose.facing, last.length(bend.pose.at), gap, also=walled
        )
        return replace(run, start=start, motions=[*aside, *run.motions])

    def finish(self, play: db.Play, run: kit.Run) -> None:
        name, show = self.unit.name, self.position.show
        play.update(run.end.noted(feigned=None))
        news = f"runs {show(sum(each.length(run.start.pose.at) for each in run.motions))}"
        news += f", to get clear of {run.met.name}" if run.met else ""
        play.report(
            self.rule, f"{name} {news if run.end.on_table else 'leaves the table, and is lost'}"
        )
        if veer := round(abs(kit.angle_between(self.facing, run.end.pose.facing))):
            play.report(rules.FLEE_AVOIDS_ENEMY, f"{name} veers {veer}° to find a clear way")
        elif run.motions[1:]:
            play.report(rules.FLEE_AVOIDS_ENEMY, f"{name} goes round what is in its way")
        if self.flies:
            play.report(special.FLY_FLEE, f"{name} flees on the wing")
        else:
            chariots.roll_hits(play, run.end, run.trail.ground)


class FleeOn(db.Manoeuvre):
    verb = "run"
    summary = "Flee on towards the nearest edge. It happens anyway as the phase ends."
    phases = (turn.COMPULSORY,)

    def flight(self, position: db.Position, unit: db.Unit) -> kit.Flight:
        """A unit that took fright earlier in this turn runs from what frightened it."""
        cause = position.notes.get("scared", {}).get(unit.name)
        return Flight(rules.FLEE, position, unit, cause=position.unit(cause) if cause else None)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if turn.FLEEING not in unit.marks:
            yield rules.FLEE.breach(f"{unit.name} is not fleeing")

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        flight = self.flight(position, position.unit(order.unit))
        yield rules.FLEE.slow_odds("stays on the table", flight.average)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        self.flight(play.position, play.unit(order.unit)).make(play)


class Rally(kit.Rally):
    summary = "Test Leadership on 2D6 to stop fleeing, and reform if it passes."
    steps = (reform.FACING, reform.FILES)
    forcible = True

    def nerve(self, position: db.Position, unit: db.Unit) -> int:
        return leadership.rally_leadership(position, unit)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from super().bars(position, unit)
        characters = (
            unit.profile.type == troops.CHARACTER or len(troops.characters(unit)) == unit.size
        )
        at_first = unit.started - sum(
            each.notes.get("host") == unit.name for each in position.units
        )
        if 4 * unit.size < at_first and not characters:
            message = f"{unit.name} has {unit.size} of its {at_first} models"
            message += f", {math.ceil(at_first / 4) - unit.size} short of a quarter"
            yield rules.RALLY.breach(message, unit.size, at_first / 4)

    def rallied(
        self, position: db.Position, unit: db.Unit, order: db.Order
    ) -> Iterator[db.Finding]:
        if "survivor" in unit.notes:
            message = f"{unit.name} has outlived his unit, so its losses do not count"
            yield rules.RALLY_LONE_CHARACTER.remark(message)
        yield from leadership.remarks(position, unit, rallying=True)
        steady = unit.unmarked(turn.FLEEING).marked(turn.RALLIED, turn.NO_SHOOTING)
        yield from reform.judge_new_formation(position, steady, order)

    def passed(self, play: db.Play, unit: db.Unit) -> None:
        if "feigned" in unit.notes and traits.FAST_CAVALRY in unit.traits:
            play.update(play.unit(unit.name).noted(feigned=None))
            play.report(rules.FAST_CAVALRY_RALLIES, f"{unit.name} chose to flee, and may move")
        else:
            super().passed(play, unit)

    def failed(self, play: db.Play, unit: db.Unit) -> None:
        play.report(rules.RALLY, f"{unit.name} does not rally")
