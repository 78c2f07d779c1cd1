"""The area that a cloud of places fills."""

from __future__ import annotations

from typing import NamedTuple, cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.batched import Bools, Floats, Ints

_BORDER = 5


class Grid(NamedTuple):
    """Square cells, numbered row by row from the south-west, with an empty border."""

    west: float
    south: float
    cell: float
    shape: tuple[int, int]

    @classmethod
    def round(cls, x: Floats, y: Floats, cell: float) -> Grid:
        box = (x.min(), y.min(), x.max(), y.max()) if len(x) else (0.0, 0.0, 0.0, 0.0)
        rows, columns = (int((box[n + 2] - box[n]) / cell) + 2 * _BORDER + 2 for n in (1, 0))
        border = (_BORDER + 0.5) * cell
        return cls(float(box[0]) - border, float(box[1]) - border, cell, (rows, columns))

    def cells(self, x: Floats, y: Floats) -> Ints:
        rows = ((y - self.south) / self.cell).astype(np.intp)
        return rows * self.shape[1] + ((x - self.west) / self.cell).astype(np.intp)

    def around(self, cell: int) -> list[int]:
        return [cell + row * self.shape[1] + column for row in (0, -1, 1) for column in (0, -1, 1)]


def grown(mask: Bools, by: int = 1) -> Bools:
    """A mask spread to its neighbours so many times, the corners every other time."""
    for n in range(by):
        tall = mask.copy()
        tall[1:] |= mask[:-1]
        tall[:-1] |= mask[1:]
        source, mask = mask if n % 2 else tall.copy(), tall
        mask[:, 1:] |= source[:, :-1]
        mask[:, :-1] |= source[:, 1:]
    return mask


def closed(mask: Bools) -> Bools:
    """A mask with the gaps between its samples filled, but not the notches in its edge."""
    narrow, wide = (~grown(~grown(mask, by), by) for by in (1, 2))
    for _ in range(2):
        wide &= narrow | ~grown(~wide)
    return wide


def outline(
    grid: Grid, filled: Bools, cells: Ints, x: Floats, y: Floats, sliver: float
) -> BaseGeometry:
    """The filled cells as an area, through the outermost place in each cell of its edge.

    What has no breadth is widened by `sliver` on either side.
    """
    if not filled.any():
        return shapely.Polygon()
    places, found = _outermost(grid, filled, cells, x, y)
    edges, hairs, lone = _edges(filled)
    parts: list[BaseGeometry] = []

    def through_places(stepped: BaseGeometry) -> Floats:
        """A cell that only fills a gap has no place of its own, and its middle may be too far."""
        rows, columns = shapely.get_coordinates(stepped)[:-1].astype(np.intp).T
        ring = rows * grid.shape[1] + columns
        return _smoothed(places[ring[found[ring]] if found[ring].sum() > 3 else ring], grid.cell)

    if len(edges):
        corners = np.stack(np.divmod(edges, grid.shape[1]), axis=-1).astype(float)
        stepped = shapely.build_area(_lines(corners))
        polygons = []
        for part in shapely.get_parts(shapely.orient_polygons(stepped)):
            shell, *holes = map(through_places, shapely.get_rings(part))
            polygons.append(shapely.Polygon(shell, holes))
        area: BaseGeometry = shapely.MultiPolygon(polygons) if polygons[1:] else polygons[0]
        if not area.is_valid:
            area = _mended(area, sliver)
        parts.append(area.simplify(sliver))
    if len(hairs):
        lines = shapely.line_merge(_lines(places[hairs]))
        parts.append(lines.simplify(sliver / 2).buffer(sliver, quad_segs=1))
    if len(lone):
        parts.append(shapely.MultiPoint(places[lone].tolist()).buffer(sliver, quad_segs=1))
    return parts[0] if len(parts) == 1 else shapely.union_all(parts)


