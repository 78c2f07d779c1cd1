"""The orders of the melee."""

from drillbook import kit
from drillbook_ninth_age import rules, states
from drillbook_ninth_age.combat import feigned_flight, make_way, reform
from drillbook_ninth_age.combat.melee import MELEE

ORDERS = (
    reform.CombatReform(MELEE),
    make_way.MakeWay(),
    feigned_flight.FeignedFlight(rules.FEIGNED_FLIGHT, states.RALLY),
    *kit.melee_steps(MELEE),
)
