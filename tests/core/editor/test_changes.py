"""Adding, moving, turning, resizing, copying and deleting."""

import random
from contextlib import suppress

import pytest

import drillbook
from drillbook import InputError
from drillbook.editor import adding, transform
from drillbook.editor.data import ItemRef
from drillbook.editor.session import EditSession
from drillbook.orders.vocabulary import terrain_of
from drillbook.registry.catalogue import plugin_catalogue
from drillbook.scenario import documents
from drillbook.scenario.order_lines import comment_in
from drillbook.scenario.yaml_rewriter import normalised
from tests.core.editor.sessions import CLUB, FIRST, PATROL, PIECE, SECOND, do, faults, session_of

SYSTEMS = ["flames-of-war", "ninth-age", "small-table", "warhammer-6", "warstrike"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_everything_on_offer_finds_room_on_an_empty_table_and_plays(system):
    session = EditSession.empty(plugin_catalogue().get(system))
    troops, kinds = adding.troops_of(session.layout), terrain_of(session.rules)
    for side in ("red", "blue"):
        for troop in troops:
            do(session, adding.unit_added, troop, side)
    for n, kind in enumerate(kinds):
        do(session, adding.terrain_added, kind, adding.SHAPES[n % 4])
    position = session.game().position
    assert position.sides == ("blue", "red")
    assert (len(position.units), len(position.terrain)) == (2 * len(troops), len(kinds))
    for unit in position.units:
        north = unit.pose.y > position.size[1] / 2
        assert (north, unit.pose.facing) == ((True, 180) if unit.side == "red" else (False, 0))


def test_a_new_unit_joins_its_own_side_of_the_table_whoever_goes_first():
    session = session_of(CLUB)
    assert do(session, adding.unit_added, "foot", "elves")["at"][1] > 24
    assert do(session, adding.unit_added, "foot", "orcs")["at"][1] < 24


def test_a_loose_unit_moves_and_turns_as_one():
    session = session_of(PATROL)
    do(session, transform.moved, FIRST, 1, 2)
    entry = do(session, transform.turned, FIRST, 90)
    assert [model["at"] for model in entry["models"]] == [[13, 14], [13, 10]]
    assert entry["facing"] == 90


def test_one_model_of_a_counted_unit_moves_and_the_rest_stay():
    session = EditSession.empty(plugin_catalogue().get("warstrike"))
    do(session, adding.unit_added, "foot", "blue")
    before = [part.pose.at for part in session.layout.items[FIRST].parts]
    do(session, transform.moved, FIRST._replace(part=1), 0, 3)
    before[1] = (before[1][0], before[1][1] + 3)
    for model, at in zip(session.game().position.units[0].models, before, strict=True):
        assert model.pose.at == pytest.approx(at, abs=1e-3)


def test_terrain_is_resized_about_its_centre_and_never_to_nothing():
    session, crag = session_of(CLUB), session_of(PATROL)
    assert do(session, transform.stretched, PIECE, 2, -100)["size"] == "10x0.25"
    corners = do(crag, transform.stretched, PIECE, 2, -2)["polygon"]
    assert corners == [[29, 31], [35, 31], [35, 33], [29, 33]]


def test_a_corner_is_added_half_way_and_three_must_stay():
    session, corner = session_of(PATROL), PIECE._replace(part=0)
    assert do(session, adding.copied, corner)["polygon"][:3] == [[30, 30], [32, 30], [34, 30]]
    do(session, adding.deleted, corner)
    do(session, adding.deleted, corner)
    with pytest.raises(InputError, match="at least 3 points"):
        do(session, adding.deleted, corner)


def test_a_copy_has_a_name_and_a_place_of_its_own():
    session = session_of(CLUB)
    assert [do(session, adding.copied, FIRST)["name"] for _ in "ab"] == ["spears 2", "spears 3"]
    assert not faults(session)


def test_a_unit_whose_leader_is_deleted_gets_another():
    entry = do(session_of(PATROL), adding.deleted, FIRST._replace(part=0))
    assert entry["models"] == [{"name": "lad", "at": [14, 10], "role": "leader"}]


def test_deleting_the_first_unit_does_not_change_who_goes_first():
    session = session_of(CLUB)
    do(session, adding.copied, FIRST)
    do(session, adding.deleted, FIRST)
    assert session.game().position.sides == ("elves", "orcs")


@pytest.mark.parametrize(
    ("east", "north", "fault"),
    [(0, 27, ""), (0, 27.1, "0.1 in into"), (35, 0, ""), (35.1, 0, "0.1 in over the table's edge")],
)
def test_a_unit_may_touch_another_or_the_edge_and_no_more(east, north, fault):
    session = session_of(CLUB)
    do(session, transform.moved, SECOND, east, north)
    assert [fault in each for each in faults(session)] == [True] * bool(fault)
    assert bool(session.why_unplayable()) == bool(fault)


def test_a_drag_is_one_step_to_undo():
    session = session_of(CLUB)
    layout, since = session.layout, session.revision
    for east in (1, 2, 3):
        session.apply(transform.moved(layout, FIRST, east, 0), "moving", since=since)
    assert session.undo().done == "moving"
    assert (session.unsaved, session.undo()) == (False, None)
    assert session.redo().data["units"][0]["at"] == [39, 40]


@pytest.mark.parametrize("system", SYSTEMS)
def test_after_any_changes_the_file_says_what_the_table_shows(system):
    document, pick = documents.read(f"{system}/first-steps"), random.Random(system)
    noted = "".join(
        f"{line}  # note {n}\n" if "at: " in line else f"{line}\n"
        for n, line in enumerate(document.text.splitlines())
    )
    session, comments = session_of(noted), {*map(comment_in, noted.splitlines())}
    changed = 0
    for _ in range(10):
        ref, item = pick.choice(list(session.layout.items.items()))
        ref = ItemRef(ref.kind, ref.n, pick.choice([None, *range(len(item.parts))][:3]))
        resize = (transform.reformed, 2) if ref.kind == "units" else (transform.stretched, 1, -1)
        moved = (transform.moved, pick.randint(-4, 4), pick.randint(-4, 4))
        changes = [moved, (transform.turned, 30), (adding.copied,), (adding.deleted,), resize]
        change, *figures = pick.choice(changes)
        before = session.revision
        with suppress(InputError):
            do(session, change, ref, *figures)
        changed += session.revision is not before
        text = session.text()
        assert normalised(documents.parse(text.encode(), "").data) == session.revision.data
        assert comments <= {*map(comment_in, text.splitlines())}
        if faults(session):
            with pytest.raises(InputError):
                drillbook.load(session.revision.data)
            session.undo()
        else:
            assert len(drillbook.load(session.revision.data).position.units) == len(
                session.layout.names("units")
            )
    assert changed >= 5
