"""Plain data, within the limits, from YAML or from Python's own containers."""

from __future__ import annotations

import numbers
import re
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, NoReturn

from drillbook import limits
from drillbook.errors import Fault, InputError
from drillbook.model.schema import key_of
from drillbook.scenario.text import not_text

Where = Sequence[str | int]
"""The keys and indexes that lead to a value."""

_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d{0,20}[1-9])?", re.ASCII)
_CURLY = re.compile(r"[“„]([^“”]+)[”“]|‘([^‘’]+)’")
_TOO_DEEP = f"lists and mappings may be nested at most {limits.NESTING} deep"
_TOO_MANY = f"a file may hold at most {limits.VALUES:,} values"


@dataclass(slots=True)
class Node:
    """A value, its line, and the nodes inside it by index or by `key_of` their key."""

    data: Any
    line: int
    inside: dict[str | int, Node] = field(default_factory=dict)
    size: int = 1
    height: int = 0


class LimitError(ValueError):
    """Some data is past a limit, or is not plain."""

    def __init__(self, message: str, where: Where) -> None:
        super().__init__(message)
        self.where = where


def check_count(count: int, name: str) -> None:
    """Refuse a text before it is parsed, by a count of its lines, commas or brackets."""
    if count > limits.VALUES:
        raise InputError(Fault(f"{_TOO_MANY}, and as many lines", name))


def _too_long(key: object, length: int) -> str:
    most = limits.LISTS.get(str(key), limits.VALUES)
    return f"{key!r} may list at most {most:,}" if length > most else ""


def plain(data: Any) -> Any:
    """A copy of some data as dicts, lists, text and numbers. Raises `LimitError`."""
    left = limits.VALUES

    def copy(value: Any, where: tuple[str | int, ...]) -> Any:
        nonlocal left
        if (left := left - 1) < 0 or len(where) > limits.NESTING:
            raise LimitError(_TOO_MANY if left < 0 else _TOO_DEEP, where[:1])
        if isinstance(value, str):
            if why := not_text(value):
                raise LimitError(why, where)
            return str(value)
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, numbers.Real):
            return int(value) if isinstance(value, numbers.Integral) else float(value)
        if isinstance(value, Mapping):
            return {copy(str(k), where): copy(v, (*where, str(k))) for k, v in value.items()}
        if not isinstance(value, list | tuple | Set):
            raise LimitError(f"a {type(value).__name__} cannot be written in a file", where)
        if where and (why := _too_long(key_of(where[-1]), len(value))):
            raise LimitError(why, where)
        if where == ("record",):
            # It grows with the game, so each entry has the limit to itself.
            return [plain(entry) for entry in value]
        items = sorted(value, key=str) if isinstance(value, Set) else value
        return [copy(item, (*where, n)) for n, item in enumerate(items)]

    return copy(data, ())


