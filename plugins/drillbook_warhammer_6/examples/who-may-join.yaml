format: 1
system: warhammer-6
title: Who may join whom
description: >-
  The knight cannot join the slingers, the slayers or the spears who have just rallied. The guard
  have no room for him in front.
table: 36x30
dice: [1, 1]
units:
  - {name: knight, side: blue, at: [18, 10], facing: 0, base: 1x2in, models: 1, profile: {move: 8, type: monster}, traits: [character]}
  - {name: slingers, side: blue, at: [10, 10], facing: 0, base: 1x1in, models: 3, profile: {move: 4, type: skirmishers}}
  - {name: slayers, side: blue, at: [18, 16], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}, traits: [unbreakable]}
  - {name: spears, side: blue, at: [18, 3], facing: 0, base: 1x1in, models: 5, files: 5, profile: {move: 4}, marks: [fleeing]}
  - {name: guard, side: blue, at: [26, 10], facing: 0, base: 1x1in, models: 9, files: 3, profile: {move: 4}, traits: [champion, standard, musician]}
  - {name: raiders, side: red, at: [5, 27], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - spears rally
  - {order: "knight join slingers", refused: mounted-joins-skirmishers}
  - {order: "knight join slayers", refused: who-may-join}
  - {order: "knight join spears", refused: hero-joins-rallied}
  - knight join guard
expect:
  knight: {marks: [joined]}
