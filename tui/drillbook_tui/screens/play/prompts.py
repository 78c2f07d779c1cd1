"""What to do now, and the keys to do it with."""

from collections.abc import Sequence
from itertools import cycle

from rich.text import Text

from drillbook import Unit
from drillbook.drawing import Layer
from drillbook.referee import phases_of
from drillbook.words import listed, percent
from drillbook_tui.drafting.draft_state import DraftState
from drillbook_tui.drafting.editable_order import EditableOrder
from drillbook_tui.drafting.number_keys import NUMBER_KEYS
from drillbook_tui.drafting.open_orders import Option
from drillbook_tui.drafting.step_editing import has_number
from drillbook_tui.widgets.hints import BAD, NOTE, QUIET, Hint, with_keys_marked
from drillbook_tui.widgets.table import looks

_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


def prompt(state: DraftState) -> Text:
    """The line that says what to do now."""
    draft, available, ruling = state.draft, state.available, state.draft.ruling
    if available.outcome:
        over = Text(f"The game is over: {available.outcome}. ", f"bold {NOTE}")
        return Text.assemble(over, with_keys_marked("`u` takes back the last order."))
    if state.judging and not state.unit_to_deploy:
        return Text("Working it out…", QUIET)
    if draft.withheld:
        return with_keys_marked("Nothing is measured until you press `enter`. `esc` thinks again.")
    if draft.is_hopeless and not available.must_decide:
        how = with_keys_marked("`enter` plays it anyway, and `esc` drops it.")
        return Text.assemble(("It cannot succeed. ", f"bold {BAD}"), how)
    unit, placed = state.unit_to_deploy, state.judging or not ruling or ruling.legal
    if unit and not draft.error and placed and not any(each.order for each in available.options):
        how = with_keys_marked(": place it with the `arrows` or a click, and press `enter`.")
        return Text.assemble("Deploy ", (unit.name, "bold"), how)
    if available.combat and not draft.text and (available.must_decide or not available.to_move):
        how = with_keys_marked("Press `c` to give its losses and result.")
        return Text.assemble(f"Combat: {_combatants(state)}. ", how)
    if (decision := available.decision) and (available.must_decide or not draft.text):
        return Text.assemble(decision.prompt, " ", _decision_advice(state), ".")
    if draft.search_report:
        how = with_keys_marked("Press `enter` to play it.")
        return Text.assemble((f"{draft.search_report} ", NOTE), how)
    if ruling and ruling.legal and draft.search_failure:
        nearest = with_keys_marked("This is the nearest: press `enter` to play it, or `esc`.")
        return Text.assemble((f"{draft.search_failure}. ", NOTE), nearest)
    if ruling and ruling.legal and (option := state.option_drafted) and option.later:
        how = with_keys_marked("Press `enter` to end this phase and play it, or `esc`.")
        return Text.assemble((f"That belongs to {option.later}. ", NOTE), how)
    if ruling and ruling.legal:
        return with_keys_marked("Press `enter` to play it, or `esc` to think again.")
    if ruling:
        return Text.assemble(_refusal_advice(state), ".")
    if draft.search_failure and not state.aim:
        return Text.assemble(
            (f"{draft.search_failure}. ", NOTE),
            with_keys_marked("`b` shows the rule. Press `esc`."),
        )
    if draft.error:
        return with_keys_marked("Finish the order, or press `esc` to leave it.")
    if state.aim:
        return with_keys_marked("Move the destination with the `arrows`, or click somewhere.")
    if not available.to_move:
        left = "No unit has anything left to do" + " in this phase" * (not ends_the_turn(state))
        left += " but an extra move" * available.extra_moves
        return Text.assemble(left, with_keys_marked(f": `n` {_next(state)}."))
    if not state.unit or state.unit.name not in {unit.name for unit in available.to_move}:
        return with_keys_marked(f"Choose a unit with `tab` or a click. `n` {_next(state)}.")
    return Text.assemble((state.unit.name, "bold"), _advice(state, state.unit))


def combat_reminder(state: DraftState) -> Text:
    """That a combat is waiting, while units have still to move."""
    if not (state.available.combat and state.available.to_move):
        return Text()
    return Text.assemble(with_keys_marked("After the moves, `c` fights "), _combatants(state), ".")


def _combatants(state: DraftState) -> str:
    position, units = state.game.position, state.available.combat
    enemies = [unit.name for unit in units if position.are_enemies(units[0], unit)]
    return f"{listed(u.name for u in units if u.name not in enemies)} against {listed(enemies)}"


