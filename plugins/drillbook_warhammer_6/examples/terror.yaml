format: 1
system: warhammer-6
title: Terror close by
description: >-
  The spears start their turn 5 in from a dragon. They fail their test, and run 4 in from it.
table: 36x30
dice: [4, 4, 2, 2]
units:
  - {name: spears, side: blue, at: [18, 10], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: dragon, side: red, at: [18, 17], facing: 180, base: 2x2in, models: 1, profile: {move: 6, type: monster}, traits: [terror]}
orders:
  - spears run
expect:
  spears: {at: [18, 6], marks: [fleeing, faced-terror]}
