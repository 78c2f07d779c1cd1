"""The folder of kept games: the copies that are written as a game is played.

Each is an ordinary save under one line of comment, which tells the picker what it is without
playing it through. A game holds a lock beside its file for as long as it is open.
"""

from __future__ import annotations

import errno
import json
import os
import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import platformdirs
from filelock import FileLock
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
            first, raw = read_kept(self.path)
        except OSError as error:
            raise InputError(Fault(error.strerror or str(error), str(self.path))) from error
        label = _label_in(first, Label)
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
        KeptFile(self.path).discard()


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
                label = _label_in(file.readline(_LONGEST_LABEL), schema)
                if label and not KeptFile(path).is_open_elsewhere():
                    when = datetime.fromtimestamp(os.fstat(file.fileno()).st_mtime)
                    found.append((path, label, when))
    return sorted(found, key=lambda each: each[2], reverse=True)


def read_kept(path: Path) -> tuple[bytes, bytes]:
    """A kept file's first line, which is its label, and the rest."""
    with path.open("rb") as file:
        return file.readline(_LONGEST_LABEL), read_capped(file, str(path))


def label_line(label: BaseModel) -> str:
    """A label, as the first line of its file."""
    return f"{_PREFIX}{json.dumps(label.model_dump())}\n"


def _label_in(line: bytes, schema: type[L]) -> L | None:
    try:
        return schema.model_validate(json.loads(line.removeprefix(_PREFIX.encode())))
    except (ValueError, RecursionError):
        return None


class KeptFile:
    """The place of a kept game or set-up, and the lock that says that it is open."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = FileLock(path.with_suffix(".lock"), thread_local=False)

    @classmethod
    def new(cls, within: Path, *words: str) -> KeptFile:
        name = "-".join([f"{datetime.now():%Y-%m-%d-%H%M}", *words, secrets.token_hex(3)])
        return cls(within / f"{name}.yaml")

    def try_to_lock(self) -> bool:
        """False if it is open elsewhere. Raises `OSError`."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self.lock.acquire(blocking=False)
        except TimeoutError:
            return False
        except NotImplementedError as error:
            raise OSError(errno.ENOLCK, "the folder takes no file locks") from error
        return True

    def release(self, *, keep: bool) -> None:
        """Let go of it if it is held here and, unless told to `keep` it, remove it."""
        remove = self.lock.is_locked and not keep
        with suppress(OSError):
            if remove:
                self.path.unlink(missing_ok=True)
                temporary_path_of(self.path).unlink(missing_ok=True)
        self.lock.release(force=True)
        with suppress(OSError):
            if remove:
                self.path.with_suffix(".lock").unlink(missing_ok=True)

    def discard(self) -> None:
        """Remove it, unless it is open elsewhere."""
        self.try_to_lock()
        self.release(keep=False)

    def is_open_elsewhere(self) -> bool:
        try:
            return not self.try_to_lock()
        except OSError:
            return False
        finally:
            self.release(keep=True)


def _remove_stray_locks(within: Path) -> None:
    """Clear away what a game that was killed with nothing unsaved has left."""
    with suppress(OSError):
        for stray in within.glob("*.lock"):
            kept = KeptFile(stray.with_suffix(".yaml"))
            if not kept.path.exists() and kept.try_to_lock():
                kept.release(keep=kept.path.exists())
