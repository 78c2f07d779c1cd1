import math

import pytest

import drillbook
from tests.plugins.ninth_age.field import blue, broken, field, patch, red, said


@pytest.mark.parametrize(("verb", "limit"), [("advance", 4), ("march", 8)])
def test_an_advance_goes_mobility_and_a_march_twice_that(verb, limit):
    game = field(blue())
    assert not broken(game, f"spears {verb}: forward {limit}")
    assert "snake-distance" in broken(game, f"spears {verb}: forward {limit + 0.001}")


@pytest.mark.parametrize("way", ["left", "right"])
@pytest.mark.parametrize(("files", "degrees"), [(5, 30), (3, 90), (10, 12.5)])
def test_a_wheel_costs_frontage_times_the_sine_of_its_angle(way, files, degrees):
    ruling = field(blue(files=files)).check(f"spears march: forward 1, wheel {way} {degrees}")
    assert ruling.spent == pytest.approx(1 + files * math.sin(math.radians(degrees)))


def test_an_overspent_wheel_shows_its_working():
    ruling = field(blue()).check("spears advance: wheel left 30, forward 2")
    assert said(ruling.remarks, "wheel-cost") == ["the wheel costs frontage 5 × sin 30° = 2.5"]


def test_a_wheel_right_turns_about_the_right_front_corner():
    end = field(blue()).check("spears march: wheel right 90").end
    assert end.corners[1] == pytest.approx((32.5, 12))
    assert end.pose == pytest.approx((30.5, 14.5, 90))


def test_a_wheel_is_at_most_a_right_angle():
    game = field(blue(mobility=8))
    assert not broken(game, "spears march: wheel left 20, wheel right 90")
    assert broken(game, "spears march: wheel left 20, wheel right 90.1") == {"snake-wheel"}


def test_the_heading_keeps_within_a_right_angle_all_the_way():
    game = field(blue(mobility=8))
    assert not broken(game, "spears march: wheel left 45, wheel left 45")
    order = "spears march: wheel left 45, wheel left 45.1, wheel right 30"
    assert broken(game, order) == {"heading"}


def test_an_advance_takes_its_heading_after_the_pivot():
    assert not broken(field(blue()), "spears advance: pivot left 170, wheel left 45")


@pytest.mark.parametrize(
    "order",
    [
        "march: pivot left 5",
        "advance: forward 1, pivot left 5",
        "advance: pivot left 5, pivot left 5",
    ],
)
def test_only_an_advance_pivots_and_only_once_and_first(order):
    assert broken(field(blue()), f"spears {order}") == {"march-no-pivot"}


def test_a_march_stops_shooting_until_the_next_turn():
    game = field(blue(), red(), orders=["spears march: forward 1", "end"])
    assert "no-shooting" in game.unit("spears").marks
    game.play("end")
    game.play("spears advance: forward 1")
    assert not game.unit("spears").marks


def test_a_pivot_is_free_and_sweeps_nothing():
    game = field(blue(models=10, files=10), patch(33, 13, 33.2, 13.2))
    ruling = game.check("spears advance: pivot left 90")
    assert (ruling.legal, ruling.spent, ruling.end.pose) == (True, 0, (30, 10, 270))


@pytest.mark.parametrize(("spare", "legal"), [(0.001, True), (-0.001, False)])
def test_a_pivot_moves_no_model_over_twice_mobility_however_they_swap(spare, legal):
    # An end model, 9.5 out, must go somewhere. Pairing the far with the near is best: 9.5 with
    # 0.5, 8.5 with 1.5 and so on, of which the first is the longest.
    game = field(blue(at=(30, 30), files=20, mobility=math.hypot(9.5, 0.5) / 2 + spare))
    assert ("pivot-model-limit" not in broken(game, "spears advance: pivot right 90")) is legal


def test_a_long_line_faces_about_on_any_mobility():
    assert not broken(field(blue(files=20, mobility=0.1)), "spears advance: pivot right 180")


@pytest.mark.parametrize(("spare", "rules"), [(0.001, set()), (-0.001, {"final-position"})])
def test_each_corner_ends_within_twice_mobility_of_a_starting_corner(spare, rules):
    # The outer corner ends 3 east and 8 north of the corner that the unit wheels on.
    game = field(blue(files=8, models=16, mobility=math.hypot(8, 3) / 2 + spare))
    assert broken(game, "spears march: wheel right 90, forward 3") - {"snake-distance"} == rules


def test_the_final_position_can_refuse_a_move_that_is_paid_for():
    # The wheel costs 8 and puts the outer rear corner at (-2, 8) from the pivot: 8.25 away.
    game = field(blue(files=8, models=16))
    assert broken(game, "spears march: wheel right 90") == {"final-position"}


