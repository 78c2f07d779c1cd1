format: 1
system: ninth-age
title: Losses part a unit from the enemy in its rear
table: 40x36
dice: [3, 4]
units:
  - {name: pikes, side: blue, at: [20, 10], facing: 0, base: 1x1in, models: 10, files: 5, profile: {mobility: 4, charge: 4}}
  - {name: raiders, side: red, at: [20, 12], facing: 0, base: 1x1in, models: 10, files: 5, profile: {mobility: 4, charge: 4}}
orders:
  - raiders lose 6
  - raiders break
  # The pikes were nudged 1 forward, but the casualties do not move them after all.
  - pikes restrain
expect:
  pikes: {at: [20, 10]}
  raiders: {at: [19.5, 19.5], facing: 0}
