"""A save's text: its scenario as it was written, with what has been played filled in."""

import json
import re
import secrets
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from drillbook.model.schema import key_of
from drillbook.saves.digest import Digest
from drillbook.scenario.documents import Document, parse
from drillbook.scenario.order_lines import comment_in, entries_in
from drillbook.scenario.schema import FORMAT, SAVE_FORMAT, order_list
from drillbook.scenario.text import indent_of, is_content, lines_of, tidy
from drillbook.scenario.yaml_rewriter import rewritten
from drillbook.scenario.yaml_writer import field_lines, json_line, order_text

_WRITTEN_BY_A_SAVE = ("format", "orders", "dice", "digest", "record")
_BLANK = f"blank-{secrets.token_hex(8)}"
"""Stands for each value until it is filled in. It is random, so no scenario holds it."""

_BLANK_LINE = re.compile(rf"( *)({'|'.join(_WRITTEN_BY_A_SAVE)}): {_BLANK}(.*)")
_ANCHOR_OR_ALIAS = re.compile(r"(^|[-:,\[{])\s*[&*]\S")


class SavedOrder(NamedTuple):
    """What becomes of an entry in `orders`."""

    order: str | None
    """The order that stands here, or None if the entry is no longer part of the game."""

    as_written: bool = False
    """Whether the file's own entry is kept."""

    why: str = ""
    """If given, an entry that is dropped stays as a comment with this word before it."""


class SaveContents(NamedTuple):
    """What a game adds to its scenario. The first `orders` answer to those in its file."""

    orders: Sequence[SavedOrder]
    dice: list[int]
    digest: Digest
    record: list[dict[str, Any]]


def setting_of(document: Document) -> dict[str, Any]:
    """A document's data without what a save rewrites."""
    data = document.data if isinstance(document.data, dict) else {}
    folded = {key_of(key): value for key, value in data.items()}
    return {key: value for key, value in folded.items() if key not in _WRITTEN_BY_A_SAVE}


def json_text(document: Document, contents: SaveContents) -> str:
    """A save as JSON, with each entry of its record on one line."""
    written = _written_orders(document)
    orders = [
        written[n] if entry.as_written else entry.order
        for n, entry in enumerate(contents.orders)
        if entry.order is not None
    ]
    played = {"dice": contents.dice, "orders": orders, "digest": str(contents.digest)}
    data = {"format": SAVE_FORMAT} | setting_of(document) | played
    head = json.dumps(data, indent=2, ensure_ascii=False).removesuffix("\n}")
    record = ",\n    ".join(map(json_line, contents.record))
    return f'{head},\n  "record": [\n    {record}\n  ]\n}}\n'


class YamlSaveWriter:
    """Writes any game played from one scenario.

    The scenario is rewritten only once, with blanks to fill, since a game is kept at every order.
    """

    def __init__(self, document: Document) -> None:
        written = _written_orders(document)
        self._was_a_save = document.get("digest") is not None
        self._newline = "\r\n" if "\r\n" in document.text else "\n"
        self._dash = ""
        self._entries: list[tuple[list[str], list[str]]] = []
        """For each of the file's orders, the comments above it and its own lines."""
        if document.composed:
            lines = lines_of(document.text.rstrip("\r\n"))
            self._take_orders(lines, document, len(written))
            document = parse("\n".join([*lines, ""]).encode(), document.name)
        blanks = dict.fromkeys(_WRITTEN_BY_A_SAVE, _BLANK)
        self._lines = lines_of(rewritten(document, setting_of(document) | blanks))
        if not self._entries:
            margin = next(found[1] for found in map(_BLANK_LINE.fullmatch, self._lines) if found)
            self._dash = f"{margin}  - "
            self._entries = [([], [self._dash + order_text(order)]) for order in written]

    def text(self, contents: SaveContents) -> str:
        """A save as YAML. A scenario in which nothing has been played is left as a scenario."""
        is_a_save = bool(contents.orders) or self._was_a_save
        lines: list[str] = []
        for line in self._lines:
            if not (blank := _BLANK_LINE.fullmatch(line)):
                lines.append(line)
                continue
            margin, key, comment = blank.groups()
            head, filled = f"{margin}{key}:", []
            if key == "format":
                filled = [f"{head} {SAVE_FORMAT if is_a_save else FORMAT}"]
            elif key == "dice" and contents.dice:
                filled = list(field_lines(key, contents.dice, len(margin)))
            elif key == "orders" and is_a_save:
                filled = [head, *self._order_lines(contents.orders)]
            elif key == "digest" and is_a_save:
                filled = [f"{head} {contents.digest}"]
            elif key == "record" and is_a_save:
                filled = [head, *(f"{margin}  - {json_line(entry)}" for entry in contents.record)]
            if filled:
                lines += [filled[0] + comment, *filled[1:]]
            elif comment:
                lines.append(margin + comment.strip())
        return self._newline.join(lines)

    def _order_lines(self, orders: Sequence[SavedOrder]) -> Iterator[str]:
        for n, entry in enumerate(orders):
            above, own = self._entries[n] if n < len(self._entries) else ([], [])
            yield from above
            if entry.as_written:
                yield from own
                continue
            if entry.why or any(map(comment_in, own)):
                label = f"{' ' * indent_of(tidy(self._dash))}# {entry.why or 'taken back'}:"
                yield from (f"{label} {line.strip()}" for line in own if line.strip())
            if entry.order is not None:
                yield self._dash + order_text(entry.order)

    def _take_orders(self, lines: list[str], document: Document, count: int) -> None:
        """Take the orders out of a file's lines, if each has lines that can stand alone."""
        assert document.composed is not None
        spans = entries_in([tidy(line) for line in lines])
        if not spans or len(spans) != count:
            return
        top, end = document.composed.inside["orders"].line, spans[-1].stop
        following = next((line for line in map(tidy, lines[end:]) if is_content(line)), "")
        if following.lstrip().startswith((",", "}", "]")) or any(
            _ANCHOR_OR_ALIAS.search(line.partition("#")[0]) for line in lines[top:end]
        ):
            return
        self._dash = lines[spans[0].start].partition("-")[0] + "- "
        for above, span in zip([top, *(span.stop for span in spans)], spans, strict=False):
            self._entries.append((lines[above : span.start], lines[span.start : span.stop]))
        del lines[top:end]


def _written_orders(document: Document) -> list[Any]:
    return list(order_list(document.get("orders") or []))
