format: 1
system: ninth-age
title: The pikes come out of a lane too narrow to turn in, so the raiders turn to meet them
table: 40x36
dice: [6]
terrain:
  - {name: cliff, kind: impassable, at: [15.4, 12], size: 4x16}
  - {name: crag, kind: impassable, at: [24.6, 11], size: 4x14}
units:
  - {name: pikes, side: blue, at: [20, 10], base: 1x1, models: 20, profile: {mobility: 4, charge: 4}}
  - {name: raiders, side: red, at: [20, 21], facing: 160, base: 1x1, models: 4, profile: {mobility: 4, charge: 4}}
orders:
  - "pikes charge raiders"
  - "raiders hold"
  - "pikes charge-move"
expect:
  pikes: {marks: [engaged]}
