"""Playing a match's games, in this process or in several."""

import multiprocessing
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from drillbook.computer import make_player, next_order
from drillbook.errors import InputError, PluginError
from drillbook.game import Game, load, open_document
from drillbook.kit.charges.record import FLEEING
from drillbook.matches.results import FirstCharge, GameResult
from drillbook.model.pieces import DESTROYED
from drillbook.model.position import Position
from drillbook.model.schema import key_of
from drillbook.model.system import System
from drillbook.model.turn_order import Outcome
from drillbook.orders.stand_in import opponents, side_hit
from drillbook.registry import entry_points_at, plugin_catalogue
from drillbook.scenario import documents
from drillbook.words import counted, fold, listed

TURNS = 6
"""How long a game lasts if it has no last turn of its own."""

_MOST_ORDERS_A_UNIT = 40
"""In one phase. A game whose free orders never run out must still end."""


class Fixture(NamedTuple):
    """One game of a match: its seed, its players by side, and the side that goes first."""

    seed: int
    players: Mapping[str, str]
    first: str


@dataclass(frozen=True)
class Match:
    """A scenario, ready to be played many times. It can be sent to another process."""

    scenario: Mapping[str, Any]
    sides: Sequence[str]
    unit_sides: Sequence[str]
    system: type[System] | None = None
    turns: int | None = None
    """The last turn played, if that is not the mission's."""

    until_a_charge: bool = False
    """Whether a game stops at its first charge, for a drill that asks no more."""

    @classmethod
    def of(
        cls,
        source: documents.Source,
        system: type[System] | None = None,
        *,
        turns: int | None = None,
        until_a_charge: bool = False,
    ) -> "Match":
        """A match from where a scenario or a save stands. Raises `InputError` if there is none."""
        document = documents.read(source)
        game = open_document(document, system)
        if game.outcome:
            raise InputError(document.fault((), f"the game is already over: {game.outcome}"))
        if len(game.position.sides) < 2:
            raise InputError(document.fault(("units",), "a match needs units of two sides"))
        scenario = {key_of(key): value for key, value in document.data.items()}
        unit_sides = () if scenario.get("orders") else [unit.side for unit in game.position.units]
        return cls(scenario, game.position.sides, unit_sides, system, turns, until_a_charge)

    def fixtures(
        self,
        games: int,
        players: Sequence[str] = ("computer",),
        *,
        seed: int = 0,
        swap: bool = False,
        alternate: bool = True,
    ) -> list[Fixture]:
        """Games with seeds counting up, and `players` for the sides in order, or one for all.

        The sides `alternate` in going first, unless orders have been played already. With `swap`
        the players change sides after each round of that.
        """
        count = len(self.sides)
        if len(players) not in (1, count):
            given = counted(len(players), "player")
            raise InputError(f"{given} for {listed(self.sides)}: give one each, or one for all")
        for name in players:
            make_player(name)
        firsts = count if alternate and self.unit_sides else 1
        return [
            Fixture(
                seed + n,
                {
                    side: fold(players[(at + swap * (n // firsts)) % len(players)])
                    for at, side in enumerate(self.sides)
                },
                self.sides[n % firsts],
            )
            for n in range(games)
        ]

    def play(self, fixture: Fixture) -> tuple[Game, GameResult]:
        """One game from start to finish, with its combats settled by the stand-in."""
        game = self._set_up(fixture)
        players = {side: make_player(name, fixture.seed) for side, name in fixture.players.items()}
        turn, first, charge = game.position.turn, "", None
        last = self.turns or game.position.mission.turns or max(turn, 1) + TURNS - 1
        given: Counter[tuple[int, str, str]] = Counter()
        while not game.outcome and (before := game.position).turn <= last:
            if _is_fought_out(before) or (charge and self.until_a_charge):
                break
            turn, first = before.turn, first or (before.side if before.turn else "")
            given[phase := (turn, before.side, before.phase)] += 1
            order = next_order(before, players, stand_in=True)
            is_endless = given[phase] > _MOST_ORDERS_A_UNIT * len(before.units)
            ruling = game.play("next" if is_endless or order is None else order)
            if not ruling.legal and not game.play("next").legal:
                raise PluginError(f"the game with seed {fixture.seed} cannot go on: {ruling}")
            charge = charge or _charge_between(before, game.position, ruling.unit)
        outcome = game.outcome or standing(game.position)
        score = {side: outcome.score.get(side, 0) for side in self.sides}
        seed, names, first = fixture.seed, fixture.players, first or fixture.first
        return game, GameResult(seed, outcome.winner, score, turn, names, first, charge)

    def result(self, fixture: Fixture) -> GameResult:
        return self.play(fixture)[1]

    def _set_up(self, fixture: Fixture) -> Game:
        """Sides take their turns in the order of their units, so the first side's are put first."""
        scenario = {**self.scenario, "seed": fixture.seed}
        if shift := self.sides.index(fixture.first):
            listing = zip(self.unit_sides, scenario["units"], strict=False)
            order = [*self.sides[shift:], *self.sides[:shift]]
            scenario["units"] = [
                unit for _, unit in sorted(listing, key=lambda each: order.index(each[0]))
            ]
        return load(scenario, system=self.system)


def play_match(
    match: Match, fixtures: Sequence[Fixture], *, jobs: int = 1, plugins: Sequence[Path] = ()
) -> Iterator[GameResult]:
    """Each game's result, in order. Other processes must be told of any `plugins` not installed."""
    if (jobs := min(jobs, len(fixtures))) <= 1:
        yield from map(match.result, fixtures)
        return
    # A fork would copy whatever locks the caller's threads hold.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _include, (plugins,))
    try:
        yield from pool.map(match.result, fixtures)
    finally:
        pool.shutdown(cancel_futures=True)


def standing(position: Position) -> Outcome:
    """The result of a stopped game: by its objectives or, with none, by who has more left."""
    if position.mission.objectives:
        return position.mission.standing(position.units)
    score = {}
    for side in position.sides:
        units = [unit for unit in position.units if unit.side == side]
        left = sum(u.size / u.started for u in units if u.on_table and FLEEING not in u.marks)
        score[side] = round(100 * left / max(1, len(units)))
    best = [side for side in score if score[side] == max(score.values())]
    return Outcome(best[0] if len(best) == 1 else None, score)


def _include(plugins: Sequence[Path]) -> None:
    for path in plugins:
        plugin_catalogue().include(entry_points_at(path))


def _is_fought_out(position: Position) -> bool:
    """Whether there are no objectives to go on for, and no two enemies left."""
    alive = [unit for unit in position.units if DESTROYED not in unit.marks]
    foes = (position.are_enemies(one, other) for one in alive for other in alive)
    return not (position.mission.objectives or any(foes))


def _charge_between(before: Position, after: Position, ordered: str) -> FirstCharge | None:
    """A unit of the side to play that has come to grips with an enemy since an earlier position."""
    side = before.unit(ordered).side if ordered and before.system.alternate else before.side
    for was in before.units:
        unit = after.unit(was.name)
        if was.side == side and unit.pose != was.pose and not opponents(before, was):
            for target in opponents(after, unit):
                hit = ("front", "flank", "rear")[side_hit(target, unit)]
                return FirstCharge(side, before.turn, unit.name, target.name, hit)
    return None
