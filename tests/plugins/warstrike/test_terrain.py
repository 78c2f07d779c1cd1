import pytest

from drillbook import kit
from tests.plugins.warstrike.tables import ALONE, SQUAD, broken, piece, played, table

ROAD = piece("road", (20, 20), "2x40")


@pytest.mark.parametrize("kind", ["wood", "ruins"])
@pytest.mark.parametrize(("mv", "y"), [(6, 13), (7, 13), (5, 12)])
def test_slow_going_halves_mv_rounding_down(kind, mv, y):
    game = table(terrain=[piece(kind, (20, 13), "4x4")], mv=mv)
    assert broken(game, f"sarge to 20 {y}") == set()
    assert broken(game, f"sarge to 20 {y}.001") == {"advance", "terrain"}


def test_touching_a_wood_is_not_being_in_it():
    assert (
        broken(table(ALONE, terrain=[piece("wood", (22.5, 13), "4x4")]), "sarge to 20 16") == set()
    )
    assert broken(table(ALONE, terrain=[piece("wood", (22.4, 13), "4x4")]), "sarge to 20 16")


def test_nobody_doubles_in_a_wood():
    game = table(terrain=[piece("wood", (24, 15), "4x4")])
    assert broken(game, "sarge double to 20 20, a to 22 20") == set()
    assert broken(game, "sarge double to 20 20, a to 23 16") == {"terrain"}
    assert broken(game, "sarge double to 22 13") == {"terrain"}


def test_only_measured_models_are_slowed():
    game = table(SQUAD | {"stray": (30, 15)}, terrain=[piece("wood", (26, 15), "4x4")])
    assert broken(game, "sarge to 20 16, a to 25 16, stray to 27 15") == set()
    assert broken(game, "stray to 26.999 15") == {"straggler", "terrain"}


@pytest.mark.parametrize(
    ("steps", "rules"),
    [
        ("sarge to 20 19", set()),
        ("sarge to 20 19.001", {"advance"}),
        ("sarge double to 20 28", set()),
        ("sarge double to 20 28.001", {"double"}),
        ("sarge to 21 18", set()),
        ("sarge to 21.001 18", {"advance"}),
    ],
)
def test_a_move_that_keeps_to_a_road_adds_three_to_mv(steps, rules):
    assert broken(table(terrain=[ROAD]), steps) == rules


@pytest.mark.parametrize(
    ("steps", "rules"),
    [
        ("sarge to 20 19", set()),
        ("sarge to 20 19.001", {"advance"}),
        ("sarge double to 20 28", set()),
        ("sarge double to 20 28.001", {"double"}),
        ("sarge to 21 18", set()),
        ("sarge to 21.001 18", {"advance", "terrain"}),
    ],
)
def test_a_wood_hinders_only_a_move_that_leaves_the_road_through_it(steps, rules):
    assert broken(table(terrain=[ROAD, piece("wood", (20, 14), "8x4")]), steps) == rules


def test_quick_roads_are_an_option():
    game = table(terrain=[ROAD], options={"quick-roads": False})
    assert broken(game, "sarge to 20 16.001") == {"advance"}


@pytest.mark.parametrize(("y", "size"), [(11.5, 3), (11.6, 2), (14.4, 2), (14.5, 3)])
def test_a_model_may_cross_dangerous_terrain_but_dies_if_it_ends_there(y, size):
    game = table(terrain=[piece("dangerous", (22, 13), "2x2")])
    played(game, f"squad move: a to 22 {y}")
    assert game.unit("squad").size == size


def test_a_leader_who_ends_in_danger_leaves_his_unit_leaderless():
    game = table(terrain=[piece("dangerous", (20, 14), "2x2")])
    played(game, "squad move: sarge to 20 14")
    assert game.unit("squad").marks == {"no-counter-attack", "no-consolidate"}


def test_rest_follow_leads_nobody_to_their_death():
    game = table(terrain=[piece("dangerous", (23, 15), "3x3")])
    played(game, "squad move: sarge to 20 15, rest follow")
    squad = game.unit("squad")
    assert squad.size == 3
    assert kit.gap(squad.model("a"), squad.leader) < 3
