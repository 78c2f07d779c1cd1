"""A character stepping along the front rank to reach the enemy."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import states, troops
from drillbook_ninth_age.combat.melee import has_a_standing_enemy
from drillbook_ninth_age.combat.rules import MAKE_WAY


class MakeWay(db.Manoeuvre):
    verb = "make-way"
    summary = "Before a round, move a character along the front rank to a place in contact."
    argument = db.Form("MODEL [file COUNT]")
    phases = (states.RALLY,)
    uses = None
    any_side = True

    def fits(self, unit: db.Unit) -> bool:
        return bool(troops.characters(unit))

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        waiting = any(unit.name in combat.units for combat in kit.Combat.waiting(position))
        if not (waiting and has_a_standing_enemy(position, unit)):
            yield MAKE_WAY.breach(f"{unit.name} has no round of combat to come")

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        assert order.argument is not None
        unit = position.unit(order.unit)
        model = unit.model(order.argument.model)
        if why := _why_not(position, unit, model):
            yield MAKE_WAY.breach(f"{model.name} {why}", fatal=True)
            return
        here, _ = kit.place_in(unit, model.name)
        named = [file - 1 for file in order.argument.after("file")]
        files = named or sorted(range(unit.files), key=lambda file: abs(file - here))
        if end := next(filter(None, (_swapped(position, unit, model, n) for n in files)), None):
            file = kit.place_in(end, model.name)[0] + 1
            yield from (db.Ghost(end), MAKE_WAY.remark(f"{model.name} steps to file {file}"))
        else:
            where = f"file {named[0] + 1} is no place" if named else "there is no place"
            yield MAKE_WAY.breach(f"{where} in contact that rank and file hold", fatal=True)


def _why_not(position: db.Position, unit: db.Unit, model: db.Model) -> str:
    if model not in troops.characters(unit) or "war-platform" in troops.traits_of(unit, model):
        return "is not a character who can make way"
    if troops.is_on_a_flank(unit, model):
        return "has a mismatching base"
    if kit.place_in(unit, model.name)[1]:
        return "is not in the first rank"
    return "is in contact already" if _touches_an_enemy(position, unit, model) else ""


def _swapped(position: db.Position, unit: db.Unit, model: db.Model, file: int) -> db.Unit | None:
    """The unit with him in a file, if he then fights and no other character has moved."""
    end = kit.with_character(unit, model, file)
    others = (each.name for each in troops.characters(unit) if each.name != model.name)
    undisturbed = all(kit.place_in(end, name) == kit.place_in(unit, name) for name in others)
    there = kit.place_in(end, model.name) == (file, 0)
    fights = _touches_an_enemy(position, unit, end.model(model.name))
    return end if undisturbed and there and fights else None


def _touches_an_enemy(position: db.Position, unit: db.Unit, model: db.Model) -> bool:
    return bool(position.enemies_within(model, position.contact, of=unit))
