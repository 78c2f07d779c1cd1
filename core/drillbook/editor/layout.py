"""What some scenario data puts on the table, and everything that is wrong with it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from drillbook import limits
from drillbook.editor.data import (
    KINDS,
    Data,
    ItemRef,
    changed,
    round_point,
    rounded,
    side_of,
    sides_of,
)
from drillbook.editor.items import (
    EntryFault,
    FaultRecorder,
    ItemPart,
    TableItem,
    read_terrain,
    read_unit,
)
from drillbook.errors import InputError, PluginError
from drillbook.geometry.gaps import gap, overhang
from drillbook.geometry.lengths import convert, parse_size
from drillbook.geometry.poses import Point
from drillbook.geometry.shapes import Shape, bounds_of, box_round
from drillbook.model.pieces import Unit
from drillbook.model.position import Position, Table
from drillbook.model.system import System
from drillbook.referee import playing
from drillbook.referee.landing import landing
from drillbook.referee.playing import REFEREE
from drillbook.scenario.build_mission import make_mission
from drillbook.scenario.documents import Where
from drillbook.scenario.placing_by_tape import has_tape, measuring_order
from drillbook.scenario.schema import MissionEntry, Scenario
from drillbook.scenario.setup import blamed, system_with_options
from drillbook.words import fold


class LayoutFault(NamedTuple):
    """A fault: `where` it is in the data, the item that has it, and any `other` in its way."""

    message: str
    where: Where = ()
    ref: ItemRef | None = None
    other: ItemRef | None = None


class Layout:
    """A scenario's data, read into items. Entries unchanged since the `last` layout are reused."""

    def __init__(self, data: Data, rules: type[System], last: Layout | None = None) -> None:
        self.data, self.rules, self.sides = data, rules, sides_of(data)
        self._table_data = {key: value for key, value in data.items() if key not in KINDS}
        self._empty: Position
        self._faults: list[EntryFault]
        known: dict[ItemRef, TableItem] = {}
        if last and last._table_data == self._table_data:
            self._empty, self._faults, known = last._empty, last._faults, last.items
        else:
            self._empty, self._faults = _read_empty_table(self._table_data, rules)
        self.data = data = _without_tapes(data, self._empty)
        self.items: dict[ItemRef, TableItem] = {}
        for kind, read in zip(KINDS, (read_unit, read_terrain), strict=True):
            for n, entry in enumerate(data.get(kind) or ()):
                old = known.get(ref := ItemRef(kind, n))
                self.items[ref] = (
                    old if old and old.entry is entry else read(entry, ref, self._empty)
                )

    @cached_property
    def position(self) -> Position:
        """The table with all that is sound on it, though things may overlap."""
        items, sides = self.items.values(), {fold(side): side for side in self.sides}
        units = {
            fold(item.name): item.unit.changed(side=sides[side_of(item.entry)])
            for item in items
            if item.unit
        }
        terrain, mission = tuple(i.terrain for i in items if i.terrain), self._empty.mission
        zones = {sides.get(fold(side), side): zone for side, zone in mission.zones.items()}
        table = Table(self._empty.size, terrain, replace(mission, zones=zones))
        return replace(
            self._empty,
            units=tuple(units.values()),
            sides=tuple(self.sides),
            side=self.sides[0],
            _table=table,
        )

    @cached_property
    def problems(self) -> list[LayoutFault]:
        """Every fault that would stop the scenario from opening, but for those in its orders."""
        found = [LayoutFault(*fault) for fault in self._faults]
        named: dict[tuple[str, str], ItemRef] = {}
        for ref, item in self.items.items():
            for message, where in item.own_faults:
                told = message if item.name in message else f"{item.name}: {message}"
                found.append(LayoutFault(told, (*ref.where, *where), ref))
            if item.entry.get("name") is None:
                continue
            if (first := named.setdefault((ref.kind, fold(item.name)), ref)) != ref:
                noun = "units" if ref.kind == "units" else "pieces of terrain"
                twins = f"two {noun} are named {item.name!r}"
                found.append(LayoutFault(twins, (*ref.where, "name"), ref, first))
        if sum(item.models for item in self.items.values()) > limits.MODELS:
            found.append(LayoutFault(f"a scenario may have at most {limits.MODELS:,} models"))
        return [*found, *self._placement_faults()] or list(self._opening_faults())

    def _opening_faults(self) -> Iterator[LayoutFault]:
        """A system may find fault only as the first turn opens, with all its units in sight."""
        try:
            playing.start(self.position)
        except (InputError, PluginError) as error:
            n = blamed(str(error), self.names("units"))
            yield LayoutFault(str(error), ref=None if n is None else ItemRef("units", n))

    def _placement_faults(self) -> Iterator[LayoutFault]:
        position = self.position
        units = {item.name: ref for ref, item in self.items.items() if item.unit}
        refs = {id(item.terrain): ref for ref, item in self.items.items() if item.terrain}
        refs |= {id(unit): units[unit.name] for unit in position.units}
        for unit in position.units:
            for breach in landing(position, unit):
                ref, other = units[unit.name], refs.get(id(breach.obstacle))
                # Two units that overlap are one fault.
                if not (other and other.kind == "units" and other.n > ref.n):
                    message = breach.message.replace(" ends ", " stands ", 1)
                    told = message if unit.name in message else f"{unit.name}: {message}"
                    yield LayoutFault(told, ref.where, ref, other)

    def inches(self, length: float) -> float:
        """So many inches, in the table's measure."""
        return convert(length, "in", self._empty.measure)

    def has(self, ref: ItemRef) -> bool:
        """Whether there is such a thing."""
        item = self.items.get(ref.whole)
        return item is not None and (ref.part is None or ref.part < len(item.parts))

    def piece(self, ref: ItemRef) -> TableItem | ItemPart:
        """A thing or its part: its name, pose and ground."""
        item = self.items[ref.whole]
        return item if ref.part is None else item.parts[ref.part]

    def name(self, ref: ItemRef) -> str:
        """What to call a thing or its part."""
        whole = self.items[ref.whole].name
        return whole if ref.part is None else f"{self.piece(ref).name} of {whole}"

    def names(self, kind: str) -> list[str]:
        """The names of the units, or of the terrain."""
        return [item.name for ref, item in self.items.items() if ref.kind == kind]

    def army(self, side: str) -> list[TableItem]:
        """A side's units."""
        units = (item for ref, item in self.items.items() if ref.kind == "units")
        return [item for item in units if side_of(item.entry) == fold(side)]

    def is_north(self, side: str) -> bool:
        """Whether a side has the north edge: as the armies stand, or else if it goes second."""
        half = self._empty.size[1] / 2
        own, others = (
            [item.pose.y - half for each in sides for item in self.army(each)] or [0]
            for sides in ([side], [each for each in self.sides if each != side])
        )
        lead = fmean(own) - fmean(others)
        return lead > 0 if lead else side != self.sides[0]

    def at(self, point: Point, slack: float) -> ItemRef | None:
        """What is at a place or within `slack` of it: a unit first, and then the smallest."""
        dot = Shape.circle(point)

        def rank(ref: ItemRef) -> tuple[bool, float, float]:
            west, south, east, north = bounds_of(ground := self.items[ref].ground)
            return ref.kind != "units", gap(dot, ground), (east - west) * (north - south)

        near = [ref for ref, item in self.items.items() if gap(dot, item.ground, slack) <= slack]
        return min(near, key=rank, default=None)

    def part_at(self, ref: ItemRef, point: Point, slack: float) -> ItemRef | None:
        """The model or corner of a thing that is at a place."""
        gaps = [gap(Shape.circle(point), part.ground) for part in self.items[ref.whole].parts]
        return ref._replace(part=gaps.index(min(gaps))) if gaps and min(gaps) <= slack else None

    def free_shift(self, ground: Sequence[Shape], others: Sequence[Shape], clear: float) -> Point:
        """The least shift that puts some ground on the table and `clear` of others, or none."""
        west, south, east, north = bounds_of(ground)
        box = box_round(ground).points
        step = max(min(east - west, north - south) / 2 + clear / 2, clear)
        grid = [(x * step, y * step) for x in range(20, -21, -1) for y in range(-20, 21)]
        # Sideways is preferred, so that copies form a line.
        for dx, dy in sorted(grid, key=lambda shift: shift[0] ** 2 + (4 * shift[1]) ** 2):
            there = Shape.polygon([(x + dx, y + dy) for x, y in box])
            if not overhang(there, self._empty.size) and gap(there, others, clear) >= clear:
                return dx, dy
        return 0.0, 0.0


