"""An order in parts, and how each drafting key changes it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from drillbook import Manoeuvre, Order, Position, Step, Unit
from drillbook.geometry import Point
from drillbook.model import is_optional
from drillbook.referee import Candidates
from drillbook_tui.drafting import step_editing
from drillbook_tui.drafting.step_editing import OPPOSITE, Arrow


@dataclass(frozen=True)
class EditableOrder:
    """A unit's order so far. Each change returns another, or None if the key means nothing here."""

    position: Position
    unit: Unit
    manoeuvre: Manoeuvre
    argument: Step | None = None
    steps: tuple[Step, ...] = ()
    forced: bool = False

    @property
    def text(self) -> str:
        """The order as it is typed, or nothing while it lacks what it must have."""
        manoeuvre = self.manoeuvre
        if manoeuvre.steps and not manoeuvre.steps_optional and not self.steps:
            return ""
        if manoeuvre.argument and not (self.argument or is_optional(manoeuvre.argument)):
            return ""
        return str(Order(self.unit.name, manoeuvre.verb, self.argument, self.steps, self.forced))

    @property
    def candidates(self) -> Candidates:
        return Candidates(self.position, self.unit, self.manoeuvre)

    @cached_property
    def arguments(self) -> list[Step]:
        """Each way to write its argument."""
        return list(filter(None, self.candidates.arguments()))

    @cached_property
    def choices(self) -> list[Step]:
        """Each step that it may have or, with none, each argument."""
        return self.candidates.steps() if self.manoeuvre.steps else self.arguments

    @cached_property
    def arrow_steps(self) -> dict[Arrow, Step]:
        """The step that each arrow key adds."""
        found: dict[Arrow, Step] = {}
        for step in self.choices:
            if arrow := step_editing.arrow_for(self.unit, step):
                found.setdefault(arrow, step)
        return found

    @property
    def goes_to_places(self) -> bool:
        """Whether it is given a destination, and not a series of motions."""
        return not self.arrow_steps and any(step.points for step in self.choices)

    @property
    def has_a_target(self) -> bool:
        """Whether it is a charge, or an order that only names another unit."""
        manoeuvre, usage = self.manoeuvre, getattr(self.manoeuvre.argument, "usage", "")
        return manoeuvre.charges or (usage == "UNIT" and not manoeuvre.steps)

    @property
    def written(self) -> Sequence[Step]:
        """Its steps or, if it takes none, its argument."""
        return self.steps if self.manoeuvre.steps else [self.argument] if self.argument else []

    def completed(self, kept: Sequence[Step] = ()) -> EditableOrder:
        """A whole order to start from, with steps `kept` from another if they are all its own."""
        editable = replace(self, argument=next(iter(self.candidates.arguments()), None))
        if kept and all(step.form in self.manoeuvre.steps for step in kept):
            return replace(editable, steps=tuple(kept))
        if not self.manoeuvre.steps or self.manoeuvre.steps_optional or not self.choices:
            return editable
        return editable.added(self.arrow_steps.get("up", self.choices[0]))

    def added(self, step: Step) -> EditableOrder:
        """With one more step. It takes the place of any that may not be given twice."""
        kept = [each for each in self.steps if not (step.form.once and each.form is step.form)]
        return self._with([*kept, step])

    def shortened(self) -> EditableOrder:
        """Without its last step."""
        return self._with(self.written[:-1])

    def adjusted(self, by: int, fine: bool = False) -> EditableOrder | None:
        """With its last number larger or smaller."""
        return self._changed([step_editing.has_number(step) for step in self.written], by, fine)

    def turned(self, by: int, fine: bool = False) -> EditableOrder | None:
        """With the facing that it states turned clockwise."""
        if any(facings := [step_editing.is_facing(step) for step in self.written]):
            return self._changed(facings, by, fine)
        step = next(filter(step_editing.is_facing, self.choices), None)
        return self.added(step).turned(by, fine) if step else None

    def with_destination(self, point: Point) -> EditableOrder:
        """With another destination."""
        written = list(self.written)
        if not any(step.points for step in written):
            written.append(next(step for step in self.choices if step.points))
        at = max(n for n, step in enumerate(written) if step.points)
        written[at] = step_editing.with_destination(written[at], point)
        return self._with(written)

    def cycled(self, by: int) -> EditableOrder | None:
        """With the next choice of argument or, if it has none, of last step."""
        choices = self.arguments or self.choices
        last = self.argument if self.arguments else self.steps[-1] if self.steps else None
        if len(choices) < 2:
            return None
        at = next(
            (
                n
                for n, step in enumerate(choices)
                if last and step_editing.differ_only_in_numbers(step, last)
            ),
            -1,
        )
        step = choices[(at + by) % len(choices)]
        return replace(self, argument=step) if self.arguments else self.shortened().added(step)

    def after_arrow(self, arrow: Arrow, fine: bool = False) -> EditableOrder | None:
        """After an arrow key: more of the last step, less of it, or a new one."""
        leads = [step_editing.arrow_for(self.unit, step) for step in self.written]
        if leads and leads[-1] in (arrow, OPPOSITE[arrow]):
            if step_editing.has_number(self.written[-1]):
                return self.adjusted(1 if leads[-1] == arrow else -1, fine)
            if leads[-1] != arrow and (arrow not in self.arrow_steps or self.manoeuvre.steps):
                return self.shortened()
        if step := self.arrow_steps.get(arrow):
            return self.added(_smallest(step) if fine else step)
        pairs = zip(leads, self.written, strict=True)
        if any(
            found := [lead == OPPOSITE[arrow] and step_editing.has_number(s) for lead, s in pairs]
        ):
            return self._changed(found, -1, fine)
        by = 1 if arrow in ("up", "right") else -1
        if self.arrow_steps:
            return self.shortened() if arrow == "down" else None
        if arrow in ("left", "right"):
            return self.turned(by, fine) or self.cycled(by)
        return self._counted(by, fine) or self.cycled(-by)

    def _counted(self, by: int, fine: bool) -> EditableOrder | None:
        """With a number that is not a facing changed, in a new step if need be."""

        def counts(step: Step) -> bool:
            return step_editing.has_number(step) and not step_editing.is_facing(step)

        if any(found := [counts(step) for step in self.written]):
            return self._changed(found, by, fine)
        step = next(filter(counts, self.choices), None)
        return self.added(step)._counted(by, fine) if step else None

    def _changed(self, among: Sequence[bool], by: int, fine: bool) -> EditableOrder | None:
        """With the number changed in the last of some steps."""
        if (at := max((n for n, each in enumerate(among) if each), default=None)) is None:
            return None
        written = list(self.written)
        step = step_editing.adjusted(written[at], by, fine)
        written[at : at + 1] = [step] if step else []
        return self._with(written)

    def _with(self, written: Sequence[Step]) -> EditableOrder:
        if not self.manoeuvre.steps:
            return replace(self, argument=written[-1] if written else None)
        argument = self.argument or next(iter(self.candidates.arguments()), None)
        return replace(self, argument=argument, steps=tuple(written))


def _smallest(step: Step) -> Step:
    while (smaller := step_editing.adjusted(step, -1, fine=True)) and smaller is not step:
        step = smaller
    return step
