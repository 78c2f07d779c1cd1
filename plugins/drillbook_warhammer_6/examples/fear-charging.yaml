format: 1
system: warhammer-6
title: Too frightened to charge
description: >-
  The spears fail their test, and do nothing this turn.
table: 36x30
dice: [4, 4]
units:
  - {name: spears, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: zombies, side: red, at: [18, 14], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}, traits: [fear]}
orders:
  - spears charge zombies
  - {order: "spears move: forward 1", refused: one-move}
expect:
  spears: {at: [18, 6], marks: [no-shooting]}
