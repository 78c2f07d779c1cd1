"""A set-up's file keeps its comments, and replaces nothing unasked."""

import json

import pytest

import drillbook
from drillbook.editor import adding, transform
from drillbook.editor.session import EditSession
from drillbook.scenario import documents
from tests.core.editor.sessions import CLUB, FIRST, PATROL, PIECE, SECOND, do, fill, session_of


@pytest.mark.parametrize("style", [str, lambda text: text.replace("\n", "\r\n")])
def test_only_the_lines_that_change_are_rewritten_and_their_comments_stay_beside_them(style):
    session = session_of(style(CLUB))
    assert session.text() == style(CLUB)
    do(session, transform.moved, FIRST, 1, 0)
    do(session, transform.moved, PIECE, 0, 1)
    fill(session, FIRST, {"name": "pikes", "mobility": "5", "height": "2"})
    wanted = CLUB.replace("36, 40", "37, 40").replace("20, 24", "20, 25")
    wanted = wanted.replace("spears ", "pikes").replace("mobility: 4 ", "mobility: 5")
    assert session.text() == style(wanted.replace("charge: 4\n", "charge: 4\n      height: 2\n"))


def test_a_models_comment_stays_with_it():
    session = session_of(PATROL)
    do(session, transform.moved, FIRST._replace(part=0), 1, 0)
    assert session.text() == PATROL.replace("[10, 10]", "[11, 10]")


def test_a_deleted_unit_leaves_its_comments():
    session = session_of(CLUB)
    do(session, adding.deleted, FIRST)
    assert "spears" not in session.text()
    assert session.text().count("#") == CLUB.count("#")


def test_changing_what_an_alias_stands_for_leaves_the_other_unit_as_it_was():
    text = CLUB.replace("profile:\n", "profile: &foot\n")
    session = session_of(text.replace("{mobility: 5, charge: 5}", "*foot"))
    fill(session, FIRST, {"mobility": "6"})
    assert [unit.profile.mobility for unit in session.game().position.units] == [6, 4]
    assert session.text().count("#") == CLUB.count("#")


@pytest.fixture
def club(tmp_path):
    (path := tmp_path / "club.yaml").write_bytes(CLUB.encode())
    return path


def moved(path, east):
    session = EditSession(documents.read(path))
    do(session, transform.moved, SECOND, east, 0)
    return session


def test_a_hand_written_file_is_replaced_only_when_asked_and_then_backed_up(club):
    session = moved(club, 1)
    with pytest.raises(FileExistsError):
        session.save(club)
    assert (club.read_bytes(), session.unsaved) == (CLUB.encode(), True)
    session.save(club, overwrite=True)
    do(session, transform.moved, SECOND, 1, 0)
    session.save(club)
    assert [each.read_bytes() for each in club.parent.glob("*.bak")] == [CLUB.encode()]
    assert (drillbook.load(club).unit("No").pose.x, session.unsaved) == (38, False)


def test_a_file_that_is_open_twice_keeps_the_later_save(club):
    one, other = moved(club, 1), moved(club, 2)
    one.save(club, overwrite=True)
    other.save(club, overwrite=True)
    with pytest.raises(FileExistsError, match="has been changed"):
        one.save(club)
    assert drillbook.load(club).unit("No").pose.x == 38


def test_a_json_name_gets_json(club):
    session = moved(club, 1)
    session.save(path := club.with_suffix(".json"))
    assert json.loads(path.read_bytes())["units"][1]["at"] == [37, 10]


def test_a_saves_orders_are_judged_afresh_on_a_changed_table(club):
    game = drillbook.load(club)
    game.play("spears advance: forward 4")
    game.save(club)
    session = EditSession(documents.read(club))
    fill(session, FIRST, {"mobility": "3"})
    game = session.game()
    assert (game.unit("spears").pose.y, len(game.warnings)) == (40, 1)
