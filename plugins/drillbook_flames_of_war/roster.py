"""An army list's entries as units.

Lists nest formations, platoons and teams freely, and call any of them a unit or an upgrade. So a
platoon is known by its name or its card, its teams by counts such as `3x Badger`, and each team's
card by the words that their names share.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from drillbook import Selection

TACTICAL = ("tactical", "tactical movement")
MOST_TEAMS = 100
"""In one unit. The largest in the game have about 30."""

_SPEEDS = {
    "tactical": TACTICAL,
    "terrain-dash": ("terrain dash",),
    "country-dash": ("cross country dash", "cross-country dash", "country dash"),
    "road-dash": ("road dash",),
}
_RATINGS = {"skill": ("skill",), "motivation": ("motivation", "courage")}
_BASES = {"infantry": "50x32mm", "gun": "50x64mm", "tank": "32x60mm"}
_COUNT = re.compile(r"(?<![\w.])(\d{1,3}) ?[x×](?: |(?=[A-Z]))")
_PLATOON = re.compile(
    r"\b(platoon|company|troop|battery|hq|section|patrol|squadron|battalion|regiment|flight)\b",
    re.I,
)
_VEHICLE = re.compile(r"half-?track|sd ?kfz|transport|carrier\b|truck|lorry|jeep|\bcars?\b", re.I)
_ON_FOOT = re.compile(r"\bteams?\b|\b[hls]mgs?\b|\brifles?\b", re.I)
_GUN = re.compile(r"(mm|cm|pdr)\b[^()]*\b(gun|howitzer)", re.I)
_COMMON_WORDS = {"team", "platoon", "company", "troop", "hq", "with", "and", "add", "for", "point"}

Card = Mapping[str, str]


class Teams(NamedTuple):
    """So many teams of one sort, and the entry that they came from."""

    number: int
    name: str
    source: Selection
    counted: bool = True
    """False for an entry that has a card, but no count in its name."""


def enlist(selection: Selection) -> Iterator[Mapping[str, Any] | str]:
    """Each unit in an entry, which may be a whole formation."""
    inner = [part for part in selection.parts if _is_unit(part)]
    own = replace(selection, parts=[part for part in selection.parts if not _is_unit(part)])
    notes: list[str] = []
    teams = [] if inner and _COUNT.search(own.name) else _teams(own, notes, is_platoon=True)
    cards = _own_cards(own)
    if _is_aircraft(own) and (teams or cards):
        yield f"(skipped {own.name}, since aircraft do not move on the table)"
    elif cards and not teams and _is_command_card(own):
        yield f"the command card {own.name} is not applied"
    elif teams or (not inner and (cards or (own.kind != "upgrade" and _PLATOON.search(own.name)))):
        yield from _units(own, teams, notes)
    elif not inner and own.kind != "upgrade":
        yield f"skipped {own.name}, since it has no count of teams and no card"
    for part in inner:
        # A formation may hold the one card that its platoons share.
        shared = {} if teams or part.lines(*TACTICAL) else cards
        yield from enlist(replace(part, profiles={**part.profiles, **shared}))


def _is_unit(part: Selection) -> bool:
    if part.kind == "model" or _is_change(part, "add|replace"):
        return False
    if _COUNT.search(part.name):
        return any(_PLATOON.search(each.name) and _is_unit(each) for each in part.parts)
    holds_teams = any(_COUNT.search(each.name) or each.kind == "model" for each in part.walk())
    has_card = bool(_own_cards(part))
    if _PLATOON.search(part.name) and not _is_command_card(part):
        return holds_teams or has_card or part.kind == "unit"
    return (holds_teams and (has_card or part.kind == "unit")) or any(map(_is_unit, part.parts))


def _is_change(entry: Selection, verbs: str) -> bool:
    return bool(re.match(rf"({verbs})\b", entry.name, re.I))


def _is_command_card(entry: Selection) -> bool:
    return any(
        "command card" in line.get("profile", "").lower() for line in entry.profiles.values()
    )


def _is_aircraft(platoon: Selection) -> bool:
    if cards := platoon.lines(*TACTICAL).values():
        return all("aircraft" in card.get("profile", "").lower() for card in cards)
    return bool(re.search(r"\bflight\b|aircraft\]|\baop\b", platoon.name, re.I))


def _own_cards(entry: Selection) -> dict[str, Card]:
    return replace(entry, parts=()).lines(*TACTICAL)


def _teams(entry: Selection, notes: list[str], *, is_platoon: bool = False) -> list[Teams]:
    """Teams are counted by names such as `3x Badger`, by `model` entries, or else by cards."""
    cards = _own_cards(entry)
    if not is_platoon and (_is_change(entry, "replace") or _is_command_card(entry)):
        if cards or _is_change(entry, "replace"):
            notes.append(f"{entry.name!r} is not applied")
        return []
    inside = [teams for part in entry.parts for teams in _teams(part, notes)]
    pieces = _COUNT.split(entry.name)
    named = [
        Teams(int(number) * entry.number, name.strip(" ,;+&").removesuffix(" and"), entry)
        for number, name in zip(pieces[1::2], pieces[2::2], strict=True)
        if int(number)
    ]
    if named and entry.profiles and not cards and _is_fitting(entry):
        notes.append(f"({entry.name!r} is taken for equipment, and not for teams)")
        return []
    if named:
        return _with_options(named, inside, notes)
    if is_platoon and entry.kind != "model":
        return [each for each in inside if not _is_card_of_others(each, inside)]
    if any(each.counted and not _is_change(each.source, "add") for each in inside):
        return inside
    if entry.kind == "model" or re.match(r"add .*\bteam", entry.name.lower()):
        return [Teams(entry.number, entry.name, entry), *inside]
    return [Teams(entry.number, entry.name, entry, counted=False), *inside] if cards else inside


def _is_fitting(entry: Selection) -> bool:
    team = _ON_FOOT.search(entry.name) or _VEHICLE.search(entry.name)
    return not team and Selection(entry.name).has(r"[^(]*\b(mg|machine-gun|skirts)s?")


def _is_card_of_others(entry: Teams, platoon: Sequence[Teams]) -> bool:
    """Whether an entry with no count only holds the card of transports that another counts."""
    counted = [each for each in platoon if each.counted and _VEHICLE.search(each.name)]
    return not entry.counted and any(_likeness(entry.name, each.name)[0] for each in counted)


def _with_options(named: list[Teams], inside: Sequence[Teams], notes: list[str]) -> list[Teams]:
    """Teams nested under a count say it again in detail, or replace some of it, or add to it."""
    left, chosen = list(named), []
    restated = any(
        each.number >= named[0].number and _likeness(named[0].name, each.name)[0] for each in inside
    )
    for option in inside:
        related = [each for each in left if _likeness(each.name, option.name)[0]]
        old = max(related, key=lambda each: _likeness(each.name, option.name), default=None)
        # Infantry take on weapon teams, whereas a tank is swapped for another of its family.
        on_foot = old and _ON_FOOT.search(f"{old.name} {option.name}")
        if not old or _is_change(option.source, "add") or (on_foot and not restated):
            swapped_out = restated and any(_likeness(e.name, option.name)[0] for e in named)
            if not old and swapped_out and option.counted and not _ON_FOOT.search(option.name):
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
    return sorted(left + chosen, key=lambda each: -_likeness(each.name, named[0].name)[0])


def _words(name: str) -> set[str]:
    words = re.findall(r"\d+\.\d+\w*|\w+", name.lower())
    return {word.removesuffix("s") for word in words} - _COMMON_WORDS


def _likeness(name: str, other: str) -> tuple[int, int]:
    """How many words two names share, and then how few they do not."""
    first, second = _words(name), _words(other)
    return len(first & second), -len(first ^ second)


def _units(
    platoon: Selection, teams: list[Teams], notes: list[str]
) -> Iterator[Mapping[str, Any] | str]:
    """A platoon, and its transports as a unit of their own."""
    name = re.sub(r"^\d+ ?[x×] ", "", platoon.name)
    if not any(each.counted for each in teams) and not _cards_all_used(platoon, teams):
        teams = [Teams(platoon.number, platoon.name, replace(platoon, parts=())), *teams]
        notes.append("the list gives no number of teams, so it has one")
    copies = platoon.number if all(each.number % platoon.number == 0 for each in teams) else 1
    copies = 1 if platoon.kind == "model" or _COUNT.search(platoon.name) else copies
    if (total := sum(each.number for each in teams) // copies) > MOST_TEAMS:
        yield f"skipped {platoon.name}, since {total} teams are too many for one unit"
        return
    sorts = [(each, *_team(each, platoon, notes)) for each in teams]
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
    return bool(teams) and (not _own_cards(platoon) or bool(_PLATOON.search(platoon.name)))


def _unit(
    name: str, sorts: Sequence[tuple[int, str, dict[str, Any]]]
) -> Iterator[Mapping[str, Any] | str]:
    """`sorts` has the number, type and figures of each sort of team."""
    _, kind, first = sorts[0]
    unit: dict[str, Any] = {"name": name, "models": sum(number for number, _, _ in sorts)}
    not_given: dict[str, Any] = {} if "base" in first else {"base": _BASES[kind]}
    if not first:
        not_given |= {"type": kind, **dict.fromkeys([*_SPEEDS, "cross", *_RATINGS])}
        if len(sorts) > 1:
            yield "has several sorts of team, but no cards, so all have the same figures"
    elif any(figures != first for _, _, figures in sorts):
        differences = [(number, _differences(figures, first)) for number, _, figures in sorts]
        unit["models"] = [model for number, model in differences for _ in range(number)]
        unit["models"][0] = {"role": "leader"}
    if unit["models"] != 1:
        yield "(its first team is its leader)"
    yield unit | first | {"not-given": not_given}


def _card_for(teams: Teams, platoon: Selection, notes: list[str]) -> tuple[str, Card] | None:
    """The card most like a team's name, but never a vehicle's for men, nor theirs for a vehicle."""
    own = _own_cards(teams.source)
    cards = platoon.lines(*TACTICAL) | own
    vehicles = {name: card for name, card in cards.items() if _type(card) == "tank"}
    if _VEHICLE.search(teams.name):
        cards = vehicles
    elif _ON_FOOT.search(teams.name) and (not own or len(vehicles) < len(cards)):
        cards = {name: card for name, card in cards.items() if name not in vehicles}
    if len(own) == 1 and own.keys() <= cards.keys() and len(_COUNT.findall(teams.source.name)) < 2:
        return next(iter(own.items()))
    if not cards:
        return None
    usual = _own_cards(platoon)

    def fit(name: str) -> tuple[int, ...]:
        shared, unshared = _likeness(teams.name, name)
        on_foot = name not in vehicles and not shared
        return shared, unshared * bool(shared), on_foot, name in own, name in usual

    name = max(cards, key=fit)
    if len(cards) > 1 and _words(name) != _words(teams.name):
        speeds = {tuple(_value(card, keys) for keys in _SPEEDS.values()) for card in cards.values()}
        note = f"{teams.name} uses the card of {name}"
        doubtful = len(speeds) > 1 and not _words(teams.name.partition(" ")[0]) & _words(name)
        notes.append(note if doubtful else f"({note})")
    return name, cards[name]


def _team(teams: Teams, platoon: Selection, notes: list[str]) -> tuple[str, dict[str, Any]]:
    """A sort of team's type, and its profile and base as far as the list gives them."""
    if not (found := _card_for(teams, platoon, notes)):
        return _type_by_name(teams.name, platoon), {}
    name, card = found
    profile: dict[str, Any] = {"type": _type(card)}
    towed = re.match(r"[-24]($|\D)", _value(card, TACTICAL))
    if profile["type"] == "tank" and towed and _GUN.search(teams.name):
        profile["type"] = "gun"
        notes.append(f"{teams.name} is taken for a gun, though its card is a tank's")
    elif profile["type"] not in card.get("profile", "").lower():
        notes.append(f"({name} is taken for a team of type {profile['type']}, by its Cross)")
    for key, keys in _SPEEDS.items():
        profile[key] = _speed(_value(card, keys), key, notes)
    cross = re.search(r"auto|[1-6]\+?|^-$", card.get("cross", "").lower())
    profile["cross"] = cross[0] if cross else "auto"
    if not cross:
        notes.append("the list gives no cross, so it is 'auto'")
    for key, keys in _RATINGS.items():
        lines = (card, *platoon.lines(*keys).values())
        score = re.search(r"\b[1-6]\b", " ".join(_value(line, keys) for line in lines))
        profile[key] = int(score[0]) if score else 4
        if not score:
            notes.append(f"the list gives no {key}, so it is 4+")
    texts = " ".join([*(f"{key} {value}" for key, value in card.items()), *teams.source.labels])
    if seats := re.search(r"passengers?\W{0,3}(\d+)\b(?!\+)", texts.lower()):
        profile["passengers"] = int(seats[1])
    elif profile["type"] == "tank" and "passengers" in texts.lower():
        notes.append(f"the list gives no number of passengers, so {name} carries none")
    base = {"base": teams.source.base} if teams.source.base else {}
    return profile["type"], {"profile": profile, **base}


