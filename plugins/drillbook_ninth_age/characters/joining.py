"""Orders by which a character joins a unit, or steps out of hiding in one."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import leadership, states, terrain, troops
from drillbook_ninth_age.characters import formation, rules
from drillbook_ninth_age.movement import any_move, spacing
from drillbook_ninth_age.movement.advance_and_march import Advance
from drillbook_ninth_age.rules import MATCHING_BASE, SNAKE_WHEEL, SPACING_END

HOST = "UNIT [file COUNT] [rank COUNT] [deeper]"
_A_MOVE = {"reform": "a reform", "advance": "an advance", "march": "a march"}
WAITED = "wait"
"""What a unit has used, if its move was spent only by being joined."""

FORMED = "forming"
"""What a unit has used, if it has been joined this turn."""


def _not_a_host(lone: db.Unit, host: db.Unit) -> Iterator[db.Breach]:
    if not (host.on_table and host.side == lone.side and host.name != lone.name):
        yield rules.JOIN.breach(f"{host.name} is not a friendly unit on the table", fatal=True)


def misplaced(unit: db.Unit) -> Iterator[db.Breach]:
    for model in troops.characters(unit):
        if formation.stepped_forward(unit, model):
            yield rules.FRONT_RANK.breach(f"{model.name} must stand as far forward as he can")


def where(unit: db.Unit, model: db.Model) -> db.Remark:
    file, rank = kit.place_in(unit, model.name)
    if troops.is_on_a_flank(unit, model):
        flank = "left" if file < 0 else "right"
        return rules.MISMATCHING_BASE.remark(f"{model.name} stands against the {flank} flank")
    return MATCHING_BASE.remark(f"{model.name} stands in file {file + 1}, rank {rank + 1}")


class _Way(NamedTuple):
    """A move by which a character might reach his place, and the `unit` with him there."""

    unit: db.Unit
    verb: str
    ruling: db.Ruling
    breaches: list[db.Breach]


def _how_far_off(way: _Way) -> tuple[bool, int, int]:
    """A refusal is best told by the longest move that could at least head for his place."""
    faces_away = any(each.rule.id == SNAKE_WHEEL.id for each in way.breaches)
    return faces_away, ("march", "advance", "reform").index(way.verb), len(way.breaches)


class Join(db.Manoeuvre):
    verb = "join"
    summary = "Move a character into a friendly unit. Steps are needed only to get round things."
    phases = (states.MOVEMENT,)
    argument = db.Form(HOST)
    steps = (kit.FORWARD, kit.WHEEL, kit.PIVOT)
    steps_optional = True

    def fits(self, unit: db.Unit) -> bool:
        return troops.is_lone_character(unit) and not troops.random_dice(unit)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        return states.cannot_move(unit)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        lone, host = position.unit(order.unit), position.unit(order.target)
        faults = list(_not_a_host(lone, host)) or list(formation.objections(lone, host))
        yield from faults
        if any(fault.fatal for fault in faults):
            return
        if states.ENGAGED in host.marks or states.is_fleeing(host):
            yield rules.JOIN.breach(f"{host.name} is engaged or Shaken, and cannot be joined")
        way = self._best_way(position, order)
        yield from way.ruling.costs
        yield from way.breaches
        yield rules.JOIN.remark(f"{lone.name} gets there by {_A_MOVE[way.verb]}")
        yield where(way.unit, way.unit.model(lone.name))
        yield db.Ghost(way.unit)
        yield db.Ghost(formation.waiting_inside(lone, host))
        yield from terrain.warnings(lone, self._hazards(position, lone, way))

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        lone, host = play.unit(order.unit), play.unit(order.target)
        hazards = self._hazards(play.position, lone, self._best_way(play.position, order))
        if not play.position.has_used(host):
            play.use(host, WAITED)
        play.use(host)
        play.use(host, FORMED)
        play.update(*ruling.ghosts)
        play.report(rules.JOIN, f"{lone.name} joins {host.name}")
        terrain.roll_dangerous_terrain(play, lone, hazards)

    def _best_way(self, position: db.Position, order: db.Order) -> _Way:
        """The first legal one, or else the one with least wrong."""

        def search() -> _Way:
            tried = []
            for way in self._ways(position, order):
                if not way.breaches:
                    return way
                tried.append(way)
            return min(tried, key=_how_far_off)

        return position.cached(("join", str(order)), search)

    def _ways(self, position: db.Position, order: db.Order) -> Iterator[_Way]:
        """Each kind of move to each place, a march last and the nearest place first."""
        assert order.argument is not None
        lone, host = position.unit(order.unit), position.unit(order.target)
        files, rank = order.argument.after("file"), [*order.argument.after("rank"), 1][0]
        without = position.with_units(lone.marked(states.OFF_TABLE))
        clear = position.with_units(host.marked(states.OFF_TABLE))
        for verb in ("advance", "march") if order.steps else ("reform", "advance", "march"):
            him = lone.marked(*any_move.manoeuvre(position, lone, verb).marks)
            units = [
                formation.joined(host, him, n - 1, rank - 1)
                for n in files or range(1, host.files + 2)
            ]
            if deepens := order.argument.has("deeper") and host.ranks == 1:
                units = [unit.arranged(host.files, keep="front") for unit in units]
            units.sort(key=lambda unit: round(kit.gap(unit.model(lone.name), lone), 6))
            for unit in units:
                if not (steps := _steps_to(lone, unit.model(lone.name).pose, verb, order)):
                    continue
                ruling = clear.trial(f"{kit.written(lone.name)} {verb}: {', '.join(steps)}")
                breaches = [each for each in ruling.breaches if each.rule.id != SPACING_END.id]
                breaches += any_move.barred(clear, lone, verb, order)
                breaches += misplaced(unit)
                breaches += leadership.too_deep(rules.JOIN, unit) if deepens else ()
                breaches += spacing.Surroundings(without, host, unit).standing(unit)
                yield _Way(unit, verb, ruling, breaches)

    def _hazards(self, position: db.Position, lone: db.Unit, way: _Way) -> list[terrain.Hazard]:
        short = way.ruling.spent <= lone.profile.mobility
        if way.verb == "advance" or (way.verb == "reform" and short):
            return []
        ground = [*lone.ground, *way.unit.model(lone.name).ground]
        if "fly" not in lone.traits:
            ground += [s for cost in way.ruling.costs if cost.trail for s in cost.trail.ground]
        dangers = terrain.dangerous_to(lone, position.terrain_within(ground, 0))
        return list(map(terrain.Hazard, dangers))


class MagicalJoin(Join):
    verb = "magical-join"
    summary = "Join a unit by a spell, with its distance for Mobility."
    argument = db.Form(f"N {HOST}")
    uses = None
    rare = True

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        return any_move.cannot_move_by_magic(position, unit)

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        return super().judge(position.with_units(sped(position.unit(order.unit), order)), order)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        play.update(sped(play.unit(order.unit), order))
        for name in (order.unit, order.target):
            play.use(play.unit(name), any_move.MagicalMove.verb)
        super().resolve(play, order, ruling)


def sped(unit: db.Unit, order: db.Order) -> db.Unit:
    assert order.argument is not None
    return any_move.at_mobility(unit, order.argument.length)


def _steps_to(lone: db.Unit, place: kit.Pose, verb: str, order: db.Order) -> list[str]:
    """The steps written, and then those that put a character's centre on his place."""
    if verb == "reform":
        return [f"to {kit.written(place.at, 7)}", f"facing {kit.written(place.facing, 7)}"]
    for step in order.steps:
        lone = Advance().leg(lone, step).end
    pivots = verb == "advance" and not order.steps
    if (degrees := kit.aim(lone, place.at, pivots=pivots)) is None:
        degrees = 0.0 if pivots else 90.0
    turned = kit.turning(lone, degrees, pivots=pivots).pose(lone.pose)
    turn = f"{'pivot' if pivots else 'wheel'} {'left' if degrees < 0 else 'right'}"
    if not pivots and math.dist(turned.at, place.at) - turned.local(place.at)[1] > 1e-4:
        return [] if verb == "advance" else [*map(str, order.steps), f"{turn} 180"]
    rest = kit.written(math.dist(turned.at, place.at), 7)
    return [*map(str, order.steps), f"{turn} {kit.written(abs(degrees), 7)}", f"forward {rest}"]


