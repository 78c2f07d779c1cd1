"""What players complain of in other games' computers."""

import math
from dataclasses import replace
from itertools import combinations, pairwise

import pytest

import drillbook
from drillbook import kit
from drillbook.computer import make_player
from drillbook.computer.charging import has_room_to_join
from drillbook.computer.journeys import Poses
from tests.tables import block, game_of, rock

FAR_ENEMY = block("orcs", [97, 2], "red", models=1, files=1, move=1)


def mission(*places, turns=12, radius=5):
    objectives = [{"name": f"o{n}", "at": at, "radius": radius} for n, at in enumerate(places)]
    return {"turns": turns, "objectives": objectives}


def play_turn(game, player="computer"):
    """The side to play has its turn, and the other stands still. Returns the orders."""
    side, orders = game.position.side, []
    while game.position.side == side and not game.outcome:
        orders.append(game.suggest(player))
        assert game.play(orders[-1]).legal
    while game.position.side != side and not game.outcome:
        game.play(game.pending.choices[0] if game.pending and not game.pending.optional else "end")
    return [order for order in orders if order != "next"]


def turns_to_hold(game, player="computer", most=10):
    for turn in range(1, most + 1):
        play_turn(game, player)
        if game.position.mission.objectives[0].holder(game.position.units) == "blue":
            return turn
    return math.inf


def warhammer(*units, **more):
    return drillbook.load({"system": "warhammer-6", "units": list(units), **more})


def regiment(name, at, side="blue", facing=0, move=4, models=20):
    return block(name, at, side, facing, models, files=5, base="1x1", move=move)


@pytest.mark.parametrize("player", ["computer", "straight"])
def test_it_goes_round_a_wall(player):
    wall = rock("wall", [45, 40], "60x2")
    game = game_of(block("foot", [50, 30]), FAR_ENEMY, terrain=[wall], mission=mission([50, 55]))
    # Round the near end is some 27 + 27, which is three marches. Turning costs as much again.
    assert turns_to_hold(game, player) <= 6


def test_it_backs_out_of_a_pocket():
    pocket = [
        rock("end", [50, 50], "24x2"),
        rock("w", [39, 41], "2x20"),
        rock("e", [61, 41], "2x20"),
    ]
    game = game_of(block("foot", [50, 45]), FAR_ENEMY, terrain=pocket, mission=mission([50, 65]))
    assert turns_to_hold(game) <= 8


def test_it_takes_the_gap_that_it_fits_and_not_the_nearer_one():
    # The block is 4 wide. There is a gap of 3 straight ahead, and one of 9 at x = 75.
    walls = [
        rock("a", [24.25, 40], "48.5x2"),
        rock("b", [61, 40], "19x2"),
        rock("c", [89.75, 40], "20.5x2"),
    ]
    game = game_of(block("foot", [50, 25]), FAR_ENEMY, terrain=walls, mission=mission([50, 55]))
    assert turns_to_hold(game) <= 7


def test_it_crosses_by_the_bridge():
    class Bridged(drillbook.installed("small-table")):
        terrain = {"bridge": drillbook.TerrainKind("Over the river.", bridges=True)}
        going = {}

    bridge = {"name": "bridge", "kind": "bridge", "at": [25, 40], "size": "8x8"}
    terrain = [rock("river", [50, 40], "100x6"), bridge]
    units = block("foot", [50, 20]), FAR_ENEMY
    game = game_of(*units, system=Bridged, terrain=terrain, mission=mission([50, 60]))
    assert turns_to_hold(game) <= 7


def test_loose_models_go_round_a_wall_too():
    squad = {"models": 3, "profile": {"mv": 6, "ld": 3, "ev": 4}}
    units = [
        {**squad, "name": "us", "side": "blue", "at": [36, 14]},
        {**squad, "name": "them", "side": "red", "at": [68, 44]},
    ]
    terrain = [rock("wall", [34, 20], "24x1")]
    game = drillbook.load(
        {
            "system": "warstrike",
            "units": units,
            "terrain": terrain,
            "mission": mission([36, 30], radius=3),
        }
    )
    assert turns_to_hold(game) <= 3


