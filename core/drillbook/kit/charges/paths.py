"""The paths that a charger's front may take, and a quick sieve for those that are plainly blocked.

There may be a thousand to one side of a target, and in a crowd most run into something. So each
has an outline of a few corners that lies inside the ground it sweeps, and all of those are tested
against an obstacle at once. What passes the sieve must still be tested exactly.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from drillbook.geometry.collisions import first_meeting
from drillbook.geometry.gaps import to_segment
from drillbook.geometry.lengths import EPSILON
from drillbook.geometry.motions import Motion, pose_after, sweep
from drillbook.geometry.poses import Pose, angle_between
from drillbook.geometry.shapes import Base, Shape
from drillbook.kit.charges.approach import Approach
from drillbook.kit.charges.contact import Face
from drillbook.kit.movement.legs import Leg, stages, take
from drillbook.model.forms import Step
from drillbook.model.pieces import Unit

_PLAINLY = 0.002
"""A path that goes this far into something is blocked, however its arc is rounded."""


def legs_of(unit: Unit, steps: Iterable[Step]) -> list[Leg]:
    legs: list[Leg] = []
    for step in steps:
        legs.append(take(legs[-1].end if legs else unit, step))
    return legs


@dataclass(frozen=True, eq=False)
class ChargePath:
    """The motions of a charger before it aligns, and the `approach` that they are, if any."""

    start: Unit
    motions: Sequence[Motion]
    approach: Approach | None = None
    _touched: dict[Pose, tuple[float, float] | None] = field(default_factory=dict)

    @property
    def steps(self) -> Sequence[str]:
        return self.approach.steps if self.approach else ()

    @cached_property
    def end(self) -> Unit:
        return self.start.placed(pose_after(self.start.pose, self.motions))

    @cached_property
    def swept(self) -> list[Shape]:
        """The ground that its front passes over."""
        made = stages(self.start, self.motions)
        return [shape for unit, motion in made for shape in sweep(unit.front, motion)]

    def until(self, target: Unit) -> ChargePath:
        """Cut short where the unit's front runs into a target."""
        for n, (place, motion) in enumerate(stages(self.start, self.motions)):
            if (share := first_meeting(place.front, motion, target)) is not None:
                return ChargePath(self.start, [*self.motions[:n], motion.part(share)])
        return self

    def touch(self, face: Face, contact: float) -> tuple[float, float] | None:
        """The stretch of a side that its front ends up touching, as offsets along that side."""
        if face.pose not in self._touched:
            self._touched[face.pose] = self._touch(face, contact + EPSILON)
        return self._touched[face.pose]

    def _touch(self, face: Face, contact: float) -> tuple[float, float] | None:
        end, half = pose_after(self.start.pose, self.motions), face.width / 2
        if abs(angle_between(end.facing, face.pose.facing + 180)) > 90 + 1e-4:
            return None
        corners = Base(self.start.width, self.start.depth).corners(end)
        front, edge = [face.pose.local(at) for at in corners[:2]], [(-half, 0.0), (half, 0.0)]
        offsets = [
            min(max(corner[0], -half), half)
            for own, other in ((front, edge), (edge, front))
            for corner in own
            if to_segment(corner, *other) <= contact
        ]
        return (min(offsets), max(offsets)) if offsets else None


class ChargePaths:
    """One charger's approaches, in the order that it prefers them. Each becomes a path if asked."""

    def __init__(self, unit: Unit, approaches: Sequence[Approach]) -> None:
        self._unit, self._approaches = unit, approaches
        self._paths: dict[int, ChargePath] = {}

    def among(self, wanted: NDArray[np.bool_]) -> Iterator[ChargePath]:
        for n in np.flatnonzero(wanted).tolist():
            if n not in self._paths:
                each = self._approaches[n]
                self._paths[n] = ChargePath(self._unit, each.motions, each)
            yield self._paths[n]

    def may_miss(self, shapes: Sequence[Shape]) -> NDArray[np.bool_]:
        """For each, False if its front surely runs into any of some shapes."""
        misses = np.ones(len(self._approaches), dtype=bool)
        for shape in shapes:
            shapely.prepare(inside := shape.outline().buffer(-_PLAINLY))
            misses &= ~shapely.intersects(inside, self._outlines)
        return misses

    @cached_property
    def _outlines(self) -> NDArray[np.object_]:
        """Up the outer corner's track and down the inner's, as complex numbers on the table."""
        unit, rows = self._unit, [(a.before, a.degrees, a.after) for a in self._approaches]
        before, degrees, after = np.array(rows).reshape(-1, 3).T
        left, right = (complex(*corner) for corner in unit.corners[:2])
        inner, outer = np.where(degrees < 0, [[left], [right]], [[right], [left]])
        ahead, turn = 1j * (right - left) / unit.width, -1j * np.radians(degrees)
        centre, onward = inner + before * ahead, after * ahead * np.exp(turn)
        arc = [centre + (outer - inner) * np.exp(turn * n / 6) for n in range(7)]
        ring = np.stack([inner, outer, *arc, arc[-1] + onward, centre + onward, centre], 1)
        return np.asarray(shapely.polygons(np.stack([ring.real, ring.imag], axis=2)))
