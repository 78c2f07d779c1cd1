"""Flying, sight, walls, lone models and scouts, each on both sides of its limit."""

from itertools import combinations

import pytest

from drillbook import kit
from tests.plugins.warhammer_6.army import enemy, ground, lone, pose, refused, regiment, table

CHARGE = "spears charge raiders"


def wood(*edges):
    return ground("difficult", *edges, **{"blocks-sight": True})


def eagle():
    return lone("monster", "eagle", move=2, traits=["fly"])


def test_a_flyer_goes_twenty_and_lands_clear_of_woods_and_enemies():
    game = table(eagle(), enemy((36, 20)), terrain=[wood(40, 5, 50, 15)])
    assert not refused(game, "eagle fly: to 36 30")
    assert refused(game, "eagle fly: to 36 30.01") == {"fly"}
    assert not refused(game, "eagle fly: to 36 23.5")
    assert refused(game, "eagle fly: to 36 23.49") == {"one-inch"}
    assert not refused(game, "eagle fly: to 50.5 10")
    assert refused(game, "eagle fly: to 50.4 10") == {"fly"}


def test_a_unit_of_flyers_flies_as_far_as_its_profile_says():
    bats = regiment("bats", models=3, traits=["fly"], profile={"type": "skirmishers", "flight": 10})
    game = table(bats, enemy((36, 15)))
    x, y, _ = game.unit("bats").anchor
    assert not refused(game, f"bats fly: to {x} {y + 10}")
    assert refused(game, f"bats fly: to {x} {y + 10.01}") == {"fly"}


@pytest.mark.parametrize(("y", "mark", "end"), [(32.5, "engaged", 30), (34, "failed-charge", 30)])
def test_a_flying_charge_goes_twenty_even_if_it_fails(y, mark, end):
    orders = ["eagle charge raiders", "raiders hold", "eagle charge-move"]
    unit = table(eagle(), enemy((36, y)), orders=orders).unit("eagle")
    assert (mark in unit.marks, unit.pose) == (True, pose(36, end, 0))


@pytest.mark.parametrize(("edge", "rules"), [(16.1, set()), (15.9, {"wood-sight"})])
def test_sight_goes_two_into_a_wood(edge, rules):
    game = table(regiment(), enemy((36, 20)), terrain=[wood(20, edge, 52, 30)])
    assert refused(game, CHARGE) == rules


@pytest.mark.parametrize(("wall", "chance"), [(20, 1), (20.01, 0)])
def test_a_charge_is_measured_to_a_defended_wall(wall, chance):
    terrain = [ground("obstacle", 28, wall, 44, 20.5)]
    assert table(regiment(), enemy((36, 22.5)), terrain=terrain).check(CHARGE).chance == chance


def test_a_charge_that_would_fail_says_by_how_much():
    remarks = table(regiment(), enemy((36, 22.25))).check(CHARGE).remarks
    assert any("8.25 in, and is 0.25 short" in each.message for each in remarks)


def test_a_line_charged_in_the_flank_gains_nothing_by_turning():
    line = enemy((36, 20), facing=90, models=10, files=10)
    game = table(regiment(), line, dice=[3, 4], orders=[CHARGE, "raiders flee"])
    assert kit.gap(game.unit("spears"), game.unit("raiders")) == pytest.approx(3 + 7)


def test_flight_keeps_four_from_the_enemy():
    levies = regiment(at=(36, 16), facing=180, marks=["fleeing"])
    game = table(levies, enemy((43, 6)), dice=[6, 6, 4, 4], orders=["end"])
    assert kit.gap(game.unit("spears"), game.unit("raiders")) > 3.98


@pytest.mark.parametrize(("y", "rules"), [(28.5, set()), (28.6, {"characters"})])
def test_a_mounted_character_marches_to_join(y, rules):
    knight = lone("monster", "knight", (36, y), move=8, traits=["character"])
    assert refused(table(regiment(), knight), "knight join spears") == rules


