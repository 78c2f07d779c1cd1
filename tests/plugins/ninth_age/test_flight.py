import pytest

from tests.plugins.ninth_age.field import blue, broken, field, patch, red, rolled, said

CHARGE, FLEE = "spears charge orcs", "orcs flee"


def fled(*pieces, dice=(3, 4), **more):
    return field(*pieces, dice=dice, orders=[CHARGE, FLEE], **more).unit("orcs")


def test_it_runs_2d6_along_the_line_of_the_centres():
    orcs = fled(blue(), red(at=(36, 18)), dice=[2, 3])
    assert orcs.pose == pytest.approx((39, 22, 36.8699))
    assert orcs.marks == {"fleeing"}


def test_swiftstride_keeps_the_best_two_of_three():
    assert fled(blue(), red(traits=["swiftstride"]), dice=[5, 1, 4]).pose.y == pytest.approx(33)


def test_it_runs_through_anything_and_on_until_clear():
    assert fled(blue(), red(), patch(20, 27.5, 40, 28)).pose.y == pytest.approx(31)
    # The friend's rear is at 34, so the centre must get 2 beyond it.
    assert 36.01 < fled(blue(), red(), red("wolves", (30, 32))).pose.y <= 36.02


@pytest.mark.parametrize(
    ("piece", "dice"),
    [(patch(20, 27.5, 40, 28), 10), (blue("guard", (30, 32)), 10), (red("wolves", (30, 32)), 0)],
)
def test_enemies_and_impassable_terrain_wound_it_on_a_four(piece, dice):
    game = field(blue(), red(), piece, dice=[3, 4, 4, *[3] * 9], orders=[CHARGE])
    ruling = game.play(FLEE)
    assert len(rolled(ruling)) == 2 + dice
    assert any("suffers 1 wound" in each.message for each in ruling.events) is bool(dice)


@pytest.mark.parametrize(("table", "destroyed"), [("60x33.01", False), ("60x33", True)])
def test_touching_the_tables_edge_destroys_it(table, destroyed):
    assert ("destroyed" in fled(blue(), red(), table=table).marks) is destroyed


def test_the_chance_of_surviving_is_given_first():
    # 6 or less keeps it short of the edge: 15 rolls of 36.
    game = field(blue(), red(), table="60x33", orders=[CHARGE])
    assert game.check(FLEE).chance == pytest.approx(15 / 36)


@pytest.mark.parametrize(("dice", "destroyed"), [((3, 4), False), ((4, 4), True)])
def test_touching_a_unit_that_is_charging_it_destroys_it(dice, destroyed):
    orders = ["guard charge orcs", "orcs hold", CHARGE, FLEE]
    game = field(blue(), red(), blue("guard", (30, 36), facing=180), dice=dice, orders=orders)
    assert ("destroyed" in game.unit("orcs").marks) is destroyed


def test_it_flees_from_only_one_charge_in_a_phase():
    pieces = blue(), red(), blue("guard", (38, 14))
    game = field(*pieces, dice=[1, 1], orders=[CHARGE, FLEE, "guard charge orcs"])
    assert broken(game, FLEE) == {"flee"}


@pytest.mark.parametrize(("started", "destroyed"), [(19, False), (20, True)])
def test_a_quarter_of_a_unit_is_destroyed_instead(started, destroyed):
    orcs = fled(blue(), red(models=5, started=started))
    assert ("destroyed" in orcs.marks) is destroyed


@pytest.mark.parametrize(("die", "caught"), [(4, True), (3, False)])
def test_a_charger_that_reaches_it_where_it_ends_destroys_it_in_the_melee(die, caught):
    game = field(blue(), red(), dice=[1, 1, die], orders=[CHARGE, FLEE, "spears charge-move"])
    assert game.unit("orcs").marks == ({"fleeing", "engaged"} if caught else {"fleeing"})
    game.play("end")
    assert ("destroyed" in game.unit("orcs").marks) is caught


def test_every_charger_may_move_before_it_is_destroyed():
    pieces = blue(at=(26.5, 10)), blue("guard", (33.5, 10)), red(at=(30, 20))
    orders = [CHARGE, "orcs hold", "guard charge orcs", FLEE, "next", "next"]
    game = field(*pieces, dice=[1, 1, 6, 6], orders=orders)
    assert game.unit("spears").marks == game.unit("guard").marks == {"engaged"}
    game.play("end")
    assert "destroyed" in game.unit("orcs").marks
    assert game.unit("spears").marks == game.unit("guard").marks == set()


def test_a_unit_that_breaks_from_combat_is_forced_to_flee():
    game = field(blue(), red(at=(30, 14)), dice=[3, 4], orders=[f"force {FLEE}"])
    assert game.unit("orcs").pose == pytest.approx((30, 21, 0))
    assert (game.unit("orcs").marks, game.unit("spears").marks) == ({"fleeing"}, set())


class TestARally:
    def game(self, *dice, others=()):
        return field(blue(marks=["fleeing"], at=(30, 14), discipline=8), red(), *others, dice=dice)

    def test_gives_its_odds(self):
        assert self.game().check("spears rally").chance == pytest.approx(26 / 36)

    def test_passes_on_discipline_and_then_pivots(self):
        game = self.game(4, 4)
        game.play("spears rally: pivot left 40")
        assert (game.unit("spears").pose, game.unit("spears").marks) == ((30, 14, 320), set())

    def test_fails_above_it_and_flees_from_the_nearest_steady_enemy(self):
        game = self.game(4, 5, 1, 2, others=[red("wolves", (37, 14), marks=["fleeing"])])
        game.play("spears rally: pivot left 10")
        assert game.unit("spears").pose == pytest.approx((30, 11, 180))
        assert "one-move" in broken(game, "spears rally")

    def test_is_taken_as_the_turn_ends_if_it_is_not_ordered(self):
        assert said(self.game(1, 1).play("end").events, "flee")[-1] == "spears rallies"

    def test_is_only_for_the_fleeing(self):
        assert broken(field(blue()), "spears rally") == {"flee"}

    def test_pivots_only_where_there_is_room(self):
        game = self.game(others=[patch(20, 17.2, 40, 18)])
        assert not broken(game, "spears rally: pivot left 180")
        assert broken(game, "spears rally: pivot left 90") == {"spacing-end"}


@pytest.mark.parametrize(
    ("piece", "dice"), [(patch(20, 27.5, 40, 28), 0), (blue("b", (30, 32)), 10)]
)
def test_a_strider_flees_safely_through_terrain_but_not_through_an_enemy(piece, dice):
    game = field(blue(), red(traits=["strider"]), piece, orders=[CHARGE], dice=[3, 4])
    assert len(rolled(game.play(FLEE))) == 2 + dice


@pytest.mark.parametrize(("his", "dice"), [([], 2), (["swiftstride"], 3)])
def test_every_model_needs_swiftstride(his, dice):
    hero = {"name": "hero", "traits": his, "profile": {"mobility": 4, "charge": 4}}
    game = field(blue(), red(traits=["swiftstride"], characters=[hero]), orders=[CHARGE])
    assert len(rolled(game.play(FLEE))) == dice
