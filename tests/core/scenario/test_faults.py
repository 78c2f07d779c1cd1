import json

import pytest
from click.testing import CliRunner

from drillbook_tui.cli import main
from tests.core.scenario.samples import DICEY, HAND_WRITTEN, Dicey, faults, written

EVERYTHING_WRONG = """\
system: small-table
titel: Woe
options: {rugh: slow, pivots: -1}
terrain:
  - {name: bow, kind: impassable, polygon: [[1, 1], [5, 5], [5, 1], [1, 5]]}
  - {name: bog, kind: ruff, at: [70, 9], size: 4}
  - {name: pit, kind: rough, at: [70, 9], size: -4}
units:
  - {name: a, side: blue, at: [20, 10], profile: {move: 4}}
  - {name: b, side: blue, at: [21, 10], profile: {move: 4}}
  - {name: A, side: blue, at: [30, 10], profile: {move: 4}}
  - {name: c, side: blue, at: [.nan, 10], profile: {mvoe: 4}}
  - {name: d, side: blue, at: [90, 10], profile: {move: 4}}
  - {name: e, side: blue, at: [40, 10], facng: 3, profile: {move: 4}}
  - name: f
    side: red
    at: [50, 50]
    profile: {move: 4}
    models:
      - {nmae: x}
    side: red
  - {name: g, side: red, at: [60, 50], move: 4}
  - {side: red, at: [70, 50], profile: {move: 4}}
orders:
  - {order: next, spnet: 1}
"""


def test_every_fault_is_reported_at_once_with_its_line(tmp_path):
    wanted = [
        (2, "unknown key 'titel': did you mean 'title'?"),
        (3, "'pivots' must be at least 0"),
        (3, "did you mean 'rough'?"),
        (5, "crosses itself"),
        (6, "unknown terrain 'ruff'"),
        (7, "a size must be more than 0"),
        (10, "b stands"),
        (11, "two units are named 'A'"),
        (12, "'.nan' is not a length"),
        (12, "did you mean 'move'?"),
        (13, "d stands 2 cm over the table's edge"),
        (14, "did you mean 'facing'?"),
        (20, "did you mean 'name'?"),
        (21, "'side' is given twice: see line 16"),
        (22, "'move' belongs inside 'profile'"),
        (23, "'name' is missing"),
        (25, "did you mean 'spent'?"),
    ]
    found = faults(written(tmp_path, EVERYTHING_WRONG))
    assert [line for line, _ in found] == [line for line, _ in wanted]
    for (_, message), (_, words) in zip(found, wanted, strict=True):
        assert words in message


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("small-table", "small-tabel", 2, "did you mean 'small-table'?"),
        ("system: small-table", "format: 3\nfuture: 1", 2, "upgrade"),
        ("system: small-table", "", 3, "'system' is missing"),
        ("90x60", "0x60", 4, "more than 0"),
        ("90x60", "1e-300x60", 4, "at least 0.001"),
        ("table: 90x60", "options: {rough: slwo}", 4, "did you mean 'slow'?"),
        ("table: 90x60", "dice: [3, 0]", 4, "at least 1"),
        ("table: 90x60", "terrain: {kind: rough}", 4, "must be a list"),
        ("table: 90x60", "terrain: [{kind: rough, line: [[1, 1], [1, 1]]}]", 4, "different points"),
        (
            "table: 90x60",
            "terrain: [{kind: rough, polygon: [[1, 1], [2, 2], [3, 3]]}]",
            4,
            "no ground",
        ),
        ("table: 90x60", "expect: {speers: {at: [1, 1]}}", 4, "did you mean 'spears'?"),
        ("table: 90x60", "expect: {Spears: {models: {m9: {}}}}", 4, "unknown model 'm9'"),
        ("table: 90x60", "expect: {spears: {models: {m1: {facin: 1}}}}", 4, "mean 'facing'?"),
        ("table: 90x60", "orders:\n- next\n- spears mvoe: forward 1", 6, "did you mean 'move'?"),
        ("table: 90x60", "orders:\n- next\n-", 6, "blank"),
        ("The ford", "The ford: a tale", 3, "in quotes"),
        ("The ford", '"The ford', 3, "quote"),
        ("The ford", '"\\e[31m"', 3, "U+001B"),
        ("The ford", "!!python/name:os.system", 3, "no YAML tags"),
        ("[50, 10]", "[50, 10", 11, "bracket"),
        ("[50, 10]", "[50, 10]\n    base: 25x25", 9, "if you mean millimetres"),
        ("[50, 10]", "[50, 10]\n    models: 2.5", 12, "not a whole number"),
        ("[50, 10]", "[50, 10]\n    models: 5", 9, "one to four stands"),
        ("units:", "---\nunits:", 6, "one scenario"),
    ],
)
def test_a_fault_names_its_line_and_cause(tmp_path, old, new, line, words):
    text = HAND_WRITTEN.replace(
        f": {old}" if old == "The ford" else old, f": {new}" if old == "The ford" else new
    )
    ((found, message),) = faults(written(tmp_path, text))
    assert words in message
    assert found == line


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"mounts": [{"pace": 1}, {"pace": 1, "giat": "walk"}]}, "did you mean 'gait'?"),
        ({"mounts": [{"pace": 1, "gait": "trott"}]}, "did you mean 'trot'?"),
        ({"muonts": []}, "did you mean 'mounts'?"),
        ({"traits": ["musican"]}, "did you mean 'musician'?"),
        ({"models": [{"profile": {"lose": True}}]}, "did you mean 'loose'?"),
        ({"models": [{"name": "x"}, {"name": "X"}]}, "two models named"),
        ({"facing": float("nan")}, "nan is not an angle"),
        ({"at": object()}, "cannot be written"),
    ],
)
def test_a_systems_own_keys_are_checked_at_any_depth(keys, words):
    ((_, message),) = faults(DICEY | {"units": [DICEY["units"][0] | keys]}, Dicey)
    assert words in message


def test_json_has_lines_too_and_may_not_repeat_a_key(tmp_path):
    text = json.dumps({"system": "small-table", "sede": 1, "title": "a"}, indent="\t")
    assert [line for line, _ in faults(written(tmp_path, text))] == [3]
    assert faults(written(tmp_path, text.replace("sede", "title")))[0][0] == 4


def test_a_die_too_high_for_its_roll_is_a_fault_of_the_order():
    ((_, message),) = faults(DICEY | {"dice": [7], "orders": ["a lurch"]}, Dicey)
    assert message.startswith("'a lurch': die 1")


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        (b"", "empty"),
        (b"- a", "not a scenario"),
        (b"\x89PNG\r\n\x1a\n\x00", "text file"),
        (b"<roster/>", "drillbook import"),
        (b'{"roster": {}}', "drillbook import"),
        (HAND_WRITTEN.encode() + b"orders:\n- spears move: froward 1\n", "battle.yaml:15:"),
    ],
)
def test_bad_input_has_status_2(tmp_path, raw, words):
    result = CliRunner().invoke(main, ["run", str(written(tmp_path, raw))])
    assert result.exit_code == 2
    assert words in result.stderr


def test_a_fault_found_as_the_first_turn_opens_is_at_its_units_line(tmp_path):
    text = """\
system: flames-of-war
units:
  - {name: scouts, side: blue, at: [10, 10], profile: {type: infantry, tactical: 8}}
  - {name: rifles, side: blue, at: [20, 10], profile: {type: infantry, tactical: 8}, mounted: bus}
"""
    assert faults(written(tmp_path, text)) == [
        (4, "rifles is mounted in 'bus', which is no friendly transport")
    ]
