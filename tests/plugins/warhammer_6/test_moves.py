import math

import pytest

from drillbook import kit
from drillbook_warhammer_6.movement.ground import total_price
from tests.plugins.warhammer_6.army import enemy, ground, lone, pose, refused, regiment, table


@pytest.mark.parametrize(("verb", "most"), [("move", 4), ("march", 8)])
def test_a_move_is_up_to_move_and_a_march_twice_that(verb, most):
    game = table(regiment())
    assert not refused(game, f"spears {verb}: forward {most}")
    assert refused(game, f"spears {verb}: forward {most + 0.01}") == {"move-distance"}


def test_a_march_stops_shooting_until_the_next_turn():
    game = table(regiment(), orders=["spears march: forward 1", "end"])
    assert "no-shooting" in game.unit("spears").marks
    game.play("end")
    assert not game.unit("spears").marks


@pytest.mark.parametrize("step", ["turn left", "ranks 5"])
def test_a_march_has_only_wheels(step):
    assert refused(table(regiment()), f"spears march: {step}") == {"move-distance"}


def test_a_unit_goes_at_the_pace_of_its_slowest_model():
    game = table(regiment(characters=[{"name": "sage", "move": 3}]))
    assert game.check("spears move: forward 1").allowed == 3
    game.play("spears lose sage")
    assert game.check("spears move: forward 1").allowed == 4


@pytest.mark.parametrize(("way", "cost"), [("arc", 5 * math.pi / 2), ("chord", 5 * math.sqrt(2))])
def test_a_wheel_costs_the_outer_corners_arc_or_chord(way, cost):
    ruling = table(regiment(), options={"wheel": way}).check("spears march: wheel left 90")
    assert ruling.spent == pytest.approx(cost)
    assert ruling.end.pose == pose(35.5, 14.5, 270)


def test_a_right_angle_turn_costs_a_quarter_and_keeps_the_footprint():
    game = table(regiment())
    end = game.check("spears move: turn left").end
    assert (end.files, end.ranks, end.pose) == (4, 5, pose(36, 10, 270))
    assert not refused(game, "spears move: turn left, forward 2, turn right")
    assert refused(game, "spears move: turn left, forward 2.01, turn right") == {"move-distance"}


def test_a_turn_sweeps_nothing():
    game = table(regiment(), regiment("axes", (41, 10)))
    assert not refused(game, "spears move: turn about")


@pytest.mark.parametrize(("ranks", "cost", "y"), [(5, 2, 9.5), (3, 2, 10.5), (2, 4, 11)])
def test_each_rank_changed_costs_half_and_the_front_stays(ranks, cost, y):
    ruling = table(regiment()).check(f"spears move: ranks {ranks}")
    assert (ruling.legal, ruling.spent, ruling.end.pose) == (True, cost, pose(36, y, 0))


@pytest.mark.parametrize("ranks", [0, 1, 6, 7, 21])
def test_three_ranks_or_an_impossible_number_are_refused(ranks):
    assert "ranks" in refused(table(regiment()), f"spears move: ranks {ranks}")


def test_no_model_goes_over_twice_move_in_a_reform():
    # A column of 5 becomes a line. At best an end man goes 2 one way and 1 the other: 2.236.
    def column(move):
        return table(regiment(models=5, files=1, profile={"move": move}))

    assert not refused(column(1.12), "spears reform: files 5")
    assert refused(column(1.11), "spears reform: files 5") == {"reform"}


def test_a_reform_takes_the_whole_move_on_the_same_centre():
    game = table(regiment(), orders=["spears reform: facing 30, files 10"])
    assert (game.unit("spears").pose, game.unit("spears").ranks) == (pose(36, 10, 30), 2)
    assert refused(game, "spears move: forward 0.1") == {"one-move"}


def test_fast_cavalry_reform_freely_within_each_models_move():
    game = table(regiment(models=5, profile={"move": 8}, traits=["fast-cavalry"]))
    assert not refused(game, "spears move: turn about, forward 8")
    assert not refused(game, "spears march: turn about, forward 9, turn about")
    # Ending in column, somebody is 2 further on than the centre, and came from the middle.
    assert not refused(game, "spears move: forward 6, pivot right 90")
    assert refused(game, "spears move: forward 6.01, pivot right 90") == {"reform"}


@pytest.mark.parametrize(("kind", "most"), [("difficult", 2.5), ("very-difficult", 1.75)])
def test_bad_ground_costs_double_or_fourfold(kind, most):
    game = table(regiment(), terrain=[ground(kind, 38, 13, 50, 20)])
    assert game.check(f"spears move: forward {most}").spent == pytest.approx(4)
    assert refused(game, f"spears move: forward {most + 0.01}") == {"move-distance"}


