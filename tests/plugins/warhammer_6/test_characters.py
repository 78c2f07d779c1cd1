import pytest

import drillbook
from drillbook import kit
from tests.plugins.warhammer_6.army import enemy, lone, pose, refused, regiment, table

CAPTAIN = [{"name": "captain", "ld": 9}]


def test_a_character_stands_in_the_front_rank_however_it_is_formed():
    game = table(regiment(characters=CAPTAIN))
    assert (game.unit("spears").size, game.unit("spears").model("captain").pose.y) == (20, 11.5)
    game.play("spears reform: files 2")
    assert game.unit("spears").model("captain").pose.y == 14.5


def test_a_character_lends_his_leadership():
    game = table(regiment(characters=CAPTAIN, marks=["fleeing"]))
    assert game.check("spears rally").chance == pytest.approx(30 / 36)


def test_a_character_rallies_only_once_his_broken_unit_is_gone():
    game = table(regiment(characters=CAPTAIN, marks=["fleeing"]), orders=["spears lose 18"])
    assert refused(game, "spears rally") == {"rally"}
    game.play("spears lose 1")
    assert "destroyed" in game.unit("spears").marks
    assert not refused(game, "captain rally")


def test_a_character_left_alone_carries_on_his_units_charge():
    orders = ["spears charge raiders", "raiders hold", "spears lose 19", "captain charge-move"]
    game = table(regiment(characters=CAPTAIN), enemy((36, 20)), orders=orders)
    assert "engaged" in game.unit("captain").marks


@pytest.mark.parametrize(
    ("traits", "broken"), [([], {"character-repositions"}), (["lead-from-the-back"], set())]
)
def test_only_one_who_leads_from_the_back_leaves_the_front_rank(traits, broken):
    game = table(regiment(characters=CAPTAIN, traits=traits))
    assert game.check("spears place captain file 5").end.model("captain").pose == pose(38, 11.5, 0)
    assert refused(game, "spears place captain file 5 rank 2") == broken


def test_a_character_keeps_his_place_in_a_charge():
    orders = ["spears charge raiders", "raiders hold"]
    game = table(regiment(characters=CAPTAIN), enemy((36, 30)), orders=orders)
    assert refused(game, "spears place captain file 1") == {"character-repositions"}


@pytest.mark.parametrize(("x", "broken"), [(25, set()), (24.99, {"characters"})])
def test_a_character_joins_a_unit_that_he_can_reach(x, broken):
    game = table(regiment(), lone("character", at=(x, 10)))
    assert refused(game, "character join spears") == broken


def test_a_joined_unit_has_the_share_of_its_move_that_he_had_left():
    game = table(regiment(), lone("character", at=(31, 10)), orders=["character join spears"])
    assert (game.unit("spears").size, game.check("spears move: forward 1").allowed) == (21, 3)
    assert refused(game, "spears detach character to 36 15") == {"characters"}


def test_a_character_leaves_by_his_own_move():
    game = table(regiment(characters=CAPTAIN))
    x = game.unit("spears").model("captain").pose.x
    assert refused(game, f"spears detach captain to {x} 19.51") == {"characters"}
    assert game.play(f"spears detach captain to {x} 19.5").legal
    assert (game.unit("spears").size, game.unit("spears").started) == (19, 19)
    assert refused(game, "captain move: forward 1") == {"one-move"}


def test_a_character_who_joined_falls_with_his_unit():
    orders = ["character join spears", "spears lose 21"]
    game = table(regiment(), lone("character", at=(31, 10)), orders=orders)
    assert "destroyed" in game.unit("character").marks


@pytest.mark.parametrize(
    ("unit", "cause"),
    [
        (regiment(rider={}), "only a single monster or chariot"),
        (regiment(models=1, characters=[*CAPTAIN, {"name": "sage"}]), "outnumber"),
        (regiment(profile={"move": "2D7"}), "move"),
    ],
)
def test_an_impossible_unit_is_refused(unit, cause):
    with pytest.raises(drillbook.InputError, match=cause):
        table(unit)


@pytest.mark.parametrize(("kind", "rules"), [("character", set()), ("ranked", {"rally"})])
def test_the_last_of_twenty_may_rally_only_if_he_is_a_character(kind, rules):
    game = table(lone(kind, "last") | {"started": 20, "marks": ["fleeing"]})
    assert refused(game, "last rally") == rules


def knight(at=(42, 10), base="1x2in", **more):
    return lone("monster", "knight", at, move=8, base=base, traits=["character"], **more)


