from collections import Counter
from random import Random

import pytest

import drillbook
from drillbook import Decision, DiceWantedError, Ghost, Manoeuvre, PluginError, TurnOrder
from drillbook.authoring.invariants import examine
from drillbook.authoring.random_orders import random_order
from drillbook.registry.validate import protocol_faults
from tests.tables import block, broken, game_of

SmallTable = drillbook.installed("small-table")
FASTEST_FIRST = TurnOrder("initiative", lambda unit: unit.profile.move)
DRAW = TurnOrder("draw")


class Plain(Manoeuvre):
    def __init__(self, verb, **members):
        vars(self).update(verb=verb, **members)

    def judge(self, position, order):
        yield Ghost(position.unit(order.unit).marked(self.verb))


def variant(*more, base=SmallTable, **members):
    return type("Variant", (base,), {"manoeuvres": (*base.manoeuvres, *more), **members})


def table(system, moves=(10, 6, 8), **more):
    """Blue has a and b, and red has r."""
    a, b, r = moves
    blue = block("a", (20, 20), move=a), block("b", (40, 20), move=b)
    return game_of(*blue, block("r", (20, 80), "red", move=r), system=system, **more)


def due(game):
    return "".join(unit.name for unit in game.to_move)


def goes(game):
    """Who may move at each go of this phase, when the first of them does."""
    found = []
    while names := due(game):
        found.append(names)
        assert game.play(f"{names[0]} back 1").legal
    return found


@pytest.mark.parametrize(
    ("order", "moves", "expected"),
    [
        (TurnOrder(), (10, 6, 8), ["ab", "b"]),
        (TurnOrder("alternating"), (10, 6, 8), ["ab", "r", "b"]),
        (FASTEST_FIRST, (10, 6, 8), ["a", "r", "b"]),
        (FASTEST_FIRST, (6, 8, 10), ["r", "b", "a"]),
        (FASTEST_FIRST, (8, 10, 6), ["b", "a", "r"]),
        (FASTEST_FIRST, (8, 8, 8), ["ab", "r", "b"]),
    ],
)
def test_units_go_in_the_turn_order(order, moves, expected):
    assert goes(table(variant(turn_order=order), moves)) == expected


def test_a_refusal_says_whose_go_it_is():
    game = table(variant(turn_order=FASTEST_FIRST))
    assert {game.check(f"{name} back 1").breaches[0].message for name in "br"} == {"it is a's go"}
    game = table(variant(alternate=True))
    assert game.check("r back 1").breaches[0].message == "it is blue's go, and r is red's"


def test_a_unit_keeps_its_go_until_it_has_nothing_left_or_is_lost():
    game = table(variant(Plain("shoot", uses="shot"), turn_order=FASTEST_FIRST), (8, 8, 8))
    game.play("b back 1")
    assert (due(game), broken(game.check("a back 1"))) == ("b", ["turn-order"])
    game.play("b shoot")
    assert due(game) == "r"
    game.play("r lose 4")
    assert due(game) == "a"


def test_a_unit_may_answer_its_own_decision_after_the_go_has_passed():
    def pending(self, position):
        asked = position.unit("a").marks == {"moved"}
        return Decision("a", "Well?", ["a nod"]) if asked else None

    game = table(variant(Plain("nod", uses=None), turn_order=FASTEST_FIRST, pending=pending))
    game.play("a back 1")
    assert broken(game.check("r back 1")) == ["turn-order"]
    assert game.play("a nod").legal
    assert due(game) == "r"


@pytest.mark.parametrize(
    ("dice", "expected"),
    [([1, 1], ["ab", "b", "r"]), ([2, 2], ["ab", "r", "b"]), ([3], ["r", "ab", "b"])],
)
def test_a_draw_has_a_face_for_each_unit_and_is_not_rolled_for_one_side(dice, expected):
    game = table(variant(turn_order=DRAW), dice=dice)
    assert goes(game) == expected
    assert [e.dice for each in game.log for e in each.events if e.dice] == [*zip(dice[1:])]


def test_a_side_with_two_of_three_units_is_drawn_first_two_times_in_three():
    system = variant(turn_order=DRAW)
    first = Counter(table(system, seed=seed).position.side for seed in range(150))
    assert first["blue"] == pytest.approx(100, abs=18)  # Three standard deviations.


