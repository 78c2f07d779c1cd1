"""Routes round impassable terrain and other units, which keep a drill out of dead ends."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from drillbook.compare.playthrough import Playthrough
from drillbook.geometry.detours import route_lengths
from drillbook.geometry.gaps import gap
from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.routes import Routes
from drillbook.geometry.shapes import Shape
from drillbook.model.pieces import Unit

_PASSING_CLEARANCE = 60
"""In contact gaps: a little over half an inch, which most games ask of a unit passing by."""

_CORNERS_TRIED = 200


@dataclass(frozen=True, slots=True)
class RouteToGoal:
    """A `goal` and the obstacles before it. Its routes only guide the planner."""

    goal: Point
    facing: float | None
    obstacles: Sequence[Shape]
    size: Point

    @classmethod
    def of(cls, run: Playthrough, goal: Point, facing: float | None) -> RouteToGoal:
        position = run.position
        things = [piece.ground for piece in position.terrain if piece.kind == "impassable"]
        things += [unit.ground for unit in position.units if unit.name != run.name]
        return cls(goal, facing, [shape for ground in things for shape in ground], position.size)

    def length(self, unit: Unit) -> float:
        """How far it is by a way wide enough for the unit: infinite if there is none."""
        if not self.obstacles:
            return math.dist(unit.anchor.at, self.goal)
        half = 0.999 * _half_width(unit)
        return route_lengths([unit.anchor.at], self.goal, self.obstacles, half, self.size)[0]

    def waypoint(self, run: Playthrough, far: float) -> Pose | None:
        """The place so far along the way round, and the way on from it. None if it is straight."""
        unit, start = run.unit, run.unit.anchor.at
        if not math.dist(start, self.goal) + run.position.contact < self.length(unit) < math.inf:
            return None
        ends = [Shape.circle(start), Shape.circle(self.goal)]
        for room in (_PASSING_CLEARANCE * run.position.contact, 0.0):
            clear = _half_width(unit) + room
            grown = [each.grown(min(clear, 0.99 * gap(each, ends))) for each in self.obstacles]
            if route := Routes((0, 0, *self.size), grown).between(start, self.goal):
                line = shapely.linestrings(route)
                here, on = line.interpolate(far), line.interpolate(1.3 * far)
                return Pose(here.x, here.y).towards((on.x, on.y)) if far < line.length else None
        return None

    def corners(self, run: Playthrough) -> list[Pose]:
        """The first place ahead with a tight line to the goal, and the first with a roomy one."""
        start, half = run.unit.anchor, _half_width(run.unit)
        step = 1.5 * math.dist(start.at, self.goal) / _CORNERS_TRIED
        places = [start.point(ahead=n * step) for n in range(_CORNERS_TRIED if step else 0)]
        found = []
        for room in (2, _PASSING_CLEARANCE):
            for place in places:
                way = [Shape.line([place, self.goal])]
                if all(
                    gap(way, each) >= half + room * run.position.contact for each in self.obstacles
                ):
                    found.append(Pose(*place).towards(self.goal))
                    break
        return list(dict.fromkeys(found))


def _half_width(unit: Unit) -> float:
    return unit.width / 2 if unit.ranked else max(min(m.body[:2]) for m in unit.models) / 2
