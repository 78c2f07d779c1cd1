"""`drillbook rules`."""

import click

from drillbook import InputError
from drillbook.model import COMMON
from drillbook.orders import rules_of
from drillbook.registry import plugin_catalogue
from drillbook.scenario import rule_report
from drillbook.words import fold, suggest
from drillbook_tui.cli.output import as_json, echo_json


@click.command("rules")
@click.argument("system")
@click.argument("rule", required=False)
@as_json
def command(system: str, rule: str | None, as_json: bool) -> None:
    """Show a game's rules, or one of them, with the origin of each.

    A rule is from the game's `source` text, `published` elsewhere in its rules, or a `house` rule
    of ours.
    """
    rules = rules_of(plugin_catalogue().get(system))
    if rule is not None and fold(rule) not in rules:
        raise InputError(f"{system} has no rule {rule!r}: {suggest(rule, rules)}")
    chosen = list(rules.values()) if rule is None else [rules[fold(rule)]]
    if as_json:
        echo_json({"rules": [rule_report(each) for each in chosen]})
        return
    for each in chosen:
        origin = "Drillbook's own, in every game" if each in COMMON else each.origin
        click.echo(f"{click.style(each.id, bold=True)} ({origin})")
        reading = each.reading and f"Our reading: {each.reading}"
        source = each.source and rule and f"From: {each.source}"
        for line in filter(None, (each.summary, reading, source)):
            click.echo(click.wrap_text(line, initial_indent="  ", subsequent_indent="  "))
