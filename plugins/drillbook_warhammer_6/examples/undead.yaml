format: 1
system: warhammer-6
title: The undead
description: >-
  Far from their General, the ghosts cannot march. They drift through the tomb.
table: 36x30
terrain:
  - {name: tomb, kind: impassable, at: [18, 9], size: 4x2}
units:
  - {name: ghosts, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 5, files: 5, profile: {move: 6}, traits: [undead, ethereal]}
  - {name: raiders, side: red, at: [5, 27], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - {order: "ghosts march: forward 7", refused: undead}
  - "ghosts move: forward 6"
expect:
  ghosts: {at: [18, 12]}
