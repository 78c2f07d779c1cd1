"""Where a charger stands that cannot be set flush, and how its target then turns to meet it.

The charger is set flush with its front on the point that it touched, and is swung away about that
point until it first has room. The target is then swung after it, as far as it has room. In go a
side and a point on it, and out come the placings found, each with the angle that it needed.
"""

import math
from collections.abc import Iterator, Sequence

from drillbook.geometry.collisions import spans
from drillbook.geometry.gaps import within
from drillbook.geometry.motions import Turn
from drillbook.geometry.shapes import Ground, Shape
from drillbook.kit.charges.contact import Face, Placing
from drillbook.kit.movement.compulsory import off_table
from drillbook.model.pieces import ENGAGED, Unit
from drillbook.model.position import Position

_AT_THE_CORNER = 1e-4
_CLEARANCE = 1e-4
"""The gap kept from what may be touched, which leaves room for rounding."""


def unaligned_placings(
    position: Position, charger: Unit, face: Face, offset: float
) -> Iterator[tuple[Face, Placing, float]]:
    """Each way round: the side once it has turned, the charger's place, and the angle needed."""
    point, half = face.pose.point(offset), charger.width / 2
    in_the_way = _in_the_way(position, charger, face.unit)
    for sign in (1, -1):
        # Its front corner is on the point. At the target's own corner it may also overhang.
        at_the_corner = -sign * offset > face.width / 2 - _AT_THE_CORNER
        as_it_came = min(max(half - sign * charger.pose.local(point)[0], 0.0), charger.width)
        by_files = [charger.width * n / charger.files for n in range(charger.files + 1)]
        for overhang in (as_it_came, *by_files) if at_the_corner else (0.0,):
            along = offset + sign * (half - overhang)
            flush, swing = face.flush(charger, along).unit, Turn(point, -90.0 * sign)
            if (share := _first_free(flush, swing, in_the_way)) is None:
                continue
            swing = swing.part(share)
            unit = flush.placed(swing.pose(flush.pose))
            target, closed = _turned_to_meet(position, face.unit, unit, swing)
            turned = Face.of(target, face.side)
            if closed:
                yield turned, turned.flush(charger, along), 90 * share
            elif overhang < _AT_THE_CORNER:  # Or its front would cross the line of the side.
                yield turned, Placing(unit, along, 1, 1), 90 * share


def _turned_to_meet(
    position: Position, target: Unit, charger: Unit, swing: Turn
) -> tuple[Unit, bool]:
    """The target swung as far as it has room, and whether that closes the angle."""
    if ENGAGED in target.marks or not swing.degrees:
        return target, not swing.degrees
    closed = target.placed(swing.pose(target.pose))
    back = Turn(swing.centre, -swing.degrees)
    if (share := _first_free(closed, back, _in_the_way(position, target, charger))) is None:
        return target, False
    return closed.placed(back.part(share).pose(closed.pose)), not share


def _in_the_way(position: Position, unit: Unit, other: Unit) -> list[tuple[Ground, float]]:
    """What a unit must keep off as it is set against another, and by how much."""
    reach, just_short = unit.width + unit.depth, 1.5 * position.contact
    around = [*unit.ground, *other.ground]
    edges = (side for side in off_table(position) if within(around, side, reach))
    things: list[tuple[Ground, float]] = [(side, _CLEARANCE) for side in edges]
    things += [(each, just_short) for each in position.terrain_within(around, reach, "impassable")]
    return things + [
        (each, just_short if position.are_enemies(unit, each) else _CLEARANCE)
        for each in position.units_within(around, reach, but=unit)
        if each.name != other.name
    ]


def _first_free(unit: Unit, swing: Turn, things: Sequence[tuple[Ground, float]]) -> float | None:
    """The least share of a swing at which a unit is clear of everything. It is lifted till then."""
    radius = max(math.dist(swing.centre, corner) for corner in unit.corners)
    near = [
        each for each in things if within(Shape.circle(swing.centre), each[0], radius + each[1])
    ]
    blocked = (span for thing, by in near for span in spans(unit, swing, thing, by))
    share = 0.0
    for enters, leaves in sorted(blocked):
        if enters <= share:
            share = max(share, leaves)
    return share if share < 1 else None
