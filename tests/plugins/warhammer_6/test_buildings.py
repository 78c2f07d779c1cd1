"""The full rules. The house spans x 33 to 39 and y 20 to 26, and its door faces south."""

import pytest

import drillbook
from drillbook import kit
from tests.plugins.warhammer_6.army import enemy, ground, lone, pose, refused, regiment, table

ENTER, CHARGE = "spears enter house", ["spears charge raiders", "raiders hold"]
MOVE_IN = [*CHARGE, "spears charge-move"]
DOOR = kit.Shape.line([(35, 20), (37, 20)])


def house(size=6, **more):
    edges = 36 - size / 2, 20, 36 + size / 2, 20 + size
    return ground("building", *edges, name="house", doors=[180], **more)


def spears(gap, **more):
    """Ten men in two ranks, whose front is so far from the door."""
    return regiment(at=(36, 19 - gap), **{"models": 10} | more)


def garrison(*places):
    models = [{"at": at} for at in places]
    unit = {"name": "raiders", "side": "red", "base": "1x1in", "models": models, "facing": 180}
    return unit | {"profile": {"move": 4, "type": "skirmishers"}}


def assault(gap, *places, **more):
    return table(spears(gap), garrison(*places), enemy(name="far"), terrain=[house()], **more)


def inside(game, name):
    return sum(kit.covers(game.position.terrain[0], model) for model in game.unit(name).models)


@pytest.mark.parametrize("kind", ["ranked", "skirmishers"])
def test_the_walls_stop_an_ordinary_move(kind):
    game = table(spears(2, profile={"type": kind}), terrain=[house()])
    gap = kit.gap(game.unit("spears"), game.position.terrain[0])
    assert not refused(game, f"spears move: forward {gap}")
    assert refused(game, f"spears move: forward {gap + 0.02}") == {"buildings"}


@pytest.mark.parametrize(("gap", "rules"), [(4, set()), (4.01, {"entering-buildings"})])
def test_a_regiment_enters_by_a_door_within_its_move(gap, rules):
    assert refused(table(spears(gap), terrain=[house()]), ENTER) == rules


def test_a_door_cannot_be_reached_through_the_building():
    game = table(regiment(at=(36, 28), facing=180, models=10), terrain=[house(windows=[0])])
    assert refused(game, ENTER) == {"entering-buildings"}


def test_those_who_enter_man_each_opening_and_keep_their_places_in_a_save(tmp_path):
    game = table(spears(1), terrain=[house(windows=[90])], orders=[ENTER])
    unit, window = game.unit("spears"), kit.Shape.line([(39, 22.5), (39, 23.5)])
    assert (unit.ranked, inside(game, "spears")) == (False, 10)
    assert all(sum(kit.within(m, at, 0.1) for m in unit.models) >= 2 for at in (DOOR, window))
    game.save(tmp_path / "game.yaml")
    assert drillbook.load(tmp_path / "game.yaml").position.units == game.position.units


@pytest.mark.parametrize(("models", "rules"), [(16, set()), (17, {"buildings"})])
def test_a_building_holds_as_many_as_fit_on_its_floor(models, rules):
    assert refused(table(spears(2, models=models), terrain=[house(4.2)]), ENTER) == rules


@pytest.mark.parametrize(("base", "goes"), [("1x1in", True), ("1x2in", False), ("2x2in", False)])
def test_only_men_on_foot_enter_or_charge_a_building(base, goes):
    unit = spears(2, models=2, base=base)
    assert table(unit, terrain=[house()]).check(ENTER).legal is goes
    game = table(unit, garrison((36, 21)), terrain=[house()])
    assert refused(game, CHARGE[0]) == (set() if goes else {"buildings"})


@pytest.mark.parametrize(("x", "rules"), [(38.5, set()), (38.6, {"buildings"})])
def test_a_model_moves_about_only_within_the_walls(x, rules):
    game = table(spears(9), garrison((36, 21)), terrain=[house()], orders=["end"])
    assert refused(game, f"raiders move: m1 to {x} 23") == rules


