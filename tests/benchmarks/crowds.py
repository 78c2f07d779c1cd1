"""Crowded tables of a game's own standard foot, and legal moves to try on them."""

from random import Random

import drillbook
from drillbook.authoring.random_orders import random_order
from drillbook.model.system import system_of
from tests.benchmarks.stepping import trails

ROCKS = (1, 4, 6)


def crowd(system, tiles=1):
    """On each 96 by 56 in tile, 20 units and 12 rocks."""
    foot, units, terrain = drillbook.installed(system).troops["foot"], [], []
    for n in range(32 * tiles):
        x, y = 96 * (n // 32) + 6 + 12 * (n % 8), 7 + 14 * (n % 32 // 8)
        at = [f"{x}in", f"{y}in"]
        if n % 8 in ROCKS:
            terrain.append({"name": f"rock{n}", "kind": "impassable", "at": at, "size": "4x3in"})
        else:
            side, facing = ("blue", 0) if y < 28 else ("red", 180)
            units.append({**foot, "name": f"u{n}", "side": side, "at": at, "facing": facing})
    return {"system": system, "table": f"{96 * tiles}x56in", "terrain": terrain, "units": units}


def moving(game):
    """The game, gone on to the first phase in which units move as they choose."""
    moves = [each for each in system_of(game.position).manoeuvres if each.relocates]
    while moves[0].phases and game.position.phase not in moves[0].phases:
        game.play("next")
    return game


def is_a_move(game, order):
    verbs = {each.verb for each in system_of(game.position).manoeuvres if each.relocates}
    return order.partition(":")[0].split()[-1] in verbs


def legal_moves(game, count):
    """Different legal orders that go somewhere, with every model's place written out."""
    rng, found = Random(1), {}
    while len(found) < count:
        order = random_order(game.position, rng)
        if is_a_move(game, order):
            ruling = game.check(order)
            if ruling.legal and ruling.spent > 1 and any(trail.body for trail in trails(ruling)):
                found[ruling.explicit] = ruling
    return found


def long_game(system, orders):
    """A game of so many orders, in which the battle's two sides move at random."""
    game, rng = drillbook.load(f"{system}/battle"), Random(1)
    while len(game.log) < orders:
        order = random_order(game.position, rng)
        if game.pending or order in ("next", "end") or is_a_move(game, order):
            game.play(order)
    return game
