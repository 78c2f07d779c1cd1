"""How often the computer beats its two rivals: `python -m tests.benchmarks.win_rates`."""

import argparse
import random
import sys
import time
from collections import Counter
from itertools import product

from drillbook import installed
from drillbook.geometry.lengths import parse_size
from drillbook.matches import Fixture, Match, share
from tests.tables import BUILT_IN

SIDES = ("blue", "red")


def generated_table(id, seed):
    """Equal armies on a table of the usual size, which is the same from either side."""
    system, chance = installed(id), random.Random(seed)
    width, depth = parse_size(system.table, system.measure)

    def pair(west, east):
        """A place between the zones, and its image through the table's middle."""
        x, y = width * chance.uniform(west, east), depth * chance.uniform(0.36, 0.64)
        return [[round(x, 1), round(y, 1)], [round(width - x, 1), round(depth - y, 1)]]

    terrain = []
    for kind in ("impassable", system.going["rough"]):
        size = [round(depth * chance.uniform(0.06, 0.2), 1) for _ in range(2)]
        piece = {"kind": kind, "size": size, "facing": chance.randrange(180)}
        terrain += [
            {**piece, "name": f"{kind}-{n}", "at": at} for n, at in enumerate(pair(0.1, 0.4))
        ]
    places = zip(
        ("middle", "west", "east"), [[width / 2, depth / 2], *pair(0.12, 0.3)], strict=True
    )
    army = ["foot", "foot", "fast", chance.choice(["foot", "fast"])]
    return {
        "system": id,
        "table": [width, depth],
        "terrain": terrain,
        "units": [
            {**system.troops[kind], "name": f"{side}-{kind}-{n}", "side": side}
            for side in SIDES
            for n, kind in enumerate(army)
        ],
        "mission": {
            "turns": 5,
            "zones": {
                side: {"at": [width / 2, depth * y], "size": [width, depth / 5]}
                for side, y in zip(SIDES, (0.1, 0.9), strict=True)
            },
            "objectives": [{"name": name, "at": at, "radius": depth / 8} for name, at in places],
        },
    }


def games(id, rival, seed):
    """One table's two games: the computer has the side that goes first, and then the other."""
    match = Match.of(generated_table(id, seed))
    for n, names in enumerate([("computer", rival), (rival, "computer")]):
        yield match.play(Fixture(2 * seed + n, dict(zip(SIDES, names, strict=True)), SIDES[0]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", default=BUILT_IN)
    parser.add_argument("--rivals", nargs="+", default=["straight", "random"])
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seed", type=int, default=4000, help="Never tune on 4000 to 4999.")
    options = parser.parse_args()
    tallies = {pairing: Counter() for pairing in product(options.rivals, options.systems)}
    seconds = Counter()
    for seed, (rival, id) in product(range(options.seed, options.seed + options.tables), tallies):
        start = time.process_time()
        winners = [each.players.get(each.winner) for _, each in games(id, rival, seed)]
        tallies[rival, id].update(winners)
        seconds[rival, id] += time.process_time() - start
        print(seed, id, rival, *winners, file=sys.stderr, flush=True)
    print("| | Rival | Won | Drawn | Lost | 95% interval | A game |\n|---|---|--:|--:|--:|--:|--:|")
    for (rival, id), tally in tallies.items():
        _, low, high = share(tally["computer"], tally.total())
        counts = " | ".join(str(tally[each]) for each in ("computer", None, rival))
        each = seconds[rival, id] / tally.total()
        print(f"| {id} | {rival} | {counts} | {low:.0%} to {high:.0%} | {each:.1f} s |")


if __name__ == "__main__":
    main()
