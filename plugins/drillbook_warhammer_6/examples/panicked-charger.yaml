format: 1
system: warhammer-6
title: A volley turns a charge
description: >-
  The bows shoot three of ten chargers. The rest fail their test, and run 4 in.
table: 36x30
dice: [4, 4, 2, 2]
units:
  - {name: spears, side: blue, at: [18, 10], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: bows, side: red, at: [18, 18], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4, range: 24}}
orders:
  - spears charge bows
  - bows stand-and-shoot
  - spears lose 3
expect:
  spears: {at: [18, 6], marks: [fleeing]}
