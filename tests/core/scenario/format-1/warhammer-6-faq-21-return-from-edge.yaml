format: 1
system: warhammer-6
title: "FAQ 21: Moving back on"
description: >-
  The spears pursue off the table. Next turn their front starts at the edge, so a move of 4 in
  leaves it 4 in from there.
table: 36x30
units:
  - {name: spears, side: blue, at: [18, 24], facing: 0, base: 1x1in, models: 15, files: 5, profile: {move: 4}}
  - {name: guard, side: red, at: [5, 8], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - spears pursue
  - end
  - end
  - {order: "spears move: forward 4", spent: 4}
  - "guard pursue"
  - "end"
  - "next"
  - "next"
  - "end"
  - "end"
  - "guard charge spears"
  - "spears flee"
  - "next"
  - "next"
  - "next"
  - "guard charge-move"
  - "end"
  - "next"
  - "next"
expect:
  spears: {at: [18, 27.5], facing: 180}
dice: [5, 1]
digest: 19/d31ccbd1/0f52fc8d99002ffc
