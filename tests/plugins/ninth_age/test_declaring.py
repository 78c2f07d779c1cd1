import math

import pytest

from drillbook import kit
from drillbook.orders.parser import parse
from tests.plugins.ninth_age.field import blue, broken, field, margin, patch, red, rolled, said

CHARGE = "spears charge orcs"


def apart(gap, **more):
    return blue(**more), red(at=(30, 14 + gap))


def test_the_best_roll_must_reach():
    assert not broken(field(*apart(14)), CHARGE)
    assert broken(field(*apart(14.001)), CHARGE) == {"charge-declare"}


@pytest.mark.parametrize("needs", range(1, 7))
def test_the_odds_are_those_of_one_die_or_the_better_of_two(needs):
    gap = 8 + needs
    assert field(*apart(gap)).check(CHARGE).chance == pytest.approx((7 - needs) / 6)
    swift = field(*apart(gap - 0.999, traits=["swiftstride"]))
    assert swift.check(CHARGE).chance == pytest.approx(1 - ((needs - 1) / 6) ** 2)


@pytest.mark.parametrize(("x", "legal"), [(36.99, True), (37.01, False)])
def test_the_target_is_within_45_degrees_of_the_front(x, legal):
    # The arc's edge leaves (32.5, 12) and passes the target's far left corner at (36.5, 16).
    assert field(blue(), red(at=(x, 15.5), facing=270, models=1)).check(CHARGE).legal is legal


def test_only_an_enemy_on_the_table_is_charged():
    game = field(blue(), red(), blue("bows", (38, 18)), red("dead", (22, 22), marks=["destroyed"]))
    assert broken(game, "spears charge bows") == {"charge-declare"}
    assert broken(game, "spears charge dead") == {"charge-declare"}


class TestSight:
    def hidden(self, *between, ours=1, theirs=1):
        game = field(blue(height=ours, traits=["fly"]), red(height=theirs), *between)
        return "line-of-sight" in broken(game, CHARGE)

    def screen(self, height):
        return red("screen", (30, 16), models=10, files=10, height=height)

    @pytest.mark.parametrize(
        ("kind", "hides"), [("impassable", True), ("hill", True), ("forest", False)]
    )
    def test_is_blocked_by_opaque_terrain(self, kind, hides):
        assert self.hidden(patch(20, 15, 40, 16, kind)) is hides

    def test_needs_only_one_line(self):
        assert self.hidden(patch(20, 15, 32.51, 16))
        assert not self.hidden(patch(20, 15, 32.49, 16))

    def test_goes_on_to_and_off_a_hill(self):
        assert not self.hidden(patch(20, 15, 40, 23, "hill"))
        assert not self.hidden(patch(20, 11, 40, 16, "hill"))

    def test_is_blocked_by_a_unit_as_tall_as_both(self):
        assert self.hidden(self.screen(2), ours=2, theirs=2)
        assert not self.hidden(self.screen(2), ours=3)
        assert not self.hidden(self.screen(2), theirs=3)

    def test_passes_over_units_below_from_a_hill(self):
        assert not self.hidden(self.screen(1), patch(20, 11, 40, 13, "hill"))
        assert self.hidden(self.screen(1), patch(20, 11.5, 40, 13, "hill"))
        assert self.hidden(self.screen(1), patch(20, 11, 40, 17, "hill"))


@pytest.mark.parametrize(("width", "legal"), [(5.1, True), (4.9, False)])
def test_there_must_be_room_for_the_front(width, legal):
    walls = patch(0, 14, 30 - width / 2, 17.5, name="west"), patch(30 + width / 2, 14, 60, 17.5)
    assert field(blue(), red(), *walls).check(CHARGE).legal is legal


