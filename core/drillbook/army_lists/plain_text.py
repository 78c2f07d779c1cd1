"""An army list as plain text, from New Recruit, BattleScribe, a tournament pack or a forum.

Each line is a heading, a unit, or options of the unit above it. Options are indented or bulleted
under their unit, or follow its name after commas. The result is the selections that a `.ros` file
would give, without profiles.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from drillbook import limits
from drillbook.army_lists.text_lines import Line, read_lines, split_count
from drillbook.errors import Fault, InputError
from drillbook.model.selection import Selection, is_alike, names_mount
from drillbook.words import fold

_ARMY_POINTS = 1_000
"""A first line with this many points is the army's title."""

_FEWEST_IN_A_REGIMENT = 5
"""A smaller count under another name may be that of one model's handlers or kit."""

_LONGEST_NAME = 60
_SEPARATOR = re.compile(
    r"(\([\d.][^()]{0,30}\))|[,;:|()\[\]]| [-–—+] | with | w/ ?"
    r"| (?=(?:mounted on|riding|on(?! foot)|joins|joined to) |(?:fc|msc)\b)",
    re.IGNORECASE,
)
_RIDING = re.compile(r"(?:mounted on|riding|on(?! foot)) (?:an? )?(.+)", re.IGNORECASE)
_JOINS = re.compile(r"(?:in|joins|joined to|joining|leads|leading|attached to) (?:the )?(.+)")
_CHARACTER = re.compile(
    r"(characters?|lords?|hero(es)?)\b|(army )?general$|battle standard|bsb$|wizard|level \d"
)
_RANK = re.compile(
    r"\b(\w*lord|lady|king|queen|prince(ss)?|duke|count|earl|baron|marshal|captain|commander|hero"
    r"|chief\w*|\w*boss|thane|paladin|\w*mage|sorcere\w+|seer|shaman|priest\w*|druid|hq)\b"
)
_ARMY = re.compile(r"\b(army|list|host|horde|legion|warband|force|crusade|expedition|vs?)\b")
_EQUIPMENT = re.compile(r"\b(crew\w*|\w*weapons?|pistols?|scrolls?|stones?|runes?)\b")


@dataclass(slots=True)
class _Entry:
    """A line, and those nested under it."""

    line: Line
    heading: str = ""
    under: list[_Entry] = field(default_factory=list)


def read_plain_text(text: str, file: str) -> tuple[str, tuple[Selection, ...], tuple[str, ...]]:
    """A list's title, its units, and notes on the lines in doubt. Raises `InputError`."""
    if sum(map(text.count, "\n\r,;:|(")) > limits.SELECTIONS:
        why = f"a list may have at most {limits.SELECTIONS:,} lines and options"
        raise InputError(Fault(why, file))
    if re.search(r"^system: ", text, re.MULTILINE) and re.search(r"^units:", text, re.MULTILINE):
        raise InputError(Fault("this is a scenario, and not an army list", file))
    lines = read_lines(text)
    if not any(line.points or line.count for line in lines if not line.heading):
        why = (
            "this is not an army list: no line has points or a count, as `20 Spears, Musician` has"
        )
        raise InputError(Fault(why, file))
    notes: list[str] = []
    title = _title(lines, notes)
    entries = _nest(lines[1:] if title else lines, notes)
    if sum(each.line.copies for each in entries) > limits.UNITS:
        raise InputError(Fault(f"a list may have at most {limits.UNITS:,} units", file))
    units = [unit for each in entries for unit in [_unit(each, notes)] * each.line.copies]
    return title, tuple(_join_characters(units, notes)), tuple(notes)


def _title(lines: Sequence[Line], notes: list[str]) -> str:
    first, rest = lines[0], lines[1:]
    if not rest:
        return ""
    if first.heading:
        is_title = "++" in first.text
    elif rest[0].heading and "++" in rest[0].text:
        is_title = True
    elif first.points or first.count:
        is_title = (first.points or first.count or 0) >= _ARMY_POINTS and not (
            first.points and first.count
        )
    else:
        is_title = _mostly_priced(rest) or _reads_as_title(first, rest, notes)
    return first.text.strip("#+= ,-")[:_LONGEST_NAME] if is_title else ""


def _reads_as_title(first: Line, rest: Sequence[Line], notes: list[str]) -> bool:
    """With no points to go by, a first line is the title unless it has some sign of a unit."""
    name, *options = _names(first.text) or [""]
    under = list(takewhile(lambda line: line.depth > first.depth and not line.heading, rest))
    if len(under) == len(rest):
        # A title may have all the units bulleted under it.
        under = [line for line in under if line.count and is_alike(line.text, name)][:1]
    set_off, names_army = rest[0].heading or rest[0].after_blank, _ARMY.search(fold(first.text))
    if under or any(map(_is_characters_option, options)):
        return False
    if not names_army and (_RANK.search(fold(name)) or ("," in first.text and not set_off)):
        return False
    all_set_off = all(line.after_blank for line in rest if line.depth <= first.depth)
    if not set_off or (all_set_off and not names_army):
        notes.append(
            f"skipped line {first.number}, {first.text[:_LONGEST_NAME]!r}, as the list's title"
            " (if it is a unit, write 1 before it)"
        )
    return True


def _is_characters_option(name: str) -> bool:
    words = fold(name)
    return any(each.match(words) for each in (_CHARACTER, _RIDING, _JOINS)) or names_mount(name)


def _mostly_priced(lines: Sequence[Line]) -> bool:
    entries = [line for line in lines if not line.heading]
    outer = min((line.depth for line in entries if line.points or line.count), default=0)
    priced = [line.points is not None for line in entries if line.depth == outer]
    with_counts = all(line.points is not None for line in entries if line.count and not line.depth)
    return any(priced) and (with_counts or 2 * sum(priced) > len(priced))


