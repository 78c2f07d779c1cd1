"""An order's text as words, quoted names and punctuation."""

import re
from itertools import islice

from drillbook.errors import OrderError
from drillbook.words import fold

LONGEST_ORDER = 100_000
"""Characters in one order. A move of 100 models takes about 3,000."""

# A quotation mark only opens a name at the start of a word, since `4"` is a length.
_TOKEN = re.compile(
    r"""(?: "(?:[^"]|"")+" | [“„][^“”]+[”“] | '[^']+' | ‘[^‘]+?’ ) (?=[\s,;:]|$)
    | [,;:]
    | (?:[^\s,;:]|(?<=\d),(?=\d))+""",
    re.VERBOSE,
)
_OPENING = frozenset("\"“„'‘")
SEPARATORS = frozenset(",;:")


def split(text: str) -> tuple[list[str], list[str]]:
    """The tokens as they were typed, and as they are compared."""
    if len(text) > LONGEST_ORDER:
        raise OrderError(f"an order has at most {LONGEST_ORDER:,} characters, not {len(text):,}")
    typed = _TOKEN.findall(text)
    if text.isascii():
        return typed, [token.lower() for token in typed]
    return typed, [fold(token) for token in typed]


def unquoted(token: str) -> str | None:
    """The name inside a token's quotation marks, or None if it has none."""
    if token[0] in _OPENING and len(token) > 2 and token[-1] in "\"”“'’":
        return token[1:-1].replace('""', '"') if token[0] == '"' else token[1:-1]
    return None


def column_of(text: str, index: int) -> int:
    """Where a token starts, or the end of the text if there are not so many."""
    match = next(islice(_TOKEN.finditer(text), index, None), None)
    return match.start() if match else len(text)
