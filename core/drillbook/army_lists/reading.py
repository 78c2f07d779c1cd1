"""An army list as the selections that a system maps to units."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from drillbook import limits
from drillbook.army_lists.formats import text_of, tree_of
from drillbook.army_lists.plain_text import read_plain_text
from drillbook.errors import Fault, InputError
from drillbook.model.selection import Selection
from drillbook.scenario.text import CONTROL, read_capped, tidy
from drillbook.words import fold

Element = dict[str, Any]

_LONGEST_TEXT = 300
_LONGEST_RULE = 2_000


@dataclass(frozen=True, slots=True)
class Roster:
    """An army list. `game` is what it says that it was written for."""

    name: str
    game: str
    file: str
    selections: tuple[Selection, ...]
    notes: tuple[str, ...] = ()
    """What could not be read."""


def read_roster(source: str | Path) -> Roster:
    """Read a file, or `-` for standard input. Raises `InputError`."""
    return parse_roster(read_bytes(source), "standard input" if source == "-" else str(source))


def read_bytes(source: str | Path) -> bytes:
    """All of a file, or of standard input for `-`."""
    if source == "-":
        return read_capped(sys.stdin.buffer, "standard input")
    try:
        with Path(source).expanduser().open("rb") as file:
            return read_capped(file, str(source))
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        why = getattr(error, "strerror", None) or str(error)
        raise InputError(Fault(why, str(source))) from error


def parse_roster(raw: bytes, file: str) -> Roster:
    """A list from a file's bytes."""
    text, stem = text_of(raw, file), _text(Path(file).name.partition(".")[0])
    data = tree_of(text, file)
    if data is None:
        title, selections, notes = read_plain_text(text, file)
        return Roster(title or stem, "", file, selections, notes)
    tree = data.get("roster", data)
    if "catalogue" in data or "gameSystem" in data:
        why = "this is a catalogue, and not an army list: it can fill your unit book"
        raise InputError(Fault(why, file))
    if not isinstance(tree, dict) or "forces" not in tree:
        why = "this is not an army list: export it as .ros, .rosz, JSON or text"
        raise InputError(Fault(f"{why} from BattleScribe or New Recruit", file))
    name, game = _text(tree.get("name")) or stem, _text(tree.get("gameSystemName"))
    return Roster(name, game, file, selections_of(tree, file))


def selections_of(tree: Element, file: str) -> tuple[Selection, ...]:
    """The entries of all the forces in a list's tree."""
    return tuple(_Reader(file).forces(tree, 0))


class _Reader:
    def __init__(self, file: str) -> None:
        self.file, self.count = file, 0

    def forces(self, element: Element, depth: int) -> Iterator[Selection]:
        for force in children(element, "forces"):
            self._check(depth)
            army = _text(force.get("catalogueName"))
            for each in self._selections(force, depth, top=True):
                yield replace(each, labels=[*each.labels, f"army: {army}"]) if army else each
            yield from self.forces(force, depth + 2)

    def _selections(
        self, element: Element, depth: int, *, top: bool = False
    ) -> Iterator[Selection]:
        for each in children(element, "selections"):
            self._check(depth)
            name = _text(each.get("name")) or "unnamed"
            number = _text(each.get("number", 1))
            if not re.fullmatch(r"\d{1,9}(\.0+)?", number):
                why = f"the number of {name} is {number!r}, which is not a whole number"
                raise InputError(Fault(why, self.file))
            if count := int(float(number)):
                kind, parts = fold(_text(each.get("type"))), self._selections(each, depth + 2)
                own = _text(each.get("customName")) if top else ""
                labels = [*_labels(each), *([name] if own else [])]
                yield Selection(
                    own or name,
                    kind or "upgrade",
                    count,
                    _profiles(each),
                    labels,
                    (*parts,),
                    _rules(each),
                    _points(each),
                    _text(each.get("group")),
                )

    def _check(self, depth: int) -> None:
        self.count += 1
        if depth > limits.NESTING:
            why = f"a list may be nested at most {limits.NESTING} deep"
            raise InputError(Fault(why, self.file))
        if self.count > limits.SELECTIONS:
            why = f"a list may have at most {limits.SELECTIONS:,} selections"
            raise InputError(Fault(why, self.file))


def children(element: Element, key: str) -> list[Element]:
    """The elements listed under a key, whatever else a damaged file has there."""
    found = element.get(key)
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def _text(value: object, longest: int = _LONGEST_TEXT) -> str:
    if not isinstance(value, str | int | float):
        return ""
    return " ".join(CONTROL.sub(" ", tidy(str(value)[:longest])).split())


def _profiles(element: Element) -> dict[str, dict[str, str]]:
    """Profiles that share a name, as a model's often do, are one."""
    profiles: dict[str, dict[str, str]] = {}
    for profile in children(element, "profiles"):
        line = profiles.setdefault(_text(profile.get("name")), {})
        line.setdefault("profile", _text(profile.get("typeName") or profile.get("profileTypeName")))
        for each in children(profile, "characteristics"):
            key, value = fold(_text(each.get("name"))), each.get("value", each.get("$text"))
            line[key] = line.get(key) or _text(value)
    return profiles


def _rules(element: Element) -> dict[str, str]:
    rules = {}
    for rule in children(element, "rules"):
        wording = rule.get("description")
        wording = wording.get("$text") if isinstance(wording, dict) else wording
        rules[_text(rule.get("name"))] = _text(wording, _LONGEST_RULE)
    return rules


def _points(element: Element) -> int:
    for cost in children(element, "costs"):
        whole = re.fullmatch(r"(-?\d{1,6})(\.\d*)?", _text(cost.get("value")))
        if whole and fold(_text(cost.get("name"))) in ("pts", "points"):
            return int(whole[1])
    return 0


def _labels(element: Element) -> Iterator[str]:
    for each in (*children(element, "categories"), *children(element, "rules")):
        yield _text(each.get("name"))
    for line in _profiles(element).values():
        if "weapon" not in fold(line["profile"]):
            for key, value in line.items():
                if key.endswith(("rules", "type")):
                    yield from (word.strip() for word in value.split(",") if word.strip())
