format: 1
system: warhammer-6
title: Charged by what it fears
description: >-
  Ten raiders fail their test against twenty of the walking dead, and flee 7 in.
table: 36x30
dice: [4, 4, 3, 4]
units:
  - {name: zombies, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 20, files: 5, profile: {move: 4}, traits: [fear]}
  - {name: raiders, side: red, at: [18, 14], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - zombies charge raiders
  - raiders hold
expect:
  raiders: {at: [18, 21], marks: [fleeing]}
