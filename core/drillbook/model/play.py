"""An order being played: the one place where the game changes and dice are rolled."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from drillbook.model.pieces import Unit
from drillbook.model.position import Position
from drillbook.model.rules import Rule
from drillbook.model.ruling import Event, Ruling
from drillbook.words import suggest

PlayOrder = Callable[[Position, str], tuple[Position, Ruling]]


class Play:
    """What `resolve` and a system's hooks work on. If they fail, none of it has happened."""

    def __init__(self, position: Position, player: PlayOrder) -> None:
        self.position = position
        self._play_order = player
        self._events: list[Event] = []

    def unit(self, name: str) -> Unit:
        """A unit as it now stands."""
        return self.position.unit(name)

    def update(self, *units: Unit) -> None:
        """Put these units in place of those of the same names. A new name joins the game."""
        self.position = self.position.with_units(*units)

    def note(self, **notes: Any) -> None:
        """Remember something until this side's turn ends. A note of None is removed."""
        self.position = self.position.noted(**notes)

    def use(self, unit: Unit, what: str = "move") -> None:
        """Spend a unit's move for this turn, or whatever else a manoeuvre `uses`."""
        self.position = replace(self.position, _used=self.position._used | {(unit.name, what)})

    def add_resource(self, side: str, name: str, amount: int) -> None:
        """Give a side more of one of the system's `resources`, or less, but never below 0."""
        if name not in (has := self.position.resources(side)):
            raise ValueError(f"unknown resource {name!r}: {suggest(name, has)}")
        now = {**self.position._resources, side: {**has, name: max(0, has[name] + amount)}}
        self.position = replace(self.position, _resources=now)

    def reveal(self, unit: Unit) -> Ruling | None:
        """Log a unit's `secret` order, and carry it out if its steps are still legal.

        Returns its ruling, or None if the unit holds no order.
        """
        self.position, ruling = self.position._referee.reveal(self.position, unit.name)
        self._events += ruling.events if ruling else ()
        return ruling

    def roll(self, rule: Rule, count: int, why: str, sides: int = 6) -> tuple[int, ...]:
        """Roll some dice, and log them as "`why`: rolls 3, 4"."""
        before = self.position._rolled
        dice = self.position._dice.roll(before, count, sides, why)
        self.position = replace(self.position, _rolled=before + count)
        if dice:
            self._events.append(Event(rule, f"{why}: rolls {', '.join(map(str, dice))}", dice))
        return dice

    def report(self, rule: Rule, message: str) -> None:
        """Log something that happened."""
        self._events.append(Event(rule, message))

    def order(self, text: str) -> Ruling:
        """Give an order on the players' behalf, as for a compulsory move. It may be refused."""
        self.position, ruling = self._play_order(self.position, text)
        self._events += ruling.events
        return ruling
