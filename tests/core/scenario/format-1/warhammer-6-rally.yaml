format: 1
system: warhammer-6
title: Rallying
description: >-
  The spears roll 7 against Leadership 7. They turn to face the enemy, and can do no more this
  turn.
table: 36x30
dice: [2, 5, 3, 5]
units:
  - {name: spears, side: blue, at: [18, 8], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}, marks: [fleeing]}
  - {name: raiders, side: red, at: [5, 27], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - "spears rally: facing 0"
  - {order: "spears move: forward 1", refused: one-move}
  - "next"
  - "next"
  - "next"
  - "end"
  - "raiders charge spears"
  - "spears hold"
  - "end"
  - "spears charge raiders"
  - "raiders flee"
  - "raiders lose 6"
  - "next"
  - "next"
  - "next"
  - "spears charge-move"
  - "end"
  - "end"
  - "next"
  - "next"
  - "next"
  - "end"
  - "next"
  - "end"
  - "next"
  - "end"
  - "next"
expect:
  spears: {at: [18, 8], facing: 0, marks: [rallied], without: [fleeing]}
digest: 27/ac8b0962/f51f85cbc96bd585