def _decision_advice(state: DraftState) -> Text:
    available, ruling = state.available, state.draft.ruling
    choices = [each for each in available.options if available.must_decide or each.order]
    how = f"{'Pick' if choices[1:] else 'Press'} {_keys(choices)}, then `enter`"
    steers = any(manoeuvre.relocates for manoeuvre in available.manoeuvres)
    if not available.must_decide:
        how += f". Or carry on: `n` {_next(state)}"
    elif ruling and not ruling.legal:
        return _refusal_advice(state)
    elif state.unit_to_deploy:
        how = f"Pick {_keys([each for each in choices if each.order])}, or deploy with `enter`"
    elif available.deploying and not ruling:
        how = "Choose one with `tab`"
    elif state.draft.is_hopeless:
        how = "This cannot succeed, but `enter` plays it"
        how += f". Or pick {_keys(choices)}" * (len(choices) > 1)
    elif ruling and steers:
        how = "Press `enter` to play this, or change it with the `arrows` or a click"
    elif ruling:
        how = "Press `enter` to play this" + f", or pick {_keys(choices)}" * (len(choices) > 1)
    elif steers:
        how = f"Move with the `arrows` or a click, or pick {_keys(choices)}"
    return with_keys_marked(how)


def _advice(state: DraftState, unit: Unit) -> Text:
    now = [each for each in state.available.options if each.manoeuvre and not each.later]
    now = [each for each in now if each.manoeuvre and not each.manoeuvre.any_side] or now
    charges = [each for each in now if each.manoeuvre and each.manoeuvre.charges]
    moves = any(each.manoeuvre and each.manoeuvre.relocates for each in now)
    hopeful = state.hopeful_charges
    if best := hopeful.get(unit.name):
        key = _keys([each for each in charges if each.verb == best.verb])
        odds = "" if best.chance is None else f" ({percent(best.chance)})"
        otherwise = "The `arrows` move it" if moves else f"`n` {_next(state)}"
        can = f" can {best.verb} {best.target}{odds}: "
        return Text.assemble(can, with_keys_marked(f"press {key}. {otherwise}."))
    if charges and not moves:
        return _advice_with_no_target(state, charges)
    if moves and len(now) == 1:
        return with_keys_marked(": move with the `arrows` or a click. `tab` chooses another unit.")
    if moves:
        return with_keys_marked(
            f": move with the `arrows` or a click, or pick an order, {_keys(now)}."
        )
    if len(now) == 1:
        how = with_keys_marked(f"press {_keys(now)}. `n` {_next(state)}.")
        return Text.assemble(f" may {now[0].label}: ", how)
    return with_keys_marked(f": pick an order, {_keys(now)}. `n` {_next(state)}.")


def _advice_with_no_target(state: DraftState, charges: Sequence[Option]) -> Text:
    if not state.measuring:
        how = f": judge a charge by eye, with {_keys(charges)} or a click. `n` {_next(state)}."
        return with_keys_marked(how)
    if state.charges is None:
        return with_keys_marked(f": looking for charges… `n` {_next(state)}.")
    if hopeful := state.hopeful_charges:
        can = f" has no target in reach, but {listed(hopeful, most=3)} can attack: "
        return Text.assemble(can, with_keys_marked("press `tab`."))
    return with_keys_marked(f" has no target in reach, nor has any other: `n` {_next(state)}.")


def _refusal_advice(state: DraftState) -> Text:
    draft, options = state.draft, state.available.options
    how = "Refused. Change it, or drop it with `esc`. "
    if draft.correction:
        how = "Refused. `f` takes the nearest legal order. "
    if other := [each for each in options if draft.legal_verb and each.verb == draft.legal_verb]:
        return Text.assemble(
            with_keys_marked(f"{how}It is a legal "),
            draft.legal_verb,
            with_keys_marked(f": {_keys(other[:1])}"),
        )
    return with_keys_marked(f"{how}`b` shows the rule")


def _keys(options: Sequence[Option]) -> str:
    """The keys that draft some options. Those with no number are in the menu."""
    keys = sorted({option.key or "m" for option in options}) or ["m"]
    if len(keys) > 1 and "".join(keys) in "".join(NUMBER_KEYS):
        return f"`{keys[0]}`-`{keys[-1]}`"
    return listed((f"`{key}`" for key in keys), "or")


