format: 1
system: warhammer-6
title: First steps
description: >-
  A turn opens with charges. Declare one with the knights at the archers, who may hold, flee or
  shoot, and then move it: the referee finds the wheel. Afterwards bring up the spears. They cannot
  march, since the raiders are within 8 in, and the raiders may well charge them in their own turn.
table: 36x28
terrain:
  - {name: marsh, kind: difficult, at: [4, 14], size: 6}
  - {name: hedge, kind: obstacle, line: [[17, 21], [20, 24]]}
units:
  - {name: knights, side: blue, at: [24, 6], base: 25x50mm, models: 5, files: 5, profile: {move: 7, ld: 8}}
  - name: spears
    side: blue
    at: [11, 8]
    models: 20
    files: 5
    profile: {move: 4}
    characters: [{name: captain, ld: 8}]
  - {name: archers, side: red, at: [27, 19], facing: 185, models: 12, files: 6, profile: {move: 4, range: 24}}
  - {name: raiders, side: red, at: [12, 19], facing: 180, models: 15, files: 5, profile: {move: 4}}
orders:
  - "knights charge archers"
  - "archers flee"
  - "spears charge raiders"
  - "raiders hold"
  - "next"
  - "next"
  - "next"
  - "knights charge-move"
  - "spears charge-move: wheel right 0.119428, forward 7.546928"
  - "next"
  - "next"
  - "next"
  - "archers rally"
  - "end"
  - "next"
  - "knights pursue"
  - "next"
  - "next"
  - "next"
  - "spears place captain file 4"
  - "spears place captain file 2"
  - "spears place captain file 5"
dice: [5, 1, 3, 5, 3, 3]
digest: 22/bbf7c609/b92e1b7fe9c6b58d
