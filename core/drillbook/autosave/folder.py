"""The folder of kept games: the copies that are written as a game is played.

Each is an ordinary save under one line of comment, which tells the picker what it is without
playing it through. A game holds a lock beside its file for as long as it is open.
"""

from __future__ import annotations

import errno
import json
import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, TypeVar

import platformdirs
from filelock import BaseFileLock, FileLock
from pydantic import BaseModel

from drillbook.errors import Fault, InputError
from drillbook.game import Game, open_document, save_file_of
from drillbook.scenario import documents
from drillbook.scenario.storage import fingerprint, temporary_path_of
from drillbook.scenario.text import read_capped

_PREFIX = "# Kept by Drillbook: "
_LONGEST_LABEL = 100_000

L = TypeVar("L", bound=BaseModel)


class Label(BaseModel):
    """The first line of a kept game."""

    title: str
    system: str
    turn: int
    side: str
    orders: int
    home: str | None
    """The file that it was loaded from or last saved to."""
    stamp: str | None
    """That file's fingerprint at the time."""


@dataclass(frozen=True, slots=True)
class KeptGame:
    """A game that was left with orders unsaved."""

    path: Path
    title: str
    system: str
    turn: int
    side: str
    orders: int
    when: datetime

    def open(self) -> Game:
        """The game as it was left, which saves to the same file as it would have then."""
        try:
            with self.path.open("rb") as file:
                first = file.readline(_LONGEST_LABEL)
                label, raw = read_label(BytesIO(first), Label), read_capped(file, str(self.path))
        except OSError as error:
            raise InputError(Fault(error.strerror or str(error), str(self.path))) from error
        game = open_document(documents.parse(raw, str(self.path)))
        save = save_file_of(game)
        save.autosave_path, save.saved = self.path, None
        save.fingerprints[self.path] = fingerprint(first + raw)
        if label and label.home and label.stamp:
            save.home = Path(label.home)
            save.fingerprints[save.home] = label.stamp
        return game

    def discard(self) -> None:
        """Forget the game, unless it has been opened elsewhere meanwhile."""
        discard(self.path)


def kept_games_folder() -> Path:
    """Where games are kept: in `DRILLBOOK_HOME`, or else the user's folder for programs' state."""
    home = os.environ.get("DRILLBOOK_HOME") or platformdirs.user_state_dir("drillbook", False)
    return Path(home).expanduser().absolute() / "games"


def resumable() -> list[KeptGame]:
    """The kept games that are not open elsewhere, the newest first."""
    return [
        KeptGame(path=path, when=when, **label.model_dump(exclude={"home", "stamp"}))
        for path, label, when in labelled_files(kept_games_folder(), Label)
    ]


def labelled_files(within: Path, schema: type[L]) -> list[tuple[Path, L, datetime]]:
    """The files in a folder that are not open elsewhere, with their labels, the newest first."""
    found = []
    _remove_stray_locks(within)
    with suppress(OSError):
        for path in within.glob("*.yaml"):
            with suppress(OSError), path.open("rb") as file:
                if (label := read_label(file, schema)) and not _in_use(path):
                    when = datetime.fromtimestamp(os.fstat(file.fileno()).st_mtime)
                    found.append((path, label, when))
    return sorted(found, key=lambda each: each[2], reverse=True)


def label_line(label: BaseModel) -> str:
    """A label, as the first line of its file."""
    return f"{_PREFIX}{json.dumps(label.model_dump())}\n"


def read_label(file: BinaryIO, schema: type[L]) -> L | None:
    """Read the first line of a file, and return the label in it."""
    line = file.readline(_LONGEST_LABEL)
    try:
        return schema.model_validate(json.loads(line.removeprefix(_PREFIX.encode())))
    except (ValueError, RecursionError):
        return None


def discard(path: Path) -> None:
    """Remove a kept file, unless it is open elsewhere."""
    if lock := try_to_lock(path):
        release(path, lock, keep=False)


def try_to_lock(path: Path) -> BaseFileLock | None:
    """The lock on a kept game, or None if another game has it. Raises `OSError`."""
    lock = FileLock(path.with_suffix(".lock"), thread_local=False)
    try:
        lock.acquire(blocking=False)
    except TimeoutError:
        return None
    except NotImplementedError as error:
        raise OSError(errno.ENOLCK, "the folder takes no file locks") from error
    return lock


def release(path: Path, lock: BaseFileLock, *, keep: bool) -> None:
    """Let go of a kept game, and unless told to `keep` it, remove it."""
    with suppress(OSError):
        if not keep:
            path.unlink(missing_ok=True)
            temporary_path_of(path).unlink(missing_ok=True)
    lock.release()
    with suppress(OSError):
        if not keep:
            path.with_suffix(".lock").unlink(missing_ok=True)


def _remove_stray_locks(within: Path) -> None:
    """Clear away what a game that was killed with nothing unsaved has left."""
    with suppress(OSError):
        for stray in within.glob("*.lock"):
            path = stray.with_suffix(".yaml")
            if not path.exists() and (lock := try_to_lock(path)):
                release(path, lock, keep=path.exists())


def _in_use(path: Path) -> bool:
    try:
        lock = try_to_lock(path)
    except OSError:
        return False
    if lock:
        lock.release()
    return lock is None
