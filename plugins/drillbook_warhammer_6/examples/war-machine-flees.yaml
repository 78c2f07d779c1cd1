format: 1
system: warhammer-6
title: A crew flees
description: >-
  The crew run and rally, and the spears destroy their cannon without a fight.
table: 36x30
dice: [3, 3, 1, 1]
units:
  - {name: spears, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: cannon, side: red, at: [18, 13], facing: 180, base: 2x2in, models: 1, profile: {move: 4, type: war-machine}}
orders:
  - spears charge cannon
  - cannon flee
  - spears charge-move
  - end
  - cannon-crew rally
expect:
  cannon: {marks: [abandoned, destroyed]}
  spears: {without: [engaged]}
