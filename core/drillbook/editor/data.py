"""Scenario data as it is edited. Nothing is changed in place, so old versions stay whole."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import Any, Literal, NamedTuple

from drillbook.scenario.documents import Where
from drillbook.words import fold

Data = dict[str, Any]
Kind = Literal["units", "terrain"]

KINDS: tuple[Kind, ...] = ("units", "terrain")
SIDES = ("blue", "red")

_PLAYED = ("orders", "expect", "digest", "dice", "record")


class ItemRef(NamedTuple):
    """A unit or a piece of terrain by its number, or a `part` of it: a model or a corner."""

    kind: Kind
    n: int
    part: int | None = None

    @property
    def whole(self) -> ItemRef:
        return ItemRef(self.kind, self.n)

    @property
    def where(self) -> tuple[Kind, int]:
        return (self.kind, self.n)


class Edit(NamedTuple):
    """Changed data, and what in it the change was about."""

    data: Data
    ref: ItemRef | None = None


def get(data: Any, where: Where) -> Any:
    """The value that some keys and indexes lead to, or None."""
    for key in where:
        if isinstance(key, int):
            data = data[key] if isinstance(data, list) and key < len(data) else None
        else:
            data = data.get(key) if isinstance(data, dict) else None
    return data


def put(data: Any, where: Where, value: Any) -> Any:
    """A copy with another value. None removes it, and any list or mapping that is left empty."""
    if not where:
        return value
    key, inner = where[0], put(get(data, where[:1]), where[1:], value)
    if isinstance(key, int):
        items = data if isinstance(data, list) else []
        return [*items[:key], *([] if inner is None else [inner]), *items[key + 1 :]]
    pairs = {**(data if isinstance(data, dict) else {}), key: inner}
    if inner is None or inner in ([], {}):
        del pairs[key]
    return pairs


def changed(entry: Data, **values: Any) -> Data:
    """An entry with other values, and without those that are None."""
    return {key: value for key, value in (entry | values).items() if value is not None}


def rounded(number: float) -> float:
    """A length or an angle as it is written."""
    rounded = round(number, 3)
    return int(rounded) if rounded == int(rounded) else rounded


def round_point(point: Sequence[float]) -> list[float]:
    """A place as it is written."""
    return [rounded(point[0]), rounded(point[1])]


def fresh_name(name: str, taken: Iterable[str]) -> str:
    """A name, numbered if it is taken."""
    used, stem = {fold(each) for each in taken}, re.sub(r" \d+$", "", name)
    names = chain([name], (f"{stem} {n}" for n in count(2)))
    return next(each for each in names if fold(each) not in used)


def side_of(entry: Data) -> str:
    """A unit's side, as sides are compared."""
    return fold(str(entry.get("side") or ""))


def sides_of(data: Data) -> list[str]:
    """The sides in the order of their turns, made up to two."""
    named: dict[str, str] = {}
    for entry in data.get("units") or ():
        if side_of(entry):
            named.setdefault(side_of(entry), " ".join(str(entry["side"]).split()))
    sides = list(named.values())
    if list(named) == [SIDES[1]]:
        return [SIDES[0], *sides]
    return [*sides, *SIDES[len(sides) :]]


def in_turn_order(edit: Edit, sides: Sequence[str]) -> Edit:
    """An edit with its units sorted by side, if their order would otherwise change the turns."""
    units, ranks = edit.data.get("units") or [], {fold(side): n for n, side in enumerate(sides)}
    turns = [ranks.get(side_of(entry), len(ranks)) for entry in units]
    if list(dict.fromkeys(turns)) == sorted(set(turns)):
        return edit
    order, ref = sorted(range(len(units)), key=turns.__getitem__), edit.ref
    if ref and ref.kind == "units":
        ref = ref._replace(n=order.index(ref.n))
    return Edit(edit.data | {"units": [units[n] for n in order]}, ref)


def without_orders(data: Data) -> Data:
    """A scenario without its orders, their dice, and what was expected of them."""
    return {key: value for key, value in data.items() if key not in _PLAYED}
