"""The block search on made-up games. The block is 4x2 at (30, 30), and may spend 10."""

import math
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest
import shapely

import drillbook
from drillbook import Form, kit
from drillbook.search.blocks.coverage import Coverage
from drillbook.search.blocks.search import BlockSearch
from drillbook.search.choose_search import moves_of
from tests.core.kit.declared_games import DISTANCE, RULE, declared, other, piece, table
from tests.core.search.fields import REGIMENT, field

STRAIGHT, PIVOTING = (kit.FORWARD,), (kit.FORWARD, kit.PIVOT)
FREE_PIVOT = kit.StepTerms(kit.PIVOT, cost=0)
SIDESTEP = Form("side left|right N", lambda u, s: kit.Slide.of(u.pose, right=s.sign * s.length))


def reach(game, name="a", move="move"):
    return next(each for each in game.reach(name) if each.move == move)


def furthest_north(game):
    return reach(game).area.bounds[3]


def test_a_free_pivot_on_open_ground_gives_an_exact_disc():
    found = reach(table(declared(FREE_PIVOT, steps=PIVOTING)))
    assert found.exact
    assert found.area.hausdorff_distance(shapely.Point(30, 30).buffer(10, quad_segs=64)) < 0.05


@pytest.mark.parametrize(("south", "exact"), [(24, True), (27, False)])
def test_an_obstacle_that_no_order_comes_near_leaves_the_reach_exact(south, exact):
    system = declared(steps=(kit.FORWARD, kit.WHEEL), limit=6)
    found, bare = reach(table(system, piece("impassable", 30, south))), reach(table(system)).area
    assert found.exact == exact
    assert bare.buffer(0.1).covers(found.area)
    # Only an exact reach promises every place. The manual gives under 1% for a plain move.
    assert (bare - found.area.buffer(0.1)).area <= (0 if exact else 0.01 * bare.area)


@pytest.mark.parametrize(("rock_at", "exact"), [(20, True), (36, False)])
def test_an_oval_is_exact_only_where_its_shape_makes_no_difference(rock_at, exact):
    game = table(declared(steps=STRAIGHT), piece("impassable", 32.5, rock_at), base="4x2in oval")
    assert reach(game).exact == exact


def test_a_round_base_that_is_lifted_has_an_exact_reach_beside_a_rock():
    to = Form("to X Y", lambda u, s: kit.Slide(*np.subtract(s.points[0], u.pose.at)), once=True)
    system = declared(kit.StepTerms(to, cost="travel", sweeps="nothing"), steps=(to,))
    found = reach(table(system, piece("impassable", 30, 35, 2), base="2in"))
    assert (found.area.area, found.exact) == (pytest.approx(96 * math.pi, rel=0.005), True)
    assert not reach(table(system, piece("impassable", 30, 35, 2))).exact


@pytest.mark.parametrize(("limit", "exact"), [(10.4, True), (10.5, False)])
def test_a_block_that_can_afford_to_wheel_nearly_about_is_not_called_exact(limit, exact):
    # It is 4 wide, so a wheel of 150 degrees costs 10.47.
    assert reach(table(declared(steps=(kit.FORWARD, kit.WHEEL), limit=limit))).exact == exact


def test_an_island_in_a_hole_of_the_outline_is_kept():
    x, y = (each.ravel() for each in np.mgrid[-5:5:0.04, -5:5:0.04])
    away, coverage = np.hypot(x, y), Coverage(6, 0.1)
    covered = (away < 1) | ((away > 3) & (away < 5))
    coverage.add(x[covered], y[covered], 0 * x[covered], 0 * x[covered])
    area = coverage.outline((0, 0), 0.001, 1)
    assert area.is_valid
    assert area.area == pytest.approx(math.pi * (1 + 25 - 9), rel=0.02)


def test_turns_among_obstacles_are_sampled_and_say_so():
    assert not reach(table(declared(), piece("impassable", 33, 36))).exact


@pytest.mark.parametrize(
    ("terms", "thing", "north"),
    [
        ((), piece("impassable", 30, 36), 34),
        ((kit.KeepClear(RULE, "enemies", by=1),), other("red", 30, 36), 33),
        ((kit.KeepClear(RULE, "wood"),), piece("wood", 30, 36), 34),
        ((kit.KeepClear(RULE, ["wood", "enemies"]),), piece("wood", 30, 36), 34),
        ((kit.PassThrough("friends"),), other("blue", 30, 36), 40),
        ((kit.PassThrough("friends"),), other("blue", 30, 41), 39),
        ((kit.TerrainCost("wood", times=2),), piece("wood", 30, 45, "9x20"), 34 + 6 / 2),
        ((kit.TerrainCost("wood", toll=3),), piece("wood", 30, 36), 37),
        ((kit.FlatCost(4),), piece("wood", 30, 36), 36),
    ],
)
def test_a_single_step_ends_exactly_where_its_terms_stop_it(terms, thing, north):
    game = table(declared(*terms, steps=STRAIGHT), thing)
    assert (furthest_north(game), reach(game).exact) == (pytest.approx(north, abs=0.03), True)
    assert game.plan("a", (30, north - 0.02))
    assert not game.plan("a", (30, north + 0.05))


