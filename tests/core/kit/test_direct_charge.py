"""A charge in one order, in an invented game: 10 from the middle of the front, with one pivot."""

import math
import random

import pytest
import shapely

import drillbook as db
from drillbook import kit
from drillbook.search.threats import find_threats
from tests.tables import broken, game_of, rock

RULES = db.Rulebook()
TURNS, RANGE, SIGHT, CONTACT, COWED = (
    RULES.house(id, "A rule.") for id in ("turns", "range", "sight", "contact", "cowed")
)


class Profile(db.Schema):
    height: int = 2
    turns: int = 1


class Move(kit.BlockManoeuvre):
    steps, allowed_by = (kit.FORWARD, kit.PIVOT), RANGE
    barred_by = {"cowed": COWED, "rooted": COWED}

    def terms(self, position, unit):
        yield kit.StepLimit(TURNS, (kit.PIVOT, kit.WHEEL), times=unit.profile.turns, degrees=90)
        yield kit.StepTerms(kit.PIVOT, cost=0, sweeps="end")
        if "flying" in unit.traits:
            yield kit.StepTerms(self.steps, sweeps="nothing")


class Charge(kit.DirectCharge, Move):
    rule, cites, marks = CONTACT, {"range": RANGE, "sight": SIGHT}, ("charged",)
    heights = {"hedge": 1, "copse": 4, "knoll": 3}

    def view(self, unit):
        return unit.pose.point(ahead=unit.depth / 2), 45

    def arrival(self, position, end, face, crossed):
        yield db.Ghost(end.marked(face.side, *(piece.kind for piece in crossed)))


class Lunge(Charge):
    steps = (kit.FORWARD, kit.WHEEL)

    def allowance(self, position, unit):
        return RANGE.allows(6)


class Brawl(kit.ChargeSystem):
    id = name = "brawl"
    Profile, rules, traits = Profile, RULES, ("flying", "rooted")
    terrain = {
        "hedge": db.TerrainKind("Low."),
        "copse": db.TerrainKind("Tall."),
        "knoll": db.TerrainKind("High.", "hill"),
    }
    manoeuvres = (
        Move.named("walk", "Go 5."),
        Move.named("run", "Go 10.", pace=2, barred_by={}),
        Move.named("edge", steps=(kit.BACK, kit.SIDEWAYS), pace=0.5),
        Charge(),
    )

    def basic_move(self, unit):
        return 5


class Wheeling(Brawl):
    manoeuvres = (Lunge(),)


def unit(name, x, y, side="red", facing=180, base="4x2", traits=(), marks=(), **profile):
    keys = {"facing": facing, "base": base, "traits": list(traits), "marks": list(marks)}
    return {"name": name, "side": side, "at": [x, y], "profile": profile, **keys}


def table(*units, terrain=(), system=Brawl, **charger):
    """The charger's front is 4 wide, with its middle at (50, 51)."""
    return game_of(
        unit("a", 50, 50, "blue", 0, **charger), *units, terrain=[*terrain], system=system
    )


def strip(kind, y, size="12x1", x=50):
    return {"name": kind, "kind": kind, "at": [x, y], "size": size}


def test_a_charge_ends_flush_with_the_middle_of_the_side_before_which_it_began():
    game = table(unit("e", 51, 58, facing=90))
    assert game.play("a charge e").explicit == "a charge e: forward 5"
    assert game.unit("a").pose == pytest.approx((51, 55, 0))
    assert game.unit("a").marks == {"charged", "right"}


def test_the_range_is_measured_from_the_eye_and_a_refusal_gives_the_margin():
    assert table(unit("e", 50, 62)).check("a charge e").legal
    (breach,) = table(unit("e", 50, 62.15)).check("a charge e").breaches
    assert (breach.rule, breach.measured, breach.limit) == (RANGE, pytest.approx(10.15), 10)
    assert "0.15 over" in breach.message


