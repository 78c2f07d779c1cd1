"""Making units from a scenario's entries."""

import math
from collections.abc import Collection, Iterable, Sequence

from drillbook.geometry.grids import snapped
from drillbook.geometry.lengths import convert
from drillbook.geometry.poses import Point, Pose, bearing
from drillbook.geometry.shapes import Base, bounds_of, middle_of, parse_base
from drillbook.model.block import Block, slots_for
from drillbook.model.mission import TO_DEPLOY
from drillbook.model.piece_data import ModelData
from drillbook.model.pieces import LEADER, OFF_TABLE, Model, Unit
from drillbook.model.position import Table
from drillbook.model.schema import key_of
from drillbook.model.settings import grid_of
from drillbook.model.squad import Squad
from drillbook.model.system import System
from drillbook.scenario.documents import Where
from drillbook.scenario.placing_by_tape import Origins, front_by_tape, has_tape, with_front_at
from drillbook.scenario.schema import ModelEntry, UnitEntry
from drillbook.scenario.validation import Checker, keys_at
from drillbook.words import fold, suggest

_MODEL_GAP_INCHES = 0.5
_USUAL_FILES = 5


def make_unit(
    entry: UnitEntry,
    system: System,
    table: Table,
    checker: Checker,
    where: Where,
    faulty_keys: Collection[str],
    origins: Origins,
) -> Unit | None:
    """A unit, or None once its faults are noted. `faulty_keys` are keys already found faulty."""
    if not has_tape(entry.model_extra or {}, system):
        entry = _waiting_in_its_zone(entry, table)
    _check_known(entry.traits, system.traits, "trait", checker, (*where, "traits"))
    before = len(checker.faults)
    extras, profile = _extras(entry, system, checker, where), None
    misplaced = extras is None and not entry.profile
    if "profile" not in faulty_keys and not misplaced:
        profile = checker.validate(system.Profile, entry.profile, (*where, "profile"))
    if profile is None:
        return None
    ranked = system.ranked(profile)
    base = entry.base or parse_base(system.base, system.measure)
    listed = entry.models if isinstance(entry.models, list) else None
    count = len(entry.models) if isinstance(entry.models, list) else entry.models
    entries = listed or [ModelEntry(role=LEADER), *[ModelEntry()] * (count - 1)]
    models = [
        _model(each, n, entry, base, profile, system, checker, (*where, "models", n))
        for n, each in enumerate(entries)
    ]
    _check_models(entry, entries, models, ranked, checker, where)
    if faulty_keys or len(checker.faults) > before:
        return None
    front = None
    if has_tape(entry.model_extra or {}, system):
        if (front := front_by_tape(entry, origins, checker, (*where, "from"))) is None:
            return None
        entry = entry.model_copy(update={"at": front.at, "facing": front.facing})
        models = [
            model.placed(front) if each.facing is None else model
            for model, each in zip(models, entries, strict=True)
        ]
    if entry.at is None and not entries[0].at:
        zoned = bool(table.mission.zones)
        checker.fault(where, f"{entry.name} needs 'at'" + ", or its side a zone" * zoned)
        return None
    common = {
        "name": entry.name,
        "side": entry.side,
        "profile": profile,
        "extras": extras,
        "traits": frozenset(entry.traits),
        "marks": frozenset(entry.marks),
        "started": entry.started or count,
    }
    unit: Unit
    if ranked:
        unit = _block(entry, models, base, system.rectangular, common)
    else:
        places = [each.at for each in entries if each.at] or _open_order_places(
            entry, models, system
        )
        placed = [m.placed(Pose(*at, m.pose.facing)) for m, at in zip(models, places, strict=True)]
        unit = Squad(models=tuple(placed), **common)  # type: ignore[arg-type]
    if front:
        unit = with_front_at(unit, front)
    if (grid := grid_of(system)) and (ranked or not entries[0].at):
        unit = unit.placed(snapped(grid, unit.pose))
    elif grid:
        unit = unit.with_models(*(each.placed(snapped(grid, each.pose)) for each in unit.models))
    try:
        return system.muster(unit)
    except ValueError as error:
        checker.fault(where, f"{entry.name}: {error}")
        return None


def _waiting_in_its_zone(entry: UnitEntry, table: Table) -> UnitEntry:
    """An entry that has a zone and no place, as one that is off the table and waits to deploy.

    Unless it gives a facing, it faces squarely towards the table's middle.
    """
    zones = {fold(side): zone for side, zone in table.mission.zones.items()}
    placed = entry.at or (isinstance(entry.models, list) and any(m.at for m in entry.models))
    if placed or not (zone := zones.get(fold(entry.side))):
        return entry
    at = middle_of(bounds_of(zone))
    inwards = round(bearing(at, (table.size[0] / 2, table.size[1] / 2)) / 90) % 4 * 90.0
    facing = entry.facing if "facing" in entry.model_fields_set else inwards
    marks = entry.marks if OFF_TABLE in entry.marks else (*entry.marks, OFF_TABLE, TO_DEPLOY)
    return entry.model_copy(update={"at": at, "facing": facing, "marks": marks})


