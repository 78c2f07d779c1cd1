"""Fleeing, and rallying."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import leadership, rules, troops, turn
from drillbook_warhammer_6.movement import ground, reform


class Flight(kit.Flight):
    @property
    def dice(self) -> tuple[int, int]:
        return troops.flight_dice(self.unit), troops.flight_dice(self.unit)

    def run(self, distance: int) -> kit.Run:
        gap = ground.enemy_gap(self.position, self.unit)
        return kit.flee(self.position, self.unit, self._heading(distance), distance, gap)

    def _heading(self, distance: float) -> float:
        """The facing nearest to the one wanted that passes impassable terrain and enemies."""
        position, unit, facing = self.position, self.unit, self.facing
        reach = distance + unit.width + unit.depth
        enemies = position.enemies_within(unit, reach, of=unit)
        things: list[db.Piece] = [*position.terrain_within(unit, reach, "impassable")]
        things += [enemy for enemy in enemies if turn.FLEEING not in enemy.marks]
        avoided = [shape for thing in things for shape in thing.ground]
        for veer in range(0, 91, 5) if avoided else ():
            room = {}
            for heading in (facing + veer, facing - veer):
                start = unit.placed(kit.Pose(*unit.pose.at, heading))
                slide = kit.Slide.of(start.pose, distance)
                if not kit.overlaps(kit.sweep(start.front, slide), avoided, position.contact):
                    room[heading] = round(kit.gap(start.placed(slide.pose(start.pose)), avoided), 6)
            if room:
                return max(room, key=room.__getitem__)
        return facing


class FleeOn(db.Manoeuvre):
    verb = "run"
    summary = "Flee on towards the nearest edge. It happens anyway as the phase ends."
    phases = (turn.COMPULSORY,)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if turn.FLEEING not in unit.marks:
            yield rules.FLEE.breach(f"{unit.name} is not fleeing")

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        flight = Flight(rules.FLEE, position, position.unit(order.unit))
        yield rules.FLEE.slow_odds("stays on the table", flight.average)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        Flight(rules.FLEE, play.position, play.unit(order.unit)).make(play)


class Rally(kit.Rally):
    summary = "Test Leadership on 2D6 to stop fleeing, and reform if it passes."
    steps = (reform.FACING, reform.FILES)
    compulsory = False
    forcible = True

    def nerve(self, position: db.Position, unit: db.Unit) -> int:
        return leadership.rally_leadership(position, unit)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from super().bars(position, unit)
        characters = (
            unit.profile.type == troops.CHARACTER or len(troops.characters(unit)) == unit.size
        )
        if 4 * unit.size < unit.started and not characters:
            message = f"{unit.name} has {unit.size} of its {unit.started} models, under a quarter"
            yield rules.RALLY.breach(message, unit.size, unit.started / 4)

    def rallied(
        self, position: db.Position, unit: db.Unit, order: db.Order
    ) -> Iterator[db.Finding]:
        if "survivor" in unit.notes:
            message = f"{unit.name} has outlived his unit, so its losses do not count"
            yield rules.RALLY_LONE_CHARACTER.remark(message)
        steady = unit.unmarked(turn.FLEEING).marked(turn.RALLIED, turn.NO_SHOOTING)
        yield from reform.judge_new_formation(position, steady, order)

    def failed(self, play: db.Play, unit: db.Unit) -> None:
        play.report(rules.RALLY, f"{unit.name} does not rally")
