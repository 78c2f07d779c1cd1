"""An army list's entries as units."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from drillbook import Selection

MOBILITY = ("mob", "mobility", "adv", "advance")
CHARGE = ("cha", "charge", "charge speed")
DISCIPLINE = ("dis", "discipline")
HEALTH = ("hp", "health", "health points")
HEIGHT = ("height", "hei")

TRAITS = {
    "musician": "musician|mus|m$|msc$|fc$|full command",
    "swiftstride": "swift ?stride",
    "light-troops": "light troops",
    "fly": "fly",
    "strider": r"strider(?! ?\()",
    "strider-forest": r"strider ?\(forests?",
    "strider-ruins": r"strider ?\(ruins?",
    "strider-wall": r"strider ?\(walls?",
    "strider-water": r"strider ?\(water",
    "sweeping-attack": "sweeping attack",
    "mounted": "mounted|cavalry|mount$",
    "construct": "constructs?",
    "metal-armour": "(metal|heavy|plate) armou?r",
    "general": "(army )?general$",
    "battle-standard-bearer": "battle standard bearer|bsb$",
    **{
        name.replace(" ", "-"): rf"{name}($| \(\w+)"
        for name in (
            *("cavalry", "beast", "commanding presence", "rally around the flag", "disciplined"),
            *("unruly", "mindless", "fearless", "terror", "horror", "insignificant", "stubborn"),
            *("unstable", "supernal", "frenzy", "feigned flight", "stand behind", "attached"),
            *("solitary", "war platform", "hidden", "scout", "vanguard", "ambush", "emplacement"),
            *("skirmisher", "ghost step", "undead", "march and shoot", "banner of speed"),
        )
    },
}
"""Each trait, and the names that lists give it. One that the referee does not play is noted."""

_OLD_HEIGHTS = {"standard": 1, "large": 3, "gigantic": 5}
_FLYING_SPEED = re.compile(r"(?:\(|\bfly:?) ?(\d+)", re.IGNORECASE)

Entry = dict[str, Any]


def enlist(selection: Selection) -> Iterator[Mapping[str, Any] | str]:
    """An entry as one block, with each character nested in it, or else after it as another."""
    characters = [part for part in selection.parts if part.kind == "unit" and _is_character(part)]
    parts = [part for part in selection.parts if part not in characters]
    found = list(_block(replace(selection, parts=parts)))
    host = found.pop() if found else None
    alone: list[Entry | str] = []
    for character in characters:
        *notes, own = _block(character)
        if isinstance(host, dict) and isinstance(own, dict) and _surely_fits(own, host):
            host["characters"] = [*host.get("characters", ()), _as_character(own)]
            found.append(f"({own['name']}: starts in the front rank)")
            found += [f"{own['name']}: {note}" for note in notes if not str(note).startswith("(")]
        else:
            alone += [f"may not be able to join {selection.name}, and so starts alone", *notes, own]
    yield from (*found, host, *alone) if host else alone


def _surely_fits(character: Entry, host: Entry) -> bool:
    """Whether no rule on who may join whom could part them. Any other is left to the referee."""
    traits, theirs = set(character["traits"]), set(host["traits"])
    names = [each["name"].casefold() for each in host.get("characters", ())]
    return (
        host["models"] > 1
        and character["name"].casefold() not in names
        and _fills_whole_places(character.get("base"), host.get("base"))
        and "exclusive" not in character["profile"] | host["profile"]
        and (traits | theirs).isdisjoint({"solitary", "war-platform", "skirmisher", "emplacement"})
        and (traits ^ theirs).isdisjoint({"unstable", "supernal", "mounted"})
    )


def _fills_whole_places(his: str | None, theirs: str | None) -> bool:
    """Whether a base is the unit's own, or as wide and so many ranks deep."""
    if his is None or theirs is None:
        return his is None
    (width, depth), (file, rank) = (map(int, re.findall(r"\d+", base)) for base in (his, theirs))
    return width == file and depth % rank == 0


def _as_character(unit: Entry) -> Entry:
    """Unless the list gives his base, he has that of the unit that he joins."""
    lacking = {key: guess for key, guess in unit["not-given"].items() if key != "base"}
    given = {key: unit[key] for key in ("name", "base", "profile", "traits") if key in unit}
    return given | {"not-given": lacking}


def _is_character(selection: Selection) -> bool:
    return Selection("", labels=selection.labels).has("characters?")


