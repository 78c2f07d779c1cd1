"""Before the first turn: deploying, Scouts and Vanguard moves."""

from collections.abc import Iterator, Sequence

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import leadership, rules, states, troops
from drillbook_ninth_age.characters import formation
from drillbook_ninth_age.characters import rules as characters
from drillbook_ninth_age.movement import any_move, spacing

DEPLOY = rules.RULES.published(
    "deploy",
    "The sides take turns to set down one unit or more, wholly inside their zones, and more than"
    " 1 in from other units and impassable terrain. A character may be set down inside a unit. A"
    " unit that has no room is lost.",
    reading="The first side is the Attacker, and also has the first turn, whoever finishes first."
    " To put a character in a unit, deploy him on top of it.",
)
SCOUT = rules.RULES.published(
    "scout", "Scouts may deploy anywhere that is at least 12 in from the enemy's zone."
)
VANGUARD = rules.RULES.published(
    "vanguard",
    "Once all are deployed, the sides take turns to give each unit with Vanguard one advance, march"
    " or reform. No model goes more than 12 in, and it may not end within 6 in of an enemy.",
    reading="The first side starts. Give next to pass over those that are left.",
)
DEFENDERS_ADVANTAGE = rules.RULES.published(
    "defenders-advantage",
    "The Defender gives Vanguard, with a Mobility of 3, to one unit that has no characters.",
    reading="The Defender is the second side. He chooses, with take-advantage, before the last unit"
    " is deployed, and the referee does not insist that he does.",
)
FIRST_TURN_CHARGE = rules.RULES.published(
    "first-turn-charge",
    "A unit that has scouted or made a Vanguard move out of its own zone cannot charge in the very"
    " first player turn.",
    topic="charging",
)

PHASE, WAITING, RESERVE = "deployment", "to-deploy", "reserve"
ADVANTAGE = "defenders-advantage"


class Deploy(kit.Deploy):
    def check_place(self, position: db.Position, unit: db.Unit) -> Iterator[db.Finding]:
        zones = position.mission.zones
        outside = not kit.covers(zones[unit.side], unit)
        if outside and troops.all_have(unit, "scout"):
            for side in (side for side in zones if position.system.hostile(unit.side, side)):
                yield from SCOUT.at_least(
                    kit.gap(unit, zones[side]), 12, f"its gap from {side}'s zone is"
                )
            yield SCOUT.remark(f"{unit.name} scouts ahead of its zone")
        elif outside:
            yield DEPLOY.breach(f"{unit.name} is not wholly inside {unit.side}'s zone")
        near = spacing.Surroundings(position, unit, unit).obstacles
        yield from DEPLOY.keep_clear(unit, near, spacing.STANDING, what="it is", strictly=True)
        if "attached" in unit.traits:
            yield characters.WHO_MAY_JOIN.breach(f"{unit.name} must be deployed in a unit")
        if unit.ranks > unit.files < leadership.proper_width(unit):
            yield DEPLOY.remark(
                "it is deeper than it is wide with no Proper Rank, and should not be"
            )

    def next_to_place(
        self, position: db.Position, waiting: Sequence[db.Unit], last: db.Unit | None
    ) -> Sequence[db.Unit]:
        """The side that has just placed a unit may go on. Attached models are offered last."""
        waiting = sorted(waiting, key=lambda unit: "attached" in unit.traits)
        theirs = super().next_to_place(position, waiting, last)
        return [*theirs, *(u for u in waiting if last and u.side == last.side and u not in theirs)]

    def may_stay_off(self, position: db.Position, unit: db.Unit) -> bool:
        return troops.all_have(unit, "ambush") or "hidden" in unit.traits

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
        return inside or super().complete(position, order)


def lose_the_undeployed(play: db.Play) -> None:
    """As the game starts, a unit that was kept off the table with no right to be is lost."""
    for unit in play.position.units if play.position.mission.zones else ():
        entitled = troops.all_have(unit, "ambush") or "hidden" in unit.traits
        if RESERVE in unit.marks and states.DESTROYED not in unit.marks and not entitled:
            play.update(unit.marked(states.DESTROYED))
            play.report(DEPLOY, f"{unit.name} had no room to deploy, and is lost")


def too_soon_to_charge(position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
    zone = position.mission.zones.get(unit.side)
    early = troops.all_have(unit, "scout") or _has_vanguard(unit)
    first = (position.turn, position.side) == (1, position.sides[0])
    if zone and early and first and not kit.covers(zone, unit):
        yield FIRST_TURN_CHARGE.breach(f"{unit.name} began the game outside its zone")


def _has_vanguard(unit: db.Unit) -> bool:
    own = troops.all_have(unit, "vanguard") or ADVANTAGE in unit.marks
    return own and not troops.random_dice(unit)


class Vanguard(any_move.AtSetMobility):
    verb = "vanguard"
    summary = "Advance, march or reform before the first turn."
    phases = (PHASE,)
    argument = db.Form(any_move.KINDS)
    uses = "vanguard move"
    rule = VANGUARD

    def fits(self, unit: db.Unit) -> bool:
        return _has_vanguard(unit)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if any(WAITING in u.marks and states.DESTROYED not in u.marks for u in position.units):
            yield VANGUARD.breach("not every unit has been deployed")

    def mobility(self, unit: db.Unit, order: db.Order) -> float:
        if not troops.all_have(unit, "vanguard"):
            return 3.0
        return float(unit.profile.vanguard or unit.profile.mobility)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit, spent = position.unit(order.unit), 0.0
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


class TakeAdvantage(db.Manoeuvre):
    verb = "take-advantage"
    summary = "Choose the Defender's one unit that gains Vanguard (3)."
    phases = (PHASE,)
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

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        yield db.Ghost(position.unit(order.unit).marked(ADVANTAGE))
        yield DEFENDERS_ADVANTAGE.remark(f"{order.unit} will have a Vanguard move")
