"""The orders of the melee: `beaten`, `break`, `pursue`, `restrain` and `overrun`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from drillbook.geometry.gaps import gap
from drillbook.kit.charges.procedure import ChargeStep
from drillbook.kit.charges.rally import Rally
from drillbook.kit.charges.record import FLEEING
from drillbook.kit.combat.aftermath import (
    Aftermath,
    ask_for_the_result,
    move_pursuers,
    roll_pursuit,
)
from drillbook.kit.combat.closing_up import forget_old_nudges, nudge, shortened
from drillbook.kit.combat.melee import Melee, doomed
from drillbook.kit.combat.pursuit import PREFERRED
from drillbook.kit.combat.record import Combat, add_to_note, freeze, touching, unfreeze
from drillbook.model.findings import Finding
from drillbook.model.forms import Form, Order
from drillbook.model.odds import dice_totals
from drillbook.model.pieces import DESTROYED, ENGAGED, Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rules import Breach, Remark
from drillbook.model.ruling import Ruling
from drillbook.model.system import Decision, system_of
from drillbook.words import listed, percent, quote

_LOSSES = ("lose", "wound")


def melee_steps(melee: Melee) -> tuple[ChargeStep, ...]:
    """The orders of a game's melee, for the end of a `ChargeSystem`'s `manoeuvres`."""
    return Pursue(melee), Restrain(melee), Overrun(melee), Beaten(melee), Break(melee)


class MeleeStep(ChargeStep):
    """An order that either side may give, and that begins the melee if it has not begun."""

    uses = None
    any_side = True
    _matter: str

    def __init__(self, melee: Melee) -> None:
        super().__init__(melee.rule_for(self._matter), melee.phase)
        self.melee = melee

    def _aftermath(self, position: Position) -> Aftermath | None:
        combat = Combat.unsettled(position)
        return Aftermath(self.melee, position, combat) if combat else None

    def _ends_all_moves(self, position: Position) -> Iterator[Remark]:
        if not self.melee.has_begun(position):
            yield self.melee.rule.remark("the melee begins, and ends this turn's other moves")

    def _has_a_round(self, position: Position, unit: Unit) -> bool:
        lost, opponents = doomed(self.melee, position), Combat.opponents(position, unit)
        return unit not in lost and any(each not in lost for each in opponents)

    def _next_combat(self, position: Position) -> Combat | None:
        """The first combat with a round still to fight, once the melee's phase has come."""
        for combat in Combat.waiting(position) if position.phase in self.phases else ():
            names = tuple(n for n in combat.units if self._has_a_round(position, position.unit(n)))
            if names:
                return Combat(names)
        return None

    def _unopposed(self, position: Position) -> list[Unit]:
        """The units whose enemies have all gone this turn, or will as their combat begins."""
        freed = map(position.unit, position.notes.get("unopposed", ()))
        units = [unit for unit in freed if unit.on_table and not unit.marks & {ENGAGED, FLEEING}]
        lost = doomed(self.melee, position)
        units += {e.name: e for each in lost for e in Combat.opponents(position, each)}.values()
        return [each for each in units if not self._has_a_round(position, each)]

    def _may_overrun(self, position: Position, unit: Unit) -> bool:
        melee = self.melee
        barred = (*melee.cannot_pursue(position, unit), *melee.cannot_overrun(position, unit))
        return not barred


def _named_enemy(order: Order) -> str | None:
    return order.target if order.argument is not None and str(order.argument) else None


def _with_preference(position: Position, order: Order) -> Position:
    """The position with a note of the fresh enemy that an order names after `into`, if any."""
    if not (named := order.argument.after("into") if order.argument else []):
        return position
    earlier = position.notes.get(PREFERRED, {})
    return position.noted(**{PREFERRED: earlier | {order.unit: named[0]}})


