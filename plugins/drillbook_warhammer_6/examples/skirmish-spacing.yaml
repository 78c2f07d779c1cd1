format: 1
system: warhammer-6
title: Skirmishers keep together
description: >-
  No slinger may stray over 1 in from the rest.
table: 36x30
units:
  - {name: slingers, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 3, profile: {move: 4, type: skirmishers}}
  - {name: raiders, side: red, at: [5, 27], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - {order: "slingers move: m1 to 18 12", refused: skirmish-spacing}
  - "slingers move: forward 4"
expect:
  slingers: {without: [no-shooting]}