def test_undo_a_free_order_and_the_players_own_dice_never_draw_again():
    game = table(variant(turn_order=DRAW), dice=[1])
    assert not game.play("r mark tired").events
    with pytest.raises(DiceWantedError, match=r"blue up to 1, red up to 2\): roll 1D2"):
        game.play("a back 1", dice=[])
    game.play("a back 1", dice=[2])
    game.undo()
    game.play("b back 1")
    assert due(game) == "r"


@pytest.mark.parametrize("order", [FASTEST_FIRST, DRAW])
def test_orders_that_the_rules_give_take_no_go_and_draw_nothing(order):
    def end_phase(self, play):
        for unit in play.position.units:
            play.order(f"{unit.name} back 1")

    game = table(variant(turn_order=order, end_phase=end_phase))
    ruling = game.play("next")
    assert [unit.pose.y for unit in game.position.units] == [19, 19, 79]
    assert sum(len(event.dice) for event in ruling.events) == (order is DRAW)


def test_alternate_says_whether_the_sides_share_a_turn_however_it_was_set():
    def choose(self, options):
        self.options, self.turn_order = options, DRAW

    assert (SmallTable.alternate, variant(turn_order=DRAW).alternate) == (False, True)
    assert table(variant(__init__=choose)).position.system.alternate is True
    game = table(variant(base=variant(alternate=True), turn_order=TurnOrder()))
    assert (game.position.system.alternate, goes(game)) == (False, ["ab", "b"])
    game = table(variant(base=variant(turn_order=DRAW), alternate=False))
    assert (game.position.system.alternate, goes(game)) == (False, ["ab", "b"])


def deploying(by="sides", **members):
    order = TurnOrder(by, before_game=("deployment", "scouts"))
    deploy, scout = Plain("deploy", phases=("deployment",), **members), Plain("scout")
    scout.phases, scout.fits = ("scouts",), lambda unit: unit.profile.move > 9
    return variant(deploy, scout, turn_order=order)


def stage(game):
    return game.position.turn, game.position.phase, game.position.side


def test_phases_before_the_game_are_played_once_and_a_unit_at_a_time():
    game = table(deploying())
    for name, side in zip("arb", ["blue", "red", "blue"], strict=True):
        assert stage(game) == (0, "deployment", side)
        assert game.play(f"{name} deploy").legal
    game.play("next")
    assert (stage(game), due(game)) == ((0, "scouts", "blue"), "a")
    game.play("a scout")
    game.play("next")
    assert (stage(game), due(game)) == ((1, "movement", "blue"), "ab")
    game.play("end")
    game.play("end")
    assert stage(game) == (2, "movement", "blue")
    assert "gone by" in game.check("a deploy").breaches[0].message


@pytest.mark.parametrize("order", ["end", "b back 1"])
def test_play_may_go_straight_on_to_the_first_turn(order):
    game = table(deploying())
    assert game.play(order).legal
    assert stage(game) == (1, "movement", "blue")


def test_a_phase_before_the_game_is_passed_over_if_no_unit_has_a_part_in_it():
    system = deploying(fits=lambda unit: False)
    assert stage(table(system)) == (0, "scouts", "blue")
    assert stage(table(system, (6, 6, 10))) == (0, "scouts", "red")
    assert stage(table(system, (6, 6, 6))) == (1, "movement", "blue")


@pytest.mark.parametrize(
    "system", [variant(turn_order=FASTEST_FIRST), deploying(), deploying("draw")]
)
def test_a_random_game_undoes_and_opens_from_its_save(system, tmp_path):
    game, rng = table(system, seed=5), Random(5)
    positions = [game.position]
    while len(game.log) < 25:
        if game.play(random_order(game.position, rng)).legal:
            positions.append(game.position)
    game.save(tmp_path / "save.yaml")
    again = drillbook.load(tmp_path / "save.yaml", system=system)
    assert not again.warnings
    for position in reversed(positions):
        assert again.position == position
        again.undo()


