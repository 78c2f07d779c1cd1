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
  - "force knights move: forward 9"
  - "force spears march: forward 6"
  - "end"
digest: 3/fb0df0c4/2b2c293221f1ed40