def test_the_rear_rank_in_bad_ground_slows_the_unit():
    game = table(regiment(), terrain=[ground("difficult", 30, 5, 40, 9)])
    assert game.check("spears move: forward 3").spent == pytest.approx(4)


def test_overlapping_ground_costs_only_the_worse():
    both = [ground(kind, 30, 5, 40, 20) for kind in ("difficult", "very-difficult")]
    assert table(regiment(), terrain=both).check("spears move: forward 1").spent == pytest.approx(4)


@pytest.mark.parametrize("south", [12.5, 10])
def test_an_obstacle_costs_half_a_move_once(south):
    game = table(regiment(), terrain=[ground("obstacle", 30, south, 40, south + 0.2)])
    assert game.check("spears move: forward 1, forward 1").spent == pytest.approx(4)


def hedges(*lines):
    return [{"kind": "obstacle", "line": line} for line in lines]


@pytest.mark.parametrize("y", [12.5, 10])
@pytest.mark.parametrize(("gap", "bend", "spent"), [(0, 3, 2 + 2), (0.1, 0, 2 + 2), (0.1, 3, 6)])
def test_lengths_of_hedge_that_touch_or_lie_in_line_are_one_obstacle(y, gap, bend, spent):
    terrain = hedges([[30, y], [35, y]], [[37 + gap, y], [52, y + bend]], [[35, y], [37, y]])
    game = table(regiment(), terrain=terrain)
    assert game.check("spears move: forward 1, forward 1").spent == pytest.approx(spent)


def test_the_two_sides_of_a_hedged_field_are_two_obstacles():
    terrain = hedges([[30, 12.5], [42, 12.5]], [[42, 12.5], [42, 14]], [[42, 14], [30, 14]])
    game = table(regiment(), terrain=terrain)
    assert game.check("spears move: forward 3").spent == pytest.approx(3 + 2 + 2)


@pytest.mark.parametrize(("swings", "toll"), [(True, 0), (False, 2)])
def test_a_charge_pays_as_a_move_does_for_a_hedge_that_its_rear_swings_over(swings, toll):
    game = table(regiment(), terrain=hedges([[39, 5], [39, 10]]), options={"rear-swing": swings})
    spears, move = game.unit("spears"), game.check("spears move: wheel left 15")
    assert move.spent == pytest.approx(5 * math.radians(15) + toll)
    wheel = kit.Turn(spears.corners[0], -15)
    assert total_price(game.position, spears, [wheel]) == pytest.approx(move.spent)


@pytest.mark.parametrize(("gap", "arrives"), [(0, True), (0.1, False)])
def test_a_charge_pays_once_for_lengths_of_hedge_that_touch(gap, arrives):
    terrain = hedges([[20, 13], [36, 13]], [[36 + gap, 13], [52, 16]])
    orders = ["spears charge raiders", "raiders hold", "spears charge-move"]
    game = table(regiment(), enemy((36, 12 + 5.9 + 2)), terrain=terrain, orders=orders)
    assert ("engaged" in game.unit("spears").marks) is arrives


@pytest.mark.parametrize("kind", ["difficult", "very-difficult", "obstacle"])
def test_a_march_and_a_chariot_stop_at_bad_ground(kind):
    chariot = lone("chariot", at=(45, 10), move=7, base="2x4in")
    game = table(regiment(), chariot, terrain=[ground(kind, 30, 14, 50, 20)])
    assert not refused(game, "spears march: forward 2")
    assert refused(game, "spears march: forward 2.1") == {"move-distance"}
    assert not refused(game, "chariot move: forward 2")
    assert refused(game, "chariot move: forward 2.1") == {"terrain"}


def test_a_chariot_never_marches():
    assert refused(table(lone("chariot")), "chariot march: forward 1") == {"terrain"}


@pytest.mark.parametrize(("gap", "broken"), [(8, {"march-block"}), (8.01, set())])
def test_an_enemy_within_8_blocks_a_march(gap, broken):
    assert refused(table(regiment(), enemy((41 + gap, 10))), "spears march: forward 1") == broken


def test_the_march_block_is_judged_as_the_turn_began():
    game = table(regiment(), enemy((48, 10)), orders=["raiders lose 20"])
    assert refused(game, "spears march: forward 1") == {"march-block"}


def test_a_unit_keeps_an_inch_from_enemies_even_in_passing():
    assert not refused(table(regiment(), enemy((42, 16))), "spears move: forward 4")
    assert refused(table(regiment(), enemy((41.99, 16))), "spears move: forward 4") == {"one-inch"}


