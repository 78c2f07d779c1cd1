"""Moves that the rules make for a unit: going as far as it can, and fleeing."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from drillbook.geometry.collisions import spans
from drillbook.geometry.gaps import gap, overhang, overlaps
from drillbook.geometry.lengths import EPSILON
from drillbook.geometry.motions import Motion, Slide, sweep
from drillbook.geometry.poses import Pose, angle_between, compass
from drillbook.geometry.shapes import Ground, Shape
from drillbook.model.findings import Trail
from drillbook.model.pieces import Piece, Unit
from drillbook.model.position import Position

Clearance = float | Callable[[Piece], float | None]
"""How far to keep from units and impassable terrain: one gap, or a gap for each, None to ignore."""


@dataclass(frozen=True, slots=True)
class Run:
    """A unit as it `start`s, the motions that it makes, and how it `end`s.

    `met` is what stopped it short or sent it further, and `edge` is whether the table's edge
    stopped it or, in flight, was reached.
    """

    start: Unit
    motions: Sequence[Motion]
    end: Unit
    met: Piece | None = None
    edge: bool = False

    @property
    def trail(self) -> Trail:
        """Its path and, as `ground`, all that the unit passes over."""
        return Trail(self.start.pose.at, self.motions, self.start)


def off_table(position: Position) -> list[Shape]:
    """The ground beyond the table's four edges."""
    width, depth = position.size
    far = 4 * (width + depth)
    boxes = [
        (-far, -far, 0, far),
        (width, -far, far, far),
        (-far, -far, far, 0),
        (-far, depth, far, far),
    ]
    return [Shape.polygon([(w, s), (e, s), (e, n), (w, n)]) for w, s, e, n in boxes]


def nearest_edge(position: Position, unit: Unit) -> float:
    """The facing towards the table edge nearest a unit. Ties go to the least turn."""
    (width, depth), (x, y, facing) = position.size, unit.pose
    ways = {0.0: depth - y, 90.0: width - x, 180.0: y, 270.0: x}
    return min(ways, key=lambda way: (round(ways[way], 6), abs(angle_between(facing, way))))


def affordable(
    unit: Unit, motions: Iterable[Motion], budget: float, price: Callable[[Unit, Motion], float]
) -> list[Motion]:
    """As much of some motions as a budget buys, at the game's own price for each."""
    made: list[Motion] = []
    budget = max(0.0, budget)
    for motion in motions:
        if (cost := price(unit, motion)) > budget:
            return [*made, _part_costing(unit, motion, budget, price)]
        made.append(motion)
        unit, budget = unit.placed(motion.pose(unit.pose)), budget - cost
    return made


def _part_costing(
    unit: Unit, motion: Motion, budget: float, price: Callable[[Unit, Motion], float]
) -> Motion:
    """Prices mostly climb in straight lines, so this interpolates and halves by turns."""
    (low, cheap), (high, dear), halve = (0.0, 0.0), (1.0, price(unit, motion)), False
    while high - low > 1e-9:
        guess = low + (high - low) * (0.5 if halve else (budget - cheap) / (dear - cheap))
        cost, halve = price(unit, motion.part(guess)), not halve
        if abs(cost - budget) < 1e-9:
            return motion.part(guess)
        if cost < budget:
            low, cheap = guess, cost
        else:
            high, dear = guess, cost
    return motion.part(low)


def go_until_stopped(
    position: Position,
    unit: Unit,
    motions: Iterable[Motion],
    clear: Clearance = 0.0,
    *,
    front_only: bool = False,
    also: Iterable[Piece] = (),
) -> Run:
    """Make some motions, as far as the table's edge, units, impassable terrain and `also` allow.

    What the unit starts too close to stops it only from getting closer. With `front_only` its
    rear may swing over things on the way, but it backs up until all of it ends clear.
    """
    made: list[tuple[Unit, Motion, float]] = []
    now, met, edge, extra = unit, None, False, list(also)
    for motion in motions:
        mover: Ground = now.front if front_only else now
        stops = [
            (found[0][0], thing)
            for thing, ground, by in _hazards(position, unit, sweep(now, motion), clear, extra)
            if (found := spans(mover, motion, ground, by))
        ]
        share, met = min(stops, key=lambda stop: stop[0], default=(1.0, None))
        made.append((now, motion, share))
        if stops:
            edge = met is None
            break
        now = now.placed(motion.pose(now.pose))
    while made:
        now, motion, share = made.pop()
        hazards = _hazards(position, unit, sweep(now, motion), clear, extra) if front_only else []
        blocked = [
            (span, t) for t, ground, by in hazards for span in spans(now, motion, ground, by)
        ]
        for (enters, leaves), thing in sorted(blocked, key=lambda each: -each[0][0]):
            if enters < share and (share < leaves - 1e-9 or leaves == 1.0):
                share, met, edge = enters, thing, thing is None
        if share > 0:
            last = motion.part(share)
            whole = [each[1] for each in made]
            return Run(unit, [*whole, last], now.placed(last.pose(now.pose)), met, edge)
    return Run(unit, (), unit, met, edge)


def flee(
    position: Position,
    unit: Unit,
    facing: float,
    distance: float,
    clear: Clearance = 0.0,
    *,
    also: Sequence[Piece] = (),
) -> Run:
    """Turn on the centre to a facing, go straight through anything, and go on until clear.

    It ends clear of units, impassable terrain and `also`. The run's `edge` says whether it has
    reached the table's edge. What then becomes of it is the game's affair, and it must not be left
    standing there.
    """
    start = unit.placed(Pose(*unit.pose.at, compass(facing)))
    furthest = distance + math.hypot(*position.size) + unit.width + unit.depth
    slide = Slide.of(start.pose, furthest)
    blocked = [
        (span, thing)
        for thing, by in _near(position, unit, sweep(start, slide), clear, also)
        for span in spans(start, slide, thing, by)
    ]
    met = None
    for (enters, leaves), thing in sorted(blocked, key=lambda each: each[0]):
        if (enters == 0 or enters * furthest < distance - EPSILON) and distance < leaves * furthest:
            distance, met = leaves * furthest, thing
    run = Slide.of(start.pose, distance)
    end = start.placed(run.pose(start.pose))
    touching = [shape.grown(2 * EPSILON) for shape in end.ground]
    return Run(start, [run], end, met, overhang(touching, position.size) > 0)


def _near(
    position: Position, unit: Unit, swept: Ground, clear: Clearance, also: Sequence[Piece]
) -> list[tuple[Piece, float]]:
    """What might stop a unit, and how far it keeps from each."""
    # No game keeps units further apart than a tenth of the table.
    widest = max(position.size) / 10 if callable(clear) else clear
    things: list[Piece] = [
        *position.units_within(swept, widest, but=unit),
        *position.terrain_within(swept, widest, "impassable"),
        *also,
    ]
    gaps = [clear(thing) if callable(clear) else clear for thing in things]
    return [(thing, by) for thing, by in zip(things, gaps, strict=True) if by is not None]


def _hazards(
    position: Position, unit: Unit, swept: Ground, clear: Clearance, also: Sequence[Piece]
) -> list[tuple[Piece | None, Ground, float]]:
    found: list[tuple[Piece | None, Ground, float]] = [
        (thing, thing, min(by, gap(unit, thing)))
        for thing, by in _near(position, unit, swept, clear, also)
        if not overlaps(unit, thing, position.contact)
    ]
    if overhang(swept, position.size) > EPSILON:
        found += [(None, side, 0.0) for side in off_table(position) if not overlaps(unit, side)]
    return found
