"""How far a unit keeps from others when it moves of its own will, and where it may finish."""

from collections.abc import Iterator
from functools import partial

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import rules, troops

OBSTACLES = ("units", "impassable")
PASSING = 0.5
STANDING = 1.0
JUST_SHORT = 0.015
"""The gap left by a move that the rules make and that may not touch: just out of contact."""


class Surroundings:
    """What lies within an inch of the area that a unit moves in, looked up once."""

    def __init__(self, position: db.Position, unit: db.Unit, area: kit.Ground) -> None:
        self.position, self.unit = position, unit
        self.units = position.units_within(area, STANDING, but=unit)
        self.terrain: list[db.Terrain] = position.terrain_within(area, STANDING)
        self.obstacles: list[db.Piece] = [*self.units]
        self.obstacles += [piece for piece in self.terrain if piece.kind == "impassable"]

    def passing_gap(self, thing: db.Piece) -> float:
        """How near the unit may pass: half an inch, or less if it starts nearer."""
        return min(PASSING, kit.gap(self.unit, thing, PASSING))

    def walls(self) -> list[kit.Shape]:
        """The ground that a model must walk round."""
        ghostly = troops.all_have(self.unit, "ghost-step")
        things = self.units if ghostly else self.obstacles
        return [shape.grown(self.passing_gap(thing)) for thing in things for shape in thing.ground]

    def passing(self, ground: kit.Ground, what: str) -> Iterator[db.Breach]:
        """What is wrong with covering some ground in mid-move."""
        for thing in self.obstacles:
            if kit.within(ground, thing, PASSING):
                yield from rules.SPACING_DURING.keep_clear(
                    ground, [thing], PASSING, what=what, start=self.unit
                )
                solid = kit.OVERLAP if thing in self.units else kit.IMPASSABLE
                if kit.overlaps(ground, thing, self.position.contact):
                    yield from solid.keep_clear(ground, [thing], what=what, start=self.unit)

    def standing(self, end: db.Unit) -> Iterator[db.Breach]:
        """What is wrong with finishing somewhere, straight from where it stands."""
        close = [thing for thing in self.obstacles if kit.within(end, thing, STANDING)]
        keep_clear = partial(rules.SPACING_END.keep_clear, end, what="ends")
        for thing in close:
            if kit.within(self.unit, thing, STANDING):
                yield from keep_clear([thing], PASSING, start=self.unit)
            else:
                yield from keep_clear([thing], STANDING, strictly=True)
        yield from kit.landing(self.position, end)


def in_the_way(unit: db.Unit) -> tuple[str, ...]:
    """The obstacles that a unit cannot pass over or through."""
    if troops.all_have(unit, "fly"):
        return ()
    return ("units",) if troops.all_have(unit, "ghost-step") else OBSTACLES


def ending(unit: db.Unit) -> Iterator[kit.Term]:
    """Where a move of the unit's own will may finish."""
    yield kit.KeepClear(
        rules.SPACING_END,
        OBSTACLES,
        STANDING,
        when="ending",
        strictly=True,
        excused=False,
        eased_to=PASSING,
    )
    yield kit.EndLimit(rules.FINAL_POSITION, 2 * unit.profile.mobility, "corners")


def pivot_limit(start: db.Unit, end: db.Unit) -> Iterator[db.Breach]:
    limit = 2 * start.profile.mobility
    what = "however the models change places, one moves"
    return rules.PIVOT_MODEL_LIMIT.at_most(kit.longest_walk(start, end, limit), limit, what)
