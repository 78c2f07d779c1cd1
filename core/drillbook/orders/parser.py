"""Reading orders, by the forms that a system's manoeuvres declare."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from drillbook.errors import OrderError
from drillbook.geometry.lengths import is_suffix, parse_angle, parse_count, parse_length
from drillbook.geometry.poses import compass
from drillbook.model.forms import BLANKS, Form, Order, Step, StepItem, UsagePart, parts_of
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.pieces import Unit
from drillbook.model.position import Position
from drillbook.model.system import system_of
from drillbook.orders.free_hand import TABLE_ORDERS
from drillbook.orders.tags import name_tagged
from drillbook.orders.tokens import SEPARATORS, column_of, split, unquoted
from drillbook.orders.vocabulary import vocabulary_of
from drillbook.words import fold, listed, quote, suggest

MOST_STEPS = 1000
"""Steps in one order, and legs in one step."""

TURN_VERBS = {"next": "End the phase.", "end": "End the side's turn."}
_LONGEST_NAME = 12
_PLAIN_NUMBER = re.compile(r"[0-9]{1,4}(\.[0-9]{1,12})?").fullmatch
_UNIT = UsagePart("UNIT")
_NAMED = ("UNIT", "MODEL", "NAME")


def parse(position: Position, text: str) -> Order:
    """Read an order, or raise `OrderError` with the cause and the nearest valid word."""
    return parse_and_name(position, text)[0]


def parse_and_name(position: Position, text: str) -> tuple[Order, str]:
    """An order, and its text: as it was written or, if it has tags, with the units' names."""
    # Tags are tried only if it cannot be read without, so that every other word wins over them.
    try:
        return OrderParser(position, text, tags=False).order(), text
    except OrderError:
        return (order := OrderParser(position, text).order()), str(order)


