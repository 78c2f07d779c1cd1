format: 1
system: warhammer-6
title: Hatred drives a pursuit on into a fresh enemy
table: 40x36
dice: [1, 2, 3, 4, 3, 3]
units:
  - {name: spears, side: blue, at: [20, 10], facing: 0, base: 1x1in, models: 20, files: 5, profile: {move: 4}, traits: [fear, hatred]}
  - {name: raiders, side: red, at: [20, 13], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: guard, side: red, at: [20, 19], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - {order: raiders beaten 1, rolled: 0}
  - {order: spears restrain, refused: hatred}
  # A pursuit of 7 catches a flight of 3, and reaches the guard 6 away, who test for fear.
  - {order: spears pursue, rolled: 6}
expect:
  raiders: {marks: [destroyed]}
  spears: {at: [20, 16], marks: [engaged]}
