"""Command and Courage tests, whose Discipline they use, and Proper Ranks."""

from collections import Counter
from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import rules, states, troops

COMMANDING_PRESENCE = rules.RULES.published(
    "commanding-presence",
    "A unit tests on the best Discipline among its models. Within 12 in of a friendly model with"
    " Commanding Presence, such as the General, it uses that model's if it is higher. A Shaken"
    " model gives nothing, and a bracket may limit who gains.",
    reading="Give such a bracket as commands, in the commander's profile.",
    topic="command",
)
RALLY_AROUND_THE_FLAG = rules.RULES.published(
    "rally-around-the-flag",
    "Within 12 in of a friendly model with Rally Around the Flag that is not Shaken, such as the"
    " Battle Standard Bearer, a failed panic or Break test is rolled again. A rally is not.",
    topic="command",
)
COMMAND_MODIFIERS = rules.RULES.published(
    "command-modifiers",
    "To redirect, rally or reform in combat, a Disciplined unit rolls three dice and keeps the"
    " lowest two, and an Unruly one the highest two. A Mindless unit never redirects.",
    topic="command",
)

RANGE = 12


def command_test(
    rule: db.Rule, position: db.Position, unit: db.Unit, purpose: str
) -> kit.NerveTest:
    """The test to redirect, to rally or to reform in combat."""
    extra = troops.any_has(unit, "unruly") - troops.any_has(unit, "disciplined")
    return kit.NerveTest(rule, unit, discipline(position, unit), purpose, extra_dice=extra)


def courage_test(
    rule: db.Rule, position: db.Position, unit: db.Unit, purpose: str
) -> kit.NerveTest:
    """A panic test, or a Break test before its modifiers."""
    reroll = under_the_flag(position, unit)
    return kit.NerveTest(rule, unit, discipline(position, unit), purpose, reroll=reroll)


def explain(position: db.Position, test: kit.NerveTest) -> Iterator[db.Finding]:
    """A test's odds, and whatever has changed them."""
    yield test.odds
    unit, best = test.unit, discipline(position, test.unit)
    if best > max((model.profile.discipline for model in unit.models), default=0):
        yield COMMANDING_PRESENCE.remark(f"{unit.name} uses a commander's Discipline of {best}")
    if test.reroll:
        yield RALLY_AROUND_THE_FLAG.remark(f"{unit.name} is within {RANGE} in of the flag")
    if test.extra_dice:
        manner = "Unruly" if test.extra_dice > 0 else "Disciplined"
        yield COMMAND_MODIFIERS.remark(f"{unit.name} is {manner}")


def discipline(position: db.Position, unit: db.Unit) -> int:
    """The best among its own models and the commanders in range."""
    if not rules.in_force(position, COMMANDING_PRESENCE):
        return int(unit.profile.discipline)
    models = [*unit.models, *commanders(position, unit)]
    return max((int(model.profile.discipline) for model in models), default=0)


def commanders(position: db.Position, unit: db.Unit, reach: float = RANGE) -> list[db.Model]:
    """The models whose Commanding Presence a unit benefits from."""
    models = _in_range(position, unit, "commanding-presence", reach)
    return [model for model in models if not troops.lacks(unit, model.profile.commands)]


def masterless(position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
    """Why a unit may not hurry, if it is Undead and out of range of any commander."""
    if troops.any_has(unit, "undead") and not commanders(position, unit):
        if far := [kit.gap(each, unit) for each in commanders(position, unit, sum(position.size))]:
            what = f"{unit.name} is Undead, and the gap to its nearest commander is"
            yield from rules.UNDEAD.at_most(min(far), RANGE, what)
        else:
            yield rules.UNDEAD.breach(f"{unit.name} is Undead, and has no commander")


def under_the_flag(position: db.Position, unit: db.Unit) -> bool:
    return bool(_in_range(position, unit, "rally-around-the-flag", RANGE))


def _in_range(position: db.Position, unit: db.Unit, trait: str, reach: float) -> list[db.Model]:
    return [
        model
        for friend in position.units
        if friend.on_table and not position.are_enemies(unit, friend)
        if troops.any_has(friend, trait) and not states.is_fleeing(friend)
        for model in friend.models
        if trait in troops.traits_of(friend, model) and kit.within(model, unit, reach)
    ]


def too_deep(rule: db.Rule, unit: db.Unit) -> Iterator[db.Breach]:
    """More ranks than files needs a Proper Rank. A base on a flank is a file, but is not in it."""
    characters = troops.characters(unit)
    if unit.ranks > unit.files + sum(troops.is_on_a_flank(unit, m) for m in characters):
        what = f"{unit.name} would stand {unit.ranks} ranks deep on only"
        files = " file" + "s" * (unit.files > 1)
        yield from rule.at_least(unit.files, proper_width(unit), what, suffix=files)


def proper_width(unit: db.Unit) -> int:
    """How many models abreast make a Proper Rank at a unit's Height."""
    return (5, 5, 5, 3, 3, 1)[troops.height(unit)]


def proper_ranks(unit: db.Unit) -> int:
    """Its Proper Ranks, with any for Resolute, before enemies in flank or rear are taken off."""
    if not unit.size:
        return 0
    only_characters = not troops.rank_and_file(unit)
    if troops.any_has(unit, "light-troops") if only_characters else "light-troops" in unit.traits:
        return 0
    # A bigger base counts for every place that it covers, and one against a flank for none.
    inside = [model for model in unit.models if not troops.is_on_a_flank(unit, model)]
    cell = min((model.base for model in inside), key=lambda base: base.width * base.depth)
    abreast = Counter[int]()
    for model in inside:
        first = kit.place_in(unit, model.name)[1]
        for rank in range(first, first + round(model.base.depth / cell.depth)):
            abreast[rank] += round(model.base.width / cell.width)
    ranks = sum(count >= proper_width(unit) for count in abreast.values())
    if ranks and states.ENGAGED in unit.marks:
        ranks += max(int(model.profile.resolute) for model in unit.models)
    return ranks
