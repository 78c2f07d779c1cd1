"""What the player has hold of, and what each key does to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from drillbook import InputError
from drillbook.editor import Edit, EditSession, Item, Layout, Ref, Step, adding, transform
from drillbook.geometry import Point, Shape, gap, nearest_points, show


class Tape(NamedTuple):
    """A measurement from edge to edge, and the `ends` of the line along which it runs."""

    start: str
    end: str
    length: float
    ends: Sequence[Point]


class Hand:
    """It holds one thing, or else points at a place with the `cursor`."""

    def __init__(self, bench: EditSession) -> None:
        self.bench = bench
        self.chosen: Ref | None = None
        self.cursor: Point | None = None
        self.said = ""
        """What the last key did, if the table does not show it."""
        # Things are renumbered as others come and go, so the tape is tied to a name.
        self._tied: tuple[Ref, str] | Shape | None = None

    @property
    def layout(self) -> Layout:
        return self.bench.layout

    @property
    def item(self) -> Item | None:
        """The whole of what is chosen."""
        return self.layout.items[self.chosen.whole] if self.chosen else None

    def choose(self, ref: Ref | None, cursor: Point | None = None) -> None:
        """Take hold of a thing if it is there, or point at a place."""
        found = (each for each in ((ref, ref.whole) if ref else ()) if self.layout.has(each))
        self.chosen = next(found, None)
        self.cursor = None if self.chosen else cursor

    def apply(self, edit: Edit, done: str, since: Step | None = None) -> None:
        """Make a change, and hold what it was about."""
        self.bench.apply(edit, done, since=since)
        self.choose(edit.ref)

    def step(self, by: int) -> None:
        ref, refs = self.chosen, list(self.layout.items)
        if ref and self.item and ref.part is not None:
            self.choose(ref._replace(part=(ref.part + by) % len(self.item.parts)))
        elif refs:
            self.choose(refs[(refs.index(ref) + by) % len(refs) if ref else min(0, by)])

    def open(self) -> None:
        ref, item = self._held()
        if not item.parts:
            raise InputError(f"{item.name} moves as one piece.")
        self.choose(ref._replace(part=0) if ref.part is None else ref.whole)

    def let_go(self) -> None:
        if self.measuring:
            self._tied = None
        else:
            self.choose(self.chosen.whole if self.chosen and self.chosen.part is not None else None)

    def next_fault(self) -> None:
        refs = list(dict.fromkeys(each.ref for each in self.layout.problems if each.ref))
        held = self.chosen.whole if self.chosen else None
        if refs:
            self.choose(refs[(refs.index(held) + 1) % len(refs) if held and held in refs else 0])
        else:
            self.said = "Nothing on the table is at fault."

    def click(self, point: Point, slack: float) -> None:
        part = self.layout.part_at(self.chosen, point, slack) if self.chosen else None
        self.choose(part or self.layout.at(point, slack), point)

    def nudge(self, east: float, north: float) -> None:
        if self.chosen and self.measuring and not self.tape():
            # The tape is tied to it, so the arrows draw the other end out.
            self.choose(None, self.layout.piece(self.chosen).pose.at)
        if ref := self.chosen:
            self.apply(transform.moved(self.layout, ref, east, north), self._doing("moving"))
            return
        width, depth = self.layout.position.size
        x, y = self.cursor or (width / 2 - east, depth / 2 - north)
        self.cursor = (min(max(0, x + east), width), min(max(0, y + north), depth))

    def turn(self, degrees: float) -> None:
        self.apply(transform.turned(self.layout, self._held()[0], degrees), self._doing("turning"))

    def resize(self, wider: int, deeper: int) -> None:
        (ref, item), layout = self._held(), self.layout
        if ref.kind == "units" and wider:
            edit = transform.reformed(layout, ref, item.files + wider)
        elif ref.kind == "units":
            edit = adding.recruited(layout, ref, more=deeper > 0)
        elif item.placed and item.entry.get("line"):
            edit = transform.lengthened(layout, ref, wider, deeper / 4)
        else:
            edit = transform.stretched(layout, ref, wider, deeper)
        self.apply(edit, f"resizing {item.name}")

    def copy(self) -> None:
        self.apply(adding.copied(self.layout, self._held()[0]), self._doing("copying"))

    def delete(self) -> None:
        ref = self._held()[0]
        name = self.layout.name(ref)
        self.apply(adding.deleted(self.layout, ref), f"deleting {name}")
        self.said = f"Deleted {name}. Undo brings it back."

    def undo(self) -> None:
        before = self.layout
        step = self.bench.undo()
        self.said = f"Undid {step.done}." if step else "There is nothing to undo."
        if step:
            self.choose(
                self._found(step.ref, before.items[step.ref.whole].name) if step.ref else None
            )

    def redo(self) -> None:
        step = self.bench.redo()
        self.said = f"Redid {step.done}." if step else "There is nothing to redo."
        if step:
            self.choose(step.ref)

    def measure(self) -> None:
        if self.measuring:
            self._tied = None
        elif self.chosen and self.item:
            self._tied = (self.chosen, self.item.name)
        elif self.cursor:
            self._tied = Shape.circle(self.cursor)
        else:
            raise InputError("Choose a thing or a place to measure from.")

    @property
    def measuring(self) -> str:
        """What the tape is tied to, if anything."""
        start = self._start()
        return start[0] if start else ""

    def tape(self) -> Tape | None:
        """The measurement to what is chosen, or to the cursor."""
        start = self._start()
        end = self._end(self.chosen or (Shape.circle(self.cursor) if self.cursor else None))
        if not start or not end or start == end:
            return None
        length = gap(start[1], end[1])
        return Tape(start[0], end[0], length, nearest_points(start[1], end[1]) if length else ())

    def _start(self) -> tuple[str, Sequence[Shape]] | None:
        tied = self._tied
        return self._end(self._found(*tied) if isinstance(tied, tuple) else tied)

    def _end(self, end: Ref | Shape | None) -> tuple[str, Sequence[Shape]] | None:
        if isinstance(end, Shape):
            return " ".join(show(each, 1) for each in end.points[0]), [end]
        if end is None or not self.layout.has(end):
            return None
        return self.layout.name(end), self.layout.piece(end).ground

    def _found(self, ref: Ref, name: str) -> Ref | None:
        names = self.layout.names(ref.kind)
        if names[ref.n : ref.n + 1] == [name]:
            return ref
        return ref._replace(n=names.index(name)) if name in names else None

    def _held(self) -> tuple[Ref, Item]:
        if not self.chosen or not self.item:
            raise InputError("Choose something first, with tab or a click.")
        return self.chosen, self.item

    def _doing(self, verb: str) -> str:
        return f"{verb} {self.layout.name(self._held()[0])}"
