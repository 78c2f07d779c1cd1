format: 1
system: warhammer-6
title: Fleeing on the wing
description: >-
  The eagle walks only 2 in, but flees on three dice.
table: 36x30
dice: [3, 3, 3]
units:
  - {name: spears, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: eagle, side: red, at: [18, 13], facing: 180, base: 2x2in, models: 1, profile: {move: 2, type: monster}, traits: [fly]}
orders:
  - spears charge eagle
  - {order: eagle flee, rolled: 3}
expect:
  eagle: {at: [18, 22]}
