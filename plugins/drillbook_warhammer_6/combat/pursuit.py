"""Running from a combat, and running after."""

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import fleeing, turn
from drillbook_warhammer_6.charges import aligning
from drillbook_warhammer_6.combat import rules
from drillbook_warhammer_6.movement import ground, returning


class BreakFlight(kit.BreakFlight, fleeing.Flight):
    pass


class _WaysOverAnyGround(aligning.Ways):
    def price(self, unit: db.Unit, motion: kit.Motion) -> float:
        return self.length(unit, motion)

    def toll(self, unit: db.Unit) -> float:
        return 0.0


class Pursuit(kit.Pursuit):
    finder = _WaysOverAnyGround

    def passes_through(self, thing: db.Piece) -> bool:
        return thing.name in self.combat and thing in self.position.units

    def clearance(self, thing: db.Piece) -> float:
        return ground.enemy_gap(self.position, self.unit)(thing)

    def make(self, play: db.Play) -> None:
        enemy = self.fresh_enemy
        if enemy is None or turn.FLEEING not in enemy.marks:
            super().make(play)
            return
        self._chase_off(play, enemy)
        passed = (*self.combat, enemy.name)
        Pursuit(self.rule, play.position, self.unit, self.facing, self.distance, passed).make(play)

    def charge(self, play: db.Play, enemy: db.Unit) -> bool:
        if charged := super().charge(play, enemy):
            play.report(rules.FRESH_ENEMY, f"{enemy.name} can only hold, and they fight next turn")
        return charged

    def finish(self, play: db.Play, run: kit.Run) -> None:
        super().finish(play, run)
        if run.edge:
            play.update(returning.left_the_table(run.end))
            play.report(self.rule, f"{self.unit.name} leaves the table, to return in its next turn")

    def _chase_off(self, play: db.Play, enemy: db.Unit) -> None:
        """A unit that is already fleeing runs again, and dies if the pursuit still reaches it."""
        charge = kit.Charge(self.unit.name, enemy.name, "rear", 0.0)
        fleeing.Flight(rules.MEETS_FLEEING, play.position, enemy, [charge]).make(play)
        fled = play.unit(enemy.name)
        if fled.on_table and kit.within(self.start, fled, self.distance):
            play.update(fled.marked(turn.DESTROYED))
            play.report(rules.MEETS_FLEEING, f"{self.unit.name} runs {enemy.name} down")


class PursueOffTheTable(returning.Pursue):
    """The record of a pursuit that the players rolled, for a unit with no break to answer."""

    def fits(self, unit: db.Unit) -> bool:
        return turn.ENGAGED not in unit.marks
