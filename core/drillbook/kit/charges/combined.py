"""The order in which several chargers move, and the room that each leaves for the next.

This is a depth-first search over who moves next and where it aligns, which drops any branch that
has no room left to beat the best so far. In go the chargers, and out comes what becomes of each.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, combinations, islice, pairwise
from typing import NamedTuple

from drillbook.geometry.poses import Pose
from drillbook.kit.charges.contact import bases_along
from drillbook.kit.charges.landings import Charger, Landing
from drillbook.kit.charges.paths import ChargePath
from drillbook.model.pieces import Unit
from drillbook.model.position import Position

_MOST_TRIED = 300
"""Branches to look at, once for the most chargers and once for the most models."""


class Attempt(NamedTuple):
    """A charger, whether it has the range, and the path that its player wants, if any."""

    charger: Charger
    reaches: bool = True
    path: ChargePath | None = None

    leeway: Collection[str] = ()
    """What it may do if it cannot stand flush: stay `unaligned`, or go round a `blocked` side."""


class Outcome(NamedTuple):
    """What becomes of one charger. With no `landing`, its path is a failed charge."""

    charger: Charger
    path: ChargePath
    landing: Landing | None = None

    @property
    def end(self) -> Unit:
        return self.landing.placing.unit if self.landing else self.path.end


def successes(moves: Sequence[Outcome]) -> int:
    return sum(move.landing is not None for move in moves)


def merit(moves: Sequence[Outcome]) -> tuple[int, int, int]:
    """The chargers that get in, the targets' models in contact, and then the chargers'."""
    landings = [move.landing for move in moves if move.landing]
    met = {place for landing in landings for place in _places_met(landing)}
    return len(landings), len(met), sum(landing.placing.chargers for landing in landings)


def best_order(
    position: Position, attempts: Sequence[Attempt], *, quick: bool = False
) -> list[Outcome]:
    """The moves that get most chargers in, keeping to the order given where that is as good.

    If it is to be `quick`, it does not go on to look for the most models in contact.
    """
    best = _search(position, attempts, [])
    if quick or not any(_same_side(*pair) for pair in combinations(attempts, 2)):
        return best
    order = [move.charger for move in best]
    return _search(position, sorted(attempts, key=lambda each: order.index(each.charger)), best)


def _search(position: Position, attempts: Sequence[Attempt], best: list[Outcome]) -> list[Outcome]:
    """The most chargers in, in any order. Given a `best`, more models in the same order."""
    ordered = bool(best)
    seen: set[frozenset[tuple[str, Pose]]] = set()

    def promising(made: list[Outcome], left: list[Attempt]) -> bool:
        if not best:
            return True
        could = successes(made) + _room_for(left, made)
        return len(seen) <= _MOST_TRIED and could >= successes(best) + (not ordered)

    def go(table: Position, made: list[Outcome], left: list[Attempt]) -> None:
        nonlocal best
        if not left:
            best = max(best, made, key=_rank) if best else made
        for attempt in left[:1] if ordered else left:
            rest = [other for other in left if other is not attempt]
            gives_way = any(not ordered or _same_side(attempt, other) for other in rest)
            moves = _moves(table, attempt, may_fail=promising(made, rest))
            for move in islice(moves, None if gives_way else 1):
                state = frozenset((each.end.name, each.end.pose) for each in (*made, move))
                if state not in seen and promising([*made, move], rest):
                    seen.add(state)
                    turned = [move.landing.face.unit] if move.landing and move.landing.angle else []
                    go(table.with_units(move.end, *turned), [*made, move], rest)
                if not promising(made, left):
                    return

    go(position, [], list(attempts))
    return best


def _room_for(attempts: Sequence[Attempt], made: Sequence[Outcome]) -> int:
    """The most of these that could stand abreast with those already in, were that all."""
    widths: dict[str, list[float]] = defaultdict(list)
    faces = {attempt.charger.face.name: attempt.charger.face for attempt in attempts}
    for charger, reaches, *_ in attempts:
        widths[charger.face.name] += [charger.unit.width] * reaches
    room = 0
    for name, waiting in widths.items():
        width, half = min(waiting, default=1.0), faces[name].width / 2
        placed = [m.landing.placing for m in made if m.landing and m.landing.face.name == name]
        taken = sorted((p.offset - p.unit.width / 2, p.offset + p.unit.width / 2) for p in placed)
        # At either end, one may overhang until only a corner touches.
        ends = [(-math.inf, -half - width), *taken, (half + width, math.inf)]
        gaps = (after[0] - before[1] for before, after in pairwise(ends))
        slack = attempts[0].charger.just_short
        room += min(len(waiting), sum(int(max(0.0, gap + slack) / width) for gap in gaps))
    return room


def _rank(moves: Sequence[Outcome]) -> tuple[tuple[int, int, int], float]:
    shifts = (move.charger.shift(move.landing.placing) for move in moves if move.landing)
    return merit(moves), -round(sum(shifts), 6)


def _moves(position: Position, attempt: Attempt, *, may_fail: bool) -> Iterator[Outcome]:
    charger, reaches, path, leeway = attempt
    landings: Iterator[Landing] = iter(())
    if reaches and path is None:
        landings = charger.landings(position)
    elif reaches and path and charger.is_clear(path, charger.obstacles(position)):
        landings = iter(charger.landings_after(position, path, charger.face))
    if first := next(landings, None):
        yield from (Outcome(charger, each.path, each) for each in chain([first], landings))
    elif reaches and path is None and (last := _last_resort(position, charger, leeway)):
        yield Outcome(charger, last.path, last)
    elif may_fail:
        run = charger.rules.failed_move(position, charger.unit, charger.face)
        yield Outcome(charger, ChargePath(charger.unit, run.motions))


def _last_resort(position: Position, charger: Charger, leeway: Collection[str]) -> Landing | None:
    """The landing of a charger that cannot stand flush against its own side, if it has one."""
    if "unaligned" in leeway and (askew := charger.unaligned(position)):
        return askew
    if "blocked" in leeway and (other := charger.round_the_corner(position)):
        flush = next(other.landings(position), None)
        return flush or _last_resort(position, other, {*leeway} - {"blocked"})
    return None


def _same_side(one: Attempt, other: Attempt) -> bool:
    return one.reaches and other.reaches and one.charger.face.name == other.charger.face.name


def _places_met(landing: Landing) -> Iterator[tuple[str, int]]:
    face, offset, bases = landing.face, landing.placing.offset, bases_along(landing.face)
    places = sorted(
        range(len(bases)), key=lambda n: max(bases[n][0] - offset, offset - bases[n][1])
    )
    return ((face.name, n) for n in places[: landing.placing.targets])
