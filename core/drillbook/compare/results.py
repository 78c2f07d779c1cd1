"""What came of a drill in one game."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Literal

from drillbook.compare.drill_scenario import DrillSetup
from drillbook.compare.drills import Drill
from drillbook.compare.formation_orders import open_this_turn
from drillbook.compare.playthrough import Playthrough
from drillbook.compare.rulesets import Ruleset
from drillbook.drawing.moves import DrawnMove
from drillbook.errors import InputError
from drillbook.game import Game
from drillbook.geometry.poses import Point, Pose
from drillbook.model.pieces import Unit
from drillbook.model.rules import Breach
from drillbook.model.search_results import Reach
from drillbook.model.system import system_of
from drillbook.orders.parser import parse
from drillbook.words import listed

Outcome = Literal["done", "short", "lacking", "failed"]
"""The aim was met; no way to it was found; the game has no such thing; or the plugin failed."""


@dataclass(frozen=True, slots=True)
class DrillResult:
    """A drill played in one game. With no `run` it could not be played, and `note` says why."""

    drill: Drill
    ruleset: Ruleset
    outcome: Outcome
    note: str = ""
    setup: DrillSetup | None = None
    run: Playthrough | None = None

    distance: float | None = None
    """What the game charges for the orders or, where the aim is the most ground, that gained.
    It is always a length: on a grid, a point counts as one cell."""

    limit: Breach | None = None
    """How the game refuses a little more."""

    goal: Point | None = None

    line: Pose | None = None
    """The middle of the finish line, facing across it."""

    caveats: Sequence[str] = ()
    """What besides the game's published rules decides the figures."""

    @property
    def notes(self) -> list[str]:
        return [*filter(None, [self.note]), *self.caveats]

    @property
    def whole_moves(self) -> list[str]:
        """The verbs of its moves that measure nothing, but leave the troops no other move."""
        return [
            parse(move.before, move.ruling.order).verb
            for move in self.moves
            if not move.ruling.allowed
            and not move.ruling.spent
            and (end := move.ruling.end)
            and end.anchor != move.before.unit(end.name).anchor
            and not move.ruling.odds
            and not any(
                each.relocates for each in open_this_turn(move.after, move.after.unit(end.name))
            )
        ]

    @property
    def moves(self) -> Sequence[DrawnMove]:
        """The troops' own orders."""
        run = self.run
        return [move for move in run.moves if move.ruling.unit == run.name] if run else []

    @property
    def orders(self) -> list[str]:
        """Every order that replays it, with the ends of turns and the enemy's answers."""
        return [move.ruling.order for move in self.run.moves] if self.run else []

    @property
    def turns(self) -> int | None:
        return (self.run.turns if self.run.moves else 0) if self.run else None

    @property
    def chance(self) -> float | None:
        """How likely the troops are to meet their aim so soon. None if they fall short of it."""
        return self.run.chance if self.run and self.outcome == "done" else None

    @property
    def measure(self) -> str:
        return self.setup.position.measure if self.setup else ""

    @property
    def share(self) -> float | None:
        """The distance in basic moves."""
        if self.setup is None or self.distance is None:
            return None
        return self.distance / self.setup.scale.move

    @property
    def ground(self) -> float | None:
        """How far the centre or leader ends from where it began, in a straight line."""
        if not (self.setup and self.run):
            return None
        start = self.setup.position.unit(self.setup.unit)
        return math.dist(start.anchor.at, self.run.unit.anchor.at)

    @property
    def verbs(self) -> str:
        """The troops' orders in brief: `march ×2, charge`."""
        counts = [(verb, len(list(same))) for verb, same in groupby(map(verb_or_speed, self.moves))]
        return ", ".join(verb if count == 1 else f"{verb} ×{count}" for verb, count in counts)

    @property
    def marks(self) -> list[str]:
        """The marks that the troops pick up on the way."""
        seen: set[str] = set()
        for move in self.moves:
            was, now = (
                _marks_on(each.unit(move.ruling.unit)) for each in (move.before, move.after)
            )
            seen |= now - was
        return sorted(seen)

    @property
    def file_name(self) -> str:
        return self.ruleset.file_name(self.drill.id)

    def scenario(self) -> dict[str, Any]:
        """A scenario whose orders and dice replay it."""
        if not (self.setup and self.run):
            raise InputError(f"{self.ruleset.name} has nothing to replay: {self.note}")
        return self.setup.replaying(self.orders, self.run.dice)

    def open(self) -> Game:
        """The game as the drill leaves it. Undo steps back through it."""
        return self.ruleset.load(self.scenario())


@dataclass(frozen=True, slots=True)
class ReachResult:
    """Where one game lets a unit go. With no `setup` it cannot say, and `note` says why."""

    ruleset: Ruleset
    setup: DrillSetup | None = None
    reach: Sequence[Reach] = ()
    note: str = ""

    furthest: Mapping[str, float] = field(default_factory=dict, hash=False)
    """By verb, how far from its start a legal order leaves the centre or leader."""

    @property
    def notes(self) -> list[str]:
        rough = listed([each.move for each in self.reach if not each.exact], "and")
        doubt = rough and f"approximate: the reach of {rough}"
        return [*filter(None, [self.note, doubt]), *(self.setup.notes if self.setup else ())]


def verb_or_speed(move: DrawnMove) -> str:
    """An order's verb, with a loose unit's speed if it is not the usual one."""
    order = parse(move.before, move.ruling.order)
    speeds = [
        speed
        for each in system_of(move.before).manoeuvres
        if each.verb == order.verb
        for speed in getattr(each, "speeds", ())[1:]
        if order.steps and order.steps[0].has(speed)
    ]
    return str(speeds[0]) if speeds else order.verb


def _marks_on(unit: Unit) -> frozenset[str]:
    return unit.marks.union(*(model.marks for model in unit.models))
