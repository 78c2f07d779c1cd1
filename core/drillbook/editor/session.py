"""A scenario being set up: its history, its file, and the game that it makes."""

from __future__ import annotations

import errno
import json
import os
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from drillbook.editor.data import KINDS, Data, Edit, ItemRef, put, without_orders
from drillbook.editor.layout import Layout
from drillbook.errors import InputError, PluginError
from drillbook.game import Game, open_document
from drillbook.model.system import System, system_of
from drillbook.saves import safe_save
from drillbook.scenario import documents
from drillbook.scenario.documents import Document
from drillbook.scenario.schema import FORMAT, order_list
from drillbook.scenario.setup import set_up
from drillbook.scenario.yaml_rewriter import normalised, rewritten
from drillbook.scenario.yaml_writer import WIDTH


class Revision(NamedTuple):
    """One version of the scenario, and what was `done` to make it. `notes` are from imports."""

    data: Data
    ref: ItemRef | None = None
    done: str = ""
    notes: tuple[str, ...] = ()


class EditSession:
    """Opens any document that names an installed system, however faulty the rest of it is."""

    def __init__(self, document: Document, *, saved: bool = True) -> None:
        data = normalised(document.data)
        if document.faults or not _is_editable(data):
            set_up(document)
        named = {key: data[key] for key in ("format", "system") if key in data}
        try:
            self.rules = type(system_of(set_up(Document(document.name, named)).position))
        except InputError:
            set_up(document)
            raise
        self.document, self.layout = document, Layout(data, self.rules)
        self.home = document.path if document.stamp else None
        self._revisions, self._at = [Revision(data)], 0
        self._saved: Data | None = data if saved else None
        self._written: dict[Path, str] = {}

    @classmethod
    def empty(cls, rules: type[System]) -> EditSession:
        """A bare table."""
        return cls(documents.read({"format": FORMAT, "system": rules.id}))

    @property
    def revision(self) -> Revision:
        """The current version of the scenario."""
        return self._revisions[self._at]

    @property
    def unsaved(self) -> bool:
        """Whether it has changed since it was opened or saved."""
        return self.revision.data != self._saved

    @property
    def orders(self) -> int:
        """How many orders the scenario has."""
        orders = order_list(self.revision.data.get("orders"))
        return len(orders) if isinstance(orders, list) else 0

    def apply(
        self, edit: Edit, done: str, notes: Sequence[str] = (), *, since: Revision | None = None
    ) -> None:
        """Make a change. Whatever was done `since` an earlier step is replaced, as in a drag."""
        if since is not None and self._at and self._revisions[self._at - 1] is since:
            self._at -= 1
            del self._revisions[self._at + 1 :]
        if edit.data != self.revision.data:
            # A save's digest and record are of a table that is no longer this one.
            data = put(put(edit.data, ("digest",), None), ("record",), None)
            revision = Revision(data, edit.ref, done, (*self.revision.notes, *notes))
            self._revisions[self._at + 1 :] = [revision]
            self._at += 1
        self._lay_out()

    def drop_orders(self) -> None:
        self.apply(Edit(without_orders(self.revision.data)), "dropping the orders")

    def undo(self) -> Revision | None:
        """Take back the last change, and return it. None if there is none."""
        if not self._at:
            return None
        self._at -= 1
        self._lay_out()
        return self._revisions[self._at + 1]

    def redo(self) -> Revision | None:
        """Make again the change last taken back, and return it. None if there is none."""
        if self._at + 1 == len(self._revisions):
            return None
        self._at += 1
        self._lay_out()
        return self.revision

    def _lay_out(self) -> None:
        self.layout = Layout(self.revision.data, self.rules, self.layout)

    def text(self) -> str:
        """The scenario as YAML, with the comments that it came with and its imports' notes."""
        notes = [
            textwrap.fill(note, WIDTH, initial_indent="# - ", subsequent_indent="#   ")
            for note in self.revision.notes
        ]
        head = ["# Imported. What was assumed or skipped:", *notes] if notes else []
        return "\n".join([*head, rewritten(self.document, self.revision.data)])

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Write it, faults and all. Raises `FileExistsError` for a file that it did not write.

        That includes the one that it was opened from. `overwrite` leaves a `.bak` copy.
        """
        target, text = Path(os.path.realpath(path)), self.text()
        # JSON has no comments, so a file that is YAML under that name stays YAML.
        if target.suffix.lower() == ".json" and not (
            target == self.document.path and self.document.composed
        ):
            text = json.dumps(self.revision.data, indent=2, ensure_ascii=False) + "\n"
        try:
            self._written[target] = safe_save.store(
                target, text, self._written, overwrite=overwrite
            )
        except FileExistsError:
            why = (
                "has been changed since you saved it"
                if target in self._written
                else "already exists"
            )
            raise FileExistsError(errno.EEXIST, f"{target.name} {why}") from None
        self.home, self._saved = target, self.revision.data

    def game(self) -> Game:
        """The game that it makes, with any orders played. Raises `InputError`."""
        raw = self.text().encode()
        return open_document(documents.parse(raw, self.home.name if self.home else "scenario"))

    def why_unplayable(self) -> str:
        """The first thing that would stop it from opening as a game, if there is one."""
        try:
            self.game()
        except InputError as error:
            return error.faults[0].message
        except PluginError as error:
            return str(error)
        return ""


def _is_editable(data: object) -> bool:
    """Whether its units and terrain are at least lists of entries."""
    if not isinstance(data, dict):
        return False
    lists = [data[kind] for kind in KINDS if data.get(kind) is not None]
    return all(isinstance(each, list) and all(isinstance(e, dict) for e in each) for each in lists)
