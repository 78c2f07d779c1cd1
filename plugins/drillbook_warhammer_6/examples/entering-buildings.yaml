format: 1
system: warhammer-6
title: Manning a house
description: >-
  The walls stop an ordinary move. The spears go in by the door, and two stand at each opening.
table: 36x30
terrain:
  - {name: inn, kind: building, at: [18, 15], size: 6x6, doors: [180], windows: [0, 90]}
units:
  - {name: spears, side: blue, at: [18, 8], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: raiders, side: red, at: [5, 27], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - {order: "spears move: forward 4", refused: buildings}
  - {order: spears enter inn, spent: 3}
  - end
  - end
  - {order: spears charge raiders, refused: entering-buildings}