class Result(MeleeStep):
    """What `beaten` and `break` share: each says that a unit's side has lost."""

    def bars(self, position: Position, unit: Unit) -> Iterable[Breach]:
        name, now = unit.name, self._aftermath(position)
        if not self._has_a_round(position, unit):
            yield self.rule.breach(f"{name} has no round of combat to fight", fatal=True)
        elif now is None:
            if not any(name in each.units for each in Combat.waiting(position)):
                yield self.rule.breach(f"{name} fights no more until the next turn")
        elif name not in now.combat.units:
            yield self.rule.breach(f"{listed(now.combat.units)} must finish first", fatal=True)
        elif now.combat.losers is not None and unit not in self.expected(now):
            yield self.rule.breach(f"{name} has no break test to take", fatal=True)

    def expected(self, now: Aftermath) -> list[Unit]:
        """The units that may be given this order, once it is known who has lost."""
        return now.untested()

    def lost_by(self, play: Play, name: str) -> Combat | None:
        """Begin the melee, and find the combat that a unit has lost, if it is still in one."""
        self.melee.begin(play, unit=play.unit(name))
        position, unit = play.position, play.unit(name)
        if not Combat.opponents(position, unit):
            return None
        coming = (each for each in Combat.waiting(position) if name in each.units)
        combat = Combat.unsettled(position) or next(coming, None)
        combat = combat or Combat(Combat.of(position, unit).units)
        friends = (n for n in combat.units if not position.are_enemies(unit, position.unit(n)))
        return replace(combat, losers=tuple(friends)) if combat.losers is None else combat

    def breaks(self, play: Play, combat: Combat, name: str, enemy: str | None) -> None:
        combat.record(play, broken={**combat.broken, name: enemy})
        if name not in combat.broken:
            play.update(play.unit(name).marked(FLEEING))
            self.melee.broke(play, play.unit(name))


class Beaten(Result):
    verb = "beaten"
    summary = "It has lost a round of combat by so much, and tests to stay. 0 is a draw."
    argument = Form("COUNT")
    _matter = "test"

    def judge(self, position: Position, order: Order) -> Iterable[Finding]:
        assert order.argument is not None
        yield from self._ends_all_moves(position)
        unit, margin = position.unit(order.unit), order.argument.count
        if margin and unit.name not in Combat.of(position, unit).broken:
            yield from self.melee.prospects(position, unit, margin)

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        assert order.argument is not None
        name, margin, under_way = order.unit, order.argument.count, Combat.unsettled(play.position)
        if (combat := self.lost_by(play, name)) is None:
            return
        if not margin and (under_way is None or under_way.losers is None):
            combat.record(play, losers=(), margin=0)
            play.report(self.rule, "the round is a draw")
            return
        combat, before = replace(combat, margin=margin or combat.margin), play.position
        if name in combat.broken:
            combat.record(play)
        elif not margin or self.melee.holds(play, play.unit(name), margin):
            combat.record(play, held=(*combat.held, name))
            self.close_up(play, before, name)
            if play.unit(name).on_table:
                play.report(self.rule, f"{name} holds")
        else:
            enemies = self.melee.flees_from(play.position, play.unit(name))
            self.breaks(play, combat, name, None if enemies[1:] else enemies[0].name)

    def _is_charging(self, position: Position, unit: Unit) -> bool:
        """The stand-in asks this, for its bonus."""
        return self.melee.is_charging(position, unit)

    def due(self, position: Position) -> Decision | None:
        if now := self._aftermath(position):
            return now.decision()
        combat = self._next_combat(position)
        return ask_for_the_result(position, combat, self.rule, optional=True) if combat else None

    def after_order(self, play: Play, order: Order, before: Position) -> None:
        was = next((each for each in before.units if each.name == order.unit), None)
        if was and ENGAGED in was.marks and order.verb not in (*_LOSSES, self.verb):
            self._after_an_order_in_a_fight(play, order, before)
        elif order.verb in _LOSSES:
            self.close_up(play, before, order.unit)
        if order.verb in ("put", "unmark"):
            unfreeze(play, order.unit)
        if now := self._aftermath(play.position):
            now.go_on(play)
        forget_old_nudges(play)

    def _after_an_order_in_a_fight(self, play: Play, order: Order, before: Position) -> None:
        """An engaged unit may lose models or leave by a game's own orders, or reform by force."""
        was, now = before.unit(order.unit), play.unit(order.unit)
        if now.size < was.size and FLEEING not in now.marks:
            self.close_up(play, before, was.name)
        elif ENGAGED not in now.marks and order.verb != "unmark" and not order.forced:
            left = (play.unit(each.name) for each in Combat.opponents(before, was))
            free = (each for each in left if not Combat.opponents(play.position, each))
            play.update(*(each.unmarked(ENGAGED) for each in free))
        elif order.forced and now.files != was.files:
            nudge(play, self.melee, before, [was.name])

    def close_up(self, play: Play, before: Position, name: str) -> None:
        """Put right the places of a unit that has taken casualties, and of its enemies."""
        was, now = before.unit(name), play.unit(name)
        opponents = Combat.opponents(before, was)
        if not now.on_table:
            self.melee.free_opponents(play, before, was)
        elif now.size < was.size:
            in_the_melee = before.phase in self.phases
            play.update(shortened(self.melee, before, was, now, () if in_the_melee else opponents))
            if now.files < was.files:
                news = f"{name} is now {now.files} wide, and its survivors have not moved"
                play.report(self.melee.rule_for("single rank"), news)
            names = [each.name for each in (was, *opponents)] if opponents else []
            nudge(play, self.melee, before, names)
            if self.melee.freezes_boundaries:
                parted = (each for each in names if not touching(play.position, play.unit(each)))
                add_to_note(play, "unopposed", *parted)
                if in_the_melee:
                    freeze(play, before, was)


