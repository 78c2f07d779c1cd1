"""The Combat Reform: lifting an engaged unit, and setting it down flush with its enemies."""

from collections.abc import Iterator
from dataclasses import replace

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import leadership, troops
from drillbook_ninth_age.characters import formation

FACING, FILES = db.Form("facing D", once=True), db.Form("files COUNT", once=True)
SHIFT = db.Form("shift left|right N", once=True)
PLACE = db.Form("place MODEL file COUNT")
_FLUSH_DEGREES = 0.01


class CombatReform(kit.CombatReform):
    summary = "Take a new facing, frontage or place along the enemy's side, and stay in the fight."
    steps = (FILES, FACING, SHIFT, PLACE)
    steps_optional = True

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from super().bars(position, unit)
        if len(sides := _sides_engaged(position, unit)) > 1:
            yield self.rule.breach(f"{unit.name} is engaged on {len(sides)} sides")

    def test(self, position: db.Position, unit: db.Unit) -> kit.NerveTest | None:
        lost = unit.name in (kit.Combat.of(position, unit).losers or ())
        if not lost and _sides_engaged(position, unit) == {"front"}:
            return None
        test = leadership.command_test(self.rule, position, unit, "reform")
        return replace(test, automatic=True) if troops.all_have(unit, "mindless") else test

    def reformed(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit = position.unit(order.unit)
        files = step.count if (step := order.step(FILES)) else unit.files
        if not 1 <= files <= unit.size:
            yield self.rule.breach(f"{unit.name} can form from 1 to {unit.size} files", fatal=True)
            return
        most = 4 if troops.any_has(unit, "musician") else 2
        yield from self.rule.at_most(abs(files - unit.files), most, "changes by", suffix=" files")
        face = kit.Combat.side_engaged(kit.Combat.opponents(position, unit)[0], unit)
        facing = step.angle if (step := order.step(FACING)) else unit.pose.facing
        askew = _askew(facing, face.unit)
        if step and abs(askew) > 0.5:
            square = kit.show((facing - askew) % 360)
            yield self.rule.breach(f"must end flush with {face.name}, as at facing {square}")
        end = unit.arranged(files) if files != unit.files else unit
        for each in (each for each in order.steps if each.form is PLACE):
            if (model := end.model(each.model)) not in troops.characters(end):
                yield self.rule.breach(f"{model.name} is not a character", fatal=True)
                return
            end = kit.with_character(end, model, each.count - 1)
        end = formation.in_order(end)
        if end.files != files:
            yield self.rule.breach(f"its characters' bases do not fit {files} files")
        shift = step.sign * step.length if (step := order.step(SHIFT)) else 0.0
        end = _set_against(end.placed(kit.Pose(*unit.pose.at, (facing - askew) % 360)), face, shift)
        yield db.Ghost(end)
        yield from self._loses_contact(position, unit, end)

    def due(self, position: db.Position) -> db.Decision | None:
        for unit in self._askew_units(position):
            prompt = f"{unit.name} is not flush with its enemy, and must try to reform."
            order = f"{kit.written(unit.name)} {self.verb}"
            return db.Decision(unit.name, prompt, [order], optional=True)
        return None

    def end_phase(self, play: db.Play) -> None:
        for unit in self._askew_units(play.position):
            play.order(f"{kit.written(unit.name)} {self.verb}")

    def _askew_units(self, position: db.Position) -> list[db.Unit]:
        """Those that have fought this turn, are not flush, and have room to become so."""
        names = (name for each in kit.Combat.begun(position) if each.over for name in each.units)
        return [
            unit
            for unit in map(position.unit, dict.fromkeys(names))
            if any(
                abs(_askew(unit.pose.facing, enemy)) > _FLUSH_DEGREES
                for enemy in kit.Combat.opponents(position, unit)
            )
            if not any(self.bars(position, unit))
            and position.trial(f"{kit.written(unit.name)} {self.verb}").legal
        ]

    def _loses_contact(
        self, position: db.Position, unit: db.Unit, end: db.Unit
    ) -> Iterator[db.Breach]:
        after, enemies = position.with_units(end), kit.Combat.opponents(position, unit)
        for enemy in enemies:
            face = kit.Combat.side_engaged(enemy, unit)
            if not kit.within(end, face.edge, position.contact):
                yield self.rule.breach(f"must stay against {face.name}", obstacle=enemy)
        for was in (unit, *enemies):
            had, has = _fighting(position, was), _fighting(after, after.unit(was.name))
            what = f"leaves {was.name} in contact with"
            yield from self.rule.at_least(len(has), len(had), what, suffix=" models")
            for character in troops.characters(was):
                if character.name in had - has:
                    yield self.rule.breach(f"takes {character.name} out of contact")


def _sides_engaged(position: db.Position, unit: db.Unit) -> set[str]:
    enemies = kit.Combat.opponents(position, unit)
    return {kit.Combat.side_engaged(unit, enemy).side for enemy in enemies}


def _askew(facing: float, enemy: db.Unit) -> float:
    """How many degrees clockwise a facing is from the nearest that is square to an enemy."""
    return (facing - enemy.pose.facing + 45) % 90 - 45


def _set_against(unit: db.Unit, face: kit.Face, shift: float) -> db.Unit:
    """A unit that is square to a side, slid up to it and then along it, to its own right."""
    along = face.offset(unit.pose.point(shift))
    nearest = min(face.pose.local(corner)[1] for corner in unit.corners)
    out = face.pose.local(unit.pose.at)[1] - nearest
    return unit.placed(kit.Pose(*face.pose.point(along, out), unit.pose.facing))


def _fighting(position: db.Position, unit: db.Unit) -> set[str]:
    """The names of its models that touch an enemy."""
    enemies = position.enemies_within(unit, position.contact, of=unit)
    return {m.name for m in unit.models if any(kit.within(m, e, position.contact) for e in enemies)}
