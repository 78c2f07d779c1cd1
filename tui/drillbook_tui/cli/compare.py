"""`drillbook compare`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

import click

from drillbook import InputError
from drillbook.compare import (
    AXES,
    BROKEN_GROUND,
    BUNDLED,
    OPTION_PREFIX,
    TOPICS,
    TWO_SIDED,
    Comparison,
    ComparisonCase,
    Drill,
    Figure,
    Ruleset,
    Sweep,
    Troops,
    as_csv,
    as_data,
    as_html,
    as_markdown,
    choose_drills,
    compare,
    find_differences,
    find_rulesets,
    options_of,
    pictures,
    read_drills,
    read_sweep,
    save_replays,
)
from drillbook.words import counted, listed, suggest
from drillbook_tui.cli import compare_text
from drillbook_tui.cli.output import (
    as_json,
    check_folder,
    load_and_warn,
    output_file,
    place_and_facing,
    progress,
    write_out,
)

SUFFIXES = {
    ".txt": "text",
    ".json": "json",
    ".csv": "csv",
    ".md": "markdown",
    ".html": "html",
    ".htm": "html",
    ".svg": "svg",
}
SWEEP_DRILL, USUAL_SWEEP = "wheel", "frontage=2..8"


def _choice(words: Sequence[str]) -> click.Choice[str]:
    return click.Choice(list(dict.fromkeys(words)), case_sensitive=False)


@click.command("compare")
@click.argument("systems", nargs=-1, metavar="[SYSTEM[:OPTION=VALUE,...]]...")
@click.option("--drill", "ids", multiple=True, metavar="ID", help="Only this drill. Repeat it.")
@click.option("--drills", "drill_file", metavar="FILE", help="Your own drills, in YAML.")
@click.option("--list", "listing", is_flag=True, help="List the drills, and play none.")
@click.option("--troops", type=_choice(get_args(Troops)), help="Drill these troops instead.")
@click.option("--orders", is_flag=True, help="Print each result's orders and limit in full.")
@click.option("--diff", is_flag=True, help="Search for what differs between two games.")
@click.option("--rules", is_flag=True, help="Set the rules side by side, by topic.")
@click.option("--topic", "topics", multiple=True, type=_choice(list(TOPICS)), help="Only this one.")
@click.option("--reach", is_flag=True, help="Show where the troops can go in one move.")
@click.option("--scenario", metavar="FILE", help="Carry your own position into each game.")
@click.option("--unit", metavar="UNIT", help="The scenario's unit to move.")
@click.option("--to", nargs=2, metavar="X Y", help="A place in the scenario for it to get to.")
@click.option("--facing", metavar="D", help="And the way to face there.")
@click.option("--sweep", multiple=True, metavar="KEY=VALUES", help=f"Vary a drill: {USUAL_SWEEP}.")
@click.option("--chart", type=_choice(list(AXES)), help="What a sweep shows.")
@click.option("--screen", is_flag=True, help="Open the compare screen.")
@click.option("--format", "form", type=_choice(list(SUFFIXES.values())), help="What to write.")
@as_json
@output_file("Write to a file, whose ending gives the format.")
@click.option(
    "--save",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save each result in this folder, as a scenario to replay.",
)
def command(systems: Sequence[str], output: Path | None, save: Path | None, **asked: Any) -> None:
    """Play the same drills in each game, and set the results side by side.

    With no SYSTEM, every installed game is compared. Name one twice to compare it with itself
    under other options.
    """
    form = _output_format(asked["form"] or ("json" if asked["as_json"] else None), output)
    check_folder(output)
    games = find_rulesets(systems)
    known = read_drills(asked["drill_file"] or BUNDLED)
    if (asked["ids"] or asked["listing"]) and not asked["drill_file"]:
        known += read_drills(TWO_SIDED)
    drills = choose_drills(known, asked["ids"]) if asked["ids"] else known
    drills = [drill.with_troops(asked["troops"]) for drill in drills]
    if asked["listing"]:
        compare_text.print_drills(drills)
        return
    own = _users_case(asked["scenario"], asked["unit"], asked["to"], asked["facing"])
    if asked["diff"]:
        _check_diff(systems, asked)
    cases = [own] if own else list(map(ComparisonCase.of_drill, drills))
    if asked["screen"]:
        _open_screen(games, cases)
        return
    work = _what_to_play(games, drills, own, "text" if asked["diff"] else form, asked)
    if save and not (work["drills"] or asked["diff"]):
        raise InputError("--save keeps the results of drills, or of --to, and none is asked for")
    with progress() as told:
        if asked["diff"]:
            explore = not (own or asked["ids"] or asked["drill_file"])
            comparison = find_differences([games[0], games[-1]], cases, told, explore=explore)
        else:
            comparison = compare(games, **work, progress=told)
    if save:
        paths = save_replays(comparison, save)
        click.echo(f"wrote {counted(len(paths), 'scenario')} in {save}", err=True)
    if form == "text" and output is None:
        compare_text.print_comparison(comparison, orders=asked["orders"])
    else:
        write_out(output, _render(comparison, form, orders=asked["orders"]))


def _check_diff(systems: Sequence[str], asked: dict[str, Any]) -> None:
    if len(systems) != 2:
        raise InputError("--diff compares two games: name both, as in GAME GAME:OPTION=VALUE")
    if any(asked[view] for view in ("rules", "topics", "reach", "sweep", "screen")):
        raise InputError("--diff does not go with --rules, --topic, --reach, --sweep or --screen")


def _open_screen(games: Sequence[Ruleset], cases: Sequence[ComparisonCase]) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("the compare screen needs a terminal: in a script, leave out --screen")
    from drillbook_tui.app import DrillbookApp
    from drillbook_tui.screens.compare import CompareScreen

    app = DrillbookApp()
    app.call_later(app.push_screen, CompareScreen(games, cases), lambda _: app.exit())
    app.run_in_terminal()


def _output_format(form: str | None, output: Path | None) -> str:
    if form or output is None or str(output) == "-":
        return form or "text"
    if output.suffix.lower() not in SUFFIXES:
        raise InputError(f"{output}: give --format, or end the name in {listed(SUFFIXES, 'or')}")
    return SUFFIXES[output.suffix.lower()]


def _users_case(
    file: str | None, unit: str | None, to: tuple[str, str] | None, facing: str | None
) -> ComparisonCase | None:
    if file is None:
        if unit or to or facing:
            raise InputError("--unit, --to and --facing need a --scenario")
        return None
    game = load_and_warn(file)
    if unit is None:
        names = (each.name for each in game.position.units)
        raise InputError(f"--scenario needs a --unit: {suggest('', names)}")
    return ComparisonCase.of_game(game, unit, *place_and_facing(game, to, facing))


def _what_to_play(
    games: Sequence[Ruleset],
    drills: Sequence[Drill],
    own: ComparisonCase | None,
    form: str,
    asked: dict[str, Any],
) -> dict[str, Any]:
    """What to play. A page on which nothing in particular is asked for has a little of all."""
    chosen = bool(asked["ids"] or asked["drill_file"])
    topics = asked["topics"] or (list(TOPICS) if asked["rules"] else [])
    plain = not (own or topics or asked["reach"] or asked["sweep"])
    whole = plain and form == "html" and not chosen
    if own and (chosen or asked["sweep"] or asked["troops"]):
        raise InputError("--scenario takes the place of a drill: leave out the drill's options")
    if chosen and topics and not (asked["reach"] or asked["sweep"]):
        raise InputError("--rules and --topic play no drill: leave out --drill and --drills")

    sweeps = asked["sweep"] or [USUAL_SWEEP] * whole
    swept = drills if chosen else choose_drills(drills, [SWEEP_DRILL])
    ground = drills if chosen else [read_drills(BROKEN_GROUND)[0].with_troops(asked["troops"])]
    work: dict[str, Any] = {
        "drills": list(map(ComparisonCase.of_drill, drills)) if plain else [],
        "reach": list(map(ComparisonCase.of_drill, ground)) if asked["reach"] or whole else [],
        "sweeps": [_read_sweep(s, each, asked["chart"], games) for s in sweeps for each in swept],
        "topics": list(TOPICS) if whole else topics,
    }
    if own:
        work["drills"] = [own] if own.drill else []
        work["reach"] = [] if own.drill and form in ("csv", "svg") else [own]
    if form == "csv" and sum(map(bool, work.values())) > 1:
        raise InputError("CSV holds one table: ask for drills, reach, a sweep or rules alone")
    if form == "svg" and (topics or sum(map(len, work.values())) != 1):
        raise InputError("SVG holds one picture: ask for one --drill, or --reach, or one --sweep")
    return work


def _read_sweep(text: str, drill: Drill, figure: Figure | None, games: Sequence[Ruleset]) -> Sweep:
    sweep = read_sweep(text, drill, figure or ("chance" if drill.aim.first_charge else "distance"))
    option = sweep.key.removeprefix(OPTION_PREFIX)
    known = [each for game in games for each in options_of(game)]
    if sweep.key.startswith(OPTION_PREFIX) and option not in known:
        raise InputError(f"none of these games has the option {option!r}: {suggest(option, known)}")
    return sweep


def _render(comparison: Comparison, form: str, *, orders: bool) -> str:
    if form == "text":
        return compare_text.as_text(comparison, orders=orders)
    if form == "json":
        return json.dumps(as_data(comparison), indent=2, allow_nan=False) + "\n"
    if form != "svg":
        return {"csv": as_csv, "markdown": as_markdown, "html": as_html}[form](comparison)
    if comparison.searched:
        if not comparison.differences:
            raise InputError("no difference was found, so there is nothing to draw")
        return comparison.differences[0].picture()
    if comparison.sweeps:
        return pictures.sweep_picture(comparison.rulesets, comparison.sweeps[0])
    if comparison.reach:
        title, reaches = comparison.reach[0]
        return pictures.reach_picture(f"{title}: how far one move goes", reaches)
    return pictures.drill_picture(comparison.drills[0])
