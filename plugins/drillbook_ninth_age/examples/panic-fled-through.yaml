format: 1
system: ninth-age
title: The raiders fail to rally and run through the archers, who panic twice over under the flag
table: 40x48
dice: [6, 6, 6, 4, 4, 6, 5, 5, 5]
units:
  - {name: raiders, side: blue, at: [20, 20], facing: 180, base: 1x1, models: 10, profile: {mobility: 4, charge: 4}, traits: [disciplined], marks: [fleeing]}
  - {name: archers, side: blue, at: [20, 16], base: 1x1, models: 10, profile: {mobility: 4, charge: 4}}
  - {name: lord, side: blue, at: [28, 16], base: 1x1, profile: {mobility: 4, charge: 4, discipline: 9}, traits: [general, battle-standard-bearer, fearless]}
  - {name: pikes, side: red, at: [20, 44], facing: 180, base: 1x1, models: 10, profile: {mobility: 4, charge: 4}}
orders:
  - {order: "raiders rally", rolled: 9}
  - {order: "lord panic", rolled: 0}
  - {order: "archers panic", refused: panic}
expect:
  raiders: {at: [20, 12], marks: [fleeing]}
  archers: {at: [20, 16], marks: [shaken]}
