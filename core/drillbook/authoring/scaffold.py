"""Writing a new plugin: an installable package that plays straight away."""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from itertools import islice, product
from pathlib import Path
from string import Template

from drillbook.errors import InputError
from drillbook.game import Game, load, save_file_of
from drillbook.model.schema import key_of
from drillbook.model.system import System
from drillbook.registry.catalogue import bundled, installed, plugin_catalogue
from drillbook.registry.validate import ID
from drillbook.scenario.yaml_writer import scenario_text


@dataclass(frozen=True, slots=True)
class NewPlugin:
    """A new plugin's id, its folder, and the file that holds its rules."""

    id: str
    folder: Path
    source: Path


def starters() -> list[str]:
    """The kinds of game to start from. Each is KIND.txt, KIND-scenario.txt and KIND-example.txt."""
    names = (each.name for each in files(__package__).joinpath("templates").iterdir())
    suffix = "-scenario.txt"
    return sorted(name.removesuffix(suffix) for name in names if name.endswith(suffix))


def write_plugin(
    name: str, parent: Path, *, like: str = "blocks", variant_of: str | None = None
) -> NewPlugin:
    """Write a plugin into a new folder `drillbook-NAME`. It is `like` one of the `starters`."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    id = "-".join(re.findall(r"[a-z0-9]+", plain.replace("'", ""))).removeprefix("drillbook-")
    if not ID.fullmatch(id) or len(id) > 40:
        raise InputError(f"{name!r} gives no id: start with a letter from a to z, and use up to 40")
    if id in plugin_catalogue().ids():
        raise InputError(f"{id} is installed already: choose another name")
    folder, package = parent / f"drillbook-{id}", f"drillbook_{id.replace('-', '_')}"
    if folder.exists():
        raise InputError(f"{folder} is there already, and has been left alone")
    title = " ".join(name.split()) if name != id else id.replace("-", " ").capitalize()
    base = installed(variant_of) if variant_of else None
    kind = "variant" if base else like
    words = {
        "id": id,
        "package": package,
        "title": title,
        "quoted_title": json.dumps(title, ensure_ascii=False),
        "base": base.id if base else "",
        "cls": f"{id.title().replace('-', '')}System",
    }

    def filled(template: str) -> str:
        text = files(__package__).joinpath("templates", f"{template}.txt").read_text("utf-8")
        return Template(text).substitute(words)

    scenario, example = (
        _variant_scenarios(base, id)
        if base
        else (filled(f"{kind}-scenario"), filled(f"{kind}-example"))
    )
    for path, text in {
        "pyproject.toml": filled("pyproject"),
        "README.md": filled("readme"),
        f"tests/test_{package}.py": filled("test"),
        f"{package}/__init__.py": filled(kind),
        f"{package}/scenarios/first-steps.yaml": scenario,
        f"{package}/examples/limits.yaml": example,
    }.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return NewPlugin(id, folder, folder / package / "__init__.py")


def _variant_scenarios(base: type[System], id: str) -> tuple[str, str]:
    """The game's own first scenario, and on it an order that only the starter's rule refuses."""
    if not (scenarios := list(bundled(base).values())):
        raise InputError(f"{base.id} has no scenario to start a variant from")
    written = save_file_of(load(scenarios[0], system=base)).document.data
    data = {key_of(key): value for key, value in written.items()}
    data = {key: value for key, value in data.items() if key not in ("orders", "expect")}
    data["system"] = id
    far = islice(_orders_past_basic_move(load(data, system=base)), 1)
    orders = [{"order": order, "refused": "deep-mud"} for order in far]
    example = {key: value for key, value in data.items() if key != "description"}
    return scenario_text(data), scenario_text(example | {"title": "Deep mud", "orders": orders})


def _orders_past_basic_move(game: Game) -> Iterator[str]:
    position = game.position
    units = [each for each in position.units if each.side == position.side and each.ground]
    for turn, unit in product((0, -90, 90, 180), units):
        move = position.system.basic_move(unit) or 0
        found = game.plan(unit.name, unit.anchor.turned(turn).point(ahead=1.25 * move))
        if found and found.spent > move:
            yield found.orders[0]
