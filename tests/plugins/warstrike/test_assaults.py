import math

import pytest

from drillbook import kit
from drillbook.model.system import system_of
from tests.plugins.warstrike.tables import ALONE, SQUAD, broken, marked, piece, played, table, unit

PAIR = {"sarge": (20, 10), "a": (22, 10)}
ASSAULT = "squad assault foe"


def refused(game, order=ASSAULT):
    return {breach.rule.id for breach in game.check(order).breaches}


def test_a_leader_in_contact_has_assaulted_and_one_just_short_is_too_close():
    game = table(ALONE, [(20, 16)])
    assert broken(game, "sarge to 20 14.98") == {"keep-away"}
    assert "overlap" in broken(game, "sarge to 20 15.02")
    played(game, "squad move: sarge to 20 14.99")
    assert game.unit("squad").marks == game.unit("foe").marks == {"engaged"}


def test_only_the_leader_can_start_an_assault():
    assert broken(table(PAIR, [(22, 16)]), "a to 22 15") == {"keep-away"}


def test_followers_may_then_engage_any_enemy():
    game = table(PAIR, [(20, 16)], others=[unit("more", {"m": (25, 16)}, "red")])
    played(game, "squad move: sarge to 20 15, a to 25 15")
    assert game.unit("more").marks == {"engaged"}


def test_a_follower_ends_within_a_quarter_of_the_closest_place():
    game = table(PAIR, [(20, 16)])
    assert broken(game, "sarge to 20 15, a to 21.25 16") == set()
    assert broken(game, "sarge to 20 15, a to 21.26 16") == {"must-close"}
    assert broken(game, "sarge to 20 15") == {"must-close"}


def test_with_no_room_in_contact_a_follower_queues_behind():
    # In a dead end one base wide, the best place is behind the leader: 1 from the enemy.
    walls = [piece("impassable", (x, 15), "1x6") for x in (18.98, 21.02)]
    game = table(PAIR, [(20, 16)], [*walls, piece("impassable", (20, 17.5), "1.04x2")])
    assert broken(game, "sarge to 20 15, a to 20 13.76") == set()
    assert broken(game, "sarge to 20 15, a to 20 13.73") == {"must-close"}


def test_a_straggler_need_not_close():
    assert broken(table(PAIR | {"a": (27.1, 10)}, [(20, 16)]), "sarge to 20 15") == set()


def test_the_place_that_a_refusal_suggests_is_legal():
    game = table(PAIR, [(20, 16)])
    (breach,) = game.check("squad move: sarge to 20 15").breaches
    assert broken(game, f"sarge to 20 15, a to {breach.message.rpartition(' at ')[2]}") == set()


@pytest.mark.parametrize("order", [ASSAULT, "squad move: sarge to 20 15, rest follow"])
def test_five_fit_round_one_enemy_and_the_others_crowd_behind(order):
    squad = ALONE | {f"m{n}": (16 + 1.1 * n, 8.5) for n in range(8)}
    game = table(squad, [(20, 16)])
    assert played(game, order).spent == pytest.approx(5)
    gaps = sorted(kit.gap(model, game.unit("foe")) for model in game.unit("squad").models)
    assert gaps[4] <= 0.01
    assert gaps[-1] <= math.sqrt(3) - 1 + 0.02


def test_an_assault_reaches_as_far_as_an_advance_and_contacts_tolerance():
    assert refused(table(foe=[(20, 17)])) == set()
    assert refused(table(foe=[(20, 17.009)])) == set()
    assert refused(table(foe=[(20, 17.02)])) == {"assault", "advance"}


def test_the_leader_takes_the_shortest_way_round():
    # Two tangents and an arc round a circle of radius 1.5, less the last inch to the centre.
    length = 2 * math.sqrt(3**2 - 1.5**2) + 1.5 * math.pi / 3 - 1
    rock = [piece("impassable", (20, 13), 2)]
    assert refused(table(foe=[(20, 16)], terrain=rock, mv=length + 0.005)) == set()
    assert refused(table(foe=[(20, 16)], terrain=rock, mv=length - 0.02)) == {"advance"}


def test_the_leader_goes_round_a_wood_that_would_slow_him():
    assert refused(table(foe=[(20, 16)], terrain=[piece("wood", (20, 13), 2)])) == set()
    assert "advance" in refused(table(foe=[(20, 16)], terrain=[piece("wood", (20, 13), "12x2")]))


