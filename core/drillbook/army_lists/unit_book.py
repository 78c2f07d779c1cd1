"""The player's own figures for units, kept from one import to the next in a YAML file."""

import io
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import platformdirs

from drillbook.army_lists.reading import read_bytes
from drillbook.errors import InputError
from drillbook.model.schema import key_of
from drillbook.model.system import System
from drillbook.scenario import documents
from drillbook.scenario.schema import UnitEntry
from drillbook.scenario.storage import back_up, write_file
from drillbook.scenario.validation import Checker
from drillbook.words import suggest

Figures = dict[str, Any]

FILL_IN = "FILL IN"
"""Stands for a missing figure. No game takes it for one, so it is never played on."""

UNIT_KEYS = ("base", "files", "traits")
"""What the book keeps besides the keys of a game's profile."""

LEAVE_OUT = "leave-out"
"""A key that is true for an entry that is no unit, such as a heading that was taken for one."""

ALWAYS = "always"
"""A key that is true for a correction, which holds even where a list gives its own figure."""

_HEADING = """\
# Your unit book: each game's units by name, with the keys of its profile, base, files and traits.
# `drillbook import` uses them where a list has none, or with `always: true` in place of a list's.
"""


def stand_in_profile(rules: type[System]) -> Figures:
    """A sound profile, for checking a unit of which only some figures are known."""
    fields = rules.Profile.model_fields.values()
    defaults = {field.alias: field.default for field in fields if not field.is_required()}
    return {**defaults, **rules.troops.get("foot", {}).get("profile", {})}


class UnitBook:
    """One game's part of a unit book. A file that does not exist yet is an empty book."""

    def __init__(self, rules: type[System], path: Path | None = None) -> None:
        home = os.environ.get("DRILLBOOK_HOME") or platformdirs.user_data_dir("drillbook", False)
        self.rules, self.path = rules, (path or Path(home) / "units.yaml").expanduser()
        self._read()

    def __contains__(self, name: str) -> bool:
        return key_of(name) in self._units

    def figures(self, name: str) -> Figures:
        """What the book has for a unit. Raises `InputError`, with the line, if that is unsound."""
        checker = Checker(self._document, self.rules.measure)
        figures = self._check(self._units.get(key_of(name)) or {}, checker, (self.rules.id, name))
        checker.finish()
        return figures

    def checked(self, figures: Mapping[str, Any]) -> Figures:
        """Figures as the book would keep them. Raises `InputError` if any is unsound."""
        checker = Checker(documents.Document("", figures), self.rules.measure)
        sound = self._check(figures, checker, ())
        checker.finish()
        return sound

    def remember(self, units: Mapping[str, Mapping[str, Any]]) -> None:
        """Write some units' figures over those in the file. A figure of None is taken out.

        If that raises `OSError`, this object still has them.
        """
        self._read()
        old = self._document
        wanted = old.data or {}
        text = self._edited(old.text if old.data else old.text or _HEADING, units)
        self._update(wanted, units)
        self._index(wanted)
        if text is None or documents.parse(text.encode(), old.name).data != wanted:
            # The file is written more loosely than the comment-keeping writer can follow.
            if old.data:
                back_up(self.path)
            text = _HEADING + _dumped(wanted)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_file(self.path, text)
        self._read()

    def add_blanks(self, units: Mapping[str, Sequence[str]]) -> None:
        """List some figures that each unit lacks, for the player to fill in."""
        self.remember({name: dict.fromkeys(keys, FILL_IN) for name, keys in units.items()})

    def _read(self) -> None:
        raw = read_bytes(self.path) if self.path.exists() else b""
        self._document = document = documents.parse(raw, str(self.path))
        Checker(document).finish()
        games = {} if document.data is None else document.data
        if not isinstance(games, dict) or not all(
            isinstance(units, dict | None) for units in games.values()
        ):
            why = "this is not a unit book, which has each game's id and its units under that"
            raise InputError(document.fault((), why))
        self._index(games)

    def _index(self, games: Mapping[str, Any]) -> None:
        units = games.get(_spelling(games, self.rules.id)) or {}
        self._units = {key_of(name): figures for name, figures in units.items()}

    def _check(self, written: object, checker: Checker, where: documents.Where) -> Figures:
        if not isinstance(written, dict):
            checker.fault(where, "expected keys and values, such as {base: 25x25mm}")
            return {}
        blank = (None, "", FILL_IN)
        figures = {key_of(key): value for key, value in written.items() if value not in blank}
        if re.fullmatch(r"[\d\s.x×]+", str(figures.get("base", ""))):
            figures["base"] = f"{figures['base']}mm"
        own = {key: value for key, value in figures.items() if key in UNIT_KEYS}
        switches = (LEAVE_OUT, ALWAYS)
        profile = {key: value for key, value in figures.items() if key not in (*own, *switches)}
        for key in (key for key in switches if not isinstance(figures.get(key, False), bool)):
            checker.fault((*where, key), f"{key!r} is true or false")
        whole = stand_in_profile(self.rules) | profile
        if profile:
            checker.validate(self.rules.Profile, whole, where, (*UNIT_KEYS, *switches))
        unit = checker.validate(UnitEntry, {"name": "any", "side": "any", **own}, where)
        if unit and "traits" in figures:
            figures["traits"] = list(unit.traits)
            for trait in (trait for trait in unit.traits if trait not in self.rules.traits):
                checker.fault(
                    where, f"unknown trait {trait!r}: {suggest(trait, self.rules.traits)}"
                )
        return figures

    def _edited(self, text: str, units: Mapping[str, Mapping[str, Any]]) -> str | None:
        """The file's text with the figures changed and its comments kept, if that can be done."""
        from ruamel.yaml import YAML
        from ruamel.yaml.error import YAMLError

        try:
            games = YAML().load(text)
            preface = text.rstrip("\n") + "\n" if games is None else ""
            self._update(games := games or {}, units)
        except (YAMLError, AttributeError, TypeError):
            return None
        return preface + _dumped(games)

    def _update(self, games: Any, units: Mapping[str, Mapping[str, Any]]) -> None:
        from ruamel.yaml.comments import CommentedMap

        game = _spelling(games, self.rules.id)
        kept = games[game] = games.get(game) or {}
        spellings = {key_of(name): name for name in kept}
        for name, figures in units.items():
            spelling = spellings.setdefault(key_of(name), name)
            if not kept.get(spelling):
                kept[spelling] = CommentedMap()
                kept[spelling].fa.set_flow_style()
            for key, value in figures.items():
                if value is None:
                    kept[spelling].pop(_spelling(kept[spelling], key), None)
                else:
                    kept[spelling][_spelling(kept[spelling], key)] = value


def _spelling(mapping: Mapping[Any, Any], key: str) -> Any:
    """A key as the player wrote it, if it is there in any letter case."""
    return next((written for written in mapping if key_of(written) == key_of(key)), key)


def _dumped(games: object) -> str:
    from ruamel.yaml import YAML

    writer, text = YAML(), io.StringIO()
    writer.width = 1_000
    writer.representer.ignore_aliases = lambda _: True
    writer.dump(games, text)
    return text.getvalue()
