"""A `regiment` is 5 wide and 4 deep, so two that face each other are 4 less apart than centres."""

import pytest

from tests.plugins.warhammer_6.army import enemy, ground, lone, pose, refused, regiment, table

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


@pytest.mark.parametrize(
    ("unit", "strength"),
    [
        (regiment(models=3), 3),
        (regiment(models=3, base="25x50mm"), 6),
        (regiment(models=3, base="40x40mm"), 9),
        (lone("chariot", "spears", rider={}), 5),
        (
            lone("monster", "spears", base="2x2in")
            | {"profile": {"move": 6, "type": "monster", "wounds": 6}},
            6,
        ),
    ],
)
@pytest.mark.parametrize("more", [0, 1])
def test_unit_strength_goes_by_the_kind_of_model(unit, strength, more):
    levies = regiment("levies", (42, 10), models=strength + more, marks=["fleeing"])
    assert flees(table(unit, levies, dice=FAIL), "spears") == bool(more)


@pytest.mark.parametrize(
    ("dice", "marks"), [(FAIL, {"fleeing"}), ([1, 1, 1, 1, *FAIL], {"stupid", "faced-terror"})]
)
def test_panic_comes_before_terror_and_stupidity_and_the_fleeing_take_no_more_tests(dice, marks):
    levies = regiment("levies", (44, 10), models=25, marks=["fleeing"])
    units = regiment(traits=["stupidity"]), levies, enemy((36, 18), traits=["terror"])
    assert table(*units, dice=dice).unit("spears").marks == marks


@pytest.mark.parametrize(("losses", "panics"), [([5], True), ([4], False), ([3, 3], False)])
def test_a_quarter_lost_to_shooting_at_once_is_a_panic_test(losses, panics):
    orders = [*(f"raiders lose {n}" for n in losses), "next"]
    assert flees(table(regiment(), enemy((36, 30)), dice=FAIL, orders=orders), "raiders") == panics


@pytest.mark.parametrize(
    ("x", "models", "panics"), [(44, 3, True), (44.01, 3, False), (42, 1, False)]
)
def test_friends_shot_down_within_four_cause_panic_unless_a_single_small_model(x, models, panics):
    units = regiment(), enemy((36, 30)), enemy((x, 30), "few", models=models)
    game = table(*units, dice=FAIL, orders=[f"few lose {models}", "next"])
    assert flees(game, "raiders") == panics


@pytest.mark.parametrize(("x", "panics"), [(45, True), (45.01, False)])
def test_fleeing_friends_run_down_within_four_cause_panic(x, panics):
    units = regiment(), enemy((36, 17)), enemy((x, 19), "guard")
    orders = [CHARGE, "raiders flee", "spears charge-move", "next"]
    assert flees(table(*units, dice=[1, 1, *FAIL], orders=orders), "guard") == panics


def test_shooting_and_close_combat_each_bring_their_own_test():
    units = regiment(), enemy((36, 14)), enemy((44, 14), "guard")
    orders = ["next"] * 4 + ["guard lose 5", "guard panic", "raiders break", "spears pursue"]
    game = table(*units, dice=[1, 1, 6, 6, 1, 1], orders=orders)
    assert game.pending.choices == ["guard panic"]


@pytest.mark.parametrize(("facing", "rules"), [(225, set()), (226, {"panic-flight"})])
def test_a_panicking_unit_picks_its_line_within_45_degrees(facing, rules):
    assert refused(table(regiment(), enemy((36, 30))), f"spears panic: facing {facing}") == rules


def test_after_panic_at_the_start_of_its_turn_a_unit_runs_and_does_not_rally():
    levies = regiment("levies", (44, 10), models=25, started=200, marks=["fleeing"])
    game = table(regiment(), levies, enemy((36, 40)), dice=[*FAIL, 1, 2, 1, 1], orders=["end"])
    assert (flees(game, "spears"), game.unit("spears").pose) == (True, pose(36, 7, 180))


@pytest.mark.parametrize(("dice", "stays"), [([3, 4], False), (FAIL, True)])
def test_a_unit_that_fails_to_charge_what_it_fears_neither_moves_nor_shoots(dice, stays):
    game = table(regiment(), enemy((36, 21), traits=["fear"]), dice=dice, orders=[CHARGE])
    assert ("no-shooting" in game.unit("spears").marks, game.pending is None) == (stays, stays)


@pytest.mark.parametrize(
    ("more", "may"),
    [
        *(({"traits": [each]}, False) for each in ("immune", "unbreakable", "frenzy", "undead")),
        ({"characters": [{"name": "zealot", "traits": ["immune"]}]}, True),
    ],
)
def test_the_immune_never_choose_to_flee_but_such_a_character_stops_no_one(more, may):
    game = table(regiment(), enemy((36, 21), **more), orders=[CHARGE])
    assert game.check("raiders flee").legal is may


