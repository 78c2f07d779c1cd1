import pytest

from drillbook import kit
from drillbook.model.system import system_of
from tests.plugins.warhammer_6.army import (
    enemy,
    ground,
    lone,
    pose,
    refused,
    regiment,
    table,
    touching,
)

HELD = ["spears charge raiders", "raiders hold"]


def charged(*units, name="spears", **more):
    orders = [f"{name} charge raiders", "raiders hold", f"{name} charge-move"]
    return table(*units, orders=orders, **more)


def fighting(game, name="spears"):
    return touching(game.unit(name), game.unit("raiders"))


@pytest.mark.parametrize(("x", "broken"), [(48.99, set()), (49.01, {"charge-declare"})])
def test_the_target_is_within_45_degrees_of_a_front_corner(x, broken):
    # From (38.5, 12), the arc's edge meets the raiders' far corner at (46.5, 20).
    assert refused(table(regiment(), enemy((x, 18))), "spears charge raiders") == broken


def test_only_a_lone_character_sees_behind():
    game = table(lone("character", at=(30, 20)), lone("monster", at=(40, 20)), enemy((36, 12)))
    assert not refused(game, "character charge raiders")
    assert refused(game, "monster charge raiders") == {"charge-declare"}


@pytest.mark.parametrize(("hides", "broken"), [(False, set()), (True, {"charge-declare"})])
def test_terrain_may_block_sight(hides, broken):
    wood = ground("difficult", 30, 14, 42, 16, **{"blocks-sight": hides})
    game = table(regiment(), enemy((36, 20)), terrain=[wood])
    assert refused(game, "spears charge raiders") == broken


@pytest.mark.parametrize(
    ("gap", "chance", "y", "marks"),
    [(8, 1, 18, {"engaged"}), (8.01, 0, 14, {"failed-charge", "no-shooting"})],
)
def test_a_charge_reaches_twice_move_or_fails(gap, chance, y, marks):
    game = charged(regiment(), enemy((36, 14 + gap)))
    assert game.log[0].chance == chance
    assert (game.unit("spears").pose, game.unit("spears").marks) == (pose(36, y, 0), marks)


def test_a_failed_charge_wheels_towards_its_target():
    spears = charged(regiment(), enemy((46, 30))).unit("spears")
    assert spears.pose.local((46, 30))[0] == pytest.approx(0, abs=1e-6)


def test_a_failed_charge_pays_for_terrain():
    game = charged(regiment(), enemy((36, 21)), terrain=[ground("difficult", 20, 12, 50, 19)])
    assert game.unit("spears").pose == pose(36, 12, 0)


def test_a_charge_must_bring_the_most_models_and_corners_count():
    game = table(regiment(), enemy((37, 19)), orders=HELD)
    assert game.check("spears charge-move").explicit == "spears charge-move: forward 5"
    game = table(regiment(), enemy((37.1, 19)), orders=HELD)
    assert refused(game, "spears charge-move: forward 5") == {"charge-move"}
    game.play("spears charge-move")
    assert (game.unit("spears").pose, fighting(game)) == (pose(36.1, 15, 0), 5)


def test_a_wider_charger_centres_itself_to_bring_both_corners():
    game = charged(regiment(models=14, files=7), enemy((36.6, 18)))
    assert fighting(game) == 7


def test_aligning_is_free():
    spears = charged(regiment(), enemy((36, 20), facing=200)).unit("spears")
    assert (spears.pose.facing, spears.marks) == (pytest.approx(20), {"engaged"})


def test_a_charge_has_one_wheel():
    game = table(regiment(), enemy((36, 18)), orders=HELD)
    assert not refused(game, "spears charge-move: wheel left 2")
    assert refused(game, "spears charge-move: wheel left 2, wheel right 2") == {"charge-move"}


def test_a_charge_that_can_reach_may_not_stop_short():
    game = table(regiment(), enemy((36, 20)), orders=HELD)
    assert refused(game, "spears charge-move: forward 5.9") == {"charge-move"}
    assert game.check("spears charge-move: forward 8").spent == pytest.approx(6)


def test_chargers_move_in_the_order_declared_and_by_themselves_if_passed_by():
    units = (regiment(), regiment("axes", (50, 10)), enemy((36, 20)), enemy((50, 20), "guard"))
    game = table(*units, orders=["axes charge guard", "guard hold", *HELD])
    assert refused(game, "spears charge-move") == {"charge-move"}
    assert refused(game, "spears move: forward 1") >= {"one-move"}
    game.play("end")
    assert all("engaged" in unit.marks for unit in game.position.units)


@pytest.mark.parametrize(("x", "side"), [(43.9, "front"), (44.1, "left flank")])
def test_the_side_hit_holds_most_of_the_charger(x, side):
    # The line between the zones leaves the corner at (38.5, 18) and passes (44, 12.5).
    game = table(lone("monster", at=(x, 12.5), move=6, facing=315), enemy((36, 20)))
    assert f"the {side} of raiders" in game.check("monster charge raiders").remarks[0].message


