format: 1
system: ninth-age
title: A unit holds one War Platform, which tests for the ruins apart from the rank and file
table: 40x48
terrain:
  - {name: chapel, kind: ruins, at: [20, 15], size: 6x1}
units:
  - {name: pikes, side: blue, at: [20, 10], base: 1x1, models: 18, profile: {mobility: 4, charge: 4}, characters: [{name: altar, base: 1x2, profile: {mobility: 4, charge: 4, height: 3}, traits: [war-platform]}]}
  - {name: bell, side: blue, at: [26, 10], base: 1x1, profile: {mobility: 4, charge: 4}, traits: [war-platform]}
orders:
  - {order: "bell join pikes", refused: war-platform}
  - {order: "pikes march: forward 8", rolled: 12}
