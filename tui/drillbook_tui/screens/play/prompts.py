"""What to do now, and the keys to do it with."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle

from rich.text import Text

from drillbook import Decision, Unit
from drillbook.drawing import Layer
from drillbook.words import listed, percent
from drillbook_tui.drafting.desk import Desk
from drillbook_tui.drafting.searches import Lane
from drillbook_tui.drafting.sketch import Sketch
from drillbook_tui.drafting.steps import has_number
from drillbook_tui.widgets.hints import NOTE, QUIET, Hint, keyed
from drillbook_tui.widgets.table import looks

_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


def prompt(desk: Desk) -> Text:
    """The line that says what to do now."""
    draft, situation, ruling = desk.draft, desk.situation, desk.draft.ruling
    if (decision := situation.decision) and (situation.held_up or not draft.text):
        return Text.assemble(decision.prompt, " ", _deciding(desk, decision), ".")
    if ruling and ruling.legal and draft.missed:
        nearest = keyed("This is the nearest: press `enter` to play it, or `esc`.")
        return Text.assemble((f"{draft.missed}. ", NOTE), nearest)
    if ruling and ruling.legal:
        return keyed("Press `enter` to play it, or `esc` to think again.")
    if ruling:
        return Text.assemble(_way_out(desk), ".")
    if draft.missed and not desk.aim:
        return Text.assemble((f"{draft.missed}. ", NOTE), keyed("`b` shows the rule. Press `esc`."))
    if draft.error:
        return keyed("Finish the order, or press `esc` to leave it.")
    if desk.aim:
        return keyed("Move the destination with the `arrows`, or click somewhere.")
    if not situation.to_move:
        return Text.assemble("No unit has anything left to do: ", keyed(f"`n` {_next(desk)}."))
    if not desk.unit or desk.unit.name not in {unit.name for unit in situation.to_move}:
        return keyed(f"Choose a unit with `tab` or a click. `n` {_next(desk)}.")
    return Text.assemble((desk.unit.name, "bold"), _advice(desk, desk.unit))


def _deciding(desk: Desk, decision: Decision) -> Text:
    situation, ruling = desk.situation, desk.draft.ruling
    count = len(situation.options) if situation.held_up else len(decision.choices)
    how = f"Pick {_numbers(count)}, then `enter`" if count > 1 else "Press `1`, then `enter`"
    steers = any(manoeuvre.relocates for manoeuvre in situation.manoeuvres)
    if not situation.held_up:
        how += f". Or carry on: `n` {_next(desk)}"
    elif ruling and not ruling.legal:
        return _way_out(desk)
    elif ruling and steers:
        how = "Press `enter` to play this, or change it with the `arrows` or a click"
    elif ruling:
        how = "Press `enter` to play this" + f", or pick {_numbers(count)}" * (count > 1)
    elif steers:
        how = f"Move with the `arrows` or a click, or pick {_numbers(count)}"
    return keyed(how)


def _advice(desk: Desk, unit: Unit) -> Text:
    options = desk.situation.options
    now = [each.manoeuvre for each in options if not each.later]
    charge = any(manoeuvre and manoeuvre.charges for manoeuvre in now)
    moves = any(manoeuvre and manoeuvre.relocates for manoeuvre in now)
    hopeful = {
        name: found[0]
        for name, found in (desk.charges or {}).items()
        if found and found[0].chance != 0
    }
    if best := hopeful.get(unit.name):
        number = next((n for n, each in enumerate(options, 1) if each.verb == best.verb), 1)
        odds = "" if best.chance is None else f" ({percent(best.chance)})"
        otherwise = "The `arrows` move it" if moves else f"`n` {_next(desk)}"
        can = f" can {best.verb} {best.target}{odds}: "
        return Text.assemble(can, keyed(f"press `{number if number < 10 else 'm'}`. {otherwise}."))
    if charge and not moves and desk.charges is not None:
        if hopeful:
            can = f" has no target, but {listed(hopeful, most=3)} can attack: "
            return Text.assemble(can, keyed("press `tab`."))
        other = f" Or pick an order, {_numbers(len(now))}." if len(now) > 1 else ""
        return keyed(f" has no target, nor has any other unit: `n` {_next(desk)}.{other}")
    if moves and len(now) == 1:
        return keyed(": move with the `arrows` or a click. `tab` chooses another unit.")
    if moves:
        return keyed(
            f": move with the `arrows` or a click, or pick an order, {_numbers(len(now))}."
        )
    if len(now) == 1:
        return Text.assemble(f" may {options[0].label}: ", keyed(f"press `1`. `n` {_next(desk)}."))
    return keyed(f": pick an order, {_numbers(len(now))}. `n` {_next(desk)}.")


def _way_out(desk: Desk) -> Text:
    verbs, instead = [each.verb for each in desk.situation.options[:9]], desk.draft.instead
    how = "Refused. Change it, or drop it with `esc`. "
    if desk.draft.offer or desk.searches.busy(Lane.OFFER, Lane.DRAFT):
        how = "Refused. `f` takes the nearest legal order. "
    if instead and instead in verbs:
        return Text.assemble(
            keyed(f"{how}It is a legal "), instead, keyed(f": `{verbs.index(instead) + 1}`")
        )
    return keyed(f"{how}`b` shows the rule")


def _numbers(count: int) -> str:
    return "`1`" if count < 2 else f"`1`-`{count}`" if count < 10 else "`1`-`9` or `m`"


def _next(desk: Desk) -> str:
    position = desk.game.position
    return "ends the turn" if position.phase == position.system.phases[-1] else "ends the phase"


def hints(desk: Desk, sketch: Sketch | None, own_dice: bool) -> list[Hint]:
    """The keys that matter now, the most useful first."""
    draft, found = desk.draft, []
    if draft.ruling and draft.ruling.legal:
        found.append(("enter", "play"))
        found += [("o", "referee's dice" if own_dice else "own dice")] * bool(draft.ruling.odds)
    elif draft.offer:
        found.append(("f", "nearest legal"))
    if desk.aim or (sketch and sketch.goes_to_places):
        found += [("←↑↓→", "destination"), *[(", .", "facing")] * bool(draft.text)]
    elif sketch:
        found += _arrows(sketch)
    if desk.situation.held_up and len(desk.situation.to_move) > 1 and desk.situation.manoeuvres:
        found.append(("tab", "unit"))
    if draft.text or desk.aim:
        if sketch and len(sketch.choices) > len(sketch.ways) and sketch.manoeuvre.steps:
            found.append(("space", "add step"))
        found += [("esc", "drop"), ("t", "type")]
        if sketch and any(map(has_number, sketch.written)):
            found.append(("shift+arrow", "finely"))
        if sketch and len(sketch.steps) > 1 and sketch.ways:
            found.append(("backspace", "last step"))
        found += [("!", "force")] * bool(draft.ruling and not draft.ruling.legal)
    elif not desk.situation.held_up:
        found += [("tab", "unit"), ("n", "next phase" if "phase" in _next(desk) else "end turn")]
        found.append(("t", "type"))
    found += [("u", "undo"), ("z", "zoom"), ("x", "threats"), ("l", "log"), ("b", "rules")]
    return [*found, ("S", "save"), ("q", "leave"), ("?", "help")]


def _arrows(sketch: Sketch) -> list[Hint]:
    """Each arrow under the word for its step, which is the plugin's own."""
    words: dict[str, str] = {}
    for way, arrow in _ARROWS.items():
        if step := next((step for each, step in sketch.ways.items() if each == way), None):
            own = [word for word in step.words if word not in ("left", "right")]
            word = own[0] if own else sketch.manoeuvre.verb
            words[word] = words.get(word, "") + arrow
    if not words and len(sketch.choices) > 1:
        return [("←→", "target") if sketch.manoeuvre.charges else ("←↑↓→", "change")]
    return [("↑↓" if arrows == "↑" else arrows, word) for word, arrows in words.items()]


def overlays(desk: Desk, layers: Sequence[Layer], own_dice: bool) -> Text:
    """What the lines and shading round the chosen unit mean, and who rolls the dice."""
    parts = [Text("You roll the dice (o)")] if own_dice else []
    if desk.shows_threats and desk.unit:
        found = "shaded by the odds of a charge" if desk.threats else "none"
        parts.append(Text(f"Threats: {'searching…' if desk.searches.busy(Lane.THREAT) else found}"))
    if desk.searches.busy(Lane.DRAFT) and desk.aim:
        parts.append(Text("Finding a way…"))
    elif desk.searches.busy(Lane.REACH):
        parts.append(Text("Finding its reach…"))
    keys = (("Reach", "reach", ", ", looks.REACHES), ("Dotted", "guide", "; ", looks.GUIDES))
    for title, role, between, colours in keys:
        labels = dict.fromkeys(layer.label for layer in layers if layer.role == role)
        named = [Text(*each) for each in zip(labels, cycle(map(looks.css, colours)))]
        parts += [Text.assemble(f"{title}: ", Text(between).join(named))] if named else []
    return Text("   ", QUIET).join(parts)