def test_it_spreads_over_the_objectives_and_does_not_huddle():
    units = [block(f"u{n}", [42 + 8 * n, 10]) for n in range(3)]
    game = game_of(*units, FAR_ENEMY, mission=mission([20, 50], [50, 50], [80, 50], turns=5))
    while not game.outcome:
        play_turn(game)
    assert game.outcome.score["blue"] == 3


def test_it_does_not_dither_between_two_goals_or_shuffle_once_there():
    game = game_of(block("foot", [50, 10], move=6), FAR_ENEMY, mission=mission([30, 50], [70, 50]))
    orders, places = [], []
    for _ in range(9):
        orders.append(play_turn(game))
        places.append(game.unit("foot").pose.at)
    assert len({order.reason.split(",")[0].split()[-1] for turn in orders for order in turn}) == 1
    goal = min(((30, 50), (70, 50)), key=lambda at: math.dist(at, places[-1]))
    assert all(b <= a + 0.5 for a, b in pairwise(math.dist(at, goal) for at in places))
    assert orders[-2:] == [[], []]


def test_its_units_take_a_defile_in_turn_and_do_not_jam():
    walls = [rock("w", [23, 40], "46x6"), rock("e", [77, 40], "46x6")]
    units = [block(f"u{n}", [38 + 8 * n, 25]) for n in range(4)]
    game = game_of(*units, FAR_ENEMY, terrain=walls, mission=mission([50, 70], radius=12))
    for _ in range(7):
        play_turn(game)
    ours = [unit for unit in game.position.units if unit.side == "blue"]
    assert all(kit.within(unit, game.position.mission.objectives[0], 0) for unit in ours)
    assert all(kit.gap(a, b) > 0.1 for a, b in combinations(ours, 2))


@pytest.mark.parametrize("facing", [0, 90, 180])
def test_it_does_not_leave_its_rear_or_flank_to_a_charge(facing):
    # The objective lies behind it, and the riders have 16 in of charge from 9 in away.
    riders = regiment("riders", [36, 36], "red", 180, move=8)
    game = warhammer(regiment("foot", [36, 23], facing=facing), riders, mission=mission([36, 10]))
    play_turn(game)
    charge = game.ask("riders", "foot")
    assert not charge.charge.possible or charge.side == "front"


def test_riders_wait_outside_the_range_of_foot_and_then_charge_it():
    game = warhammer(
        regiment("riders", [36, 8], move=8, models=20), regiment("foot", [36, 36], "red", 180)
    )
    play_turn(game)
    assert 8 < kit.gap(game.unit("riders"), game.unit("foot")) <= 16
    assert play_turn(game)[0] == "riders charge foot"


def test_of_two_targets_it_charges_the_flank():
    enemies = regiment("facing", [30, 30], "red", 180), regiment("sideways", [42, 30], "red", 90)
    order = warhammer(regiment("riders", [39, 16], move=8), *enemies).suggest()
    assert order == "riders charge sideways"
    assert order.reason == "has a 100% chance to hit sideways in the flank"


def test_a_unit_that_is_not_needed_goes_where_it_wins_the_game():
    # Two hold one objective against nobody, and two enemy models hold the other.
    ours = block("a", [30, 50], facing=90), block("b", [38, 50], facing=90)
    theirs = block("few", [66, 50], "red", models=2, files=2, move=1)
    game = game_of(*ours, theirs, mission=mission([34, 50], [62, 50], turns=2, radius=8))
    while not game.outcome:
        play_turn(game)
    assert game.outcome.score["blue"] == 2


def test_a_wide_block_goes_deep_into_an_objective_so_that_another_fits():
    units = [
        block(name, [50, y], models=3, files=3, base="4x2") for name, y in (("a", 30), ("b", 24))
    ]
    zones = {"blue": {"at": [50, 20], "size": [100, 30]}}
    game = game_of(
        *units, FAR_ENEMY, mission=mission([50, 50], turns=3, radius=7) | {"zones": zones}
    )
    while not game.outcome:
        play_turn(game)
    (objective,) = game.position.mission.objectives
    assert game.unit("a").pose.y > 53
    assert all(kit.within(model, objective, 0) for model in game.unit("b").models)