@pytest.mark.parametrize(
    ("lines", "tolls"),
    [
        ([[[20, 33], [30, 33]], [[30, 33], [40, 33]]], 1),
        ([[[20, 33], [30, 33]], [[30.1, 33], [40, 33]]], 1),
        ([[[20, 33], [30, 33]], [[30.1, 33], [40, 36]]], 2),
        ([[[20, 33], [29.8, 33]], [[30.2, 33], [40, 33]], [[29.8, 33], [30.2, 33]]], 1),
        ([[[20, 34], [30, 33], [40, 34]]], 1),
        ([[[20, 30], [30, 30]], [[30, 30], [30, 33], [40, 33]]], 1),
        ([[[20, 33], [40, 33]], [[40, 33], [40, 34]], [[40, 34], [20, 34]]], 2),
    ],
)
def test_pieces_that_touch_and_are_crossed_together_take_one_toll(lines, tolls):
    hedges = [{"kind": "wood", "line": line} for line in lines]
    game = table(declared(kit.TerrainCost("wood", toll=2), steps=STRAIGHT), *hedges)
    north = 40 - 2 * tolls
    assert furthest_north(game) == pytest.approx(north, abs=0.03)
    assert game.plan("a", (30, north - 0.02))
    assert not game.plan("a", (30, north + 0.05))


def test_a_waived_rule_does_not_bind():
    terms = (kit.KeepClear(RULE, "wood"),)
    game = table(declared(*terms, steps=STRAIGHT, waives=["rule"]), piece("wood", 30, 36))
    assert furthest_north(game) == pytest.approx(40, abs=0.03)


def test_a_step_whose_ban_is_waived_is_searched():
    base = drillbook.installed("ninth-age")
    free = type("Free", (base,), {"id": "free", "waives": ("march-no-pivot",)})
    game = field(free, {**REGIMENT, "profile": {"mobility": 4, "charge": 4}})
    assert game.plan("u", (37, 20), 90).orders == ("u march: pivot right 90, forward 7",)


def test_a_river_is_crossed_at_its_bridge():
    river, bridge = piece("impassable", 30, 35, "60x2"), piece("bridge", 30, 35, "4.2x3")
    assert furthest_north(table(declared(), river)) < 34
    assert table(declared(), river, bridge).plan("a", (30, 39)).spent == pytest.approx(9)


def test_a_cost_that_depends_on_the_turn_gives_each_turn_its_own_reach():
    def terms(self, position, unit):
        yield kit.StepTerms(kit.FORWARD, cost=lambda leg: position.turn * leg.travel)

    game = table(declared(steps=STRAIGHT, terms=terms))
    first = furthest_north(game)
    while game.position.turn == 1:
        game.play("end")
    assert (first, furthest_north(game)) == pytest.approx((40, 35), abs=0.03)


def two_pivots(self, move):
    yield from RULE.at_most(len(pivots := move.legs_of(kit.PIVOT)), 2, "pivots")
    for leg in pivots:
        yield from RULE.at_most(leg.step.angle, 90, "pivots")


@pytest.mark.parametrize("in_code", [False, True])
def test_two_right_angles_face_about(in_code):
    if in_code:
        system = declared(steps=PIVOTING, check=two_pivots, cost=lambda _, at, leg: leg.travel)
    else:
        limit = kit.StepLimit(RULE, kit.PIVOT, times=2, degrees=90)
        system = declared(FREE_PIVOT, limit, steps=PIVOTING)
    game = table(system)
    assert reach(game).area.area == pytest.approx(math.pi * 100, rel=0.01)
    assert game.plan("a", (30, 21), 180).spent == pytest.approx(9)
    assert not (in_code and reach(game).exact)


def test_gaps_and_rates_that_are_kept_in_code_are_guessed():
    def check(self, move):
        enemies = move.position.enemies_within(move.swept, 2, of=move.unit)
        yield from RULE.keep_clear(move.swept, enemies, by=2)

    def cost(self, position, leg):
        return leg.travel * (1 + leg.share_in(position.terrain_within(leg.swept, 0, "wood")))

    system = declared(steps=STRAIGHT, check=check, cost=cost)
    past_a_friend = table(system, other("blue", 30, 34), other("red", 30, 42))
    assert furthest_north(past_a_friend) == pytest.approx(38, abs=0.03)
    assert furthest_north(table(system, piece("wood", 30, 45, "9x20"))) == pytest.approx(
        37, abs=0.03
    )


