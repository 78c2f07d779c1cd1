format: 1
system: ninth-age
title: First steps
description: >-
  Charge the raiders with the spears: their range is a D6 + 4 + their Charge of 4. Then take the
  lancers round the rock. Only the front edge counts as they wheel, and it must pass half an inch
  clear. On red's turn, the wolves have the archers in reach.
table: 48x32
seed: 3
terrain:
  - {name: rock, kind: impassable, at: [37, 16], size: 4}
  - {name: old mill, kind: ruins, at: [29, 20], size: 4x4, facing: 20}
  - {name: copse, kind: forest, at: [44, 25], size: 6}
units:
  - {name: spears, side: blue, at: [21, 7], models: 20, files: 5, profile: {mobility: 4, charge: 4}, traits: [musician]}
  - {name: archers, side: blue, at: [9, 7], models: 10, files: 5, profile: {mobility: 4, charge: 4}}
  - {name: lancers, side: blue, at: [35, 6], base: 25x50mm, models: 5, files: 5, profile: {mobility: 7, charge: 7, height: 2, discipline: 8}, traits: [mounted, swiftstride]}
  - {name: raiders, side: red, at: [20, 21], facing: 170, models: 15, files: 5, profile: {mobility: 4, charge: 4}}
  - {name: wolves, side: red, at: [7, 24], facing: 175, base: 25x50mm, models: 5, files: 5, profile: {mobility: 8, charge: 8, height: 2, discipline: 6}, traits: [light-troops, mounted, swiftstride]}
orders:
  - "force spears advance: forward 7, wheel left 20"
  - "end"
digest: 2/296f36d8/5571aa034a4eb3b5
