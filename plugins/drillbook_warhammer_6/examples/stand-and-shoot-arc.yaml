format: 1
system: warhammer-6
title: No shots to the rear
description: >-
  The bows have their backs to the charge.
table: 36x30
units:
  - {name: spears, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: bows, side: red, at: [18, 14], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4, range: 24}}
orders:
  - spears charge bows
  - {order: "bows stand-and-shoot", refused: stand-and-shoot-arc}
  - bows hold
expect:
  bows: {without: [stood-and-shot]}
