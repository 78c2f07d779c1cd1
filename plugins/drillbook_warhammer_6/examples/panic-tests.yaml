format: 1
system: warhammer-6
title: Panic spreads from fleeing friends
description: >-
  Twenty fleeing levies are within 4 in of ten spears, who fail their test. They run 5 in from the
  enemy, with no chance to rally.
table: 36x30
dice: [4, 4, 1, 1, 2, 3]
units:
  - {name: spears, side: blue, at: [18, 12], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: levies, side: blue, at: [25, 12], facing: 0, base: 1x1in, models: 20, files: 5, profile: {move: 4}, marks: [fleeing]}
  - {name: raiders, side: red, at: [18, 26], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - {order: "spears rally", refused: one-move}
  - levies rally
  - spears run
expect:
  spears: {at: [18, 7], facing: 180, marks: [fleeing]}
