"""The ground in sight beyond each corner of a route tree, as polygons.

Each is a fan of rays. Wherever a ray between two others ends off the line that joins their ends,
it is added and the two halves are tested in turn, so the outline is fine only where it bends.
"""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from drillbook.geometry.visibility_graph import Floats, Ints, RouteTree, cross, grazes, norm
from drillbook.search.loose.obstacles import RayCaster

_OVERLAP = 0.03
"""Radians by which a fan overlaps the one before it."""

_FIRST_SPACING = 40
"""How far apart the first rays end, in multiples of the error. Any base is wider."""


def visibility_polygons(
    trees: Sequence[RouteTree],
    limit: float,
    hop: float,
    facing: float,
    caster: RayCaster,
    error: float,
) -> list[Floats]:
    """For each corner of each tree, what one more leg can reach within a limit on the whole route.

    From a place in the open, that leg is no longer than `hop`. A whole circle has rays square to
    the mover's `facing`, which may be the only ways out of a tight place.
    """
    first, sweep = np.hstack([_wedges(tree) for tree in trees])
    first[sweep == math.tau] = -math.radians(facing % 90)
    corners = np.vstack([tree.corners for tree in trees])
    points, gone = corners[:, :2], np.concatenate([tree.length for tree in trees])
    left = np.where(
        corners[:, 2:].any(axis=1) | (gone == 0), limit - gone, (limit - gone).clip(0, hop)
    )
    spacing = np.minimum(_FIRST_SPACING * error, np.sqrt(8 * error * left))
    # The first fan is most of the outline, and is drawn finer.
    spacing = np.where(gone, spacing, np.minimum(spacing, np.sqrt(error * left / 2))) + 1e-9
    counts = np.ceil(sweep * left / spacing / 4).astype(np.intp).clip(1) * 4
    counts = np.where((sweep * left < spacing) & (sweep < 1), 1, counts) + 1
    fan = np.repeat(np.arange(len(counts)), counts)
    number = np.arange(len(fan)) - np.repeat(np.cumsum(counts) - counts, counts)

    def cast(fan: Ints, angle: Floats) -> Floats:
        """A row for each ray: where it ends, its angle and its fan."""
        directions = np.column_stack([np.cos(angle), np.sin(angle)])
        run = caster.free_run(points[fan], directions, left[fan]).clip(1e-5)
        return np.column_stack([points[fan] + directions * run[:, None], angle, fan])

    rays = cast(fan, first[fan] + sweep[fan] * (number / (counts[fan] - 1)))
    low, high = rays[:-1][number[1:] > 0], rays[1:][number[1:] > 0]
    # A whole circle closes on its first ray, and a wedge on its corner.
    apexes = np.column_stack([points, first - 1, np.arange(len(first))])
    found = [rays[rays[:, 2] != first[fan] + math.tau], apexes[sweep < math.tau]]
    while len(low):
        middle = cast(fan := low[:, 3].astype(np.intp), (low[:, 2] + high[:, 2]) / 2)
        out, chord = middle - low, high - low
        strays = np.abs(cross(out, chord)) > error / 2 * norm(chord)
        # At the edge of a shadow the chord runs along the rays, and says nothing.
        jumps = norm(2 * out - chord) > _FIRST_SPACING * error / 2
        bent = (strays | jumps) & (out[:, 2] * left[fan] > error)
        found.append(middle := middle[bent])
        low, high = np.vstack([low[bent], middle]), np.vstack([middle, high[bent]])
    rays = np.vstack(found)
    rays = rays[np.lexsort(rays.T[2:])]
    rings = shapely.linearrings(rays[:, :2], indices=rays[:, 3].astype(np.intp))
    ends = np.cumsum([len(tree.length) for tree in trees])
    return np.split(np.asarray(shapely.polygons(rings)), ends[:-1])


def _wedges(tree: RouteTree) -> tuple[Floats, Floats]:
    """The angle at which each fan starts, and how far anticlockwise it sweeps.

    Past a corner, the new ground lies between straight on and the edge that leads away.
    """
    into = tree.points - tree.points[tree.parent]
    before, after = tree.corners[:, 2:4], tree.corners[:, 4:6]
    onward = np.where(((before - after) * into).sum(axis=1)[:, None] > 0, before, after)
    turn = np.arctan2(cross(into, onward), (into * onward).sum(axis=1))
    first = np.arctan2(into[:, 1], into[:, 0]) + np.where(turn > 0, -_OVERLAP, turn)
    all_round = ~before.any(axis=1) | ~grazes(into, tree.corners)
    return np.where(all_round, 0, first), np.where(all_round, math.tau, np.abs(turn) + _OVERLAP)
