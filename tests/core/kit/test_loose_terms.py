"""The judge reads a loose move's terms."""

from random import Random

import pytest

from drillbook import kit
from drillbook.kit.movement import follow
from tests.core.kit.loose_games import AWAY, FAR, NEAR, SIX, game_with, move_with
from tests.core.search.fields import patch

WOOD, ROAD = patch("wood", 0, 22, 60, 40), patch("road", 29, 0, 31, 60)


def broken(game, steps):
    return {breach.rule.id for breach in game.check(f"u move: {steps}").breaches}


@pytest.mark.parametrize(
    ("to", "allowed"), [("30 15", 6), ("33 21.5", 6), ("33 21.6", 3), ("31 28", 9), ("31.1 28", 3)]
)
def test_the_last_speed_that_applies_counts(to, allowed):
    speeds = SIX, kit.Speed(FAR.allows(3), through="wood")
    move = move_with(*speeds, kit.Speed(FAR.allows(9), along="road"))
    game = game_with(move, [WOOD, patch("road", 29, 19, 31, 60)])
    assert game.check(f"u move: m1 to {to}").allowed == allowed


@pytest.mark.parametrize(("to", "rules"), [("30 25", set()), ("32 25", {"away"})])
def test_a_speed_may_lift_a_ban(to, rules):
    by_road = kit.Speed(FAR.allows(6), along="road", lifts=AWAY)
    game = game_with(move_with(SIX, by_road, kit.KeepClear(AWAY, "wood")), [WOOD, ROAD])
    assert broken(game, f"m1 to {to}") == rules


@pytest.mark.parametrize(("y", "rules"), [(22, set()), (22.1, {"away"}), (24, set())])
def test_ending_in_contact_may_lift_a_rule(y, rules):
    move = move_with(SIX, kit.KeepClear(AWAY, "enemy models", 2), kit.IntoContact(AWAY))
    assert broken(game_with(move, foe=(30, 25)), f"m1 to 30 {y}") == rules


def test_terrain_adds_to_the_cost_while_the_base_is_in_it():
    game = game_with(move_with(SIX, kit.TerrainCost("wood", times=2)), [WOOD])
    assert game.check("u move: m1 to 30 23").spent == pytest.approx(1.5 + 2 * 1.5, abs=1e-3)


@pytest.mark.parametrize(("front", "rules"), [(True, set()), (False, {"impassable"})])
def test_only_the_front_of_a_base_may_count_as_it_sets_out(front, rules):
    # Turned to the north-east, its rear corner would reach 0.71 to the south.
    move = move_with(SIX, kit.Footprint(front=front), faces_travel=True)
    game = game_with(move, [patch("impassable", 20, 18, 40, 19.4)], base="1x1in")
    assert broken(game, "m1 to 33 23") == rules


@pytest.mark.parametrize(
    ("term", "steps", "legal"),
    [
        (kit.Coherency(NEAR, 6, "leader"), "m1 to 29 20", True),
        (kit.Coherency(NEAR, 6, "leader"), "m1 to 28.9 20", False),
        (kit.Coherency(NEAR, 6, "leader", if_moved=True), "m1 to 25 20", True),
        (kit.Coherency(NEAR, 6, "leader", if_moved=True), "m4 to 37.1 20", False),
        (kit.Coherency(NEAR, 2, "neighbours"), "m1 to 29 20", True),
        (kit.Coherency(NEAR, 2, "neighbours"), "m1 to 28.9 20", False),
        (kit.Coherency(NEAR, 2, "neighbours", neighbours=2), "m1 to 30 20.1", False),
        (kit.Coherency(NEAR, 2, "neighbours"), "m1 to 26 20, m2 to 28 20", True),
        (kit.Coherency(NEAR, 2, "group"), "m1 to 29 20, m2 to 31 20", True),
        (kit.Coherency(NEAR, 2, "group"), "m1 to 29 20, m2 to 30.9 20", False),
    ],
)
def test_coherency(term, steps, legal):
    game = game_with(move_with(SIX, term), rest=[(32, 20), (34, 20), (36, 20)])
    assert broken(game, steps) == (set() if legal else {"near"})


def test_a_follower_whose_place_is_taken_stays_in_coherency():
    move = move_with(SIX, kit.Coherency(NEAR, 1, "group"))
    game = game_with(move, [patch("impassable", 31, 23, 36, 26)], rest=[(32, 20)])
    assert game.check("u move: m1 to 30 24, rest follow").legal


def test_a_large_unit_takes_few_rulings_to_follow_past_a_rock(monkeypatch):
    asked, judge = [], follow.judge
    monkeypatch.setattr(follow, "judge", lambda *given: asked.append(given) or judge(*given))
    rest = [(30 + 2 * (n % 10), 20 - 2 * (n // 10)) for n in range(1, 80)]
    game = game_with(move_with(SIX), [patch("impassable", 35, 23, 37, 25)], rest=rest)
    assert game.check("u move: m1 to 30 24, rest follow").legal
    assert len(asked) < 20


@pytest.mark.parametrize("facing", [10, 30, 50, 70])
def test_the_rest_follow_in_a_shape_that_is_only_just_coherent(facing):
    line = [kit.Pose(30, 20, facing).point(right=3 * n) for n in (1, 2, 3)]
    game = game_with(move_with(SIX, kit.Coherency(NEAR, 2, "group")), rest=line)
    ends = game.check("u move: m1 to 30 25, rest follow").end.models[1:]
    assert [model.pose.at for model in ends] == [
        pytest.approx((x, y + 5), abs=1e-3) for x, y in line
    ]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(("of", "neighbours"), [("group", 1), ("group", 2), ("neighbours", 2)])
def test_scattered_models_close_up_if_each_could_reach_a_place_in_one_body(seed, of, neighbours):
    random = Random(seed)

    def within_a_move_of(x, y):
        return kit.Pose(x, y, random.uniform(0, 360)).point(ahead=random.uniform(0, 6))

    x, y = within_a_move_of(30, 20)
    starts = [(30, 20)]
    while (n := len(starts)) < 8:
        start = within_a_move_of(x + 1.3 * (n % 4), y + 1.3 * (n // 4))
        starts += [start] * all(kit.gap(start, other) > 1 for other in starts)
    move = move_with(SIX, kit.Coherency(NEAR, 2, of, neighbours=neighbours))
    assert not broken(game_with(move, rest=starts[1:]), f"m1 to {x:.4f} {y:.4f}, rest follow")


def test_a_follower_exactly_at_a_gap_to_keep_files_round_after_its_leader():
    wall = patch("wood", 26, 21.5, 32, 22)
    terms = kit.Speed(FAR.allows(10)), kit.KeepClear(AWAY, "wood", 1)
    game = game_with(move_with(*terms, kit.Coherency(NEAR, 2, "group")), [wall], rest=[(27, 20)])
    assert not broken(game, "m1 via 33.5 20 via 33.5 23.5 to 33 24, rest follow")
