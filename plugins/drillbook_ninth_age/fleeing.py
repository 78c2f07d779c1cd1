"""Flight, and the test that ends it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import leadership, panic, rules, states, terrain, troops
from drillbook_ninth_age.characters import charging_out
from drillbook_ninth_age.movement import pivots, spacing
from drillbook_ninth_age.movement.last_move import LastMove


def _decimated(unit: db.Unit) -> list[troops.Pool]:
    return [pool for pool in troops.pools(unit) if 4 * pool.health <= pool.started]


class Flight(kit.Flight):
    def __init__(
        self,
        rule: db.Rule,
        position: db.Position,
        unit: db.Unit,
        charges: Sequence[kit.Charge] = (),
    ) -> None:
        """Of a combined unit, only the parts that are not decimated flee."""
        lost = _decimated(unit)
        self.left_behind = lost if len(lost) < len(troops.pools(unit)) else []
        for pool in self.left_behind:
            unit = unit.without(pool.name if pool.joined else len(pool.models))
        super().__init__(rule, position, unit, charges)

    @property
    def dice(self) -> tuple[int, int]:
        return troops.running_dice(self.unit, minimised=2 * self.horrified)

    @property
    def horrified(self) -> bool:
        """Whether it flees from Horror: by default, that of the charger that it reacts to."""
        horror = bool(self.charges and self.enemy and troops.any_has(self.enemy, "horror"))
        return horror and not troops.any_has(self.unit, "fearless")

    @property
    def voluntary(self) -> bool:
        """Whether it chose to flee, which panics no friends: by default, if it flees a charge."""
        return bool(self.charges) and not self.position.has_used(self.unit, states.TERRIFIED)

    @property
    def decimated(self) -> bool:
        return len(_decimated(self.unit)) == len(troops.pools(self.unit))

    @property
    def lost_at_once(self) -> tuple[db.Rule, str] | None:
        """The rule by which it is removed in place of fleeing, if any, and what it is."""
        if troops.all_have(self.unit, "emplacement"):
            return rules.EMPLACEMENT, f"{self.unit.name} is an Emplacement"
        return (rules.DECIMATED, f"{self.unit.name} is decimated") if self.decimated else None

    @property
    def facing(self) -> float:
        """From a character who charges out, it runs as it would from his unit."""
        if not (self.charges and self.enemy):
            return super().facing
        behind = charging_out.unit_behind(self.position, self.enemy)
        return kit.bearing(behind.pose.at, self.unit.pose.at)

    @cached_property
    def chargers(self) -> list[db.Unit]:
        units = (self.position.unit(each.charger) for each in self.charges)
        return [unit for unit in units if not any(states.cannot_move(unit))]

    @cached_property
    def enemy(self) -> db.Unit | None:
        """The charger that it is reacting to, or else the nearest steady enemy."""
        position, unit = self.position, self.unit
        for charge in self.charges:
            if not charge.reaction:
                return position.unit(charge.charger)
        enemies = (each for each in position.units if position.are_enemies(unit, each))
        steady = [each for each in enemies if each.on_table and not states.is_fleeing(each)]
        return min(steady, key=lambda enemy: round(kit.gap(unit, enemy), 6), default=None)

    def run(self, distance: int) -> kit.Run:
        facing = self.facing if self.enemy else self.unit.pose.facing
        run = kit.flee(self.position, self.unit, facing, distance, spacing.JUST_SHORT)
        return replace(run, end=run.end.marked(states.DESTROYED)) if self._fatal(run) else run

    def findings(self) -> Iterator[db.Finding]:
        """Its chance of surviving, and where the likeliest roll that it survives would take it."""
        unit = self.unit
        if lost := self.lost_at_once:
            yield db.Odds(lost[0], f"{lost[1]}, and survives flight", 0.0)
            yield db.Ghost(unit.marked(states.DESTROYED), unchecked=True)
            return
        yield db.Odds(rules.FLEE, f"{unit.name} survives its flight", self.average())
        totals = kit.dice_totals(*self.dice)
        usual = max(totals, key=totals.__getitem__)
        shown = min(totals, key=lambda n: (not self.outcome(n).end.on_table, abs(n - usual)))
        yield (run := self.outcome(shown)).trail
        end = run.end if run.end.on_table else unit.marked(states.DESTROYED)
        yield db.Ghost(end, unchecked=True)
        if run.end.on_table:
            yield rules.FLEE.remark(f"shown for a roll of {shown}")
            yield from terrain.warnings(unit, self._hazards(run))

    def make(self, play: db.Play) -> None:
        if lost := self.lost_at_once:
            play.update(self.unit.marked(states.DESTROYED))
            play.report(lost[0], f"{lost[1]}, and is destroyed as it flees")
            return
        if self.horrified:
            play.report(panic.HORROR, f"{self.unit.name} is horrified, and keeps its lowest dice")
        super().make(play)

    def finish(self, play: db.Play, run: kit.Run) -> None:
        for pool in self.left_behind:
            play.report(rules.DECIMATED, f"{pool.name} is decimated, and only the rest flee")
        if fatal := self._fatal(run):
            last = kit.go_until_stopped(self.position, run.start, run.motions, lambda _: None).end
            play.update(last.marked(states.FLEEING, states.DESTROYED))
            play.report(rules.FLEE, f"{self.unit.name} runs into {fatal}, and is destroyed")
        else:
            super().finish(play, replace(run, end=run.end.unmarked(states.ENGAGED)))
            terrain.roll_dangerous_terrain(play, self.unit, self._hazards(run))
        panic.after_flight(play, run, voluntary=self.voluntary)

    def _fatal(self, run: kit.Run) -> str:
        """What destroys it on this run, if anything does."""
        ground, contact = run.trail.ground, self.position.contact
        met = [other.name for other in self.chargers if kit.within(ground, other, contact)]
        off = run.edge or any(kit.on_the_table(self.position, run.start))
        return met[0] if met else "the table's edge" if off else ""

    def _hazards(self, run: kit.Run) -> list[terrain.Hazard]:
        unit, position = self.unit, self.position
        path = terrain.Path([run.start, run.end], [(run.start, run.motions[0])])
        near = position.terrain_within([*(ground := path.ground), *unit.ground], 0)
        solid: list[db.Piece] = [*position.enemies_within(ground, 0, of=unit)]
        solid += [piece for piece in near if piece.kind == "impassable"]
        from_the_start = terrain.Path([unit, *path.stops], path.runs)
        hazards = terrain.hazards_on(from_the_start, terrain.dangerous_to(unit, near))
        return hazards + terrain.hazards_on(path, [t for t in solid if kit.overlaps(ground, t)], 4)


class Rally(kit.Rally):
    summary = "Test Discipline to stop fleeing, with any pivot that it will make if it passes."
    steps = (kit.PIVOT,)
    forbidden = {kit.FORWARD: rules.FLEE, kit.WHEEL: rules.FLEE}

    def nerve(self, position: db.Position, unit: db.Unit) -> int:
        return leadership.discipline(position, unit)

    def test(self, position: db.Position, unit: db.Unit) -> kit.NerveTest:
        """It needs no roll after a feigned flight."""
        test = leadership.command_test(self.rule, position, unit, "rally")
        feigning = "feigning" in unit.notes
        return replace(test, rule=rules.FEIGNED_FLIGHT, automatic=True) if feigning else test

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit = position.unit(order.unit)
        yield from leadership.explain(position, self.test(position, unit))
        yield from self.rallied(position, unit, order)

    def is_fleeing(self, unit: db.Unit) -> bool:
        return states.is_fleeing(unit)

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        yield from super().bars(position, unit)
        if states.is_fleeing(unit) and states.ENGAGED in unit.marks:
            yield rules.ENGAGED.breach(f"{unit.name} is engaged in combat")

    def rallied(
        self, position: db.Position, unit: db.Unit, order: db.Order
    ) -> Iterator[db.Finding]:
        end = pivots.pivoted(unit, order).unmarked(states.FLEEING, states.SHAKEN)
        yield db.Ghost(end, unchecked=True)
        if order.steps:
            yield from pivots.judge_lone_pivot(position, unit, end)

    def passed(self, play: db.Play, unit: db.Unit) -> None:
        super().passed(play, unit)
        LastMove(unit).record(play)

    def choices(self, position: db.Position, unit: db.Unit) -> list[str]:
        (order,), about = super().choices(position, unit), unit.placed(unit.pose.turned(180))
        fits = not any(pivots.judge_lone_pivot(position, unit, about))
        return [f"{order}: pivot right 180", order] if fits else [order]
