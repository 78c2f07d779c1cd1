"""What stands on the table. Pieces never change: each method returns a changed copy."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Protocol

from drillbook.geometry.poses import Point, Pose
from drillbook.geometry.shapes import Base, Shape

DESTROYED = "destroyed"
OFF_TABLE = "off-table"
ENGAGED = "engaged"
LEADER = "leader"

Keep = Literal["centre", "front", "leader"]


class Piece(Protocol):
    """A model, a unit or terrain: anything with a name that can be measured to."""

    @property
    def name(self) -> str:
        """Its name, as the scenario spells it."""

    @property
    def ground(self) -> Sequence[Shape]:
        """The ground that it covers: none once it is off the table."""


class Terrain(Piece, Protocol):
    """A piece of terrain."""

    @property
    def kind(self) -> str:
        """One of the system's terrain kinds, or `impassable`."""

    @property
    def blocks_sight(self) -> bool:
        """Whether it hides what is behind it."""

    @property
    def extras(self) -> Any:
        """An instance of the system's `TerrainExtras`: its keys that only this system knows."""


class Model(Piece, Protocol):
    """One base: a miniature, a team or a stand."""

    @property
    def pose(self) -> Pose:
        """The centre of its base, and its facing."""

    @property
    def base(self) -> Base:
        """The size of its base."""

    @property
    def body(self) -> Base:
        """The size of the miniature without its base, if given, or else of the base."""

    @property
    def role(self) -> str:
        """`leader`, another of the system's roles, or empty."""

    @property
    def profile(self) -> Any:
        """An instance of the system's `Profile`: its unit's, with its own changes."""

    @property
    def marks(self) -> frozenset[str]:
        """What has happened to this model alone."""

    def placed(self, pose: Pose) -> Model:
        """Set down somewhere else."""

    def marked(self, *marks: str) -> Model:
        """With these marks too."""

    def unmarked(self, *marks: str) -> Model:
        """Without these marks."""

    def counter(self, name: str, default: int = 0) -> int:
        """The number on one of its own counters: 2 for `wounds`, if it is marked `wounds=2`."""

    def with_counter(self, name: str, value: int | None) -> Model:
        """With a counter set, or with None taken off."""

    def changed(self, **fields: Any) -> Model:
        """With another `name`, `base`, `body`, `role` or `profile`."""


class Unit(Piece, Protocol):
    """Models that take one order: a ranked block, or loose models that each have a place."""

    @property
    def side(self) -> str:
        """Whose it is."""

    @property
    def ranked(self) -> bool:
        """Whether it is a block, which moves as one body."""

    @property
    def pose(self) -> Pose:
        """A block's centre and facing. For a loose unit, its models' middle and leader's facing."""

    @property
    def anchor(self) -> Pose:
        """The pose that reach and plans speak of: a block's centre, or a loose unit's leader."""

    @property
    def models(self) -> Sequence[Model]:
        """Its surviving models. A block's run from the front left, rank by rank."""

    @property
    def lost(self) -> Sequence[Model]:
        """A loose unit's casualties, where they fell."""

    @property
    def leader(self) -> Model | None:
        """The surviving model whose role is `leader`, if there is one."""

    @property
    def size(self) -> int:
        """How many models survive."""

    @property
    def started(self) -> int:
        """How many models it had before any losses."""

    @property
    def files(self) -> int:
        """A block's models abreast. 1 for a loose unit."""

    @property
    def ranks(self) -> int:
        """A block's models deep. 1 for a loose unit."""

    @property
    def width(self) -> float:
        """The frontage of the rectangle round it."""

    @property
    def depth(self) -> float:
        """The depth of the rectangle round it."""

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        """That rectangle's front left, front right, rear right and rear left."""

    @property
    def front(self) -> Shape:
        """That rectangle's front edge."""

    @property
    def profile(self) -> Any:
        """An instance of the system's `Profile`."""

    @property
    def extras(self) -> Any:
        """An instance of the system's `Extras`: the unit's keys that only this system knows."""

    @property
    def traits(self) -> frozenset[str]:
        """Its special rules."""

    @property
    def marks(self) -> frozenset[str]:
        """What has happened to it, as players see it."""

    @property
    def notes(self) -> Mapping[str, Any]:
        """Whatever the system remembers about it from turn to turn."""

    @property
    def on_table(self) -> bool:
        """False once it is marked `destroyed` or `off-table`."""

    def model(self, name: str) -> Model:
        """A surviving model by name. Raises `KeyError` if there is none."""

    def placed(self, pose: Pose) -> Unit:
        """Lifted and set down, in the same formation, with its `pose` here."""

    def arranged(self, files: int | Sequence[tuple[int, int]], keep: Keep = "centre") -> Unit:
        """A block so many files wide, or with a (file, rank) place for each of its models.

        `keep` says what stays put: its centre, the centre of its front, or its leader.
        """

    def with_models(self, *models: Model) -> Unit:
        """With these models in place of those of the same names. Other names join it."""

    def without(self, models: int | str) -> Unit:
        """After losing so many models, or a named one. With none left it is `destroyed`."""

    def marked(self, *marks: str) -> Unit:
        """With these marks too."""

    def unmarked(self, *marks: str) -> Unit:
        """Without these marks."""

    def counter(self, name: str, default: int = 0) -> int:
        """The number on one of its counters: 2 for `speed`, if it is marked `speed=2`."""

    def with_counter(self, name: str, value: int | None) -> Unit:
        """With a counter set, or with None taken off. It is a mark, so players see it."""

    def noted(self, **notes: Any) -> Unit:
        """With these notes too. A note of None is removed. Values must not be changed later."""

    def changed(self, **fields: Any) -> Unit:
        """With another `name`, `side`, `profile`, `extras`, `traits` or `started`."""
