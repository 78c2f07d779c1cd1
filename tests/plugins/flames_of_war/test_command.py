import pytest

from drillbook import kit
from tests.plugins.flames_of_war.teams import (
    at,
    box,
    broken,
    game_of,
    infantry,
    play,
    road,
    tanks,
    team,
)


def platoon(size):
    rear = {f"t{n}": (14 + 2.5 * n, 8) for n in range(size - 2)}
    return infantry("i", chief=(20, 10), scout=(20, 14), **rear)


@pytest.mark.parametrize(("size", "reach"), [(2, 6), (7, 6), (8, 8)])
def test_command_reaches_6_or_8_with_eight_teams(size, reach):
    game = game_of(platoon(size))
    inside = game.check(f"i move: scout to 20 {11 + reach}").end.model("scout")
    outside = game.check(f"i move: scout to 20 {11.01 + reach}").end.model("scout")
    assert inside.marks == {"moved"}
    assert outside.marks == {"moved", "out-of-command", "to-hit+1"}


def test_only_surviving_teams_make_a_unit_large():
    game = game_of(platoon(8))
    play(game, "i lose t0", "i move: scout to 20 18")
    assert "out-of-command" in team(game, "scout").marks


def test_a_team_that_stays_put_or_only_turns_has_no_penalty():
    game = game_of(tanks("t", one=(20, 10), two=(23, 10), three=(17, 10)))
    play(game, "t move: one to 20 20, three to 17 10 facing 90")
    assert team(game, "two").marks == team(game, "three").marks == {"out-of-command"}


def test_a_unit_given_no_order_has_its_stragglers_marked():
    game = game_of(tanks("t", one=(20, 10), two=(40, 10)), tanks("e", side="red", x=(90, 90)))
    play(game, "end")
    assert team(game, "two").marks == {"out-of-command"}


def test_the_first_team_takes_over_from_a_lost_leader():
    game = game_of(tanks("t", one=(20, 10), two=(23, 10), three=(17, 10)))
    play(game, "t lose one")
    assert game.unit("t").leader.name == "two"


@pytest.mark.parametrize(("degrees", "breaches"), [(0, []), (2, []), (2.5, ["out-of-command"])])
def test_a_dash_out_of_command_goes_straight_over_open_ground(degrees, breaches):
    # By the cosine rule, 10 in from 50 away gains 9.992 at 2° off the line, and 9.988 at 2.5°.
    game = game_of(tanks("t", one=(20, 10), two=(20, 60)))
    to = kit.written(kit.Pose(20, 60, 180 + degrees).point(ahead=10))
    assert broken(game, f"t move: two dash to {to}") == breaches


@pytest.mark.parametrize(("degrees", "breaches"), [(8, []), (10, ["out-of-command"])])
def test_a_detour_may_give_a_corner_a_little_room(degrees, breaches):
    # The route bends at the corner, 30 away. At 8° off, 10 in gains 9.85, and at 10° only 9.77.
    rock = box("impassable", 38, 0, 40, 60)
    start = kit.Pose(40.25, 60.43, 120).point(ahead=30)
    game = game_of(tanks("t", one=(10, 20), two=start), terrain=[rock])
    to = kit.written(kit.Pose(*start, 300 + degrees).point(ahead=10))
    assert broken(game, f"t move: two dash to {to}") == breaches


def test_the_dash_is_towards_the_leaders_new_place_and_has_no_penalty_to_hit():
    game = game_of(tanks("t", one=(20, 10), two=(50, 28)))
    assert broken(game, "t move: two dash to 35 28") == ["out-of-command"]
    play(game, "t move: two dash to 35 28, one dash to 20 28")
    assert "to-hit+1" not in team(game, "two").marks


def test_a_dash_that_ends_in_command_may_go_any_way():
    game = game_of(tanks("t", one=(20, 10), two=(23, 10)))
    assert broken(game, "t move: two dash via 30 10 to 27 10 facing 0") == []
    assert broken(game, "t move: two dash via 30 10 to 27.01 10 facing 0") == ["out-of-command"]


