"""Terrain, models, and what blocks and loose units have in common."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.shapes import Base, Shape
from drillbook.model.pieces import DESTROYED, LEADER, OFF_TABLE, Model

_GONE = frozenset((DESTROYED, OFF_TABLE))


@dataclass(frozen=True, slots=True)
class TerrainData:
    """A piece of terrain."""

    name: str
    kind: str
    ground: Sequence[Shape]
    blocks_sight: bool = False
    extras: Any = field(default=None, hash=False)


class Marked:
    """Marks on a model or a unit. A counter is a mark such as `speed=2`."""

    __slots__ = ()
    marks: frozenset[str]

    def changed(self, **fields: Any) -> Self:
        raise NotImplementedError

    def marked(self, *marks: str) -> Self:
        reset = tuple(mark.partition("=")[0] + "=" for mark in marks if "=" in mark)
        kept = frozenset(mark for mark in self.marks if not mark.startswith(reset))
        return self.changed(marks=kept.union(marks)) if marks else self

    def counter(self, name: str, default: int = 0) -> int:
        found = (
            re.fullmatch(rf"{re.escape(name)}=(-?\d{{1,9}})", mark) for mark in sorted(self.marks)
        )
        return next((int(match[1]) for match in found if match), default)

    def with_counter(self, name: str, value: int | None) -> Self:
        if value is not None and value != int(value):
            raise ValueError(f"the counter {name!r} holds a whole number, not {value!r}")
        unit = self.marked(mark := f"{name}={int(value or 0)}")
        return unit.unmarked(mark) if value is None else unit

    def unmarked(self, *marks: str) -> Self:
        return self.changed(marks=self.marks.difference(marks)) if marks else self


@dataclass(frozen=True, slots=True)
class ModelData(Marked):
    """A model."""

    name: str
    pose: Pose
    base: Base
    body: Base
    profile: Any
    role: str = ""
    marks: frozenset[str] = frozenset()
    ground: Sequence[Shape] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        gone = not _GONE.isdisjoint(self.marks)
        object.__setattr__(self, "ground", () if gone else (self.base.at(self.pose),))

    def placed(self, pose: Pose) -> ModelData:
        return ModelData(self.name, pose, self.base, self.body, self.profile, self.role, self.marks)

    def changed(self, **fields: Any) -> ModelData:
        marks = fields.get("marks")
        if len(fields) != 1 or marks is None or not (self.ground and _GONE.isdisjoint(marks)):
            return replace(self, **fields)
        # A move marks each model several times, and its ground is costly to make again.
        copy = object.__new__(ModelData)
        for name in self.__slots__:
            object.__setattr__(copy, name, marks if name == "marks" else getattr(self, name))
        return copy


@dataclass(frozen=True, kw_only=True)
class UnitData(Marked):
    """What every unit has, whatever its formation."""

    name: str
    side: str
    profile: Any
    started: int
    extras: Any = None
    traits: frozenset[str] = frozenset()
    marks: frozenset[str] = frozenset()
    notes: Mapping[str, Any] = field(default_factory=dict, hash=False)

    @property
    def on_table(self) -> bool:
        return DESTROYED not in self.marks and OFF_TABLE not in self.marks

    def noted(self, **notes: Any) -> Self:
        return self.changed(notes=with_notes(self.notes, notes))

    def changed(self, **fields: Any) -> Self:
        # Three times quicker than dataclasses.replace, and every ruling makes several copies.
        known, own = self.__dataclass_fields__, self.__dict__
        if not fields.keys() <= known.keys():
            raise TypeError(f"a unit has no {', '.join(fields.keys() - known.keys())}")
        copy = object.__new__(type(self))
        copy.__dict__.update({name: own[name] for name in known}, **fields)
        return copy


def with_notes(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """Notes with others added, and those set to None removed."""
    return {key: value for key, value in {**old, **new}.items() if value is not None}


def model_named(models: Sequence[Model], name: str) -> Model:
    for model in models:
        if model.name == name:
            return model
    raise KeyError(name)


def leader_of(models: Sequence[Model]) -> Model | None:
    return next((model for model in models if model.role == LEADER), None)


def casualty_order(models: Sequence[Model]) -> list[Model]:
    """The order in which casualties fall: the rank and file from the rear, then the rest."""
    backwards = models[::-1]
    return sorted(backwards, key=lambda model: bool(model.role))


def front_of(corners: Sequence[Point]) -> Shape:
    return Shape.line(corners[:2])
