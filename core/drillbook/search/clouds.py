"""Places where a search believes that orders end, and the judge's say on them."""

from __future__ import annotations

import math
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.batched import Floats, Ints
from drillbook.model.ruling import Ruling
from drillbook.search.asking import Asker
from drillbook.search.base import Aim, Search
from drillbook.search.outlines import Grid, closed, grown, outline

CELL = 0.2
"""Inches to a side of the squares in which a reach is worked out."""

_AUDITS = 12
_WAYS_TRIED = 3
_FIRST_PASS = 100
_MOST_CELLS = 200
_NEAREST_TRIED = 60


class Cloud(NamedTuple):
    """Ends of orders. `prove` judges the n-th. `kind` numbers their patterns, plainest first."""

    x: Floats
    y: Floats
    heading: Floats
    cost: Floats
    kind: Ints
    prove: Callable[[int], Ruling]


def joined(clouds: Sequence[Cloud]) -> Cloud:
    firsts = [0, *accumulate(len(cloud.x) for cloud in clouds)]

    def prove(n: int) -> Ruling:
        part = bisect_right(firsts, n) - 1
        return clouds[part].prove(n - firsts[part])

    x, y, heading, cost = (
        np.concatenate([np.empty(0), *(cloud[row] for cloud in clouds)]) for row in range(4)
    )
    kind = np.concatenate([np.empty(0, np.intp), *(cloud.kind for cloud in clouds)])
    return Cloud(x, y, heading, cost, kind, prove)


