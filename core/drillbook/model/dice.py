"""Dice that depend only on their number in the game, so that undoing never gives a re-roll."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

from drillbook.errors import InputError


class DiceWantedError(Exception):
    """The players are rolling their own dice, and the order needs `count` more."""

    def __init__(self, count: int, sides: int, why: str) -> None:
        super().__init__(f"{why}: roll {count}D{sides}")
        self.count, self.sides, self.why = count, sides, why


@dataclass(frozen=True, slots=True)
class Dice:
    """The `given` dice first, and then the seed's, unless the players roll `by_hand`."""

    seed: int = 0
    given: tuple[int, ...] = ()
    by_hand: bool = False

    def roll(self, first: int, count: int, sides: int, why: str) -> tuple[int, ...]:
        """The dice numbered from `first`."""
        if self.by_hand and first + count > len(self.given):
            raise DiceWantedError(first + count - max(first, len(self.given)), sides, why)
        return tuple(self._die(n, sides) for n in range(first, first + count))

    def after(self, rolled: Sequence[int], own: Sequence[int]) -> Dice:
        """The dice of a game that has `rolled` some, and whose players now roll their `own`."""
        scores: list[Any] = list(own) if isinstance(own, Iterable) else [None]
        if not all(isinstance(each, Integral) and not isinstance(each, bool) for each in scores):
            raise InputError(f"dice are a list of whole numbers, such as [3, 4], not {own!r}")
        return replace(self, given=(*rolled, *map(int, scores)), by_hand=True)

    def _die(self, n: int, sides: int) -> int:
        if n >= len(self.given):
            # A hash, since the random module's sequences may change between Python versions.
            digest = hashlib.blake2b(f"{self.seed}:{n}".encode(), digest_size=8).digest()
            return int.from_bytes(digest) % sides + 1
        if not 1 <= self.given[n] <= sides:
            raise InputError(f"die {n + 1} is given as {self.given[n]}, but it is a D{sides}")
        return self.given[n]
