format: 1
system: warhammer-6
title: The General and a musician
description: >-
  The spears have Leadership 7, but their General's 9 and their musician rally them on a 10.
table: 36x30
dice: [5, 5]
units:
  - {name: spears, side: blue, at: [18, 8], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}, traits: [musician], marks: [fleeing]}
  - {name: lord, side: blue, at: [28, 8], facing: 0, base: 1x1in, models: 1, profile: {move: 4, ld: 9, type: character}, traits: [general]}
  - {name: raiders, side: red, at: [5, 27], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - spears rally
expect:
  spears: {marks: [rallied]}
