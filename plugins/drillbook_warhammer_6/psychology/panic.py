"""Panic: what causes a test, and the test itself."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import leadership, nerve, troops, turn
from drillbook_warhammer_6 import psychology_rules as rules
from drillbook_warhammer_6.characters import riders
from drillbook_warhammer_6.charges import aligning
from drillbook_warhammer_6.movement import ground, reform

_COMBAT_RANGE, _FLIGHT_RANGE = 6, 4
_WOUNDS_TO_BE_MISSED = 5
_STRENGTH_TO_OUTFLANK = 5
_CHOICE_OF_LINE = 45


def is_missed(position: db.Position, unit: db.Unit) -> bool:
    """The death of a single small model alarms no one."""
    several = turn.unit_at_start(position, unit).size > 1 or unit.profile.type == "war-machine"
    return several or (unit.profile.wounds or 0) >= _WOUNDS_TO_BE_MISSED


def alarm_friends(play: db.Play, unit: db.Unit, distance: float = _COMBAT_RANGE) -> None:
    """Friends owe a test if they are near where a unit stood as it broke or was destroyed."""
    near = play.position.units_within(unit, distance, but=unit)
    _owe_tests(play, [each for each in near if not play.position.are_enemies(unit, each)], unit)


def _owe_tests(play: db.Play, units: list[db.Unit], cause: db.Unit) -> None:
    """Note that some units owe a test, which they take as the phase ends."""
    position = play.position
    owed = {
        unit.name: cause
        for unit in units
        if nerve.takes_tests(unit) and not position.has_used(unit, _test_of_this_phase(position))
    }
    play.note(panic={**owed, **position.notes.get("panic", {})} or None)


def _test_of_this_phase(position: db.Position) -> str:
    """Magic and shooting, which have no phase here, count as part of the one that is open."""
    phase = "close combat" if _in_the_melee(position) else position.phase
    return f"panic test in the {phase} phase"


def _in_the_melee(position: db.Position) -> bool:
    return "unopposed" in position.notes or position.notes.get("melee") == "begun"


def _test(position: db.Position, unit: db.Unit, rule: db.Rule = rules.PANIC_TESTS) -> kit.NerveTest:
    return nerve.test(position, rule, unit, "avoid panic")


def at_start_of_turn(play: db.Play, unit: db.Unit) -> None:
    """Test if the fleeing friends nearby outnumber a unit. One that panics sets off no others."""
    began = turn.table_at_start(play.position)
    runners = [
        each
        for each in began.units_within(unit, _FLIGHT_RANGE, but=unit)
        if turn.FLEEING in each.marks and not began.are_enemies(unit, each)
    ]
    theirs, own = sum(map(leadership.unit_strength, runners)), leadership.unit_strength(unit)
    if theirs > own and nerve.takes_tests(unit):
        news = f"friends of Unit Strength {theirs} are fleeing near {unit.name}, which has {own}"
        play.report(rules.UNIT_STRENGTH, news)
        if not _test(play.position, unit).roll(play):
            cause = ground.nearest_enemy(play.position, unit) or runners[0]
            nerve.flee_with_compulsory_moves(play, rules.PANIC_FLIGHT, unit, cause)


def when_charged(play: db.Play, charge: kit.Charge) -> None:
    """Test if a strong charger is about to hit the flank or rear of a unit that is fighting."""
    position = play.position
    unit, charger = position.unit(charge.target), position.unit(charge.charger)
    if (
        turn.ENGAGED in turn.unit_at_start(position, unit).marks & unit.marks
        and nerve.takes_tests(unit)
        and aligning.is_outflanked(unit, charge.side)
        and leadership.unit_strength(charger) >= _STRENGTH_TO_OUTFLANK
        and not position.has_used(unit, _test_of_this_phase(position))
    ):
        play.use(unit, _test_of_this_phase(position))
        if not _test(position, unit).roll(play):
            nerve.flee_now(play, rules.PANIC_FLIGHT, unit, charger)


def after_order(play: db.Play, order: db.Order, before: db.Position) -> None:
    if order.verb in ("lose", "lose-crew"):
        was = before.unit(order.unit)
        if riders.under_fire(before, was):
            _after_a_volley(play, was)
        elif _is_shot_at(before, was):
            _after_shooting(play, was)
    elif order.verb == "charge-move" and (charge := kit.Charge.by(before, before.unit(order.unit))):
        quarry = before.unit(charge.target)
        caught = quarry.on_table and not play.unit(quarry.name).on_table
        if caught and troops.is_manned(quarry) and is_missed(before, quarry):
            alarm_friends(play, quarry, _FLIGHT_RANGE)


def _is_shot_at(position: db.Position, unit: db.Unit) -> bool:
    """Whether its losses must be from shooting or magic: it has not fought, in the enemy's turn."""
    otherwise = _in_the_melee(position) or unit.marks & {turn.ENGAGED, turn.CRUMBLING}
    return unit.on_table and position.system.hostile(unit.side, position.side) and not otherwise


