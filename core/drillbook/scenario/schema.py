"""The scenario format. A save is a scenario with its orders filled in."""

from __future__ import annotations

import json
import re
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    PlainValidator,
    Tag,
    ValidationInfo,
    model_validator,
)

from drillbook import limits
from drillbook.geometry.grids import Cell, cell_named, centre, parse_cell
from drillbook.geometry.lengths import parse_angle, parse_size
from drillbook.geometry.poses import compass
from drillbook.geometry.shapes import Base, parse_base
from drillbook.model.schema import Count, Length, Schema, key_of, measure_of, read_length

FORMAT = 1
"""The format of a scenario with no record, which every release reads, and of `run --json`."""

SAVE_FORMAT = 2
"""The latest format, which adds the `record`."""


def _size(value: object, info: ValidationInfo) -> tuple[float, ...]:
    size = parse_size(value, measure_of(info))
    if min(size) < limits.SMALLEST:
        raise ValueError(f"a size must be at least {limits.SMALLEST} {measure_of(info)}")
    return size


def _base(value: object, info: ValidationInfo) -> Base:
    base = parse_base(value, measure_of(info))
    _size(base[:2], info)
    return base


def _cells(value: object) -> list[Cell]:
    text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    cells = {name: parse_cell(name) for name in text.replace(",", " ").split() or [""]}
    if len(cells) > limits.POINTS:
        raise ValueError(f"a piece may have at most {limits.POINTS:,} cells")
    return list(dict.fromkeys(cells.values()))


def _words(value: object) -> object:
    words = value.split(",") if isinstance(value, str) else value
    if not isinstance(words, list | tuple) or any(isinstance(word, dict | list) for word in words):
        raise ValueError("expected a list of words")
    return [key_of(_text(word)) for word in words if word is not None and str(word).strip()]


def _place(value: object, info: ValidationInfo) -> object:
    grid = (info.context or {}).get("grid")
    if grid and isinstance(value, str) and (cell := cell_named(value)):
        return centre(grid, cell)
    parts = value
    if isinstance(value, list) and len(value) == 1:
        parts = value = value[0]
    if isinstance(value, str):
        text = value.strip("()[] ")
        cuts = (re.split(between, text[:200]) for between in (";", ", ", r"\s+", ","))
        parts = next((cut for cut in cuts if len(cut) == 2), None)
    if isinstance(parts, list | tuple) and len(parts) == 2:
        return parts
    several = isinstance(value, list) and len(value) in (3, 4)
    hint = ": for decimals write [20.5, 10], or [20,5, 10] with one space" if several else ""
    cell_hint = "a cell, such as C4, or " if grid else ""
    raise ValueError(f"a place is {cell_hint}two numbers, [x, y]{hint}")


def _text(value: object) -> object:
    """A number or truth value as the text that it would be in a save."""
    if isinstance(value, bool | float):
        return json.dumps(value).removesuffix(".0")
    return value


def _name(name: str) -> str:
    if not name.strip():
        raise ValueError("a name cannot be blank")
    return " ".join(name.split())


def order_list(value: Any) -> Any:
    """`orders` as a list, if it was written as text with one to a line."""
    return [line for line in value.split("\n") if line.strip()] if isinstance(value, str) else value


def _dice(value: object) -> object:
    if isinstance(value, str):
        return value.replace(",", " ").split()
    return [value] if isinstance(value, int) else value


Size = Annotated[tuple[float, ...], BeforeValidator(_size, json_schema_input_type=str | float)]
BaseSize = Annotated[Base, PlainValidator(_base, json_schema_input_type=str | float)]
Cells = Annotated[list[Cell], PlainValidator(_cells, json_schema_input_type=list[str] | str)]
Facing = Annotated[
    float,
    BeforeValidator(lambda value: compass(parse_angle(value)), json_schema_input_type=float | str),
]
Coordinate = Annotated[float, BeforeValidator(read_length, json_schema_input_type=float | str)]
Place = Annotated[tuple[Coordinate, Coordinate], BeforeValidator(_place)]
Text = Annotated[str, BeforeValidator(_text, json_schema_input_type=str | float)]
Name = Annotated[Text, Field(max_length=200), AfterValidator(_name)]
Positive = Annotated[Count, Field(ge=1)]
Words = Annotated[tuple[str, ...], BeforeValidator(_words, json_schema_input_type=list[str] | str)]


