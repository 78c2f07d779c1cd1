"""Close combat's results: who tests, who flees and who must follow."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import crumbling, fear, fleeing, leadership, terrain, traits, turn
from drillbook_warhammer_6.charges import obstacles
from drillbook_warhammer_6.combat import lapping_round, pursuit, rules
from drillbook_warhammer_6.psychology import panic
from drillbook_warhammer_6.rules import PURSUIT
from drillbook_warhammer_6.special_rules import CRUMBLING, ENTERING_BUILDINGS


class Melee(kit.Melee):
    cites = {
        "test": rules.BREAK_TEST,
        "flight": rules.BREAK_FLIGHT,
        "pursuit": PURSUIT,
        "restraint": rules.RESTRAIN,
        "move": PURSUIT,
        "overrun": rules.OVERRUN,
        "nudge": rules.REDRESS,
        "order": PURSUIT,
        "single rank": rules.REDRESS,
        "taking back": rules.REDRESS,
        "reform": rules.EXPAND_FRONTAGE,
    }
    flight = pursuit.BreakFlight
    pursuit = pursuit.Pursuit

    def break_test(self, position: db.Position, unit: db.Unit, margin: int) -> kit.NerveTest:
        needed = leadership.leadership(position, unit) - margin
        if traits.STUBBORN in unit.traits:
            needed = max(needed, unit.profile.ld)
        flag = bool(leadership.in_command_range(position, unit, traits.BATTLE_STANDARD))
        test = kit.NerveTest(rules.BREAK_TEST, unit, needed, "hold", reroll=flag)
        if any(self.cannot_break(position, unit)):
            return replace(test, rule=rules.BREAK_MODIFIERS, automatic=True)
        if _feared_strength(position, unit) > leadership.unit_strength(unit):
            return replace(test, rule=rules.FEAR_BREAKS, automatic=False)
        return test

    def prospects(self, position: db.Position, unit: db.Unit, margin: int) -> Iterator[db.Finding]:
        if traits.UNDEAD in unit.traits:
            yield CRUMBLING.remark("it takes no test, and crumbles by the margin")
        yield from super().prospects(position, unit, margin)

    def holds(self, play: db.Play, unit: db.Unit, margin: int) -> bool:
        if traits.UNDEAD in unit.traits:
            crumbling.when_beaten(play, _lose_frenzy(play, unit), margin)
            return True
        return super().holds(play, _lose_frenzy(play, unit), margin)

    def cannot_break(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if unit.traits & {traits.UNBREAKABLE, traits.UNDEAD}:
            yield rules.BREAK_MODIFIERS.breach(f"{unit.name} never breaks")

    def broke(self, play: db.Play, unit: db.Unit) -> None:
        super().broke(play, unit)
        lapping_round.keep_in_place(play)
        panic.alarm_friends(play, _lose_frenzy(play, play.unit(unit.name)))

    def free_opponents(self, play: db.Play, before: db.Position, dead: db.Unit) -> None:
        super().free_opponents(play, before, dead)
        if turn.ENGAGED in dead.marks and panic.is_missed(play.position, dead):
            panic.alarm_friends(play, dead)

    def flees_from(self, position: db.Position, unit: db.Unit) -> Sequence[db.Unit]:
        return _strongest_first(kit.Combat.opponents(position, unit))[:1]

    def cannot_pursue(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        if unit.profile.type == "war-machine":
            yield rules.RESTRAIN.breach(f"{unit.name} is a war machine, whose crew never pursue")
        if turn.GUARDING in unit.marks:
            yield rules.RESTRAIN.breach(f"{unit.name} will not leave its fallen rider")
        if building := terrain.building_held_by(position, unit, partly=True):
            yield ENTERING_BUILDINGS.breach(f"{unit.name} does not pursue out of {building.name}")
        if position.has_used(unit, "pursuit"):
            yield PURSUIT.breach(f"{unit.name} has pursued once this turn")

    def must_pursue(
        self, position: db.Position, unit: db.Unit, quarry: db.Unit | None
    ) -> Iterator[db.Breach]:
        if traits.is_frenzied(unit):
            move = "pursue" if quarry else "overrun"
            yield rules.HATRED.breach(f"{unit.name} is frenzied, and must {move}")
        elif quarry and traits.HATRED in unit.traits:
            yield rules.HATRED.breach(f"{unit.name} hates {quarry.name}, and must pursue")

    def restraint_test(self, position: db.Position, unit: db.Unit) -> kit.NerveTest | None:
        if self._defends_an_obstacle(position, unit):
            return None
        needed = leadership.leadership(position, unit)
        return kit.NerveTest(rules.RESTRAIN, unit, needed, "hold back")

    def pursuit_dice(self, position: db.Position, unit: db.Unit) -> tuple[int, int]:
        return fleeing.Flight(PURSUIT, position, unit).dice

    def pursuit_order(
        self, position: db.Position, pursuers: Sequence[db.Unit]
    ) -> Sequence[db.Unit]:
        return _strongest_first(pursuers)

    def heading(self, pursuer: db.Unit, fled: db.Unit) -> float:
        right, ahead = pursuer.pose.local(fled.pose.at)
        in_its_lane = ahead > 0 and abs(right) < (pursuer.width + fled.width) / 2
        straight_on = in_its_lane and pursuer.ranked
        return pursuer.pose.facing if straight_on else kit.bearing(pursuer.pose.at, fled.pose.at)

    def cannot_overrun(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        began, was = turn.table_at_start(position), turn.unit_at_start(position, unit)
        opponents = kit.Combat.opponents(began, was)
        met_in_pursuit = all(self.is_charging(began, each) for each in opponents)
        if not (met_in_pursuit or self.is_charging(position, unit)):
            yield rules.OVERRUN.breach(f"{unit.name} was not in the first round of its combat")

    def _defends_an_obstacle(self, position: db.Position, unit: db.Unit) -> bool:
        """Whether its front is against an obstacle that it did not charge up to."""
        walls = position.terrain_within(unit.front, obstacles.AGAINST, "obstacle")
        return bool(walls) and not self.is_charging(position, unit)


MELEE = Melee(rules.CLOSE_COMBAT, turn.REMAINING)


def _strongest_first(units: Sequence[db.Unit]) -> list[db.Unit]:
    return sorted(units, key=lambda each: -leadership.unit_strength(each))


def _lose_frenzy(play: db.Play, unit: db.Unit) -> db.Unit:
    if traits.is_frenzied(unit):
        play.update(unit.marked(traits.FRENZY_LOST))
        play.report(rules.HATRED, f"{unit.name} has lost the round, and its frenzy with it")
    return play.unit(unit.name)


def _feared_strength(position: db.Position, unit: db.Unit) -> int:
    """The Unit Strength of the enemy models that a unit fears, in the units that it fights."""
    beaten, enemies = unit.marked(traits.FRENZY_LOST), kit.Combat.opponents(position, unit)
    return sum(fear.frightening_strength(each) for each in enemies if fear.dread(beaten, each))
