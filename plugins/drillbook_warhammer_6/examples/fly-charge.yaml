format: 1
system: warhammer-6
title: A flying charge
description: >-
  The eagle charges 18 in, over a chasm.
table: 36x30
terrain:
  - {name: chasm, kind: impassable, blocks-sight: false, at: [18, 14], size: 20x3}
units:
  - {name: eagle, side: blue, at: [18, 4], facing: 0, base: 2x2in, models: 1, profile: {move: 2, type: monster}, traits: [fly]}
  - {name: raiders, side: red, at: [18, 24], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - eagle charge raiders
  - raiders hold
  - {order: eagle charge-move, spent: 18}
expect:
  eagle: {at: [18, 22], marks: [engaged]}
