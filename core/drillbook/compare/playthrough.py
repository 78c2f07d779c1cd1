"""A unit's orders over several turns, played with every roll going its way."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from drillbook.compare.rulesets import NotInThisGameError
from drillbook.drawing.moves import DrawnMove
from drillbook.errors import PluginError
from drillbook.model.dice import Dice, DiceWantedError
from drillbook.model.pieces import Unit
from drillbook.model.position import Position
from drillbook.model.system import Decision
from drillbook.orders.vocabulary import manoeuvre_of
from drillbook.referee import playing, turns
from drillbook.referee.candidates import candidate_orders
from drillbook.referee.secrets import secret_order

T = TypeVar("T")
_MOST_DECISIONS = 200


@dataclass(frozen=True, slots=True)
class Playthrough:
    """The game so far. `dice` replay it, and `chance` is how likely it is to go so well."""

    position: Position
    name: str
    moves: tuple[DrawnMove, ...] = ()
    dice: tuple[int, ...] = ()
    turns: int = 1
    spent: float = 0.0
    chance: float = 1.0

    in_next_turn: bool = False
    """Whether waiting for a secret order has taken the position beyond the last of `turns`."""

    @classmethod
    def opening(cls, set_up: Position, name: str) -> Playthrough:
        """As the first turn opens on a table that has just been set out."""
        position, _, dice = cls(set_up, name)._rolling(playing.start, high=True)
        return cls(position, name, dice=dice)

    @property
    def unit(self) -> Unit:
        return self.position.unit(self.name)

    def after_orders(
        self, orders: Sequence[str], spent: float | None = None, chance: float | None = None
    ) -> Playthrough | None:
        """After some orders, or None if one is refused. A plan gives its own cost and chance."""
        tries = [self._with_fixed_dice(orders, high=True)]
        if tries[0] is None or tries[0].dice != self.dice:
            tries.append(self._with_fixed_dice(orders, high=False))
        runs = [run._until_revealed() for run in tries if run]
        if not runs:
            return None
        run = min(runs, key=lambda run: run._harm_from_dice(len(self.moves)))
        rulings = [move.ruling for move in run.moves[len(self.moves) :]]
        spent = sum(each.spent for each in rulings) if spent is None else spent
        chance = math.prod(each.chance for each in rulings) if chance is None else chance
        return replace(run, spent=self.spent + spent, chance=self.chance * chance)

    def next_turn(self) -> Playthrough:
        """As the unit's next turn opens, with everyone else doing the least that they may."""
        run, side, turn = self, self.unit.side, self.position.turn - self.in_next_turn
        fresh = self.position.side != side and not self.position.system.alternate
        for _ in range(_MOST_DECISIONS):
            run = run.at_its_go() if run.position.turn > turn else run
            position = run.position
            decision = turns.blocking_decision(position)
            come = position.side == side and (fresh or position.turn > turn)
            if come and (not decision or run._may_answer(decision)):
                return replace(run, turns=self.turns + 1, in_next_turn=False)
            if position.turn > turn + 2:
                raise NotInThisGameError(f"{self.name} cannot move until another unit has")
            run = run._played_on("end")
        raise PluginError(f"the {self.position.system.id} plugin never let the turn end")

    def at_its_go(self) -> Playthrough:
        """After any units that go before it in a shared turn, each doing the least that it may."""
        run = self
        while run._waits_for_its_go() and (after := run._after_the_least_order()):
            run = after
        return run

    def _waits_for_its_go(self) -> bool:
        position, unit = self.position, self.unit
        shared = position.system.alternate
        return shared and not turns.may_act(position, unit) and not position.has_used(unit)

    def _after_the_least_order(self) -> Playthrough | None:
        """After the cheapest simple order that spends the go of the unit which has it, if any."""
        position = self.position
        with playing.refereeing(position, f"the units that go before {self.name}"):
            rulings = [
                playing.check(position, order)
                for other in turns.to_move(position, free_moves=False)[:1]
                for order in candidate_orders(position, other)
                if manoeuvre_of(position, order).uses
            ]
        legal = [each for each in rulings if each.legal]
        least = min(legal, key=lambda each: round(each.spent, 3), default=None)
        return None if least is None else self._with_fixed_dice([least.explicit], high=True)

    def _until_revealed(self) -> Playthrough:
        """Played on until any secret order of the unit's is carried out, or the turn is over."""
        run = self
        for _ in range(_MOST_DECISIONS):
            if not secret_order(run.unit) or run.in_next_turn:
                break
            run = run._played_on("next")
            run = replace(run, in_next_turn=run.position.turn > self.position.turn)
        return run

    def _played_on(self, order: str) -> Playthrough:
        """After `next` or `end` or, if a decision is due, its first legal choice."""
        decision = turns.blocking_decision(self.position)
        for each in decision.choices if decision else [order]:
            if after := self._with_fixed_dice([each], high=True):
                return after
        raise PluginError(f"the {self.position.system.id} plugin never let the turn end")

    def _may_answer(self, decision: Decision) -> bool:
        """Whether a decision is the unit's own compulsory move, which the drill should choose."""
        moves = turns.open_to(self.position, self.unit)
        return any(each.relocates and each.verb in decision.also for each in moves)

    def _with_fixed_dice(self, orders: Sequence[str], *, high: bool) -> Playthrough | None:
        run = self
        for order in orders:
            after, ruling, dice = run._rolling(partial(playing.play_order, text=order), high=high)
            if not ruling.legal:
                return None
            move = DrawnMove(ruling, run.position, after)
            if ruling.secret:
                # A drill has nobody to keep it from.
                move = DrawnMove.predicted(run.position, playing.check(run.position, order))
            run = replace(run, position=after, moves=(*run.moves, move), dice=dice)
        return run

    def _rolling(
        self, play: Callable[[Position], tuple[Position, T]], *, high: bool
    ) -> tuple[Position, T, tuple[int, ...]]:
        """Play with every new die at its highest, or its lowest, and the unit's side drawn."""
        dice, first_side = self.dice, self.unit.side == self.position.sides[0]
        while True:
            try:
                after, result = play(replace(self.position, _dice=Dice(given=dice, by_hand=True)))
            except DiceWantedError as wanted:
                highest = not first_side if wanted.why.startswith(turns.THE_DRAW) else high
                dice += (wanted.sides if highest else 1,) * wanted.count
            else:
                return replace(after, _dice=Dice(given=dice)), result, dice

    def _harm_from_dice(self, since: int) -> tuple[float, int]:
        """How far the dice left it from where its orders meant it to be, and the harm they did."""
        moves = self.moves[since:]
        meant = next((m.ruling.end for m in reversed(moves) if m.ruling.end), self.unit)
        off = math.dist(meant.pose.at, self.unit.pose.at)
        return round(off, 3), len(self.unit.marks ^ meant.marks) + meant.size - self.unit.size
