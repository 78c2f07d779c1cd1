"""The best place on the edge of an area that is being filled, one shape at a time.

In go an area, a score for points, and with each question the shapes that are then in the way. Out
come the best points on the edge of what is left. That edge is made of pieces of the area's edge and
of the shapes' edges, so the candidates are points along those, and where two of them cross. They
are worked out once for each shape, from its neighbours alone, and a question only picks among them.
Each has a count of the reasons against it, which is altered only for the shapes that come or go.
"""

import threading
from collections.abc import Callable, Iterable

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.shapes import Shape
from drillbook.geometry.thread_safe_areas import PreparedArea
from drillbook.geometry.visibility_graph import Floats, Ints

SAMPLE = 0.1
"""The distance between candidates along an edge."""


def edge_points(area: BaseGeometry) -> Floats:
    """Points in order round each edge of an area."""
    rings = shapely.get_rings(shapely.get_parts(area))
    return shapely.get_coordinates(shapely.segmentize(rings, SAMPLE))


class FreePlaces:
    """`outline_of` gives the ground that a shape takes from the area. A lower score is better."""

    def __init__(
        self,
        area: BaseGeometry,
        outline_of: Callable[[Shape], BaseGeometry],
        score: Callable[[Floats], Floats],
    ) -> None:
        self._area, self._outline_of, self._score = PreparedArea(area), outline_of, score
        self._lock = threading.Lock()
        self._numbers: dict[Shape, int] = {}
        self._outlines = np.empty(0, object)
        self._boxes = np.empty((0, 4))
        self._points = edge_points(area)
        self._scores = score(self._points)
        self._present: set[int] = set()
        self._on: list[list[Ints]] = []
        """For each shape, the points on its edge, which are places only while it is there."""
        self._under: list[list[Ints]] = []
        """For each shape, the points that it covers."""
        self._against: Ints = np.zeros(len(self._points), np.intp)

    def best(self, avoiding: Iterable[Shape], leeway: float) -> Floats:
        """The points clear of some shapes whose score is within `leeway` of the best."""
        with self._lock:
            known = self._numbers
            present = {
                self._add(shape) if (n := known.get(shape)) is None else n for shape in avoiding
            }
            for number in present ^ self._present:
                change = 1 if number in present else -1
                self._against[np.concatenate(self._under[number])] += change
                self._against[np.concatenate(self._on[number])] -= change
            self._present = present
            free = np.flatnonzero(self._against == 0)
            scores = self._scores[free]
            best: Floats = self._points[free[scores <= scores.min(initial=np.inf) + leeway]]
            return best

    def _add(self, shape: Shape) -> int:
        """Number a new shape, which is not yet present, and add the points on its edge."""
        number, outline = len(self._outlines), self._outline_of(shape)
        west, south, east, north = box = outline.bounds
        meets = (self._boxes[:, :2] <= box[2:]) & (self._boxes[:, 2:] >= box[:2])
        near = np.flatnonzero(meets.all(axis=1))
        x, y = self._points.T
        covered = np.flatnonzero((x >= west) & (x <= east) & (y >= south) & (y <= north))
        covered = covered[shapely.contains_xy(outline, x[covered], y[covered])]

        rim = outline.boundary
        rim = rim if self._area.covers(rim) else rim.intersection(self._area.area)
        crossings = shapely.intersection(rim, shapely.boundary(self._outlines[near]))
        edges = [shapely.segmentize(rim, SAMPLE), *crossings]
        points, which = shapely.get_coordinates(edges, return_index=True)
        crossing = which == np.arange(1, len(near) + 1)[:, None]
        hidden = shapely.contains_xy(self._outlines[near, None], *points.T) & ~crossing
        added, against = np.arange(len(points)) + len(self._points), np.ones(len(points), np.intp)
        for other, on, under in zip(near.tolist(), crossing, hidden, strict=True):
            self._on[other].append(added[on])
            self._under[other].append(added[under])
            against += under if other in self._present else on

        self._on.append([added])
        self._under.append([covered])
        self._against = np.append(self._against, against)
        self._points = np.vstack([self._points, points])
        self._scores = np.append(self._scores, self._score(points))
        self._outlines = np.append(self._outlines, np.array([outline]))
        self._boxes = np.vstack([self._boxes, box])
        self._numbers[shape] = number
        return number
