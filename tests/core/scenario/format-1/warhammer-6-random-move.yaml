format: 1
system: warhammer-6
title: Moving at random
description: >-
  The horror is pointed east, and only then are the dice rolled.
table: 36x30
dice: [4, 5, 3, 5, 3, 3]
units:
  - {name: horror, side: blue, at: [12, 10], facing: 0, base: 2x2in, profile: {move: 2D6, type: monster}}
  - {name: raiders, side: red, at: [5, 27], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - {order: "horror move: forward 5", refused: random-move}
  - {order: "horror move: pivot right 90", rolled: 2}
  - "end"
  - "raiders charge horror"
  - "horror hold"
  - "next"
  - "next"
  - "end"
  - "end"
  - "horror pursue"
  - "next"
  - "next"
  - "next"
  - "next"
  - "raiders move: wheel left 31"
  - "end"
  - "next"
  - "next"
  - "horror move"
  - "next"
  - "next"
  - "next"
expect:
  horror: {at: [21, 10], facing: 90}
digest: 22/64521f36/5f6971c3de0bf1c8
