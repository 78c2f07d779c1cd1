"""The moves that end a combat: a broken unit's flight, and a pursuit or overrun."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property

from drillbook.geometry.collisions import first_meeting, spans
from drillbook.geometry.gaps import within
from drillbook.geometry.lengths import EPSILON
from drillbook.geometry.motions import Slide, sweep
from drillbook.geometry.poses import Pose, angle_between, bearing, compass
from drillbook.geometry.shapes import Ground
from drillbook.kit.charges.contact import Face
from drillbook.kit.charges.flight import Flight
from drillbook.kit.charges.record import Charge
from drillbook.kit.charges.way_finder import WayFinder
from drillbook.kit.combat.record import Combat
from drillbook.kit.movement.compulsory import Run, off_table
from drillbook.model.pieces import Piece, Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rules import Rule
from drillbook.referee.landing import impassable, landing

PREFERRED = "preferred enemies"
"""The turn's note of the fresh enemy that each pursuer would charge, if it met two at once."""


class BreakFlight(Flight):
    """A flight from combat, square from the side engaged. Mix in the game's own `Flight`."""

    def __init__(self, rule: Rule, position: Position, unit: Unit, enemy: Unit) -> None:
        super().__init__(rule, position, unit)
        self.enemy: Unit = enemy

    @property
    def facing(self) -> float:
        if self.unit.ranked:
            return compass(Combat.side_engaged(self.unit, self.enemy).pose.facing + 180)
        if self.enemy.ranked:
            return Combat.side_engaged(self.enemy, self.unit).pose.facing
        return bearing(self.enemy.pose.at, self.unit.pose.at)


