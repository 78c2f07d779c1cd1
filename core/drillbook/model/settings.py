"""The part of a system that makes no mention of positions, so that a position can hold it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, cast

from drillbook.geometry.grids import Grid
from drillbook.geometry.lengths import Measure
from drillbook.model.pieces import Model, Unit
from drillbook.model.rules import Rule
from drillbook.model.schema import Schema
from drillbook.model.selection import Selection
from drillbook.model.turn_order import TurnOrder

Look = Literal[
    "open", "rough", "wood", "water", "road", "wall", "building", "hill", "hazard", "impassable"
]


@dataclass(frozen=True, slots=True)
class TerrainKind:
    """A kind of terrain: what it does in a line, how it is drawn, and whether it blocks sight.

    `look` is `open`, `rough`, `wood`, `water`, `road`, `wall`, `building`, `hill`, `hazard` or
    `impassable`. If it `bridges`, impassable terrain does not count where it lies under it.
    """

    summary: str
    look: Look = "rough"
    blocks_sight: bool = False
    bridges: bool = False


class _SharesTurns:
    """The value of `alternate`, on a class or an instance, until a system sets its own."""

    def __get__(self, system: "SystemSettings | None", cls: "type[SystemSettings]") -> bool:
        return (system or cls).turn_order.by != "sides"


class SystemSettings:
    """A `System` without its manoeuvres, and without the hooks that are given a position."""

    id: str
    """Its name in scenarios and commands: lower case, with hyphens."""

    name: str
    """Its name for people."""

    summary: str = ""
    """A line or two for the picker: what the game is, and what is left out."""

    version: str = "0.1.0"
    """The plugin's own version."""

    api: int = 1
    """The version of the plugin API that it was written for."""

    measure: Measure = "in"
    """What a bare number means: `in` or `cm`. `__init__` may set it from the options."""

    table: str = "72x48in"
    """The table's size, where a scenario gives none."""

    base: str = "25x25mm"
    """A base's size, where a unit gives none."""

    grid: Grid | None = None
    """The hexes or squares that its table is ruled in, if any."""

    phases: Sequence[str] = ("movement",)
    """The phases of one side's turn."""

    turn_order: TurnOrder = TurnOrder()
    """Who acts next, and any phases before the game."""

    alternate: bool = cast(bool, _SharesTurns())
    """Whether the sides share each turn. Setting it is shorthand for `TurnOrder("alternating")`."""

    rectangular: bool = True
    """Whether a block covers the whole rectangle round it, or only its bases."""

    Profile: type[Schema] = Schema
    """A unit's `profile`."""

    Options: type[Schema] = Schema
    """A scenario's `options`. Each has a default."""

    Extras: type[Schema] = Schema
    """Keys of a unit that only this system knows."""

    TerrainExtras: type[Schema] = Schema
    """Keys of a piece of terrain that only this system knows, such as its height."""

    rules: Iterable[Rule] = ()
    """Its rules. One with the id of a common rule, or of an earlier one here, replaces it."""

    waives: Collection[str] = ()
    """Ids of rules that a variant no longer enforces."""

    terrain: Mapping[str, TerrainKind] = MappingProxyType({})
    """Its kinds of terrain. Every system also has `impassable`."""

    traits: Collection[str] = ()
    """The traits that a unit may have."""

    roles: Collection[str] = ()
    """The roles that a model may have, besides `leader`."""

    marks: Collection[str] = ()
    """Marks that its rules read. Any other is allowed, but a near miss of one gets a warning."""

    turn_marks: Collection[str] = ()
    """Marks and counters cleared from a side's units and models when its next turn starts."""

    resources: Mapping[str, int] = MappingProxyType({})
    """What each side has to spend, such as command points, with the amount that it starts with."""

    troops: Mapping[str, Mapping[str, Any]] = MappingProxyType({})
    """Its `foot`, `fast` and `vehicle` for drills, as units with no name, side or place.

    Most drills use `foot`, so give that name to the game's ordinary unit, whatever it is.
    """

    going: Mapping[str, str] = MappingProxyType({})
    """Its terrain kinds for a drill's `road` and `rough`. Leave out what the game lacks."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        # A variant's turn order overrides the shorthand of the game that it is made from.
        if "turn_order" in vars(cls) and "alternate" not in vars(cls):
            cls.alternate = cast(bool, _SharesTurns())

    def __init__(self, options: Any) -> None:
        self.options = options

    def ranked(self, profile: Any) -> bool:
        """Whether a unit with this profile is a block, and not loose models."""
        return True

    def hostile(self, side: str, other: str) -> bool:
        """Whether two sides are enemies: by default, any two. Override it to make allies."""
        return side != other

    def stands_at(self, model: Model) -> float:
        """How high a model stands, in a game with floors: perhaps 3 times its counter `floor`.

        Models at different heights may stand, and make declared moves, one above another.
        """
        return 0.0

    def basic_move(self, unit: Unit) -> float | None:
        """The unit's ordinary move on open ground, which comparisons measure against."""
        return None

    def muster(self, unit: Unit) -> Unit:
        """A unit as the game starts. Raise `ValueError` to refuse one that the game cannot have."""
        return unit

    def enlist(self, selection: Selection) -> Iterable[Mapping[str, Any] | str]:
        """The units for one entry of an army list, and a line for each thing assumed or skipped.

        Each unit is written as in `troops`, with a `name`.
        """
        return ()


def grid_of(system: SystemSettings | type[SystemSettings]) -> Grid | None:
    """A system's grid. An older plugin may keep something of its own under that name."""
    return system.grid if isinstance(system.grid, Grid) else None
