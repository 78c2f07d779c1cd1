format: 1
system: ninth-age
title: The dead cannot march with no commander, but a spell takes them through the wall
table: 40x48
terrain:
  - {name: rampart, kind: impassable, at: [20, 13], size: 10x1}
units:
  - {name: ghosts, side: blue, at: [20, 10], base: 1x1, models: 5, profile: {mobility: 4, charge: 4}, traits: [undead, ghost-step]}
  - {name: cannon, side: blue, at: [30, 8], base: 1x1, profile: {mobility: 4, charge: 4}, traits: [emplacement]}
orders:
  - {order: "ghosts march: forward 8", refused: undead}
  - {order: "cannon march: forward 1", refused: emplacement}
  - "ghosts magical-move 6 advance: forward 6"
expect:
  ghosts: {at: [20, 16]}