class Break(Result):
    verb = "break"
    summary = "It has failed its break test, and flees from this enemy or else the largest."
    argument = Form("[UNIT]")
    _matter = "flight"

    def expected(self, now: Aftermath) -> list[Unit]:
        return [*now.untested(), *now.undirected()]

    def bars(self, position: Position, unit: Unit) -> Iterable[Breach]:
        yield from super().bars(position, unit)
        yield from self.melee.cannot_break(position, unit)

    def judge(self, position: Position, order: Order) -> Iterable[Finding]:
        unit, enemy = position.unit(order.unit), _named_enemy(order)
        opponents = {each.name: each for each in Combat.opponents(position, unit)}
        if not opponents or (enemy and enemy not in opponents):
            yield self.rule.breach(f"{unit.name} is not fighting {enemy or 'anyone'}", fatal=True)
            return
        yield from self._ends_all_moves(position)
        away = opponents[enemy] if enemy else self.melee.flees_from(position, unit)[0]
        flight = self.melee.flight(self.rule, position, unit.unmarked(ENGAGED), away)
        yield self.rule.slow_odds(
            f"flees from {away.name}, and lives unless caught", flight.average
        )

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        if combat := self.lost_by(play, order.unit):
            largest = self.melee.flees_from(play.position, play.unit(order.unit))[0]
            self.breaks(play, combat, order.unit, _named_enemy(order) or largest.name)


class Pursue(MeleeStep):
    verb = "pursue"
    summary = (
        "Run after a broken enemy, which is destroyed if it does not roll more."
        " Of two fresh enemies met at once, it charges the one named after into."
    )
    argument: Form | None = Form("[UNIT [into UNIT]]")
    _matter = "pursuit"

    def bars(self, position: Position, unit: Unit) -> Iterable[Breach]:
        now = self._aftermath(position)
        if now and unit in now.unanswered():
            return
        reasons = self.melee.cannot_pursue(position, unit) if now else ()
        yield from reasons
        opponents = Combat.opponents(position, unit) if now else []
        standing = [each.name for each in opponents if FLEEING not in each.marks]
        why = f"is still fighting {listed(standing)}" if standing else "has no break to answer"
        yield self.rule.breach(f"{unit.name} {why}", fatal=True)

    def judge(self, position: Position, order: Order) -> Iterable[Finding]:
        if not (now := self._aftermath(position)):
            return
        unit, named = position.unit(order.unit), _named_enemy(order)
        quarries = [each for each in now.quarries(unit) if named in (None, each.name)]
        if quarries:
            yield now.odds_of_catching(unit, quarries[0])
        else:
            yield self.rule.breach(f"{named} has not broken from {unit.name}", fatal=True)

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        now = self._aftermath(play.position)
        assert now is not None, "`bars` refuses a unit that has no break to answer"
        quarry = _named_enemy(order) or now.quarries(play.unit(order.unit))[0].name
        play.position = _with_preference(play.position, order)
        now.combat.record(play, quarries={**now.combat.quarries, order.unit: quarry})


class Restrain(Pursue):
    verb = "restrain"
    summary = "Stay where it is, and do not pursue or overrun."
    argument = None
    _matter = "restraint"

    def bars(self, position: Position, unit: Unit) -> Iterable[Breach]:
        if now := self._aftermath(position):
            yield from super().bars(position, unit)
            for quarry in now.quarries(unit):
                yield from self.melee.must_pursue(position, unit, quarry)
        elif unit not in self._unopposed(position):
            yield from super().bars(position, unit)
        elif self._may_overrun(position, unit):
            yield from self.melee.must_pursue(position, unit, None)

    def judge(self, position: Position, order: Order) -> Iterable[Finding]:
        yield from self._ends_all_moves(position)
        unit = position.unit(order.unit)
        if self._aftermath(position) and (test := self.melee.restraint_test(position, unit)):
            yield test.odds

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        self.melee.begin(play, unit=play.unit(order.unit))
        unit, now = play.unit(order.unit), self._aftermath(play.position)
        test = self.melee.restraint_test(play.position, unit) if now else None
        if test and not test.roll(play):
            play.report(self.rule, f"{unit.name} cannot be held back")
            super().resolve(play, order, ruling)
            return
        play.report(self.rule, f"{unit.name} stays where it is")
        _forget_overrun(play, unit.name)
        if now:
            now.combat.record(play, quarries={**now.combat.quarries, unit.name: None})


