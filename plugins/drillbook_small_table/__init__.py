"""Small Table Fantasy Battles: blocks of one to four stands, in centimetres."""

from collections.abc import Iterator
from typing import Literal

from drillbook import Count, Guide, Length, Position, Schema, System, TerrainKind, Unit, hookimpl
from drillbook_small_table import format_1
from drillbook_small_table.manoeuvres import Back, Formation, March, Move, Rotate, Sideways, Stand
from drillbook_small_table.rules import RULES


class Profile(Schema):
    move: Length
    """How far it goes in an ordinary move."""


class Options(Schema):
    march_block: Length = 8
    """An enemy this near stops a march."""
    pivots: Count = 1
    """How many pivots a move may have."""
    rough: Literal["open", "slow", "impassable"] = "open"
    """What rough ground does."""


class SmallTable(System):
    id = "small-table"
    name = "Small Table Fantasy Battles"
    summary = (
        "Blocks of up to four stands that pivot, and never wheel."
        " It has no charge, since its source covers only movement."
    )
    api = 1
    measure = "cm"
    table = "90x60cm"
    base = "4x2cm"
    rectangular = False
    Profile = Profile
    Options = Options
    rules = RULES
    manoeuvres = (Move(), March(), Rotate(), Sideways(), Back(), Formation(), Stand())
    turn_marks = ("moved",)
    terrain = {"rough": TerrainKind("No effect, unless the option `rough` gives it one.")}
    troops = {
        "foot": {"models": 3, "files": 3, "profile": {"move": 4}},
        "fast": {"models": 3, "files": 3, "profile": {"move": 9}},
    }
    going = {"rough": "rough"}

    def muster(self, unit: Unit) -> Unit:
        if unit.size > 4:
            raise ValueError(f"a unit has one to four stands, not {unit.size}")
        return unit

    def basic_move(self, unit: Unit) -> float:
        return float(unit.profile.move)

    def guides(self, position: Position, unit: Unit) -> Iterator[Guide]:
        near = self.options.march_block
        yield Guide("an enemy in here stops a march", [shape.grown(near) for shape in unit.ground])

    def _as_in_format_1(self) -> System:
        return format_1.as_it_was(self)


@hookimpl
def register_systems() -> list[type[System]]:
    return [SmallTable]
