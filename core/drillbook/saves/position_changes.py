"""The changes from one position to another as plain data, and a position rebuilt from them.

A position is described as nested mappings. The changes between two descriptions are a JSON merge
patch (RFC 7386): only the keys that differ, with null for those that have gone.
"""

import ast
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field
from pydantic_core import to_jsonable_python

from drillbook.geometry.poses import Pose
from drillbook.geometry.shapes import Base, base_of, sizes_of
from drillbook.model.block import Block
from drillbook.model.mixed_block import MixedBlock
from drillbook.model.piece_data import ModelData, with_notes
from drillbook.model.pieces import Model, Unit
from drillbook.model.position import Position
from drillbook.model.schema import Schema
from drillbook.model.squad import Squad
from drillbook.referee.turns import phases_before_game

Data = dict[str, Any]

_PLUGINS_OWN = ("profile", "extras", "traits", "notes")
"""Keys that do not show on the table, and that a later release may fill in another way."""

_Number = Annotated[float, Field(ge=-1e9, le=1e9)]
_Pose = tuple[_Number, _Number, _Number]
_Length = Annotated[_Number, Field(gt=0)]
_Size = tuple[_Length] | tuple[_Length, _Length] | tuple[_Length, _Length, Literal["oval"]]


class _SavedModel(Schema):
    name: str = ""
    at: _Pose | None = None
    base: _Size | None = None
    body: _Size | None = None
    role: str = ""
    marks: frozenset[str] = frozenset()
    profile: Data | None = None


class _SavedMix(Schema):
    """What a `MixedBlock` has besides: its spacing, and the bases on its flanks or outside it."""

    spacing: Annotated[_Number, Field(ge=0)]
    flanks: dict[str, int] = Field(default_factory=dict)
    outside: list[tuple[str, _Pose]] = Field(default_factory=list)


class _SavedUnit(Schema):
    side: str
    started: int
    base: _Size
    at: _Pose | None = None
    ranks: list[list[str | None]] = Field(default_factory=list)
    mixed: _SavedMix | None = None
    models: dict[str, _SavedModel] = Field(default_factory=dict)
    lost: dict[str, _SavedModel] = Field(default_factory=dict)
    marks: frozenset[str] = frozenset()
    traits: frozenset[str] = frozenset()
    profile: Data = Field(default_factory=dict)
    extras: Data = Field(default_factory=dict)
    notes: dict[str, str] = Field(default_factory=dict)


class _SavedPosition(Schema):
    turn: int = 0
    side: str
    phase: str
    acting: tuple[str, ...] = ()
    used: dict[str, list[str]] = Field(default_factory=dict)
    resources: dict[str, dict[str, int]] = Field(default_factory=dict)
    notes: dict[str, str] = Field(default_factory=dict)
    units: dict[str, _SavedUnit] = Field(default_factory=dict)


def changes_between(before: Position, after: Position, *, opening: bool) -> Data:
    """What is different in a later position. At a game's `opening`, that is the whole table."""
    names = {unit.name for unit in after.units} if opening else changed_units(before, after)
    return _difference(_starting_from(before, names, opening), _describe(after, names))


def looks_the_same(one: Position, other: Position) -> bool:
    """Whether players could not tell two positions apart."""
    names = changed_units(one, other)
    return _close(*(_describe(p, names, lambda key: key not in _PLUGINS_OWN) for p in (one, other)))


def with_changes(before: Position, changes: Data, today: Position, *, opening: bool) -> Position:
    """The position that recorded changes lead to. Raises `ValueError` if they are damaged.

    What a file cannot hold, such as a note that is a plugin's own object, is taken from `today`:
    the position that today's rules lead to.
    """
    named = changes.get("units")
    start = _starting_from(before, named if isinstance(named, dict) else (), opening)
    saved = _SavedPosition.model_validate(_merged(start, changes))
    old, new = ({unit.name: unit for unit in each.units} for each in (before, today))
    units = [_rebuilt_unit(n, u, old.get(n), new.get(n), before) for n, u in saved.units.items()]
    after, system = before.with_units(*units), before.system
    if saved.side not in after.sides or not {*saved.acting} <= {unit.name for unit in after.units}:
        raise ValueError("it is the turn of a side or a unit that is not in the game")
    # A later release may have dropped or renamed the phase.
    phases = system.phases if saved.turn else phases_before_game(before)
    return replace(
        after,
        turn=saved.turn if phases else today.turn,
        side=saved.side,
        phase=saved.phase if saved.phase in phases else today.phase,
        _acting=saved.acting,
        _resources=saved.resources,
        notes=_rebuilt_notes(saved.notes, before.notes, today.notes),
        _used=frozenset((name, what) for name, used in saved.used.items() for what in used),
    )