def _nest(lines: Sequence[Line], notes: list[str]) -> list[_Entry]:
    """The units, each with the lines that belong to it."""
    units: list[_Entry] = []
    open_entries: list[_Entry] = []
    heading, priced = "", _mostly_priced(lines)
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        bare = line.points is None and line.count is None
        while open_entries and open_entries[-1].line.depth >= line.depth:
            open_entries.pop()
        heads_units = bool(following and following.depth > line.depth and following.points)
        if line.heading or (bare and heads_units and not open_entries):
            heading, open_entries = line.text.strip("#+=-:, "), []
            continue
        entry = _Entry(line, heading)
        quoted = f"line {line.number}, {line.text[:_LONGEST_NAME]!r},"
        if open_entries:
            open_entries[-1].under.append(entry)
        elif not _names(line.text) or line.count == 0:
            notes.append(f"skipped {quoted} since it names no models")
            continue
        elif not (bare and (priced or len(_names(line.text)[0]) > _LONGEST_NAME)):
            units.append(entry)
        elif units and not line.after_blank and units[-1].heading == heading:
            units[-1].under.append(entry)
            notes.append(f"{quoted} has no points or count, so it is taken for options")
        else:
            notes.append(f"skipped {quoted} since it has no points or count")
            continue
        if len(open_entries) < limits.NESTING:
            open_entries.append(entry)
    return units


def _names(text: str) -> list[str]:
    """A line's name and options. A bracket with a calibre, as in `Badger (75mm)`, is kept."""
    text = re.sub(r"\bmounts? ?[:-] ", ", on ", text, flags=re.IGNORECASE)
    pieces = _SEPARATOR.sub(lambda found: found[1] or "\n", text).split("\n")
    return [piece.strip(" .-–—") for piece in pieces if re.search(r"[^\W\d_]", piece)]


def _option(name: str, parts: Sequence[Selection] = ()) -> Selection:
    if riding := _RIDING.fullmatch(name):
        return Selection(riding[1], "mount", parts=parts)
    # So that `1x Musician` and `Shields and Musician` are found by their words alone.
    labels = re.split(r" and | & ", split_count(name)[1])
    return Selection(name, "upgrade", labels=labels, parts=parts)


def _options(entry: _Entry) -> Iterator[Selection]:
    """What follows the name on an entry's line, and the lines under it."""
    yield from map(_option, _names(entry.line.text)[1:])
    for each in entry.under:
        count = "" if each.line.count is None else f"{each.line.count}x "
        if names := _names(each.line.text):
            yield _option(count + names[0], tuple(_options(each)))


def _unit(entry: _Entry, notes: list[str]) -> Selection:
    name, options, count = _names(entry.line.text)[0], list(_options(entry)), entry.line.count
    signs = [entry.heading, *(part.name for each in options for part in each.walk())]
    if count:
        options.insert(0, Selection(name, "model", count))
    elif not _CHARACTER.match(fold(entry.heading)):
        options = _with_models(name, options, notes)
    unit = Selection(name, "unit", labels=[entry.heading] if entry.heading else [], parts=options)
    unit = replace(unit, points=entry.line.points or 0)
    if unit.size == 1 and any(_CHARACTER.match(fold(split_count(sign)[1])) for sign in signs):
        return replace(unit, labels=[*unit.labels, "Characters"])
    return unit


def _with_models(unit_name: str, options: list[Selection], notes: list[str]) -> list[Selection]:
    """The options, with the one that counts the unit's models, such as `20x Spearman`, marked."""
    counted = []
    for option in options:
        count, name = split_count(option.name)
        alike = is_alike(name, unit_name) and "crew" not in fold(name)
        if count and (alike or not (names_mount(name) or _EQUIPMENT.search(fold(name)))):
            counted.append((alike and count > 1, count, name, option))
    if not counted:
        return options
    alike, count, name, chosen = max(counted, key=lambda each: each[:2])
    doubtful = count < _FEWEST_IN_A_REGIMENT or any(_CHARACTER.match(fold(e.name)) for e in options)
    if not alike and count > 1 and doubtful and fold(name) != "models":
        notes.append(f"{unit_name} is taken to have {count} models, by {chosen.name!r}")
    # New Recruit gives a line to each group of models with the same options.
    groups = {
        id(option): replace(option, name=its_name, kind="model", number=number)
        for _, number, its_name, option in counted
        if option is chosen
        or fold(its_name) == fold(name)
        or (option.parts and chosen.parts and is_alike(its_name, name))
    }
    many = sum(group.number for group in groups.values()) > 1
    return [groups.get(id(each), each) if many else each for each in options]


def _join_characters(units: list[Selection], notes: list[str]) -> list[Selection]:
    """Nest a lone model in the unit that one of its options names, as in `Captain, joins Pikes`."""
    hosts = {fold(unit.name): n for n, unit in reversed(list(enumerate(units))) if unit.size > 1}
    joined = set()
    for n, unit in enumerate(units):
        for option in unit.parts if unit.size == 1 else ():
            joins = _JOINS.fullmatch(fold(option.name))
            if joins and joins[1] in hosts:
                host = units[hosts[joins[1]]]
                others = [each for each in unit.parts if each is not option]
                character = replace(unit, labels=[*unit.labels, "Characters"], parts=others)
                units[hosts[joins[1]]] = replace(host, parts=[*host.parts, character])
                joined.add(n)
                break
            if joins and joins[0].startswith("join"):
                notes.append(f"{unit.name} stands alone, since no unit is named {joins[1]!r}")
    return [unit for n, unit in enumerate(units) if n not in joined]
