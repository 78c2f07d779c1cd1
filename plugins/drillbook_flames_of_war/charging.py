"""Charging into contact, which is the only part of an assault that the referee plays."""

import math
from collections.abc import Iterator

from drillbook import Breach, Finding, Form, Model, Order, Play, Position, Ruling, Step, Unit, kit
from drillbook_flames_of_war import rules, team_marks, transports
from drillbook_flames_of_war.boarding import ChargingOut, stepping_off, stop_in_contact
from drillbook_flames_of_war.moves import (
    TeamManoeuvre,
    ends_the_movement_step,
    open_the_assault_step,
)
from drillbook_flames_of_war.paths import TeamMove
from drillbook_flames_of_war.profiles import inches

LONG_CHARGERS = ("cavalry", "urrah", "banzai")
FORTIFICATIONS = ("nest", "bunker")
NON_CHARGERS = ("heavy-weapon", "independent", "unarmoured", "flame-tank", *FORTIFICATIONS)
TANK_ESCORT, CLOSE_ASSAULT = "tank-escort", "close-assault"

INTO = Form("MODEL [via X Y]... into UNIT")
"""By any stops, and then straight into that unit's nearest team."""


def charge_distance(position: Position, unit: Unit) -> float:
    return inches(position, 6 if unit.traits.intersection(LONG_CHARGERS) else 4)


def _starting_place(position: Position, unit: Unit, team: Model) -> Model:
    """A team or, if it may charge out of one, its transport."""
    seat = transports.passenger_seats(unit).get(team.name)
    if seat is None or not (owner := position.unit(seat[0])).on_table:
        return team
    hull = transports.team_or_transport(position, unit, team)
    let_out = CLOSE_ASSAULT in owner.traits and team_marks.NO_ASSAULT not in hull.marks
    return hull if let_out or TANK_ESCORT in unit.traits else team


def _short_of_contact(position: Position, unit: Unit, team: Model) -> Breach:
    gaps = [kit.gap(team, u) for u in position.units if u.ground and position.are_enemies(unit, u)]
    short = f": it is {position.show(min(gaps))} short" if gaps else ""
    message = f"{team.name} ends touching no enemy{short}"
    return rules.CHARGE_INTO_CONTACT.breach(message, min(gaps, default=None), 0.0)


