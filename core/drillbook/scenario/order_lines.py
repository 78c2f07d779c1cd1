"""Finding the orders in a file before YAML does.

YAML misreads an order that has no quotes round it: as a mapping, as a list cut at its commas, or
as a syntax error if it starts with a quoted name. So each is taken from its line as written.
The lines of a save's record are taken too, since JSON reads them a hundred times as quickly.
"""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from drillbook.scenario.text import indent_of, is_content
from drillbook.scenario.yaml_loader import plain

_DASH = re.compile(r" *-(?: +|$)")
_FIELD = re.compile(r"""["']?(order|refused|spent|rolled)["']? *:(?: +|$)""", re.IGNORECASE)
_FLOW_FIELD = re.compile(r"""[{,] *["']?(order|refused|spent|rolled)["']? *: *""", re.IGNORECASE)
_STRAY_KEY = re.compile(r", *[\w-]+: ")
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'""")
_LEFT_TO_YAML = re.compile(r"[|>][-+\d]*$|\*\S+$|[&!]\S|\{|$")
_WRAPPED = re.compile(r"""[“„]([^“”]+)[”“]|‘([^‘]+)’|"([^"]+)"|'([^']+)'|\[([^\[\]]+)\]""")
# A `#` starts no comment inside a quoted name, or in a name such as `Squad #2`.
_NAME_OR_COMMENT = re.compile(r"""(?<!\S)(?:"[^"]{1,200}"|“[^”]{1,200}”|(#(?!\d+\b)))""")


def entries_in(lines: Sequence[str], key: str = "orders") -> list[range]:
    """The lines of each entry in a top-level list, if it is written one under another."""
    heading = re.compile(rf""" *["']?{key}["']? *:(?: +#.*| *)""", re.IGNORECASE)
    content = [n for n, line in enumerate(lines) if is_content(line) and line[0] != "%"]
    content = [n for n in content if not lines[n].startswith("---")]
    root = indent_of(lines[content[0]]) if content else 0
    keys = (at for at, n in enumerate(content) if heading.fullmatch(lines[n]))
    start = next((at for at in keys if indent_of(lines[content[at]]) == root), len(content))
    entries: list[range] = []
    for n in content[start + 1 :]:
        indent, first = indent_of(lines[n]), lines[entries[0].start if entries else n]
        if indent == indent_of(first) >= root and _DASH.match(lines[n]):
            entries.append(range(n, n + 1))
        elif entries and indent > indent_of(first):
            entries[-1] = range(entries[-1].start, n + 1)
        else:
            break
    return entries


def extract_orders(lines: list[str]) -> dict[int, str]:
    """Make the orders in some lines safe for YAML, in place.

    Those that are plain text are returned by line number, and leave an empty string behind,
    which also spares a long save most of its parsing.
    """
    extracted = {}
    for entry in entries_in(lines):
        numbers = [n for n in entry if is_content(lines[n])]
        first = numbers[0]
        start = _dash_width(lines[first])
        head = lines[first][start:].rstrip()
        if head.startswith("{") and len(numbers) == 1:
            lines[first] = lines[first][:start] + _quote_flow_entry(head)
        elif _FIELD.match(head) or not _uncommented(head):
            for n in numbers:
                lines[n] = _quote_block_field(lines[n])
        elif (order := _order_as_meant(head, [lines[n] for n in numbers[1:]])) is not None:
            extracted[first + 1] = order
            lines[first] = lines[first][:start] + '""'
            for n in numbers[1:]:
                lines[n] = ""
    return extracted


def extract_record(lines: list[str]) -> dict[int, Any]:
    """The same for each entry of a save's record that is still a line of JSON."""
    extracted = {}
    for entry in entries_in(lines, "record"):
        line = lines[entry.start]
        with suppress(ValueError, RecursionError):
            if len(entry) == 1 and isinstance(data := json.loads(line[_dash_width(line) :]), dict):
                extracted[entry.start + 1] = plain(data)
                lines[entry.start] = line[: _dash_width(line)] + '""'
    return extracted


def comment_in(line: str) -> str:
    """The comment at the end of a line, with its `#`, or nothing."""
    if "#" not in line:
        return ""
    bare = re.sub(rf"(?<![^\s\[{{,])(?:{_QUOTED.pattern})", lambda m: "_" * len(m[0]), line)
    found = re.search(r"(?<!\S)#", bare)
    return line[found.start() :] if found else ""


def _dash_width(line: str) -> int:
    dash = _DASH.match(line)
    return dash.end() if dash else indent_of(line)


def _uncommented(text: str) -> str:
    found = (m.start() for m in _NAME_OR_COMMENT.finditer(text) if m[1]) if "#" in text else ()
    return text[: next(iter(found), None)].strip()


def _unwrapped(text: str) -> str:
    wrapped = _WRAPPED.fullmatch(text)
    return wrapped[wrapped.lastindex or 0] if wrapped else text


def _order_as_meant(head: str, more: Sequence[str] = ()) -> str | None:
    """An order as it was meant, or None if YAML will read it rightly or say what is wrong."""
    if quoted := _QUOTED.match(head):
        after = head[quoted.end() :]
        if not _uncommented(after):
            simple = head[0] == '"' and "\\" not in quoted[0] and not more
            return quoted[0][1:-1] if simple else None
        if after.startswith(":"):
            head = quoted[0][1:-1] + after
        elif head.startswith('""') and (whole := _uncommented(head)).endswith('"'):
            head = whole[1:-1]
    elif head[:1] in "\"'" or _LEFT_TO_YAML.match(_uncommented(head)):
        return None
    pieces = [_uncommented(head)]
    for line in more:
        if _DASH.match(line) and not pieces[-1].endswith((":", ",")):
            pieces[-1] += ","
        pieces.append(_uncommented(line[_dash_width(line) :]))
    text = _unwrapped(" ".join(pieces))
    start, colon, steps = text.partition(": ")
    listed = steps.strip()[:1] == "[" or " " in steps.strip()
    return start + colon + _unwrapped(steps.strip()) if listed else text


def _quote_block_field(line: str) -> str:
    """A line of an entry such as `order: spears march: forward 2`, with the order quoted."""
    field = _FIELD.match(line, _dash_width(line))
    if (
        field
        and field[1].lower() == "order"
        and (order := _order_as_meant(line[field.end() :].strip()))
    ):
        return line[: field.end()] + json.dumps(order, ensure_ascii=False)
    return line


def _quote_flow_entry(head: str) -> str:
    """An entry such as `{order: spears march: forward 2, wheel left 9, spent: 3}`, likewise."""
    text = _uncommented(head)
    fields = list(_FLOW_FIELD.finditer(text))
    ends = [*(field.start() for field in fields[1:]), len(text) - 1]
    for field, end in zip(fields, ends, strict=False):
        written = text[field.end() : end].strip()
        quoted = _QUOTED.match(written)
        if field[1].lower() != "order" or (quoted and written[quoted.end() :].lstrip()[:1] in ","):
            continue
        # A misspelt key after the order is left for the schema to name.
        stray = _STRAY_KEY.search(written)
        cut = stray.start() if stray else len(written)
        if text.endswith("}") and (order := _order_as_meant(written[:cut])):
            safe = json.dumps(order, ensure_ascii=False)
            return text[: field.end()] + safe + written[cut:] + text[end:]
        break
    return head
