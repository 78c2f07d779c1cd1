"""Units that are kept off the table, and arrive during the game."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import deployment, leadership, rules, states, troops
from drillbook_ninth_age.characters import formation
from drillbook_ninth_age.movement import reform, spacing

AMBUSH = rules.RULES.published(
    "ambush",
    "A unit with Ambush may be kept off the table. From its second turn it arrives on a 3+ as the"
    " Movement Phase starts, and from its fifth without a roll. Three of its corners must be within"
    " 6 in of a point of the kind that its rule names, with no unit or impassable terrain between"
    " that point and any of it. It keeps the usual spacing, and has then had its move. It does not"
    " score if it comes in turn 6, and is lost if it never does. Before each roll, a character"
    " with the same kind of point may choose a unit to come with, on its die.",
    reading="The point is on the table's edge, unless its profile names a kind of terrain. A unit"
    " must come on if the referee finds it a place in any formation, trying points an inch apart"
    " and standing it square to the table. Otherwise it may wait, and rolls again next turn.",
)

ARRIVING = "arriving"
_RANGE = 6

_ESCORTS = "ambush escorts"
"""The turn's note of the unit that each character in ambush has chosen."""


def _waits(unit: db.Unit) -> bool:
    in_reserve = deployment.RESERVE in unit.marks and states.DESTROYED not in unit.marks
    return in_reserve and troops.all_have(unit, "ambush")


def roll_for_arrivals(play: db.Play) -> None:
    position, escorts = play.position, play.position.notes.get(_ESCORTS, {})
    for unit in position.units if position.turn > 1 else ():
        if not _waits(unit) or unit.side != position.side or unit.name in escorts:
            continue
        if position.turn >= 5 or play.roll(AMBUSH, 1, f"{unit.name} arrives on a 3+")[0] >= 3:
            play.update(_with_its_characters(position, unit).marked(ARRIVING))
            for name in (name for name, host in escorts.items() if host == unit.name):
                play.update(formation.waiting_inside(play.unit(name), unit))
            play.report(AMBUSH, f"{unit.name} arrives: set it down with ambush")


