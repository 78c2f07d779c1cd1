"""How far it is to a goal from everywhere on the table, going round what is in the way.

The table is ruled into cells, each with a cost to cross. In go those costs and the cells of the
goal. Out comes the cheapest distance from every cell, by relaxing the eikonal equation until
nothing changes. No cost is infinite, so even from a dead end the distance falls towards the goal.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import combinations

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Shape, merged
from drillbook.geometry.visibility_graph import Floats
from drillbook.model.pieces import Terrain, Unit
from drillbook.model.position import Position
from drillbook.referee.landing import impassable

_CELLS = 3000
_FAR = 1e7
_SOLID, _TOO_NARROW, _TIGHT = 300.0, 5.0, 1.4
"""What a cell costs, where open ground costs 1."""


class Cells:
    """A table's cells: the middle of each, and how far it is from a wall and from other terrain."""

    def __init__(self, position: Position) -> None:
        width, depth = position.size
        self.size = math.sqrt(width * depth / _CELLS)
        xs, ys = (np.arange(max(2, round(each / self.size))) + 0.5 for each in (width, depth))
        self.x, self.y = np.meshgrid(xs * self.size, ys * self.size, indexing="ij")
        table = Shape.polygon([(0, 0), (width, 0), (width, depth), (0, depth)])
        self.walls = self._merged(s for each in impassable(position, table) for s in each.ground)
        self.clearance: Floats = np.full(self.x.shape, _FAR)
        points = shapely.points(self.x, self.y)
        if not self.walls.is_empty:
            self.clearance[:] = shapely.distance(self.walls, points)
        edges = [shapely.LineString(edge) for edge in table.edges]
        pairs = combinations([*shapely.get_parts(self.walls), *edges], 2)
        lines = (shapely.shortest_line(a, b) for a, b in pairs if a not in edges)
        self._gaps = [line for line in lines if line and line.length]
        self.to_edge = np.minimum.reduce([self.x, width - self.x, self.y, depth - self.y])
        self.to_terrain = [
            (piece, shapely.distance(self._merged(piece.ground), points))
            for piece in position.terrain
            if piece.kind != "impassable"
        ]

    def _merged(self, shapes: Iterable[Shape]) -> BaseGeometry:
        area = merged(shapes, self.size / 10)
        shapely.prepare(area)
        return area

    def costs(self, half_width: float, slowness: Callable[[Terrain], float]) -> Floats:
        """What each cell costs a body of some width, which each piece of terrain slows so much."""
        costs = np.ones(self.x.shape)
        for piece, away in self.to_terrain:
            # One corner in rough ground slows the whole body.
            slow = slowness(piece)
            under = away <= max(self.size / 2, 1.15 * half_width * (slow > 1))
            costs[under] = np.where(costs[under] == 1, slow, np.maximum(costs[under], slow))
        room = np.minimum(self.clearance, self.to_edge + self.size)
        costs[room < half_width + self.size] *= _TIGHT
        costs[room < half_width - self.size / 2] = _TOO_NARROW
        costs[self.clearance <= self.size / 2] = _SOLID
        # Cells are too coarse to show which gaps a body fits, so each that it does not is barred.
        for bar in (each for each in self._gaps if each.length < 2 * half_width):
            barred = bar.buffer(self.size * 0.51, cap_style="square")
            costs[shapely.contains_xy(barred, self.x, self.y)] = _SOLID
        return costs

    def with_units(self, costs: Floats, units: Sequence[Unit], size: Point, cost: float) -> Floats:
        """Some costs, raised where a body of some width and depth would meet one of some units."""
        under = np.zeros(self.x.shape, bool)
        for unit in units:
            right, ahead = local(*unit.pose, self.x, self.y)
            abreast = 2 * np.abs(right) < unit.width + size[0]
            under |= abreast & (2 * np.abs(ahead) < unit.depth + size[1])
        return np.where(under, np.maximum(costs, cost), costs)

    def field(
        self,
        costs: Floats,
        centre: Point,
        radius: float,
        half_width: float,
        best: Point | None = None,
    ) -> "DistanceField":
        """The distance to a circle, and then on to the `best` place in it if there is one.

        A block can stand closer to a wall than it can pass, so near the circle nothing is narrow.
        """
        away = self.distance_to(centre)
        costs = np.where((away <= radius + half_width) & (costs == _TOO_NARROW), _TIGHT, costs)
        # Where a wall fills most of the circle, a block must make for where there is room to stand.
        has_room = (costs < _TOO_NARROW) & (self.clearance > min(half_width, 1.5 * self.size))
        beyond = np.where(has_room, np.maximum(away - radius, 0), _FAR)
        within = self.distance_to(best) if best else 0.0
        return DistanceField(self, costs, np.where(beyond == beyond.min(), within, _FAR))

    def index(self, places: NDArray[np.complex64]) -> NDArray[np.int32]:
        """The cells under some places, counted through the whole table."""
        columns, rows = self.x.shape
        column = (places.real / self.size).astype(np.int32).clip(0, columns - 1)
        row = (places.imag / self.size).astype(np.int32).clip(0, rows - 1)
        return np.asarray(column * rows + row)

    def distance_to(self, place: Point) -> Floats:
        """How far each cell is from a place, in a straight line."""
        away: Floats = np.hypot(self.x - place[0], self.y - place[1])
        return away


