"""How long the computer takes over a unit's move: `python -m tests.benchmarks.thinking`."""

import time
from collections import Counter, defaultdict
from statistics import median

import drillbook
from tests.benchmarks.crowds import crowd, legal_moves, moving
from tests.tables import BUILT_IN


def timed(call, *arguments):
    start = time.process_time()
    return call(*arguments), time.process_time() - start


def thinking_times(id):
    """For each side's turn, with deployment as turn 0, the seconds spent on each unit's orders."""
    game, spent = drillbook.load(f"{id}/mission"), defaultdict(Counter)
    while not game.outcome:
        before = game.position
        order, seconds = timed(lambda: game.suggest(stand_in=True))
        unit = game.play(order).unit
        side = before.unit(unit).side if unit else before.side
        spent[before.turn, side][unit] += seconds
    return spent


def main():
    print("| | A ruling | A move | ÷ a ruling | In the slowest turn | The slowest unit |")
    print("|---|--:|--:|--:|--:|--:|")
    for id in BUILT_IN:
        crowded = moving(drillbook.load(crowd(id)))
        orders = legal_moves(moving(drillbook.load(crowd(id))), 50)
        ruling = median(timed(crowded.check, order)[1] for order in orders)
        turns = thinking_times(id).values()
        moves = [[seconds for unit, seconds in turn.items() if unit] for turn in turns]
        mean = sum(turn.total() for turn in turns) / sum(map(len, moves))
        by_turn = max(
            turn.total() / len(own) for turn, own in zip(turns, moves, strict=True) if own
        )
        ratios = (each / ruling for each in (mean, by_turn, max(map(max, filter(None, moves)))))
        times = f"{ruling * 1000:.2f} ms | {mean * 1000:.0f} ms"
        print(f"| {id} | {times} | {' | '.join(f'{each:.0f}' for each in ratios)} |", flush=True)


if __name__ == "__main__":
    main()
