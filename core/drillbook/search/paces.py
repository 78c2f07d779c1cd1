"""The ways to write a move to a place, and what trials on a bare table show of each."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from drillbook.geometry.poses import Point, angle_between, compass
from drillbook.kit.movement.loose import LooseManoeuvre
from drillbook.model.forms import Step
from drillbook.model.ruling import Ruling
from drillbook.orders.wordings import Wording, wordings
from drillbook.search.asking import Asker
from drillbook.search.bare import MIDDLE, Bare, Straight, UnlearntError
from drillbook.search.gaits import FAR
from drillbook.search.habits import last_true

_DIGITS = 4
_SLIGHT = 0.02
_FILES_TRIED = 4
_UNMEASURED = 6.0
"""Inches added to the allowance of a move that may be measured from somewhere else."""


@dataclass(frozen=True)
class Pace:
    """One choice of keywords, such as a speed, for a step that goes `to X Y`.

    `faced` is the same step with a facing. `turn` and `count` are steps of their own for a facing
    and for a number of files.
    """

    asker: Asker
    plain: Wording
    faced: Wording | None
    turn: Wording | None
    count: Wording | None

    def steps(
        self,
        stops: Sequence[Point],
        facing: float | None = None,
        files: int | None = None,
        *,
        model: str = "",
        digits: int = _DIGITS,
    ) -> list[Step]:
        *via, to = ((round(x, digits), round(y, digits)) for x, y in stops)
        leader = self.asker.leader
        angle = None if facing is None else compass(round(facing, _DIGITS))
        wording = self.faced if self.faced and angle is not None else self.plain
        values = {
            "MODEL": model or (leader.name if leader else ""),
            "X Y": to,
            "D": self.asker.start.facing if angle is None else angle,
        }
        steps = [wording.step(*(values[blank] for blank in wording.blanks), via=via)]
        if self.turn and angle is not None and not wording.faces:
            steps.append(self.turn.step(angle))
        return [*steps, self.count.step(files)] if self.count and files else steps

    @property
    def can_face(self) -> bool:
        return bool(self.faced or self.turn)

    @cached_property
    def bare(self) -> Bare:
        return Bare(self.asker)

    @cached_property
    def straight(self) -> Straight:
        length, unit, leader = FAR * self.asker.inch, self.asker.unit, self.asker.leader
        steps = self.steps([MIDDLE.point(ahead=length)], 0.0 if self.plain.faces else None)
        return Straight(self.plain, steps, 0.0, length, leader.base.depth if leader else unit.depth)

    @cached_property
    def slight(self) -> list[Ruling]:
        """The rulings on slight moves where the unit stands, up to the first that is legal."""
        found = []
        for turn in (0, 180, 90, 270):
            place = self.asker.start.turned(turn).point(ahead=_SLIGHT * self.asker.inch)
            found.append(self.asker.judge(self.steps([place])))
            if found[-1].legal or any(breach.fatal for breach in found[-1].breaches):
                break
        return found

    @property
    def closed(self) -> bool:
        """Whether the unit cannot set out at this pace at all."""
        if any(breach.fatal for breach in self.slight[-1].breaches):
            return True
        if not self.learnt:
            return False
        usual = self.bare.recall((self.plain, "slight"), lambda: _rules(self._trial(_SLIGHT)))
        return bool(set.intersection(*map(_rules, self.slight)) - usual)

    @cached_property
    def learnt(self) -> bool:
        """Whether trials on a bare table say anything about it."""
        if not self.asker.unit.ground or (self.asker.leader and not self.asker.leader.ground):
            return False
        try:
            return math.isfinite(self.usual)
        except UnlearntError:
            return False

    @cached_property
    def usual(self) -> float:
        """How far it goes on a bare table."""

        def learn() -> float:
            far = self.bare.judge(self.straight.steps)
            if abs(self.bare.moved(far).y - self.straight.length) > 1e-3:
                raise UnlearntError
            if far.allowed is not None and abs(far.spent - self.straight.length) < 1e-3:
                return far.allowed
            if far.legal:
                return self.straight.length
            inches = next((n for n in (1, 3, 6, 12, 24) if self._trial(n).legal), 0)
            return self.asker.inch * last_true(lambda n: self._trial(n).legal, inches, FAR, 18)

        return self.bare.recall((self.plain, "usual"), learn)

    @property
    def here(self) -> float:
        """How far it goes by the ruling on a slight move where the unit stands."""
        ruling, inch = self.slight[-1], self.asker.inch
        if not self.learnt:
            return (ruling.allowed or 4 * _UNMEASURED * inch) + _UNMEASURED * inch
        return ruling.allowed if ruling.allowed is not None and self.by_length else self.usual

    @property
    def by_length(self) -> bool:
        """Whether a move costs its length."""
        return abs(self.slight[-1].spent - _SLIGHT * self.asker.inch) < 1e-3

    @property
    def faces_travel(self) -> bool:
        def learn() -> bool:
            ruling = self.bare.judge(self.steps([MIDDLE.point(right=1.0)]))
            return abs(angle_between(self.bare.moved(ruling).facing, 90)) < 1e-3

        return (
            self.learnt and not self.plain.faces and self.bare.recall((self.plain, "faces"), learn)
        )

    @property
    def files(self) -> list[int]:
        """The other numbers of files that the unit may take, the least change first."""

        def learn() -> list[int]:
            now = self.asker.unit.files
            near = (now + way * by for by in range(1, _FILES_TRIED + 1) for way in (-1, 1))
            return [
                files
                for files in near
                if files > 0 and self.bare.judge(self.steps([MIDDLE.at], None, files)).legal
            ]

        return self.bare.recall((self.plain, "files"), learn) if self.count and self.learnt else []

    def _trial(self, inches: float) -> Ruling:
        return self.bare.judge(self.steps([MIDDLE.point(ahead=inches * self.asker.inch)], digits=7))


def _rules(ruling: Ruling) -> set[str]:
    return {breach.rule.id for breach in ruling.breaches}


def paces(asker: Asker) -> Iterator[Pace]:
    """Each way that a manoeuvre can send a unit, or its leader, to a place."""
    every = [wording for form in asker.forms for wording in wordings(form)]
    turn = next((each for each in every if each.blanks == ("D",) and each.faces), None)
    count = next((each for each in every if each.blanks == ("COUNT",)), None)
    # Where a speed may be left out, leaving it out means the first.
    implied = asker.manoeuvre.speeds[:1] if isinstance(asker.manoeuvre, LooseManoeuvre) else ()
    placing = [
        each
        for each in every
        if each.blanks.count("X Y") == 1
        and set(each.blanks) <= {"X Y", *["D"] * each.faces, *["MODEL"] * (not asker.unit.ranked)}
        and not any(word in each.words for word in implied)
    ]
    by_words: dict[tuple[str, ...], list[Wording]] = {}
    for each in placing:
        by_words.setdefault(tuple(w for w in each.words if w != "facing"), []).append(each)
    for alike in by_words.values():
        faced = next((each for each in alike if each.faces), None)
        yield Pace(asker, alike[0], faced, turn, count if asker.unit.ranked else None)
