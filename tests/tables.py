"""Small tables for tests of the core. Small Table is the plainest system, so it stands in."""

from importlib.resources import files
from string import Template
from types import ModuleType

import drillbook

BUILT_IN = ("flames-of-war", "ninth-age", "small-table", "warhammer-6", "warstrike")


def block(name, at, side="blue", facing=0, models=4, files=2, base="2x1", move=10, **more):
    return {
        "name": name,
        "side": side,
        "at": at,
        "facing": facing,
        "models": models,
        "files": files,
        "base": base,
        "profile": {"move": move},
        **more,
    }


def rock(name, at, size, **more):
    return {"name": name, "kind": "impassable", "at": at, "size": size, **more}


def game_of(*units, system=None, **more):
    scenario = {"system": "small-table", "table": "100x100", "units": list(units), **more}
    return drillbook.load(scenario, system=system)


def template(name):
    """A file that `drillbook new Mine` writes."""
    text = files("drillbook.authoring").joinpath("templates", f"{name}.txt").read_text("utf-8")
    return Template(text).substitute(id="mine", cls="Mine", quoted_title='"Mine"')


def starter_module(name):
    exec(template(name), vars(module := ModuleType(name)))
    return module


def broken(ruling):
    return [breach.rule.id for breach in ruling.breaches]
