"""`rest follow`, in a small game whose every model is measured."""

import math
import random

import pytest

import drillbook
from drillbook import Length, Rulebook, Schema, System, kit
from drillbook.kit.movement import follow

ORIGIN = kit.Pose(0, 0)
RULES = Rulebook()
PACE = RULES.house("pace", "A model walks its Move, or runs twice that.")
WARY = RULES.house("wary", "No model runs within 6 of an enemy.")


class Profile(Schema):
    move: Length


class Move(kit.LooseManoeuvre):
    verb = "move"
    speeds = ("walk", "run")

    def allowance(self, move, walk):
        return PACE.allows(walk.model.profile.move * (2 if walk.speed == "run" else 1))

    def check(self, move):
        yield from super().check(move)
        for walk in move.walks:
            if walk.speed == "run":
                near = move.position.enemies_within(walk.swept, 6, move.unit)
                yield from WARY.keep_clear(walk.swept, near, 6, what=f"{walk.model.name} runs")


class Drive(Move):
    verb = "drive"
    faces_travel = True


class Ramble(System):
    id = "ramble"
    name = "Ramble"
    base = "1in"
    Profile = Profile
    rules = RULES
    manoeuvres = (Move(), Drive())

    def ranked(self, profile):
        return False


def game(rest, rocks=(), foe=(70, 46), base="1in", frame=ORIGIN, table="72x48", slow=None):
    def at(point):
        return list(frame.point(*point))

    models = [{"name": "chief", "at": at((20, 10)), "role": "leader"}]
    models += [{"name": name, "at": at(point)} for name, point in rest.items()]
    for model in models:
        if model["name"] == slow:
            model["profile"] = {"move": 2}
    common = {"profile": {"move": 6}, "facing": frame.facing}
    scenario = {
        "format": 1,
        "system": "ramble",
        "table": table,
        "terrain": [
            {"kind": "impassable", "at": at(point), "size": size, "facing": frame.facing}
            for point, size in rocks
        ],
        "units": [
            {"name": "band", "side": "blue", "base": base, "models": models, **common},
            {"name": "foe", "side": "red", "models": [{"at": at(foe)}], **common},
        ],
    }
    return drillbook.load(scenario, system=Ramble)


def ends(ruling):
    assert ruling.legal, str(ruling)
    return {model.name: model.pose.at for model in ruling.end.models}


@pytest.fixture
def rulings(monkeypatch):
    asked, judge = [], follow.judge
    monkeypatch.setattr(follow, "judge", lambda *given: asked.append(given) or judge(*given))
    return asked


def test_on_open_ground_the_shape_is_kept_for_one_ruling(rulings):
    ruling = game({"a": (22, 10), "b": (20, 12)}).check("band move: chief to 20 12, rest follow")
    assert ruling.explicit == "band move: chief to 20 12, b to 20 14, a to 22 12"
    assert len(rulings) == 1


def test_the_rest_take_the_leaders_speed_and_bends():
    order = "band move: chief run via 20 16 to 24 16, rest follow"
    assert game({"a": (22, 9)}).check(order).explicit.endswith("a run via 22 15 to 26 15")


@pytest.mark.parametrize(("y", "place"), [(12, "19 10"), (16, "22 15")])
def test_the_formation_turns_with_its_leader_if_every_model_can_get_there(y, place):
    # b stands 2 to his left, so would end 2 north of him: 4.5 away, or else 8.2.
    played = game({"a": (22, 9), "b": (18, 10)})
    ruling = played.check(f"band move: chief to 20 {y} facing 90, rest follow")
    assert f"a to {place} facing 90" in ruling.explicit


def test_named_models_are_left_as_ordered():
    order = "band move: chief to 20 14, rest follow, a to 25 10"
    found = ends(game({"a": (22, 10), "b": (18, 10)}).check(order))
    assert found == {"chief": (20, 14), "a": (25, 10), "b": (18, 14)}


def test_rounding_never_takes_a_follower_over_a_limit_that_the_leader_just_meets(rulings):
    x, y = kit.Pose(20, 10, 37).point(ahead=6)
    played = game({"a": (22.00004, 10.00006), "b": (17.33336, 9.11116)})
    assert played.check(f"band move: chief to {x:.7f} {y:.7f}, rest follow").legal
    assert len(rulings) == 1