@pytest.mark.parametrize(("files", "rules"), [(2, set()), (1, {"entering-buildings"})])
def test_a_regiment_forms_up_outside_the_door_within_twice_its_move(files, rules):
    game = table(spears(1), terrain=[house()], orders=[ENTER])
    assert refused(game, "spears leave") == {"one-move"}
    game.play("end"), game.play("end")
    assert refused(game, f"spears leave: files {files}") == rules
    assert game.check("spears leave").end.pose == pose(36, 18.95, 180)


def test_a_lone_character_is_himself_again_once_he_has_left():
    orders = [ENTER, "end", "end", "spears leave"]
    game = table(lone("character", "spears", (36, 12)), terrain=[house()], orders=orders)
    assert (game.unit("spears").ranked, inside(game, "spears")) == (True, 0)


def test_a_charger_becomes_skirmishers_as_it_declares_and_must_reform_if_it_fails():
    game = assault(9, (36, 21), orders=CHARGE[:1])
    assert not game.unit("spears").ranked
    for order in (*MOVE_IN[1:], "end", "end"):
        assert game.play(order).legal
    assert refused(game, "spears move: forward 1") == {"entering-buildings"}
    assert game.check("spears reform: facing 0").end.ranked
    game.play("end")
    assert (game.unit("spears").ranked, game.unit("spears").files) == (True, 5)


@pytest.mark.parametrize(("gap", "arrives"), [(8, True), (8.01, False)])
def test_a_charge_at_a_guarded_door_is_measured_to_the_door(gap, arrives):
    game = assault(gap, (36, 21), orders=MOVE_IN)
    assert ("engaged" in game.unit("raiders").marks) is arrives
    assert inside(game, "spears") == 0


@pytest.mark.parametrize(("y", "goes_in"), [(21.49, False), (21.51, True)])
def test_a_model_within_an_inch_guards_the_door(y, goes_in):
    game = assault(3, (36, y), orders=MOVE_IN)
    assert (bool(inside(game, "spears")), "engaged" in game.unit("spears").marks) == (goes_in, True)


@pytest.mark.parametrize(("y", "arrives"), [(24.5, True), (24.6, False)])
def test_a_charge_through_an_unguarded_door_is_measured_to_the_defenders(y, arrives):
    game = assault(4, (36, y), orders=MOVE_IN)
    assert kit.within(game.unit("spears"), game.unit("raiders"), 0.01) is arrives


def test_a_charger_goes_by_an_unguarded_window_before_a_guarded_door():
    units = regiment(at=(41, 17), models=4, files=2), garrison((36, 20.6))
    for windows, went_in in (([], False), ([90], True)):
        game = table(*units, terrain=[house(windows=windows)])
        game.play("spears put 41 19 facing 300")
        assert all(game.play(order).legal for order in MOVE_IN)
        assert bool(inside(game, "spears")) is went_in


def test_two_a_side_fight_at_the_door_and_others_step_up_as_they_fall():
    game = assault(3, (34, 25), (38, 25), (36, 24), (35.5, 20.55), orders=MOVE_IN)
    for losses in (None, "raiders lose 2", "spears lose 8"):
        assert losses is None or game.play(losses).legal
        for name in ("spears", "raiders"):
            assert sum(kit.within(model, DOOR, 0.1) for model in game.unit(name).models) == 2
        assert [each.units for each in kit.Combat.waiting(game.position)] == [("spears", "raiders")]


def test_a_defender_comes_from_the_far_wall_when_the_last_guard_falls():
    game = assault(3, (34, 25), (36, 21), orders=[*MOVE_IN, "raiders lose 1"])
    assert kit.within(game.unit("raiders"), DOOR, 0.1)


def test_a_garrison_neither_charges_out_nor_pursues():
    game = assault(3, (36, 21), orders=["end"])
    assert refused(game, "raiders charge spears") == {"entering-buildings"}
    game = assault(3, (36, 21), dice=[3, 4], orders=[*MOVE_IN, "spears break"])
    assert (game.pending, inside(game, "raiders")) == (None, 1)


