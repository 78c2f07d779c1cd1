"""What a unit may do with its movement phase."""

import math
from collections.abc import Iterator

from drillbook import Allowance, Breach, Finding, Form, Ghost, Manoeuvre, Order, Position, Unit, kit
from drillbook_small_table import rules

PIVOT = Form("pivot left|right D", kit.PIVOT.moves, most=90)
FILES = Form("files COUNT", once=True)
LEFT, RIGHT, BEHIND = (Form(f"{way} COUNT", once=True) for way in ("left", "right", "behind"))


def half_move(unit: Unit) -> int:
    return math.ceil(round(float(unit.profile.move) / 2, 6))


def obstacle_breaches(
    position: Position, unit: Unit, end: Unit, ground: kit.Ground
) -> Iterator[Breach]:
    """What no stand may cover, whether it passes over the ground or is set down on it."""
    yield from kit.clear_path(position, unit, ground)
    contact = position.contact
    for enemy in position.enemies_within(ground, contact, of=unit):
        leaves = kit.within(unit, enemy, contact) and not kit.within(end, enemy, contact)
        if not leaves and not kit.overlaps(ground, enemy, contact):
            message = f"touches {enemy.name}, and this game has no charge"
            yield rules.OVERLAP.breach(message, kit.gap(ground, enemy), contact, enemy)
    if position.options.rough == "impassable":
        rough = position.terrain_within(ground, 0, "rough")
        yield from rules.ROUGH.keep_clear(ground, rough, what="goes", start=unit)


class Stand(Manoeuvre):
    verb = "stand"
    summary = "Stand still."

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        yield rules.STAND.remark(f"{order.unit} does not count as having moved")


class SweptManoeuvre(kit.BlockManoeuvre):
    """Every move sweeps the whole unit, and marks it."""

    marks = ("moved",)

    def cost(self, position: Position, leg: kit.Leg) -> float:
        if leg.form is PIVOT:
            return half_move(leg.start)
        if position.options.rough == "slow":
            return leg.travel * (1 + leg.share_in(position.terrain_within(leg.swept, 0, "rough")))
        return leg.travel

    def check(self, move: kit.BlockMove) -> Iterator[Finding]:
        yield from obstacle_breaches(move.position, move.unit, move.end, move.swept)


class Move(SweptManoeuvre):
    verb = "move"
    summary = "Forward up to Move. A pivot on the way costs half."
    steps = (kit.FORWARD, PIVOT)
    forbidden = dict.fromkeys(map(Form, ("sideways left|right N", "back N")), rules.HALF_MOVE)

    def allowance(self, position: Position, unit: Unit) -> Allowance:
        return rules.MOVE_DISTANCE.allows(unit.profile.move, "the move's")

    def check(self, move: kit.BlockMove) -> Iterator[Finding]:
        pivots = move.legs_of(PIVOT)
        most = move.position.options.pivots
        yield from rules.PIVOT.at_most(len(pivots), most, "makes", suffix=" pivots")
        for pivot in pivots:
            yield from rules.PIVOT.at_most(pivot.step.angle, 90, "pivots", suffix="°")
        yield from super().check(move)


class March(Move):
    verb = "march"
    summary = "Forward up to twice Move, with no enemy near. A pivot costs half of one Move."

    def allowance(self, position: Position, unit: Unit) -> Allowance:
        return rules.MOVE_DISTANCE.allows(2 * unit.profile.move, "the march's")

    def bars(self, position: Position, unit: Unit) -> Iterator[Breach]:
        near = position.options.march_block
        enemies = position.enemies_within(unit, near, of=unit)
        yield from rules.MARCH_BLOCK.keep_clear(unit, enemies, near, what="starts", strictly=True)


class Rotate(SweptManoeuvre):
    verb = "rotate"
    summary = "Spend the phase turning up to 180° on the spot."
    argument = Form("left|right D", kit.PIVOT.moves, most=180)

    def check(self, move: kit.BlockMove) -> Iterator[Finding]:
        yield from rules.ROTATE.at_most(move.legs[0].step.angle, 180, "rotates", suffix="°")
        yield from super().check(move)


class HalfMove(SweptManoeuvre):
    def allowance(self, position: Position, unit: Unit) -> Allowance:
        return rules.HALF_MOVE.allows(half_move(unit), "the half move's")


class Sideways(HalfMove):
    verb = "sideways"
    summary = "Sidestep up to half of Move."
    argument = Form(
        "left|right N", lambda u, step: kit.Slide.of(u.pose, 0, step.sign * step.length)
    )


class Back(HalfMove):
    verb = "back"
    summary = "Step back up to half of Move."
    argument = Form("N", lambda unit, step: kit.Slide.of(unit.pose, -step.length))


class Formation(Manoeuvre):
    verb = "formation"
    summary = "Spend the phase rearranging the stands round the command stand."
    steps = (FILES, LEFT, RIGHT, BEHIND)

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        unit = position.unit(order.unit)
        counts = {step.form: step.count for step in order.steps}
        left, right, behind = (counts.get(form, 0) for form in (LEFT, RIGHT, BEHIND))
        if FILES in counts:
            if len(counts) > 1:
                yield rules.FORMATION.breach("give files, or places, but not both", fatal=True)
                return
            if not 1 <= (files := counts[FILES]) <= unit.size:
                message = f"{unit.name} forms from 1 to {unit.size} files, not {files}"
                yield rules.FORMATION.breach(message, files, unit.size, fatal=True)
                return
            end = unit.arranged(files, keep="leader")
        else:
            apart = f"{left} to its left and {right} to its right differ by"
            yield from rules.FORMATION_CENTRED.at_most(abs(left - right), 1, apart, suffix="")
            if (placed := left + right + behind) != (others := unit.size - 1):
                message = (
                    f"the stands round the command stand must add up to {others}, not {placed}"
                )
                yield rules.FORMATION.breach(message, placed, others, fatal=True)
                return
            places = [(file, 0) for file in range(-left, right + 1) if file]
            places += [(0, rank) for rank in range(1, behind + 1)]
            places.insert([model.role for model in unit.models].index("leader"), (0, 0))
            end = unit.arranged(places, keep="leader")
        yield Ghost(end.marked("moved"))
        yield from obstacle_breaches(position, unit, end, end)