def test_the_rear_may_swing_over_a_friend_if_it_ends_clear():
    line = (regiment(), regiment("axes", (31, 10)))
    order = "spears march: wheel right 30, forward 5"
    assert not refused(table(*line), order)
    assert refused(table(*line), "spears march: wheel right 30") == {"overlap"}
    assert refused(table(*line, options={"rear-swing": False}), order) == {"overlap"}


def test_a_monster_pivots_for_nothing_and_ranked_troops_never():
    game = table(lone("monster", at=(20, 10)), regiment())
    assert (
        game.check("monster move: pivot left 70, forward 2, pivot right 20, forward 2").spent == 4
    )
    assert refused(game, "spears move: pivot left 10") == {"turn"}


def test_a_lone_character_goes_twice_move_over_any_ground():
    game = table(lone("character"), enemy((44, 10)), terrain=[ground("difficult", 30, 5, 40, 30)])
    assert not game.check("character move: forward 4").end.marks
    assert game.check("character move: forward 8").end.marks == {"no-shooting"}
    assert not refused(game, "character march: forward 8")
    assert refused(game, "character move: forward 8.01") == {"skirmishers"}


def test_skirmishers_go_twice_move_and_keep_their_inch():
    hunters = regiment("hunters", models=3, profile={"type": "skirmishers"})
    game = table(hunters, enemy((36, 18)), terrain=[ground("very-difficult", 30, 0, 40, 9)])
    assert not refused(game, "hunters move: m1 to 36 2, rest follow")
    assert refused(game, "hunters move: m1 to 36 1.99, rest follow") == {"skirmishers"}
    assert not refused(game, "hunters march: forward 4.5")
    assert refused(game, "hunters move: forward 4.51") == {"one-inch"}


def test_a_unit_in_combat_moves_once_its_enemy_is_gone():
    game = table(regiment(), enemy((36, 14)))
    assert refused(game, "spears move: turn about") == {"engaged"}
    game.play("raiders lose 20")
    assert not refused(game, "spears move: turn about")


class TestFastCavalryReforming:
    def game(self, move=8):
        # Five abreast with their centres on y = 10, from x = 34 to 38.
        return table(regiment(models=5, profile={"move": move}, traits=["fast-cavalry"]))

    def test_it_is_free_and_they_may_still_move_and_shoot(self):
        game = self.game()
        assert game.play("spears reform: facing 180, files 5").spent == 0
        assert game.play("spears move: forward 8").legal
        assert game.unit("spears").pose == pose(36, 2, 180)
        assert not game.unit("spears").marks
        assert refused(game, "spears reform: facing 0") == {"reform"}

    @pytest.mark.parametrize(("ahead", "rules"), [(5.99, set()), (6.01, {"reform"})])
    def test_each_model_is_measured_from_where_it_began(self, ahead, rules):
        # The model at x = 34 does best to take the middle of the new line, 2 + `ahead` away.
        game = self.game()
        game.play("spears reform: facing 90, files 5")
        assert refused(game, f"spears move: forward {ahead}") == rules

    @pytest.mark.parametrize(("move", "whole"), [(2.3, False), (2.2, True)])
    def test_beyond_their_move_it_takes_the_whole_move(self, move, whole):
        # The two end models take the middle and the place beside it, √5 = 2.24 away.
        game = self.game(move)
        assert game.play("spears reform: facing 90, files 5").legal
        assert ("one-move" in refused(game, "spears move: forward 0")) is whole


@pytest.mark.parametrize(("swing", "rules"), [(True, set()), (False, {"one-inch"})])
def test_a_chariot_left_an_inch_from_the_enemy_can_turn_away(swing, rules):
    chariot = lone("chariot", base="2x4in", move=8)
    game = table(chariot, enemy((36, 15)), options={"rear-swing": swing})
    assert refused(game, "chariot move: pivot left 180, forward 4") == rules


@pytest.mark.parametrize("kind", ["ranked", "skirmishers", "character"])
def test_no_one_on_foot_enters_impassable_terrain(kind):
    game = table(lone(kind, "hero"), terrain=[ground("impassable", 30, 12.5, 42, 13)])
    assert not refused(game, "hero move: forward 2")
    assert refused(game, "hero move: forward 2.02") == {"impassable"}


@pytest.mark.parametrize(("base", "on_foot"), [("1x1in", True), ("1x2in", False)])
def test_the_last_man_pivots_freely_and_on_foot_ignores_terrain_and_sees_behind(base, on_foot):
    bog = ground("difficult", 30, 5, 42, 20)
    game = table(regiment(base=base), enemy((36, 3)), terrain=[bog], orders=["spears lose 19"])
    assert game.check("spears move: pivot left 30, forward 1").spent == pytest.approx(2 - on_foot)
    assert game.check("spears charge raiders").legal is on_foot
