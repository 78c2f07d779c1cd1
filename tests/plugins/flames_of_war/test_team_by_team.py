import pytest

from drillbook import kit
from tests.plugins.flames_of_war.teams import at, box, broken, dice, game_of, play, tanks, team


def at_a_hedge(*rolls):
    """`one` meets the hedge after 0.5 in, and halts at (10, 10.5) on less than 3."""
    troop = tanks("t", one=(10, 10), two=(14, 10), three=(6, 10))
    hedge = box("hedge", 8.5, 11.5, 11.5, 12.5)
    return game_of(troop, tanks("u", other=(50, 10)), terrain=[hedge], dice=list(rolls))


def test_each_team_moves_once_in_whichever_order_follows_the_leaders():
    game = at_a_hedge(3)
    assert broken(game, "t continue: two to 14 20") == ["team-by-team"]
    assert dice(play(game, "t move: one to 10 20")) == [3]
    assert broken(game, "t continue: two to 14 20.01") == ["tactical"]
    play(game, "t continue: two to 14 20")
    assert broken(game, "t continue: two to 14 21") == ["team-by-team"]
    play(game, "t continue: three to 6 20")
    assert not any("out-of-command" in each.marks for each in game.unit("t").models)


def test_a_team_that_stuck_where_it_stood_has_had_its_move():
    game = game_of(
        tanks("t", one=(10, 10), two=(14, 10), three=(6, 10)),
        terrain=[box("wood", 13, 5, 20, 15)],
        dice=[1],
    )
    play(game, "t move: two to 14 14")
    assert team(game, "two").pose.at == at(14, 10)
    assert broken(game, "t continue: two to 14 14") == ["team-by-team"]


def test_the_leader_cannot_leave_after_the_others_have_been_judged_in_command():
    game = at_a_hedge()
    play(game, "t move: two to 14 12")
    assert broken(game, "t continue: one to 10 1") == ["team-by-team"]


@pytest.mark.parametrize(
    ("between", "breaches"),
    [("t lose three", []), ("u move: other to 50 12", ["team-by-team"]), ("end", ["team-by-team"])],
)
def test_another_units_order_ends_the_move(between, breaches):
    game = at_a_hedge(3)
    play(game, "t move: one to 10 20", between)
    assert broken(game, "t continue: two to 14 20") == breaches


def test_the_rest_follow_a_leader_who_has_dashed_and_those_who_have_gone_stay():
    game = at_a_hedge(3)
    play(game, "t move: one dash to 10 22, two to 14 19", "t continue: rest follow")
    assert (team(game, "one").pose.at, team(game, "two").pose.at) == (at(10, 22), at(14, 19))
    assert kit.gap(team(game, "three"), team(game, "one")) <= 6


@pytest.mark.parametrize("steps", ["one dash to 10 22, {}", "{}, one dash to 10 22"])
@pytest.mark.parametrize(("roll", "y"), [(2, 10), (3, 22)])
def test_no_team_dashes_out_of_command_from_a_leader_who_sticks(steps, roll, y):
    game = at_a_hedge(roll)
    play(game, "t move: " + steps.format("two dash to 14 22"))
    assert team(game, "two").pose.at == at(14, y)
    assert bool(team(game, "two").marks) == (roll == 3)
    assert game.check("t continue: two to 14 15").legal == (roll == 2)


@pytest.mark.parametrize(("y", "ends"), [(17.69, 17.69), (17.7, 10)])
def test_a_dash_that_is_still_in_command_goes_ahead(y, ends):
    # The hulls are 3 apart across, so a gap of 6 is 5.196 along: 10.5 + 2 + 5.196.
    game = at_a_hedge(1)
    play(game, f"t move: one dash to 10 22, two dash to 14 {y}")
    assert team(game, "two").pose.at == at(14, ends)
