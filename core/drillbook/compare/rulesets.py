"""The rulesets to compare. Each is a game under some options."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from drillbook.errors import InputError, PluginError
from drillbook.game import Game, load
from drillbook.model.schema import key_of
from drillbook.model.system import System, system_of
from drillbook.registry.catalogue import plugin_catalogue
from drillbook.scenario import documents


class NotInThisGameError(Exception):
    """A game lacks something that a drill asks for. The message says what."""


@dataclass(frozen=True, slots=True)
class Ruleset:
    """A game under some options. One whose plugin is broken has an `error` and no `system`."""

    system_id: str
    system: type[System] | None = None
    options: Mapping[str, Any] = field(default_factory=dict, hash=False)
    error: str = ""

    @property
    def id(self) -> str:
        """As it is typed: `SYSTEM` or `SYSTEM:OPTION=VALUE`."""
        return ":".join(filter(None, (self.system_id, self._settings)))

    @property
    def name(self) -> str:
        name = self.system.name if self.system else self.system_id
        return f"{name} ({self._settings})" if self.options else name

    def file_name(self, stem: str) -> str:
        """`STEM.SYSTEM.yaml`, in letters that any file system takes."""
        return re.sub(r"[^\w\-.]+", "_", f"{stem}.{self.id}.yaml")

    def load(self, scenario: Mapping[str, Any]) -> Game:
        """A scenario played under this game. Its own options give way to these."""
        if self.system is None:
            raise PluginError(self.error)
        return load(self.with_system_and_options(scenario), system=self.system)

    def with_system_and_options(self, scenario: Mapping[str, Any]) -> dict[str, Any]:
        """A scenario with this game and its options filled in."""
        options = {key_of(key): value for key, value in scenario.get("options", {}).items()}
        options |= {key: _option_value(value) for key, value in self.options.items()}
        head = {"format": 1, "system": self.system_id, "options": options}
        rest = {key: value for key, value in scenario.items() if key not in head}
        return {key: value for key, value in (head | rest).items() if value not in ({}, [])}

    def make_system(self) -> System:
        """The system as it is under these options."""
        return system_of(self.load({}).position)

    @property
    def _settings(self) -> str:
        return ",".join(f"{key}={value}" for key, value in self.options.items())


def find_rulesets(specs: Sequence[str] = ()) -> list[Ruleset]:
    """The games named as `SYSTEM[:OPTION=VALUE,...]`, or with none every one that is installed."""
    if specs:
        return list({each.id: each for each in map(_parse_ruleset, specs)}.values())
    systems, broken = plugin_catalogue().everything()
    return [
        *(Ruleset(system.id, system) for system in systems),
        *(Ruleset(each.id, error=each.error) for each in broken),
    ]


def _parse_ruleset(spec: str) -> Ruleset:
    id, _, settings = spec.partition(":")
    options = {}
    for setting in filter(None, re.split(r",(?=[^,]*=)", settings)):
        key, _, value = setting.partition("=")
        if not (key.strip() and value.strip()):
            raise InputError(f"{spec}: write an option as {id}:OPTION=VALUE")
        options[key_of(key)] = value.strip()
    try:
        system = plugin_catalogue().get(id)
        ruleset = Ruleset(system.id, system, options)
        if options:
            _check_options(ruleset)
    except PluginError as error:
        return Ruleset(key_of(id), None, options, str(error))
    return ruleset


def _option_value(typed: object) -> object:
    """An option that holds several values is typed as in a scenario: `{wood: open}`."""
    nested = isinstance(typed, str) and typed.startswith(("{", "["))
    return documents.parse(f"value: {typed}".encode(), "").data["value"] if nested else typed


def _check_options(ruleset: Ruleset) -> None:
    try:
        ruleset.make_system()
    except InputError as error:
        raise InputError(*(f"{ruleset.id}: {fault.message}" for fault in error.faults)) from None
