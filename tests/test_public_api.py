"""`public_api.txt` is a promise: lines are added to it, and are never changed or taken out."""

import ast
import re
from pathlib import Path

import pytest

import drillbook
from docs import generate
from drillbook import kit
from tests.tables import BUILT_IN

ROOT = Path(__file__).parent.parent
PLUGINS = sorted([*ROOT.glob("plugins/**/*.py"), *ROOT.glob("docs/examples/*/drillbook_*/*.py")])
TRIGONOMETRY = {"sin", "cos", "tan", "asin", "acos", "atan", "atan2", "radians", "degrees"}


def offered(overrides=True):
    """Every public name and member, and each argument of each by its place or its keyword."""
    for module in (drillbook, kit):
        for name, thing, members in generate.public(module):
            if not overrides:
                members = {k: m for k, m in members.items() if not generate.is_override(thing, k)}
            for path, each in {
                name: thing,
                **{f"{name}.{k}": m for k, m in members.items()},
            }.items():
                yield " ".join([f"{module.__name__}.{path}", *dict(generate.arguments(each))])


def test_the_api_is_just_what_is_promised():
    promised = (ROOT / "tests/public_api.txt").read_text().splitlines()
    now = list(offered())
    gone = [line for line in promised if not any(f"{each} ".startswith(f"{line} ") for each in now)]
    assert not gone, "released programs and plugins rely on these"
    assert not set(offered(overrides=False)) - set(promised), "add these to public_api.txt"


def trespasses(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names if each.name.startswith("drillbook."))
        elif isinstance(node, ast.ImportFrom):
            allowed = {"drillbook": [*drillbook.__all__, "kit"], "drillbook.kit": kit.__all__}
            names = [each.name for each in node.names]
            if (node.module or "").split(".")[0] == "drillbook":
                yield from (name for name in names if name not in allowed.get(node.module, ()))
            elif node.module == "math":
                yield from TRIGONOMETRY.intersection(names)
        elif isinstance(node, ast.Attribute):
            owner, name = getattr(node.value, "id", ""), node.attr
            private = re.match(r"_(?!_|replace$)", name) and owner not in ("self", "cls")
            unlisted = owner == "kit" and name not in kit.__all__
            private = private or any(each.endswith(f".{name}") for each in generate.FOR_THE_CORE)
            if private or unlisted or (owner == "math" and name in TRIGONOMETRY):
                yield name


@pytest.mark.parametrize(
    "source",
    ["from drillbook.referee import play", "position._dice", "kit.blocks", "a.core", "math.sin(1)"],
)
def test_reaching_past_the_api_is_seen(source):
    assert list(trespasses(source))


def test_plugins_use_only_the_public_api_and_no_trigonometry():
    found = {str(path): list(trespasses(path.read_text(encoding="utf-8"))) for path in PLUGINS}
    assert {name: each for name, each in found.items() if each} == {}


def test_the_core_and_the_app_name_no_system():
    names = [*BUILT_IN, *(drillbook.installed(id).name for id in BUILT_IN)]
    pattern = re.compile("|".join(name.replace("-", "[-_]") for name in names), re.IGNORECASE)
    files = [path for top in ("core", "tui") for path in (ROOT / top).rglob("*.*")]
    sources = [path for path in files if path.suffix != ".pyc"]
    assert [path.name for path in sources if pattern.search(path.read_text(encoding="utf-8"))] == []