@pytest.mark.parametrize(("y", "rules"), [(22, set()), (22.1, {"characters"})])
def test_a_character_changes_units_with_one_move(y, rules):
    spears = regiment(characters=[{"name": "hero"}])
    game = table(spears, regiment("bows", (36, y)), orders=["spears detach hero to 36 14"])
    assert refused(game, "hero join bows") == rules
    assert refused(game, "hero join spears") == {"characters"}


@pytest.mark.parametrize(("base", "rules"), [("1x1in", set()), ("1x2in", {"march-block"})])
def test_the_last_man_on_foot_marches_near_the_enemy(base, rules):
    game = table(regiment(base=base), enemy((44, 14)), orders=["spears lose 19"])
    assert refused(game, "spears march: forward 1") == rules


@pytest.mark.parametrize(("left", "rules"), [(5, set()), (4, {"rally"})])
def test_a_dead_character_who_joined_is_no_part_of_the_quarter(left, rules):
    orders = ["character join spears", "end", "spears lose character", f"spears lose {20 - left}"]
    hero = lone("character", at=(36, 15))
    game = table(regiment(), hero, orders=[*orders, "spears mark fleeing", "end"])
    assert refused(game, "spears rally") == rules


@pytest.mark.parametrize(("y", "rules"), [(29.5, set()), (29.6, {"scouts"})])
def test_scouts_keep_ten_from_the_enemy(y, rules):
    zones = {"blue": {"at": [36, 6], "size": "72x12"}, "red": {"at": [36, 42], "size": "72x12"}}
    scout = lone("character", "scout", traits=["scouts"])
    del scout["at"]
    game = table(scout, enemy((36, 42)), mission={"zones": zones}, terrain=[wood(20, 32, 52, 35)])
    assert refused(game, f"scout deploy 36 {y}") == rules


@pytest.mark.parametrize(("gap", "arrives"), [(8, True), (8.1, False)])
def test_a_character_charges_out_twice_his_move_from_where_he_stood(gap, arrives):
    units = regiment(characters=[{"name": "captain"}]), enemy((36, 14 + gap))
    orders = ["spears charge-out captain at raiders", "raiders hold", "captain charge-move"]
    game = table(*units, orders=orders)
    assert ("engaged" in game.unit("captain").marks) is arrives
    assert (game.unit("spears").size, game.unit("spears").marks) == (19, set())


def test_a_unit_and_its_character_do_not_both_declare_a_charge():
    out = "spears charge-out captain at raiders"
    game = table(regiment(characters=[{"name": "captain"}]), enemy((36, 19)))
    for first, second in ((CHARGE, out), (out, CHARGE)):
        assert game.play(first).legal
        assert refused(game, second)
        game.undo()


@pytest.mark.parametrize(
    ("south", "north", "sees"),
    [(4, 8.1, True), (4, 8, False), (25.9, 30, True), (26, 30, False), (4, 30, False)],
)
def test_sight_passes_over_troops_only_if_they_are_below_one_end_of_it(south, north, sees):
    screen = regiment("screen", (36, 16), models=20, files=20)
    hill = ground("hill", 20, south, 52, north)
    game = table(regiment(), screen, enemy((36, 24)), terrain=[hill])
    assert refused(game, CHARGE) == (set() if sees else {"charge-declare"})


def cannon(at=(36, 10), side="blue", **more):
    return lone("war-machine", "cannon", at, side, **more)


def test_a_machine_moves_its_crews_move_and_neither_marches_nor_charges():
    game = table(cannon(), enemy((36, 30)))
    assert not refused(game, "cannon move: forward 4")
    assert refused(game, "cannon move: forward 4.1") == {"move-distance"}
    assert refused(game, "cannon march: forward 1") == {"move-distance"}
    assert refused(game, "cannon charge raiders") == {"charge-declare"}


@pytest.mark.parametrize(("gap", "lost"), [(8, True), (8.1, False)])
def test_a_charge_destroys_an_abandoned_machine_only_if_it_reaches(gap, lost):
    orders = ["spears charge cannon", "cannon flee", "spears charge-move"]
    game = table(regiment(), cannon((36, 12.5 + gap), "red"), enemy(), dice=[6, 6], orders=orders)
    assert ("destroyed" in game.unit("cannon").marks) is lost
    assert "destroyed" not in game.unit("cannon-crew").marks