class Charge(TeamManoeuvre):
    verb = "charge"
    summary = (
        'After all moves, send teams up to 4"/10cm into contact. Name a unit, and all that can go.'
    )
    argument = Form("[UNIT]")
    steps = (INTO,)
    steps_optional = charges = True
    mark = team_marks.CHARGED
    keeps_away = False
    relocates = False
    # Spent by hand, so that a unit which has moved is not still listed as waiting to.
    uses = None

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        ground = [s for team in unit.models for s in _starting_place(position, unit, team).ground]
        yield from () if ground else super().bars(position, unit)
        if position.has_used(unit, self.verb):
            yield rules.CHARGE_INTO_CONTACT.breach(f"{unit.name} has charged or scooted this turn")
        for trait in sorted(unit.traits.intersection(NON_CHARGERS)):
            yield rules.CANNOT_CHARGE.breach(f"{unit.name} has the trait {trait}, so cannot charge")
        # A wide or long team gains a little by turning, since only its centre is measured.
        reach = charge_distance(position, unit) + max(max(team.base[:2]) for team in unit.models)
        if ground and not position.enemies_within(ground, reach, of=unit):
            enemies = [each for each in position.units if position.are_enemies(unit, each)]
            gap = min((kit.gap(ground, each) for each in enemies), default=math.inf)
            why = f"no enemy is near enough for {unit.name}"
            if math.isinf(gap):
                yield rules.CHARGE_INTO_CONTACT.breach(why)
            else:
                limit, what = charge_distance(position, unit), f"{why}: the least gap is"
                yield from rules.CHARGE_INTO_CONTACT.at_most(gap, limit, what)

    def terms(self, position: Position, unit: Unit, model: Model, speed: str) -> Iterator[kit.Term]:
        yield from super().terms(position, unit, model, speed)
        distance = charge_distance(position, unit) if model.profile.tactical else 0
        yield kit.Speed(rules.CHARGE_INTO_CONTACT.allows(distance, "the charge's"))

    def walk(self, position: Position, unit: Unit, step: Step) -> kit.Walk | None:
        if step.form is not INTO:
            return super().walk(position, unit, step)
        team, target = unit.model(step.model), position.unit(step.unit)
        start = _starting_place(position, unit, team)
        there = kit.Walk(start, step.points, faces_travel=True).end
        foes = [foe for foe in target.models if foe.ground and target.on_table and start.ground]
        nearest = sorted(foes, key=lambda foe: round(kit.gap(there, foe), 6))[:1]
        if rides := start is not team and bool(nearest):
            team = stepping_off(start, team, [*step.points, nearest[0].pose.at][0])
            there = kit.Walk(team, step.points, faces_travel=True).end
        last = [stop for foe in nearest for stop in stop_in_contact(position, there, foe)]
        stops = [*step.points, *last]
        if not rides:
            return kit.Walk(team, stops, faces_travel=True)
        walk = ChargingOut(team, stops, faces_travel=True)
        walk.transport_id = transports.passenger_seats(unit)[team.name]
        return walk

    def complete(self, position: Position, order: Order) -> str | None:
        """With no steps or `rest follow`, each other team that can goes straight into contact.

        It goes into the unit named, or else the nearest. If none can, the nearest team is sent, so
        that the ruling says why not.
        """
        rest = order.step(self.steps[-1])
        if order.steps and not rest:
            return None
        unit = position.unit(order.unit)
        named = [step for step in order.steps if step is not rest]
        steps: list[Step | str] = [*named]
        targets = [position.unit(order.target)] if order.argument else position.units
        ways = sorted(
            (round(kit.gap(start, enemy), 6), n, f"{name} into {kit.written(enemy.name)}")
            for n, team in enumerate(unit.models)
            for name, start in [(kit.written(team.name), _starting_place(position, unit, team))]
            for enemy in targets
            if start.ground and enemy.ground and position.are_enemies(unit, enemy)
        )

        def faults(*more: str) -> int:
            tried = [*steps, *more]
            return len(position.trial(order.with_steps(tried)).breaches) if tried else 0

        reach = 2 * charge_distance(position, unit)
        for n, team in enumerate(unit.models):
            if all(step.model != team.name for step in named):
                own = (way for gap, whose, way in ways if whose == n and gap <= reach)
                steps += [way for way in own if faults(way) <= faults()][:1]
        steps = steps or [way for _, _, way in ways[:1]]
        return order.with_steps(steps) if steps else None

    def leader(self, move: kit.LooseMove) -> Model | None:
        """The team whose distance the ruling gives, which need not be the unit's leader."""
        lead = move.walk_of(move.unit.leader) or next(iter(move.walks), None)
        return lead.model if lead else move.unit.leader

    def threat(self, position: Position, unit: Unit) -> Iterator[tuple[float, kit.Ground]]:
        """The ground in range as it stands, whatever is in the way. It may well move first."""
        reach = charge_distance(position, unit)
        teams = (t for t in unit.models if t.profile.type != "gun" and t.profile.tactical)
        yield 1.0, [shape.grown(reach) for team in teams for shape in team.ground]

    def own_rules(self, move: TeamMove, end: Unit) -> Iterator[Finding]:
        position = move.position
        if not move.walks:
            yield rules.CHARGE_INTO_CONTACT.breach(f"no team of {end.name} can get into contact")
        target = position.unit(move.order.target) if move.order.argument else None
        if target and not (target.ground and position.are_enemies(end, target)):
            yield rules.CHARGE_INTO_CONTACT.breach(f"{target.name} is no enemy on the table")
        elif target and move.walks:
            gap = min(kit.gap(walk.end, target) for walk in move.walks)
            if gap > position.contact:
                message = f"its nearest team ends {position.show(gap)} short of {target.name}"
                yield rules.CHARGE_INTO_CONTACT.breach(message, gap, 0.0, target)
        for walk in move.walks:
            team = walk.model
            if isinstance(walk, ChargingOut):
                yield rules.CHARGING_OUT.remark(f"{team.name} dismounts as it charges")
            if team_marks.NO_ASSAULT in team.marks:
                yield rules.DASH_NO_ASSAULT.breach(f"{team.name} may not assault this turn")
            if team.profile.type == "gun":
                yield rules.CANNOT_CHARGE.breach(f"{team.name} is a gun, so cannot charge")
            if not (met := position.enemies_within(walk.end, position.contact, of=end)):
                yield _short_of_contact(position, end, walk.end)
            for enemy in met:
                if team.profile.type == "tank" and enemy.traits.intersection(FORTIFICATIONS):
                    message = f"{team.name} is a tank, so cannot assault {enemy.name}"
                    yield rules.CANNOT_CHARGE.breach(message, obstacle=enemy)
        yield from ends_the_movement_step(rules.CHARGE_INTO_CONTACT, position, end)
        yield rules.LEFT_TO_THE_PLAYERS.remark("the players fight the assault, and break off")

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        if open_the_assault_step(play, order, rules.CHARGE_INTO_CONTACT):
            super().resolve(play, order, ruling)
        unit = play.unit(order.unit)
        if met := play.position.enemies_within(unit, play.position.contact, of=unit):
            play.update(*(each.marked("engaged") for each in (unit, *met)))