def _headcount(unit: db.Unit) -> int:
    """Its models or, of a war machine, the men."""
    if unit.profile.type != "war-machine" or not unit.size:
        return unit.size
    return (int(unit.profile.crew) + len(troops.characters(unit))) * troops.is_manned(unit)


def _after_shooting(play: db.Play, was: db.Unit) -> None:
    position, unit = play.position, play.unit(was.name)
    began, had, left = map(_headcount, (turn.unit_at_start(position, unit), was, unit))
    if not left:
        if had and is_missed(position, was):
            alarm_friends(play, was, _FLIGHT_RANGE)
    elif not nerve.takes_tests(unit):
        return
    elif left <= 0.75 * had:
        _owe_tests(play, [unit], ground.nearest_enemy(position, unit) or was)
    elif left <= 0.75 * began < had:
        news = f"{unit.name} has lost a quarter this turn: give panic if that was in one phase"
        play.report(rules.PANIC_TESTS, news)


def _after_a_volley(play: db.Play, was: db.Unit) -> None:
    """A charger under fire tests as its losses come to a quarter."""
    position, unit = play.position, play.unit(was.name)
    left_to_panic = 0.75 * turn.unit_at_start(position, unit).size
    charge = riders.under_fire(position, unit)
    if not (charge and nerve.takes_tests(unit) and unit.size <= left_to_panic < was.size):
        return
    run = riders.into_range(position, charge)
    if run and not _test(position, unit, rules.PANICKED_CHARGER).roll(play):
        charge.record(play, moved=True)
        play.update(run.end)
        nerve.flee_now(play, rules.PANICKED_CHARGER, run.end, play.unit(charge.target))


def _cause(position: db.Position, unit: db.Unit) -> db.Unit | None:
    owed: db.Unit | None = position.notes.get("panic", {}).get(unit.name)
    return ground.nearest_enemy(position, unit) if turn.ENGAGED in unit.marks or not owed else owed


def _owing(position: db.Position) -> list[db.Unit]:
    return list(filter(nerve.takes_tests, map(position.unit, position.notes.get("panic", ()))))


class Panic(kit.ChargeStep):
    verb = "panic"
    summary = "Test for panic, as after losses to shooting or magic. A unit that fails flees."
    steps = (reform.FACING,)
    steps_optional = True
    uses = None
    any_side = True
    rare = True

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if turn.FLEEING in unit.marks or not troops.is_manned(unit):
            state = turn.FLEEING if turn.FLEEING in unit.marks else troops.ABANDONED
            yield self.rule.breach(f"{unit.name} is {state}, and takes no tests", fatal=True)
        elif not nerve.takes_tests(unit):
            yield rules.IMMUNE.breach(f"{unit.name} is immune to psychology")

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit = position.unit(order.unit)
        yield _test(position, unit).odds
        yield from leadership.remarks(position, unit)
        if (step := order.step(reform.FACING)) and (cause := _cause(position, unit)):
            aside = abs(kit.angle_between(kit.bearing(cause.pose.at, unit.pose.at), step.angle))
            what = f"its line turns from straight away from {cause.name} by"
            yield from rules.PANIC_FLIGHT.at_most(aside, _CHOICE_OF_LINE, what, suffix="°")

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        step = order.step(reform.FACING)
        self._take(play, play.unit(order.unit), step.angle if step else None)

    def due(self, position: db.Position) -> db.Decision | None:
        """A test that a combat causes waits for the results of the others."""
        if (begun := "melee" in position.notes) and kit.Combat.waiting(position):
            return None
        for unit in _owing(position):
            choices = [f"{kit.written(unit.name)} {self.verb}"]
            prompt = f"{unit.name} must test for panic."
            # A pursuit could not be asked for while the melee was beginning.
            may_wait = begun or not nerve.may_be_pursued_by(position, unit)
            return db.Decision(unit.name, prompt, choices, optional=may_wait)
        return None

    def end_phase(self, play: db.Play) -> None:
        while owing := _owing(play.position):
            self._take(play, owing[0])
        play.note(panic=None)

    def _take(self, play: db.Play, unit: db.Unit, facing: float | None = None) -> None:
        position = play.position
        owed = position.notes.get("panic", {})
        play.note(panic={name: each for name, each in owed.items() if name != unit.name} or None)
        if unit.name in owed:
            play.use(unit, _test_of_this_phase(position))
        if not _test(position, unit).roll(play):
            nerve.flee_now(play, rules.PANIC_FLIGHT, unit, _cause(position, unit), facing)