def test_a_broken_garrison_runs_clear_of_the_building_and_its_pursuers_stop_at_the_wall():
    orders = [*MOVE_IN, "raiders break", "spears pursue"]
    game = assault(3, (36, 21), dice=[1, 2, 1, 1], orders=orders)
    assert game.unit("raiders").on_table
    assert not any(kit.overlaps(unit, game.position.terrain[0]) for unit in game.position.units)


def test_a_flight_goes_round_a_building():
    unit = regiment(at=(36, 29), facing=0, models=2, marks=["fleeing"], side="red")
    game = table(regiment("bows", (36, 35), facing=180), unit, terrain=[house()], dice=[3, 3])
    game.play("bows charge spears"), game.play("spears flee")
    assert kit.gap(game.unit("spears"), game.position.terrain[0]) < 6
    assert not kit.overlaps(game.unit("spears"), game.position.terrain[0])


@pytest.mark.parametrize(("gap", "rules"), [(3.9, set()), (4.1, {"entering-buildings"})])
def test_a_round_tower_has_its_door_on_its_rim(gap, rules):
    tower = {"kind": "building", "name": "house", "at": [36, 23], "size": 6, "doors": [180]}
    assert refused(table(spears(gap), terrain=[tower]), ENTER) == rules


@pytest.mark.parametrize(
    ("base", "y", "rules"),
    [("1x1in", 20.5, set()), ("1x1in", 20.4, {"buildings"}), ("1x2in", 23, {"buildings"})],
)
def test_only_men_on_foot_deploy_in_a_building_and_wholly_inside_it(base, y, rules):
    zones = {"blue": {"at": [36, 15], "size": "72x30"}, "red": {"at": [36, 42], "size": "72x12"}}
    unit = regiment(models=3, base=base)
    del unit["at"]
    game = table(unit, mission={"zones": zones}, terrain=[house()])
    assert refused(game, f"spears deploy 36 {y}") == rules


def beside(west, south, east, north, *units, **more):
    """Some units by a house with no garrison."""
    plan = ground("building", west, south, east, north, name="house", doors=[90])
    return table(*units, enemy(name="far"), terrain=[plan], **more)


@pytest.mark.parametrize(("west", "rules"), [(40.5, set()), (40.4, {"buildings"})])
def test_a_front_is_not_widened_into_a_wall(west, rules):
    game = beside(west, 5, 46, 12, regiment(), enemy((36, 14)))
    assert refused(game, "spears combat-reform: files 9") == rules


@pytest.mark.parametrize(("north", "rules"), [(7, set()), (7.1, {"buildings"})])
def test_the_rank_that_a_character_adds_does_not_go_into_a_wall(north, rules):
    game = beside(30, 2, 42, north, regiment(), lone("character", "hero", (40, 11)))
    assert refused(game, "hero join spears") == rules


@pytest.mark.parametrize(("north", "out"), [(8, 0), (8.1, 4)])
def test_lapping_models_do_not_go_back_into_a_wall(north, out):
    units = regiment(at=(36, 10.5), models=15), enemy((36, 14))
    orders = ["raiders beaten 1", "spears lap-round", "spears gain 4", "end", "spears beaten 1"]
    game = beside(30, 2, 42, north, *units, dice=[1] * 4, orders=orders)
    assert sum(model.pose.y > 12 for model in game.unit("spears").models) == out


@pytest.mark.parametrize(("y", "rules"), [(19.5, set()), (19.6, {"buildings"})])
def test_the_rider_of_a_wrecked_chariot_is_not_placed_in_a_wall(y, rules):
    chariot = lone("chariot", at=(36, 17), base="2x4in", rider={"base": 1})
    assert refused(table(chariot, terrain=[house()]), f"chariot lose-mount: to 36 {y}") == rules


