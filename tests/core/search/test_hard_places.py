"""Places at the very edge of what the judge allows, or that few orders lead to."""

import numpy as np
import pytest
import shapely

import drillbook
from drillbook import kit
from drillbook.search.blocks.coverage import Coverage
from tests.core.kit.declared_games import RULE, declared, other, piece, table
from tests.core.kit.loose_games import AWAY, FAR, SIX, game_with, move_with, scenario, system_with

FOOT = {"base": "20x20mm", "models": 18, "files": 5, "profile": {"move": 4}}
MONSTER = {"base": "50x75mm", "profile": {"move": 6, "type": "monster"}}


def game_of(system, unit, facing, *terrain):
    unit = {**unit, "name": "u", "side": "blue", "at": [40, 40], "facing": facing}
    keys = ("kind", "at", "size", "facing")
    terrain = [dict(zip(keys, each, strict=True)) for each in terrain]
    return drillbook.load({"system": system, "table": "80x80", "units": [unit], "terrain": terrain})


def test_a_block_in_slow_ground_is_not_sent_to_graze_its_way_out():
    game = game_of("warhammer-6", FOOT, 280, ("difficult", [40.02, 43.01], "1.9x1.3", 93))
    plan = game.plan("u", game.check("u move: forward 1.88").end.anchor.at)
    assert plan.spent <= 2 * 1.88 + 0.02


def test_a_place_that_takes_the_whole_move_to_pass_a_rock_has_a_plan():
    game = game_of("warhammer-6", MONSTER, 211, ("impassable", [33.22, 30.13], "2.3x0.9", 88))
    witness = game.check("u march: forward 9.06, pivot left 20, forward 2.94")
    assert witness.legal
    assert game.plan("u", witness.end.anchor.at)


@pytest.mark.parametrize("place", [(39.64, 37.21), (39.68, 37.39)])
def test_a_block_that_starts_just_inside_a_rock_may_still_pivot_past_its_corner(place):
    horse = {"models": 2, "files": 2, "profile": {"move": 9}}
    game = game_of("small-table", horse, 234, ("impassable", [41.74, 42.91], "1.5x4.0", 28))
    assert game.plan("u", place)


def test_a_tank_is_not_shown_in_a_wedge_that_it_can_only_nose_into():
    speeds = {"tactical": 10, "terrain-dash": 12, "country-dash": 18, "road-dash": 20}
    tank = {"base": "30x60mm", "models": 1, "profile": {"type": "tank", **speeds}}
    rocks = [([36.93, 37.35], "2.4x3.0", 139), ([35.82, 41.95], "4.5x0.9", 109)]
    game = game_of("flames-of-war", tank, 320, *(("impassable", *each) for each in rocks))
    for place, fits in (((35, 39.13), False), ((34.6, 39.1), True)):
        assert bool(game.plan("u", place)) == fits
        assert game.reach("u")[0].area.contains(shapely.Point(place)) == fits


@pytest.mark.parametrize(
    "steps",
    [
        "turn about, wheel left 9.3, turn left, wheel left 22.9",
        "wheel right 7.5, wheel left 5.7, turn about, forward 0.45, turn left",
        "wheel right 7.7, turn right, forward 0.73, turn left",
        "turn right, forward 0.63, turn about, wheel left 2.8, forward 0.56",
    ],
)
def test_a_facing_that_takes_two_turns_and_a_wheel_has_a_plan_as_cheap(steps):
    game = game_of("warhammer-6", FOOT, 0)
    witness = game.check(f"u move: {steps}")
    plan = game.plan("u", witness.end.anchor.at, witness.end.anchor.facing)
    assert witness.legal
    assert plan
    assert plan.spent <= witness.spent + 0.1


