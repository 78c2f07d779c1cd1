format: 1
system: warhammer-6
title: A crew comes back
description: >-
  The crew panic, rally in their next turn, and in the one after walk back to their cannon.
table: 36x30
dice: [6, 6, 2, 2, 1, 1]
units:
  - {name: cannon, side: blue, at: [18, 13], facing: 0, base: 2x2in, models: 1, profile: {move: 4, type: war-machine}}
  - {name: raiders, side: red, at: [18, 27], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - cannon panic
  - end
  - end
  - "cannon-crew rally: facing 0"
  - end
  - end
  - {order: "cannon-crew charge raiders", refused: machine-crew}
  - cannon-crew man cannon
expect:
  cannon: {without: [abandoned]}
