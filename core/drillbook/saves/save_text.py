"""A save's text: its scenario as it was written, with the orders, dice and digest renewed."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from drillbook.errors import InputError
from drillbook.model.schema import key_of
from drillbook.scenario.documents import Document, parse
from drillbook.scenario.order_lines import comment_in, entries_in
from drillbook.scenario.schema import FORMAT, order_list
from drillbook.scenario.storage import fingerprint
from drillbook.scenario.text import indent_of, is_content, lines_of, tidy
from drillbook.scenario.yaml_writer import field_lines, order_text, scenario_text

_PLAYED = ("orders", "dice", "digest")


class Seal(NamedTuple):
    """A save's `digest`: how many orders it had, and fingerprints of them and of where they led."""

    length: int
    orders: str
    position: str

    @classmethod
    def of(cls, orders: Sequence[str], position: str) -> Seal:
        return cls(len(orders), fingerprint("\n".join(orders).encode())[:8], position)

    @classmethod
    def read(cls, digest: object) -> Seal | None:
        parts = re.fullmatch(r"(\d{1,9})/(\w+)/(\w+)", str(digest))
        return cls(int(parts[1]), parts[2], parts[3]) if parts else None

    def covers(self, orders: Sequence[str]) -> bool:
        """Whether a file's orders still start with those that were saved."""
        return Seal.of(orders[: self.length], self.position) == self

    def __str__(self) -> str:
        return f"{self.length}/{self.orders}/{self.position}"


class Entry(NamedTuple):
    """What becomes of an entry in `orders`."""

    order: str | None
    """The order that stands here, or None if the entry is no longer part of the game."""

    as_written: bool = False
    """Whether the file's own entry is kept."""

    why: str = ""
    """If given, an entry that is dropped stays as a comment with this word before it."""


@dataclass(frozen=True)
class Record:
    """What a game adds to its scenario. The first `entries` answer to those in its file."""

    entries: Sequence[Entry]
    dice: Sequence[int]
    position: str

    @cached_property
    def orders(self) -> list[str]:
        return [entry.order for entry in self.entries if entry.order is not None]

    @property
    def seal(self) -> Seal:
        return Seal.of(self.orders, self.position)


def setting_of(document: Document) -> dict[str, Any]:
    """A document's data without what a save rewrites."""
    data = document.data if isinstance(document.data, dict) else {}
    folded = {key_of(key): value for key, value in data.items()}
    return {"format": FORMAT} | {key: folded[key] for key in folded if key not in _PLAYED}


def json_text(document: Document, record: Record) -> str:
    """A save as JSON."""
    written = _written_orders(document)
    orders = [
        written[n] if entry.as_written else entry.order
        for n, entry in enumerate(record.entries)
        if entry.order is not None
    ]
    played = {"dice": list(record.dice), "orders": orders, "digest": str(record.seal)}
    return json.dumps(setting_of(document) | played, indent=2, ensure_ascii=False) + "\n"


