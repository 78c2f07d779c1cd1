"""The reform: the unit is lifted, and its models walk to a new formation."""

import math
from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import rules, states, terrain
from drillbook_ninth_age.movement import spacing


def _shift(unit: db.Unit, step: db.Step) -> kit.Slide:
    ((x, y),) = step.points
    return kit.Slide(x - unit.pose.x, y - unit.pose.y)


def _face(unit: db.Unit, step: db.Step) -> kit.Turn:
    return kit.Turn(unit.pose.at, kit.angle_between(unit.pose.facing, step.angle))


TO = db.Form("to X Y", _shift, once=True)
FACING = db.Form("facing D", _face, most=360, once=True)
FILES = db.Form("files COUNT", once=True)

PROPER_RANK = (5, 5, 5, 3, 3, 1)
"""The files that make a proper rank, by Height."""


class ReformMove:
    """A reform, with what its models may meet as they walk."""

    def __init__(self, position: db.Position, order: db.Order) -> None:
        self.unit = unit = position.unit(order.unit)
        to, facing, files = order.step(TO), order.step(FACING), order.step(FILES)
        x, y = to.points[0] if to else unit.pose.at
        formed = unit.arranged(files.count) if files else unit
        self.end = formed.placed(kit.Pose(x, y, facing.angle if facing else unit.pose.facing))
        self.distance = math.dist(unit.pose.at, (x, y))
        self.limit = 2 * float(unit.profile.mobility)
        self.flying = "fly" in unit.traits
        area = [*(shape.grown(self.limit) for shape in unit.ground), *self.end.ground]
        self.near = spacing.Surroundings(position, unit, area)

    def walk(self, *also_avoiding: kit.Shape) -> float:
        """How far the model that goes furthest must walk."""
        walls = [
            shape.grown(self.near.passing_gap(thing))
            for thing in self.near.obstacles
            for shape in thing.ground
        ]
        avoiding = [] if self.flying else [*walls, *also_avoiding]
        return kit.longest_walk(self.unit, self.end, self.limit, avoiding)

    @property
    def hazards(self) -> list[terrain.Hazard]:
        """Beyond its Mobility a reform counts as a march."""
        if self.distance <= self.unit.profile.mobility + kit.EPSILON:
            return []
        ends = [*self.unit.ground, *self.end.ground]
        hazards, avoided = [], list[kit.Shape]()
        for piece in terrain.dangerous_to(self.unit, self.near.terrain):
            if kit.within(ends, piece, 0) or math.isinf(self.walk(*avoided, *piece.ground)):
                hazards.append(terrain.Hazard(piece))
            else:
                avoided += piece.ground
        return hazards


class Reform(db.Manoeuvre):
    verb = "reform"
    summary = "Face any way and change the files, shifting up to half of Mobility."
    phases = (states.MOVEMENT,)
    steps = (TO, FACING, FILES)
    relocates = True

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        return states.cannot_move(unit)

    def allowance(self, position: db.Position, unit: db.Unit) -> db.Allowance:
        mobility = unit.profile.mobility
        if "light-troops" not in unit.traits:
            return rules.REFORM.allows(mobility / 2, "the reform's")
        for enemy in position.enemies_within(unit, 3, of=unit):
            if "musician" in enemy.traits and not states.is_fleeing(enemy):
                return rules.REFORM.allows(mobility, "the limit near an enemy musician of")
        return rules.REFORM.allows(2 * mobility, "the reform's")

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit = position.unit(order.unit)
        if (files := order.step(FILES)) and not 1 <= files.count <= unit.size:
            yield rules.REFORM.breach(f"give from 1 to {unit.size} files", fatal=True)
            return
        reform = ReformMove(position, order)
        end, allowance = reform.end, self.allowance(position, unit)
        shift = kit.Slide(end.pose.x - unit.pose.x, end.pose.y - unit.pose.y)
        yield db.Cost("centre", reform.distance, db.Trail(unit.pose.at, [shift]))
        yield allowance
        yield db.Ghost(end, unchecked=True)
        yield from self._formation(unit, end)
        yield from spacing.final_position(unit, end)
        yield from (crowding := list(reform.near.standing(end)))
        # No model can walk to a place that is taken, which needs no second telling.
        walk = kit.longest_walk(unit, end, reform.limit) if crowding else reform.walk()
        if math.isinf(walk):
            limit = position.show(reform.limit)
            message = f"not every model can walk round the obstacles to a place within {limit}"
            yield rules.REFORM.breach(message, limit=reform.limit)
        else:
            what = "however the models change places, one walks"
            yield from rules.REFORM.at_most(walk, reform.limit, what)
            if not crowding:
                yield from terrain.warnings(unit, reform.hazards)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        reform = ReformMove(play.position, order)
        play.update(*ruling.ghosts)
        terrain.roll_dangerous_terrain(play, reform.unit, reform.hazards)

    def _formation(self, unit: db.Unit, end: db.Unit) -> Iterator[db.Breach]:
        change, most = abs(end.files - unit.files), 4 if "musician" in unit.traits else 2
        yield from rules.REFORM.at_most(change, most, "changes by", suffix=" files")
        if change and end.ranks > end.files:
            proper = PROPER_RANK[unit.profile.height]
            what, files = f"stands {end.ranks} ranks deep on only", " file" + "s" * (end.files > 1)
            yield from rules.REFORM.at_least(end.files, proper, what, suffix=files)
