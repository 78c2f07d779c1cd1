"""A spatial index, so that a ruling costs the same however large the table."""

from collections.abc import Sequence
from typing import Generic, TypeVar

import numpy as np
import shapely

from drillbook.geometry.lengths import EPSILON
from drillbook.geometry.shapes import Bounds

T = TypeVar("T")

_FEW = 60
"""So many are quicker to go through than to look up in a tree."""


class Index(Generic[T]):
    """Things found by the upright boxes round them."""

    def __init__(self, things: Sequence[T], boxes: Sequence[Bounds]) -> None:
        self._things, self._boxes, self._tree = things, boxes, None
        if len(things) > _FEW:
            self._tree = shapely.STRtree(np.asarray(shapely.box(*np.array(boxes, dtype=float).T)))

    def near(self, box: Bounds, distance: float) -> list[T]:
        """The things that may be within a distance of a box, in the order they were given."""
        by = min(distance, 1e9) + EPSILON
        west, south, east, north = box[0] - by, box[1] - by, box[2] + by, box[3] + by
        if self._tree is None:
            return [
                thing
                for thing, own in zip(self._things, self._boxes, strict=True)
                if own[0] <= east and own[2] >= west and own[1] <= north and own[3] >= south
            ]
        # A box's diagonal has the same bounds, and is quicker to make.
        diagonal = shapely.linestrings(((west, south), (east, north)))
        return [self._things[n] for n in sorted(self._tree.query(diagonal).tolist())]