def _value(card: Card, keys: Sequence[str]) -> str:
    return next((card[key] for key in keys if card.get(key)), "")


def _type(card: Card) -> str:
    sort = card.get("profile", "").lower()
    by_cross = "infantry" if card.get("cross", "").lower() == "auto" else "tank"
    return next((kind for kind in ("infantry", "gun", "tank") if kind in sort), by_cross)


def _type_by_name(name: str, platoon: Selection) -> str:
    if _VEHICLE.search(name):
        return "tank"
    if _GUN.search(name):
        return "gun"
    men = _ON_FOOT.search(name) or any(_ON_FOOT.search(each.name) for each in platoon.walk())
    return "infantry" if men else "tank"


def _speed(written: str, key: str, notes: list[str]) -> str:
    """A pair such as `10"/25cm` is kept whole, for a game in either measure."""
    if not written:
        notes.append(f"the list gives no {key}, so it is '-'")
    pairs = re.findall(r"(\d+)(?:[\"”“″]|''|’’|in)? ?/ ?(\d+)", written.lower())
    if not pairs:
        return written or "-"
    inches, centimetres = pairs[0]
    if len(pairs) > 1:
        notes.append(f"its {key} is {written}, of which the first is used")
    elif int(inches) * 5 != int(centimetres) * 2:
        notes.append(f"its {key} is {written}, whose halves disagree: each counts in its measure")
    return f"{inches}in/{centimetres}cm"


def _differences(team: Mapping[str, Any], first: Mapping[str, Any]) -> dict[str, Any]:
    usual = first["profile"]
    whole = ({"passengers": 0} if "passengers" in usual else {}) | team["profile"]
    profile = {key: value for key, value in whole.items() if value != usual.get(key)}
    base, usual_base = (each.get("base", _BASES[each["profile"]["type"]]) for each in (team, first))
    own = {"base": base if base != usual_base else None, "profile": profile}
    return {key: value for key, value in own.items() if value}
