"""Setting the armies out: who goes down next, and where scouts may."""

from collections.abc import Iterator, Sequence

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import rules, sight, traits, troops

_SCOUTS_KEEP = 10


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
        # The players roll for whose scouts go first, so either side's may.
        return due if wave == 2 else super().next_to_place(position, due, last)

    def check_place(self, position: db.Position, unit: db.Unit) -> Iterator[db.Finding]:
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
