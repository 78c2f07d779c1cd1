format: 1
system: ninth-age
title: Winners who choose to break are not pursued, and rally for nothing
table: 40x36
dice: [1, 1, 3, 4]
units:
  - {name: pikes, side: blue, at: [20, 10], facing: 0, base: 1x1in, models: 10, files: 5, profile: {mobility: 4, charge: 4}}
  - {name: riders, side: red, at: [20, 12], facing: 180, base: 1x1in, models: 10, files: 5, profile: {mobility: 4, charge: 4}, traits: [feigned-flight]}
orders:
  - riders feigned-flight
  - {order: pikes beaten 1, rolled: 4}
  - end
  - {order: riders rally, rolled: 0}
expect:
  riders: {at: [20, 19], without: [fleeing]}
