"""`drillbook ask`."""

from pathlib import Path

import click

from drillbook.drawing import draw_diagram
from drillbook.questions import answer_layers, answer_lines, answer_report
from drillbook_tui.cli.output import as_json, echo_json, load_and_warn, output_file, write_out


@click.command("ask")
@click.argument("file")
@click.argument("unit")
@click.argument("other")
@output_file("Also draw the gap and the zones, as SVG.")
@as_json
def command(file: str, unit: str, other: str, output: Path | None, as_json: bool) -> None:
    """Say how UNIT stands to OTHER: the gap, the arc, sight, the side hit, and the charge."""
    game = load_and_warn(file)
    position, answer = game.position, game.ask(unit, other)
    title = f"{answer.unit} to {answer.other}"
    if as_json:
        echo_json(answer_report(answer))
    else:
        click.echo(title)
        for heading, text in answer_lines(position, answer):
            click.echo(f"  {heading:7} {text}")
    if output:
        layers = answer_layers(position, answer)
        write_out(output, draw_diagram(position, title=title, layers=layers, crop="action"))
