import pytest

import drillbook
from drillbook import Decision, DiceWantedError, Manoeuvre, PluginError, Rule, kit
from tests.tables import block, broken, game_of, rock

SmallTable = drillbook.installed("small-table")
MORALE = Rule("morale", "A test.")


class Test(Manoeuvre):
    __test__ = False
    verb, phases, uses = "test", ("morale",), "test"

    def judge(self, position, order):
        yield MORALE.odds("passing", 2, lambda dice: sum(dice) <= 7)

    def resolve(self, play, order, ruling):
        play.roll(MORALE, 2, "morale")
        play.note(asked=order.unit)


class Answer(Manoeuvre):
    verb, uses, any_side = "answer", None, True

    def judge(self, position, order):
        return ()

    def resolve(self, play, order, ruling):
        play.note(asked=None)


class Phased(SmallTable):
    phases = ("opening", "morale", "closing")
    manoeuvres = (*SmallTable.manoeuvres, Test(), Answer())

    def end_phase(self, play):
        if play.position.phase == "opening":
            play.roll(MORALE, 1, "the weather")

    def pending(self, position):
        return Decision("r", "Well?", ["r answer"]) if "asked" in position.notes else None


def table(system=None, **more):
    units = block("a", (20, 20)), block("b", (40, 20)), block("r", (20, 80), "red")
    return game_of(*units, system=system, **more)


def test_a_ruling_gives_the_cost_step_by_step():
    (breach,) = table().check("a move: forward 2, pivot right 45, forward 3.54").breaches
    assert (
        breach.message == "forward 2 + pivot 5 + forward 3.54 = 10.54 cm, 0.54 over the move's 10"
    )
    assert (breach.measured, breach.limit) == pytest.approx((10.54, 10))


def test_a_limit_includes_itself_to_a_millionth():
    assert table().check("a move: forward 10.0000009").legal
    assert "10.000002" in table().check("a move: forward 10.000002").breaches[0].message


def test_every_breach_is_given_with_the_thing_in_the_way():
    ruling = table(terrain=[rock("crag", (20, 25), 2)]).check("a move: forward 90")
    assert sorted(broken(ruling)) == ["impassable", "move-distance", "overlap", "table-edge"]
    assert {each.obstacle.name for each in ruling.breaches if each.obstacle} == {"crag", "r"}


def test_sides_take_turns_and_a_unit_has_one_move():
    game = table()
    assert broken(game.play("r back 1")) == ["turn-order"]
    assert game.play("a back 1").legal
    assert broken(game.play("a back 1")) == ["one-move"]
    assert [unit.name for unit in game.to_move] == ["b"]
    game.play("end")
    assert (game.position.side, game.position.turn) == ("red", 1)
    assert "moved" in game.unit("a").marks
    game.play("next")
    assert (game.position.side, game.position.turn) == ("blue", 2)
    assert not game.unit("a").marks


def test_an_order_for_a_later_phase_goes_on_to_it():
    game = table(Phased, dice=[6, 1, 2])
    assert game.check("a test").chance == pytest.approx(21 / 36)
    assert "goes on to the morale phase" in game.check("a test").remarks[0].message
    assert game.position.phase == "opening"
    assert [event.dice for event in game.play("a test").events] == [(6,), (1, 2)]
    assert game.position.phase == "morale"


def test_a_refused_order_changes_neither_the_phase_nor_the_dice():
    game = table(Phased)
    before = game.position
    assert not game.play("a test: forward 1").legal
    assert game.position is before


def test_a_decision_holds_up_all_but_its_answers_and_records():
    game = table(Phased)
    game.play("a test")
    for order in ("next", "end", "force next", "b back 1", "b answer"):
        assert broken(game.play(order)) == ["turn-order"]
    assert game.play("a lose 1").legal
    assert game.play("r answer").legal
    game.play("next")
    assert "gone by" in game.check("b test").breaches[0].message


def test_undo_never_gives_a_re_roll():
    game = table(Phased, seed=3)
    first = game.play("a test").events
    assert [len(each.dice) for each in first] == [1, 2]
    game.undo()
    assert [each.dice for each in game.play("b test").events] == [each.dice for each in first]


def test_players_own_dice_are_asked_for_and_stay_rolled():
    game = table(Phased)
    with pytest.raises(DiceWantedError) as wanted:
        game.play("a test", dice=[4])
    assert (wanted.value.count, game.log) == (2, [])
    game.play("a test", dice=[4, 5, 6])
    game.undo()
    assert [event.dice for event in game.play("a test").events] == [(4,), (5, 6)]


