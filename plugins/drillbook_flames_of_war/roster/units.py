"""An army list's platoons as units."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from drillbook import Selection
from drillbook_flames_of_war.roster.cards import RATINGS, SPEEDS, figures_of
from drillbook_flames_of_war.roster.teams import (
    COUNT,
    PLATOON,
    TACTICAL,
    Teams,
    is_command_card,
    is_platoon,
    own_cards,
    teams_in,
)

MOST_TEAMS = 100
"""In one unit. The largest in the game have about 30."""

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
        yield from _units(own, teams, notes)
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
        teams = [Teams(platoon.number, platoon.name, replace(platoon, parts=())), *teams]
        notes.append("the list gives no number of teams, so it has one")
    copies = platoon.number if all(each.number % platoon.number == 0 for each in teams) else 1
    copies = 1 if platoon.kind == "model" or COUNT.search(platoon.name) else copies
    if (total := sum(each.number for each in teams) // copies) > MOST_TEAMS:
        yield f"skipped {platoon.name}, since {total} teams are too many for one unit"
        return
    sorts = [(each, *figures_of(each, platoon, notes)) for each in teams]
    for each in (each for each in teams if not each.counted and len(teams) > 1):
        notes.append(f"the list gives no count for {each.name}, so it adds {each.number // copies}")
    on_foot = any(kind != "tank" for _, kind, _ in sorts)
    carded = any(figures for _, _, figures in sorts)
    groups: dict[str, list[tuple[int, str, dict[str, Any]]]] = {}
    for each, kind, figures in sorts:
        group = f"{name} transport" if on_foot and kind == "tank" else name
        if carded and not figures:
            group = next(other.name for other, *rest in sorts if rest == [kind, {}])
        groups.setdefault(group, []).append((each.number // copies, kind, figures))
    for _ in range(min(copies, 10_000)):
        yield from dict.fromkeys(notes)
        for group, members in groups.items():
            yield from _unit(group, members)


def _cards_all_used(platoon: Selection, teams: Sequence[Teams]) -> bool:
    """False for an entry such as `Badger`, whose own card is that of a team nested nowhere."""
    return bool(teams) and (not own_cards(platoon) or bool(PLATOON.search(platoon.name)))


def _unit(
    name: str, sorts: Sequence[tuple[int, str, dict[str, Any]]]
) -> Iterator[Mapping[str, Any] | str]:
    """`sorts` has the number, type and figures of each sort of team."""
    _, kind, first = sorts[0]
    unit: dict[str, Any] = {"name": name, "models": sum(number for number, _, _ in sorts)}
    not_given: dict[str, Any] = {} if "base" in first else {"base": _BASES[kind]}
    if not first:
        not_given |= {"type": kind, **dict.fromkeys([*SPEEDS, "cross", *RATINGS])}
        if len(sorts) > 1:
            yield "has several sorts of team, but no cards, so all have the same figures"
    elif any(figures != first for _, _, figures in sorts):
        differences = [(number, _differences(figures, first)) for number, _, figures in sorts]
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
