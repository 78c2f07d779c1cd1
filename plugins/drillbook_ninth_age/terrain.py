"""The ground that a unit touches on its way, and the tests for dangerous terrain."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import rules, troops

DANGER = {"ruins": None, "forest": "mounted", "wall": "construct", "water": "metal-armour"}
"""The kinds of terrain that are dangerous, and the trait that each needs to be so, if any."""


@dataclass(frozen=True, slots=True)
class Path:
    """The `stops` at which a unit has its whole depth, and the `runs` of its front between them."""

    stops: Sequence[db.Unit]
    runs: Sequence[tuple[db.Unit, kit.Motion]] = ()

    @property
    def ground(self) -> list[kit.Shape]:
        swept = [shape for unit, motion in self.runs for shape in kit.sweep(unit.front, motion)]
        return swept + [shape for stop in self.stops for shape in stop.ground]

    def files_within(self, thing: db.Piece, distance: float) -> list[int]:
        """The files that come within a distance of something, from 1 on the unit's left."""
        files = range(count := self.stops[0].files)
        strips = (self._strip(file / count, (file + 1) / count) for file in files)
        return [file for file, strip in enumerate(strips, 1) if kit.within(strip, thing, distance)]

    def touches(self, models: Sequence[db.Model], thing: db.Piece) -> bool:
        """Whether the files of some of its first stop's models touch something."""
        unit = self.stops[0]
        corners = (corner for model in models for corner in model.base.corners(model.pose))
        shares = [unit.pose.local(corner)[0] / unit.width + 0.5 for corner in corners]
        return kit.within(self._strip(min(shares), max(shares)), thing, 0)

    def _strip(self, left: float, right: float) -> list[kit.Shape]:
        """The ground touched by part of its width, as shares of that from the left."""
        ground = [kit.Shape.polygon(_strip_corners(stop, left, right)) for stop in self.stops]
        for unit, motion in self.runs:
            ground += kit.sweep(kit.Shape.line(_strip_corners(unit, left, right)[:2]), motion)
        return ground


def _strip_corners(unit: db.Unit, left: float, right: float) -> Sequence[kit.Point]:
    middle = unit.pose.shifted((left + right - 1) / 2 * unit.width)
    return kit.Base((right - left) * unit.width, unit.depth).corners(middle)


class Hazard(NamedTuple):
    """Something dangerous that some files touched, and the roll that wounds."""

    thing: db.Piece
    files: Sequence[int] = ()
    wounds_on: int = 6

    spared: Collection[str] = ()
    """The Health Pools of a combined unit that did not touch it."""


def dangerous_to(unit: db.Unit, pieces: Iterable[db.Terrain]) -> list[db.Terrain]:
    """The terrain that endangers any of a unit's models."""
    pools = troops.pools(unit)
    return [
        piece
        for piece in pieces
        if piece.kind in DANGER and any(_endangers(piece, pool) for pool in pools)
    ]


def _endangers(thing: db.Piece, pool: troops.Pool) -> bool:
    kind = getattr(thing, "kind", None)
    safe = kind and pool.traits & {"strider", f"strider-{kind}", "ghost-step"}
    if safe or not pool.profile.height:
        return False
    return kind in (None, "impassable") or (kind in DANGER and DANGER[kind] in (None, *pool.traits))


def hazards_on(path: Path, things: Iterable[db.Piece], wounds_on: int = 6) -> list[Hazard]:
    pools = troops.pools(path.stops[0]) if troops.characters(path.stops[0]) else []
    return [
        Hazard(each, files, wounds_on, [p.name for p in pools if not path.touches(p.models, each)])
        for each in things
        if (files := path.files_within(each, 0))
    ]


def hazards_of_a_run(position: db.Position, unit: db.Unit, run: kit.Run) -> list[Hazard]:
    """What endangers a charger or a pursuer, which may have pivoted before its run."""
    path = Path([unit, run.end], list(kit.stages(run.start, run.motions)))
    return hazards_on(path, dangerous_to(unit, position.terrain_within(path.ground, 0)))


