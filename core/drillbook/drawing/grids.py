"""A game's hexes or squares as things to draw: their edges, their names, and reach as cells."""

from collections.abc import Iterator, Sequence
from string import digits

import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.grids import Cell, Grid, cell_at, cell_shape, cells_in, centre
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Bounds


class GridInView:
    """The cells of a table of some size that can be seen in a box."""

    def __init__(self, grid: Grid, box: Bounds, table: Point) -> None:
        self.grid = grid
        self.cells: Sequence[Cell] = cells_in(grid, box, table)

    def middles(self) -> list[Point]:
        return [centre(self.grid, cell) for cell in self.cells]

    def edges(self) -> BaseGeometry:
        """Every side of every cell, once."""
        sides = {
            tuple(sorted(side)) for cell in self.cells for side in cell_shape(self.grid, cell).edges
        }
        return shapely.MultiLineString(sorted(sides))

    def columns(self) -> Iterator[tuple[float, str]]:
        """How far east each column is, and its letter."""
        for column in sorted({column for column, _ in self.cells}):
            middle = centre(self.grid, (column, 0))
            yield middle[0], self.grid.name(middle).rstrip(digits)

    def rows(self) -> Iterator[tuple[float, str]]:
        """How far north each row is in column A, and its number."""
        for row in sorted({row for _, row in self.cells}):
            yield centre(self.grid, (0, row))[1], str(row + 1)


def filled_out(grid: Grid, area: BaseGeometry) -> BaseGeometry:
    """A reach with each speck, which stands for the middle of a cell, as the whole of that cell."""
    pieces = [
        cell_shape(grid, cell_at(grid, part.bounds[:2])).core
        if part.length < grid.size / 2
        else part
        for part in shapely.get_parts(area)
    ]
    return shapely.union_all(pieces)
