"""The rules for characters, and for the other Attachable Models, in our own words."""

from drillbook_ninth_age.rules import RULES

JOIN = RULES.published(
    "join",
    "A character joins a friendly unit by reaching his place in it with a reform, an advance or a"
    " march, and ignores spacing with it. The unit may not move afterwards, and must not be Shaken"
    " or engaged. It may not end deeper than it is wide without a Proper Rank.",
    reading="He need not arrive facing the unit's way. The referee finds the last wheel and"
    " straight, after any steps that are written. A single rank grows wider. To start a scenario"
    " with him in a unit, list him under its key characters.",
    topic="command",
)
FRONT_RANK = RULES.published(
    "front-rank",
    "Characters stand in the front rank or, once it is full of them, as far forward as they can."
    " One with Stand Behind and a matching base may stand anywhere.",
    topic="command",
)
MISMATCHING_BASE = RULES.published(
    "mismatching-base",
    "Any other base stands against a flank, level with the front, and there is room for one on"
    " each. It does not count towards Proper Ranks.",
    reading="It is not counted in the files of a reform. Models in contact are counted as if the"
    " unit's own files shared the whole width evenly.",
    topic="command",
)
REORDER = RULES.published(
    "reorder",
    "A character may change places in his unit as part of a move or a pivot, but never in a charge,"
    " a pursuit or a flight.",
    reading="The order place is given before the unit moves, and takes him at most its Mobility. It"
    " does not spend the unit's move, and is not added to it.",
    topic="command",
)
LEAVE = RULES.published(
    "leave",
    "A character leaves a unit with a move of his own, and ignores spacing with it. The unit may"
    " still move. He cannot leave once he has moved, or while it is engaged or Shaken.",
    topic="command",
)
CHARGE_OUT = RULES.published(
    "charge-out",
    "One character may charge out of a unit, which then cannot charge. Sight, distance and Charge"
    " Speed are his own, but the side hit and the way that the target flees go by the unit's place."
    " If his failed charge would leave him within 1 in of the unit, all of it fails with him.",
    reading="He is set down just in front of the unit as he declares, and needs room there. His"
    " snake starts from that spot, and his range is measured from his place in the rank.",
    topic="charging",
)
WHO_MAY_JOIN = RULES.published(
    "who-may-join",
    "Solitary units neither join nor are joined, and an Attached model never leaves. Unstable and"
    " Supernal models each mix only with their own kind. An Exclusive character joins only units"
    " that are what it names, and an Exclusive unit admits only such characters.",
    topic="command",
)
WAR_PLATFORM = RULES.published(
    "war-platform",
    "A War Platform joins as a character does, one to a unit. With rank and file on both its flanks"
    " it goes at their speed. Otherwise, like any character, it slows the unit to its own.",
    topic="command",
)
HIDDEN = RULES.published(
    "hidden",
    "A Hidden model starts off the table. As any player turn starts, it may replace a model of the"
    " same base and Height in the front rank of a friendly unit that it could join. That unit may"
    " be engaged, but not Shaken.",
    reading="Mark it off-table in the scenario, and reveal it before any charge is declared.",
    topic="command",
)
SKIRMISHER = RULES.published(
    "skirmisher",
    "Skirmishers are a block with 12.5 mm between its models, and the gaps are part of it. Only"
    " characters of their Height may join them, and any base but their own is mismatching. When the"
    " last skirmisher falls, the rest close up.",
    topic="command",
)