@pytest.mark.parametrize(("gap", "rules"), [(8, set()), (8.1, {"machine-crew"})])
def test_a_crew_man_a_machine_within_twice_their_move(gap, rules):
    orders = ["cannon panic", "end", "end", "cannon-crew rally: facing 0", "end", "end"]
    game = table(cannon((36, 20)), enemy((36, 44)), dice=[6, 6, 2, 2, 1, 1], orders=orders)
    y = 19.5 - gap - game.unit("cannon-crew").depth / 2
    assert game.play(f"cannon-crew put 36 {y} facing 0").legal
    assert refused(game, "cannon-crew man cannon") == rules


@pytest.mark.parametrize("kind", ["difficult", "very-difficult", "obstacle"])
def test_the_ethereal_pay_nothing_for_terrain(kind):
    game = table(regiment(traits=["ethereal"]), terrain=[ground(kind, 30, 13, 42, 14)])
    assert not refused(game, "spears move: forward 4")
    assert refused(game, "spears move: forward 4.1") == {"move-distance"}


@pytest.mark.parametrize(
    ("traits", "distance", "rules"),
    [(["ethereal"], 3, set()), (["ethereal"], 2.9, {"impassable"}), ([], 3, {"impassable"})],
)
def test_only_the_ethereal_pass_through_the_impassable_and_must_get_clear(traits, distance, rules):
    rock = ground("impassable", 30, 11.5, 42, 12.5)
    game = table(regiment(models=5, traits=traits), terrain=[rock])
    assert refused(game, f"spears move: forward {distance}") == rules


@pytest.mark.parametrize("kind", ["ranked", "skirmishers", "character", "chariot"])
def test_a_spell_moves_any_unit_its_own_distance_even_after_a_rally(kind):
    unit = regiment(models=5 if kind[0] != "c" else 1, profile={"type": kind}, marks=["fleeing"])
    game = table(unit, dice=[1, 1], orders=["spears rally"])
    assert not refused(game, "spears spell-move 5: forward 5")
    assert refused(game, "spears spell-move 5: forward 5.01") == {"magical-moves"}


@pytest.mark.parametrize(("y", "rules"), [(22, set()), (22.01, {"magical-moves"})])
def test_a_spell_takes_a_unit_into_combat_within_its_distance(y, rules):
    game = table(regiment(), enemy((36, y)))
    assert refused(game, "spears spell-charge raiders 8") == rules
    game.play("spears spell-charge raiders 8")
    assert ("engaged" in game.unit("raiders").marks) is (not rules)


def handled():
    models = [
        {"name": "wyrm", "at": [36, 10], "base": "2x2in", "role": "leader", "profile": {"move": 6}},
        {"name": "keeper", "at": [38, 10]},
    ]
    profile = {"move": 4, "type": "monster-and-handlers"}
    return {"name": "beast", "side": "blue", "base": "1x1in", "profile": profile, "models": models}


@pytest.mark.parametrize(
    ("order", "rules"),
    [
        ("move: wyrm to 36 16, keeper to 38 14", set()),
        ("move: wyrm to 36 16.01, keeper to 38 14", {"monster-and-handlers"}),
        ("move: wyrm to 36 16, keeper to 38 14.01", {"monster-and-handlers"}),
        ("march: wyrm to 36 20, keeper to 38 18", set()),
        ("move: keeper to 38.5 10", set()),
        ("move: keeper to 38.51 10", {"skirmish-spacing"}),
    ],
)
def test_a_monster_and_its_handlers_go_their_own_moves_and_keep_within_one(order, rules):
    assert refused(table(handled()), f"beast {order}") == rules


def test_a_monster_and_its_handlers_are_no_skirmishers():
    game = table(handled(), enemy((36, 4), facing=0), terrain=[ground("difficult", 30, 9, 42, 20)])
    assert not refused(game, "beast move: forward 2")
    assert refused(game, "beast move: forward 2.01") == {"monster-and-handlers"}
    assert refused(game, "beast march: forward 1") == {"march-block", "move-distance"}
    assert refused(game, "beast charge raiders") == {"charge-declare"}


