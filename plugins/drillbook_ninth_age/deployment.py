"""Before the first turn: deploying, Scouts and Vanguard moves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import leadership, rules, states, troops
from drillbook_ninth_age.characters import formation
from drillbook_ninth_age.characters import rules as characters
from drillbook_ninth_age.movement import any_move, reform, spacing

DEPLOY = rules.RULES.published(
    "deploy",
    "The sides take turns to set down one unit or more, wholly inside their zones, and more than"
    " 1 in from other units and impassable terrain. None may be deeper than it is wide without a"
    " Proper Rank. A character may be set down inside a unit. A unit that has no room is lost."
    " Whoever finishes first at once chooses who has the first turn.",
    reading="The first side is the Attacker, and has the first turn if the choice is passed over."
    " To put a character in a unit, deploy him on top of it. With no files given, a unit that is"
    " too deep is widened.",
)
SCOUT = rules.RULES.published(
    "scout", "Scouts may deploy anywhere that is at least 12 in from the enemy's zone."
)
VANGUARD = rules.RULES.published(
    "vanguard",
    "Once all are deployed, the sides take turns to give each unit with Vanguard one advance, march"
    " or reform, starting with the one that has the Defender's Advantage. No model goes more than"
    " 12 in, and it may not end within 6 in of an enemy.",
    reading="With no steps a unit stays where it is. Give next to pass over all that are left.",
)
DEFENDERS_ADVANTAGE = rules.RULES.published(
    "defenders-advantage",
    "Once all are deployed, the Defender gives Vanguard, with a Mobility of 3, to one unit that has"
    " no characters. A unit that has Vanguard already gains nothing.",
    reading="The Defender is the second side, and may choose early. To pass the choice over is to"
    " choose a unit that stays where it is.",
)
FIRST_TURN_CHARGE = rules.RULES.published(
    "first-turn-charge",
    "A unit that has scouted or made a Vanguard move out of its own zone cannot charge in the very"
    " first player turn.",
    topic="charging",
)

WAITING, RESERVE, ADVANTAGE = "to-deploy", "reserve", "defenders-advantage"

_CHOOSER = "chooses who starts"
"""The note of the side that has just finished deploying first."""

_STARTS = "has the first turn"
"""The note on each unit of the side that it chose."""


def formed(unit: db.Unit, order: db.Order) -> db.Unit:
    """A unit in the files that an order gives, or else in the first that are wide enough."""
    if step := order.step(reform.FILES):
        return unit.arranged(max(1, step.count))
    wider = range(unit.files + 1, leadership.proper_width(unit) + 1)
    formations = (unit, *map(unit.arranged, wider))
    return next((each for each in formations if not any(leadership.too_deep(DEPLOY, each))), unit)


def out_of_place(position: db.Position, unit: db.Unit, rule: db.Rule) -> Iterator[db.Breach]:
    """What is wrong with the spacing and the formation of a unit that is set down."""
    near = spacing.Surroundings(position, unit, unit).obstacles
    yield from rule.keep_clear(unit, near, spacing.STANDING, what="it is", strictly=True)
    yield from leadership.too_deep(rule, unit)


class Deploy(kit.Deploy):
    steps = (reform.FILES,)
    steps_optional = True

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit = position.unit(order.unit)
        if (end := formed(unit, order)).files != unit.files:
            yield DEPLOY.remark(f"it forms {end.files} files")
        yield from super().judge(position if end is unit else position.with_units(end), order)

    def check_place(self, position: db.Position, unit: db.Unit) -> Iterator[db.Finding]:
        zones, outside = position.mission.zones, list(super().check_place(position, unit))
        if outside and troops.all_have(unit, "scout"):
            for side in (side for side in zones if position.system.hostile(unit.side, side)):
                gap = kit.gap(unit, zones[side])
                yield from SCOUT.at_least(gap, 12, f"its gap from {side}'s zone is")
            yield SCOUT.remark(f"{unit.name} scouts ahead of its zone")
        else:
            yield from (replace(b, rule=DEPLOY) for b in outside if isinstance(b, db.Breach))
        yield from out_of_place(position, unit, DEPLOY)
        if "attached" in unit.traits:
            yield characters.WHO_MAY_JOIN.breach(f"{unit.name} must be deployed in a unit")

    def next_to_place(
        self, position: db.Position, waiting: Sequence[db.Unit], last: db.Unit | None
    ) -> Sequence[db.Unit]:
        """The side that has just placed a unit may go on. Attached models are offered last."""
        waiting = sorted(waiting, key=lambda unit: "attached" in unit.traits)
        theirs = super().next_to_place(position, waiting, last)
        return [*theirs, *(u for u in waiting if last and u.side == last.side and u not in theirs)]

    def may_stay_off(self, position: db.Position, unit: db.Unit) -> bool:
        return _may_stay_off(unit)

    def dropped_on(
        self, position: db.Position, unit: db.Unit, other: db.Unit
    ) -> Sequence[db.Finding] | None:
        if not troops.is_lone_character(unit) or other.side != unit.side:
            return None
        faults = list(formation.objections(unit, other))
        if any(fault.fatal for fault in faults):
            return faults
        across = other.pose.local(unit.pose.at)[0] / other.width + 0.5
        host = formation.joined(other, unit, min(int(across * other.files), other.files - 1))
        ghosts = db.Ghost(host), db.Ghost(formation.waiting_inside(unit, other))
        return [*faults, *ghosts, *self.check_place(position, host)]

    def complete(self, position: db.Position, order: db.Order) -> str | None:
        unit = position.unit(order.unit)
        hosts = position.units if "attached" in unit.traits and not order.argument else ()
        orders = (f"{order} {kit.written(host.pose.at)}" for host in hosts if host.on_table)
        inside = next((each for each in orders if position.trial(each).legal), None)
        found = inside or super().complete(position.with_units(formed(unit, order)), order)
        keeps_steps = found and order.steps and not found.endswith(RESERVE)
        return f"{found}: {order.steps[0]}" if keeps_steps else found

    def decision(self, position: db.Position) -> db.Decision | None:
        if side := position.notes.get(_CHOOSER):
            names = {u.side: u.name for u in position.units if states.DESTROYED not in u.marks}
            prompt = f"{side} has finished first, and picks a unit whose side will start."
            choices = [f"{kit.written(name)} {FirstTurn.verb}" for name in names.values()]
            return db.Decision(names[side], prompt, choices, optional=True, rule=DEPLOY)
        deployed = any(position.has_used(unit, states.DEPLOYMENT) for unit in position.units)
        units = position.units if deployed and not _sides_waiting(position) else ()
        if able := [u for u in units if u.on_table and not any(TakeAdvantage().bars(position, u))]:
            prompt = f"{able[0].side} is the Defender, and gives one unit a Vanguard move."
            choices = [f"{kit.written(unit.name)} {TakeAdvantage.verb}" for unit in able]
            return db.Decision(able[0].name, prompt, choices, optional=True)
        return None

    def first_side(self, position: db.Position) -> str:
        return _first_side(position)


def _first_side(position: db.Position) -> str:
    return next((unit.side for unit in position.units if _STARTS in unit.notes), position.sides[0])


def _sides_waiting(position: db.Position) -> list[str]:
    """The side of each unit that has yet to be deployed."""
    return [
        u.side for u in position.units if WAITING in u.marks and states.DESTROYED not in u.marks
    ]


def note_who_finished_first(play: db.Play, before: db.Position) -> None:
    """The choice that comes with it lasts until another unit is deployed."""
    if before.turn:
        return
    if (was := _sides_waiting(before)) != (now := _sides_waiting(play.position)):
        finished = {*was} - {*now} if {*was} == {*before.sides} and now else set()
        play.note(**{_CHOOSER: min(finished, default=None)})


class FirstTurn(db.Manoeuvre):
    verb = "first-turn"
    summary = (
        "Give its side the first turn. This is the choice of whoever finishes deploying first."
    )
    phases = (states.DEPLOYMENT,)
    uses = None
    any_side = True
    from_off_table = True

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if _CHOOSER not in position.notes:
            yield DEPLOY.breach("no side has just finished deploying first")

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        yield DEPLOY.remark(f"{position.unit(order.unit).side} will have the first turn")

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        side = play.unit(order.unit).side
        play.update(*(u.noted(**{_STARTS: u.side == side or None}) for u in play.position.units))
        play.note(**{_CHOOSER: None})
        play.report(DEPLOY, ruling.remarks[-1].message)


def _may_stay_off(unit: db.Unit) -> bool:
    return troops.all_have(unit, "ambush") or "hidden" in unit.traits


def lose_the_undeployed(play: db.Play) -> None:
    """As the game starts, a unit that was kept off the table with no right to be is lost."""
    for unit in play.position.units if play.position.mission.zones else ():
        if RESERVE in unit.marks and states.DESTROYED not in unit.marks and not _may_stay_off(unit):
            play.update(unit.marked(states.DESTROYED))
            play.report(DEPLOY, f"{unit.name} had no room to deploy, and is lost")


def too_soon_to_charge(position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
    zone = position.mission.zones.get(unit.side)
    early = troops.all_have(unit, "scout") or _has_vanguard(unit)
    first = (position.turn, position.side) == (1, _first_side(position))
    if zone and early and first and not kit.covers(zone, unit):
        yield FIRST_TURN_CHARGE.breach(f"{unit.name} began the game outside its zone")


def _has_vanguard(unit: db.Unit) -> bool:
    own = troops.all_have(unit, "vanguard") or ADVANTAGE in unit.marks
    return own and not troops.random_dice(unit)


class Vanguard(any_move.AtSetMobility):
    verb = "vanguard"
    summary = "Advance, march or reform before the first turn, or with no steps stay."
    phases = (states.DEPLOYMENT,)
    argument = db.Form(f"[{any_move.KINDS}]")
    steps_optional = True
    uses: str = "vanguard move"
    rule = VANGUARD

    def fits(self, unit: db.Unit) -> bool:
        return _has_vanguard(unit)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if _sides_waiting(position):
            yield VANGUARD.breach("not every unit has been deployed")
        for first in position.units if ADVANTAGE not in unit.marks else ():
            waits = first.on_table and self.fits(first) and not position.has_used(first, self.uses)
            if ADVANTAGE in first.marks and waits:
                yield VANGUARD.breach(f"{first.name} has the Defender's Advantage, and goes first")

    def mobility(self, unit: db.Unit, order: db.Order) -> float:
        if not troops.all_have(unit, "vanguard"):
            return 3.0
        return float(unit.profile.vanguard or unit.profile.mobility)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit, spent = position.unit(order.unit), 0.0
        if not order.steps:
            yield VANGUARD.remark(f"{unit.name} stays where it is")
            return
        for each in super().judge(position, order):
            spent += each.amount if isinstance(each, db.Cost) else 0.0
            if not isinstance(each, db.Ghost):
                yield each
                continue
            yield db.Ghost(end := each.unit.unmarked(states.NO_SHOOTING))
            furthest = max(spent, kit.longest_walk(unit, end, 12))
            yield from VANGUARD.at_most(furthest, 12, "a model goes")
            enemies = position.enemies_within(end, 6, of=unit)
            yield from VANGUARD.keep_clear(end, enemies, 6, what="it ends", strictly=True)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        if order.steps:
            super().resolve(play, order, ruling)


class TakeAdvantage(db.Manoeuvre):
    verb = "take-advantage"
    summary = "Choose the Defender's one unit that gains Vanguard (3)."
    phases = (states.DEPLOYMENT,)
    uses = None
    any_side = True
    from_off_table = True

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if unit.side == position.sides[0]:
            yield DEFENDERS_ADVANTAGE.breach(f"{unit.side} is the Attacker")
        elif chosen := [each.name for each in position.units if ADVANTAGE in each.marks]:
            yield DEFENDERS_ADVANTAGE.breach(f"{chosen[0]} has been chosen already")
        elif troops.any_has(unit, troops.CHARACTER):
            yield DEFENDERS_ADVANTAGE.breach(f"{unit.name} contains a character")
        elif any(position.has_used(each, Vanguard.uses) for each in position.units):
            yield DEFENDERS_ADVANTAGE.breach("the Vanguard moves have begun")

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        yield db.Ghost(position.unit(order.unit).marked(ADVANTAGE))
        yield DEFENDERS_ADVANTAGE.remark(f"{order.unit} will have a Vanguard move")
