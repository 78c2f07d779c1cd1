"""An army list, as a system sees it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from drillbook.words import fold

_BASE = re.compile(
    r"\b([1-9]\d{1,2})(?!\d)(?: ?(?:mm)? ?[x×*] ?([1-9]\d{1,2}))?|Ø([1-9]\d{1,2})", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Selection:
    """One entry of a BattleScribe or New Recruit list, with the entries nested in it."""

    name: str

    kind: str = "unit"
    """What the list calls it: `unit`, `model`, `upgrade`, `mount` or `crew`."""

    number: int = 1
    """How many there are in all, and not for each of its parent's."""

    profiles: Mapping[str, Mapping[str, str]] = field(default_factory=dict, hash=False)
    """Its own profiles by name: characteristics as written, under lower-case keys.

    The key `profile` holds the list's word for the sort of profile, such as `Weapon`.
    """

    labels: Sequence[str] = ()
    """The names of its own categories and rules."""

    parts: Sequence[Selection] = ()

    def walk(self) -> Iterator[Selection]:
        """It, and everything nested in it."""
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def size(self) -> int:
        """How many models it has. One with no `model` entry, such as a character, is its own."""
        return self.number if self.kind == "model" else _models_in(self) or self.number

    @property
    def base(self) -> str | None:
        """The largest base given in it, such as `25x50mm`, since a mount's replaces its rider's."""
        lines = [line for each in self.walk() for line in each.profiles.values()]
        sizes = [_BASE.search(line.get("base size") or line.get("base") or "") for line in lines]
        found = [[int(n) for n in size.groups() if n] for size in sizes if size]
        if not found:
            return None
        return "x".join(map(str, max(found, key=lambda size: size[0] * size[-1]))) + "mm"

    def lines(self, *keys: str) -> dict[str, Mapping[str, str]]:
        """The profiles, its own and then nested, that have any of these characteristics."""
        found: dict[str, Mapping[str, str]] = {}
        for each in self.walk():
            for name, line in each.profiles.items():
                if any(key in line for key in keys):
                    found.setdefault(name, line)
        return found

    def mover(self, *keys: str) -> tuple[str, str]:
        """The profile whose move, under one of these keys, is the unit's; and why, if in doubt.

        That is the mount's, if there is one. What an upgrade adds to a unit of several models, such
        as a champion, never sets its pace. Raises `LookupError` if no profile has a move.
        """
        owner: dict[str, Selection] = {}
        pace: dict[str, float] = {}
        for each in self.walk():
            for name, line in each.profiles.items():
                move = next((line[key] for key in keys if key in line), "")
                if name not in owner and re.search(r"\d", move):
                    owner[name], pace[name] = each, _pace(move)
        if not (names := list(owner)):
            raise LookupError(f"{self.name} has no move")
        size = self.size
        own = [n for n in names if owner[n].kind != "upgrade" or owner[n].number >= size]
        own = own or names
        if mounts := [name for name in own if owner[name].kind == "mount"]:
            chosen, why = mounts[0], "its mount"
        elif size == 1 and owner[own[-1]].kind == "upgrade" and len(own) > 1:
            chosen, why = own[-1], "taken to be its mount"
        elif len({id(owner[name]) for name in own if owner[name].kind == "model"}) > 1:
            chosen, why = min(own, key=pace.__getitem__), "its slowest model"
        else:
            chosen, why = max(own, key=pace.__getitem__), "taken to be its mount"
            why = why if len({pace[name] for name in own}) > 1 else ""
        return chosen, why if why.endswith("mount") or len(set(pace.values())) > 1 else ""

    def has(self, pattern: str) -> bool:
        """Whether a lower-case pattern starts a name, label or profile's name, here or nested."""
        match = re.compile(rf"(?:{pattern})\b").match
        return any(
            match(fold(text))
            for each in self.walk()
            for text in (each.name, *each.labels, *each.profiles)
        )


def _models_in(selection: Selection) -> int:
    return sum(
        part.number if part.kind == "model" else _models_in(part) for part in selection.parts
    )


def _pace(move: str) -> float:
    """A move as a figure to compare: its first number, or the average of its dice."""
    found = re.search(r"(\d?)d6|\d{1,4}", move.lower())
    assert found is not None
    return float(found[0]) if found[1] is None else 3.5 * int(found[1] or 1)
