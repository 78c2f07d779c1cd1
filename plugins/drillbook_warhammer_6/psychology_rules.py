"""The rulebook's chapter on psychology and leadership, in our own words."""

from drillbook_warhammer_6.rules import RULES, RULES_FAQ, TRANSCRIPT

GENERAL = RULES.house(
    "general",
    "A unit within 12 in of the General may use his Leadership, unless he is fleeing.",
    reading="This is from memory of the rulebook.",
    topic="command",
)
MUSICIAN = RULES.house(
    "musician",
    "A musician adds 1 to a unit's Leadership when it rallies, up to 10.",
    reading="This is from memory of the rulebook.",
    topic="command",
)
UNIT_STRENGTH = RULES.house(
    "unit-strength",
    "A model on foot has a Unit Strength of 1, cavalry 2, an ogre 3, a chariot 4, a monster its"
    " Wounds and a war machine its crew. A rider adds 1 to a monster or chariot.",
    reading="The figures for cavalry, monsters and riders are published, and the others are from"
    " memory. A base 40 mm wide is taken for an ogre's, and a long one for cavalry. A profile's"
    " `unit-strength` overrides all this.",
    topic="command",
)
PANIC_TESTS = RULES.published(
    "panic-tests",
    "A unit tests for panic if fleeing friends within 4 in outnumber it as its turn starts, if a"
    " friend within 6 in breaks or is destroyed in combat, if chargers run down friends within 4"
    " in, if Unit Strength 5 charges its flank or rear while it is fighting, or if shooting or"
    " magic kills a quarter of it or wipes out a friend within 4 in.",
    cite=f"Warhammer, 6th edition (6th.whfb.app), its errata, and the {RULES_FAQ}",
    reading="One `lose` for a unit that has not fought, in its enemy's turn, is taken for one"
    " phase's losses to shooting or magic. Give `panic` for any cause that the referee cannot see."
    " As a house rule, from memory, tests that fall together come in the order panic, terror,"
    " stupidity.",
    topic="command",
)
PANIC_FLIGHT = RULES.published(
    "panic-flight",
    "A unit that panics flees from the cause, on a line of its player's choosing. After a test at"
    " the start of its turn it runs with the compulsory moves, and cannot rally in that turn.",
    cite="The rulebook's errata, page 81",
    reading="With no known cause it flees from the nearest enemy. `panic: facing D` picks a line"
    " within 45° of straight away. A unit in combat, or a machine's crew, runs at once.",
    topic="command",
)
PANIC_IN_COMBAT = RULES.published(
    "panic-in-combat",
    "A unit that panics out of a combat flees as if it had broken, and may be pursued only if its"
    " enemy won the last round. Its friends do not test for that.",
    reading="So it is with one that flees a combat through fear or terror.",
    topic="enemy",
)
PANICKED_CHARGER = RULES.house(
    "panicked-charger",
    "A charger that loses a quarter of its models to a stand and shoot tests for panic at once,"
    " and if it fails, flees from where it was shot.",
    reading="The test is published. The quarter, and the flight at once, are from memory.",
    topic="charging",
)
FEAR_CHARGED = RULES.published(
    "fear-charged",
    "A unit tests for each charger in range that it fears. If it fails, it flees unless its Unit"
    " Strength is at least the charger's. If only a character causes the fear, only his counts.",
    cite=f"{TRANSCRIPT}, its errata, and the {RULES_FAQ}",
    topic="charging",
)
FEAR_CHARGING = RULES.published(
    "fear-charging",
    "A unit must pass a test to charge what it fears, or else does not charge, move or shoot.",
    cite=TRANSCRIPT,
    reading="As a house rule, from memory, those that cause fear ignore it and only fear terror,"
    " and those that cause terror ignore both. A character who causes fear is feared wherever he"
    " stands in his unit, and does not protect it.",
    topic="charging",
)
TERROR = RULES.published(
    "terror",
    "Once in a battle a unit tests for terror: when it would charge such an enemy, is charged by"
    " one, or starts its turn within 6 in of one. If it fails, it flees. Afterwards it only fears"
    " them.",
    cite=TRANSCRIPT,
    topic="command",
)
STUPIDITY = RULES.published(
    "stupidity",
    "A stupid unit tests as each of its turns starts. If it fails, it stumbles straight ahead at"
    " half speed, cannot choose to flee, and is lost if it leaves the table. A stupid character"
    " takes his unit along, at half his Move or all of its own, whichever is less.",
    cite=f"{TRANSCRIPT}, and the {RULES_FAQ}",
    reading="As a house rule, from memory, it goes with the compulsory moves, charges an enemy that"
    " it meets, and pins a friend for the rest of the turn.",
    topic="command",
)
FRENZY = RULES.published(
    "frenzy",
    "Once the other charges are declared, a frenzied unit that can reach an enemy must charge.",
    reading="To pick its target, declare the charge yourself. Otherwise it takes the nearest.",
    topic="charging",
)
IMMUNE = RULES.published(
    "immune",
    "Troops that are immune to psychology, unbreakable or frenzied take no psychology tests, and"
    " cannot choose to flee a charge. Such a character does not stop his unit from fleeing.",
    cite=RULES_FAQ,
    topic="charging",
)
MONSTER_REACTION = RULES.published(
    "monster-reaction",
    "A monster whose rider dies tests on its own Leadership. If it fails, then on a D6 it bolts"
    " for the nearest edge (1-2), attacks the nearest unit that it sees (3-4), or stays over its"
    " master for good (5-6).",
    cite=RULES_FAQ,
    reading="Give `lose-rider`. A monster that is fighting or fleeing tests when it next starts its"
    " turn free. The referee then makes its charges and its moves, and turns one that stays to face"
    " the nearest enemy. One that attacks a friend goes up to it, and the players record the"
    " losses.",
    topic="command",
)
