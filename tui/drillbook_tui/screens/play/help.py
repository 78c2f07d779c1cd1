"""Help: the scenario, this game's orders, the keys, and how to read the table."""

from collections.abc import Iterator

from rich.text import Text

from drillbook import Game, Position
from drillbook.drawing import unit_layers
from drillbook.game import save_file_of
from drillbook.model import BLANKS, system_of
from drillbook.orders import TABLE_ORDERS, TURN_VERBS, terrain_of, usage, vocabulary_of
from drillbook_tui.screens.help import HelpScreen, key_sections
from drillbook_tui.screens.play.descriptions import side_text
from drillbook_tui.screens.play.keys import GROUPS, MOUSE
from drillbook_tui.widgets.hints import BAD, GOOD, KEY, NOTE, QUIET, join_lines
from drillbook_tui.widgets.table import looks


def help_for(game: Game) -> HelpScreen:
    position, about = game.position, save_file_of(game).scenario.description
    system = position.system
    return HelpScreen(
        (game.title or system.name, join_lines(about, Text(system.summary, QUIET))),
        *key_sections(GROUPS),
        ("The mouse", MOUSE.items()),
        (f"Orders in {system.name}", _orders(position)),
        ("Reading the table", list(_legend(position))),
    )


def _orders(position: Position) -> Text:
    system = system_of(position)
    words = vocabulary_of(system)
    own = words.manoeuvres if position.mission.zones else system.manoeuvres
    orders = [(usage(m), m.summary) for m in (*own, *words.records, *TABLE_ORDERS.values())]
    orders += [*TURN_VERBS.items(), ("force ORDER", "The players agree to play it anyway.")]
    blanks = "; ".join(f"{blank} is {meaning}" for blank, meaning in list(BLANKS.items())[:2])
    return join_lines(
        *(join_lines(Text(form, KEY), summary and f"  {summary}") for form, summary in orders),
        Text(f"{blanks}. Lengths are in {position.measure}. X runs east and Y north.", QUIET),
    )


def _legend(position: Position) -> Iterator[tuple[Text, str]]:
    for side in position.sides:
        yield side_text(position, side, "name↑"), f"A unit of {side}'s. Its front edge is heavier."
    yield Text("OW vc"), "Tags, on a crowded table: the first side's in capitals. Orders take them."
    yield Text("★"), "A leader."
    if position.mission.objectives:
        yield Text("◎"), "An objective. A side that holds it puts its own badge there."
    badges = (badge for layer in unit_layers(position) for badge in layer.badges)
    for letter, meaning in {badge.letter: badge.meaning for badge in badges}.items():
        yield Text(letter), f"On a base: {meaning}."
    yield Text("outline", GOOD), "Where a legal draft ends."
    yield Text("✗ outline", BAD), "Where a refused draft would end."
    yield Text("rule", f"reverse {NOTE}"), "What is in its way, and the rule that says so."
    yield (
        Text("· · ·", looks.css(looks.GUIDES[0])),
        "A zone, an objective's radius, or what matters to the chosen unit, such as an arc.",
    )
    for name, kind in terrain_of(position.system).items():
        look = looks.TERRAIN[kind.look]
        yield Text.assemble((look.glyph, looks.css(look.ink)), f" {name}"), kind.summary
