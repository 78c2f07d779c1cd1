"""Putting drafts to the referee, the best first, and learning from each refusal.

In go drafts in order of merit. Out come the rulings on those that are legal. One that goes too far
is shortened. Once a piece has been in the way, drafts that run into it are passed over unjudged,
and so are those that open with a turn for which there is no room, or are of a pattern that the
rules keep refusing.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from drillbook.computer.drafts import Draft
from drillbook.geometry.gaps import overhang, overlaps, within
from drillbook.geometry.shapes import Base, Shape
from drillbook.model.forms import Order
from drillbook.model.pieces import Piece, Unit
from drillbook.model.position import Position
from drillbook.model.rulebook import TABLE_EDGE
from drillbook.model.rules import Breach
from drillbook.model.ruling import Ruling
from drillbook.referee import playing
from drillbook.referee.landing import impassable
from drillbook.search.move_context import overspends

_MOST_RULINGS, _RULINGS_FOR_FOLLOWERS = 80, 12
"""How many rulings a unit is given. One that finds a place for each follower counts as several."""

_SHORTENINGS, _REFUSALS_OF_A_PATTERN, _KEPT_FOR_SINGLE_STEPS = 2, 4, 15
_SPARE = 0.01
"""How much more than its excess a move is shortened by, since its length will be rounded."""


def legal_moves(position: Position, unit: Unit, drafts: Iterable[Draft]) -> Iterator[Ruling]:
    """The legal rulings among some drafts, in their order, until the unit's rulings run out."""
    return Vetting(position, unit).legal(drafts, _MOST_RULINGS)


class Vetting:
    """What has been learnt of one unit's moves in one position."""

    def __init__(self, position: Position, unit: Unit) -> None:
        self.position, self.unit, self.rulings_left = position, unit, 0
        self.refusals: Counter[Hashable] = Counter()
        self.in_the_way: dict[Hashable, dict[str, tuple[Piece, float]]] = defaultdict(dict)
        """For each kind of move, the pieces that it has met, and the gap to be kept from each."""
        self.no_room_to_turn: dict[Hashable, float] = {}
        """For each opening turn, the least angle for which there has been no room."""

    def legal(self, drafts: Iterable[Draft], rulings: int) -> Iterator[Ruling]:
        """The legal rulings among some drafts, in their order, until so many are used up."""
        self.rulings_left = rulings
        self.refusals.clear()
        for draft in drafts:
            if self.rulings_left <= 0:
                return
            if self._is_worth_judging(draft):
                ruling = self._judged(draft)
                if ruling.legal and ruling.end and ruling.end.on_table:
                    yield ruling
                else:
                    self._learn_from(draft, ruling)

    def _is_worth_judging(self, draft: Draft) -> bool:
        """The last few rulings are kept for single steps, which are the likeliest to be legal."""
        move, *steps = draft.pattern
        turn, angle = draft.opening
        return not (
            (len(steps) > 1 and self.rulings_left < _KEPT_FOR_SINGLE_STEPS)
            or self.refusals[draft.pattern] >= _REFUSALS_OF_A_PATTERN
            or angle >= self.no_room_to_turn.get((move, turn), math.inf)
            or _is_blocked(self.position, self.unit, draft, self.in_the_way[move].values())
        )

    def _judged(self, draft: Draft) -> Ruling:
        """One that goes too far is cut back. In slow ground, some of the cut is put back."""
        length, ruling = draft.length, self._check(draft.write(draft.length))
        for _ in range(_SHORTENINGS):
            if not (excess := _excess(ruling)) or length <= 2 * _SPARE:
                break
            cut = min(excess + _SPARE, length - _SPARE)
            length, ruling = length - cut, self._check(draft.write(length - cut))
            if ruling.legal and (unspent := (ruling.allowed or 0.0) - ruling.spent) > 10 * _SPARE:
                longer = length + cut * unspent / (unspent + excess) - _SPARE
                if longer > length and (further := self._check(draft.write(longer))).legal:
                    return further
        return ruling

    def _learn_from(self, draft: Draft, ruling: Ruling) -> None:
        move, (turn, angle) = draft.pattern[0], draft.opening
        for breach, piece in _obstacles(self.position, self.unit, ruling):
            if (breach.measured or 0.0) <= (gap := breach.limit or 0.0):
                self.in_the_way[move][piece.name] = piece, gap
        if turn and (met := _collisions(ruling)):
            order = draft.write(draft.length)
            if met & _collisions(self._check(replace(order, steps=order.steps[:1]))):
                self.no_room_to_turn[move, turn] = angle
                return
        self.refusals[draft.pattern] += not any(each.obstacle for each in ruling.breaches)

    def _check(self, order: Order) -> Ruling:
        """A leader's walk is judged alone first, which is quick, and often enough to refuse it."""
        self.rulings_left -= 1
        if order.steps[1:] and order.steps[-1].has("follow"):
            alone = playing.check(self.position, replace(order, steps=order.steps[:-1]))
            too_far = [each for each in alone.breaches if overspends(each, alone)]
            met = [each for each, _ in _obstacles(self.position, self.unit, alone)]
            if too_far or met:
                return replace(alone, breaches=too_far + met)
            self.rulings_left -= _RULINGS_FOR_FOLLOWERS
        return playing.check(self.position, order)


def _collisions(ruling: Ruling) -> set[tuple[str, str]]:
    """Each rule by which a move meets a piece or the table's edge, with the name of any piece."""
    met = (each for each in ruling.breaches if each.obstacle or each.rule.id == TABLE_EDGE.id)
    return {(each.rule.id, each.obstacle.name if each.obstacle else "") for each in met}


def _obstacles(position: Position, unit: Unit, ruling: Ruling) -> Iterator[tuple[Breach, Piece]]:
    """The terrain and the other units that a move is refused for. A model stands for its unit."""
    for breach in ruling.breaches:
        if (piece := breach.obstacle) is None:
            continue
        if any(piece.name == each.name for each in position.terrain):
            yield breach, piece
            continue
        for other in position.units_within(piece, 0, but=unit):
            if piece.ground[0] in other.ground or piece.name == other.name:
                yield breach, other


def _excess(ruling: Ruling) -> float:
    """How much too far a move goes, or 0 if it has any other fault."""
    over = [(each.measured or 0.0) - (each.limit or 0.0) for each in ruling.breaches]
    is_too_far = all(each.limit for each in ruling.breaches) and min(over, default=0) > 0
    return max(over) if is_too_far else 0.0


def _is_blocked(
    position: Position, unit: Unit, draft: Draft, in_the_way: Iterable[tuple[Piece, float]]
) -> bool:
    """Whether a block, or the model that leads, would end off the table or run into a piece."""
    walker = draft.model or unit.leader or unit.models[0]
    base = Base(unit.width, unit.depth) if unit.ranked else walker.base
    dx, dy = (0, 0) if draft.model else (unit.anchor.x - unit.pose.x, unit.anchor.y - unit.pose.y)
    end = draft.end._replace(x=draft.end.x + dx, y=draft.end.y + dy)
    if overhang(footprint := base.at(end), position.size) > position.contact:
        return True
    others = position.units_within(footprint, 0, but=unit)
    if any(overlaps(footprint, each) for each in (*others, *impassable(position, footprint))):
        return True
    path = Shape.line([(draft.bend[0] + dx, draft.bend[1] + dy), end.at], min(base[:2]) / 2)
    return any(
        overlaps(footprint, piece)
        or (
            not within(draft.model or unit, piece, gap)
            and (overlaps(path, piece) or within(footprint, piece, gap))
        )
        for piece, gap in in_the_way
    )
