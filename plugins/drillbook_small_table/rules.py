"""The rules of Small Table Fantasy Battles, in our own words."""

from drillbook import Rulebook

RULES = Rulebook(source="Small Table Fantasy Battles, part 4: Movement")

STAND = RULES.source(
    "stand",
    "A unit may always stand still, and rotating or changing formation counts as that. Any other"
    " order marks it moved.",
)
ROTATE = RULES.source(
    "rotate", "A unit may spend the phase turning up to 180° on its centre.", topic="turning"
)
FORMATION = RULES.source(
    "formation",
    "A unit may spend the phase changing formation. Its command stand stays, and the others line"
    " up with it, edge to edge.",
    reading="The stands are lifted and set down, so nothing is swept.",
    topic="turning",
)
FORMATION_CENTRED = RULES.source(
    "formation-centred",
    "The command stand stays the centre of the formation.",
    reading="The stands to its left and right differ in number by at most one, and depth goes"
    " behind it.",
    topic="command",
)
HALF_MOVE = RULES.source(
    "half-move",
    "Sideways or backwards, a unit goes up to half its Move, rounded up.",
    topic="measuring",
)
MOVE_DISTANCE = RULES.source(
    "move-distance",
    "Forward, a unit goes up to its Move, or twice that in a forced march.",
    topic="measuring",
)
PIVOT = RULES.source(
    "pivot",
    "At any point of a move or march, a unit may pivot up to 90° on its centre. Whatever the"
    " angle, that costs half its Move, rounded up.",
    reading="In a march it is half of the undoubled Move, as the article's example shows. A move"
    " has one pivot, unless the option `pivots` says otherwise.",
    topic="turning",
)
MARCH_BLOCK = RULES.source(
    "march-block",
    "A unit cannot march with an enemy near as it starts.",
    reading="The article gives no range. The 8 cm is a house rule: the option `march-block`.",
    topic="enemy",
)
IMPASSABLE = RULES.house(
    "impassable", "No part of a unit crosses impassable terrain, even as it turns.", topic="terrain"
)
OVERLAP = RULES.house(
    "overlap",
    "No part of a unit crosses another unit or touches an enemy, even as it turns.",
    reading="Charging is in an article that was not found, so this system has no charge. A unit"
    " that starts in contact may stand, or move off.",
    topic="enemy",
)
ROUGH = RULES.house(
    "rough",
    "Rough ground has no effect, unless the option `rough` makes it `slow` or `impassable`.",
    reading="Slow: distance costs double while any of the unit is in it.",
    topic="terrain",
)
