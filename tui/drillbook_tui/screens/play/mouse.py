"""What the mouse does on the table in play."""

from collections.abc import Callable
from functools import partial

from drillbook.geometry import Point, Shape, gap
from drillbook_tui.drafting.controls import Controls, unit_at
from drillbook_tui.widgets.table import TableView

_LEFT, _MIDDLE = 1, 2


class Mouse:
    """It calls `draft` with the name of one of the `controls`, and `ask` with a unit's name."""

    def __init__(
        self,
        table: TableView,
        controls: Controls,
        draft: Callable[..., None],
        ask: Callable[[str], None],
    ) -> None:
        self._table, self._controls, self._draft, self._ask = table, controls, draft, ask
        self.drag: Callable[[Point], None] = lambda point: None
        """Move whatever was last taken hold of."""
        table.grabs = self._grab

    def _grab(self, start: Point) -> bool:
        """Take hold of a model's ghost, or else of a unit whose turn it is."""
        state, slack = self._controls.state, self._table.viewport.scale
        unit = unit_at(state.game.position, start, slack)
        if state.unit_to_deploy:
            ghost = state.draft.ghost
            self.drag = lambda point: self._draft("click", point, slack)
            return bool(ghost and gap(Shape.circle(start), ghost) <= slack)
        if model := self._controls.ghost_at(start, 0 if unit else slack):
            self.drag = partial(self._draft, "place", model)
        elif unit and unit.side == state.game.position.side:
            self.drag = partial(self._draft, "drag", unit.name, start)
        else:
            return False
        return True

    def click(self, point: Point, button: int) -> None:
        """Draft, ask or face, by the button."""
        position, slack = self._controls.state.game.position, self._table.viewport.scale
        if button == _LEFT:
            self._draft("click", point, slack)
        elif button == _MIDDLE and (unit := unit_at(position, point, slack)):
            self._ask(unit.name)
        else:
            self._draft("face", point)
