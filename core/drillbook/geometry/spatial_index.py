"""A spatial index, so that a ruling costs the same however large the table."""

from collections.abc import Sequence
from typing import Generic, TypeVar

import numpy as np
import shapely

from drillbook.geometry.lengths import EPSILON
from drillbook.geometry.shapes import Bounds

T = TypeVar("T")


class Index(Generic[T]):
    """Things found by the upright boxes round them."""

    def __init__(self, things: Sequence[T], boxes: Sequence[Bounds]) -> None:
        self._things = things
        west, south, east, north = np.array(boxes, dtype=float).reshape(-1, 4).T
        self._tree = shapely.STRtree(np.asarray(shapely.box(west, south, east, north)))

    def near(self, box: Bounds, distance: float) -> list[T]:
        """The things that may be within a distance of a box, in the order they were given."""
        if not self._things:
            return []
        by = min(distance, 1e9) + EPSILON
        # A box's diagonal has the same bounds, and is quicker to make.
        diagonal = shapely.linestrings(((box[0] - by, box[1] - by), (box[2] + by, box[3] + by)))
        return [self._things[n] for n in sorted(self._tree.query(diagonal).tolist())]
