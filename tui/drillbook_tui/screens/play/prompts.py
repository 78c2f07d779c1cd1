"""What to do now, and the keys to do it with."""

from collections.abc import Sequence
from itertools import cycle

from rich.text import Text

from drillbook import Decision, Unit
from drillbook.drawing import Layer
from drillbook.words import listed, percent
from drillbook_tui.drafting.background_jobs import JobKind
from drillbook_tui.drafting.draft_state import DraftState
from drillbook_tui.drafting.editable_order import EditableOrder
from drillbook_tui.drafting.step_editing import has_number
from drillbook_tui.widgets.hints import NOTE, QUIET, Hint, with_keys_marked
from drillbook_tui.widgets.table import looks

_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


def prompt(state: DraftState) -> Text:
    """The line that says what to do now."""
    draft, available, ruling = state.draft, state.available, state.draft.ruling
    if available.outcome:
        over = Text(f"The game is over: {available.outcome}. ", f"bold {NOTE}")
        return Text.assemble(over, with_keys_marked("`u` takes back the last order."))
    if (unit := state.unit_to_deploy) and not draft.error and (not ruling or ruling.legal):
        how = with_keys_marked(": place it with the `arrows` or a click, and press `enter`.")
        return Text.assemble("Deploy ", (unit.name, "bold"), how)
    if available.combat and not draft.text and (available.must_decide or not available.to_move):
        how = with_keys_marked(f"Press `c` to give its losses and result. `n` {_next(state)}.")
        return Text.assemble(f"Combat: {_combatants(state)}. ", how)
    if (decision := available.decision) and (available.must_decide or not draft.text):
        return Text.assemble(decision.prompt, " ", _decision_advice(state, decision), ".")
    if ruling and ruling.legal and draft.search_failure:
        nearest = with_keys_marked("This is the nearest: press `enter` to play it, or `esc`.")
        return Text.assemble((f"{draft.search_failure}. ", NOTE), nearest)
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
        left = "No unit has anything left to do" + " but an extra move" * available.extra_moves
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


def _decision_advice(state: DraftState, decision: Decision) -> Text:
    available, ruling = state.available, state.draft.ruling
    count = len(available.options) if available.must_decide else len(decision.choices)
    how = f"Pick {_numbers(count)}, then `enter`" if count > 1 else "Press `1`, then `enter`"
    steers = any(manoeuvre.relocates for manoeuvre in available.manoeuvres)
    if not available.must_decide:
        how += f". Or carry on: `n` {_next(state)}"
    elif ruling and not ruling.legal:
        return _refusal_advice(state)
    elif available.deploying and not ruling:
        how = "Choose one with `tab`"
    elif ruling and steers:
        how = "Press `enter` to play this, or change it with the `arrows` or a click"
    elif ruling:
        how = "Press `enter` to play this" + f", or pick {_numbers(count)}" * (count > 1)
    elif steers:
        how = f"Move with the `arrows` or a click, or pick {_numbers(count)}"
    return with_keys_marked(how)


def _advice(state: DraftState, unit: Unit) -> Text:
    options = state.available.options
    now = [each.manoeuvre for each in options if not each.later]
    charge = any(manoeuvre and manoeuvre.charges for manoeuvre in now)
    moves = any(manoeuvre and manoeuvre.relocates for manoeuvre in now)
    hopeful = {
        name: found[0]
        for name, found in (state.charges or {}).items()
        if found and found[0].chance != 0
    }
    if best := hopeful.get(unit.name):
        number = next((n for n, each in enumerate(options, 1) if each.verb == best.verb), 1)
        odds = "" if best.chance is None else f" ({percent(best.chance)})"
        otherwise = "The `arrows` move it" if moves else f"`n` {_next(state)}"
        can = f" can {best.verb} {best.target}{odds}: "
        return Text.assemble(
            can, with_keys_marked(f"press `{number if number < 10 else 'm'}`. {otherwise}.")
        )
    if charge and not moves and state.charges is not None:
        if hopeful:
            can = f" has no target, but {listed(hopeful, most=3)} can attack: "
            return Text.assemble(can, with_keys_marked("press `tab`."))
        other = f" Or pick an order, {_numbers(len(now))}." if len(now) > 1 else ""
        return with_keys_marked(
            f" has no target, nor has any other unit: `n` {_next(state)}.{other}"
        )
    if moves and len(now) == 1:
        return with_keys_marked(": move with the `arrows` or a click. `tab` chooses another unit.")
    if moves:
        return with_keys_marked(
            f": move with the `arrows` or a click, or pick an order, {_numbers(len(now))}."
        )
    if len(now) == 1:
        return Text.assemble(
            f" may {options[0].label}: ", with_keys_marked(f"press `1`. `n` {_next(state)}.")
        )
    return with_keys_marked(f": pick an order, {_numbers(len(now))}. `n` {_next(state)}.")


