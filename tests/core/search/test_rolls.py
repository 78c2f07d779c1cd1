import pytest
import shapely

import drillbook as db
from drillbook import kit
from drillbook.drawing import draw_diagram, reach_layer
from drillbook.search import find_plan, nearest_legal

RULES = db.Rulebook()
MOVE = RULES.house("move", "A model walks 6, and whatever it rolled.")
COMMAND = RULES.house("command", "A unit moves only after rolling 8 or less.")


class Walk(kit.LooseManoeuvre):
    verb, phases = "walk", ("movement",)

    def terms(self, position, unit, model, speed):
        yield kit.Speed(MOVE.allows(6 + unit.counter("advance")))


class Advance(kit.MoveRoll):
    verb, rule, marks = "advance", MOVE, ("winded",)


class Command(kit.MoveRoll):
    verb, rule, dice = "command", COMMAND, 2

    def passes_on(self, position, unit):
        return range(2, 9)

    def failed(self, play, unit):
        play.use(unit)


class Ordered(Walk):
    def bars(self, position, unit):
        if "command" not in unit.marks:
            yield COMMAND.breach(f"{unit.name} has no order")


def field(*moves, phases=("movement",), turn_marks=("advance", "command"), **keys):
    class Field(db.System):
        id, name, base, rules, manoeuvres = "field", "Field", "1in", RULES, moves
        troops = {"foot": {}}

        def ranked(self, profile):
            return False

    Field.phases, Field.turn_marks = phases, turn_marks
    units = [
        {"name": "scout", "side": "blue", "at": [20, 20]},
        {"name": "foe", "side": "red", "at": [55, 20]},
    ]
    return db.load({"system": "field", "units": units, **keys}, system=Field)


def furthest(reach):
    return round(reach.area.bounds[3] - 20, 1)


def test_a_roll_adds_to_the_move_for_one_turn_and_cannot_follow_it():
    game = field(Walk(), Advance(), dice=[4])
    game.play("scout advance")
    assert game.unit("scout").marks == {"advance=4", "winded"}
    assert not game.check("scout advance").legal
    assert not game.check("scout walk: m1 to 20 30.01").legal
    assert game.check("scout walk: m1 to 20 30").legal
    assert [(each.move, each.chance, furthest(each)) for each in game.reach("scout")] == [
        ("walk", 1, 10)
    ]
    game.play("end")
    game.play("end")
    assert game.unit("scout").marks == {"winded"}
    game.play("scout walk: m1 to 20 21")
    assert "comes before the move" in str(game.check("scout advance"))


def test_a_roll_that_would_never_be_cleared_is_the_plugins_fault():
    with pytest.raises(db.PluginError, match="list 'advance' in turn_marks"):
        field(Walk(), Advance(), turn_marks=()).check("scout advance")


@pytest.mark.parametrize("phases", [("movement",), ("orders", "movement")])
@pytest.mark.parametrize("name", ["scout", "foe"])
def test_reach_is_shaded_by_the_odds_after_the_plain_moves(name, phases):
    found = field(Walk(), Advance(), phases=phases).reach(name)
    assert [(each.move, furthest(each), each.chance) for each in found] == [
        ("walk", 6, 1),
        *(("advance", 6 + n, pytest.approx((7 - n) / 6)) for n in range(1, 7)),
    ]
    assert all(each.exact for each in found)


@pytest.mark.parametrize(
    ("far", "orders", "chance"),
    [(6, 1, 1), (6.5, 2, 1), (9, 2, 4 / 6), (9.1, 2, 3 / 6), (12, 2, 1 / 6)],
)
def test_a_plan_rolls_only_if_it_must_and_gives_its_chance(far, orders, chance):
    plan = field(Walk(), Advance()).plan("scout", (20, 20 + far))
    assert (len(plan.orders), plan.chance, plan.spent) == pytest.approx((orders, chance, far))
    wins = 0
    for die in range(1, 7):
        game = field(Walk(), Advance(), dice=[die])
        wins += all(game.play(order).legal for order in plan.orders)
    assert wins / 6 == pytest.approx(chance)


def test_beyond_the_best_roll_the_nearest_plan_needs_that_roll():
    plan = field(Walk(), Advance()).plan("scout", (20, 32.5))
    assert not plan
    assert (plan.nearest.orders[0], plan.nearest.chance) == ("scout advance", pytest.approx(1 / 6))
    assert plan.nearest.spent == pytest.approx(12, abs=0.02)
    assert plan.why_not[0].limit == 12


def test_asking_neither_rolls_nor_depends_on_the_coming_roll():
    answers = []
    for die in (1, 6):
        game = field(Walk(), Advance(), dice=[die])
        answers.append((game.reach("scout"), game.plan("scout", (20, 30))))
        assert game.play("scout advance").events[0].dice == (die,)
    assert answers[0] == answers[1]


def test_a_search_that_keeps_to_one_verb_does_not_roll():
    position = field(Walk(), Advance()).position
    assert not find_plan(position, "scout", (20, 28), verbs=["walk"])
    assert find_plan(position, "scout", (20, 22), verbs=["advance"]).orders[0] == "scout advance"
    assert nearest_legal(position, "scout walk: m1 to 20 28").spent == pytest.approx(6, abs=0.02)


def test_a_move_that_needs_a_command_roll_has_its_odds_everywhere():
    game = field(Ordered(), Command(), dice=[4, 5])
    assert game.check("scout command").chance == pytest.approx(26 / 36)
    (reach,) = game.reach("scout")
    assert (reach.move, furthest(reach), reach.chance) == ("command", 6, pytest.approx(26 / 36))
    assert game.plan("scout", (20, 22)).chance == pytest.approx(26 / 36)
    assert ">72%<" in draw_diagram(game.position, layers=[reach_layer(reach)])
    game.play("scout command")
    assert game.position.has_used(game.unit("scout"))
    assert (game.reach("scout"), bool(game.plan("scout", (20, 22)))) == ([], False)


def test_a_roll_in_a_plugins_own_code_is_followed_through_its_rerolls():
    class Dash(db.Manoeuvre):
        verb, uses, prepares_move = "dash", "dash", True

        def judge(self, position, order):
            return ()

        def resolve(self, play, order, ruling):
            if any(play.roll(MOVE, 1, "dash")[0] >= 5 for _ in range(2)):
                play.update(play.unit(order.unit).with_counter("advance", 3))

    plan = field(Walk(), Dash()).plan("scout", (20, 29))
    assert plan.chance == pytest.approx(1 - (4 / 6) ** 2)


def test_results_that_lead_different_ways_are_each_shaded_by_their_own_odds():
    class Stray(Advance):
        def resolve(self, play, order, ruling):
            unit = play.unit(order.unit)
            east = 4 if play.roll(MOVE, 1, "stray")[0] > 2 else -4
            play.update(unit.placed(unit.pose.shifted(right=east)))

    found = [each for each in field(Walk(), Stray()).reach("scout") if each.move == "advance"]
    for x, chance in ((11, 2 / 6), (29, 4 / 6)):
        shaded = max(each.chance for each in found if each.area.contains(shapely.Point(x, 20)))
        assert shaded == pytest.approx(chance)


def test_a_roll_that_gains_no_ground_is_not_shaded():
    assert [each.move for each in field(Walk(), Command()).reach("scout")] == ["walk"]