def test_characters_join_units_as_fast_as_they_are_and_a_war_machine_keeps_back():
    def lone(name, type, move=4):
        return {
            "name": name,
            "side": "blue",
            "base": "1x1",
            "profile": {"move": move, "type": type},
        }

    blocks = [regiment(name, None, move=move) for name, move in (("foot", 4), ("riders", 8))]
    units = [{k: v for k, v in each.items() if k not in ("at", "facing")} for each in blocks]
    units += [lone("hero", "character"), lone("knight", "character", 8), lone("gun", "war-machine")]
    zones = {"blue": {"at": [36, 6], "size": [72, 12]}}
    enemy = regiment("orcs", [36, 44], "red", 180)
    game = warhammer(*units, enemy, mission=mission([36, 24], turns=3) | {"zones": zones})
    reasons = {}
    while game.position.side == "blue":
        order = game.suggest()
        reasons.setdefault(game.play(order).unit, []).append(order.reason)
    assert (reasons["hero"], reasons["knight"]) == (["joins foot"], ["joins riders"])
    assert reasons["gun"] == ["keeps out of harm's way"]
    x, y = game.unit("gun").pose.at
    assert y < 1
    assert abs(x - 36) < 12


def test_the_bold_make_a_charge_that_the_cautious_will_not():
    # Half the numbers: 1 for the charge, less 2.
    game = warhammer(regiment("few", [36, 20], models=10), regiment("many", [36, 28], "red", 180))
    assert game.suggest("bold") == "few charge many"
    assert game.suggest("cautious") == "next"


def test_a_handful_do_not_charge_a_horde_in_a_battle_too_large_for_them_to_decide():
    others = [
        regiment(f"{side}-{n}", [6 + 7 * n, y], side, facing)
        for side, y, facing in (("blue", 4, 0), ("red", 44, 180))
        for n in range(8)
    ]
    few, horde = regiment("few", [66, 20], models=5), regiment("horde", [66, 28], "red", 180)
    objectives = mission([12, 24], [30, 24], [48, 24], turns=6)
    game = warhammer(few, horde, *others, table="72x48", mission=objectives)
    assert game.suggest() != "few charge horde"


def test_a_plugin_adds_to_what_it_values():
    class Shy(drillbook.installed("small-table")):
        def computer_values(self, position, unit):
            if position.terrain_within(unit, 0, "rough"):
                yield 3, "takes cover"

    gorse = {"name": "gorse", "kind": "rough", "at": [58, 20], "size": 4}
    table = {"terrain": [gorse], "mission": mission([50, 80])}
    assert (
        game_of(block("foot", [50, 10]), FAR_ENEMY, **table).suggest() == "foot march: forward 20"
    )
    game = game_of(block("foot", [50, 10]), FAR_ENEMY, system=Shy, **table)
    order = game.suggest()
    assert order.reason == "makes for o0, and takes cover"
    assert game.position.terrain_within(game.check(order).end, 0, "rough")


def test_it_takes_over_a_game_in_which_a_unit_is_lapping_round():
    units = [regiment("us", [30, 18]), regiment("them", [30, 22], "red", 180)]
    game = warhammer(*units, regiment("reserve", [10, 10]), mission=mission([10, 30]))
    for order, dice in (("them beaten 1", [1, 1]), ("us lap-round", []), ("end", []), ("end", [])):
        assert game.play(order, dice=dice).legal
    assert any(order.startswith("reserve march") for order in play_turn(game))


@pytest.mark.parametrize(
    ("system", "profile"),
    [("warhammer-6", {"move": 4}), ("ninth-age", {"mobility": 4, "charge": 4})],
)
def test_it_rallies_to_face_the_enemy(system, profile):
    # It has fled south, and the enemy is 12 east and 12 north of it.
    fled = regiment("fled", [30, 12], facing=180) | {"profile": profile, "marks": ["fleeing"]}
    enemy = regiment("orcs", [42, 24], "red", 180) | {"profile": profile}
    game = drillbook.load({"system": system, "units": [fled, enemy]})
    while "rally" not in (order := game.suggest()):
        game.play(order)
    assert game.play(order, dice=[1, 1]).legal
    assert game.unit("fled").pose.facing == pytest.approx(45)


