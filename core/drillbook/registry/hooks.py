"""The pluggy hooks that a plugin implements."""

from collections.abc import Iterable

import pluggy

from drillbook.model.system import System

PROJECT = "drillbook"
NAMES = ("register_systems",)

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)
"""Marks a plugin's `register_systems()`, which returns its `System` classes."""


@hookspec
def register_systems() -> Iterable[type[System]]:
    """Return the `System` classes that this plugin offers."""
    return ()
