"""The movement rules of Flames of War, 4th edition. Distances are the game's inch figures."""

from drillbook import Rulebook

RULES = Rulebook(
    source="A player's summary of the Flames of War (4th edition) Movement Step",
    published="BSData/flamesofwar and players' summaries; the rulebook itself was not found",
)
_SISTER = "After the sister game Team Yankee"
_MISSIONS = "One player's paraphrase of the missions pack, in Euru85/flames-of-war-tracker"

TACTICAL = RULES.source(
    "tactical",
    "A team may move as far as its Tactical speed, and no terrain slows it.",
    topic="measuring",
)
DASH_SPEED = RULES.source(
    "dash-speed",
    "A dash that never leaves a road goes at Road Dash speed, one that is in terrain at any point"
    " at Terrain Dash, and any other at Cross-country Dash.",
    topic="terrain",
    reading="A team is on a road while its centre is, and then no terrain counts. Otherwise it is"
    " in terrain if any of its body is: touching the edge is not enough. The kinds of terrain are"
    " our own chart, which the option `terrain-chart` changes.",
)
DASH_NO_ASSAULT = RULES.source(
    "dash-no-assault",
    "A team that dashes gives up assaulting and shooting for the turn.",
    reading="The source speaks only of the assault. That it cannot shoot is published elsewhere.",
)
DASH_NEAR_ENEMY = RULES.source(
    "dash-near-enemy",
    'A team cannot dash within 8"/20cm of an enemy tank, infantry or gun team.',
    topic="enemy",
    reading="This holds along the whole path, start and end included, whether or not it can see"
    " the enemy.",
)
CROSS = RULES.source(
    "cross",
    "A team rolls a die whenever it enters difficult terrain or sets off inside it, and halts"
    " there on less than its Cross number. A team whose Cross is Auto does not roll.",
    topic="terrain",
    reading="It halts at the edge, or where it stood. The order is judged as planned, so no roll"
    " makes it illegal. A team left on top of another backs off along its path, and a tank or gun"
    " halts behind one that has stuck in its way. Pieces of one kind that touch are one piece.",
)
SPECIAL_TERRAIN = RULES.published(
    "special-terrain",
    "Units with the trait `hunters` dash through a wood as in the open, `amphibious` ones count a"
    " river as difficult, a `hedge-cutter` crosses hedges on 2+, and `cavalry` keep out of"
    " buildings. `mountaineers` that start beside a cliff cross it at Terrain Dash, on a Skill"
    " test.",
    topic="terrain",
    reading='Beside is within 1"/2.5cm. Each team tests as it comes to the cliff, and halts there'
    " if it fails.",
)
GAPS = RULES.source(
    "gaps",
    "A team gets through any gap wide enough for the miniature, whatever its base. In a narrower"
    " one it is in the terrain to either side.",
    topic="terrain",
    reading="The miniature is the model's `body`. Its base must still fit where it ends. One that"
    " is wider than it is long goes sideways wherever that gets it past terrain or another unit"
    " that it cannot enter, or keeps it out of terrain that would slow it.",
)
PASS_THROUGH = RULES.source(
    "pass-through",
    "A tank or gun never moves through a tank or gun, of either side.",
    reading="Teams move one at a time, in the order written. By our house rule other friends may"
    " pass through each other (the option `pass-through-friends`). No team ends on another.",
)
KEEP_AWAY = RULES.source(
    "keep-away",
    'A team cannot move within 2"/5cm of an enemy infantry or gun team that it can see.',
    topic="enemy",
    reading="Sight is taken from wherever the path is that near, and terrain that either team is"
    " in hides nothing. A team that starts so near may move if it gets no nearer. The option"
    " `keep-away-from-tanks` adds enemy tanks, as another summary has it.",
)
COMMAND = RULES.source(
    "command",
    'A team is in command if it ends its move within 6"/15cm of its unit leader, or within 8"/20cm'
    " in a unit of eight teams or more.",
    topic="command",
    reading="Only surviving teams count, and a passenger is measured from its transport. When a"
    " unit has no leader, its first team takes over.",
)
OUT_OF_COMMAND = RULES.source(
    "out-of-command",
    "A team that will end out of command may stay put, move at Tactical speed and need 1 more to"
    " hit, or dash straight for its leader, going round obstacles.",
    topic="command",
    reading="The dash must shorten its route to the leader's new place by 99.9% of the distance"
    " dashed, which is within about 2° of straight, or by 98% if that route bends. It goes round"
    " what the team cannot enter and, if the player likes, round other teams and any terrain that"
    " the dash keeps out of. If the leader sticks, a team whose dash would then break this rule"
    " waits where it stood, and may be given another move with `continue`.",
)
TRANSPORT = RULES.source(
    "transport",
    "A transport carries as many infantry teams as its `passengers`. A team mounts by moving into"
    " contact, which ends the transport's movement for the turn, and dismounts before the"
    " transport moves.",
    reading="The source has only the heading, so the procedure is our house rule (see the option"
    " `mounting-stops-transport`). A dismounting team's centre sets off from the nearest point of"
    " the hull. The passengers of a lost transport are set down at the wreck. A scenario starts a"
    " unit aboard with its key `mounted`.",
)
TRACTOR = RULES.published(
    "tractor",
    "A tractor tows one gun team, which counts as its passenger. One that also has `passengers`"
    " takes its infantry or a gun, and not both.",
    reading="The gun mounts as infantry do. It is placed just behind the tractor, where it needs"
    " room whenever it is hitched or the tractor moves, and no team may end on it. It is otherwise"
    " in nobody's way, and dismounts from there. By our house rule any transport may tow: turn off"
    " the option `any-transport-tows`, and only units with the trait `tractor` do.",
)
TRANSPORT_ATTACHMENT = RULES.published(
    "transport-attachment",
    "A unit and its transport attachment deploy as one, and then act as two units.",
    reading="The key `attached-to` names the unit. One is set down straight after the other, or"
    " both stay in reserve, where one roll brings both on.",
)
UNIT_TRANSPORT = RULES.published(
    "unit-transport",
    'The leader of a unit transport must end the Movement Step within 6"/15cm of the leader of'
    " its passenger unit, or the transports are sent to the rear, and leave the table.",
    topic="command",
    reading="It is the trait `unit-transport`, and the key `attached-to` names the passenger unit."
    " Transports whose passenger unit is destroyed go too. Anyone still aboard gets out first.",
)
SOFTSKIN = RULES.published(
    "softskin",
    "Passengers die with a softskin transport, and its unit's other transports are then sent to"
    " the rear. Its passengers all dismount at once, and empty ones are sent to the rear.",
    reading="It is the trait `softskin`. All of a unit's teams that are in one unit of softskins"
    " dismount in the same order. Empty ones go as their side's Movement Step ends.",
)
MEASURING = RULES.house(
    "measuring",
    "A move is as long as the path of the team's centre. The team faces along each leg, turns for"
    " nothing, and may end at any facing that fits.",
    topic="turning",
    reading="The swing of its tail as it turns touches nothing, and beside the table's edge it"
    " goes whichever way round it fits. A team that only turns on the spot has not moved. With the"
    " option `measure: cm`, each inch of the rules is 2.5 cm.",
)
TEAM_BY_TEAM = RULES.house(
    "team-by-team",
    "A unit may move a few teams at a time, seeing each cross test: `move` the first, and then"
    " `continue` with any that have not gone.",
    topic="command",
    reading="The leader goes in the `move` or not at all, since command is measured to his new"
    " place. The move is over once any other order is given, casualties and marks aside.",
)
BLITZ = RULES.published(
    "blitz",
    "A unit has one movement order in a turn. Blitz comes before its move: on a Skill test, the"
    ' leader and teams in command move 4"/10cm, and on a failure the unit needs 1 more to hit.'
    " Either way it cannot dash.",
    topic="command",
    reading="The test is on the leader's Skill, and command is measured before anyone moves.",
)
FOLLOW_ME = RULES.house(
    "follow-me",
    'A movement order for after the move. On a Motivation test the leader goes up to 4"/10cm'
    " further ahead, and other teams as far if they end in command. Pass or fail, the unit cannot"
    " shoot.",
    topic="command",
    reading="Ahead is within 45° of the leader's facing. The option `follow-me` turns this off.",
    cite=_SISTER,
)
CROSS_HERE = RULES.house(
    "cross-here",
    'A movement order for before the move. Cross tests within 6"/15cm of the leader are 1 easier,'
    " and the unit can neither shoot nor assault.",
    topic="terrain",
    reading="It is measured from where the team tests to any point of the leader's path. The"
    " option `cross-here` turns this off.",
    cite=_SISTER,
)
SHOOT_AND_SCOOT = RULES.house(
    "shoot-and-scoot",
    "A movement order in place of an assault, for a unit whose leader has not moved. On a Skill"
    ' test, the teams in command that have not moved go up to 4"/10cm.',
    topic="command",
    reading="Its text was not found, so this is from memory. A blitz does not count as moving. It"
    " ends the side's Movement Step, as a charge does. The option `shoot-and-scoot` turns it off.",
)
SECOND_ORDER = RULES.published(
    "second-order",
    "A unit with the trait `stormtroopers` whose first movement order succeeds may try another"
    " kind. One with `seek-strike-and-destroy` may Shoot and Scoot after a successful Blitz.",
    topic="command",
    reading="Cross Here takes no test, so it always succeeds. Reach and plans try one order only.",
)
DISMOUNT = RULES.published(
    "dismount",
    "As its Movement Step starts, a unit with the trait `dismount` may become infantry for the rest"
    " of the game.",
    reading="The order is `go-on-foot`. By our house rule its teams keep their bases, and take"
    " infantry's usual speeds of 8, 8, 12 and 12 inches.",
)
CHARGE_INTO_CONTACT = RULES.published(
    "charge-into-contact",
    'A team charges up to 4"/10cm into contact with the enemy, or 6"/15cm with the trait `cavalry`,'
    " `urrah` or `banzai`.",
    topic="charging",
    reading="The route was not found, so by our house rule it is a move like any other, with"
    " cross tests, that may come near the enemy and must end touching one. Assaults follow"
    " shooting, so a side's first charge ends its Movement Step. `UNIT charge UNIT` sends each"
    " team that can go straight in. That order and threats take a unit as it stands, unmoved.",
)
CHARGING_OUT = RULES.published(
    "charging-out",
    "Passengers with the trait `tank-escort` may dismount as they charge into contact. So may those"
    " of a transport with the trait `close-assault`, unless it has dashed.",
    topic="charging",
    reading="The charge is measured from the nearest point of the hull. Escorts ride on tanks that"
    " are given `passengers`.",
)
CANNOT_CHARGE = RULES.published(
    "cannot-charge",
    "Units with the trait `heavy-weapon`, `independent`, `unarmoured`, `flame-tank`, `nest` or"
    " `bunker` cannot charge, and tanks cannot assault a nest or a bunker.",
    topic="charging",
    reading="A trait covers a whole unit. That gun teams cannot charge either is from memory, and"
    " so is a house rule.",
)
SPEARHEAD = RULES.published(
    "spearhead",
    "A unit with the trait `spearhead` may move as soon as it is deployed, at Tactical or Dash"
    ' speed. No team goes within 8"/20cm of an enemy team, within 16"/40cm of one from which it is'
    " not concealed, or within 16\"/40cm of the enemy's zone or of an objective outside its own.",
    topic="enemy",
    reading="The move comes before the next unit is deployed, and leaves no marks. The rule on"
    " concealment was not found. By our house rule a team is concealed while its centre is in or"
    " behind any terrain but a road, a stream, or what the enemy is in. An objective is measured"
    " from its centre. The option `spearheads-for` denies the rule to the other side.",
)
SPEARHEAD_DEPLOYMENT = RULES.published(
    "spearhead-deployment",
    'Later units may deploy wholly within 8"/20cm of spearhead teams that are in command, but not'
    " on ground where a spearhead may not go. A spearhead deployed there gets no move.",
    reading="A team may stand partly there and partly in its zone. Its unit is marked"
    " forward-deployed, and wins no more ground.",
)
RESERVES = RULES.published(
    "reserves",
    "With the option `reserves`, a unit may be kept in `reserve`. Immediate reserves roll one die"
    " in their side's first turn and one more in each later turn, and delayed ones start in turn 3."
    " Each 5+ brings on a unit, and with three dice or more one always comes.",
    reading="The player picks which units come, in that turn or not at all. A unit that starts"
    " `mounted` deploys or arrives with its transports. The option `reserves-for` gives them to one"
    " side only.",
    cite=_MISSIONS,
)
HELD_BACK = RULES.published(
    "held-back",
    "With reserves, at most 60% of the agreed points start on the table. With the option"
    " `deep-reserves`, only one unit with the trait `battle-tank` does.",
    reading="It counts each unit's key `points` as the unit is deployed, with its passengers and"
    " attachment, and binds each side that has reserves."
    " A battle tank is a tank with front armour of 3 or more.",
    cite="The publisher's More Missions pack; for deep reserves, BSData/flamesofwar",
)
ARRIVING = RULES.house(
    "arriving",
    "A unit from reserve is set down wholly in its zone, within 1\"/2.5cm of the table's edge and"
    ' more than 2"/5cm from the enemy. It then moves as usual.',
    reading="How the move on to the table is measured was not found. Only its nearest team need"
    " be so near the edge. A side with no zone may use any edge.",
)
SCATTERED_RESERVES = RULES.published(
    "scattered-reserves",
    "With the option `scattered-reserves`, a die picks the edge or corner at which each unit"
    ' arrives. At a corner, it enters within 16"/40cm of it.',
    reading="Give `scatter`, and then `arrive`. The missions' maps were not found, so by our house"
    " rule 1 or 2 is the left end of the edge nearest to the side's zone, 3 or 4 that edge, and 5"
    " or 6 its right end. Every team must be so near the corner, and the zone does not count.",
    cite=_MISSIONS,
)
AMBUSH = RULES.published(
    "ambush",
    "The side that the option `ambush-for` names may keep one unit in ambush, and set it down in"
    " its zone as any of its turns starts. One with the trait `large-gun` or `gigantic` keeps"
    " 16\"/40cm from the enemy. A `sniper` is extra, and may also be put in no man's land.",
    reading="Give `lie-in-ambush` in place of deploying. The general rule on placing was not found."
    " From memory, and so by our house rule, it counts among the points on the table, and each team"
    ' is more than 16"/40cm from the enemy, or 4"/10cm from one that it is concealed from.',
    cite=f"{_MISSIONS}; BSData/flamesofwar",
)
LEFT_TO_THE_PLAYERS = RULES.house(
    "left-to-the-players",
    "These are left to the players, who record them with `put`, `lose`, `mark` and `force`:"
    " shooting and an assault's dice; falling back, breaking off and consolidating; Dig In;"
    " minefields; and aircraft.",
    reading="No text was found for how any of them moves a team.",
)
