import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import drillbook
from drillbook_tui.cli import main
from tests.tables import block

ORDERS = ["a back 5", "b move: forward 3", "end", "r move: forward 7"]


def draw(*args):
    units = [block("a", (20, 20)), block("b", (30, 20)), block("r", (20, 45), "red")]
    scenario = json.dumps({"system": "small-table", "units": units, "orders": ORDERS})
    return CliRunner().invoke(main, ["draw", "-", *args], input=scenario, catch_exceptions=False)


def orders_in(result):
    lines = "\n".join(ElementTree.fromstring(result.stdout).itertext())
    return [order for order in ORDERS if order != "end" and order in lines]


@pytest.mark.parametrize(
    ("args", "drawn"),
    [
        ((), []),
        (("--order", "2"), [1]),
        (("--turn", "1"), [0, 1]),
        (("--turn", "last"), [3]),
        (("--turn", "all"), [0, 1, 3]),
    ],
)
def test_one_order_or_a_whole_turn_is_drawn(args, drawn):
    assert orders_in(draw(*args)) == [ORDERS[n] for n in drawn]


def test_a_new_order_is_judged_after_the_files_own():
    result = draw("--order", "r back 1")
    assert (result.exit_code, "one-move" in result.stdout) == (0, True)


def test_reach_is_drawn_for_each_kind_of_move(tmp_path):
    args = ["draw", "small-table/battle", "--reach", "Pikes", "-o", str(tmp_path / "a.svg")]
    assert CliRunner().invoke(main, args).exit_code == 0
    words = set(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    reaches = drillbook.load("small-table/battle").reach("pikes")
    doubts = {each.move: "" if each.exact else " (approximate)" for each in reaches}
    assert {f"reach: {verb}{doubts[verb]}" for verb in ("move", "march")} <= words


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("--order", "9"), "the file has 4 orders"),
        (("--order", "a fly"), "fly"),
        (("--turn", "3"), "from 1 to 2"),
        (("--reach", "aa"), "did you mean 'a'"),
        (("--crop", "5,5,1,9"), "west,south,east,north"),
        (("--crop", "0,0,nan,9"), "west,south,east,north"),
        (("-o", "picture.png"), ".svg"),
        (("-o", "no/such/folder.svg"), "no folder"),
    ],
)
def test_bad_input_is_told_plainly(args, cause):
    result = draw(*args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
