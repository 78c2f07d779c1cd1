"""Keeping a unit in ambush, and setting it down as a turn starts."""

from collections.abc import Iterator

from drillbook import Breach, Finding, Form, Ghost, Manoeuvre, Order, Position, Unit, kit
from drillbook_flames_of_war import deployment, reserves, rules, spearhead
from drillbook_flames_of_war.moves import LAST_ORDER
from drillbook_flames_of_war.paths import TeamPath
from drillbook_flames_of_war.team_marks import IN_AMBUSH

SNIPER, TOO_BIG_TO_HIDE = "sniper", ("large-gun", "gigantic")
CONCEALED_INCHES = 4


class LieInAmbush(Manoeuvre):
    verb = "lie-in-ambush"
    summary = "In place of deploying, wait off the table in ambush."
    phases = ("deployment",)
    uses = "deployment"
    from_off_table = True

    def fits(self, unit: Unit) -> bool:
        return "to-deploy" in unit.marks

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        if SNIPER in unit.traits:
            return
        if position.options.ambush_for != unit.side:
            yield rules.AMBUSH.breach(f"this mission gives {unit.side} no ambush")
        for other in position.units:
            if other.side == unit.side and IN_AMBUSH in other.marks and SNIPER not in other.traits:
                yield rules.AMBUSH.breach(f"{other.name} is in ambush already")

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        unit = position.unit(order.unit)
        yield from reserves.reasons_to_stay_off(position, unit)
        yield Ghost(unit.unmarked("to-deploy").marked(IN_AMBUSH))


class Ambush(Manoeuvre):
    verb = "ambush"
    summary = "Before the side's other orders, set down a unit from ambush. It then moves as usual."
    argument = Form("X Y [facing D]")
    uses = "ambush"
    from_off_table = True

    def fits(self, unit: Unit) -> bool:
        return IN_AMBUSH in unit.marks and not unit.on_table

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        name, verb = position.notes.get(LAST_ORDER, ("", self.verb))
        if position.turn and verb != self.verb:
            yield rules.AMBUSH.breach(f"the turn has begun, since {name} has had an order")

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        yield Ghost(unit := deployment.set_down(position, order))
        yield from deployment.in_closed_terrain(position, unit)
        for side, zone in position.mission.zones.items():
            if SNIPER not in unit.traits and side == unit.side:
                yield from deployment.outside_of(rules.AMBUSH, zone, unit, f"inside {side}'s zone")
            elif position.system.hostile(unit.side, side) and kit.overlaps(unit, zone):
                yield rules.AMBUSH.breach(f"{unit.name} is in {side}'s zone")
        big = unit.traits.intersection(TOO_BIG_TO_HIDE)
        near = spearhead.CLEAR_INCHES if big else CONCEALED_INCHES
        for team in (each for each in unit.models if each.ground):
            standing = TeamPath(kit.Walk(team, [team.pose.at]), roads=())
            yield from spearhead.near_enemy_breaches(rules.AMBUSH, position, unit, standing, near)
