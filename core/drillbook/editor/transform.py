"""Moving, turning and resizing what is on the table."""

import math
from collections.abc import Callable, Sequence

from drillbook.editor.data import Data, Edit, ItemRef, changed, put, round_point, rounded
from drillbook.editor.items import TableItem, middle
from drillbook.editor.layout import Layout
from drillbook.geometry.grids import Grid, cell_at, centre, neighbour, turn_step
from drillbook.geometry.poses import Point, Pose, bearing, compass
from drillbook.model.mission import waits_to_deploy
from drillbook.model.pieces import LEADER
from drillbook.model.settings import grid_of

_SMALLEST_INCHES = 0.25


def corners_key(entry: Data) -> str:
    """The key under which a piece of terrain lists its corners."""
    return "polygon" if entry.get("polygon") else "line"


def model_list(item: TableItem) -> list[Data]:
    """A unit's models as a list, even if it gives only their number."""
    if isinstance(written := item.entry.get("models"), list) and len(written) == item.models:
        return [each if isinstance(each, dict) else {} for each in written]
    return [{"role": LEADER}, *({} for _ in range(item.models - 1))]


def with_models_listed(item: TableItem) -> Data:
    """A loose unit's entry with a name and a place for each model, so that one can be changed."""
    pairs = zip(model_list(item), item.parts, strict=True)
    models = [{"name": part.name, "at": round_point(part.pose.at)} | model for model, part in pairs]
    entry = item.entry if item.placed else changed(item.entry, at=None, files=None)
    return changed(entry, models=models)


def transformed(
    item: TableItem, ref: ItemRef, to: Callable[[Point], Point], turn: float = 0
) -> Data:
    """An item's entry with each place in it, or only one part's, moved by `to` and turned."""

    def facing(pose: Pose) -> float:
        return rounded(compass(round(pose.facing + turn, 3)))

    if ref.kind == "terrain" and item.placed:
        corners = [
            round_point(to(part.pose.at) if ref.part in (None, n) else part.pose.at)
            for n, part in enumerate(item.parts)
        ]
        return item.entry | {corners_key(item.entry): corners}
    entry = item.entry if ref.part is None else with_models_listed(item)
    waiting = item.unit is not None and waits_to_deploy(item.unit)
    if (turn and ref.part is None) or waiting:
        entry = changed(entry, facing=facing(item.pose) or None)
    if not item.placed and ref.part is None:
        return entry | {"at": round_point(to(item.pose.at))}
    models = list(entry["models"])
    for n, part in enumerate(item.parts):
        if ref.part in (None, n):
            models[n] = models[n] | {"at": round_point(to(part.pose.at))}
            if turn and (ref.part == n or models[n].get("facing") is not None):
                models[n]["facing"] = facing(part.pose)
    return changed(entry, at=None, models=models)


def moved(layout: Layout, ref: ItemRef, east: float, north: float) -> Edit:
    """A thing, or one model or corner of it, shifted. On a grid it goes by whole cells."""
    item, grid = layout.items[ref.whole], grid_of(layout.position.system)
    cells = [middle(cell.points) for cell in item.ground] if _fills_cells(item) else []
    if grid and (cells or item.unit):
        east, north = _whole_cells(grid, cells[0] if cells else item.pose.at, east, north)
    if grid and cells:
        names = (grid.name((x + east, y + north)) for x, y in cells)
        entry = item.entry | {"cells": " ".join(names)}
    else:
        entry = transformed(item, ref, lambda at: (at[0] + east, at[1] + north))
    return Edit(put(layout.data, ref.where, entry), ref)


def _fills_cells(item: TableItem) -> bool:
    """Whether a piece is given as `cells`, and so can be moved but not turned or stretched."""
    return bool(item.terrain and item.entry.get("cells"))