def test_it_does_not_claim_to_keep_clear_of_a_charge_that_can_still_be_made():
    # The objective must be reached this turn, and all of it is within the riders' 16 in.
    riders = regiment("riders", [36, 36], "red", 180, move=8)
    game = warhammer(regiment("foot", [36, 14]), riders, mission=mission([36, 24], turns=1))
    (order,) = play_turn(game)
    assert order.reason.startswith("holds o0")
    assert "keeps clear" not in order.reason


def test_it_gets_into_an_objective_that_a_rock_nearly_fills():
    # The rock's nearest corner leaves no room in the circle, and the middles of its sides do.
    profile = {"profile": {"mobility": 4, "charge": 4}}
    units = [regiment("us", [35.4, 7.5]) | profile, regiment("far", [68, 45], "red", 180) | profile]
    terrain = [{"kind": "impassable", "at": [35.7, 21.3], "size": [8.7, 7.0], "facing": 64}]
    table = {"units": units, "terrain": terrain, "mission": mission([36, 22], turns=5, radius=6)}
    assert turns_to_hold(drillbook.load({"system": "ninth-age", **table}), most=5) <= 4


def platoon(name, side, at, facing=0):
    troops = drillbook.installed("flames-of-war").troops["foot"]
    return {**troops, "name": name, "side": side, "at": at, "facing": facing}


def test_teams_file_onto_an_objective_that_has_no_room_for_their_shape():
    # The enemy's seven stand in the middle. Ours can count only along the rim, 2 in from them.
    units = [platoon("us", "blue", [36, 16]), platoon("them", "red", [36, 24], 180)]
    scenario = {"system": "flames-of-war", "units": units}
    game = drillbook.load(scenario | {"mission": mission([36, 24], turns=1, radius=6)})
    game.play(game.suggest())
    (objective,) = game.position.mission.objectives
    assert all(kit.within(team, objective, 0) for team in game.unit("us").models)


@pytest.mark.parametrize("screened", [True, False])
def test_it_does_not_fear_a_charge_that_would_have_to_go_through_another_unit(screened):
    # Their knights charge 16, and start 20 from our front. A march takes us to 12.
    knights = regiment("knights", [36, 34], "red", 180, move=8)
    screen = regiment("screen", [36 if screened else 66, 29], "red", 180, move=1)
    game = warhammer(
        regiment("foot", [36, 10]), knights, screen, mission=mission([36, 19], turns=4)
    )
    play_turn(game)
    assert (kit.gap(game.unit("foot"), game.unit("knights")) < 16) == screened


@pytest.mark.parametrize("enemy_facing", [160, 200])
def test_a_block_deploys_off_the_flank_of_an_enemy_that_holds_its_objective(enemy_facing):
    foot = drillbook.installed("ninth-age").troops["foot"]
    enemy = {**foot, "name": "them", "side": "red", "at": [36, 24], "facing": enemy_facing}
    zones = {"blue": {"at": [36, 5], "size": "72x10"}, "red": {"at": [36, 34], "size": "72x28"}}
    scenario = {"system": "ninth-age", "units": [{**foot, "name": "us", "side": "blue"}, enemy]}
    game = drillbook.load(scenario | {"mission": mission([36, 24], turns=4) | {"zones": zones}})
    game.play(game.suggest())
    right, ahead = game.unit("them").pose.local(game.unit("us").pose.at)
    assert abs(right) - 2 > ahead


@pytest.mark.parametrize(("files", "chargers"), [(1, 1), (2, 1), (3, 2)])
def test_a_second_unit_joins_a_charge_only_if_the_target_is_wide_enough(files, chargers):
    target = block("them", [36, 24], "red", 180, files, files=files, base="1x1", move=4)
    game = warhammer(regiment("left", [33, 16]), regiment("right", [39, 16]), target)
    game.play("left charge them")
    assert has_room_to_join(game.position, game.unit("right"), game.unit("them")) == (chargers > 1)


