"""Writes the pages that come from the code: `api.md`, and `games/` with their diagrams."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import griffe
from pydantic.fields import FieldInfo

import drillbook
from drillbook import Form, Game, Rule, Schema, System, kit
from drillbook.drawing.diagram import draw_diagram
from drillbook.drawing.moves import moves_of
from drillbook.game import save_file_of
from drillbook.kit.movement.block_terms import BlockTerms, forms_in
from drillbook.kit.movement.blocks import terms_of
from drillbook.kit.movement.terms import names_in
from drillbook.orders.completion import usage
from drillbook.orders.vocabulary import terrain_of
from drillbook.registry.catalogue import bundled, plugin_catalogue

DOCS = Path(__file__).parent
NOTICE = "<!-- Written by docs/generate.py. Change the code, and run `make docs`. -->"
WHEN = {"moving": "throughout", "passing": "on the way", "ending": "at the end"}
ORIGINS = {
    "source": "Rules from the game's own text",
    "published": "Rules published elsewhere in the game",
    "house": "House rules, which are ours and not official",
}
MOST_DIAGRAMS = 8
FOR_THE_CORE = (
    *("Shape.core", "Shape.edges", "Shape.shrunk", "Shape.outline"),
    *("Slide.track", "Turn.track", "Face.zone", "Schema.model_config"),
)
"""Members with no underscore that only the core uses. They are neither listed nor promised."""
MADE_BY_DRILLBOOK = (
    *("Game", "Position", "Play", "Ruling", "Event", "Order", "Step", "Plan", "Reach"),
    *("DiceWantedError", "OrderError", "Leg", "BlockMove", "Face", "Placing", "Approach", "Run"),
)


def cell(text: object) -> str:
    return " ".join(str(text or "").split()).replace("|", "\\|")


def table(*rows: tuple[object, ...]) -> str:
    lines = [f"| {' | '.join(map(cell, row))} |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])


def built_in() -> list[type[System]]:
    plugins = {path.name for path in (DOCS.parent / "plugins").iterdir()}
    return [s for s in plugin_catalogue().everything()[0] if s.__module__.split(".")[0] in plugins]


def drawn(system: type[System]) -> dict[str, Path]:
    """The examples that get a diagram: those named after a rule, in the order of the rules."""
    examples = bundled(system, "examples")
    named = {
        rule.id: path
        for rule in system.rules
        for name, path in examples.items()
        if re.fullmatch(rf"(faq-\d+-)?{rule.id}", name)
    }
    return dict(list(named.items())[:: -(-len(named) // MOST_DIAGRAMS) or 1])


def keys(title: str, schema: type[Schema]) -> Iterator[str]:
    """A table of its keys, and one for each key that holds others. A profile has its own."""
    rows = [
        (
            f"`{field.alias}`",
            "required" if field.is_required() else default(field.default),
            meaning(field),
        )
        for field in schema.model_fields.values()
    ]
    if rows:
        yield table((title, "Default", "Meaning"), *rows)
    for field in schema.model_fields.values():
        for inner in (field.annotation, *get_args(field.annotation)):
            if isinstance(inner, type) and issubclass(inner, Schema) and field.alias != "profile":
                yield from keys(f"Key in `{field.alias}`", inner)


def meaning(field: FieldInfo) -> str:
    """A key's description, and its values if it must have one of a few."""
    words = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
    choices = ", ".join(f"`{word}`" for word in words)
    return f"{field.description or ''} {f'Values: {choices}.' if words else ''}"


def default(value: object) -> str:
    plain = isinstance(value, str | int | float) and value != ""
    shown = f"{value:.3g}" if isinstance(value, float) else str(value).lower()
    return f"`{shown}`" if plain else "none"


def rule_text(system: type[System], rule: Rule, usual: str) -> Iterator[str]:
    yield f"### `{rule.id}`\n\n{rule.summary}"
    if rule.reading:
        yield f"*Our reading:* {rule.reading}"
    if rule.source not in ("", usual):
        yield f"*From:* {rule.source}"
    if path := drawn(system).get(rule.id):
        yield f"![The example {system.id}/{path.stem}]({system.id}/{path.stem}.svg)"


