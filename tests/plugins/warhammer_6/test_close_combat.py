"""After a round of combat. The spears' front, at y = 12, meets that of the raiders."""

import pytest

import drillbook
from drillbook import kit
from tests.plugins.warhammer_6.army import enemy, ground, lone, pose, refused, regiment, table

BREAK, PURSUE, RESTRAIN = "raiders break", "spears pursue", "spears restrain"
FAR = enemy(name="far")


def fight(*others, spears=None, raiders=None, **more):
    units = regiment(**spears or {}), enemy(**{"at": (36, 14)} | (raiders or {})), *others, FAR
    return table(*units, **more)


def chance(game, margin):
    return game.check(f"raiders beaten {margin}").chance * 36


@pytest.mark.parametrize(("dice", "breaks"), [([2, 2], False), ([2, 3], True)])
def test_a_loser_tests_on_its_leadership_less_the_margin(dice, breaks):
    game = fight(dice=dice, orders=["raiders beaten 3"])
    assert ("fleeing" in game.unit("raiders").marks) is breaks


@pytest.mark.parametrize(("traits", "ways"), [([], 1), (["stubborn"], 21), (["unbreakable"], 36)])
def test_the_stubborn_ignore_the_margin_and_the_unbreakable_the_test(traits, ways):
    assert chance(fight(raiders={"traits": traits}), 5) == pytest.approx(ways)


@pytest.mark.parametrize(("away", "ways"), [(12, 36 - 15 * 15 / 36), (12.1, 21)])
def test_the_battle_standard_gives_a_second_roll_within_twelve(away, ways):
    flag = lone("character", "flag", (39 + away, 14), "red", traits=["battle-standard"])
    assert chance(fight(flag, raiders={"profile": {"ld": 8}}), 1) == pytest.approx(ways)


@pytest.mark.parametrize(
    ("theirs", "ours", "models", "ways"),
    [
        ("fear", [], 19, 0),
        ("fear", [], 20, 15),
        ("undead", [], 19, 0),
        ("undead", [], 20, 15),
        ("undead", ["fear"], 19, 15),
        ("fear", ["fear"], 19, 15),
        ("terror", ["fear"], 19, 0),
        ("terror", ["terror"], 19, 15),
        ("fear", ["immune"], 19, 15),
        ("fear", ["frenzy"], 19, 0),
    ],
)
def test_a_feared_enemy_that_outnumbers_a_loser_breaks_it(theirs, ours, models, ways):
    game = fight(spears={"traits": [theirs]}, raiders={"traits": ours, "models": models})
    assert chance(game, 1) == pytest.approx(ways)


def test_losing_a_round_ends_frenzy():
    game = fight(raiders={"traits": ["frenzy"]}, dice=[1, 1], orders=["raiders beaten 1"])
    assert game.unit("raiders").marks == {"engaged", "frenzy-lost"}


@pytest.mark.parametrize(("pursuit", "caught"), [([3, 3], False), ([3, 4], True)])
def test_a_pursuit_catches_on_a_tie_and_goes_its_roll_over_any_ground(pursuit, caught):
    wood = ground("very-difficult", 30, 13, 42, 17)
    game = fight(terrain=[wood], dice=[3, 4, *pursuit], orders=[BREAK, PURSUE])
    assert ("destroyed" in game.unit("raiders").marks) is caught
    assert game.unit("spears").pose == pose(36, 10 + sum(pursuit), 0)


@pytest.mark.parametrize(("move", "dice"), [(6, 2), (7, 3)])
def test_fast_troops_pursue_on_three_dice(move, dice):
    game = fight(spears={"profile": {"move": move}}, dice=[6, 6, 1, 1, 1], orders=[BREAK, PURSUE])
    assert game.unit("spears").pose == pose(36, 10 + dice, 0)


@pytest.mark.parametrize(("test", "y"), [([3, 4], 10), ([4, 4], 13)])
def test_a_failed_test_to_restrain_is_a_pursuit(test, y):
    game = fight(dice=[*test, 5, 5, 1, 2], orders=[BREAK, RESTRAIN])
    assert game.unit("spears").pose == pose(36, y, 0)


