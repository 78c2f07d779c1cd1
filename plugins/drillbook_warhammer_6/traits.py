"""The special rules that a unit or a character may have, and who has them now."""

from typing import Literal, get_args

import drillbook as db

Trait = Literal[
    "fast-cavalry",
    "lead-from-the-back",
    "character",
    "general",
    "battle-standard",
    "musician",
    "standard",
    "champion",
    "stubborn",
    "unbreakable",
    "immune",
    "fear",
    "terror",
    "frenzy",
    "hatred",
    "stupidity",
    "fly",
    "large-target",
    "scouts",
    "undead",
    "ethereal",
]
ALL: tuple[str, ...] = get_args(Trait)

FAST_CAVALRY, FROM_THE_BACK, CHARACTER = "fast-cavalry", "lead-from-the-back", "character"
GENERAL, BATTLE_STANDARD = "general", "battle-standard"
MUSICIAN, STANDARD, CHAMPION = "musician", "standard", "champion"
STUBBORN, UNBREAKABLE, IMMUNE = "stubborn", "unbreakable", "immune"
FEAR, TERROR, FRENZY, HATRED, STUPIDITY = "fear", "terror", "frenzy", "hatred", "stupidity"
FLY, LARGE_TARGET, SCOUTS = "fly", "large-target", "scouts"
UNDEAD, ETHEREAL = "undead", "ethereal"

FRENZY_LOST = "frenzy-lost"
"""The mark of a unit that has lost a combat, and its frenzy with it."""


def bearers(unit: db.Unit, trait: str) -> list[db.Model]:
    """Its models that have a trait. A character in a unit carries his own traits as marks."""
    return [model for model in unit.models if trait in unit.traits or trait in model.marks]


def anyone_has(unit: db.Unit, trait: str) -> bool:
    """Whether a unit has a trait, or a character in it does."""
    return trait in unit.traits or any(trait in model.marks for model in unit.models)


def is_frenzied(unit: db.Unit) -> bool:
    return FRENZY in unit.traits and FRENZY_LOST not in unit.marks


def is_immune(unit: db.Unit) -> bool:
    """Whether it takes no psychology tests. A character does not lend that to his unit."""
    return bool(unit.traits & {IMMUNE, UNBREAKABLE, UNDEAD}) or is_frenzied(unit)