@pytest.mark.parametrize(("models", "ranks"), [(18, 4), (19, 5)])
def test_a_horseman_takes_a_place_in_each_of_the_first_two_ranks(models, ranks):
    game = table(regiment(models=models), knight(), orders=["knight join spears"])
    unit = game.unit("spears")
    assert (unit.files, unit.ranks, unit.model("knight").pose.at) == (5, ranks, (36, 11))


@pytest.mark.parametrize(
    ("base", "places"),
    [("20x20mm", (1, 1)), ("25x50mm", (1, 2)), ("30x51mm", (1, 3)), ("31x40mm", (2, 2))],
)
def test_a_base_fills_the_nearest_whole_number_of_places_and_comes_back_as_it_was(base, places):
    game = table(regiment(base="20x20mm"), knight(base=base))
    own = game.unit("knight").models[0].base
    game.play("knight join spears")
    inside = game.unit("spears").model("knight").base
    assert (inside.width, inside.depth) == pytest.approx([n * 20 / 25.4 for n in places])
    game.play("end"), game.play("end"), game.play("spears detach knight to 36 16")
    assert game.unit("knight").models[0].base == own


@pytest.mark.parametrize(("base", "ranks"), [("1x1in", 5), ("1x2in", 4)])
def test_a_listed_horseman_needs_two_places_only_among_infantry(base, ranks):
    unit = regiment(base=base, characters=[{"name": "lord", "mounted": True}])
    assert table(unit).unit("spears").ranks == ranks


def test_a_change_of_ranks_counts_the_horsemans_second_place():
    game = table(regiment(characters=[{"name": "lord", "mounted": True}]))
    assert game.check("spears move: ranks 4").end.files == 6


FLYER, RIDDEN = (
    {"traits": ["character", "fly"], "rider": {}},
    {"traits": ["character"], "rider": {}},
)


@pytest.mark.parametrize(
    ("kind", "own", "host", "rules"),
    [
        ("character", {}, lone("character", "spears"), set()),
        ("monster", {"traits": ["character"]}, lone("character", "spears"), set()),
        ("monster", RIDDEN, lone("character", "spears"), {"who-may-join"}),
        ("monster", RIDDEN | {"base": "2x2in"}, regiment(), set()),
        ("character", {}, lone("monster", "spears"), set()),
        ("character", {}, lone("monster", "spears", traits=["fly"]), {"who-may-join"}),
        ("chariot", RIDDEN, lone("chariot", "spears"), set()),
        ("chariot", RIDDEN, regiment(), {"who-may-join"}),
        ("character", {}, lone("chariot", "spears"), {"who-may-join"}),
        ("monster", FLYER, regiment(), set()),
        ("monster", FLYER, regiment(traits=["fly"]), {"who-may-join"}),
        ("character", {}, regiment(profile={"type": "skirmishers"}), set()),
        (
            "monster",
            {"traits": ["character"]},
            regiment(profile={"type": "skirmishers"}),
            {"mounted-joins-skirmishers"},
        ),
    ],
)
def test_who_may_join_whom(kind, own, host, rules):
    assert (
        refused(table(host, lone(kind, "hero", (42, 10), move=8, **own)), "hero join spears")
        == rules
    )


def test_of_two_characters_together_the_survivor_is_himself():
    pair = lone("character", "lord", traits=["general"]), lone("character", "page", (38, 10))
    game = table(*pair, orders=["page join lord", "lord lose 1"])
    assert ("destroyed" in game.unit("lord").marks, game.unit("page").on_table) == (True, True)


@pytest.mark.parametrize(
    ("orders", "rules"), [([], {"hero-joins-rallied"}), (["end", "end"], set())]
)
def test_no_one_joins_a_unit_in_the_turn_that_it_rallies(orders, rules):
    game = table(
        regiment(marks=["fleeing"]), knight((44, 10)), dice=[1, 1], orders=["spears rally", *orders]
    )
    assert refused(game, "knight join spears") == rules


@pytest.mark.parametrize(("files", "rank", "ways"), [(4, 0, 30), (3, 1, 21)])
def test_a_command_group_keeps_its_three_places_however_the_unit_forms(files, rank, ways):
    unit = regiment(models=12, characters=CAPTAIN, traits=["champion", "standard", "musician"])
    game = table(unit, orders=[f"spears reform: files {files}"])
    assert kit.place_in(game.unit("spears"), "captain")[1] == rank
    assert game.check("spears panic").chance * 36 == pytest.approx(ways)
    assert refused(game, "spears detach m1 to 36 20") >= {"characters"}