def test_a_turn_that_must_follow_a_run_is_still_found():
    def check(self, move):
        if move.legs[0].form is kit.PIVOT or move.legs[0].travel < 2:
            yield RULE.breach("must go 2 before it turns")

    system = declared(steps=PIVOTING, limit=4, check=check, cost=lambda _, at, leg: leg.travel)
    found = reach(table(system))
    assert (found.area.distance(shapely.Point(31, 32)) < 0.2, found.exact) == (True, False)


def test_a_house_rule_that_no_term_knows_is_kept_and_marked():
    class Fenced(declared(steps=STRAIGHT)):
        def house_rules(self, position, order, ruling):
            if ruling.end and 35 < ruling.end.pose.y < 100:
                yield RULE.breach("is past the fence")

    found = reach(table(Fenced))
    assert (found.area.bounds[3], found.exact) == (pytest.approx(35, abs=0.2), False)


def test_a_house_rule_that_caps_the_cost_is_searched_as_a_lower_allowance():
    class Muddy(declared(steps=PIVOTING, limit=8)):
        def house_rules(self, position, order, ruling):
            yield from RULE.at_most(ruling.spent, 3, "goes")

    game = table(Muddy)
    assert reach(game).area.bounds[3] == pytest.approx(33, abs=0.1)
    assert moves_of(game.position, "a")[0].ask(type) is BlockSearch


def test_a_limit_to_one_side_forbids_going_out_round_a_rock_and_back():
    steps, rock = (kit.FORWARD, SIDESTEP), piece("impassable", 30, 32.5, "1x1")
    game = table(declared(kit.StepLimit(RULE, SIDESTEP, one_way=True), steps=steps), rock)
    assert game.check("a move: side left 3, forward 5, side left 1").legal
    (breach,) = game.check("a move: side left 3, forward 5, side right 1").breaches
    assert "both left and right" in breach.message
    assert game.plan("a", (27.4, 35))
    assert not reach(game).area.dwithin(shapely.Point(28.5, 34.5), 0.5)
    assert table(declared(steps=steps), rock).plan("a", (28.5, 34.5))


def test_an_order_to_stay_put_pays_for_no_pivot():
    system = declared(kit.StepTerms(kit.PIVOT, cost=4), steps=(kit.PIVOT, kit.FORWARD))
    assert table(system).plan("a", (30, 30), 0).spent == 0


def test_the_rear_may_swing_over_what_the_front_misses_only_if_that_is_declared():
    rock, end = piece("impassable", 27.9, 30, "0.1x0.1"), ((31, 33), 90)
    front = kit.StepTerms(kit.WHEEL, sweeps="front")
    assert table(declared(front, steps=(kit.WHEEL,)), rock).plan("a", *end)
    assert not table(declared(steps=(kit.WHEEL,)), rock).plan("a", *end)


def test_light_troops_reform_round_a_wall_and_not_over_it():
    horse = {"base": "1x2", "models": 5, "files": 5, "traits": ["light-troops"]}
    wall = piece("impassable", 30, 24, "12x0.5")
    area = reach(field("ninth-age", horse, terrain=[wall]), "u", "reform").area
    assert area.contains(shapely.Point(30, 12.1))
    assert not area.contains(shapely.Point(30, 27))


def test_a_late_pivot_by_the_outriders_is_in_their_reach():
    game = drillbook.load("warhammer-6/battle")
    steps = "pivot right 13.829, forward 13.356, pivot right 78.924, forward 1.705"
    ruling = game.check(f"outriders march: {steps}")
    assert ruling.legal
    assert reach(game, "outriders", "march").area.distance(shapely.Point(ruling.end.pose.at)) < 0.1


