"""The orders played in a game, each with the position after it, and the dice rolled for them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from drillbook import limits
from drillbook.errors import InputError
from drillbook.model.position import Position
from drillbook.model.ruling import Ruling
from drillbook.referee import playing


def ruling_dice(ruling: Ruling) -> tuple[int, ...]:
    """Every die that an order rolled."""
    return tuple(die for event in ruling.events for die in event.dice)


class PlayedOrder(NamedTuple):
    """An order that was played, and the position after it."""

    ruling: Ruling
    position: Position


class TakenBack(NamedTuple):
    """An order that was undone once its dice had been seen, and how many came before it."""

    after: int
    order: str
    dice: tuple[int, ...]


class History:
    """A game from its `start`: the orders `played`, and those `undone`, which may be redone."""

    def __init__(self, set_up: Position, opening: PlayedOrder) -> None:
        self.set_up, self._opening = set_up, opening
        self.start, self.opening_events = opening.position, opening.ruling.events
        self.played: list[PlayedOrder] = []
        self.undone: list[PlayedOrder] = []
        self.taken_back: list[TakenBack] = []
        self._dice = self.start._dice

    @property
    def position(self) -> Position:
        return self.played[-1].position if self.played else self.start

    @property
    def log(self) -> list[Ruling]:
        return [each.ruling for each in self.played]

    def steps(self) -> Iterator[tuple[Position, PlayedOrder]]:
        """The opening of the first turn and then each order, with the position before it."""
        before = self.set_up
        for played in (self._opening, *self.played):
            yield before, played
            before = played.position

    def dice_rolled(self) -> list[int]:
        return [die for _, played in self.steps() for die in ruling_dice(played.ruling)]

    def dice_known(self) -> list[int]:
        """The dice rolled, and then any that the scenario or the players have given ahead."""
        rolled = self.dice_rolled()
        return [*rolled, *self._dice.given[len(rolled) :]]

    def play(self, order: str, dice: Sequence[int] | None = None) -> Ruling:
        """Play an order if it is legal, with the players' own `dice` if they give any."""
        before = self.position
        if dice is not None:
            before = replace(before, _dice=self._dice.after(self.dice_rolled(), dice))
        after, ruling = playing.play_order(before, order)
        if ruling.legal:
            self.add(PlayedOrder(ruling, after))
            if dice is not None:
                given = after._dice.given[: after._rolled] + self._dice.given[after._rolled :]
                self._dice = replace(self._dice, given=given)
                self._keep_own_dice()
        return ruling

    def add(self, played: PlayedOrder) -> None:
        """Take an order that has been played from the present position."""
        if len(self.played) >= limits.ORDERS or played.position._rolled > limits.DICE:
            most = f"{limits.ORDERS:,} orders and {limits.DICE:,} dice"
            raise InputError(f"a game may have at most {most}")
        # Only the newest position keeps its indexes, so a long game stays small.
        if self.played:
            self.played[-1] = self.played[-1]._replace(position=replace(self.position))
        self.played.append(played)
        self.undone.clear()

    def undo(self) -> Ruling | None:
        if not self.played:
            return None
        self.undone.append(self.played.pop())
        if (note := self._last_undone()).dice:
            self.taken_back.append(note)
        self._keep_own_dice()
        return self.undone[-1].ruling

    def redo(self) -> Ruling | None:
        if not self.undone:
            return None
        if self.taken_back[-1:] == [self._last_undone()]:
            self.taken_back.pop()
        self.played.append(self.undone.pop())
        self._keep_own_dice()
        return self.played[-1].ruling

    def _last_undone(self) -> TakenBack:
        ruling = self.undone[-1].ruling
        return TakenBack(len(self.played), ruling.order, ruling_dice(ruling))

    def _keep_own_dice(self) -> None:
        """Dice that the players rolled stay rolled, however far back they go."""
        position = replace(self.position, _dice=self._dice)
        if self.played:
            self.played[-1] = self.played[-1]._replace(position=position)
        else:
            self.start = position
