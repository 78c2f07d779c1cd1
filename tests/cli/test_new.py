"""A new plugin is tried as its author would try it, each command in a process of its own."""

import json
import subprocess
import sys

import pytest

from drillbook import InputError
from drillbook.authoring.scaffold import starters, write_plugin
from tests.tables import BUILT_IN

COMMAND = [sys.executable, "-c", "from drillbook_tui.cli import main; main()"]


@pytest.mark.parametrize(
    ("kind", "lines", "unit", "to"),
    [
        (["--blocks"], 105, "spears", ["18", "9"]),
        (["--loose"], 80, "squad", ["18", "10"]),
        (["--variant", "small-table"], 20, "spears", ["16", "9"]),
    ],
)
def test_a_starter_plans_compares_and_verifies_straight_away(tmp_path, kind, lines, unit, to):
    def run(*args, folder=tmp_path):
        done = subprocess.run(args, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run(*COMMAND, "new", 'Pike & "Shot"', *kind)
    folder = tmp_path / "drillbook-pike-shot"
    assert len((folder / "drillbook_pike_shot/__init__.py").read_text().splitlines()) < lines
    mine = [*COMMAND, "--plugin", folder.name]
    report = json.loads(run(*mine, "verify", "pike-shot", "--json", "--games", "2"))
    assert (report["ok"], report["unreached"]) == (True, [])
    plan = json.loads(run(*mine, "plan", "pike-shot/first-steps", unit, "--to", *to, "--json"))
    assert plan["orders"][0].startswith(f"{unit} move")
    # A variant's own rule makes its searches sample, and all the drills would take half a minute.
    drills = ["--drill", "furthest"] * (kind[0] == "--variant")
    compared = json.loads(run(*mine, "compare", "pike-shot", *drills, "--json"))
    outcomes = {drill["id"]: drill["results"][0]["outcome"] for drill in compared["drills"]}
    assert compared["systems"][0]["name"] == 'Pike & "Shot"'
    assert (outcomes["furthest"], "failed" in outcomes.values()) == ("done", False)
    if kind[0] == "--variant":
        assert "1 passed" in run(sys.executable, "-m", "pytest", "-q", folder=folder)


@pytest.mark.parametrize("like", sorted({*starters()} - {"blocks", "loose"}))
def test_every_other_starter_is_short_and_verifies(tmp_path, like):
    subprocess.run([*COMMAND, "new", "mine", "--like", like], cwd=tmp_path, check=True)
    source = (tmp_path / "drillbook-mine/drillbook_mine/__init__.py").read_text()
    assert len(source.splitlines()) < 120
    verify = [*COMMAND, "--plugin", "drillbook-mine", "verify", "mine", "--json", "--games", "2"]
    report = json.loads(subprocess.run(verify, cwd=tmp_path, capture_output=True).stdout)
    assert (report["failures"], report["unreached"]) == ([], [])


def test_the_squad_starters_reach_gives_the_odds_of_its_advance(tmp_path):
    folder = write_plugin("mine", tmp_path, like="squad").folder
    reach = [*COMMAND, "--plugin", folder, "reach", "mine/first-steps", "walker", "--json"]
    found = json.loads(subprocess.run(reach, capture_output=True, check=True).stdout)["reach"]
    assert [each["move"] for each in found] == ["move", *["advance"] * 6]
    assert [6 * each["chance"] for each in found] == pytest.approx([6, 6, 5, 4, 3, 2, 1])


@pytest.mark.parametrize(
    ("like", "unit", "to", "says"),
    [
        ("dogfight", "novice", ["12", "10"], "novice dial: straight\n  costs 5 in\n"),
        ("hex", "scouts", ["5.8", "3.5"], "scouts move: forward 2\n  costs 2 points\n"),
    ],
)
def test_a_starters_plan_is_priced_in_its_own_measure(tmp_path, like, unit, to, says):
    folder = write_plugin("mine", tmp_path, like=like).folder
    plan = [*COMMAND, "--plugin", folder, "plan", "mine/first-steps", unit, "--to", *to]
    assert subprocess.run(plan, capture_output=True, text=True).stdout == says


@pytest.mark.parametrize(
    ("scenario", "cell", "says"),
    [
        ("mine/first-steps", "g4", "scouts move: forward 2\n  costs 2 points\n"),
        # From G2, six points buy five hexes and the climb onto the ridge.
        ("mine/first-steps", "G8", "ends at G7 facing 0, 1 in away\n"),
        ("mine/first-steps", "4G", "'4G' is not a cell, such as C4\n"),
        ("small-table/first-steps", "G4", "has no grid: give --to X Y\n"),
    ],
)
def test_a_plan_on_a_grid_names_cells(tmp_path, scenario, cell, says):
    folder = write_plugin("mine", tmp_path, like="hex").folder
    plan = [*COMMAND, "--plugin", folder, "plan", scenario, "scouts", "--cell", cell]
    done = subprocess.run(plan, capture_output=True, text=True)
    assert (done.stdout + done.stderr).endswith(says)


@pytest.mark.parametrize(("name", "cause"), [("40k", "no id"), ("small-table", "installed")])
def test_a_name_that_will_not_do_is_refused(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        write_plugin(name, tmp_path)


def test_an_existing_folder_is_left_alone(tmp_path):
    (tmp_path / "drillbook-mine").mkdir()
    with pytest.raises(InputError, match="left alone"):
        write_plugin("mine", tmp_path)


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_variants_example_shows_its_one_rule(tmp_path, game):
    made = write_plugin("muddy", tmp_path, variant_of=game)
    assert "refused: deep-mud" in (made.source.parent / "examples/limits.yaml").read_text()
