"""The search of last resort: orders are spread out step by step, and every one is judged."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from drillbook.geometry.poses import Pose
from drillbook.model.rules import Breach
from drillbook.model.ruling import Ruling
from drillbook.orders.wordings import Wording, wordings
from drillbook.search.aiming import homed, last_true
from drillbook.search.asking import Asker, falls_short, overspends
from drillbook.search.base import Aim
from drillbook.search.clouds import Cloud, CloudSearch
from drillbook.search.outlines import Grid, closed, outline

MOST_RULINGS = 6000
MOST_STEPS = 12
_LENGTHS = 8
_UNLIMITED = 24.0
_HOMED = 12

Written = tuple[tuple[Wording, tuple[float, ...]], ...]


class Sample(NamedTuple):
    """A judged order. It is `open` if more steps might follow it."""

    written: Written
    end: Pose
    spent: float
    legal: bool
    open: bool


class Sampling(CloudSearch):
    """It needs nothing of a manoeuvre but its forms and a ghost."""

    def __init__(self, asker: Asker) -> None:
        super().__init__(asker)
        self.span = math.hypot(*asker.position.size)
        self._judged = 0
        self._runs: list[list[Sample]] = []
        self._free_step = False

    @property
    def cell(self) -> float:
        return 0.2 * self.asker.inch

    def area(self) -> BaseGeometry:
        sliver = self.asker.position.contact
        lines = [[sample.end.at for sample in run] for run in self._legal_runs]
        if len(lines) < 100 or all(len(line) == 1 for line in lines):
            drawn = [shapely.LineString(at) if len(at) > 1 else shapely.Point(*at) for at in lines]
            return shapely.union_all(
                [shapely.Polygon(), *shapely.buffer(drawn, sliver, quad_segs=2)]
            )
        thick = [shapely.LineString([*at, at[-1]]).segmentize(self.cell) for at in lines]
        x, y = shapely.get_coordinates(thick).T
        grid = Grid.round(x, y, self.cell)
        held, cells = np.zeros(grid.shape, bool), grid.cells(x, y)
        held.flat[cells] = True
        return outline(grid, closed(held), cells, x, y, sliver)

    def cloud(self, aim: Aim | None = None) -> Cloud:
        legal = [sample for run in self._legal_runs for sample in run]
        x, y, facing, spent = np.array([(*s.end, s.spent) for s in legal]).reshape(-1, 4).T
        kind = np.zeros(len(legal), np.intp)
        return Cloud(x, y, np.radians(facing), spent, kind, lambda n: self._judge(legal[n].written))

    def rulings(self, aim: Aim) -> Iterator[Ruling]:
        legal, cloud = [sample for run in self._legal_runs for sample in run], self.cloud()
        misses = aim.miss(cloud.x, cloud.y, cloud.heading, self.size)
        there = np.flatnonzero(misses <= aim.within).tolist()
        found = [self._judge(legal[n].written) for n in there[:_HOMED]]
        nearest: dict[tuple[Wording, ...], Written] = {}
        for n in np.argsort(misses, kind="stable").tolist():
            if any(values for _, values in legal[n].written) and len(nearest) < _HOMED:
                nearest.setdefault(tuple(each for each, _ in legal[n].written), legal[n].written)
        found += [ruling for each in nearest.values() if (ruling := self._homed(each, aim))]
        yield from sorted(found, key=lambda ruling: (round(ruling.spent, 2), len(ruling.order)))

    def direct(self, aim: Aim) -> None:
        return None

    def excuse(self, aim: Aim) -> Breach:
        plain, start, show = super().excuse(aim), self.asker.start.at, self.asker.position.show
        legal = [sample for run in self._legal_runs for sample in run if sample.written]
        if not legal:
            return plain
        furthest = max(legal, key=lambda sample: math.dist(sample.end.at, start))
        away, most = math.dist(aim.at, start), math.dist(furthest.end.at, start)
        if away > most + self.cell:
            more = self._judge((*furthest.written, furthest.written[-1]))
            rule = next((b.rule for b in more.breaches if overspends(b, more)), plain.rule)
            verb = self.asker.manoeuvre.verb
            message = f"that is {show(away)} away, and no {verb} goes further than {show(most)}"
            return rule.breach(message, away, most)
        if any(each.blanks for each in self._wordings):
            return plain
        return plain.rule.breach(f"{plain.message}: its steps are fixed, and so are their ends")

    @cached_property
    def _wordings(self) -> list[Wording]:
        every = (wording for form in self.asker.forms for wording in wordings(form))
        return [each for each in every if set(each.blanks) <= {"N", "D", "COUNT"}]

    @cached_property
    def _legal_runs(self) -> list[list[Sample]]:
        """Legal orders, in runs that differ only in one number and have only legal ones between."""
        manoeuvre, seen = self.asker.manoeuvre, set[tuple[object, ...]]()
        # A search that was cancelled has left its work half done.
        self._judged, self._runs = 0, []
        needed = manoeuvre.argument if self.asker.argument is None else None
        if not needed and (manoeuvre.steps_optional or not manoeuvre.steps):
            self._run([()])
        frontier: list[Written] = [()]
        for depth in range(MOST_STEPS if manoeuvre.steps else 1):
            forms = [needed] if needed and not depth else manoeuvre.steps
            choices = [each for each in self._wordings if each.form in forms]
            numbered = any(each.blanks for each in self._wordings)
            share = (MOST_RULINGS - self._judged) / (2 if numbered and manoeuvre.steps else 1)
            each_costs = sum(len(self._values(each, fine=False)) for each in choices) + 1
            stride = math.ceil(len(frontier) * each_costs * 1.5 / max(share, 1)) or 1
            if share < each_costs:
                break
            following = []
            for before, wording in product(frontier[::stride], choices):
                for sample in self._extended(before, wording):
                    key = (*(round(n / self.cell / 2) for n in sample.end.at), wording)
                    key += (round(sample.end.facing / 5), round(sample.spent / self.cell / 2))
                    self._free_step |= not depth and sample.spent < 1e-6
                    if sample.open and (not numbered or key not in seen):
                        seen.add(key)
                        following.append(sample.written)
            frontier = following
        return self._runs

    def _extended(self, before: Written, wording: Wording) -> Iterator[Sample]:
        if wording.form.once and any(each.form is wording.form for each, _ in before):
            return
        if wording.blanks and before and before[-1][0] is wording:
            return
        varying = wording.blanks.index("N") if "N" in wording.blanks else 0
        runs: dict[tuple[float, ...], list[Written]] = {}
        for values in self._values(wording, fine=not before):
            others = values[:varying] + values[varying + 1 :]
            key = values if wording.blanks[varying:][:1] == ("COUNT",) else others
            runs.setdefault(key, []).append((*before, (wording, values)))
        for run in runs.values():
            yield from self._run(run)

    def _run(self, orders: Sequence[Written]) -> list[Sample]:
        """Judges orders that differ in one number, and finds where they cease to be legal."""
        samples: list[Sample] = []
        for written in orders:
            if sample := self._sample(written):
                samples.append(sample)
                if (
                    not (sample.legal or sample.open)
                    and len(samples) > 1
                    and sample.spent > self._allowed
                ):
                    break
        run = [sample for sample in samples[:1] if sample.legal]
        for was, now in pairwise(samples):
            if was.legal != now.legal:
                run.append(self._edge(*((was, now) if was.legal else (now, was))))
            if now.legal:
                run.append(now)
            elif run:
                self._runs.append(run)
                run = []
        self._runs += [run] if run else []
        return samples

    def _edge(self, good: Sample, bad: Sample) -> Sample:
        (wording, start), (_, end) = good.written[-1], bad.written[-1]
        n = next(n for n, (a, b) in enumerate(zip(start, end, strict=True)) if a != b)
        found = [good]

        def legal(value: float) -> bool:
            values = (*start[:n], value, *start[n + 1 :])
            sample = self._sample((*good.written[:-1], (wording, values)))
            found.extend([sample] if sample and sample.legal else [])
            return bool(sample and sample.legal)

        last_true(legal, start[n], end[n], halvings=4)
        return found[-1]

    @cached_property
    def _allowed(self) -> float:
        """The allowance, if a ruling gives one."""
        trials = [((each, (1,) * len(each.blanks)),) for each in self._wordings[:1]]
        needs_more = self.asker.manoeuvre.argument and self.asker.manoeuvre.steps
        allowed = self._judge(trials[0]).allowed if trials and not needs_more else None
        return allowed or _UNLIMITED * self.asker.inch

    def _values(self, wording: Wording, *, fine: bool) -> list[tuple[float, ...]]:
        most, unit = wording.form.most if len(wording.blanks) == 1 else None, self.asker.unit
        angles = 360.0 if wording.faces or len(wording.blanks) > 1 else most or 180.0
        ranges: dict[str, list[float]] = {
            "N": np.linspace(0, most or 1.05 * self._allowed, _LENGTHS * (1 + fine) + 1).tolist(),
            "D": np.linspace(0, angles, int(angles / (2.5 if fine else 15)) + 1).tolist(),
            "COUNT": list(range(1, min(int(most or max(unit.size, 6)), 12) + 1)),
        }
        return list(product(*(ranges[blank] for blank in wording.blanks)))

    def _judge(self, written: Written) -> Ruling:
        self._judged += 1
        return self.asker.judge(
            [wording.step(*(round(value, 4) for value in values)) for wording, values in written]
        )

    def _sample(self, written: Written) -> Sample | None:
        ruling, asker = self._judge(written), self.asker
        if (end := asker.end(ruling)) is None:
            return None
        # What is wrong with where it stops, or with how little it has done, may yet be put right.
        stuck = any(
            overspends(each, ruling)
            or (each.measured is not None and not falls_short(each) and not each.obstacle)
            for each in ruling.breaches
            if each.rule.id != "table-edge"
        )
        spent_all = ruling.allowed is not None and ruling.spent > ruling.allowed - 1e-6
        stuck |= spent_all and len(written) > 1 and not self._free_step
        whole = len(written) > bool(asker.manoeuvre.argument and not asker.argument)
        whole = whole or asker.manoeuvre.steps_optional or not asker.manoeuvre.steps
        return Sample(written, end, ruling.spent, ruling.legal and whole, not stuck)

    def _homed(self, written: Written, aim: Aim) -> Ruling | None:
        free = [
            (step, n)
            for step, (wording, _) in enumerate(written)
            for n, blank in enumerate(wording.blanks)
            if blank != "COUNT"
        ]

        def rewritten(numbers: Sequence[float]) -> Written:
            values = [list(each) for _, each in written]
            for (step, n), number in zip(free, numbers, strict=True):
                values[step][n] = number
            return tuple((w, tuple(v)) for (w, _), v in zip(written, values, strict=True))

        def end(numbers: Sequence[float]) -> Pose | None:
            return self.asker.end(self._judge(rewritten(numbers)))

        numbers = homed(end, [written[step][1][n] for step, n in free], aim, self.size)
        return None if numbers is None else self._judge(rewritten(numbers))
