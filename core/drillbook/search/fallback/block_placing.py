"""The likely ground for a block that is lifted and set down, at any facing and with any files.

For each of a few facings it is the ground in range, less where the block would not fit. If the
judge quotes a second limit for a long move, each model is taken to walk no further than that, round
the same obstacles.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.gaps import gap
from drillbook.geometry.poses import Pose
from drillbook.geometry.routes import widened
from drillbook.geometry.shapes import Base, merged
from drillbook.search.cancellation import poll
from drillbook.search.loose.region import ERROR, RouteRules
from drillbook.search.loose.search import PlaceSearch

_TURNS = (0, 90, 45, -45, 21, -21, 69, -69)
_FILES_TRIED = (-1, 1, -2, 2)


class BlockPlacing(PlaceSearch):
    def formations(self) -> Iterator[tuple[int | None, Base | None]]:
        yield None, None
        yield from self._other_formations

    @cached_property
    def checked_area(self) -> tuple[BaseGeometry, bool]:
        every = [rules for _, sets in self.rule_sets for rules in sets.sure]
        if len(every) != 1 or every[0].walls:
            return super().checked_area
        likely = self._likely(every[0])
        return (
            self.sampled(shapely.Polygon()) if self.spot_check(likely, 6) > 1 else likely
        ), False

    def _likely(self, rules: RouteRules) -> BaseGeometry:
        error = ERROR * self.asker.inch
        disc = left = self.region(RouteRules(rules.start, rules.limit)).area
        walls = [wall.shape.grown(wall.gap) for wall in rules.end_walls]
        walks = self._walks(rules) if walls else []
        # Which model goes where is only known while the formation stays the same.
        for pose, size in islice(self._postures(), 4 if walks else None):
            poll()
            walls = [
                wall
                for wall in walls
                if left.dwithin(wall.core, wall.radius + math.hypot(*size[:2]))
            ]
            corners = size.corners(pose)
            fits = left.difference(
                merged(
                    (each for wall in walls for each in widened(wall, corners)), error, outside=True
                )
            )
            for offset, area in walks:
                x, y = pose.point(*offset)
                fits &= translate(area, -x, -y)
            if (left := left.difference(fits)).area < error:
                return disc
        # What is left of two outlines along the same curve is no ground at all.
        return disc.difference(
            left.buffer(-error, join_style="mitre").buffer(2 * error, join_style="mitre")
        )

    def _postures(self) -> Iterator[tuple[Pose, Base]]:
        """The facings and sizes to try, each as a pose at the origin."""
        unit = self.asker.unit
        turns = _TURNS if self.rule_sets[0][0].can_face else _TURNS[:1]
        poses = [Pose(0, 0, unit.pose.facing + turn) for turn in turns]
        yield from ((pose, Base(unit.width, unit.depth)) for pose in poses)
        yield from ((pose, size) for _, size in self._other_formations for pose in poses[:2])

    def _walks(self, rules: RouteRules) -> list[tuple[tuple[float, float], BaseGeometry]]:
        """Each outermost model's place in the block and where it can walk, if that may matter."""
        asker, unit, writer = self.asker, self.asker.unit, self.rule_sets[0][0]
        far = asker.judge(writer.steps([asker.start.point(ahead=10 * (rules.limit + asker.size))]))
        limits = [
            b.limit
            for b in far.breaches
            if b.limit and b.limit < (b.measured or 0) and not b.obstacle
        ]
        if len(limits) < 2 or max(limits) > rules.limit + 2 * asker.size:
            return []
        marks = (*unit.corners, unit.pose.at)
        models = dict.fromkeys(
            min(unit.models, key=lambda m: math.dist(m.pose.at, at)) for at in marks
        )
        found = []
        for model in models:
            narrow = Base(min(model.base[:2]), min(model.base[:2]), round=True)
            walls = [wall._replace(base=narrow) for wall in rules.end_walls]
            walls = [wall._replace(gap=min(wall.gap, gap(model, wall.shape))) for wall in walls]
            area = self.region(RouteRules(model.pose, max(limits), walls)).area
            found.append((unit.pose.local(model.pose.at), area))
        return found

    @cached_property
    def _other_formations(self) -> list[tuple[int, Base]]:
        """Those that the judge allows where the block stands, whatever it says of obstacles."""
        asker, unit, writer = self.asker, self.asker.unit, self.rule_sets[0][0]
        found = []
        for files in (unit.files + change for change in _FILES_TRIED if writer.count):
            if 0 < files <= unit.size:
                ruling = asker.judge(writer.steps([unit.pose.at], None, files))
                if ruling.end and all(breach.obstacle for breach in ruling.breaches):
                    found.append((files, Base(ruling.end.width, ruling.end.depth)))
        return found