def changed_units(one: Position, other: Position) -> set[str]:
    """Pieces never change in place, so a unit that is the same object is the same."""
    shared = set(map(id, one.units)) & set(map(id, other.units))
    return {unit.name for unit in (*one.units, *other.units) if id(unit) not in shared}


def _starting_from(position: Position, names: Collection[str], opening: bool) -> Data:
    """An opening owes no place or mark to the set-up, which a later release may lay out anew."""
    return _describe(position, names, lambda key: not opening or key in _PLUGINS_OWN)


def _describe(
    position: Position, names: Collection[str], wanted: Callable[[str], bool] = bool
) -> Data:
    """A position with the units of some `names`, and only the `wanted` keys that have a value."""

    def fields(**values: Any) -> Data:
        return {key: value for key, value in values.items() if value and wanted(key)}

    def describe_model(model: Model, unit: Unit, base: Base, name: str = "") -> Data:
        return fields(
            name=name,
            at=not unit.ranked and list(model.pose),
            base=model.base != base and _size(model.base),
            body=model.body != model.base and _size(model.body),
            role=model.role,
            marks=sorted(model.marks),
            profile=model.profile is not unit.profile
            and model.profile != unit.profile
            and _as_data(model.profile),
        )

    def describe_unit(unit: Unit) -> Data:
        ranks: list[list[str | None]] = []
        flanks: dict[str, int] = {}
        if isinstance(unit, Block):
            base, ranks = unit.cell, [[None] * unit.files for _ in range(unit.ranks)]
            for member, (file, rank) in zip(unit.members, unit.slots, strict=True):
                if 0 <= file < unit.files:
                    ranks[rank][file] = member.name
                else:
                    flanks[member.name] = file
            models = {m.name: own for m in unit.models if (own := describe_model(m, unit, base))}
        else:
            base = (unit.models or unit.lost)[0].base
            models = {model.name: describe_model(model, unit, base) for model in unit.models}
        # Casualties go by number, since a character who leaves a unit twice is among them twice.
        lost = {str(n): describe_model(m, unit, base, m.name) for n, m in enumerate(unit.lost, 1)}
        return fields(
            side=unit.side,
            started=unit.started,
            at=unit.ranked and list(unit.pose),
            base=_size(base),
            ranks=ranks,
            mixed=isinstance(unit, MixedBlock)
            and {"spacing": unit.spacing, "flanks": flanks}
            | fields(outside=[[model.name, list(model.pose)] for model in unit.outside]),
            marks=sorted(unit.marks),
            traits=sorted(unit.traits),
            profile=_as_data(unit.profile),
            extras=_as_data(unit.extras),
            notes=_literal_notes(unit.notes),
        ) | {key: each for key, each in (("models", models), ("lost", lost)) if each}

    used: dict[str, list[str]] = {}
    for name, what in sorted(position._used):
        used.setdefault(name, []).append(what)
    return fields(
        turn=position.turn,
        side=position.side,
        phase=position.phase,
        acting=list(position._acting),
        used=used,
        resources={side: dict(has) for side, has in position._resources.items()},
        notes=_literal_notes(position.notes),
    ) | {"units": {unit.name: describe_unit(unit) for unit in position.units if unit.name in names}}


def _size(base: Base) -> list[float | str]:
    return [*sizes_of(base), *["oval"] * base.oval]


def _base(size: _Size) -> Base:
    return base_of(size[:2], oval=len(size) == 3)


def _as_data(value: Any) -> Any:
    return to_jsonable_python(value, by_alias=True, exclude_none=True, serialize_unknown=True)


def _literal_notes(notes: Mapping[str, Any]) -> dict[str, str]:
    """The notes that Python can write as literals, which are read back without running code."""
    return {key: repr(value) for key, value in notes.items() if _is_literal(value)}


