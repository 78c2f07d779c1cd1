"""Unsaved set-ups, kept beside the games to resume so that a closed terminal loses nothing.

Each is a scenario, perhaps a faulty one, under one line of comment that names it.
"""

from __future__ import annotations

import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from filelock import BaseFileLock
from pydantic import BaseModel

from drillbook.autosave import folder
from drillbook.scenario import documents
from drillbook.scenario.storage import write_atomically
from drillbook.scenario.text import read_capped


class _Label(BaseModel):
    title: str
    home: str | None


@dataclass(frozen=True, slots=True)
class KeptSetUp:
    """A set-up that was left unsaved, and the file that it was opened from or last saved to."""

    path: Path
    title: str
    home: Path | None
    when: datetime

    def read(self) -> documents.Document:
        """The scenario as it was left. Raises `InputError` or `OSError`."""
        with self.path.open("rb") as file:
            folder.read_label(file, _Label)
            return documents.parse(read_capped(file, str(self.path)), str(self.path))

    def discard(self) -> None:
        """Forget it, unless it is open elsewhere."""
        folder.discard(self.path)


def set_ups_folder() -> Path:
    """Where set-ups are kept."""
    return folder.kept_games_folder().with_name("set-ups")


def kept_set_ups() -> list[KeptSetUp]:
    """The kept set-ups that are not open elsewhere, the newest first."""
    return [
        KeptSetUp(path, label.title, Path(label.home) if label.home else None, when)
        for path, label, when in folder.labelled_files(set_ups_folder(), _Label)
    ]


class SetUpAutosave:
    """Keeps a copy of one set-up, in place of any `earlier` draft of it."""

    def __init__(self, earlier: KeptSetUp | None = None) -> None:
        self._earlier = earlier
        self._path = (
            set_ups_folder() / f"{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(3)}.yaml"
        )
        self._lock: BaseFileLock | None = None

    def write(self, text: str, title: str, home: Path | None) -> str:
        """Renew the copy. If that fails the last one stands, and this says why."""
        label = _Label(title=title[:200], home=str(home) if home else None)
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._lock = self._lock or folder.try_to_lock(self._path)
            write_atomically(self._path, (folder.label_line(label) + text).encode())
        except OSError as error:
            return (
                f"No copy could be kept in {set_ups_folder()} ({error.strerror}). Save your work."
            )
        self._discard_earlier()
        return ""

    def discard(self) -> None:
        """Keep no copy, until the next is written."""
        self._discard_earlier()
        self._release(keep=False)

    def close(self) -> None:
        """Leave any copy for `kept_set_ups` to find."""
        self._release(keep=True)

    def _discard_earlier(self) -> None:
        with suppress(OSError):
            if self._earlier:
                self._earlier.discard()
            self._earlier = None

    def _release(self, *, keep: bool) -> None:
        if self._lock:
            folder.release(self._path, self._lock, keep=keep)
        self._lock = None
