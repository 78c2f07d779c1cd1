format: 1
system: warhammer-6
title: A screen of skirmishers
description: >-
  There are gaps between the slingers, but the spears cannot see through them.
table: 36x30
units:
  - {name: spears, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 3, files: 3, profile: {move: 4}}
  - {name: slingers, side: red, facing: 180, base: 1x1in, models: [{name: s1, at: [13.5, 9]}, {name: s2, at: [15.3, 9]}, {name: s3, at: [17.1, 9]}, {name: s4, at: [18.9, 9]}, {name: s5, at: [20.7, 9]}, {name: s6, at: [22.5, 9]}], profile: {move: 4, type: skirmishers}}
  - {name: raiders, side: red, at: [18, 13], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - {order: "spears charge raiders", refused: skirmishers-screen}
expect:
  spears: {at: [18, 6]}
