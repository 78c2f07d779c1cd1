import json
import subprocess
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import drillbook
from drillbook_tui.cli import COMMANDS, main
from tests.tables import BUILT_IN, block


def run(*args, input=None):
    return CliRunner().invoke(main, args, input=input, catch_exceptions=False)


def scenario(*orders):
    units = [block("a", (20, 20)), block("r", (20, 50), "red")]
    return json.dumps({"system": "small-table", "units": units, "orders": orders}, indent=1)


def test_run_goes_on_past_a_refusal_and_says_so_in_its_status():
    result = run("run", "-", "--json", input=scenario("a back 6", "a back 5", "r lose 4"))
    report = json.loads(result.stdout)
    assert result.exit_code == 1
    assert (report["format"], report["system"], report["measure"]) == (1, "small-table", "cm")
    assert [each["legal"] for each in report["rulings"]] == [False, True, True]
    assert report["rulings"][0]["breaches"][0].items() >= {"measured": 6, "limit": 5}.items()
    assert report["units"]["a"]["at"] == [20, 15]
    assert report["units"]["r"]["marks"] == ["destroyed"]


def test_run_tells_people_the_ruling():
    result = run("run", "-", input=scenario("a move: forward 2, pivot left 9"))
    assert result.exit_code == 0
    assert "forward 2 + pivot 5 = 7 of 10 cm" in result.stdout


def test_a_malformed_order_is_bad_input_with_its_line_and_nearest_word():
    text = scenario("a back 1", "a bakc 1")
    line = text.splitlines().index('  "a bakc 1"') + 1
    result = run("run", "-", input=text)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f":{line}: " in result.stderr
    assert "did you mean 'back'?" in result.stderr


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["run", "nowhere.yaml"], "nowhere.yaml"),
        (["run", "small-table/batle"], "did you mean 'battle'"),
        (["rules", "small-tabel"], "did you mean 'small-table'"),
        (["rules", "small-table", "pivto"], "did you mean 'pivot'"),
        (["verify", "nothing"], "no system 'nothing'"),
        (["rnu"], "Did you mean 'run'"),
    ],
)
def test_bad_input_has_status_2(args, message):
    result = run(*args)
    assert result.exit_code == 2
    assert message in result.stderr


def test_systems_lists_the_built_in_games():
    report = json.loads(run("systems", "--json").stdout)
    assert {each["id"] for each in report["systems"]} >= set(BUILT_IN)


def test_a_rule_is_shown_with_its_origin_and_reading():
    (rule,) = json.loads(run("rules", "small-table", "march-block", "--json").stdout)["rules"]
    assert rule["origin"] == "source"
    assert "house rule" in rule["reading"]


def test_schema_knows_a_systems_own_options():
    assert "march-block" in run("schema", "small-table").stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command):
    assert run(command, "--help").exit_code == 0


@pytest.mark.parametrize(
    ("args", "unwanted"),
    [(["--help"], "shapely"), (["run", "small-table/battle"], "textual drillbook_ninth_age")],
)
def test_a_command_imports_only_what_it_needs(args, unwanted):
    code = (
        "import sys; from drillbook_tui.cli import main;"
        f"main({args}, standalone_mode=False);"
        f"sys.exit(any(name in sys.modules for name in {unwanted.split()}))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_run_gives_the_outcome_once_there_is_one(monkeypatch):
    def outcome(self, position):
        return None if position.unit("r").size else drillbook.Outcome("blue", {"blue": 4})

    monkeypatch.setattr(drillbook.installed("small-table"), "outcome", outcome)
    assert json.loads(run("run", "-", "--json", input=scenario()).stdout)["outcome"] is None
    report = json.loads(run("run", "-", "--json", input=scenario("r lose 4")).stdout)
    assert report["outcome"] == {"winner": "blue", "score": {"blue": 4, "red": 0}}
    result = run("run", "-", input=scenario("r lose 4", "a back 1"))
    assert result.exit_code == 1
    assert "\nThe game is over: blue wins (blue 4, red 0)\n" in result.stdout


def test_a_name_outside_the_code_page_is_written_whole_to_a_pipe(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    text = scenario("Полк back 1").replace('"a"', '"Полк"')
    result = CliRunner("cp1252").invoke(main, ["run", "-"], input=text.encode())
    assert "Полк back 1" in result.stdout_bytes.decode()


@pytest.mark.parametrize(("platform", "quote"), [("win32", '"'), ("linux", "'")])
def test_a_suggested_command_quotes_a_path_as_the_shell_wants(
    monkeypatch, tmp_path, platform, quote
):
    monkeypatch.setattr("drillbook_tui.cli.import_.sys", SimpleNamespace(platform=platform))
    file = tmp_path / "my game.yaml"
    result = run("import", "-", "--system", "ninth-age", "-o", str(file), input="20 Spears")
    assert f"drillbook play {quote}{file}{quote}" in result.stdout
