"""Which part of the table each cell shows."""

import math
from dataclasses import dataclass

from drillbook.geometry import Bounds, Point


@dataclass(frozen=True, slots=True)
class Viewport:
    """A grid of cells round a `centre`. A cell is `scale` wide on the table, and twice as deep."""

    columns: int
    rows: int
    scale: float
    centre: Point

    @property
    def bounds(self) -> Bounds:
        """Its west, south, east and north edges."""
        x, y = self.centre
        across, down = self.columns * self.scale / 2, self.rows * self.scale
        return (x - across, y - down, x + across, y + down)

    def point_at(self, column: float, row: float) -> Point:
        """The place in the middle of a cell."""
        west, _, _, north = self.bounds
        return (west + (column + 0.5) * self.scale, north - (row + 0.5) * 2 * self.scale)

    def cell_of(self, point: Point) -> tuple[int, int]:
        """The column and row that a place is in, which may be out of view."""
        west, _, _, north = self.bounds
        return (
            math.floor((point[0] - west) / self.scale),
            math.floor((north - point[1]) / self.scale / 2),
        )

    def shows(self, bounds: Bounds) -> bool:
        """Whether any of a box is in view."""
        west, south, east, north = self.bounds
        return bounds[0] <= east and bounds[2] >= west and bounds[1] <= north and bounds[3] >= south


def scale_to_fit(width: float, depth: float, columns: int, rows: int) -> float:
    """The largest drawing of so much ground that leaves a little room round it."""
    return max(width / max(1, columns - 1), depth / max(1, 2 * rows - 1), 1e-3)
