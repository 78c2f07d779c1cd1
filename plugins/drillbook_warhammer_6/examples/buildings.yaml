format: 1
system: warhammer-6
title: A fight at the door
description: >-
  The raiders hold the inn, and guard its door. The spears become skirmishers to charge them, and
  halt there.
table: 36x30
terrain:
  - {name: inn, kind: building, at: [18, 18], size: 6x6, doors: [180]}
units:
  - {name: spears, side: blue, at: [18, 8], facing: 0, base: 1x1in, models: 8, files: 4, profile: {move: 4}}
  - name: raiders
    side: red
    base: 1x1in
    facing: 180
    profile: {move: 4, type: skirmishers}
    models: [{at: [17.5, 15.6]}, {at: [18.6, 15.6]}, {at: [18, 17]}]
orders:
  - spears charge raiders
  - raiders hold
  - {order: spears charge-move, spent: 6}
expect:
  spears: {marks: [engaged]}
