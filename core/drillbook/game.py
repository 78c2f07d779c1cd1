"""`Game` and `load`: what a program uses to play, undo, search and save."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from drillbook.errors import InputError, OrderError
from drillbook.model.pieces import Unit
from drillbook.model.position import Position
from drillbook.model.ruling import Ruling
from drillbook.model.search_results import Plan, Reach, Suggestion
from drillbook.model.system import Decision, System
from drillbook.model.turn_order import Outcome
from drillbook.orders.parser import parse_and_name
from drillbook.orders.tags import name_tagged
from drillbook.questions.answers import Answer, answer
from drillbook.referee import playing, turns
from drillbook.referee.history import History
from drillbook.saves.save_file import SaveFile
from drillbook.scenario import documents
from drillbook.scenario.setup import set_up
from drillbook.scenario.text import not_text
from drillbook.words import suggest


class Game:
    """A game in play. Make one with `load`."""

    def __init__(self, file: SaveFile) -> None:
        self._file, self._history = file, file.history
        self._players: dict[str, Any] = {}

    @property
    def position(self) -> Position:
        """The table as it stands."""
        return self._history.position

    @property
    def title(self) -> str:
        """The scenario's title."""
        return self._file.scenario.title

    @property
    def log(self) -> Sequence[Ruling]:
        """The rulings on the orders played so far, with their events."""
        return self._history.log

    @property
    def warnings(self) -> Sequence[str]:
        """Orders in the file that were refused, and any sign that a save replayed differently."""
        return tuple(self._file.warnings)

    @property
    def pending(self) -> Decision | None:
        """The decision that is due now, if any."""
        with playing.refereeing(self.position, "finding the decision due"):
            return turns.pending(self.position)

    @property
    def to_move(self) -> Sequence[Unit]:
        """The units that may still act in this phase, of those whose turn or go it is."""
        with playing.refereeing(self.position, "listing the units to move"):
            return turns.to_move(self.position)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on. Once it has, only `undo` changes it."""
        return playing.outcome_of(self.position)

    def unit(self, name: str) -> Unit:
        """A unit by its name or its tag, in any letter case."""
        try:
            return self.position.unit(name_tagged(self.position, name) or name)
        except KeyError:
            names = (unit.name for unit in self.position.units)
            raise InputError(f"unknown unit {name!r}: {suggest(name, names)}") from None

    def check(self, order: str) -> Ruling:
        """The ruling on an order, which is not played. Raises `OrderError` if it is unreadable."""
        return playing.check(self.position, _as_text(order))

    def play(self, order: str, dice: Sequence[int] | None = None) -> Ruling:
        """Play an order if it is legal, and return its ruling either way.

        `dice` are the players' own. With too few, `DiceWantedError` says what to roll next, and
        nothing has happened.
        """
        return self._history.play(_with_names(self.position, _as_text(order)), dice)

    def undo(self) -> Ruling | None:
        """Take back the last order, and return its ruling. None if there is none."""
        return self._history.undo()

    def redo(self) -> Ruling | None:
        """Play again the order last taken back, and return its ruling. None if there is none."""
        return self._history.redo()

    def save(self, path: str | Path, *, overwrite: bool = False) -> None:
        """Write the game, whole or not at all, as its scenario with the orders filled in.

        Raises `FileExistsError` if that would lose something: another scenario, or changes made
        to the file since this game read it. `overwrite` goes ahead, and leaves a `.bak` copy.
        """
        self._file.save(path, overwrite=overwrite)

    def reach(self, unit: str) -> Sequence[Reach]:
        """Where a unit can end its move, for each kind of move open to it."""
        from drillbook.search.reach import find_reach

        return find_reach(self.position, self.unit(unit).name)

    def plan(
        self,
        unit: str,
        to: tuple[float, float] | None = None,
        facing: float | None = None,
        *,
        charge: str | None = None,
    ) -> Plan:
        """The cheapest legal orders `to` a place, with any `facing`, or to `charge` a unit."""
        from drillbook.search.plan import find_plan, plan_charge

        name = self.unit(unit).name
        if charge is not None and to is None and facing is None:
            return plan_charge(self.position, name, self.unit(charge).name)
        if charge is not None or to is None:
            raise InputError("a plan needs a place to go, or else a unit to charge")
        return find_plan(self.position, name, to, facing)

    def ask(self, unit: str, other: str) -> Answer:
        """How one unit stands to another, and its charge at it: for either side, in any phase."""
        return answer(self.position, self.unit(unit).name, self.unit(other).name)

    def suggest(self, player: str = "computer", *, stand_in: bool = False) -> Suggestion | None:
        """The computer's next order for whoever must act, which is not played. None at the end.

        It is text, with its `reason` in a line. `player` may also be `cautious`, `bold`, `straight`
        or `random`. Combats are left to you, unless the `stand_in` is to settle them.
        """
        from drillbook.computer import make_player, next_order

        if player not in self._players:
            self._players[player] = make_player(player)
        everyone = dict.fromkeys(self.position.sides, self._players[player])
        return next_order(self.position, everyone, stand_in=stand_in)

    def _repr_svg_(self) -> str:
        from drillbook.drawing.diagram import draw_diagram

        return draw_diagram(self.position, title=self.title)


def _as_text(order: str) -> str:
    """An order, unless a save could not hold it."""
    if isinstance(order, str) and (why := not_text(order)):
        raise OrderError(why)
    return order


def _with_names(position: Position, order: str) -> str:
    """An order as a save holds it, with names for any tags."""
    if not isinstance(order, str):
        return order
    with playing.refereeing(position, repr(order.strip())):
        return parse_and_name(position, order.strip())[1]


def load(source: documents.Source, *, system: type[System] | None = None) -> Game:
    """Open a scenario or a save, and play the orders in it.

    `source` is a file, a bundled `SYSTEM/NAME`, or a scenario as a mapping. `system` is played
    instead of the installed one that it names. Raises `InputError` with every fault found.
    """
    return open_document(documents.read(source), system)


def open_document(document: documents.Document, system: type[System] | None = None) -> Game:
    """The game in a document that has been read."""
    return Game(SaveFile(set_up(document, system)))


def history_of(game: Game) -> History:
    """A game's orders and positions, for the rest of Drillbook. It is not public."""
    return game._history


def save_file_of(game: Game) -> SaveFile:
    """The file that a game came from and saves to, for the rest of Drillbook. It is not public."""
    return game._file