@pytest.mark.parametrize("trait", ["hatred", "frenzy"])
def test_hatred_and_frenzy_cannot_be_restrained(trait):
    game = fight(spears={"traits": [trait]}, orders=[BREAK])
    assert (game.pending.choices, bool(refused(game, RESTRAIN))) == ([PURSUE], True)


def test_the_defenders_of_a_wall_hold_back_freely_and_fight_across_it():
    wall, engaged = ground("obstacle", 30, 12, 42, 12.5), {"marks": ["engaged"]}
    raiders = engaged | {"at": (36, 14.5)}
    game = fight(spears=engaged, raiders=raiders, terrain=[wall], orders=[BREAK])
    game.play(RESTRAIN, dice=[6, 6])
    assert (game.unit("spears").pose, game.unit("spears").marks) == (pose(36, 10, 0), set())


def test_a_fight_across_a_wall_goes_on_when_an_enemy_in_the_flank_is_wiped_out():
    wall, engaged = ground("obstacle", 30, 12, 42, 12.5), {"marks": ["engaged"]}
    few = regiment("few", (39, 15), models=2, files=2, facing=270)
    game = fight(few, spears=engaged, raiders=engaged | {"at": (36, 14.5)}, terrain=[wall])
    game.play("few lose 2")
    assert [each.units for each in kit.Combat.waiting(game.position)] == [("spears", "raiders")]


def test_a_crew_never_pursues():
    gun = lone("war-machine", "gun", (36, 11.5))
    game = table(gun, enemy((36, 14)), dice=[3, 4], orders=[BREAK])
    assert game.unit("raiders").pose == pose(36, 21, 0)
    assert game.unit("gun").pose == pose(36, 11.5, 0)


def test_the_strongest_pursuer_rolls_first():
    few = regiment("few", (39, 14), models=2, files=2, facing=270)
    game = fight(few, dice=[6, 6, 1, 2, 1, 1], orders=[BREAK, "few pursue", PURSUE])
    assert game.unit("spears").pose == pose(36, 13, 0)


@pytest.mark.parametrize(("front", "y", "charges"), [(20, 18, True), (20.5, 17.5, False)])
def test_a_pursuer_charges_a_fresh_enemy_or_else_keeps_an_inch_away(front, y, charges):
    game = fight(enemy((36, front + 2), "guard"), dice=[1, 1, 4, 4], orders=[BREAK, PURSUE])
    assert game.unit("spears").pose == pose(36, y, 0)
    assert ("engaged" in game.unit("guard").marks) is charges


@pytest.mark.parametrize(("flight", "dies"), [([1, 2], True), ([2, 2], False)])
def test_a_unit_that_is_already_fleeing_must_get_out_of_reach(flight, dies):
    mob = enemy((36, 19), "mob", facing=0, marks=["fleeing"])
    game = fight(mob, dice=[1, 1, 4, 4, *flight], orders=[BREAK, PURSUE])
    assert ("destroyed" in game.unit("mob").marks) is dies
    assert game.unit("spears").pose == pose(36, 18, 0)


@pytest.mark.parametrize(("roll", "leaves"), [([4, 3], False), ([4, 5], True)])
def test_a_pursuer_that_meets_the_edge_leaves_the_table(roll, leaves):
    units = regiment(at=(36, 38)), enemy((36, 42)), FAR
    game = table(*units, dice=[1, 1, *roll], orders=[BREAK, PURSUE, "next"])
    assert ("off-table" in game.unit("spears").marks) is leaves


def test_a_unit_that_was_charged_overruns_only_in_the_first_round():
    orders = ["spears charge raiders", "raiders hold", "spears charge-move"]
    game = table(regiment(at=(36, 6)), enemy((36, 14)), regiment("bows", (8, 4)), orders=orders)
    game.play("spears lose 20")
    game.play("raiders overrun", dice=[2, 2])
    assert game.unit("raiders").pose == pose(36, 10, 180)
    game.undo(), game.undo(), game.play("end"), game.play("spears lose 20")
    assert refused(game, "raiders overrun") == {"overrun"}


