"""Running from a combat, and running after."""

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import fear, fleeing, machines, troops, turn
from drillbook_warhammer_6.charges import aligning
from drillbook_warhammer_6.combat import rules
from drillbook_warhammer_6.movement import ground, returning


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


class _WaysOverAnyGround(aligning.Ways):
    def price(self, unit: db.Unit, motion: kit.Motion) -> float:
        return self.length(unit, motion)

    def toll(self, unit: db.Unit) -> float:
        return 0.0


class Pursuit(kit.Pursuit):
    finder = _WaysOverAnyGround

    def passes_through(self, thing: db.Piece) -> bool:
        unit = next((each for each in self.position.units if each is thing), None)
        return unit is not None and (unit.name in self.combat or not troops.is_manned(unit))

    def clearance(self, thing: db.Piece) -> float:
        return max(ground.enemy_gap(self.position, self.unit)(thing), super().clearance(thing))

    def make(self, play: db.Play) -> None:
        enemy = self.fresh_enemy
        if enemy is None or turn.FLEEING not in enemy.marks:
            super().make(play)
        else:
            fleeing.Flight(rules.MEETS_FLEEING, play.position, enemy, cause=self.unit).make(play)
            self._go_on_after(play, play.unit(enemy.name))

    def charge(self, play: db.Play, enemy: db.Unit) -> bool:
        if not super().charge(play, enemy):
            return False
        overruns = self.unit.name not in self.combat
        if not overruns and turn.ENGAGED not in enemy.marks:
            side = kit.Combat.side_engaged(enemy, play.unit(self.unit.name)).side
            fear.when_charged(play, kit.Charge(self.unit.name, enemy.name, side, 0.0))
        if turn.FLEEING in (fled := play.unit(enemy.name)).marks:
            drawn_in = kit.Combat.opponents(play.position, play.unit(self.unit.name))
            play.update(*(self.position.unit(each.name) for each in drawn_in))
            play.update(self.unit, fled.unmarked(turn.ENGAGED))
            self._go_on_after(play, play.unit(enemy.name))
        else:
            play.report(rules.FRESH_ENEMY, f"{enemy.name} can only hold, and they fight next turn")
        return True

    def finish(self, play: db.Play, run: kit.Run) -> None:
        super().finish(play, run)
        if run.edge:
            play.update(returning.left_the_table(run.end))
            play.report(self.rule, f"{self.unit.name} leaves the table, to return in its next turn")

    def _go_on_after(self, play: db.Play, fled: db.Unit) -> None:
        """Finish the move once an enemy in the way has run. That dies if it is still in reach."""
        if fled.on_table and kit.within(self.start, fled, self.distance):
            play.update(fled.marked(turn.DESTROYED))
            play.report(rules.MEETS_FLEEING, f"{self.unit.name} runs {fled.name} down")
        passed = (*self.combat, fled.name)
        Pursuit(self.rule, play.position, self.unit, self.facing, self.distance, passed).make(play)


class PursueOffTheTable(returning.Pursue):
    """The record of a pursuit that the players rolled, for a unit with no break to answer."""

    def fits(self, unit: db.Unit) -> bool:
        return turn.ENGAGED not in unit.marks
