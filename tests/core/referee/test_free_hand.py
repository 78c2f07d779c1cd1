import pytest

import drillbook
from drillbook import OrderError, kit
from tests.core.referee.test_turn_order import Plain, variant
from tests.tables import BUILT_IN, block, broken, game_of, rock


def table(**more):
    """Each is 4 wide and 2 deep."""
    return game_of(block("a", (20, 20)), block("r", (20, 40), "red", facing=180), **more)


def test_a_unit_is_put_anywhere_clear_out_of_turn_and_keeps_its_move():
    game = table(terrain=[rock("crag", (60, 60), 4)])
    assert broken(game.check("r put 20 21.9")) == ["overlap"]
    assert broken(game.check("r put 60 60")) == ["impassable"]
    assert broken(game.check("r put 1.9 50")) == ["table-edge"]
    assert game.play("r put 20 22").end.pose == (20, 22, 180)
    assert game.unit("a").marks == game.unit("r").marks == {"engaged"}
    assert game.play("a put 40 30 facing 90").legal
    assert not game.unit("r").marks
    assert game.play("a move: forward 10").end.pose.at == pytest.approx((50, 30))


def test_a_block_gains_models_at_its_rear_if_there_is_room():
    game = game_of(block("a", (20, 20)), block("b", (20, 17)))
    assert broken(game.check("a gain 3")) == ["overlap"]
    gained = game.play("a gain 2").end
    assert (gained.size, gained.started, gained.ranks, gained.pose.y) == (6, 6, 3, 19.5)


def test_a_copy_may_differ_in_size_and_profile_and_has_no_past():
    game = table()
    game.play("a mark shaken")
    assert game.play("add b like a at 50 50 facing 90: models 3, files 3, move 6").legal
    b = game.unit("b")
    assert (b.side, b.size, b.files, b.pose, b.marks) == ("blue", 3, 3, (50, 50, 90), set())
    assert {b.profile.move, *(model.profile.move for model in b.models)} == {6}
    assert [game.check(f"b move: forward {far}").legal for far in (6, 6.1)] == [True, False]
    game.undo()
    assert len(game.position.units) == 2


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("add R like a at 50 50", "a name of its own"),
        ("add b like a at 50 50: mvoe 6", "did you mean 'move'"),
        ("add b like a at 50 50: move far", "move: "),
        ("add b like a at 50 50: models 0", "at least 1 model"),
        ("add b like a at 50 50: models 5", "not 5"),
        ("add b like a at 50 50: files 0", "at least 1"),
        ("add b like a at 21 20", "into a"),
        ("a gain 0", "at least 1 model"),
        ("a gain 997", "up to 1,000"),
        ("a heal 1", "only 0 wounds"),
        ("roll 101D6", "1 to 100"),
        ("roll dice", "as in 3D6"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_cause(order, why):
    assert why in table().play(order).breaches[0].message


def test_wounds_are_counted_on_a_unit_or_a_model():
    game = table()
    for order in ("r wound 2", "r wound 1", "r wound m2 2", "r heal m2 1"):
        assert game.play(order).legal
    assert (game.unit("r").marks, game.unit("r").model("m2").marks) == ({"wounds=3"}, {"wounds=1"})
    assert not game.play("r heal 3").end.marks


def test_dice_are_rolled_into_the_log():
    events = table(dice=[1, 8, 3]).play("roll 3d8").events
    assert [event.message for event in events] == ["3D8: rolls 1, 8, 3", "the total is 12"]


def test_a_games_verb_and_a_units_name_win_over_a_common_word():
    units = block("roll", (20, 20)), block("add", (40, 20))
    game = game_of(*units, system=variant(Plain("put", uses=None)))
    assert game.play("roll put").end.marks == {"put"}
    assert game.play("add back 1").unit == "add"
    assert game.play("add b like roll at 60 60").legal
    assert game.play("roll 2D6").events
    with pytest.raises(OrderError):
        game.check("roll put 30 30")


@pytest.mark.parametrize("system", BUILT_IN)
def test_every_game_has_a_free_hand_that_is_saved(system, tmp_path):
    game = drillbook.load(f"{system}/mission")
    unit = game.position.units[1]
    name = unit.name
    for order in (
        f"{name} put 10 42",
        f"{name} gain 1",
        f"add new like {name} at 50 42",
        "roll D6",
    ):
        assert game.play(order).legal
    assert game.unit("new").size == game.unit(name).size == unit.size + 1
    assert not list(kit.landing(game.position, game.unit(name)))
    game.save(tmp_path / "save.yaml")
    again = drillbook.load(tmp_path / "save.yaml")
    assert (again.position, again.warnings) == (game.position, ())


@pytest.mark.parametrize(
    ("system", "profile", "captain"),
    [
        ("warhammer-6", {"move": 4}, {}),
        ("warhammer-6", {"move": 4}, {"mounted": True}),
        ("ninth-age", {"mobility": 4, "charge": 4}, {"profile": {"mobility": 4, "charge": 4}}),
        (
            "ninth-age",
            {"mobility": 4, "charge": 4},
            {"profile": {"mobility": 4, "charge": 4}, "base": "40x40mm"},
        ),
    ],
)
def test_a_copy_has_the_characters_that_its_scenario_lists(system, profile, captain):
    unit = {"name": "a", "side": "blue", "at": [20, 20], "models": 15, "files": 5}
    unit |= {"base": "20x20mm", "profile": profile, "characters": [{"name": "captain", **captain}]}
    game = drillbook.load({"system": system, "units": [unit]})
    assert game.play("add b like a at 40 20").legal
    a, b = game.unit("a"), game.unit("b")
    assert (b.size, b.started, b.files, b.depth) == (a.size, a.started, a.files, a.depth)
    assert b.model("captain").role == "character"
