"""The damage that a chariot takes in bad ground."""

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import special_rules as rules
from drillbook_warhammer_6 import terrain, turn

_STEERED = ("move", "charge-move")
"""The orders in which a chariot goes round bad ground, so that only its start can be in any."""

_COMPELLED = ("pursue", "restrain", "overrun", "break", "beaten")


def roll_hits(play: db.Play, unit: db.Unit, crossed: kit.Ground) -> None:
    """Roll for a unit that has gone over some ground, if it is a chariot and the ground is bad."""
    bad = terrain.under(play.position, crossed, *terrain.ROUGH)
    if bad and unit.profile.type == "chariot" and unit.on_table:
        rule = rules.CHARIOT_IN_TERRAIN
        (hits,) = play.roll(rule, 1, f"{unit.name} crashes through {bad[0].name}")
        play.report(rule, f"{unit.name} takes {hits} hits of Strength 6: record any loss")


def after_order(play: db.Play, order: db.Order, before: db.Position) -> None:
    """Roll for each chariot that has driven out of bad ground, or pursued through it."""
    for was in before.units if order.verb in (*_STEERED, *_COMPELLED) else ():
        if was.profile.type == "chariot" and turn.FLEEING not in (now := play.unit(was.name)).marks:
            back = kit.Slide(was.pose.x - now.pose.x, was.pose.y - now.pose.y)
            if back.length(now.pose.at) > kit.EPSILON:
                roll_hits(play, now, was if order.verb in _STEERED else kit.sweep(now, back))