class OrderParser:
    """One order being read. On failure, `expected` is what could come at token `failed_at`."""

    def __init__(self, position: Position, text: str, *, tags: bool = True) -> None:
        self.position, self.text, self._reads_tags = position, text, tags
        self.typed, self.words = split(text)
        self.count = len(self.words)
        self.vocabulary = vocabulary_of(system_of(position))
        self.unit: Unit | None = None
        self.manoeuvre: Manoeuvre | None = None
        self.failed_at, self.cause = -1, ""
        self.expected: list[UsagePart] = []
        self._form: Form | None = None
        self._listed: dict[str, str] = {}
        self._models: dict[str, str] | None = None

    def order(self) -> Order:
        words = self.words
        forced = words[:1] == ["force"] and not self._unit_and_verb(0)
        at = int(forced)
        if self.count == at + 1 and words[at] in TURN_VERBS:
            return Order("", words[at], forced=forced)
        openers = (*TURN_VERBS, *TABLE_ORDERS, *(() if forced else ("force",)))
        self._expect(at, UsagePart("word", openers))
        if head := self._unit_and_verb(at):
            name, at = head
            self.unit = self.position.unit(name)
            manoeuvre = self.vocabulary.manoeuvre(self.unit, words[at])
        elif at < self.count and words[at] in TABLE_ORDERS:
            name, manoeuvre = "", TABLE_ORDERS[words[at]]
        elif at + 1 < self.count and words[at] in TURN_VERBS and words[at + 1] in ("turn", "phase"):
            raise self._refuse(f"{words[at]!r} is a whole order: leave out the rest", at + 1)
        else:
            raise self._error()
        self.manoeuvre = manoeuvre
        at, argument = self._argument(manoeuvre, at + 1)
        return Order(name, manoeuvre.verb, argument, self._steps(manoeuvre, at), forced)

    def names(self, kind: str) -> Mapping[str, str]:
        """The names that a `UNIT`, `MODEL` or listed `NAME` may be, by their folded forms."""
        if kind == "UNIT":
            units = self.position.units
            return self.position.cached("names", lambda: {fold(u.name): u.name for u in units})
        if kind == "NAME":
            return self._listed
        if self._models is None:
            self._models = {fold(m.name): m.name for m in (self.unit.models if self.unit else ())}
        return self._models

    def _unit_and_verb(self, at: int) -> tuple[str, int] | None:
        for name, end in self.names_at(at, "UNIT"):
            if end < self.count and self.words[end] in self.vocabulary.verbs:
                return name, end
            self.unit = self.position.unit(name)
            self._expect(end, UsagePart("word", self.vocabulary.verbs_for(self.unit)))
        self._expect(at, _UNIT)
        return None

    def _argument(self, manoeuvre: Manoeuvre, at: int) -> tuple[int, Step | None]:
        if (form := manoeuvre.argument) is None:
            return at, None
        start = at + (self.words[at : at + 1] == [":"] and not manoeuvre.steps)
        items: list[StepItem] = []
        self._form = form
        end = self._match(parts_of(form), start, items)
        if end < 0 or (manoeuvre.verb == "lose" and not items):
            raise self._error()
        if manoeuvre.verb == "lose" and len(items) > 1:
            raise self._refuse("lose takes a number of models or one name, not both", end - 1)
        return end, Step(form, items) if items else None

    def _steps(self, manoeuvre: Manoeuvre, at: int) -> tuple[Step, ...]:
        steps: list[Step] = []
        if at < self.count and self.words[at] == ":":
            at += 1
        elif manoeuvre.steps and at == self.count:
            self._expect(at, UsagePart("word", (":",)))
        while at < self.count or (not steps and manoeuvre.steps and not manoeuvre.steps_optional):
            step, end = self._step(manoeuvre, at)
            if step.form.once and any(other.form is step.form for other in steps):
                raise self._refuse(f"{step.form.usage!r} may be given only once", at)
            if len(steps) == MOST_STEPS:
                raise self._refuse(f"an order has at most {MOST_STEPS:,} steps", at)
            steps.append(step)
            at = end + 1
        return tuple(steps)

    def _step(self, manoeuvre: Manoeuvre, at: int) -> tuple[Step, int]:
        if found := self._one_of(manoeuvre.steps, at):
            return found
        # A step from another move is read, to be refused by a rule, but is never suggested.
        if not manoeuvre.steps:
            self._expect(at, UsagePart("end"))
        own = (self.failed_at, self.cause, list(self.expected))
        if found := self._one_of((*manoeuvre.forbidden, *self.vocabulary.steps), at):
            return found
        if self.failed_at <= own[0]:
            self.failed_at, self.cause, self.expected = own
        raise self._error()

    def _one_of(self, forms: Sequence[Form], at: int) -> tuple[Step, int] | None:
        for form in forms:
            items: list[StepItem] = []
            self._form = form
            if (end := self._match(parts_of(form), at, items)) > at:
                if end == self.count or self.words[end] in ",;":
                    return Step(form, items), end
                self._expect(end, UsagePart("word", (",",)))
        return None

    def _match(self, parts: Sequence[UsagePart], at: int, items: list[StepItem]) -> int:
        """Read some parts into `items`. Returns the token after them, or -1."""
        words, count = self.words, self.count
        for part in parts:
            kind = part.kind
            if kind == "word":
                if at == count or words[at] not in part.choices:
                    self._expect(at, part)
                    return -1
                items.append(("word", words[at]))
                at += 1
            elif part.group:
                for _ in range(1 if kind == "optional" else MOST_STEPS):
                    size = len(items)
                    if (end := self._match(part.group, at, items)) <= at:
                        del items[size:]
                        break
                    at = end
            elif found := self._blank(part, at, items):
                items.append((kind, found[0]))
                at = found[1]
            else:
                return -1
        return at

    def _blank(self, part: UsagePart, at: int, items: list[StepItem]) -> tuple[Any, int] | None:
        kind = part.kind
        lister = self._form.names if kind == "NAME" and self._form else None
        if lister and self.unit:
            self._listed = {fold(name): name for name in lister(self.position, self.unit)}
        if at == self.count or self.words[at] in SEPARATORS:
            self._expect(at, part)
            return None
        if kind == "X Y":
            x = self._number(part, at, self._length)
            y = x and self._number(UsagePart("Y"), x[1], self._length)
            return ((x[0], y[0]), y[1]) if x and y else None
        if kind == "NAME" and not lister:
            return unquoted(self.typed[at]) or self.typed[at], at + 1
        if kind in _NAMED:
            if not (found := next(self.names_at(at, kind), None)):
                self._expect(at, part)
            return found
        read = self._length if kind == "N" else parse_angle if kind == "D" else parse_count
        number = self._number(part, at, read)
        if number and kind == "D" and items[-1:] == [("word", "facing")]:
            return compass(number[0]), number[1]
        if number and number[0] < 0:
            self._expect(at, part, f"{BLANKS[kind]} cannot be negative, and {self.typed[at]} is")
            return None
        return number

    def _number(
        self, part: UsagePart, at: int, read: Callable[[str], float]
    ) -> tuple[float, int] | None:
        words, end = self.words, at + 1
        if at == self.count or words[at] in SEPARATORS:
            self._expect(at, part)
            return None
        if part.kind == "N" and end < self.count and _is_fraction(words[end]):
            end += 1
        if end < self.count and is_suffix(words[end]):
            end += 1
        text = " ".join(words[at:end])
        if read is not parse_count and _PLAIN_NUMBER(text):
            return float(text), end
        try:
            return read(text), end
        except ValueError as error:
            self._expect(at, part, str(error))
            return None

    def _length(self, text: str) -> float:
        return parse_length(text, self.position.measure)

    def names_at(self, at: int, kind: str) -> Iterator[tuple[str, int]]:
        """The names that start at a token, the longest first, each with the token after it.

        Last comes any unit whose tag the token is.
        """
        if at == self.count:
            return
        names = self.names(kind)
        if (inside := unquoted(self.typed[at])) and (name := names.get(fold(inside))):
            yield name, at + 1
        longest = _LONGEST_NAME if " " in "".join(names) else 1
        for end in range(min(self.count, at + longest), at, -1):
            if name := names.get(" ".join(self.words[at:end])):
                yield name, end
        may_be_a_tag = self._reads_tags and kind == "UNIT" and self.words[at] not in names
        if may_be_a_tag and (name := name_tagged(self.position, self.words[at])):
            yield name, at + 1

    def _expect(self, at: int, part: UsagePart, cause: str = "") -> None:
        if at > self.failed_at:
            self.failed_at, self.cause, self.expected = at, cause, [part]
        elif at == self.failed_at:
            self.expected.append(part)
            self.cause = self.cause or cause

    def _refuse(self, message: str, at: int) -> OrderError:
        return OrderError(message, column_of(self.text, at))

    def _error(self) -> OrderError:
        at, kinds = self.failed_at, [part.kind for part in self.expected]
        keywords = [word for part in self.expected for word in part.choices]
        if at == self.count or self.words[at] in SEPARATORS:
            described = {**BLANKS, "Y": "a second number, for Y", "end": "nothing"}
            options = [described[kind] for kind in kinds if kind != "word"]
            options += [word for word in keywords if word not in SEPARATORS]
            place = f"after {self.typed[at - 1]!r}" if at else "to start the order"
            message = f"expected {listed(dict.fromkeys(options), 'or')} {place}"
            return OrderError(message, column_of(self.text, at), unfinished=at == self.count)
        word = unquoted(self.typed[at]) or self.typed[at]
        word = word if len(word) <= 40 else word[:39] + "…"
        names = [name for kind in _NAMED if kind in kinds for name in self.names(kind).values()]
        if self.cause and not names:
            return self._refuse(self.cause, at)
        if set(kinds) == {"end"}:
            return self._refuse(f"nothing may follow {self.typed[at - 1]!r}, but {word!r} does", at)
        if "," in keywords and not suggest(word, keywords).startswith("did"):
            return self._refuse(f"expected a comma or the end of the order, not {word!r}", at)
        noun = next((kind.lower() for kind in _NAMED if kind in kinds), "word")
        return self._refuse(f"unknown {noun} {word!r}: {suggest(word, names + keywords)}", at)

    def next_words(self) -> list[str]:
        """The names and keywords that could have come where reading failed."""
        found: list[str] = []
        for part in self.expected:
            named = part.kind in _NAMED
            found += map(quote, self.names(part.kind).values()) if named else part.choices
        return list(dict.fromkeys(found))


def _is_fraction(word: str) -> bool:
    return word[0] in "½⅓⅔¼¾" or (word[0].isdigit() and "/" in word)
