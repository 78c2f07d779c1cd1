import doctest
import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from docs import generate
from drillbook.authoring.verification import check_system
from drillbook.compare.drills import read_drills
from drillbook.compare.rulesets import find_rulesets
from drillbook.compare.solving import solve
from drillbook.model.rulebook import COMMON
from drillbook.registry import hooks
from drillbook_tui.cli import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_tutorials_game_works(tmp_path, monkeypatch):
    text, module = page("docs/tutorial.md"), ModuleType("phalanx")
    monkeypatch.setitem(sys.modules, "phalanx", module)
    exec("\n".join(blocks(text, "python")), vars(module))
    (example := tmp_path / "example.yaml").write_text(blocks(text, "yaml")[0], encoding="utf-8")
    report = check_system(module.register_systems()[0], [example], games=2)
    assert (report.scenarios, report.failures) == (1, [])


def test_the_drill_in_the_manual_is_played(tmp_path):
    (path := tmp_path / "ford.yaml").write_text(blocks(page("docs/compare.md"), "yaml")[0])
    (drill,), (game,) = read_drills(path), find_rulesets(["ninth-age"])
    assert solve(drill, game).outcome == "done"


def test_the_readmes_python_is_true():
    parsed = doctest.DocTestParser().get_doctest(
        "".join(blocks(page("README.md"), "pycon")), {}, "", "", 0
    )
    result = doctest.DocTestRunner().run(parsed)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_generated_pages_are_current():
    stale = [path.name for path, text in generate.pages().items() if page(path) != text]
    assert not stale, "run `make docs`"


def test_every_command_common_rule_and_hook_is_in_the_docs():
    wanted = [*(f"`drillbook {name}" for name in COMMANDS), *(f"`{rule}`" for rule in COMMON)]
    assert [each for each in wanted if each not in page("docs/orders.md")] == []
    assert [name for name in hooks.NAMES if name not in page("docs/api.md")] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page(path))
    assert [link for link in links if not (path.parent / link).exists()] == []