@pytest.mark.parametrize(("x", "side"), [(31.1, "the front"), (30.9, "the left flank")])
def test_it_is_the_monsters_zones_that_a_charger_stands_in(x, side):
    wolf = lone("character", "wolf", (x, 15), "red")
    remarks = table(handled(), wolf, orders=["end"]).check("wolf charge beast").remarks
    assert any(f"before {side} of beast" in each.message for each in remarks)


@pytest.mark.parametrize(
    ("y", "kinds", "arrives"),
    [(21, [], True), (21.1, [], False), (17, ["difficult"], True), (17.1, ["difficult"], False)],
)
def test_a_monster_and_its_handlers_charge_over_the_monsters_ground(y, kinds, arrives):
    terrain = [ground(kind, 30, 8, 42, 20) for kind in kinds]
    orders = ["beast charge raiders", "raiders hold", "beast charge-move"]
    game = table(handled(), enemy((36, y)), terrain=terrain, orders=orders)
    assert ("engaged" in game.unit("beast").marks) is arrives


def skirmishers(*xs, y=10, side="blue"):
    models = [{"at": [x, y]} for x in xs]
    unit = {"name": "screen", "side": side, "base": "1x1in", "models": models}
    return unit | {"profile": {"move": 4, "type": "skirmishers"}}


def gaps(unit):
    return [kit.gap(*two) for two in combinations(unit.models, 2)]


@pytest.mark.parametrize(("x", "rules"), [(35, set()), (35.01, {"skirmish-spacing"})])
def test_skirmishers_may_not_part_into_two_groups(x, rules):
    game = table(skirmishers(31.5, 33, 34.5, 36))
    assert refused(game, f"screen move: m4 to 36.5 10, m3 to {x} 10") == rules


@pytest.mark.parametrize(("x", "opens"), [(32.03, False), (32, True)])
def test_skirmishers_who_would_touch_are_stepped_apart(x, opens):
    unit = table(skirmishers(31, 33), orders=[f"screen move: m2 to {x} 10"]).unit("screen")
    assert gaps(unit) == [pytest.approx(0.1 if opens else 0.03)]


def test_skirmishers_close_up_to_fight_and_open_out_when_it_ends():
    raiders = enemy((36, 19), models=10, profile={"type": "skirmishers"})
    game = table(regiment(), raiders, orders=[CHARGE, "raiders hold", "spears charge-move"])
    assert min(gaps(game.unit("raiders"))) < 0.01
    game.play("spears lose 20")
    assert min(gaps(game.unit("raiders"))) > 0.01
    assert not refused(game, "raiders restrain")


@pytest.mark.parametrize(("apart", "rules"), [(3, {"skirmishers-screen"}), (3.1, set())])
def test_skirmishers_hide_what_is_behind_their_gaps(apart, rules):
    screen = skirmishers(*(36 + (n - 2.5) * apart for n in range(6)), y=15)
    assert refused(table(regiment(), screen, enemy((36, 20))), CHARGE) == rules


@pytest.mark.parametrize(
    ("theirs", "between", "sees"),
    [([], [], False), (["large-target"], [], True), (["large-target"], ["large-target"], False)],
)
def test_a_large_target_is_seen_over_ordinary_troops(theirs, between, sees):
    screen = regiment("screen", (36, 16), files=20, traits=between)
    assert (not refused(table(regiment(), screen, enemy((36, 22), traits=theirs)), CHARGE)) is sees


def test_a_hidden_target_says_how_much_too_deep_in_the_wood_it_is():
    game = table(regiment(), enemy((36, 20)), terrain=[wood(20, 15, 52, 30)])
    assert game.check(CHARGE).breaches[0].measured == pytest.approx(3, abs=0.02)


