"""What every kind of search offers for one manoeuvre of one unit."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np
from shapely.geometry.base import BaseGeometry

from drillbook.model.forms import written
from drillbook.model.rulebook import WRONG_MOVE
from drillbook.model.rules import Breach
from drillbook.model.ruling import Ruling
from drillbook.search.aiming import Aim
from drillbook.search.asking import Asker
from drillbook.search.clouds import CELL, Audit, Cloud

_MOST_CELLS = 200
_NEAREST_TRIED = 60


class Search(ABC):
    """A search proposes orders. Whoever uses it keeps those that the judge passes."""

    span: float
    """No order ends further than this from where the unit starts."""

    trusted = True
    """Whether its cloud is likely to be all legal, so that a few rulings may vouch for it."""

    def __init__(self, asker: Asker) -> None:
        self.asker, self.size = asker, asker.size

    @property
    def cell(self) -> float:
        return max(CELL * self.asker.inch, self.span / _MOST_CELLS)

    @abstractmethod
    def cloud(self, aim: Aim | None = None) -> Cloud:
        """Ends of orders, thick enough to fill its cells. With an `aim`, they make for that."""

    @abstractmethod
    def rulings(self, aim: Aim) -> Iterator[Ruling]:
        """Orders that should end at an aim, the cheapest first."""

    @abstractmethod
    def direct(self, aim: Aim) -> Ruling | None:
        """The plainest order to an aim, whatever is in the way and however far it is."""

    def excuse(self, aim: Aim) -> Breach:
        """Why no order ends at an aim, where there is no direct one to show it."""
        facing = "" if aim.facing is None else f" facing {written(aim.facing, 2)}"
        name, place = self.asker.unit.name, written(aim.at, 2)
        return WRONG_MOVE.breach(f"no move open to {name} ends at {place}{facing}")

    def least_cost(self, aim: Aim) -> float:
        """No order that ends at an aim costs less than this."""
        return 0.0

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
