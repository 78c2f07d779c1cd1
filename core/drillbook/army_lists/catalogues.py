"""Filling a unit book from the catalogues that a list builder uses (`.cat`, `.gst`, or zipped).

Each entry of a catalogue is made into the smallest unit that a list could hold, by following its
links and taking only the choices that it demands. It is made again with each option that has a
profile, such as a mount. The system reads these as it reads a list. Modifiers are not applied.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from drillbook import limits
from drillbook.army_lists.build_units import UnitBuilder
from drillbook.army_lists.formats import text_of, tree_of
from drillbook.army_lists.notes import GUESS, Notes
from drillbook.army_lists.reading import Element, children, read_bytes, selections_of
from drillbook.army_lists.unit_book import Figures, UnitBook
from drillbook.errors import Fault, InputError
from drillbook.words import counted, listed

_DEEPEST = 6
_MOST_STEPS = 50 * limits.SELECTIONS
_JOINED_LISTS = (
    *("selectionEntries", "selectionEntryGroups", "entryLinks", "constraints"),
    *("profiles", "rules", "infoLinks", "categoryLinks"),
)


def fill_book(book: UnitBook, files: Sequence[str | Path]) -> str:
    """Add what the book lacks, change nothing that it has, and say what was done.

    Links are followed among all the files. Raises `InputError`.
    """
    catalogues = _Catalogues(files)
    found: dict[str, Figures] = {}
    lacking: dict[str, None] = {}
    cautions: Counter[str] = Counter()
    for tree in catalogues.smallest_units():
        builder = UnitBuilder({"system": book.rules.id}, None, notes := Notes())
        for selection in selections_of({"forces": [{"selections": [tree]}]}, catalogues.name):
            for unit in builder.build(selection):
                own, traits = unit.figures[0], unit.entry.get("traits")
                if unit.listed_figures:
                    found.setdefault(own.name, own.known | ({"traits": traits} if traits else {}))
                else:
                    lacking[own.name] = None
        cautions.update(note.partition(": ")[0] for note in notes.sentences()[0])
    if not found:
        why = f"this catalogue has no unit with figures for {book.rules.name}"
        raise InputError(Fault(why, catalogues.name))
    added, differing = {}, []
    for name, figures in found.items():
        kept = book.figures(name)
        if new := {key: value for key, value in figures.items() if key not in kept}:
            added[name] = new
        if any(str(kept[key]) != str(figures[key]) for key in kept.keys() & figures.keys()):
            differing.append(name)
    book.remember(added)
    report = f"Added figures for {counted(len(added), 'unit')} to {book.path}."
    if differing:
        report += f" It keeps its own, which differ, for {listed(differing)}."
    if without := [name for name in lacking if name not in found]:
        report += f" The catalogue has none for {listed(without)}."
    commonest = [note for note, _ in cautions.most_common() if GUESS not in note][:3]
    return " ".join([report, *(f"For some: {note[:1].lower()}{note[1:]}." for note in commonest)])


class _Catalogues:
    """Some catalogues, with everything in them that a link may point at."""

    def __init__(self, files: Sequence[str | Path]) -> None:
        self.name = ", ".join(map(str, files))
        self.roots = [_read_catalogue(file) for file in files]
        self.by_id = {str(each.get("id")): each for each in _elements(self.roots)}
        self.steps = 0

    def smallest_units(self) -> Iterator[Element]:
        """Each entry as a list's selection: with no options, and with each that has a profile."""
        for root in self.roots:
            for entry in self._entries(root, 0):
                yield self._selection(entry, 1, None, 0)
                for option in self._entries(entry, 0):
                    if self._details(option)["profiles"]:
                        yield self._selection(entry, 1, option.get("id"), 0)

    def _selection(self, entry: Element, number: int, option_id: object, depth: int) -> Element:
        chosen = self._demanded(entry, option_id, 0) if depth < _DEEPEST else []
        parts = [self._selection(each, n * number, None, depth + 1) for each, n in chosen]
        named = {"name": entry.get("name"), "type": entry.get("type"), "number": number}
        return named | self._details(entry) | {"selections": parts}

    def _demanded(
        self, parent: Element, option_id: object, depth: int
    ) -> list[tuple[Element, int]]:
        """The entries under an entry or group that must be taken, and how many of each."""
        chosen: list[tuple[Element, int]] = []
        for each in self._inside(parent):
            least = _least(each)
            if "type" in each:
                if least or (option_id and each.get("id") == option_id):
                    chosen.append((each, least or 1))
            elif depth < _DEEPEST:
                taken = self._demanded(each, option_id, depth + 1)
                if least and not taken:
                    default = each.get("defaultSelectionEntryId")
                    offered = sorted(self._entries(each, 0), key=lambda e: e.get("id") != default)
                    taken = [(first, least) for first in offered[:1]]
                chosen += taken
        return chosen

    def _entries(self, parent: Element, depth: int) -> Iterator[Element]:
        """The entries directly under something, or in its groups. A group has no `type`."""
        for each in self._inside(parent):
            if "type" in each:
                yield each
            elif depth < _DEEPEST:
                yield from self._entries(each, depth + 1)

    def _inside(self, parent: Element) -> Iterator[Element]:
        own = children(parent, "selectionEntries") + children(parent, "selectionEntryGroups")
        for each in own + children(parent, "entryLinks"):
            self.steps += 1
            if self.steps > _MOST_STEPS:
                raise InputError(Fault("this catalogue has too many links to follow", self.name))
            if "targetId" not in each:
                yield each
            elif target := self.by_id.get(str(each["targetId"])):
                joined = {key: children(target, key) + children(each, key) for key in _JOINED_LISTS}
                yield target | joined | {"id": each.get("id")}

    def _details(self, entry: Element) -> dict[str, list[Element]]:
        """An entry's profiles, rules and categories. A link that leads nowhere has only a name."""
        linked = {
            key: [self.by_id.get(str(link.get("targetId")), link) for link in children(entry, key)]
            for key in ("infoLinks", "categoryLinks")
        }
        info = children(entry, "profiles") + children(entry, "rules") + linked["infoLinks"]
        shown = [each for each in info if each.get("hidden") != "true"]
        return {
            "profiles": [each for each in shown if "characteristics" in each],
            "rules": [each for each in shown if "characteristics" not in each],
            "categories": linked["categoryLinks"],
        }


def _read_catalogue(file: str | Path) -> Element:
    tree = tree_of(text_of(read_bytes(file), str(file)), str(file)) or {}
    root = tree.get("catalogue") or tree.get("gameSystem")
    if not isinstance(root, dict):
        why = "this is not a catalogue: give a list builder's .cat, .catz, .gst or .gstz file"
        raise InputError(Fault(why, str(file)))
    return root


def _elements(roots: Sequence[Element]) -> Iterator[Element]:
    waiting: list[Any] = list(roots)
    while waiting:
        yield (element := waiting.pop())
        waiting += [each for key in element for each in children(element, key)]


def _least(entry: Element) -> int:
    """How many of an entry, or from a group, each parent must take."""
    for limit in children(entry, "constraints"):
        if [limit.get(key) for key in ("type", "field", "scope")] == [
            "min",
            "selections",
            "parent",
        ]:
            with suppress(ValueError, OverflowError):
                return max(int(float(str(limit.get("value")))), 0)
    return 0
