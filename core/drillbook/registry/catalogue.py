"""The installed systems. Each plugin is imported only when asked for, and fails alone."""

import importlib.metadata
import inspect
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoint
from pathlib import Path

import pluggy

from drillbook.errors import InputError, PluginError, cause_of
from drillbook.model.system import System
from drillbook.registry import hooks
from drillbook.registry.validate import protocol_faults
from drillbook.words import fold, suggest


@dataclass(frozen=True, slots=True)
class BrokenPlugin:
    """A plugin that could not be loaded, and why."""

    id: str
    error: str


class Catalogue:
    """The systems that can be played. An entry point's name is its system's id."""

    def __init__(self, points: Iterable[EntryPoint]) -> None:
        # Where two take one id, the one that came with Drillbook keeps it.
        self._waiting = sorted(points, key=lambda p: not (p.dist and p.dist.name == hooks.PROJECT))
        self._systems: dict[str, type[System]] = {}
        self._broken: list[BrokenPlugin] = []
        self._lock = threading.RLock()

    def ids(self) -> list[str]:
        """The ids on offer, found without importing anything."""
        return sorted({*self._systems, *(fold(point.name) for point in self._waiting)})

    def get(self, id: str) -> type[System]:
        """A system by id, in any letter case."""
        id = fold(id)
        self._load(id)
        if id not in self._systems and all(broken.id != id for broken in self._broken):
            self.everything()
        if id in self._systems:
            return self._systems[id]
        for broken in self._broken:
            if broken.id == id:
                raise PluginError(f"the {id} plugin is broken: {broken.error}")
        raise InputError(f"no system {id!r} is installed: {suggest(id, self.ids())}")

    def everything(self) -> tuple[list[type[System]], list[BrokenPlugin]]:
        """Every system that loads, by id, and every plugin that does not."""
        for id in self.ids():
            self._load(id)
        return [self._systems[id] for id in sorted(self._systems)], list(self._broken)

    def include(self, points: Iterable[EntryPoint]) -> list[BrokenPlugin]:
        """Load some more plugins now, and return those of them that are broken."""
        with self._lock:
            before = len(self._broken)
            for point in points:
                self._waiting.append(point)
                self._load(fold(point.name))
            return self._broken[before:]

    def _load(self, id: str) -> None:
        with self._lock:
            while point := next((each for each in self._waiting if fold(each.name) == id), None):
                self._waiting = [each for each in self._waiting if each is not point]
                try:
                    for system in _systems_of(point):
                        self._add(system, id)
                except (PluginError, InputError) as error:
                    self._broken.append(BrokenPlugin(id, str(error)))
                except (Exception, SystemExit) as error:
                    self._broken.append(BrokenPlugin(id, cause_of(error)))

    def _add(self, system: type[System], loading: str) -> None:
        if found := list(protocol_faults(system)):
            raise PluginError("; ".join(found))
        if system.id != loading:
            self._load(system.id)
        if (holder := self._systems.setdefault(system.id, system)) is not system:
            raise PluginError(f"the id {system.id!r} is already taken by {holder.__module__}")


def _systems_of(point: EntryPoint) -> list[type[System]]:
    manager = pluggy.PluginManager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    manager.register(plugin := point.load())
    try:
        manager.check_pending()
    except pluggy.PluginValidationError as error:
        callers = manager.get_hookcallers(plugin) or ()
        unknown = next(caller.name for caller in callers if not caller.has_spec())
        raise PluginError(f"unknown hook {unknown!r}: {suggest(unknown, hooks.NAMES)}") from error
    returned = manager.hook.register_systems()
    if not all(isinstance(each, Iterable) for each in returned):
        raise PluginError("register_systems must return a list, even of one system")
    systems = [system for each in returned for system in each]
    if not systems:
        raise PluginError("it offers no system: it needs register_systems(), marked @hookimpl")
    return systems


@cache
def plugin_catalogue() -> Catalogue:
    """The catalogue of this process."""
    return Catalogue(importlib.metadata.entry_points(group=hooks.PROJECT))


def installed(id: str) -> type[System]:
    """The class of an installed system, to play or to subclass as a variant."""
    return plugin_catalogue().get(id)


def bundled(system: type[System], folder: str = "scenarios") -> dict[str, Path]:
    """The files in `scenarios` or `examples` beside a system's module, by name."""
    try:
        files = sorted((Path(inspect.getfile(system)).parent / folder).glob("*.yaml"))
    except (TypeError, OSError):
        return {}
    return {path.stem: path for path in sorted(files, key=lambda path: path.stem != "first-steps")}
