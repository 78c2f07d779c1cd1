"""Orders made up from a system's forms, as an aimless player might give them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from drillbook.geometry.gaps import gap
from drillbook.geometry.poses import Point, Pose
from drillbook.kit.movement.loose import REST_FOLLOW
from drillbook.model.forms import Form, Order, UsagePart, parts_of, written
from drillbook.model.manoeuvre import Manoeuvre
from drillbook.model.pieces import Unit
from drillbook.model.position import Position
from drillbook.referee import playing, turns
from drillbook.words import quote


def random_order(position: Position, rng: Random) -> str:
    """An order that can be read, and that has a fair chance of being legal."""
    with playing.refereeing(position, "offering orders"):
        decision = turns.pending(position)
        if decision and decision.choices and rng.random() < (0.5 if decision.optional else 0.9):
            return rng.choice(list(decision.choices))
        living = [unit for unit in position.units if unit.size]
        if living and rng.random() < 0.03:
            unit = rng.choice(living)
            loss = rng.choice([str(rng.randint(1, unit.size)), quote(rng.choice(unit.models).name)])
            return f"{quote(unit.name)} lose {loss}"
        offered = [(unit, each) for unit in living for each in turns.open_to(position, unit)]
        if not offered or rng.random() < 0.08:
            return rng.choice(["next", "next", "next", "end"])
        try:
            return _Writer(position, *rng.choice(offered), rng).order()
        except _NoNameError:
            return random_order(position, rng)


class _NoNameError(Exception):
    """A step needs a name, and there is none to give it."""


class _Writer:
    def __init__(self, position: Position, unit: Unit, manoeuvre: Manoeuvre, rng: Random) -> None:
        self.position, self.unit, self.manoeuvre, self.rng = position, unit, manoeuvre, rng
        self.stride = position.system.basic_move(unit) or min(position.size) / 8
        self.at: Point = unit.anchor.at
        self.models = sorted(unit.models, key=lambda model: (not model.role, rng.random()))

    def order(self) -> str:
        rng, manoeuvre = self.rng, self.manoeuvre
        head = Order(self.unit.name, manoeuvre.verb).with_steps(())
        if manoeuvre.argument:
            head += f" {self._fill(manoeuvre.argument)}"
        if not manoeuvre.steps or (manoeuvre.steps_optional and rng.random() < 0.7):
            return head
        forms = rng.choices(manoeuvre.steps, k=rng.randint(1, 3))
        if REST_FOLLOW in manoeuvre.steps and rng.random() < 0.7:
            forms = [manoeuvre.steps[0], REST_FOLLOW]
        forms = [form for n, form in enumerate(forms) if not (form.once and form in forms[:n])]
        return f"{head}: {', '.join(map(self._fill, forms))}"

    def _fill(self, form: Form) -> str:
        while not (words := list(self._words(parts_of(form), form))):
            pass
        return " ".join(words)

    def _words(self, parts: Sequence[UsagePart], form: Form) -> Iterator[str]:
        rng = self.rng
        for part in parts:
            if part.group:
                yield from self._words(part.group, form) if rng.random() < 0.3 else ()
            else:
                yield rng.choice(part.choices) if part.choices else self._value(part.kind, form)

    def _value(self, blank: str, form: Form) -> str:
        rng = self.rng
        if blank == "N":
            return written(rng.uniform(0, form.most or self.stride * rng.choice([0.5, 1, 2])), 1)
        if blank == "D":
            return written(rng.uniform(0, form.most or 360) * rng.choice([0.2, 1]), 0)
        if blank == "COUNT":
            return str(rng.randint(1, int(form.most or self.unit.files + 2)))
        if blank == "X Y":
            # Heading for the enemy is what brings on charges, and their rules.
            enemy = self._other(enemy=True)
            heading = Pose(*self.at).towards(enemy.pose.at).turned(rng.gauss(0, 70))
            return written(heading.point(ahead=self.stride * rng.uniform(0, rng.choice([1, 2]))), 1)
        if blank == "UNIT":
            return quote(self._other(enemy=self.manoeuvre.charges or rng.random() < 0.5).name)
        if blank == "MODEL":
            self.models.append(model := self.models.pop(0))
            self.at = model.pose.at
            return quote(model.name)
        names = list(form.names(self.position, self.unit)) if form.names else ["something"]
        if not names:
            raise _NoNameError
        return quote(rng.choice(names))

    def _other(self, *, enemy: bool) -> Unit:
        """Another unit: most often the nearest."""
        unit = self.unit
        others = [
            u
            for u in self.position.units
            if u is not unit and self.position.are_enemies(unit, u) == enemy
        ]
        others.sort(key=lambda other: gap(unit, other))
        return others[int(len(others) * self.rng.random() ** 4)] if others else unit
