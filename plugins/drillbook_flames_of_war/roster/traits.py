"""A unit's traits, from the notes on its cards and the rules that its platoon names."""

import re
from collections.abc import Sequence

from drillbook import Selection
from drillbook_flames_of_war.roster.teams import TACTICAL, Card, Teams

_BATTLE_TANK_ARMOUR = 3
_ANY = ("tank", "infantry", "gun")

TRAITS = {
    "tractor": ("tractor", ("tank",)),
    "unit-transport": ("unit transport", ("tank",)),
    "softskin": ("softskin", ("tank",)),
    "unarmoured": ("unarmou?red", ("tank",)),
    "flame-tank": ("flame[- ]tank", ("tank",)),
    "cavalry": ("cavalry", ("infantry",)),
    "urrah": ("urrah", ("infantry",)),
    "banzai": ("banzai", ("infantry",)),
    "heavy-weapon": ("heavy wea?pon", ("infantry",)),
    "hunters": ("hunters", ("infantry",)),
    "mountaineers": ("mountaineers", ("infantry",)),
    "dismount": ("dismount", _ANY),
    "tank-escort": ("tank escorts?", ("infantry",)),
    "close-assault": ("close assault", _ANY),
    "amphibious": ("amphibious", _ANY),
    "large-gun": ("large gun", _ANY),
    "gigantic": ("gigantic", _ANY),
    "stormtroopers": ("(night fighters )?stormtro+pers", _ANY),
    "seek-strike-and-destroy": ("seek, strike,? and destroy", _ANY),
    "spearhead": ("spearhead", _ANY),
    "independent": ("independ[ae]nt", _ANY),
    "nest": ("nest", _ANY),
    "bunker": ("bunker(?! killer)", _ANY),
}
"""Each trait, the words that lists have for it, and the types of team that may have it."""

_HEAVY_WEAPON = re.compile(r"hmg|\bs?mmg|\bsmg\d|machine-?gun|mortar|anti-tank|\bgun$", re.I)


def traits_of(sorts: Sequence[tuple[Teams, Card]], kind: str, platoon: Selection) -> list[str]:
    """Those of its leader's sort of team. It is of heavy weapons only if every sort is."""
    traits = [
        trait
        for trait, (words, kinds) in TRAITS.items()
        if kind in kinds
        and all(
            _has(trait, words, teams, card, platoon)
            for teams, card in (sorts if trait == "heavy-weapon" else sorts[:1])
        )
    ]
    card = sorts[0][1]
    armour = re.search(r"\d{1,2}", card.get("armour front") or card.get("front", ""))
    is_battle_tank = kind == "tank" and armour and int(armour[0]) >= _BATTLE_TANK_ARMOUR
    return [*traits, "battle-tank"] if is_battle_tank else traits


def _has(trait: str, words: str, teams: Teams, card: Card, platoon: Selection) -> bool:
    if _card_says(card, words):
        return True
    # A platoon names the rules of all its teams and options, so one may be meant for others.
    if trait == "heavy-weapon" and not _HEAVY_WEAPON.search(teams.name):
        return False
    if any(_card_says(other, words) for other in platoon.lines(*TACTICAL).values()):
        return False
    holders = [each for each in platoon.walk() if card in each.profiles.values()]
    labels = [label for each in (platoon, teams.source, *holders) for label in each.labels]
    return Selection("", labels=labels).has(rf"{words}( tank| infantry team)?$")


def _card_says(card: Card, words: str) -> bool:
    notes = f"{card.get('notes', '')}, {card.get('profile', '')}".lower()
    return bool(re.search(rf"(^|[,•.\n]|scout) *{words}\b", notes))