def _block(selection: Selection) -> Iterator[Entry | str]:
    """It moves as its mount does, if it has one."""
    not_given: dict[str, Any] = {}
    profile: dict[str, Any] = {}
    traits = [trait for trait, names in TRAITS.items() if selection.has(f"(tag )?({names})")]
    try:
        mover, why = selection.mover(*MOBILITY)
    except LookupError:
        only_upgrades = all(each.kind == "upgrade" for each in selection.walk())
        if only_upgrades and not _is_character(selection):
            return
        not_given = dict.fromkeys(("mobility", "charge", "height", "discipline"))
        ridden = selection.mount is not None
    else:
        ridden = why.endswith("mount")
        if why:
            yield f"(moves as {mover}, {why})" if ridden else f"moves as {mover}, {why}"
        yield from _speeds(selection, mover, profile, traits)
        yield from _height(selection, profile, not_given)
        # A mount has no say in Discipline, so its line is tried last.
        lines = selection.lines(*DISCIPLINE)
        order = sorted(lines, key=lambda name: ridden and name == mover)
        discipline = _figure([lines[name] for name in order], DISCIPLINE)
        if score := re.match(r"\d\d?\b(?! ?[x×])", discipline):
            profile["discipline"] = int(score[0])
        else:
            not_given["discipline"] = 7
    health = [_figure([line], HEALTH) for line in selection.lines(*HEALTH).values()]
    if points := [int(figure) for figure in health if re.fullmatch(r"[1-9]\d?", figure)]:
        profile["health"] = max(points)
    else:
        not_given["health"] = 1
    labels = " ".join(label for each in selection.walk() for label in each.labels)
    for rule in ("resolute", "vanguard"):
        if figure := re.search(rf"{rule} ?\((\d+)", labels.lower()):
            profile[rule] = int(figure[1])
    yield from _bracketed_rules(selection, profile)
    if ridden and "mounted" not in traits:
        traits.append("mounted")
    if _is_character(selection):
        traits.append("character")
    unit: dict[str, Any] = {"name": selection.name, "models": selection.size}
    if base := selection.base:
        unit["base"] = base if "x" in base else f"{base.removesuffix('mm')}x{base}"
        if unit["base"] != base:
            yield f"its round base is taken for a square, {unit['base']}"
    else:
        not_given["base"] = "25x50mm" if "mounted" in traits else "25x25mm"
    if selection.size > 1:
        unit["files"] = min(selection.size, max(5, -(-selection.size // 7)))
    yield unit | {"profile": profile, "traits": traits, "not-given": not_given}


def _bracketed_rules(selection: Selection, profile: dict[str, Any]) -> Iterator[str]:
    """Put in the profile what is in the brackets of Aegis, Commanding Presence and Exclusive."""
    entries = list(selection.walk())
    listed = (line.get("rules", "") for each in entries for line in each.profiles.values())
    text = ", ".join([*(name for e in entries for name in (e.name, *e.labels)), *listed]).lower()
    if saves := re.findall(r"\b(?:aegis|regeneration) ?\(([2-6])\+\)", text):
        profile["special-save"] = int(min(saves))
    for key, rule in ("commands", "commanding presence"), ("exclusive", "exclusive"):
        if kinds := re.findall(rf"\b{rule} ?\(([a-z][a-z ,'-]*)\)", text):
            profile[key] = ", ".join(dict.fromkeys(kinds))
            yield f"has {rule.title()} ({profile[key]}), so give those units `keywords`"


def _speeds(
    selection: Selection, mover: str, profile: dict[str, Any], traits: list[str]
) -> Iterator[str]:
    """Put Mobility and Charge Speed in the profile. A flyer's are those in the air."""
    own = selection.lines(*MOBILITY)[mover]
    for key, keys in (("mobility", MOBILITY), ("charge", CHARGE)):
        written = _figure([own, *selection.lines(*keys).values()], keys)
        if flying := _FLYING_SPEED.search(written):
            profile[key] = int(flying[1])
            traits += [] if "fly" in traits else ["fly"]
            yield f"its {key} is {written}, read as {flying[1]}, since it flies"
        elif dice := re.match(r"(\d)d6", written.lower()):
            profile[key] = 6 * int(dice[1])
            if key == "mobility":
                profile["random-movement"] = int(dice[1])
                yield f"(it moves by {dice[0].upper()}, and its Mobility is their best roll)"
        elif written:
            profile[key] = _plain(written)
        else:
            profile[key] = profile["mobility"]
            yield "the list gives no Charge Speed, so it is the same as its Mobility"
    if "mob" not in own and "mobility" not in own:
        yield "the list is for an earlier edition, so its Advance is taken for Mobility"


def _figure(lines: list[Mapping[str, str]], keys: tuple[str, ...]) -> str:
    """The first figure under any of some keys."""
    values = (line.get(key, "") for line in lines for key in keys)
    return next((value for value in values if re.search(r"\d", value)), "")


def _plain(text: str) -> int | str:
    whole = re.fullmatch(r"(\d+)[\"”″]?", text)
    return int(whole[1]) if whole else text


def _height(
    selection: Selection, profile: dict[str, Any], not_given: dict[str, Any]
) -> Iterator[str]:
    """A rider stands as tall as his mount, so the greatest Height given is the model's."""
    lines = [line for each in selection.walk() for line in each.profiles.values()]
    written = [line[key].lower() for line in lines for key in (*HEIGHT, "size") if key in line]
    if figures := [int(text) for text in written if re.fullmatch("[0-5]", text)]:
        profile["height"] = max(figures)
    elif named := [text for text in written if text in _OLD_HEIGHTS]:
        tallest = max(named, key=_OLD_HEIGHTS.__getitem__)
        profile["height"] = _OLD_HEIGHTS[tallest]
        yield f"(its Height is {tallest}, read as {profile['height']})"
    else:
        not_given["height"] = 1
