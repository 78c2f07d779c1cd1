format: 1
system: ninth-age
title: An assassin steps out of the front rank
table: 40x48
units:
  - {name: pikes, side: blue, at: [20, 10], base: 1x1, models: 20, profile: {mobility: 4, charge: 4}}
  - {name: assassin, side: blue, at: [2, 2], base: 1x1, profile: {mobility: 4, charge: 4}, traits: [character, hidden], marks: [off-table]}
orders:
  - "assassin reveal pikes file 2"
expect:
  assassin: {marks: [joined]}
