import pytest

from drillbook.search.nearest import nearest_legal
from tests.core.search.fields import KITE, REGIMENT, SCOUT, Kites, field, foe, patch


def offered(game, draft):
    found = nearest_legal(game.position, draft)
    assert found is None or game.check(found.order).legal
    return found and found.order


@pytest.mark.parametrize(
    ("draft", "order"),
    [
        ("u advance: forward 5", "u advance: forward 4"),
        # 8 - 2 - 5 sin 45 = 2.464
        (
            "u march: forward 2, wheel right 45, forward 3",
            "u march: forward 2, wheel right 45, forward 2.46",
        ),
        ("u march: wheel right 100", "u march: wheel right 90"),
        ("u advance: pivot left 90, forward 9", "u advance: pivot left 90, forward 4"),
    ],
)
def test_one_number_is_trimmed(draft, order):
    assert offered(field("ninth-age", REGIMENT), draft) == order


def test_a_step_trimmed_to_nothing_is_left_out():
    game = field("small-table", {"base": "4x2", "models": 3, "files": 3})
    draft = "u move: forward 2, pivot right 15, forward 1"  # The pivot costs the other 2.
    assert offered(game, draft) == "u move: forward 2, pivot right 15"


def test_a_march_stops_just_over_an_inch_from_a_cliff():
    game = field("ninth-age", REGIMENT, terrain=[patch("impassable", 0, 27, 60, 28)])
    assert offered(game, "u march: forward 6") == "u march: forward 3.99"


def test_a_walk_is_cut_short_on_its_own_line():
    game = field("warstrike", SCOUT)
    name = game.unit("u").models[0].name
    assert offered(game, f"u move: {name} double to 39 32") == f"u move: {name} double to 37.2 29.6"


def test_a_way_round_is_offered_where_that_arrives():
    pillar = {"name": "pillar", "kind": "impassable", "at": [30, 22], "size": 1}
    game = field("warstrike", SCOUT, terrain=[pillar])
    order = offered(game, f"u move: {game.unit('u').models[0].name} to 30 24")
    assert " via " in order
    assert order.endswith("to 30 24")


def test_too_few_templates_get_another_and_too_many_lose_the_last():
    game = field(Kites, KITE, terrain=[patch("impassable", 33, 19, 35, 22)])
    assert offered(game, "u fly: straight, straight, straight, straight").count("straight") == 3
    assert offered(game, "u fly: straight").startswith("u fly: straight, ")


@pytest.mark.parametrize("draft", ["u advance: forward 4", "u dance", "foe advance: forward 9", ""])
def test_a_legal_unreadable_or_hopeless_draft_gets_nothing(draft):
    assert offered(field("ninth-age", REGIMENT, foe(20)), draft) is None
