import pytest

from tests.plugins.flames_of_war.teams import (
    at,
    box,
    broken,
    dice,
    game_of,
    guns,
    infantry,
    play,
    road,
    tanks,
    team,
)

WOOD = box("wood", 10, 15, 30, 25)
HEDGE = box("hedge", 10, 15, 30, 15.5)


@pytest.mark.parametrize(("die", "y"), [(3, 19), (2, 14)])
def test_a_team_crosses_on_its_cross_number_and_otherwise_halts_at_the_edge(die, y):
    game = game_of(tanks("t", one=(20, 10)), terrain=[WOOD], dice=[die])
    assert dice(play(game, "t move: one to 20 19")) == [die]
    assert team(game, "one").pose.at == at(20, y)


def test_touching_the_edge_needs_no_test():
    game = game_of(tanks("t", one=(20, 10)), terrain=[WOOD])
    assert len(game.check("t move: one to 20 14").odds) == 0
    assert len(game.check("t move: one to 20 14.001").odds) == 1


def test_the_odds_of_every_test_are_shown_first():
    game = game_of(
        tanks("t", one=(20, 10), two=(23, 10)), terrain=[HEDGE, box("stream", 10, 18, 21, 19)]
    )
    ruling = game.check("t move: one to 20 20, two to 23 20")
    assert [odds.chance for odds in ruling.odds] == pytest.approx([4 / 6] * 3)
    assert ruling.chance == pytest.approx(8 / 27)


def test_pieces_are_tested_in_the_order_met_and_a_failure_ends_the_rolling():
    terrain = [box("stream", 10, 18, 30, 19), HEDGE]
    game = game_of(tanks("t", one=(20, 10)), terrain=terrain, dice=[1, 6])
    assert dice(play(game, "t move: one to 20 20")) == [1]
    assert team(game, "one").pose.at == at(20, 14)


def test_a_team_that_fails_to_set_off_stays_as_it_stood():
    game = game_of(tanks("t", one=(20, 20)), terrain=[WOOD], dice=[2])
    assert dice(play(game, "t move: one to 26 20")) == [2]
    assert team(game, "one").pose == (20, 20, 0)


def test_one_stay_is_one_test_however_it_bends_and_coming_back_is_another():
    game = game_of(tanks("t", one=(20, 13)), terrain=[WOOD])
    assert len(game.check("t move: one via 20 17 via 22 17 to 22 20").odds) == 1
    assert len(game.check("t move: one via 20 15 via 20 13 to 20 15").odds) == 2


def test_auto_and_crops_roll_nothing():
    game = game_of(
        infantry("i", squad=(20, 10)),
        tanks("t", one=(40, 10)),
        terrain=[WOOD, box("crops", 35, 12, 45, 20)],
    )
    assert dice(play(game, "i move: squad to 20 18")) == []
    assert dice(play(game, "t move: one to 40 18")) == []


def test_a_team_with_no_cross_number_keeps_out():
    game = game_of(tanks("t", one=(20, 10), profile={"cross": "-"}), terrain=[WOOD])
    assert broken(game, "t move: one to 20 14") == []
    assert broken(game, "t move: one to 20 14.01") == ["cross"]


def test_the_swing_of_its_tail_needs_no_test_but_ending_turned_into_terrain_does():
    game = game_of(tanks("t", one=(20, 14.5), facing=90), terrain=[WOOD], dice=[1])
    assert not game.check("t move: one to 20 8").odds
    assert dice(play(game, "t move: one to 25 14.5 facing 0")) == [1]
    assert team(game, "one").pose == pytest.approx((25, 14.5, 90))


def test_a_bridge_needs_no_test_and_the_water_beside_it_does():
    terrain = [box("stream", 10, 15, 30, 16), road((20, 15), (20, 16))]
    for x, tests in ((20.5, 0), (20.51, 1)):
        game = game_of(tanks("t", one=(x, 10)), terrain=terrain)
        assert len(game.check(f"t move: one to {x} 19").odds) == tests


def test_a_team_that_leaves_a_road_through_a_wood_halts_at_the_trees():
    terrain = [WOOD, road((20, 0), (20, 40), width=4)]
    game = game_of(tanks("t", one=(20, 13)), terrain=terrain, dice=[1])
    assert dice(play(game, "t move: one via 20 18 to 25 18")) == [1]
    assert team(game, "one").pose.at == at(21, 18)


def test_a_team_halted_on_another_backs_off():
    game = game_of(
        tanks("t", one=(20, 10)), infantry("i", squad=(20, 14)), terrain=[WOOD], dice=[1]
    )
    play(game, "t move: one to 20 19")
    assert team(game, "one").pose.at == at(20, 12.5)


def test_a_tank_halts_behind_one_that_has_stuck_and_rolls_nothing():
    game = game_of(tanks("t", one=(20, 12), two=(20, 9)), terrain=[HEDGE], dice=[1, 6])
    assert dice(play(game, "t move: one to 20 22, two to 20 19")) == [1]
    assert team(game, "two").pose.at == at(20, 12)


def test_a_team_stuck_where_it_stood_keeps_that_place_from_one_that_went_before():
    unit = infantry("i", first=(20, 10), second=(20, 16), profile={"cross": 4})
    game = game_of(unit, terrain=[WOOD], dice=[6, 1])
    play(game, "i move: first to 20 16, second to 20 20")
    assert team(game, "second").pose.at == at(20, 16)
    assert team(game, "first").pose.at == at(20, 15)


def test_a_team_does_not_halt_with_its_base_wedged_in_a_gap():
    unit = guns("g", one=(20, 12), profile={"tactical": 8}, more={"body": "1x1"})
    terrain = [WOOD, box("impassable", 20.6, 14, 25, 14.5)]
    game = game_of(unit, terrain=terrain, dice=[1])
    play(game, "g move: one to 20 18")
    assert team(game, "one").pose.at == at(20, 13)


def test_a_failure_can_leave_a_team_out_of_command():
    game = game_of(tanks("t", one=(20, 14), two=(23, 13)), terrain=[HEDGE], dice=[6, 1])
    ruling = play(game, "t move: one to 20 24, two to 23 23")
    assert {"out-of-command", "to-hit+1"} <= team(game, "two").marks
    assert ruling.events[-1].rule.id == "command"


@pytest.mark.parametrize(
    ("second", "tests"),
    [
        (box("hedge", 10, 14, 20, 15, "b"), 1),
        (box("hedge", 10.1, 14, 20, 15, "b"), 2),
        (box("wall", 10, 14, 20, 15, "b"), 2),
    ],
)
def test_one_hedge_drawn_as_two_pieces_is_one_test(second, tests):
    terrain = [box("hedge", 0, 14, 10, 15, "a"), second]
    game = game_of(tanks("t", one=(10, 10)), terrain=terrain, dice=[6, 6])
    assert len(dice(play(game, "t move: one to 10 20"))) == tests


def test_two_hedges_that_meet_at_a_corner_are_each_crossed():
    terrain = [box("hedge", 0, 12, 16, 12.5, "a"), box("hedge", 15.5, 12, 16, 30, "b")]
    game = game_of(tanks("t", one=(12, 10)), terrain=terrain, dice=[6, 6])
    assert len(dice(play(game, "t move: one dash via 12 15 to 18 15"))) == 2
