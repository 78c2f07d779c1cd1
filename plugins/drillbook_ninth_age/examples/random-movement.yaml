format: 1
system: ninth-age
title: The spawn picks its way, and rolls 3D6
table: 40x48
dice: [1, 2, 3]
units:
  - {name: spawn, side: blue, at: [20, 10], base: 1x1, profile: {mobility: 4, charge: 4, random-movement: 3}}
  - {name: raiders, side: red, at: [20, 30], facing: 180, base: 1x1, models: 20, profile: {mobility: 4, charge: 4}}
orders:
  - {order: "spawn advance: forward 1", refused: random-movement}
  - {order: "spawn random-move facing 90", rolled: 3}
expect:
  spawn: {at: [26, 10], facing: 90}
