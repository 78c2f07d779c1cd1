"""The forms that orders take. Parsing, completion, keys and search all come from these."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from drillbook.geometry.lengths import show
from drillbook.geometry.motions import Motion
from drillbook.geometry.poses import Point
from drillbook.model.pieces import Unit
from drillbook.model.position import Position
from drillbook.words import quote

BLANKS = {
    "N": "a length",
    "D": "an angle",
    "X Y": "a place, as X Y",
    "COUNT": "a whole number",
    "UNIT": "a unit",
    "MODEL": "a model",
    "NAME": "a name",
}
"""The placeholders of a usage, and what each stands for."""


class UsagePart(NamedTuple):
    """One part of a usage: a blank, a `word` from some choices, or an optional group."""

    kind: str
    choices: tuple[str, ...] = ()
    group: tuple[UsagePart, ...] = ()


def _parts(
    words: Iterator[str], usage: str, nested: bool = False
) -> tuple[tuple[UsagePart, ...], str]:
    parts: list[UsagePart] = []
    for word in words:
        if word == "[":
            group, close = _parts(words, usage, nested=True)
            parts.append(UsagePart("optional" if close == "]" else "repeated", group=group))
        elif word[0] == "]" and nested and parts:
            return tuple(parts), word
        elif word in BLANKS:
            parts.append(UsagePart(word))
        elif word[0] != "]" and word == word.lower():
            parts.append(UsagePart("word", tuple(word.split("|"))))
        else:
            blanks = ", ".join(BLANKS)
            raise ValueError(f"{word!r} in {usage!r} is not a lower-case word, or one of {blanks}")
    if nested or not parts:
        raise ValueError(f"the usage {usage!r} is empty, or has a [ with no ]")
    return tuple(parts), ""


@dataclass(frozen=True, eq=False)
class Form:
    """How a step or an argument is written, such as `wheel left|right D`.

    Lower-case words are keywords, with `|` between choices. The blanks are `N` (a length), `D`
    (degrees), `X Y`, `COUNT`, `UNIT`, `MODEL` and `NAME`. `[...]` is optional, and `[...]...`
    repeats. `moves` gives the motions that the step makes a unit go through. `most` is the
    largest number worth trying, for keys and searches: rules do the refusing. A step that is
    `once` may not be written twice in an order. `names` lists what its `NAME` may be.
    """

    usage: str
    moves: Callable[[Unit, Step], Motion | Sequence[Motion]] | None = None
    most: float | None = None
    once: bool = False
    names: Callable[[Position, Unit], Iterable[str]] | None = None
    _parts: tuple[UsagePart, ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        words = re.findall(r"X Y\b|\[|\](?:\.\.\.)?|[^\s\[\]]+", self.usage)
        object.__setattr__(self, "_parts", _parts(iter(words), self.usage)[0])


def parts_of(form: Form) -> tuple[UsagePart, ...]:
    """A form's usage, parsed."""
    return form._parts


def is_optional(form: Form) -> bool:
    """Whether all of a form is in brackets, so that as an argument it may be left out."""
    return all(part.group for part in form._parts)


StepItem = tuple[str, Any]
"""A part of a step as it was read: its kind (`word`, or a blank) and its value."""


class Step:
    """A step or an argument as it was read. Lengths are in the system's measure."""

    __slots__ = ("_items", "form")

    def __init__(self, form: Form, items: Sequence[StepItem]) -> None:
        self.form = form
        self._items = items

    def has(self, word: str) -> bool:
        """Whether a keyword was written."""
        return ("word", word) in self._items

    def after(self, word: str) -> list[Any]:
        """The value written after a keyword, for each time that it was: `step.after("via")`."""
        items = self._items
        return [items[n + 1][1] for n in range(len(items) - 1) if items[n] == ("word", word)]

    @property
    def words(self) -> list[str]:
        """The keywords that were written, in order."""
        return [value for kind, value in self._items if kind == "word"]

    @property
    def sign(self) -> int:
        """-1 if the step says `left`, and otherwise 1."""
        return -1 if self.has("left") else 1

    @property
    def length(self) -> float:
        """Its `N`."""
        return float(self._first("N"))

    @property
    def angle(self) -> float:
        """Its `D`, as written. Times `sign`, it is the turn clockwise."""
        return float(self._first("D"))

    @property
    def count(self) -> int:
        """Its `COUNT`."""
        return int(self._first("COUNT"))

    @property
    def points(self) -> list[Point]:
        """Each `X Y`, in order."""
        return [value for kind, value in self._items if kind == "X Y"]

    @property
    def unit(self) -> str:
        """The name of its `UNIT`."""
        return str(self._first("UNIT"))

    @property
    def model(self) -> str:
        """The name of its `MODEL`."""
        return str(self._first("MODEL"))

    @property
    def name(self) -> str:
        """Its `NAME`."""
        return str(self._first("NAME"))

    def _first(self, blank: str) -> Any:
        for kind, value in self._items:
            if kind == blank:
                return value
        raise LookupError(f"{str(self)!r} has no {blank}")

    def __str__(self) -> str:
        return " ".join(
            value if kind == "word" else written(value, digits=7) for kind, value in self._items
        )

    def __repr__(self) -> str:
        return f"Step({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Step) and tuple(self._items) == tuple(other._items)

    def __hash__(self) -> int:
        return hash(tuple(self._items))


def items_of(step: Step) -> Sequence[StepItem]:
    """A step's keywords and values, in order."""
    return step._items


def written(value: str | float | Point, digits: int = 4) -> str:
    """A name, number or place as it is written in an order."""
    if isinstance(value, str):
        return quote(value)
    if isinstance(value, tuple):
        return f"{show(value[0], digits)} {show(value[1], digits)}"
    return show(value, digits)


@dataclass(frozen=True, slots=True)
class Order:
    """An order as it was read. `unit` is a name, and is empty for one such as `next`."""

    unit: str
    verb: str
    argument: Step | None = None
    steps: tuple[Step, ...] = ()
    forced: bool = False

    @property
    def target(self) -> str:
        """The name of the unit that its argument names."""
        if self.argument is None:
            raise LookupError(f"{self.verb} has no argument")
        return self.argument.unit

    def step(self, form: Form) -> Step | None:
        """Its first step of some form, if it has one."""
        return next((step for step in self.steps if step.form is form), None)

    def with_steps(self, steps: Iterable[Step | str]) -> str:
        """This order as text, with other steps."""
        unit = quote(self.unit) if self.unit else ""
        head = ("force" if self.forced else "", unit, self.verb, str(self.argument or ""))
        return ": ".join(filter(None, (" ".join(filter(None, head)), ", ".join(map(str, steps)))))

    def __str__(self) -> str:
        return self.with_steps(self.steps)
