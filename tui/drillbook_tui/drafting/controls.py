"""What the drafting keys and the mouse do to the draft."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from drillbook import Manoeuvre, OrderError, Position, Step, Unit
from drillbook.geometry import Point, Shape, bearing, compass, gap
from drillbook.kit import written
from drillbook.orders import manoeuvre_of, parse
from drillbook.referee import check, refereeing
from drillbook_tui.drafting.background_jobs import Cancelled
from drillbook_tui.drafting.draft import Aim, Draft, draft_charge, draft_move, draft_text
from drillbook_tui.drafting.draft_state import DraftState
from drillbook_tui.drafting.editable_order import EditableOrder
from drillbook_tui.drafting.open_orders import Option, charge_orders, legal_charges
from drillbook_tui.drafting.step_editing import (
    INCREMENTS,
    Arrow,
    model_placed_by,
    rounded,
    with_destination,
)

_COMPASS: dict[Arrow, Point] = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


def unit_at(position: Position, point: Point, slack: float) -> Unit | None:
    """The unit at or nearest to a place, if one is close enough."""
    spot = Shape.circle(point)
    return min(position.units_within(spot, slack), key=lambda unit: gap(spot, unit), default=None)


class Controls:
    """Call its methods while `refereeing`, since a form's motions are the plugin's code."""

    def __init__(self, state: DraftState) -> None:
        self.state = state

    @property
    def _position(self) -> Position:
        return self.state.game.position

    def editable_order(self, arrow: Arrow | None = None) -> EditableOrder | None:
        """The draft as keys can change it. With no draft, the likeliest move for an arrow key."""
        state, position = self.state, self._position
        try:
            parsed = parse(position, state.draft.text)
        except OrderError:
            return self._empty_order(arrow)
        if not parsed.unit:
            return self._empty_order(arrow) if arrow else None
        unit, manoeuvre = position.unit(parsed.unit), manoeuvre_of(position, parsed)
        order = EditableOrder(
            position, unit, manoeuvre, parsed.argument, parsed.steps, parsed.forced
        )
        if arrow and state.suggested and [order.arrow_steps.get(arrow)] != list(parsed.steps):
            return replace(order, steps=())
        return order

    def _empty_order(self, arrow: Arrow | None) -> EditableOrder | None:
        state, unit = self.state, self.state.unit
        if unit is None:
            return None
        orders = [EditableOrder(self._position, unit, each) for each in state.available.manoeuvres]
        orders.sort(key=lambda order: not order.manoeuvre.relocates)
        for order in orders:
            if order.manoeuvre.verb == state.verb:
                return order
        for order in orders:
            suits = arrow in order.arrow_steps if arrow else order.arrow_steps
            if suits or self._needs_search(order):
                return order
        return None

    @staticmethod
    def _needs_search(order: EditableOrder) -> bool:
        """Whether a search should write the order, as it must for a unit of many models."""
        return order.manoeuvre.relocates and order.goes_to_places and not order.unit.ranked

    def _edit(
        self, change: Callable[[EditableOrder], EditableOrder | None], arrow: Arrow | None = None
    ) -> None:
        if (order := self.editable_order(arrow)) and (changed := change(order)):
            self.state.write(changed.text)

    def next_unit(self, by: int) -> None:
        """Choose the next unit that can charge or move, or the next answer to a decision."""
        state, position = self.state, self._position
        due, options = [unit.name for unit in state.available.to_move], state.available.options
        if (decision := state.available.decision) and not (decision.optional or decision.also):
            drafted = state.option_drafted
            at = options.index(drafted) + by if drafted else 0
            if options:
                self.take(options[at % len(options)])
            return
        moves_now = any(m.relocates and not o.later for o in options if (m := o.manoeuvre))
        if not moves_now and set(state.hopeful_charges) - {state.unit and state.unit.name}:
            due = list(state.hopeful_charges)
        if not due or (state.unit_to_deploy is None and state.unit and due == [state.unit.name]):
            due = [unit.name for unit in position.units if unit.ground or unit.name in due]
        if due:
            at = due.index(state.unit.name) + by if state.unit and state.unit.name in due else 0
            state.choose(due[at % len(due)])

    def pick(self, number: int) -> None:
        """Draft one of the numbered options. Picking it again tries any next target."""
        options = self.state.available.options
        if option := next((each for each in options if each.key == str(number)), None):
            self.take(option)

    def take(self, option: Option) -> None:
        """Draft an option, keeping the draft's steps or destination if they suit it."""
        state, was = self.state, self.editable_order()
        if option.manoeuvre is None or state.unit is None:
            state.write(option.order)
            return
        state.verb = option.manoeuvre.verb
        order = EditableOrder(self._position, state.unit, option.manoeuvre)
        if state.unit_to_deploy and order.goes_to_places:
            state.clear()
        elif order.has_a_target:
            state.aim = None
            state.draft_by_search(
                partial(self._next_target, order, state.draft.text, state.measuring)
            )
        elif self._needs_search(order) or (state.aim and option.manoeuvre.relocates):
            self.aim(state.aim or Aim(rounded(state.unit.anchor.point(ahead=INCREMENTS["N"][0]))))
        else:
            state.write(order.completed(was.steps if was else ()).text)

    @staticmethod
    def _next_target(
        order: EditableOrder, text: str, measuring: bool, cancelled: Cancelled
    ) -> Draft:
        """The legal order after the one in `text`. Charges come in order of their odds."""
        position, manoeuvre = order.position, order.manoeuvre
        with refereeing(position, "working out the keys"):
            if manoeuvre.charges and not measuring:
                orders = list(map(str, charge_orders(position, order.unit, manoeuvre)))
            elif manoeuvre.charges:
                charges = legal_charges(position, order.unit, cancelled)
                orders = [each.order for each in charges if each.verb == manoeuvre.verb]
            else:
                orders = [str(o) for o in order.candidates.orders() if check(position, o).legal]
            orders = orders or [order.completed().text]
        following = orders.index(text) + 1 if text in orders else 0
        return draft_text(position, orders[following % len(orders)])

    def arrow(self, arrow: Arrow, fine: bool = False) -> None:
        """Move the destination, or else change the order's steps."""
        state = self.state
        order = self.editable_order(arrow)
        if state.unit and (state.aim or state.unit_to_deploy or (order and order.goes_to_places)):
            aim, stride = state.aim or Aim(self._end_of_draft(state.unit)), INCREMENTS["N"][fine]
            (x, y), (east, north) = aim.at, _COMPASS[arrow]
            self.aim(aim._replace(at=(x + east * stride, y + north * stride)))
        else:
            self._edit(lambda order: order.after_arrow(arrow, fine), arrow)

    def _end_of_draft(self, unit: Unit) -> Point:
        end = self.state.draft.ghost or unit
        return end.pose.at if self.state.unit_to_deploy else end.anchor.at

    def steer(self) -> None:
        """Switch the arrow keys between moving a destination and changing steps."""
        if self.state.aim:
            self.state.write(self.state.draft.text)
        elif unit := self.state.unit:
            self.state.aim = Aim(self._end_of_draft(unit))
            self.state.changed()

    def aim(self, aim: Aim) -> None:
        """Draft the chosen unit's move to a place."""
        state, position = self.state, self._position
        if state.unit is None:
            return
        x, y = (min(max(0.0, at), most) for at, most in zip(aim.at, position.size, strict=True))
        aim, order = aim._replace(at=rounded((x, y))), self.editable_order()
        if state.unit_to_deploy:
            self._deploy(state.unit, aim)
            return
        if order and order.goes_to_places and not self._needs_search(order) and state.verb:
            state.write(order.with_destination(aim.at).text, aim)
            return
        moves = [each.verb for each in state.available.manoeuvres if each.relocates]
        state.aim, verb = aim, state.verb if state.verb in moves else ""
        state.draft_by_search(partial(draft_move, position, state.unit.name, aim, verb))

    def _deploy(self, unit: Unit, aim: Aim) -> None:
        """Draft a unit's deployment at a place, facing as it does in the draft unless told."""
        if aim.facing is None:
            aim = aim._replace(facing=(self.state.draft.ghost or unit).pose.facing)
        place = f"{written(aim.at)} facing {written(aim.facing or 0)}"
        self.state.write(f"{written(unit.name)} deploy {place}", aim)

    def turn(self, by: int) -> None:
        """Turn the facing that is wanted at the end of the move."""
        state = self.state
        order = self.editable_order() if state.verb and not state.unit_to_deploy else None
        if order and not self._needs_search(order) and (turned := order.turned(by)):
            state.write(turned.text, state.aim)
        elif unit := state.unit:
            aim = state.aim or Aim(self._end_of_draft(unit))
            now = (state.draft.ghost or unit).anchor.facing
            stride = INCREMENTS["D"][0]
            start = round((now if aim.facing is None else aim.facing) / stride) * stride
            self.aim(aim._replace(facing=compass(start + by * stride)))

    def face(self, point: Point) -> None:
        """End the move looking at a place."""
        if unit := self.state.unit:
            at = self.state.aim.at if self.state.aim else self._end_of_draft(unit)
            self.aim(Aim(at, compass(round(bearing(at, point)))))

    def click(self, point: Point, slack: float) -> None:
        """Charge the enemy at a place, choose the unit there, or else move or deploy to it."""
        state, position = self.state, self._position
        unit, hit, moves = state.unit, unit_at(position, point, slack), state.available.manoeuvres
        charge = next((each.verb for each in moves if each.charges), "")
        if state.unit_to_deploy:
            self.aim(Aim(point))
        elif unit and hit and position.are_enemies(unit, hit) and charge:
            state.aim, state.verb = None, ""
            if state.measuring:
                state.draft_by_search(lambda _: draft_charge(position, unit.name, hit.name, charge))
            else:
                state.write(f"{written(unit.name)} {charge} {written(hit.name)}")
        elif hit and not (unit and hit.name == unit.name):
            state.choose(hit.name)
        elif not hit and any(map(self._takes_a_place, moves)):
            self.aim(Aim(point))

    def _takes_a_place(self, manoeuvre: Manoeuvre) -> bool:
        return manoeuvre.relocates or manoeuvre.verb == self.state.verb

    def add(self, step: Step) -> None:
        """Add a step to the draft."""
        self._edit(lambda order: order.added(step))

    def adjust(self, by: int) -> None:
        """Change the draft's last number."""
        self._edit(lambda order: order.adjusted(by))

    def shorten(self) -> None:
        """Take the last step off the draft."""
        self._edit(EditableOrder.shortened)

    def force(self) -> None:
        """Mark a refused draft as agreed between the players."""
        draft = self.state.draft
        if draft.ruling and not draft.ruling.legal and not draft.text.startswith("force "):
            self.state.write(f"force {draft.text}")

    def drag(self, name: str, start: Point, end: Point) -> None:
        """Draft a unit's move by as much as the pointer has moved."""
        if not (self.state.unit and self.state.unit.name == name):
            self.state.choose(name)
        if any(map(self._takes_a_place, self.state.available.manoeuvres)):
            x, y = self._position.unit(name).anchor.at
            self.aim(Aim((x + end[0] - start[0], y + end[1] - start[1])))

    def ghost_at(self, point: Point, slack: float) -> str | None:
        """The follower whose ghost is at a place, in a draft that places models one by one."""
        ruling, spot = self.state.draft.ruling, Shape.circle(point)
        if not (ruling and ruling.end and not ruling.end.ranked):
            return None
        placed = set(map(model_placed_by, parse(self._position, ruling.explicit).steps))
        near = [m for m in ruling.end.models if m.ground and m.name in placed]
        model = min(near, key=lambda model: gap(spot, model), default=None)
        return model.name if model and gap(spot, model) <= slack else None

    def place(self, model: str, point: Point) -> None:
        """Send one model of the draft somewhere else. The leader takes the rest with it."""
        ruling = self.state.draft.ruling
        if not (ruling and ruling.end):
            return
        if ruling.end.leader and ruling.end.leader.name == model:
            self.aim(Aim(point, self.state.aim.facing if self.state.aim else None))
            return
        parsed = parse(self._position, ruling.explicit)
        steps = (
            with_destination(step, point) if model_placed_by(step) == model else step
            for step in parsed.steps
        )
        self.state.write(str(replace(parsed, steps=tuple(steps))))

    def fix(self) -> None:
        """Take the nearest legal order."""
        if correction := self.state.draft.correction:
            self.state.write(correction.order)

    def clear(self) -> None:
        """Throw the draft away or, with none, let go of the unit."""
        if self.state.draft != Draft() or self.state.aim or self.state.verb:
            self.state.clear()
        else:
            self.state.choose("")

    def end(self) -> None:
        """Draft the end of the turn."""
        self.state.write("end")

    def reach(self) -> None:
        """Show or hide the unit's reach."""
        self.state.shows_reach = not self.state.shows_reach
        self.state.refresh_overlays()

    def threats(self) -> None:
        """Show or hide the enemy's threat."""
        self.state.shows_threats = not self.state.shows_threats
        self.state.refresh_overlays()