def riderless(reaction, *others, traits=(), **more):
    beast = lone("monster", "beast", (36, 20), move=6, base="2x2in", rider={}, traits=traits)
    return table(beast, *others, dice=[*FAIL, reaction], orders=["beast lose-rider"], **more)


@pytest.mark.parametrize(
    ("roll", "mark"), [(2, "bolting"), (3, "rampaging"), (4, "rampaging"), (5, "guarding")]
)
def test_a_monster_that_fails_its_test_reacts_by_a_d6_and_takes_no_orders(roll, mark):
    game = riderless(roll)
    assert game.unit("beast").marks == {mark}
    assert refused(game, "beast move: forward 1") >= {"monster-reaction"}


@pytest.mark.parametrize(("y", "end"), [(31.01, 8), (31, 14)])
def test_a_bolting_monster_marches_if_it_may_and_never_comes_back(y, end):
    game = riderless(1, enemy((36, y)))
    game.play("end")
    assert game.unit("beast").pose == pose(36, end, 180)
    for _ in range(4):
        game.play("end")
    assert "destroyed" in game.unit("beast").marks


def test_a_bolting_flyer_leaves_from_twenty_away():
    game = riderless(1, traits=["fly"])
    game.play("end")
    assert "destroyed" in game.unit("beast").marks


@pytest.mark.parametrize(("y", "charges"), [(35, True), (35.01, False)])
def test_a_rampaging_monster_charges_if_it_can_and_otherwise_makes_for_its_prey(y, charges):
    game = riderless(3, enemy((36, y)))
    game.play("end")
    assert (game.pending is not None) is charges
    assert game.unit("beast").pose == pose(36, 20 if charges else 31.01, 0)


@pytest.mark.parametrize(("y", "rules"), [(30, set()), (29.9, {"monster-reaction"})])
def test_a_rampaging_monster_prefers_an_enemy_only_if_it_is_as_near(y, rules):
    game = riderless(3, enemy((39.5, 30)), regiment(at=(32.5, y)))
    assert refused(game, "beast charge raiders") == rules


def test_a_guarding_monster_turns_to_face_the_enemy():
    game = riderless(5, enemy((50, 20)))
    game.play("end")
    assert game.unit("beast").pose == pose(36, 20, 90)


def test_a_monster_that_is_fighting_tests_only_when_it_starts_a_turn_free():
    game = riderless(5, enemy((36, 23)), enemy(name="far"))
    for order in ("end", "end", "raiders lose 20", "end"):
        assert game.play(order).legal
        assert "riderless" in game.unit("beast").marks
    game.play("end")
    assert game.unit("beast").marks == {"guarding"}


def undead_army(dice):
    lord = lone("character", "lord", (10, 10), traits=["general", "undead"])
    thrall = lone("character", "thrall", (15, 10), traits=["undead"])
    return table(regiment(traits=["undead"]), lord, thrall, dice=dice)


def test_an_army_crumbles_as_its_general_dies_and_in_each_of_its_turns_by_what_it_fails_by():
    game = undead_army([5, 5, 3, 4, 4, 4])
    game.play("lord lose 1")
    sizes = [game.play("end") and game.unit("spears").size for _ in range(4)]
    assert (sizes, game.unit("thrall").marks) == ([17, 17, 17, 16], set())


def test_the_death_of_another_character_crumbles_no_one():
    game = undead_army([6, 6])
    game.play("thrall lose 1"), game.play("end"), game.play("end")
    assert game.unit("spears").size == 20


def test_the_undead_are_told_how_far_they_are_from_marching():
    game = table(regiment(traits=["undead"]), lone("character", at=(36, 26), traits=["general"]))
    assert "1.5 over" in game.check("spears march: forward 8").breaches[0].message


@pytest.mark.parametrize(("kind", "panics"), [("monster", True), ("war-machine", False)])
def test_a_machines_crew_face_a_charger_and_so_have_no_flank(kind, panics):
    target = lone(kind, "raiders", (36, 13), "red", base="2x2in")
    wolves = regiment("wolves", (44, 14.5), facing=270, models=6, files=2)
    game = table(regiment(), wolves, target, dice=FAIL, orders=["wolves charge raiders"])
    assert any("avoid panic" in each.message for each in game.play("next").events) is panics


@pytest.mark.parametrize(("marks", "ways"), [([], 30), (["fleeing"], 21)])
def test_a_general_who_is_fleeing_lends_nothing(marks, ways):
    lord = regiment("lord", (44, 10), models=1, profile={"ld": 9}, traits=["general"], marks=marks)
    assert table(regiment(), lord).check("spears panic").chance * 36 == pytest.approx(ways)


@pytest.mark.parametrize(("own", "y"), [(6, 13), (8, 14), (10, 14)])
def test_a_stupid_character_takes_his_unit_at_half_his_move_or_all_of_its_own(own, y):
    unit = regiment(characters=[{"name": "oaf", "move": own, "traits": ["stupidity"]}])
    assert table(unit, dice=FAIL, orders=["end"]).unit("spears").pose == pose(36, y, 0)