@pytest.mark.parametrize("facing", range(0, 90, 15))
def test_the_narrow_end_of_a_crack_in_the_reach_is_not_shaded(facing):
    # The crack opens from 0 0, and its sides are 0.1 from its middle at 0.4 along it.
    x, y = np.mgrid[-3:3:0.02, -3:3:0.02].reshape(2, -1)
    east, north = kit.Pose(0, 0, facing).point(ahead=1)
    legal = abs(x * north - y * east) > (x * east + y * north) / 4
    coverage = Coverage(span=5, cell=0.1)
    coverage.add(x[legal], y[legal], np.zeros(legal.sum(), int), np.zeros(legal.sum()))
    middle = shapely.LineString([(-east, -north), (2 * east, 2 * north)])
    assert (coverage.outline((0, 0), 0.005, tips=3) & middle).length == pytest.approx(1, abs=0.2)


@pytest.mark.parametrize(("woods", "north"), [([], 34), ([piece("wood", 30, 30, "9x30")], 38)])
def test_a_cheap_rate_lengthens_a_reach_only_where_that_ground_is(woods, north):
    system = declared(kit.TerrainCost("wood", times=0.5), steps=(kit.FORWARD,), limit=4)
    (reach,) = table(system, *woods).reach("a")
    assert reach.area.bounds[3] == pytest.approx(north, abs=0.1)


def test_the_reach_of_one_wheel_keeps_the_places_where_its_two_arcs_meet():
    system = declared(kit.StepLimit(RULE, kit.WHEEL, times=1), steps=(kit.WHEEL,), limit=6)
    game = table(system, base="3x2in")
    (reach,) = game.reach("a")
    ends = (game.check(f"a move: wheel left {n}").end.pose.at for n in range(1, 114))
    assert max(reach.area.distance(shapely.Point(end)) for end in ends) < 0.1


@pytest.mark.parametrize("x", [31.3, 31.5])
def test_an_oval_can_leave_a_friend_that_is_inside_the_rectangle_round_it(x):
    friend = other("blue", x, 28.1) | {"base": "1x1in"}
    game = table(declared(), friend, base="2x4in oval")
    assert game.reach("a")[0].area.distance(shapely.Point(30, 39)) < 0.1
    assert game.plan("a", (30, 39)).spent == pytest.approx(9)


def beside_squares(at, **keys):
    """A loose model at 10 10, who keeps 1 from some enemies on square bases."""
    data = scenario()
    data["units"][0]["models"][0]["at"] = [10, 10]
    data["units"].append({"name": "foe", "side": "red", "at": at, "base": "1x1in", **keys})
    move = move_with(SIX, kit.KeepClear(AWAY, "enemies", by=1))
    return drillbook.load(data, system=system_with(move))


@pytest.mark.parametrize("gap", [0, 0.6, 1, 1.01])
def test_a_model_as_near_as_it_may_be_to_a_straight_edge_can_go_round_it(gap):
    game = beside_squares([10, 11 + gap])
    witness = game.check("u move: m1 via 12.1 10 to 12.1 13.5")
    assert witness.legal
    assert game.reach("u")[0].area.contains(shapely.Point(12.1, 13.5))
    assert game.plan("u", (12.1, 13.5)).spent <= witness.spent


@pytest.mark.parametrize("along", [n / 10 for n in range(8)])
def test_a_model_in_contact_with_a_row_of_squares_can_walk_away(along):
    row = kit.Pose(10, 10, 37).point(along, 1)
    (reach,) = beside_squares(list(row), facing=37, models=3).reach("u")
    assert reach.area.is_valid
    assert reach.area.contains(shapely.Point(kit.Pose(10, 10, 37).point(ahead=-5.9)))


@pytest.mark.parametrize(("cost", "north"), [({"toll": 1}, 25), ({"times": 0.5}, 32)])
def test_a_model_that_starts_on_ground_with_a_price_has_a_reach(cost, north):
    game = game_with(
        move_with(SIX, kit.TerrainCost("road", **cost)), [piece("road", 30, 20, "30x30")]
    )
    (reach,) = game.reach("u")
    assert (reach.exact, reach.area.bounds[3]) == (False, pytest.approx(north, abs=0.3))


