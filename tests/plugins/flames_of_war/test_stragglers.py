"""`rest follow` for a platoon that is too large to be all in command."""

import math

import pytest

import drillbook
from drillbook import installed, load
from drillbook.kit.movement import follow


@pytest.mark.parametrize("rock", [False, True])
def test_stragglers_all_close_on_their_leader_for_a_few_rulings(monkeypatch, rock):
    foot = drillbook.installed("flames-of-war").troops["foot"]
    unit = {**foot, "name": "a", "side": "blue", "at": [40, 20], "models": 48, "files": 4}
    scenario = {"system": "flames-of-war", "table": "72x72in", "units": [unit]}
    if rock:
        scenario["terrain"] = [{"kind": "impassable", "at": [47, 14], "size": 2}]
    game, rulings, judge = drillbook.load(scenario), [], follow.judge
    monkeypatch.setattr(follow, "judge", lambda *given: rulings.append(1) or judge(*given))
    leader, *rest = game.unit("a").models
    goal = (leader.pose.x, leader.pose.y + 5)
    ruling = game.check(f"a move: {leader.name} to {goal[0]} {goal[1]}, rest follow")
    assert ruling.legal
    assert len(rulings) <= 3
    for team in rest:
        assert math.dist(ruling.end.model(team.name).pose.at, goal) < math.dist(team.pose.at, goal)


def test_a_platoon_too_large_to_command_dashes_after_its_leader_in_few_rulings(monkeypatch):
    asked, judge = [], follow.judge
    monkeypatch.setattr(follow, "judge", lambda *given: asked.append(given) or judge(*given))
    teams = installed("flames-of-war").troops["foot"] | {"models": 64, "files": 8}
    unit = teams | {"name": "u", "side": "blue", "at": [36, 20]}
    game = load({"system": "flames-of-war", "units": [unit]})
    x, y = game.unit("u").leader.pose.at
    ruling = game.check(f"u move: m1 dash to {x} {y + 5}, rest follow")
    assert ruling.legal
    assert all(team.pose != game.unit("u").model(team.name).pose for team in ruling.end.models)
    assert len(asked) < 6
