from itertools import groupby
from random import Random

import pytest
import shapely

import drillbook as db
from drillbook import kit
from drillbook.authoring.verification import check_system
from drillbook.drawing import draw_diagram, filled_out
from drillbook.editor.data import ItemRef
from drillbook.editor.layout import Layout
from drillbook.editor.transform import moved, turned
from drillbook.scenario.documents import parse
from tests.tables import starter_module, template

starter = starter_module("hex")
HEX = starter.Mine


def variant(grid=HEX.grid, terms=(), **move):
    def all_terms(self, position, unit):
        return [*starter.Move.terms(self, position, unit), *terms]

    manoeuvre = type("Move", (starter.Move,), {"terms": all_terms} | move)()
    return type("Variant", (HEX,), {"grid": grid, "manoeuvres": (manoeuvre,)})


def unit(name, at, side="blue", points=4, **keys):
    return {"name": name, "side": side, "at": at, "profile": {"points": points}} | keys


def load(*units, system=HEX, terrain=(), **keys):
    data = {"system": "mine", "units": list(units), "terrain": list(terrain)}
    return db.load(data | keys, system=system)


def refusals(game, steps):
    return [breach.rule.id for breach in game.check(f"a move: {steps}").breaches]


def test_the_starter_is_short_and_passes_verify(tmp_path):
    paths = [tmp_path / "hex-example.yaml", tmp_path / "hex-scenario.yaml"]
    for path in paths:
        path.write_text(template(path.stem))
    assert len(template("hex").splitlines()) < 120
    assert not check_system(HEX, paths, games=2).failures


@pytest.mark.parametrize(
    ("grid", "far", "cells"),
    [
        (db.Grid("hex"), "C1", 2),
        (db.Grid("hex"), "E3", 4),
        (db.Grid("hex"), "E4", 5),
        (db.Grid("hex"), "B2", 2),
        (db.Grid("square"), "E3", 6),
        (db.Grid("square", diagonals=True), "E3", 4),
    ],
)
def test_distance_is_counted_in_cells(grid, far, cells):
    game = load(unit("a", "A1"), unit("b", far), system=variant(grid))
    a, b = (each.pose.at for each in game.position.units)
    assert grid.distance(a, b) == grid.distance(b, a) == cells
    assert grid.name(b) == far


def test_a_unit_is_set_in_the_middle_of_its_cell_facing_a_side():
    game = load(unit("a", [1.3, 1.2], facing=80))
    assert game.unit("a").pose == pytest.approx((5 / 3 * 3**0.5 / 2, 1, 60))


def test_points_run_out():
    game = load(unit("a", "C3"))
    assert not refusals(game, "forward 1, turn left 1, back 1")
    assert refusals(game, "forward 2, turn left 1, back 1") == ["points"]
    assert refusals(game, "turn left 7") == ["wrong-move"]


def test_a_move_keeps_to_whole_cells():
    game = load(unit("a", "A9"))
    assert not refusals(game, "forward 1")
    assert "table-edge" in refusals(game, "forward 1000000")


def test_friends_are_passed_through_and_enemies_are_not():
    game = load(unit("a", "C3"), unit("b", "C4"))
    assert not refusals(game, "forward 2")
    assert refusals(game, "forward 1") == ["overlap"]
    assert "overlap" in refusals(load(unit("a", "C3"), unit("b", "C4", "red")), "forward 2")


def test_a_zone_of_control_stops_a_move_but_may_be_left():
    game = load(unit("a", "C3"), unit("b", "D4", "red"))
    assert not refusals(game, "forward 1, turn left 1")
    assert refusals(game, "forward 2") == ["control"]
    assert not refusals(load(unit("a", "C3"), unit("b", "D2", "red")), "forward 3")


def test_terrain_between_two_cells_is_met_by_crossing_it():
    squares, line = db.Grid("square"), [[0, 3], [4, 3]]
    wall = {"kind": "impassable", "line": line, "width": 0.1}
    game = load(unit("a", "C2"), system=variant(squares), terrain=[wall])
    assert not refusals(game, "forward 1")
    assert refusals(game, "forward 2") == ["impassable"]
    tolled = variant(squares, [kit.TerrainCost("hill", toll=1.5)])
    game = load(unit("a", "C2"), system=tolled, terrain=[wall | {"kind": "hill"}])
    assert game.check("a move: forward 2").spent == 3.5


@pytest.mark.parametrize(
    ("term", "message"),
    [
        (kit.Footprint(body=True), "cannot have this Footprint$"),
        (kit.KeepClear(db.Rule("away", "Away."), "units", 1, strictly=True), "no `strictly`"),
    ],
)
def test_a_term_that_a_grid_cannot_keep_is_not_ignored(term, message):
    game = load(unit("a", "C2"), system=variant(terms=[term]))
    with pytest.raises(db.PluginError, match=message):
        game.check("a move: forward 1")


def every_legal_end(game):
    """The least cost of each end, by judging every order of single steps that can be afforded."""
    ends, orders = {}, [()]
    for singles in orders:
        steps = [f"{word} {len(list(run))}" for word, run in groupby(singles)] or ["forward 0"]
        ruling = game.check(f"a move: {', '.join(steps)}")
        if ruling.legal:
            ends[ruling.end.pose] = min(ruling.spent, ends.get(ruling.end.pose, ruling.spent))
        if not any(each.fatal for each in ruling.breaches) and ruling.spent < ruling.allowed:
            orders += [(*singles, word) for word in ("forward", "back", "turn left", "turn right")]
    return ends


