"""Panic, Terror, Horror, and whose Discipline a unit uses."""

import pytest

from tests.plugins.ninth_age.field import blue, broken, field, red, rolled


def lord(gap, *traits, **more):
    """So far from the right flank of the spears."""
    return blue("lord", (33 + gap, 10), models=1, discipline=9, traits=list(traits), **more)


@pytest.mark.parametrize(
    ("gap", "marks", "ways"), [(12, [], 30), (12.01, [], 21), (5, ["shaken"], 21)]
)
def test_commanding_presence_reaches_12_from_a_steady_model(gap, marks, ways):
    game = field(blue(), lord(gap, "general", marks=marks))
    assert game.check("spears panic").chance == pytest.approx(ways / 36)


@pytest.mark.parametrize(("gap", "chance"), [(12, 1 - (15 / 36) ** 2), (12.01, 21 / 36)])
def test_the_flag_rerolls_panic_within_12_and_never_a_rally(gap, chance):
    flag = lord(gap, "battle-standard-bearer")
    assert field(blue(), flag).check("spears panic").chance == pytest.approx(chance)
    assert field(blue(marks=["shaken"]), flag).check("spears rally").chance == pytest.approx(
        21 / 36
    )


@pytest.mark.parametrize(
    ("traits", "dice", "rallies"),
    [
        (["disciplined"], [6, 3, 4], True),
        (["unruly"], [1, 4, 4], False),
        (["disciplined", "unruly"], [3, 4], True),
    ],
)
def test_a_command_test_keeps_the_best_or_worst_of_three(traits, dice, rallies):
    game = field(blue(marks=["shaken"], traits=traits), dice=[*dice, 1, 1], orders=["spears rally"])
    assert ("shaken" not in game.unit("spears").marks) == rallies


def test_the_mindless_never_redirect():
    pieces = blue(traits=["mindless"]), red(at=(27, 20)), red("wolves", at=(35, 20))
    game = field(*pieces, dice=[3, 3], orders=["spears charge orcs", "orcs flee"])
    assert game.check("spears redirect wolves").chance == 0


@pytest.mark.parametrize(
    ("own", "theirs", "shaken"),
    [
        ([], [], True),
        (["insignificant"], [], False),
        (["insignificant"], ["insignificant"], True),
        ([], ["fearless"], False),
    ],
)
def test_friends_panic_when_a_failed_rally_flees_through_them(own, theirs, shaken):
    runners = blue(at=(30, 30), marks=["fleeing"], traits=own)
    pieces = runners, blue("bows", (30, 25), traits=theirs), red(at=(30, 50))
    game = field(*pieces, dice=[6] * 6, orders=["spears rally"])
    assert ("shaken" in game.unit("bows").marks, game.unit("bows").pose.y) == (shaken, 25)


def test_a_chosen_flight_panics_nobody():
    game = field(blue(), red(), red("bows", (30, 30)), orders=["spears charge orcs"])
    assert len(rolled(game.play("orcs flee"))) == 2


@pytest.mark.parametrize(("dice", "fled"), [([3, 4], False), ([4, 4, 6, 6, 6, 6], True)])
def test_terror_forces_a_flight_that_panics_friends(dice, fled):
    pieces = blue(traits=["terror"]), red(), red("bows", (30, 30))
    game = field(*pieces, dice=dice, orders=["spears charge orcs"])
    assert ("fleeing" in game.unit("orcs").marks, "shaken" in game.unit("bows").marks) == (
        fled,
        fled,
    )


def test_terror_does_not_frighten_its_own_kind():
    game = field(blue(traits=["terror"]), red(traits=["terror"]))
    assert rolled(game.play("spears charge orcs")) == []


@pytest.mark.parametrize(
    ("traits", "distance"), [([], 3), (["swiftstride"], 7), (["fearless", "feigned-flight"], 11)]
)
def test_horror_keeps_the_lowest_dice_of_a_flight(traits, distance):
    pieces = blue(traits=["horror"]), red(traits=traits)
    game = field(*pieces, dice=[6, 5, 2, 1], orders=["spears charge orcs", "orcs flee"])
    assert game.unit("orcs").pose.y == pytest.approx(24 + distance)


