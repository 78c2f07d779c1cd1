import pytest

from tests.plugins.warhammer_6.army import enemy, ground, lone, pose, refused, regiment, table

CHARGE, FLEE = "spears charge raiders", "raiders flee"
BOWS = {"range": 24}


def test_a_reaction_is_asked_for_with_only_the_legal_choices():
    game = table(regiment(), enemy((36, 20)), orders=[CHARGE])
    assert list(game.pending.choices) == ["raiders hold", "raiders flee"]
    assert "turn-order" in refused(game, "spears charge-move")


def test_a_unit_in_combat_can_only_hold():
    guard = regiment("guard", (36, 24), facing=180)
    game = table(regiment(), guard, enemy((36, 20)), orders=[CHARGE])
    assert refused(game, FLEE) == {"engaged"}
    assert not refused(game, "spears charge-move")


@pytest.mark.parametrize(("gap", "broken"), [(4, {"stand-and-shoot-distance"}), (4.01, set())])
def test_standing_to_shoot_needs_more_than_half_the_charge(gap, broken):
    game = table(regiment(), enemy((36, 14 + gap), profile=BOWS), orders=[CHARGE])
    assert refused(game, "raiders stand-and-shoot") == broken


def test_a_wheel_counts_towards_the_half():
    # The nearest corners are 3.2 apart, but only a wheel brings the lane on to the target.
    spears = regiment(models=10, files=10, at=(33.5, 11.5))
    game = table(spears, enemy((43, 16.5), profile=BOWS), orders=[CHARGE])
    assert not refused(game, "raiders stand-and-shoot")


def test_one_close_charger_among_several_stops_the_shooting():
    units = (regiment(), regiment("axes", (43, 20), facing=270), enemy((36, 20), profile=BOWS))
    game = table(*units, orders=[CHARGE, "raiders stand-and-shoot", "axes charge raiders"])
    assert list(game.pending.choices) == ["raiders hold", "raiders flee"]
    assert not game.unit("raiders").marks


@pytest.mark.parametrize(("gap", "shoots"), [(12, True), (12.01, False)])
def test_a_failed_charge_is_shot_at_if_it_comes_into_range(gap, shoots):
    raiders = enemy((36, 14 + gap), profile={"range": 8})
    game = table(
        regiment(), raiders, orders=[CHARGE, "raiders stand-and-shoot", "spears charge-move"]
    )
    assert ("stood-and-shot" in game.unit("raiders").marks) == shoots


def test_a_character_with_a_war_machine_shoots_unless_he_is_crew():
    machine = enemy(
        (36, 19),
        models=2,
        profile={"type": "war-machine", "range": 48},
        characters=[{"name": "captain", "range": 12}],
    )
    game = table(regiment(), machine, orders=[CHARGE])
    assert not refused(game, "raiders stand-and-shoot")
    game.play("raiders mark crew")
    assert refused(game, "raiders stand-and-shoot") == {"stand-and-shoot-character"}


@pytest.mark.parametrize("kind", ["monster", "chariot"])
@pytest.mark.parametrize(
    ("reach", "y", "mark"), [(7, 17.5, "engaged"), (6.9, 10.1, "failed-charge")]
)
def test_a_rider_charges_on_only_if_he_began_in_range(kind, reach, y, mark):
    lord = lone(kind, "spears", move=6, base="2x2in", rider={"move": 4, "base": "1in"})
    orders = [CHARGE, "raiders stand-and-shoot", "spears lose-mount", "end"]
    spears = table(lord, enemy((36, 20), profile={"range": reach}), orders=orders).unit("spears")
    assert (spears.pose, spears.width) == (pose(36, y, 0), 1)
    assert mark in spears.marks


def test_a_rider_on_foot_has_only_his_own_move():
    lord = lone("monster", "spears", move=6, base="2x2in", rider={"move": 3, "base": "1in"})
    orders = [CHARGE, "raiders stand-and-shoot", "spears lose-mount", "end"]
    assert table(lord, enemy((36, 20), profile=BOWS), orders=orders).unit("spears").pose.y == 13


@pytest.mark.parametrize(("move", "dice"), [(6, 2), (6.5, 3)])
def test_flight_is_3d6_over_move_6(move, dice):
    raiders = enemy((36, 20), profile={"move": move})
    game = table(regiment(), raiders, dice=[2, 2, 2], orders=[CHARGE, FLEE])
    assert game.unit("raiders").pose == pose(36, 20 + 2 * dice, 0)


def test_flight_is_straight_away_from_the_charger():
    game = table(regiment(), enemy((42, 18)), dice=[2, 3], orders=[CHARGE, FLEE])
    # Along the line (0.6, 0.8) its hindmost corner is 3.1 behind its centre, and its rear 2.
    assert game.unit("raiders").pose.at == pytest.approx((42 + 0.6 * 3.9, 18 + 0.8 * 3.9))


