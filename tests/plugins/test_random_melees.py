"""Seeded battles that start in a brawl, and are fought by whatever the referee offers."""

from random import Random

import pytest

import drillbook
from drillbook import kit

GAMES = {
    "ninth-age": (
        {"mobility": 4, "charge": 4},
        ["frenzy", "stubborn", "unstable", "swiftstride", "feigned-flight", "horror", "musician"],
    ),
    "warhammer-6": ({"move": 4}, ["frenzy", "hatred", "stubborn", "fear", "unbreakable", "undead"]),
}


def brawl(system, random):
    """Blocks on a small table, most of them set against a side of an enemy."""
    profile, traits = GAMES[system]
    rock = {"kind": "impassable", "at": [random.uniform(4, 32), 28], "size": "4x3"}
    scenario = {"system": system, "table": "36x36", "seed": random.randrange(10**6)}
    scenario |= {"terrain": [rock], "units": []}
    position = None
    while len(scenario["units"]) < 8:
        n, files, ranks = len(scenario["units"]), random.randint(1, 6), random.randint(1, 4)
        side = ("blue", "red")[n % 2]
        pose = kit.Pose(random.uniform(3, 33), random.uniform(3, 33), random.uniform(0, 360))
        if position and random.random() < 0.7:
            enemy = random.choice([each for each in position.units if each.side != side])
            face = random.choice(kit.Face.around(enemy))
            reach = (face.width + files) / 2
            pose = face.pose.shifted(random.uniform(-reach, reach), ranks / 2).turned(180)
        unit = {"name": f"u{n}", "side": side, "at": [pose.x, pose.y], "facing": pose.facing}
        unit |= {"base": "1x1in", "models": files * ranks, "files": files, "profile": profile}
        unit["traits"] = random.sample(traits, random.choice([0, 0, 1]))
        if system == "warhammer-6" and random.random() < 0.25:
            kind = random.choice(["monster", "chariot", "war-machine"]) if files == 1 else None
            unit["profile"] = profile | {"type": kind if kind and ranks == 1 else "skirmishers"}
        if system == "ninth-age" and files > 2 and not unit["traits"] and random.random() < 0.4:
            hero = {
                "name": f"hero{n}",
                "profile": profile,
                "base": random.choice(["1x1", "1x2", "1.5x1"]),
            }
            unit |= {"characters": [hero], "models": files * ranks - 1}
        units = [*scenario["units"], unit]
        try:
            position = drillbook.load(scenario | {"units": units}).position
        except drillbook.InputError:
            continue
        scenario["units"] = units
    return drillbook.load(scenario)


def next_order(game, random):
    position, decision = game.position, game.pending
    engaged = [unit for unit in position.units if kit.Combat.opponents(position, unit)]
    if engaged and random.random() < 0.3:
        unit = random.choice(engaged)
        files = max(1, unit.files + random.randint(-1, 2))
        extras = [f"lose {random.randint(1, unit.size)}", f"combat-reform: files {files}", "break"]
        extras += ["feigned-flight"] * ("feigned-flight" in unit.traits)
        if game.check(order := f"{unit.name} {random.choice(extras)}").legal:
            return order
    if decision is None or (decision.optional and random.random() < 0.1):
        return "next"
    return random.choice(decision.choices).replace("beaten 1", f"beaten {random.randint(1, 6)}")


def fight(system, seed):
    random = Random(seed)
    game, verbs = brawl(system, random), set()
    for _ in range(200):
        if game.position.turn > 2:
            return game, verbs
        ruling = game.play(order := next_order(game, random))
        assert ruling.legal, f"{order} was offered, and is {ruling}"
        verbs |= set(order.split()[1:2])
        position = game.position
        for unit in (each for each in position.units if each.on_table):
            assert not list(kit.landing(position, unit)), str(ruling)
            enemies = position.enemies_within(unit, position.contact, of=unit)
            fighting = any("abandoned" not in each.marks | unit.marks for each in enemies)
            assert fighting == ("engaged" in unit.marks), f"{unit.name} after {ruling}"
    raise AssertionError(f"no way on from {game.pending}")


@pytest.mark.parametrize("system", GAMES)
def test_a_brawl_is_fought_out_with_no_overlap_and_no_dead_end(system, tmp_path):
    games, verbs = zip(*(fight(system, seed) for seed in range(4)), strict=True)
    assert set().union(*verbs) >= {"beaten", "pursue", "restrain", "lose"}
    games[0].save(tmp_path / "brawl.yaml")
    opened = drillbook.load(tmp_path / "brawl.yaml")
    assert (opened.position.units, opened.warnings) == (games[0].position.units, ())