def _refusal_advice(state: DraftState) -> Text:
    verbs, legal_verb = (
        [each.verb for each in state.available.options[:9]],
        state.draft.legal_verb,
    )
    how = "Refused. Change it, or drop it with `esc`. "
    if state.draft.correction or state.jobs.busy(JobKind.CORRECTION, JobKind.DRAFT):
        how = "Refused. `f` takes the nearest legal order. "
    if legal_verb and legal_verb in verbs:
        return Text.assemble(
            with_keys_marked(f"{how}It is a legal "),
            legal_verb,
            with_keys_marked(f": `{verbs.index(legal_verb) + 1}`"),
        )
    return with_keys_marked(f"{how}`b` shows the rule")


def _numbers(count: int) -> str:
    return "`1`" if count < 2 else f"`1`-`{count}`" if count < 10 else "`1`-`9` or `m`"


def _next(state: DraftState) -> str:
    position = state.game.position
    return "ends the turn" if position.phase == position.system.phases[-1] else "ends the phase"


def hints(state: DraftState, order: EditableOrder | None, own_dice: bool) -> list[Hint]:
    """The keys that matter now, the most useful first."""
    draft, found = state.draft, []
    if state.available.outcome:
        return [("u", "undo"), ("l", "log"), ("S", "save"), ("q", "leave"), ("?", "help")]
    if draft.ruling and draft.ruling.legal:
        found.append(("enter", "play"))
        found += [("o", "referee's dice" if own_dice else "own dice")] * bool(draft.ruling.odds)
    elif draft.correction:
        found.append(("f", "nearest legal"))
    found += [("c", "combat")] * bool(state.available.combat and not draft.text)
    if state.aim or (order and order.goes_to_places):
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
        found += [("!", "force")] * bool(draft.ruling and not draft.ruling.legal)
    elif not state.available.must_decide:
        found += [("tab", "unit"), ("n", "next phase" if "phase" in _next(state) else "end turn")]
        found.append(("t", "type"))
    found += [("u", "undo"), ("z", "zoom"), ("x", "threats"), ("l", "log"), ("b", "rules")]
    return [*found, ("S", "save"), ("q", "leave"), ("?", "help")]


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
    return [("↑↓" if arrows == "↑" else arrows, word) for word, arrows in words.items()]


def overlays(state: DraftState, layers: Sequence[Layer], own_dice: bool) -> Text:
    """What the lines and shading round the chosen unit mean, and who rolls the dice."""
    parts = [Text("You roll the dice (o)")] if own_dice else []
    if state.shows_threats and state.unit:
        found = "shaded by the odds of a charge" if state.threats else "none"
        parts.append(Text(f"Threats: {'searching…' if state.jobs.busy(JobKind.THREAT) else found}"))
    if state.jobs.busy(JobKind.DRAFT) and state.aim:
        parts.append(Text("Finding a way…"))
    elif state.jobs.busy(JobKind.REACH):
        parts.append(Text("Finding its reach…"))
    keys = (("Reach", "reach", ", ", looks.REACHES), ("Dotted", "guide", "; ", looks.GUIDES))
    objectives = {each.name for each in state.game.position.mission.objectives}
    for title, role, between, colours in keys:
        labels = dict.fromkeys(layer.label for layer in layers if layer.role == role)
        coloured = zip(labels, cycle(map(looks.css, colours)))
        named = [Text(label, colour) for label, colour in coloured if label not in objectives]
        parts += [Text.assemble(f"{title}: ", Text(between).join(named))] if named else []
    return Text("   ", QUIET).join(parts)