class Audit:
    """A cloud cut into cells, with those that the judge refuses taken out.

    A few cells are judged first, most of them on the outline. Any disagreement has the whole
    area judged, coarsely where the answers agree and cell by cell where they do not.
    """

    def __init__(
        self, cloud: Cloud, cell: float, passes: Callable[[Ruling], bool], *, trusted: bool
    ) -> None:
        self._accepts = passes
        self._cloud, self._grid = cloud, Grid.round(cloud.x, cloud.y, cell)
        self._cells = self._grid.cells(cloud.x, cloud.y)
        self._held = np.zeros(self._grid.shape, bool)
        self._held.flat[self._cells] = True
        self._filled = closed(self._held)
        self._legal: dict[int, bool] = {}
        self._sorted: tuple[Ints, Ints] | None = None
        if len(cloud.x) and not (trusted and self._agrees()):
            self._trim()

    def area(self, sliver: float) -> BaseGeometry:
        return outline(self._grid, self._filled, self._cells, self._cloud.x, self._cloud.y, sliver)

    def _agrees(self) -> bool:
        inner = ~grown(~self._filled)
        rim, inside = np.flatnonzero(self._held & ~inner), np.flatnonzero(self._held & inner)
        rows, columns = np.unravel_index(rim, inner.shape)
        rim = (
            rim[np.argsort(np.arctan2(rows - rows.mean(), columns - columns.mean()))]
            if len(rim)
            else rim
        )
        for cell in (*_spread(rim, _AUDITS), *_spread(inside, _AUDITS // 4)):
            if not self._passes(cell):
                # A cell on the outline may fail by a hair, which the next one in makes good.
                near = [n for n in self._grid.around(cell) if inner.flat[n] and self._held.flat[n]]
                if inner.flat[cell] or not any(map(self._passes, near[:2])):
                    return False
        return True

    def _trim(self) -> None:
        rim = self._held & grown(~self._filled)
        cells = np.flatnonzero(self._held)
        rows, columns = np.unravel_index(cells, rim.shape)
        on_rim = rim.flat[cells]
        legal = np.zeros(rim.shape, bool)
        doubtful = np.ones(len(cells), bool)
        size = 2 ** max(1, round(math.log2(len(cells) / _FIRST_PASS) / 2))
        while doubtful.any():
            # The outline is sampled apart from the inside, since it is where rules bite first.
            blocks = ((rows // size) * rim.shape[1] + columns // size) * 2 + on_rim
            judged = np.isin(cells, list(self._legal))
            off_centre = np.abs(rows % size - size / 2) + np.abs(columns % size - size / 2)
            order = np.flatnonzero(doubtful)
            order = order[np.argsort(np.where(judged, -1, off_centre)[order], kind="stable")]
            _, first, block = np.unique(blocks[order], return_index=True, return_inverse=True)
            answers = np.array([self._passes(n) for n in cells[order[first]].tolist()], bool)
            legal.flat[cells[order]] = answers[block]
            size = max(1, size // 2)
            doubtful = (grown(legal, size) & grown(self._held & ~legal, size)).flat[cells]
            if size == 1:
                doubtful &= ~np.isin(cells, list(self._legal))
        self._filled = closed(legal) & ~(self._held & ~legal)

    def _passes(self, cell: int) -> bool:
        if cell not in self._legal:
            found, cloud = self._in(cell), self._cloud
            found = found[np.argsort(cloud.cost[found], kind="stable")]
            firsts = np.sort(np.unique(cloud.kind[found], return_index=True)[1])
            plainest = found[np.argsort(cloud.kind[found], kind="stable")[:1]]
            tried = dict.fromkeys([*plainest.tolist(), *_spread(found[firsts], _WAYS_TRIED)])
            self._legal[cell] = any(self._accepts(cloud.prove(n)) for n in tried)
        return self._legal[cell]

    def _in(self, cell: int) -> Ints:
        if len(self._legal) < 4 * _AUDITS:
            return np.flatnonzero(self._cells == cell)
        if self._sorted is None:
            order = np.argsort(self._cells)
            self._sorted = (order, self._cells[order])
        first, last = np.searchsorted(self._sorted[1], [cell, cell + 1])
        return self._sorted[0][first:last]


def _spread(things: Ints, most: int) -> list[int]:
    """Up to so many things, evenly spaced from the first."""
    chosen: list[int] = things[
        np.unique(np.arange(most) * len(things) // most)[: len(things)]
    ].tolist()
    return chosen


class CloudSearch(Search):
    """A search that outlines a cloud of sampled ends, and so is never exact."""

    trusted = True
    """Whether its cloud is likely to be all legal, so that a few rulings may vouch for it."""

    def __init__(self, asker: Asker) -> None:
        super().__init__(asker)
        self.size = asker.size

    @property
    def cell(self) -> float:
        return max(CELL * self.asker.inch, self.span / _MOST_CELLS)

    @abstractmethod
    def cloud(self, aim: Aim | None = None) -> Cloud:
        """Ends of orders, thick enough to fill its cells. With an `aim`, they make for that."""

    def nearest(self, aim: Aim) -> Ruling | None:
        return min(self.towards(aim), key=partial(aim.missed_in, self.asker), default=None)

    def passes(self, ruling: Ruling) -> bool:
        """Whether a ruling on an order of its cloud shows that the place is in reach."""
        return ruling.legal

    def area(self) -> BaseGeometry:
        audit = Audit(self.cloud(), self.cell, self.passes, trusted=self.trusted)
        return audit.area(self.asker.position.contact)

    def towards(self, aim: Aim) -> Iterator[Ruling]:
        """Legal orders, among which is the one found to end nearest to an aim."""
        cloud = self.cloud(aim)
        misses = aim.miss(cloud.x, cloud.y, cloud.heading, self.size) + 1e-3 * cloud.cost
        misses += self.asker.position.contact * cloud.kind.clip(0, 5)
        order = np.argsort(misses)
        # The tries thin out with distance, so that a large refused patch is soon passed.
        tries = np.unique(np.geomspace(1, max(1, len(order)), _NEAREST_TRIED).astype(np.intp) - 1)
        for n in order[tries[: len(order)]].tolist():
            if (ruling := cloud.prove(n)).legal:
                yield ruling
                return
