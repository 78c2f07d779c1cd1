"""Who could charge the draft's ghost, and asking for a place where that is less likely."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text
from textual.app import App

from drillbook.drawing import Layer
from drillbook.geometry import Shape, nearest_points
from drillbook.orders import tags_of
from drillbook.words import percent
from drillbook_tui.drafting.draft import draft_safer_move
from drillbook_tui.drafting.draft_state import DraftState
from drillbook_tui.screens.dialogs import Ask, read_number
from drillbook_tui.widgets.hints import GOOD, NOTE, QUIET, join_lines, with_keys_marked


def exposure_pane(state: DraftState) -> tuple[Text, Text]:
    """A heading, and a line for each charge. Both are empty if the draft is not a move."""
    if not state.drafts_a_chargeable_move:
        return Text(), Text()
    if state.exposure is None:
        return Text("… Who could charge it?", QUIET), Text()
    if not state.exposure:
        return Text("Nobody could charge it", GOOD), Text()
    tags = tags_of(state.game.position)
    lines = (Text.assemble((tags[each.enemy], "bold"), f" {each}") for each in state.exposure)
    return Text(f"{len(state.exposure)} could charge it", f"bold {NOTE}"), join_lines(*lines)


def exposure_warning(state: DraftState, width: int) -> Text:
    """The likeliest charge on one line, since a small window may have no room for the list."""
    if not state.exposure:
        return Text()
    first, *others = state.exposure
    more = f" and {len(others)} more" if others else ""
    advice = "" if state.draft.search_report else " `p`: a safer place."
    rest = with_keys_marked(f" ({percent(first.chance)}){more} could charge it.{advice}")
    name = Text(first.enemy, NOTE)
    name.truncate(max(3, width - rest.cell_len), overflow="ellipsis")
    return Text.assemble(name, rest)


def exposure_layers(state: DraftState) -> Iterator[Layer]:
    """A faint line from each charger to the ghost."""
    for each in state.exposure or ():
        if ghost := state.draft.ghost:
            ends = nearest_points(state.game.position.unit(each.enemy), ghost)
            yield Layer("path", [Shape.line(ends)], weight=0.5)


def ask_for_a_safer_place(app: App[None], state: DraftState) -> None:
    """Ask what chance of being charged is too much, and move the draft to where it is less."""

    def answered(limit: int) -> None:
        state.aim, state.risk_limit = None, limit
        state.draft_by_search(partial(draft_safer_move, state.game.position, draft, limit))

    def read(text: str) -> int:
        return read_number(0, 100, text.removesuffix("%").strip() or str(state.risk_limit))

    draft = state.draft
    if not state.measuring:
        app.notify("This game is played without measuring first.")
    elif not state.drafts_a_chargeable_move:
        app.notify("First draft a legal move, in a game that has charges.")
    else:
        question = "Find the nearest place where each charge's chance is under what %? 0 is none."
        Ask(question, read, hint=str(state.risk_limit)).then(answered)
