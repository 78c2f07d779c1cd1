import math

import pytest

from drillbook import kit
from tests.plugins.ninth_age.field import blue, broken, field, patch, red, rolled, said, touching

DECLARED = ("spears charge orcs", "orcs hold")
MOVE = "spears charge-move"


def charged(*pieces, dice=(6,), order=MOVE):
    game = field(*pieces, dice=dice, orders=[*DECLARED, order])
    return game.unit("spears")


@pytest.mark.parametrize(("y", "mark"), [(24, "engaged"), (24.001, "failed-charge")])
def test_the_range_is_a_die_and_four_and_charge(y, mark):
    assert mark in charged(blue(), red(at=(30, y)), dice=[2]).marks


@pytest.mark.parametrize("dice", [(1, 2), (2, 1)])
def test_swiftstride_keeps_the_better_die(dice):
    assert "engaged" in charged(blue(traits=["swiftstride"]), red(), dice=dice).marks


def test_both_end_engaged_and_the_charger_has_had_its_move():
    game = field(blue(), red(), dice=[6], orders=[*DECLARED, MOVE])
    assert game.unit("spears").marks == game.unit("orcs").marks == {"engaged"}
    assert {"one-move", "engaged"} <= broken(game, "spears advance: forward 1")


def test_a_charge_left_unmade_is_made_as_the_phase_ends():
    game = field(blue(), red(), dice=[6], orders=[*DECLARED, "end"])
    assert game.unit("spears").pose == pytest.approx((30, 20, 0))


def test_there_is_no_charge_move_without_a_declaration():
    assert not field(blue(), red()).check(f"force {MOVE}").legal


@pytest.mark.parametrize(("x", "facing"), [(23.5, 0), (23.49, 90)])
def test_the_middle_of_the_front_decides_the_side_that_is_hit(x, facing):
    # The line from the target's corner at (27.5, 22) passes through (23.5, 18).
    back = 2 / math.sqrt(2)
    spears = charged(blue(at=(x - back, 18 - back), facing=45), red())
    assert (spears.pose.facing, spears.marks) == (pytest.approx(facing), {"engaged"})


def test_a_charger_behind_hits_the_rear():
    assert charged(blue(), red(facing=0)).pose == pytest.approx((30, 20, 0))


@pytest.mark.parametrize(("x", "ends"), [(30.6, 30.6), (31, 31), (33, 31), (22, 29)])
def test_it_shifts_only_as_far_as_brings_every_model_into_contact(x, ends):
    # With corners counting, five meet five at up to one base off centre.
    assert charged(blue(at=(x, 10)), red()).pose == pytest.approx((ends, 20, 0))


def test_the_targets_models_come_before_the_chargers():
    # Two bases meet four only when they are exactly in line with them.
    spears = charged(blue(at=(30.3, 10), models=2), red(files=10, at=(30, 23)))
    assert spears.pose == pytest.approx((30, 21.5, 0))


def test_it_ends_flush_with_an_angled_target():
    game = field(blue(), red(facing=205), dice=[6], orders=[*DECLARED, MOVE])
    spears, orcs = game.unit("spears"), game.unit("orcs")
    assert spears.pose.facing == pytest.approx(25)
    assert orcs.pose.local(spears.pose.at)[1] == pytest.approx(4)
    assert touching(orcs, spears) == 5


def test_the_snake_may_be_longer_than_the_range_to_get_round_a_rock():
    pieces = blue(at=(22, 10)), red(at=(32, 24)), patch(26, 13.5, 30, 15)
    game = field(*pieces, dice=[4], orders=DECLARED)
    ruling = game.play(MOVE)
    assert "engaged" in game.unit("spears").marks
    assert "wheel right" in ruling.explicit
    assert ruling.spent > 4 + 4 + 4
    assert all(kit.gap(cost.trail.ground, game.position.terrain[0]) > 0 for cost in ruling.costs)


def test_it_aligns_short_of_another_enemy():
    # Seven would like to meet five and both corners, but that would touch the wolves' front.
    spears = charged(blue(at=(29, 10), models=9, files=9), red(), red("wolves", (36.1, 24)))
    assert 33.5 <= spears.corners[1][0] < 33.59
    spears = charged(blue(at=(30, 10), models=9, files=9), red(), red("wolves", (36.1, 24)))
    assert 33.5 <= spears.corners[1][0] < 33.59


def test_a_flyer_charges_over_a_screen():
    pieces = red(), red("screen", (30, 15), models=40, files=40, height=0)
    assert broken(field(blue(), *pieces), DECLARED[0]) == {"charge-declare"}
    assert charged(blue(traits=["fly"]), *pieces).pose == pytest.approx((30, 20, 0))