@pytest.mark.parametrize("seed", range(4))
def test_random_legal_orders_are_in_the_reach_and_no_cheaper_than_the_plan(seed):
    rng = Random(seed)
    terms = [
        kit.StepTerms(kit.WHEEL, cost=rng.choice(["arc", "chord"]), sweeps="front"),
        kit.StepTerms(kit.PIVOT, cost=rng.choice([0, 2]), sweeps=rng.choice(["whole", "end"])),
        kit.StepLimit(DISTANCE, kit.PIVOT, times=rng.randint(1, 2), degrees=90),
        kit.KeepClear(RULE, "impassable", by=rng.choice([0, 0.5])),
        kit.TerrainCost("wood", times=2),
    ]
    around = [
        kit.Pose(30, 30, rng.uniform(0, 360)).point(ahead=rng.uniform(5, 8)) for _ in range(4)
    ]
    things = map(piece, ("impassable", "wood") * 2, *zip(*around, strict=True))
    game = table(declared(*terms, steps=(kit.FORWARD, kit.WHEEL, kit.PIVOT, SIDESTEP)), *things)

    def step():
        way, length, angle = rng.choice(["left", "right"]), rng.uniform(0, 5), rng.uniform(0, 70)
        turn = f"{rng.choice(['wheel', 'pivot'])} {way} {angle:.1f}"
        return rng.choice([f"forward {length:.2f}", turn, turn, f"side {way} {length / 2:.2f}"])

    orders = ("a move: " + ", ".join(step() for _ in range(rng.randint(1, 4))) for _ in range(60))
    legal = [ruling for ruling in map(game.check, orders) if ruling.legal]
    area = reach(game).area
    assert max(area.distance(shapely.Point(each.end.pose.at)) for each in legal) < 0.1
    for ruling in legal[:3]:
        plan = game.plan("a", ruling.end.pose.at, ruling.end.pose.facing)
        assert plan
        assert plan.spent < ruling.spent + 0.1


def test_threads_that_share_a_position_agree():
    game = table(declared(), piece("impassable", 33, 36))
    with ThreadPoolExecutor(3) as pool:
        plans = list(pool.map(lambda _: game.plan("a", (29, 37)), range(3)))
    assert all(plans)
    assert plans[0] == plans[1] == plans[2]


def test_a_plan_may_graze_banned_ground_as_the_judge_allows_and_pays_for_it():
    terms = (FREE_PIVOT, kit.KeepClear(RULE, "wood"), kit.TerrainCost("wood", times=2))
    game = table(declared(*terms, steps=PIVOTING), piece("wood", 32.996, 36))
    grazing = game.check("a move: forward 6")
    assert (grazing.legal, grazing.spent) == (True, pytest.approx(4 + 2 * 2, abs=0.01))
    assert game.plan("a", (30, 36), 0).spent <= grazing.spent + 0.01


@pytest.mark.parametrize(("clipped", "passes"), [(0.0095, True), (0.016, False)])
def test_a_slide_passes_a_corner_that_it_clips_by_less_than_the_contact_gap(clipped, passes):
    rock = piece("impassable", 32 + math.sqrt(2) - clipped, 36, facing=45)
    game = table(declared(steps=STRAIGHT), rock)
    assert game.check("a move: forward 10").legal == passes
    assert (furthest_north(game) > 39.9, bool(game.plan("a", (30, 40)))) == (passes, passes)


def test_two_turns_of_a_flat_price_face_about_and_leave_the_rest_to_go_back():
    terms = kit.StepTerms(kit.PIVOT, cost=1), kit.StepLimit(RULE, kit.PIVOT, degrees=90)
    found = reach(table(declared(*terms, steps=PIVOTING, limit=3)))
    assert found.area.bounds[1] == pytest.approx(30 - (3 - 2), abs=0.05)


@pytest.mark.parametrize(
    ("limit", "exact"),
    [
        ({"times": 1, "degrees": 45}, True),
        ({"times": 2, "degrees": 45}, False),
        ({"degrees": 90}, True),
        ({"degrees": 89}, False),
        ({"heading": 90}, True),
        ({"heading": 91}, False),
    ],
)
def test_a_move_that_may_need_a_run_of_turns_is_not_called_exact(limit, exact):
    terms = kit.StepTerms(kit.PIVOT, cost=1), kit.StepLimit(RULE, kit.PIVOT, **limit)
    assert reach(table(declared(*terms, steps=PIVOTING, limit=5))).exact == exact


def test_a_block_that_can_go_no_nearer_to_anything_may_still_stay_where_it_is():
    # It is 0.2 from a rock ahead, and must keep 0.5 or else get no nearer.
    system = declared(kit.KeepClear(RULE, "impassable", 0.5), steps=STRAIGHT)
    game = table(system, piece("impassable", 30, 32.2))
    assert reach(game).area.distance(shapely.Point(30, 30)) == 0
    assert game.plan("a", (30, 30)).spent == 0


def test_an_exempt_first_turn_does_not_count_towards_the_heading():
    limit = kit.StepLimit(RULE, kit.PIVOT, heading=45, first="exempt")
    game = table(declared(FREE_PIVOT, limit, steps=PIVOTING))
    assert reach(game).area.bounds[1] == pytest.approx(30 - 10, abs=0.05)


def test_a_turn_that_is_priced_by_its_headway_is_never_cheaper_than_nothing():
    # Both front corners of a block 1 wide and 4 deep fall back as it pivots 90 degrees.
    system = declared(kit.StepTerms(kit.PIVOT, cost="headway"), steps=PIVOTING)
    assert table(system, base="1x4in").check("a move: pivot right 90").spent == 0
