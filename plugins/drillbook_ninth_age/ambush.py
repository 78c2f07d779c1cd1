"""Units that are kept off the table, and arrive during the game."""

import math
from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import rules, states, troops
from drillbook_ninth_age.deployment import RESERVE
from drillbook_ninth_age.movement import spacing

AMBUSH = rules.RULES.published(
    "ambush",
    "A unit with Ambush may be kept off the table. From its second turn it arrives on a 3+ as the"
    " Movement Phase starts, and from its fifth without a roll. Three of its corners must be within"
    " 6 in of a point of the kind that its rule names, with no unit or impassable terrain between"
    " that point and any of it. It keeps the usual spacing, and has then had its move.",
    reading="The point is on the table's edge, unless its profile names a kind of terrain. A unit"
    " that is not set down rolls again next turn. A character ambushes with a unit by being listed"
    " in it.",
)

ARRIVING = "arriving"


def roll_for_arrivals(play: db.Play) -> None:
    position = play.position
    for unit in position.units if position.turn > 1 else ():
        waits = RESERVE in unit.marks and states.DESTROYED not in unit.marks
        if not (waits and unit.side == position.side and troops.all_have(unit, "ambush")):
            continue
        if position.turn >= 5 or play.roll(AMBUSH, 1, f"{unit.name} arrives on a 3+")[0] >= 3:
            play.update(unit.marked(ARRIVING))
            play.report(AMBUSH, f"{unit.name} arrives: set it down with ambush")


class Ambush(db.Manoeuvre):
    verb = "ambush"
    summary = "Set down a unit that has arrived, near a point: by default, on the nearest edge."
    phases = (states.MOVEMENT,)
    argument = db.Form("X Y [facing D] [from X Y]")
    from_off_table = True

    def fits(self, unit: db.Unit) -> bool:
        return troops.all_have(unit, "ambush")

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if ARRIVING not in unit.marks:
            yield AMBUSH.breach(f"{unit.name} has not arrived this turn", fatal=unit.on_table)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        assert order.argument is not None
        place, unit = order.argument, position.unit(order.unit)
        facing = place.angle if place.has("facing") else unit.pose.facing
        unit = unit.unmarked(RESERVE, ARRIVING, states.OFF_TABLE)
        yield db.Ghost(unit := unit.placed(kit.Pose(*place.points[0], facing % 360)))
        point = (
            place.points[1] if place.has("from") else _nearest_on_the_edge(position, unit.pose.at)
        )
        if kind := unit.profile.ambush:
            under = position.terrain_within(kit.Shape.circle(point), 0)
            if all(piece.kind != kind for piece in under):
                yield AMBUSH.breach(f"it must come from a point in {kind}: give it as from X Y")
        elif math.dist(point, _nearest_on_the_edge(position, point)) > position.contact:
            yield AMBUSH.breach("the point that it comes from is not on the table's edge")
        third = sorted(math.dist(point, corner) for corner in unit.corners)[2]
        yield from AMBUSH.at_most(third, 6, "the gap from the point to its third corner is")
        sides = zip(unit.corners, (*unit.corners[1:], unit.corners[0]), strict=True)
        between = [kit.Shape.polygon([point, *side]) for side in sides]
        for thing in spacing.Surroundings(position, unit, between).obstacles:
            if kit.overlaps(between, thing):
                yield AMBUSH.breach(f"{thing.name} is between it and the point", obstacle=thing)
        near = spacing.Surroundings(position, unit, unit).obstacles
        yield from rules.SPACING_END.keep_clear(
            unit, near, spacing.STANDING, what="it is", strictly=True
        )


def _nearest_on_the_edge(position: db.Position, point: kit.Point) -> kit.Point:
    width, depth = position.size
    x, y = min(max(point[0], 0.0), width), min(max(point[1], 0.0), depth)
    return min([(0.0, y), (width, y), (x, 0.0), (x, depth)], key=lambda at: math.dist(at, point))
