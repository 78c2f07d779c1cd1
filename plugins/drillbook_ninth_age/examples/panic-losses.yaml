format: 1
system: ninth-age
title: A quarter of the raiders are shot, and some are raised again
table: 40x48
dice: [4, 4]
units:
  - {name: pikes, side: blue, at: [20, 10], base: 1x1, models: 20, profile: {mobility: 4, charge: 4}}
  - {name: raiders, side: red, at: [20, 30], facing: 180, base: 1x1, models: 20, profile: {mobility: 4, charge: 4}}
orders:
  - {order: "raiders wound 4 by shooting", rolled: 0}
  - {order: "raiders wound 1 by shooting", rolled: 2}
  - "raiders raise 2"
  - {order: "raiders lose 18", refused: record}
expect:
  raiders: {marks: [shaken]}
