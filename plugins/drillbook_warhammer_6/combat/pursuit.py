"""Running from a combat, and running after."""

from collections.abc import Collection
from functools import partial

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import fleeing, formation, machines, terrain, traits, troops, turn
from drillbook_warhammer_6.charges import aligning, flying, obstacles
from drillbook_warhammer_6.combat import rules
from drillbook_warhammer_6.movement import ground, returning
from drillbook_warhammer_6.psychology import timing
from drillbook_warhammer_6.special_rules import WAR_MACHINE_FLEES


class BreakFlight(kit.BreakFlight, fleeing.Flight):
    def make(self, play: db.Play) -> None:
        """It is a war machine's crew who run."""
        if self.unit.profile.type != "war-machine":
            super().make(play)
            return
        crew = machines.abandon(play, self.unit.unmarked(turn.FLEEING))
        flight = fleeing.Flight(self.rule, play.position, crew, cause=self.enemy, line=self.facing)
        flight.rolled = self.rolled
        flight.make(play)
        if None in kit.Combat.of(self.position, self.unit).quarries.values():
            play.update(play.unit(self.unit.name).marked(turn.DESTROYED))
            play.report(WAR_MACHINE_FLEES, f"{self.unit.name} is spiked by those who stayed")


class _WaysToObstacle(aligning.WaysOverAnyGround, obstacles.WaysToObstacle):
    def __init__(self, position: db.Position, charge: kit.Charge, distance: float) -> None:
        depth = obstacles.defended_depth(position, charge) or 0.0
        super().__init__(position, charge, distance, depth)


class Pursuit(kit.Pursuit):
    def __init__(
        self,
        rule: db.Rule,
        position: db.Position,
        unit: db.Unit,
        facing: float,
        distance: float,
        combat: Collection[str] = (),
    ) -> None:
        unit = formation.with_lappers_back(unit, partial(ground.has_room, position, unit))
        super().__init__(rule, position, unit, facing, distance, combat)
        # The ethereal pass through buildings, but do not stop in one.
        self.also = ground.walls_for(position, unit) or terrain.walled_buildings(position)
        self.finder, self.landing = aligning.WaysOverAnyGround, None
        if terrain.can_take_off(position, unit):
            self.distance = terrain.short_of_woods(position, self.start, facing, distance)
            slide = kit.Slide.of(kit.Pose(0, 0, facing), self.distance)
            self.finder = flying.FlyingWays
            self.landing = self.start.placed(slide.pose(self.start.pose))

    def passes_through(self, thing: db.Piece) -> bool:
        unit = next((each for each in self.position.units if each is thing), None)
        if unit is None:
            return bool(self.landing) or traits.ETHEREAL in self.unit.traits
        flies_over = self.landing and not kit.within(self.landing, unit, self.position.contact)
        return bool(flies_over) or unit.name in self.combat or not troops.is_manned(unit)

    def clearance(self, thing: db.Piece) -> float:
        return max(ground.enemy_gap(self.position, self.unit)(thing), super().clearance(thing))

    def may_stop(self, end: db.Unit) -> bool:
        return super().may_stop(end) and ground.has_room(self.position, self.unit, end)

    def charge(self, play: db.Play, enemy: db.Unit) -> bool:
        """Like any charger, it halts at an obstacle that the enemy defends."""
        charge = kit.DeclareCharge.of(self.position).charge(self.position, self.unit, enemy)
        if self.landing or obstacles.defended_depth(self.position, charge) is None:
            return super().charge(play, enemy)
        self.finder = _WaysToObstacle
        arrives = self.unit.profile.type != "chariot" and super().charge(play, enemy)
        play.update(play.unit(enemy.name).placed(enemy.pose))
        return arrives

    def make(self, play: db.Play) -> None:
        """A fresh enemy takes its tests first. One that was fleeing, or fails them, runs."""
        if (enemy := self.fresh_enemy) is None:
            super().make(play)
            return
        if turn.FLEEING in enemy.marks and turn.ENGAGED not in enemy.marks:
            fleeing.Flight(rules.MEETS_FLEEING, play.position, enemy, cause=self.unit).make(play)
        else:
            charge = kit.DeclareCharge.of(self.position).charge(self.position, self.unit, enemy)
            timing.take_tests_when_charged(play, charge, for_fear=self.unit.name in self.combat)
        enemy, unit = play.unit(enemy.name), play.unit(self.unit.name)
        fled = turn.FLEEING in enemy.marks and turn.ENGAGED not in enemy.marks
        if fled and enemy.on_table and kit.within(self.start, enemy, self.distance):
            play.update(enemy.marked(turn.DESTROYED))
            play.report(rules.MEETS_FLEEING, f"{unit.name} runs {enemy.name} down")
        passed = (*self.combat, *[enemy.name] * fled)
        onwards = Pursuit(self.rule, play.position, unit, self.facing, self.distance, passed)
        if fled:
            onwards.make(play)
        elif turn.FLEEING not in enemy.marks and onwards.charge(play, enemy):
            play.report(rules.FRESH_ENEMY, f"{enemy.name} can only hold, and they fight next turn")
        else:
            onwards.finish(play, onwards.run)

    def finish(self, play: db.Play, run: kit.Run) -> None:
        super().finish(play, run)
        if run.edge:
            play.update(returning.left_the_table(run.end))
            play.report(self.rule, f"{self.unit.name} leaves the table, to return in its next turn")


class PursueOffTheTable(returning.Pursue):
    """The record of a pursuit that the players rolled, for a unit with no break to answer."""

    rare = True

    def fits(self, unit: db.Unit) -> bool:
        return turn.ENGAGED not in unit.marks
