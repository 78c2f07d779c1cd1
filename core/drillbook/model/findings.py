"""What a manoeuvre's `judge` yields. The referee gathers them into a ruling."""

from collections.abc import Sequence
from dataclasses import dataclass

from drillbook.geometry.motions import Motion, moved, sweep
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Ground, Shape
from drillbook.model.pieces import Unit
from drillbook.model.rules import Allowance, Breach, Odds, Remark


@dataclass(frozen=True, slots=True)
class Trail:
    """The way that something goes, for drawing: a point on it, its motions, and its body."""

    start: Point
    motions: Sequence[Motion]
    body: Ground = ()

    @property
    def path(self) -> list[Point]:
        """The line that the point follows."""
        points = [self.start]
        for motion in self.motions:
            points += motion.track(points[-1])[1:]
        return points

    @property
    def ground(self) -> list[Shape]:
        """All the ground that the body passes over."""
        swept: list[Shape] = []
        body = self.body
        for motion in self.motions:
            swept += sweep(body, motion)
            body = moved(body, motion)
        return swept


@dataclass(frozen=True, slots=True)
class Cost:
    """What one step costs. The ruling's `spent` is their sum."""

    label: str
    amount: float
    trail: Trail | None = None


@dataclass(frozen=True, slots=True)
class Ghost:
    """A unit as the order would leave it, marks and all.

    The referee refuses a ghost that has moved off the table, into impassable terrain or on to
    another base, unless it is `unchecked`.
    """

    unit: Unit
    unchecked: bool = False


Finding = Breach | Cost | Allowance | Odds | Remark | Ghost | Trail
"""Anything that `judge` may yield."""