class NodeBuilder:
    """Builds nodes from YAML's events, so that a limit stops the reading where it is passed.

    Scalars stay text unless nothing is lost, so a unit may be called `No` or `007`. `extracted` are
    the values that were read ahead of YAML, by line.
    """

    def __init__(self, text: str, name: str, extracted: Mapping[int, Any]) -> None:
        from ruamel.yaml import YAML

        self.name, self.extracted = name, extracted
        self.events: Iterator[Any] = YAML(typ="safe", pure=True).parse(text)
        self.faults: list[Fault] = []
        self.anchors: dict[str, Node] = {}
        self.values = self.aliases = 0

    def root(self) -> Node:
        """The file's one document. Raises `InputError`, or ruamel's errors for bad syntax."""
        root = Node(None, 1)
        for event in self.events:
            if _kind(event) == "DocumentStart":
                node = self._node(next(self.events), "", 0)
                if root.data is None:
                    root = node
                elif node.data is not None:
                    self._refuse("a file holds one scenario, and `---` starts another", event)
        return root

    def _refuse(self, message: str, event: Any) -> NoReturn:
        raise InputError(*self.faults, Fault(message, self.name, event.start_mark.line + 1))

    def _node(self, event: Any, key: str, depth: int) -> Node:
        kind, line = _kind(event), event.start_mark.line + 1
        if kind == "Alias":
            return self._alias(event, depth)
        self.values += 1
        if depth > limits.NESTING or self.values > limits.VALUES:
            self._refuse(_TOO_DEEP if depth > limits.NESTING else _TOO_MANY, event)
        if event.tag and not re.search(r":(str|int|float|bool|map|seq)$", event.tag):
            self._refuse("a scenario has no YAML tags: put what starts with ! in quotes", event)
        before, node = self.values, Node(None, line)
        if kind == "Scalar":
            node.data = self._scalar(event, line)
        elif kind == "SequenceStart":
            self._sequence(node, key, depth, flow=event.flow_style)
        else:
            self._mapping(node, depth, flow=event.flow_style)
        node.size += self.values - before
        node.height = max((each.height + 1 for each in node.inside.values()), default=0)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def _alias(self, event: Any, depth: int) -> Node:
        if (node := self.anchors.get(event.anchor)) is None:
            self._refuse(f"nothing before *{event.anchor} is anchored as &{event.anchor}", event)
        self.values += node.size
        self.aliases += 1
        if self.values > limits.VALUES:
            self._refuse(f"{_TOO_MANY}, and its aliases stand for more", event)
        if self.aliases > limits.ALIASES:
            self._refuse(f"a file may use at most {limits.ALIASES:,} aliases", event)
        if depth + node.height > limits.NESTING:
            self._refuse(_TOO_DEEP, event)
        return Node(node.data, event.start_mark.line + 1, node.inside, node.size, node.height)

    def _scalar(self, event: Any, line: int) -> Any:
        text = event.value or self.extracted.get(line, "")
        if not isinstance(text, str):
            return text
        if event.style == '"' and not text.isascii():
            # JSON writes a character beyond U+FFFF as two escapes, which YAML leaves apart.
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        if why := not_text(text):
            self._refuse(why, event)
        # A long text counts for more, or aliases of it would be a way round the limit.
        self.values += len(text) // 100
        if event.style or (event.tag or "").endswith("str"):
            return text
        return _unquoted(text)

    def _sequence(self, node: Node, key: str, depth: int, *, flow: bool) -> None:
        items: list[Node] = []
        events: list[Any] = []
        while _kind(event := next(self.events)) != "SequenceEnd":
            items.append(self._node(event, "", depth + 1))
            events += [event] if len(items) < 6 else []
            if why := _too_long(key, len(items)):
                self._refuse(why, event)
        if flow and len(items) in (3, 4) and key in ("", "at", "size", "base", "body", "table"):
            items = _as_two_numbers(items, events)
        node.data, node.inside = [item.data for item in items], dict(enumerate(items))

    def _mapping(self, node: Node, depth: int, *, flow: bool) -> None:
        node.data = {}
        merged: list[Node] = []
        last: tuple[str, Any] | None = None
        while _kind(event := next(self.events)) != "MappingEnd":
            if _kind(event) != "Scalar":
                self._refuse("a key must be plain text: is a quote or a colon missing?", event)
            read = self._node(event, "", depth + 1).data
            written = read if isinstance(read, str) else event.value
            key, start = key_of(written), next(self.events)
            value = self._node(start, key, depth + 1)
            if flow and last and value.data is None and _is_decimal_comma(last[1], event):
                node.data[last[0]] = f"{last[1].value},{event.value}"
            elif written == "<<" and not event.style:
                merged += value.inside.values() if isinstance(value.data, list) else [value]
            elif key in node.inside:
                message = f"{written!r} is given twice: see line {node.inside[key].line}"
                self.faults.append(Fault(message, self.name, event.start_mark.line + 1))
                if len(self.faults) > limits.FAULTS:
                    raise InputError(*self.faults)
            else:
                node.data[written] = value.data
                line = event.start_mark.line + 1
                node.inside[key] = Node(value.data, line, value.inside, value.size, value.height)
            last = (written, start) if written in node.data else None
        for other in merged:
            if not isinstance(other.data, dict):
                self._refuse("`<<` takes a mapping, such as an alias of one", event)
            for written, data in other.data.items():
                if (key := key_of(written)) not in node.inside:
                    node.data[written], node.inside[key] = data, other.inside[key]


def _kind(event: Any) -> str:
    return type(event).__name__.removesuffix("Event")


def _unquoted(text: str) -> Any:
    if text in ("", "~", "null"):
        return None
    if text in ("true", "false"):
        return text == "true"
    if _NUMBER.fullmatch(text) and text != "-0":
        return float(text) if "." in text else int(text)
    curly = _CURLY.fullmatch(text)
    return curly[1] or curly[2] if curly else text


def _is_decimal_comma(first: Any, second: Any) -> bool:
    """Whether YAML cut a number at its decimal comma, which has no space after it."""
    return bool(
        all(_kind(event) == "Scalar" and not event.style for event in (first, second))
        and first.end_mark.index + 1 == second.start_mark.index
        and re.search(r"(?<![\d.])\d+$", first.value[-20:])
        and re.match(r"\d", second.value)
    )


def _as_two_numbers(items: list[Node], events: list[Any]) -> list[Node]:
    """`[20,5, 10]` as two numbers. Any list that its spaces do not make a pair is left alone."""
    pair: list[Node] = []
    n = 0
    while n < len(items):
        joined = n + 1 < len(items) and _is_decimal_comma(events[n], events[n + 1])
        if joined and n + 2 < len(items) and _is_decimal_comma(events[n + 1], events[n + 2]):
            return items
        text = f"{events[n].value},{events[n + 1].value}" if joined else ""
        pair.append(Node(text, items[n].line) if joined else items[n])
        n += 1 + joined
    return pair if len(pair) == 2 else items
