"""Saving to a file without losing what is in it."""

import errno
from collections.abc import Mapping
from pathlib import Path

from drillbook import limits
from drillbook.errors import InputError
from drillbook.saves.save_text import setting_of
from drillbook.scenario import storage
from drillbook.scenario.documents import parse
from drillbook.scenario.text import lines_of


def store(path: Path, text: str, seen: Mapping[Path, str], *, overwrite: bool) -> str:
    """Write a save, and return its fingerprint. `seen` holds those of the game's own files."""
    raw = text.encode()
    with storage.locking_folder_of(path):
        check_size(raw)
        storage.check_replaceable(path)
        if why := _what_would_be_lost(path, text, seen.get(path)):
            if not overwrite:
                raise FileExistsError(errno.EEXIST, f"{why}: save under another name")
            storage.back_up(path)
        storage.write_atomically(path, raw)
    return storage.fingerprint(raw)


def check_size(raw: bytes) -> None:
    """Raise `OSError` for a save that is past the limits of reading."""
    too_many = raw.startswith(b"{") and raw.count(b"[") + raw.count(b"{") > limits.VALUES
    if too_many or len(raw) > limits.FILE_BYTES:
        raise OSError(errno.EFBIG, "the game is too long for a file that could be opened")


def _what_would_be_lost(path: Path, text: str, stamp: str | None) -> str:
    """What would be lost by writing over a file, if anything."""
    try:
        with path.open("rb") as file:
            old = file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        return ""
    if not old.strip() or storage.fingerprint(old) == stamp or _is_earlier_save(old, text):
        return ""
    if stamp:
        return "the file has been changed since this game last read or wrote it"
    return "the file holds something other than this game"


def _is_earlier_save(old: bytes, text: str) -> bool:
    """Whether a file is the same game at an earlier point, with no comment of its own."""
    try:
        earlier, later = parse(old, ""), parse(text.encode(), "")
    except InputError:
        return False
    if setting_of(earlier) != setting_of(later):
        return False
    for key in ("orders", "dice"):
        start, whole = earlier.get(key) or [], later.get(key) or []
        if not isinstance(start, list) or whole[: len(start)] != start:
            return False
    return {line for line in lines_of(earlier.text) if "#" in line} <= set(lines_of(text))
