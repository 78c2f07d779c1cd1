"""The rules that move units after a round of close combat, in our own words."""

from drillbook_warhammer_6.rules import RULES, RULES_FAQ

_RED_ELF = "Warhammer, 6th edition (as transcribed at redelf.narod.ru)"

CLOSE_COMBAT = RULES.house(
    "close-combat",
    "Close combat follows the remaining moves. The players fight each round, and give its losses"
    " with lose and its result with beaten.",
    reading="It begins with the first order that belongs to it, and then nothing else moves in that"
    " turn. Each combat is finished before the next, and one that is passed over stays as it is.",
    topic="enemy",
)
BREAK_TEST = RULES.house(
    "break-test",
    "Each unit on the losing side tests on its Leadership less the margin, and breaks if it fails.",
    reading="This is from memory of the 6th edition.",
    topic="command",
)
BREAK_MODIFIERS = RULES.published(
    "break-modifiers",
    "Stubborn troops test on unmodified Leadership, and unbreakable troops never break. Within 12"
    " in of a Battle Standard that is not fleeing, a failed Break test is rolled again.",
    cite=f"Warhammer, 6th edition, errata to page 102; {RULES_FAQ}, section 7",
    reading="Stubborn troops may use a character's Leadership less the margin, if that is better.",
    topic="command",
)
FEAR_BREAKS = RULES.published(
    "fear-breaks",
    "A beaten unit breaks with no test if the enemies touching it that it fears have more Unit"
    " Strength in all than it has. Frenzy is lost first.",
    cite=f"{_RED_ELF}; {RULES_FAQ}, section 5",
    topic="command",
)
BREAK_FLIGHT = RULES.published(
    "break-flight",
    "A broken unit runs directly away from its enemy, as any fleeing unit does.",
    reading="That is square from the side engaged, by the enemy with the highest Unit Strength"
    " unless the order names another. A war machine's crew abandon it, and if they are caught it is"
    " lost with them.",
    topic="enemy",
)
RESTRAIN = RULES.published(
    "restrain",
    "A winner must pursue unless it passes a Leadership test, before the flight is rolled. One that"
    " defends an obstacle needs no test. A war machine's crew never pursues.",
    topic="command",
)
HATRED = RULES.published(
    "hatred",
    "Troops that hate their enemy must pursue it, with no test to hold back. So must frenzied"
    " troops, who must overrun too, and who lose their frenzy when they lose a round.",
    reading="The trait hatred stands for hating every enemy on the table. An overrun that is passed"
    " over is made as the turn ends.",
    topic="command",
)
FRESH_ENEMY = RULES.published(
    "fresh-enemy",
    "A pursuit that would touch another enemy charges it, wheeling to bring most models in. That"
    " enemy can only hold, and they fight in the next turn, with the pursuer as the charger.",
    reading="That enemy first takes its psychology tests, but none for fear or terror against an"
    " overrun. If it runs, it is treated as a unit that was fleeing. A pursuer with no room to"
    " align stops 1 in short.",
    topic="charging",
)
MEETS_FLEEING = RULES.published(
    "pursuit-meets-fleeing",
    "A unit that is fleeing from elsewhere flees again when a pursuit or overrun meets it, and is"
    " destroyed unless it gets beyond the pursuer's reach. A pursuer goes round a second unit that"
    " it broke, or else halts 1 in from it.",
    cite=f"{RULES_FAQ}, section 4",
    reading="Going round is played as passing through, where there is room to end beyond it.",
    topic="enemy",
)
OVERRUN = RULES.published(
    "overrun",
    "A unit whose opponents all die in the first round may go a pursuit roll straight ahead,"
    " whether or not it charged.",
    topic="enemy",
)
EXPAND_FRONTAGE = RULES.published(
    "expand-frontage",
    "A combat's winner may bring models from the rear to widen its front by up to 2 on each side."
    " An engaged unit never turns to face an attack.",
    reading="The order is combat-reform, and the new files go where most models will fight. If no"
    " result has been given, the unit is taken to have won.",
    topic="turning",
)
LAPPING_ROUND = RULES.house(
    "lapping-round",
    "A winner whose front reaches its enemy's flanks may send up to 2 unengaged models round each"
    " after every win, where there is room, and round the rear once the flanks are covered. They"
    " earn the flank or rear bonus if their whole unit has Unit Strength 5, but cancel no ranks."
    " They go back if it loses a round, or the combat ends.",
    reading=f"The bonus is from the {RULES_FAQ}, and the rest is the 4th edition's rule, and our"
    " memory of the 6th's. It takes the place of widening the front, which brings them back. They"
    " come from the rear ranks, and fall only once those have. A mark such as `lapping-left=2`"
    " counts them. Any who find no room to go back wait where they are, and earn no bonus.",
    topic="turning",
)
REDRESS = RULES.published(
    "redress",
    "Losses come off the rear rank, or off the ends of a single rank. Enemies that they part are"
    " slid back into contact.",
    cite=f"{_RED_ELF}; {RULES_FAQ}, section 4",
    reading="A single rank loses both ends evenly. The unit whose turn it is slides first, and the"
    " slide is taken back if it then flees or pursues.",
    topic="enemy",
)
