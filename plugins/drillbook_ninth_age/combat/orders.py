"""The orders of the melee, and those from earlier in the turn that it changes."""

from dataclasses import replace

import drillbook as db
from drillbook import kit
from drillbook_ninth_age import fleeing, leadership, states
from drillbook_ninth_age.charges import charge_move
from drillbook_ninth_age.combat import feigned_flight, make_way, reform, rules
from drillbook_ninth_age.combat.melee import MELEE

ORDERS = (
    reform.CombatReform(MELEE),
    make_way.MakeWay(),
    feigned_flight.FeignedFlight(rules.FEIGNED_FLIGHT, states.RALLY),
    *kit.melee_steps(MELEE),
)


class ChargeMove(charge_move.ChargeMove):
    def make(self, play: db.Play, result: kit.ChargeResult) -> None:
        """A Shaken target is engaged like any other, and stays until the melee."""
        target = result.face.unit
        shaken = target.marks & {states.FLEEING, states.SHAKEN}
        steady = replace(result.face, unit=target.unmarked(*shaken))
        super().make(play, replace(result, face=steady))
        play.update(caught := play.unit(target.name).marked(*shaken))
        if shaken and states.ENGAGED in caught.marks:
            play.report(rules.SHAKEN_CAUGHT, f"{target.name} is caught, and is lost in the melee")


class Rally(fleeing.Rally):
    def test(self, position: db.Position, unit: db.Unit) -> kit.NerveTest:
        test = leadership.command_test(self.rule, position, unit, "rally")
        return feigned_flight.passed_if_feigning(test)