@pytest.mark.parametrize(("files", "broken"), [(5, {"charge-zone"}), (4, set())])
def test_a_full_front_cannot_be_charged(files, broken):
    guard = regiment("guard", (33.5 + files / 2, 17.5), models=files, files=files)
    game = table(regiment(at=(42, 8)), guard, enemy((36, 20)))
    assert refused(game, "spears charge raiders") == broken


def test_two_chargers_halve_the_front():
    units = (regiment(at=(32, 10)), regiment("axes", (40, 10)), enemy((36, 19), files=6, models=24))
    game = table(*units, orders=["spears charge raiders", "axes charge raiders", "raiders hold"])
    assert "split-frontage" in refused(game, "spears charge-move: wheel right 25")
    game.play("end")
    assert game.unit("spears").pose == pose(33.5, 15, 0)
    assert game.unit("axes").pose == pose(38.5, 15, 0)


def test_a_charger_that_cannot_reach_has_no_share():
    units = (regiment(at=(34, 10)), regiment("axes", (42, 3)), enemy((36, 19)))
    orders = ["spears charge raiders", "axes charge raiders", "raiders hold", "end"]
    assert fighting(table(*units, orders=orders)) == 5


def test_a_charge_goes_round_bad_ground_only_if_it_must():
    def charge(move):
        unit = regiment(at=(36, 11.5), models=2, profile={"move": move})
        bog = ground("difficult", 30, 14, 35.4, 17)
        return table(unit, enemy((37, 19), models=8, files=8), terrain=[bog], orders=HELD)

    # Straight ahead is 6.5, of which 4 is in the bog.
    assert not refused(charge(5.25), "spears charge-move: forward 6.5")
    assert "wheel-round-terrain" in refused(game := charge(5.24), "spears charge-move: forward 6.5")
    assert "engaged" in game.check("spears charge-move").end.marks


def test_a_charge_wheels_past_a_rock():
    rock = ground("impassable", 30, 16, 34, 17)
    game = charged(regiment(profile={"move": 7}), enemy((37, 24)), terrain=[rock])
    assert "engaged" in game.unit("spears").marks


@pytest.mark.parametrize(("turned", "marks"), [(True, "engaged"), (False, "failed-charge")])
def test_the_target_is_turned_if_the_charger_cannot_align(turned, marks):
    crags = [ground("impassable", x, 5, x + 4, 17) for x in (29.5, 38.5)]
    raiders = enemy((36, 19), facing=190, models=10)
    game = charged(regiment(), raiders, terrain=crags, options={"turn-target": turned})
    assert marks in game.unit("spears").marks
    assert game.unit("raiders").pose.facing == pytest.approx(180 if turned else 190)


def test_a_single_model_pivots_once():
    game = table(
        lone("monster", move=6), enemy((40, 18)), orders=["monster charge raiders", HELD[1]]
    )
    assert not refused(game, "monster charge-move: forward 1, pivot right 40")
    twice = "monster charge-move: pivot right 20, forward 1, pivot right 20"
    assert refused(game, twice) == {"single-model-one-turn"}


@pytest.mark.parametrize(("gap", "mark"), [(12, "engaged"), (12.01, "failed-charge")])
def test_swinging_a_corner_forward_gains_no_reach(gap, mark):
    game = charged(lone("monster", move=6, base="2x2in"), enemy((36, 13 + gap)), name="monster")
    assert game.unit("monster").pose.x == pytest.approx(36)
    assert mark in game.unit("monster").marks


@pytest.mark.parametrize(("kind", "facing"), [("monster", 0), ("chariot", 0), ("character", 180)])
def test_only_a_character_on_foot_turns_to_face(kind, facing):
    game = charged(regiment(), lone(kind, "raiders", (36, 17), "red", facing=0))
    assert game.unit("raiders").pose == pose(36, 17, facing)


@pytest.mark.parametrize("base", ["1x1in", "1in"])
@pytest.mark.parametrize(("gap", "mark"), [(8, "engaged"), (8.01, "failed-charge")])
def test_skirmishers_charge_twice_move(gap, mark, base):
    hunters = regiment(models=5, base=base, profile={"type": "skirmishers"})
    assert mark in charged(hunters, enemy((36, 12.5 + gap))).unit("spears").marks


def test_skirmishers_fill_a_line_with_the_rest_behind():
    hunters = regiment(models=10, profile={"type": "skirmishers"})
    game = charged(hunters, enemy((36, 16)))
    assert sorted(round(m.pose.y, 3) for m in game.unit("spears").models) == [12.5] * 3 + [13.5] * 7


def test_charged_skirmishers_form_up_on_the_charger():
    game = charged(regiment(), enemy((36, 17), models=5, profile={"type": "skirmishers"}))
    assert game.unit("spears").pose == pose(36, 14.5, 0)
    assert touching(game.unit("raiders"), game.unit("spears")) == 5


