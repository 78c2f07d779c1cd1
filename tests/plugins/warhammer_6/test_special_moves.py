"""Flying, sight, walls, lone models and scouts, each on both sides of its limit."""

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
