"""What must hold on any table, tried on seeded random ones and on the bundled ones."""

import itertools
import random

import pytest

import drillbook
from drillbook import kit


def scene(seed, frame, hand=1):
    """Two squads among terrain, placed by `frame`, and mirrored if `hand` is -1."""
    rng = random.Random(seed)

    def placed(x, y, facing=0):
        return {"at": list(frame.point(hand * x, y)), "facing": frame.facing + hand * facing}

    def squad(name, side, y):
        models = [
            {"name": f"m{n}", **placed(x + rng.random() / 4, y + rng.random())}
            for n, x in enumerate((0, -2, 2, -4, 4))
        ]
        base, profile = rng.choice(["32mm", "1in", "25x40mm"]), {"mv": 7, "ld": 3}
        return {"name": name, "side": side, "base": base, "profile": profile, "models": models}

    terrain = [
        {"kind": kind, "size": "2x1", **placed(rng.uniform(-6, 6), 3.7, rng.uniform(0, 90))}
        for kind in ("impassable", "impassable", "wood", "dangerous")
    ]
    units = [squad("squad", "blue", 0), squad("foe", "red", 6.3)]
    return drillbook.load(
        {"system": "warstrike", "table": "90x90", "terrain": terrain, "units": units}
    )


@pytest.mark.parametrize("seed", range(8))
def test_rulings_are_the_same_on_a_table_shifted_turned_or_mirrored(seed):
    verdicts = []
    for frame, hand in (kit.Pose(40, 40), 1), (kit.Pose(47, 33, 123), 1), (kit.Pose(40, 40), -1):
        game, rng = scene(seed, frame, hand), random.Random(seed)
        orders = ["squad assault foe"]
        for _ in range(4):
            lead, other = (
                kit.written(frame.point(hand * rng.uniform(-6, 6), rng.uniform(-3, 4)), 7)
                for _ in range(2)
            )
            orders += [
                f"squad move: m0 to {lead}, {end}" for end in ("rest follow", f"m1 to {other}")
            ]
        verdicts.append([game.check(order) for order in orders])
    for first, *others in zip(*verdicts, strict=True):
        for other in others:
            assert {b.rule for b in other.breaches} == {b.rule for b in first.breaches}
            assert other.spent == pytest.approx(first.spent, abs=0.02)


@pytest.mark.parametrize("seed", range(3))
def test_after_an_assault_no_follower_has_a_closer_place_on_a_grid(seed):
    # Thirteen against one in a corner of rock, so that most cannot get into contact.
    rng = random.Random(seed)
    common = {"base": "1in", "profile": {"mv": 6, "ld": 3}}
    rocks = [
        {"kind": "impassable", "at": [x + rng.random() / 2, 16], "size": 2} for x in (17.9, 21.6)
    ]
    units = [
        {"name": "squad", "side": "blue", "at": [20, 9], "models": 13, **common},
        {"name": "foe", "side": "red", "at": [20, 16], "models": 1, **common},
    ]
    game = drillbook.load({"system": "warstrike", "terrain": rocks, "units": units})
    assert game.play("squad assault foe").legal
    squad, foe = game.unit("squad"), game.unit("foe")
    furthest = max(squad.models, key=lambda model: kit.gap(model, foe))
    fixed = [foe, *game.position.terrain, *(m for m in squad.models if m is not furthest)]
    nearer = kit.gap(furthest, foe) - 0.25
    assert nearer > 0
    for x, y in itertools.product(range(-30, 31), repeat=2):
        base = kit.Shape.circle((20 + x / 10, 16 + y / 10), 0.5)
        assert kit.gap(base, foe) >= nearer or any(kit.overlaps(base, each) for each in fixed)


@pytest.mark.parametrize("seed", range(4))
def test_random_play_leaves_no_base_where_it_may_not_be(seed):
    game, rng = drillbook.load("warstrike/first-steps"), random.Random(seed)
    for _ in range(40):
        unit = rng.choice([each for each in game.position.units if each.models])
        model = unit.leader or rng.choice(unit.models)
        place = kit.written(model.pose.turned(rng.uniform(0, 360)).point(ahead=rng.uniform(0, 7)))
        move = (
            f"{unit.name} move: {model.name} {rng.choice(['', 'double'])} to {place}, rest follow"
        )
        assault = f"{unit.name} assault {rng.choice(game.position.units).name}"
        order = rng.choice([move, assault])
        plain, forced = game.check(order), game.check(f"force {order}")
        assert forced.legal == (not any(breach.fatal for breach in forced.breaches))
        assert forced.forced == (forced.legal and bool(forced.breaches))
        if plain.legal:
            assert (forced.breaches, forced.ghosts) == ((), plain.ghosts)
        game.play(rng.choice([move, move, assault, assault, "next", f"{unit.name} lose 1"]))
        assert not [b for each in game.position.units for b in kit.landing(game.position, each)]
    assert len(game.log) > 10


def test_either_side_can_assault_in_the_first_turn_of_first_steps():
    game = drillbook.load("warstrike/first-steps")
    assert game.check("rifles assault raiders").legal
    game.play("end")
    assert game.check("raiders assault rifles").legal