@pytest.mark.parametrize(
    ("west", "east", "spent"),
    [(33.5, 38.5, 2), (33.6, 38.5, 4), (33.6, 38.4, 4)],
)
def test_a_gate_is_free_to_a_unit_that_fits_it_and_otherwise_one_obstacle(west, east, spent):
    walls = [ground("obstacle", 20, 13, west, 13.2), ground("obstacle", east, 13, 52, 13.2)]
    assert table(regiment(), terrain=walls).check("spears move: forward 2").spent == spent


def test_two_walls_that_are_not_in_line_are_two_obstacles():
    walls = [ground("obstacle", 20, 13, 33.6, 13.2), ground("obstacle", 38.4, 13.4, 52, 13.6)]
    assert table(regiment(), terrain=walls).check("spears move: forward 2").spent == 6


def test_a_building_with_no_doors_is_difficult_ground():
    game = table(regiment(), terrain=[ground("building", 30, 12, 42, 20)])
    assert not refused(game, "spears move: forward 2")
    assert refused(game, "spears move: forward 2.01") == {"move-distance"}
    assert refused(game, "spears march: forward 1") == {"move-distance"}


@pytest.mark.parametrize(
    "order", ["move: wheel left 10", "move: turn about", "move: ranks 3", "reform: files 7"]
)
@pytest.mark.parametrize(("north", "rules"), [(7, set()), (8.1, {"astride-obstacle"})])
def test_a_unit_astride_an_obstacle_makes_no_manoeuvre(order, north, rules):
    game = table(regiment(), terrain=[ground("obstacle", 30, north - 0.2, 42, north)])
    assert refused(game, f"spears {order}") == rules


@pytest.mark.parametrize(("north", "chance"), [(6, 1), (11, 0)])
def test_a_charger_astride_an_obstacle_cannot_wheel(north, chance):
    wall = ground("obstacle", 30, north - 0.2, 42, north)
    game = table(regiment(profile={"move": 8}), enemy((42, 16.5)), terrain=[wall])
    assert game.check(CHARGE).chance == chance
    game.play(CHARGE), game.play("raiders hold")
    written = refused(game, "spears charge-move: wheel right 20, forward 9")
    assert ("astride-obstacle" in written) is (not chance)
    assert (game.check("spears charge-move").end.pose.x == 36) is (not chance)


@pytest.mark.parametrize(
    ("kind", "rule"), [("difficult", "ranks-into-terrain"), ("obstacle", "astride-obstacle")]
)
@pytest.mark.parametrize(("west", "barred"), [(39.5, False), (39.4, True), (38, None)])
def test_a_wider_line_may_not_spread_into_new_bad_ground(kind, rule, west, barred):
    game = table(regiment(), terrain=[ground(kind, west, 5, 45, 15)])
    already_in_it = barred is None
    barred = kind == "obstacle" if already_in_it else barred
    assert refused(game, "spears move: ranks 3") == ({rule} if barred else set())


@pytest.mark.parametrize(("south", "rules"), [(12.4, set()), (12.6, {"ranks-into-terrain"})])
def test_it_may_change_ranks_in_ground_that_it_has_just_walked_into(south, rules):
    # The ground ahead is met only if it begins within the half inch walked. The rest is beside it.
    corners = [[30, south], [30, 20], [45, 20], [45, 5], [39, 5], [39, south]]
    game = table(regiment(), terrain=[{"kind": "difficult", "polygon": corners}])
    assert refused(game, "spears move: forward 0.5, ranks 3") == rules


def test_a_chariot_cannot_charge_a_defended_wall():
    for y, rules in ((22.5, {"defended-obstacle"}), (22.7, set())):
        units = lone("chariot", "spears", move=8), enemy((36, y))
        assert (
            refused(table(*units, terrain=[ground("obstacle", 28, 20, 44, 20.5)]), CHARGE) == rules
        )


@pytest.mark.parametrize(("north", "hits"), [(5.5, False), (5.6, True)])
def test_a_chariot_that_flees_into_bad_ground_takes_hits(north, hits):
    cart = lone("chariot", at=(36, 10), marks=["fleeing"])
    game = table(cart, terrain=[ground("difficult", 20, 1, 52, north)], dice=[6, 6, 2, 2, 3])
    assert any("3 hits" in each.message for each in game.play("end").events) is hits