class Reveal(db.Manoeuvre):
    verb = "reveal"
    summary = "Put a Hidden character in the place of a model in a unit's front rank."
    phases = (states.CHARGE,)
    argument = db.Form("UNIT [file COUNT]")
    uses = None
    any_side = True
    from_off_table = True

    def fits(self, unit: db.Unit) -> bool:
        return "hidden" in unit.traits and troops.is_lone_character(unit)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if unit.on_table or "host" in unit.notes:
            yield rules.HIDDEN.breach(f"{unit.name} is not in hiding", fatal=True)
        if kit.Charge.declared(position):
            yield rules.HIDDEN.breach("the turn has begun, since a charge has been declared")

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        assert order.argument is not None
        lone, host = position.unit(order.unit), position.unit(order.target)
        if faults := list(_not_a_host(lone, host)):
            yield from faults
            return
        file = [*order.argument.after("file"), host.files // 2 + 1][0] - 1
        victims = [
            model
            for model in host.models
            if model.role != troops.CHARACTER and kit.place_in(host, model.name) == (file, 0)
            if (model.base, model.profile.height) == (lone.models[0].base, lone.profile.height)
        ]
        if not victims or troops.CHARACTER in host.traits or host.size == 1:
            message = f"file {file + 1} of {host.name} has no model of his base and Height"
            yield rules.HIDDEN.breach(message, fatal=True)
            return
        rest = host.without(victims[0].name)
        yield from (faults := list(formation.objections(lone, rest)))
        if states.is_fleeing(host) or states.SUMMONED in host.marks:
            yield rules.HIDDEN.breach(f"{host.name} is Shaken or summoned")
        if not any(fault.fatal for fault in faults):
            end = formation.joined(rest, lone, file).arranged(host.files)
            yield db.Ghost(end.placed(host.pose))
            yield db.Ghost(formation.waiting_inside(lone, host))
            yield rules.HIDDEN.remark(f"{lone.name} takes the place of a model in file {file + 1}")
