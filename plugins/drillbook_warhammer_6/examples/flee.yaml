format: 1
system: warhammer-6
title: Flight
description: >-
  The raiders flee 6 in, out of reach. In their own turn they fail to rally, and run 4 in more,
  towards the nearest edge.
table: 36x30
dice: [2, 4, 5, 5, 1, 3]
units:
  - {name: spears, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: raiders, side: red, at: [18, 13], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - spears charge raiders
  - {order: raiders flee, rolled: 2}
  - end
  - {order: raiders rally, rolled: 2}
  - {order: raiders run, rolled: 2}
expect:
  spears: {at: [18, 10], facing: 0, marks: [failed-charge]}
  raiders: {at: [18, 23], facing: 0, marks: [fleeing]}
