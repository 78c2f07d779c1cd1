"""`make bench`: the tables in docs/speed.md."""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import drillbook
from drillbook.drawing.layers import area_layer, terrain_layers, unit_layers
from drillbook.kit.movement import free_space
from drillbook_tui.widgets.table.painter import TerminalPainter
from drillbook_tui.widgets.table.viewport import Viewport, scale_to_fit
from tests.benchmarks import terminal
from tests.benchmarks.crowds import crowd, legal_moves, long_game, moving
from tests.benchmarks.growing import GROWING
from tests.benchmarks.stepping import Stepper
from tests.tables import BUILT_IN


def timed(call, *arguments, clock=time.process_time):
    start = clock()
    call(*arguments)
    return clock() - start


def waited(*command):
    return median(timed(terminal.quietly, *command, clock=time.perf_counter) for _ in range(9))


def ms(seconds):
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"


def rulings(system, count=200):
    orders = legal_moves(moving(drillbook.load(crowd(system))), count)
    usual, large = (moving(drillbook.load(crowd(system, tiles))) for tiles in (1, 10))
    stepper = Stepper(usual.position)
    times = [
        (timed(usual.check, order), timed(stepper.met, ruling), timed(large.check, order))
        for order, ruling in orders.items()
    ]
    ours, stepped, tenfold = map(median, zip(*times, strict=True))
    return {
        "Bases": sum(unit.size for unit in usual.position.units),
        "Ruling": ms(ours),
        "Stepping": ms(stepped),
        "Ruling ÷ stepping": f"{ours / stepped:.2f}",
        "Ten times the table ÷ ruling": f"{tenfold / ours:.2f}",
    }


def searches(system):
    game = moving(drillbook.load(crowd(system)))
    stepper, orders = Stepper(game.position), legal_moves(game, 20).values()
    stepped = median(timed(stepper.met, ruling) for ruling in orders)
    reach = median(timed(game.reach, unit.name) for unit in game.to_move)
    plan = median(timed(game.plan, each.unit, each.end.anchor.at) for each in orders)
    battle = moving(drillbook.load(f"{system}/battle"))
    mixed = [timed(battle.reach, unit.name) for unit in battle.to_move]
    return {
        "Reach": ms(reach),
        "÷ stepping": f"{reach / stepped:.0f}",
        "Plan": ms(plan),
        " ÷ stepping": f"{plan / stepped:.0f}" if plan >= stepped else "under 1",
        "Battle's reach": ms(median(mixed)),
        "Its slowest": ms(max(mixed)),
    }


def redraw(system):
    game = moving(drillbook.load(f"{system}/battle"))
    position, reach = game.position, game.reach(game.to_move[0].name)
    areas = [area_layer("reach", each.area, each.move) for each in reach]
    layers = [*terrain_layers(position), *areas, *unit_layers(position)]
    width, depth = position.size
    view = Viewport(100, 38, scale_to_fit(width, depth, 100, 38), (width / 2, depth / 2))
    return median(
        timed(TerminalPainter(view).paint, position.size, layers, None) for _ in range(15)
    )


def in_play(system, orders=1000):
    played = long_game(system, orders)
    again = drillbook.load(f"{system}/battle")
    playing = sum(timed(again.play, ruling.explicit) for ruling in played.log)
    with tempfile.TemporaryDirectory() as folder:
        played.save(save := Path(folder, "long.yaml"))
        loading = timed(drillbook.load, save)
    return {
        "Redraw": ms(redraw(system)),
        f"Loading {orders:,} orders": ms(loading),
        "÷ playing them": f"{loading / playing:.1f}",
        "Peak memory": f"{terminal.peak_memory(system):.0f} MB",
    }


def afresh(job):
    """A job's time with no routes or places kept from its last run."""
    for cached in (
        free_space._routes,
        free_space._free_places,
        free_space._outline,
        free_space._contacts,
    ):
        cached.cache_clear()
    return timed(job)


def growth(what):
    few, prepare = GROWING[what]
    small, large = (median(afresh(prepare(count)) for _ in range(5)) for count in (few, 10 * few))
    return {
        "Number": few,
        "Time": ms(small),
        "Ten times as many": ms(large),
        "Ratio": f"{large / small:.0f}",
    }


def starting(what):
    bare = waited(sys.executable, "-c", "pass")
    if what == "The first screen":
        ours = median(terminal.first_screen() for _ in range(5))
    else:
        ours = waited(terminal.DRILLBOOK, "--help")
    return {"Time": ms(ours), "÷ starting Python": f"{ours / bare:.1f}"}


def table(measure, names):
    for n, name in enumerate(names):
        row = measure(name)
        if not n:
            print(f"\n| | {' | '.join(map(str.strip, row))} |\n|---|{'--:|' * len(row)}")
        print(f"| {name} | {' | '.join(map(str, row.values()))} |", flush=True)


if __name__ == "__main__":
    for each in (rulings, searches, in_play):
        table(each, sys.argv[1:] or BUILT_IN)
    table(growth, GROWING)
    table(starting, ["`drillbook --help`", "The first screen"])
