"""A broken unit's Flee Move, and the Pursue Move."""

import math

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import fleeing, states, terrain, troops
from drillbook_ninth_age.combat import rules

AT_THE_EDGE, FEIGNED = "pursuit to the edge", "feigned flight"
"""What a unit has used this turn, if its pursuit met the table's edge or it chose to break."""


class BreakFlight(kit.BreakFlight, fleeing.Flight):
    @property
    def horrified(self) -> bool:
        position, unit = self.position, self.unit
        touching = position.enemies_within(unit, position.contact, of=unit)
        horror = any(troops.any_has(enemy, "horror") for enemy in touching)
        return horror and not troops.any_has(unit, "fearless")

    @property
    def voluntary(self) -> bool:
        return self.position.has_used(self.unit, FEIGNED)


class Pursuit(kit.Pursuit):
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
        if same_side and not met_in_pivoting:
            found = kit.RolledCharge.of(table).prospects(table, start, enemy)
            if isinstance(found, kit.Face):
                return False
            changed = [each.unit for each in found if isinstance(each, db.Ghost)]
            motions = [m for each in found if isinstance(each, db.Trail) for m in each.motions]
        elif end := self._nearest_place(face):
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

    def _nearest_place(self, face: kit.Face) -> db.Unit | None:
        """Flush against a side, with its centre moved least and no other enemy touched."""
        position, unit = self.position, self.unit
        places = face.placings(position, unit, near=[face.offset(unit.pose.at)])
        ends = (
            each.unit
            for each in places
            if len(position.enemies_within(each.unit, position.contact, of=unit)) == 1
        )
        return min(ends, key=lambda end: math.dist(end.pose.at, unit.pose.at), default=None)

    def _test_terrain(self, play: db.Play, run: kit.Run) -> None:
        path = terrain.Path([self.unit, run.end], list(kit.stages(run.start, run.motions)))
        dangerous = terrain.dangerous_to(self.unit, self.position.terrain_within(path.ground, 0))
        terrain.roll_dangerous_terrain(play, self.unit, terrain.hazards_on(path, dangerous))