@pytest.mark.parametrize("seed", range(3))
def test_reach_and_plans_agree_with_every_legal_order(seed):
    rng = Random(seed)
    grid = [db.Grid("hex"), db.Grid("square"), db.Grid("square", diagonals=True)][seed % 3]
    cells = [f"{column}{row}" for column in "ABCDE" for row in range(1, 6)]
    cells.remove("C3")
    rng.shuffle(cells)
    kinds = [{"kind": kind} for kind in ("wood", "wood", "wood", "water", "impassable")]
    kinds += [{"kind": "hill", "level": level} for level in (1, 1, 2)]
    terrain = [kind | {"cells": cells.pop()} for kind in kinds]
    others = unit("b", cells.pop()), unit("c", cells.pop(), "red")
    a = unit("a", "C3", points=5, facing=rng.randrange(360))
    game = load(a, *others, system=variant(grid), terrain=terrain)
    ends, (reach,) = every_legal_end(game), game.reach("a")
    specks = {grid.name(part.centroid.coords[0]) for part in shapely.get_parts(reach.area)}
    assert reach.exact
    assert specks == {grid.name(pose.at) for pose in ends}
    for pose, cost in ends.items():
        assert (plan := game.plan("a", pose.at, pose.facing))
        assert plan.spent == cost


def test_a_waived_rule_binds_no_plan():
    water = [{"kind": "water", "cells": "C4"}]
    dry = type("Dry", (HEX,), {"waives": ("water",)})
    goal = load(unit("a", "C5")).unit("a").pose.at
    assert load(unit("a", "C3"), terrain=water, system=dry).plan("a", goal).spent == 2
    plan = load(unit("a", "C3"), terrain=water).plan("a", goal)
    assert [breach.rule.id for breach in plan.why_not] == ["points"]
    assert plan.nearest


def test_a_rule_about_the_whole_order_makes_reach_approximate():
    def judge(self, position, order):
        yield from starter.Move.judge(self, position, order)
        yield from starter.POINTS.at_most(len(order.steps), 2, "takes", suffix=" steps")

    assert not load(unit("a", "C3"), system=variant(judge=judge)).reach("a")[0].exact


def test_a_reach_is_drawn_as_whole_cells_on_a_named_grid():
    game = load(unit("a", "C3", points=1), system=variant(db.Grid("square")), table="6x6")
    assert filled_out(db.Grid("square"), game.reach("a")[0].area).area == pytest.approx(2, 1e-4)
    assert ">F6<" in draw_diagram(game.position)
    assert ">G6<" not in draw_diagram(game.position)


def test_the_editor_moves_and_turns_by_whole_cells():
    data = parse(template("hex-scenario").encode(), "").data
    scouts, copse = ItemRef("units", 0), ItemRef("terrain", 0)
    data = moved(Layout(data, HEX), scouts, 0, 0.1).data
    data = turned(Layout(data, HEX), scouts, -15).data
    data = moved(Layout(data, HEX), copse, 0, 0.1).data
    pose = db.load(data, system=HEX).unit("scouts").pose
    assert (HEX.grid.name(pose.at), pose.facing) == ("G3", 300)
    assert data["terrain"][0]["cells"] == "D5 D6 E5 E6 E7"


@pytest.mark.parametrize(
    ("piece", "message"),
    [
        ({"kind": "hill", "cells": "C4", "levle": 1}, "did you mean 'level'"),
        ({"kind": "hill", "cells": "C4", "level": -1}, "must be at least 0"),
        ({"kind": "hill", "cells": "4C"}, "'4C' is not a cell"),
    ],
)
def test_faults_in_terrain_are_named(piece, message):
    with pytest.raises(db.InputError, match=message):
        load(terrain=[piece])


def test_a_unit_put_down_off_centre_still_holds_its_cell():
    game = load(unit("a", "C2"), unit("b", "H8", "red"), system=variant(db.Grid("square")))
    assert game.play("b put 2.1 2.5").legal
    assert "overlap" in refusals(game, "forward 2")


def test_costs_are_in_points():
    game = load(unit("a", "C3"))
    assert "C4 1 + turn 1 = 2 of 4 points" in str(game.check("a move: forward 1, turn left 1"))
    assert "5 points, 1 over" in str(game.check("a move: forward 5"))


def test_a_plan_to_anywhere_in_a_cell_goes_to_that_cell():
    game = load(unit("a", "C3"), system=variant(db.Grid("square")))
    assert game.plan("a", (2.1, 4.9), 80).orders == ("a move: forward 2, turn right 1",)


@pytest.mark.parametrize(("second_starts", "tolls"), [(0, 1), (1, 2)])
def test_touching_pieces_take_one_toll_between_them(second_starts, tolls):
    grid = db.Grid("square")
    tolled = variant(grid, [kit.TerrainCost("hill", toll=1.5)])
    (x, y), size = load(unit("a", "C2"), system=tolled).unit("a").pose.at, grid.size
    hills = [
        {"kind": "hill", "at": [x, y + cells * size], "size": f"{size}x{size}"}
        for cells in (1, 2 + second_starts)
    ]
    paying, free = (
        load(unit("a", "C2", facing=0), system=system, terrain=hills).check("a move: forward 3")
        for system in (tolled, variant(grid))
    )
    assert paying.spent - free.spent == 1.5 * tolls


@pytest.mark.parametrize("cost", [2, 3])
def test_a_named_move_may_go_back_if_it_is_given_a_cost_for_that(cost):
    forwards = type("Forwards", (starter.Move,), {"back_cost": None})
    system = type("Named", (HEX,), {"manoeuvres": (forwards.named("move", back_cost=cost),)})
    game = load(unit("a", "E5"), unit("b", "A1", "red"), system=system)
    assert game.check("a move: back 1").spent == cost
