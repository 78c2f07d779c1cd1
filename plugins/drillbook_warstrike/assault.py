"""`assault`: finding the leader's way into contact."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from drillbook import Breach, Finding, Form, Manoeuvre, Model, Order, Position, Step, Unit, kit
from drillbook_warstrike import command, going, rules
from drillbook_warstrike.closing import rounded, shapes
from drillbook_warstrike.move import Move, perishing
from drillbook_warstrike.paths import Ways
from drillbook_warstrike.sortie import Sortie

Stops = Sequence[kit.Point]


class Assault(Manoeuvre):
    """It is written out as a move, and judged as one."""

    verb = "assault"
    summary = "The leader finds his way into contact, and the rest close in."
    phases = ("movement",)
    argument = Form("UNIT")
    charges = True

    def __init__(self, move: Move) -> None:
        self.move = move

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        yield from command.leaderless(unit)
        leaders = command.possible_leaders(unit)
        near = [
            leader
            for leader in leaders
            if position.enemies_within(leader, reach(position, leader), of=unit)
        ]
        if leaders and not near:
            who = unit.leader.name if unit.leader else f"any model of {unit.name}"
            yield rules.ASSAULT.breach(f"no enemy is within an advance of {who}")
        elif near and not any(may_lead(position, unit, leader) for leader in near):
            yield from command.isolated(unit, near[0], len(command.in_command(unit, near[0])))

    def complete(self, position: Position, order: Order) -> str | None:
        unit, target = position.unit(order.unit), position.unit(order.target)
        if not position.are_enemies(unit, target) or not target.ground:
            return None
        if not order.forced and any(out_of_reach(position, unit, target)):
            return None
        key = ("assault", unit.name, target.name, order.forced)
        return position.cached(key, lambda: self.written(position, order, unit, target))

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        """Only an assault that could not be written out as a move comes here."""
        unit, target = position.unit(order.unit), position.unit(order.target)
        if not position.are_enemies(unit, target):
            why = f"{target.name} is not an enemy"
        elif not target.ground:
            why = f"{target.name} is not on the table"
        elif not order.forced and (far := list(out_of_reach(position, unit, target))):
            yield from far
            return
        else:
            why = f"{unit.name} has no way into contact with {target.name}"
        yield rules.ASSAULT.breach(why, obstacle=target if target.ground else None, fatal=True)

    def threat(self, position: Position, unit: Unit) -> Iterator[tuple[float, kit.Ground]]:
        ways, ground = Ways(position, unit, assault=True), []
        slow = going.ground_of(position, *going.SLOW)
        for leader in command.possible_leaders(unit):
            if not may_lead(position, unit, leader):
                continue
            mv, most = leader.profile.mv, going.best_mv(position, leader)
            if not going.entered(position, leader, *going.SLOW):
                ground += ways.room(leader, mv, avoiding=slow).spread(mv)
            if kit.within(leader, slow, mv):
                ground += ways.room(leader, mv).spread(going.halved(leader))
            if most > mv:
                ground += ways.room(leader, most, on=going.ground_of(position, "road")).spread(most)
        if ground:
            yield 1.0, ground

    def written(self, position: Position, order: Order, unit: Unit, target: Unit) -> str | None:
        """The first legal way in or, failing that, the shortest, for the judge to refuse."""
        leaders = command.possible_leaders(unit) or unit.models[:1]
        leaders = sorted(leaders, key=lambda model: round(kit.gap(model, target), 4))
        tried: list[Sortie] = []
        for leader in leaders:
            if tried and not kit.within(leader, target, reach(position, leader)):
                continue
            for stops in ways_in(position, unit, leader, target):
                move = self.traced(position, order, leader, stops)
                if self.legal(move, target) and not perishing(move):
                    return self.with_the_rest(move)
                tried.append(move)
        if not order.forced:
            tried = [move for move in tried if not (move.faults and self.move.in_range(move))]
        tried.sort(key=lambda m: (not self.legal(m, target), bool(m.faults)))
        return self.with_the_rest(tried[0]) if tried else None

    def traced(self, position: Position, order: Order, leader: Model, stops: Stops) -> Sortie:
        """The leader's move. Contact has a tolerance, so he stops a hair short if he must."""

        def along(points: Stops) -> Sortie:
            step = self.move.step(kit.Walk(leader, points, "advance"))
            written = replace(order, verb=self.move.verb, argument=None, steps=(step,))
            return self.move.trace(position, written)

        stays = math.dist(stops[-1], leader.pose.at) < kit.EPSILON
        move = along(stops if stays else [rounded(stop) for stop in stops])
        walk = move.walks[0]
        over = walk.length - going.mv(position, walk)[0]
        if kit.EPSILON < over <= position.contact:
            end = kit.Pose(*walk.points[-1]).towards(walk.points[-2]).point(ahead=over)
            if (shorter := along([*walk.points[1:-1], end])).assaulted:
                return shorter
        return move

    def legal(self, move: Sortie, target: Unit) -> bool:
        arrives = any(enemy.name == target.name for enemy in move.assaulted)
        return arrives and self.move.in_range(move) and not any(self.move.breaches(move))

    def with_the_rest(self, move: Sortie) -> str:
        order = move.order
        rest = Step(self.move.steps[-1], [("word", "rest"), ("word", "follow")])
        full = self.move.complete(move.position, replace(order, steps=(*order.steps, rest)))
        return full or str(order)