def test_the_threat_is_twice_move_ahead_and_nothing_behind():
    game = table(regiment())
    declare = next(each for each in system_of(game.position).manoeuvres if each.charges)
    ((chance, area),) = declare.threat(game.position, game.unit("spears"))
    near = [kit.within(kit.Shape.circle(at), area, 0) for at in [(36, 20), (36, 20.1), (36, 7)]]
    assert (chance, near) == (1, [True, False, False])


def test_a_lone_character_who_turns_about_to_charge_takes_the_shortest_move():
    orders = ["character charge raiders", "raiders hold", "character charge-move"]
    game = table(lone("character"), enemy((36, 3), facing=0), orders=orders)
    assert game.unit("character").pose == pose(36, 5.5, 180)


def test_a_hidden_target_names_what_hides_it():
    screen = regiment("wall", (36, 15), models=9, files=9)
    game = table(regiment(), screen, regiment("aside", (46, 12)), enemy((36, 20)))
    (breach,) = game.check("spears charge raiders").breaches
    assert breach.message == "raiders is hidden from spears by wall"
    assert breach.obstacle.name == "wall"


@pytest.mark.parametrize(("y", "leaves"), [(41.9, False), (42.1, True)])
def test_a_failed_charge_that_passes_the_edge_leaves_the_table(y, leaves):
    # The target flees off the table, and the charger's front goes 4 from 2 ahead of its centre.
    orders = ["spears charge raiders", "raiders flee", "spears charge-move"]
    game = table(regiment(at=(36, y)), enemy((36, 46), models=5), dice=[3, 3], orders=orders)
    assert "failed-charge" in game.unit("spears").marks
    assert ("off-table" in game.unit("spears").marks) is leaves


def test_a_failed_charge_whose_rear_swings_at_the_edge_stays_on_the_table():
    orders = ["spears charge raiders", "raiders hold", "spears charge-move"]
    game = table(regiment(at=(2.5, 10)), enemy((20, 30)), orders=orders)
    assert game.unit("spears").marks == {"failed-charge", "no-shooting"}


@pytest.mark.parametrize(("first", "chance"), [([], 1), (["riders charge wolves"], 0)])
def test_the_odds_of_a_charge_allow_for_an_earlier_one_that_ends_across_its_path(first, chance):
    # The riders end between x = 34 and 39, in the spears' way north to the raiders.
    riders = regiment("riders", (28, 16), facing=90, models=25, profile={"move": 8})
    wolves = enemy((41, 16), "wolves", facing=270)
    game = table(regiment(), riders, wolves, enemy((36, 21.5)), orders=first)
    assert game.check("spears charge raiders").chance == chance
    game.play("spears charge raiders")
    while kit.Charge.waiting(game.position):
        assert game.play(game.pending.choices[0] if game.pending else "next").legal
    assert ("engaged" in game.unit("spears").marks) == bool(chance)


def test_the_odds_of_a_charge_allow_for_an_earlier_one_that_leaves_its_path():
    riders = regiment("riders", (36, 15), facing=90, models=3, files=3, profile={"move": 8})
    raiders = enemy((36, 21.5), models=60, files=15)
    game = table(regiment(), riders, enemy((48, 15), "wolves", facing=270), raiders)
    assert game.check("spears charge raiders").chance == 0
    game.play("riders charge wolves")
    assert game.check("spears charge raiders").chance == 1


@pytest.mark.parametrize(("first", "chance"), [([], 26 / 36), (["riders charge raiders"], 0)])
def test_a_fleeing_unit_is_caught_only_by_the_first_charger_to_reach_it(first, chance):
    # The spears go 12 and stand 4 off, so they catch a flight of up to 8. The riders catch any.
    spears = regiment(profile={"move": 6})
    riders = regiment("riders", (42, 10), profile={"move": 12})
    raiders = enemy((36, 18), facing=0, marks=["fleeing"])
    game = table(spears, riders, raiders, orders=first)
    assert game.check("spears charge raiders").chance == pytest.approx(chance)


@pytest.mark.parametrize(("first", "chance"), [([], 1), (["militia charge raiders"], 0)])
def test_the_odds_of_a_charge_allow_for_one_at_the_same_target_that_fails_in_its_way(first, chance):
    # The militia cannot arrive, and go 4 east to stand across the spears' way north.
    militia = regiment("militia", (29.5, 15), facing=60, models=25)
    game = table(regiment(profile={"move": 8}), militia, enemy((36, 27.9)), orders=first)
    assert game.check("spears charge raiders").chance == chance
    game.play("spears charge raiders")
    while kit.Charge.waiting(game.position):
        assert game.play(game.pending.choices[0] if game.pending else "next").legal
    assert ("engaged" in game.unit("spears").marks) == bool(chance)
