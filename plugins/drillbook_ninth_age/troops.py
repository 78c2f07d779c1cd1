"""What a unit is made of: the traits that its models have, and their Height and Health Points."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import drillbook as db
from drillbook import kit

TRAITS = (
    *("musician", "swiftstride", "light-troops", "fly", "strider", "sweeping-attack"),
    *("mounted", "construct", "metal-armour", "cavalry", "beast"),
    *("general", "commanding-presence", "battle-standard-bearer", "rally-around-the-flag"),
    *("disciplined", "unruly", "mindless", "fearless", "terror", "horror", "insignificant"),
    *("stubborn", "unstable", "supernal", "frenzy", "feigned-flight"),
    *("character", "stand-behind", "attached", "solitary", "war-platform", "hidden"),
    *("scout", "vanguard", "ambush", "emplacement", "skirmisher", "ghost-step", "undead"),
    *("strider-forest", "strider-ruins", "strider-wall", "strider-water"),
    *("march-and-shoot", "stand-and-shoot", "banner-of-speed"),
)

CHARACTER = "character"
"""The trait of a unit that can join others, and the role of its model once it has."""

WOUNDS = "wounds"
"""The counter of Health Points that a unit has lost, beyond those of its casualties."""

_GRANTS = {
    "cavalry": "swiftstride",
    "beast": "swiftstride",
    "general": "commanding-presence",
    "battle-standard-bearer": "rally-around-the-flag",
    "war-platform": CHARACTER,
}


def with_granted_traits(traits: frozenset[str]) -> frozenset[str]:
    return traits | {_GRANTS[trait] for trait in traits if trait in _GRANTS}


def characters(unit: db.Unit) -> list[db.Model]:
    """The characters who have joined a unit."""
    return [m for m in unit.models if m.role == CHARACTER] if "joined" in unit.notes else []


def is_lone_character(unit: db.Unit) -> bool:
    return CHARACTER in unit.traits and unit.size == 1 and not characters(unit)


def is_on_a_flank(unit: db.Unit, model: db.Model) -> bool:
    """Whether a model is a character whose base does not match the unit's."""
    return model.role == CHARACTER and not 0 <= kit.place_in(unit, model.name)[0] < unit.files


def traits_of(unit: db.Unit, model: db.Model) -> frozenset[str]:
    """A character keeps his own traits, and does not share the unit's."""
    return frozenset(unit.notes.get("joined", {}).get(model.name, unit.traits))


def any_has(unit: db.Unit, trait: str) -> bool:
    """Whether a unit "contains" a rule, in the rulebook's words."""
    return any(trait in traits for traits in _trait_sets(unit))


def all_have(unit: db.Unit, trait: str) -> bool:
    """Whether a unit is "entirely with" a rule, in the rulebook's words."""
    if "joined" not in unit.notes:
        return trait in unit.traits
    return all(trait in traits for traits in _trait_sets(unit))


def _trait_sets(unit: db.Unit) -> list[frozenset[str]]:
    joined = [traits_of(unit, model) for model in characters(unit)]
    return joined if joined and len(joined) == unit.size else [unit.traits, *joined]


def height(unit: db.Unit) -> int:
    """The Height of the largest group of its models, and the lower on a tie."""
    if not characters(unit):
        return int(unit.profile.height)
    groups = Counter(int(model.profile.height) for model in unit.models)
    return min(groups, key=lambda each: (-groups[each], each))


def random_dice(unit: db.Unit) -> int:
    """How many D6 it rolls for Random Movement, or 0 unless all of it has that."""
    own = [model.profile.random_movement for model in characters(unit)]
    return int(min([unit.profile.random_movement, *own]))


def running_dice(unit: db.Unit, minimised: int = 0) -> tuple[int, int]:
    """The D6 that it rolls to flee or pursue, and how many count: the lowest, if negative."""
    kept, extra = random_dice(unit) or 2, all_have(unit, "swiftstride") - minimised
    return kept + abs(extra), -kept if extra < 0 else kept


def rank_and_file(unit: db.Unit) -> int:
    """How many of its models are its own, and have not joined it."""
    return unit.size - len(characters(unit))


def health(unit: db.Unit) -> int:
    """The Health Points left to its own models, leaving out any characters who have joined."""
    return max(0, rank_and_file(unit) * int(unit.profile.health) - unit.counter(WOUNDS))


class Pool(NamedTuple):
    """A Health Pool: a unit's own models, or one character who has `joined` it."""

    name: str
    models: Sequence[db.Model]
    profile: Any
    traits: frozenset[str]
    health: int
    started: int
    """The Health Points that it had at first."""

    joined: bool = False


def pools(unit: db.Unit) -> list[Pool]:
    joined = characters(unit)
    own = [model for model in unit.models if model.role != CHARACTER] if joined else unit.models
    started = (unit.started - len(unit.notes.get("joined", ()))) * unit.profile.health
    found = [Pool(unit.name, own, unit.profile, unit.traits, health(unit), started)] if own else []
    for model in joined:
        full, traits = model.profile.health, traits_of(unit, model)
        left = full - model.counter(WOUNDS)
        found.append(Pool(model.name, [model], model.profile, traits, left, full, joined=True))
    return found


def lacks(unit: db.Unit, wanted: str) -> list[str]:
    """Which of `orc or troll, beast` a unit is not, going by its name, traits and keywords."""
    kinds = {unit.name.casefold()}
    for pool in pools(unit):
        kinds |= {*pool.traits, *map(str.strip, pool.profile.keywords.casefold().split(","))}
    choices = filter(None, map(str.strip, wanted.casefold().split(",")))
    return [each for each in choices if kinds.isdisjoint(map(str.strip, each.split(" or ")))]


def wounded(unit: db.Unit, wounds: int) -> db.Unit:
    """A unit after its own models lose so many Health Points, with the casualties removed."""
    fallen, carried = divmod(unit.counter(WOUNDS) + wounds, unit.profile.health)
    if fallen >= rank_and_file(unit):
        fallen, carried = rank_and_file(unit), 0
    return (unit.without(fallen) if fallen else unit).with_counter(WOUNDS, carried or None)


def with_wounded_character(unit: db.Unit, pool: Pool, wounds: int) -> db.Unit:
    if wounds >= pool.health:
        return unit.without(pool.name)
    model = pool.models[0]
    return unit.with_models(model.with_counter(WOUNDS, model.counter(WOUNDS) + wounds or None))
