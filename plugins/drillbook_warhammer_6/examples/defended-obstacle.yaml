format: 1
system: warhammer-6
title: A defended wall
description: >-
  The spears pay only for the 7 in to the wall, and fight across it.
table: 36x30
terrain:
  - {name: wall, kind: obstacle, at: [18, 14.25], size: 12x0.5}
units:
  - {name: spears, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: raiders, side: red, at: [18, 15.5], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - spears charge raiders
  - raiders hold
  - {order: spears charge-move, spent: 7}
expect:
  spears: {at: [18, 13], marks: [engaged]}
  raiders: {at: [18, 15.5], marks: [engaged]}
