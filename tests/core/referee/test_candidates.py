from random import Random

import pytest

import drillbook
from drillbook import Form, OrderError, kit
from drillbook.authoring.random_orders import random_order
from drillbook.orders import parse
from drillbook.referee import refereeing
from drillbook.referee.candidates import candidate_orders
from tests.core.referee.test_turn_order import Plain, table, variant
from tests.tables import BUILT_IN


def offered(**members):
    game = table(variant(manoeuvres=(Plain("go", **members),)))
    return [str(order) for order in candidate_orders(game.position, game.unit("a"))]


def test_each_choice_of_words_is_offered_with_a_starting_number():
    steps = (Form("turn left|right D", most=10), Form("files COUNT"), Form("to X Y [facing D]"))
    written = ["turn left 10", "turn right 10", "files 2", "to 20 20"]
    assert offered(steps=steps) == [f"a go: {each}" for each in written]
    assert offered(steps=steps[1:2], steps_optional=True) == ["a go", "a go: files 2"]


def test_a_move_names_friends_first_and_a_charge_enemies():
    assert offered(argument=Form("UNIT"), relocates=True) == ["a go b", "a go r"]
    assert offered(argument=Form("UNIT"), charges=True) == ["a go r", "a go b"]


def test_an_argument_that_is_all_optional_may_be_left_out():
    form = Form("[with UNIT]...")
    assert offered(argument=form, relocates=True) == ["a go", "a go with b", "a go with r"]
    game = table(
        variant(Plain("go", argument=form), Plain("run", argument=form, steps=(kit.FORWARD,)))
    )
    for order in ("a go", "a go with b with r", "a run: forward 1", "a run with b: forward 1"):
        assert game.check(order).legal
    assert parse(game.position, "a go").argument is None
    with pytest.raises(OrderError, match="did you mean 'with'"):
        game.check("a go wiht b")
    with pytest.raises(OrderError, match="expected a model or a whole number"):
        game.check("a lose")


@pytest.mark.parametrize("system", BUILT_IN)
def test_every_candidate_reads_back_as_itself(system):
    game, rng, count = drillbook.load(f"{system}/first-steps"), Random(0), 0
    for _ in range(8):
        with refereeing(position := game.position, "testing"):
            for unit in position.units:
                for order in candidate_orders(position, unit, later=True):
                    assert str(parse(position, str(order))) == str(order)
                    count += 1
        game.play(random_order(position, rng))
    assert count
