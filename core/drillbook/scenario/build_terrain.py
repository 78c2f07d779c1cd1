"""Making terrain from a scenario's entries."""

from collections.abc import Sequence
from itertools import groupby

from drillbook import limits
from drillbook.geometry.grids import cell_shape
from drillbook.geometry.lengths import EPSILON, convert
from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.shapes import Shape, strip
from drillbook.model.piece_data import TerrainData
from drillbook.model.pieces import Terrain
from drillbook.model.schema import key_of
from drillbook.model.settings import grid_of
from drillbook.model.system import System
from drillbook.orders.vocabulary import terrain_of
from drillbook.scenario.documents import Where
from drillbook.scenario.schema import AreaEntry, TerrainEntry
from drillbook.scenario.validation import Checker, keys_at
from drillbook.words import suggest

_LINE_WIDTH_INCHES = 0.5


def make_terrain(
    entry: TerrainEntry, name: str, system: System, checker: Checker, where: Where
) -> Terrain | None:
    """A piece of terrain, or None once its faults are noted."""
    kinds, kind = terrain_of(system), key_of(entry.kind)
    if kind not in kinds:
        checker.fault((*where, "kind"), f"unknown terrain {entry.kind!r}: {suggest(kind, kinds)}")
    own_keys = entry.model_extra or {}
    common_keys = keys_at(TerrainEntry) if own_keys else ()
    if (extras := checker.validate(system.TerrainExtras, own_keys, where, common_keys)) is None:
        return None
    try:
        ground = ground_of(entry, system)
    except ValueError as error:
        checker.fault((*where, "polygon" if entry.polygon else "line"), f"{name} {error}")
        return None
    if kind not in kinds:
        return None
    hides = kinds[kind].blocks_sight if entry.blocks_sight is None else entry.blocks_sight
    return TerrainData(name, kind, ground, hides, extras)


def ground_of(entry: AreaEntry, system: System) -> Sequence[Shape]:
    """An entry's shapes. Raises `ValueError` with what is wrong, to follow its name."""
    if sum(map(bool, (entry.at or entry.size, entry.polygon, entry.line, entry.cells))) == 1:
        if entry.width is not None and not entry.line:
            raise ValueError("has a 'width', which is only for a 'line'")
        if entry.at and entry.size:
            return (entry.size.at(Pose(*entry.at, entry.facing)),)
        if entry.facing and not (entry.at or entry.size):
            raise ValueError("has a 'facing', which is only for 'at' and 'size'")
        if entry.cells:
            if (grid := grid_of(system)) is None:
                raise ValueError("has 'cells', but this game has no grid")
            return [cell_shape(grid, cell) for cell in entry.cells]
        if entry.polygon:
            return (_polygon(entry.polygon),)
        if entry.line:
            usual = convert(_LINE_WIDTH_INCHES, "in", system.measure)
            return _line(entry.line, usual if entry.width is None else entry.width)
    cells = "'cells', " if grid_of(system) else ""
    raise ValueError(f"needs one of: {cells}'at' and 'size', a 'polygon', or a 'line'")


def _polygon(written: Sequence[Point]) -> Shape:
    points = [point for point, _ in groupby(written)]
    if points[0] == points[-1]:
        points.pop()
    if len(points) < 3 or (shape := Shape.polygon(points)).core.convex_hull.area < EPSILON:
        raise ValueError("covers no ground: its polygon's points are all in a line")
    if not shape.core.is_valid:
        raise ValueError("has a polygon that crosses itself: list its corners in order round it")
    return shape


def _line(written: Sequence[Point], width: float) -> Sequence[Shape]:
    points = [point for point, _ in groupby(written)]
    if len(points) < 2:
        raise ValueError("needs a line through at least two different points")
    if width < limits.SMALLEST:
        raise ValueError(f"needs a 'width' of at least {limits.SMALLEST}")
    return strip(points, width)