def declared_moves(system: type[System]) -> Iterator[str]:
    """The terms of each block move, as the judge and the search read them for `foot`."""
    foot = {**system.troops.get("foot", {}), "name": "foot", "side": "blue", "at": [20, 20]}
    position = drillbook.load({"system": system.id, "units": [foot]}).position
    unit, rows = position.unit("foot"), []
    for move in system.manoeuvres:
        if isinstance(move, kit.BlockManoeuvre) and move.relocates and move.fits(unit):
            terms, allowance = terms_of(move, position, unit), move.allowance(position, unit)
            steps = [f"costs {each.amount:g}" for each in terms.of_type(kit.FlatCost)]
            steps += [step_text(terms, form) for form in (move.argument, *move.steps) if form]
            gaps = [
                f"{each.by:g} from {' and '.join(names_in(each.of))} {WHEN[each.when]}"
                for each in terms.clearances
                if each.by > position.contact and each.when in WHEN
            ]
            limit = f"{allowance.limit:g}" if allowance else "none"
            rows.append((f"`{move.verb}`", limit, "; ".join(steps), "; ".join(gaps)))
    if rows:
        yield "The moves of its standard `foot`, as they are declared:"
        yield table(("Move", "Allowance", "Steps", "Keeps"), *rows)


def step_text(terms: BlockTerms, form: Form) -> str:
    price = terms.price(form)
    cost = (
        f"its {price}"
        if isinstance(price, str)
        else "a varying amount"
        if callable(price)
        else f"{price:g}"
    )
    notes = [f"`{form.usage}` costs {cost}"]
    for limit in (each for each in terms.step_limits if form in forms_in(each.steps)):
        notes += [f"at most {limit.times} of them"] * (limit.times is not None)
        notes += [f"up to {limit.degrees:g}°"] if limit.degrees else []
        notes += ["only first"] * (limit.first == "only")
    return ", ".join(notes)


def game_page(system: type[System]) -> Iterator[str]:
    yield f"{NOTICE}\n# {system.name}\n\n{system.summary}"
    yield (
        f"Start with `drillbook play {system.id}/first-steps`. Bare numbers are in"
        f" {'inches' if system.measure == 'in' else 'centimetres'}."
        f" Phases: {', '.join(system.phases)}. The [common orders](../orders.md) work too."
    )
    yield "## Orders"
    rows = [(f"`{usage(m)}`", ", ".join(m.phases) or "any", m.summary) for m in system.manoeuvres]
    yield table(("Order", "Phase", "Does"), *dict.fromkeys(rows))
    yield from declared_moves(system)
    yield "## In a scenario"
    yield from keys("Profile", system.Profile)
    yield from keys("Unit key", system.Extras)
    yield from keys("Option", system.Options)
    kinds = terrain_of(system).items()
    yield table(("Terrain", "Does"), *((f"`{kind}`", what.summary) for kind, what in kinds))
    yield from keys("Terrain key", system.TerrainExtras)
    if system.traits:
        yield f"Traits: {', '.join(f'`{trait}`' for trait in sorted(system.traits))}."
    for origin, heading in ORIGINS.items():
        if rules := [rule for rule in system.rules if rule.origin == origin]:
            sources = [rule.source for rule in rules]
            usual = max(sources, key=sources.count)
            yield f"## {heading}" + (f"\n\nFrom: {usual}" if usual else "")
            for rule in rules:
                yield from rule_text(system, rule, usual)
    yield f"## Examples\n\nEach states its outcome. Open one as `{system.id}/NAME`."
    examples = bundled(system, "examples").items()
    yield table(("Name", "Shows"), *((f"`{n}`", drillbook.load(p).title) for n, p in examples))


def picture(game: Game) -> str:
    moves = moves_of(save_file_of(game))
    start = moves[0].before if moves else game.position
    return draw_diagram(start, title=game.title, rulings=moves, crop="action", width=620)


