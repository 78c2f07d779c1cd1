"""Hex and square grids: cells, their names, their neighbours and where they lie on the table.

Columns are lettered from the west and rows are numbered from the south, so A1 is in the south-west
corner. Hexes have flat tops, and the columns B, D, F and so on lie half a cell further north.
"""

import math
import re
from dataclasses import dataclass
from itertools import product
from typing import Literal

from drillbook.geometry.lengths import EPSILON
from drillbook.geometry.poses import Point, Pose, compass
from drillbook.geometry.shapes import Bounds, Shape

Cell = tuple[int, int]
"""A cell's column and row, both counted from 0."""

_NAME = re.compile(r"([a-z]{1,2})([1-9]\d{0,2})", re.IGNORECASE)
_HEX_COLUMN = math.sqrt(3) / 2
"""How far apart the columns of hexes are, as a share of a cell's size."""

_HEX_CORNERS = ((1, 2), (3, 2), (4, 1), (3, 0), (1, 0), (0, 1))
"""From the south-west of a hex, in thirds of a column and halves of a row."""


@dataclass(frozen=True, slots=True)
class Grid:
    """A table ruled in `hex` or `square` cells, whose middles are `size` apart.

    A unit stands in the middle of a cell and faces a neighbour. Squares that meet at a corner are
    neighbours only if there are `diagonals`.
    """

    shape: Literal["hex", "square"]
    size: float = 1.0
    diagonals: bool = False

    def __post_init__(self) -> None:
        if self.shape not in ("hex", "square") or not self.size > 0:
            raise ValueError("a grid is 'hex' or 'square', and its size is more than 0")
        if self.diagonals and self.shape == "hex":
            raise ValueError("only a square grid has diagonals")

    def name(self, point: Point) -> str:
        """The name of the cell that a place is in, such as `C4`."""
        column, row = cell_at(self, point)
        if column < 0 or row < 0:
            return "a cell off the table"
        first, last = divmod(column, 26)
        return f"{chr(64 + first) if first else ''}{chr(65 + last)}{row + 1}"

    def distance(self, one: Point, other: Point) -> int:
        """How many cells apart two places are: 1 for neighbours."""
        (column, row), (far_column, far_row) = cell_at(self, one), cell_at(self, other)
        across, up = far_column - column, far_row - row
        if self.shape == "square":
            return max(abs(across), abs(up)) if self.diagonals else abs(across) + abs(up)
        up -= far_column // 2 - column // 2
        return max(abs(across), abs(up), abs(across + up))


def turn_step(grid: Grid) -> int:
    """The degrees between one facing and the next."""
    return 60 if grid.shape == "hex" else 45 if grid.diagonals else 90


def cell_named(text: str) -> Cell | None:
    """The cell with a name such as `C4`, or None if the text is no such name."""
    if not (match := _NAME.fullmatch(text.strip())):
        return None
    *first, last = (ord(letter) - 64 for letter in match[1].upper())
    return 26 * sum(first) + last - 1, int(match[2]) - 1


def parse_cell(text: str) -> Cell:
    """The cell with a name such as `C4`. Raises `ValueError` if the text is no such name."""
    if (cell := cell_named(text)) is None:
        raise ValueError(f"{text!r} is not a cell, such as C4")
    return cell


def centre(grid: Grid, cell: Cell) -> Point:
    """The middle of a cell."""
    column, row = cell
    if grid.shape == "square":
        return (column + 0.5) * grid.size, (row + 0.5) * grid.size
    return (column + 2 / 3) * _HEX_COLUMN * grid.size, (row + 0.5 + column % 2 / 2) * grid.size


def cell_at(grid: Grid, point: Point) -> Cell:
    """The cell that a place is in, which may be off the table."""
    x, y = point[0] / grid.size, point[1] / grid.size
    if grid.shape == "square":
        return math.floor(x), math.floor(y)
    west = math.floor(x / _HEX_COLUMN - 2 / 3)
    either = [(column, math.floor(y - column % 2 / 2)) for column in (west, west + 1)]
    return min(either, key=lambda cell: math.dist(centre(grid, cell), point[:2]))


def neighbour(grid: Grid, cell: Cell, facing: float) -> Cell:
    """The next cell in a direction."""
    return cell_at(grid, Pose(*centre(grid, cell), facing).point(ahead=grid.size))


def snapped(grid: Grid, pose: Pose) -> Pose:
    """A pose moved to the middle of its cell, and turned to face the nearest neighbour."""
    step = turn_step(grid)
    return Pose(*centre(grid, cell_at(grid, pose.at)), compass(round(pose.facing / step) * step))


def cell_shape(grid: Grid, cell: Cell) -> Shape:
    """The ground that a cell covers. Corners are whole multiples, so neighbours leave no seam."""
    column, row = cell
    if grid.shape == "square":
        corners = [(column + x, row + y) for x, y in ((0, 1), (1, 1), (1, 0), (0, 0))]
        return Shape.polygon([(x * grid.size, y * grid.size) for x, y in corners])
    corners = [(3 * column + x, 2 * row + column % 2 + y) for x, y in _HEX_CORNERS]
    return Shape.polygon([(x * grid.size * _HEX_COLUMN / 3, y * grid.size / 2) for x, y in corners])


def is_on_table(grid: Grid, cell: Cell, table: Point) -> bool:
    """Whether the whole of a cell is on a table of some size."""
    x, y = centre(grid, cell)
    half_width = grid.size / (2 if grid.shape == "square" else math.sqrt(3))
    overhang = max(x + half_width - table[0], y + grid.size / 2 - table[1])
    return min(cell) >= 0 and overhang <= EPSILON


def cells_in(grid: Grid, box: Bounds, table: Point) -> list[Cell]:
    """The whole cells of a table of some size that are in or next to a box."""
    first = cell_at(grid, (max(0.0, box[0]), max(0.0, box[1])))
    last = cell_at(grid, (min(table[0], box[2]), min(table[1], box[3])))
    every = product(range(first[0] - 1, last[0] + 2), range(first[1] - 1, last[1] + 2))
    return [cell for cell in every if is_on_table(grid, cell, table)]
