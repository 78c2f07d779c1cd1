"""A single file following its leader round bends.

The leader's steps are judged as a lone block's. The others are then set along his path, each as
close behind the last as his base allows. Until it is straight again, the file is a loose unit that
keeps a note of that path.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import formation, rules, terrain, traits, troops, turn
from drillbook_warhammer_6.movement import ground, regiments

BEND = db.Form("wheel left|right D", kit.PIVOT.moves, most=90)


def _path_of(unit: db.Unit) -> list[kit.Point]:
    """The line on which a file stands, from its leader's centre back to its last model's."""
    first, last = unit.models[0].pose, unit.models[-1].pose
    bends = (first.point(*each) for each in unit.notes.get(troops.PATH, ()))
    return [first.at, *bends, last.at]


def _stretches(path: Sequence[kit.Point]) -> list[tuple[kit.Pose, kit.Slide]]:
    """Each straight part of a path that runs back from a leader: its start, and the way along."""
    pairs = (each for each in pairwise(path) if math.dist(*each) > kit.EPSILON)
    return [
        (kit.Pose(*a, kit.bearing(b, a)), kit.Slide(b[0] - a[0], b[1] - a[1])) for a, b in pairs
    ]


def _following(unit: db.Unit, leader: kit.Pose, path: Sequence[kit.Point]) -> db.Unit:
    """A file whose leader has come to a pose by a path."""
    # A sharp bend takes up room, so the last may have to step back.
    behind = unit.models[-1].pose.point(ahead=-sum(model.base.depth for model in unit.models))
    (pose, slide), *stretches = _stretches([*path, behind])
    placed, bends = [unit.models[0].placed(leader)], []
    for model in unit.models[1:]:
        while stretches and kit.overlaps(model.placed(slide.pose(pose)), placed[-1]):
            pose, slide = stretches.pop(0)
            bends.append(leader.local(pose.at))
        over = kit.spans(model.placed(pose), slide, placed[-1])
        share = over[0][1] if over else 0.0
        pose, slide = slide.part(share).pose(pose), slide.part(1 - share)
        placed.append(model.placed(pose))
    end = formation.out_of_ranks(unit).with_models(*placed)
    return _as_a_block(end) or end.noted(path=tuple(bends))


def _as_a_block(file: db.Unit) -> db.Unit | None:
    """A loose file in ranks again behind its leader, or None if it is bent."""
    leader = file.models[0]
    for pose in (model.pose for model in file.models):
        askew = leader.pose.local(pose.at)[0], kit.angle_between(leader.pose.facing, pose.facing)
        if max(map(abs, askew)) > 1e-6:
            return None
    end = formation.in_ranks(file)
    return end.placed(leader.pose.shifted(ahead=(leader.base.depth - end.depth) / 2))


def close_up_straight_files(play: db.Play) -> None:
    """Losses may take all who had still to turn a corner."""
    for unit in play.position.units:
        end = _as_a_block(unit) if troops.PATH in unit.notes and turn.is_free(unit) else None
        if end and ground.has_room(play.position, unit, end):
            play.update(end)


def _hindered(
    position: db.Position, unit: db.Unit, leg: kit.Leg, path: Sequence[kit.Point]
) -> Iterator[db.Breach]:
    """Why a file that has come by a path keeps its leader from making his next step."""
    start = leg.start.pose
    if leg.step.form is BEND:
        if position.terrain_within(kit.Shape.line(path), leg.start.depth * unit.size, "obstacle"):
            yield from terrain.astride(position, _following(unit, start, path))
    elif any(abs(kit.angle_between(at.facing, start.facing)) > 90 for at, _ in _stretches(path)):
        swept = kit.sweep(leg.start.front, *leg.motions)
        followers = _following(unit, start, path).models[1:]
        if any(kit.overlaps(swept, model, position.contact) for model in followers):
            yield rules.SNAKING.breach("its leader would walk through his own file")


def _held_back(
    position: db.Position, move: kit.BlockMove, unit: db.Unit, path: Sequence[kit.Point]
) -> float:
    """What a file pays for bad ground that its leader has left, and that others are still in."""
    gone = sum(leg.travel for leg in move.legs)
    length = sum(math.dist(*each) for each in pairwise(_path_of(unit)))

    def slowed(trailing: float, *kinds: str) -> float:
        """For how much of the move there is such ground under the leader, or so far behind him."""
        area = [s for piece in position.terrain if piece.kind in kinds for s in piece.ground]
        total = counted = start = 0.0
        for pose, slide in _stretches(path) if area else ():
            stretch = slide.length(pose.at)
            for enters, leaves in kit.spans(move.unit.placed(pose), slide, area):
                low, high = start + enters * stretch - trailing, min(gone, start + leaves * stretch)
                total, counted = total + max(0.0, high - max(low, counted)), max(counted, high)
            start += stretch
        return total

    rates = ((1, terrain.DIFFICULT), (2, ("very-difficult",)))
    extra = sum(rate * (slowed(length, *kinds) - slowed(0, *kinds)) for rate, kinds in rates)
    tolls = ground.obstacle_toll(position, unit) - ground.obstacle_toll(position, move.unit)
    return extra + tolls if gone else 0.0


class _Lead(regiments.Move):
    """The leader's own move."""

    steps: Sequence[db.Form] = (kit.FORWARD, BEND)
    free = (BEND,)
    leg = kit.BlockManoeuvre.leg

    def terms(self, position: db.Position, unit: db.Unit) -> Iterator[kit.Term]:
        yield from super().terms(position, unit)
        yield kit.StepTerms(self.steps, sweeps="front")


