"""Flight, and the test that ends it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import leadership, panic, rules, states, terrain, troops
from drillbook_ninth_age.movement import pivots, spacing


class Flight(kit.Flight):
    @property
    def dice(self) -> tuple[int, int]:
        extra = troops.all_have(self.unit, "swiftstride") - 2 * self.horrified
        return 2 + abs(extra), -2 if extra < 0 else 2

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
        return bool(4 * troops.health(self.unit) <= self.unit.started * self.unit.profile.health)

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
        if self.decimated:
            yield db.Odds(rules.DECIMATED, f"{unit.name} is decimated, and survives flight", 0.0)
            yield db.Ghost(unit.marked(states.DESTROYED), unchecked=True)
            return
        yield db.Odds(rules.FLEE, f"{unit.name} survives its flight", self.average())
        totals = kit.dice_totals(*self.dice)
        usual = max(totals, key=totals.__getitem__)
        shown = min(range(2, 13), key=lambda n: (not self.outcome(n).end.on_table, abs(n - usual)))
        yield (run := self.outcome(shown)).trail
        yield db.Ghost(
            run.end if run.end.on_table else unit.marked(states.DESTROYED), unchecked=True
        )
        if run.end.on_table:
            yield rules.FLEE.remark(f"shown for a roll of {shown}")
            yield from terrain.warnings(unit, self._hazards(run))

    def make(self, play: db.Play) -> None:
        if self.decimated:
            play.update(self.unit.marked(states.DESTROYED))
            play.report(
                rules.DECIMATED, f"{self.unit.name} is decimated, and is destroyed as it flees"
            )
        else:
            super().make(play)

    def finish(self, play: db.Play, run: kit.Run) -> None:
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

    def _test(self, position: db.Position, unit: db.Unit) -> kit.NerveTest:
        return leadership.command_test(self.rule, position, unit, "rally")

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit = position.unit(order.unit)
        yield from leadership.explain(position, self._test(position, unit))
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

    def choices(self, position: db.Position, unit: db.Unit) -> list[str]:
        (order,), about = super().choices(position, unit), unit.placed(unit.pose.turned(180))
        fits = not any(pivots.judge_lone_pivot(position, unit, about))
        return [f"{order}: pivot right 180", order] if fits else [order]
