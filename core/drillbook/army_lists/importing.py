"""From one or two army lists to a scenario, with a note of everything assumed or skipped."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from drillbook.army_lists.build_units import BuiltUnit, UnitBuilder, UnitFigures, with_stand_ins
from drillbook.army_lists.deploying import TableHalf, deploy
from drillbook.army_lists.notes import Notes
from drillbook.army_lists.reading import Roster, read_roster
from drillbook.army_lists.unit_book import FILL_IN, UnitBook
from drillbook.errors import Fault, InputError
from drillbook.geometry.lengths import show
from drillbook.model.position import Position
from drillbook.model.schema import key_of
from drillbook.model.system import System
from drillbook.registry.catalogue import plugin_catalogue
from drillbook.saves.save_text import setting_of
from drillbook.scenario import documents
from drillbook.scenario.schema import FORMAT
from drillbook.scenario.setup import set_up
from drillbook.scenario.yaml_writer import WIDTH, scenario_text
from drillbook.words import counted, listed

SIDES = ("blue", "red")

Data = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Imported:
    """A scenario, and a sentence for each thing that was assumed or skipped in making it."""

    data: Data
    main_notes: tuple[str, ...]
    """Those that may change a ruling."""

    other_notes: tuple[str, ...]
    figures: tuple[UnitFigures, ...]

    @property
    def notes(self) -> tuple[str, ...]:
        return self.main_notes + self.other_notes

    @property
    def incomplete(self) -> list[UnitFigures]:
        """The units that lack a figure. While there are any, the scenario does not open."""
        return [each for each in self.figures if each.missing]

    @property
    def is_ready_to_deploy(self) -> bool:
        """Whether there are two armies, and the mission has a zone for each."""
        sides = {unit["side"] for unit in self.data["units"]}
        return len(sides) > 1 and sides <= set(_zones(self.data))

    @property
    def text(self) -> str:
        """The scenario as YAML, with the main notes above it and the others below."""
        head = ["Imported. These may change a ruling:" if self.main_notes else "Imported."]
        foot = "\n".join(["Also assumed or skipped:", *_bulleted(self.other_notes)])
        scenario = scenario_text(self.data, head + _bulleted(self.main_notes))
        return scenario + textwrap.indent(foot, "# ") + "\n"


def _bulleted(notes: Iterable[str]) -> list[str]:
    return [textwrap.fill(f"- {note}", WIDTH - 2, subsequent_indent="  ") for note in notes]


def reads_rosters(system: type[System]) -> bool:
    """Whether a system can map an army list."""
    return system.enlist is not System.enlist


def system_for_lists(id: str) -> type[System]:
    """A system by its id. Raises `InputError` unless it can read army lists."""
    rules = plugin_catalogue().get(id)
    if not reads_rosters(rules):
        able = [each.id for each in plugin_catalogue().everything()[0] if reads_rosters(each)]
        raise InputError(
            f"{rules.id} cannot read army lists; {listed(able) or 'none installed'} can"
        )
    return rules


def import_rosters(
    sources: Sequence[str | Path | Roster | None],
    system: str,
    table: str | None = None,
    terrain: documents.Source | None = None,
    book: UnitBook | None = None,
) -> Imported:
    """Deploy one or two lists: the first to the south as blue, and the second to the north as red.

    None leaves a side empty. `terrain` is a scenario whose table, terrain, options and mission are
    used. A side that has a zone in the mission is left to deploy. Raises `InputError`.
    """
    rules = system_for_lists(system)
    if len(sources) > len(SIDES) or not any(sources):
        raise InputError("give one army list, or one for each side")
    ground = _ground(rules, table, terrain)
    sides = _sides(ground)
    rosters = {
        side: _roster(each) for side, each in zip(sides, sources, strict=False) if each is not None
    }
    if absent := [side for side in _zones(ground) if side not in rosters]:
        # A scenario may have no zone for a side with no units.
        zones = {side: zone for side, zone in _zones(ground).items() if side in rosters}
        ground = ground | {"mission": _mission(ground) | {"zones": zones}}
    title = " against ".join(roster.name for roster in rosters.values())
    data: Data = {"format": FORMAT, "system": rules.id, "title": title} | ground
    position = set_up(documents.Document("--table", data), rules).position
    data.setdefault("table", "x".join(show(length) for length in position.size))
    armies = _Armies(position, data, book)
    for side, roster in rosters.items():
        armies.add(roster, side, north=side != sides[0])
    for side in absent:
        armies.notes.add(f"there is no list for {side}, so its zone is left out of the mission")
    set_up(documents.read(data | {"units": with_stand_ins(armies.units, rules)}), rules)
    if len(rosters) == 1:
        armies.notes.add("(there is no enemy: give a second list, or add the other side's units)")
    return armies.imported()


def import_army(
    source: str | Path | Roster,
    ground: Data,
    side: str,
    taken: Iterable[str],
    *,
    north: bool,
    book: UnitBook | None = None,
) -> Imported:
    """Deploy one list on a scenario with no units, under names other than those `taken`."""
    armies = _Armies(set_up(documents.read(ground)).position, ground, book, taken)
    armies.add(_roster(source), side, north=north)
    return armies.imported()


def _roster(source: str | Path | Roster) -> Roster:
    return source if isinstance(source, Roster) else read_roster(source)


def _ground(rules: type[System], table: str | None, terrain: documents.Source | None) -> Data:
    ground: Data = {}
    if terrain is not None:
        setup = set_up(documents.read(terrain))
        if (id := setup.position.system.id) != rules.id:
            raise InputError(setup.document.fault(("system",), f"this is for {id}, not {rules.id}"))
        given = setting_of(setup.document)
        keys = ("table", "options", "mission", "terrain")
        ground = {key: given[key] for key in keys if given.get(key)}
    return ground | ({"table": table} if table else {})


def _mission(ground: Data) -> Data:
    return {key_of(key): value for key, value in (ground.get("mission") or {}).items()}


def _zones(ground: Data) -> Data:
    """The mission's deployment zones, by side."""
    return _mission(ground).get("zones") or {}