class _LeadMarch(_Lead, regiments.March):
    """The leader's own march."""


class Snake(db.Manoeuvre):
    """It is no `BlockManoeuvre`, since the search would take the file to be rigid."""

    verb = "snake"
    summary = "In single file, follow the leader up to Move. Wheels cost nothing."
    phases = (turn.REMAINING,)
    steps = _Lead.steps
    relocates = True
    lead = _Lead()

    def fits(self, unit: db.Unit) -> bool:
        in_file = troops.PATH in unit.notes or (unit.ranked and unit.files == 1 < unit.size)
        return in_file and regiments.is_steered(unit)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from self.lead.bars(position, unit)
        line = kit.Shape.line(_path_of(unit))
        if not all(kit.within(model.pose.at, line, position.contact) for model in unit.models):
            yield rules.SNAKING.breach(f"{unit.name} is out of file, and must reform", fatal=True)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit = position.unit(order.unit)
        leader = troops.as_it_faces(unit.noted(path=())).changed(profile=unit.profile)
        leader = leader.noted(pace=unit.notes.get("pace"))
        table = position.cached(("leader alone", unit.name), lambda: position.with_units(leader))
        yield from (
            each for each in self.lead.judge(table, order) if not isinstance(each, db.Ghost)
        )
        move = self.lead.trace(table, order)
        path, faults = _path_of(unit), list[db.Breach]()
        for leg in move.legs:
            faults += _hindered(position, unit, leg, path)
            path.insert(0, leg.end.pose.at)
        end = _following(unit, move.end.pose, path)
        yield from faults[:1]
        yield db.Ghost(end if traits.FAST_CAVALRY in unit.traits else end.marked(*self.lead.marks))
        yield from ground.too_near(position, unit, end)
        yield from ground.through_walls(position, unit, end)
        if not end.ranked:
            yield rules.SNAKING.remark("the file ends bent, along its leader's path")
        if not troops.ignores_terrain(unit):
            if extra := round(_held_back(position, move, unit, path), 9):
                yield db.Cost("its tail", extra)
            rough = terrain.under(position, unit, *terrain.ROUGH) if self.lead.marks else ()
            yield from rules.MOVE_DISTANCE.keep_clear(unit, rough, what="marches")


class SnakeMarch(Snake):
    verb = "snake-march"
    summary = "In single file, march after the leader. Wheels cost nothing."
    lead = _LeadMarch()
