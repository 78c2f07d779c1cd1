"""The moves open to a unit, each with the position in which its orders are judged."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from drillbook.geometry.lengths import convert
from drillbook.geometry.poses import Pose
from drillbook.model.forms import Form, Order, Step
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.pieces import Model, Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rules import Breach
from drillbook.model.ruling import Ruling
from drillbook.model.system import has_house_rules, system_of
from drillbook.orders.vocabulary import vocabulary_of
from drillbook.orders.wordings import wordings
from drillbook.referee import playing, turns
from drillbook.search.cancellation import poll

_MOST_DECISIONS = 40


@dataclass(frozen=True)
class MoveContext:
    """One manoeuvre of one unit, in the position where it would be made.

    `argument` is set where the verb takes a choice of keywords before its steps.
    """

    position: Position
    unit: Unit
    manoeuvre: Manoeuvre
    argument: Step | None = None
    real: "MoveContext | None" = None
    """Where orders are judged, if this is only a stand-in for the search to see."""

    @cached_property
    def inch(self) -> float:
        return convert(1.0, "in", self.position.measure)

    @property
    def forms(self) -> Sequence[Form]:
        """The forms that are left to fill in."""
        own = self.manoeuvre.argument
        return (*([own] if own and not self.argument else []), *self.manoeuvre.steps)

    @property
    def leader(self) -> Model | None:
        """The model of a loose unit that reach and plans speak of."""
        return None if self.unit.ranked else self.unit.leader or self.unit.models[0]

    @cached_property
    def start(self) -> Pose:
        return self.unit.anchor

    @cached_property
    def size(self) -> float:
        """How far out from its centre the mover reaches."""
        leader, unit = self.leader, self.unit
        return math.hypot(*(leader.base[:2] if leader else (unit.width, unit.depth))) / 2

    def keeps_to(self, base: type[Manoeuvre], *hooks: str) -> bool:
        """Whether the judge's rules are those of a base class, with no code beside them."""
        own = type(self.manoeuvre)
        inherited = (getattr(own, h) is getattr(base, h) for h in ("judge", "complete", *hooks))
        return all(inherited) and not has_house_rules(self.position)

    def order(self, steps: Sequence[Step]) -> Order:
        argument = self.argument
        if steps and not argument and steps[0].form is self.manoeuvre.argument:
            argument, steps = steps[0], steps[1:]
        return Order(self.unit.name, self.manoeuvre.verb, argument, tuple(steps))

    def judge(self, steps: Sequence[Step]) -> Ruling:
        poll()
        real = self.real or self
        return playing.check(real.position, real.order(steps))

    def end(self, ruling: Ruling) -> Pose | None:
        """Where a ruling leaves the unit's centre or leader, if it says."""
        if (ghost := ruling.end) is None:
            return None
        name = self.leader.name if self.leader else None
        models = (*ghost.models, *ghost.lost) if name else ()
        return next((model.pose for model in models if model.name == name), ghost.anchor)


def open_moves(position: Position, name: str) -> list[MoveContext]:
    """The moves of a unit's own choosing that are open to it in this phase or a later one."""
    found: list[MoveContext] = []
    with playing.refereeing(position, f"listing the moves of {name}"):
        words = vocabulary_of(system_of(position))
        for manoeuvre in system_of(position).manoeuvres:
            if manoeuvre.relocates and turns.phase_for(position, manoeuvre):
                unit = (staged := in_its_phase(position, name, manoeuvre)).unit(name)
                meant = words.manoeuvre(unit, manoeuvre.verb)
                if meant is manoeuvre and manoeuvre in turns.open_to(staged, unit):
                    found += [MoveContext(staged, unit, meant, each) for each in _arguments(meant)]
    return found


def in_its_phase(position: Position, name: str, manoeuvre: Manoeuvre) -> Position:
    """The position in which a unit would be given a manoeuvre, if that is still to come."""
    phase = turns.phase_for(position, manoeuvre)
    if phase and (manoeuvre.any_side or turns.may_act(position, position.unit(name))):
        return playing.at_phase(position, phase)[0]
    return position


def _arguments(manoeuvre: Manoeuvre) -> Sequence[Step | None]:
    choices = wordings(manoeuvre.argument) if manoeuvre.argument and manoeuvre.steps else ()
    closed = not any(each.blanks for each in choices)
    return [each.step() for each in choices] if choices and closed else [None]


def in_its_turn(position: Position, name: str) -> Position:
    """The position as it would be if the turn, or in a shared turn the go, passed now to a unit."""
    unit, shared = position.unit(name), position.system.alternate
    if unit.side == position.side and (not shared or turns.may_act(position, unit)):
        return position
    if shared and (unit.side == position.side or not position.has_used(unit)):
        side = unit.side
        return position.cached(("side", side), lambda: replace(position, side=side, _acting=()))
    return next_turn(position, unit.side)


def next_turn(position: Position, side: str) -> Position:
    """The start of a side's next turn, if nothing else moved before it."""

    def go() -> Position:
        with playing.refereeing(position, f"looking ahead to {side}'s turn"):
            play = Play(playing.for_a_preview(position), playing.play_order)
            turns.next_turn(play)
            while play.position.side != side and not position.system.alternate:
                turns.next_turn(play)
            system_of(position).start_phase(play)
            play.position = replace(play.position, side=side)
            for _ in range(_MOST_DECISIONS):
                decision = turns.blocking_decision(play.position)
                if not decision or not any(play.order(each).legal for each in decision.choices):
                    break
            return play.position

    return position.cached(("next turn", side), go)


def overspends(breach: Breach, ruling: Ruling) -> bool:
    """Whether a breach says only that the costs add up to too much."""
    measured, limit = breach.measured or 0.0, math.inf if breach.limit is None else breach.limit
    return abs(measured - ruling.spent) < 1e-6 and measured > limit
