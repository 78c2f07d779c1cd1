"""A whole comparison: what is asked, and what was found."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial

from drillbook.compare.drill_scenario import stage
from drillbook.compare.drills import Aim, Drill
from drillbook.compare.results import Outlook, Result
from drillbook.compare.rulesets import Ruleset
from drillbook.compare.solving import Setting, look, solve
from drillbook.compare.sweeps import Sweep
from drillbook.compare.topics import Topic, by_topic
from drillbook.compare.translating import translated
from drillbook.game import Game
from drillbook.geometry.lengths import convert, show
from drillbook.geometry.poses import Point, compass

Progress = Callable[[int, int, str], None]
"""Told how many pieces of work are done, of how many, and which is next."""


@dataclass(frozen=True, slots=True)
class Situation:
    """A table that can be set out in any game, and the `drill` to play on it, if any."""

    title: str
    setting: Setting
    drill: Drill | None = None

    @classmethod
    def of_drill(cls, drill: Drill) -> Situation:
        return cls(drill.name, cache(partial(stage, drill)), drill)

    @classmethod
    def of_game(
        cls, game: Game, unit: str, to: Point | None = None, facing: float | None = None
    ) -> Situation:
        """A user's own position, with any place and facing on its table to get to."""
        chosen = game.unit(unit)
        title = f"{game.title}: {chosen.name}" if game.title else chosen.name
        situation = cls(title, cache(partial(translated, game, chosen.name)))
        if to is None and facing is None:
            return situation
        right, ahead = chosen.anchor.local(to or chosen.anchor.at)
        inch = convert(1, game.position.measure, "in")
        turn = None if facing is None else compass(facing - chosen.anchor.facing)
        return situation.aimed((right * inch, ahead * inch), turn)

    def aimed(self, inches: Point, turn: float | None = None) -> Situation:
        """With the aim of shifting so far right and ahead, and of turning so far clockwise."""
        aim = Aim(to=(show(inches[0], 7), show(inches[1], 7)), facing=turn)
        return replace(self, drill=Drill(id="target", title=self.title, aim=aim))


@dataclass(frozen=True, slots=True)
class Charted:
    """A sweep's results for each contender's id, in the order of its values."""

    sweep: Sweep
    results: Mapping[str, Sequence[Result]]


@dataclass(slots=True)
class Study:
    """Whatever was asked for. Each row of `drills` has a result for every contender."""

    contenders: Sequence[Ruleset]
    drills: list[list[Result]] = field(default_factory=list)
    reach: list[tuple[str, list[Outlook]]] = field(default_factory=list)
    charts: list[Charted] = field(default_factory=list)
    topics: list[Topic] = field(default_factory=list)


def compare(
    contenders: Sequence[Ruleset],
    *,
    drills: Sequence[Situation] = (),
    reach: Sequence[Situation] = (),
    sweeps: Sequence[Sweep] = (),
    topics: Sequence[str] = (),
    progress: Progress | None = None,
) -> Study:
    """Play everything asked for in every game."""
    study, done = Study(contenders), 0
    total = len(contenders) * (len(drills) + len(reach) + sum(len(s.values) for s in sweeps))

    def starting(title: str, contender: Ruleset) -> Ruleset:
        nonlocal done
        if progress:
            progress(done, total, f"{title}: {contender.id}")
        done += 1
        return contender

    for each in drills:
        if drill := each.drill:
            row = [solve(drill, starting(each.title, c), each.setting) for c in contenders]
            study.drills.append(row)
    for each in reach:
        outlooks = [look(each.setting, starting(f"reach, {each.title}", c)) for c in contenders]
        study.reach.append((each.title, outlooks))
    for sweep in sweeps:
        results = {
            c.id: [solve(*sweep.at(value, starting(sweep.title, c))) for value in sweep.values]
            for c in contenders
        }
        study.charts.append(Charted(sweep, results))
    study.topics = by_topic(contenders, topics) if topics else []
    return study
