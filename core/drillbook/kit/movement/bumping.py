"""Moves along a template, which pass over everything and back up if they would end on it."""

from collections.abc import Iterable

from drillbook.geometry.collisions import spans
from drillbook.geometry.gaps import overlaps
from drillbook.geometry.motions import Motion, moved, sweep
from drillbook.kit.movement.compulsory import Run, go_until_stopped
from drillbook.model.pieces import Piece, Unit
from drillbook.model.position import Position
from drillbook.referee.landing import impassable


def go_until_bumped(position: Position, unit: Unit, motions: Iterable[Motion]) -> Run:
    """Make some motions over units and impassable terrain, and back up to the last clear place.

    The run's `met` is what it ends against. The table's edge stops it, as in `go_until_stopped`.
    """
    whole = go_until_stopped(position, unit, motions, clear=lambda thing: None)
    made, starts = list(whole.motions), [unit]
    for motion in made:
        starts.append(unit.placed(motion.pose(starts[-1].pose)))
    met: Piece | None = None
    while made:
        motion, start, share = made.pop(), starts[len(made)], 1.0
        swept = sweep(start, motion)
        things: list[Piece] = [*position.units_within(swept, 0, unit), *impassable(position, swept)]
        blocked = [(span, thing) for thing in things for span in spans(start, motion, thing)]
        for (enters, leaves), thing in sorted(blocked, key=lambda each: -each[0][0]):
            if enters < share <= leaves and overlaps(moved(start, motion.part(share)), thing):
                share, met = enters, thing
        if share > 0:
            last = motion.part(share)
            end = unit.placed(last.pose(start.pose))
            return Run(unit, [*made, last], end, met, whole.edge and met is None)
    return Run(unit, (), unit, met, whole.edge and met is None)
