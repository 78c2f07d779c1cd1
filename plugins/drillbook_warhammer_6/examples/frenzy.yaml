format: 1
system: warhammer-6
title: Frenzy
description: >-
  The berserkers are in reach of the raiders, so they charge though no one tells them to. The
  raiders are immune to psychology, and will not flee.
table: 36x30
units:
  - {name: berserkers, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}, traits: [frenzy]}
  - {name: raiders, side: red, at: [18, 14], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}, traits: [immune]}
orders:
  - next
  - {order: "raiders flee", refused: immune}
  - raiders hold
  - berserkers charge-move
expect:
  berserkers: {at: [18, 12], marks: [engaged]}
