"""Finding the platoons and teams in an army list's entry.

Lists nest formations, platoons and teams freely, and call any of them a unit or an upgrade. So a
platoon is known by its name or its card, and its teams by counts such as `3x Badger`.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from drillbook import Selection

TACTICAL = ("tactical", "tactical movement")
COUNT = re.compile(r"(?<![\w.])(\d{1,3}) ?[x×](?: |(?=[A-Z]))")
PLATOON = re.compile(
    r"\b(platoon|company|troop|battery|hq|section|patrol|squadron|battalion|regiment|flight)\b",
    re.I,
)
VEHICLE = re.compile(r"half-?track|sd ?kfz|transport|carrier\b|truck|lorry|jeep|\bcars?\b", re.I)
ON_FOOT = re.compile(r"\bteams?\b|\b([hls]mg|rifle)s?\b(?![^(]*\))", re.I)
"""A weapon in brackets, as in `Badger (anti-tank rifle)`, is a vehicle's."""

_REFIT = re.compile(r"\ball (.{1,60}?) in this unit (have|replace)\b", re.I)
_SWAP = re.compile(r"replace (one|up to \w+) (?P<old>.+) with (an? )?(?P<new>.+)", re.I)
_SWAP_GROUP = re.compile(r"(?:^|::)\W*replace (.+?) with\b", re.I)
_EQUIP_GROUP = re.compile(r"(?:^|::)\W*equip\b", re.I)
_COMMON_WORDS = {"team", "platoon", "company", "troop", "hq", "with", "and", "add", "for", "point"}
Card = Mapping[str, str]


class Teams(NamedTuple):
    """So many teams of one sort, and the entry that they came from."""

    number: int
    name: str
    source: Selection
    counted: bool = True
    """False for an entry that has a card, but no count in its name."""

    replaces: str = ""
    """The name of the teams that these are taken in place of: all of them, if `number` is 0."""


def is_platoon(part: Selection) -> bool:
    if part.kind == "model" or _is_change(part, "add|replace"):
        return False
    if COUNT.search(part.name):
        return any(PLATOON.search(each.name) and is_platoon(each) for each in part.parts)
    holds_teams = any(COUNT.search(each.name) or each.kind == "model" for each in part.walk())
    has_card = bool(own_cards(part))
    if PLATOON.search(part.name) and not is_command_card(part):
        return holds_teams or has_card or part.kind == "unit"
    return (holds_teams and (has_card or part.kind == "unit")) or any(map(is_platoon, part.parts))


def _is_change(entry: Selection, verbs: str) -> bool:
    return bool(re.match(rf"({verbs})\b", entry.name, re.I))


def is_command_card(entry: Selection) -> bool:
    return any(
        "command card" in line.get("profile", "").lower() for line in entry.profiles.values()
    )


def own_cards(entry: Selection) -> dict[str, Card]:
    return replace(entry, parts=()).lines(*TACTICAL)


def teams_in(entry: Selection, notes: list[str], *, top: bool = False) -> list[Teams]:
    """Teams are counted by names such as `3x Badger`, by `model` entries, or else by cards."""
    cards = own_cards(entry)
    if not top and (swap := _SWAP.match(entry.name)) and cards:
        return [Teams(entry.number, swap["new"], entry, replaces=swap["old"])]
    adds_transports = cards and re.search(r"\btransport\b", entry.name, re.I)
    refit = _REFIT.search(" ".join(entry.rules.values())) if entry.kind == "upgrade" else None
    if not top and len(cards) == 1 and (refit or is_command_card(entry)) and not adds_transports:
        notes.append(f"{entry.name!r} is taken to give its teams a new card")
        return [Teams(0, next(iter(cards)), entry, replaces=refit[1] if refit else entry.name)]
    if not top and (_is_change(entry, "replace") or is_command_card(entry)) and not adds_transports:
        if cards or _is_change(entry, "replace"):
            notes.append(f"{entry.name!r} is not applied")
        return []
    inside = [teams for part in entry.parts for teams in teams_in(part, notes)]
    pieces = COUNT.split(entry.name)
    named = [
        Teams(int(number) * entry.number, name.strip(" ,;+&").removesuffix(" and"), entry)
        for number, name in zip(pieces[1::2], pieces[2::2], strict=True)
        if int(number)
    ]
    if named and not cards and _is_fitting(entry):
        notes.append(f"({entry.name!r} is taken for equipment, and not for teams)")
        return []
    if not top and (swap := _SWAP_GROUP.search(entry.group)):
        named = [each._replace(replaces=swap[1]) for each in named]
    if named:
        return _with_options(named, inside, notes)
    if top and entry.kind != "model":
        return [each for each in inside if not _is_card_of_others(each, inside)]
    if any(each.counted and not _is_change(each.source, "add") for each in inside):
        return inside
    if _is_change(entry, "add one") and len(inside) == 1:
        return [inside[0]._replace(counted=True)]
    if entry.kind == "model" or re.match(r"add .*\b(team|[hl]mg)", entry.name.lower()):
        return [Teams(entry.number, entry.name, entry), *inside]
    return [Teams(entry.number, entry.name, entry, counted=False), *inside] if cards else inside


