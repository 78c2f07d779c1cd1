"""`drillbook match`."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import track

from drillbook.computer import PLAYERS
from drillbook.matches import Match, match_report, play_match, share
from drillbook.words import counted, listed
from drillbook_tui.cli.output import FILE, as_json, check_folder, echo_json


@click.command("match")
@click.argument("file")
@click.option(
    "--games",
    type=click.IntRange(1, 100_000),
    default=20,
    show_default=True,
    help="How many to play.",
)
@click.option(
    "--players",
    default="computer",
    metavar="A,B",
    help=f"One for each side in order, or one for all: {listed(PLAYERS, 'or')}.",
)
@click.option("--swap", is_flag=True, help="The players change sides after every two games.")
@click.option("--seed", default=0, help="The first game's seed. Each of the rest has the next.")
@click.option(
    "--turns",
    type=click.IntRange(1),
    help="Stop after this turn, and not the mission's last or the 6th.",
)
@click.option(
    "--jobs", type=click.IntRange(1), help="How many to play at once. By default, one on each core."
)
@click.option(
    "--save",
    "saves",
    type=(int, FILE),
    multiple=True,
    metavar="SEED FILE",
    help="Save the game with this seed, to replay with `play`.",
)
@as_json
@click.pass_context
def command(
    ctx: click.Context,
    file: str,
    games: int,
    players: str,
    swap: bool,
    seed: int,
    turns: int | None,
    jobs: int | None,
    saves: tuple[tuple[int, Path], ...],
    as_json: bool,
) -> None:
    """Play FILE many times between automatic players, with the same results at each run.

    The sides take it in turn to go first. Combats are settled by Drillbook's own stand-in, and
    not by the game's rules.
    """
    match = Match.of(file, turns=turns)
    fixtures = match.fixtures(games, players.split(","), seed=seed, swap=swap)
    for wanted, path in saves:
        check_folder(path)
        if not seed <= wanted < seed + games:
            raise click.UsageError(
                f"--save: the seeds run from {seed} to {seed + games - 1}, not to {wanted}"
            )
    for wanted, path in saves:
        match.play(fixtures[wanted - seed])[0].save(path)
        click.echo(f"wrote {path}", err=True)
    plugins, console = ctx.find_root().params.get("plugins", ()), Console(stderr=True)
    results = play_match(match, fixtures, jobs=jobs or _cores(), plugins=plugins)
    shown = track(
        results, "Playing", games, console=console, transient=True, disable=not console.is_terminal
    )
    report = match_report(list(shown))
    if as_json:
        echo_json(report)
    else:
        click.echo("\n".join(_lines(report)))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _of(count: int, games: int) -> str:
    seen, low, high = share(count, games)
    return f"{count} of {games}: {seen:.0%} ({low:.0%} to {high:.0%})"


def _lines(report: Mapping[str, Any]) -> Iterator[str]:
    games = report["games"]
    for side, wins in report["wins"].items():
        names = listed(dict.fromkeys(game["players"][side] for game in games), "or")
        yield f"{side} ({names}) wins {_of(wins, len(games))}"
    yield f"Draws: {_of(report['draws'], len(games))}"
    if any(game["players"] != games[0]["players"] for game in games):
        for name, record in report["players"].items():
            yield f"The {name} player wins {_of(record['wins'], len(games))}"
    if (first := report["first_player"])["of"]:
        yield f"Of the games that were won, the first to move won {_of(first['wins'], first['of'])}"
    charges = [
        f"{side} in {counted(each['games'], 'game')}, on average in turn {each['mean_turn']:.1f}"
        for side, each in report["first_charge"].items()
        if each["games"]
    ]
    yield f"The first charge: {'; '.join(charges) or 'there was none'}"
    for side in (*report["wins"], None):
        if seeds := [str(game["seed"]) for game in games if game["winner"] == side]:
            yield f"Seeds {f'won by {side}' if side else 'drawn'}: {listed(seeds, most=15)}"
    yield "Brackets hold 95% confidence intervals. Combats are by Drillbook's own stand-in."