@pytest.mark.parametrize(("away", "tests"), [(6, True), (6.1, False)])
def test_a_break_alarms_friends_within_six(away, tests):
    game = fight(enemy((41 + away, 14), "guard"), orders=[BREAK])
    assert ("guard" in game.position.notes.get("panic", {})) is tests


def test_only_a_winner_widens_its_front_and_by_two_on_each_side():
    game = fight(dice=[1, 1], orders=["raiders beaten 1"])
    for order in ("raiders combat-reform: files 6", "spears combat-reform: files 10"):
        assert refused(game, order) == {"expand-frontage"}
    game.play("spears combat-reform: files 9")
    assert game.unit("spears").pose == pose(36, 10.5, 0)
    assert game.unit("spears").marks == game.unit("raiders").marks == {"engaged"}


def test_a_reform_by_agreement_keeps_a_unit_in_its_fight():
    game = fight(orders=["force spears reform: facing 0, files 7"])
    assert "engaged" in game.unit("spears").marks & game.unit("raiders").marks


def test_a_flank_attacker_slides_after_the_ranks_that_are_left():
    game = table(regiment(at=(31.5, 18), facing=90), enemy((36, 14)), orders=["raiders lose 10"])
    assert game.unit("spears").pose == pose(31.5, 16.5, 90)
    assert game.unit("spears").marks == {"engaged"}


def test_a_broken_crew_leave_their_machine_which_does_not_stop_the_pursuit():
    gun = lone("war-machine", "gun", (36, 12.5), "red") | {"facing": 180}
    game = table(regiment(), gun, FAR, dice=[6, 6, 4, 4], orders=["gun break", PURSUE])
    assert (game.unit("gun").marks, game.unit("gun-crew").marks) == ({"abandoned"}, {"fleeing"})
    assert game.unit("spears").pose == pose(36, 18, 0)


@pytest.mark.parametrize("answer", [PURSUE, RESTRAIN])
def test_a_machine_whose_crew_break_stays_put_and_is_spiked_unless_they_are_pursued(answer):
    gun = lone("war-machine", "gun", (36, 12.5), "red") | {"facing": 180}
    dice = [6, 6, *([1, 1] if answer == RESTRAIN else []), 6, 6, 1, 1]
    game = table(regiment(), gun, FAR, dice=dice, orders=["gun beaten 1", answer])
    assert ("destroyed" in game.unit("gun").marks) == (answer == RESTRAIN)
    assert game.unit("gun-crew").marks == {"fleeing"}
    assert game.unit("gun").pose == pose(36, 12.5, 180)


@pytest.mark.parametrize(("test", "marks"), [([3, 4], {"engaged"}), ([4, 4], {"fleeing"})])
def test_a_fresh_enemy_tests_for_fear_at_once(test, marks):
    guard = enemy((36, 21), "guard", models=10)
    game = fight(
        guard, spears={"traits": ["fear"]}, dice=[1, 1, 4, 4, *test, 3, 3], orders=[BREAK, PURSUE]
    )
    assert (game.unit("guard").marks, game.unit("spears").pose) == (marks, pose(36, 18, 0))
    assert game.unit("spears").marks == marks - {"fleeing"}


@pytest.mark.parametrize(("away", "left"), [(12, 18), (12.1, 17)])
def test_beaten_undead_crumble_by_the_margin_less_one_near_their_standard(away, left):
    flag = lone("character", "flag", (39 + away, 14), "red", traits=["battle-standard"])
    game = fight(flag, raiders={"traits": ["undead"]}, orders=["raiders beaten 3"])
    assert (game.unit("raiders").size, game.unit("raiders").marks) == (left, {"engaged"})


@pytest.mark.parametrize(("margin", "left", "wounds"), [(3, 20, 3), (4, 19, 0), (9, 18, 1)])
def test_crumbling_removes_whole_models_and_counts_the_wounds_left_over(margin, left, wounds):
    ghosts = {"traits": ["undead"], "profile": {"wounds": 4}}
    unit = fight(raiders=ghosts, orders=[f"raiders beaten {margin}"]).unit("raiders")
    assert (unit.size, unit.counter("wounds")) == (left, wounds)


