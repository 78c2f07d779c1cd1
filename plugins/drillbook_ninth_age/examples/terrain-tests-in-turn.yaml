format: 1
system: ninth-age
title: Five of ten fall in the first ruin, so three dice are rolled for the second
table: 40x36
dice: [6, 6, 6, 6, 6, 1, 1, 1]
terrain:
  - {name: chapel, kind: ruins, at: [20, 12], size: 3x1}
  - {name: barn, kind: ruins, at: [20, 15], size: 3x1}
units:
  - {name: pikes, side: blue, at: [20, 8], base: 1x1, models: 10, profile: {mobility: 4, charge: 4}}
orders:
  - {order: "pikes march: forward 8", rolled: 8}
