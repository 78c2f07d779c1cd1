"""An area that is quick to test many lines against, and that threads may share.

GEOS builds the index of a prepared geometry as it is first used, with no lock, so two threads that
use one can crash the process. Each thread therefore prepares a copy of its own.
"""

import copy
import threading
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry


class PreparedArea:
    def __init__(self, area: BaseGeometry) -> None:
        self.area = area
        self._per_thread = threading.local()

    def covers(self, geometries: Any) -> Any:
        """Whether it covers a geometry, or each of an array, without a touch on its own edge."""
        if (own := getattr(self._per_thread, "area", None)) is None:
            own = self._per_thread.area = copy.copy(self.area)
            shapely.prepare(own)
        # To allow a touch, GEOS would go over every edge of an area that has holes.
        return shapely.contains_properly(own, geometries)
