"""Pivots that are a whole move: after a combat, and on rallying."""

from collections.abc import Iterator, Sequence

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import rules, states
from drillbook_ninth_age.movement import spacing
from drillbook_ninth_age.movement.last_move import LastMove


def pivoted(unit: db.Unit, order: db.Order) -> db.Unit:
    degrees = sum(step.sign * step.angle for step in order.steps if step.form is kit.PIVOT)
    return unit.placed(unit.pose.turned(degrees))


def judge_lone_pivot(position: db.Position, unit: db.Unit, end: db.Unit) -> Iterator[db.Breach]:
    """What is wrong with a pivot that nothing follows."""
    yield from spacing.pivot_limit(unit, end)
    yield from spacing.Surroundings(position, unit, end).standing(end)


def set_free(play: db.Play, units: Sequence[db.Unit]) -> None:
    """Remember that these units have just parted from their enemies."""
    if units:
        freed = {*play.position.notes.get("freed", ()), *(unit.name for unit in units)}
        play.note(freed=tuple(sorted(freed)))


def note_the_freed(play: db.Play, order: db.Order, before: db.Position) -> None:
    """Forget a unit once it has acted, and remember who an order has parted from their enemies."""
    has_acted = order.verb not in (*states.RECORDS, "beaten")
    if has_acted and order.unit in before.notes.get("freed", ()):
        play.note(freed=tuple(name for name in play.position.notes["freed"] if name != order.unit))
    engaged = (play.unit(was.name) for was in before.units if states.ENGAGED in was.marks)
    set_free(play, [unit for unit in engaged if states.ENGAGED not in unit.marks])


def just_pivoted(position: db.Position, unit: db.Unit) -> bool:
    """Whether a post-combat pivot stops it charging in its side's present or coming turn."""
    sides = position.sides
    wait = (sides.index(unit.side) - sides.index(position.side)) % len(sides)
    return bool(kit.player_turn(position) + wait - unit.notes.get("pivoted", -2) <= 1)


def _may_pivot(position: db.Position, unit: db.Unit) -> bool:
    freed = unit.name in position.notes.get("freed", ()) and unit.on_table
    fights = states.ENGAGED in unit.marks or kit.Combat.opponents(position, unit)
    return freed and not fights and not states.is_fleeing(unit)


class PostCombatPivot(db.Manoeuvre):
    verb = "post-combat-pivot"
    summary = "Pivot as a combat ends, and give up charging in the next player turn."
    steps = (kit.PIVOT,)
    forbidden = {kit.FORWARD: rules.PIVOT, kit.WHEEL: rules.PIVOT}
    uses = None
    any_side = True

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if not _may_pivot(position, unit):
            yield rules.POST_COMBAT_PIVOT.breach(f"{unit.name} has not just won free of a combat")
        else:
            yield from states.too_late_after_combat(rules.POST_COMBAT_PIVOT, position, unit)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit = position.unit(order.unit)
        end = pivoted(unit, order)
        yield db.Ghost(end.noted(pivoted=kit.player_turn(position)), unchecked=True)
        yield from judge_lone_pivot(position, unit, end)
        yield rules.POST_COMBAT_PIVOT.remark(f"{unit.name} cannot charge in the next player turn")

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        LastMove(play.unit(order.unit)).record(play)
        play.update(*ruling.ghosts)
