"""Deploying, Scouts, Vanguards and Ambush. Blue's zone ends at y 12, and red's starts at y 36."""

import pytest

import drillbook
from drillbook import kit
from tests.plugins.ninth_age.field import blue, broken, field, margin, patch, red, rolled

ZONES = {"blue": {"at": [30, 6], "size": "60x12"}, "red": {"at": [30, 48], "size": "60x24"}}


def mission(*pieces, **more):
    waiting = ({k: v for k, v in each.items() if k != "at"} for each in (*pieces, red()))
    return field(*waiting, mission={"turns": 6, "zones": ZONES}, **more)


@pytest.mark.parametrize(("x", "rules"), [(36, {"deploy"}), (36.01, set())])
def test_a_side_may_go_on_deploying_more_than_an_inch_apart(x, rules):
    game = mission(blue(), blue("bows"), orders=["spears deploy 30 6"])
    assert broken(game, f"bows deploy {x} 6") == rules
    assert game.check("orcs deploy 30 50").legal


@pytest.mark.parametrize(
    ("traits", "y", "rules"),
    [([], 10.01, {"deploy"}), (["scout"], 22, set()), (["scout"], 22.01, {"scout"})],
)
def test_scouts_stay_12_from_the_enemy_zone(traits, y, rules):
    assert broken(mission(blue(traits=traits)), f"spears deploy 30 {y}") == rules


def test_a_scout_cannot_charge_in_the_first_player_turn_only():
    game = mission(blue(traits=["scout"]), orders=["spears deploy 30 22", "orcs deploy 30 38"])
    assert broken(game, "spears charge orcs") == {"first-turn-charge"}
    game.play("next"), game.play("end"), game.play("end")
    assert game.check("spears charge orcs").legal


def test_a_character_deploys_inside_a_unit_and_an_attached_one_must():
    hero = blue("hero", models=1, traits=["character", "attached"])
    game = mission(hero, blue(), orders=["spears deploy 30 8"])
    assert broken(game, "hero deploy 10 6") == {"who-may-join"}
    assert game.play("hero deploy").legal
    assert game.unit("spears").size == 21


@pytest.mark.parametrize(
    ("more", "red_y", "length", "rules"),
    [
        ({"mobility": 8}, 50, 12, set()),
        ({"mobility": 8}, 50, 12.01, {"vanguard"}),
        ({"vanguard": 3}, 50, 6.01, {"snake-distance", "final-position"}),
        ({"traits": ["vanguard", "scout"]}, 38, 5.99, set()),
        ({"traits": ["vanguard", "scout"]}, 38, 6, {"vanguard"}),
    ],
)
def test_the_limits_of_a_vanguard_move(more, red_y, length, rules):
    y = 22 if "traits" in more else 6
    orders = [f"spears deploy 30 {y}", f"orcs deploy 30 {red_y}"]
    game = mission(blue(**{"traits": ["vanguard"]} | more), orders=orders)
    assert broken(game, f"spears vanguard march: forward {length}") == rules


def test_the_game_starts_after_the_defenders_vanguard():
    game = mission(
        blue(), orders=["spears deploy 30 6", "orcs take-advantage", "orcs deploy 30 50"]
    )
    assert broken(game, "orcs vanguard advance: forward 3.01") == {"snake-distance"}
    assert game.play("orcs vanguard march: forward 6").legal
    game.play("next")
    assert game.position.turn == 1
    assert "no-shooting" not in game.unit("orcs").marks


def in_ambush(die, *terrain, turns=1, **more):
    """The start of blue's turn, after so many whole turns in which the die was the same."""
    orders = ["spears reserve", "orcs deploy 30 50", "next", *["end"] * 2 * turns]
    return mission(blue(traits=["ambush"], **more), *terrain, orders=orders, dice=[die] * turns)


@pytest.mark.parametrize(
    ("die", "turns", "arrives"), [(3, 0, False), (2, 1, False), (3, 1, True), (1, 4, True)]
)
def test_an_ambush_arrives_on_a_three_from_turn_two_and_surely_in_turn_five(die, turns, arrives):
    game = in_ambush(die, turns=turns)
    ruling = game.play("spears ambush 2 30 facing 90")
    assert (ruling.legal, game.unit("spears").on_table) == (arrives, arrives)


