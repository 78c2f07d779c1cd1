"""A file's bytes as text, however it was saved."""

import codecs
import re
from typing import BinaryIO

from drillbook import limits
from drillbook.errors import Fault, InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NEWLINE = re.compile(r"\r{0,2}\n|\r")
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}
# Word processors and web pages leave these behind, and YAML takes some for line breaks.
_ODD_SPACES = dict.fromkeys(map(ord, "\x85\xa0\u2007\u2009\u2028\u2029\u202f\u3000"), " ")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff"))

CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
"""Characters that are not text, and that a terminal might obey."""


def read_capped(file: BinaryIO, name: str) -> bytes:
    """All of a file, without ever holding more than the limit."""
    raw = file.read(limits.FILE_BYTES + 1)
    if len(raw) > limits.FILE_BYTES:
        raise InputError(Fault(f"a file may be at most {limits.FILE_BYTES // 10**6} MB", name))
    return raw


def decode(raw: bytes, name: str) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    encoding = next((encoding for mark, encoding in _MARKS if raw.startswith(mark)), None)
    if encoding is None and raw[:2].count(0) == 1:
        encoding = "utf-16-le" if raw[0] else "utf-16-be"
    if encoding is None:
        text = raw.decode("utf-8-sig", "surrogateescape")
        return text.translate(_STRAY_BYTES).rstrip("\x1a")
    try:
        return raw.decode(encoding).rstrip("\x1a")
    except UnicodeDecodeError as error:
        raise InputError(Fault("this is not a text file, or it is cut short", name)) from error


def not_text(text: str) -> str:
    """What is wrong with a string that holds a control character, or else nothing."""
    found = CONTROL.search(text)
    return f"the character U+{ord(found[0]):04X} is not text: remove it" if found else ""


def lines_of(text: str) -> list[str]:
    """The lines of a text, whichever way they end."""
    return _NEWLINE.split(text) if "\r" in text else text.split("\n")


def tidy(line: str, tab: int = 2) -> str:
    """A line with plain spaces only. `tab` is how far apart the stops are in its indent."""
    if line.startswith("```"):
        # The fence round a scenario that was pasted from a forum.
        return ""
    if not line.isascii():
        line = line.translate(_ODD_SPACES | _INVISIBLE)
    if "\t" not in line:
        return line
    indent = min(len(line) - len(line.lstrip(" \t-")), 2 * limits.NESTING)
    return line[:indent].expandtabs(tab) + line[indent:].replace("\t", " ")


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def is_content(line: str) -> bool:
    """Whether a line is more than blank or a comment."""
    return line.lstrip()[:1] not in ("", "#")
