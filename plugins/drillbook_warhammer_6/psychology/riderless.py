"""A monster whose rider is killed: its test, and the moves that it then makes by itself."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import flight_path, sight, terrain, traits, troops, turn
from drillbook_warhammer_6.charges import aligning
from drillbook_warhammer_6.movement import ground, regiments
from drillbook_warhammer_6.psychology_rules import MONSTER_REACTION

_RIDERS_OWN = {traits.CHARACTER, traits.GENERAL, traits.BATTLE_STANDARD}
_UNTESTED = "riderless"
_REACTIONS = (
    (turn.BOLTING, "will make for the nearest edge, and leave the table"),
    (turn.RAMPAGING, "will attack the nearest unit that it sees"),
    (turn.GUARDING, "stays over its master for the rest of the battle"),
)


def _test(unit: db.Unit) -> kit.NerveTest:
    return kit.NerveTest(MONSTER_REACTION, unit, unit.profile.ld, "fight on")


def react_if_free(play: db.Play, unit: db.Unit) -> None:
    if _UNTESTED not in unit.marks or not turn.is_free(unit):
        return
    if not _test(unit).roll(play):
        (score,) = play.roll(MONSTER_REACTION, 1, f"{unit.name} reacts")
        mark, news = _REACTIONS[(score - 1) // 2]
        unit = unit.marked(mark)
        if mark == turn.GUARDING:
            unit = unit.changed(traits=unit.traits | {traits.UNBREAKABLE})
        play.report(MONSTER_REACTION, f"{unit.name} {news}")
    play.update(unit.unmarked(_UNTESTED))


class LoseRider(db.Manoeuvre):
    verb = "lose-rider"
    summary = "Record the death of a monster's rider, and test to see what the monster does."
    uses = None
    any_side = rare = True

    def fits(self, unit: db.Unit) -> bool:
        return unit.extras.rider is not None and unit.profile.type == "monster"

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit = position.unit(order.unit)
        extras = unit.extras.model_copy(update={"rider": None})
        yield db.Ghost(
            unit.changed(extras=extras, traits=unit.traits - _RIDERS_OWN).marked(_UNTESTED)
        )
        later = MONSTER_REACTION.remark(f"{unit.name} tests when it starts a turn free to move")
        yield _test(unit).odds if turn.is_free(unit) else later

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        play.update(*ruling.ghosts)
        react_if_free(play, play.unit(order.unit))


def end_phase(play: db.Play) -> None:
    """It charges with the other chargers, or else goes with the compulsory moves."""
    for name in [unit.name for unit in play.position.units if unit.side == play.position.side]:
        position, unit = play.position, play.unit(name)
        wild = unit.marks & {turn.BOLTING, turn.RAMPAGING, turn.GUARDING}
        busy = position.has_used(unit) or kit.Charge.by(position, unit)
        if busy or not (wild and turn.is_free(unit)):
            continue
        prey = sight.nearest_seen(position, unit) if turn.RAMPAGING in wild else None
        if position.phase == turn.DECLARE and prey and position.are_enemies(unit, prey):
            charge = kit.DeclareCharge.of(position).charge(position, unit, prey)
            if aligning.ways_in(position, charge).reaches:
                play.order(f"{kit.written(name)} charge {kit.written(prey.name)}")
        elif position.phase == turn.COMPULSORY:
            end, news = _own_move(position, unit, prey)
            play.update(end)
            play.use(unit)
            play.report(MONSTER_REACTION, f"{name} {news}")


def _own_move(position: db.Position, unit: db.Unit, prey: db.Unit | None) -> tuple[db.Unit, str]:
    if turn.BOLTING in unit.marks:
        end, gone = _at_top_speed(position, unit, kit.nearest_edge(position, unit))
        if gone:
            return end.marked(turn.DESTROYED), "leaves for good"
        return end, "makes for the edge"
    if prey:
        heading = kit.bearing(unit.pose.at, prey.pose.at)
        end, _ = _at_top_speed(position, unit, heading, prey)
        if kit.within(end, prey, position.contact):
            return end, f"attacks {prey.name}: record any losses"
        return end, f"makes for {prey.name}"
    if turn.GUARDING in unit.marks and (enemy := ground.nearest_enemy(position, unit)):
        heading = kit.bearing(unit.pose.at, enemy.pose.at)
        return _facing(position, unit, heading), f"faces {enemy.name}"
    return unit, "stays where it is"


def _facing(position: db.Position, unit: db.Unit, heading: float) -> db.Unit:
    """A monster pivoted to a heading, if it has room."""
    end = unit.placed(kit.Pose(*unit.pose.at, heading))
    free = ground.has_room(position, unit, end) and not any(ground.too_near(position, unit, end))
    return end if free else unit


def _at_top_speed(
    position: db.Position, unit: db.Unit, heading: float, prey: db.Unit | None = None
) -> tuple[db.Unit, bool]:
    """Where it gets to, and whether it meets the edge. With no prey it goes round things."""
    unit = _facing(position, unit, heading)
    line = kit.Pose(*unit.pose.at, heading)
    if terrain.can_take_off(position, unit):
        slide = kit.Slide.of(line, troops.flight(unit))
        share = kit.first_meeting(unit, slide, prey) if prey else None
        most = troops.flight(unit) * (1 if share is None else share)
        flown = ground.furthest_landing(position, unit, heading, most) or kit.Slide(0, 0)
        leaves = any(kit.on_the_table(position, unit.placed(slide.pose(unit.pose))))
        return unit.placed(flown.pose(unit.pose)), leaves
    march = kit.sweep(unit, kit.Slide.of(line, 2 * troops.move(unit)))
    speed = regiments.top_speed(position, unit, march)
    straight = [kit.Slide.of(line, speed)]
    slides = straight if prey else flight_path.route(position, unit, heading, speed, 90)[1]
    run = ground.advance(position, unit, slides, speed)
    return run.end, run.edge