def test_room_counts_the_charges_already_declared():
    # The front is 5 wide and walled in, so it takes one unit.
    walls = patch(0, 19, 26.4, 26, name="west"), patch(33.6, 19, 60, 26)
    pieces = blue(at=(27, 10)), blue("guard", (33.5, 10)), red(), *walls
    assert field(*pieces).check("guard charge orcs").legal
    game = field(*pieces, orders=[CHARGE, "orcs hold"])
    assert broken(game, "guard charge orcs") == {"charge-declare"}


def test_the_target_must_react_before_play_goes_on():
    game = field(blue(), red(), blue("bows", (10, 10)), orders=[CHARGE])
    assert game.pending.choices == ["orcs hold", "orcs flee"]
    for order in ("next", "bows advance: forward 1", "spears charge-move"):
        assert "turn-order" in broken(game, order)


def test_a_unit_that_is_not_charged_does_not_react():
    assert broken(field(blue(), red()), "orcs flee") == {"charge-declare"}


def test_an_engaged_target_can_only_hold_and_holds_nothing_up():
    game = field(blue(), red(), blue("guard", (30, 28), facing=180), orders=[CHARGE])
    assert broken(game, "orcs flee") == {"engaged"}
    assert game.check("orcs hold").legal
    assert game.check("next").legal


def test_a_target_that_is_wiped_out_leaves_no_decision():
    game = field(blue(), red(), orders=[CHARGE, "orcs lose 20", "end"])
    assert game.unit("spears").pose == pytest.approx((30, 14, 0))


class TestARedirect:
    def fled(self, *dice, reaction="flee"):
        pieces = blue(), red(), red("wolves", (38, 22))
        return field(*pieces, dice=[6, 6, *dice], orders=[CHARGE, f"orcs {reaction}"])

    def test_is_offered_with_its_odds(self):
        game = self.fled()
        assert game.pending.choices == ["spears redirect wolves"]
        # The gap is hypot(3, 8), or 8.54, which any roll reaches. 21 of 36 rolls are 7 or less.
        assert game.check("spears redirect wolves").chance == pytest.approx(21 / 36)

    def test_passes_on_discipline(self):
        game = self.fled(3, 4, 1)
        for order in ("spears redirect wolves", "wolves hold", "spears charge-move"):
            assert game.play(order).legal
        assert "engaged" in game.unit("wolves").marks

    def test_fails_above_it_and_is_not_tried_twice(self):
        game = self.fled(4, 4)
        assert rolled(game.play("spears redirect wolves")) == [4, 4]
        assert game.pending is None
        assert "one-move" in broken(game, "spears redirect wolves")
        game.play("spears charge-move")
        assert "failed-charge" in game.unit("spears").marks

    def test_needs_a_flight_and_another_target(self):
        assert broken(self.fled(reaction="hold"), "spears redirect wolves") == {"charge-declare"}
        assert broken(self.fled(), "spears redirect orcs") == {"charge-declare"}


class TestAPostCombatPivot:
    PIVOT = "spears post-combat-pivot: pivot right 90"

    def fight(self, *orders):
        pieces = blue(), red(at=(30, 14)), red("wolves", (42, 10), facing=270)
        return field(*pieces, orders=orders)

    def test_is_for_a_unit_just_freed_and_only_once(self):
        assert "post-combat-pivot" in broken(self.fight(), self.PIVOT)
        assert not broken(self.fight("orcs lose 20"), self.PIVOT)
        assert broken(self.fight("orcs lose 20", self.PIVOT), self.PIVOT) == {"post-combat-pivot"}
        assert broken(self.fight("orcs lose 20", "end"), self.PIVOT) == {"post-combat-pivot"}

    def test_in_the_enemys_turn_stops_the_next_charge(self):
        game = self.fight("end", "orcs lose 20", self.PIVOT, "end")
        assert broken(game, "spears charge wolves") == {"post-combat-pivot"}

    def test_in_its_own_turn_does_not(self):
        game = self.fight("orcs lose 20", self.PIVOT, "end", "end")
        assert not broken(game, "spears charge wolves")


