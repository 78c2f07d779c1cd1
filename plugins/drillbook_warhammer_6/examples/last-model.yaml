format: 1
system: warhammer-6
title: The last of a regiment
description: >-
  One spearman is left. He turns for nothing, and goes twice his Move.
table: 36x30
units:
  - {name: spears, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: raiders, side: red, at: [5, 27], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - spears lose 9
  - {order: "spears move: pivot right 90, forward 8", spent: 8}
expect:
  spears: {at: [26, 6.5], facing: 90}