class TestAWrittenSnake:
    def game(self, *pieces):
        return field(*(pieces or (blue(), red())), dice=[6], orders=DECLARED)

    @pytest.mark.parametrize("steps", ["forward 10", "forward 4, forward 30", "wheel left 3"])
    def test_stops_at_the_target_or_runs_on_to_it_after_a_wheel(self, steps):
        ruling = self.game().play(f"{MOVE}: {steps}")
        assert (ruling.legal, ruling.end.pose) == (True, pytest.approx((30, 20, 0)))

    def test_must_get_there(self):
        assert broken(self.game(), f"{MOVE}: forward 9.98") == {"align"}

    def test_has_one_wheel_and_no_pivot(self):
        game = self.game()
        assert not broken(game, f"{MOVE}: forward 1, wheel left 2, forward 12")
        order = f"{MOVE}: wheel left 2, wheel right 2, forward 12"
        assert broken(game, order) == {"snake-one-wheel"}
        assert broken(game, f"{MOVE}: pivot left 2, forward 12") == {"march-no-pivot"}

    @pytest.mark.parametrize(("west", "rules"), [(32.52, set()), (32.5, {"spacing-during"})])
    def test_may_pass_close_but_not_touch(self, west, rules):
        game = self.game(blue(), red(), patch(west, 14, 40, 15))
        assert broken(game, f"{MOVE}: forward 10") == rules

    def test_must_hit_the_side_that_it_stands_before(self):
        game = self.game(blue(at=(22, 10), models=2), red())
        order = f"{MOVE}: forward 12, wheel right 90, forward 9"
        assert broken(game, order) == {"charge-facing"}
        game.play(f"force {order}")
        assert game.unit("spears").pose.facing == 90

    def test_keeps_the_first_point_touched_in_contact(self):
        game = self.game(blue(at=(30, 10), models=3), red(files=20, at=(30, 22.5)))
        order = f"{MOVE}: wheel right 30"
        # The left corner leads. It starts the straight at (31.5 - 3 cos 30°, 12), 10 short.
        touched = 31.5 - 3 * math.cos(math.radians(30)) + 10 * math.tan(math.radians(30))
        left, right = (x for x, _ in game.check(order).end.corners[:2])
        assert left <= touched <= right
        assert (left, right) == pytest.approx((32, 35))

    def test_must_bring_as_many_into_contact_as_another_would(self):
        # Straight on, it touches only the corner, and so meets four models where five can be met.
        game = self.game(blue(at=(23.6, 10), models=3), red(files=10, at=(30, 23), facing=190))
        assert broken(game, f"{MOVE}: forward 20") == {"align"}
        assert game.check(MOVE).legal


class TestAFailedCharge:
    def test_goes_four_and_cannot_shoot_or_move(self):
        game = field(blue(), red(), dice=[1], orders=[*DECLARED, MOVE])
        assert game.unit("spears").pose == pytest.approx((30, 14, 0))
        assert game.unit("spears").marks == {"failed-charge", "no-shooting"}
        assert "failed-charge" in broken(game, "spears reform: facing 10")

    def test_wheels_towards_the_middle_of_the_side(self):
        spears = charged(blue(), red(at=(37, 25)), dice=[1])
        assert spears.pose.local((37, 23))[0] == pytest.approx(0, abs=1e-9)
        wheel = 5 * math.sin(math.radians(spears.pose.facing))
        assert math.dist(spears.corners[1], (32.5, 12)) == pytest.approx(4 - wheel)

    def test_may_spend_it_all_on_the_wheel(self):
        spears = charged(blue(files=10, at=(30, 11)), red(at=(44, 24)), dice=[1])
        assert spears.pose.facing == pytest.approx(math.degrees(math.asin(4 / 10)))
        assert spears.corners[1] == pytest.approx((35, 12))

    def test_stops_just_short_of_contact(self):
        spears = charged(blue(traits=["fly"]), red(), patch(29, 14, 31, 15), dice=[1])
        assert 0.01 < 14 - spears.corners[0][1] <= 0.02