def test_a_forced_order_is_played_and_keeps_its_breaches():
    game = table()
    ruling = game.play("force a move: forward 11")
    assert (ruling.legal, ruling.forced, broken(ruling)) == (True, True, ["move-distance"])
    assert game.unit("a").pose.y == 31


def test_a_step_from_another_move_is_refused_by_a_rule():
    assert broken(table().check("force a move: files 2")) == ["wrong-move"]


def test_losses_come_from_the_rear_and_the_last_destroys_the_unit():
    game = table()
    assert broken(game.play("a lose 5")) == ["record"]
    game.play("a lose 2")
    assert game.unit("a").pose.at == pytest.approx((20, 20.5))
    game.play("a lose 2")
    assert "destroyed" in game.unit("a").marks
    assert broken(game.play("force a back 1")) == ["out-of-play"]
    assert game.play("b sideways left 5").legal


def test_enemies_are_engaged_while_they_touch():
    game = game_of(block("a", (20, 20)), block("r", (20, 22.02), "red"))
    assert "engaged" in game.unit("a").marks & game.unit("r").marks
    game.play("r lose 4")
    assert not game.unit("a").marks
    assert not game_of(block("a", (20, 20)), block("r", (20, 22.03), "red")).unit("a").marks


def test_alternating_sides_move_one_unit_each():
    game = table(type("Alternating", (SmallTable,), {"alternate": True}))
    sides = []
    for name in "arb":
        sides.append(game.position.side)
        assert game.play(f"{name} back 1").legal
    game.play("next")
    assert (sides, game.position.turn, game.position.side) == (["blue", "red", "blue"], 2, "blue")


def test_a_variant_may_waive_a_rule():
    game = table(type("Free", (SmallTable,), {"waives": ("move-distance",)}))
    assert game.check("a move: forward 30").legal


def test_an_exception_in_a_plugin_is_named_and_loses_nothing():
    class Faulty(SmallTable):
        def after_order(self, play, order, before):
            return 1 / (order.unit == "a")

    game = table(Faulty)
    game.play("a back 1")
    before = game.position
    with pytest.raises(PluginError, match=r"'b back 1': ZeroDivisionError.*test_referee.py, line"):
        game.play("b back 1")
    assert (game.position, len(game.log)) == (before, 1)


def test_the_rules_may_move_either_side_where_sides_alternate():
    class Drifting(SmallTable):
        alternate = True

        def end_phase(self, play):
            for unit in play.position.units:
                play.order(f"{unit.name} back 1")

    game = table(Drifting)
    game.play("a back 3")
    assert len(game.play("next").events) == 2
    assert [unit.pose.y for unit in game.position.units] == [17, 19, 79]


def test_a_trial_judges_the_steps_whoever_is_to_play():
    position = table().position
    assert position.trial("r back 5").legal
    assert broken(position.trial("r back 5.1")) == ["half-move"]


def test_a_counter_is_a_mark_with_one_value():
    game = game_of(block("a", (20, 20), marks=["speed=2"]))
    assert (game.unit("a").counter("speed"), game.unit("a").counter("sail", 7)) == (2, 7)
    game.play("a mark speed=-1")
    assert (game.unit("a").marks, game.unit("a").counter("speed")) == ({"speed=-1"}, -1)
    assert game.unit("a").with_counter("speed", 3).marks == {"speed=3"}
    assert not game.unit("a").with_counter("speed", None).marks


@pytest.mark.parametrize(
    ("chance", "said"),
    [(0, "0%"), (1 / 216, "<1%"), (0.5, "50%"), (215 / 216, ">99%"), (1, "100%")],
)
def test_only_what_is_certain_is_called_certain(chance, said):
    assert kit.percent(chance) == said


def test_a_rank_that_loses_a_model_and_closes_up_on_its_flank_is_still_engaged():
    common = {"base": "1x1in", "models": 5, "files": 5, "profile": {"move": 4}}
    units = [
        {"name": "a", "side": "blue", "at": [30, 20], **common},
        {"name": "e", "side": "red", "at": [27, 20], "facing": 90, **common},
    ]
    game = drillbook.load({"system": "warhammer-6", "units": units})
    game.play("a lose 1")
    assert game.unit("a").pose.x == pytest.approx(29.5)
    assert game.unit("a").marks == game.unit("e").marks == {"engaged"}