@pytest.mark.parametrize(("traits", "shoots"), [(["fast-cavalry"], True), ([], False)])
@pytest.mark.parametrize("order", ["march: forward 5", "reform: files 4"])
def test_only_fast_cavalry_shoot_after_a_march_or_reform(traits, shoots, order):
    game = table(regiment(traits=traits), orders=[f"spears {order}"])
    assert ("no-shooting" not in game.unit("spears").marks) is shoots


@pytest.mark.parametrize(("lost", "most"), [(0, 6), (1, 4), (2, 2)])
def test_a_machine_slows_in_proportion_to_the_crew_that_it_has_lost(lost, most):
    game = table(cannon(move=6), orders=[f"cannon lose-crew {lost}"])
    assert not refused(game, f"cannon move: forward {most}")
    assert refused(game, f"cannon move: forward {most + 0.01}") == {"move-distance"}


@pytest.mark.parametrize(("lost", "chance"), [(3, 1), (2, 0)])
def test_only_an_abandoned_machine_is_no_hindrance_to_a_move_or_a_charge(lost, chance):
    units = regiment(profile={"move": 6}), cannon((36, 14), "red"), enemy((36, 24))
    game = table(*units, orders=[f"cannon lose-crew {lost}"])
    assert game.check(CHARGE).chance == chance
    game.play("spears put 36 11 facing 0")
    assert game.check("spears move: forward 6").legal is bool(chance)


def test_a_crew_away_from_their_machine_never_charge_and_must_flee():
    game = table(
        cannon((36, 20)), enemy((36, 26)), dice=[6, 6, 1, 1, 1, 1], orders=["cannon panic"]
    )
    for order in ("end", "end", "cannon-crew rally: facing 0", "end", "end"):
        game.play(order)
    assert "machine-crew" in refused(game, "cannon-crew charge raiders")
    game.play("end"), game.play("raiders charge cannon-crew")
    assert game.pending.choices == ["cannon-crew flee"]


@pytest.mark.parametrize(
    ("woods", "y"), [([], 14), ([wood(30, 15, 42, 25)], 18), ([wood(30, 10, 42, 15)], 15.5)]
)
def test_a_flyer_flees_on_three_dice_unless_it_is_in_a_wood_and_lands_in_none(woods, y):
    unit = eagle() | {"at": (36, 20), "marks": ["fleeing"]}
    game = table(unit, terrain=woods, dice=[6, 6, 1, 1, 4], orders=["end"])
    assert game.unit("eagle").pose == pose(36, y, 180)


def test_a_unit_of_flyers_sees_all_round_and_a_single_one_does_not():
    bats = regiment("bats", (30, 20), models=3, traits=["fly"], profile={"type": "skirmishers"})
    game = table(bats, eagle() | {"at": (40, 20)}, enemy((36, 5)))
    assert not refused(game, "bats charge raiders")
    assert refused(game, "eagle charge raiders") == {"charge-declare"}


def runners(*others, roll=(6, 6), **more):
    """A file of two, whose front is at y = 19, runs for the south edge."""
    unit = regiment(at=(36, 20), facing=180, models=2, files=1, marks=["fleeing"])
    return table(unit, *others, dice=[6, 6, *roll], orders=["end"], **more).unit("spears")


@pytest.mark.parametrize(("x", "straight"), [(38.6, True), (38.4, False)])
def test_flight_goes_round_a_friend_who_stands_in_its_line(x, straight):
    end = runners(regiment("guard", (x, 16), models=5))
    assert (end.pose == pose(36, 8, 180)) is straight


def test_flight_goes_through_friends_only_if_there_is_no_way_round():
    assert runners(regiment("guard", (36, 17), models=40, files=40)).pose == pose(36, 8, 180)


def test_a_bend_takes_flight_past_one_friend_where_a_straight_line_would_meet_another():
    near, far = regiment("near", (36, 16.5), models=2), regiment("far", (28, 10), models=10)
    end = runners(near, far, regiment("other", (44, 10), models=10))
    assert end.pose.facing == 180
    assert 1 < abs(end.pose.x - 36) < 3
    assert end.pose.y < 9


