"""Leaving the table, and coming back."""

from collections.abc import Iterator
from dataclasses import replace

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import formation, rules, troops, turn
from drillbook_warhammer_6.movement import ground, regiments, skirmishers


def _edges(position: db.Position) -> list[tuple[kit.Pose, float]]:
    """The middle of each edge, looking in, and its length."""
    width, depth = position.size
    return [
        (kit.Pose(width / 2, 0, 0), width),
        (kit.Pose(0, depth / 2, 90), depth),
        (kit.Pose(width / 2, depth, 180), width),
        (kit.Pose(width, depth / 2, 270), depth),
    ]


def _inside(edge: kit.Pose, unit: db.Unit) -> float:
    """How far a unit is inside an edge. Negative if some of it is outside."""
    shapes = unit.unmarked(turn.OFF_TABLE).ground
    return min(edge.local(point)[1] - shape.radius for shape in shapes for point in shape.points)


def _edge_of(position: db.Position, unit: db.Unit) -> tuple[kit.Pose, float]:
    """The edge by which a unit left: the nearest, and of two the one that it faces."""
    return min(
        _edges(position),
        key=lambda edge: (
            round(_inside(edge[0], unit), 4),
            -abs(kit.angle_between(edge[0].facing, unit.pose.facing)),
        ),
    )


def left_the_table(unit: db.Unit) -> db.Unit:
    """A unit that has reached the edge. Where it stood is how its place is remembered."""
    return formation.in_ranks(unit).unmarked(turn.ENGAGED).marked(turn.OFF_TABLE)


def _front_at(unit: db.Unit, pose: kit.Pose) -> db.Unit:
    """A unit with the middle of its front at a pose."""
    right, ahead = unit.pose.local(unit.corners[0])
    return unit.placed(pose.shifted(-right - unit.width / 2, -ahead))


def entrance(position: db.Position, unit: db.Unit) -> tuple[db.Unit, float] | None:
    """A unit waiting outside the edge, and how far aside it had to go. None if it has no room."""
    edge, length = _edge_of(position, unit)
    unit, most = unit.unmarked(turn.OFF_TABLE), (length - unit.width) / 2
    wanted = sum(edge.local(corner)[0] for corner in unit.corners[:2]) / 2
    wanted = max(-most, min(most, wanted))
    start = _front_at(unit, edge.shifted(-most, unit.depth))
    along = kit.Slide.of(edge, right=2 * most)
    lane, gap = kit.sweep(start, along), ground.enemy_gap(position, unit)
    if any(kit.on_the_table(position, lane)):
        return None
    things: list[db.Piece] = [
        *position.units_within(lane, 1, but=unit),
        *position.terrain_within(lane, 0, "impassable"),
        *ground.closed_terrain(position, unit, lane),
    ]
    taken = [span for thing in things for span in kit.spans(start, along, thing, gap(thing))]
    offsets = [wanted, *((2 * share - 1) * most for span in taken for share in span)]
    for offset in sorted(offsets, key=lambda each: abs(each - wanted)):
        there = _front_at(unit, edge.shifted(offset, unit.depth))
        if not any(kit.overlaps([s.grown(gap(t)) for s in there.ground], t, 1e-5) for t in things):
            return _front_at(unit, edge.shifted(offset)), abs(offset - wanted)
    return None


def brought_on(position: db.Position, start: db.Unit, end: db.Unit) -> db.Unit:
    """A unit that began outside the edge, set forward if any of it still is."""
    edge = next(edge for edge, _ in _edges(position) if edge.facing == start.pose.facing)
    short = -_inside(edge, end)
    return end.placed(kit.Slide.of(edge, short).pose(end.pose)) if short > kit.EPSILON else end