@pytest.mark.parametrize(("models", "rules"), [(6, set()), (5, {"refuse-challenge"})])
def test_a_challenge_is_refused_only_with_a_place_out_of_the_fight(models, rules):
    unit = regiment(at=(36, 11.5 - (models > 5) / 2), models=models, characters=CAPTAIN)
    assert refused(table(unit, enemy((36, 14))), "spears refuse-challenge captain") == rules


def undeployed(*units, **more):
    zones = {"blue": {"at": [36, 6], "size": "72x12"}, "red": {"at": [36, 42], "size": "72x12"}}
    waiting = ({key: each[key] for key in each.keys() - {"at"}} for each in units)
    return table(*waiting, mission={"zones": zones}, **more)


@pytest.mark.parametrize(
    ("kind", "aside"), [("ranked", 0), ("skirmishers", 0), ("skirmishers", 0.75)]
)
def test_a_character_who_is_set_down_on_a_unit_joins_it(kind, aside):
    units = regiment(profile={"type": kind}), enemy(), lone("character", "lord")
    game = undeployed(*units, orders=["spears deploy 36 6", "raiders deploy"])
    assert game.play(
        f"lord deploy {kit.written(game.unit('spears').models[2].pose.point(aside))}"
    ).legal
    assert (game.unit("spears").size, game.position.turn) == (21, 1)
    assert not list(kit.landing(game.position, game.unit("spears")))


@pytest.mark.parametrize(("y", "legal"), [(3, True), (2.9, False)])
def test_the_rank_that_he_adds_must_fit_on_the_table(y, legal):
    units = regiment(), enemy(), lone("character", "lord")
    game = undeployed(*units, orders=[f"spears deploy 36 {y}", "raiders deploy"])
    assert game.check(f"lord deploy 36 {y}").legal is legal


def test_machines_go_down_together_and_characters_after_all_the_troops():
    guns = [lone("war-machine", name) for name in ("gun", "mortar")]
    game = undeployed(*guns, lone("character", "lord"), regiment(), enemy())
    for barred, due in (
        ("lord", "gun"),
        ("raiders", "mortar"),
        ("spears", "raiders"),
        ("lord", "spears"),
    ):
        assert refused(game, f"{barred} deploy") == {"turn-order"}
        assert game.play(f"{due} deploy").legal
    assert game.play("lord deploy").legal


@pytest.mark.parametrize(("dice", "winner"), [([4, 3], "blue"), ([3, 3, 1, 2], "red")])
def test_sides_that_both_have_scouts_roll_for_who_chooses(dice, winner):
    scouts = regiment("rangers", traits=["scouts"]), enemy(traits=["scouts"])
    events = undeployed(regiment(), *scouts, dice=dice).play("spears deploy").events
    assert events[-1].message == f"{winner} chooses whose scouts go down first"


def test_a_character_whose_own_base_is_smaller_than_his_place_fights_on_alone():
    units = regiment(models=2), lone("character", "hero", (39, 10), base="20x20mm"), enemy((36, 17))
    orders = ["hero join spears", "end", "raiders charge spears", "spears hold", "end"]
    game = table(*units, orders=[*orders, "spears lose 2"])
    assert game.unit("hero").marks == game.unit("raiders").marks == {"engaged"}
    assert kit.within(game.unit("hero"), game.unit("raiders"), 0.01)


@pytest.mark.parametrize(("gap", "most"), [(8.01, 16), (8, 8)])
def test_a_mounted_character_marches_out_unless_an_enemy_was_within_eight_of_him(gap, most):
    lord = [{"name": "lord", "mounted": True, "move": 8}]
    game = table(regiment(base="1x2in", models=5, characters=lord), enemy((36, 13 + gap)))
    assert game.check("spears detach lord to 50 10").allowed == most


@pytest.mark.parametrize(("orders", "rules"), [([], {"hero-joins-rallied"}), (["end"] * 2, set())])
def test_no_one_leaves_a_unit_in_the_turn_that_it_rallies(orders, rules):
    unit = regiment(characters=CAPTAIN, marks=["fleeing"])
    game = table(unit, dice=[1, 1], orders=["spears rally", *orders])
    assert refused(game, "spears detach captain to 36 15") - {"characters"} == rules


@pytest.mark.parametrize("way", ["left", "about"])
def test_characters_go_to_the_new_front_as_a_unit_turns(way):
    game = table(regiment(characters=CAPTAIN), orders=[f"spears move: turn {way}"])
    assert kit.within(game.unit("spears").model("captain"), game.unit("spears").front, 0.01)