def test_undead_who_crumble_away_in_the_first_round_may_be_overrun():
    orders = ["spears charge raiders", "raiders hold", "spears charge-move", "raiders beaten 5"]
    few = enemy((36, 16), models=5, traits=["undead"])
    game = table(regiment(), few, FAR, dice=[1, 1], orders=orders)
    assert game.pending.choices == ["spears overrun", RESTRAIN]


def test_a_character_outlasts_his_crumbling_unit_with_the_wounds_left_to_his_player():
    few = {"at": (36, 12.5), "models": 3, "traits": ["undead"], "characters": [{"name": "lord"}]}
    game = fight(raiders=few, orders=["raiders beaten 4"])
    assert game.unit("lord").marks == {"engaged", "wounds=2"}


def lapping(game):
    return [game.unit("spears").counter(f"lapping-{side}") for side in ("left", "right", "rear")]


WIN = ["raiders beaten 1", "spears lap-round"]


def test_a_winner_laps_two_a_flank_and_then_the_rear_until_it_loses():
    game, seen = fight(dice=[1] * 8), []
    for _ in range(3):
        assert all(game.play(order).legal for order in WIN)
        assert refused(game, WIN[1])
        seen.append(lapping(game))
        game.play("end")
    assert seen == [[2, 2, 0], [4, 4, 0], [4, 4, 4]]
    game.play("spears beaten 1")
    assert lapping(game) == [0, 0, 0]
    assert refused(game, WIN[1]) == {"lapping-round"}


@pytest.mark.parametrize(("margin", "choices"), [(1, [WIN[1]]), (0, None)])
def test_lapping_round_is_offered_after_a_win(margin, choices):
    decision = fight(dice=[1, 1], orders=[f"raiders beaten {margin}"]).pending
    assert (decision and decision.choices) == choices


def round_them(game):
    """Where the spears stand who are beyond their own front."""
    poses = (model.pose for model in game.unit("spears").models if model.pose.y > 12)
    return {tuple(round(each, 3) for each in at) for at in poses}


FLANKS = {(x, y, facing) for x, facing in ((33, 90), (39, 270)) for y in (12.5, 13.5)}


def test_lapping_models_leave_the_rear_for_the_enemys_flanks_and_are_saved_there(tmp_path):
    game = fight(spears={"models": 19}, dice=[1, 1], orders=WIN)
    unit = game.unit("spears")
    assert (round_them(game), unit.size, unit.ranks, unit.pose) == (
        FLANKS,
        19,
        3,
        pose(36, 10.5, 0),
    )
    game.save(tmp_path / "game.yaml")
    assert drillbook.load(tmp_path / "game.yaml").position.units == game.position.units


def test_a_single_rank_laps_with_its_ends_and_the_rest_stand_still():
    line = {"at": (36, 11.5), "models": 10, "files": 10}
    game = fight(spears=line, raiders={"at": (36.5, 14)}, dice=[1, 1], orders=WIN)
    front = sorted(model.pose.x for model in game.unit("spears").models if model.pose.y < 12)
    assert (len(round_them(game)), front) == (3, pytest.approx([33.5 + n for n in range(7)]))


@pytest.mark.parametrize(("lost", "left"), [(14, 4), (15, 2)])
def test_lapping_models_go_back_as_the_flank_that_they_fight_is_cut_down(lost, left):
    game = fight(dice=[1, 1], orders=[*WIN, f"raiders lose {lost}"])
    assert (len(round_them(game)), game.unit("spears").size) == (left, 20)


def on_the_flank_of_a_line(*others):
    """Two spears are left in the ranks, at y = 11.5, and the line then loses its nearest model."""
    spears = {"at": (36, 11.5), "models": 6, "files": 6}
    raiders = {"at": (36, 14.5), "models": 5, "facing": 90}
    orders = [*WIN, "end", "raiders lose 1"]
    return fight(*others, spears=spears, raiders=raiders, dice=[1] * 4, orders=orders)


def test_the_ranks_close_up_though_those_who_lap_round_still_touch():
    assert on_the_flank_of_a_line().unit("spears").pose.y == pytest.approx(12.5)


