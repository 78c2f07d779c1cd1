"""Stupidity: the test, and stumbling forward."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import nerve, random_movers, traits, troops, turn
from drillbook_warhammer_6 import psychology_rules as rules
from drillbook_warhammer_6.movement import ground


def at_start_of_turn(play: db.Play, unit: db.Unit) -> None:
    tests = traits.anyone_has(unit, traits.STUPIDITY) and nerve.takes_tests(unit)
    if tests and not nerve.test(play.position, rules.STUPIDITY, unit, "keep its wits").roll(play):
        play.update(unit.marked(turn.STUPID))
        play.report(rules.STUPIDITY, f"{unit.name} is overcome by stupidity")


def _stumble(position: db.Position, unit: db.Unit) -> kit.Run:
    speed = troops.move(unit)
    if traits.STUPIDITY in unit.traits or not (dolts := traits.bearers(unit, traits.STUPIDITY)):
        speed /= 2
    else:
        speed = min(speed, *(troops.move(kit.alone(model, unit)) / 2 for model in dolts))
    return ground.advance(position, unit, [kit.Slide.of(unit.pose, speed)], speed, charging=True)


class Stumble(kit.ChargeStep):
    verb = "stumble"
    summary = "Go straight ahead at half speed, when stupid. It happens anyway as the phase ends."

    def fits(self, unit: db.Unit) -> bool:
        return turn.STUPID in unit.marks

    def bars(self, position: db.Position, unit: db.Unit) -> Iterator[db.Breach]:
        return turn.cannot_move(unit.unmarked(turn.STUPID))

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        run = _stumble(position, position.unit(order.unit))
        yield run.trail
        yield db.Ghost(run.end.marked(turn.DESTROYED) if run.edge else run.end)

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        run, name = _stumble(play.position, play.unit(order.unit)), order.unit
        play.update(*ruling.ghosts)
        friends = (each for each in play.position.units if each is run.met)
        if run.edge:
            play.report(self.rule, f"{name} wanders off the table, and is lost")
        elif enemy := random_movers.enemy_met(play.position, run.end):
            random_movers.run_into(play, run.end, enemy)
            play.report(self.rule, f"{name} blunders into {enemy.name}, and charges it")
        elif (friend := next(friends, None)) and friend.side == run.end.side:
            if turn.FLEEING not in friend.marks and not kit.Charge.by(play.position, friend):
                play.use(friend)
            play.report(self.rule, f"{name} blunders into {friend.name}, and both are pinned")
        else:
            play.report(self.rule, f"{name} stumbles forward")

    def end_phase(self, play: db.Play) -> None:
        position = play.position
        for unit in position.units if position.phase in self.phases else ():
            if unit.side == position.side and self.fits(unit):
                play.order(f"{kit.written(unit.name)} {self.verb}")
