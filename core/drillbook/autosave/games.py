"""A copy of one game, renewed after every change."""

import errno
from pathlib import Path

from drillbook.autosave import folder
from drillbook.game import Game, save_file_of
from drillbook.saves.safe_save import check_size
from drillbook.scenario.storage import fingerprint, write_atomically


class Autosave:
    """Keeps a game at `path` whenever it has orders that are in no file of the user's."""

    def __init__(self, game: Game) -> None:
        self._game, self._file = game, save_file_of(game)
        resumed = self._file.autosave_path
        self._kept = folder.KeptFile(resumed) if resumed else self._new_file()
        if resumed:
            self.write()

    @property
    def path(self) -> Path:
        return self._kept.path

    def write(self) -> str | None:
        """Bring the copy up to date. If that fails the last one stands, and this says why."""
        try:
            if self._file.unsaved:
                self._lock_own_file()
                raw = self._text().encode()
                check_size(raw)
                write_atomically(self.path, raw)
                self._file.autosave_path = self.path
                self._file.fingerprints[self.path] = fingerprint(raw)
            elif self._file.autosave_path:
                self._lock_own_file()
                self.path.unlink(missing_ok=True)
        except OSError as error:
            cause = error.strerror or error
            return f"The game could not be kept in {self.path.parent} ({cause}). Save it elsewhere."
        return None

    def close(self) -> str | None:
        """Write the copy a last time, as `write` does, and leave it for `resumable` to find."""
        problem = self.write()
        self._kept.release(keep=self._file.unsaved)
        return problem

    def _new_file(self) -> folder.KeptFile:
        return folder.KeptFile.new(folder.kept_games_folder(), self._game.position.system.id)

    def _lock_own_file(self) -> None:
        held = self._kept.lock.is_locked
        locked = self._kept.try_to_lock()
        if self._file.autosave_path and not held and not (locked and self._is_own()):
            # The same game was resumed in two windows, and they now go separate ways.
            self._kept.release(keep=True)
            self._kept, self._file.autosave_path = self._new_file(), None
            locked = self._kept.try_to_lock()
        if not locked:
            # No one else can hold a new name, but old versions of filelock report it as held.
            self.path.with_suffix(".lock").unlink(missing_ok=True)
            raise OSError(errno.ENOLCK, "the folder takes no file locks")

    def _is_own(self) -> bool:
        """Whether the file holds nothing but what this game last read or wrote there."""
        try:
            return fingerprint(self.path.read_bytes()) == self._file.fingerprints.get(self.path)
        except FileNotFoundError:
            return True

    def _text(self) -> str:
        game = self._game
        position, home = game.position, self._file.home
        label = folder.Label(
            title=game.title[:200] or (home.stem if home else position.system.name),
            system=position.system.id,
            turn=position.turn,
            side=position.side,
            orders=len(game.log),
            home=str(home) if home else None,
            stamp=self._file.fingerprints.get(home) if home else None,
        )
        return folder.label_line(label) + self._file.text()
