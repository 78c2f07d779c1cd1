"""Charging troops who defend a wall or a hedge."""

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6.charges import aligning

_AGAINST = 0.1
"""How near to an obstacle a front rank stands to defend it."""

_THICKEST = 2


def defended_depth(position: db.Position, charge: kit.Charge) -> float | None:
    """How far before the target lies the far side of an obstacle that it holds against a charge."""
    unit, target = position.unit(charge.charger), position.unit(charge.target)
    if charge.side != "front" or not target.on_table or not aligning.has_sides(target):
        return None
    line = target.placed(target.pose.shifted(ahead=-position.contact)).front
    ahead = kit.Slide.of(target.pose, _THICKEST)
    walls = position.terrain_within(target.front, _AGAINST, "obstacle")
    shares = [
        share
        for wall in walls
        if not kit.overlaps(target, wall, position.contact)
        for _, share in kit.spans(line, ahead, wall, kit.EPSILON)
    ]
    if not shares or max(shares) >= 1:
        return None
    depth = max(0.0, round(max(shares) * _THICKEST - position.contact, 5))
    return None if kit.overlaps(_advanced(target, depth), unit, position.contact) else depth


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