@pytest.mark.parametrize(("y", "lost"), [(43.9, False), (44.1, True)])
def test_the_stupid_are_lost_if_they_wander_off_the_table(y, lost):
    game = table(regiment(at=(36, y), traits=["stupidity"]), dice=FAIL, orders=["end"])
    assert ("destroyed" in game.unit("spears").marks) is lost


@pytest.mark.parametrize(("y", "meets"), [(15.9, True), (16.1, False)])
def test_the_stupid_charge_an_enemy_that_they_meet_and_pin_a_friend(y, meets):
    dolts = regiment(traits=["stupidity"])
    game = table(dolts, enemy((36, y)), dice=FAIL, orders=["spears stumble"])
    assert ("engaged" in game.unit("raiders").marks) is meets
    game = table(dolts, regiment("axes", (36, y)), dice=FAIL, orders=["spears stumble"])
    assert bool(refused(game, "axes move: forward 1")) is meets


@pytest.mark.parametrize(("dice", "free"), [([3, 4], True), (FAIL, False)])
def test_the_stupid_do_not_choose_to_flee_and_keep_their_characters(dice, free):
    dolts = regiment(traits=["stupidity"], characters=[{"name": "hero"}])
    game = table(dolts, enemy((36, 24)), dice=dice)
    assert game.check("spears detach hero to 36 16").legal is free
    game.play("end"), game.play("raiders charge spears")
    assert game.check("spears flee").legal is free


@pytest.mark.parametrize(("dice", "runs"), [([3, 4], False), (FAIL, True)])
def test_terror_routs_even_a_larger_unit_that_is_charged_or_would_charge(dice, runs):
    dragon = lone("monster", "dragon", (36, 19), "red", traits=["terror"])
    assert (
        flees(table(regiment(), dragon, dice=dice, orders=["spears charge dragon"]), "spears")
        is runs
    )
    orders = ["end", "dragon charge spears", "spears hold"]
    assert flees(table(regiment(), dragon, dice=[*dice, 1, 1], orders=orders), "spears") is runs


@pytest.mark.parametrize(("models", "runs"), [(1, True), (2, False)])
def test_only_a_feared_characters_own_strength_outnumbers(models, runs):
    lord = [{"name": "lord", "traits": ["fear"], "mounted": True}]
    units = regiment(characters=lord), enemy((36, 18), models=models)
    assert flees(table(*units, dice=FAIL, orders=[CHARGE, HOLD]), "raiders") is runs


@pytest.mark.parametrize(("wall", "must"), [(20, True), (20.01, False)])
def test_the_frenzied_must_charge_a_defended_wall_that_they_can_reach(wall, must):
    terrain = [ground("obstacle", 28, wall, 44, 20.5)]
    game = table(regiment(traits=["frenzy"]), enemy((36, 22.5)), terrain=terrain)
    assert bool(refused(game, "spears move: forward 1")) is must


@pytest.mark.parametrize(("traits", "y"), [(["frenzy"], 17), ([], 14)])
def test_only_the_frenzied_must_overrun(traits, y):
    orders = [CHARGE, HOLD, "spears charge-move", "raiders lose 20", "end"]
    game = table(
        regiment(traits=traits), enemy((36, 18)), enemy(name="far"), dice=[1, 2], orders=orders
    )
    assert game.unit("spears").pose == pose(36, y, 0)


@pytest.mark.parametrize(
    ("away", "wounds", "tests"), [(6, 5, True), (6.1, 5, False), (6, 4, False)]
)
def test_a_friend_of_five_wounds_destroyed_in_combat_alarms_those_within_six(away, wounds, tests):
    giant = enemy((36, 12.5), "giant", models=1, profile={"type": "monster", "wounds": wounds})
    game = table(regiment(), giant, enemy((39 + away, 15)), dice=FAIL, orders=["giant lose 1"])
    assert any("avoid panic" in each.message for each in game.play("end").events) is tests


def test_a_unit_that_panics_sets_off_no_others():
    units = regiment(), enemy((36, 30)), enemy((42, 30), "guard", models=5)
    game = table(*units, dice=[*FAIL, 1, 1, 6, 6], orders=["raiders lose 5", "next", "next"])
    assert (flees(game, "raiders"), flees(game, "guard")) == (True, False)


@pytest.mark.parametrize(
    ("crew", "lost", "tester"), [(5, 1, None), (4, 1, "gun"), (4, 4, "raiders")]
)
def test_a_crew_that_is_shot_tests_for_a_quarter_and_alarms_friends_if_all_die(crew, lost, tester):
    gun = enemy((36, 30), "gun", models=1, profile={"type": "war-machine", "crew": crew})
    game = table(regiment(), gun, enemy((42, 30)), orders=[f"gun lose-crew {lost}"])
    assert (game.pending and game.pending.unit) == tester
