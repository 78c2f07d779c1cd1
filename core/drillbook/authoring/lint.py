"""Mistakes that do not stop a plugin loading, and that would quietly leave a rule unplayed."""

from collections.abc import Iterator
from difflib import get_close_matches

from drillbook.errors import InputError, PluginError
from drillbook.game import load
from drillbook.model.system import System


def lint_system(system: type[System]) -> Iterator[str]:
    """Each misspelt member of a system or its manoeuvres, and each fault in its drill troops."""
    for cls in dict.fromkeys((system, *map(type, system.manoeuvres))):
        yield from _misspelt_members(cls)
    for name, unit in system.troops.items():
        placed = {**unit, "name": name, "side": "blue", "at": [100, 100]}
        try:
            load({"system": system.id, "table": "200x200", "units": [placed]}, system=system)
        except (InputError, PluginError) as error:
            yield f"troops[{name!r}] is not a sound unit: {error}"


def _misspelt_members(cls: type) -> Iterator[str]:
    ours = [base for base in cls.__mro__ if base.__module__.startswith("drillbook.")]
    known = {name for base in ours for name in vars(base) if name[0] != "_"}
    given = {name for base in cls.__mro__ if base not in ours for name in vars(base)}
    for name in sorted(given - known):
        if name[0] != "_" and (close := get_close_matches(name, known - given, 1, 0.8)):
            yield (
                f"Drillbook never looks at {cls.__name__}.{name}: did you mean {close[0]!r}?"
                " If it is your own, start its name with an underscore"
            )
