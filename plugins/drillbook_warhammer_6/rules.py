"""The movement rules of Warhammer's 6th edition and the Direwolf FAQ, in our own words."""

from drillbook import Rulebook

FAQ = "Direwolf Movement FAQ v6.03"
RULES_FAQ = "Direwolf Rules FAQ v6.02"
TRANSCRIPT = "The rulebook, as transcribed at redelf.narod.ru"
RULES = Rulebook(source=FAQ, published="Warhammer, 6th edition (6th.whfb.app)")
_NEIGHBOURS = "found only for the 5th or 7th edition"

MOVE_DISTANCE = RULES.published(
    "move-distance",
    "A unit moves up to its Move, at the pace of its slowest model. A march goes twice as far,"
    " with wheels but no other manoeuvre, never in difficult ground or over an obstacle, and"
    " leaves the unit unable to shoot.",
    cite=f"Warhammer, 6th edition (6th.whfb.app); marching and terrain {_NEIGHBOURS}",
    reading="A war machine does not march.",
    topic="measuring",
)
WHEEL_COST = RULES.published(
    "wheel-cost",
    "A wheel turns on one front corner, and costs the distance that the other travels.",
    reading="That is its arc. Many players measure straight across: the option `wheel: chord`.",
    topic="turning",
)
TURN = RULES.published(
    "turn",
    "Ranked troops turn a right angle, or about, on the spot, for a quarter of their Move. They"
    " never pivot.",
    reading="The unit keeps its centre, and its ranks become files. On long bases it takes the"
    " frontage nearest to its old depth.",
    topic="turning",
)
RANKS = RULES.published(
    "ranks",
    "One rank more or fewer costs half of a unit's Move, and two cost all of it. The middle of"
    " the front stays put.",
    reading="`ranks N` gives the number of ranks to end with, on the narrowest front that has it.",
    topic="turning",
)
REFORM = RULES.published(
    "reform",
    "A reform takes the whole move. The unit takes any facing and frontage on the same centre,"
    " with no model going more than twice its Move. Fast cavalry reform for nothing as they go,"
    " so long as no model exceeds its move.",
    cite=f"Warhammer; the reform {_NEIGHBOURS}",
    reading="Any model may take any place, and is measured straight to it. A unit that spends its"
    " move reforming cannot shoot. Fast cavalry may give `reform` and then still move.",
    topic="turning",
)
TERRAIN = RULES.published(
    "terrain",
    "Distance costs double while any of a unit is in difficult ground, and fourfold in very"
    " difficult. An obstacle costs half its Move. Chariots enter none of these, and never march.",
    reading="An obstacle is paid for in each move in which the unit goes over it. Pieces that"
    " touch or lie in line, and that it crosses without getting clear, are one obstacle. An open"
    " gate is a gap in its wall, and costs nothing to a unit that fits it. A `building` with no"
    " `doors` or `windows` is played the simple way, as difficult ground.",
    topic="terrain",
)
MARCH_BLOCK = RULES.published(
    "march-block",
    "A unit cannot march if an enemy was within 8 in of it as the turn began. Skirmishers and a"
    " lone character on foot take no notice.",
    topic="enemy",
)
ONE_INCH = RULES.published(
    "one-inch",
    "A unit keeps 1 in from every enemy, unless it is charging.",
    reading="One that starts nearer may move, but no closer. By a house rule, the option"
    " `rear-swing`, a wheeling unit's rear may pass over things if the unit ends its move clear,"
    " and a single model's corners may swing nearer as it pivots.",
    topic="enemy",
)
SKIRMISHERS = RULES.published(
    "skirmishers",
    "Skirmishers and a lone character on foot go up to twice their Move in any direction, pay"
    " nothing for terrain, and see all round. Monsters and chariots pivot for nothing. In a"
    " charge, skirmishers form a line against the enemy, with the rest behind.",
    reading="Going further than Move stops them shooting.",
    topic="measuring",
)
ENGAGED = RULES.house(
    "engaged", "A unit in close combat makes no move, and can only hold.", topic="enemy"
)
CHARGE_DECLARE = RULES.published(
    "charge-declare",
    "A charger must see its target within its 90° front arc. Range is not measured, so a charge"
    " that is too long may be declared, and fails.",
    reading="Units block sight, as does terrain that says so, unless the charger or target stands"
    " in it. War machines do not charge.",
    topic="charging",
)
CHARGE_REACTION = RULES.published(
    "charge-reaction",
    "A charged unit holds, flees or, if it has missile weapons, stands and shoots. One that is"
    " already fleeing must flee.",
    reading="A unit flees once in a turn, however many charge it.",
    topic="charging",
)
CHARGE_MOVE = RULES.published(
    "charge-move",
    "Chargers move in the order declared, up to twice their Move, with one wheel, which is paid"
    " for and must bring as many of their models into contact as it can. Aligning is free.",
    reading="Corners count as contact, and among equal charges the referee takes the shortest."
    " Any other enemy touched is drawn into the combat. The odds shown as a charge is declared"
    " suppose that earlier chargers have moved, and that their targets have held.",
    topic="charging",
)
FAILED_CHARGE = RULES.published(
    "failed-charge",
    "A charger that cannot reach goes its Move towards the target, and cannot shoot.",
    reading="It goes straight on if the target lies ahead, and otherwise first wheels to face it.",
    topic="charging",
)
FLEE = RULES.published(
    "flee",
    "A unit flees at once, straight away from the charger, 2D6 in, or 3D6 if its Move is over 6."
    " If the charge still reaches, it is destroyed and the charger goes its full distance. In its"
    " own turns it must flee towards the nearest edge, and is lost on reaching it.",
    reading="It runs along the line from the centre of the largest charger, keeping its shape. Its"
    " hindmost part ends the distance rolled further on, or as much more as takes it clear.",
    topic="charging",
)
RALLY = RULES.published(
    "rally",
    "A fleeing unit must test to rally, on 2D6 at or under its Leadership, if it has at least a"
    " quarter of the models that it started with. It may then reform, but not move or shoot.",
    reading="A character in the front rank, or leading from the back, lends his Leadership. One who"
    " has joined counts among the models left, and not among those that it started with.",
    topic="command",
)
CHARACTERS = RULES.published(
    "characters",
    "A character joins a unit by moving to touch it, and it then has only the share of its move"
    " that he had left. He may leave in a later turn. He does neither while the unit is charging,"
    " fleeing or fighting.",
    reading="He goes in a straight line, and leaves before the unit moves. He may leave one unit"
    " and join another in one move. If mounted, he may march to do so when he could march alone.",
    topic="command",
)
RANDOM_MOVE = RULES.source(
    "random-move",
    "A unit whose Move is dice moves with the compulsory moves: it picks a direction, and then"
    " rolls. It declares no charge, but fights any enemy that it runs into.",
    cite=f"{FAQ}, rulings 12 and 22",
    reading="Given no direction it goes straight on. It stops at friends, impassable terrain and"
    " the table's edge, and flees on its own dice.",
    topic="measuring",
)
PURSUIT = RULES.published(
    "pursuit",
    "Pursuers roll as they would to flee, the highest Unit Strength first, and a roll that equals"
    " or beats the flight destroys the quarry. Either way a pursuer goes its whole roll towards it,"
    " over any ground but impassable. A unit pursues one enemy, once in a turn. One that pursues"
    " off the table comes back in its next turn.",
    cite=f"Warhammer, 6th edition (6th.whfb.app); {FAQ}, ruling 22",
    reading="As a house rule, from memory, only a unit whose opponents have all broken pursues. It"
    " goes straight ahead if its quarry's flight ends in that lane, and otherwise pivots towards"
    " it. It stops at a friend from outside its combat, ends 1 in from any enemy that it does not"
    " charge, and leaves the table if it meets the edge. With no break to answer, pursue records a"
    " pursuit that the players rolled, and that went straight ahead to an edge within the dice's"
    " reach.",
    topic="enemy",
)
LOSE_MOUNT = RULES.source(
    "lose-mount",
    "A rider whose mount or chariot is lost carries on alone, on foot.",
    cite=f"{FAQ}, rulings 7 to 10",
    reading="He stands where the middle of his mount was, and keeps the unit's name.",
)
DECLARE_AFTER_FLIGHT = RULES.house(
    "declare-after-flight",
    "Every charge is declared before anyone flees from one.",
    reading="Only the 7th edition's text was found for this. A reaction is asked for at once, so"
    " declare your other charges before it is given.",
    topic="charging",
)
FLEE_AVOIDS_ENEMY = RULES.published(
    "flee-avoids-enemy",
    "A fleeing unit goes as straight as it can, through no enemy, no nearer than 4 in to one, and"
    " round its friends. If it cannot do all of that, it gives up the last first.",
    reading="It veers to one side, and may bend back once, by the route that gains most ground. It"
    " gives up no more ground than a veer of 45° would to miss a friend or, while it runs from"
    " something, to keep 4 in.",
    topic="charging",
)
DRAWN_IN_REACTS = RULES.house(
    "drawn-in-reacts",
    "A second enemy that a charge cannot avoid has its own reaction, and takes its own tests.",
    reading="This is the 7th edition's rule, and our memory of the 6th's. It is any that the"
    " referee's way in would touch. It is asked once the target stands, and holds if play goes on.",
    topic="charging",
)
STAND_AND_SHOOT_ARC = RULES.published(
    "stand-and-shoot-arc",
    "To stand and shoot, a unit must see a charger within its front arc. So must fast cavalry.",
    cite=RULES_FAQ,
    topic="charging",
)
DEFENDED_OBSTACLE = RULES.published(
    "defended-obstacle",
    "Troops whose front rank is against an obstacle defend it. Chargers halt on their own side of"
    " it, and pay nothing for it. Chariots cannot make such a charge.",
    reading="`Against` is within 0.1 in. The charge is measured to the obstacle, as the 7th edition"
    " says outright.",
    topic="charging",
)
SKIRMISHERS_SCREEN = RULES.published(
    "skirmishers-screen",
    "Skirmishers block other units' sight across their gaps, as well as with their models.",
    reading="A gap of over 2 in can be seen through.",
    topic="charging",
)
WOOD_SIGHT = RULES.house(
    "wood-sight",
    "Sight goes 2 in through a wood, so troops deeper in neither see out nor are seen.",
    reading="This is the 7th edition's rule, and our memory of the 6th's. A wood is difficult or"
    " very difficult ground that blocks sight.",
    topic="terrain",
)
HILLS = RULES.house(
    "hills",
    "Troops on a hill see, and are seen, over those below.",
    reading="This is the 5th and 7th editions' rule. That a hill is open ground, and blocks sight,"
    " is published for the 6th.",
    topic="terrain",
)
LARGE_TARGET = RULES.house(
    "large-target",
    "A large target sees, and is seen, over all units but other large targets.",
    reading="That is published for shooting at it. The rest is from memory.",
    topic="charging",
)
FAST_CAVALRY_RALLIES = RULES.published(
    "fast-cavalry-rallies",
    "Fast cavalry that chose to flee a charge, and rally in their next turn, may then move.",
    cite="The rulebook's errata, page 269",
    topic="command",
)
FAST_CAVALRY_SHOOTS = RULES.published(
    "fast-cavalry-shoots",
    "Fast cavalry may shoot after marching or reforming. A character with them may not after a"
    " march, unless he is fast cavalry himself.",
    cite="The rulebook's errata, page 117",
    topic="measuring",
)
LAST_MODEL = RULES.published(
    "last-model",
    "A regiment's last model moves as a lone character on foot does or, if it is mounted or"
    " larger, as a monster.",
    cite=RULES_FAQ,
    topic="measuring",
)
WHO_MAY_JOIN = RULES.published(
    "who-may-join",
    "Characters on foot or horseback may join each other. Any but a charioteer may join troops, or"
    " a monster that does not fly. One in a chariot joins only chariots, and one on a flying"
    " monster cannot join flyers. Only the unbreakable join the unbreakable.",
    cite=RULES_FAQ,
    topic="command",
)
HERO_BASE = RULES.published(
    "hero-base",
    "A character fills as many places as his base covers: a horseman among infantry takes one in"
    " each of the first two ranks.",
    cite=f"{RULES_FAQ}, section 7",
    reading="While he is in the unit, his base is rounded to the nearest whole number of places.",
    topic="command",
)
MOUNTED_JOINS_SKIRMISHERS = RULES.published(
    "mounted-joins-skirmishers",
    "Only a man-sized character on foot may join skirmishers.",
    cite="The rulebook's errata, page 116",
    topic="command",
)
HERO_JOINS_RALLIED = RULES.published(
    "hero-joins-rallied",
    "No character joins or leaves a unit that has rallied in this turn, or that is stupid.",
    topic="command",
)
CHARGE_OUT = RULES.published(
    "charge-out",
    "If his unit declares no charge, a character may declare his own, and so leave it.",
    reading="He steps out of the front rank as he declares, and that step comes off his charge.",
    topic="charging",
)
COMMAND_GROUP = RULES.published(
    "command-group",
    "Champion, standard and musician stand in the front rank. If they fill it, a character stands"
    " behind, and lends no Leadership.",
    reading="They are traits of the unit, and each keeps one place in its front rank however it"
    " turns or reforms. So a champion is never a model that could leave.",
    topic="command",
)
REFUSE_CHALLENGE = RULES.published(
    "refuse-challenge",
    "A character who refuses a challenge goes where he cannot fight. With no such place, he cannot"
    " refuse.",
    cite=RULES_FAQ,
    reading="As a house rule, from memory, he goes to the rear, and lends no Leadership until the"
    " combat ends.",
    topic="command",
)
ASTRIDE_OBSTACLE = RULES.published(
    "astride-obstacle",
    "While an obstacle divides a unit, it cannot wheel, turn or change formation, even to charge.",
    topic="terrain",
)
RANKS_INTO_TERRAIN = RULES.published(
    "ranks-into-terrain",
    "A change of ranks cannot put models into difficult ground that the unit is not already in.",
    topic="terrain",
)
SKIRMISH_SPACING = RULES.published(
    "skirmish-spacing",
    "Out of combat, skirmishers stand at most 1 in apart, and do not touch.",
    cite=RULES_FAQ,
    reading="After any move, a chain of such gaps must join them all. The referee steps apart any"
    " who touch, as soon as they are neither fighting nor fleeing.",
    topic="measuring",
)
SNAKING = RULES.house(
    "snaking",
    "A unit in single file follows its leader round bends, and pays nothing for wheels.",
    reading="The book has a rule of this name, and this is our memory of it. The orders are `snake`"
    " and `snake-march`, and each model ends on the leader's path. Each step of his must be clear"
    " of the file as it then stands, and he makes no bend while it is astride an obstacle. Until it"
    " is straight again, a file only snakes, reforms, enters a building or charges. Its arcs are"
    " its leader's, and it forms up for combat as skirmishers do.",
    topic="turning",
)
DEPLOY = RULES.house(
    "deploy",
    "Sides place a unit each in turn. A side's war machines go down together, and its characters"
    " together, after the troops.",
    reading="This is the 5th and 7th editions' rule, and our memory of the 6th's. The mission's"
    " zones say how far apart the armies start. A character who is set down on a unit joins it.",
)
SCOUTS = RULES.published(
    "scouts",
    "Scouts go down after both armies: in their own zone, or anywhere at least 10 in from the enemy"
    " where terrain hides them. Every enemy looks all round for this.",
    cite=RULES_FAQ,
    reading="If both sides have scouts, the referee rolls for who chooses, and then lets either"
    " start.",
)
LEFT_TO_PLAYERS = RULES.house(
    "left-to-players",
    "The referee leaves to the players: all shooting, blows and combat results; the distance of a"
    " spell's move; panic for a quarter that is lost over several orders; who must answer a"
    " challenge; a fight between a rampaging monster and its friends; which character takes a wound"
    " from crumbling; a building's upper floors, and who else can fight once a charger is inside;"
    " and army rules such as animosity and fanatics.",
    reading="Draw an open gate, a bridge or a safe ford as a gap in the terrain.",
)

