"""Flying, for a single model or a unit of them."""

from collections.abc import Iterator, Sequence

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import rules as core_rules
from drillbook_warhammer_6 import special_rules as rules
from drillbook_warhammer_6 import terrain, traits, troops, turn
from drillbook_warhammer_6.movement import regiments, skirmishers


def _straight_there(unit: db.Unit, step: db.Step) -> kit.Slide:
    ((x, y),) = step.points
    return kit.Slide(x - unit.anchor.x, y - unit.anchor.y)


def _face(unit: db.Unit, step: db.Step) -> kit.Turn:
    return kit.Turn(unit.pose.at, kit.angle_between(unit.pose.facing, step.angle))


TO = db.Form("to X Y", _straight_there, once=True)
FACING = db.Form("facing D", _face, most=360, once=True)
ALL_TO = db.Form("to X Y [facing D]", once=True)

_OVER_ANYTHING = (
    kit.PassThrough(("units", "impassable", *terrain.DIFFICULT)),
    kit.KeepClear(core_rules.ONE_INCH, "enemies", by=1, when="ending", only=troops.is_manned),
    kit.KeepClear(rules.FLY, terrain.DIFFICULT, when="ending", only=terrain.is_wood, what="lands"),
)


def _grounded(position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
    yield from turn.cannot_move(unit)
    for wood in terrain.woods_at(position, unit):
        yield rules.FLY.breach(f"{unit.name} cannot take off in {wood.name}", obstacle=wood)


class Fly(kit.BlockManoeuvre):
    verb = "fly"
    summary = "Up to 20 in over anything, in place of a move on the ground."
    phases = (turn.REMAINING,)
    steps = (TO, FACING)

    def fits(self, unit: db.Unit) -> bool:
        return traits.FLY in unit.traits and unit.ranked and regiments.is_steered(unit)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        return _grounded(position, unit)

    def allowance(self, position: db.Position, unit: db.Unit) -> db.Allowance:
        return rules.FLY.allows(troops.flight(unit), "the flight's")

    def terms(self, position: db.Position, unit: db.Unit) -> Iterator[kit.Term]:
        yield kit.StepTerms(TO, cost="travel", sweeps="nothing")
        yield kit.StepTerms(FACING, cost=0, sweeps="nothing")
        yield from _OVER_ANYTHING


class FlockFly(skirmishers.Skirmish):
    verb = "fly"
    summary = "Each model up to 20 in over anything. `to X Y` takes them all, the leader to there."
    steps: Sequence[db.Form] = (ALL_TO,)
    terms_are_complete = skirmishers.Skirmish.terms_are_complete
    remarks = kit.LooseManoeuvre.remarks

    def suits(self, unit: db.Unit) -> bool:
        return traits.FLY in unit.traits and not unit.ranked

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        return _grounded(position, unit)

    def terms(
        self, position: db.Position, unit: db.Unit, model: db.Model, speed: str
    ) -> Iterator[kit.Term]:
        yield kit.Speed(rules.FLY.allows(troops.flight(unit), "the flight's"))
        yield skirmishers.SPACING
        yield from _OVER_ANYTHING

    def all_go(self, unit: db.Unit, step: db.Step) -> kit.Slide:
        return _straight_there(unit, step)
