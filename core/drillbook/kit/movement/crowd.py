"""Where a unit's models stand as they are moved one by one, in a grid that finds the near ones."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from drillbook.geometry.gaps import overlaps
from drillbook.geometry.poses import Point
from drillbook.model.pieces import Model


class Crowd:
    def __init__(self, models: Sequence[Model]) -> None:
        # Two bases that meet are never more than one square apart.
        self._square = 1.5 * max(max(model.base[:2]) for model in models)
        self._in_square: dict[tuple[int, int], dict[str, Model]] = defaultdict(dict)
        self._square_of: dict[str, tuple[int, int]] = {}
        for model in models:
            self.put(model)

    def put(self, model: Model) -> None:
        """Stand a model somewhere, in place of the one with its name."""
        if model.name in self._square_of:
            del self._in_square[self._square_of[model.name]][model.name]
        self._square_of[model.name] = square = self._locate(model.pose.at)
        self._in_square[square][model.name] = model

    def is_in_the_way(self, model: Model, contact: float) -> bool:
        """Whether a model would overlap any other."""
        return any(overlaps(model, other, contact) for other in self._near(model.pose.at, model))

    def is_plainly_taken(self, place: Point, model: Model, contact: float) -> bool:
        """Whether a model would overlap another there, however they faced. This is quicker."""
        return any(
            math.dist(place, other.pose.at) + 2 * contact
            < (min(model.base[:2]) + min(other.base[:2])) / 2
            for other in self._near(place, model)
        )

    def _near(self, place: Point, but: Model) -> Iterator[Model]:
        column, row = self._locate(place)
        for square in product(range(column - 1, column + 2), range(row - 1, row + 2)):
            yield from (
                m for name, m in self._in_square.get(square, {}).items() if name != but.name
            )

    def _locate(self, place: Point) -> tuple[int, int]:
        return int(place[0] // self._square), int(place[1] // self._square)
