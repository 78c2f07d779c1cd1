"""The Sweeping Attack, and whom a unit may sweep in a reform by pausing within an inch of them."""

import math
from collections.abc import Iterator, Mapping

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import leadership, rules, states, troops
from drillbook_ninth_age.movement import last_move, spacing

_PLACES_TRIED = 8


def remarks(rule: db.Rule, unit: db.Unit, targets: Mapping[str, str]) -> Iterator[db.Remark]:
    """`targets` has the name of each enemy that may be swept, and any words on how."""
    return (rule.remark(f"{unit.name} may sweep {name}{how}") for name, how in targets.items())


def in_a_reform(move: kit.BlockMove, shift: float) -> dict[str, str]:
    position, unit, found = move.position, move.unit, {}
    reach = 2 * unit.profile.mobility + spacing.STANDING
    sweeps = troops.any_has(unit, "sweeping-attack")
    for enemy in position.enemies_within(unit, reach, of=unit) if sweeps else ():
        if states.ENGAGED in enemy.marks:
            continue
        stops = _stops(move, enemy)
        legal = (s for s in stops if not any(_detour(position, unit, s, move.end, shift)))
        if kit.within([*unit.ground, *move.end.ground], enemy, spacing.STANDING):
            found[enemy.name] = ""
        elif stop := next(legal, None):
            found[enemy.name] = f", from {kit.written(stop.pose.at, 2)}"
    return found


def _stops(move: kit.BlockMove, enemy: db.Unit) -> Iterator[db.Unit]:
    """Places along the straight way, in either formation, moved over to an inch from an enemy."""
    (x, y), (to_x, to_y) = move.unit.pose.at, move.end.pose.at
    for n in range(_PLACES_TRIED + 1):
        at = x + (to_x - x) * n / _PLACES_TRIED, y + (to_y - y) * n / _PLACES_TRIED
        for formation in (move.unit, move.end):
            place = formation.placed(kit.Pose(*at, formation.pose.facing))
            over = kit.Slide(enemy.pose.x - at[0], enemy.pose.y - at[1])
            share = kit.first_meeting(place, over, enemy, spacing.STANDING)
            yield place.placed(over.part(share or 0.0).pose(place.pose))


def _detour(
    position: db.Position, start: db.Unit, stop: db.Unit, end: db.Unit, shift: float
) -> Iterator[db.Breach]:
    """What is wrong with a reform that goes by way of some place."""
    rule, limit = rules.SWEEP_ON_REFORM, 2 * start.profile.mobility
    legs = ((start, stop), (stop, end))
    centre = sum(math.dist(a.pose.at, b.pose.at) for a, b in legs)
    yield from rule.at_most(centre, shift, "by way of there its centre goes")
    near = spacing.Surroundings(position, start, [shape.grown(limit) for shape in start.ground])
    yield from near.passing(stop, "there it is")
    yield from kit.on_the_table(position, stop, "there it is")
    walks = [kit.longest_walk(*leg, 0.0) for leg in legs]
    yield from rule.at_most(sum(walks), limit, "by way of there a model walks")
    walls, spare = [] if troops.all_have(start, "fly") else near.walls(), limit - sum(walks)
    if spare >= 0 and any(
        math.isinf(kit.longest_walk(*leg, walk + spare / 2, walls))
        for leg, walk in zip(legs, walks, strict=True)
    ):
        yield rule.breach(f"going round things, a model walks over {position.show(limit)}")


class Sweep(db.Manoeuvre):
    verb = "sweep"
    summary = "Choose whom to sweep after a move. After a reform, from says where it paused."
    phases = (states.MOVEMENT,)
    argument = db.Form("UNIT [from X Y [facing D] [files COUNT]]")
    uses = None

    def fits(self, unit: db.Unit) -> bool:
        return troops.any_has(unit, "sweeping-attack")

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if position.has_used(unit, self.verb):
            yield rules.SWEEPING_ATTACK.breach(f"{unit.name} has swept once this turn")
        elif not last_move.of(position, unit):
            yield rules.SWEEPING_ATTACK.breach(f"{unit.name} has not just moved")

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        assert order.argument is not None
        unit, enemy, place = position.unit(order.unit), position.unit(order.target), order.argument
        move = last_move.of(position, unit)
        if not (enemy.on_table and position.are_enemies(unit, enemy)):
            yield rules.SWEEPING_ATTACK.breach(f"{enemy.name} is not an enemy on the table")
        elif states.ENGAGED in enemy.marks:
            yield rules.SWEEPING_ATTACK.breach(f"{enemy.name} is engaged")
        elif move and move.shift is not None and place.points:
            facing = place.angle if place.has("facing") else unit.pose.facing
            stop = unit.arranged(max(1, place.count)) if place.has("files") else unit
            stop = stop.placed(kit.Pose(*place.points[0], facing))
            what = f"there its gap from {enemy.name} is"
            yield from rules.SWEEP_ON_REFORM.at_most(kit.gap(stop, enemy), spacing.STANDING, what)
            if place.has("files"):
                yield from leadership.too_deep(rules.SWEEP_ON_REFORM, stop)
            yield from _detour(position, move.start, stop, unit, move.shift)
        elif move and enemy.name not in move.passed:
            hint = ": give the place where it did as from X Y" * (move.shift is not None)
            yield rules.SWEEPING_ATTACK.breach(f"it did not come within 1 in of {enemy.name}{hint}")

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        play.use(play.unit(order.unit), self.verb)
        news = f"{order.unit} sweeps {order.target}: record any wounds as by sweeping"
        play.report(rules.SWEEPING_ATTACK, news)
