format: 1
system: warhammer-6
title: Flying
description: >-
  The eagle flies 20 in, over the raiders, but cannot land in the wood.
table: 36x30
terrain:
  - {name: wood, kind: difficult, blocks-sight: true, at: [8, 15], size: 6x6}
units:
  - {name: eagle, side: blue, at: [18, 4], facing: 0, base: 2x2in, models: 1, profile: {move: 2, type: monster}, traits: [fly]}
  - {name: raiders, side: red, at: [18, 14], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - {order: "eagle fly: to 8 15", refused: fly}
  - "eagle fly: to 18 24, facing 180"
expect:
  eagle: {at: [18, 24], facing: 180}
