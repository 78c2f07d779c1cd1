"""From one or two army lists to a scenario, with a note of everything assumed or skipped."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import Any

from drillbook import limits
from drillbook.army_lists.deploying import Field, deploy
from drillbook.army_lists.reading import Roster, read_roster
from drillbook.errors import Fault, InputError
from drillbook.geometry.lengths import show
from drillbook.geometry.shapes import Bounds, bounds_of
from drillbook.model.position import Position
from drillbook.model.selection import Selection
from drillbook.model.system import System, system_of
from drillbook.referee.playing import refereeing
from drillbook.registry.catalogue import plugin_catalogue
from drillbook.saves.save_text import setting_of
from drillbook.scenario import documents
from drillbook.scenario.schema import FORMAT
from drillbook.scenario.setup import set_up
from drillbook.scenario.yaml_writer import WIDTH, scenario_text
from drillbook.words import counted, fold, listed

SIDES = ("blue", "red")

_LONGEST_NAME = 60
_FAR = 100_000
_TOO_LARGE = f"a scenario may have at most {limits.UNITS:,} units and {limits.MODELS:,} models"
Data = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Imported:
    """A scenario, and a sentence for each thing that was assumed or skipped in making it."""

    data: Data
    notes: tuple[str, ...]

    @property
    def text(self) -> str:
        """The scenario as YAML, under its notes."""
        wrapped = (
            textwrap.fill(f"- {note}", WIDTH - 2, subsequent_indent="  ") for note in self.notes
        )
        return scenario_text(self.data, ["Imported. What was assumed or skipped:", *wrapped])


def reads_rosters(system: type[System]) -> bool:
    """Whether a system can map an army list."""
    return system.enlist is not System.enlist


def import_rosters(
    sources: Sequence[str | Path | Roster | None],
    system: str,
    table: str | None = None,
    terrain: documents.Source | None = None,
) -> Imported:
    """Deploy one or two lists: the first to the south as blue, and the second to the north as red.

    None leaves a side empty. `terrain` is a scenario whose table, terrain and options are used.
    Raises `InputError`.
    """
    rules = plugin_catalogue().get(system)
    if not reads_rosters(rules):
        able = [each.id for each in plugin_catalogue().everything()[0] if reads_rosters(each)]
        raise InputError(
            f"{rules.id} cannot read army lists; {listed(able) or 'none installed'} can"
        )
    if len(sources) > len(SIDES) or not any(sources):
        raise InputError("give one army list, or one for each side")
    rosters = {
        side: each if isinstance(each, Roster) else read_roster(each)
        for side, each in zip(SIDES, sources, strict=False)
        if each is not None
    }
    data: Data = {"format": FORMAT, "system": rules.id}
    data["title"] = " against ".join(roster.name for roster in rosters.values())
    data |= _ground(rules, table, terrain)
    muster = _Muster(set_up(documents.Document("--table", data), rules).position, data)
    data.setdefault("table", "x".join(show(length) for length in muster.position.size))
    data["units"] = [
        unit
        for side, roster in rosters.items()
        for unit in muster.army(roster, side, north=side != SIDES[0])
    ]
    set_up(documents.read(data), rules)
    if len(rosters) == 1:
        muster.notes.append("There is no enemy: give a second list, or add the other side's units.")
    return Imported(data, tuple(muster.notes))


def import_army(
    source: str | Path, ground: Data, side: str, taken: Iterable[str], *, north: bool
) -> Imported:
    """Deploy one list on a scenario with no units, under names other than those `taken`."""
    muster = _Muster(set_up(documents.read(ground)).position, ground)
    muster.names.update(map(fold, taken))
    units = muster.army(read_roster(source), side, north=north)
    return Imported(ground | {"units": units}, tuple(muster.notes))


def _sentence(note: str, names: Sequence[str]) -> str:
    """A note once, with every unit that it is about."""
    return f"{note[:1].upper()}{note[1:]}: {', '.join(dict.fromkeys(names))}."


def _ground(rules: type[System], table: str | None, terrain: documents.Source | None) -> Data:
    ground: Data = {}
    if terrain is not None:
        setup = set_up(documents.read(terrain))
        if (id := setup.position.system.id) != rules.id:
            raise InputError(setup.document.fault(("system",), f"this is for {id}, not {rules.id}"))
        given = setting_of(setup.document)
        ground = {key: given[key] for key in ("table", "options", "terrain") if given.get(key)}
    return ground | ({"table": table} if table else {})


class _Muster:
    """The armies being set out on one table."""

    def __init__(self, position: Position, data: Data) -> None:
        self.position = position
        self.bare = {key: data[key] for key in ("system", "options") if key in data}
        self.notes: list[str] = []
        self.names: set[str] = set()
        self.models = 0

    def army(self, roster: Roster, side: str, *, north: bool) -> list[Data]:
        said: dict[str, list[str]] = {}
        mustered = [pair for each in roster.selections for pair in self._units(each, side, said)]
        notes = [_sentence(note, names) for note, names in said.items()]
        name = self.position.system.name
        if not mustered:
            why = f"the list{f', for {roster.game},' if roster.game else ''} has no unit for {name}"
            raise InputError(*(Fault(each, roster.file) for each in (why, *notes[:10])))
        field = Field(self.position, north)
        if not (deployed := deploy(field, [extent for _, extent in mustered])):
            size = " by ".join(map(self.position.show, self.position.size))
            why = f"the army does not fit in its half of a table {size}: choose a larger table"
            raise InputError(Fault(why, roster.file))
        game = f", a list for {roster.game}," if roster.game else ""
        self.notes += [
            f"{roster.name}{game} is read as {name}. It is {side}, with"
            f" {counted(len(mustered), 'unit')} in lines up to {self.position.show(deployed[1])}"
            f" from the {'north' if field.north else 'south'} edge.",
            *notes,
        ]
        facing = {"facing": 180} if field.north else {}
        return [
            {"name": unit["name"], "side": side, "at": [round(x, 2), round(y, 2)]} | facing | unit
            for (unit, _), (x, y) in zip(mustered, deployed[0], strict=True)
        ]

    def _units(
        self, selection: Selection, side: str, said: dict[str, list[str]]
    ) -> Iterator[tuple[Data, Bounds]]:
        """A selection's units with their extents. A sentence is about the unit after it."""
        pending: list[str] = []
        about: list[str] = []
        for each in self._enlisted(selection):
            if isinstance(each, str):
                pending.append(each)
                continue
            unit = {**each, "name": self._unique(str(each.get("name") or selection.name))}
            try:
                extent = self._extent(unit | {"side": side}, pending)
            except InputError as error:
                pending = [f"skipped, since {listed(fault.message for fault in error.faults)}"]
            else:
                yield unit, extent
            about.append(unit["name"])
            for note in pending:
                said.setdefault(note, []).append(unit["name"])
            pending = []
            self._check_size()
        for note in pending or ([] if about else ["skipped, since it is not a unit"]):
            said.setdefault(note, []).append(selection.name)

    def _enlisted(self, selection: Selection) -> Iterator[Mapping[str, Any] | str]:
        if any(each.kind != "upgrade" for each in selection.walk()):
            with refereeing(self.position, f"reading {selection.name!r} in the army list"):
                found = list(islice(self.position.system.enlist(selection), limits.SELECTIONS))
            if len(found) == limits.SELECTIONS:
                raise InputError(_TOO_LARGE)
            yield from found

    def _check_size(self) -> None:
        if len(self.names) > limits.UNITS or self.models > limits.MODELS:
            raise InputError(_TOO_LARGE)

    def _unique(self, written: str) -> str:
        stem = written[:_LONGEST_NAME].strip()
        names = (stem if n == 1 else f"{stem} {n}" for n in count(1))
        name = next(name for name in names if fold(name) not in self.names)
        self.names.add(fold(name))
        return name

    def _extent(self, entry: Data, notes: list[str]) -> Bounds:
        """The box round a unit, found by setting it up alone."""
        alone = self.bare | {"table": 2 * _FAR, "units": [entry | {"at": [_FAR, _FAR]}]}
        (unit,) = set_up(documents.read(alone), type(system_of(self.position))).position.units
        self.models += unit.size
        if "base" not in entry:
            notes.append(f"the list gives no base, so it is {self.position.system.base}")
        if unit.ranked and unit.size > 1:
            notes.append("a list gives no formation, so its width in files is a guess")
        west, south, east, north = bounds_of(unit.ground)
        return west - _FAR, south - _FAR, east - _FAR, north - _FAR
