"""When psychology comes into play: as a turn starts, and once charges are declared."""

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import fear, nerve, traits, turn
from drillbook_warhammer_6 import psychology_rules as rules
from drillbook_warhammer_6.charges import aligning, drawn_in, obstacles
from drillbook_warhammer_6.psychology import panic, riderless, stupidity


def start_turn(play: db.Play) -> None:
    names = [unit.name for unit in play.position.units if unit.side == play.position.side]
    for name in names:
        riderless.react_if_free(play, play.unit(name))
    for test in (panic.at_start_of_turn, fear.at_start_of_turn, stupidity.at_start_of_turn):
        for name in names:
            if nerve.takes_tests(unit := play.unit(name)):
                test(play, unit)


def after_order(play: db.Play, order: db.Order, before: db.Position) -> None:
    if order.verb in ("hold", "stand-and-shoot"):
        _test_those_who_stand(play, drawn_in.charges_at(before, play.unit(order.unit)))
    elif order.verb == "redirect" and turn.ENGAGED in (target := play.unit(order.target)).marks:
        _test_those_who_stand(play, kit.Charge.waiting(play.position, at=target))


def end_phase(play: db.Play) -> None:
    if play.position.phase == turn.DECLARE:
        for unit in play.position.units:
            if unit.side == play.position.side and traits.is_frenzied(unit) and unit.on_table:
                _charge_if_able(play, play.unit(unit.name))
        for charge in kit.Charge.waiting(play.position):
            charges = kit.Charge.waiting(play.position, at=(target := play.unit(charge.target)))
            if any(each.reaction for each in charges) or turn.ENGAGED in target.marks:
                _test_those_who_stand(play, charges)
        _test_those_who_stand(play, list(drawn_in.unanswered(play.position).values()))


def _test_those_who_stand(play: db.Play, charges: list[kit.Charge]) -> None:
    """A unit that stands its ground tests once against each charger that is in range."""
    for charge in charges:
        position, unit = play.position, play.unit(charge.target)
        if not position.has_used(unit, tested := f"tests against {charge.charger}"):
            play.use(unit, tested)
            if nerve.takes_tests(unit) and aligning.ways_in(position, charge).reaches:
                take_tests_when_charged(play, charge)


def take_tests_when_charged(play: db.Play, charge: kit.Charge, *, for_fear: bool = True) -> None:
    """Take the tests that a charger causes, once it is known to arrive."""
    panic.when_charged(play, charge)
    if for_fear:
        fear.when_charged(play, charge)


def _charge_if_able(play: db.Play, unit: db.Unit) -> None:
    position = play.position
    declare = kit.DeclareCharge.of(position)
    if position.has_used(unit, "charge") or any(declare.bars(position, unit)):
        return
    reach = kit.MeasuredCharge.of(position).distance(position, unit)
    enemies = position.enemies_within(unit, reach + obstacles.THICKEST, of=unit)
    for enemy in sorted(enemies, key=lambda each: round(kit.gap(unit, each), 6)):
        if any(declare.objections(position, unit, enemy)):
            continue
        if aligning.ways_in(position, declare.charge(position, unit, enemy)).reaches:
            play.report(rules.FRENZY, f"{unit.name} is frenzied, and must charge {enemy.name}")
            play.order(f"{kit.written(unit.name)} charge {kit.written(enemy.name)}")
            return