def _is_literal(value: Any, depth: int = 0) -> bool:
    if type(value) in (dict, list, tuple, set) and depth < 10:
        inside = value.items() if isinstance(value, dict) else value
        return all(_is_literal(each, depth + 1) for each in inside)
    return value is None or type(value) in (str, int, float, bool)


def _rebuilt_unit(
    name: str, saved: _SavedUnit, old: Unit | None, today: Unit | None, position: Position
) -> Unit:
    versions, system = [unit for unit in (today, old) if unit], position.system

    def validated(schema: type[Schema], data: Data, known: Sequence[Any]) -> Any:
        """The plugin's own object if one matches, or if today's schema cannot read the data."""
        for each in known:
            if _as_data(each) == data:
                return each
        try:
            return schema.model_validate(data, context={"measure": system.measure})
        except ValueError:
            if not known:
                raise
            return known[0]

    profile = validated(system.Profile, saved.profile, [unit.profile for unit in versions])

    def model(name: str, own: _SavedModel) -> Model:
        base, its = _base(own.base or saved.base), profile
        if own.profile is not None:
            namesakes = [m.profile for unit in versions for m in unit.models if m.name == name]
            its = validated(system.Profile, own.profile, [*namesakes, profile])
        body = _base(own.body) if own.body else base
        return ModelData(name, Pose(*own.at or (0.0, 0.0)), base, body, its, own.role, own.marks)

    common: Data = {
        "name": name,
        "side": saved.side,
        "started": saved.started,
        "marks": saved.marks,
        "traits": saved.traits,
        "profile": profile,
        "extras": validated(system.Extras, saved.extras, [unit.extras for unit in versions]),
        "notes": _rebuilt_notes(
            saved.notes, old.notes if old else {}, versions[0].notes if versions else {}
        ),
    }
    if saved.at and any(saved.ranks):
        slots = {(f, r): m for r, rank in enumerate(saved.ranks) for f, m in enumerate(rank) if m}
        if saved.mixed:
            slots |= {(file, 0): name for name, file in saved.mixed.flanks.items()}
            slots = dict(sorted(slots.items(), key=lambda each: each[0][::-1]))
            common["spacing"] = saved.mixed.spacing
            common["outside"] = tuple(
                model(m, saved.models.get(m, _SavedModel())).placed(Pose(*at))
                for m, at in saved.mixed.outside
            )
        return (MixedBlock if saved.mixed else Block)(
            pose=Pose(*saved.at),
            cell=_base(saved.base),
            members=tuple(model(m, saved.models.get(m, _SavedModel())) for m in slots.values()),
            slots=tuple(slots),
            files=max(map(len, saved.ranks)),
            ranks=len(saved.ranks),
            rectangular=system.rectangular,
            **common,
        )
    models = tuple(model(name, own) for name, own in saved.models.items() if own.at)
    if not models and not saved.lost:
        raise ValueError(f"{name} has no models")
    return Squad(models=models, lost=tuple(model(m.name, m) for m in saved.lost.values()), **common)


def _rebuilt_notes(saved: dict[str, str], old: Mapping[str, Any], today: Mapping[str, Any]) -> Data:
    """Today's notes with the recorded changes, unless the plugin now keeps one as another type."""
    recorded = {}
    for key, text in _difference(_literal_notes(old), saved).items():
        with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            value = ast.literal_eval(text or "None")
            if value is None or type(value) is type(today.get(key, value)):
                recorded[key] = value
    return with_notes(today, recorded)


def _difference(old: Data, new: Data) -> Data:
    patch: Data = {key: None for key in old if key not in new}
    for key, value in new.items():
        if value != (was := old.get(key)):
            nested = isinstance(value, dict) and isinstance(was, dict)
            patch[key] = _difference(old[key], value) if nested else value
    return patch


def _merged(old: Any, patch: Any) -> Any:
    if not isinstance(patch, dict) or not isinstance(old, dict):
        return patch
    merged = old | {key: _merged(old.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in merged.items() if value is not None}


def _close(one: Any, other: Any) -> bool:
    """Equal, but for the last digits in which one machine's sines may differ from another's."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_close(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_close, one, other))
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, abs_tol=1e-9, rel_tol=0)
    return bool(one == other)
