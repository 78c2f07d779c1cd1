format: 1
system: warhammer-6
title: A hero charges alone
description: >-
  The captain leaves his spears, and charges the raiders by himself.
table: 36x30
units:
  - {name: spears, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}, characters: [{name: captain}]}
  - {name: raiders, side: red, at: [18, 14], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - spears charge-out captain at raiders
  - raiders hold
  - captain charge-move
expect:
  captain: {marks: [engaged]}
  spears: {without: [engaged]}
