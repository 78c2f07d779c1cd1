"""Steady and Solid, and what losing a round costs a unit."""

import math
from dataclasses import replace

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import leadership, troops
from drillbook_ninth_age.combat import rules

_SOLID_RANKS_BY_HEIGHT = (4, 4, 3, 2, 2, 2)


def break_test(position: db.Position, unit: db.Unit, margin: int) -> kit.NerveTest:
    test = leadership.courage_test(rules.BREAK_TEST, position, unit, "hold")
    if troops.all_have(unit, "unstable"):
        return replace(test, rule=rules.NEVER_BREAKS, automatic=True)
    if is_steady(position, unit):
        margin = 0 if is_solid(position, unit) else min(margin, 2)
    return test.modified(-_halved_if_stubborn(unit, margin))


def unstable_losses(position: db.Position, unit: db.Unit, margin: int) -> int:
    """The Health Points that an Unstable unit loses in place of its test."""
    spared = 1 + is_steady(position, unit) + is_solid(position, unit)
    flag = leadership.under_the_flag(position, unit)
    return max(0, _halved_if_stubborn(unit, margin) - spared * flag)


def is_steady(position: db.Position, unit: db.Unit) -> bool:
    ranks = _ranks_left(position, unit)
    return all(ranks > _ranks_left(position, e) for e in kit.Combat.opponents(position, unit))


def is_solid(position: db.Position, unit: db.Unit) -> bool:
    return _ranks_left(position, unit) >= _SOLID_RANKS_BY_HEIGHT[troops.height(unit)]


def _halved_if_stubborn(unit: db.Unit, margin: int) -> int:
    return math.ceil(margin / 2) if troops.any_has(unit, "stubborn") else margin


def _ranks_left(position: db.Position, unit: db.Unit) -> int:
    """Its Proper Ranks, less those of enemies that surround it. The unsurrounded count first."""

    def after_the_unsurrounded(one: db.Unit) -> int:
        first = (e for e in _surrounding(position, one) if not _surrounding(position, e))
        return max(0, leadership.proper_ranks(one) - sum(map(leadership.proper_ranks, first)))

    lost = sum(map(after_the_unsurrounded, _surrounding(position, unit)))
    return max(0, leadership.proper_ranks(unit) - lost)


def _surrounding(position: db.Position, unit: db.Unit) -> list[db.Unit]:
    enemies = kit.Combat.opponents(position, unit)
    return [each for each in enemies if kit.Combat.side_engaged(unit, each).side != "front"]