@pytest.mark.parametrize(("gap", "rules"), [(0.5, set()), (0.499, {"spacing-during"})])
@pytest.mark.parametrize("kind", ["rock", "friend", "enemy"])
def test_the_front_passes_half_an_inch_from_anything(kind, gap, rules):
    side = {"friend": blue, "enemy": red}.get(kind)
    west = 32.5 + gap
    other = side("other", (west + 0.5, 14), models=1) if side else patch(west, 13.5, 40, 14.5)
    assert broken(field(blue(), other), "spears march: forward 8") == rules


@pytest.mark.parametrize(("length", "rules"), [(2.999, set()), (3, {"spacing-end"})])
def test_a_unit_ends_more_than_an_inch_away(length, rules):
    game = field(blue(), patch(20, 16, 40, 17))
    assert broken(game, f"spears advance: forward {length}") == rules


def test_going_through_something_breaks_the_common_rule_too():
    game = field(blue(models=5), patch(20, 12, 40, 13), blue("bows", (30, 15), models=5))
    assert broken(game, "spears march: forward 8") == {"spacing-during", "impassable", "overlap"}


@pytest.mark.parametrize(("north", "rules"), [(7, set()), (7.01, {"spacing-during"})])
def test_the_whole_unit_keeps_half_an_inch_after_its_pivot(north, rules):
    game = field(blue(), patch(28, 6, 28.2, north))
    assert broken(game, "spears advance: pivot right 90, forward 4") == rules


def test_the_rear_swings_over_what_the_front_avoids():
    # After 45° the middle of the left flank is at (27.55, 14.12).
    game = field(blue(), patch(26.2, 12, 26.3, 12.1))
    assert not broken(game, "spears march: wheel right 90, forward 3")


def test_the_whole_unit_needs_room_somewhere_between_two_snakes():
    # After 45° the rear left corner is at (26.14, 12.71).
    game = field(blue(mobility=6), patch(26.2, 12.6, 26.3, 12.7))
    order = "spears march: wheel right 45, forward {}, wheel left 45, forward {}"
    assert broken(game, order.format(0, 4)) == {"snake-front-only"}
    assert not broken(game, order.format(2, 2))


class TestAUnitLeftClose:
    def beside(self, gap):
        return field(blue(), patch(32.5 + gap, 0, 40, 30))

    @pytest.mark.parametrize("gap", [0.1, 0.8, 1])
    def test_may_stay_so(self, gap):
        assert not broken(self.beside(gap), "spears advance: forward 4")

    def test_may_close_to_half_an_inch(self):
        game = field(blue(), patch(20, 12.9, 40, 14))
        assert not broken(game, "spears advance: forward 0.4")
        assert "spacing-end" in broken(game, "spears advance: forward 0.41")

    def test_may_not_come_back_once_it_is_clear(self):
        order = "spears march: wheel left 30, forward {}, wheel right 60, forward {}"
        game = field(blue(mobility=12, models=1), patch(30.8, 0, 40, 30))
        # At 30° each inch is half an inch sideways, so both end about 0.8 from the wall.
        assert not broken(game, order.format(0.8, 0))
        assert broken(game, order.format(4, 3.2)) == {"spacing-end"}


def test_the_front_stays_on_the_table():
    game = field(blue(at=(30, 54)))
    assert not broken(game, "spears advance: forward 4")
    assert broken(field(blue(at=(30, 54.01))), "spears advance: forward 4") == {"table-edge"}


def test_the_rear_may_leave_the_table_if_it_comes_back():
    game = field(blue(at=(2.5, 10)))
    # The wheel leaves the rear left corner at 5 - 9 sin 45°, which 1.93 forward brings back to 0.
    assert broken(game, "spears march: wheel right 45, forward 1.92") == {"table-edge"}
    assert not broken(game, "spears march: wheel right 45, forward 1.93")


def test_a_flyer_passes_over_anything_but_lands_clear():
    pieces = blue(models=5, traits=["fly"]), patch(20, 12, 40, 13), red(at=(30, 15), models=5)
    game = field(*pieces)
    assert not broken(game, "spears march: forward 7.001")
    assert broken(game, "spears march: forward 7") == {"spacing-end"}


@pytest.mark.parametrize("order", ["advance: forward 0", "march: forward 0", "reform: files 5"])
@pytest.mark.parametrize(
    ("mark", "rule"), [("engaged", "engaged"), ("fleeing", "flee"), ("shaken", "flee")]
)
def test_engaged_and_fleeing_units_do_not_move(order, mark, rule):
    assert broken(field(blue(marks=[mark])), f"spears {order}") == {rule}


def test_bases_are_rectangles():
    with pytest.raises(drillbook.InputError, match="rectangles"):
        field(blue(base="25mm"))


@pytest.mark.parametrize(("x", "rules"), [(34, {"spacing-end"}), (34.01, set())])
def test_spacing_is_from_the_whole_rectangle_though_its_rear_corner_is_empty(x, rules):
    game = field(blue(models=16), blue("bows", (x, 4), models=1))
    assert broken(game, "bows advance: forward 4") == rules