def _whole_cells(grid: Grid, start: Point, east: float, north: float) -> Point:
    """A shift made up to the middle of a cell: the next one, if it would not leave its own."""
    aim, home = (start[0] + east, start[1] + north), cell_at(grid, start)
    if (cell := cell_at(grid, aim)) == home and (east or north):
        # Going east or west along a row of hexes is a zigzag.
        zigzag = (home[0] + (1 if east > 0 else -1), home[1])
        cell = neighbour(grid, home, bearing(start, aim)) if north else zigzag
    (x, y), (home_x, home_y) = centre(grid, cell), centre(grid, home)
    return x - home_x, y - home_y


def turned(layout: Layout, ref: ItemRef, degrees: float) -> Edit:
    """A thing or a model turned clockwise about its centre. A corner turns its whole piece."""
    if _fills_cells(layout.items[ref.whole]):
        return Edit(layout.data, ref)
    if (grid := grid_of(layout.position.system)) and ref.kind == "units":
        step = turn_step(grid)
        degrees = math.copysign(math.ceil(abs(degrees) / step) * step, degrees)
    turning = ref if ref.kind == "units" else ref.whole
    pose = layout.piece(turning).pose
    after = pose.turned(degrees)
    entry = transformed(
        layout.items[ref.whole], turning, lambda at: after.point(*pose.local(at)), degrees
    )
    return Edit(put(layout.data, ref.where, entry), ref)


def reformed(layout: Layout, ref: ItemRef, files: int) -> Edit:
    """A unit so many models wide. Loose models that had places of their own form up again."""
    item = layout.items[ref.whole]
    entry = item.entry | {"files": max(1, min(files, item.models))}
    if item.placed:
        models = [changed(model, at=None, facing=None) for model in model_list(item)]
        entry |= {"at": round_point(item.pose.at), "models": models}
    return Edit(put(layout.data, ref.where, entry), ref.whole)


def stretched(layout: Layout, ref: ItemRef, wider: float, deeper: float) -> Edit:
    """Terrain made wider and deeper about its centre. A round piece stays round."""
    item, least = layout.items[ref.whole], layout.inches(_SMALLEST_INCHES)
    if _fills_cells(item):
        return Edit(layout.data, ref)
    if item.placed:
        xs, ys = zip(*(part.pose.at for part in item.parts), strict=True)
        across, along = (
            max(least, span + more) / span if (span := max(each) - min(each)) > 1e-3 else 1
            for each, more in ((xs, wider), (ys, deeper))
        )
        x, y = item.pose.at
        entry = transformed(
            item, ref.whole, lambda at: (x + (at[0] - x) * across, y + (at[1] - y) * along)
        )
    else:
        mores = (wider, deeper) if len(item.size) == 2 else (max(wider, deeper, key=abs),)
        sizes = [max(least, old + more) for old, more in zip(item.size, mores, strict=True)]
        oval = "oval" in str(item.entry.get("size")).lower()
        entry = item.entry | {"size": f"{size_text(sizes)} oval" if oval else size_text(sizes)}
    return Edit(put(layout.data, ref.where, entry), ref)


def lengthened(layout: Layout, ref: ItemRef, longer: float, thicker: float) -> Edit:
    """A line of terrain made longer from end to end, in the same shape, and thicker."""
    item, least = layout.items[ref.whole], layout.inches(_SMALLEST_INCHES)
    xs, ys = zip(*(part.pose.at for part in item.parts), strict=True)
    span = max(max(xs) - min(xs), max(ys) - min(ys), least)
    share, (x, y) = max(least, span + longer) / span, item.pose.at
    entry = transformed(
        item, ref.whole, lambda at: (x + (at[0] - x) * share, y + (at[1] - y) * share)
    )
    if thicker:
        entry["width"] = rounded(max(least, item.size[0] + thicker))
    return Edit(put(layout.data, ref.where, entry), ref)


def size_text(sizes: Sequence[float]) -> str | float:
    """A size as it is written: `8x6`, or a diameter."""
    return rounded(sizes[0]) if len(sizes) == 1 else "x".join(str(rounded(each)) for each in sizes)
