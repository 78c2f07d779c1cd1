format: 1
system: warhammer-6
title: What a charger can see
description: >-
  The wolves are outside the front arc, and the wood hides the bows. The raiders are in plain
  sight.
table: 36x30
terrain:
  - {name: wood, kind: difficult, at: [12.5, 14], size: 8, blocks-sight: true}
units:
  - {name: lancers, side: blue, at: [18, 6], facing: 0, base: 1x2in, models: 4, files: 4, profile: {move: 8}}
  - {name: wolves, side: red, at: [30, 8], facing: 180, base: 1x2in, models: 4, files: 4, profile: {move: 4}}
  - {name: bows, side: red, at: [9, 20], facing: 180, base: 1x1in, models: 8, files: 4, profile: {move: 4}}
  - {name: raiders, side: red, at: [22, 20], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - {order: lancers charge wolves, refused: charge-declare}
  - {order: lancers charge bows, refused: charge-declare}
  - lancers charge raiders
expect:
  lancers: {at: [18, 6]}
digest: 3/e6bafe85/af60c1957e86c1e6
