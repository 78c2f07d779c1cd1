"""What the drafting keys and the mouse do to the draft."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from drillbook import Manoeuvre, OrderError, Position, Step, Unit
from drillbook.geometry import Point, Shape, bearing, compass, gap
from drillbook.model import system_of
from drillbook.orders import parse, vocabulary_of
from drillbook.referee import refereeing
from drillbook_tui.drafting.desk import Desk
from drillbook_tui.drafting.draft import Aim, Draft, charging, judged, planned
from drillbook_tui.drafting.searches import Cancelled
from drillbook_tui.drafting.situation import Option, legal_charges
from drillbook_tui.drafting.sketch import Sketch
from drillbook_tui.drafting.steps import STRIDES, Way, placed_by, rounded, sent_to

_COMPASS: dict[Way, Point] = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


def unit_at(position: Position, point: Point, slack: float) -> Unit | None:
    """The unit at or nearest to a place, if one is close enough."""
    spot = Shape.circle(point)
    return min(position.units_within(spot, slack), key=lambda unit: gap(spot, unit), default=None)


class Controls:
    """Methods may raise `PluginError`, since a form's motions are the plugin's code."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    @property
    def _position(self) -> Position:
        return self.desk.game.position

    def sketch(self, way: Way | None = None) -> Sketch | None:
        """The draft as keys can change it. With no draft, the likeliest move for an arrow key."""
        desk, position = self.desk, self._position
        with refereeing(position, "working out the keys"):
            try:
                order = parse(position, desk.draft.text)
            except OrderError:
                return self._blank(way)
            if not order.unit:
                return self._blank(way) if way else None
            unit = position.unit(order.unit)
            manoeuvre = vocabulary_of(system_of(position)).manoeuvre(unit, order.verb)
            sketch = Sketch(position, unit, manoeuvre, order.argument, order.steps, order.forced)
            if way and desk.suggested and [sketch.ways.get(way)] != list(order.steps):
                return replace(sketch, steps=())
            return sketch

    def _blank(self, way: Way | None) -> Sketch | None:
        desk, unit = self.desk, self.desk.unit
        if unit is None:
            return None
        sketches = [Sketch(self._position, unit, each) for each in desk.situation.manoeuvres]
        sketches.sort(key=lambda sketch: not sketch.manoeuvre.relocates)
        for sketch in sketches:
            if sketch.manoeuvre.verb == desk.verb:
                return sketch
        usable = (s for s in sketches if way in s.ways or (s.ways and not way) or self._aims(s))
        return next(usable, None)

    @staticmethod
    def _aims(sketch: Sketch) -> bool:
        """Whether a search should write the order, as it must for a unit of many models."""
        return sketch.manoeuvre.relocates and sketch.goes_to_places and not sketch.unit.ranked

    def _edit(self, change: Callable[[Sketch], Sketch | None], way: Way | None = None) -> None:
        with refereeing(self._position, "working out the keys"):
            if (sketch := self.sketch(way)) and (changed := change(sketch)):
                self.desk.write(changed.text)

    def next_unit(self, by: int) -> None:
        """Choose the next unit still to move, or the next answer to a decision that is due."""
        desk, position = self.desk, self._position
        due = [unit.name for unit in desk.situation.to_move]
        if desk.situation.held_up and not (
            desk.situation.decision and desk.situation.decision.also
        ):
            options, drafted = desk.situation.options, desk.option_drafted
            at = options.index(drafted) + by if drafted else 0
            self.pick(at % max(1, len(options)) + 1)
            return
        if not due or (desk.unit and due == [desk.unit.name]):
            due = [unit.name for unit in position.units if unit.ground or unit.name in due]
        if due:
            at = due.index(desk.unit.name) + by if desk.unit and desk.unit.name in due else 0
            desk.choose(due[at % len(due)])

    def pick(self, number: int) -> None:
        """Take up one of the numbered options. Picking a charge again tries its next target."""
        if 0 < number <= len(self.desk.situation.options):
            self.take(self.desk.situation.options[number - 1])

    def take(self, option: Option) -> None:
        """Draft an option, keeping the draft's steps or destination if they suit it."""
        desk, was = self.desk, self.sketch()
        if option.manoeuvre is None or desk.unit is None:
            desk.write(option.order)
            return
        desk.verb = option.manoeuvre.verb
        sketch = Sketch(self._position, desk.unit, option.manoeuvre)
        with refereeing(self._position, "working out the keys"):
            if option.manoeuvre.charges and option.manoeuvre.argument:
                desk.aim = None
                desk.seek(partial(self._next_charge, sketch, desk.draft.text))
            elif self._aims(sketch) or (desk.aim and option.manoeuvre.relocates):
                self.aim(desk.aim or Aim(rounded(desk.unit.anchor.point(ahead=STRIDES["N"][0]))))
            else:
                desk.write(sketch.begun(was.steps if was else ()).text)

    @staticmethod
    def _next_charge(sketch: Sketch, text: str, cancelled: Cancelled) -> Draft:
        position, verb = sketch.position, sketch.manoeuvre.verb
        charges = legal_charges(position, sketch.unit, cancelled)
        with refereeing(position, "working out the keys"):
            orders = [each.order for each in charges if each.verb == verb] or [sketch.begun().text]
        following = orders.index(text) + 1 if text in orders else 0
        return judged(position, orders[following % len(orders)])

    def arrow(self, way: Way, fine: bool = False) -> None:
        """Move the destination, or else change the order's steps."""
        desk = self.desk
        with refereeing(self._position, "working out the keys"):
            sketch = self.sketch(way)
            places = sketch is not None and sketch.goes_to_places
        if desk.unit and (desk.aim or places):
            aim, stride = desk.aim or Aim(self._end_of_draft(desk.unit)), STRIDES["N"][fine]
            (x, y), (east, north) = aim.at, _COMPASS[way]
            self.aim(aim._replace(at=(x + east * stride, y + north * stride)))
        else:
            self._edit(lambda sketch: sketch.nudged(way, fine), way)

    def _end_of_draft(self, unit: Unit) -> Point:
        ruling = self.desk.draft.ruling
        return (ruling.end if ruling and ruling.end else unit).anchor.at

    def steer(self) -> None:
        """Switch the arrow keys between moving a destination and changing steps."""
        if self.desk.aim:
            self.desk.write(self.desk.draft.text)
        elif unit := self.desk.unit:
            self.desk.aim = Aim(self._end_of_draft(unit))
            self.desk.changed()

    def aim(self, aim: Aim) -> None:
        """Draft the chosen unit's move to a place."""
        desk, position = self.desk, self._position
        if desk.unit is None:
            return
        x, y = (min(max(0.0, at), most) for at, most in zip(aim.at, position.size, strict=True))
        aim, sketch = aim._replace(at=rounded((x, y))), self.sketch()
        with refereeing(position, "working out the keys"):
            if sketch and sketch.goes_to_places and not self._aims(sketch) and desk.verb:
                desk.write(sketch.sent_to(aim.at).text, aim)
                return
        moves = [each.verb for each in desk.situation.manoeuvres if each.relocates]
        desk.aim, verb = aim, desk.verb if desk.verb in moves else ""
        desk.seek(partial(planned, position, desk.unit.name, aim, verb))

    def turn(self, by: int) -> None:
        """Turn the facing that is wanted at the end of the move."""
        desk = self.desk
        with refereeing(self._position, "working out the keys"):
            sketch = self.sketch()
            turned = sketch and not self._aims(sketch) and desk.verb and sketch.turned(by)
        if turned:
            desk.write(turned.text, desk.aim)
        elif unit := desk.unit:
            aim, ruling = desk.aim or Aim(self._end_of_draft(unit)), desk.draft.ruling
            now = (ruling.end if ruling and ruling.end else unit).anchor.facing
            stride = STRIDES["D"][0]
            start = round((now if aim.facing is None else aim.facing) / stride) * stride
            self.aim(aim._replace(facing=compass(start + by * stride)))

    def face(self, point: Point) -> None:
        """End the move looking at a place."""
        if unit := self.desk.unit:
            at = self.desk.aim.at if self.desk.aim else self._end_of_draft(unit)
            self.aim(Aim(at, compass(round(bearing(at, point)))))

    def click(self, point: Point, slack: float) -> None:
        """Charge the enemy at a place, choose the unit there, or else move to it."""
        desk, position = self.desk, self._position
        unit, hit, moves = desk.unit, unit_at(position, point, slack), desk.situation.manoeuvres
        if unit and hit and position.are_enemies(unit, hit) and any(each.charges for each in moves):
            desk.aim, desk.verb = None, ""
            desk.seek(lambda cancelled: charging(position, unit.name, hit.name))
        elif hit and not (unit and hit.name == unit.name):
            desk.choose(hit.name)
        elif not hit and any(map(self._takes_a_place, moves)):
            self.aim(Aim(point))

    def _takes_a_place(self, manoeuvre: Manoeuvre) -> bool:
        return manoeuvre.relocates or manoeuvre.verb == self.desk.verb

    def add(self, step: Step) -> None:
        """Add a step to the draft."""
        self._edit(lambda sketch: sketch.added(step))

    def adjust(self, by: int) -> None:
        """Change the draft's last number."""
        self._edit(lambda sketch: sketch.adjusted(by))

    def shorten(self) -> None:
        """Take the last step off the draft."""
        self._edit(Sketch.shortened)

    def force(self) -> None:
        """Mark a refused draft as agreed between the players."""
        draft = self.desk.draft
        if draft.ruling and not draft.ruling.legal and not draft.text.startswith("force "):
            self.desk.write(f"force {draft.text}")

    def drag(self, name: str, start: Point, end: Point) -> None:
        """Draft a unit's move by as much as the pointer has moved."""
        if not (self.desk.unit and self.desk.unit.name == name):
            self.desk.choose(name)
        if any(map(self._takes_a_place, self.desk.situation.manoeuvres)):
            x, y = self._position.unit(name).anchor.at
            self.aim(Aim((x + end[0] - start[0], y + end[1] - start[1])))

    def ghost_at(self, point: Point, slack: float) -> str | None:
        """The follower whose ghost is at a place, in a draft that places models one by one."""
        ruling, spot = self.desk.draft.ruling, Shape.circle(point)
        if not (ruling and ruling.end and not ruling.end.ranked):
            return None
        placed = set(map(placed_by, parse(self._position, ruling.explicit).steps))
        near = [m for m in ruling.end.models if m.ground and m.name in placed]
        model = min(near, key=lambda model: gap(spot, model), default=None)
        return model.name if model and gap(spot, model) <= slack else None

    def place(self, model: str, point: Point) -> None:
        """Send one model of the draft somewhere else. The leader takes the rest with it."""
        ruling = self.desk.draft.ruling
        if not (ruling and ruling.end):
            return
        if ruling.end.leader and ruling.end.leader.name == model:
            self.aim(Aim(point, self.desk.aim.facing if self.desk.aim else None))
            return
        order = parse(self._position, ruling.explicit)
        steps = (sent_to(step, point) if placed_by(step) == model else step for step in order.steps)
        self.desk.write(str(replace(order, steps=tuple(steps))))

    def fix(self) -> None:
        """Take the nearest legal order."""
        self.desk.take_offer()

    def clear(self) -> None:
        """Throw the draft away or, with none, let go of the unit."""
        if self.desk.draft != Draft() or self.desk.aim or self.desk.verb:
            self.desk.clear()
        else:
            self.desk.choose("")

    def end(self) -> None:
        """Draft the end of the turn."""
        self.desk.write("end")

    def reach(self) -> None:
        """Show or hide the unit's reach."""
        self.desk.shows_reach = not self.desk.shows_reach
        self.desk.survey()

    def threats(self) -> None:
        """Show or hide the enemy's threat."""
        self.desk.shows_threats = not self.desk.shows_threats
        self.desk.survey()
