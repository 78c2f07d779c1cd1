"""An army list's platoons as units."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from drillbook import Selection
from drillbook_flames_of_war.roster.cards import RATINGS, SPEEDS, TeamSort, with_card
from drillbook_flames_of_war.roster.teams import (
    COUNT,
    PLATOON,
    TACTICAL,
    Teams,
    is_command_card,
    is_platoon,
    own_cards,
    teams_in,
    teams_listed_as_options,
    telling_words,
    with_replacements_made,
)
from drillbook_flames_of_war.roster.traits import traits_of

MOST_TEAMS = 100
"""In one unit. The largest in the game have about 30."""

_NUMBERS = {"": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_NUMBERS |= {str(number): number for number in range(1, 10)}
_FOR_EACH = re.compile(rf"(?:for every|for each|(?<=team) or) (?:({'|'.join(_NUMBERS)}) )?(\w+)")
_BASES = {"infantry": "50x32mm", "gun": "50x64mm", "tank": "32x60mm"}


def enlist(selection: Selection) -> Iterator[Mapping[str, Any] | str]:
    """Each unit in an entry, which may be a whole formation."""
    inner = [part for part in selection.parts if is_platoon(part)]
    own = replace(selection, parts=[part for part in selection.parts if not is_platoon(part)])
    notes: list[str] = []
    teams = [] if inner and COUNT.search(own.name) else teams_in(own, notes, top=True)
    cards = own_cards(own)
    if _is_aircraft(own) and (teams or cards):
        yield f"(skipped {own.name}, since aircraft do not move on the table)"
    elif cards and not teams and is_command_card(own):
        yield f"the command card {own.name} is not applied"
    elif teams or (not inner and (cards or (own.kind != "upgrade" and PLATOON.search(own.name)))):
        yield from _units(own, with_replacements_made(teams), notes)
    elif not inner and own.kind != "upgrade":
        yield f"skipped {own.name}, since it has no count of teams and no card"
    for part in inner:
        # A formation may hold the one card that its platoons share.
        shared = {} if teams or part.lines(*TACTICAL) else cards
        yield from enlist(replace(part, profiles={**part.profiles, **shared}))


def _is_aircraft(platoon: Selection) -> bool:
    if cards := platoon.lines(*TACTICAL).values():
        return all("aircraft" in card.get("profile", "").lower() for card in cards)
    return bool(re.search(r"\bflight\b|aircraft\]|\baop\b", platoon.name, re.I))


def _units(
    platoon: Selection, teams: list[Teams], notes: list[str]
) -> Iterator[Mapping[str, Any] | str]:
    """A platoon, and its transports as a unit of their own."""
    name = re.sub(r"^\d+ ?[x×] ", "", platoon.name)
    if not any(each.counted for each in teams) and not _cards_all_used(platoon, teams):
        if not (own := teams_listed_as_options(platoon)):
            own = [Teams(platoon.number, platoon.name, replace(platoon, parts=()))]
            notes.append("the list gives no number of teams, so it has one")
        teams = [*own, *teams]
    copies = platoon.number if all(each.number % platoon.number == 0 for each in teams) else 1
    copies = 1 if platoon.kind == "model" or COUNT.search(platoon.name) else copies
    if (total := sum(each.number for each in teams) // copies) > MOST_TEAMS:
        yield f"skipped {platoon.name}, since {total} teams are too many for one unit"
        return
    sorts = [with_card(e._replace(number=e.number // copies), platoon, notes) for e in teams]
    on_foot = [each for each in sorts if each.kind != "tank"]
    carded = any(each.figures for each in sorts)
    groups: dict[str, list[TeamSort]] = {name: []}
    for sort in sorts:
        is_transport = on_foot and sort.kind == "tank"
        if not sort.teams.counted and is_transport and sort.teams.number == 1:
            sort = sort._replace(teams=_enough_transports(sort, on_foot, notes))
        elif not sort.teams.counted and len(sorts) > 1:
            notes.append(
                f"the list gives no count for {sort.teams.name}, so it adds {sort.teams.number}"
            )
        group = f"{name} transport" if is_transport else name
        if carded and not sort.figures:
            group = next(e.teams.name for e in sorts if e.kind == sort.kind and not e.figures)
        groups.setdefault(group, []).append(sort)
    passengers = name if groups[name] and on_foot else None
    points = max(0, sum(each.points for each in platoon.walk())) // copies
    filled = [(group, members) for group, members in groups.items() if members]
    for _ in range(min(copies, 10_000)):
        yield from dict.fromkeys(notes)
        for n, (group, members) in enumerate(filled):
            yield from _unit(group, members, platoon, passengers, 0 if n else points)


def _enough_transports(transport: TeamSort, carried: Sequence[TeamSort], notes: list[str]) -> Teams:
    """One for each gun, and as many for infantry teams as its rule says, or as its seats need."""
    entry = transport.teams.source
    texts = (text for line in (entry.rules, *entry.profiles.values()) for text in line.values())
    said = {sort: n for n, sort in _FOR_EACH.findall(" ".join(texts).lower()) if sort != "gun"}
    seats = transport.figures.get("profile", {}).get("passengers")
    infantry = [each.teams for each in carried if each.kind != "gun"]
    shares = [
        teams.number / _NUMBERS[said[sort]]
        for teams in infantry
        for sort in [word for word in said if word in {"infantry", *telling_words(teams.name)}][:1]
    ]
    if infantry and not (shares or seats):
        notes.append(f"the list gives no count for {transport.teams.name}, so it adds 1")
        return transport.teams
    guns = sum(each.teams.number for each in carried if each.kind == "gun")
    shares = shares or [teams.number / seats for teams in infantry]
    notes.append(f"the list does not count its {transport.teams.name}, so it has enough for all")
    return transport.teams._replace(number=guns + math.ceil(round(sum(shares), 6)))


def _cards_all_used(platoon: Selection, teams: Sequence[Teams]) -> bool:
    """False for an entry such as `Badger`, whose own card is that of a team nested nowhere."""
    return bool(teams) and (not own_cards(platoon) or bool(PLATOON.search(platoon.name)))


def _unit(
    name: str, sorts: Sequence[TeamSort], platoon: Selection, passengers: str | None, points: int
) -> Iterator[Mapping[str, Any] | str]:
    """`passengers` names the platoon's unit of infantry or guns, if it has one."""
    kind, first = sorts[0].kind, sorts[0].figures
    unit: dict[str, Any] = {"name": name, "models": sum(each.teams.number for each in sorts)}
    traits = traits_of([(each.teams, each.card) for each in sorts], kind, platoon)
    seats = first.get("profile", {}).get("passengers")
    if "unit-transport" in traits and passengers:
        unit["attached-to"] = passengers
        yield "is sent to the rear unless it ends each Movement Step near its passengers' leader"
    elif "unit-transport" in traits:
        traits.remove("unit-transport")
        yield "has no passengers in the list, so it is not given the trait `unit-transport`"
    elif passengers and kind == "tank" and (seats or {"tractor", "softskin"} & {*traits}):
        unit["attached-to"] = passengers
    if points:
        unit["points"] = points
    if "softskin" in traits:
        yield "is sent to the rear if it ends a Movement Step empty, so mount its passengers"
    unit["traits"] = traits
    not_given: dict[str, Any] = {} if "base" in first else {"base": _BASES[kind]}
    if not first:
        not_given |= {"type": kind, **dict.fromkeys([*SPEEDS, "cross", *RATINGS])}
        if len(sorts) > 1:
            yield "has several sorts of team, but no cards, so all have the same figures"
    elif any(each.figures != first for each in sorts):
        differences = [(each.teams.number, _differences(each.figures, first)) for each in sorts]
        unit["models"] = [model for number, model in differences for _ in range(number)]
        unit["models"][0] = {"role": "leader"}
    if unit["models"] != 1:
        yield "(its first team is its leader)"
    yield unit | first | {"not-given": not_given}


def _differences(team: Mapping[str, Any], first: Mapping[str, Any]) -> dict[str, Any]:
    usual = first["profile"]
    whole = ({"passengers": 0} if "passengers" in usual else {}) | team["profile"]
    profile = {key: value for key, value in whole.items() if value != usual.get(key)}
    base, usual_base = (each.get("base", _BASES[each["profile"]["type"]]) for each in (team, first))
    own = {"base": base if base != usual_base else None, "profile": profile}
    return {key: value for key, value in own.items() if value}