def test_ranks_with_no_room_to_close_up_do_not_all_go_round():
    game = on_the_flank_of_a_line(regiment("scout", (38.05, 12.6), models=1, files=1))
    assert all(game.play(order).legal for order in WIN)
    assert (game.unit("spears").pose.y, len(round_them(game))) == (pytest.approx(11.5), 5)


def test_models_in_the_rear_keep_up_with_it():
    game = fight(raiders={"at": (36, 13), "models": 10}, dice=[1] * 4, orders=[*WIN, "end", *WIN])
    assert {y for _, y, facing in round_them(game) if facing == 180} == {14.5}
    game.play("raiders lose 5")
    assert {y for _, y, facing in round_them(game) if facing == 180} == {13.5}


@pytest.mark.parametrize("ending", [[BREAK, PURSUE], ["raiders lose 20"], ["spears break"]])
def test_lapping_models_are_back_in_their_ranks_when_the_combat_ends(ending):
    unit = fight(dice=[1, 1, 6, 6, 1, 1], orders=[*WIN, "end", *ending]).unit("spears")
    assert (len(unit.ground), unit.ranks, unit.size, lapping_marks(unit)) == (1, 4, 20, [])


def lapping_marks(unit):
    return [mark for mark in unit.marks if mark.startswith("lapping")]


@pytest.mark.parametrize(("y", "out"), [(7.5, 0), (7.6, 4)])
def test_lapping_models_wait_for_room_to_go_back(y, out):
    game = fight(regiment("bows", models=5, at=(36, 4)), spears={"models": 19}, dice=[1] * 4)
    for order in (*WIN, f"bows put 36 {y} facing 0", "end", "spears beaten 1"):
        assert game.play(order).legal
    assert (len(round_them(game)), lapping_marks(game.unit("spears"))) == (out, [])


@pytest.mark.parametrize(("x", "counts"), [(36, [2, 2, 0]), (36.1, [2, 0, 0])])
def test_lapping_needs_a_front_that_reaches_the_flank(x, counts):
    assert lapping(fight(spears={"at": (x, 10)}, dice=[1, 1], orders=WIN)) == counts


@pytest.mark.parametrize(("west", "counts"), [(39.5, [2, 2, 0]), (39.4, [0, 2, 0])])
def test_lapping_needs_room(west, counts):
    rock = ground("impassable", west, 12.1, 45, 13)
    assert lapping(fight(terrain=[rock], dice=[1, 1], orders=WIN)) == counts


@pytest.mark.parametrize(("lost", "left"), [(11, 4), (12, 3)])
def test_losses_take_lapping_models_only_once_the_rear_ranks_are_gone(lost, left):
    assert sum(lapping(fight(dice=[1, 1], orders=[*WIN, f"spears lose {lost}"]))) == left


@pytest.mark.parametrize(("models", "rules"), [(10, {"charge-zone"}), (15, set())])
def test_a_flank_that_is_lapped_all_along_cannot_be_charged(models, rules):
    wolves = regiment("wolves", (46, 14), facing=270, models=2, files=2)
    raiders = {"at": (36, 12 + models / 10), "models": models}
    game = fight(wolves, raiders=raiders, dice=[1, 1], orders=[*WIN, "end", "end"])
    assert refused(game, "wolves charge raiders") == rules


@pytest.mark.parametrize(
    ("results", "pursued"),
    [
        ([], False),
        (["raiders beaten 1"], True),
        (["raiders beaten 1", "end", "raiders beaten 0"], False),
    ],
)
def test_a_unit_that_panics_out_of_combat_is_pursued_only_if_it_lost_the_last_round(
    results, pursued
):
    game = fight(dice=[*[1, 1] * bool(results), 6, 6], orders=[*results, "end", "raiders panic"])
    assert (game.pending is not None and game.pending.choices == [PURSUE, RESTRAIN]) is pursued


