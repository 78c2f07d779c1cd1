"""The orders that follow a round of close combat."""

from drillbook import kit
from drillbook_warhammer_6.combat import after_panic, frontage, lapping_round, pursuit
from drillbook_warhammer_6.combat.melee import MELEE

ORDERS = (
    *after_panic.ORDERS,
    pursuit.PursueOffTheTable(),
    frontage.ExpandFrontage(MELEE),
    *kit.melee_steps(MELEE),
    lapping_round.LapRound(MELEE),
)
