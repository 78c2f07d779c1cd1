"""A set-up's file keeps its comments, and replaces nothing unasked."""

import json

import pytest

import drillbook
from drillbook.editor import adding, transform
from drillbook.editor.session import EditSession
from drillbook.scenario import documents
from tests.core.editor.benches import CLUB, FIRST, PATROL, PIECE, SECOND, bench_of, do, fill


@pytest.mark.parametrize("style", [str, lambda text: text.replace("\n", "\r\n")])
def test_only_the_lines_that_change_are_rewritten_and_their_comments_stay_beside_them(style):
    bench = bench_of(style(CLUB))
    assert bench.text() == style(CLUB)
    do(bench, transform.moved, FIRST, 1, 0)
    do(bench, transform.moved, PIECE, 0, 1)
    fill(bench, FIRST, {"name": "pikes", "mobility": "5", "height": "2"})
    wanted = CLUB.replace("36, 40", "37, 40").replace("20, 24", "20, 25")
    wanted = wanted.replace("spears ", "pikes").replace("mobility: 4 ", "mobility: 5")
    assert bench.text() == style(wanted.replace("charge: 4\n", "charge: 4\n      height: 2\n"))


def test_a_models_comment_stays_with_it():
    bench = bench_of(PATROL)
    do(bench, transform.moved, FIRST._replace(part=0), 1, 0)
    assert bench.text() == PATROL.replace("[10, 10]", "[11, 10]")


def test_a_deleted_unit_leaves_its_comments():
    bench = bench_of(CLUB)
    do(bench, adding.deleted, FIRST)
    assert "spears" not in bench.text()
    assert bench.text().count("#") == CLUB.count("#")


def test_changing_what_an_alias_stands_for_leaves_the_other_unit_as_it_was():
    text = CLUB.replace("profile:\n", "profile: &foot\n")
    bench = bench_of(text.replace("{mobility: 5, charge: 5}", "*foot"))
    fill(bench, FIRST, {"mobility": "6"})
    assert [unit.profile.mobility for unit in bench.game().position.units] == [6, 4]
    assert bench.text().count("#") == CLUB.count("#")


@pytest.fixture
def club(tmp_path):
    (path := tmp_path / "club.yaml").write_bytes(CLUB.encode())
    return path


def moved(path, east):
    bench = EditSession(documents.read(path))
    do(bench, transform.moved, SECOND, east, 0)
    return bench


def test_a_hand_written_file_is_replaced_only_when_asked_and_then_backed_up(club):
    bench = moved(club, 1)
    with pytest.raises(FileExistsError):
        bench.save(club)
    assert (club.read_bytes(), bench.unsaved) == (CLUB.encode(), True)
    bench.save(club, overwrite=True)
    do(bench, transform.moved, SECOND, 1, 0)
    bench.save(club)
    assert [each.read_bytes() for each in club.parent.glob("*.bak")] == [CLUB.encode()]
    assert (drillbook.load(club).unit("No").pose.x, bench.unsaved) == (38, False)


def test_a_file_that_is_open_twice_keeps_the_later_save(club):
    one, other = moved(club, 1), moved(club, 2)
    one.save(club, overwrite=True)
    other.save(club, overwrite=True)
    with pytest.raises(FileExistsError, match="has been changed"):
        one.save(club)
    assert drillbook.load(club).unit("No").pose.x == 38


def test_a_json_name_gets_json(club):
    bench = moved(club, 1)
    bench.save(path := club.with_suffix(".json"))
    assert json.loads(path.read_bytes())["units"][1]["at"] == [37, 10]


def test_a_saves_orders_are_judged_afresh_on_a_changed_table(club):
    game = drillbook.load(club)
    game.play("spears advance: forward 4")
    game.save(club)
    bench = EditSession(documents.read(club))
    fill(bench, FIRST, {"mobility": "3"})
    game = bench.game()
    assert (game.unit("spears").pose.y, len(game.warnings)) == (40, 1)
