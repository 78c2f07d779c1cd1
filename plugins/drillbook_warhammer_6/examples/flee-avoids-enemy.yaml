format: 1
system: warhammer-6
title: Flight gives the enemy a wide berth
description: >-
  Straight for the edge, the levies would pass 1.5 in from the raiders. They veer away.
table: 36x30
dice: [6, 6, 4, 4]
units:
  - {name: levies, side: blue, at: [14, 13], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}, marks: [fleeing]}
  - {name: raiders, side: red, at: [20.5, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - levies run
expect:
  levies: {marks: [fleeing], without: [destroyed]}
