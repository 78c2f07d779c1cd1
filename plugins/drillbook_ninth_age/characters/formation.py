"""Combined units: putting a character in and taking him out, and keeping the unit in order.

A character in a unit is one of its models, and the unit's note `joined` holds his traits. If he
has ever stood alone, his own unit waits off the table with a note of its `host`.
"""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, field_validator

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import leadership, states, troops
from drillbook_ninth_age.characters import rules
from drillbook_ninth_age.rules import MATCHING_BASE

JOINED = "joined"
SKIRMISH_GAP = 12.5 / 25.4


class Character(db.Schema):
    name: Annotated[str, Field(min_length=1, max_length=200)]
    profile: states.Profile
    base: str = ""
    """Its size, as in 25x50mm, if it is not the unit's."""
    traits: tuple[str, ...] = ()
    file: Annotated[db.Count, Field(ge=1)] | None = None
    """Where he stands, counting from the left: by default, in the middle."""

    @field_validator("traits")
    @classmethod
    def _known(cls, traits: tuple[str, ...]) -> tuple[str, ...]:
        if unknown := [trait for trait in traits if trait not in troops.TRAITS]:
            raise ValueError(f"unknown trait {unknown[0]!r}: use {', '.join(troops.TRAITS)}")
        return traits


class Extras(db.Schema):
    characters: Annotated[tuple[Character, ...], Field(max_length=20)] = ()
    """The characters who start in the unit, as well as its `models`."""


