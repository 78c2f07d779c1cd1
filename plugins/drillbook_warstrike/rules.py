"""The rules of WarStrike's movement draft, in our own words."""

from drillbook import Rulebook

RULES = Rulebook(
    source="SandWyrm's M42 draft, Movement, Part 1: Moving Models",
    published="warstrike.org, Updated Outline: Action Phase, Part 2 (November 2012)",
)

ADVANCE = RULES.source(
    "advance",
    "A unit's leader advances up to his Mv. Of the models in command, only he is measured.",
    reading="What is measured is the path of the centre of his base.",
    topic="measuring",
)
DOUBLE = RULES.source(
    "double",
    "At the double he goes up to twice his Mv. The unit then loses 1 Evasion and may not shoot:"
    " it is marked evasion-1 and no-shooting.",
    reading="The draft still shows an older re-roll, which the Evasion penalty replaced. If any"
    " model is ordered to double, the unit has.",
    topic="measuring",
)
DOUBLE_NEAR_ENEMY = RULES.source(
    "double-near-enemy",
    "A unit cannot move at the double within 12 in of an enemy model.",
    reading="This holds for every model of the unit, even one that stays, and at every point of"
    " a path, both ends included.",
    topic="enemy",
)
COMMAND_DISTANCE = RULES.source(
    "command-distance",
    "Command distance is twice Ld from the leader. A model that starts within it may stay, or go"
    " to any place within it of where he ends, however far that is.",
    reading="The Ld is the leader's. Some legal route must exist, but the player need not give"
    " it. A route that is given is judged as given.",
    topic="command",
)
LEADER_FIRST = RULES.source(
    "leader-first", "The leader moves before any other model, or not at all.", topic="command"
)
LEADER_ISOLATED = RULES.source(
    "leader-isolated",
    "The leader cannot move unless at least half of the unit's models are in command distance.",
    reading="He counts himself, and casualties are not counted.",
    topic="command",
)
SWARM = RULES.source(
    "swarm",
    "A swarm has no set leader: any of its models leads it for the phase.",
    reading="It is the first model named in the order.",
    topic="command",
)
STRAGGLER = RULES.source(
    "straggler",
    "A model that starts outside command distance either stays or moves closer to the leader. If"
    " it doubles, the whole unit has.",
    reading="It is measured, up to its Mv or twice that at the double, and must end closer to"
    " the leader's new place than it started.",
    topic="command",
)
LEADERLESS = RULES.source(
    "leaderless",
    "A unit whose leader is dead cannot move, and is marked no-counter-attack and no-consolidate."
    " Knights pick a new leader instead. Grün cannot move, but never get the marks.",
    reading="Where a scenario names no leader the first model leads, unless `started` shows that"
    " the unit has had losses.",
    topic="command",
)
KEEP_AWAY = RULES.source(
    "keep-away",
    "No model comes closer than 2 in to an enemy model, unless its leader has moved into assault.",
    reading="This holds along the whole path. A model that starts closer may move, as long as it"
    " gets no closer to that enemy.",
    topic="enemy",
)
ASSAULT = RULES.source(
    "assault",
    "A leader who ends in contact with an enemy model has moved into assault. Both units are"
    " engaged, and his followers may come within 2 in of any enemy.",
    reading="That includes a leader who stays in contact. The draft does not hold an engaged unit"
    " in place, so it may move away.",
    topic="charging",
)
MUST_CLOSE = RULES.source(
    "must-close",
    "In an assault, every model in command distance gets as close to an enemy as it can.",
    reading="It binds the models that start in command distance. Each ends in contact, or where"
    " no free legal place is more than 0.25 in closer. None has to end in dangerous terrain.",
    topic="charging",
)
DEFENSIVE_FIRE = RULES.source(
    "defensive-fire",
    "When movement ends, each enemy model within 12 in of a model of an assaulting unit may fire"
    " on it, and is marked defensive-fire.",
    topic="charging",
)
WHO_FIGHTS = RULES.source(
    "who-fights",
    "A model in contact with the enemy, or within 2 in of a friend that is, is marked fights. Any"
    " other within 6 in of an engaged model is marked assault-weapons.",
    reading="The draft queries the 2 in, so it is the option `fight-range`. An engaged model is"
    " one in contact, of either side, and a friend may be of another unit.",
    topic="charging",
)
TERRAIN = RULES.published(
    "terrain",
    "Woods and ruins are difficult, so nobody doubles through them, and slow, which halves Mv,"
    " rounded down. Quick going adds 3 in to Mv. A model that ends its move in dangerous terrain"
    " is destroyed.",
    reading="Any part of a base counts, at any point of its path, but touching an edge does not."
    " Only a measured model is slowed. That roads are quick is a house rule, the option"
    " `quick-roads`: a move whose centre keeps to a road is quick, whatever the road runs through.",
    topic="terrain",
)
OVERLAP = RULES.house(
    "overlap",
    "Models pass through their own unit but no other, and never end on another base.",
    reading="Where bases end is judged once the whole unit has moved.",
)
