"""The movement rules of The 9th Age, 3rd edition, in our own words."""

from drillbook import Position, Rule, Rulebook

RULES = Rulebook(
    source="The 9th Age: Fantasy Battles, 3rd edition: Manoeuvre Types",
    published="The 9th Age: Fantasy Battles, 3rd edition, as given in vflam/t9a, T9A-FB-3rd.gst",
)


def in_force(position: Position, rule: Rule) -> bool:
    """Whether a rule is played, which it is unless a variant waives it."""
    return rule.id not in position.system.waives


PIVOT = RULES.source(
    "pivot",
    "A pivot takes the unit off the table and puts it back facing any way, with its centre and its"
    " number of files unchanged. It passes over nothing.",
    topic="turning",
)
PIVOT_MODEL_LIMIT = RULES.source(
    "pivot-model-limit",
    "A pivot may carry no model further than twice its Mobility, measured straight between the"
    " centres of its base.",
    reading="Models may swap places, so it is enough that one way of sharing out the places keeps"
    " to the limit. An incomplete rear rank stays in the middle.",
    topic="turning",
)
SNAKE_WHEEL = RULES.source(
    "snake-wheel",
    "A wheel swings the unit forwards round one of its front corners, through 90° or less.",
    topic="turning",
)
WHEEL_COST = RULES.source(
    "wheel-cost",
    "A wheel is measured by how far its outer front corner gains in the direction that the unit"
    " faced before: the frontage times the sine of the angle.",
    topic="measuring",
)
SNAKE_DISTANCE = RULES.source(
    "snake-distance",
    "The straights and wheels of a move share one allowance. That is Mobility for an advance, and"
    " double Mobility for a march.",
    topic="measuring",
)
SNAKE_ONE_WHEEL = RULES.source(
    "snake-one-wheel",
    "A snake is a straight, a wheel and a straight, and may leave out any of them. A charge gets"
    " one snake. An advance or a march gets as many as it likes.",
    topic="turning",
)
SNAKE_FRONT_ONLY = RULES.source(
    "snake-front-only",
    "While it snakes, and while a charger aligns, a unit is only its front edge. Once the snake is"
    " over, it is its whole rectangle again.",
    reading="That holds between two snakes too. Somewhere on the straight between two wheels, the"
    " whole unit must have the 0.5 in that a move needs.",
    topic="turning",
)
SNAKE_LINE = RULES.source(
    "snake-line",
    "To see what a snaking unit touches, its ranks close up to the front edge, it travels as that"
    " line, and its ranks open out backwards where it stops. Each file keeps its width.",
    reading="Between two snakes it opens out where that meets the least dangerous terrain.",
    topic="terrain",
)
HEADING = RULES.published(
    "heading",
    "However often it wheels, a unit never faces more than 90° from the way that it set off. In an"
    " advance, it sets off after the pivot.",
    topic="turning",
)
MARCH_NO_PIVOT = RULES.published(
    "march-no-pivot",
    "An advance may open with one free pivot. A march has none, needs no test, and marks the unit"
    " no-shooting, unless it has March and Shoot.",
    topic="turning",
)
FINAL_POSITION = RULES.published(
    "final-position",
    "Every corner of a unit must finish within twice its Mobility of where one of its corners,"
    " any one, began.",
    reading="This binds advances, marches and reforms, and not charges or flight.",
    topic="measuring",
)
SPACING_DURING = RULES.published(
    "spacing-during",
    "On its way, and as its pivot ends, a unit stays at least 0.5 in from friends, enemies and"
    " impassable terrain.",
    reading="A unit that starts closer than that may keep the gap that it has. A charger need only"
    " avoid touching, and may brush its friends.",
    topic="enemy",
)
SPACING_END = RULES.published(
    "spacing-end",
    "A unit finishes more than 1 in from friends, enemies and impassable terrain. A charge, a"
    " failed charge or flight can leave it closer, and it need not back off until it has once been"
    " further away.",
    reading="Until then it may close to 0.5 in, or keep a smaller gap that it already has.",
    topic="enemy",
)
TABLE_EDGE = RULES.published(
    "table-edge",
    "The rear of a unit may swing over the table's edge as it moves. Its front may not, and all of"
    " it must finish on the table.",
    topic="terrain",
)
REFORM = RULES.published(
    "reform",
    "A reform sets the unit down facing any way, with its centre up to half its Mobility away, or"
    " twice it for light troops. No model walks more than twice its Mobility, going round"
    " obstacles. It may gain or lose 2 files, or 4 with a musician, and may be deeper than it is"
    " wide only with 5 files: 3 at Height 3 or 4, and 1 at Height 5.",
    reading="A model passes an obstacle narrow side on, 0.5 in away. Light troops go only their"
    " Mobility if they start within 3 in of a steady enemy with a musician. Beyond their Mobility"
    " they test for any dangerous terrain that they cannot walk round.",
    topic="turning",
)
MATCHING_BASE = RULES.published(
    "matching-base",
    "A base that is a whole number of the unit's stands inside it, and displaces so many. It cannot"
    " join a unit of several ranks that is narrower than itself, and the unit cannot reform so.",
    topic="command",
)
ENGAGED = RULES.published(
    "engaged",
    "Enemies in contact are engaged. They cannot move, charge, flee or rally until they part.",
    reading="The players fight each round, and give its losses with lose and its result with"
    " beaten.",
    topic="enemy",
)
LINE_OF_SIGHT = RULES.published(
    "line-of-sight",
    "Impassable terrain and hills hide what is behind them, but a unit can see on to or off a"
    " hill. Another unit blocks the view if it is as tall as both the looker and the target. If"
    " either of those is wholly on a hill, only units on hills do.",
    topic="charging",
)
OPAQUE_BY_MODEL = RULES.published(
    "opaque-by-model",
    "It is each model that sees out of the terrain that it stands in, and is seen in it. A hill"
    " under only the rear ranks still hides things from the front rank.",
    topic="charging",
)
CHARGE_DECLARE = RULES.published(
    "charge-declare",
    "To declare a charge, a unit needs the target in sight of its front rank and no more than 45°"
    " off, within reach of its best roll, and room to get there. The target chooses to hold or to"
    " flee. If it flees, each of its chargers may try once to redirect at another unit, by rolling"
    " its Discipline or less on 2D6.",
    reading="There is room if the charge could be completed along with those already declared. A"
    " redirect must come before the next charge is declared.",
    topic="charging",
)
CHARGE_RANGE = RULES.published(
    "charge-range",
    "A charge succeeds if a D6, plus 4, plus the unit's Charge is at least the gap between the two"
    " units. Swiftstride, which all Cavalry and Beasts have, rolls two dice and keeps the higher."
    " The snake may then be any length.",
    topic="charging",
)
CHARGE_FACING = RULES.published(
    "charge-facing",
    "Lines drawn diagonally out from the target's corners divide its front, flanks and rear. The"
    " charger must hit the side that the middle of its own front edge stands before.",
    reading="On the line itself, the front or the rear counts, and not the flank.",
    topic="charging",
)
ALIGN = RULES.published(
    "align",
    "When its front touches the target, the charger is set down square against that side, still"
    " covering the spot that it touched. It must bring as many of the target's models into contact"
    " as it can, and then as many of its own. Units charging one target all roll first, and move"
    " in the order that gets the most of them in.",
    reading="Corners count as contact. Ties go to the shortest move: the place nearest the"
    " charger's start, by a straight if that will do and otherwise by the cheapest snake. A snake"
    " that is written out stops as it meets the target, and runs on to it if it ends in a wheel.",
    topic="charging",
)
UNALIGNED_CHARGE = RULES.published(
    "unaligned-charge",
    "A lone charger that cannot stand square is set down as nearly square as it can, still on the"
    " spot that it touched. The target then turns about that spot to close the angle, as far as it"
    " has room. The charger's front may not end across the line of the side charged.",
    reading="A target that is already engaged does not turn. The least angle is sought among the"
    " snakes that the referee tries, and a written snake may be up to 0.1° worse, or any better.",
    topic="charging",
)
BLOCKED_PATH = RULES.published(
    "blocked-path",
    "A lone charger that cannot reach the proper side of the first thing straight ahead of it"
    " charges the nearer of the next two sides. It may not if the target flees, or if its own"
    " friends, engaged on the proper side, are what keeps it out.",
    topic="charging",
)
FAILED_CHARGE = RULES.published(
    "failed-charge",
    "A charger that fails goes 4 in: it wheels until it faces the middle of the side that it"
    " charged, and goes straight with what is left, halting before it touches anything. It is"
    " marked failed-charge and no-shooting, and has had its move.",
    reading="It also halts at the table's edge, and where its whole rectangle last had room.",
    topic="charging",
)
CHARGER_LOSSES = RULES.published(
    "charger-losses",
    "A charger whose casualties during its Charge Move leave it unable to finish is put back at its"
    " start, and makes a failed charge.",
    reading="Record such casualties before charge-move, which then judges the survivors from the"
    " start. If it has been given, undo it: the roll stays the same. Only an army book can cause"
    " them, since Stand and Shoot and dangerous terrain come once the move is over.",
    topic="charging",
)
FLEE = RULES.published(
    "flee",
    "A fleeing unit turns its back on the enemy's centre and runs 2D6 in, through anything, and"
    " further if it needs room to stand. Swiftstride keeps the best two of three dice. It is"
    " destroyed if it touches the table's edge or a unit charging it. In its rally phase it rolls"
    " 2D6: on its Discipline or less it rallies and may pivot, and otherwise it flees again, from"
    " the nearest steady enemy.",
    reading="The mark fleeing stands for the rulebook's Shaken, and the mark shaken does as well."
    " A unit flees from only one charge in a phase.",
    topic="command",
)
FEIGNED_FLIGHT = RULES.published(
    "feigned-flight",
    "A unit with Feigned Flight may choose to break, before any Break test, and cannot be pursued"
    " if its side won. After that or a flight from a charge by choice, it panics no friends and"
    " rallies without a roll, unless it has fled again.",
    topic="command",
)
DECIMATED = RULES.published(
    "decimated",
    "A unit down to a quarter of its starting strength, or less, is destroyed instead of fleeing.",
    reading="Strength is counted in Health Points, and for each character apart from the rank"
    " and file. Only the decimated are removed, and the rest flee.",
    topic="command",
)
DANGEROUS_TERRAIN = RULES.published(
    "dangerous-terrain",
    "A unit that marches, charges, fails a charge or flees rolls for each dangerous feature that it"
    " touched: its Height in dice for every two models or odd one, with a wound on each 6. Ruins"
    " endanger everyone, forests the mounted, walls constructs and water those in metal armour,"
    " and flight through an enemy or impassable terrain wounds on a 4 or more. Striders are safe"
    " from all but the enemy, and a strider of one kind, such as strider-forest, from that kind.",
    reading="The referee rolls the special-save of a profile that has one, and reports the wounds."
    " The players record them with wound or lose.",
    topic="terrain",
)
TERRAIN_TESTS_IN_TURN = RULES.published(
    "terrain-tests-in-turn",
    "A unit tests for one feature at a time, and those who fall roll no dice for the next.",
    reading="A unit whose health is not given keeps at least one model to roll for.",
    topic="terrain",
)
TERRAIN_BY_POOL = RULES.published(
    "terrain-by-pool",
    "Each character in a unit tests apart from the rank and file, at his own Height, and only for"
    " a feature that his own file touched and that endangers him.",
    topic="terrain",
)
SWEEPING_ATTACK = RULES.published(
    "sweeping-attack",
    "A unit with a sweeping attack may use it on an enemy that is not engaged, if it comes within"
    " 1 in as it advances or marches. It sweeps one enemy, once in a turn, straight after the"
    " move.",
    reading="The targets are reported. Choose one with sweep, and the players resolve the attack.",
    topic="enemy",
)
SWEEP_ON_REFORM = RULES.published(
    "sweep-on-reform",
    "A reform earns a sweeping attack too. On its way the unit must be able to stand within 1 in of"
    " the enemy, and 0.5 in from everything, and its distances are measured by way of that place.",
    reading="The referee looks for such a place in the formations that it starts and ends in,"
    " between its straight way and the enemy. Any other can be given to sweep, which judges it.",
    topic="enemy",
)
STAND_AND_SHOOT = RULES.published(
    "stand-and-shoot",
    "A unit with Stand and Shoot may shoot at a charger that has just hit its front, if it was not"
    " engaged already and the charger began further away than its own Charge Speed.",
    reading="The chance is reported, and the players resolve the attack.",
    topic="charging",
)
EMPLACEMENT = RULES.published(
    "emplacement",
    "An Emplacement, such as a war machine, cannot charge, march, pursue or choose to flee, and is"
    " destroyed if it is made to flee. Any move marks it no-shooting. It sees all round.",
)
RANDOM_MOVEMENT = RULES.published(
    "random-movement",
    "A unit with Random Movement declares no charges. It must move before the rest: it picks a"
    " direction, rolls its dice and goes as a pursuer does, so that it charges any enemy that it"
    " meets. It tests for terrain only if it charges, and flees and pursues on the same dice."
    " Their best roll is its Mobility and its Charge Speed.",
    reading="The dice are so many D6.",
    topic="measuring",
)
GHOST_STEP = RULES.published(
    "ghost-step",
    "A unit with Ghost Step moves through any terrain, and never tests for it. It must still end"
    " clear of impassable terrain, and backs up if a failed charge or a pursuit would leave it"
    " there.",
    topic="terrain",
)
UNDEAD = RULES.published(
    "undead",
    "A unit with Undead models may march, or reform further than its Mobility, only while it is"
    " within 12 in of a friend's Commanding Presence.",
    topic="command",
)
FLY = RULES.published(
    "fly",
    "A flyer passes over units and terrain as it moves or charges. They count only where it takes"
    " off and lands.",
    reading="It fails a charge, and flees, on the ground.",
    topic="terrain",
)
POST_COMBAT_PIVOT = RULES.published(
    "post-combat-pivot",
    "A unit whose combat has just ended may pivot. If it does, it cannot charge in the player turn"
    " that follows.",
    reading="It may do so until the turn ends or it moves, and cannot charge in that turn either.",
    topic="turning",
)
LEFT_TO_THE_PLAYERS = RULES.house(
    "record",
    "Shooting, magic and the blows of a melee are the players' own: they record the result with"
    " wound, lose and beaten.",
    reading="They are also left: the dice and the range of each spell and ability; which side is"
    " the Attacker; Victory Points and the rulebook's objectives; and the rules of army books.",
)
