format: 1
system: warhammer-6
title: An overrun runs down a unit that was already fleeing
table: 40x36
dice: [5, 5, 1, 1]
units:
  - {name: spears, side: blue, at: [20, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: raiders, side: red, at: [20, 12], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: stragglers, side: red, at: [20, 17], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}, marks: [fleeing]}
orders:
  - spears charge raiders
  - raiders hold
  - spears charge-move
  - raiders lose 10
  # It goes 10. The stragglers are 5 away, and flee only 2.
  - {order: spears overrun, rolled: 4}
expect:
  spears: {at: [20, 20]}
  stragglers: {marks: [destroyed]}
