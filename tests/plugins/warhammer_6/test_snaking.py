"""A single file of four, whose leader starts at (36, 11.5) and whose last man at (36, 8.5)."""

import pytest

import drillbook
from drillbook import kit
from tests.plugins.warhammer_6.army import enemy, ground, pose, refused, regiment, table

CORNER = "spears snake: forward 2, wheel right 90, forward 2"
BENT = [(38, 13.5, 90), (37, 13.5, 90), (36, 13.5, 90), (36, 12.5, 0)]


def file(*others, **more):
    return table(regiment(models=4, files=1), *others, **more)


def places(unit):
    return [model.pose for model in unit.models]


@pytest.mark.parametrize(("verb", "most"), [("snake", 4), ("snake-march", 8)])
def test_only_a_single_file_snakes_and_it_pays_nothing_for_a_bend(verb, most):
    game = file(regiment("pairs", (50, 10), models=4, files=2))
    steps = f"{verb}: forward 2, wheel right 90, forward"
    assert game.check(f"spears {steps} {most - 2}").end.models[0].pose == pose(34 + most, 13.5, 90)
    assert refused(game, f"spears {steps} {most - 1.99}") == {"move-distance"}
    assert refused(game, f"pairs {steps} 1") == {"wrong-move"}


def test_a_file_ends_bent_round_a_rock_and_is_so_in_a_save(tmp_path):
    rock = ground("impassable", 30, 5, 35.5, 20)
    game = file(terrain=[rock], orders=[CORNER])
    assert places(game.unit("spears")) == [pose(*each) for each in BENT]
    game.save(tmp_path / "game.yaml")
    assert drillbook.load(tmp_path / "game.yaml").position.units == game.position.units


@pytest.mark.parametrize(("further", "straight"), [(1, True), (0.9, False)])
def test_it_is_a_block_again_once_its_last_man_is_round_the_corner(further, straight):
    game = file(orders=[CORNER, "end", "end", f"spears snake: forward {further}"])
    unit = game.unit("spears")
    assert (unit.ranked, unit.models[0].pose) == (straight, pose(38 + further, 13.5, 90))
    assert unit.models[-1].pose == (pose(36, 13.5, 90) if straight else pose(36, 12.5, 0))


def test_a_bent_file_reforms_but_makes_no_other_move():
    game = file(orders=[CORNER, "end", "end"])
    assert refused(game, "spears move: forward 1") == {"snaking"}
    end = game.check("spears reform: facing 0, files 2").end
    assert (end.ranked, end.files, end.pose) == (True, 2, pose(36.75, 13.25, 0))


@pytest.mark.parametrize(("north", "spent"), [(8, 2), (8.5, 2.5), (9.5, 3.5), (12, 4)])
def test_it_pays_double_until_its_last_man_is_out_of_difficult_ground(north, spent):
    game = file(terrain=[ground("difficult", 30, 2, 42, north)])
    assert game.check("spears snake: forward 2").spent == pytest.approx(spent)
    assert game.check("spears snake-march: forward 2").legal is (north == 8)


@pytest.mark.parametrize(("at", "rules"), [((44, 13.5), set()), ((36, 20), {"charge-declare"})])
def test_a_bent_file_charges_what_its_leader_faces(at, rules):
    game = file(enemy(at, models=4, files=2), orders=[CORNER, "end", "end"])
    assert refused(game, "spears charge raiders") == rules


def test_a_bent_file_that_is_charged_forms_up_to_fight():
    orders = [CORNER, "end", "raiders charge spears", "spears hold", "raiders charge-move"]
    game = file(enemy((37, 21)), orders=orders)
    assert kit.Combat.opponents(game.position, game.unit("spears")) == [game.unit("raiders")]


@pytest.mark.parametrize(("aside", "rules"), [(1, set()), (0.9, {"snaking"})])
def test_a_leader_doubles_back_only_beside_his_file(aside, rules):
    steps = f"wheel right 90, forward {aside}, wheel right 90, forward 7"
    assert refused(file(), f"spears snake-march: {steps}") == rules


@pytest.mark.parametrize(("models", "rules"), [(3, set()), (10, {"snaking"})])
def test_a_leader_crosses_his_path_only_once_the_file_has_passed(models, rules):
    steps = ", ".join(f"wheel right 90, forward {each}" for each in (1, 2, 5))
    assert refused(table(regiment(models=models, files=1)), f"spears snake-march: {steps}") == rules


@pytest.mark.parametrize(("ahead", "rules"), [(1, set()), (0.9, {"astride-obstacle"})])
def test_a_file_does_not_bend_until_its_last_man_is_over_an_obstacle(ahead, rules):
    game = file(terrain=[ground("obstacle", 30, 8.8, 42, 9)])
    assert refused(game, f"spears snake: forward {ahead}, wheel right 90") == rules


@pytest.mark.parametrize(("lost", "straight"), [(0, False), (1, True)])
def test_losses_that_take_the_bend_out_of_a_file_leave_it_a_block(lost, straight):
    unit = file(orders=[CORNER, *["spears lose 1"] * lost]).unit("spears")
    assert (unit.ranked, places(unit)) == (straight, [pose(*each) for each in BENT[: 4 - lost]])


@pytest.mark.parametrize("fast", [True, False])
def test_only_fast_cavalry_shoot_after_a_snaking_march_and_move_after_forming_ranks(fast):
    unit = regiment(models=4, files=1, traits=["fast-cavalry"] * fast)
    game = table(unit, orders=[CORNER.replace("snake", "snake-march")])
    assert ("no-shooting" not in game.unit("spears").marks) is fast
    assert all(game.play(order).legal for order in ("end", "end", "spears reform: files 2"))
    assert game.check("spears move: forward 1").legal is fast
