format: 1
system: ninth-age
title: A break, a flight of 7, and two pursuers
table: 40x36
dice: [3, 3, 3, 4, 2, 2, 1, 2]
units:
  - {name: pikes, side: blue, at: [20, 10], facing: 0, base: 1x1in, models: 10, files: 5, profile: {mobility: 4, charge: 4}, traits: [frenzy]}
  - {name: guard, side: blue, at: [23.5, 13.5], facing: 270, base: 1x1in, models: 10, files: 5, profile: {mobility: 4, charge: 4}}
  - {name: raiders, side: red, at: [20, 12], facing: 180, base: 1x1in, models: 10, files: 5, profile: {mobility: 4, charge: 4}}
orders:
  # It needs 7 - 2, and rolls 6. The winners pick the enemy that it runs from.
  - {order: raiders beaten 2, rolled: 2}
  - {order: raiders break pikes, rolled: 2}
  - {order: pikes restrain, refused: frenzy}
  - pikes pursue
  - {order: guard pursue, rolled: 4}
expect:
  raiders: {at: [20, 19], facing: 0, marks: [fleeing]}
  pikes: {at: [20, 14], facing: 0}
  guard: {facing: 0}