def test_the_sequel_carries_a_charge_home():
    game = field(blue("the spears"), red("big orcs"), dice=[6])
    order = "the spears charge big orcs"
    sequel = kit.DeclareCharge.of(game.position).sequel(game.position, parse(game.position, order))
    assert all(game.play(each).legal for each in (order, *sequel))
    assert "engaged" in game.unit("big orcs").marks


def test_the_threat_is_the_arc_in_sight_out_to_each_roll():
    game = field(blue(), patch(36, 18, 50, 19))
    threat = kit.DeclareCharge.of(game.position).threat(game.position, game.unit("spears"))

    def chance_at(*point):
        spot = kit.Shape.circle(point)
        return max((chance for chance, area in threat if kit.within(spot, area, 0)), default=0)

    assert chance_at(30, 12 + 8.99) == 1
    assert chance_at(30, 12 + 10.5) == pytest.approx(4 / 6)
    assert chance_at(30, 12 + 14.01) == 0
    assert chance_at(27.5 - 12.5 / math.sqrt(2) + 0.1, 12 + 12.5 / math.sqrt(2)) == 2 / 6
    assert chance_at(22, 20) > 0 == chance_at(39.5, 20)


def test_a_hidden_target_names_what_hides_it():
    game = field(blue(), red(), patch(20, 15, 40, 16, name="cliff"), patch(40, 18, 42, 20))
    assert said(game.check("spears charge orcs").breaches, "line-of-sight") == [
        "cliff is in the way"
    ]


def test_a_target_outside_the_arc_gives_the_degrees_and_no_odds():
    # Its nearest front corner is 6 to the right of the spears' and 3 ahead.
    game = field(blue(), red(at=(39, 14.5), models=1))
    assert margin(game, CHARGE) == math.degrees(math.atan2(6, 3)) - 45
    assert not game.check(CHARGE).odds


def tall(file, height=3, **profile):
    profile = {"mobility": 4, "charge": 4, "height": height, **profile}
    return [{"name": "giant", "base": "1x1", "file": file, "profile": profile}]


class TestSightOfCharacters:
    """A slit from x = 29.8 to 30.2 lets only the middle files, of five, see each other."""

    SLIT = patch(0, 12.5, 29.8, 21.5, name="west"), patch(30.2, 12.5, 60, 21.5)

    def sees(self, ours=(), theirs=(), screen=(), height=1, screen_height=1):
        wall = red("screen", (30, 17), models=5 - len(screen), height=screen_height)
        pieces = blue(characters=ours, models=15, height=height), red(characters=theirs, models=15)
        slit = (each | {"kind": "hill"} for each in self.SLIT)
        return field(*pieces, wall | {"characters": screen}, *slit).ask("spears", "orcs").sees

    @pytest.mark.parametrize(("file", "seen"), [(3, True), (1, False)])
    def test_only_a_tall_character_himself_sees_or_is_seen_over_a_screen(self, file, seen):
        assert self.sees(ours=tall(file)) is self.sees(theirs=tall(file)) is seen

    @pytest.mark.parametrize(("file", "seen"), [(3, False), (1, True)])
    def test_a_tall_character_in_a_low_screen_hides_what_is_behind_him(self, file, seen):
        assert self.sees(screen=tall(file), height=2) is seen


@pytest.mark.parametrize(("traits", "seen"), [([], False), (["emplacement"], True)])
def test_an_emplacement_sees_all_round(traits, seen):
    assert field(blue(facing=180, traits=traits), red()).ask("spears", "orcs").sees is seen


@pytest.mark.parametrize(("gap", "legal"), [(14, True), (14.01, False)])
def test_a_character_who_charges_out_redirects_from_his_place_in_the_rank(gap, legal):
    pieces = blue(models=19, characters=tall(3, 1)), red(at=(24, 20)), red("wolves", (31, 14 + gap))
    game = field(*pieces, dice=[6, 6], orders=["spears charge-out giant orcs", "orcs flee"])
    assert game.check("giant redirect wolves").legal is legal