def _extras(entry: UnitEntry, system: System, checker: Checker, where: Where) -> object:
    written = dict(entry.model_extra or {})
    if "from" not in keys_at(system.Extras):
        written.pop("from", None)
    misplaced = written.keys() & set(keys_at(system.Profile)) - set(keys_at(system.Extras))
    for key in sorted(misplaced):
        checker.fault((*where, key), f"{key!r} belongs inside 'profile'")
        del written[key]
    common_keys = [*keys_at(UnitEntry), "from"] if written else []
    extras = checker.validate(system.Extras, written, where, common_keys)
    return None if misplaced else extras


def _model(
    entry: ModelEntry,
    n: int,
    unit: UnitEntry,
    base: Base,
    profile: object,
    system: System,
    checker: Checker,
    where: Where,
) -> Model:
    if entry.profile:
        merged = {
            key_of(key): value for key, value in (*unit.profile.items(), *entry.profile.items())
        }
        profile = checker.validate(system.Profile, merged, (*where, "profile"))
    role = key_of(entry.role)
    _check_known([role] if role else [], (LEADER, *system.roles), "role", checker, (*where, "role"))
    base = entry.base or base
    body = entry.body or unit.body or base
    pose = Pose(0.0, 0.0, unit.facing if entry.facing is None else entry.facing)
    name = entry.name or f"m{n + 1}"
    return ModelData(name, pose, base, body, profile, role, frozenset(entry.marks))


def _check_known(
    words: Iterable[str], known: Iterable[str], noun: str, checker: Checker, where: Where
) -> None:
    for word in words:
        if word not in known:
            checker.fault(where, f"unknown {noun} {word!r}: {suggest(word, known)}")


def _check_models(
    unit: UnitEntry,
    entries: Sequence[ModelEntry],
    models: Sequence[Model],
    ranked: bool,
    checker: Checker,
    where: Where,
) -> None:
    seen: set[str] = set()
    for n, model in enumerate(models):
        if fold(model.name) in seen:
            checker.fault((*where, "models", n), f"{unit.name} has two models named {model.name!r}")
        seen.add(fold(model.name))
    placed = sum(each.at is not None for each in entries)
    if sum(model.role == LEADER for model in models) > 1:
        checker.fault((*where, "models"), f"{unit.name} has more than one leader")
    if unit.started is not None and unit.started < len(models):
        checker.fault(
            (*where, "started"), f"{unit.name} cannot have more models than it started with"
        )
    if ranked and placed:
        checker.fault(
            (*where, "models"), f"{unit.name} is a block: give 'at' for it, not its models"
        )
    elif 0 < placed < len(models):
        checker.fault((*where, "models"), f"give 'at' for every model of {unit.name}, or for none")


def _block(
    entry: UnitEntry, models: list[Model], base: Base, rectangular: bool, common: dict[str, object]
) -> Block:
    assert entry.at is not None
    if not any(model.role == LEADER for model in models) and not models[0].role:
        models[0] = models[0].changed(role=LEADER)
    column = Block(
        pose=Pose(*entry.at, entry.facing),
        cell=base,
        members=tuple(model.placed(Pose(0.0, 0.0)) for model in models),
        slots=tuple(slots_for(len(models), 1)),
        files=1,
        ranks=len(models),
        rectangular=rectangular,
        **common,  # type: ignore[arg-type]
    )
    return column.arranged(entry.files or _USUAL_FILES)


def _open_order_places(entry: UnitEntry, models: Sequence[Model], system: System) -> list[Point]:
    """Places in open order round the unit's `at`, the first in the middle of the front row."""
    assert entry.at is not None
    count, room = len(models), convert(_MODEL_GAP_INCHES, "in", system.measure)
    files = min(count, entry.files or max(_USUAL_FILES, math.isqrt(2 * count)))
    width = max(model.base.width for model in models) + room
    depth = max(model.base.depth for model in models) + room
    slots = slots_for(count, files)
    slots.insert(0, slots.pop((files - 1) // 2))
    across, back = (sum(each) / count for each in zip(*slots, strict=True))
    centre = Pose(*entry.at, entry.facing)
    return [centre.point((file - across) * width, (back - rank) * depth) for file, rank in slots]
