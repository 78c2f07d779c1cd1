format: 1
system: warhammer-6
title: A single file turns a corner
description: >-
  The guides go 2 in, round a corner and 2 in more, all on a Move of 4. The last two have
  still to turn it.
table: 36x30
units:
  - {name: guides, side: blue, at: [18, 8], facing: 0, base: 1x1in, models: 5, files: 1, profile: {move: 4}}
  - {name: raiders, side: red, at: [5, 27], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - {order: "guides move: forward 2, wheel right 90, forward 2", refused: move-distance}
  - "guides snake: forward 2, wheel right 90, forward 2"
expect:
  guides: {at: [18.6, 11.4], facing: 90}
