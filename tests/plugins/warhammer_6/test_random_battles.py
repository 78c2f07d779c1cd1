"""Seeded battles between mixed armies, played to their result by bold and careless players."""

from random import Random

import drillbook
from drillbook import kit
from tests.plugins.warhammer_6.army import ground, lone, regiment

TRAITS = ("fear", "terror", "frenzy", "stupidity", "stubborn", "undead", "fast-cavalry", "champion")
BEAST = [{"name": "wyrm", "base": "2x2in", "role": "leader"}, {}, {}]
WALLS = kit.Shape.line([(15, 12.5), (20, 12.5), (20, 17.5), (15, 17.5), (15, 12.5)])


def army(side, random):
    def block(name, **more):
        size = {"models": random.randint(4, 16), "files": random.randint(3, 6)}
        traits = random.sample(TRAITS, random.randint(0, 2))
        return regiment(name, **size | {"traits": traits} | more)

    units = [
        block(
            "foot", characters=[{"name": f"{side}-lord", "traits": ["general"], "mounted": True}]
        ),
        block("bows", profile={"range": 24, "ld": 6}),
        block("file", models=4, files=1),
        block("horse", base="1x2in", models=5, profile={"move": 8}),
        block("scouts", models=5, profile={"type": "skirmishers"}),
        lone("monster", "hero", move=8, base="25x50mm", traits=["character"]),
        random.choice(
            [
                lone("war-machine", base="2x2in"),
                lone("chariot", move=8, base="2x4in"),
                lone("monster", "griffon", base="2x2in", traits=["fly"], rider={}),
                lone("monster", "bull", move=7, base="2x2in", rider={}),
                regiment("beast", models=BEAST, profile={"type": "monster-and-handlers"}),
            ]
        ),
    ]
    for unit in units:
        del unit["at"], unit["facing"]
        unit |= {"name": f"{side}-{unit['name']}", "side": side}
    return units


def ideas(game, random):
    """Orders worth trying, the first of which that is legal is played."""
    position, decision = game.position, game.pending
    present = [unit for unit in position.units if unit.on_table]
    if position.turn and present and random.random() < 0.25:
        unit, other = random.choice(present), random.choice(present).name
        rare = [
            f"lose {random.randint(1, 3)}",
            "lose-rider",
            "lose-crew 2",
            "panic",
            f"join {other}",
        ]
        rare += [f"spell-charge {other} 8", "spell-move 4: forward 3", f"man {other}"]
        yield f"{unit.name} {random.choice(rare)}"
    if decision and (not decision.optional or random.random() < 0.9):
        choice = random.choice(decision.choices)
        if choice.endswith("hero deploy"):
            yield f"{choice} {kit.written(random.choice(present).pose.at)}"
        yield choice.replace("beaten 1", f"beaten {random.randint(1, 3)}")
    for unit in (each for each in game.to_move if each.on_table):
        if position.phase == "declare charges":
            near = position.enemies_within(unit, 1.5 * unit.profile.move + 1, of=unit)
            yield from (f"{unit.name} charge {each.name}" for each in near)
        elif position.phase == "remaining moves":
            bend = f"wheel {random.choice(['left', 'right'])} {random.randint(0, 90)}"
            own = ["enter house", f"snake: forward 2, {bend}, forward 2", "leave"]
            yield from (f"{unit.name} {move}" for move in own if random.random() < 0.7)
            yield from (f"{unit.name} {move}: forward 4" for move in ("march", "move"))
            yield from [f"{unit.name} reform: files 3"] * (not unit.ranked)
    yield "next"


def battle(seed):
    random = Random(seed)
    zones = {"blue": {"at": [18, 5], "size": "36x10"}, "red": {"at": [18, 25], "size": "36x10"}}
    kinds = random.sample(["difficult", "obstacle", "impassable", "building"], 2)
    terrain = [ground(kind, x, 14, x + 3, 15) for kind, x in zip(kinds, (8, 24), strict=True)]
    terrain.append(
        ground("building", 15, 12.5, 20, 17.5, name="house", doors=[0, 180], windows=[90])
    )
    scenario = {"system": "warhammer-6", "table": "36x30", "seed": seed, "terrain": terrain}
    scenario |= {"mission": {"turns": 3, "zones": zones}}
    game = drillbook.load(scenario | {"units": army("blue", random) + army("red", random)})
    while not game.outcome:
        assert len(game.log) < 500, f"no way on from {game.pending}"
        ruling = next(filter(lambda each: each.legal, map(game.play, ideas(game, random))), None)
        assert ruling, f"no order is taken, and the decision is {game.pending}"
        for unit in game.position.units:
            assert not list(kit.landing(game.position, unit)), str(ruling)
            assert not kit.overlaps(unit, WALLS, 0.01), str(ruling)
            if unit.ranked and unit.size > 1:
                assert not kit.overlaps(unit, game.position.terrain[-1], 0.01), str(ruling)
            if unit.on_table and "engaged" in unit.marks:
                assert kit.Combat.opponents(game.position, unit), f"{unit.name} after {ruling}"
    return game


def test_a_battle_reaches_its_result_with_no_overlap_and_opens_again_as_it_was(tmp_path):
    game = battle(seed=0)
    assert any(" beaten " in each.order for each in game.log)
    game.save(tmp_path / "battle.yaml")
    opened = drillbook.load(tmp_path / "battle.yaml")
    assert (opened.position.units, opened.warnings) == (game.position.units, ())
