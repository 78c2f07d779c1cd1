format: 1
system: warhammer-6
title: "FAQ 11: The last man can rally"
description: >-
  With 4 left of 20 the levy cannot rally, and nor can their captain. Once he is the only one left
  he is his own unit, and tests on his own Leadership.
table: 36x30
dice: [4, 5]
units:
  - {name: levy, side: blue, at: [18, 10], facing: 180, base: 1x1in, models: 4, files: 4, profile: {move: 4}, started: 20, marks: [fleeing], characters: [{name: captain, ld: 9}]}
  - {name: raiders, side: red, at: [18, 22], facing: 180, base: 1x1in, models: 15, files: 5, profile: {move: 4}}
orders:
  - {order: levy rally, refused: rally}
  - levy lose 3
  - {order: captain rally, rolled: 2}
expect:
  levy: {marks: [destroyed]}
  captain: {at: [18.5, 10], facing: 180, marks: [rallied], without: [fleeing]}
