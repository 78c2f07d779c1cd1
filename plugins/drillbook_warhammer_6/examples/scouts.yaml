format: 1
system: warhammer-6
title: Deployment
description: >-
  Troops go down first, then characters, and last the scouts, whom the wood must hide.
table: 36x30
mission:
  zones: {blue: {at: [18, 3], size: 36x6}, red: {at: [18, 27], size: 36x6}}
terrain:
  - {name: wood, kind: difficult, blocks-sight: true, at: [9, 16], size: 12x5}
units:
  - {name: spears, side: blue, facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: lord, side: blue, facing: 0, base: 1x1in, models: 1, profile: {move: 4, ld: 9, type: character}}
  - {name: rangers, side: blue, facing: 0, base: 1x1in, models: 3, files: 3, profile: {move: 4}, traits: [scouts]}
  - {name: raiders, side: red, facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - spears deploy 18 3
  - raiders deploy 18 27
  - lord deploy 24 3
  - {order: "rangers deploy 32 14", refused: scouts}
  - rangers deploy 8 12
expect:
  rangers: {at: [8, 12]}
