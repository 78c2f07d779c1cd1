format: 1
system: warhammer-6
title: Stupidity
description: >-
  The trolls fail their test, and stumble half of their 6 in.
table: 36x30
dice: [2, 3]
units:
  - {name: trolls, side: blue, at: [18, 6], facing: 0, base: 40x40mm, models: 3, files: 3, profile: {move: 6, ld: 4}, traits: [stupidity]}
  - {name: raiders, side: red, at: [5, 27], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - trolls stumble
expect:
  trolls: {at: [18, 9], marks: [stupid]}