class Pursuit:
    """A pursuit or overrun: a pivot to a `facing`, and a straight move of the `distance` rolled.

    It charges a fresh enemy that it meets, and stops at anything else. `combat` names the units of
    the combat that it comes from. Subclass it for the game's own rules.
    """

    finder: type[WayFinder] = WayFinder
    """The game's own way of charging a fresh enemy."""

    followed_by: Sequence[Pursuit] = ()
    """The pursuits from its combat that are still to be made after it."""

    also: Sequence[Piece] = ()
    """What stops it besides units and impassable terrain."""

    def __init__(
        self,
        rule: Rule,
        position: Position,
        unit: Unit,
        facing: float,
        distance: float,
        combat: Collection[str] = (),
    ) -> None:
        self.rule, self.position, self.unit = rule, position, unit
        self.facing, self.distance, self.combat = facing, distance, combat

    @cached_property
    def start(self) -> Unit:
        """The unit after its pivot. Loose models need none."""
        return self.unit.placed(self._pose) if self.unit.ranked else self.unit

    def passes_through(self, thing: Piece) -> bool:
        """Whether it may go through something: by default, friends from its own combat."""
        return thing.name in self.combat and self._is_unit(thing) and not self._is_enemy(thing)

    def clearance(self, thing: Piece) -> float:
        """How far it ends from something that it does not charge: by default, out of contact."""
        return 1.5 * self.position.contact if self._is_enemy(thing) else 0.0

    def may_stop(self, end: Unit) -> bool:
        """Whether it may be left so after part of its pivot: by default, with its `clearance`."""
        things = (each for each, _ in self._solid if each and self.clearance(each))
        close = any(within(end, each, self.clearance(each)) for each in things)
        return not close and not any(landing(self.position, end))

    @cached_property
    def fresh_enemy(self) -> Unit | None:
        """The enemy from outside its combat that it would meet before anything else, if any."""
        first = min((at for at, _ in self._meetings), default=0.0) + EPSILON
        met = [thing for at, thing in self._meetings if thing and at <= first]
        enemies = [self.position.unit(each.name) for each in met if self._is_enemy(each)]
        fresh = [each for each in enemies if each.name not in self.combat]
        chosen = self.position.notes.get(PREFERRED, {}).get(self.unit.name)
        return max(fresh, key=lambda each: (each.name == chosen, each.size), default=None)

    def charge(self, play: Play, enemy: Unit) -> bool:
        """Charge a fresh enemy, which cannot react. False, with nothing done, if it has no room."""
        face = Face.holding_most(enemy, self.unit)
        charge = Charge(self.unit.name, enemy.name, face.side, face.offset(self.unit.pose.at))
        way = None
        for start in (self.start, self.unit):
            table = self.position.with_units(start)
            way = way or self.finder(table, charge, self.distance + start.depth).best
        if way:
            play.update(*way.engaged(self.position))
            play.report(self.rule, f"{self.unit.name} charges on into {face.name}")
        return way is not None

    @cached_property
    def run(self) -> Run:
        """Its move if it charges nothing: up to the first thing met, and back to a legal place."""
        length, met = min(self._meetings, key=lambda each: each[0], default=(self.distance, None))
        edge = bool(self._meetings) and met is None
        blocked = [
            (enters * self._reach, leaves * self._reach, thing)
            for thing, ground in self._solid
            for enters, leaves in spans(
                self.start, self._slide, ground, self.clearance(thing) if thing else 0.0
            )
        ]
        for enters, leaves, thing in sorted(blocked, key=lambda each: -each[0]):
            if (enters == 0 or enters < length - EPSILON) and length < leaves - EPSILON:
                if enters == 0:
                    return Run(self.unit, (), self._turned_as_far_as_it_can(), thing, edge)
                length, met, edge = enters, thing, thing is None
        slide = Slide.of(self._pose, length)
        return Run(self.start, [slide], self.start.placed(slide.pose(self.start.pose)), met, edge)

    def make(self, play: Play) -> None:
        """Move the unit."""
        if not (self.fresh_enemy and self.charge(play, self.fresh_enemy)):
            self.finish(play, self.run)

    def finish(self, play: Play, run: Run) -> None:
        """Put the unit where its run ends, and log that."""
        play.update(run.end)
        gone = self.position.show(sum(each.length(run.start.pose.at) for each in run.motions))
        stop = "the table's edge" if run.edge else run.met.name if run.met else ""
        play.report(self.rule, f"{self.unit.name} goes {gone}" + f", as far as {stop}" * bool(stop))

    @property
    def _pose(self) -> Pose:
        return Pose(*self.unit.pose.at, compass(self.facing))

    @property
    def _reach(self) -> float:
        """How far it looks, which is beyond its roll so as to see what it would end touching."""
        return self.distance + self.position.contact

    @cached_property
    def _slide(self) -> Slide:
        return Slide.of(self._pose, self._reach)

    @cached_property
    def _solid(self) -> list[tuple[Piece | None, Ground]]:
        """Each thing near its path, and None for the ground beyond the table's edge."""
        swept, position = sweep(self.start, self._slide), self.position
        things: list[Piece] = [*position.units_within(swept, max(position.size) / 10, self.unit)]
        things += [*impassable(position, swept), *self.also]
        return [*((each, each) for each in things), (None, off_table(position))]

    @cached_property
    def _meetings(self) -> list[tuple[float, Piece | None]]:
        """How far its front goes before it meets each thing that it cannot pass through."""
        front = self.start.front if self.start.ranked else self.start
        return [
            (min(share * self._reach, self.distance), thing)
            for thing, ground in self._solid
            if thing is None or not self.passes_through(thing)
            if (share := first_meeting(front, self._slide, ground)) is not None
        ]

    def _turned_as_far_as_it_can(self) -> Unit:
        """With no room to set off, it turns towards its heading by as many degrees as fit."""
        unit, whole = self.unit, angle_between(self.unit.pose.facing, self.facing)
        steps = round(abs(whole)) if unit.ranked else 0
        for step in range(steps, 0, -1):
            end = unit.placed(unit.pose.turned(whole * step / steps))
            if self.may_stop(end):
                return end
        return unit

    def _is_unit(self, thing: Piece) -> bool:
        return hasattr(thing, "side")

    def _is_enemy(self, thing: Piece) -> bool:
        other = self.position.unit(thing.name) if self._is_unit(thing) else None
        return other is not None and self.position.are_enemies(self.unit, other)
