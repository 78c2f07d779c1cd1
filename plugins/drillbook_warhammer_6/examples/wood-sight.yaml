format: 1
system: warhammer-6
title: Deep in a wood
description: >-
  The raiders stand 3 in inside the wood, and cannot be seen.
table: 36x30
terrain:
  - {name: wood, kind: difficult, blocks-sight: true, at: [18, 15], size: 16x10}
units:
  - {name: spears, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: raiders, side: red, at: [18, 14], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - {order: "spears charge raiders", refused: wood-sight}
expect:
  spears: {at: [18, 6]}