def _mended(area: BaseGeometry, sliver: float) -> BaseGeometry:
    """An area whose outline crosses itself, with whatever has collapsed to a line kept."""
    valid = shapely.make_valid(area, method="structure", keep_collapsed=False)
    lost = area.boundary.difference(valid.buffer(sliver, quad_segs=1))
    return valid if lost.is_empty else valid.union(lost.buffer(2 * sliver, quad_segs=1))


def _lines(ends: Floats) -> BaseGeometry:
    return cast(BaseGeometry, shapely.multilinestrings(np.asarray(shapely.linestrings(ends))))


def _smoothed(ring: Floats, cell: float) -> Floats:
    """A ring without the nicks that come of a cell having no place at its outer edge.

    The area lies to the right of the ring.
    """
    for start in (0, 1, 0, 1) if len(ring) > 12 else ():
        before, after = np.roll(ring, 1, 0) - ring, np.roll(ring, -1, 0) - ring
        across = np.hypot(*(after - before).T) + 1e-12
        depth = (before[:, 1] * after[:, 0] - before[:, 0] * after[:, 1]) / across
        nicked = (depth > cell / 10) & (depth < 0.9 * cell) & (across < 4 * cell)
        nicked[start::2] = False
        ring = ring[~nicked] if (~nicked).sum() > 3 else ring
    return ring


def _outermost(
    grid: Grid, filled: Bools, cells: Ints, x: Floats, y: Floats
) -> tuple[Floats, Bools]:
    """A place for each cell, and whether it is one of those given and not the cell's middle."""
    rows, columns = np.indices(grid.shape).reshape(2, -1) + 0.5
    places = np.stack([grid.west + columns * grid.cell, grid.south + rows * grid.cell], axis=1)
    blurred = filled.astype(np.float32)
    for axis in (0, 1, 0, 1):
        blurred = blurred + np.roll(blurred, 1, axis) + np.roll(blurred, -1, axis)
    north, east = (each.ravel() for each in np.gradient(blurred))
    on_rim = np.flatnonzero((filled & grown(~filled)).ravel()[cells])
    cells, x, y = cells[on_rim], x[on_rim], y[on_rim]
    outward = -(x * east[cells] + y * north[cells])
    best = np.full(len(places), -np.inf)
    np.maximum.at(best, cells, outward)
    chosen = outward == best[cells]
    places[cells[chosen]] = np.stack([x[chosen], y[chosen]], axis=1)
    return places, np.isfinite(best)


def _edges(filled: Bools) -> tuple[Ints, Ints, Ints]:
    """Pairs of cells along the outline, pairs along lines with no breadth, and lone cells.

    Any three or four filled cells that meet at a corner make a face.
    """
    width, own = filled.shape[1], filled.ravel()

    def at(offset: int) -> Bools:
        return np.roll(own, -offset)

    east, north, beyond = at(1), at(width), at(width + 1)
    count = own.astype(np.int8) + east + north + beyond
    face = count >= 3
    in_face = own & (face | np.roll(face, 1) | np.roll(face, width) | np.roll(face, width + 1))
    kinds = [
        (0, 1, own & east, face.astype(np.int8) + np.roll(face, width)),
        (0, width, own & north, face.astype(np.int8) + np.roll(face, 1)),
        (0, width + 1, own & beyond, np.where(count == 4, 2, face)),
        (1, width, east & north, np.where(count == 4, 2, face)),
    ]
    edges: list[Ints] = []
    hairs: list[Ints] = []
    for one, other, both, faces in kinds:
        pair = np.array([one, other], np.intp)
        edges.append(np.flatnonzero(both & (faces == 1))[:, None] + pair)
        hairs.append(np.flatnonzero(both & (faces == 0))[:, None] + pair)
    thin = np.vstack(hairs)
    lone = own & ~in_face
    lone[thin.ravel()] = False
    return np.vstack(edges), thin, np.flatnonzero(lone)
