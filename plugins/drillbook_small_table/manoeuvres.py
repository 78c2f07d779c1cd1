"""What a unit may do with its movement phase."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from drillbook import Allowance, Breach, Finding, Form, Ghost, Manoeuvre, Order, Position, Unit, kit
from drillbook_small_table import rules

PIVOT = Form("pivot left|right D", kit.PIVOT.moves, most=90)
FILES = Form("files COUNT", once=True)
LEFT, RIGHT, BEHIND = (Form(f"{way} COUNT", once=True) for way in ("left", "right", "behind"))


def half_move(unit: Unit) -> int:
    return math.ceil(round(float(unit.profile.move) / 2, 6))


NO_CHARGE = "touches {}, and this game has no charge"


def obstacles(position: Position, unit: Unit) -> Iterator[kit.Term]:
    """What no stand may cover, besides units and impassable terrain. It may move out of contact."""
    contact = position.contact
    engaged = position.enemies_within(unit, contact, of=unit)
    touch = kit.KeepClear(rules.OVERLAP, "enemies", contact, strictly=True, what=NO_CHARGE)
    yield replace(touch, only=lambda enemy: enemy not in engaged)
    if engaged:
        yield replace(touch, only=lambda enemy: enemy in engaged, when="ending", excused=False)
    if position.options.rough == "impassable":
        yield kit.KeepClear(rules.ROUGH, "rough")


class Stand(Manoeuvre):
    verb = "stand"
    summary = "Stand still."

    def judge(self, position: Position, order: Order) -> Iterator[Finding]:
        yield rules.STAND.remark(f"{order.unit} does not count as having moved")


class SweptManoeuvre(kit.BlockManoeuvre):
    """Every move sweeps the whole unit."""

    marks: Sequence[str] = ("moved",)

    def terms(self, position: Position, unit: Unit) -> Iterator[kit.Term]:
        yield kit.StepTerms(self.argument or kit.FORWARD, cost="travel")
        yield from obstacles(position, unit)
        if position.options.rough == "slow":
            yield kit.TerrainCost("rough", times=2)


class Move(SweptManoeuvre):
    verb = "move"
    summary = "Forward up to Move. A pivot on the way costs half."
    steps = (kit.FORWARD, PIVOT)
    forbidden = dict.fromkeys(map(Form, ("sideways left|right N", "back N")), rules.HALF_MOVE)

    def allowance(self, position: Position, unit: Unit) -> Allowance:
        return rules.MOVE_DISTANCE.allows(unit.profile.move, "the move's")

    def terms(self, position: Position, unit: Unit) -> Iterator[kit.Term]:
        yield from super().terms(position, unit)
        yield kit.StepTerms(PIVOT, cost=half_move(unit))
        yield kit.StepLimit(rules.PIVOT, PIVOT, times=position.options.pivots, degrees=90)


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
    argument: Form = Form("left|right D", kit.PIVOT.moves, most=180)
    marks: Sequence[str] = ()

    def terms(self, position: Position, unit: Unit) -> Iterator[kit.Term]:
        yield from super().terms(position, unit)
        yield kit.StepLimit(rules.ROTATE, self.argument, degrees=180)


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
        yield Ghost(end)
        yield from kit.clear_path(position, unit, end, obstacles(position, unit))
