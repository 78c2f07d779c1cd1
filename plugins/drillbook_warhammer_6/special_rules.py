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
    "A flyer flees 3D6 in, over anything. In a wood it flees on foot.",
    topic="charging",
)
WAR_MACHINE_FLEES = RULES.published(
    "war-machine-flees",
    "A war machine's crew flee as a unit of their own, and leave it abandoned. It then hinders no"
    " move, and a charger that reaches it destroys it without a fight.",
    cite=f"The rulebook's errata, page 119, and the {RULES_FAQ}",
    reading="The crew are named after the machine, as `cannon-crew`. No one may stop on it.",
    topic="charging",
)
MACHINE_CREW = RULES.published(
    "machine-crew",
    "Crew never charge. Away from a machine they must flee any charge, and they may man one that"
    " has been abandoned.",
    cite=RULES_FAQ,
    reading="A machine and its crew are one model until they part.",
    topic="charging",
)
CHARIOT_IN_TERRAIN = RULES.published(
    "chariot-in-terrain",
    "A chariot that is forced into difficult ground or over an obstacle takes D6 hits of"
    " Strength 6.",
    reading=f"As the {RULES_FAQ} advises, it may drive out again, for another D6 hits. The players"
    " roll to wound.",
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
ETHEREAL = RULES.published(
    "ethereal",
    "Ethereal creatures pay nothing for terrain, and pass through the impassable, though they"
    " cannot stop in it.",
    cite=_VAMPIRES,
    topic="terrain",
)
