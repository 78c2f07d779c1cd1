import pytest

import drillbook
from drillbook.game import save_file_of
from drillbook_tui.screens.play.log_entries import expectations, is_example, log_entries
from tests.tables import block, game_of

ORDERS = [
    {"order": "a move: forward 11", "refused": "overreach"},
    "a move: forward 3",
    {"order": "a move: forward 1", "refused": "one-move"},
]


def example(**more):
    return game_of(block("a", [10, 5]), orders=ORDERS, **more)


def told(game):
    return [(each.ruling.order, each.played) for each in log_entries(game) if each.ruling]


def test_refused_orders_are_told_where_they_came_even_after_an_undo():
    game = example()
    expected = [("a move: forward 11", 0), ("a move: forward 3", 1), ("a move: forward 1", 1)]
    assert told(game) == expected
    game.undo()
    assert told(game) == expected


def test_a_refusal_goes_with_the_orders_that_led_to_it():
    game = example()
    game.undo()
    game.play("a back 1")
    assert told(game) == [("a move: forward 11", 0), ("a back 1", 1)]


def test_a_save_or_a_plain_list_of_orders_is_no_example(tmp_path):
    game = example()
    assert is_example(game)
    game.play("end")
    game.save(tmp_path / "save.yaml")
    assert not is_example(drillbook.load(tmp_path / "save.yaml"))
    assert not is_example(game_of(block("a", [10, 5]), orders=["a move: forward 3"]))


@pytest.mark.parametrize(
    ("expect", "words"),
    [({"at": [10, 8], "facing": 0}, "at 10 8, facing 0"), ({"without": ["x"]}, "not x")],
)
def test_an_expectation_is_put_in_words(expect, words):
    game = example(expect={"a": expect})
    assert list(expectations(save_file_of(game).scenario.expect)) == [f"a: {words}"]
