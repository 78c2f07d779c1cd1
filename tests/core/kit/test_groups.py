import math
from random import Random

import pytest
import shapely

import drillbook as db
from drillbook import kit
from drillbook.authoring.reach_check import reach_misses

RULES = db.Rulebook()
MOVE = RULES.house("move", "A group goes at the pace of its slowest, and not if shaken.")
GROUP = RULES.house("group", "A group touches, and faces one way.")
AWAY = RULES.house("away", "A group keeps 1 from the enemy, and its front out of woods.")


class Profile(db.Schema):
    move: db.Length = 6


class Group(kit.GroupManoeuvre):
    verb, rule, marks = "group", GROUP, ("moved",)

    def bars(self, position, unit):
        if "shaken" in unit.marks:
            yield MOVE.breach(f"{unit.name} is shaken")

    def allowance(self, position, group):
        return MOVE.allows(min(unit.profile.move for unit in group))

    def terms(self, position, group):
        yield kit.KeepClear(AWAY, "enemies", by=1)


class Brigade(Group):
    verb, spacing, argument = "brigade", 2, None

    def terms(self, position, group):
        yield kit.StepTerms(self.steps, sweeps="front")
        yield kit.KeepClear(AWAY, "wood")


class Creep(Group):
    verb = "creep"

    def check(self, move):
        yield from MOVE.at_most(sum(leg.travel for leg in move.legs), 2, f"{move.unit.name} goes")


def lines(*units, move=Group, terrain=(), **keys):
    """Stands 2 wide and 1 deep. `a`, `b` and `c` are a line from x=9 to x=15, its front at 10.5."""

    class Lines(db.System):
        id, name, base, rules, manoeuvres = "lines", "Lines", "2x1in", RULES, (move(),)
        terrain = {"wood": db.TerrainKind("Trees.")}

    Lines.Profile = Profile
    line = [
        {"name": name, "at": [10 + 2 * n, 10], **keys.get(name, {})} for n, name in enumerate("abc")
    ]
    every = [{"side": "blue", **unit} for unit in (*line, *units) if unit.get("at")]
    return db.load({"system": "lines", "units": every, "terrain": list(terrain)}, system=Lines)


def moved(ruling):
    return sorted(ghost.name for ghost in ruling.ghosts)


def test_a_group_goes_at_the_pace_of_its_slowest_and_each_member_has_then_moved():
    game = lines(c={"profile": {"move": 4}})
    assert not game.check("a group: forward 4.01").legal
    assert game.check("a group with b: forward 6").legal
    assert game.play("a group: forward 4").legal
    assert [game.unit(name).pose.at for name in "abc"] == [(10, 14), (12, 14), (14, 14)]
    assert all("moved" in game.unit(name).marks for name in "abc")
    assert [each.rule.id for each in game.check("c group: forward 1").breaches] == ["one-move"]


@pytest.mark.parametrize("ordered", "abc")
def test_a_group_wheels_on_its_own_front_corner_whichever_member_is_ordered(ordered):
    ruling = lines().check(f"{ordered} group: wheel left 30")
    assert ruling.spent == pytest.approx(6 * math.pi / 6)
    far = next(ghost for ghost in ruling.ghosts if ghost.name == "c")
    assert far.corners[1] == pytest.approx((9 + 6 * math.cos(math.pi / 6), 10.5 + 3))
    assert far.pose.facing == pytest.approx(330)


@pytest.mark.parametrize(
    ("c", "why"),
    [
        ({"at": [14.1, 10]}, "too far"),
        ({"facing": 180}, "faces another way"),
        ({"side": "red"}, "red's"),
        ({"marks": "shaken"}, "c is shaken"),
        ({"marks": "off-table"}, "not on the table"),
    ],
)
def test_a_unit_that_cannot_join_is_left_behind_or_if_named_refused(c, why):
    game = lines(c=c)
    assert moved(game.check("a group: forward 1")) == ["a", "b"]
    (breach,) = game.check("a group with b with c: forward 1").breaches
    assert (breach.rule.id, why in breach.message) == ("group", True)