@pytest.mark.parametrize(("x", "straight"), [(43, True), (42.9, False)])
def test_flight_swerves_only_for_an_enemy_that_it_would_come_within_four_of(x, straight):
    assert (runners(enemy((x, 10))).pose == pose(36, 8, 180)) is straight


@pytest.mark.parametrize(
    ("x", "y", "rules"), [(36, 24, set()), (68, 24, {"scouts"}), (68, 6, set())]
)
def test_scouts_go_down_unseen_or_else_in_their_own_zone(x, y, rules):
    zones = {"blue": {"at": [36, 6], "size": "72x12"}, "red": {"at": [36, 42], "size": "72x12"}}
    scout = lone("character", "scout", traits=["scouts"])
    del scout["at"]
    back_turned = enemy((36, 42), facing=0)
    game = table(scout, back_turned, mission={"zones": zones}, terrain=[wood(30, 32, 42, 35)])
    assert refused(game, f"scout deploy {x} {y}") == rules


@pytest.mark.parametrize(("east", "rules"), [(35.5, set()), (35.6, {"fly"})])
def test_a_flyer_does_not_take_off_in_a_wood(east, rules):
    assert refused(table(eagle(), terrain=[wood(30, 5, east, 15)]), "eagle fly: to 50 10") == rules


@pytest.mark.parametrize(("east", "sees"), [(52, False), (38, True)])
def test_a_hill_hides_what_is_behind_it(east, sees):
    game = table(regiment(), enemy((36, 20)), terrain=[ground("hill", 20, 14, east, 16)])
    assert game.check(CHARGE).legal is sees


@pytest.mark.parametrize(("own", "sees"), [([], False), (["large-target"], True)])
def test_a_large_target_sees_over_ordinary_troops(own, sees):
    screen = regiment("screen", (36, 16), files=20)
    assert table(regiment(traits=own), screen, enemy((36, 22))).check(CHARGE).legal is sees


@pytest.mark.parametrize(("traits", "told"), [([], True), (["fast-cavalry"], False)])
def test_a_character_with_marching_fast_cavalry_shoots_only_if_he_is_one(traits, told):
    hero = {"name": "hero", "range": 24, "traits": traits}
    ruling = table(regiment(traits=["fast-cavalry"], characters=[hero])).check(
        "spears march: forward 5"
    )
    assert any("hero cannot shoot" in each.message for each in ruling.remarks) is told


def test_taking_an_abandoned_machine_brings_no_panic_and_no_overrun():
    orders = ["spears charge cannon", "cannon flee", "spears charge-move"]
    game = table(regiment(), cannon((36, 18), "red"), enemy((42, 20)), dice=[6, 6], orders=orders)
    assert (game.pending, game.unit("cannon-crew").started) == (None, 3)
    assert refused(game, "spears overrun") == {"overrun"}


@pytest.mark.parametrize(("north", "rules"), [(8, set()), (8.1, {"astride-obstacle"})])
def test_a_unit_astride_an_obstacle_rallies_as_it_stands_and_enters_no_building(north, rules):
    hedge = ground("obstacle", 30, 7.8, 42, north)
    game = table(regiment(marks=["fleeing"]), terrain=[hedge], orders=["next"])
    assert refused(game, "spears rally: facing 180") == rules
    assert not refused(game, "spears rally")
    house = ground("building", 33, 13, 39, 19, name="house", doors=[180])
    assert refused(table(regiment(), terrain=[hedge, house]), "spears enter house") == rules


@pytest.mark.parametrize(("distance", "rules"), [(5, set()), (4.9, {"magical-moves"})])
def test_a_charge_by_a_spell_is_measured_to_a_defended_wall(distance, rules):
    wall = ground("obstacle", 30, 17, 42, 17.5)
    game = table(regiment(), enemy((36, 19.5)), terrain=[wall])
    order = f"spears spell-charge raiders {distance}"
    assert refused(game, order) == rules
    game.play(order)
    assert [each.pose.y for each in game.position.units] == pytest.approx(
        [10 if rules else 15, 19.5]
    )
