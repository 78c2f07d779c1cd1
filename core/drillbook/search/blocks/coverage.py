"""The union of the lines that a block's centre sweeps, on a grid, and its outline.

In go places along each line. Cells that hold one are filled, and so are the cracks between them.
The outline follows the edge of the filled cells, through the outermost real place in each.
"""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.batched import Bools, Floats, Ints
from drillbook.geometry.poses import Point

_BORDER, _NEAR = 4, 4
_SHALLOWEST_TIP = 0.7
_WIDEST_CRACK = 4.5
"""Cells across the blunt end of a crack. A slanting one is cut off wider than a straight one."""

_OUTWARDS = np.array([(0, 1), (1, 0), (0, -1), (-1, 0)])
"""North, east, south and west: the sides of a cell, clockwise."""

_LEAST_HOLE = 12
"""A hole of fewer cells is a gap between samples: an obstacle leaves a larger one."""


class Coverage:
    """Places within `span` of the origin, each with a tag that says where it came from."""

    def __init__(self, span: float, cell: float) -> None:
        self.cell, self._half = cell, int(span / cell) + _BORDER
        self._width = 2 * self._half + 1
        self._hit = np.zeros(self._width**2, bool)
        self._filled, self._inner = self._hit.copy(), self._hit.copy()
        self.size = 0
        """How many cells are filled."""
        self._neighbours = _OUTWARDS @ (1, self._width)
        self._places = np.zeros((4, 0), np.float32)
        """Rows of x, y and the tag's two numbers, for the places that may be on the outline."""

    def cells(self, x: Floats, y: Floats) -> Ints:
        middle = self._half + 0.5
        rows = (y / self.cell + middle).astype(np.intp)
        return rows * self._width + (x / self.cell + middle).astype(np.intp)

    def comes_near(self, x: float, y: float) -> bool:
        """Whether a place is covered, or is within a few cells of one that is."""
        east, north = np.mgrid[-_NEAR : _NEAR + 1, -_NEAR : _NEAR + 1] * self.cell
        inside = np.maximum(abs(x + east), abs(y + north)) < self._half * self.cell
        return bool(self._filled[self.cells(x + east, y + north)[inside]].any())

    def could_grow(self, x: Floats, y: Floats) -> Bools:
        """Whether each place is outside what is covered, or at its edge."""
        return ~self._inner.take(self.cells(x, y), mode="clip")

    def add(self, x: Floats, y: Floats, source: Ints, value: Floats) -> None:
        self._hit[self.cells(x, y)] = True
        # Gaps of up to two cells are filled, but not at the edge, where they may be real cracks.
        closed = ~self._spread(~self._spread(self._hit))
        self._filled = self._hit | ~self._spread(~closed)
        self._inner, self.size = ~self._spread(~self._filled), int(np.count_nonzero(self._filled))
        places = np.hstack([self._places, np.array([x, y, source, value], np.float32)])
        self._places = places.compress(self.could_grow(*places[:2]), axis=1)

    def outermost(self) -> tuple[Ints, Floats, Ints]:
        """The tags of the places that the outline goes through, and how many share each's cell."""
        chosen = np.flatnonzero(np.bincount(self._edges()[2] + 1)[1:])
        (source, value), cells = self._places[2:, chosen], self.cells(*self._places[:2])
        return source.astype(np.intp), value, np.bincount(cells)[cells[chosen]]

    def outline(self, origin: Point, sliver: float, tips: float) -> BaseGeometry:
        """What is covered, as an area. Anything with no breadth is `sliver` wide on either side.

        Cells cannot show the narrow end of a crack, so it is drawn on, for up to `tips` widths.
        """
        cells, sides, chosen = self._edges()
        points = self._places[:2, chosen].T + np.array(origin) + sliver * _OUTWARDS[sides]
        # The sides of its cells give a ring's area, which is negative for a hole.
        heights = (cells // self._width + (sides == 0)) * _OUTWARDS[sides, 1]
        rings = [(int(heights[ring].sum()), ring) for ring in self._rings(cells, sides)]
        pieces, holes = list[tuple[int, BaseGeometry]](), list[tuple[int, BaseGeometry]]()
        for size, ring in (each for each in rings if not -_LEAST_HOLE < each[0] < 0):
            if shape := _drawn(points[ring[chosen[ring] >= 0]], self.cell, sliver / 2, tips):
                (pieces if size > 0 else holes).append((abs(size), shape))
        parts = []
        for size, shape in pieces:
            # An island is smaller than the hole that it is in, and so keeps its ground.
            own = [hole for area, hole in holes if area < size]
            parts += [*shapely.get_parts(shape - shapely.union_all(own) if own else shape)]
        together = shapely.MultiPolygon(parts)
        return together if together.is_valid else shapely.union_all(parts)

    def _spread(self, mask: Bools) -> Bools:
        for step in (1, self._width):
            wider = mask.copy()
            wider[step:] |= mask[:-step]
            wider[:-step] |= mask[step:]
            mask = wider
        return mask

    def _edges(self) -> tuple[Ints, Ints, Ints]:
        """Each side of a filled cell that faces an empty one, and its outermost place, or -1."""
        rim = np.flatnonzero(self._filled & ~self._inner)
        row, sides = np.nonzero(~self._filled[rim[:, None] + self._neighbours])
        slots = np.zeros(len(self._filled), np.int32)
        slots[rim] = np.arange(len(rim))
        slot = slots[self.cells(*self._places[:2])].astype(np.intp)
        chosen = np.full((4, len(rim)), -1)
        for side, outwards in enumerate(_OUTWARDS @ self._places[:2]):
            furthest = np.full(len(rim), -np.inf)
            np.maximum.at(furthest, slot, outwards)
            best = np.flatnonzero(outwards == furthest[slot])
            chosen[side, slot[best]] = best
        return rim[row], sides, chosen[sides, row]

    def _rings(self, cells: Ints, sides: Ints) -> list[Ints]:
        """The edges in closed rings, with what is filled on the right. Diagonals connect."""
        ahead = cells + self._neighbours[(sides + 1) % 4]
        diagonal = ahead + self._neighbours[sides]
        straight_on = np.where(self._filled[ahead], 4 * ahead + sides, 4 * cells + (sides + 1) % 4)
        keys = np.where(self._filled[diagonal], 4 * diagonal + (sides - 1) % 4, straight_on)
        following = dict(enumerate(np.searchsorted(4 * cells + sides, keys).tolist()))
        rings = []
        while following:
            ring = list(following.popitem())
            while ring[-1] != ring[0]:
                ring.append(following.pop(ring[-1]))
            rings.append(np.array(ring[:-1]))
        return rings


def _drawn(corners: Floats, cell: float, error: float, tips: float) -> BaseGeometry | None:
    """The area within a ring of places, if they are enough to have one."""
    if len(corners) > _LEAST_HOLE:
        line = shapely.LineString(_notched(corners, cell, tips))
        fewer = shapely.get_coordinates(line.simplify(error, preserve_topology=False))
        corners = fewer if len(fewer) > _LEAST_HOLE else corners
    if len(corners) < 3:
        return None
    return shapely.make_valid(shapely.Polygon(corners), method="structure", keep_collapsed=False)


def _notched(ring: Floats, cell: float, deepest: float) -> Floats:
    """A ring with a tip on each blunt crack, where its sides would meet, or so many widths on."""
    ring = ring[(ring != np.roll(ring, 1, 0)).any(1)]
    x, y = (np.roll(ring, -1, 0) - ring).T
    heading = np.arctan2(y, x)
    inward = np.sin(heading - np.roll(heading, 1)) > 0.2
    (across,) = (inward & np.roll(inward, -1) & (np.hypot(x, y) < _WIDEST_CRACK * cell)).nonzero()
    left, right, far_left, far_right = (ring[(across + n) % len(ring)] for n in (0, 1, -3, 4))
    middle, width = (left + right) / 2, np.hypot(x, y)[across]
    deeper = middle - (far_left + far_right) / 2
    length = np.maximum(np.hypot(*deeper.T), 1e-9)
    narrowing = np.maximum(np.hypot(*(far_right - far_left).T) - width, 1e-9) / length
    depth = width * np.clip(1 / narrowing, _SHALLOWEST_TIP, deepest)
    return np.asarray(np.insert(ring, across + 1, middle + deeper * (depth / length)[:, None], 0))