def local(
    x: Floats | float,
    y: Floats | float,
    facing: Floats | float,
    at_x: Floats | float,
    at_y: Floats | float,
) -> tuple[Floats, Floats]:
    """`Pose.local` for arrays: how far to the right of, and ahead of, poses some places lie."""
    sin, cos = np.sin(radians := np.radians(facing)), np.cos(radians)
    dx, dy = np.subtract(at_x, x), np.subtract(at_y, y)
    return dx * cos - dy * sin, dx * sin + dy * cos


class DistanceField:
    """The distance to a goal. `known` gives it in the goal's own cells, and is vast elsewhere."""

    def __init__(self, cells: Cells, costs: Floats, known: Floats) -> None:
        self._cell = cells.size
        padded = np.pad(known, 1, constant_values=_FAR)
        distance, step = padded[1:-1, 1:-1], costs * cells.size
        while True:
            across = np.minimum(padded[:-2, 1:-1], padded[2:, 1:-1])
            along = np.minimum(padded[1:-1, :-2], padded[1:-1, 2:])
            skew = np.minimum(np.abs(across - along), step)
            better = np.minimum(across, along) + (skew + np.sqrt(2 * step**2 - skew**2)) / 2
            if (distance - better).max() < cells.size / 20:
                break
            np.minimum(distance, better, out=distance)
        self._distance = distance

    def at(self, x: Floats, y: Floats) -> Floats:
        """The distance from some places, blended from the four cells round each."""
        grid = self._distance
        u = np.clip(x / self._cell - 0.5, 0, grid.shape[0] - 1.001)
        v = np.clip(y / self._cell - 0.5, 0, grid.shape[1] - 1.001)
        i, j = u.astype(int), v.astype(int)
        u, v = u - i, v - j
        near = grid[i, j] * (1 - u) + grid[i + 1, j] * u
        far = grid[i, j + 1] * (1 - u) + grid[i + 1, j + 1] * u
        blended: Floats = near * (1 - v) + far * v
        return blended

    def way_down(self, x: Floats, y: Floats) -> Floats:
        """The facing in which the distance falls fastest, at each of some places."""
        step = self._cell / 2
        west_to_east = self.at(x - step, y) - self.at(x + step, y)
        south_to_north = self.at(x, y - step) - self.at(x, y + step)
        return np.degrees(np.arctan2(west_to_east, south_to_north))

    @cached_property
    def headings(self) -> NDArray[np.complex64]:
        """The way down from each cell, as a complex number of length 1."""
        # Beside a wall the slope is steepest away from it, so only the falling sides are counted.
        grid, padded = self._distance, np.pad(self._distance, 1, mode="edge")
        sides = padded[2:, 1:-1], padded[:-2, 1:-1], padded[1:-1, 2:], padded[1:-1, :-2]
        east, west, north, south = (np.maximum(grid - each, 0) for each in sides)
        down = np.where(east > west, east, -west) + 1j * np.where(north > south, north, -south)
        return np.asarray(np.exp(1j * np.angle(down)), np.complex64).ravel()

    def follow(self, start: Point, length: float) -> Point:
        """Where the way to the goal has led after some length, from cell to cell."""
        grid = self._distance
        i, j = (
            min(max(int(at / self._cell), 0), n - 1)
            for at, n in zip(start, grid.shape, strict=True)
        )
        for _ in range(math.ceil(length / self._cell)):
            west, south = max(i - 1, 0), max(j - 1, 0)
            around = grid[west : i + 2, south : j + 2]
            across, along = divmod(int(around.argmin()), around.shape[1])
            i, j = west + across, south + along
        return (i + 0.5) * self._cell, (j + 0.5) * self._cell
