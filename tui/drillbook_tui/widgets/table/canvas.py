"""A grid of cells to paint on: ground colours, braille dots over them, and text on top."""

from functools import lru_cache

import numpy as np
from rich.cells import cell_len
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from drillbook_tui.widgets.table.looks import OUTSIDE, Colour
from drillbook_tui.widgets.table.raster import GridPlaces

_BITS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]], np.uint8)
_PACK = np.array([1 << 16, 1 << 8, 1])
BOLD, REVERSE = 1, 2
WRITTEN = 1000
"""How `busy` a cell with text in it is."""


def _plain_glyph(bits: int) -> str:
    """The ASCII character most like a pattern of dots."""
    dots = [(row, column) for row in range(4) for column in range(2) if bits & _BITS[row, column]]
    rows = {row for row, _ in dots}
    left, right = ([row for row, column in dots if column == side] for side in (0, 1))
    if len(dots) > 5 or (len(dots) == 4 and left == right):
        return "#"
    if len(dots) <= 1:
        return " " if not dots else "'" if rows <= {0, 1} else "."
    if not left or not right:
        return "|" if len(dots) > 2 else ":"
    if len(rows) == 1:
        return "_" if rows == {3} else "-"
    if set(left) & set(right):
        return "+"
    return "/" if sum(left) / len(left) > sum(right) / len(right) else "\\"


_BRAILLE = np.array([chr(0x2800 + bits) for bits in range(256)], object)
_PLAIN = np.array([_plain_glyph(bits) for bits in range(256)], object)


class Canvas:
    """What is painted later covers what was painted before."""

    def __init__(self, columns: int, rows: int, plain: bool) -> None:
        self.columns, self.rows, self.plain = columns, rows, plain
        self.ground = np.full((rows, columns, 3), OUTSIDE, np.float64)
        self.busy = np.zeros((rows, columns), np.intp)
        """How much it would cost to write over each cell."""
        self._ink = np.zeros((rows, columns, 3), np.intp)
        self._dots = np.zeros((rows, columns), np.uint8)
        self._glyphs = np.full((rows, columns), " ", object)
        self._weight = np.zeros((rows, columns), np.intp)

    def tint(self, cells: GridPlaces, colour: Colour, strength: float = 1.0) -> None:
        """Wash some cells' ground with a colour."""
        self.ground[cells] += (np.array(colour) - self.ground[cells]) * strength

    def clear(self, cells: GridPlaces) -> None:
        """Rub out dots and glyphs."""
        self._dots[cells] = 0
        self._glyphs[cells] = " "

    def stamp(self, cells: GridPlaces, glyph: str, colour: Colour) -> None:
        """Put the same glyph in some cells."""
        self._dots[cells] = 0
        self._glyphs[cells] = glyph
        self._ink[cells] = colour

    def dot(self, dots: GridPlaces, colour: Colour, *, alone: bool = False, busy: int = 0) -> None:
        """Add dots. A cell has one ink, so `alone` first rubs out what would take their colour."""
        cells = (dots[0] >> 2, dots[1] >> 1)
        if alone:
            self._dots[cells] = 0
        np.bitwise_or.at(self._dots, cells, _BITS[dots[0] & 3, dots[1] & 1])
        self._ink[cells] = colour
        if busy:
            self.busy[cells] = busy

    def free(self, dots: GridPlaces) -> GridPlaces:
        """Those of some dots that are in cells with none yet."""
        free = self._dots[dots[0] >> 2, dots[1] >> 1] == 0
        return dots[0][free], dots[1][free]

    def pad(self, column: int, row: int) -> None:
        """Rub out a pattern's glyph that would be read as part of the text beside it."""
        if 0 <= column < self.columns and not self.busy[row, column]:
            self._glyphs[row, column] = " "

    def write(self, column: int, row: int, text: str, colour: Colour, weight: int = 0) -> None:
        """Write as much of a line of text as is in view."""
        if not 0 <= row < self.rows:
            return
        glyphs, start = self._glyphs[row], column
        for glyph in text:
            if not (width := cell_len(glyph)) or not glyph.isprintable():
                continue
            if 0 <= column <= self.columns - width:
                # A wide character fills two cells, and cannot lose just one of them.
                if not glyphs[column]:
                    glyphs[column - 1] = " "
                if column + width < self.columns and not glyphs[column + width]:
                    glyphs[column + width] = " "
                glyphs[column : column + width] = [glyph, ""][:width]
            column += width
        span = (row, slice(max(0, start), max(0, column)))
        self._dots[span], self._ink[span], self._weight[span] = 0, colour, weight
        self.busy[span] = WRITTEN

    def strips(self) -> list[Strip]:
        """Each row, as Textual draws it."""
        patterns = (_PLAIN if self.plain else _BRAILLE)[self._dots]
        glyphs = np.where(self._dots > 0, patterns, self._glyphs)
        looks = (self._weight << 48) | (self.ground.astype(np.intp) @ _PACK << 24)
        ink = self._ink @ _PACK
        # A blank takes the ink before it, which makes for far fewer changes of style.
        inked = np.where((glyphs != " ") | (self._weight > 0), np.arange(self.columns), 0)
        looks |= np.take_along_axis(ink, np.maximum.accumulate(inked, axis=1), axis=1)
        strips = []
        for row, line in zip(looks, glyphs.tolist(), strict=True):
            starts = [0, *(np.flatnonzero(row[1:] != row[:-1]) + 1).tolist()]
            runs = zip(starts, [*starts[1:], self.columns], row[starts].tolist(), strict=True)
            segments = [Segment("".join(line[a:b]), _style(look)) for a, b, look in runs]
            strips.append(Strip(segments, self.columns))
        return strips


@lru_cache(maxsize=4096)
def _style(look: int) -> Style:
    ink, ground = (Color.from_rgb(*(look >> shift & 0xFFFFFF).to_bytes(3)) for shift in (0, 24))
    if look >> 48 & REVERSE:
        ink, ground = Color.from_rgb(*OUTSIDE), ink
    return Style(color=ink, bgcolor=ground, bold=bool(look >> 48 & BOLD))
