"""The ground that a unit touches on its way, and the tests for dangerous terrain."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import rules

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
        files = range(self.stops[0].files)
        return [file + 1 for file in files if kit.within(self._of_file(file), thing, distance)]

    def _of_file(self, file: int) -> list[kit.Shape]:
        ground = [kit.Shape.polygon(_file_corners(stop, file)) for stop in self.stops]
        for unit, motion in self.runs:
            ground += kit.sweep(kit.Shape.line(_file_corners(unit, file)[:2]), motion)
        return ground


def runs_of(legs: Iterable[kit.Leg]) -> list[tuple[db.Unit, kit.Motion]]:
    return [(leg.start, motion) for leg in legs for motion in leg.motions]


def _file_corners(unit: db.Unit, file: int) -> Sequence[kit.Point]:
    width = unit.width / unit.files
    return kit.Base(width, unit.depth).corners(
        unit.pose.shifted((file + 0.5) * width - unit.width / 2)
    )


class Hazard(NamedTuple):
    """Something dangerous that some files touched, and the roll that wounds."""

    thing: db.Piece
    files: Sequence[int] = ()
    wounds_on: int = 6


def dangerous_to(unit: db.Unit, pieces: Iterable[db.Terrain]) -> list[db.Terrain]:
    if "strider" in unit.traits or not unit.profile.height:
        return []
    return [
        piece
        for piece in pieces
        if piece.kind in DANGER and DANGER[piece.kind] in (None, *unit.traits)
    ]


def hazards_on(path: Path, things: Iterable[db.Piece], wounds_on: int = 6) -> list[Hazard]:
    touched = ((thing, path.files_within(thing, 0)) for thing in things)
    return [Hazard(thing, files, wounds_on) for thing, files in touched if files]


def warnings(unit: db.Unit, hazards: Iterable[Hazard]) -> Iterator[db.Remark]:
    dice = _dice(unit)
    for hazard in hazards if dice else ():
        if hazard.files:
            yield rules.SNAKE_LINE.remark(_touching(hazard))
        hurt = 1 - ((hazard.wounds_on - 1) / 6) ** dice
        yield rules.DANGEROUS_TERRAIN.remark(
            f"{hazard.thing.name} is dangerous: {dice}D6, {_wounding(hazard)}"
            f" ({kit.percent(hurt)} for at least one)"
        )


def roll_dangerous_terrain(play: db.Play, unit: db.Unit, hazards: Iterable[Hazard]) -> None:
    """Roll for each hazard, and report the wounds."""
    for hazard in hazards if _dice(unit) else ():
        if hazard.files:
            play.report(rules.SNAKE_LINE, _touching(hazard))
        why = f"{unit.name} tests for {hazard.thing.name}, {_wounding(hazard)}"
        dice = play.roll(rules.DANGEROUS_TERRAIN, _dice(unit), why)
        wounds = sum(die >= hazard.wounds_on for die in dice)
        outcome = f"suffers {wounds} wound{'s' * (wounds > 1)}: record any losses with lose"
        play.report(rules.DANGEROUS_TERRAIN, f"{unit.name} {outcome if wounds else 'is unhurt'}")


def named_files(files: Sequence[int]) -> str:
    """Files in words: `file 2`, `files 1-3, 5`."""
    firsts = [file for file in files if file - 1 not in files]
    lasts = [file for file in files if file + 1 not in files]
    spans = (f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
    return f"file{'s' * (len(files) > 1)} {', '.join(spans)}"


def _dice(unit: db.Unit) -> int:
    return (unit.size + 1) // 2 * int(unit.profile.height)


def _touching(hazard: Hazard) -> str:
    return f"{hazard.thing.name} is touched by {named_files(hazard.files)} from the left"


def _wounding(hazard: Hazard) -> str:
    return f"a wound on each {hazard.wounds_on}{'+' * (hazard.wounds_on < 6)}"
