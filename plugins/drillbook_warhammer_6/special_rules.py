"""The rules for flyers, war machines, chariots and the undead, in our own words."""

from drillbook_warhammer_6.rules import RULES, RULES_FAQ

_VAMPIRES = "The Vampire Counts army book, as the community's army list files quote it"

FLY = RULES.published(
    "fly",
    "In place of its move on the ground, a flyer goes up to 20 in over anything, and ends facing"
    " any way. It neither takes off nor lands in a wood.",
    reading="A wood is difficult or very difficult ground that blocks sight. A unit of flyers has"
    " the type `skirmishers`, and a single one `monster`.",
    topic="measuring",
)
FLY_CHARGE = RULES.published(
    "fly-charge",
    "A flying charge reaches 20 in, over anything, and if it fails goes the whole 20 in.",
    cite=f"Warhammer, 6th edition (6th.whfb.app), and the {RULES_FAQ}",
    reading="It hits the side in whose zone it started. It goes on foot if only that would arrive."
    " A failed one comes down at the furthest place on its line where it can.",
    topic="charging",
)
FLY_FLEE = RULES.published(
    "fly-flee",
    "A flyer flees and pursues 3D6 in, over anything. In a wood it does so on foot.",
    reading="It comes down short of a wood that its roll would end in. In pursuit, it charges a"
    " fresh enemy only if it would come down on it.",
    topic="charging",
)
WAR_MACHINE_FLEES = RULES.published(
    "war-machine-flees",
    "A war machine's crew flee as a unit of their own, and leave it abandoned. It then hinders no"
    " move, and a charger that reaches it destroys it without a fight. So do enemies who break its"
    " crew and do not pursue.",
    cite=f"The rulebook's errata, page 119, and the {RULES_FAQ}",
    reading="The crew are named after the machine, as `cannon-crew`. No one may stop on it.",
    topic="charging",
)
MACHINE_CREW = RULES.published(
    "machine-crew",
    "Crew never charge. Away from a machine they must flee any charge, and they may man one that"
    " has been abandoned.",
    cite=RULES_FAQ,
    reading="A machine and its crew are one model until they part. The crew stand on its base,"
    " between it and any chargers, so it has no flank or rear. As a house rule, from memory, it"
    " turns freely and goes at its crew's Move, less in proportion to those lost: give"
    " `lose-crew`.",
    topic="charging",
)
MONSTER_AND_HANDLERS = RULES.published(
    "monster-and-handlers",
    "A monster and its handlers are not skirmishers, and their arcs are the monster's. Each goes at"
    " its own Move, within 1 in of the others, and they form up for combat as skirmishers do.",
    cite=f"{RULES_FAQ}, section 8",
    reading="Give the unit this `type`, and list its models. The monster has the biggest base. They"
    " charge at the pace of the slowest, over the monster's ground.",
    topic="measuring",
)
MAGICAL_MOVES = RULES.published(
    "magical-moves",
    "Some spells move a unit, even one that has moved or just rallied, and can take it into"
    " combat.",
    cite=f"{RULES_FAQ}, section 15",
    reading="Each spell has its own distance, which the players give to `spell-move` or"
    " `spell-charge`. As a house rule, the move is otherwise an ordinary one, and a unit that is"
    " charged takes its psychology tests but can only hold. Use `put` for any other spell,"
    " and for a regiment that has broken ranks.",
    topic="measuring",
)
CHARIOT_IN_TERRAIN = RULES.published(
    "chariot-in-terrain",
    "A chariot that is forced into difficult ground or over an obstacle takes D6 hits of"
    " Strength 6.",
    reading=f"As the {RULES_FAQ} advises, it may drive out again, for another D6 hits. The players"
    " roll to wound.",
    topic="terrain",
)
BUILDINGS = RULES.published(
    "buildings",
    "A unit that charges troops in a building becomes skirmishers as it declares. It goes through"
    " an unguarded door or ground-floor window, and halts at a guarded one, where 2 models a side"
    " fight as over a defended obstacle. Models that are too large cannot go in.",
    reading="This is for a `building` that is given `doors` or `windows`, and whose outline is then"
    " its ground plan. An opening is 2 in wide, and a model within 1 in behind it guards it. The"
    " referee takes an unguarded one if the charge reaches the defenders that way. Only man-sized"
    " models on foot go in, and walls stop all but flyers and the ethereal.",
    topic="terrain",
)
ENTERING_BUILDINGS = RULES.house(
    "entering-buildings",
    "A unit spends its move to `enter` a building by a door that it can reach, or to `leave` by"
    " one. Its models move about inside as skirmishers do, and it neither charges out nor pursues.",
    reading="The 6th edition's pages on this were not found, so it follows the 4th and 7th's. A"
    " door is measured to from the nearest model, whichever way that faces. A building holds as"
    " many as fit on its floor, and they are posted at its openings first. They flee by any way"
    " out, and leave by a window if there is no door. A unit that a charge took only partly inside"
    " must enter or leave before it goes on. A regiment that is left in skirmish order outside must"
    " reform, and does so as the remaining moves end if it has done nothing else.",
    topic="terrain",
)
UNDEAD = RULES.published(
    "undead",
    "The undead cause fear, are immune to psychology, and can only hold against a charge. They"
    " march only if they are characters, or start within 12 in of their General.",
    cite=_VAMPIRES,
    reading="Skirmishers who cannot march go only their Move.",
    topic="command",
)
CRUMBLING = RULES.published(
    "crumbling",
    "Beaten undead take no Break test, but suffer a wound for each point of the margin. If their"
    " General dies, all but characters test on Leadership as that phase ends, and as each of their"
    " turns starts, and suffer a wound for each point that they fail by.",
    cite="The Vampire Counts army book (6th.whfb.app)",
    reading="As a house rule, from memory, beaten undead suffer one fewer within 12 in of their"
    " Battle Standard. The referee removes troopers by their profile's `wounds`, which is 1 if it"
    " is not given and their bases are under 40 mm wide. Other wounds are only counted.",
    topic="command",
)
ETHEREAL = RULES.published(
    "ethereal",
    "Ethereal creatures pay nothing for terrain, and pass through the impassable, though they"
    " cannot stop in it.",
    cite=_VAMPIRES,
    topic="terrain",
)