@pytest.mark.parametrize(
    ("kind", "straight"),
    [("impassable", ["out-of-command"]), ("building", ["out-of-command"]), ("wood", [])],
)
def test_the_dash_goes_round_what_it_must_and_may_go_round_difficult_terrain(kind, straight):
    game = game_of(tanks("t", one=(10, 50), two=(50, 50)), terrain=[box(kind, 38, 30, 40, 60)])
    assert broken(game, "t move: two dash to 43 50") == straight
    assert broken(game, "t move: two dash to 43 57.5") == []
    assert broken(game, "t move: two dash to 43 42.5") == ["out-of-command"]


def test_the_dash_may_go_round_the_enemy():
    ours = tanks("t", one=(10, 50), two=(50, 50))
    assert broken(game_of(ours), "t move: two dash to 44 54") == ["out-of-command"]
    game = game_of(ours, tanks("e", side="red", post=(32, 50)))
    assert broken(game, "t move: two dash to 44 54") == []


def test_the_rest_follow_at_the_leaders_speed_in_column():
    game = game_of(tanks("t", one=(20, 16), two=(20, 13), three=(20, 10)))
    play(game, "t move: one dash to 20 34, rest follow")
    assert team(game, "three").pose.at == at(20, 28)


def test_the_rest_fall_into_file_to_follow_a_winding_road():
    game = game_of(
        tanks("t", one=(20, 10), two=(22, 10), three=(20, 7)),
        terrain=[road((20, 0), (20, 16), (32, 25))],
    )
    play(game, "t move: one dash via 20 16 to 31.2 24.4, rest follow")
    lane = game.position.terrain[0]
    for name in ("two", "three"):
        assert "out-of-command" not in team(game, name).marks
    assert kit.within(kit.Shape.circle(team(game, "three").pose.at), lane, 0)


@pytest.mark.parametrize("kind", ["building", "impassable"])
def test_the_rest_file_through_a_street_no_wider_than_they_are_long(kind):
    terrain = [box(kind, 0, 15, 19, 18, "west"), box(kind, 21, 15, 40, 18, "east")]
    game = game_of(tanks("t", one=(20, 10), two=(23, 10), three=(17, 10)), terrain=terrain)
    play(game, "t move: one to 20 20, rest follow")
    for name in ("two", "three"):
        assert team(game, name).pose.x == pytest.approx(20)
        assert "out-of-command" not in team(game, name).marks


def test_tanks_in_their_leaders_way_follow_by_going_first():
    game = game_of(tanks("t", one=(20, 10), two=(23, 10), three=(17, 10)))
    assert broken(game, "t move: one to 30 10") == ["pass-through"]
    ruling = play(game, "t move: one to 30 10, rest follow")
    assert ruling.explicit == "t move: two to 33 10, one to 30 10, three to 27 10"


def test_the_rest_make_for_their_leader_if_they_are_out_of_command():
    game = game_of(tanks("t", one=(20, 10), two=(50, 20)))
    play(game, "t move: one to 20 20, rest follow")
    assert team(game, "two").pose.at == pytest.approx((40, 20), abs=0.001)


def test_a_followers_refusal_names_its_speed_and_the_piece_that_set_it():
    game = game_of(tanks("t", one=(20, 10), two=(23, 10)), terrain=[box("crops", 22, 14, 30, 16)])
    (breach,) = game.check("t move: one dash to 20 23, two dash to 23 23").breaches
    assert breach.message == "two goes 13 in, 1 over its Terrain Dash (through crops) of 12"


def test_terrain_that_a_dash_goes_into_is_no_excuse_for_a_detour():
    # Round the wood, its way to the leader would start north-west. It clips the wood's corner.
    game = game_of(tanks("t", one=(10, 50), two=(50, 50)), terrain=[box("wood", 38, 30, 42, 57)])
    assert broken(game, "t move: two dash to 43 56.9 facing 0") == []
    assert broken(game, "t move: two dash to 42.4 56.9 facing 0") == ["out-of-command"]