def ends_the_turn(state: DraftState) -> bool:
    """Whether ending the phase ends the turn."""
    position = state.game.position
    return bool(position.turn) and position.phase == phases_of(position)[-1]


def _next(state: DraftState) -> str:
    return "ends the turn" if ends_the_turn(state) else "ends the phase"


def hints(state: DraftState, order: EditableOrder | None, own_dice: bool) -> list[Hint]:
    """The keys that matter now, the most useful first."""
    draft, found = state.draft, []
    if state.available.outcome:
        return [("u", "undo"), ("l", "log"), ("S", "save"), ("q", "leave"), ("?", "help")]
    ruling = None if state.judging else draft.ruling
    if draft.withheld:
        found.append(("enter", "declare"))
    elif ruling and ruling.legal:
        found.append(("enter", "play anyway" if draft.is_hopeless else "play"))
        found += [("o", "referee's dice" if own_dice else "own dice")] * (0 < ruling.chance < 1)
    elif ruling and draft.correction:
        found.append(("f", "nearest legal"))
    found += [("p", "safer place")] * bool(state.exposure)
    found += [("c", "combat")] * bool(state.available.combat and not draft.text)
    later = {each.verb for each in state.available.options if each.later}
    if order and not draft.text and order.manoeuvre.verb in later:
        order = None
    if state.aim or state.unit_to_deploy or (order and order.goes_to_places):
        found += [("←↑↓→", "destination"), *[(", .", "facing")] * bool(draft.text)]
    elif order:
        found += _arrows(order)
    if (
        state.available.must_decide
        and len(state.available.to_move) > 1
        and state.available.manoeuvres
    ):
        found.append(("tab", "unit"))
    if draft.text or state.aim:
        if order and len(order.choices) > len(order.arrow_steps) and order.manoeuvre.steps:
            found.append(("space", "add step"))
        found += [("esc", "drop"), ("t", "type")]
        if order and any(map(has_number, order.written)):
            found.append(("shift+arrow", "finely"))
        if order and len(order.steps) > 1 and order.arrow_steps:
            found.append(("backspace", "last step"))
        found += [("!", "force")] * bool(ruling and not ruling.legal)
    elif not state.available.must_decide:
        found += [("tab", "unit"), ("n", "end turn" if ends_the_turn(state) else "end phase")]
        found.append(("t", "type"))
    found += [("i", "ask"), ("u", "undo"), ("j", "units"), ("z", "zoom")]
    found += [*[("k", "hint")] * state.measuring, ("C", "computer")]
    found += [("x", "threats"), ("h", "no measuring")] * state.measuring
    return [*found, ("l", "log"), ("b", "rules"), ("S", "save"), ("q", "leave"), ("?", "help")]


def _arrows(order: EditableOrder) -> list[Hint]:
    """Each arrow under the word for its step, which is the plugin's own."""
    words: dict[str, str] = {}
    for way, arrow in _ARROWS.items():
        if step := next((step for each, step in order.arrow_steps.items() if each == way), None):
            own = [word for word in step.words if word not in ("left", "right")]
            word = own[0] if own else order.manoeuvre.verb
            words[word] = words.get(word, "") + arrow
    if not words and len(order.choices) > 1:
        return [("←→", "target") if order.manoeuvre.charges else ("←↑↓→", "change")]
    # With no step of its own, the down arrow takes back some of the way forward.
    up = "↑" if "↓" in "".join(words.values()) else "↑↓"
    return [(up if arrows == "↑" else arrows, word) for word, arrows in words.items()]


def overlays(state: DraftState, layers: Sequence[Layer], own_dice: bool) -> Text:
    """What the lines and shading round the chosen unit mean, and who rolls the dice."""
    parts = [Text("You roll the dice (o)")] if own_dice else []
    if not state.measuring:
        parts.append(Text("No measuring first (h)"))
    elif state.threats is not None:
        parts.append(Text(f"Threats: {'shaded by the odds' if state.threats else 'none'}"))
    keys = (("Reach", "reach", ", ", looks.REACHES), ("Dotted", "guide", "; ", looks.GUIDES))
    objectives = {each.name for each in state.game.position.mission.objectives}
    for title, role, between, colours in keys:
        labels = dict.fromkeys(layer.label for layer in layers if layer.role == role)
        coloured = zip(labels, cycle(map(looks.css, colours)))
        named = [Text(label, colour) for label, colour in coloured if label not in objectives]
        parts += [Text.assemble(f"{title}: ", Text(between).join(named))] if named else []
    return Text("   ", QUIET).join(parts)
