"""Lengths relative to the troops in a drill, such as `1.5 moves + 1 depth`."""

import re
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from drillbook.geometry.lengths import Measure, parse_length

_SIGN = re.compile(r"\s+([-+])\s+")
_RELATIVE = re.compile(r"(.*?)\s*(move|front|depth)s?")


class TroopScale(NamedTuple):
    """Some troops' basic move, frontage and depth, in their game's measure."""

    measure: Measure = "in"
    move: float = 1.0
    front: float = 1.0
    depth: float = 1.0

    def length(self, span: str) -> float:
        """A sum of lengths. A bare number is in inches, whatever the game."""
        terms = ["+", *_SIGN.split(span.strip().lower())]
        try:
            return sum(
                self._term(term) * (-1 if sign == "-" else 1)
                for sign, term in zip(terms[::2], terms[1::2], strict=True)
            )
        except ValueError:
            examples = "6in, 10cm, 2 moves or 1 front + 1in"
            raise ValueError(f"{span!r} is not a length, such as {examples}") from None

    def point(self, spans: tuple[str, str]) -> tuple[float, float]:
        return self.length(spans[0]), self.length(spans[1])

    def _term(self, term: str) -> float:
        if relative := _RELATIVE.fullmatch(term):
            return parse_length(relative[1] or "1", "in") * float(getattr(self, relative[2]))
        return parse_length(
            term if re.search(r"[^\d\s.,/½¼¾-]$", term) else f"{term}in", self.measure
        )


def _readable(span: str) -> str:
    TroopScale().length(span)
    return span


def _positive(span: str) -> str:
    if TroopScale(move=100, front=100, depth=100).length(span) <= 0:
        raise ValueError(f"{span!r} must be more than 0")
    return span


RelativeLength = Annotated[str, AfterValidator(_readable)]
PositiveLength = Annotated[RelativeLength, AfterValidator(_positive)]
RelativePoint = tuple[RelativeLength, RelativeLength]
"""So far to the right, and so far ahead."""