def warnings(unit: db.Unit, hazards: Iterable[Hazard]) -> Iterator[db.Remark]:
    for hazard in hazards:
        if not (dice := sum(_dice(pool, len(pool.models)) for pool in _at_risk(unit, hazard))):
            continue
        if hazard.files:
            yield rules.SNAKE_LINE.remark(_touching(hazard))
        hurt = 1 - ((hazard.wounds_on - 1) / 6) ** dice
        yield rules.DANGEROUS_TERRAIN.remark(
            f"{hazard.thing.name} is dangerous: {dice}D6, {_wounding(hazard)}"
            f" ({kit.percent(hurt)} for at least one)"
        )


def roll_dangerous_terrain(play: db.Play, unit: db.Unit, hazards: Iterable[Hazard]) -> None:
    """Roll for each hazard in turn, and report the wounds."""
    suffered = Counter[str]()
    for hazard in hazards:
        pools = _at_risk(unit, hazard)
        if hazard.files and pools:
            play.report(rules.SNAKE_LINE, _touching(hazard))
        for pool in pools:
            left = len(pool.models)
            if rules.in_force(play.position, rules.TERRAIN_TESTS_IN_TURN):
                left = _survivors(pool, suffered[pool.name])
            if left < len(pool.models):
                news = f"{pool.name} has {left} of {len(pool.models)} left to test"
                play.report(rules.TERRAIN_TESTS_IN_TURN, news)
            if left:
                rule = rules.TERRAIN_BY_POOL if pool.joined else rules.DANGEROUS_TERRAIN
                suffered[pool.name] += _roll(play, rule, pool, _dice(pool, left), hazard)


def _roll(play: db.Play, rule: db.Rule, pool: troops.Pool, count: int, hazard: Hazard) -> int:
    name = pool.name
    dice = play.roll(rule, count, f"{name} tests for {hazard.thing.name}, {_wounding(hazard)}")
    wounds = sum(die >= hazard.wounds_on for die in dice)
    if save := pool.profile.special_save:
        wounds = sum(die < save for die in play.roll(rule, wounds, f"{name} saves on {save}+"))
    outcome = f"suffers {wounds} wound{'s' * (wounds > 1)}: record any losses with wound or lose"
    play.report(rule, f"{name} {outcome if wounds else 'is unhurt'}")
    return wounds


def _survivors(pool: troops.Pool, wounds: int) -> int:
    # Where no Health Points were given, the last model may be a monster that has several.
    fewest = 0 if "health" in pool.profile.model_fields_set else 1
    left = max(fewest, math.ceil((pool.health - wounds) / int(pool.profile.health)))
    return left if wounds else len(pool.models)


def _at_risk(unit: db.Unit, hazard: Hazard) -> list[troops.Pool]:
    """The Health Pools that have touched a hazard, and that it endangers."""
    touched = (pool for pool in troops.pools(unit) if pool.name not in hazard.spared)
    return [pool for pool in touched if _endangers(hazard.thing, pool)]


def named_files(files: Sequence[int]) -> str:
    """Files in words: `file 2`, `files 1-3, 5`."""
    firsts = [file for file in files if file - 1 not in files]
    lasts = [file for file in files if file + 1 not in files]
    spans = (f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
    return f"file{'s' * (len(files) > 1)} {', '.join(spans)}"


def _dice(pool: troops.Pool, models: int) -> int:
    return (models + 1) // 2 * int(pool.profile.height)


def _touching(hazard: Hazard) -> str:
    return f"{hazard.thing.name} is touched by {named_files(hazard.files)} from the left"


def _wounding(hazard: Hazard) -> str:
    return f"a wound on each {hazard.wounds_on}{'+' * (hazard.wounds_on < 6)}"
