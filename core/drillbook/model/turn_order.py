"""Who acts next, and how a game ends."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from drillbook.geometry.lengths import show
from drillbook.model.pieces import Unit
from drillbook.words import suggest

TurnsBy = Literal["sides", "alternating", "initiative", "draw"]


@dataclass(frozen=True, slots=True)
class TurnOrder:
    """Who acts next. By `sides`, each has a whole turn of its own. Otherwise they share each turn.

    When `alternating`, the first side opens each phase, and the go passes on after an order that
    `uses` a unit's move. By `initiative`, the unit with the highest `initiative(unit)` goes first,
    and sides alternate in a tie. By `draw`, one of the game's dice picks a side, with a face for
    each unit that has yet to go. In those two, a unit keeps the go until it has nothing left that
    it `uses` in this phase, so give the game an order by which it can stand still. In a shared
    turn, `next` and `end` are for everyone, and so are hooks, `turn_marks` and notes.

    The phases `before_game` are played once, as turn 0, a unit at a time even by `sides`. Each
    has only the manoeuvres that name it, and is passed over if no unit has one to make.
    """

    by: TurnsBy = "sides"
    initiative: Callable[[Unit], float] | None = None
    before_game: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.by not in (valid := get_args(TurnsBy)):
            raise ValueError(f"turns cannot go by {self.by!r}: {suggest(str(self.by), valid)}")
        if (self.by == "initiative") != callable(self.initiative):
            raise ValueError("turns by 'initiative', and no others, need an initiative(unit)")
        if isinstance(self.before_game, str):
            raise ValueError("before_game must be a tuple of names, not one string: add a comma")


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended: the side that won, or None for a draw, and each side's score."""

    winner: str | None
    score: Mapping[str, float] = field(default_factory=dict)

    def __str__(self) -> str:
        result = "a draw" if self.winner is None else f"{self.winner} wins"
        score = ", ".join(f"{side} {show(points)}" for side, points in self.score.items())
        return f"{result} ({score})" if any(self.score.values()) else result