@pytest.mark.parametrize(("x", "rules"), [(3.45, set()), (3.46, {"ambush"})])
def test_three_corners_must_be_within_6_of_the_point(x, rules):
    # Its front corners are 2.5 to each side, so they may be 5.454 from the edge.
    assert broken(in_ambush(3), f"spears ambush {x} 30 facing 90") == rules


def test_nothing_may_stand_between_an_ambush_and_its_point():
    game = in_ambush(3, patch(0.2, 29, 0.4, 31), models=5)
    assert broken(game, "spears ambush 4 30 facing 90") == {"ambush"}


@pytest.mark.parametrize(("forest", "legal"), [((20, 20, 30, 30), True), ((20, 20, 24, 30), False)])
def test_an_ambush_from_terrain_needs_a_point_in_it(forest, legal):
    game = in_ambush(3, patch(*forest, "forest"), ambush="forest")
    assert game.check("spears ambush 25 25 from 24.5 25").legal is legal


@pytest.mark.parametrize(
    ("unit", "terrain", "must"),
    [
        ({"models": 7, "files": 7}, [], True),
        ({"models": 13, "files": 13}, [], True),  # It must form fewer files.
        ({"models": 1, "base": "5x8"}, [], True),  # It must stand sideways.
        ({"models": 1, "base": "7x9"}, [], False),
        ({"models": 1, "base": "7x9", "ambush": "forest"}, [patch(20, 20, 30, 30, "forest")], True),
        (
            {"models": 1, "base": "8x9", "ambush": "forest"},
            [patch(20, 20, 30, 30, "forest")],
            False,
        ),
    ],
)
def test_an_ambush_that_has_a_place_must_take_it_and_has_then_moved(unit, terrain, must):
    """Three corners are within 6 of a point only if the diagonal is at most 12."""
    game = in_ambush(3, *terrain, **unit)
    game.play("end")
    assert (game.position.side == "blue") is must
    if must:
        assert game.play(game.pending.choices[0]).legal
        assert broken(game, "spears advance: forward 1") == {"one-move"}


@pytest.mark.parametrize(("files", "rules"), [(13, {"ambush"}), (9, set()), (3, {"ambush"})])
def test_an_ambush_comes_in_any_legal_formation(files, rules):
    game = in_ambush(3, models=13, files=13)
    assert broken(game, f"spears ambush 2.5 30 facing 90: files {files}") == rules


@pytest.mark.parametrize(("turns", "winner"), [(4, "blue"), (5, None)])
def test_an_ambush_in_turn_six_does_not_score(turns, winner):
    game = in_ambush(1, turns=3)
    if turns == 5:
        for order in ("spears unmark reserve", *["end"] * 4, "spears mark reserve"):
            assert game.play(order).legal
    else:
        game.play("end"), game.play("end")
    assert game.play("spears ambush 2 30 facing 90").legal
    assert drillbook.Objective("mill", (3, 30), 3).holder(game.position.units) == winner


@pytest.mark.parametrize(("turns", "lost"), [(5, False), (6, True)])
def test_an_ambush_that_never_arrives_is_lost(turns, lost):
    game = in_ambush(1, turns=turns, ambush="forest")
    assert ("destroyed" in game.unit("spears").marks) is lost


def ambushers(dice, **own):
    hero = blue("hero", models=1, traits=["character", "ambush"], **own)
    orders = ["spears reserve", "hero reserve", "orcs deploy 30 50", "next", "end", "end"]
    return mission(blue(models=19, traits=["ambush"]), hero, orders=orders, dice=dice)


@pytest.mark.parametrize(("die", "size"), [(3, 20), (2, 19)])
def test_a_character_in_ambush_shares_the_die_of_the_unit_that_he_picks(die, size):
    game = ambushers([die])
    assert game.play("hero ambush-with spears").legal
    assert rolled(game.play("next")) + rolled(game.play("next")) == [die]
    assert game.unit("spears").size == size