def test_a_point_sees_what_is_in_the_arc_of_the_whole_front():
    # The target's far left corner is 4 ahead of the right front corner, and 3.9 or 5 to its right.
    assert table(unit("e", 57.9, 54)).check("a charge e").legal
    (breach,) = table(unit("e", 59, 54)).check("a charge e").breaches
    assert breach.measured == pytest.approx(math.degrees(math.atan2(5, 4)))
    assert breach.message == "e is 6.34° outside the front arc of a"


@pytest.mark.parametrize(
    ("ours", "between", "theirs", "seen"),
    [(2, 2, 2, False), (3, 2, 2, True), (2, 2, 3, True), (1, 2, 3, True), (3, 3, 1, False)],
)
def test_a_unit_hides_a_target_unless_it_is_lower_than_one_of_them(ours, between, theirs, seen):
    screen = unit("screen", 50, 54, base="9x1", height=between)
    game = table(unit("e", 50, 58, height=theirs), screen, height=ours, traits=["flying"])
    assert broken(game.check("a charge e")) == ([] if seen else ["sight"])


@pytest.mark.parametrize(
    ("piece", "height", "seen"),
    [
        (strip("hedge", 54), 2, True),
        (strip("copse", 54), 4, False),
        (strip("copse", 54), 5, True),
        (strip("copse", 57), 2, True),  # The target stands in it.
        (strip("copse", 50.5), 2, True),  # The charger looks out from its very edge.
        (strip("copse", 51.5), 2, False),  # It stands against it, outside.
        (strip("impassable", 54), 99, False),
    ],
)
def test_terrain_hides_by_its_height(piece, height, seen):
    game = table(unit("e", 50, 58), terrain=[piece], height=height)
    assert broken(game.check("a charge e")) == ([] if seen else ["sight"])


@pytest.mark.parametrize(("traits", "crossed"), [([], True), (["flying"], False)])
def test_the_game_is_told_what_terrain_was_crossed_on_the_ground(traits, crossed):
    game = table(unit("e", 50, 58), terrain=[strip("hedge", 53)], traits=traits)
    assert ("hedge" in game.check("a charge e").end.marks) == crossed


def test_a_blocked_charge_names_what_is_in_the_way():
    game = table(unit("e", 50, 58), unit("mob", 50, 54, base="30x1", height=1))
    (breach,) = game.check("a charge e").breaches
    assert (breach.rule, breach.obstacle.name) == (CONTACT, "mob")
    assert "into mob" in breach.message


@pytest.mark.parametrize(("y", "room"), [(54.5, True), (54.6, False)])
def test_a_charger_needs_room_to_align(y, room):
    game = table(unit("e", 50, 58), unit("mob", 50, y, base="30x1", height=1), traits=["flying"])
    assert [each.message for each in game.check("a charge e").breaches] == (
        [] if room else ["has no room against the front of e, because of mob"]
    )


@pytest.mark.parametrize("turns", [1, 2])
def test_a_second_pivot_is_used_if_the_terms_allow_it(turns):
    # A post dead ahead stops a run-up, and any straight line that clears it misses the target.
    post = unit("post", 50, 53, base="2x1", height=1)
    game = table(unit("e", 50, 60, base="1x1"), post, base="1x1", turns=turns)
    ruling = game.check("a charge e")
    assert (ruling.legal, ruling.explicit.count("pivot")) == (
        (True, 2) if turns == 2 else (False, 0)
    )


def test_written_steps_must_arrive_and_a_last_pivot_is_carried_on():
    game = table(unit("e", 50, 58))
    assert game.check("a charge e: forward 5.85").breaches[0].measured == pytest.approx(0.15)
    assert broken(game.check("a charge e: forward 6.5")) == ["overlap"]
    assert game.check("a charge e: forward 1, pivot left 5").end.pose == pytest.approx((50, 56, 0))
    assert broken(game.check("a charge e: pivot left 5, pivot right 5")) == ["turns"]


def test_a_charge_may_wheel_and_have_its_path_measured():
    assert "wheel right" in table(unit("e", 55, 55), system=Wheeling).check("a charge e").explicit
    assert table(unit("e", 50, 58), system=Wheeling).check("a charge e").spent == pytest.approx(6)
    (breach,) = table(unit("e", 50, 58.15), system=Wheeling).check("a charge e").breaches
    assert (breach.measured, breach.limit) == pytest.approx((6.15, 6))