@pytest.mark.parametrize(
    ("answer", "dice", "y", "caught"),
    [
        (PURSUE, [3, 4, 3, 4], 17, True),
        (PURSUE, [3, 4, 3, 3], 16, False),
        (RESTRAIN, [3, 4, 3, 4], 10, False),
        (RESTRAIN, [4, 4, 3, 4, 4, 4], 18, True),
    ],
)
def test_such_a_pursuit_is_as_any_other_and_alarms_no_friends(answer, dice, y, caught):
    orders = ["raiders beaten 1", "end", "raiders panic", answer]
    game = fight(enemy((46, 14), "guard"), dice=[1, 1, 6, 6, *dice], orders=orders)
    assert (game.unit("spears").pose, game.unit("spears").marks) == (pose(36, y, 0), set())
    assert ("destroyed" in game.unit("raiders").marks, game.pending) == (caught, None)


@pytest.mark.parametrize(("answer", "may"), [(PURSUE, False), (RESTRAIN, True)])
def test_a_unit_that_pursues_in_its_own_turn_has_no_move_left_for_a_charge(answer, may):
    orders = ["end", "raiders beaten 1", "end", "raiders panic", answer]
    dice = [1, 1, 6, 6, *([3, 4, 3, 4] if answer == PURSUE else [3, 4, 1, 1])]
    game = fight(enemy((43, 21), "guard"), dice=dice, orders=orders)
    refusals = [each.message for each in game.check("spears charge guard").breaches]
    assert ("spears has spent its move on a pursuit" not in refusals) is may


@pytest.mark.parametrize(("front", "y", "charges"), [(17, 26.5, False), (26.9, 26.4, True)])
def test_a_flyer_pursues_over_an_enemy_unless_it_would_land_on_it(front, y, charges):
    eagle = lone("monster", "spears", (36, 11.5), traits=["fly"])
    units = eagle, enemy((36, 14)), enemy((36, front + 2), "guard", traits=["immune"])
    game = table(*units, dice=[1, 1, 5, 5, 5], orders=[BREAK, PURSUE])
    assert game.unit("spears").pose == pose(36, y, 0)
    assert ("engaged" in game.unit("guard").marks) is charges


@pytest.mark.parametrize(("test", "flees"), [([3, 4], False), ([4, 4], True)])
def test_a_fresh_enemy_that_is_already_fighting_tests_for_panic_in_the_flank(test, flees):
    guard, bows = enemy((36, 21.5), "guard", facing=90), regiment("bows", (40, 22), facing=270)
    game = fight(guard, bows, dice=[1, 1, 4, 4, *test, 6, 6], orders=[BREAK, PURSUE])
    assert ("fleeing" in game.unit("guard").marks) is flees
    assert ("engaged" in game.unit("spears").marks) is not flees


@pytest.mark.parametrize("trait", ["fear", "terror"])
def test_an_overrun_causes_no_fear_or_terror(trait):
    orders = ["spears charge raiders", "raiders hold", "spears charge-move", "raiders lose 20"]
    units = regiment(at=(36, 6), traits=[trait]), enemy((36, 14), traits=["immune"])
    game = table(*units, enemy((36, 22), "guard", models=5), dice=[1, 1, *[6] * 6], orders=orders)
    game.play("spears overrun")
    assert game.unit("guard").marks == {"engaged"}


@pytest.mark.parametrize(("roll", "y"), [([3, 3], 12), ([6, 5], 21)])
def test_a_pursuer_gets_past_a_second_unit_that_it_broke_or_halts_an_inch_short(roll, y):
    halves = [enemy((x, 13), name, models=4, files=2) for name, x in (("a", 34.5), ("b", 37.5))]
    orders = ["a break", "b break", "spears pursue a"]
    game = table(regiment(), *halves, FAR, dice=[1, 1, 1, 2, *roll], orders=orders)
    assert (game.unit("a").on_table, game.unit("b").on_table) == (False, True)
    assert game.unit("spears").pose == pose(36, y, 0)
    assert kit.gap(game.unit("spears"), game.unit("b")) > 0.99


@pytest.mark.parametrize(("marks", "ways"), [([], 36 - 21 * 21 / 36), (["fleeing"], 15)])
def test_a_battle_standard_helps_only_a_break_test_and_not_while_it_flees(marks, ways):
    flag = lone("character", "flag", (44, 14), "red", traits=["battle-standard"], marks=marks)
    assert chance(game := fight(flag), 1) == pytest.approx(ways)
    assert game.check("raiders panic").chance * 36 == pytest.approx(21)