CHARGE_ZONE = RULES.source(
    "charge-zone",
    "A charge hits the side whose zone holds most of the charger. If that side is full, the"
    " charge cannot be declared: there is no sliding round to a flank.",
    cite=f"{FAQ}, ruling 1",
    reading="A bare corner is not room. Skirmishers and a lone character on foot have no sides.",
    topic="charging",
)
REDIRECT_ONLY_NEW = RULES.source(
    "redirect-only-new",
    "A charge is redirected only at a unit that could not be charged until the target fled.",
    cite=f"{FAQ}, ruling 2",
    topic="charging",
)
REDIRECT_OR_CHASE = RULES.source(
    "redirect-or-chase",
    "Once its target has finished fleeing, a charger either chases it or redirects, never both.",
    cite=f"{FAQ}, ruling 3",
    reading="A charge is redirected once at most, and its new target reacts as usual.",
    topic="charging",
)
STAND_AND_SHOOT_DISTANCE = RULES.source(
    "stand-and-shoot-distance",
    "A unit cannot stand and shoot if any charger can reach it for half of its charge move or"
    " less, counting wheels and terrain.",
    cite=f"{FAQ}, ruling 4",
    reading="The charger's cheapest way into contact is the one measured.",
    topic="charging",
)
STAND_AND_SHOOT_FAILED = RULES.source(
    "stand-and-shoot-failed",
    "Against a failed charge, the shots are still taken if the charger comes into range.",
    cite=f"{FAQ}, ruling 5",
    topic="charging",
)
STAND_AND_SHOOT_CHARACTER = RULES.source(
    "stand-and-shoot-character",
    "A character with a war machine may stand and shoot, unless he is acting as its crew.",
    cite=f"{FAQ}, ruling 6",
    reading="He is crew while he or the machine is marked `crew`.",
    topic="charging",
)
MOUNT_KILLED_BEFORE = RULES.source(
    "mount-killed-before",
    "If a stand and shoot kills a mount before it moves, the rider charges on at his own Move.",
    cite=f"{FAQ}, ruling 7",
    topic="charging",
)
MOUNT_KILLED_DURING = RULES.source(
    "mount-killed-during",
    "If the charger began out of range and its mount is killed on the way, the charge fails there.",
    cite=f"{FAQ}, ruling 8",
    reading="That is the point at which it first comes into range.",
    topic="charging",
)
CHARIOT_DESTROYED_BEFORE = RULES.source(
    "chariot-destroyed-before",
    "If a stand and shoot destroys a chariot before it moves, its character is placed within 2 in"
    " of it, and charges on at his own Move.",
    cite=f"{FAQ}, ruling 9",
    topic="charging",
)
CHARIOT_DESTROYED_DURING = RULES.source(
    "chariot-destroyed-during",
    "If the chariot is destroyed on the way, the charge fails, and he is placed within 2 in of it.",
    cite=f"{FAQ}, ruling 10",
    topic="charging",
)
RALLY_LONE_CHARACTER = RULES.source(
    "rally-lone-character",
    "A character who outlives his unit is no longer part of it, and so may always try to rally.",
    cite=f"{FAQ}, ruling 11",
    topic="command",
)
RANDOM_MOVER_RETURNS = RULES.source(
    "random-mover-returns",
    "A random mover may run into an enemy in the turn in which it returns to the table.",
    cite=f"{FAQ}, ruling 12",
    topic="charging",
)
AWKWARD_CHARGES = RULES.source(
    "awkward-charges",
    "Awkward charges and clipping are settled by an appendix to the rulebook.",
    cite=f"{FAQ}, ruling 13",
    reading="We lack that appendix, so this is a house reading. The charger aligns flush. Of two"
    " charges with as many models in contact, the referee avoids one that meets along less than"
    " a base. If the charger has no room to align, the target is turned to meet it, unless the"
    " option `turn-target` is off.",
    topic="charging",
)
SPLIT_FRONTAGE = RULES.source(
    "split-frontage",
    "Units that charge the same side share it evenly, single models included, and each brings as"
    " many models as it can against its own share.",
    cite=f"{FAQ}, ruling 14",
    reading="Only those that can reach have a share. One that cannot keep to its share takes as"
    " little as it can of the next.",
    topic="charging",
)
STOP_SHORT = RULES.source(
    "stop-short",
    "A charger that has run down its target stops 1 in from any other enemy.",
    cite=f"{FAQ}, ruling 15",
    topic="charging",
)
MONSTER_DOES_NOT_TURN = RULES.source(
    "monster-does-not-turn",
    "A monster charged in the flank or rear does not turn to face. Only a character on foot does.",
    cite=f"{FAQ}, ruling 16",
    topic="charging",
)
WHEEL_ROUND_TERRAIN = RULES.source(
    "wheel-round-terrain",
    "If a charge reaches only by wheeling round difficult ground, it must take that wheel, even"
    " with fewer models in contact.",
    cite=f"{FAQ}, ruling 17",
    topic="charging",
)
SINGLE_MODEL_ONE_TURN = RULES.source(
    "single-model-one-turn",
    "A charging single model changes direction once, by a free pivot in place of the wheel.",
    cite=f"{FAQ}, ruling 18",
    reading="Swinging a corner forward gains nothing: the charge costs at least the gap that it"
    " closes.",
    topic="charging",
)
CHARGE_OFF_TABLE = RULES.source(
    "charge-off-table",
    "A charger that the rules carry over the edge leaves the table, and returns next turn.",
    cite=f"{FAQ}, ruling 19",
    reading="That holds for a failed charge too, as when its target has fled off the table.",
    topic="charging",
)
CHARACTER_REPOSITIONS = RULES.source(
    "character-repositions",
    "A character may change places in his unit unless it is charging. He stays in the front rank"
    " if he can, unless he leads from the back.",
    cite=f"{FAQ}, ruling 20",
    topic="command",
)
RETURN_FROM_EDGE = RULES.source(
    "return-from-edge",
    "A returning unit moves on to the table, starting with its front at the edge.",
    cite=f"{FAQ}, ruling 21",
    reading="It starts square to the edge, in the formation in which it left.",
    topic="measuring",
)
RETURN_PHASE = RULES.source(
    "return-phase",
    "A unit returns when it would move: with the remaining moves, or with the compulsory ones if"
    " it moves at random. It cannot charge.",
    cite=f"{FAQ}, ruling 22",
    reading="One that is given no order is brought just on to the table as the phase ends.",
)
RETURN_PLACE_TAKEN = RULES.source(
    "return-place-taken",
    "If the place where a unit left is taken, it comes back as near to it as it can.",
    cite=f"{FAQ}, ruling 23",
    reading="That is the nearest place on the same edge where all of it fits, 1 in from enemies.",
)
RETURN_FUDGE = RULES.source(
    "return-fudge",
    "A returning unit whose move is too short to bring all of it on is placed on anyway.",
    cite=f"{FAQ}, ruling 24",
    topic="measuring",
)
RETURN_MARCH_BLOCK = RULES.source(
    "return-march-block",
    "A returning unit cannot march if, as the turn began, an enemy was within 8 in of where it"
    " comes on.",
    cite=f"{FAQ}, ruling 25",
    topic="enemy",
)