def test_the_leader_keeps_to_a_road_that_speeds_him():
    road = {"kind": "road", "line": [[20, 8], [20, 14], [30, 14]], "width": 1}
    assert refused(table(foe=[(26, 14)], terrain=[road])) == set()


def test_the_leader_ends_out_of_danger_if_he_can():
    game = table(foe=[(20, 15)], terrain=[piece("dangerous", (20, 14), "0.5x0.5")])
    played(game, ASSAULT)
    assert game.unit("squad").size == 3


def test_a_leader_who_dies_as_he_arrives_engages_nobody():
    game = table(ALONE, [(20, 15)], [piece("dangerous", (20, 14), 6)])
    played(game, ASSAULT, "next")
    assert not game.unit("foe").marks
    assert not marked(game, "foe", "defensive-fire")


def test_a_swarm_is_led_in_by_whichever_model_can_reach():
    game = table(SQUAD | {"c": (24, 13)}, [(24, 20)], traits=["swarm"])
    assert played(game, ASSAULT).explicit.startswith("squad move: c to 24 19")


def test_an_assault_needs_an_enemy_and_a_way_in():
    assert refused(table(foe=[(20, 15)]), "squad assault squad") == {"assault"}
    assert refused(table(foe=[(20, 15)], terrain=[piece("impassable", (36, 13), "72x1")]))


def test_a_leader_already_in_contact_brings_the_rest_in():
    game = table(foe=[(20, 11)])
    assert played(game, ASSAULT).spent == 0
    assert all(kit.within(model, game.unit("foe"), 0.01) for model in game.unit("squad").models)


def test_the_threat_is_the_ground_that_the_leader_can_touch():
    game = table(terrain=[piece("wood", (24, 10), "2x20"), piece("impassable", (17, 14), "4x1")])
    assault = next(each for each in system_of(game.position).manoeuvres if each.charges)
    ((chance, ground),) = assault.threat(game.position, game.unit("squad"))
    points = [(20, 3.6), (23.4, 10), (19, 15.5), (20, 3.4), (23.7, 10), (16.5, 15)]
    found = [kit.within(kit.Shape.circle(point), ground, 0) for point in points]
    assert (chance, found) == (1, [True] * 3 + [False] * 3)


def test_enemies_within_twelve_of_an_assaulting_unit_may_fire():
    more = unit("more", {"near": (20, 28), "far": (33.001, 15)}, "red")
    game = table(ALONE, [(20, 16)], others=[more, unit("idle", {"i": (35, 10)})])
    played(game, ASSAULT)
    assert not marked(game, "more", "defensive-fire")
    played(game, "next")
    assert marked(game, "more", "defensive-fire") == {"near"}
    assert marked(game, "foe", "defensive-fire") == {"f0"}
    assert not marked(game, "idle", "defensive-fire")


def test_an_old_engagement_draws_no_defensive_fire():
    game = table(ALONE, [(20, 11)])
    played(game, "next")
    assert not marked(game, "foe", "defensive-fire")
    assert marked(game, "foe", "fights") == {"f0"}


@pytest.mark.parametrize(("reach", "fighters"), [(2, {"f0", "f1"}), (3, {"f0", "f1", "f2"})])
def test_models_near_a_friend_in_contact_fight_and_those_within_six_fire(reach, fighters):
    foe = [(20, 16), (23, 16), (16.999, 16), (20, 23), (27.001, 16)]
    game = table(ALONE, foe, options={"fight-range": reach})
    played(game, ASSAULT, "next")
    assert marked(game, "foe", "fights") == fighters
    assert marked(game, "foe", "assault-weapons") == {"f2", "f3"} - fighters


def test_casualties_in_the_assault_phase_change_who_fights():
    game = table(ALONE, [(20, 16), (23, 16)])
    played(game, ASSAULT, "next", "foe lose f0")
    assert not marked(game, "foe", "fights")
    assert "engaged" not in game.unit("squad").marks


def test_a_leader_named_twice_is_refused_though_he_first_reached_the_enemy():
    game = table(foe=[(20, 16)])
    assert broken(game, "sarge to 20 15, sarge to 20 5, rest follow") == {"one-move"}


def test_a_double_into_contact_breaks_only_the_rule_on_doubling():
    assert broken(table(ALONE, foe=[(20, 18)]), "sarge double to 20 17") == {"double-near-enemy"}


def test_a_leaderless_unit_is_told_only_that_when_it_assaults():
    game = table()
    played(game, "squad lose sarge")
    assert [breach.rule.id for breach in game.check(ASSAULT).breaches] == ["leaderless"]
