"""A whole comparison: what is asked, and what was found."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import count, starmap
from typing import get_args

from drillbook.compare.differences import (
    Difference,
    drill_difference,
    ruling_differences,
    shared_examples,
)
from drillbook.compare.drill_scenario import set_up_drill
from drillbook.compare.drills import DIFF_TABLES, Drill, DrillAim, Troops, read_drills
from drillbook.compare.near_limits import examples_near_limits
from drillbook.compare.parameter_sweeps import Sweep, SweepResults
from drillbook.compare.reach_differences import reach_differences
from drillbook.compare.results import DrillResult, ReachResult
from drillbook.compare.rules_by_topic import TopicRules, rules_on
from drillbook.compare.rulesets import NotInThisGameError, Ruleset
from drillbook.compare.solving import SetupMaker, solve, solve_reach
from drillbook.compare.translate_position import translate_position
from drillbook.errors import InputError, PluginError
from drillbook.game import Game
from drillbook.geometry.lengths import convert, show
from drillbook.geometry.poses import Point, compass
from drillbook.words import counted, listed

Progress = Callable[[str], object]
"""Told which piece of work is next."""


@dataclass(frozen=True, slots=True)
class ComparisonCase:
    """A table that can be set out in any game, and the `drill` to play on it, if any."""

    title: str
    make_setup: SetupMaker
    drill: Drill | None = None

    @classmethod
    def of_drill(cls, drill: Drill) -> ComparisonCase:
        return cls(drill.name, cache(partial(set_up_drill, drill)), drill)

    @classmethod
    def of_game(
        cls, game: Game, unit: str, to: Point | None = None, facing: float | None = None
    ) -> ComparisonCase:
        """A user's own position, with any place and facing on its table to get to."""
        chosen = game.unit(unit)
        title = f"{game.title}: {chosen.name}" if game.title else chosen.name
        case = cls(title, cache(partial(translate_position, game, chosen.name)))
        if to is None and facing is None:
            return case
        right, ahead = chosen.anchor.local(to or chosen.anchor.at)
        inch = convert(1, game.position.measure, "in")
        turn = None if facing is None else compass(facing - chosen.anchor.facing)
        return case.with_aim((right * inch, ahead * inch), turn)

    def with_aim(self, inches: Point, turn: float | None = None) -> ComparisonCase:
        """With the aim of shifting so far right and ahead, and of turning so far clockwise."""
        aim = DrillAim(to=(show(inches[0], 7), show(inches[1], 7)), facing=turn)
        return replace(self, drill=Drill(id="target", title=self.title, aim=aim))


@dataclass(slots=True)
class Comparison:
    """The results of a comparison. Each row of `drills` has a result for every ruleset."""

    rulesets: Sequence[Ruleset]
    drills: list[list[DrillResult]] = field(default_factory=list)
    reach: list[tuple[str, list[ReachResult]]] = field(default_factory=list)
    sweeps: list[SweepResults] = field(default_factory=list)
    topics: dict[str, TopicRules] = field(default_factory=dict)
    differences: list[Difference] = field(default_factory=list)

    searched: str = ""
    """Where differences were looked for, if they were."""


def compare(
    rulesets: Sequence[Ruleset],
    *,
    drills: Sequence[ComparisonCase] = (),
    reach: Sequence[ComparisonCase] = (),
    sweeps: Sequence[Sweep] = (),
    topics: Sequence[str] = (),
    progress: Progress | None = None,
) -> Comparison:
    """Play everything asked for in every game."""
    comparison, done = Comparison(rulesets), count(1)
    total = len(rulesets) * (len(drills) + len(reach) + sum(len(s.values) for s in sweeps))

    def starting(title: str, ruleset: Ruleset) -> Ruleset:
        if progress:
            progress(f"{next(done)}/{total} {title}: {ruleset.id}")
        return ruleset

    for each in drills:
        if drill := each.drill:
            row = [solve(drill, starting(each.title, c), each.make_setup) for c in rulesets]
            comparison.drills.append(row)
    for each in reach:
        reaches = [
            solve_reach(each.make_setup, starting(f"reach, {each.title}", c)) for c in rulesets
        ]
        comparison.reach.append((each.title, reaches))
    for sweep in sweeps:
        results = {
            c.id: [solve(*sweep.at(value, starting(sweep.title, c))) for value in sweep.values]
            for c in rulesets
        }
        comparison.sweeps.append(SweepResults(sweep, results))
    comparison.topics = {topic: rules_on(topic, rulesets) for topic in topics}
    return comparison


def find_differences(
    pair: Sequence[Ruleset], cases: Sequence[ComparisonCase], progress: Progress, *, explore: bool
) -> Comparison:
    """Where two rulesets disagree, the barest situations first.

    It compares the drill of each case. To `explore`, it compares reach on tables of its own and
    replays the rule examples, and otherwise it compares reach on the cases' tables. If that
    finds nothing, it moves the examples' pieces to the rules' limits.
    """
    if broken := next((each for each in pair if each.error), None):
        raise PluginError(broken.error)
    examples, tables = shared_examples(pair) if explore else [], cases
    if explore:
        bare = (each.with_troops(t) for each in read_drills(DIFF_TABLES) for t in get_args(Troops))
        tables = list(map(ComparisonCase.of_drill, bare))
    found: list[Difference] = []
    known: set[tuple[str, int]] = set()
    set_out = played = 0
    for case in tables:
        progress(f"reach, {case.title}")
        with suppress(NotInThisGameError, InputError):
            found += reach_differences(case.title, list(map(case.make_setup, pair)), known)
            set_out += 1
    progress("the rule examples")
    found += ruling_differences(pair, examples)
    for case in cases:
        progress(case.title)
        if case.drill:
            row = [solve(case.drill, each, case.make_setup) for each in pair]
            found += filter(None, [drill_difference(row)])
            played += all(each.run for each in row)
    moved = 0
    for example in () if found else examples_near_limits(pair, examples):
        progress(example.title)
        moved += 1
        if found := ruling_differences(pair, [example]):
            break
    counts = [(set_out, "table"), (len(examples), "rule example"), (played, "drill")]
    counts += [(moved, "changed example")] if moved else []
    return Comparison(pair, differences=found, searched=listed(starmap(counted, counts)))