def test_he_picks_only_a_unit_from_the_same_kind_of_point():
    assert broken(ambushers([], ambush="forest"), "hero ambush-with spears") == {"ambush"}


def test_a_refusal_says_how_far_a_unit_is_out_of_its_zone():
    assert margin(mission(blue()), "spears deploy 30 10.25") == 0.25


@pytest.mark.parametrize(("files", "rules"), [(4, {"deploy"}), (5, set())])
def test_a_unit_deploys_deeper_than_it_is_wide_only_with_a_proper_rank(files, rules):
    game = mission(blue(models=30, files=3))
    assert broken(game, f"spears deploy 30 6: files {files}") == rules
    assert game.play("spears deploy").legal
    assert game.unit("spears").files == 5


@pytest.mark.parametrize(("models", "lost"), [(60, False), (65, True)])
def test_a_unit_with_no_room_is_lost(models, lost):
    game = mission(blue(models=models), orders=["spears deploy", "orcs deploy", "next"])
    assert ("destroyed" in game.unit("spears").marks) is lost


def test_the_bundled_zones_are_12_from_the_middle_and_6_from_the_sides():
    zones = drillbook.load("ninth-age/mission").position.mission.zones
    assert [zone[0].bounds for zone in zones.values()] == [(6, 0, 66, 12), (6, 36, 66, 48)]


def test_whoever_finishes_first_chooses_at_once_who_starts():
    game = mission(blue(), blue("bows"), red("boars"), orders=["spears deploy", "orcs deploy"])
    assert broken(game, "orcs first-turn") == {"deploy"}
    game.play("bows deploy")
    assert {"bows first-turn", "orcs first-turn"} <= set(game.pending.choices)
    assert game.check("orcs first-turn").legal
    game.play("boars deploy")
    assert broken(game, "orcs first-turn") == {"deploy"}


def test_the_side_that_is_chosen_plays_first_in_every_turn(tmp_path):
    orders = ["spears deploy 30 22", "orcs first-turn", "orcs deploy 30 38"]
    game, turns = mission(blue(traits=["scout"]), orders=orders), []
    for _ in range(3):
        game.play("end")
        position = game.position
        turns.append((position.turn, position.side, kit.player_turn(position)))
        assert game.check("spears charge orcs").legal is (position.side == "blue")
    assert turns == [(1, "red", 2), (1, "blue", 3), (2, "red", 4)]
    game.save(tmp_path / "game.yaml")
    assert drillbook.load(tmp_path / "game.yaml").position == game.position


def vanguards():
    lord = red("lord", models=1, traits=["character"])
    pieces = blue(traits=["vanguard"]), red("boars", traits=["vanguard"]), lord
    return mission(*pieces, orders=[f"{n} deploy" for n in ("spears", "boars", "lord", "orcs")])


def test_the_defender_is_asked_for_a_unit_with_no_character_once_all_are_down():
    game = vanguards()
    assert game.pending.choices == ["boars take-advantage", "orcs take-advantage"]
    for name in ("spears", "lord"):
        assert broken(game, f"{name} take-advantage") == {"defenders-advantage"}
    game.play("spears vanguard")
    assert broken(game, "orcs take-advantage") == {"defenders-advantage"}


def test_vanguards_start_with_the_defenders_choice_and_then_alternate():
    game = vanguards()
    game.play("orcs take-advantage")
    for name in ("orcs", "spears", "boars"):
        others = {"orcs", "spears", "boars"} - {name}
        assert not any(game.check(f"{each} vanguard: forward 1").legal for each in others)
        assert game.play(f"{name} vanguard: forward 1").legal


@pytest.mark.parametrize(("length", "legal"), [(4, True), (4.01, False)])
def test_the_advantage_adds_nothing_to_a_vanguard_already_held(length, legal):
    game = vanguards()
    game.play("boars take-advantage")
    assert game.check(f"boars vanguard advance: forward {length}").legal is legal
