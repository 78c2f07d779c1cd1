format: 1
system: ninth-age
title: The raiders fail their test at a horror, and flee on the lowest two of four dice
table: 40x48
dice: [4, 4, 6, 5, 2, 1]
units:
  - {name: wraith, side: blue, at: [20, 10], base: 1x1, profile: {mobility: 4, charge: 4}, traits: [terror, horror]}
  - {name: raiders, side: red, at: [20, 20], facing: 180, base: 1x1, models: 20, profile: {mobility: 4, charge: 4}}
orders:
  - {order: "wraith charge raiders", rolled: 6}
expect:
  raiders: {at: [20, 23], marks: [fleeing]}
