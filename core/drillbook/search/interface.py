"""What a search of one manoeuvre of one unit must offer to `find_reach` and `find_plan`."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.batched import Floats
from drillbook.geometry.poses import Point, Pose, angle_between
from drillbook.model.forms import written
from drillbook.model.rulebook import WRONG_MOVE
from drillbook.model.rules import Breach
from drillbook.model.ruling import Ruling
from drillbook.search.move_context import MoveContext

_SAME_FACING = 0.05
_INSETS = (0, 0.001, 0.02, 0.1, 0.5, 1.5)
"""Inches inside a reach at which to look for an order, if there is none on its very edge."""


class UnsupportedError(Exception):
    """A search cannot handle a manoeuvre, so the next kind of search should be tried."""


class Aim(NamedTuple):
    """A place to end, perhaps with a facing, and how near is near enough."""

    at: Point
    facing: float | None
    within: float

    def miss(self, x: Floats, y: Floats, heading: Floats, size: float) -> Floats:
        """How far poses are from it. A wrong facing counts as the way that `size` out must go."""
        apart = np.hypot(x - self.at[0], y - self.at[1])
        if self.facing is None:
            return apart
        turn = (heading - math.radians(self.facing) + math.pi) % math.tau - math.pi
        return np.hypot(apart, size * turn)

    def missed_by(self, pose: Pose | None, size: float) -> float:
        if pose is None:
            return math.inf
        x, y, heading = np.array([*pose.at, math.radians(pose.facing)])
        return float(self.miss(x, y, heading, size))

    def met_by(self, pose: Pose | None) -> bool:
        if pose is None or math.dist(pose.at, self.at) > self.within:
            return False
        return self.facing is None or abs(angle_between(self.facing, pose.facing)) <= _SAME_FACING


def first_legal(rulings: Iterable[Ruling]) -> Ruling | None:
    return next((each for each in rulings if each.legal), None)


class Search(ABC):
    """A search proposes orders, and whoever uses it keeps those that the judge passes.

    It is kept with its position and used by one thread at a time, so it may cache its own work.
    Any call may be cancelled at a `poll`, and must leave it fit to be asked again. Any call may
    raise `UnsupportedError`.
    """

    exact = False
    """Whether, to 0.1 in, `area` is all of the legal ends and no more, and `rulings` starts with
    the cheapest order. It is false for a search that samples or is cut short, and is read after
    `area`."""

    span = math.inf
    """No order ends further than this from where the unit starts."""

    def __init__(self, context: MoveContext) -> None:
        self.context = context
        self.area = cache(self.find_area)

    @abstractmethod
    def find_area(self) -> BaseGeometry:
        """Where the unit's centre, or its leader, can end. `area` keeps the answer."""

    def area_at_any_facing(self) -> BaseGeometry:
        """The part of `area` in which it has room to end facing any way."""
        return self.area()

    @abstractmethod
    def rulings(self, aim: Aim) -> Iterator[Ruling]:
        """Orders to an aim within `span`, the cheapest first. The first legal one is the plan."""

    def nearest(self, aim: Aim) -> Ruling | None:
        """The legal order that ends nearest to an aim which cannot be reached."""
        area, inch = self.area(), self.context.inch
        for inner in filter(None, (area.buffer(-by * inch) for by in _INSETS)):
            x, y = shapely.shortest_line(inner, shapely.Point(aim.at)).coords[0]
            for facing in dict.fromkeys((aim.facing, None)):
                if found := first_legal(self.rulings(Aim((x, y), facing, aim.within))):
                    return found
        return None

    def direct(self, aim: Aim) -> Ruling | None:
        """The plainest order to an aim, however far or obstructed. Its breaches say why not."""
        return None

    def excuse(self, aim: Aim) -> Breach:
        """Why no order ends at an aim, where there is no direct one to show it."""
        facing = "" if aim.facing is None else f" facing {written(aim.facing, 2)}"
        name, place = self.context.unit.name, written(aim.at, 2)
        return WRONG_MOVE.breach(f"no move open to {name} ends at {place}{facing}")

    def least_cost(self, aim: Aim) -> float:
        """No order that ends at an aim costs less than this."""
        return 0.0
