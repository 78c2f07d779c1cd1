"""A `regiment` is 5 wide and 4 deep, so two that face each other are 4 less apart than centres."""

import pytest

from tests.plugins.warhammer_6.army import enemy, lone, pose, refused, regiment, table

FAIL = [4, 4]
CHARGE, HOLD = "spears charge raiders", "raiders hold"


def flees(game, name):
    return "fleeing" in game.unit(name).marks


@pytest.mark.parametrize(("x", "needed"), [(51, 9), (51.01, 7)])
def test_the_general_lends_his_leadership_within_twelve(x, needed):
    lord = regiment("lord", (x, 10), models=1, profile={"ld": 9}, traits=["general"])
    (odds,) = table(regiment(marks=["fleeing"]), lord).check("spears rally").odds
    assert odds.label.startswith(f"{needed} or less")


@pytest.mark.parametrize(("ld", "needed"), [(9, 10), (10, 10)])
def test_a_musician_adds_one_up_to_ten(ld, needed):
    game = table(regiment(marks=["fleeing"], traits=["musician"], profile={"ld": ld}))
    assert game.check("spears rally").odds[0].label.startswith(f"{needed} or less")


@pytest.mark.parametrize(
    ("x", "models", "panics"), [(45, 21, True), (45.01, 21, False), (45, 20, False)]
)
def test_more_friends_fleeing_within_four_cause_panic(x, models, panics):
    levies = regiment("levies", (x, 10), models=models, marks=["fleeing"])
    assert flees(table(regiment(), levies, dice=FAIL), "spears") == panics


@pytest.mark.parametrize(("models", "panics"), [(5, True), (4, False)])
def test_unit_strength_five_in_the_flank_of_a_fight_causes_panic(models, panics):
    wolves = regiment("wolves", (46, 14), facing=270, models=models, files=2)
    orders = ["wolves charge raiders", "next"]
    game = table(regiment(), wolves, enemy((36, 14)), dice=[*FAIL, 6, 6], orders=orders)
    assert (flees(game, "raiders"), "engaged" in game.unit("spears").marks) == (panics, not panics)


@pytest.mark.parametrize(("lost", "panics"), [(5, True), (4, False)])
def test_a_charger_that_loses_a_quarter_tests(lost, panics):
    orders = [CHARGE, "raiders stand-and-shoot", f"spears lose {lost}"]
    game = table(regiment(), enemy((36, 20), profile={"range": 24}), dice=FAIL, orders=orders)
    assert flees(game, "spears") == panics


@pytest.mark.parametrize(
    ("y", "models", "runs"), [(22, 19, True), (22, 20, False), (22.01, 19, False)]
)
def test_only_the_outnumbered_flee_from_a_feared_charger_in_range(y, models, runs):
    raiders = enemy((36, y), models=models)
    game = table(regiment(traits=["fear"]), raiders, dice=FAIL, orders=[CHARGE, HOLD])
    assert flees(game, "raiders") == runs


@pytest.mark.parametrize(
    ("own", "theirs", "rule"),
    [
        ([], "fear", "fear-charging"),
        (["fear"], "fear", None),
        ([], "terror", "terror"),
        (["fear"], "terror", "fear-charging"),
        (["terror"], "terror", None),
        (["immune"], "terror", None),
    ],
)
def test_who_tests_to_charge_whom(own, theirs, rule):
    game = table(regiment(traits=own), enemy((36, 21), traits=[theirs]))
    tests = [each.rule.id for each in game.check(CHARGE).odds if "2D6" in each.label]
    assert tests == ([rule] if rule else [])


@pytest.mark.parametrize(("y", "runs"), [(20, True), (20.01, False)])
def test_terror_is_felt_within_six(y, runs):
    assert flees(table(regiment(), enemy((36, y), traits=["terror"]), dice=FAIL), "spears") == runs


def test_terror_is_tested_once_in_a_battle():
    dragon = enemy((36, 20), traits=["terror"])
    assert not flees(table(regiment(), dragon, dice=[3, 4, 6, 6], orders=["end", "end"]), "spears")


@pytest.mark.parametrize(("dice", "y"), [([3, 4], 10), (FAIL, 12)])
def test_the_stupid_stumble_at_half_speed(dice, y):
    game = table(regiment(traits=["stupidity"]), dice=dice, orders=["end"])
    assert game.unit("spears").pose == pose(36, y, 0)


@pytest.mark.parametrize(("y", "must"), [(22, True), (22.01, False)])
def test_the_frenzied_must_charge_what_they_can_reach(y, must):
    game = table(regiment(traits=["frenzy"]), enemy((36, y)))
    assert bool(refused(game, "spears move: forward 1")) == must


@pytest.mark.parametrize(("y", "rules"), [(24.5, set()), (24.51, {"undead"})])
def test_the_undead_march_within_twelve_of_their_general(y, rules):
    game = table(regiment(traits=["undead"]), lone("character", at=(36, y), traits=["general"]))
    assert refused(game, "spears march: forward 8") == rules
