format: 1
system: warhammer-6
title: Holding back is a test, taken before the flight
table: 40x36
dice: [3, 4, 2, 3]
units:
  - {name: spears, side: blue, at: [20, 10], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: raiders, side: red, at: [20, 12], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - raiders break
  - {order: spears restrain, rolled: 4}
expect:
  spears: {at: [20, 10]}
  raiders: {at: [20, 17], facing: 0, marks: [fleeing]}
