import pytest

from drillbook import DiceWantedError, InputError, TurnOrder
from tests.core.referee.test_referee import MORALE, Phased, table
from tests.core.referee.test_turn_order import variant


class Rolling(Phased):
    def after_order(self, play, order, before):
        if order.verb == "back":
            play.update(play.unit("a").with_counter("roll", play.roll(MORALE, 1, "luck")[0]))


def test_looking_ahead_gives_what_playing_would_and_plays_nothing():
    game = table(Rolling)
    before, after = game.position, game.position.after("a back 2", [5])
    assert (after.unit("a").pose.y, after.unit("a").counter("roll")) == (18, 5)
    assert (game.position is before, game.log) == (True, [])
    game.play("a back 2", dice=[5])
    assert game.position == after


@pytest.mark.parametrize("dice", [[], [6, 6, 6, 6]])
def test_it_never_uses_the_seed_or_the_dice_given_ahead(dice):
    game = table(Rolling, dice=dice)
    for order in ("a back 1", "next", "end", "a test"):
        # This leaves the game's own rolls for the change of phase in the position's cache.
        game.check(order)
        with pytest.raises(DiceWantedError):
            game.position.after(order)
    after = game.position.after("a back 1", [1, 2, 3])
    with pytest.raises(DiceWantedError):
        after.after("b back 1")
    assert after.after("b back 1", [4]).unit("a").counter("roll") == 4


def test_it_changes_no_coming_roll():
    game = table(Rolling, dice=[2, 3])
    game.play("a back 1")
    assert game.position.after("b back 1", [6]).unit("a").counter("roll") == 6
    assert game.play("b back 1").events[0].dice == (3,)


def test_it_does_not_tell_who_will_be_drawn():
    position = table(variant(turn_order=TurnOrder("draw")), dice=[1, 1]).position
    with pytest.raises(DiceWantedError):
        position.after("a back 1")
    assert [position.after("a back 1", [die]).side for die in (1, 2)] == ["blue", "red"]


def test_a_refused_order_or_an_impossible_die_is_bad_input():
    position = table(Rolling).position
    with pytest.raises(InputError, match="is refused: it is blue's turn"):
        position.after("r back 1", [1])
    with pytest.raises(InputError, match="but it is a D6"):
        position.after("a back 1", [7])
