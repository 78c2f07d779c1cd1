"""From a document to the position that it sets out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from drillbook import limits
from drillbook.errors import Fault, InputError, PluginError
from drillbook.geometry.lengths import parse_size, show
from drillbook.model.dice import Dice
from drillbook.model.pieces import Terrain, Unit
from drillbook.model.position import Position, Table
from drillbook.model.schema import key_of
from drillbook.model.settings import grid_of
from drillbook.model.system import System
from drillbook.referee.landing import landing
from drillbook.referee.playing import REFEREE, refereeing
from drillbook.registry.catalogue import plugin_catalogue
from drillbook.scenario.build_mission import make_mission
from drillbook.scenario.build_terrain import make_terrain
from drillbook.scenario.build_units import make_unit
from drillbook.scenario.documents import Document
from drillbook.scenario.placing_by_tape import measuring_order
from drillbook.scenario.schema import SAVE_FORMAT, Scenario, TerrainEntry, UnitEntry
from drillbook.scenario.validation import Checker
from drillbook.words import fold

_WIDEST_LIKELY_BASE = 15
_LONGEST_TABLE_IN_FEET = 12


@dataclass(frozen=True, slots=True)
class Setup:
    """A scenario, where it came from, and its position before the first turn opens."""

    document: Document
    scenario: Scenario
    position: Position

    def opening_fault(self, error: InputError) -> Fault:
        """Why the first turn cannot open, at the line of the unit to blame, or of the dice."""
        n = blamed(str(error), [unit.name for unit in self.position.units])
        return self.document.fault(("dice",) if n is None else ("units", n), str(error))


def blamed(message: str, names: Sequence[str]) -> int | None:
    """The index of the longest of some names that a message starts with."""
    found = (n for n, name in enumerate(names) if message.startswith((f"{name} ", f"{name}:")))
    return max(found, key=lambda n: len(names[n]), default=None)


def set_up(document: Document, system: type[System] | None = None) -> Setup:
    """Check a document and set out its table. `system` is used instead of the one that it names."""
    if not isinstance(document.data, dict):
        what = "the file is empty" if document.data is None else "this is not a scenario"
        raise InputError(document.fault((), f"{what}: it needs 'system' and 'units'"))
    if isinstance(document.get("roster"), dict):
        raise InputError(document.fault((), "this is an army list: use `drillbook import`"))
    _check_format(document)
    checker = Checker(document)
    rules = _system(document, system, checker)
    # Units and terrain are checked one at a time, so that a fault in one hides none in another.
    lists = {
        key: each for key in ("terrain", "units") if isinstance(each := document.get(key), list)
    }
    rest = {key: value for key, value in document.data.items() if key_of(key) not in lists}
    scenario, faulty_keys = checker.validate_partly(Scenario, rest, (), {"system": ""})
    pieces, entries = _terrain_entries(lists, checker), _unit_entries(lists, checker)
    if rules is None or scenario is None:
        checker.finish()
    assert rules is not None
    assert scenario is not None
    size = scenario.table or parse_size(rules.table, rules.measure)
    size, named = (size[0], size[-1]), [entry.side for entry, _ in entries.values()]
    mission = make_mission(scenario.mission, list(dict.fromkeys(named)), size, rules, checker)
    if "mission" in faulty_keys or len(mission.zones) < len(scenario.mission.zones):
        # Without its zone, every unit that waits to deploy would be at fault too.
        checker.finish()
    table = Table(size, _terrain(pieces, rules, checker), mission)
    units = _units(entries, rules, table, checker)
    sides = tuple(dict.fromkeys(unit.side for unit in units.values())) or ("nobody",)
    position = Position(
        system=rules,
        units=tuple(units.values()),
        sides=sides,
        side=sides[0],
        phase=rules.phases[0],
        _table=table,
        _referee=REFEREE,
        _dice=Dice(scenario.seed, tuple(scenario.dice)),
    )
    _check_places(
        position, units, checker, edges=not get_close_matches("table", faulty_keys, 1, 0.75)
    )
    checker.finish()
    whole = {"terrain": list(pieces.values()), "units": [each for each, _ in entries.values()]}
    return Setup(document, scenario.model_copy(update=whole), position)


def _check_format(document: Document) -> None:
    try:
        version = float(document.get("format"))
    except (TypeError, ValueError, OverflowError):
        return
    if version > SAVE_FORMAT:
        message = f"this is format {version:g}, and this Drillbook reads {SAVE_FORMAT}: upgrade it"
        raise InputError(document.fault(("format",), message))


def _system(document: Document, chosen: type[System] | None, checker: Checker) -> System | None:
    if chosen is None:
        if not isinstance(id := document.get("system"), str | int | float):
            return None
        try:
            known = {key_of(each): each for each in plugin_catalogue().ids()}
            chosen = plugin_catalogue().get(known.get(key_of(id), str(id)))
        except (InputError, PluginError) as error:
            checker.fault(("system",), str(error))
            return None
    return system_with_options(chosen, document.get("options"), checker)


def system_with_options(chosen: type[System], written: object, checker: Checker) -> System | None:
    """A game under its sound options. The checker is given its measure and its grid."""
    checker.measure = chosen.measure
    options, _ = checker.validate_partly(
        chosen.Options, written if isinstance(written, dict) else {}, ("options",), {}
    )
    if options is None:
        return None
    system = chosen(options)
    if system.measure != checker.measure:
        # An option has set the measure in which the other options are written.
        checker.measure = system.measure
        system = chosen(
            checker.validate_partly(chosen.Options, written, ("options",), {})[0] or options
        )
    checker.grid = grid_of(system)
    return system


def _terrain_entries(lists: Mapping[str, list[Any]], checker: Checker) -> dict[int, TerrainEntry]:
    entries = (
        (n, checker.validate(TerrainEntry, data, ("terrain", n)))
        for n, data in enumerate(lists.get("terrain", ()))
    )
    return {n: entry for n, entry in entries if entry is not None}


def _unit_entries(
    lists: Mapping[str, list[Any]], checker: Checker
) -> dict[int, tuple[UnitEntry, set[str]]]:
    """Each unit without its faulty keys, and which those are."""
    entries: dict[int, tuple[UnitEntry, set[str]]] = {}
    total = 0
    for n, data in enumerate(lists.get("units", ())):
        placeholders = {"name": f"unit {n + 1}", "side": "nobody"}
        entry, faulty_keys = checker.validate_partly(UnitEntry, data, ("units", n), placeholders)
        if entry is None:
            continue
        entries[n] = entry, faulty_keys
        total += len(entry.models) if isinstance(entry.models, list) else entry.models
        if total > limits.MODELS:
            checker.fault(("units", n), f"a scenario may have at most {limits.MODELS:,} models")
            checker.finish()
    return entries


def _terrain(
    entries: Mapping[int, TerrainEntry], system: System, checker: Checker
) -> tuple[Terrain, ...]:
    pieces: list[Terrain] = []
    names: set[str] = set()
    given = {fold(entry.name) for entry in entries.values() if entry.name}
    for n, entry in entries.items():
        name = entry.name or f"{key_of(entry.kind)} {n + 1}"
        while not entry.name and fold(name) in given:
            name += "'"
        if fold(name) in names:
            checker.fault(("terrain", n, "name"), f"two pieces of terrain are named {name!r}")
        names.add(fold(name))
        if piece := make_terrain(entry, name, system, checker, ("terrain", n)):
            pieces.append(piece)
    return tuple(pieces)


def _units(
    entries: Mapping[int, tuple[UnitEntry, set[str]]],
    system: System,
    table: Table,
    checker: Checker,
) -> dict[int, Unit]:
    firsts: dict[str, int] = {}
    sides: dict[str, str] = {}
    for n, (entry, _) in entries.items():
        if firsts.setdefault(fold(entry.name), n) != n:
            checker.fault(("units", n, "name"), f"two units are named {entry.name!r}")
        sides.setdefault(fold(entry.side), entry.side)
    made: dict[str, Unit | None] = dict.fromkeys(firsts)
    numbers, written = list(entries), [entry for entry, _ in entries.values()]
    tapes = [(entry.model_extra or {}).get("from") for entry in written]
    for index in measuring_order([entry.name for entry in written], tapes):
        entry, faulty_keys = entries[n := numbers[index]]
        unit = make_unit(entry, system, table, checker, ("units", n), faulty_keys, made)
        if unit and firsts[fold(entry.name)] == n:
            side = sides.setdefault(fold(unit.side), unit.side)
            made[fold(entry.name)] = unit.changed(side=side)
    return {firsts[name]: unit for name, unit in made.items() if unit}


def _check_places(
    position: Position, units: Mapping[int, Unit], checker: Checker, *, edges: bool
) -> None:
    """Without `edges` the table's size is in doubt, so no unit is said to be off it."""
    numbers = {id(unit): n for n, unit in units.items()}
    with refereeing(position, "setting up"):
        for n, unit in units.items():
            for breach in landing(position, unit):
                # Two units that overlap are one fault, which is put down to the later.
                if numbers.get(id(breach.obstacle), -1) > n:
                    continue
                if edges or breach.rule.id != "table-edge":
                    message = breach.message.replace(" ends ", " stands ", 1)
                    checker.fault(
                        ("units", n), message + _measure_hint(position, unit, breach.rule.id)
                    )


def _measure_hint(position: Position, unit: Unit, rule: str) -> str:
    """A size with its measure left off is often why a unit does not fit."""
    small = max(position.size) <= _LONGEST_TABLE_IN_FEET and not grid_of(position.system)
    if small and rule == "table-edge":
        size = "x".join(map(show, position.size))
        return f". The table is {size} {position.measure}: if you mean feet, write `{size}ft`"
    width = unit.models[0].base.width
    if width < _WIDEST_LIKELY_BASE:
        return ""
    return f". Its bases are {position.show(width)} wide: if you mean millimetres, write `mm`"
