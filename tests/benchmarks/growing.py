"""Jobs that grow with a count of models or pieces. Each function prepares one, to be timed."""

from functools import partial
from random import Random

import drillbook


def two_squads(system, models, apart):
    """Two squads of the game's standard foot, each set out in a square, so far between fronts."""
    files = round(models**0.5)
    squad = {**drillbook.installed(system).troops["foot"], "models": models, "files": files}
    scenario = {"system": system, "table": "144x144in"}
    ours = {**squad, "name": "ours", "side": "blue", "at": ["60in", "40in"]}
    alone = drillbook.load(scenario | {"units": [ours]}).unit("ours")
    depth = 2 * (max(shape.bounds[3] for shape in alone.ground) - 40)
    theirs = {**squad, "name": "theirs", "side": "red", "at": [60, 40 + depth + apart]}
    return scenario | {"units": [ours, theirs | {"facing": 180}]}


def following(models, rock=False):
    scenario = two_squads("flames-of-war", models, apart=40)
    x, y = drillbook.load(scenario).unit("ours").models[0].pose.at
    if rock:
        scenario["terrain"] = [{"kind": "impassable", "at": [x + 4, y + 3], "size": 3}]
    return going_forward(scenario)


def following_alone(models):
    scenario = two_squads("flames-of-war", models, apart=40)
    return going_forward(scenario | {"units": scenario["units"][:1]})


def following_in_command(models):
    scenario = two_squads("warstrike", models, apart=40)
    scenario["units"][0]["profile"] = scenario["units"][0]["profile"] | {"ld": 20}
    return going_forward(scenario)


def going_forward(scenario):
    game = drillbook.load(scenario)
    leader = game.unit("ours").models[0]
    x, y = leader.pose.at
    return partial(game.check, f"ours move: {leader.name} to {x} {y + 5}, rest follow")


def assaulting(models):
    scenario = two_squads("warstrike", models, apart=3)
    for squad in scenario["units"]:
        # Enough Leadership to command the largest squad.
        squad["profile"] = squad["profile"] | {"ld": 10}
    return partial(drillbook.load(scenario).play, "ours assault theirs")


def labelling(pieces):
    rng = Random(1)
    scenario = two_squads("warstrike", 5, apart=10)
    scenario["terrain"] = [
        {"kind": "impassable", "at": [rng.uniform(2, 142), rng.uniform(72, 142)], "size": 1}
        for _ in range(pieces)
    ]
    return drillbook.load(scenario)._repr_svg_


GROWING = {
    "Followers, all keeping their shape": (20, following_in_command),
    "Followers, round a rock": (20, partial(following, rock=True)),
    "Followers, in shape at 20 but in new places at 200": (20, following),
    "Followers, many in new places at both sizes": (40, following_alone),
    "Models on each side of an assault": (10, assaulting),
    "Labelled pieces in a diagram": (100, labelling),
}
