format: 1
system: ninth-age
title: A captain joins the front rank, and a knight on a longer base stands beside it
table: 40x48
units:
  - {name: pikes, side: blue, at: [20, 10], base: 1x1, models: 20, profile: {mobility: 4, charge: 4}}
  - {name: captain, side: blue, at: [20, 5], base: 1x1, profile: {mobility: 4, charge: 4}, traits: [character]}
  - {name: knight, side: blue, at: [26, 10], profile: {mobility: 4, charge: 4}, base: 1x1.5, traits: [character]}
  - {name: hermit, side: blue, at: [14, 10], base: 1x1, profile: {mobility: 4, charge: 4}, traits: [character, solitary]}
  - {name: seer, side: blue, at: [14, 14], base: 1x1, profile: {mobility: 4, charge: 4, height: 2}, traits: [character]}
  - {name: rangers, side: blue, at: [9, 14], base: 1x1, models: 5, profile: {mobility: 4, charge: 4}, traits: [skirmisher]}
orders:
  - {order: "captain join pikes rank 2", refused: front-rank}
  - "captain join pikes file 3"
  - "knight join pikes"
  - {order: "hermit join pikes", refused: who-may-join}
  - {order: "seer join rangers", refused: skirmisher}
  - {order: "pikes advance: forward 1", refused: one-move}
expect:
  captain: {marks: [joined]}
