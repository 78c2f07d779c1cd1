format: 1
system: ninth-age
title: A charger catches a Shaken unit, and overruns into a fresh enemy
table: 40x36
dice: [6, 3, 3]
units:
  - {name: pikes, side: blue, at: [20, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {mobility: 4, charge: 4}}
  - {name: stragglers, side: red, at: [20, 14], facing: 0, base: 1x1in, models: 10, files: 5, profile: {mobility: 4, charge: 4}, marks: [shaken]}
  - {name: raiders, side: red, at: [21, 19], facing: 180, base: 1x1in, models: 10, files: 5, profile: {mobility: 4, charge: 4}}
orders:
  - pikes charge stragglers
  - stragglers hold
  - pikes charge-move
  - {order: pikes overrun, rolled: 2}
expect:
  stragglers: {marks: [destroyed]}
  pikes: {facing: 0, marks: [engaged]}