@pytest.mark.parametrize(("width", "is_a_wall"), [(12, True), (72, False)])
def test_a_thick_wood_ahead_counts_as_a_wall_unless_there_is_no_way_round(width, is_a_wall):
    wood = {"name": "wood", "kind": "very-difficult", "at": [36, 24], "size": [width, 10]}
    units = regiment("foot", [36, 16.5]), regiment("orcs", [68, 44], "red", move=1)
    position = warhammer(*units, terrain=[wood], mission=mission([36, 40])).position
    computer, unit = make_player("computer"), position.unit("foot")
    journey = computer._journey(position, unit, computer._goal(position, unit))
    here = Poses.of([unit.pose])
    extra = journey.to_go(unit, here) - replace(journey, skirted=()).to_go(unit, here)
    assert (extra[0] > 1) == is_a_wall


def charged_in_the_ninth_age(gap, **ours):
    profile = {"profile": {"mobility": 4, "charge": 4}}
    them = regiment("them", [36, 34 + gap], "red", 180)
    units = [them | profile, regiment("us", [36, 30]) | profile | ours]
    game = drillbook.load({"system": "ninth-age", "table": [72, 60], "units": units})
    assert game.play("them charge us").legal
    return game


def test_a_fleeing_unit_runs_on_from_a_charge_that_would_destroy_it():
    assert charged_in_the_ninth_age(10, marks=["fleeing"]).suggest() == "us flee"
    assert charged_in_the_ninth_age(10).suggest() == "us hold"


def test_its_chance_to_get_away_counts_the_chargers_catching_it():
    # It is safe if 2 + 2D6 is more than 8 + D6, which is so in 35 of 216 rolls.
    position = charged_in_the_ninth_age(2).position
    fighter = make_player("computer")._fighter(position, position.unit("us"))
    assert fighter._chance_to_get_away(kit.Flee.of(position)) == pytest.approx(35 / 216)


def test_it_does_not_shuffle_from_side_to_side_against_an_enemy_that_it_cannot_charge():
    troops = drillbook.installed("small-table").troops["fast"]
    units = [
        {**troops, "name": "us", "side": "blue", "at": [45, 34.9]},
        {**troops, "name": "them", "side": "red", "at": [45, 37], "facing": 180},
    ]
    table = {"units": units, "mission": mission([45, 30], turns=4, radius=7.5)}
    game = drillbook.load({"system": "small-table", **table})
    assert [play_turn(game) for _ in range(4)] == [[]] * 4


def test_it_does_not_go_out_of_its_way_to_threaten_a_lone_hero():
    # The hero is off to the east, and could be charged from 16 in. The objective is due north.
    hero = block("hero", [60, 12], "red", 180, models=1, files=1, base="1x1", move=4)
    riders = regiment("riders", [36, 6], move=8, models=10)
    game = warhammer(riders, hero, mission=mission([36, 42], turns=6))
    play_turn(game)
    assert game.unit("riders").pose[:2] == pytest.approx((36, 22), abs=1)


@pytest.mark.parametrize(("rocks", "front"), [([], 40), ([rock("rock", [36, 40], "9x2")], 42)])
def test_it_marches_back_on_after_a_pursuit_off_the_table(rocks, front):
    # It comes on from y = 48 with a march of 8 or, with a rock at 41, a shorter one of 6.
    units = regiment("spears", [36, 44]), regiment("orcs", [8, 6], "red")
    game = warhammer(*units, terrain=rocks, table="72x48", orders=["end", "spears pursue", "end"])
    play_turn(game)
    assert game.unit("spears").corners[0][1] == pytest.approx(front)


def test_a_winner_takes_a_free_pivot_to_face_the_next_enemy():
    profile = {"profile": {"mobility": 4, "charge": 4}}
    units = [
        regiment("spears", [30, 10]),
        regiment("orcs", [30, 14], "red", 180),
        regiment("trolls", [41, 10], "red", 270),
    ]
    game = drillbook.load({"system": "ninth-age", "units": [each | profile for each in units]})
    game.play("orcs break", dice=[6, 6])
    game.play("spears restrain")
    assert game.play(game.suggest()).legal
    # The trolls are due east, and are now in its front arc.
    assert abs(game.unit("spears").pose.facing - 90) < 45
