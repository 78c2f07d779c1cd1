"""The rules as they were played when saves were of format 1, which hold only their orders.

Such a save is played through once by these, to learn where each order left the table.
"""

import copy
from collections.abc import Sequence
from typing import Any

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import fleeing, formation, rules, troops, turn
from drillbook_warhammer_6.characters import joining
from drillbook_warhammer_6.charges import charge_move, reactions
from drillbook_warhammer_6.combat import orders as combat_orders
from drillbook_warhammer_6.movement import ground, reform, regiments, returning

_LATER_REFUSALS = (
    *("declare-after-flight", "skirmishers-screen", "wood-sight", "stand-and-shoot-arc"),
    *("defended-obstacle", "hero-joins-rallied", "mounted-joins-skirmishers", "who-may-join"),
    *("astride-obstacle", "ranks-into-terrain", "skirmish-spacing"),
)


class _Flight(fleeing.Flight):
    """It turned on its centre, and veered only for enemies and impassable terrain in its way."""

    def run(self, distance: int) -> kit.Run:
        gap = ground.enemy_gap(self.position, self.unit)
        return kit.flee(self.position, self.unit, self._heading(distance), distance, gap)

    def finish(self, play: db.Play, run: kit.Run) -> None:
        play.update(run.end)

    def _heading(self, distance: float) -> float:
        position, unit, facing = self.position, self.unit, self.facing
        reach = distance + unit.width + unit.depth
        enemies = position.enemies_within(unit, reach, of=unit)
        things: list[db.Piece] = [*position.terrain_within(unit, reach, "impassable")]
        things += [enemy for enemy in enemies if turn.FLEEING not in enemy.marks]
        avoided = [shape for thing in things for shape in thing.ground]
        for veer in range(0, 91, 5) if avoided else ():
            room = {}
            for heading in (facing + veer, facing - veer):
                start = unit.placed(kit.Pose(*unit.pose.at, heading))
                slide = kit.Slide.of(start.pose, distance)
                if not kit.overlaps(kit.sweep(start.front, slide), avoided, position.contact):
                    room[heading] = round(kit.gap(start.placed(slide.pose(start.pose)), avoided), 6)
            if room:
                return max(room, key=room.__getitem__)
        return facing


class _Flee(reactions.Flee):
    """A war machine ran with its crew."""

    run_from_chargers = kit.Flee.run_from_chargers

    def flight(
        self, position: db.Position, unit: db.Unit, charges: Sequence[kit.Charge] = ()
    ) -> kit.Flight:
        return _Flight(rules.FLEE, position, unit, charges)


class _FleeOn(fleeing.FleeOn):
    def flight(self, position: db.Position, unit: db.Unit) -> kit.Flight:
        return _Flight(rules.FLEE, position, unit)


class _ChargeMove(charge_move.ChargeMove):
    """No obstacle was defended."""

    ways = kit.MeasuredCharge.ways


def _give_each_character_one_place(play: db.Play) -> None:
    for unit in play.position.units:
        if unit.ranked and formation.size_in_places(unit) > unit.size:
            end = unit
            for model in troops.characters(unit):
                end = formation.with_character(end, model).arranged(unit.files)
            play.update(end.placed(unit.pose))


def _as_it_was(today: db.Manoeuvre) -> db.Manoeuvre:
    then: Any = copy.copy(today)
    for older in (_Flee, _FleeOn, _ChargeMove):
        if type(today) is older.__base__:
            then.__class__ = older
    if isinstance(today, fleeing.Rally):
        then.compulsory = False
    elif isinstance(today, regiments.FastMarch | reform.FastReform):
        then.marks = (turn.NO_SHOOTING,)
    elif isinstance(today, joining.Join):
        then.own_base = False
    elif isinstance(today, returning.Return):
        then.moves = tuple(map(_as_it_was, today.moves))
    return then  # type: ignore[no-any-return]


def old_rules(today: db.System) -> db.System:
    """A game with no psychology, no orders after a combat, and none of the later corrections."""
    then = {
        "manoeuvres": (
            *(_as_it_was(each) for each in today.manoeuvres if each not in combat_orders.ORDERS),
            returning.Pursue(),
        ),
        "waives": (*today.waives, *_LATER_REFUSALS),
        "has_format_1_tolls": True,
        "turn_starts": (_give_each_character_one_place,),
        "phase_ends": (),
        "after_orders": (),
    }
    system: db.System = type("Format1", (type(today),), then)(today.options)
    return system