def mustered(unit: db.Unit) -> db.Unit:
    """A unit in its formation, with the characters that the scenario lists in it."""
    centre, unit = unit.pose, unit.changed(traits=troops.with_granted_traits(unit.traits))
    # A copy that is added in mid-game has their models, but no record of them. They join afresh.
    listed = {each.name for each in unit.extras.characters}
    for name in (m.name for m in unit.models if m.role == troops.CHARACTER and m.name in listed):
        unit = unit.without(name).changed(started=unit.size - 1)
    if "skirmisher" in unit.traits:
        unit = kit.spaced(unit, SKIRMISH_GAP)
    for each in unit.extras.characters:
        base = _base(each.base) if each.base else _troopers(unit)[0].base
        model = unit.models[0].changed(name=each.name, base=base, body=base, profile=each.profile)
        traits = troops.with_granted_traits(frozenset({troops.CHARACTER, *each.traits}))
        lone = kit.alone(model.unmarked(*model.marks), unit).changed(traits=traits)
        for breach in objections(lone, unit):
            raise ValueError(breach.message)
        unit = joined(unit, lone, (each.file or unit.files // 2 + 1) - 1)
    return at_its_speed(unit).placed(centre)


def _base(text: str) -> kit.Base:
    if not (size := re.fullmatch(r"\s*([\d.]+)\s*[x×]\s*([\d.]+)\s*(mm|cm|in)?\s*", text)):
        raise ValueError(f"{text!r} is not a base: give two lengths, as in 25x50mm")
    width, depth = (kit.parse_length(size[n] + (size[3] or ""), "in") for n in (1, 2))
    if not 0.1 <= min(width, depth) <= max(width, depth) <= 20:
        raise ValueError(f"each side of the base {text!r} must be from 0.1 to 20 in")
    return kit.Base(width, depth)


def _troopers(unit: db.Unit) -> list[db.Model]:
    return [model for model in unit.models if model.role != troops.CHARACTER]


def objections(lone: db.Unit, host: db.Unit) -> Iterator[db.Breach]:
    """Why a character could never be in a unit, wherever the two stand."""
    if lone.name.casefold() in (model.name.casefold() for model in host.models):
        yield rules.JOIN.breach(f"{host.name} already has a model named {lone.name}", fatal=True)
    for each in (lone, host):
        if troops.all_have(each, "solitary"):
            yield rules.WHO_MAY_JOIN.breach(f"{each.name} is Solitary")
    for kind in ("unstable", "supernal"):
        if (kind in lone.traits) != troops.any_has(host, kind):
            yield rules.WHO_MAY_JOIN.breach(f"only one of {lone.name} and {host.name} is {kind}")
    for one, other in ((lone, host), (host, lone)):
        for kind in troops.lacks(other, one.profile.exclusive):
            yield rules.WHO_MAY_JOIN.breach(f"{one.name} mixes only with {kind}")
    if "attached" in lone.traits and troops.CHARACTER in host.traits:
        yield rules.WHO_MAY_JOIN.breach(f"{lone.name} is Attached, and needs rank and file")
    if "war-platform" in lone.traits and troops.any_has(host, "war-platform"):
        yield rules.WAR_PLATFORM.breach(f"{host.name} already has a War Platform")
    if "skirmisher" in host.traits and lone.profile.height != troops.height(host):
        yield rules.SKIRMISHER.breach(f"{lone.name} is not of the Height of {host.name}")
    tried = kit.with_character(host, _as_model(lone).changed(name=""), 0)
    if sum(troops.is_on_a_flank(tried, model) for model in tried.models) > 2:
        yield rules.MISMATCHING_BASE.breach(f"both flanks of {host.name} are taken")
    elif host.ranks > 1 and tried.files > host.files:
        what = f"{lone.name} is wider than {host.name}, at"
        yield from MATCHING_BASE.at_most(lone.width, host.width, what)
    elif tried.ranks > host.ranks:
        yield from leadership.too_deep(rules.JOIN, tried)


def _as_model(lone: db.Unit) -> db.Model:
    own = [mark for mark in lone.marks if mark.startswith((troops.WOUNDS, states.NO_SHOOTING))]
    return lone.models[0].changed(name=lone.name, role=troops.CHARACTER).marked(*own)


def joined(host: db.Unit, lone: db.Unit, file: int, rank: int = 0) -> db.Unit:
    """A unit with a character in it, as near to some place as he fits."""
    traits = {**host.notes.get(JOINED, {}), lone.name: tuple(sorted(lone.traits))}
    unit = kit.with_character(host, _as_model(lone), file, rank)
    return at_its_speed(unit.noted(joined=traits).changed(started=host.started + 1))


def waiting_inside(lone: db.Unit, host: db.Unit) -> db.Unit:
    """A character's own unit, while he is in another."""
    return lone.changed(marks=frozenset({JOINED, states.OFF_TABLE})).noted(host=host.name)


def parted(position: db.Position, host: db.Unit, name: str) -> tuple[db.Unit, db.Unit]:
    """A character as a unit of his own where he stands, and the unit without him."""
    model = host.model(name)
    others = (u for u in position.units if (u.name, u.notes.get("host")) != (name, host.name))
    taken = {unit.name.casefold() for unit in others}
    own = name
    while own.casefold() in taken:
        own = f"{host.name}-{own}"
    lone = kit.alone(model.changed(role="leader").unmarked(*model.marks), host)
    lone = lone.changed(name=own, traits=troops.traits_of(host, model)).marked(*model.marks)
    return at_its_speed(lone), in_order(host.without(name))


def on_another_standard(position: db.Position, unit: db.Unit, name: str) -> list[db.Unit]:
    """A unit of characters alone, formed again as the unit of one of them, and then the others."""
    host, _ = parted(position, unit, name)
    others = [parted(position, unit, m.name)[0] for m in troops.characters(unit) if m.name != name]
    wounds = [mark for mark in unit.marks if mark.startswith(troops.WOUNDS)]
    own = (kit.alone(model, unit) for model in _troopers(unit))
    others += [each.changed(name=unit.name, traits=unit.traits).marked(*wounds) for each in own]
    his_place = host.pose
    for other in others:
        host = joined(host, other, 0 if his_place.local(other.pose.at)[0] < 0 else host.files)
    host = host.placed(unit.pose.shifted(ahead=(unit.depth - host.depth) / 2))
    host = host.marked(*unit.marks.difference(wounds)).noted(pivoted=unit.notes.get("pivoted"))
    gone = [] if _troopers(unit) else [unit.without(unit.size)]
    return [host, *(waiting_inside(each, host) for each in others), *gone]


def in_order(unit: db.Unit) -> db.Unit:
    """A combined unit after models have gone: characters step forward, and its speed is reset."""
    listed = unit.notes.get(JOINED, {})
    if not (listed and unit.size):
        return unit
    present = {m.name: listed[m.name] for m in troops.characters(unit) if m.name in listed}
    unit = unit.noted(joined=present or None)
    unit = unit.changed(started=unit.started - len(listed) + len(present))
    if "skirmisher" in unit.traits and not troops.any_has(unit, "skirmisher"):
        unit = kit.spaced(unit, 0.0)
    for model in troops.characters(unit):
        unit = stepped_forward(unit, model) or unit
    return _at_the_slowest(unit)


def stepped_forward(unit: db.Unit, model: db.Model) -> db.Unit | None:
    """The unit with a character further forward, if he must be and displaces no other."""
    file, rank = kit.place_in(unit, model.name)
    if not rank or "stand-behind" in troops.traits_of(unit, model):
        return None
    for each in sorted(range(unit.files), key=lambda n: abs(n - file)):
        tried = kit.with_character(unit, model, each)
        names = [other.name for other in troops.characters(unit)]
        if all(kit.place_in(tried, name)[1] <= kit.place_in(unit, name)[1] for name in names):
            return tried
    return None


def at_its_speed(unit: db.Unit) -> db.Unit:
    """A unit with the Mobility and Charge Speed of its slowest model, and any Banner of Speed."""
    if troops.characters(unit) or "banner-of-speed" in unit.traits or troops.random_dice(unit):
        return _at_the_slowest(unit)
    return unit


def _at_the_slowest(unit: db.Unit) -> db.Unit:
    models = [model for model in unit.models if not _is_drawn_along(unit, model)]
    bonus = troops.any_has(unit, "banner-of-speed")
    speeds = {
        key: min(6 * m.profile.random_movement or getattr(m.profile, key) for m in models) + bonus
        for key in ("mobility", "charge")
    }
    return unit.changed(profile=unit.profile.model_copy(update=speeds))


def _is_drawn_along(unit: db.Unit, model: db.Model) -> bool:
    """Whether it is a War Platform with rank and file on both flanks."""
    if model.role != troops.CHARACTER or "war-platform" not in troops.traits_of(unit, model):
        return False
    left, right = model.base.corners(model.pose)[::3], model.base.corners(model.pose)[1:3]
    flanks = (kit.Shape.line(side).grown(0.01) for side in (left, right))
    beside = [m for m in _troopers(unit) if -model.pose.local(m.pose.at)[1] < model.base.depth / 2]
    return all(any(kit.overlaps(flank, each) for each in beside) for flank in flanks)


def tidy_up(play: db.Play) -> None:
    """Put combined units in order after losses. A character who is left alone is his own unit."""
    for unit in play.position.units:
        if JOINED in unit.notes and unit.on_table:
            if (ordered := in_order(unit)) != unit:
                play.update(unit := ordered)
            if unit.size == 1 and troops.characters(unit) and is_free(play.position, unit):
                lone, _ = parted(play.position, unit, unit.models[0].name)
                lone = lone.marked(*unit.marks).noted(pivoted=unit.notes.get("pivoted"))
                play.update(unit.without(1), lone)
                if play.position.has_used(unit):
                    play.use(lone)
                play.report(rules.LEAVE, f"{unit.name} is wiped out, and {lone.name} is alone")
    for unit in play.position.units:
        if "host" in unit.notes and states.DESTROYED not in unit.marks:
            host = play.unit(unit.notes["host"])
            if states.DESTROYED in host.marks or unit.name not in host.notes.get(JOINED, ()):
                play.update(unit.marked(states.DESTROYED))


def is_free(position: db.Position, unit: db.Unit) -> bool:
    """Whether a unit can change its name, being in no charge, combat or flight."""
    charges = kit.Charge.declared(position)
    named = any(unit.name in (each.charger, each.target) for each in charges)
    return not (named or states.ENGAGED in unit.marks or states.is_fleeing(unit))