def test_round_bases_charge_too():
    game = table(unit("e", 53, 56, base="2"), base="2")
    assert game.check("a charge e").end.pose == pytest.approx((53, 54, 0))


def test_plans_and_threats_know_the_charge():
    game = table(
        unit("e", 50, 60), terrain=[strip("copse", 55, "2x2", x=46), rock("r", [54, 55], "2x2")]
    )
    assert game.plan("a", charge="e").orders == ("a charge e",)
    (threat,) = find_threats(game.position, "e")
    spots = {(50, 60.9): 1, (50, 61.1): 0, (46, 55): 1, (44, 57): 0, (56, 57): 0, (55, 52): 0}
    assert {at: threat.area.contains(shapely.Point(at)) for at in spots} == spots


def test_moves_that_share_a_class_differ_in_their_attributes():
    game = table(unit("e", 90, 90), marks=["cowed"])
    assert broken(game.check("a walk: forward 5")) == ["cowed"]
    assert [game.check(f"a run: forward {n}").legal for n in (10, 10.1)] == [True, False]
    assert broken(table(unit("e", 50, 58), traits=["rooted"]).check("a charge e")) == ["cowed"]
    with pytest.raises(TypeError, match="did you mean 'pace'"):
        Move.named("trot", "Go 7.", paces=7)


def test_the_narrowest_arc_is_the_one_at_which_a_target_comes_into_sight():
    rng = random.Random(0)
    for _ in range(20):
        eye, seen = (
            kit.Base(size := rng.uniform(1, 3), size, rng.random() < 0.5).at(
                kit.Pose(x + rng.uniform(-2, 2), rng.uniform(-9, 9), rng.uniform(0, 360))
            )
            for x in (0, 9)
        )
        off = kit.degrees_off(eye, seen, facing := rng.uniform(0, 360))
        assert kit.sees(eye, seen, (), facing, off + 0.2)
        assert off < 0.2 or not kit.sees(eye, seen, (), facing, off - 0.2)


@pytest.mark.parametrize(("y", "seen"), [(49.6, True), (49.4, False)])
def test_a_hill_under_its_centre_makes_a_unit_taller(y, seen):
    game = table(unit("e", 50, 58), terrain=[strip("copse", 54), strip("knoll", y)])
    assert broken(game.check("a charge e")) == ([] if seen else ["sight"])


def test_a_move_goes_back_and_sideways_at_its_share_of_the_basic_move():
    game = table(unit("e", 90, 90), marks=["rooted"])  # A mark is not the trait of that name.
    assert game.check("a edge: back 1, side left 1.5").end.pose == pytest.approx((48.5, 49, 0))
    assert broken(game.check("a edge: back 1, side left 1.51")) == ["range"]
    assert Brawl.manoeuvres[2].summary == "Back and side, up to half its move."


def test_the_side_hit_is_marked_for_the_turn_and_the_arc_is_drawn():
    class Marking(Brawl):
        turn_marks = Charge.side_marks

    game = table(unit("e", 51, 58, facing=90), system=Marking)
    (guide,) = game.position.system.guides(game.position, game.unit("a"))
    assert [kit.within((50, y), guide.ground, 0) for y in (60.9, 61.1)] == [True, False]
    assert "charged-right" in game.play("a charge e").end.marks
    game.play("end"), game.play("end")
    assert "charged-right" not in game.unit("a").marks


@pytest.mark.parametrize(("copse_at", "x"), [(59, 54), (56, 53)])
def test_a_charger_aligns_only_as_near_to_the_middle_as_its_terms_let_it_end(copse_at, x):
    class Wary(Charge):
        def terms(self, position, unit):
            yield kit.KeepClear(CONTACT, "copse")

    system = type("Wooded", (Brawl,), {"manoeuvres": (Wary(),)})
    copse = strip("copse", 56, "2x1", x=copse_at)
    game = table(unit("e", 54, 58, base="12x2"), terrain=[copse], system=system)
    assert game.check("a charge e").end.pose == pytest.approx((x, 56, 0), abs=0.1)