def reach(position: Position, leader: Model) -> float:
    return going.best_mv(position, leader) + position.contact


def out_of_reach(position: Position, unit: Unit, target: Unit) -> Iterator[Breach]:
    """A breach if nobody can lead it, or even a straight line to the target is too long."""
    leaders, waived = command.possible_leaders(unit), position.system.waives
    if not leaders and rules.LEADERLESS.id not in waived:
        yield from command.leaderless(unit)
    if not leaders or rules.ADVANCE.id in waived:
        return
    if not any(kit.within(each, target, reach(position, each)) for each in leaders):
        leader = min(leaders, key=lambda model: kit.gap(model, target))
        gap, most = kit.gap(leader, target), going.best_mv(position, leader)
        what = f"to reach {target.name}, {leader.name} needs"
        yield from rules.ADVANCE.at_most(gap, most, what, obstacle=target)


def may_lead(position: Position, unit: Unit, leader: Model) -> bool:
    """Whether a leader may move, or need not."""
    alone = any(command.isolated(unit, leader, len(command.in_command(unit, leader))))
    return not alone or bool(position.enemies_within(leader, position.contact, of=unit))


def ways_in(position: Position, unit: Unit, leader: Model, target: Unit) -> Iterator[Stops]:
    """Routes into contact: straight, round obstacles, round slow going too, and by road."""
    gap = kit.gap(leader, target)
    if gap <= position.contact:
        yield [leader.pose.at]
        return
    commanded = command.in_command(unit, leader)
    stragglers = shapes(model for model in unit.models if model not in commanded)
    nearest = min(target.models, key=lambda model: round(kit.gap(leader, model), 6))
    line = kit.Slide(nearest.pose.x - leader.pose.x, nearest.pose.y - leader.pose.y)
    end = line.part(kit.first_meeting(leader, line, nearest) or 0.0).pose(leader.pose)
    too_far = gap > reach(position, leader)
    shortest = math.dist(leader.pose.at, end.at) <= gap + kit.EPSILON
    if too_far or (shortest and not kit.overlaps(leader.placed(end), stragglers)):
        yield [end.at]
    if too_far:
        return
    ways, most = Ways(position, unit, assault=True), going.best_mv(position, leader)
    danger = going.ground_of(position, "dangerous")
    slow = going.ground_of(position, *going.SLOW)
    for unwanted in [[*stragglers, *danger], stragglers] if danger else [stragglers]:
        yield from ways.room(leader, most).routes_to(target, unwanted)
        if kit.within(leader, slow, most):
            yield from ways.room(leader, most, avoiding=slow).routes_to(target, unwanted)
        if most > leader.profile.mv:
            roads = going.ground_of(position, "road")
            yield from ways.room(leader, most, on=roads).routes_to(target, unwanted)
