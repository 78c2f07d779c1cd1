format: 1
system: warhammer-6
title: A challenge refused
description: >-
  The captain goes to the rear rank.
table: 36x30
units:
  - {name: spears, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}, characters: [{name: captain}]}
  - {name: raiders, side: red, at: [18, 8], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - spears refuse-challenge captain
expect:
  spears: {marks: [engaged]}
