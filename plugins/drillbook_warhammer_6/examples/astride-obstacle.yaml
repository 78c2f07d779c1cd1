format: 1
system: warhammer-6
title: Manoeuvres in bad ground
description: >-
  The spears cannot turn astride the hedge, nor the bows spread into the marsh.
table: 36x30
terrain:
  - {name: hedge, kind: obstacle, at: [8, 6], size: 10x0.2}
  - {name: marsh, kind: difficult, at: [30, 6], size: 4x6}
units:
  - {name: spears, side: blue, at: [8, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: bows, side: blue, at: [24, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: raiders, side: red, at: [5, 27], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - {order: "spears move: turn about", refused: astride-obstacle}
  - {order: "bows move: ranks 1", refused: ranks-into-terrain}
  - "spears move: forward 2"
expect:
  spears: {at: [8, 8]}