def test_the_ground_between_the_two_arcs_of_one_wheel_is_not_shaded():
    system = declared(kit.StepLimit(RULE, kit.WHEEL, times=1), steps=(kit.WHEEL,), limit=6)
    (reach,) = table(system, base="1x1in").reach("a")
    # Each arc has a radius of 0.71, about a front corner, so they pass 0.21 either side of here.
    assert reach.area.distance(shapely.Point(30, 30.5)) == pytest.approx(0.5**0.5 - 0.5, abs=0.02)


@pytest.mark.parametrize("base", ["1in", "1x2in", "1x2in oval"])
@pytest.mark.parametrize("clipped", [0.003, 0.006, 0.009])
def test_a_model_that_only_just_clips_a_rock_can_walk_away(base, clipped):
    data = scenario([piece("impassable", 31.5 - clipped, 20)])
    data["units"][0]["base"] = base
    game = drillbook.load(data, system=system_with(move_with(SIX)))
    assert game.reach("u")[0].area.contains(shapely.Point(24.1, 20))
    assert game.plan("u", (32, 22.5))


@pytest.mark.parametrize("degrees", range(0, 180, 20))
def test_an_oval_has_a_plan_round_a_gap_that_it_must_keep(degrees):
    data = scenario(foe=(30, 23))
    data["units"][0] |= {"base": "1x2in oval", "facing": degrees}
    move = move_with(kit.Speed(FAR.allows(10)), kit.KeepClear(AWAY, "enemies", by=1))
    assert drillbook.load(data, system=system_with(move)).plan("u", (30.1, 26))


@pytest.mark.parametrize("north", [0.01, 0.02, 0.03])
def test_a_model_at_the_edge_of_a_gap_has_a_plan_to_just_inside_the_tangent(north):
    move = move_with(SIX, kit.KeepClear(AWAY, "enemies", by=1))
    assert game_with(move, foe=(30, 22)).plan("u", (35, 20 + north))


@pytest.mark.parametrize(("rocks", "exact"), [([], True), ([piece("impassable", 30, 17)], False)])
def test_an_oblong_of_which_only_the_front_counts_is_approximate_near_things(rocks, exact):
    data = scenario(rocks)
    data["units"][0]["base"] = "1x2in"
    game = drillbook.load(data, system=system_with(move_with(SIX, kit.Footprint(front=True))))
    assert game.reach("u")[0].exact == exact


@pytest.mark.parametrize(("gap", "exact"), [(0, True), (1, False)])
def test_a_gap_that_is_lifted_only_by_going_in_makes_a_reach_approximate(gap, exact):
    wading = kit.Speed(FAR.allows(3), through="wood", lifts=AWAY)
    move = move_with(SIX, wading, kit.KeepClear(AWAY, "wood", by=gap))
    assert game_with(move, [piece("wood", 30, 23.5)]).reach("u")[0].exact == exact


def slide_to(unit, step):
    return kit.Slide(*np.subtract(step.points[0], unit.pose.at).tolist())


def test_a_lifted_block_with_an_incomplete_rank_is_approximate_beside_something():
    to = drillbook.Form("to X Y", slide_to, once=True)
    system = declared(kit.StepTerms(to, cost="travel", sweeps="nothing"), steps=(to,), limit=3)
    system.rectangular = False
    game = table(system, piece("impassable", 30, 34, "40x4"), base="1x1in", models=4, files=3)
    assert not game.reach("a")[0].exact


def test_a_short_move_to_a_place_with_no_allowance_has_a_reach():
    to = drillbook.Form("to X Y [facing D]", slide_to)
    terms = kit.StepTerms(to, cost=0, sweeps="nothing"), kit.EndLimit(RULE, 1, "models")
    (reach,) = table(declared(*terms, steps=(to,), allowance=lambda *_: None)).reach("a")
    assert reach.area.area == pytest.approx(np.pi, rel=0.2)


def test_a_lifted_block_is_not_shown_beyond_what_binds_all_of_it_on_the_way():
    to = drillbook.Form("to X Y", slide_to, once=True)
    lifted = kit.StepTerms(to, cost="travel", sweeps="nothing")
    system = declared(lifted, kit.KeepClear(RULE, "wood", whole=True), steps=(to,), limit=8)
    (reach,) = table(system, piece("wood", 30, 33, "40x0.5")).reach("a")
    assert reach.area.bounds[3] < 32