def teams_listed_as_options(platoon: Selection) -> list[Teams]:
    """For a `Badger Patrol` that counts nothing, options such as `Badger (MG)`, taken thrice."""
    return [
        Teams(part.number, part.name, part)
        for part in platoon.parts
        if likeness(part.name, platoon.name)[0]
        and not (own_cards(part) or is_command_card(part) or _is_change(part, "add|replace"))
    ]


def _is_fitting(entry: Selection) -> bool:
    team = ON_FOOT.search(entry.name) or VEHICLE.search(entry.name)
    weapon = entry.profiles and Selection(entry.name).has(r"[^(]*\b(mg|machine-gun|skirts)s?")
    return not team and bool(weapon or _EQUIP_GROUP.search(entry.group))


def _is_card_of_others(entry: Teams, platoon: Sequence[Teams]) -> bool:
    """Whether an entry with no count only holds the card of transports that another counts."""
    counted = [each for each in platoon if each.counted and VEHICLE.search(each.name)]
    return not entry.counted and any(likeness(entry.name, each.name)[0] for each in counted)


def _with_options(named: list[Teams], inside: Sequence[Teams], notes: list[str]) -> list[Teams]:
    """Teams nested under a count say it again in detail, or replace some of it, or add to it."""
    left, chosen = list(named), []
    restated = any(
        each.number >= named[0].number and likeness(named[0].name, each.name)[0] for each in inside
    )
    for option in inside:
        if option.replaces:
            chosen.append(option)
            continue
        related = [each for each in left if likeness(each.name, option.name)[0]]
        old = max(related, key=lambda each: likeness(each.name, option.name), default=None)
        # Infantry take on weapon teams, whereas a tank is swapped for another of its family.
        on_foot = old and ON_FOOT.search(f"{old.name} {option.name}")
        if not old or _is_change(option.source, "add") or (on_foot and not restated):
            swapped_out = restated and any(likeness(e.name, option.name)[0] for e in named)
            if not old and swapped_out and option.counted and not ON_FOOT.search(option.name):
                notes.append(f"{option.name} is added, since no team is left for it to replace")
            chosen.append(option)
            continue
        new = option if option.counted else old._replace(source=option.source)
        if new.number < old.number and not restated:
            notes.append(f"{new.name} is taken to replace {old.name}, and not to add to it")
        rest = [old._replace(number=old.number - new.number)] if old.number > new.number else []
        left[left.index(old) : left.index(old) + 1] = rest
        chosen.append(new)
    # The first team that the count names is the leader.
    return sorted(left + chosen, key=lambda each: -likeness(each.name, named[0].name)[0])


def with_replacements_made(teams: Sequence[Teams]) -> list[Teams]:
    """The teams, less those that an option such as `Replace one Badger with a Stoat` takes out."""
    found = [each for each in teams if not each.replaces]
    for new in (each for each in teams if each.replaces):
        fits = [likeness(each.name, new.replaces) for each in found]
        alike = bool(fits and max(fits)[0])
        place = fits.index(max(fits)) if alike else 0
        if new.number:
            left = found[place].number - new.number if alike else 0
            found[place : place + alike] = [found[place]._replace(number=left)] if left > 0 else []
            found.append(new)
        elif found:
            found[place] = found[place]._replace(name=new.name, source=new.source)
    return found


def telling_words(name: str) -> set[str]:
    words = re.findall(r"\d+\.\d+\w*|\w+", name.lower())
    return {word.removesuffix("s") for word in words} - _COMMON_WORDS


def likeness(name: str, other: str) -> tuple[int, int]:
    """How many words two names share, and then how few they do not."""
    first, second = telling_words(name), telling_words(other)
    return len(first & second), -len(first ^ second)