def no_way_back(position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
    if turn.JOINED in unit.marks:
        yield rules.CHARACTERS.breach(f"{unit.name} is with a unit, and moves with it", fatal=True)
    elif entrance(position, unit) is None:
        message = f"there is no room for {unit.name} anywhere on that edge"
        yield rules.RETURN_PLACE_TAKEN.breach(message, fatal=True)


def coming_on(position: db.Position, start: db.Unit, aside: float) -> Iterator[db.Finding]:
    yield rules.RETURN_FROM_EDGE.remark(f"{start.name} comes back, starting from the table's edge")
    if aside > kit.EPSILON:
        message = f"its place is taken, so it comes on {position.show(aside)} to one side"
        yield rules.RETURN_PLACE_TAKEN.remark(message)


class Return(db.Manoeuvre):
    """An ordinary move or march, made from just outside the edge."""

    summary = "Come back on to the table, starting with the front at the edge."
    phases = (turn.REMAINING,)
    steps_optional = True
    from_off_table = True

    def __init__(self, *moves: regiments.Move | skirmishers.Skirmish) -> None:
        self.moves, self.verb = moves, moves[0].verb
        self.steps = tuple(dict.fromkeys(form for move in moves for form in move.steps))

    def fits(self, unit: db.Unit) -> bool:
        returns = not (unit.on_table or troops.random_dice(unit))
        return returns and any(move.suits(unit) for move in self.moves)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from (refused := list(no_way_back(position, unit)))
        yield from turn.cannot_move(unit)
        if self.verb == "march" and not refused:
            start = self._outside(position, unit.name)[1]
            yield from regiments.why_no_march(
                position, start, start.front, rules.RETURN_MARCH_BLOCK
            )

    def complete(self, position: db.Position, order: db.Order) -> str | None:
        move, start, _ = self._outside(position, order.unit)
        there = position.with_units(start)
        if order.steps:
            return move.complete(there, order)
        if not isinstance(move, regiments.Move):
            return None
        limit = move.allowance(there, start).limit
        (slide,) = ground.affordable(there, start, [kit.Slide.of(start.pose, start.depth)], limit)
        length = max(0.0, slide.length(start.pose.at) - 1e-8)
        return order.with_steps([f"forward {kit.written(length, 7)}"])

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        move, start, aside = self._outside(position, order.unit)
        there, end = position.with_units(start), start
        yield from regiments.steps_not_in(move, order)
        yield from coming_on(position, start, aside)
        for finding in move.judge(there, order):
            if isinstance(finding, db.Ghost):
                end = finding.unit
            elif not (isinstance(finding, db.Breach) and finding.rule is kit.TABLE_EDGE):
                yield finding
        yield db.Ghost(on := brought_on(position, start, end))
        if on is not end:
            yield rules.RETURN_FUDGE.remark("some of it would be left off, so it is placed on")
            yield from ground.too_near(there, start, on)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        play.update(*ruling.ghosts)
        turn.log_remarks(play, ruling)

    def _outside(
        self, position: db.Position, name: str
    ) -> tuple[regiments.Move | skirmishers.Skirmish, db.Unit, float]:
        unit = position.unit(name)
        found = position.cached(("entrance", name), lambda: entrance(position, unit))
        assert found is not None
        return next(move for move in self.moves if move.suits(unit)), *found


class Pursue(db.Manoeuvre):
    verb = "pursue"
    summary = "Record a pursuit, after combat, that took the unit off the edge ahead of it."
    uses = None
    any_side = True

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from turn.cannot_move(unit)
        an_inch_on = unit.placed(unit.pose.shifted(ahead=1))
        ahead = min(
            _inside(edge, unit) / closing
            for edge, _ in _edges(position)
            if (closing := _inside(edge, unit) - _inside(edge, an_inch_on)) > kit.EPSILON
        )
        what = f"{unit.name} cannot pursue off the table"
        faults = list(
            rules.PURSUIT.at_most(ahead, 6 * troops.flight_dice(unit), f"{what}: the edge is")
        )
        if not faults and not (run := self._run(position, unit)).edge:
            why = f"{run.met.name} is in the way" if run.met else "it only just gets there"
            faults = [rules.PURSUIT.breach(f"{what}: {why}")]
        yield from (replace(each, fatal=True) for each in faults)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        run = self._run(position, position.unit(order.unit))
        yield run.trail
        yield db.Ghost(left_the_table(run.end))
        yield rules.PURSUIT.remark(f"{order.unit} leaves the table, to return in its next turn")

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        play.update(*ruling.ghosts)
        play.use(play.unit(order.unit))

    def _run(self, position: db.Position, unit: db.Unit) -> kit.Run:
        return kit.go_until_stopped(
            position, unit, [kit.Slide.of(unit.pose, 6 * troops.flight_dice(unit))]
        )
