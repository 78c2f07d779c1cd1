"""A team's figures, from the card whose name shares most words with its own."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from drillbook import Selection
from drillbook_flames_of_war.roster.teams import (
    COUNT,
    ON_FOOT,
    TACTICAL,
    VEHICLE,
    Card,
    Teams,
    likeness,
    own_cards,
    telling_words,
)

SPEEDS = {
    "tactical": TACTICAL,
    "terrain-dash": ("terrain dash",),
    "country-dash": ("cross country dash", "cross-country dash", "country dash"),
    "road-dash": ("road dash",),
}
RATINGS = {"skill": ("skill",), "motivation": ("motivation", "courage")}
_GUN = re.compile(r"(mm|cm|pdr)\b[^()]*\b(gun|howitzer)", re.I)


class TeamSort(NamedTuple):
    """Teams that share a card."""

    teams: Teams
    kind: str
    card: Card
    figures: dict[str, Any]
    """Their profile and base, as far as the list gives them."""


def with_card(teams: Teams, platoon: Selection, notes: list[str]) -> TeamSort:
    if not (found := _card_for(teams, platoon, notes)):
        return TeamSort(teams, _type_by_name(teams.name, platoon), {}, {})
    name, card = found
    profile: dict[str, Any] = {"type": _type(card)}
    towed = re.match(r"[-24]($|\D)", _value(card, TACTICAL))
    if profile["type"] == "tank" and towed and _GUN.search(teams.name):
        profile["type"] = "gun"
        notes.append(f"{teams.name} is taken for a gun, though its card is a tank's")
    elif profile["type"] not in card.get("profile", "").lower():
        notes.append(f"({name} is taken for a team of type {profile['type']}, by its Cross)")
    for key, keys in SPEEDS.items():
        profile[key] = _speed(_value(card, keys), key, notes)
    cross = re.search(r"auto|[1-6]\+?|^-$", card.get("cross", "").lower())
    profile["cross"] = cross[0] if cross else "auto"
    if not cross:
        notes.append("the list gives no cross, so it is 'auto'")
    for key, keys in RATINGS.items():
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
    return TeamSort(teams, profile["type"], card, {"profile": profile, **base})


def _card_for(teams: Teams, platoon: Selection, notes: list[str]) -> tuple[str, Card] | None:
    """The card most like a team's name, but never a vehicle's for men, nor theirs for a vehicle."""
    own = own_cards(teams.source)
    cards = platoon.lines(*TACTICAL) | own
    vehicles = {name: card for name, card in cards.items() if _type(card) == "tank"}
    if VEHICLE.search(teams.name):
        cards = vehicles
    elif ON_FOOT.search(teams.name) and (not own or len(vehicles) < len(cards)):
        cards = {name: card for name, card in cards.items() if name not in vehicles}
    if len(own) == 1 and own.keys() <= cards.keys() and len(COUNT.findall(teams.source.name)) < 2:
        return next(iter(own.items()))
    if not cards:
        return None
    usual = own_cards(platoon)

    def fit(name: str) -> tuple[int, ...]:
        shared, unshared = likeness(teams.name, name)
        on_foot = name not in vehicles and not shared
        # Two tanks may have the same gun, so what comes before its bracket counts first.
        make = likeness(teams.name.partition("(")[0], name)[0]
        return make, shared, unshared * bool(shared), on_foot, name in own, name in usual

    name = max(cards, key=fit)
    if len(cards) > 1 and telling_words(name) != telling_words(teams.name):
        speeds = {tuple(_value(card, keys) for keys in SPEEDS.values()) for card in cards.values()}
        note = f"{teams.name} uses the card of {name}"
        doubtful = len(speeds) > 1 and not telling_words(
            teams.name.partition(" ")[0]
        ) & telling_words(name)
        notes.append(note if doubtful else f"({note})")
    return name, cards[name]


def _value(card: Card, keys: Sequence[str]) -> str:
    return next((card[key] for key in keys if card.get(key)), "")


def _type(card: Card) -> str:
    sort = card.get("profile", "").lower()
    by_cross = "infantry" if card.get("cross", "").lower() == "auto" else "tank"
    return next((kind for kind in ("infantry", "gun", "tank") if kind in sort), by_cross)


def _type_by_name(name: str, platoon: Selection) -> str:
    if VEHICLE.search(name):
        return "tank"
    if _GUN.search(name):
        return "gun"
    men = ON_FOOT.search(name) or any(ON_FOOT.search(each.name) for each in platoon.walk())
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