@pytest.mark.parametrize("trait", ["fearless", "emplacement"])
def test_some_may_not_choose_to_flee(trait):
    game = field(blue(), red(traits=[trait]), orders=["spears charge orcs"])
    assert broken(game, "orcs flee") == {trait}


@pytest.mark.parametrize(
    ("models", "wounds", "tests"),
    [
        (20, ["5 by shooting"], 1),
        (21, ["5 by shooting"], 0),
        (8, ["2 by shooting"], 0),
        (20, ["3 by shooting", "2 by shooting", "4 by shooting"], 1),
        (20, ["3 by magic", "2 by shooting"], 0),
        (20, ["9"], 0),
    ],
)
def test_ranged_losses_of_three_and_a_quarter_in_a_phase_cause_one_test(models, wounds, tests):
    game = field(blue(), red(models=models), dice=[1] * 8)
    assert sum(len(rolled(game.play(f"orcs wound {each}"))) for each in wounds) == 2 * tests


@pytest.mark.parametrize(("wounds", "lost"), [(5, False), (6, True)])
def test_a_monster_is_decimated_by_its_health_points(wounds, lost):
    orders = [f"orcs wound {wounds}", "spears charge orcs", "orcs flee"]
    game = field(blue(), red(models=1, health=8), orders=orders)
    assert ("destroyed" in game.unit("orcs").marks) == lost


@pytest.mark.parametrize(("keywords", "ways"), [("goblin, infantry", 30), ("goblin", 21)])
def test_a_bracket_limits_who_gains_from_commanding_presence(keywords, ways):
    game = field(blue(keywords=keywords), lord(5, "general", commands="orc or goblin, infantry"))
    assert game.check("spears panic").chance == pytest.approx(ways / 36)


@pytest.mark.parametrize(("pieces", "tests"), [([], 2), ([blue("guard", (30, 20))], 0)])
def test_losses_while_engaged_cause_no_panic(pieces, tests):
    assert len(rolled(field(red(), *pieces).play("orcs wound 5 by shooting"))) == tests


@pytest.mark.parametrize(("dice", "winner"), [([3, 4], "red"), ([4, 4, 6, 6, 1, 1], None)])
def test_a_unit_that_has_panicked_does_not_score(dice, winner):
    mission = {"turns": 1, "objectives": [{"name": "mill", "at": [30, 24], "radius": 9}]}
    sides = red(), blue(at=(30, 5))
    game = field(*sides, mission=mission, dice=dice, orders=["end", "orcs panic", "end"])
    assert game.outcome.winner == winner


@pytest.mark.parametrize(("traits", "marks"), [([], ["shaken"]), (["feigned-flight"], [])])
def test_the_fearless_may_flee_if_shaken_or_feigning(traits, marks):
    game = field(blue(), red(traits=["fearless", *traits], marks=marks))
    game.play("spears charge orcs")
    assert game.check("orcs flee").legal


@pytest.mark.parametrize(("health", "wounds", "healed"), [(1, 7, 7), (3, 7, 7), (3, 7, 2)])
def test_heal_undoes_wound_and_goes_no_further(health, wounds, healed):
    game = field(blue(health=health), orders=[f"spears wound {wounds}"])
    assert not game.check(f"spears heal {wounds + 1}").legal
    assert game.play(f"spears heal {healed}").legal
    want = field(blue(health=health), orders=[f"spears wound {wounds - healed}"]).unit("spears")
    got = game.unit("spears")
    assert (got.size, got.marks, got.pose) == (want.size, want.marks, pytest.approx(want.pose))


def test_a_character_is_healed_by_name_even_while_a_decision_is_due():
    hero = {"name": "hero", "profile": {"mobility": 4, "charge": 4, "health": 3}}
    orders = ["spears wound hero 2", "spears charge orcs", "spears heal hero 1"]
    game = field(blue(characters=[hero]), red(), orders=orders)
    assert game.unit("spears").model("hero").counter("wounds") == 1
    assert not game.check("spears heal hero 2").legal
