"""Where a unit's models stand as they are moved one by one, and which places are still free.

A grid of cells finds the few models near a place. Each is then tested by separating axes: two
rectangles overlap unless there is a gap between them along one of their four sides. The same sums
test one place, or a whole array of places at once.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from drillbook.geometry.gaps import overlaps
from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.shapes import Base
from drillbook.geometry.visibility_graph import Bools, Floats
from drillbook.model.pieces import Model


class _Outline(NamedTuple):
    """A base set down: the circle round it, and the largest rectangle and circle inside it."""

    x: Any
    y: Any
    radius: float
    sin: Any
    cos: Any
    half_width: float
    half_depth: float
    curved: bool
    inside: float


class OccupiedPlaces:
    def __init__(self, models: Sequence[Model], contact: float) -> None:
        self._contact = contact
        self._cell_size = max(math.hypot(*model.base[:2]) for model in models)
        self._cells: dict[Point, dict[str, _Outline]] = defaultdict(dict)
        self._models: dict[str, Model] = {}
        for model in models:
            self.put(model)

    def put(self, model: Model) -> None:
        """Stand a model somewhere, in place of the one with its name."""
        name = model.name
        if name in self._models:
            for cell in self._cells_round(self._models.pop(name).pose):
                del cell[name]
        if model.ground:
            self._models[name], outline = model, _outline(model.base, *model.pose)
            for cell in self._cells_round(model.pose):
                cell[name] = outline

    def is_in_the_way(self, model: Model) -> bool:
        """Whether a model would overlap any other."""
        ours = _outline(model.base, *model.pose)
        return self.is_crowded(model, model.pose.at, model.pose.facing) or any(
            overlaps(model, self._models[name], self._contact)
            for name, theirs in self._near(ours, but=model.name)
            if ours.curved or theirs.curved or _overlap_by(ours, theirs, 0.0)
        )

    def surely_taken(self, model: Model, places: Floats, facings: Floats) -> Bools:
        """Whether a model would overlap another at each. It may miss a slight or curved overlap."""
        near: dict[str, _Outline] = {}
        for cell in set(zip(*(places // self._cell_size).T.tolist(), strict=True)):
            near |= self._cells[cell]
        near.pop(model.name, None)
        others, depth = np.array([*near.values()]).reshape(-1, 9), 2 * self._contact
        ours, (x, y) = _outline(model.base, 0, 0, 0), places.T
        apart = np.sqrt((x[:, None] - others[:, 0]) ** 2 + (y[:, None] - others[:, 1]) ** 2)
        taken: Bools = (apart < others[:, -1] + ours.inside - depth).any(axis=1)
        place, other = np.nonzero((apart < self._cell_size) & ~taken[:, None])
        angles = np.radians(facings[place])
        ours = ours._replace(x=x[place], y=y[place], sin=np.sin(angles), cos=np.cos(angles))
        taken[place[_overlap_by(ours, _Outline(*others[other].T), depth)]] = True
        return taken

    def is_crowded(self, model: Model, place: Point, facing: float) -> bool:
        """As `surely_taken`, for one place."""
        (x, y), depth = place, 2 * self._contact
        reach = min(model.base[:2]) / 2 - depth
        for name, theirs in self._cells[x // self._cell_size, y // self._cell_size].items():
            if (
                math.hypot(theirs.x - x, theirs.y - y) < reach + theirs.inside
                and name != model.name
            ):
                return True
        ours = _outline(model.base, x, y, facing)
        return any(_overlap_by(ours, theirs, depth) for _, theirs in self._near(ours, model.name))

    def _near(self, ours: _Outline, but: str) -> Iterator[tuple[str, _Outline]]:
        x, y, radius = ours[:3]
        for name, theirs in self._cells[x // self._cell_size, y // self._cell_size].items():
            if math.hypot(theirs.x - x, theirs.y - y) < radius + theirs.radius and name != but:
                yield name, theirs

    def _cells_round(self, pose: Pose) -> list[dict[str, _Outline]]:
        """A model is listed in its own cell and the eight round it, so one look-up finds it."""
        column, row = pose.x // self._cell_size, pose.y // self._cell_size
        return [self._cells[column + i, row + j] for i in (-1, 0, 1) for j in (-1, 0, 1)]


def _outline(base: Base, x: float, y: float, facing: float) -> _Outline:
    width, depth, angle = base.width / 2, base.depth / 2, math.radians(facing)
    curved = base.round or base.oval
    radius, share = (max(width, depth), 0.5**0.5) if curved else (math.hypot(width, depth), 1.0)
    sin, cos = math.sin(angle), math.cos(angle)
    return _Outline(x, y, radius, sin, cos, share * width, share * depth, curved, min(width, depth))


def _overlap_by(one: _Outline, other: _Outline, depth: float) -> Any:
    """Whether two rectangles overlap by more than a depth, across and along each of them."""
    x, y, _, sin, cos, wide, deep, _, _ = one
    other_x, other_y, _, other_sin, other_cos, other_wide, other_deep, _, _ = other
    dx, dy = other_x - x, other_y - y
    askew, square = abs(sin * other_cos - cos * other_sin), abs(cos * other_cos + sin * other_sin)
    return (
        (abs(dx * sin + dy * cos) + depth < deep + other_wide * askew + other_deep * square)
        & (abs(dx * cos - dy * sin) + depth < wide + other_wide * square + other_deep * askew)
        & (abs(dx * other_sin + dy * other_cos) + depth < other_deep + wide * askew + deep * square)
        & (abs(dx * other_cos - dy * other_sin) + depth < other_wide + wide * square + deep * askew)
    )