def test_the_odds_of_getting_away_are_exact():
    # With 3 between them, a roll of 5 or less is caught: 10 ways in 36.
    game = table(regiment(), enemy((36, 17)), orders=[CHARGE])
    assert game.check(FLEE).chance == pytest.approx(26 / 36)


@pytest.mark.parametrize(("die", "y", "marks"), [(2, 18, {"destroyed"}), (3, 14, set())])
def test_a_unit_caught_is_destroyed_and_the_charger_goes_on(die, y, marks):
    game = table(regiment(), enemy((36, 17)), dice=[3, die], orders=[CHARGE, FLEE, "end"])
    assert game.unit("spears").pose == pose(36, y, 0)
    assert game.unit("raiders").marks == {"fleeing", *marks}


def test_flight_goes_on_until_clear_of_friends():
    units = (regiment(), enemy((36, 18)), enemy((36, 24), "guard"))
    assert table(*units, dice=[3, 3], orders=[CHARGE, FLEE]).unit(
        "raiders"
    ).pose.y == pytest.approx(28)


def test_flight_veers_past_impassable_terrain():
    crag = ground("impassable", 30, 24, 35, 25)
    game = table(regiment(), enemy((36, 18)), terrain=[crag], dice=[6, 6], orders=[CHARGE, FLEE])
    # A quarter of its 12 in at 30° takes it the 1.5 aside that it needs.
    assert game.unit("raiders").pose == pose(37.5, 18 + 9 + 1.5 * 3**0.5, 0)


@pytest.mark.parametrize(("die", "lost"), [(2, False), (5, True)])
def test_later_flight_is_for_the_nearest_edge(die, lost):
    game = table(regiment(at=(8, 20), marks=["fleeing"]), dice=[6, 6, 3, die], orders=["end"])
    assert ("destroyed" in game.unit("spears").marks) == lost
    # Its rear, 2 behind its centre, starts where its flank was, at 10.5.
    assert game.unit("spears").pose == pose(5.5 - die, 20, 270)


def test_a_fleeing_unit_that_is_charged_flees_again():
    game = table(regiment(), enemy((36, 20), marks=["fleeing"]), dice=[3, 4], orders=[CHARGE])
    assert refused(game, "raiders hold") == {"charge-reaction"}
    game.play("next")
    assert game.unit("raiders").pose.y == pytest.approx(27)


@pytest.mark.parametrize(("y", "end"), [(23, 18), (22.5, 17.5)])
def test_a_chase_stops_an_inch_from_another_enemy(y, end):
    units = (regiment(), enemy((36, 14.5), models=5), enemy((36, y), "guard"))
    game = table(*units, dice=[1, 1], orders=[CHARGE, FLEE, "spears charge-move"])
    assert game.unit("spears").pose == pose(36, end, 0)


def screened(*more):
    screen = enemy((36, 14.5), models=7, files=7)
    units = (regiment(profile={"move": 6}), *more, screen, enemy((36, 22), "guard"))
    return table(*units, enemy((48, 20), "bows"), dice=[6, 6], orders=[CHARGE, FLEE])


def test_a_redirect_is_only_at_a_unit_that_the_flight_revealed():
    game = screened()
    assert refused(game, "spears redirect bows") == {"redirect-only-new"}
    assert game.play("spears redirect guard").legal
    assert game.pending.unit == "guard"


def test_a_charger_redirects_or_chases_but_not_both():
    game = screened()
    game.play("spears charge-move")
    assert refused(game, "spears redirect guard") == {"redirect-or-chase"}


def test_a_flight_opens_no_new_declarations():
    game = screened(lone("monster", at=(36, 12.5)))
    assert refused(game, "monster charge guard") == {"charge-declare", "declare-after-flight"}


@pytest.mark.parametrize(("die", "marks"), [(3, {"rallied", "no-shooting"}), (4, {"fleeing"})])
def test_a_unit_rallies_at_or_under_its_leadership(die, marks):
    game = table(regiment(marks=["fleeing"]), dice=[4, die], orders=["spears rally"])
    assert game.log[0].chance == pytest.approx(21 / 36)
    assert game.unit("spears").marks == marks
    assert refused(game, "spears rally") >= {"one-move"}


@pytest.mark.parametrize(("started", "broken"), [(20, set()), (21, {"rally"})])
def test_a_quarter_must_be_left_to_rally(started, broken):
    game = table(regiment(models=5, started=started, marks=["fleeing"]))
    assert refused(game, "spears rally") == broken


@pytest.mark.parametrize(("y", "rules"), [(11.1, {"stand-and-shoot-arc"}), (10.9, set())])
def test_a_stand_and_shoot_needs_the_charger_within_45_degrees(y, rules):
    """The wolf's nearest corner is 7 out from the front corner of the raiders, at 38.5 and 18."""
    wolf = lone("character", "wolf", (46, y + 0.5))
    game = table(wolf, enemy((36, 20), profile={"range": 24}), orders=["wolf charge raiders"])
    assert refused(game, "raiders stand-and-shoot") == rules


