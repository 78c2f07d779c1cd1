"""Whole charges on seeded, cluttered tables."""

import random

import pytest

from drillbook import kit
from tests.plugins.ninth_age.field import blue, field, red, touching


def skirmish(seed, frame=(30, 30, 0), mirrored=False):
    """One charger, its target, another enemy and two rocks, laid out from a frame."""
    rng, hand = random.Random(seed), -1 if mirrored else 1

    def place(x, y, spread, facing=0):
        at = kit.Pose(*frame).point(hand * rng.uniform(x - spread, x + spread), y)
        return {"at": list(at), "facing": (frame[2] + hand * facing) % 360}

    wide, theirs = rng.randint(2, 7), rng.randint(2, 7)
    rock = {"kind": "impassable", "size": "1.5x1"}
    return field(
        blue(models=2 * wide, files=wide, **place(0, -7, 3, rng.uniform(-25, 25))),
        red(models=3 * theirs, files=theirs, **place(0, 6, 1, rng.uniform(110, 250))),
        red("wolves", models=2, **place(7.5, 4, 1, 180)),
        rock | {"name": "near"} | place(0, -2, 6, 20),
        rock | {"name": "far"} | place(0, 0.5, 7, 70),
        dice=[6],
    )


def outcome(game):
    if not game.play("spears charge orcs").legal:
        return None
    game.play("orcs hold")
    ruling = game.play("spears charge-move")
    assert ruling.legal, str(ruling)
    spears, orcs = game.unit("spears"), game.unit("orcs")
    assert "engaged" in spears.marks
    assert not list(kit.landing(game.position, spears))
    return [touching(a, b) for a, b in ((orcs, spears), (spears, orcs))]


def layouts(seed):
    return (f"{seed} {n}" for n in range(30))


@pytest.mark.parametrize("seed", range(12))
def test_a_charge_is_the_same_on_a_table_that_is_shifted_turned_or_mirrored(seed):
    """Refusals must agree too, but each seed goes on until it has compared a real charge."""
    for layout in layouts(seed):
        plain = outcome(skirmish(layout))
        assert outcome(skirmish(layout, (24.5, 33, 137))) == plain
        assert outcome(skirmish(layout, mirrored=True)) == plain
        if plain:
            return
    pytest.fail("no layout had room for a charge")


@pytest.mark.parametrize("seed", range(12, 18))
def test_no_written_snake_does_better_than_the_one_that_is_found(seed):
    games = map(skirmish, layouts(seed))
    game = next(each for each in games if each.play("spears charge orcs").legal)
    game.play("orcs hold")

    def contact(ruling):
        if not ruling.legal or "engaged" not in ruling.end.marks:
            return (0, 0)
        pairs = (game.unit("orcs"), ruling.end), (ruling.end, game.unit("orcs"))
        return tuple(touching(a, b) for a, b in pairs)

    found, rng = contact(game.check("spears charge-move")), random.Random(seed)
    assert found > (0, 0)
    for _ in range(40):
        wheel = f"wheel {rng.choice(['left', 'right'])} {rng.uniform(0, 60):.2f}"
        steps = f"forward {rng.uniform(0, 8):.2f}, {wheel}"
        assert contact(game.check(f"spears charge-move: {steps}")) <= found
