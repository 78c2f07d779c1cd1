"""What is chosen on the set-up screen, and what each key does to it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from drillbook import InputError
from drillbook.editor import (
    Edit,
    EditSession,
    ItemRef,
    Layout,
    Revision,
    TableItem,
    adding,
    transform,
)
from drillbook.geometry import Point, Shape, gap, nearest_points, show


class Tape(NamedTuple):
    """A measurement from edge to edge, and the `ends` of the line along which it runs."""

    start: str
    end: str
    length: float
    ends: Sequence[Point]


class TableSelection:
    """The chosen item or else the `cursor`, with the tape measure and the edits that keys make."""

    def __init__(self, session: EditSession) -> None:
        self.session = session
        self.chosen: ItemRef | None = None
        self.cursor: Point | None = None
        self.message = ""
        """What the last key did, if the table does not show it."""
        # Things are renumbered as others come and go, so the tape is tied to a name.
        self._tape_start: tuple[ItemRef, str] | Shape | None = None

    @property
    def layout(self) -> Layout:
        return self.session.layout

    @property
    def item(self) -> TableItem | None:
        """The whole of what is chosen."""
        return self.layout.items[self.chosen.whole] if self.chosen else None

    def choose(self, ref: ItemRef | None, cursor: Point | None = None) -> None:
        """Choose an item if it exists, or else put the cursor at a place."""
        found = (each for each in ((ref, ref.whole) if ref else ()) if self.layout.has(each))
        self.chosen = next(found, None)
        self.cursor = None if self.chosen else cursor

    def apply(self, edit: Edit, done: str, since: Revision | None = None) -> None:
        """Make a change, and choose what it changed."""
        self.session.apply(edit, done, since=since)
        self.choose(edit.ref)

    def choose_next(self, by: int) -> None:
        ref, refs = self.chosen, list(self.layout.items)
        if ref and self.item and ref.part is not None:
            self.choose(ref._replace(part=(ref.part + by) % len(self.item.parts)))
        elif refs:
            self.choose(refs[(refs.index(ref) + by) % len(refs) if ref else min(0, by)])

    def toggle_parts(self) -> None:
        ref, item = self._need_chosen()
        if not item.parts:
            raise InputError(f"{item.name} moves as one piece.")
        self.choose(ref._replace(part=0) if ref.part is None else ref.whole)

    def let_go(self) -> None:
        if self.measuring:
            self._tape_start = None
        else:
            self.choose(self.chosen.whole if self.chosen and self.chosen.part is not None else None)

    def next_fault(self) -> None:
        refs = list(dict.fromkeys(each.ref for each in self.layout.problems if each.ref))
        held = self.chosen.whole if self.chosen else None
        if refs:
            self.choose(refs[(refs.index(held) + 1) % len(refs) if held and held in refs else 0])
        else:
            self.message = "Nothing on the table is at fault."

    def click(self, point: Point, slack: float) -> None:
        part = self.layout.part_at(self.chosen, point, slack) if self.chosen else None
        self.choose(part or self.layout.at(point, slack), point)

    def nudge(self, east: float, north: float) -> None:
        if self.chosen and self.measuring and not self.tape():
            # The tape is tied to it, so the arrows draw the other end out.
            self.choose(None, self.layout.piece(self.chosen).pose.at)
        if self.chosen:
            self._change("moving", transform.moved, east, north)
            return
        width, depth = self.layout.position.size
        x, y = self.cursor or (width / 2 - east, depth / 2 - north)
        self.cursor = (min(max(0, x + east), width), min(max(0, y + north), depth))

    def turn(self, degrees: float) -> None:
        self._change("turning", transform.turned, degrees)

    def resize(self, wider: int, deeper: int) -> None:
        (ref, item), layout = self._need_chosen(), self.layout
        if ref.kind == "units" and wider:
            edit = transform.reformed(layout, ref, item.files + wider)
        elif ref.kind == "units":
            edit = adding.with_model_count_changed(layout, ref, more=deeper > 0)
        elif item.placed and item.entry.get("line"):
            edit = transform.lengthened(layout, ref, wider, deeper / 4)
        else:
            edit = transform.stretched(layout, ref, wider, deeper)
        self.apply(edit, f"resizing {item.name}")

    def copy(self) -> None:
        self._change("copying", adding.copied)

    def delete(self) -> None:
        name = self.layout.name(self._need_chosen()[0])
        self._change("deleting", adding.deleted)
        self.message = f"Deleted {name}. Undo brings it back."

    def undo(self) -> None:
        before = self.layout
        revision = self.session.undo()
        self.message = f"Undid {revision.done}." if revision else "There is nothing to undo."
        if revision:
            self.choose(
                self._ref_by_name(revision.ref, before.items[revision.ref.whole].name)
                if revision.ref
                else None
            )

    def redo(self) -> None:
        revision = self.session.redo()
        self.message = f"Redid {revision.done}." if revision else "There is nothing to redo."
        if revision:
            self.choose(revision.ref)

    def measure(self) -> None:
        if self.measuring:
            self._tape_start = None
        elif self.chosen and self.item:
            self._tape_start = (self.chosen, self.item.name)
        elif self.cursor:
            self._tape_start = Shape.circle(self.cursor)
        else:
            raise InputError("Choose a thing or a place to measure from.")

    @property
    def measuring(self) -> str:
        """What the tape is tied to, if anything."""
        start = self._tape_from()
        return start[0] if start else ""

    def tape(self) -> Tape | None:
        """The measurement to what is chosen, or to the cursor."""
        start = self._tape_from()
        end = self._name_and_ground(
            self.chosen or (Shape.circle(self.cursor) if self.cursor else None)
        )
        if not start or not end or start == end:
            return None
        length = gap(start[1], end[1])
        return Tape(start[0], end[0], length, nearest_points(start[1], end[1]) if length else ())

    def _tape_from(self) -> tuple[str, Sequence[Shape]] | None:
        tied = self._tape_start
        return self._name_and_ground(self._ref_by_name(*tied) if isinstance(tied, tuple) else tied)

    def _name_and_ground(self, end: ItemRef | Shape | None) -> tuple[str, Sequence[Shape]] | None:
        if isinstance(end, Shape):
            return " ".join(show(each, 1) for each in end.points[0]), [end]
        if end is None or not self.layout.has(end):
            return None
        return self.layout.name(end), self.layout.piece(end).ground

    def _ref_by_name(self, ref: ItemRef, name: str) -> ItemRef | None:
        names = self.layout.names(ref.kind)
        if names[ref.n : ref.n + 1] == [name]:
            return ref
        return ref._replace(n=names.index(name)) if name in names else None

    def _need_chosen(self) -> tuple[ItemRef, TableItem]:
        if not self.chosen or not self.item:
            raise InputError("Choose something first, with tab or a click.")
        return self.chosen, self.item

    def _change(self, verb: str, change: Callable[..., Edit], *arguments: float) -> None:
        ref = self._need_chosen()[0]
        self.apply(change(self.layout, ref, *arguments), f"{verb} {self.layout.name(ref)}")
