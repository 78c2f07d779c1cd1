"""The file behind a game: what it said when it was opened, and what a save of it now would say."""

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from drillbook.errors import InputError
from drillbook.referee.history import History
from drillbook.saves import safe_save
from drillbook.saves.replay import replay
from drillbook.saves.save_text import Entry, Record, Seal, Template, json_text
from drillbook.scenario.reports import digest
from drillbook.scenario.setup import Setup


class SaveFile:
    """A scenario or save, opened by playing its orders into a `history`."""

    def __init__(self, setup: Setup) -> None:
        self.document, self.scenario = setup.document, setup.scenario
        try:
            self.history = History(setup.position)
        except InputError as error:
            raise InputError(setup.opening_fault(error)) from error
        self.rulings, self.warnings = replay(setup, self.history)
        """The ruling on each order in the file, refused or not, and what was amiss with any."""
        self.home = self.document.path if self.document.stamp else None
        """The user's own file for this game, if it has one."""
        self.fingerprints = {self.home: self.document.stamp} if self.home else {}
        """Each file as this game last read or wrote it."""
        self.autosave_path: Path | None = None
        self.saved: Seal | None = self._record().seal

    @property
    def unsaved(self) -> bool:
        """Whether the game has changed since it was opened or saved."""
        return self._record().seal != self.saved

    def text(self) -> str:
        """The game as it now stands, in YAML."""
        return self._template.text(self._record())

    def save(self, path: str | Path, *, overwrite: bool) -> None:
        target, record = Path(os.path.realpath(Path(path).expanduser())), self._record()
        as_json = target.suffix.lower() == ".json"
        # JSON has no comments, so a file that is YAML under that name stays YAML.
        if as_json and not (target == self.document.path and self.document.composed):
            text = json_text(self.document, record)
        else:
            text = self._template.text(record)
        seen = self.fingerprints
        seen[target] = safe_save.store(target, text, seen, overwrite=overwrite)
        self.home, self.saved = target, record.seal

    @cached_property
    def _template(self) -> Template:
        return Template(self.document)

    def _record(self) -> Record:
        history = self.history
        return Record(list(self._entries()), history.dice_known(), digest(history.position))

    def _entries(self) -> Iterator[Entry]:
        """The file's own orders, as far as they still stand, and then those played since."""
        scenario, log = self.scenario, self.history.log
        seal, kept, standing = Seal.read(scenario.digest), 0, True
        for n, written in enumerate(scenario.orders):
            ruling = self.rulings[n] if n < len(self.rulings) else None
            if ruling is None or ruling.legal:
                standing = standing and kept < len(log) and log[kept] is ruling
            if ruling is None or not standing:
                yield Entry(None, why="" if seal and n < seal.length else "taken back")
            elif ruling.legal:
                kept += 1
                same = ruling.order == written.order.strip() and written.refused is None
                yield Entry(written.order, True) if same else Entry(ruling.explicit, why="was")
            else:
                yield Entry(written.order, True) if written.refused else Entry(None, why="refused")
        yield from (Entry(ruling.explicit) for ruling in log[kept:])
