format: 1
system: ninth-age
title: A rock shields the raiders' front, so the scout straight before their corner takes the flank
table: 40x36
dice: [6]
terrain:
  - {name: rock, kind: impassable, polygon: [[17.4, 17], [22.6, 17], [22.6, 17.99], [17.4, 17.99]]}
units:
  - {name: scout, side: blue, at: [26, 12], facing: 336, base: 1x1, profile: {mobility: 4, charge: 4}}
  - {name: raiders, side: red, at: [20, 20], facing: 180, base: 1x1, models: 20, profile: {mobility: 4, charge: 4}}
orders:
  - "scout charge raiders"
  - "raiders hold"
  - "scout charge-move"
expect:
  scout: {facing: 270, marks: [engaged]}
