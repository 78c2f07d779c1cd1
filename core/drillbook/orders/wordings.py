"""Every way to word a step, with its numbers and names left blank."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from drillbook.geometry.poses import Point
from drillbook.model.forms import Form, Step, StepItem, UsagePart, parts_of

_VIA = "via"


@dataclass(frozen=True, eq=False)
class Wording:
    """A form with its keywords chosen. Each blank is an item whose value is None."""

    form: Form
    items: tuple[StepItem, ...]

    @property
    def blanks(self) -> tuple[str, ...]:
        return tuple(kind for kind, value in self.items if value is None)

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(value for kind, value in self.items if kind == "word")

    @property
    def faces(self) -> bool:
        """Whether its angle is a facing on the table, and not a turn."""
        return "facing" in self.words and "D" in self.blanks

    @property
    def bends(self) -> bool:
        """Whether it takes any number of places on the way."""
        return any(kind == _VIA for kind, _ in self.items)

    def step(self, *values: Any, via: Sequence[Point] = ()) -> Step:
        """The step with these values in its blanks, in order."""
        given = iter(values)
        items: list[StepItem] = []
        for kind, value in self.items:
            if kind == _VIA:
                items += [(k, point if v is None else v) for point in via for k, v in value]
            else:
                items.append((kind, next(given) if value is None else value))
        return Step(self.form, items)


@lru_cache(maxsize=512)
def wordings(form: Form) -> tuple[Wording, ...]:
    """Each choice of a form's keywords and optional parts, the shortest first."""
    return tuple(Wording(form, items) for items in _expanded(parts_of(form)) if items)


def shortest_wordings(form: Form) -> list[Wording]:
    """Those with no optional part or, if every part is optional, with the least."""
    fewest = min(len(each.items) for each in wordings(form))
    return [each for each in wordings(form) if len(each.items) == fewest]


def _expanded(parts: Sequence[UsagePart]) -> list[tuple[StepItem, ...]]:
    found: list[tuple[StepItem, ...]] = [()]
    for part in parts:
        options: list[tuple[StepItem, ...]]
        if part.kind == "word":
            options = [(("word", word),) for word in part.choices]
        elif part.kind == "repeated" and any(each.kind == "X Y" for each in part.group):
            options = [((_VIA, _expanded(part.group)[0]),)]
        elif part.group:
            options = [(), *_expanded(part.group)]
        else:
            options = [((part.kind, None),)]
        found = [before + option for before in found for option in options]
    return found
