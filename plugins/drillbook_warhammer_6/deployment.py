"""Setting the armies out: who goes down next, and where scouts may."""

from collections.abc import Iterator, Sequence

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import rules, sight, terrain, traits, troops
from drillbook_warhammer_6.characters import joining, who_may_join
from drillbook_warhammer_6.movement import ground, opening_out
from drillbook_warhammer_6.special_rules import BUILDINGS

_SCOUTS_KEEP = 10
_WAITING = "to-deploy"


def _wave(unit: db.Unit) -> int:
    """Troops and machines go down first, then characters, and then scouts."""
    return 2 if traits.SCOUTS in unit.traits else int(troops.is_character(unit))


def _batch(unit: db.Unit) -> str | None:
    """What a unit goes down together with, if anything."""
    if _wave(unit):
        return f"wave {_wave(unit)}"
    return "machines" if unit.profile.type == "war-machine" else None


class Deploy(kit.Deploy):
    def next_to_place(
        self, position: db.Position, waiting: Sequence[db.Unit], last: db.Unit | None
    ) -> Sequence[db.Unit]:
        if last and _batch(last):
            rest = [u for u in waiting if (u.side, _batch(u)) == (last.side, _batch(last))]
            if rest:
                return rest
        wave = min(map(_wave, waiting))
        due = [unit for unit in waiting if _wave(unit) == wave]
        # The winner of a roll chooses whose scouts go first, so either side's may.
        return due if wave == 2 else super().next_to_place(position, due, last)

    def dropped_on(
        self, position: db.Position, unit: db.Unit, other: db.Unit
    ) -> Sequence[db.Finding] | None:
        if not who_may_join.may_join(unit) or other.side != unit.side:
            return None
        if refusals := list(who_may_join.why_not_together(unit, other)):
            return refusals
        both = joining.with_joiner(other, unit)
        both = both if both.ranked else opening_out.opened_out(position, both)
        news = rules.DEPLOY.remark(f"{unit.name} joins {other.name}")
        faults = (
            *super().check_place(position, both),
            *ground.through_walls(position, other, both),
        )
        return [news, *joining.judge_joined(unit, both), *faults]

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        super().resolve(play, order, ruling)
        waiting = [unit for unit in play.position.units if _WAITING in unit.marks]
        sides = list(dict.fromkeys(unit.side for unit in waiting))
        scouts_are_next = _wave(play.unit(order.unit)) < 2 == min(map(_wave, waiting), default=0)
        while scouts_are_next and len(sides) > 1:
            rolls = {s: play.roll(rules.SCOUTS, 1, f"{s} rolls for its scouts") for s in sides}
            sides = [side for side in sides if rolls[side] == max(rolls.values())]
            if len(sides) == 1:
                play.report(rules.SCOUTS, f"{sides[0]} chooses whose scouts go down first")

    def check_place(self, position: db.Position, unit: db.Unit) -> Iterator[db.Finding]:
        for other in position.units_within(unit, 0, but=unit):
            # He need not be dropped on the very base of a skirmisher.
            if not other.ranked and (dropped := self.dropped_on(position, unit, other)):
                yield from dropped
                return
        walled = terrain.walled_buildings(position)
        if not (troops.fits_a_door(unit) and any(kit.covers(b, unit) for b in walled)):
            yield from BUILDINGS.keep_clear(unit, walled, what="is set down")
        outside = list(super().check_place(position, unit))
        if traits.SCOUTS not in unit.traits or not outside:
            yield from outside
            if _batch(unit) and _wave(unit) < 2:
                kind = "characters" if _wave(unit) else "war machines"
                yield rules.DEPLOY.remark(f"all of {unit.side}'s {kind} go down together")
            return
        enemies = position.enemies_within(unit, sum(position.size), of=unit)
        yield from rules.SCOUTS.keep_clear(unit, enemies, _SCOUTS_KEEP, what="is")
        for enemy in enemies:
            if not sight.hidden_by_terrain(position, enemy, unit):
                yield rules.SCOUTS.breach(f"{enemy.name} would see {unit.name}", obstacle=enemy)
                return
