"""The orders that follow a round of close combat."""

from drillbook import kit
from drillbook_warhammer_6.combat import frontage, pursuit
from drillbook_warhammer_6.combat.melee import MELEE

ORDERS = (pursuit.PursueOffTheTable(), frontage.ExpandFrontage(MELEE), *kit.melee_steps(MELEE))
