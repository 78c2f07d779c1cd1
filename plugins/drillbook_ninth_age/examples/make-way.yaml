format: 1
system: ninth-age
title: A captain steps along the front rank to reach the enemy
table: 40x36
units:
  - {name: pikes, side: blue, at: [20, 10], base: 1x1, models: 13, files: 7, profile: {mobility: 4, charge: 4}, characters: [{name: captain, file: 1, profile: {mobility: 4, charge: 4}}]}
  - {name: raiders, side: red, at: [22, 12], facing: 180, base: 1x1, models: 6, files: 3, profile: {mobility: 4, charge: 4}}
orders:
  # The raiders face files 5 to 7, and touch a corner of file 4.
  - {order: pikes make-way captain file 3, refused: make-way}
  - pikes make-way captain
expect:
  pikes: {models: {captain: {at: [20, 10.5]}}}