class Overrun(MeleeStep):
    verb = "overrun"
    summary = "With its enemy wiped out, go a pursuit roll straight ahead."
    argument = Form("[into UNIT]")
    _matter = "overrun"

    def bars(self, position: Position, unit: Unit) -> Iterable[Breach]:
        if unit not in self._unopposed(position):
            message = f"{unit.name} has not just seen its enemy wiped out"
            yield self.rule.breach(message, fatal=ENGAGED in unit.marks)
        else:
            yield from self.melee.cannot_pursue(position, unit)
            yield from self.melee.cannot_overrun(position, unit)

    def judge(self, position: Position, order: Order) -> Iterable[Finding]:
        yield from self._ends_all_moves(position)
        unit, melee = position.unit(order.unit), self.melee
        lost = (each.marked(DESTROYED) for each in doomed(melee, position, unit))
        position = _with_preference(position.with_units(*lost), order)
        totals = dice_totals(*melee.pursuit_dice(position, unit))
        furthest = melee.pursuit(self.rule, position, unit, unit.pose.facing, max(totals))
        if enemy := furthest.fresh_enemy:
            meets = (melee.pursuit(self.rule, position, unit, unit.pose.facing, n) for n in totals)
            chance = sum(totals[int(each.distance)] for each in meets if each.fresh_enemy)
            away = position.show(gap(unit, enemy))
            yield self.rule.remark(f"meets {enemy.name}, {away} away: {percent(float(chance))}")

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        self.melee.begin(play, unit=play.unit(order.unit))
        play.position = _with_preference(play.position, order)
        self._overrun(play, play.unit(order.unit))

    def due(self, position: Position) -> Decision | None:
        # An offer that could be passed over would hide that of a combat still to be fought.
        waiting = self._next_combat(position) is not None
        manoeuvres = system_of(position).manoeuvres
        rallies = (each.due(position) for each in manoeuvres if isinstance(each, Rally))
        its_time = not waiting or (self.melee.overruns_come_first and not any(rallies))
        if Combat.unsettled(position) or not its_time:
            return None
        for unit in self._unopposed(position) if position.phase in self.phases else ():
            if self._may_overrun(position, unit):
                must = any(self.melee.must_pursue(position, unit, None))
                verbs = [self.verb] if must else [self.verb, Restrain.verb]
                prompt = f"{unit.name} has no enemy left, and {'must' if must else 'may'} overrun."
                choices = [f"{quote(unit.name)} {verb}" for verb in verbs]
                also = [each.verb for each in manoeuvres] if waiting else ()
                return Decision(unit.name, prompt, choices, also, not waiting, self.rule)
        return None

    def after_order(self, play: Play, order: Order, before: Position) -> None:
        """A unit gives up its overrun by saying so, or by moving. Casualties are no move."""
        if order.unit in before.notes.get("unopposed", ()):
            was, now = before.unit(order.unit), play.unit(order.unit)
            moved = was.size == now.size and (was.pose, was.files) != (now.pose, now.files)
            if moved or order.verb == Pursue.verb:
                _forget_overrun(play, order.unit)

    def end_phase(self, play: Play) -> None:
        if (
            play.position.phase not in self.phases
            or play.position.notes.get("melee") == "beginning"
        ):
            return
        self.melee.begin(play, as_the_turn_ends=True)
        for unit in self._unopposed(position := play.position):
            if self._may_overrun(position, unit) and any(
                self.melee.must_pursue(position, unit, None)
            ):
                self._overrun(play, play.unit(unit.name))

    def _overrun(self, play: Play, unit: Unit) -> None:
        _forget_overrun(play, unit.name)
        if unit.on_table and not unit.marks & {ENGAGED, FLEEING}:
            roll = roll_pursuit(play, self.melee, self.rule, unit, "overruns")
            headings, rolls = {unit.name: unit.pose.facing}, {unit.name: roll}
            move_pursuers(play, self.melee, headings, rolls, ())


def _forget_overrun(play: Play, name: str) -> None:
    if name in (names := play.position.notes.get("unopposed", ())):
        play.note(unopposed=tuple(each for each in names if each != name))
