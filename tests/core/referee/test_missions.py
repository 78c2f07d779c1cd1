from random import Random

import pytest

import drillbook
from drillbook import Ghost, InputError, Outcome, TurnOrder, kit
from drillbook.authoring.random_orders import random_order
from drillbook.editor import EditSession, ItemRef, transform
from drillbook.game import save_file_of
from drillbook.orders import manoeuvre_of
from drillbook.referee.candidates import candidate_orders
from drillbook.scenario import read_document
from tests.core.referee.test_turn_order import Plain, variant
from tests.tables import BUILT_IN, block, broken, game_of, rock

ZONES = {"blue": {"at": [50, 10], "size": "100x20"}, "red": {"at": [50, 90], "size": "100x20"}}
MILL = {"name": "mill", "at": [50, 50], "radius": 6}


def deploying(system=None, zones=ZONES, **more):
    """Blue has a and b, and red has r. Each is 4 wide and 2 deep."""
    units = block("a", None), block("b", None), block("r", None, "red", facing=None)
    return game_of(*units, system=system, mission={"turns": 1, "zones": zones}, **more)


def due(game):
    return "".join(unit.name for unit in game.to_move)


def stage(game):
    return game.position.turn, game.position.phase, game.position.side


@pytest.mark.parametrize(
    ("place", "rules"),
    [
        ("30 19", []),
        ("30 19.01", ["deploying"]),
        ("30 18 facing 90", []),
        ("30 18.01 facing 90", ["deploying"]),
        ("60 10", ["impassable"]),
    ],
)
def test_a_unit_deploys_wholly_inside_its_zone(place, rules):
    game = deploying(terrain=[rock("crag", (60, 10), 2)])
    assert broken(game.check(f"a deploy {place}")) == rules


def test_sides_deploy_in_turn_and_then_the_first_turn_begins():
    game = deploying()
    assert (stage(game), due(game)) == ((0, "deployment", "blue"), "ab")
    assert broken(game.check("r deploy 30 90")) == ["turn-order"]
    assert game.play("b deploy 30 10").legal
    for order in ("a deploy 40 10", "b move: forward 1", "force b move: forward 1", "next", "end"):
        assert broken(game.play(order)) == ["turn-order"]
    assert game.play("r deploy 30 90").end.pose == (30, 90, 180)
    assert broken(game.check("a deploy 33.9 10")) == ["overlap"]
    assert game.play("a deploy 34 10").legal
    assert stage(game) == (1, "movement", "blue")
    assert not game.unit("a").marks
    assert not game.check("force a deploy 50 10").legal


def test_the_referee_finds_a_place_or_else_keeps_a_unit_in_reserve():
    game = deploying(zones=ZONES | {"blue": {"at": [50, 10], "size": "5x2"}})
    assert broken(game.check("a reserve")) == ["deploying"]
    assert game.play("a deploy").explicit.startswith("a deploy ")
    assert game.play("r deploy").legal
    assert game.play("b deploy").explicit == "b reserve"
    assert game.unit("b").marks == {"reserve", "off-table"}
    assert game.play("b put 10 10").end.marks == frozenset()


def test_deployment_goes_on_when_a_waiting_unit_is_lost_or_put():
    game = deploying()
    game.play("a deploy")
    game.play("r lose 4")
    assert due(game) == "b"
    game.play("b put 10 50")
    assert stage(game) == (1, "movement", "blue")


def test_a_unit_marked_by_hand_whose_side_has_no_zone_deploys_anywhere():
    units = block("a", None), block("r", (50, 90), "red")
    game = game_of(*units, mission={"zones": {"blue": ZONES["blue"]}})
    assert all(game.play(o).legal for o in ("r mark to-deploy", "a deploy", "r deploy 50 50"))


class OwnWay(kit.Deploy):
    """Either side may go on, b scouts and may stay off, and a unit dropped on another joins it."""

    def check_place(self, position, unit):
        return () if unit.name == "b" else super().check_place(position, unit)

    def next_to_place(self, position, waiting, last):
        return waiting if last else super().next_to_place(position, waiting, last)

    def may_stay_off(self, position, unit):
        return unit.name == "b"

    def dropped_on(self, position, unit, other):
        return Ghost(unit.marked("off-table")), Ghost(other.marked("joined"))


def test_a_game_may_deploy_in_its_own_way():
    game = deploying(variant(OwnWay()))
    assert game.play("a deploy 30 10").legal
    assert due(game) == "br"
    assert [game.check(f"{name} deploy 50 50").legal for name in "br"] == [True, False]
    assert [game.check(f"{name} reserve").legal for name in "br"] == [True, False]
    assert game.play("b deploy 31 10").legal
    assert (game.unit("a").marks, game.unit("b").marks) == ({"joined"}, {"off-table"})


