format: 1
system: warhammer-6
title: A chariot flees through a marsh
description: >-
  It runs 9 in, and takes 4 hits on the way.
table: 36x30
dice: [3, 3, 3, 4]
terrain:
  - {name: marsh, kind: difficult, at: [18, 18], size: 8x2}
units:
  - {name: spears, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: chariot, side: red, at: [18, 13], facing: 180, base: 2x4in, models: 1, profile: {move: 8, type: chariot}}
orders:
  - spears charge chariot
  - {order: chariot flee, rolled: 4}
expect:
  chariot: {at: [18, 22]}
