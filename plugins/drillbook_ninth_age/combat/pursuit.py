"""A broken unit's Flee Move, and the Pursue Move."""

import math

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import fleeing, states, terrain, troops
from drillbook_ninth_age.combat import rules
from drillbook_ninth_age.movement import spacing

AT_THE_EDGE, FEIGNED = "pursuit to the edge", "feigned flight"
"""What a unit has used this turn, if its pursuit met the table's edge or it chose to break."""


class BreakFlight(kit.BreakFlight, fleeing.Flight):
    @property
    def horrified(self) -> bool:
        position, unit = self.position, self.unit
        touching = position.enemies_within(unit, position.contact, of=unit)
        enemies = (*touching, *kit.Combat.opponents(position, unit))
        horror = any(troops.any_has(enemy, "horror") for enemy in enemies)
        return horror and not troops.any_has(unit, "fearless")

    @property
    def voluntary(self) -> bool:
        return self.position.has_used(self.unit, FEIGNED)


class Pursuit(kit.Pursuit):
    def passes_through(self, thing: db.Piece) -> bool:
        ghostly = troops.all_have(self.unit, "ghost-step") and thing in self.position.terrain
        return ghostly or super().passes_through(thing)

    def clearance(self, thing: db.Piece) -> float:
        """It halts just short of an obstruction, unless it starts against it."""
        brushes = thing.name in self.combat or kit.within(self.unit, thing, spacing.JUST_SHORT)
        return super().clearance(thing) if brushes else spacing.JUST_SHORT

    def may_stop(self, end: db.Unit) -> bool:
        near = spacing.Surroundings(self.position, self.unit, end)
        return super().may_stop(end) and not any(near.standing(end))

    def make(self, play: db.Play) -> None:
        if turned := abs(kit.angle_between(self.unit.pose.facing, self.facing)):
            news = f"{self.unit.name} must pivot {kit.show(turned)}° to follow"
            play.report(rules.PURSUIT_PIVOT, news)
        super().make(play)

    def charge(self, play: db.Play, enemy: db.Unit) -> bool:
        """A Charge Move from where it has pivoted or, failing that, a place on the proper side."""
        unit, start, table = self.unit, self.start, self.position.with_units(self.start)
        face = kit.Face.towards(enemy, unit.pose.point(ahead=unit.depth / 2))
        met_in_pivoting = kit.within(start.front, enemy, table.contact)
        same_side = kit.Face.towards(enemy, start.pose.point(ahead=unit.depth / 2)) == face
        moves = same_side and not met_in_pivoting
        if found := self._charge_move(play, enemy) if moves else []:
            changed = [each.unit for each in found if isinstance(each, db.Ghost)]
            motions = [m for each in found if isinstance(each, db.Trail) for m in each.motions]
        elif (end := self._set_against(face)) and (not moves or self._has_a_way_through(enemy)):
            changed, motions = [end, enemy], []
        else:
            return False
        play.update(*(each.marked(states.ENGAGED) for each in changed))
        play.report(rules.PURSUIT_CHARGE, f"{unit.name} charges on into {face.name}")
        self._test_terrain(play, kit.Run(start, motions, play.unit(unit.name)))
        return True

    def finish(self, play: db.Play, run: kit.Run) -> None:
        super().finish(play, run)
        if run.edge:
            play.use(self.unit, AT_THE_EDGE)
            play.report(rules.PURSUIT_AHEAD, f"{self.unit.name} may pivot, at the table's edge")
        self._test_terrain(play, run)

    def _charge_move(self, play: db.Play, enemy: db.Unit) -> list[db.Finding]:
        """Its move, as one of a combined charge if the pursuers to come can then get in too."""
        before, declare = play.position, kit.DeclareCharge.of(play.position)
        play.update(self.start)
        alone = play.position
        for each in (each for each in self.followed_by if each.fresh_enemy == enemy):
            play.update(each.start)
            declare.charge(play.position, each.start, enemy).record(play, range=math.inf)
        together, play.position = play.position, before
        return self._prospects(together, enemy) or self._prospects(alone, enemy)

    def _has_a_way_through(self, enemy: db.Unit) -> bool:
        """Whether only friends from its combat are in its way, which pursuers pass through."""
        friends = (
            u.marked(states.OFF_TABLE) for u in self.position.units if self.passes_through(u)
        )
        return bool(self._prospects(self.position.with_units(*friends, self.start), enemy))

    def _prospects(self, table: db.Position, enemy: db.Unit) -> list[db.Finding]:
        found = kit.RolledCharge.of(table).prospects(table, self.start, enemy)
        return [] if isinstance(found, kit.Face) else found

    def _set_against(self, face: kit.Face) -> db.Unit | None:
        """Flush against a side with its centre moved least, and then aligned on a point touched."""
        position, unit, start = self.position, self.unit, face.offset(self.unit.pose.at)
        places = [
            each
            for each in face.placings(position, unit, near=[start])
            if len(position.enemies_within(each.unit, position.contact, of=unit)) == 1
        ]
        places.sort(key=lambda each: abs(each.offset - start))
        aligned = (each for each in places if abs(each.offset - places[0].offset) <= unit.width)
        best = max(aligned, key=lambda each: (each.targets, each.chargers), default=None)
        return best.unit if best else None

    def _test_terrain(self, play: db.Play, run: kit.Run) -> None:
        hazards = terrain.hazards_of_a_run(self.position, self.unit, run)
        terrain.roll_dangerous_terrain(play, self.unit, hazards)
