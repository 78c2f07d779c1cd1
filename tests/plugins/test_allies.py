"""A variant that makes blue and green allies. Each limit holds near red, and not near green."""

import pytest

import drillbook
from tests.plugins.flames_of_war.teams import infantry, tanks
from tests.plugins.warstrike.tables import unit
from tests.tables import block, broken


def allied(system, *units):
    def hostile(self, side, other):
        return side != other and {side, other} != {"blue", "green"}

    variant = type("Allied", (drillbook.installed(system),), {"hostile": hostile})
    scenario = {"system": system, "table": "100x100", "units": list(units)}
    return drillbook.load(scenario, system=variant)


UNITS = {
    "small-table": lambda side, gap: (block("a", (20, 20)), block("x", (20, 22 + gap), side)),
    "warstrike": lambda side, gap: (
        unit("a", {"one": (20, 20)}),
        unit("x", {"two": (20, 21 + gap)}, side),
    ),
    "flames-of-war": lambda side, gap: (
        tanks("a", one=(20, 20)),
        infantry("x", side=side, two=(20, 21.5 + gap)),
    ),
}


@pytest.mark.parametrize("side", ["red", "green"])
@pytest.mark.parametrize(
    ("system", "order", "rule"),
    [
        ("small-table", "a march: forward 1", "march-block"),
        ("small-table", "a move: forward 5", "overlap"),
        ("warstrike", "a move: one double to 20 12", "double-near-enemy"),
        ("warstrike", "a move: one to 20 24", "keep-away"),
        ("flames-of-war", "a move: one dash to 20 8", "dash-near-enemy"),
        ("flames-of-war", "a move: one to 20 24", "keep-away"),
    ],
)
def test_only_an_enemy_hinders_a_move(system, order, rule, side):
    game = allied(system, *UNITS[system](side, 5))
    assert broken(game.check(order)) == [rule] * (side == "red")


@pytest.mark.parametrize("side", ["red", "green"])
@pytest.mark.parametrize("system", UNITS)
def test_only_enemies_in_contact_are_engaged(system, side):
    game = allied(system, *UNITS[system](side, 0))
    assert game.position.are_enemies(*game.position.units) == (side == "red")
    assert ("engaged" in game.unit("a").marks) == (side == "red")


@pytest.mark.parametrize("side", ["red", "green"])
def test_only_an_enemy_is_assaulted(side):
    game = allied("warstrike", *UNITS["warstrike"](side, 4))
    assert game.check("a assault x").legal == bool(game.plan("a", charge="x")) == (side == "red")


def test_an_ally_has_its_own_turn():
    game = allied("small-table", *UNITS["small-table"]("green", 5))
    assert broken(game.check("x back 1")) == ["turn-order"]
    game.play("end")
    assert [each.name for each in game.to_move] == ["x"]
