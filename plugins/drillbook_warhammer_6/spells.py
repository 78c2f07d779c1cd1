"""Moves by magic. The players give the spell's distance, and the referee judges the rest."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import special_rules as rules
from drillbook_warhammer_6 import troops, turn
from drillbook_warhammer_6.charges import charge_move, declaring, obstacles
from drillbook_warhammer_6.combat.melee import MELEE
from drillbook_warhammer_6.movement import regiments, skirmishers
from drillbook_warhammer_6.psychology import timing


class Spell(db.Manoeuvre):
    phases = (turn.REMAINING,)
    uses = None
    rare = True

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from turn.cannot_move(unit)
        if MELEE.has_begun(position):
            yield rules.MAGICAL_MOVES.breach("magic comes before close combat")

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        play.update(*ruling.ghosts)
        play.use(play.unit(order.unit))


class SpellMove(Spell):
    verb = "spell-move"
    summary = "By a spell, make an ordinary move of up to N, even after moving or rallying."
    argument = db.Form("N")

    def __init__(self, *moves: regiments.Move | skirmishers.Skirmish) -> None:
        self.moves = moves
        self.steps = tuple(dict.fromkeys(form for move in moves for form in move.steps))

    def fits(self, unit: db.Unit) -> bool:
        return any(move.fits(unit) for move in self.moves)

    def complete(self, position: db.Position, order: db.Order) -> str | None:
        move, table = self._ordinary_move(position, order)
        return move.complete(table, order)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        move, table = self._ordinary_move(position, order)
        yield from regiments.steps_not_in(move, order)
        yield from move.judge(table, order)

    def _ordinary_move(
        self, position: db.Position, order: db.Order
    ) -> tuple[db.Manoeuvre, db.Position]:
        assert order.argument is not None
        move = next(each for each in self.moves if each.fits(position.unit(order.unit)))
        return move, position.noted(spell=order.argument.length, reformed=None)


class SpellCharge(Spell):
    verb = "spell-charge"
    summary = "By a spell, charge an enemy in sight that is within N. It can only hold."
    argument = db.Form("UNIT N")

    def fits(self, unit: db.Unit) -> bool:
        return unit.profile.type != "war-machine" and not troops.is_crew(unit)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        assert order.argument is not None
        rule, declare = rules.MAGICAL_MOVES, declaring.Declare.of(position)
        unit, target = position.unit(order.unit), position.unit(order.target)
        standing = target.on_table and turn.FLEEING not in target.marks and troops.is_manned(target)
        if not (standing and position.are_enemies(unit, target)):
            yield rule.breach(f"{target.name} is not an enemy that stands to fight", fatal=True)
            return
        yield from declare.objections(position, unit, target)
        charge, distance = declare.charge(position, unit, target), order.argument.length
        further = distance + kit.gap(unit, target)
        ways = charge_move.ways_on_foot(position, charge, distance)
        if not (way := ways.best or charge_move.ways_on_foot(position, charge, further).cheapest):
            yield rule.breach(f"{unit.name} has no way in to {target.name}", fatal=True)
            return
        yield db.Cost("charge", way.cost, db.Trail(unit.pose.at, way.motions, unit))
        yield rule.allows(distance, "the spell's")
        for end in way.engaged(position):
            yield db.Ghost(
                ways.as_it_stands(end) if isinstance(ways, obstacles.WaysToObstacle) else end
            )

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        unit, target = play.unit(order.unit), play.unit(order.target)
        charge = declaring.Declare.of(play.position).charge(play.position, unit, target)
        timing.take_tests_when_charged(play, charge)
        if turn.FLEEING in play.unit(target.name).marks:
            play.report(rules.MAGICAL_MOVES, f"{target.name} has fled, and the move is not made")
        else:
            super().resolve(play, order, play.position.trial(str(order)))
            charge.record(play, reaction="hold", moved=True)
            play.update(play.unit(unit.name).unmarked(turn.FAILED_CHARGE))
            play.report(rules.MAGICAL_MOVES, f"{unit.name} charges {target.name}")
