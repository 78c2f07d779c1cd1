format: 1
system: ninth-age
title: Only the rear rank stands on the hill that curls round in front of the pikes
table: 40x36
terrain:
  - {name: ridge, kind: hill, polygon: [[10, 5], [30, 5], [30, 16], [10, 16], [10, 14], [28, 14], [28, 7], [10, 7]]}
units:
  - {name: pikes, side: blue, at: [20, 8], base: 1x1, models: 20, profile: {mobility: 4, charge: 4}}
  - {name: raiders, side: red, at: [20, 20], facing: 180, base: 1x1, models: 10, profile: {mobility: 4, charge: 4}}
orders:
  - {order: "pikes charge raiders", refused: opaque-by-model}