@pytest.mark.parametrize("facing", [180, 90])
def test_a_broken_unit_ends_its_roll_away_over_any_ground(facing):
    raiders, bog = (
        {"facing": facing, "models": 16, "files": 4},
        ground("very-difficult", 0, 13, 72, 30),
    )
    game = fight(raiders=raiders, terrain=[bog], dice=[1, 1, 3, 4], orders=[BREAK, RESTRAIN])
    assert kit.gap(game.unit("spears"), game.unit("raiders")) == pytest.approx(7)


@pytest.mark.parametrize(("second", "asked"), [("b beaten 0", False), ("b break", True)])
def test_a_unit_pursues_only_if_all_its_opponents_have_broken(second, asked):
    halves = [enemy((x, 13), name, models=4, files=2) for name, x in (("a", 34.5), ("b", 37.5))]
    assert table(regiment(), *halves, orders=["a break", second]).check(PURSUE).legal is asked


@pytest.mark.parametrize(("south", "hits"), [(17.9, True), (18, False)])
def test_a_chariot_that_pursues_into_bad_ground_takes_hits(south, hits):
    cart, bog = lone("chariot", "spears", (36, 11.5)), ground("difficult", 30, south, 42, 20)
    game = table(cart, enemy((36, 14)), FAR, terrain=[bog], orders=[BREAK])
    events = game.play(PURSUE, dice=[6, 6, 3, 3, 4]).events
    assert any("4 hits" in each.message for each in events) is hits


def test_a_single_rank_loses_its_ends_and_a_dead_characters_place_is_filled():
    game = fight(raiders={"at": (36, 12.5), "models": 5}, orders=["raiders lose 2"])
    assert [model.pose.x for model in game.unit("raiders").models] == pytest.approx([37, 36, 35])
    game = fight(raiders={"characters": [{"name": "lord"}]}, orders=["raiders lose lord"])
    assert sum(kit.within(m, game.unit("spears"), 0.01) for m in game.unit("raiders").models) == 5


@pytest.mark.parametrize(("reaction", "asked"), [([3, 4], True), ([4, 4, 5], False)])
def test_a_monster_that_guards_its_master_never_pursues(reaction, asked):
    beast = lone("monster", "spears", (36, 11.5), rider={})
    orders = ["spears lose-rider", "raiders put 36 14 facing 180", BREAK]
    assert table(beast, enemy((36, 30)), dice=reaction, orders=orders).check(PURSUE).legal is asked


@pytest.mark.parametrize(("kind", "bonus"), [("monster", True), ("character", False)])
def test_lapping_earns_no_bonus_against_an_enemy_that_has_no_flanks(kind, bonus):
    game = table(regiment(), lone(kind, "raiders", (36, 12.5), "red"), dice=[1, 1], orders=WIN[:1])
    assert ("earns its bonus" in str(game.check(WIN[1]))) is bonus


@pytest.mark.parametrize("order", [WIN[1], "spears combat-reform: files 7"])
@pytest.mark.parametrize(("north", "rules"), [(8, set()), (8.1, {"astride-obstacle"})])
def test_a_winner_astride_an_obstacle_keeps_its_formation(order, north, rules):
    hedge = ground("obstacle", 30, 7.8, 42, north)
    assert refused(fight(terrain=[hedge], dice=[1, 1], orders=WIN[:1]), order) == rules


@pytest.mark.parametrize(("behind", "y"), [(0.1, 18), (0.2, 18.7)])
def test_a_pursuer_halts_at_a_wall_only_if_the_fresh_enemy_defends_it(behind, y):
    guards, wall = enemy((36, 22.5 + behind), "guards"), ground("obstacle", 30, 20, 42, 20.5)
    game = fight(guards, terrain=[wall], dice=[1, 1, 6, 6], orders=[BREAK, PURSUE])
    (met,) = kit.Combat.opponents(game.position, game.unit("spears"))
    assert (game.unit("spears").pose, met.pose) == (pose(36, y, 0), pose(36, 22.5 + behind, 180))