class ScenarioPart(Schema):
    """A part of a scenario, in which a key with nothing after it is as good as left out."""

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, data: Any) -> Any:
        return without_blanks(cls, data)


def without_blanks(schema: type[BaseModel], data: Any) -> Any:
    """Data without the keys that a schema knows and that have no value."""
    if not isinstance(data, dict) or None not in data.values():
        return data
    known = {field.alias or name for name, field in schema.model_fields.items()}
    return {k: v for k, v in data.items() if v is not None or key_of(k) not in known}


class AreaEntry(ScenarioPart):
    """Some ground: `at` and `size`, a `polygon`, a `line` and `width`, or `cells`."""

    at: Place | None = None
    size: BaseSize | None = None
    """Width x depth, or a diameter."""
    facing: Facing = 0.0
    polygon: Annotated[list[Place], Field(min_length=3, max_length=limits.POINTS)] | None = None
    line: Annotated[list[Place], Field(min_length=2, max_length=limits.POINTS)] | None = None
    width: Length | None = None
    cells: Cells | None = None
    """The cells that it fills, on a grid."""


class TerrainEntry(AreaEntry):
    """A piece of terrain. Keys beyond these belong to its system."""

    model_config = ConfigDict(extra="allow")

    name: Name | None = None
    kind: str
    blocks_sight: bool | None = None
    """Whether it hides what is behind it, if not as usual for its kind."""


class ObjectiveEntry(ScenarioPart):
    """A place that scores 1 for the side with most models within its `radius`."""

    name: Name | None = None
    at: Place
    radius: Length


class MissionEntry(ScenarioPart):
    """Where the sides deploy, what they fight for, and for how long."""

    turns: Positive | None = None
    """The last turn, after which there is a result."""
    zones: dict[str, AreaEntry] = Field(default_factory=dict)
    """Where each side sets down its units that have no `at`."""
    objectives: Annotated[list[ObjectiveEntry], Field(max_length=limits.TERRAIN)] = Field(
        default_factory=list
    )


class ExerciseEntry(ScenarioPart):
    """A goal for one unit, all of whose parts must hold at once, while the enemy stands still."""

    unit: Name
    reach: Name | None = None
    """An objective of the mission, within whose radius its centre or leader is to stand."""
    threaten: Name | None = None
    """An enemy that it could charge at even odds or, with no charges, faces within a move."""
    side: Literal["flank", "rear"] | None = None
    """The side of that enemy which it would hit."""
    safe_from: Name | None = None
    """An enemy whose chance of charging it is no more than `risk`."""
    risk: Annotated[float, Field(ge=0, le=1)] = 0.0
    par: Positive
    """The turns that the solution takes."""
    solution: Annotated[list[Text], Field(min_length=1)]

    @model_validator(mode="after")
    def _has_a_goal(self) -> Self:
        if not (self.reach or self.threaten or self.safe_from):
            raise ValueError("an exercise needs a goal: 'reach', 'threaten' or 'safe-from'")
        return self


class ModelEntry(ScenarioPart):
    """One model. What it leaves out is as for its unit."""

    name: Name | None = None
    at: Place | None = None
    facing: Facing | None = None
    role: str = ""
    base: BaseSize | None = None
    body: BaseSize | None = None
    profile: dict[str, Any] = Field(default_factory=dict)
    marks: Words = ()


Models = Annotated[
    Annotated[Positive, Field(le=limits.UNIT_MODELS), Tag("a count")]
    | Annotated[list[ModelEntry], Field(min_length=1), Tag("a list")],
    Discriminator(lambda value: "a list" if isinstance(value, list | tuple) else "a count"),
]


class Tape(ScenarioPart):
    """In place of `at` and `facing`: from the middle of another unit's front to this one's."""

    unit: Name
    ahead: Coordinate = 0.0
    right: Coordinate = 0.0
    turned: Facing = 0.0
    """Degrees clockwise from the other unit's facing."""