@pytest.mark.parametrize(("y", "rules"), [(18.5, set()), (18.7, {"buildings"})])
def test_a_random_mover_does_not_turn_a_corner_of_its_base_into_a_wall(y, rules):
    spawn = lone("monster", at=(36, y), base="2x2in", move="2D6")
    game = table(spawn, terrain=[house()], orders=["next", "next"])
    assert refused(game, "monster move: facing 45") == rules


@pytest.mark.parametrize(("north", "y"), [(14, 14.5), (14.5, 15.5)])
def test_a_flank_attacker_is_not_slid_into_a_wall(north, y):
    wolves = regiment("wolves", (39, 15.5), facing=270, models=1)
    game = beside(38.5, 12.5, 42, north, regiment(), enemy((36, 14)), wolves)
    game.play("raiders lose 10")
    assert game.unit("wolves").pose == pose(39, y, 270)


def stormed(plan):
    """Twenty men have killed the one who held a house that is too small for them all."""
    units = spears(3, models=20), garrison((36, 23)), enemy((36, 8), "far", facing=0)
    return table(*units, terrain=[plan], orders=[*MOVE_IN, "raiders lose 1"])


@pytest.mark.parametrize("openings", [{}, {"doors": [], "windows": [180]}])
def test_a_unit_that_is_partly_inside_can_leave_and_must_before_it_charges(openings):
    game = stormed(house(4) | openings)
    assert 0 < inside(game, "spears") < 20
    assert refused(game, "spears overrun") == {"entering-buildings"}
    game.play("end"), game.play("end")
    assert refused(game, "spears charge far") == {"entering-buildings"}
    assert game.check("spears leave").end.pose == pose(36, 17.95, 180)


def test_a_fight_indoors_goes_on_when_the_defender_in_contact_falls():
    units = spears(3, models=20), garrison((34, 25), (38, 25), (36, 22.5))
    game = table(*units, terrain=[house()], orders=[*MOVE_IN, "raiders lose 1"])
    assert kit.Combat.opponents(game.position, game.unit("spears")) == [game.unit("raiders")]
    assert inside(game, "raiders") == 2


def test_a_character_follows_his_friends_in_joins_them_and_leaves_them_indoors():
    orders = [ENTER, "hero enter house", "end", "end", "hero join spears", "end", "end"]
    game = table(spears(1), lone("character", "hero", (42, 18)), terrain=[house()], orders=orders)
    assert inside(game, "spears") == 11
    assert not refused(game, "spears detach hero to 38 25.4")
    assert "buildings" in refused(game, "spears detach hero to 38 25.6")


@pytest.mark.parametrize(("traits", "most"), [([], 8), (["undead"], 4)])
def test_skirmishers_run_to_a_door_unless_they_cannot_march(traits, most):
    unit = spears(1, traits=traits, profile={"type": "skirmishers"})
    assert table(unit, terrain=[house()]).check(ENTER).allowed == most


@pytest.mark.parametrize(("files", "rules"), [(10, set()), (11, {"reform"})])
def test_a_regiment_leaves_in_no_more_files_than_it_has_models(files, rules):
    game = table(spears(1), terrain=[house()], orders=[ENTER, "end", "end"])
    assert refused(game, f"spears leave: files {files}") == rules


@pytest.mark.parametrize(("distance", "rules"), [(3, set()), (2.9, {"magical-moves"})])
def test_a_spell_takes_a_charge_to_a_guarded_door(distance, rules):
    assert refused(assault(3, (36, 21)), f"spears spell-charge raiders {distance}") == rules


def test_a_character_who_joined_indoors_comes_out_with_his_unit_and_may_charge_from_it():
    orders = [ENTER, "hero enter house", "end", "end", "hero join spears", "end", "end"]
    units = spears(1), lone("character", "hero", (42, 18)), enemy((36, 10), facing=0)
    game = table(*units, terrain=[house()], orders=[*orders, "spears leave", "end", "end"])
    assert game.play("spears charge-out hero at raiders").legal
    assert (game.unit("hero").ranked, game.unit("hero").marks) == (True, set())
