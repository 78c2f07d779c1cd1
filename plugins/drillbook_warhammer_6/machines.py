"""A war machine's crew: leaving it, and coming back."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import formation, troops, turn
from drillbook_warhammer_6 import special_rules as rules
from drillbook_warhammer_6.movement import ground

_CREW_BASE = kit.Base(20 / 25.4, 20 / 25.4)


def crew_of(position: db.Position, machine: db.Unit) -> db.Unit:
    """A machine's crew and characters as a unit, standing where the machine does."""
    taken = {
        each.name.casefold() for each in position.units if each.notes.get("manning") != machine.name
    }
    name = f"{machine.name}-crew"
    while name.casefold() in taken:
        name += "-crew"
    profile = machine.profile.model_copy(update={"type": "ranked", "range": None})
    small = {"base": _CREW_BASE, "body": _CREW_BASE}
    one = machine.models[0].changed(role="", profile=profile, **small)
    hands = [one.changed(name=f"crew-{n + 1}") for n in range(max(1, machine.profile.crew))]
    everyone = [*hands, *(model.changed(**small) for model in troops.characters(machine))]
    crew = kit.alone(hands[0], machine).with_models(*everyone).arranged(len(everyone))
    crew = crew.changed(name=name, started=len(everyone), traits=machine.traits)
    return formation.put_in_order(crew.placed(machine.pose).noted(crew=True))


def _with_crew(machine: db.Unit, crew: int) -> db.Unit:
    """A machine with so many crew, and slower in proportion if that is fewer than at first."""
    full = machine.notes.get("full crew", machine.profile.crew)
    profile = machine.profile.model_copy(update={"crew": crew})
    own = (m.changed(profile=profile) for m in machine.models if m.role != troops.CHARACTER)
    return machine.with_models(*own).changed(profile=profile).noted(**{"full crew": full})


def abandon(play: db.Play, machine: db.Unit) -> db.Unit:
    """Part a machine from its crew, who are returned and must be made to flee at once."""
    crew, left = crew_of(play.position, machine), machine
    for model in troops.characters(machine):
        left = left.without(model.name) if left.size > 1 else left
    guests = [each for each in play.position.units if each.notes.get("host") == machine.name]
    left = formation.put_in_order(left).marked(troops.ABANDONED).unmarked(turn.ENGAGED)
    play.update(left, crew, *(each.noted(host=crew.name) for each in guests))
    play.report(rules.WAR_MACHINE_FLEES, f"{machine.name} is abandoned by its crew")
    return crew


class LoseCrew(db.Manoeuvre):
    verb = "lose-crew"
    summary = "Record the deaths of some of a war machine's crew. It is the slower for them."
    argument = db.Form("COUNT")
    uses = None
    any_side = rare = True

    def fits(self, unit: db.Unit) -> bool:
        return unit.profile.type == "war-machine" and troops.is_manned(unit)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        assert order.argument is not None
        rule, unit, lost = rules.MACHINE_CREW, position.unit(order.unit), order.argument.count
        yield from rule.at_most(lost, unit.profile.crew, "loses", suffix=" crew")
        if lost < unit.profile.crew or troops.characters(unit):
            yield db.Ghost(end := _with_crew(unit, max(1, unit.profile.crew - lost)))
            yield rule.remark(f"{unit.name} now moves {position.show(troops.move(end))}")
        else:
            yield db.Ghost(unit.marked(troops.ABANDONED))

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        """Those who kill the last of a crew in combat have wiped their enemy out."""
        if ruling.ghosts[0].marks >= {troops.ABANDONED, turn.ENGAGED}:
            play.order(f"{kit.written(order.unit)} lose 1")
        else:
            play.update(*ruling.ghosts)


class Man(db.Manoeuvre):
    verb = "man"
    summary = "Walk a crew straight to an abandoned machine, up to twice their Move."
    phases = (turn.REMAINING,)
    argument = db.Form("UNIT")

    def fits(self, unit: db.Unit) -> bool:
        return troops.is_crew(unit)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from turn.cannot_move(unit)
        for model in troops.characters(unit):
            yield rules.MACHINE_CREW.breach(f"detach {model.name} first", fatal=True)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        rule = rules.MACHINE_CREW
        crew, machine = position.unit(order.unit), position.unit(order.target)
        if troops.is_manned(machine) or not machine.on_table or machine.side != crew.side:
            yield rule.breach(f"{machine.name} is not an abandoned machine of theirs", fatal=True)
            return
        slide = ground.straight_to(crew, machine)
        yield from ground.judge_walk(position, crew, slide, machine, "walk")
        yield rule.allows(2 * troops.move(crew), "the crew's")
        manned = _with_crew(machine, crew.size).unmarked(troops.ABANDONED)
        yield db.Ghost(manned.marked(turn.NO_SHOOTING))
        yield db.Ghost(crew.marked(turn.JOINED, turn.OFF_TABLE).noted(manning=machine.name))

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        play.update(*ruling.ghosts)
        play.use(play.unit(order.target))
        play.report(rules.MACHINE_CREW, f"{order.unit} mans {order.target}")
