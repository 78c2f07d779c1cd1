"""What the computer does when there is no later turn to put things right."""

import pytest

import drillbook
from drillbook.computer import make_player
from drillbook.computer.goals import Goal
from tests.core.computer.test_good_sense import mission, regiment


def battle(*units, objectives, turns=1):
    units = [each | {"profile": {"mobility": 4, "charge": 4}} for each in units]
    scenario = {"system": "ninth-age", "units": units, "table": "72x48"}
    return drillbook.load(scenario | {"mission": mission(*objectives, turns=turns, radius=6)})


@pytest.mark.parametrize(("turns", "leaves"), [(1, True), (2, False)])
def test_a_spare_unit_leaves_its_goal_for_an_empty_objective_with_its_last_move(turns, leaves):
    game = battle(
        regiment("guard", [17, 24]),
        regiment("spears", [23, 24], facing=90),
        regiment("orcs", [68, 44], "red"),
        objectives=[[20, 24], [34, 24]],
        turns=turns,
    )
    position, player = game.position, make_player("computer")
    west = position.mission.objectives[0]
    player._goal = lambda *_: Goal(west, (23, 24), in_column=False)
    while (order := player.order_for(game.position, "blue")) or game.position.phase != "rally":
        assert game.play(order or "next").legal
    east = position.mission.objectives[1].holder(game.position.units)
    assert (west.holder(game.position.units), east == "blue") == ("blue", leaves)


@pytest.mark.parametrize(("y", "order"), [(20, "restrain"), (24, "pursue")])
def test_it_pursues_only_if_the_roll_that_catches_would_leave_it_on_its_objective(y, order):
    # It needs 8 to catch them. A 9 takes its rear edge to y = 27, and one objective ends at 26.
    game = battle(
        regiment("spears", [30, 20]),
        regiment("orcs", [30, 24], "red", 180),
        objectives=[[30, y]],
    )
    game.play("orcs break", dice=[4, 4])
    assert game.suggest() == f"spears {order}"
