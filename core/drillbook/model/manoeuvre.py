"""A manoeuvre: one verb of a game, what it may be followed by, and how it is judged."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Self

from drillbook.geometry.shapes import Ground
from drillbook.model.findings import Finding
from drillbook.model.forms import Form, Order
from drillbook.model.pieces import Unit
from drillbook.model.play import Play
from drillbook.model.position import Position
from drillbook.model.rules import Breach, Rule
from drillbook.model.ruling import Ruling
from drillbook.words import suggest


class Manoeuvre(ABC):
    """One kind of order. Subclass this, or one of the kit's, and list an instance in the system.

    Everything but `resolve` is pure: it rolls nothing and changes nothing.
    """

    verb: str
    """The word after the unit's name."""

    summary: str = ""
    """One line for help and hints."""

    phases: Sequence[str] = ()
    """The phases in which it is given. With none, any."""

    argument: Form | None = None
    """What follows the verb, before any colon. If all of it is optional, it may be left out."""

    steps: Sequence[Form] = ()
    """The steps that may follow the colon."""

    steps_optional: bool = False
    """Whether the order is whole without any steps."""

    forbidden: Mapping[Form, Rule] = MappingProxyType({})
    """Steps that a player might try here, and the rule that refuses each."""

    barred_by: Mapping[str, Rule] = MappingProxyType({})
    """The system's traits, or else the marks, that bar a unit from it, each with its rule."""

    uses: str | None = "move"
    """What a unit has only one of in a turn, and spends on this. None for no such limit.

    A unit is listed as still to move while an order that spends one is open to it. So is a unit
    that has not moved, if some order open to it `relocates`.
    """

    spends: Mapping[str, int] = MappingProxyType({})
    """What it costs of the side's `resources`. The referee refuses it if there is too little."""

    secret: bool = False
    """Whether it is kept out of the log, and not carried out, until `Play.reveal` is called."""

    any_side: bool = False
    """Whether it may be given in another side's turn, as a reaction is."""

    from_off_table: bool = False
    """Whether a unit that is off the table may be given it."""

    relocates: bool = False
    """Whether it is a move of the player's choosing, which reach and plans should try."""

    prepares_move: bool = False
    """Whether it comes before a move and changes it, so reach and plans try each of its rolls."""

    charges: bool = False
    """Whether it attacks the unit that its argument names."""

    rare: bool = False
    """Whether it is only for what the referee cannot see, and so is typed but never offered."""

    @classmethod
    def named(cls, verb: str, summary: str = "", **attributes: Any) -> Self:
        """One of several manoeuvres that share a class, and differ only in its attributes."""
        manoeuvre = cls.__new__(cls)
        # They are set before `__init__` as well, since it may make the steps from them.
        vars(manoeuvre).update(item for item in attributes.items() if hasattr(cls, item[0]))
        cls.__init__(manoeuvre)
        for name, value in {"summary": summary or manoeuvre.summary, **attributes}.items():
            if not hasattr(manoeuvre, name):
                known = [each for each in dir(manoeuvre) if not each.startswith("_")]
                raise TypeError(f"{cls.__name__} has no attribute {name!r}: {suggest(name, known)}")
            setattr(manoeuvre, name, value)
        manoeuvre.verb = verb
        return manoeuvre

    def fits(self, unit: Unit) -> bool:
        """Whether this kind of unit has it at all. Different kinds may share a verb."""
        return True

    def bars(self, position: Position, unit: Unit) -> Iterable[Breach]:
        """Why the unit cannot do it now, whatever the steps: by default, `barred_by`.

        Hints leave out a barred manoeuvre.
        """
        for name, rule in self.barred_by.items():
            if name in (unit.traits if name in position.system.traits else unit.marks):
                yield rule.breach(f"{unit.name} cannot {self.verb}: it is {name}")

    def complete(self, position: Position, order: Order) -> str | None:
        """The order written out in full, if it leaves something for the referee to find.

        That text is what is judged, played and saved. None leaves the order as it is.
        """
        return None

    @abstractmethod
    def judge(self, position: Position, order: Order) -> Iterable[Finding]:
        """Every cost, breach and chance in it, and a `Ghost` of each unit that it changes."""

    def resolve(self, play: Play, order: Order, ruling: Ruling) -> None:
        """Carry out a legal or forced order, rolling any dice. By default, its ghosts come true."""
        play.update(*ruling.ghosts)

    def threat(self, position: Position, unit: Unit) -> Iterable[tuple[float, Ground]]:
        """For a charge: each chance of success, with the ground where a target gives at least that.

        By default the search finds this by judging charges at a marker, which is slower.
        """
        return ()

    def sequel(self, position: Position, order: Order) -> Sequence[str]:
        """The orders that would carry a declared charge home if its target stood, for plans."""
        return ()
