format: 1
system: ninth-age
title: The raiders flee 7, and rally in their own turn
table: 40x36
dice: [3, 4, 6, 2, 5, 5, 5]
units:
  - {name: pikes, side: blue, at: [20, 8], base: 1x1, models: 18, files: 6, profile: {mobility: 5, charge: 4}}
  - {name: raiders, side: red, at: [20, 22], facing: 180, base: 1x1, models: 18, files: 6, profile: {mobility: 5, charge: 4}}
orders:
  - "pikes charge raiders"
  - "raiders flee"
  - "end"
  - {order: "raiders rally: pivot left 180", rolled: 2}
  - "end"
  - "pikes charge raiders"
  - "raiders flee"
  - "next"
  - "pikes charge-move"
  - "end"
  - "next"
  - "end"
  - "next"
  - "next"
  - "pikes advance: forward 1.4, forward 2.5"
  - "next"
  - "next"
  - "next"
  - "next"
  - "next"
  - "next"
  - "next"
  - "next"
  - "pikes march: forward 3.6"
  - "next"
  - "end"
  - "next"
  - "next"
  - "pikes lose m5"
  - "end"
  - "next"
  - "next"
  - "next"
  - "end"
expect:
  raiders: {at: [20, 29], facing: 180, without: [fleeing]}
digest: 34/ebfa3b77/04db58d6043e7f7c
