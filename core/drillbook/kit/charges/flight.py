"""A unit's flight: its dice and direction, the odds of how it ends, and the move itself."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from drillbook.geometry.poses import bearing
from drillbook.kit.charges.record import FLEEING, Charge
from drillbook.kit.movement.compulsory import Run, flee, nearest_edge
from drillbook.model.odds import dice_totals, sum_of_kept
from drillbook.model.pieces import DESTROYED, Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rules import Rule


class Flight:
    """A unit about to flee, from some `charges` or none. Subclass it for the game's own rules."""

    rolled: int | None = None
    """How far it goes, if that was rolled beforehand."""

    def __init__(
        self, rule: Rule, position: Position, unit: Unit, charges: Sequence[Charge] = ()
    ) -> None:
        self.rule, self.position, self.unit, self.charges = rule, position, unit, charges
        self._runs: dict[int, Run] = {}

    @property
    def dice(self) -> tuple[int, int]:
        """How many D6 it rolls, and how many of the highest count: by default, two and two.

        If the second is negative, so many of the lowest count.
        """
        return 2, 2

    @cached_property
    def enemy(self) -> Unit | None:
        """What it flees from: by default, the largest charger. With none it makes for an edge."""
        chargers = (self.position.unit(each.charger) for each in self.charges)
        return max(chargers, key=lambda each: each.size, default=None)

    @property
    def facing(self) -> float:
        """The way that it runs: from its enemy's centre, or towards the nearest edge."""
        if self.enemy is None:
            return nearest_edge(self.position, self.unit)
        return bearing(self.enemy.pose.at, self.unit.pose.at)

    def run(self, distance: int) -> Run:
        """Its move for one roll: by default straight through anything. See `kit.flee`."""
        return flee(self.position, self.unit, self.facing, distance)

    def outcome(self, distance: int) -> Run:
        """That move, with its end marked `fleeing`, and `destroyed` if it reaches the edge."""
        if distance not in self._runs:
            run = self.run(distance)
            end = run.end.marked(FLEEING, *[DESTROYED] * run.edge)
            self._runs[distance] = replace(run, end=end)
        return self._runs[distance]

    def average(self, value: Callable[[Unit], float] = lambda _: 1.0) -> float:
        """The mean over every roll of some chance for the unit as it ends, or 0 if it is destroyed.

        By default, that is its chance of surviving.
        """
        ends = (
            (self.outcome(total).end, share) for total, share in dice_totals(*self.dice).items()
        )
        return float(sum(share * Fraction(value(end)) for end, share in ends if end.on_table))

    def roll(self, play: Play) -> int:
        """Roll for its distance, unless that has been `rolled`."""
        if self.rolled is not None:
            return self.rolled
        away = f" from {self.enemy.name}" if self.enemy else ""
        rolled, kept = self.dice
        return sum_of_kept(play.roll(self.rule, rolled, f"{self.unit.name} flees{away}"), kept)

    def make(self, play: Play) -> None:
        """Roll the dice, and move the unit."""
        self.finish(play, self.outcome(self.roll(play)))

    def finish(self, play: Play, run: Run) -> None:
        """Put the unit where its flight ends, and log that."""
        play.update(run.end)
        gone = self.position.show(math.dist(self.unit.pose.at, run.end.pose.at))
        news = f"runs {gone}" + (f", to get clear of {run.met.name}" if run.met else "")
        news = news if run.end.on_table else "leaves the table, and is lost"
        play.report(self.rule, f"{self.unit.name} {news}")