def drawing_in(x, traits=(), **more):
    """A charger 7 wide has all its models on a target 5 wide only if it overhangs both ends."""
    archers = enemy((x, 18.5), "archers", models=10, profile={"range": 24})
    units = regiment(models=21, files=7, traits=traits), enemy((36, 20), models=25), archers
    return table(*units, orders=["spears charge raiders", "raiders hold"], **more)


@pytest.mark.parametrize(("x", "drawn"), [(42, True), (42.1, False)])
def test_only_an_enemy_that_the_charge_would_touch_is_asked_to_react(x, drawn):
    game = drawing_in(x)
    assert (game.pending is not None and game.pending.unit == "archers") is drawn
    assert game.check("archers stand-and-shoot").legal is drawn


@pytest.mark.parametrize(
    ("answer", "marks"),
    [
        ("next", {"engaged"}),
        ("archers hold", {"engaged"}),
        ("archers stand-and-shoot", {"engaged", "stood-and-shot"}),
        ("archers flee", {"fleeing"}),
    ],
)
def test_a_unit_that_is_drawn_in_reacts_once_and_the_charge_goes_on(answer, marks):
    game = drawing_in(42)
    assert game.play(answer).legal
    assert game.check("archers hold").legal is (answer == "next")
    game.play("spears charge-move")
    assert (game.unit("archers").marks, game.unit("raiders").marks) == (marks, {"engaged"})


@pytest.mark.parametrize(("test", "marks"), [([3, 4], {"engaged"}), ([4, 4], {"fleeing"})])
def test_a_unit_that_is_drawn_in_tests_for_fear(test, marks):
    game = drawing_in(42, ["fear"], dice=[1, 1, *test])
    game.play("spears charge-move")
    assert game.unit("archers").marks == marks


@pytest.mark.parametrize(
    ("flight", "tests", "rules"),
    [
        ("raiders flee", [1, 1], set()),
        ("raiders flee", [6, 6, 1, 1, 1, 1], {"one-move"}),
        ("raiders panic", [1, 1], {"one-move"}),
    ],
)
def test_fast_cavalry_move_only_on_their_first_rally_from_a_flight_that_they_chose(
    flight, tests, rules
):
    forced = flight == "raiders panic"
    orders = [flight] if forced else ["spears charge raiders", flight]
    orders += ["end"] * (3 if tests[2:] else 1) + ["raiders rally"]
    raiders = enemy((36, 21), traits=["fast-cavalry"])
    game = table(regiment(), raiders, dice=[*[6, 6] * forced, 2, 2, *tests], orders=orders)
    assert refused(game, "raiders move: forward 1") == rules


@pytest.mark.parametrize(("started", "fleeing"), [(80, False), (81, True)])
def test_a_unit_with_a_quarter_left_tests_to_rally_even_if_passed_over(started, fleeing):
    unit = regiment(at=(36, 20), started=started, marks=["fleeing"])
    assert ("fleeing" in table(unit, dice=[1, 1], orders=["end"]).unit("spears").marks) is fleeing


@pytest.mark.parametrize("gap", [2, 2.01])
@pytest.mark.parametrize("reach", [24, 6.9])
def test_the_rider_of_a_wrecked_chariot_is_placed_within_two(reach, gap):
    lord = lone("chariot", "spears", move=6, base="2x2in", rider={"move": 4, "base": "1in"})
    raiders = enemy((36, 20), profile={"range": reach})
    game = table(lord, raiders, orders=[CHARGE, "raiders stand-and-shoot"])
    rule = "chariot-destroyed-" + ("before" if reach == 24 else "during")
    assert refused(game, f"spears lose-mount: to {37.5 + gap} 10") == ({rule} if gap > 2 else set())


@pytest.mark.parametrize(
    ("more", "shoots"),
    [({"profile": BOWS | {"type": "skirmishers"}}, True), ({"traits": ["fast-cavalry"]}, False)],
)
def test_skirmishers_stand_and_shoot_behind_them_and_fast_cavalry_do_not(more, shoots):
    raiders = enemy((36, 19), **{"facing": 0, "models": 5, "profile": BOWS} | more)
    assert (
        table(regiment(), raiders, orders=[CHARGE]).check("raiders stand-and-shoot").legal is shoots
    )


@pytest.mark.parametrize("kind", ["very-difficult", "obstacle"])
def test_flight_pays_nothing_for_terrain(kind):
    bad = [ground(kind, 0, 23, 72, 24)]
    game = table(regiment(), enemy((36, 20)), terrain=bad, dice=[3, 4], orders=[CHARGE, FLEE])
    assert game.unit("raiders").pose == pose(36, 27, 0)