def _sides(ground: Data) -> list[str]:
    """The sides of the first list and the second: blue and red, unless the mission has others."""
    zones = _zones(ground)
    return list(SIDES if set(zones) <= set(SIDES) else dict.fromkeys([*zones, *SIDES]))


class _Armies:
    """The armies set out so far on one table."""

    def __init__(
        self, position: Position, ground: Data, book: UnitBook | None, taken: Iterable[str] = ()
    ) -> None:
        self.position, self.ground = position, ground
        self.notes = Notes()
        self.builder = UnitBuilder(ground, book, self.notes, taken)
        self.units: list[Data] = []
        self.figures: dict[str, UnitFigures] = {}

    def add(self, roster: Roster, side: str, *, north: bool) -> None:
        for note in roster.notes:
            self.notes.add(note)
        built = [unit for each in roster.selections for unit in self.builder.build(each)]
        self._check_game(roster, built)
        if side in _zones(self.ground):
            places: list[Data] = [{} for _ in built]
            where = "to deploy"
        else:
            places, where = self._set_out(roster, built, north=north)
        game = f", a list for {roster.game}," if roster.game else ""
        self.notes.add(
            f"({roster.name}{game} is read as {self.position.system.name}. It is {side}, with"
            f" {counted(len(built), 'unit')} {where})"
        )
        for unit, place in zip(built, places, strict=True):
            self.units.append({"name": unit.entry["name"], "side": side} | place | unit.entry)
            self.figures |= {each.name: each for each in unit.figures}

    def _set_out(
        self, roster: Roster, built: Sequence[BuiltUnit], *, north: bool
    ) -> tuple[list[Data], str]:
        """Each unit's `at` and `facing` in lines in its half of the table, and that in words."""
        deployed = deploy(TableHalf(self.position, north), [unit.extent for unit in built])
        if not deployed:
            size = " by ".join(map(self.position.show, self.position.size))
            why = f"the army does not fit in its half of a table {size}: choose a larger table"
            raise InputError(Fault(why, roster.file))
        places, front = deployed
        facing = {"facing": 180} if north else {}
        edge = "north" if north else "south"
        return (
            [{"at": [round(x, 2), round(y, 2)]} | facing for x, y in places],
            f"in lines up to {self.position.show(front)} from the {edge} edge",
        )

    def imported(self) -> Imported:
        main, other = self.notes.sentences()
        if lacking := [name for name, each in self.figures.items() if each.missing]:
            why = f"Figures are missing, and it cannot be played until each {FILL_IN} is replaced"
            main.insert(0, f"{why}: {', '.join(lacking)}.")
        data = self.ground | {"units": self.units}
        return Imported(data, tuple(main), tuple(other), tuple(self.figures.values()))

    def _check_game(self, roster: Roster, built: Sequence[BuiltUnit]) -> None:
        """Refuse a list with no units, or one whose figures only another game can read."""
        if any(unit.listed_figures for unit in built):
            return
        system = self.position.system
        others = [
            rules.id
            for rules in plugin_catalogue().everything()[0]
            if rules.id != system.id and _finds_figures(rules, roster)
        ]
        if others or not built:
            game = f", for {roster.game}," if roster.game else ""
            why = f"the list{game} has no unit for {system.name}"
            causes = [f"it can be read as {listed(others, 'or')}"] if others else []
            causes = causes or self.notes.sentences()[0][:10]
            raise InputError(*(Fault(each, roster.file) for each in (why, *causes)))


def _finds_figures(rules: type[System], roster: Roster) -> bool:
    profiled = [each for each in roster.selections if any(part.profiles for part in each.walk())]
    if not profiled or not reads_rosters(rules):
        return False
    builder = UnitBuilder({"system": rules.id}, None, Notes())
    return any(unit.listed_figures for each in profiled for unit in builder.build(each))
