"""A unit's Move on the ground and in the air."""

import re
from collections.abc import Mapping

from drillbook import Selection
from drillbook_warhammer_6.roster.reading import (
    MOVE,
    any_rule_says,
    figure_under,
    is_character,
    leading_number,
)

FLIGHT_INCHES = 20
CAVALRY_MOVE = 7
DRAUGHT_MOVE = 6
"""A machine that is listed with something this fast is drawn by it, as a chariot is."""

FLY = "fly|flying|flyers?|fliers?"
IMMOBILE = re.compile(r"\bit (cannot|may not) be moved\b", re.IGNORECASE)
_WINGED = r".*\b(pegasus|eagle|griffon|hippogr[iy]\w+|wyvern|manticore)s?$"
_BARDING = re.compile(r"(\w+ )?\bbard(ed|ing)\b", re.IGNORECASE)
_BARDING_IS_FREE = re.compile(r"\b(no|not|without)\b[^.]{0,40}\b(reduc|penalt|slow)", re.IGNORECASE)


def is_better_sort(name: str, other: str) -> bool:
    """Whether a profile replaces another, as `Old Cave Bear` does `Cave Bear`, and is no mount."""
    return name.strip().endswith(f" {other.strip()}")


def platform_of(selection: Selection, kind: str, moves: Mapping[str, str]) -> str | None:
    """Something with no Move, such as an altar, that a character stands on."""
    if kind == "chariot" or not is_character(selection):
        return None
    fixed = (part.name for part in selection.parts if any_rule_says(part, IMMOBILE))
    inner = [name for part in selection.parts for name in part.lines(*MOVE)]
    return next((name for name in inner if moves.get(name) in ("-", "")), next(fixed, None))


def whose_move_is_lacking(
    selection: Selection, kind: str, moves: Mapping[str, str], mover: str
) -> str | None:
    """`chariot` or `mounts`, if the list has a Move for nobody, or only for those who ride."""
    if kind == "chariot":
        only_riders = is_character(selection) and mover == next(iter(moves))
        return "chariot" if only_riders or not mover else None
    on_foot = all((leading_number(move) or CAVALRY_MOVE) < DRAUGHT_MOVE for move in moves.values())
    mounted = Selection(selection.name).has(r".*\b(horsemen|cavalry)")
    return "mounts" if on_foot and mounted else None


def ground_move(selection: Selection, mover: str, written: str, notes: list[str]) -> int | str:
    pair = re.fullmatch(r"(\d+)\W? ?[(/] ?(\d+)\W{0,2}", written)
    if pair and int(pair[2]) > int(pair[1]):
        return int(pair[1])
    barding = barding_of(selection)
    barded = barding is not None
    if pair:
        why = "with barding" if barded else "without barding"
        notes.append(f"(its Move is {written}, read as {pair[1 + barded]} {why})")
        return int(pair[1 + barded])
    if barding is not None and written.isdecimal() and not _BARDING.search(mover):
        if _barding_is_free(selection):
            notes.append("(a rule in the list says that its barding does not slow it)")
        elif barding:
            notes.append(f"nothing is taken off its Move for {barding} barding, which may be free")
        else:
            notes.append("has 1 taken off its listed Move for barding")
            return max(0, int(written) - 1)
    if dice := re.fullmatch(r"([1-6])(?:-\d+|d[1-57-9])", written.lower()):
        notes.append(f"its Move is {written}, read as {dice[1]}D6")
        return f"{dice[1]}D6"
    return int(written) if written.isdecimal() else written


def barding_of(selection: Selection) -> str | None:
    """None if it has no barding. Otherwise the name of a special sort, or "" for the usual."""
    names = (name for each in selection.walk() for name in (each.name, *each.profiles))
    words = [(found[1] or "").strip() for name in names if (found := _BARDING.search(name))]
    special = [word for word in words if word.lower() not in ("with", "and", "on", "a", "1x")]
    return max(special, default="") if words else None


def _barding_is_free(selection: Selection) -> bool:
    texts = [
        text
        for each in selection.walk()
        for line in (each.rules, *each.profiles.values())
        for text in line.values()
    ]
    sentences = (sentence.lower() for text in texts for sentence in text.split(". "))
    about_it = (s for s in sentences if ("bard" in s or "steed" in s) and "move" in s)
    return any(map(_BARDING_IS_FREE.search, about_it))


def flight_of(selection: Selection) -> int | None:
    """How far it flies, if it does: by a Move such as `1 (15)`, by its rule, or else as usual."""
    for line in selection.lines(*MOVE).values():
        pair = re.fullmatch(r"(\d+)\W? ?\((\d+)\W{0,2}", figure_under(line, MOVE))
        if pair and int(pair[2]) > int(pair[1]):
            return int(pair[2])
    if not (selection.has(FLY) or winged_creature(selection)):
        return None
    wordings = " ".join(wording for each in selection.walk() for wording in each.rules.values())
    found = re.search(r"\bfl(?:y|ight)[^.\d]{0,40}(\d\d?) ?[\"”]", wordings.lower())
    return int(found[1]) if found else FLIGHT_INCHES


def winged_creature(selection: Selection) -> str | None:
    return next((name for name in selection.lines(*MOVE) if Selection(name).has(_WINGED)), None)