def arguments(thing: Any) -> Iterator[tuple[str, str]]:
    """How a function or a class is called: each argument's name, and its type and default."""
    callable_ = thing.is_function or (thing.is_class and thing.name not in MADE_BY_DRILLBOOK)
    starred = False
    for each in thing.parameters if callable_ and "property" not in thing.labels else ():
        kind = each.kind.value
        if kind == "keyword-only" and not starred:
            yield "*", ""
        stars = {"variadic positional": "*", "variadic keyword": "**"}.get(kind, "")
        starred = starred or kind == "keyword-only" or bool(stars)
        if each.name not in ("self", "cls") and not each.name.startswith("_"):
            given = f" = {each.default}" if each.default is not None and not stars else ""
            yield f"{stars}{each.name}", f": {each.annotation}{given}"


def signature(thing: Any, name: str) -> str:
    listed = ", ".join(word + rest for word, rest in arguments(thing))
    if thing.is_class:
        return f"`{name}({listed})`" if listed else ""
    if thing.is_function:
        return f"`{name}({listed}) -> {thing.returns}`"
    annotation = str(thing.annotation).replace("SystemSettings", "System")
    return f"`{name}: {annotation}`" if thing.annotation else f"`{name}`"


def public(module: Any) -> Iterator[tuple[str, Any, dict[str, Any]]]:
    """Each public name of a module, its definition, and its members that are documented."""
    package: Any = griffe.load("drillbook", search_paths=[DOCS.parent / "core"])
    for name in module.__all__:
        thing = package[module.__name__.removeprefix("drillbook").lstrip(".") or name]
        if module is kit:
            thing = thing.members[name]
        thing = thing.final_target if thing.is_alias else thing
        if thing.is_module:
            thing = thing.members[name]
        members = thing.members.items() if thing.is_class else ()
        if name == "System":
            members = (package["model.settings.SystemSettings"].members | thing.members).items()
        shown = {k: m for k, m in members if k[0] != "_" and f"{name}.{k}" not in FOR_THE_CORE}
        yield name, thing, shown


def is_override(cls: Any, name: str) -> bool:
    """Whether a member only overrides one that a base class documents and promises."""
    own = cls.members.get(name)
    return own is not None and not said(own) and any(name in base.members for base in cls.mro())


def said(thing: Any) -> str:
    return str(thing.docstring.value) if thing.docstring else ""


def api_page() -> Iterator[str]:
    yield f"{NOTICE}\n# The Python API"
    yield (
        "What is on this page keeps working in every later release. Everything else is private."
        " A program needs only `load`, `Game` and `Ruling`; the rest is for"
        " [plugins](tutorial.md), whose one hook is `register_systems()`. A class that is"
        " shown with no arguments is made by Drillbook, or is there to be subclassed."
    )
    yield (
        "**Threads.** Separate games may run on separate threads. Positions, units and rulings"
        " never change, so any thread may read them, and may call a game's `check`, `reach` and"
        " `plan` while another plays. Call its `play`, `undo`, `redo` and `save` from one thread at"
        " a time. Copy a `Reach.area` before you `shapely.prepare` it or pass it to `contains_xy`,"
        " since threads may not share a prepared geometry. A plugin's manoeuvres are shared by all"
        " its games, so they must keep nothing that changes."
    )
    for module in (drillbook, kit):
        yield f"## `{module.__name__}`"
        found = list(public(module))
        yield entries({name: thing for name, thing, _ in found if not thing.is_class})
        for name, thing, members in found:
            if thing.is_class:
                given = dict(arguments(thing))
                shown = {k: m for k, m in members.items() if said(m) or k not in given}
                shown = {k: m for k, m in shown.items() if not is_override(thing, k)}
                parts = (f"### {name}", signature(thing, name), said(thing), entries(shown))
                yield from filter(None, parts)


def entries(things: dict[str, Any]) -> str:
    lines = (
        f"- {signature(each, name)} {' '.join(said(each).split())}" for name, each in things.items()
    )
    return "\n".join(line.rstrip() for line in lines)


def pages() -> dict[Path, str]:
    made = {DOCS / "api.md": api_page()}
    made |= {DOCS / "games" / f"{system.id}.md": game_page(system) for system in built_in()}
    return {path: "\n\n".join(parts) + "\n" for path, parts in made.items()}


def main() -> None:
    for stale in DOCS.glob("games/*/*.svg"):
        stale.unlink()
    files = pages() | {
        DOCS / "games" / system.id / f"{path.stem}.svg": picture(drillbook.load(path))
        for system in built_in()
        for path in drawn(system).values()
    }
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
