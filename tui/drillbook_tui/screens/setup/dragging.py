"""The mouse: the handles of what is chosen, and what a drag does."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal

from drillbook.editor import Edit, ItemRef, Layout, Revision, transform
from drillbook.geometry import Point, Pose, bearing, extent
from drillbook_tui.screens.setup.selection import TableSelection
from drillbook_tui.widgets.table.viewport import Viewport

Grip = Literal["moving", "turning", "resizing"]

_SNAP_DEGREES = 5


def handles(selection: TableSelection, view: Viewport) -> dict[Grip, Point]:
    """Where the handles are: one to turn by, ahead of the thing, and one at its rear right."""
    ref, item = selection.chosen, selection.item
    if not ref or not item or selection.measuring:
        return {}
    if ref.part is not None:
        part = item.parts[ref.part]
        ahead = item.size[-1] / 2 + _one_cell_away(part.pose, 0, view)
        return {"turning": part.pose.point(ahead=ahead)} if ref.kind == "units" else {}
    _, back, right, front = extent(item.ground, item.pose)
    return {
        "turning": item.pose.point(ahead=front + _one_cell_away(item.pose, 0, view)),
        "resizing": item.pose.point(right + _one_cell_away(item.pose, 90, view), back),
    }


def _one_cell_away(pose: Pose, degrees: float, view: Viewport) -> float:
    """How far one must go in some direction to be a cell away."""
    return view.scale * (1.2 + abs(math.cos(math.radians(pose.facing + degrees))))


@dataclass(frozen=True, slots=True)
class Drag:
    """A thing taken hold of at `start`, in a layout that each move of the mouse starts from."""

    layout: Layout
    since: Revision
    ref: ItemRef
    grip: Grip
    start: Point
    scale: float

    @classmethod
    def at(cls, selection: TableSelection, point: Point, view: Viewport) -> Drag | None:
        """What a drag from a place would take hold of."""
        layout, ref, slack = selection.layout, selection.chosen, view.scale
        cell = view.cell_of(point)
        grips = (grip for grip, at in handles(selection, view).items() if view.cell_of(at) == cell)
        if (grip := next(grips, None)) is None:
            single = ref and (ref.part is not None or ref.kind == "terrain")
            part = layout.part_at(ref, point, 1.2 * slack) if ref and single else None
            ref = part or layout.at(point, slack)
        return (
            cls(layout, selection.session.revision, ref, grip or "moving", point, slack)
            if ref
            else None
        )

    @property
    def doing(self) -> str:
        return f"{self.grip} {self.layout.name(self.ref)}"

    def to(self, point: Point) -> Edit:
        """The change, with the mouse at a place."""
        layout, ref = self.layout, self.ref
        item, pose = layout.items[ref.whole], layout.piece(ref).pose
        if point == self.start:
            return Edit(layout.data, ref)
        if self.grip == "turning":
            facing = _SNAP_DEGREES * round(bearing(pose.at, point) / _SNAP_DEGREES)
            return transform.turned(layout, ref, facing - pose.facing)
        if self.grip == "moving":
            return transform.moved(layout, ref, *self._shift(self.start, point))
        right, ahead = self._shift(pose.local(self.start), pose.local(point))
        if ref.kind == "terrain":
            return transform.stretched(layout, ref, 2 * right, -2 * ahead)
        return transform.reformed(layout, ref, item.files + round(2 * right / item.size[0]))

    def _shift(self, start: Point, end: Point) -> Point:
        """A shift in round figures, which are finer the closer the view."""
        snap = 0.5 if self.scale > 0.5 else 0.1 if self.scale > 0.1 else 0.01
        east, north = (snap * round((b - a) / snap) for a, b in zip(start, end, strict=True))
        return east, north
