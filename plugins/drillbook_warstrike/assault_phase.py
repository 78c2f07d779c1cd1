"""What movement leaves for the assault phase: who may fire, and who fights."""

from collections.abc import Callable, Iterable

from drillbook import Model, Piece, Play, Position, Rule, Ruling, Unit, kit
from drillbook_warstrike import rules

DEFENSIVE_RANGE = 12
ASSAULT_WEAPON_RANGE = 6
FIRES, FIGHTS, SUPPORTS = "defensive-fire", "fights", "assault-weapons"


def join_names(pieces: Iterable[Piece]) -> str:
    *others, last = [piece.name for piece in pieces]
    return f"{', '.join(others)} and {last}" if others else last


def record_assault(play: Play, ruling: Ruling, before: Position) -> None:
    """Remember an assault until movement ends. Those who died on the way in engage nobody."""
    for ghost in ruling.ghosts:
        unit, position = play.unit(ghost.name), play.position
        was_engaged = "engaged" in before.unit(unit.name).marks
        if not was_engaged and not position.enemies_within(unit, position.contact, of=unit):
            play.update(unit.unmarked("engaged"))
    unit = play.unit(ruling.unit)
    if enemies := play.position.enemies_within(unit, play.position.contact, of=unit):
        play.note(assaulting=(*play.position.notes.get("assaulting", ()), unit.name))
        play.report(rules.ASSAULT, f"{unit.name} moves into assault with {join_names(enemies)}")


def mark_defensive_fire(play: Play) -> None:
    position = play.position
    assaulting = [position.unit(name) for name in position.notes.get("assaulting", ())]

    def fires(unit: Unit, model: Model) -> bool:
        enemies = (each for each in assaulting if position.are_enemies(unit, each))
        return any(kit.within(model, enemy, DEFENSIVE_RANGE) for enemy in enemies)

    _mark_and_report(play, FIRES, fires, rules.DEFENSIVE_FIRE, "may give defensive fire")


def mark_who_fights(play: Play) -> None:
    position = play.position
    engaged = [
        (unit.side, model)
        for unit in position.units
        if (enemies := position.enemies_within(unit, position.contact, of=unit))
        for model in unit.models
        if any(kit.within(model, enemy, position.contact) for enemy in enemies)
    ]

    def fights(unit: Unit, model: Model) -> bool:
        friends = (
            friend for side, friend in engaged if not position.system.hostile(side, unit.side)
        )
        return any(kit.within(model, friend, position.options.fight_range) for friend in friends)

    def supports(unit: Unit, model: Model) -> bool:
        near = any(kit.within(model, other, ASSAULT_WEAPON_RANGE) for _, other in engaged)
        return near and not fights(unit, model)

    _mark_and_report(play, FIGHTS, fights, rules.WHO_FIGHTS, "may fight")
    _mark_and_report(play, SUPPORTS, supports, rules.WHO_FIGHTS, "may fire assault weapons")


def _mark_and_report(
    play: Play, mark: str, applies: Callable[[Unit, Model], bool], rule: Rule, may: str
) -> None:
    """Put a mark on just the models that it applies to, and report them unit by unit."""
    for unit in play.position.units:
        chosen = [model for model in unit.models if unit.on_table and applies(unit, model)]
        had = [model for model in unit.models if mark in model.marks]
        if had or chosen:
            models = [*(m.unmarked(mark) for m in had), *(m.marked(mark) for m in chosen)]
            play.update(unit.with_models(*models))
        if chosen:
            who = f"all {unit.size}" if len(chosen) == unit.size > 1 else join_names(chosen)
            play.report(rule, f"{unit.name}: {who} {may}")