def test_a_game_that_knows_nothing_of_missions_keeps_its_verb_and_its_hooks():
    phases = []
    hooks = dict.fromkeys(
        ("start_phase", "end_phase"), lambda self, play: phases.append(play.position.phase)
    )
    order = TurnOrder(before_game=("scouts",))
    game = deploying(variant(Plain("deploy"), turn_order=order, **hooks))
    assert all(game.play(f"{name} deploy").legal for name in "arb")
    assert phases == ["scouts", "scouts", "movement"]
    assert game.play("a deploy").end.marks == {"deploy"}


@pytest.mark.parametrize(
    ("y", "red", "winner"),
    [
        # Blue's front rank of 2 is 1 ahead of its centre, and its rear rank ends at the centre.
        (42.99, {"at": (50, 90)}, None),
        (43, {"at": (50, 90)}, "blue"),
        (43, {"at": (50, 57)}, None),
        (43, {"at": (50, 56)}, "red"),
        (43, {"at": (50, 56), "marks": ["fleeing"]}, "blue"),
        (43, {"at": (50, 56), "marks": ["off-table"]}, "blue"),
    ],
)
def test_an_objective_scores_for_the_most_models_within_its_radius(y, red, winner):
    units = block("a", (50, y)), block("r", side="red", **red)
    game = game_of(*units, mission={"turns": 2, "objectives": [MILL]})
    for _ in range(4):
        assert game.outcome is None
        game.play("end")
    assert game.outcome == Outcome(winner, {s: int(s == winner) for s in ("blue", "red")})
    assert not game.play("roll D6").legal


@pytest.mark.parametrize(
    ("mission", "fault"),
    [
        ({"zones": {"blue": ZONES["blue"], "rde": ZONES["red"]}}, "no unit is of the side 'rde'"),
        ({"zones": {"blue": ZONES["blue"]}}, "r needs 'at', or its side a zone"),
        ({"zones": {"blue": {"at": [1, 1]}}}, "blue's zone needs one of"),
        ({"zones": ZONES, "turns": 0}, "turns"),
        ({"zones": ZONES, "objectives": [MILL | {"at": [50, 101]}]}, "mill is off the table"),
    ],
)
def test_a_faulty_mission_is_told(mission, fault):
    with pytest.raises(InputError, match=fault):
        game_of(block("a", None), block("r", None, "red"), mission=mission)


def test_a_mission_survives_editing_and_saving(tmp_path):
    session = EditSession(read_document("small-table/mission"))
    assert not session.layout.problems
    session.apply(transform.moved(session.layout, ItemRef("terrain", 0), 1, 0), "moved")
    session.save(tmp_path / "edited.yaml")
    game = drillbook.load(tmp_path / "edited.yaml")
    assert game.position.mission == drillbook.load("small-table/mission").position.mission
    assert game.play("pikes deploy").legal
    game.save(tmp_path / "save.yaml")
    again = drillbook.load(tmp_path / "save.yaml")
    assert (again.position, again.warnings) == (game.position, ())


def eager_order(game, rng):
    """Mostly aimless, but units are put near the enemy and attack, so that there are combats."""
    position = game.position
    if not position.turn or (game.pending and rng.random() < 0.9) or rng.random() < 0.2:
        return random_order(position, rng)
    if position.turn == 1 and game.to_move and rng.random() < 0.9:
        unit = rng.choice(game.to_move)
        y = position.size[1] / 2 + (-4 if unit.side == "blue" else 4)
        return f"{unit.name} put {unit.pose.x:.1f} {y}"
    attacks = [
        str(order)
        for unit in game.to_move
        for order in candidate_orders(position, unit)
        if manoeuvre_of(position, order).charges and order.argument and not order.steps
        if position.unit(order.target) in position.enemies_within(unit, 7, of=unit)
    ]
    return rng.choice(attacks) if attacks and rng.random() < 0.8 else "next"


def random_battle(system, seed):
    data = save_file_of(drillbook.load(f"{system}/mission")).document.data
    game, rng = drillbook.load(data | {"seed": seed}), Random(seed)
    for _ in range(1000):
        if game.outcome:
            break
        if game.play(order := eager_order(game, rng)).legal:
            table = game.position
            assert not [b for unit in table.units for b in kit.landing(table, unit)], order
    return game


@pytest.mark.parametrize("system", BUILT_IN)
def test_a_random_battle_reaches_a_result_with_no_overlap(system):
    assert random_battle(system, seed=1).outcome
