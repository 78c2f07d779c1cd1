import pytest

from drillbook.model.system import system_of
from drillbook_tui.drafting.editable_order import EditableOrder
from tests.tables import block, game_of
from tests.tui.strangers import skiffs


def editable_order_of(game, name, verb):
    manoeuvre = next(each for each in system_of(game.position).manoeuvres if each.verb == verb)
    return EditableOrder(game.position, game.unit(name), manoeuvre)


def after(editable, keys):
    for key in keys.split():
        editable = (
            editable.after_arrow(key.removeprefix("fine-"), key.startswith("fine-")) or editable
        )
    return editable.text


@pytest.mark.parametrize(
    ("verb", "keys", "order"),
    [
        ("move", "up up up down", "a move: forward 2"),
        ("move", "up fine-up fine-up", "a move: forward 1.2"),
        ("move", "fine-up", "a move: forward 0.1"),
        ("move", "up right right up", "a move: forward 1, pivot right 30, forward 1"),
        ("move", "right left left", "a move: pivot left 15"),
        ("move", "up up right down", "a move: forward 1, pivot right 15"),
        ("move", "right " * 8, "a move: pivot right 90"),
        ("move", "up down", ""),
        ("back", "down down", "a back 2"),
        ("sideways", "left left right", "a sideways left 1"),
        ("rotate", "right right fine-left", "a rotate right 29"),
        ("formation", "up", "a formation: files 3"),
        ("formation", "down", "a formation: files 1"),
    ],
)
@pytest.mark.parametrize("facing", [0, 135])
def test_arrows_change_the_step_that_leads_their_way(verb, keys, order, facing):
    game = game_of(block("a", [50, 50], facing=facing))
    assert after(editable_order_of(game, "a", verb), keys) == order


@pytest.mark.parametrize(
    ("keys", "order"),
    [
        ("up up", "ash fly: straight, straight"),
        ("up left", "ash fly: straight, bank left"),
        ("up left right", "ash fly: straight"),
        ("up up down", "ash fly: straight"),
        ("up left down", "ash fly: straight"),
    ],
)
def test_a_template_is_added_whole_and_taken_off_by_the_opposite_arrow(keys, order):
    assert after(editable_order_of(skiffs(), "ash", "fly"), keys) == order


def test_a_step_with_no_arrow_is_still_among_the_choices():
    choices = editable_order_of(skiffs(), "ash", "fly").choices
    assert list(map(str, choices)) == ["straight", "bank left", "bank right", "loop"]


def test_another_verb_keeps_the_steps_only_if_they_are_its_own():
    game = game_of(block("old guard", [50, 50]))
    steps = editable_order_of(game, "old guard", "move").after_arrow("right").steps
    assert editable_order_of(game, "old guard", "march").completed(steps).text == (
        '"old guard" march: pivot right 15'
    )
    assert (
        editable_order_of(game, "old guard", "back").completed(steps).text == '"old guard" back 1'
    )
