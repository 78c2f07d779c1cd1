"""One line of a pasted army list, taken apart into its points, its count and its words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from drillbook.scenario.text import CONTROL, lines_of, tidy

_LONGEST_LINE = 2_000
_MOST_MODELS = 60
"""Bare numbers that are mostly above this are points."""

_MARKUP = re.compile(
    r"\[/?(?:[biu*]|list|size|color|font|url|quote|spoiler|code|center)(?:=[^\]]{0,200})?\]"
    r"|\x1b\[[\d;]*m|\*\*|__|^[> ]*>|\[[A-Z]{2,3}\d{3}\]|^Char\d+: ",
    re.IGNORECASE,
)
_BULLET = re.compile(r"(?:[\s.•·◦▪*–—-]|\d{1,2}[.)] )*")
_HEADING = re.compile(
    r"[#+=]|--.*--$|(player|army|faction|list|name|event|tournament)( name)?:"
    r"|(characters?|lords|heroes|core|special|rare|support|lords (and|&) heroes)"
    r"( units?| choices?)?[^a-z]*(p(oin)?ts?\W*)?$",
    re.IGNORECASE,
)
_FOOTER = re.compile(
    r"\W*((army |grand )?total( (points|cost|army|models))?[^a-z]*(p(oin)?ts?\b|$)"
    r"|(created|exported|generated) (with|by)\b|https?:)"
    r"|[^a-z]*(p(oin)?ts?\W*)?$",
    re.IGNORECASE,
)
_POINTS = re.compile(
    r"[\[(]?(?<![\d,.])(?P<n>\d{1,2}[,. ]\d{3}|\d{1,5})(?:[.,]\d\d?)? ?p(?:oin)?ts?\b\.?[\])]?"
    r"|\[(?P<m>\d{1,5})\]|(?:[@=]| [-–—:|]|\.\.) ?(?P<k>\d{2,5})$",
    re.IGNORECASE,
)
_NOT_A_CALIBRE = r"(?! ?(?:pdr|mm|cm|inch)\b)"
_COPIES = re.compile(rf"(\d{{1,2}}) ?[x×] ?(?=\d+x? {_NOT_A_CALIBRE})", re.IGNORECASE)
_COUNT = re.compile(rf"(\d{{1,4}})(?: ?[x×] |[x×](?=[A-Z])| {_NOT_A_CALIBRE})", re.IGNORECASE)
_COUNT_AFTER = re.compile(
    r"^(?P<name>(?:(?! with | w/)[^,:;(])*?)(?: [x×] ?(\d{1,4})\b"
    r"|\((?:[x×] ?)?(\d{1,4})(?: models?)?\)|[:,] (\d\d?) ?(?:,|$))"
    r"|\b(\d{1,4}) (?:models|strong)\b",
    re.IGNORECASE,
)
"""Straight after the name, since a later number, as in `Ward (2)`, belongs to an option."""

_BARE_NUMBERS = (
    re.compile(r"^(\d{1,5}) ?[-–—:;,|] +"),
    re.compile(r"^(\d{1,5}) +"),
    re.compile(r"\((\d{1,5})\)"),
    re.compile(r"[ ,;](\d{1,5})$"),
)


@dataclass(slots=True)
class Line:
    number: int
    depth: int
    """The width of its indent and bullets."""

    text: str
    heading: bool = False
    after_blank: bool = False
    points: int | None = None
    count: int | None = None
    copies: int = 1
    """How many such units there are, as in `2x 20 Spears`."""


def read_lines(text: str) -> list[Line]:
    """The lines that say anything, without totals, forum markup or the list builder's footer."""
    lines = list(_tidied(text))
    entries = [line for line in lines if not line.heading]
    for line in lines:
        _take_copies(line)
        if points := _POINTS.search(line.text):
            line.points = int(re.sub(r"\D", "", points["n"] or points["m"] or points["k"]))
            line.text = _POINTS.sub(",", line.text).lstrip(" ,:-–—")
    for pattern in _BARE_NUMBERS:
        _take_bare_points(entries, pattern)
    for line in entries:
        _take_copies(line)
        line.count, line.text = split_count(_BARE_NUMBERS[0].sub(r"\1 ", line.text))
        if line.count is None and (after := _COUNT_AFTER.search(line.text)):
            line.count = int(after[2] or after[3] or after[4] or after[5])
            line.text = line.text.replace(after[0], f"{after['name'] or ''},", 1)
    return lines


def split_count(text: str) -> tuple[int | None, str]:
    """The count that starts `20x Spears` or `20 Spears`, and the rest."""
    found = _COUNT.match(text)
    return (int(found[1]), text[found.end() :].strip()) if found else (None, text)


def _tidied(text: str) -> Iterator[Line]:
    after_blank = False
    for number, written in enumerate(lines_of(text), 1):
        line = CONTROL.sub(" ", _MARKUP.sub("", tidy(written[:_LONGEST_LINE]))).rstrip()
        bullet = _BULLET.match(line)
        depth = bullet.end() if bullet else 0
        words = " ".join(line[depth:].split()).strip('"')
        if not words or (_FOOTER.match(words) and not re.search(r"[^\W\d_a-zA-Z]", words)):
            after_blank = True
            continue
        heading = bool(_HEADING.match(line.strip()) or _HEADING.match(words))
        yield Line(number, depth, words, heading, after_blank)
        after_blank = False


def _take_copies(line: Line) -> None:
    if found := _COPIES.match(line.text):
        line.copies, line.text = int(found[1]), line.text[found.end() :]


def _take_bare_points(lines: Sequence[Line], pattern: re.Pattern[str]) -> None:
    """Numbers in one position are points if they are mostly large, or stand beside counts."""
    matches = [(line, pattern.search(line.text)) for line in lines if line.points is None]
    found = [(line, match, pattern.sub("", line.text, 1)) for line, match in matches if match]
    large = bool(found) and median(int(match[1]) for _, match, _ in found) > _MOST_MODELS
    if large or any(_COUNT.match(rest) for _, _, rest in found):
        for line, match, rest in found:
            line.points, line.text = int(match[1]), rest