def _without_tapes(data: Data, empty_table: Position) -> Data:
    """The data with each sound `from` as `at` and `facing`, so that units move singly."""
    entries = list(data.get("units") or ())
    if not any(has_tape(entry, empty_table.system) for entry in entries):
        return data
    names = [str(entry.get("name")) for entry in entries]
    origins: dict[str, Unit | None] = dict.fromkeys(map(fold, names))
    for n in measuring_order(names, [entry.get("from") for entry in entries]):
        item = read_unit(entries[n], ItemRef("units", n), empty_table, origins)
        origins[fold(item.name)] = item.unit
        if item.unit and has_tape(entries[n], empty_table.system):
            place = {
                "from": None,
                "at": round_point(item.pose),
                "facing": rounded(item.pose.facing),
            }
            entries[n] = changed(entries[n], **place)
    return data | {"units": entries}


def _read_empty_table(table_data: Data, rules: type[System]) -> tuple[Position, list[EntryFault]]:
    """An empty table. A faulty size or option is as if it were left out."""
    system, scenario = rules(rules.Options()), None
    checker = FaultRecorder(system)
    with suppress(InputError):
        system = system_with_options(rules, table_data.get("options"), checker) or system
    with suppress(InputError):
        scenario, _faulty_keys = checker.validate_partly(Scenario, table_data, (), {"system": ""})
    size = (scenario and scenario.table) or parse_size(system.table, system.measure)
    size, written_mission = (size[0], size[-1]), scenario.mission if scenario else MissionEntry()
    table = Table(size, mission=make_mission(written_mission, (), size, system, checker))
    empty_table = Position(
        system=system,
        units=(),
        sides=(),
        side="",
        phase=rules.phases[0],
        _table=table,
        _referee=REFEREE,
    )
    return empty_table, list(dict.fromkeys(checker.own_faults))