def test_a_mistaken_turn_order_is_named():
    with pytest.raises(ValueError, match="did you mean 'initiative'"):
        TurnOrder("initative")
    with pytest.raises(ValueError, match=r"need an initiative\(unit\)"):
        TurnOrder("initiative")
    with pytest.raises(ValueError, match="add a comma"):
        TurnOrder(before_game="deployment")
    assert "must be a TurnOrder" in next(protocol_faults(variant(turn_order="draw")))
    twice = TurnOrder(before_game=("movement",))
    assert "no two of the same name" in next(protocol_faults(variant(turn_order=twice)))


def test_an_order_of_any_side_goes_on_to_its_phase():
    fire = Plain("fire", phases=("second",), any_side=True)
    game = table(variant(fire, phases=("first", "second")))
    assert game.play("r fire").legal
    assert stage(game) == (1, "second", "blue")


def test_a_free_move_is_something_to_do_and_a_reaction_is_not():
    dodge = Plain("dodge", uses=None, relocates=True, any_side=True)
    assert due(table(variant(manoeuvres=(dodge, Plain("shout", uses=None))))) == ""
    game = table(variant(manoeuvres=(Plain("hop", uses=None, relocates=True),)))
    game.play("a hop")
    assert due(game) == "ab"


def test_a_free_move_never_keeps_the_go():
    hop = Plain("hop", uses=None, relocates=True)
    charge = Plain("charge", fits=lambda unit: unit.side == "red")
    game = table(variant(manoeuvres=(hop, charge), alternate=True))
    game.play("next")
    assert stage(game) == (2, "movement", "red")


def ending(outcome, **members):
    return variant(outcome=lambda self, position: outcome(position), **members)


def test_a_game_ends_before_another_turn_starts_and_then_takes_only_undo():
    def start_turn(self, play):
        play.update(play.unit("a").with_counter("turns", play.position.turn))

    won = drillbook.Outcome("red", {"red": 2})
    game = table(ending(lambda position: won if position.turn > 1 else None, start_turn=start_turn))
    game.play("end")
    assert game.outcome is None
    game.play("end")
    assert (game.outcome.winner, game.outcome.score) == ("red", {"blue": 0, "red": 2})
    assert (game.unit("a").counter("turns"), game.to_move, game.pending) == (1, [], None)
    for order in ("a back 1", "force a back 1", "a lose 1", "r mark x", "next", "force end"):
        (breach,) = (ruling := game.play(order)).breaches
        assert not ruling.legal
        assert breach.message == "the game is over: red wins (blue 0, red 2)"
    game.undo()
    assert game.outcome is None
    assert game.play("r back 1").legal


def test_end_stops_at_the_phase_in_which_the_game_ends():
    draw = drillbook.Outcome(None)
    system = ending(
        lambda p: draw if p.phase == "second" else None, phases=("first", "second", "z")
    )
    game = table(system)
    game.play("end")
    assert (stage(game), str(game.outcome)) == ((1, "second", "blue"), "a draw")


def test_an_outcome_that_names_no_side_is_the_plugins_fault():
    with pytest.raises(PluginError, match="did you mean 'blue'"):
        _ = table(ending(lambda position: drillbook.Outcome("bleu"))).outcome


def test_verify_plays_a_game_to_its_end():
    system = ending(lambda position: drillbook.Outcome(None) if position.turn > 1 else None)
    data = {"system": "small-table", "units": [block("a", (20, 20))]}
    assert examine(system, data, lambda game: ["end", "next"]) is None


def test_a_save_that_stands_as_recorded_keeps_its_phase_and_whose_go_it_is(tmp_path):
    def after_order(self, play, order, before):
        play.update(play.unit(order.unit).marked("new"))

    order = TurnOrder("initiative", FASTEST_FIRST.initiative, ("deployment",))
    system = variant(Plain("deploy", phases=("deployment",)), turn_order=order)
    game = table(system, (10, 8, 6))
    game.play("a deploy")
    game.save(tmp_path / "save.yaml")
    again = drillbook.load(
        tmp_path / "save.yaml", system=variant(base=system, after_order=after_order)
    )
    assert (stage(again), due(again)) == ((0, "deployment", "blue"), "b")
    assert again.unit("a").marks == {"deploy"}