def _with_its_characters(position: db.Position, unit: db.Unit) -> db.Unit:
    for name, host in position.notes.get(_ESCORTS, {}).items():
        if host == unit.name:
            unit = formation.joined(unit, position.unit(name), unit.files // 2)
    return unit


class AmbushWith(db.Manoeuvre):
    verb = "ambush-with"
    summary = "Choose the unit in ambush with which a character comes, if it arrives this turn."
    phases = (states.CHARGE, states.CHARGE_MOVES)
    argument = db.Form("UNIT")
    uses = None
    from_off_table = True

    def fits(self, unit: db.Unit) -> bool:
        return troops.is_lone_character(unit) and "ambush" in unit.traits

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        escorts = position.notes.get(_ESCORTS, {})
        if not _waits(unit) or unit.name in (*escorts, *escorts.values()):
            yield AMBUSH.breach(f"{unit.name} is not alone in ambush", fatal=True)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        lone, host = position.unit(order.unit), position.unit(order.target)
        taken = (lone.name, *position.notes.get(_ESCORTS, ()))
        if not _waits(host) or host.side != lone.side or host.name in taken:
            yield AMBUSH.breach(f"{host.name} is not a friendly unit in ambush", fatal=True)
            return
        if host.profile.ambush != lone.profile.ambush:
            yield AMBUSH.breach(f"{host.name} comes from another kind of point")
        yield from formation.objections(lone, _with_its_characters(position, host))
        yield AMBUSH.remark(f"{lone.name} will share the die of {host.name}")

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        play.note(**{_ESCORTS: play.position.notes.get(_ESCORTS, {}) | {order.unit: order.target}})


class Ambush(kit.ChargeStep):
    verb = "ambush"
    summary = "Set down a unit that has arrived, near a point: by default, on the nearest edge."
    argument = db.Form("[X Y [facing D] [from X Y]]")
    steps = (reform.FILES,)
    steps_optional = True
    from_off_table = True

    def fits(self, unit: db.Unit) -> bool:
        return troops.all_have(unit, "ambush")

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if ARRIVING not in unit.marks:
            yield AMBUSH.breach(f"{unit.name} has not arrived this turn", fatal=unit.on_table)

    def complete(self, position: db.Position, order: db.Order) -> str | None:
        if order.argument:
            return None
        unit = deployment.formed(position.unit(order.unit), order)
        others = sorted(range(1, unit.size + 1), key=lambda files: abs(files - unit.files))
        orders = (
            f"{kit.written(unit.name)} ambush {at}: files {files}"
            for files in ([unit.files] if order.steps else others)
            for at in _places(position, unit.arranged(files))
        )
        return next((each for each in orders if position.trial(each).legal), None)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        if not (place := order.argument):
            yield AMBUSH.breach("the referee finds no place: give one as X Y", fatal=True)
            return
        unit = deployment.formed(position.unit(order.unit), order)
        facing = place.angle if place.has("facing") else unit.pose.facing
        unit = unit.unmarked(deployment.RESERVE, ARRIVING, states.OFF_TABLE)
        unit = unit.marked(*[states.NOT_SCORING] * (position.turn >= 6))
        unit = unit.marked(*[states.NO_SHOOTING] * troops.all_have(unit, "emplacement"))
        yield db.Ghost(unit := unit.placed(kit.Pose(*place.points[0], facing % 360)))
        point = place.points[1] if place.has("from") else _on_the_edge(position, unit.pose.at)
        yield from _wrong_kind_of_point(position, unit, point)
        third = _third_nearest(point, unit.corners)
        yield from AMBUSH.at_most(third, _RANGE, "the gap from the point to its third corner is")
        sides = zip(unit.corners, (*unit.corners[1:], unit.corners[0]), strict=True)
        between = [kit.Shape.polygon([point, *side]) for side in sides]
        for thing in spacing.Surroundings(position, unit, between).obstacles:
            if kit.overlaps(between, thing):
                yield AMBUSH.breach(f"{thing.name} is between it and the point", obstacle=thing)
        yield from deployment.out_of_place(position, unit, AMBUSH)

    def due(self, position: db.Position) -> db.Decision | None:
        for unit in position.units if position.phase in self.phases else ():
            if ARRIVING in unit.marks and unit.side == position.side and _waits(unit):
                order = f"{kit.written(unit.name)} {self.verb}"
                if position.trial(order).legal:
                    prompt = f"{unit.name} arrives from ambush, and must be set down."
                    return db.Decision(unit.name, prompt, [order], (self.verb,), rule=self.rule)
        return None

    def end_phase(self, play: db.Play) -> None:
        position = play.position
        if position.phase in self.phases and position.turn == position.mission.turns:
            for unit in (u for u in position.units if u.side == position.side and _waits(u)):
                play.update(unit.marked(states.DESTROYED))
                play.report(self.rule, f"{unit.name} never arrived, and is lost")


def _wrong_kind_of_point(
    position: db.Position, unit: db.Unit, point: kit.Point
) -> Iterator[db.Breach]:
    if kind := unit.profile.ambush:
        pieces = (piece for piece in position.terrain if piece.kind == kind)
        gaps = [kit.gap(kit.Shape.circle(point), piece) for piece in pieces]
    else:
        gaps = [math.dist(point, _on_the_edge(position, point))]
    if not gaps:
        yield AMBUSH.breach(f"there is no {kind} for it to come from")
    elif (gap := min(gaps)) > position.contact:
        where = f"any {kind}: give one in it as from X Y" if kind else "the table's edge"
        yield AMBUSH.breach(f"its point is {position.show(gap)} from {where}", gap, 0.0)


def _on_the_edge(position: db.Position, point: kit.Point) -> kit.Point:
    """The nearest point that is."""
    width, depth = position.size
    x, y = min(max(point[0], 0.0), width), min(max(point[1], 0.0), depth)
    return min([(0.0, y), (width, y), (x, 0.0), (x, depth)], key=lambda at: math.dist(at, point))


def _places(position: db.Position, unit: db.Unit) -> Iterator[str]:
    """Places with its back to a point, then with its flank, and then in terrain on top of one."""
    kind = unit.profile.ambush
    if math.hypot(unit.width, unit.depth) > 2 * _RANGE or any(leadership.too_deep(AMBUSH, unit)):
        return
    stances = []
    for turn, across, deep in ((0, unit.width, unit.depth), (90, unit.depth, unit.width)):
        # A wide unit stands to one side, with one near corner as far off as it may be.
        aside = max(0.0, min(across / 2, _RANGE - 0.01 - across / 2))
        ahead = deep / 2 + 0.01 + spacing.STANDING * (kind == "impassable")
        stances += [(right, ahead, turn) for right in dict.fromkeys((0.0, aside, -aside))]
    for right, ahead, turn in (*stances, *[(0.0, 0.0, 0)] * (kind not in (None, "impassable"))):
        corners = unit.placed(kit.Pose(right, ahead, turn)).corners
        for point in _points(position, kind) if _third_nearest((0, 0), corners) <= _RANGE else ():
            at, facing = point.point(right, ahead), point.turned(turn).facing
            yield f"{kit.written(at)} facing {kit.written(facing)} from {kit.written(point.at)}"


def _points(position: db.Position, kind: str | None) -> list[kit.Pose]:
    """Each inch of the table's edges or of some terrain's, with each way that it may look out."""
    width, depth = position.size
    if kind:
        shapes = (s for piece in position.terrain if piece.kind == kind for s in piece.ground)
        spots = [
            (ax + (bx - ax) * n / count, ay + (by - ay) * n / count)
            for shape in shapes
            for (ax, ay), (bx, by) in pairwise((*shape.points, shape.points[0]))
            for count in [math.ceil(math.hypot(bx - ax, by - ay)) or 1]
            for n in range(count)
        ]
        points = [kit.Pose(*at, way) for at in spots for way in (0, 90, 180, 270)]
    else:
        points = [kit.Pose(x, y, 180 * bool(y)) for y in (0, depth) for x in range(int(width))]
        points += [kit.Pose(x, y, 270 if x else 90) for x in (0, width) for y in range(int(depth))]
    return sorted(points, key=lambda each: math.dist(each.at, (width / 2, depth / 2)))


def _third_nearest(point: kit.Point, corners: Iterable[kit.Point]) -> float:
    return sorted(math.dist(point, corner) for corner in corners)[2]
