"""What players must not see before its time: secret orders, and coming dice. Also resources."""

import json

import pytest

import drillbook
from drillbook import Form, Ghost, Manoeuvre, Rule, TurnOrder, kit
from drillbook.drawing.moves import captions, moves_of
from drillbook.game import save_file_of
from drillbook.scenario import run_report
from tests.core.referee.test_turn_order import Plain, variant
from tests.tables import block, broken, game_of, rock, starter_module


class Plot(Manoeuvre):
    verb, secret, uses, phases = "plot", True, "plot", ("first",)
    argument = Form("N")

    def judge(self, position, order):
        unit = position.unit(order.unit)
        yield Ghost(unit.placed(unit.pose.shifted(ahead=order.argument.length)))


def reveal_all(self, play):
    for unit in play.position.units if play.position.phase == "second" else ():
        play.reveal(unit)


LATE = Plain("late", phases=("second",))
PHASES = ("first", "second")
Plotting = variant(Plot(), LATE, phases=PHASES, start_phase=reveal_all)


def table(system, **more):
    return game_of(block("a", (20, 20)), block("r", (20, 80), "red"), system=system, **more)


def all_that_is_shown(game):
    shown = [*map(str, game.log), *captions(moves_of(save_file_of(game))), game.check("a late")]
    return f"{shown} {json.dumps(run_report(game.position, game.log))}"


def test_a_secret_order_is_hidden_even_through_a_save_until_it_is_revealed(tmp_path):
    game = table(Plotting)
    assert game.check("a plot 7.25").end.pose.y == 27.25
    assert game.play("a plot 7.25").order == "a plot (secret)"
    game.save(tmp_path / "save.yaml")
    game = drillbook.load(tmp_path / "save.yaml", system=Plotting)
    game.save(tmp_path / "save.yaml")
    assert (tmp_path / "save.yaml").read_text().count("a plot 7.25") == 2
    assert not game.warnings
    assert "7.25" not in all_that_is_shown(game)
    game.play("next")
    assert "revealed: a plot 7.25" in all_that_is_shown(game)
    assert game.unit("a").pose.y == 27.25


def test_a_secret_order_that_has_become_illegal_is_not_made():
    game = table(Plotting)
    game.play("a plot 7")
    game.play("r put 20 27")
    assert [event.rule.id for event in game.play("next").events] == ["secret-order", "overlap"]
    assert game.unit("a").pose.y == 20


def test_a_secret_order_that_names_a_model_since_lost_is_not_made_and_play_goes_on():
    move = starter_module("squad").Move.named("creep", secret=True, phases=("first",))
    squad = {"name": "a", "side": "blue", "at": [20, 20], "models": 3, "profile": {"move": 6}}
    changes = {"manoeuvres": (move,), "phases": PHASES, "start_phase": reveal_all}
    game = game_of(squad, system=type("Creeping", (starter_module("squad").Mine,), changes))
    game.play("a creep: m1 to 20 24, rest follow")
    game.play("a lose m3")
    before = game.unit("a").models
    ruling = game.play("next")
    assert "it is not made: unknown model 'm3'" in ruling.events[-1].message
    assert (game.position.phase, game.unit("a").models) == ("second", before)


def drift(self, play):
    if play.position.phase == "first":
        unit, (far,) = play.unit("a"), play.roll(Rule("drift", ""), 1, "drift")
        play.update(unit.placed(unit.pose.shifted(ahead=far)))


def test_a_preview_of_a_later_phase_is_the_same_whatever_will_be_rolled():
    system = variant(LATE, phases=PHASES, end_phase=drift)
    games = [table(system, dice=[die]) for die in range(1, 7)]
    assert len({game.check("a late").end.pose for game in games}) == 1
    assert "may change" in games[0].check("a late").remarks[0].message
    assert [game.play("a late").end.pose.y for game in games] == [21, 22, 23, 24, 25, 26]


def test_a_preview_of_a_later_phase_is_the_same_whoever_will_be_drawn():
    system = variant(LATE, phases=PHASES, turn_order=TurnOrder("draw"))
    games = [table(system, dice=[1, draw]) for draw in (1, 2)]
    assert len({str(game.check("a late")) for game in games}) == 1
    assert [game.play("a late").legal for game in games] == [True, False]


def test_a_side_spends_its_own_resources_and_no_more_than_it_has(tmp_path):
    system = variant(Plain("pray", uses=None, spends={"faith": 2}), resources={"faith": 4})
    game = table(system)
    assert [broken(game.play("a pray")) for _ in range(3)] == [[], [], ["resources"]]
    game.undo()
    game.save(tmp_path / "save.yaml")
    # Under a later price, the save still stands as it was played.
    cheaper = variant(Plain("pray", uses=None, spends={"faith": 1}), resources={"faith": 4})
    for each in (system, cheaper):
        position = drillbook.load(tmp_path / "save.yaml", system=each).position
        assert [position.resources(side)["faith"] for side in position.sides] == [2, 4]


@pytest.mark.parametrize(
    ("far", "y", "met"),
    [(8, 28, None), (9, 28, "crag"), (12, 28, "crag"), (14.9, 28, "crag"), (15, 35, None)],
)
def test_a_template_passes_over_things_and_backs_up_to_the_last_clear_place(far, y, met):
    """The unit is 2 deep. The crag fills 29 to 31, and the other unit 32 to 34."""
    game = game_of(block("a", (20, 20)), block("b", (20, 33)), terrain=[rock("crag", (20, 30), 2)])
    unit = game.unit("a")
    run = kit.go_until_bumped(game.position, unit, [kit.Slide.of(unit.pose, far / 2)] * 2)
    assert (run.end.pose.y, run.met and run.met.name) == (pytest.approx(y), met)
