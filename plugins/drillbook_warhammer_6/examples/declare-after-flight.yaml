format: 1
system: warhammer-6
title: Declare first
description: >-
  Once the raiders have fled, it is too late for the riders to declare.
table: 36x30
dice: [3, 3]
units:
  - {name: spears, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: riders, side: blue, at: [26, 6], facing: 0, base: 1x2in, models: 5, files: 5, profile: {move: 8}}
  - {name: raiders, side: red, at: [20, 13], facing: 180, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
orders:
  - spears charge raiders
  - raiders flee
  - {order: "riders charge raiders", refused: declare-after-flight}
expect:
  raiders: {marks: [fleeing]}
