"""An army list, as a system sees it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from drillbook.words import fold

_BASE = re.compile(
    r"\b([1-9]\d{1,2})(?!\d)(?: ?(?:mm)? ?[x×*] ?([1-9]\d{1,2}))?|Ø([1-9]\d{1,2})", re.IGNORECASE
)
_MOUNTS = (
    r"\w*(horse|steed|hawk|saur|beast|mammoth|wheel|shrine)|mount|pony|stallion|destrier|charger"
    r"|nightmare|camel|elk|stag|boar|tusker|wolf|spider|raptor|cold one|aurochs|rhino\w?|eagle"
    r"|pegasus|unicorn|(hippo)?gr[iy](ff|ph)\w*|manticore|chimera|wyvern|dragon|kraken|behemoth"
    r"|juggernaut|disc|chariot|wagon|altar|throne|dais|platform|litter|palanquin|shield bearers"
    r"|great bull|bull(?= of)"
)
_MOUNT = re.compile(rf"mount ?[:-]|((?!\b(of|the|with)\b).)*?\b({_MOUNTS})s?($| of | with | ?[(,])")
_MOUNT_SPEEDS = (7, 12)
"""An upgrade that moves this fast is no champion on foot, and no slip such as 55 for 5."""


def names_mount(name: str) -> bool:
    """Whether a name is that of something ridden: `War Horse`, but not `Banner of the Horse`."""
    return bool(_MOUNT.match(fold(name)))


def is_alike(name: str, other: str) -> bool:
    """Whether two names share the start of a word, as `Spearman` and `Town Spearmen` do."""
    first, second = ({word[:4] for word in re.findall(r"\w{3,}", fold(n))} for n in (name, other))
    return bool(first & second)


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

    rules: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The wording of its own rules, by name."""

    points: int = 0
    """What it costs, without the entries nested in it. 0 if the list does not say."""

    group: str = ""
    """The heading that it was chosen under, after any outer ones and `::`, if the list says."""

    def walk(self) -> Iterator[Selection]:
        """It, and everything nested in it."""
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def size(self) -> int:
        """How many models it has. One with no `model` entry, such as a character, is its own."""
        if self.kind == "model":
            return self.number
        return _models_in(self) or _models_as_upgrades(self) or self.number

    @property
    def mount(self) -> Selection | None:
        """The entry that it rides, as far as its kind, its name or its sort of profile tells."""
        own_sorts = _sorts_of_profile(self) if self.size == 1 else set()
        found = [
            each
            for part in self.parts
            for each in part.walk()
            if each.kind == "mount"
            or (each.kind != "model" and names_mount(each.name))
            or (each.kind == "upgrade" and own_sorts & _sorts_of_profile(each))
        ]
        return max(
            found, key=lambda each: (each.kind == "mount", bool(each.profiles)), default=None
        )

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

        That is the mount's, if there is one, even as an upgrade taken once. Anything else that
        an upgrade adds to several models, such as a champion, never sets their pace.
        Raises `LookupError` if no profile has a move.
        """
        movers = _movers(self, keys)
        if not movers:
            raise LookupError(f"{self.name} has no move")
        chosen, why = _pace_setter(self, movers)
        speeds_differ = len({each.speed for each in movers}) > 1
        return chosen.name, why if why.endswith("mount") or speeds_differ else ""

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


def _models_as_upgrades(unit: Selection) -> int:
    """Some lists call the troops of `Winged Lancers` an upgrade, `Winged Lancer`."""
    troops = (
        part.number
        for part in unit.parts
        if part.kind == "upgrade"
        and part.number > unit.number
        and (fold(part.name) == "models" or fold(part.name)[:-2] in fold(unit.name))
    )
    return max(troops, default=0)


def _sorts_of_profile(entry: Selection) -> set[str]:
    return {line["profile"] for line in entry.profiles.values() if line.get("profile")}


class _Mover(NamedTuple):
    """A profile that has a move, and the entry that holds it."""

    name: str
    entry: Selection
    speed: float
    """Its first number, or the average of its dice."""

    random: bool

    @property
    def named_as_mount(self) -> bool:
        upgrade = self.entry.kind == "upgrade" and len(self.entry.profiles) == 1
        return names_mount(self.name) or (upgrade and names_mount(self.entry.name))


def _movers(unit: Selection, keys: Sequence[str]) -> list[_Mover]:
    found: dict[str, _Mover] = {}
    for entry in unit.walk():
        for name, line in entry.profiles.items():
            written = next((line[key] for key in keys if key in line), "")
            # Some lists write 2D6 as 2-12.
            if move := re.search(r"(\d?)(?:d6|(?<=\d)-\d+)|\d{1,4}", written.lower()):
                random = move[1] is not None
                speed = 3.5 * int(move[1] or 1) if random else float(move[0])
                found.setdefault(name, _Mover(name, entry, speed, random))
    return list(found.values())


def _pace_setter(unit: Selection, movers: Sequence[_Mover]) -> tuple[_Mover, str]:
    """The profile that sets a unit's pace, and why."""
    if mounts := [each for each in movers if each.entry.kind == "mount"]:
        return mounts[0], "its mount"
    upgrades = [each for each in movers if each.entry.kind == "upgrade" and each.entry is not unit]
    size = unit.size
    for_all = [each for each in upgrades if each.entry.number == size or each.named_as_mount]
    if size == 1 and for_all and movers[0].entry is not for_all[-1].entry:
        named = [each for each in reversed(movers[1:]) if each.named_as_mount]
        return _fastest(named) if named else for_all[-1], "taken to be its mount"
    troops = [each for each in movers if each not in upgrades or each.entry.number == size]
    troops = troops or list(movers)
    if mounts := [each for each in upgrades if _carries(each, troops)]:
        return _fastest(mounts), "taken to be its mount"
    if len({id(each.entry) for each in troops if each.entry.kind == "model"}) > 1:
        return min(troops, key=lambda each: each.speed), "its slowest model"
    named = [each for each in troops if each.named_as_mount]
    if len({each.speed for each in troops}) == 1 and len(named) in (0, len(troops)):
        return troops[0], ""
    return _fastest(named or troops), "taken to be its mount"


def _carries(upgrade: _Mover, troops: Sequence[_Mover]) -> bool:
    """Whether an upgrade taken once is a whole regiment's mount, and not a model among them."""
    if upgrade.entry.number > 1 or upgrade.random or any(each.named_as_mount for each in troops):
        return False
    swift = _MOUNT_SPEEDS[0] <= upgrade.speed <= _MOUNT_SPEEDS[1]
    return upgrade.named_as_mount or (swift and upgrade.speed > _fastest(troops).speed)


def _fastest(movers: Sequence[_Mover]) -> _Mover:
    return max(movers, key=lambda each: each.speed)
