"""Improving an order by trying many that are nearly the same."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from drillbook.geometry.poses import Pose
from drillbook.search.base import Aim
from drillbook.search.course import DEPTH, STATE, VALUES, Course, Nodes, after, poses
from drillbook.search.gaits import Gait
from drillbook.search.obstacles import Floats, Poses

SPREADS = (1.0, 0.3, 0.08)
"""How much the numbers are varied in each round. 1 is `_INCHES` and `_DEGREES` either way."""

_INCHES, _DEGREES = 0.6, 6.0
_TRIES = 160


def replayed(
    course: Course, gaits: Sequence[Gait], numbers: Floats, *, spread: float, clip: bool
) -> Nodes:
    """An order followed over a course, many times if its numbers are varied by some `spread`.

    With `clip`, a step that cannot be made in full goes as far as it can.
    """
    habits, random = course.habits, np.random.default_rng(len(gaits))
    nodes, formation = np.repeat(course.start(), _TRIES if spread else 1, axis=1), habits.first
    for gait, number in zip(gaits, numbers, strict=False):
        by = {"slide": _INCHES * habits.asker.inch, "turn": _DEGREES, "fixed": 0.0}[gait.kind]
        values = (number + spread * by * random.uniform(-1, 1, nodes.shape[1])).clip(0)
        if clip and nodes.size:
            values = np.minimum(values, course.furthest(nodes, gait, formation.body))
        nodes = course.follow(nodes, gait, formation.body, values, course.budget)[0]
        formation = habits.formation(gait.into) if gait.into else formation
    return nodes


def closer(course: Course, best: Floats, aim: Aim, size: float) -> list[Nodes]:
    """Ever better versions of an order, each ending nearer to an aim."""
    found, least = [], float(aim.miss(*poses(best[:, None]), size)[0])
    for spread in SPREADS if best[DEPTH] > 1 else ():
        gaits = course.states[int(best[STATE])].gaits
        nodes = course.ending(replayed(course, gaits, best[VALUES:], spread=spread, clip=True))
        misses = aim.miss(*poses(nodes), size)
        if nodes.size and misses.min() < least - aim.within / 10:
            least, best = float(misses.min()), nodes[:, np.argmin(misses)]
            found.append(best[:, None])
    return found


def end_of(start: Pose, gaits: Sequence[Gait], numbers: Sequence[float]) -> Pose:
    """Where an order ends, whatever is in its way."""
    at = Poses(np.array(start.x), np.array(start.y), np.array(math.radians(start.facing)))
    for gait, number in zip(gaits, numbers, strict=True):
        at = after(at, gait, np.array(number))
    return Pose(float(at.x), float(at.y), math.degrees(at.heading))