def oblong_among(*terrain, facing=0, base="1x2in", move=None):
    data = scenario(terrain)
    data["units"][0] |= {"base": base, "facing": facing}
    return drillbook.load(data, system=system_with(move or move_with(SIX)))


@pytest.mark.parametrize("facing", [0, 41, 222, 260])
def test_a_lane_as_wide_as_the_base_is_followed_and_is_not_called_exact(facing):
    start = kit.Pose(30, 20, facing)
    walls = (piece("impassable", *start.point(x), "2x20", facing=facing) for x in (-1.5, 1.5))
    (reach,) = oblong_among(*walls, facing=facing).reach("u")
    assert reach.area.distance(shapely.Point(start.point(ahead=5.9))) < 0.1
    assert not reach.exact


@pytest.mark.parametrize(("front", "allowed"), [(False, 3), (True, 6)])
def test_a_tail_in_a_wood_slows_an_oblong_unless_only_its_front_counts(front, allowed):
    terms = (SIX, kit.Speed(FAR.allows(3), through="wood"), kit.Footprint(front=front))
    move = move_with(*terms, faces_travel=True)
    game = oblong_among(piece("wood", 30, 18.3, "4x2"), move=move)
    assert game.check("u move: m1 to 33 20").allowed == allowed
    (reach,) = game.reach("u")
    assert (reach.exact, reach.area.bounds[3]) == (not front, pytest.approx(23, abs=0.1))


@pytest.mark.parametrize("bearing", range(90, 130, 4))
def test_a_model_in_the_angle_of_a_wall_and_a_round_base_can_go_round_the_base(bearing):
    foe = kit.Pose(*kit.Pose(30, 20, bearing).point(ahead=1), bearing)
    game = game_with(move_with(SIX), [piece("impassable", 25, 21, "10.6x1")], foe=foe.at)
    behind = foe.point(right=1.1, ahead=1.5)
    assert game.reach("u")[0].area.contains(shapely.Point(behind))


@pytest.mark.parametrize(("gap", "passes"), [(0.4, False), (0.6, True)])
def test_only_the_body_need_fit_between_a_wall_and_the_edge(gap, passes):
    data = scenario([piece("impassable", 30 + gap, 22, "60x0.5")])
    data["units"][0]["models"][0] |= {"at": [1, 20], "body": "0.5in"}
    game = drillbook.load(data, system=system_with(move_with(SIX, kit.Footprint(body=True))))
    assert game.check(f"u move: m1 via {gap / 2} 21 via {gap / 2} 23 to 1 24").legal == passes
    assert game.reach("u")[0].area.contains(shapely.Point(1, 24)) == passes


@pytest.mark.parametrize("lane", ["2x3in", "2x20in"])
def test_an_oblong_at_its_gap_from_enemies_on_both_sides_can_go_straight_on(lane):
    data = scenario()
    data["units"][0] |= {"base": "1x2in"}
    data["units"] += [other("red", x, 20) | {"name": f"at{x}", "base": lane} for x in (27.5, 32.5)]
    move = move_with(SIX, kit.KeepClear(AWAY, "enemies", by=1))
    (reach,) = drillbook.load(data, system=system_with(move)).reach("u")
    assert reach.area.bounds[1::2] == pytest.approx((14, 26), abs=0.1)


def test_a_model_too_near_an_oval_has_a_plan_round_it_from_every_side():
    move = move_with(SIX, kit.KeepClear(AWAY, "enemies", by=1))
    for facing in range(0, 90, 3):
        data = scenario()
        data["units"].append(other("red", 30, 22.1) | {"base": "1x2in oval", "facing": facing})
        game = drillbook.load(data, system=system_with(move))
        assert game.plan("u", (32.8, 22.5)), facing
        assert game.plan("u", (27.2, 22.5)), facing
