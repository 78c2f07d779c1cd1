format: 1
system: warhammer-6
title: Flight
description: >-
  The raiders flee 6 in, out of reach. In their own turn they run 4 in more, towards the nearest
  edge.
table: 36x30
dice: [2, 4, 1, 3, 5, 3]
units:
  - {name: spears, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: raiders, side: red, at: [18, 13], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - spears charge raiders
  - {order: raiders flee, rolled: 2}
  - end
  - {order: raiders run, rolled: 2}
  - "next"
  - "next"
  - "end"
  - "end"
  - "end"
  - "next"
  - "end"
  - "next"
  - "next"
  - "next"
  - "next"
  - "end"
  - "next"
  - "next"
  - "next"
  - "next"
  - "spears move: forward 1.2"
  - "next"
  - "next"
  - "next"
  - "end"
  - "spears lose 6"
  - "next"
  - "end"
  - "end"
  - "next"
  - "next"
  - "next"
  - "next"
  - "spears move: turn left, forward 1.1"
expect:
  spears: {at: [18, 10], facing: 0, marks: [failed-charge]}
  raiders: {at: [18, 23], facing: 0, marks: [fleeing]}
digest: 34/432d10f6/0392b16996532a7b
