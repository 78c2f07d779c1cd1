"""Scenario data as YAML that a person would be glad to edit."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from drillbook.model.schema import key_of
from drillbook.scenario.yaml_loader import plain

WIDTH = 100

_FIRST_KEYS = ("format", "system", "title", "description", "table", "options", "seed", "mission")
LAST_KEYS = ("terrain", "units", "orders", "expect", "dice", "digest", "record")
_BARE = re.compile(r"[^\W_][\w.+'/()-]*(?: [\w.+'/()-]+)*")
# Other YAML readers take these for truth values, numbers and dates.
_MISREAD = re.compile(
    r"y|n|yes|no|on|off|true|false|null|[\d._-]+(e[-+]?\d+)?|0[box][\da-f_]+", re.IGNORECASE
)
_UNPRINTED = re.compile("[\x7f-\xa0\u2000-\u200b\u2028-\u202f\u3000\ufeff]")


def scenario_text(data: Mapping[str, Any], notes: Sequence[str] = ()) -> str:
    """A scenario as YAML, with its keys in the usual order and any `notes` as comments on top."""
    ranks = {key: n for n, key in enumerate((*_FIRST_KEYS, *LAST_KEYS))}
    pairs = sorted(
        plain(data).items(), key=lambda pair: ranks.get(key_of(pair[0]), len(_FIRST_KEYS))
    )
    lines = [f"# {line}".rstrip() for note in notes for line in note.splitlines()]
    for key, value in pairs:
        if key_of(key) == "orders" and isinstance(value, list):
            lines += [f"{key}:", *(f"  - {order_text(order)}" for order in value)] if value else []
        else:
            lines += field_lines(key, value, 0)
    return "\n".join(lines) + "\n"


def json_line(value: Any) -> str:
    """Text in double quotes, or any other data, as one line that is both JSON and YAML."""
    line = json.dumps(value, ensure_ascii=False)
    return line if line.isascii() else _UNPRINTED.sub(lambda m: f"\\u{ord(m[0]):04x}", line)


def order_text(order: Any) -> str:
    """An entry of `orders`, on one line."""
    return json_line(order) if isinstance(order, str) else _flow(order)


def field_lines(key: str, value: Any, indent: int) -> Iterator[str]:
    """A key and its value: on one line if that fits, and otherwise an item to a line."""
    head, inner = f"{' ' * indent}{_flow(key)}:", " " * (indent + 2)
    line = f"{head} {_flow(value)}"
    entries = isinstance(value, list) and any(isinstance(item, dict) for item in value)
    if not isinstance(value, list | dict) or (len(line) <= WIDTH and not entries):
        yield line
    elif isinstance(value, dict):
        yield head
        for name, item in value.items():
            yield from field_lines(name, item, indent + 2)
    elif entries:
        yield head
        for item in value:
            yield from _entry_lines(item, indent + 2)
    else:
        yield f"{head} ["
        row = inner
        for item in map(_flow, value):
            if len(row) + len(item) >= WIDTH and row != inner:
                yield row.rstrip()
                row = inner
            row += f"{item}, "
        yield row.rstrip(", ") + "]"


def _entry_lines(item: Any, indent: int) -> list[str]:
    line = f"{' ' * indent}- {_flow(item)}"
    if len(line) <= WIDTH or not isinstance(item, dict):
        return [line]
    lines = [line for key, value in item.items() for line in field_lines(key, value, indent + 2)]
    return [f"{' ' * indent}- {lines[0].lstrip()}", *lines[1:]]


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if isinstance(value, str):
        return (
            value if _BARE.fullmatch(value) and not _MISREAD.fullmatch(value) else json_line(value)
        )
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return json.dumps(value)