class TestSeveralChargers:
    ORDERS = (*DECLARED, "guard charge orcs", "orcs hold")

    def abreast(self, *dice):
        pieces = blue(at=(26.5, 10)), blue("guard", (33.5, 10)), red()
        return field(*pieces, dice=dice, orders=self.ORDERS)

    def test_all_roll_before_any_moves_and_share_the_front(self):
        game = self.abreast(6, 5)
        assert rolled(game.play(MOVE)) == [6, 5]
        assert rolled(game.play("guard charge-move")) == []
        orcs = game.unit("orcs")
        both = [game.unit("spears"), game.unit("guard")]
        assert touching(orcs, [unit.ground[0] for unit in both]) == 5
        assert sum(touching(unit, orcs) for unit in both) == 7

    def test_leave_no_room_for_one_that_rolled_short(self):
        game = self.abreast(6, 1)
        game.play("end")
        assert game.unit("spears").pose == pytest.approx((29, 20, 0))
        assert "failed-charge" in game.unit("guard").marks

    @pytest.mark.parametrize(("files", "room"), [(4, True), (3, False)])
    def test_four_fit_a_front_that_is_as_wide_as_the_middle_two(self, files, room):
        names = {"spears": 25.5, "guard": 28.7, "axes": 31.9, "pikes": 35.1}
        pieces = [blue(name, (x, 10), models=2) for name, x in names.items()]
        orders = [each for name in names for each in (f"{name} charge orcs", "orcs hold")]
        target = red(at=(30, 18), models=files, files=files)
        game = field(*pieces, target, dice=[6] * 4, orders=orders[:-2])
        assert game.play(orders[-2]).legal is room
        game.play("orcs hold")
        game.play("end")
        assert sum("engaged" in game.unit(name).marks for name in names) == 3 + room

    def in_column(self, *orders):
        # A lane that only the unit in front can take first. It then aligns out of the way.
        lane = patch(0, 5, 28.5, 19, name="west"), patch(31.5, 5, 60, 19)
        pieces = blue(models=2, height=2, charge=8), blue("guard", (30, 14), models=2), red(), *lane
        declared = ("guard charge orcs", "orcs hold", *DECLARED)
        return field(*pieces, dice=[6, 6], orders=[*declared, *orders])

    def test_one_that_would_spoil_the_charge_by_going_first_waits(self):
        game = self.in_column(MOVE)
        assert game.unit("spears").pose == (30, 10, 0)
        assert game.pending.choices == ["guard charge-move"]
        game.play("guard charge-move")
        assert game.unit("spears").marks == game.unit("guard").marks == {"engaged"}

    def test_are_put_in_order_as_the_phase_ends(self):
        game = self.in_column("end")
        assert game.unit("spears").marks == game.unit("guard").marks == {"engaged"}

    def test_at_different_targets_are_put_in_order_too(self):
        # The guard would end across the spears' only way, so the spears go first.
        lane = patch(0, 5, 28.9, 16, name="west"), patch(31.1, 5, 60, 16)
        spears, orcs = blue(models=2, charge=8), red(at=(30, 26), models=2)
        guard = blue("guard", (40, 20), facing=270, models=7, files=7)
        wolves = red("wolves", (28.2, 20), facing=90, models=7, files=7)
        orders = ["guard charge wolves", "wolves hold", *DECLARED, "end"]
        game = field(spears, orcs, guard, wolves, *lane, dice=[6, 6], orders=orders)
        assert game.unit("spears").marks == game.unit("guard").marks == {"engaged"}


def test_a_failed_charge_says_by_how_much():
    game = field(blue(), red(at=(30, 24.5)), dice=[2], orders=DECLARED)
    (news,) = said(game.play(MOVE).events, "failed-charge")
    assert news == "spears fails its charge by 0.5 in, and moves 4 in"


@pytest.mark.parametrize(("losses", "mark"), [(0, "engaged"), (2, "failed-charge")])
def test_a_charger_whose_survivors_cannot_finish_fails_from_its_start(losses, mark):
    # The right-hand model is 9 from the orc, and the next is 9.06.
    orders = [*DECLARED, f"spears lose {losses}", MOVE]
    game = field(blue(models=5), red(at=(33, 20), models=1), dice=[1], orders=orders)
    assert mark in game.unit("spears").marks


def test_losses_to_terrain_come_after_the_move_and_undo_no_charge():
    pieces = blue(models=5), red(at=(33, 20), models=1), patch(20, 17, 32, 18, "ruins")
    game = field(*pieces, dice=[1, 6, 6, 1], orders=[*DECLARED, MOVE, "spears wound 2"])
    assert game.unit("spears").marks == {"engaged"}


@pytest.mark.parametrize(("models", "met"), [(16, 4), (15, 3)])
def test_ranks_of_a_flank_are_met_across_a_gap_in_the_last(models, met):
    game = field(blue(), red(at=(30, 22), facing=90, models=models))
    assert said(game.check(DECLARED[0]).remarks, "align")[0].endswith(f"meet {met} of orcs")


def test_losses_that_come_to_light_after_the_move_are_put_in_by_undoing_it_on_the_same_roll():
    game = field(blue(models=5), red(at=(33, 20), models=1), seed=3, orders=DECLARED)
    first = rolled(game.play(MOVE))
    game.undo(), game.play("spears lose 2")
    assert rolled(game.play(MOVE)) == first