class Template:
    """A scenario's own lines, ready to take any game played from it."""

    def __init__(self, document: Document) -> None:
        self._written = _written_orders(document)
        self._sealed = document.get("digest") is not None
        self._newline = "\r\n" if "\r\n" in document.text else "\n"
        if not (document.composed and self._cut(document) and self._reads_back(document)):
            # Its layout cannot take more lines, so it is written afresh, under its comments.
            lines = lines_of(document.text) if document.composed else []
            notes = [comment[1:].strip() for line in lines if (comment := comment_in(line))]
            fresh = scenario_text(setting_of(document) | {"orders": self._written}, notes)
            self._cut(parse(fresh.encode(), document.name))

    def text(self, record: Record) -> str:
        """A save as YAML."""
        dice = field_lines("dice", list(record.dice), self._indent) if record.dice else ()
        digest = f"{' ' * self._indent}digest: {record.seal}"
        filled = {"orders": self._orders(record), "dice": list(dice), "digest": [digest]}
        lines: list[str] = []
        for key, kept in self._sections:
            # A scenario in which nothing has been played is left as a scenario.
            if not record.entries and not self._sealed and key in ("orders", "digest"):
                lines += [line for line in kept if "#" in line]
                continue
            new = filled.get(key, [])
            if key in ("dice", "digest") and new and len(kept) == 1:
                lines += [f"{new[0]}  {kept[0].strip()}", *new[1:]]
            else:
                lines += [*kept, *new]
        return self._newline.join(lines) + self._newline

    def _orders(self, record: Record) -> list[str]:
        lines: list[str] = []
        for n, entry in enumerate(record.entries):
            before, own = self._entries[n] if n < len(self._entries) else ((), ())
            lines += before
            if entry.as_written:
                lines += own
                continue
            if entry.why or any(map(comment_in, own)):
                label = f"{' ' * indent_of(tidy(self._dash))}# {entry.why or 'taken back'}:"
                lines += [f"{label} {line.strip()}" for line in own if line.strip()]
            if entry.order is not None:
                lines.append(self._dash + order_text(entry.order))
        return lines

    def _cut(self, document: Document) -> bool:
        """Divide the lines into sections, each followed by the value of its key, if it has one."""
        assert document.composed is not None
        lines = lines_of(document.text.rstrip("\r\n"))
        tidied = [tidy(line) for line in lines]
        starts = {node.line - 1: str(key) for key, node in document.composed.inside.items()}
        if len(starts) < len(document.composed.inside) or not starts:
            return False
        ends = (n for n in range(max(starts), len(lines)) if lines[n][:3] in ("...", "---"))
        end = next(ends, len(lines))
        self._indent = indent_of(tidied[min(starts)])
        margin, order = " " * self._indent, sorted(starts)
        self._dash = f"{margin}  - "
        self._entries: list[tuple[Sequence[str], Sequence[str]]] = []
        self._sections: list[tuple[str, list[str]]] = [("", lines[: order[0]])]
        if "format" not in starts.values():
            self._sections.append(("", [f"{margin}format: {FORMAT}"]))
        for first, following in zip(order, [*order[1:], end], strict=True):
            key = starts[first]
            last = max((n for n in range(first, following) if is_content(tidied[n])), default=first)
            own = lines[first : last + 1]
            if key == "orders":
                own = self._cut_orders(lines, entries_in(tidied), range(first, last + 1))
            elif key in _PLAYED:
                own = [margin + comment for line in own if (comment := comment_in(line))]
            self._sections += [(key, own), ("", lines[last + 1 : following])]
        for key in _PLAYED:
            if key not in starts.values():
                self._sections.append((key, [f"{margin}orders:"] if key == "orders" else []))
        self._sections.append(("", lines[end:]))
        return True

    def _cut_orders(self, lines: list[str], spans: list[range], section: range) -> list[str]:
        """Note each entry's lines and the comments above it. Returns the lines of the key."""
        if spans and (len(spans), spans[-1].stop) == (len(self._written), section.stop):
            self._dash = lines[spans[0].start].partition("-")[0] + "- "
            above = [section.start + 1, *(span.stop for span in spans)]
            self._entries = [
                (lines[top : span.start], lines[span.start : span.stop])
                for top, span in zip(above, spans, strict=False)
            ]
            return [lines[section.start]]
        self._entries = [((), [self._dash + order_text(order)]) for order in self._written]
        margin = " " * self._indent
        comments = [margin + comment for n in section if (comment := comment_in(lines[n]))]
        return [*comments, f"{margin}orders:"]

    def _reads_back(self, document: Document) -> bool:
        """Whether the file still says the same with an order added, its own kept or not."""
        prose = {"description": "", "title": ""}
        for kept in {False, bool(self._written)}:
            entries = [Entry("" if kept else None, kept) for _ in self._written]
            try:
                copy = parse(self.text(Record([*entries, Entry("next")], [1], "0")).encode(), "")
            except InputError:
                return False
            wanted = setting_of(document) | prose, [*self._written * kept, "next"], [1], ()
            if (
                setting_of(copy) | prose,
                copy.get("orders"),
                copy.get("dice"),
                copy.faults,
            ) != wanted:
                return False
        return True


def _written_orders(document: Document) -> list[Any]:
    return list(order_list(document.get("orders") or []))
