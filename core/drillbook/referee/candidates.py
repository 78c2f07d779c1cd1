"""The orders that a unit might be given, written from the forms that its manoeuvres declare.

In go a position and a unit. Out come its simplest orders: each choice of keywords and names, with
a starting value for every number. The keys, the drills and random games all begin from these, and
change the numbers. None has been judged. A plugin's code runs here, so call it while `refereeing`.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, product
from typing import Any

from drillbook.model.forms import Form, Order, Step, is_optional
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.pieces import Unit
from drillbook.model.position import Position
from drillbook.orders.wordings import Wording, shortest_wordings
from drillbook.referee.turns import open_to

_MOST_STEPS = 60
_STARTING_NUMBERS = {"N": 1.0, "D": 15.0, "COUNT": 1}


@dataclass(frozen=True, slots=True)
class Candidates:
    """What a unit might write with one manoeuvre, the likeliest first."""

    position: Position
    unit: Unit
    manoeuvre: Manoeuvre

    def orders(self) -> Iterator[Order]:
        """Each argument: alone if that is a whole order, and then with each single step."""
        manoeuvre = self.manoeuvre
        alone = [()] if manoeuvre.steps_optional or not manoeuvre.steps else []
        for argument, steps in product(self.arguments(), [*alone, *zip(self.steps())]):
            yield Order(self.unit.name, manoeuvre.verb, argument, steps)

    def arguments(self) -> list[Step | None]:
        """Each way to write the argument. None comes first if there need be none."""
        if (form := self.manoeuvre.argument) is None:
            return [None]
        return [*([None] if is_optional(form) else []), *self._written(form)]

    def steps(self) -> list[Step]:
        """Each way to write each step."""
        return [step for form in self.manoeuvre.steps for step in self._written(form)]

    def names(self, form: Form, blank: str) -> list[str]:
        """What a `UNIT`, `MODEL` or `NAME` may be. Only a move names friends before enemies."""
        position, unit = self.position, self.unit
        if blank == "NAME":
            return list(form.names(position, unit)) if form.names else ["name"]
        if blank == "MODEL":
            return [model.name for model in sorted(unit.models, key=lambda m: m is not unit.leader)]
        friendly = self.manoeuvre.relocates and not self.manoeuvre.charges

        def rank(other: Unit) -> tuple[bool, float]:
            hostile = position.are_enemies(unit, other)
            return hostile == friendly, math.dist(unit.pose.at, other.pose.at)

        others = (other for other in position.units if other.ground and other.name != unit.name)
        return [other.name for other in sorted(others, key=rank)]

    def _written(self, form: Form) -> Iterator[Step]:
        steps = (
            wording.step(*values)
            for wording in shortest_wordings(form)
            for values in product(*self._blanks(wording))
        )
        return islice(filter(str, steps), _MOST_STEPS)

    def _blanks(self, wording: Wording) -> Iterator[Sequence[Any]]:
        """The values for each blank. A place, a facing or a frontage starts as the unit's own."""
        unit, form = self.unit, wording.form
        x, y, facing = (round(number, 2) for number in unit.anchor)
        own = {("facing", "D"): facing, ("files", "COUNT"): unit.files}
        own["ranks", "COUNT"] = unit.ranks
        for (_, before), (blank, value) in pairwise([("", ""), *wording.items]):
            if value is None and blank in _STARTING_NUMBERS:
                number = _STARTING_NUMBERS[blank]
                yield [own.get((before, blank), min(number, form.most or number))]
            elif value is None:
                yield [(x, y)] if blank == "X Y" else self.names(form, blank)


def candidate_orders(position: Position, unit: Unit, *, later: bool = False) -> Iterator[Order]:
    """The simplest orders of each manoeuvre open to a unit in this phase or, with `later`, turn."""
    for manoeuvre in open_to(position, unit, later=later):
        yield from Candidates(position, unit, manoeuvre).orders()
