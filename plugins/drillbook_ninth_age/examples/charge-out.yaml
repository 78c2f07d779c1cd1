format: 1
system: ninth-age
title: The captain charges out alone, and is shot at as he arrives
table: 40x48
dice: [3]
units:
  - {name: pikes, side: blue, at: [20, 10], base: 1x1, models: 19, profile: {mobility: 4, charge: 4}, characters: [{name: captain, profile: {mobility: 4, charge: 4}}]}
  - {name: archers, side: red, at: [20, 20], facing: 180, base: 1x1, models: 10, profile: {mobility: 4, charge: 4}, traits: [stand-and-shoot]}
orders:
  - "pikes charge-out captain archers"
  - "archers hold"
  - {order: "pikes charge archers", refused: charge-out}
  - "captain charge-move"
expect:
  captain: {at: [20, 18.5], marks: [engaged]}
