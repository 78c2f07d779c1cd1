format: 1
system: ninth-age
title: A charge that falls short still goes 4
table: 40x36
dice: [1, 1, 3, 5]
units:
  - {name: pikes, side: blue, at: [20, 8], base: 1x1, models: 18, files: 6, profile: {mobility: 5, charge: 4}}
  - {name: raiders, side: red, at: [20, 22], facing: 180, base: 1x1, models: 18, files: 6, profile: {mobility: 5, charge: 4}}
orders:
  - "pikes charge raiders"
  - "raiders hold"
  - "pikes charge-move"
  - {order: "pikes advance: forward 1", refused: failed-charge}
  - "next"
  - "next"
  - "end"
  - "raiders charge pikes"
  - "pikes flee"
  - "next"
  - "raiders charge-move: forward 11"
  - "raiders post-combat-pivot: pivot right 64, pivot right 178"
  - "next"
  - "next"
  - "next"
  - "next"
  - "end"
  - "next"
  - "next"
  - "raiders advance: wheel right 28"
  - "next"
  - "end"
  - "end"
  - "next"
expect:
  pikes: {at: [20, 12], marks: [failed-charge, no-shooting]}
digest: 24/7d00b7b1/9c13d5c0ea843775
