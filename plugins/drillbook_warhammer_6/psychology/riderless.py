"""A monster whose rider is killed."""

from collections.abc import Iterator

import drillbook as db
from drillbook import kit
from drillbook_warhammer_6 import psychology_rules as rules
from drillbook_warhammer_6 import traits, turn
from drillbook_warhammer_6.rules import LEFT_TO_PLAYERS

_RIDERS_OWN = {traits.CHARACTER, traits.GENERAL, traits.BATTLE_STANDARD}
_REACTIONS = (
    ("bolting", "must make for the nearest edge at top speed, and leave the table"),
    ("rampaging", "must charge, or make for, the nearest unit that it sees"),
    (turn.GUARDING, "stays over its master for the rest of the battle"),
)


def _test(unit: db.Unit) -> kit.NerveTest:
    return kit.NerveTest(rules.MONSTER_REACTION, unit, unit.profile.ld, "fight on")


class LoseRider(db.Manoeuvre):
    verb = "lose-rider"
    summary = "Record the death of a monster's rider, and test to see what the monster does."
    uses = None
    any_side = True

    def fits(self, unit: db.Unit) -> bool:
        return unit.extras.rider is not None and unit.profile.type == "monster"

    def judge(self, position: db.Position, order: db.Order) -> Iterator[db.Finding]:
        unit = position.unit(order.unit)
        extras = unit.extras.model_copy(update={"rider": None})
        yield db.Ghost(unit.changed(extras=extras, traits=unit.traits - _RIDERS_OWN))
        yield _test(unit).odds

    def resolve(self, play: db.Play, order: db.Order, ruling: db.Ruling) -> None:
        (unit,), rule = ruling.ghosts, rules.MONSTER_REACTION
        if not _test(unit).roll(play):
            (score,) = play.roll(rule, 1, f"{unit.name} reacts")
            mark, news = _REACTIONS[(score - 1) // 2]
            unit = unit.marked(mark)
            if mark == turn.GUARDING:
                unit = unit.changed(traits=unit.traits | {traits.UNBREAKABLE})
            play.report(rule, f"{unit.name} {news}")
            if mark != turn.GUARDING:
                play.report(LEFT_TO_PLAYERS, "its player must make those moves")
        play.update(unit)