def test_named_units_must_make_a_chain_and_one_that_has_moved_cannot_join():
    game = lines()
    assert not game.check("a group with c: forward 1").legal
    assert moved(game.check("a group with a with b with b: forward 1")) == ["a", "b"]
    game.play("c group with c: forward 0.5")
    assert moved(game.check("a group: forward 1")) == ["a", "b"]


@pytest.mark.parametrize(("x", "members"), [(16, "abc"), (16.1, "ab")])
def test_a_brigade_may_have_gaps(x, members):
    assert moved(lines(move=Brigade, c={"at": [x, 10]}).check("a brigade: forward 1")) == [*members]


def test_every_member_keeps_clear_but_a_gap_in_the_line_may_pass_a_post():
    game = lines({"name": "foe", "side": "red", "at": [14, 15]})
    assert game.check("a group: forward 3").legal
    assert not game.check("a group: forward 3.01").legal

    class Spaced(Group):
        spacing = 2

    post = {"kind": "impassable", "at": [14, 12], "size": 1}
    game = lines(move=Spaced, terrain=[post], c={"at": [16, 10]})
    assert game.check("a group: forward 5").legal
    assert game.plan("a", (10, 15)).spent == pytest.approx(5)


def test_a_rule_in_code_sees_each_members_own_move_and_makes_the_reach_approximate():
    game = lines(move=Creep, c={"at": None})
    # About x=9, the centre of b is 3.04 out, and goes 2 in 37.7 degrees.
    assert game.check("a creep: wheel left 37").legal
    assert [b.message[:6] for b in game.check("a creep: wheel left 38").breaches] == ["b goes"]
    assert not game.reach("a")[0].exact
    assert (bool(game.plan("a", (10, 12))), bool(game.plan("a", (10, 13)))) == (True, False)


def test_reach_and_plans_are_for_the_unit_ordered_with_the_whole_group():
    game = lines({"name": "foe", "side": "red", "at": [14, 15]})
    (reach,) = game.reach("a")
    assert reach.area.distance(shapely.Point(10, 13)) < 0.05
    assert reach.area.distance(shapely.Point(10, 15)) > 0.5
    assert not reach.exact
    end = game.check("a group: wheel left 20, forward 1").end.pose
    plan = game.plan("a", end.at, end.facing)
    assert plan.spent <= 6 * math.radians(20) + 1 + 0.05
    ruling = game.check(plan.orders[0])
    assert moved(ruling) == ["a", "b", "c"]


def test_the_search_sweeps_the_groups_own_front():
    wood = {"kind": "wood", "at": [6, 13], "size": "4x2"}
    game = lines(move=Brigade, terrain=[wood])
    assert game.plan("a", (10, 16)).spent == pytest.approx(6)


@pytest.mark.parametrize("seed", range(2))
def test_random_legal_orders_end_in_the_reach_and_have_plans(seed):
    rng = Random(seed)
    rear = {"name": "d", "at": [rng.uniform(10, 14), 8.5], "base": "2x2in"}
    foe = {"name": "foe", "side": "red", "at": [rng.uniform(6, 18), rng.uniform(15, 18)]}
    game = lines(rear, foe)
    assert list(reach_misses(game.position, rng.choice("abcd"), rng, plans=2)) == []


class Wading(Group):
    def terms(self, position, group):
        yield kit.TerrainCost("wood", toll=1)


@pytest.mark.parametrize(("x", "spent"), [(12, 4), (14, 5)])
def test_a_group_pays_a_toll_only_for_what_a_member_comes_to(x, spent):
    # `b` is behind the other two, so its front stops at 13.5, short of the wood ahead of it.
    wood = {"kind": "wood", "at": [x, 14], "size": "1x0.5"}
    game = lines(move=Wading, terrain=[wood], b={"at": [12, 9]})
    assert game.check("a group: forward 4").spent == pytest.approx(spent)


def test_a_group_led_by_a_round_base_moves_off_from_what_is_behind_it():
    rock = {"kind": "impassable", "at": [14, 8.5], "size": "1x1"}
    game = lines(terrain=[rock], a={"base": "2in"})
    assert game.plan("a", (10, 15)).spent == pytest.approx(5)