class UnitEntry(ScenarioPart):
    """A unit. Keys beyond these and `from` belong to its system."""

    model_config = ConfigDict(extra="allow")

    name: Name
    side: Name
    """Sides take turns in the order in which they first appear."""
    at: Place | None = None
    """The centre of its footprint."""
    facing: Facing = 0.0
    """Degrees clockwise from north."""
    base: BaseSize | None = None
    """Front x depth. One length is a round base, and `42x75mm oval` an oval."""
    body: BaseSize | None = None
    """The miniature's size without its base."""
    models: Models = 1
    """How many it has, or a list of them."""
    files: Positive | None = None
    """How many models wide it is."""
    started: Count | None = None
    """Its size before losses."""
    profile: dict[str, Any] = Field(default_factory=dict)
    traits: Words = ()
    marks: Words = ()


class OrderEntry(ScenarioPart):
    """An order, and what `drillbook verify` should find when it is played."""

    order: str
    refused: str | None = None
    """The id of a rule among its breaches. Without this it must be legal."""
    spent: Length | None = None
    rolled: Count | None = None
    """How many dice it rolls."""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, data: Any) -> Any:
        if data is None:
            raise ValueError("an order cannot be blank")
        if isinstance(data, str | int | float):
            return {"order": str(data)}
        if is_unquoted(data):
            # With its quotes left off, YAML reads `spears march: forward 2` as a mapping.
            ((head, steps),) = data.items()
            steps = ", ".join(map(str, steps)) if isinstance(steps, list) else steps
            return {"order": head if steps is None else f"{head}: {steps}"}
        return data


def is_unquoted(entry: object) -> bool:
    """Whether an entry of `orders` is one that YAML took for a mapping."""
    return isinstance(entry, dict) and len(entry) == 1 and key_of(next(iter(entry))) != "order"


class Expectation(ScenarioPart):
    """How a unit or a model should end."""

    at: Place | None = None
    facing: Facing | None = None
    marks: Words = ()
    without: Words = ()
    models: dict[str, Expectation] = Field(default_factory=dict)


class RecordEntry(ScenarioPart):
    """What one order rolled and changed, or in the first entry how the game opened."""

    order: int = 0
    """Which of the orders it was when it was saved, counting from 1."""
    plugin: str = ""
    """The system and its version."""
    check: str = ""
    """A fingerprint of the order, or in the first entry of the table and the armies."""
    rolls: list[tuple[str, tuple[int, ...]]] = Field(default_factory=list)
    """What each roll was for, and its dice."""
    changes: dict[str, Any] = Field(default_factory=dict)
    format_1: bool = False
    """Whether it came from a format 1 save, and is known to differ from today's rules."""
    post: str = ""
    """In the first entry, the name of a game that is played by post."""
    taken_back: list[tuple[int, str, tuple[int, ...]]] = Field(default_factory=list)
    """In the first entry, each order undone after a roll: how many came before it, and its dice."""

    @property
    def dice(self) -> list[int]:
        return [die for _, dice in self.rolls for die in dice]


class Scenario(ScenarioPart):
    """A table, its armies, and any orders already given."""

    format: Annotated[int, Field(ge=1, le=SAVE_FORMAT)] = FORMAT
    system: str
    title: Text = ""
    description: Text = ""
    """A few lines for the player, shown as the game opens."""
    table: Size | None = None
    options: dict[str, Any] = Field(default_factory=dict)
    seed: int = 0
    dice: Annotated[list[Annotated[int, Field(ge=1, le=1000)]], BeforeValidator(_dice)] = Field(
        default_factory=list
    )
    """Used first, in this order; then the seed."""
    mission: MissionEntry = Field(default_factory=MissionEntry)
    exercise: ExerciseEntry | None = None
    terrain: list[TerrainEntry] = Field(default_factory=list)
    units: list[UnitEntry] = Field(default_factory=list)
    orders: Annotated[list[OrderEntry], BeforeValidator(order_list)] = Field(default_factory=list)
    expect: dict[str, Expectation] = Field(default_factory=dict)
    digest: str | None = None
    """Written by a save, to tell whether its orders still lead to the same position."""
    record: list[RecordEntry] = Field(default_factory=list)
    """Written by a save, so that its orders stand even if the rules change."""
