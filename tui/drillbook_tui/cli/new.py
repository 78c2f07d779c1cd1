"""`drillbook new`."""

from pathlib import Path

import click

from drillbook.authoring import starters, write_plugin


@click.command("new")
@click.argument("name")
@click.option("--like", type=click.Choice(starters()), help="The kind of game to start from.")
@click.option("--blocks", is_flag=True, help="A game of ranked blocks. This is the default.")
@click.option("--loose", is_flag=True, help="A game of loose models with a leader.")
@click.option("--variant", metavar="SYSTEM", help="House rules for an installed game.")
def command(name: str, like: str | None, blocks: bool, loose: bool, variant: str | None) -> None:
    """Start a plugin for a new game, in ./drillbook-NAME/."""
    if bool(like) + blocks + loose + bool(variant) > 1:
        raise click.UsageError("Give only one of --like, --blocks, --loose and --variant.")
    like = like or ("loose" if loose else "blocks")
    made = write_plugin(name, Path(), like=like, variant_of=variant)
    run = f"drillbook --plugin {made.folder}"
    click.echo(f"Wrote {made.folder}/. The rules are in {made.source}. Try:\n")
    click.echo(f"  {run} play {made.id}/first-steps\n  {run} verify {made.id}")
