"""Which units a character may join, and when."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import rules, traits, troops, turn


def may_join(unit: db.Unit) -> bool:
    return troops.is_character(unit) and unit.size == 1 and not troops.random_dice(unit)


def why_no_one_joins_or_leaves(position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
    if kit.Charge.by(position, unit):
        yield rules.CHARACTERS.breach(f"{unit.name} is charging")
    elif state := min(unit.marks & {turn.ENGAGED, turn.FLEEING}, default=""):
        yield rules.CHARACTERS.breach(f"{unit.name} is {state}")
    elif turn.STUPID in unit.marks:
        yield rules.HERO_JOINS_RALLIED.breach(f"{unit.name} is overcome by stupidity")
    elif turn.RALLIED in unit.marks:
        yield rules.HERO_JOINS_RALLIED.breach(f"{unit.name} has only just rallied")


def why_not_together(lone: db.Unit, host: db.Unit) -> Iterator[db.Breach]:
    friendly = host.on_table and host.side == lone.side and host is not lone
    if not friendly or troops.random_dice(host) or not troops.is_manned(host):
        yield rules.CHARACTERS.breach(f"{host.name} is not a unit that he can join", fatal=True)
    elif lone.name.casefold() in (model.name.casefold() for model in (*host.models, *host.lost)):
        message = f"{host.name} already has a model named {lone.name}"
        yield rules.CHARACTERS.breach(message, fatal=True)
    elif not host.ranked and not troops.is_man_sized(lone.models[0]):
        message = f"only a man-sized character on foot may join {host.name}"
        yield rules.MOUNTED_JOINS_SKIRMISHERS.breach(message)
    elif why := _mismatch(lone, host):
        yield rules.WHO_MAY_JOIN.breach(why)


def _mismatch(lone: db.Unit, host: db.Unit) -> str:
    if (lone.profile.type == "chariot") != (host.profile.type == "chariot"):
        return "a character in a chariot joins only chariots, and only he may"
    large = lone.extras.rider or host.extras.rider or lone.profile.type == "chariot"
    if troops.is_character(host) and large:
        return "only characters on foot or on horseback may join each other"
    if traits.FLY in host.traits and (host.profile.type == "monster" or traits.FLY in lone.traits):
        return f"{host.name} flies, and {lone.name} cannot join it"
    if traits.UNBREAKABLE in host.traits - lone.traits:
        return f"{host.name} is unbreakable, and {lone.name} is not"
    return ""