def test_a_follower_goes_round_a_rock_to_its_place():
    ruling = game({"a": (24, 10)}, [((24.2, 12.5), 1)]).check(
        "band move: chief to 20 15, rest follow"
    )
    assert ends(ruling)["a"] == (24, 15)
    assert 1 <= ruling.explicit.count("via") <= 2


def test_a_follower_whose_place_is_taken_stands_near_it():
    ruling = game({"a": (24, 10)}, [((24, 14), 1)]).check("band move: chief to 20 14, rest follow")
    assert 1 <= math.dist(ends(ruling)["a"], (24, 14)) < 1.5


def test_a_follower_stays_on_the_table():
    ruling = game({"a": (24, 7)}).check("band move: chief to 20 4, rest follow")
    assert ends(ruling)["a"] == (24, 1)
    ruling = game({"a": (24, 7)}).check("band move: chief run to 20 3, rest follow")
    assert 0.5 <= ends(ruling)["a"][1] < 1.2


def test_a_slow_follower_goes_as_far_as_it_can(rulings):
    ruling = game({"a": (22, 10)}, slow="a").check("band move: chief to 20 16, rest follow")
    assert ends(ruling)["a"] == pytest.approx((22, 12), abs=0.001)
    assert len(rulings) == 1


def test_a_follower_that_may_not_run_walks():
    ruling = game({"a": (26, 10)}, foe=(30, 10)).check("band move: chief run to 20 18, rest follow")
    assert ends(ruling)["a"] == pytest.approx((26, 16), abs=0.001)


def test_a_walled_in_follower_is_left_inside():
    walls = [((26, 12), "5x1"), ((26, 8), "5x1"), ((24, 10), "1x5"), ((28, 10), "1x5")]
    ruling = game({"a": (26, 10)}, walls).check("band move: chief to 20 16, rest follow")
    assert ends(ruling)["a"][1] <= 11.01


def test_an_illegal_lead_is_refused_for_itself_without_a_search(rulings):
    rest = {f"m{n}": (22 + 2 * n, 10) for n in range(8)}
    ruling = game(rest, [((26, 14), 3)]).check("band move: chief to 20 16.5, rest follow")
    assert [breach.rule.id for breach in ruling.breaches] == ["pace"]
    assert len(rulings) <= 3


def test_a_forced_lead_still_has_its_followers_placed_legally():
    played = game({"a": (24, 10)}, [((24, 16), 2)])
    ruling = played.check("force band move: chief to 20 16.5, rest follow")
    assert [breach.rule.id for breach in ruling.breaches] == ["pace"]
    assert ends(ruling)["a"][1] > 13


def test_with_nobody_moving_the_order_stands():
    assert ends(game({"a": (22, 10)}).check("band move: rest follow"))["a"] == (22, 10)


@pytest.mark.parametrize(("verb", "base"), [("move", "1in"), ("move", "1x1.2"), ("drive", "1x1.2")])
@pytest.mark.parametrize("seed", range(6))
def test_places_are_legal_and_move_with_the_table(seed, verb, base):
    rng = random.Random(seed)
    rest = {f"m{n}": (16.1 + 2 * n + rng.random() / 4, 7.5 + rng.random() / 4) for n in range(5)}
    rocks = [((x + rng.random(), 11 + 2 * rng.random()), "1.5x1") for x in (16, 23)]
    found = []
    for frame in (kit.Pose(30, 30), kit.Pose(41.3, 57.9, 71)):
        played = game(rest, rocks, (30, 20), base, frame, "120x120")
        x, y = frame.point(20.1, 15.5)
        ruling = played.check(f"band {verb}: chief to {x:.7f} {y:.7f}, rest follow")
        assert played.check(ruling.explicit).legal
        found.append([value for at in ends(ruling).values() for value in frame.local(at)])
    assert found[0] == pytest.approx(found[1], abs=0.002)
    assert min(found[0][1::2]) > 9


def test_a_follower_that_starts_too_near_to_run_is_not_searched_for_at_length(rulings):
    assert (
        game({"a": (26, 10)}, foe=(30, 10))
        .check("band move: chief run to 20 18, rest follow")
        .legal
    )
    assert len(rulings) <= 8


def test_a_follower_whose_place_is_deep_in_rock_keeps_up_with_the_leader():
    ruling = game({"a": (22, 10)}, [((27.5, 16.5), "13x11")]).check(
        "band move: chief to 20 15, rest follow"
    )
    assert math.dist(ends(ruling)["a"], (20, 15)) <= 2
