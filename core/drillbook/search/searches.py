"""Choosing a search for each of a unit's moves."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from threading import RLock
from typing import TypeVar

from drillbook.model.position import Position
from drillbook.search.asking import Asker, open_moves
from drillbook.search.bare import UnlearntError
from drillbook.search.base import Search
from drillbook.search.sampling import Sampling
from drillbook.search.stepping import Stepping
from drillbook.search.walking import Walking

T = TypeVar("T")

_KEPT = 8
_latest: deque[tuple[Position, str, list[Move]]] = deque(maxlen=_KEPT)


class Move:
    """One manoeuvre open to a unit, searched in the quickest way that understands it."""

    def __init__(self, asker: Asker) -> None:
        self.asker, self.verb = asker, asker.manoeuvre.verb
        self._search: Search | None = None
        self._lock = RLock()

    def ask(self, question: Callable[[Search], T]) -> T:
        with self._lock:
            try:
                self._search = self._search or self._quickest()
                return question(self._search)
            except UnlearntError:
                self._search = Sampling(self.asker)
                return question(self._search)

    def _quickest(self) -> Search:
        try:
            return Walking(self.asker)
        except UnlearntError:
            if not self.asker.unit.ground:
                raise
            return Stepping(self.asker)


def moves_of(position: Position, name: str) -> list[Move]:
    """A unit's moves, in its game's order.

    The work on the last few is kept, since a cursor asks about them again and again.
    """
    for where, whose, moves in _latest.copy():
        if where is position and whose == name:
            return moves
    moves = [Move(asker) for asker in open_moves(position, name)]
    _latest.append((position, name, moves))
    return moves
