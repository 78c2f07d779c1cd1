"""Unsaved set-ups, kept beside the games to resume so that a closed terminal loses nothing.

Each is a scenario, perhaps a faulty one, under one line of comment that names it.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from drillbook.autosave import folder
from drillbook.scenario import documents
from drillbook.scenario.storage import write_atomically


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
        return documents.parse(folder.read_kept(self.path)[1], str(self.path))

    def discard(self) -> None:
        """Forget it, unless it is open elsewhere."""
        folder.KeptFile(self.path).discard()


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
        self._earlier, self._kept = earlier, folder.KeptFile.new(set_ups_folder())

    def write(self, text: str, title: str, home: Path | None) -> str:
        """Renew the copy. If that fails the last one stands, and this says why."""
        label = _Label(title=title[:200], home=str(home) if home else None)
        try:
            self._kept.try_to_lock()
            write_atomically(self._kept.path, (folder.label_line(label) + text).encode())
        except OSError as error:
            return (
                f"No copy could be kept in {set_ups_folder()} ({error.strerror}). Save your work."
            )
        self._discard_earlier()
        return ""

    def discard(self) -> None:
        """Keep no copy, until the next is written."""
        self._discard_earlier()
        self._kept.release(keep=False)

    def close(self) -> None:
        """Leave any copy for `kept_set_ups` to find."""
        self._kept.release(keep=True)

    def _discard_earlier(self) -> None:
        with suppress(OSError):
            if self._earlier:
                self._earlier.discard()
            self._earlier = None
