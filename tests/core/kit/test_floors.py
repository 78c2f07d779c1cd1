import pytest
import shapely

import drillbook as db
from drillbook import kit
from drillbook.drawing import draw_diagram

RULES = db.Rulebook()
MOVE = RULES.house("move", "A model walks 6, and upstairs it keeps to the ruin.")


class Move(kit.LooseManoeuvre):
    verb = "move"

    def terms(self, position, unit, model, speed):
        upstairs = model.counter("floor")
        yield kit.Speed(MOVE.allows(0 if upstairs else 6))
        yield kit.Speed(MOVE.allows(6), along="ruin")


class Climb(db.Manoeuvre):
    verb = "climb"
    argument = db.Form("MODEL to COUNT")

    def judge(self, position, order):
        unit, floor = position.unit(order.unit), order.argument.count
        model = unit.model(order.argument.model)
        ruins = [r for r in position.terrain_within(model, 0, "ruin") if kit.covers(r, model)]
        yield from MOVE.at_most(floor, max((r.extras.floors for r in ruins), default=0), "climbs")
        yield db.Ghost(unit.with_models(model.with_counter("floor", floor or None)))


class Ruin(db.Schema):
    floors: db.Count = 0


class Town(db.System):
    id, name, base, rules, TerrainExtras = "town", "Town", "1in", RULES, Ruin
    manoeuvres = (Move(), Climb())
    terrain = {"ruin": db.TerrainKind("It has floors.")}

    def ranked(self, profile):
        return False

    def stands_at(self, model):
        return 3 * model.counter("floor")


def town(**sides):
    ruin = {"kind": "ruin", "at": [10, 10], "size": "6x6", "floors": 2}
    units = [
        {
            "name": side,
            "side": side,
            "models": [{"at": [x, y], "marks": f"floor={floor}"} for x, y, floor in models],
        }
        for side, models in sides.items()
    ]
    return db.load({"system": "town", "terrain": [ruin], "units": units}, system=Town)


def test_models_may_stand_one_above_another_but_not_on_one_floor():
    assert town(blue=[(10, 10, 0), (10, 10, 1)], red=[(10, 10, 2)])
    with pytest.raises(db.InputError, match="into blue"):
        town(blue=[(10, 10, 0), (10, 10, 1)], red=[(10, 10, 1)])


def test_a_walk_passes_under_a_model_upstairs_and_so_do_reach_and_plans():
    game = town(blue=[(10, 6, 0)], red=[(10, 10, 1), (12, 10, 0)])
    assert game.check("blue move: m1 to 10 12").legal
    assert not game.check("blue move: m1 to 12 10").legal
    assert game.plan("blue", (10, 10)).spent == 4
    (reach,) = game.reach("blue")
    assert reach.area.contains(shapely.Point(10, 10))
    assert not reach.area.contains(shapely.Point(12, 10))


def test_a_model_upstairs_reaches_only_its_floor():
    assert town(blue=[(10, 10, 1)]).reach("blue")[0].area.area == pytest.approx(36, abs=0.3)


def test_a_climb_needs_a_floor_with_room_on_it(tmp_path):
    game = town(blue=[(10, 10, 0)], red=[(10, 10, 1)])
    assert [breach.rule.id for breach in game.check("blue climb m1 to 1").breaches] == ["overlap"]
    assert not game.check("blue climb m1 to 3").legal
    assert game.play("blue climb m1 to 2").legal
    assert "stands 6 in up" in draw_diagram(game.position)
    game.save(tmp_path / "save.yaml")
    assert db.load(tmp_path / "save.yaml", system=Town).position == game.position
