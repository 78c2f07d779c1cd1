"""Charging troops who defend a wall or a hedge."""

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import turn
from drillbook_warhammer_6.charges import aligning

AGAINST = 0.1
"""How near to an obstacle a front rank stands to defend it."""

THICKEST = 2
"""The furthest that a defender is from where a charge at him halts."""


def defended_depth(position: db.Position, charge: kit.Charge) -> float | None:
    """How far before the target lies the far side of an obstacle that it holds against a charge."""
    unit, target = position.unit(charge.charger), position.unit(charge.target)
    if charge.side != "front" or not target.on_table or not aligning.has_sides(target):
        return None
    line = target.placed(target.pose.shifted(ahead=-position.contact)).front
    ahead = kit.Slide.of(target.pose, THICKEST)
    walls = position.terrain_within(target.front, AGAINST, "obstacle")
    shares = [
        share
        for wall in walls
        if not kit.overlaps(target, wall, position.contact)
        for _, share in kit.spans(line, ahead, wall, kit.EPSILON)
    ]
    if not shares or max(shares) >= 1:
        return None
    depth = max(0.0, round(max(shares) * THICKEST - position.contact, 5))
    return None if kit.overlaps(_advanced(target, depth), unit, position.contact) else depth


def keep_fighting_across(play: db.Play, order: db.Order, before: db.Position) -> None:
    """A unit that has lost the enemy that it touched still fights any that it faces over a wall."""
    for was in (each for each in before.units if each.name != order.unit):
        unit = play.unit(was.name)
        if was.marks - unit.marks == {turn.ENGAGED} and unit.ground == was.ground:
            for enemy in kit.Combat.opponents(before, was):
                if play.unit(enemy.name) == enemy and not kit.within(was, enemy, before.contact):
                    play.update(unit.marked(turn.ENGAGED))


def _advanced(unit: db.Unit, by: float) -> db.Unit:
    return unit.placed(unit.pose.shifted(ahead=by))


class WaysToObstacle(aligning.Ways):
    """A charge that is measured as if its target stood at the near side of the obstacle."""

    def __init__(
        self, position: db.Position, charge: kit.Charge, distance: float, depth: float
    ) -> None:
        self.defender = position.unit(charge.target)
        super().__init__(position.with_units(_advanced(self.defender, depth)), charge, distance)

    def price(self, unit: db.Unit, motion: kit.Motion) -> float:
        """Touching the obstacle at the very end is not crossing it."""
        length = self.length(unit, motion)
        last = min(length, 2 * self.position.contact)
        return last + super().price(unit, motion.part(1 - last / length)) if length else 0.0

    def align(
        self, touched: db.Unit, face: kit.Face, point: kit.Point, share: bool = True
    ) -> kit.WayIn | None:
        way = super().align(touched, face, point, share)
        return None if way and way.turns_target else way

    def as_it_stands(self, unit: db.Unit) -> db.Unit:
        """A unit that the charge has changed, with the defender back in its true place."""
        return unit.placed(self.defender.pose) if unit.name == self.defender.name else unit
