format: 1
system: ninth-age
title: The riders swerve towards the raiders as they reform past them
table: 40x48
units:
  - {name: rider, side: blue, at: [20, 10], base: 1x1, profile: {mobility: 4, charge: 4}, traits: [light-troops, sweeping-attack]}
  - {name: raiders, side: red, at: [25, 13], facing: 180, base: 1x1, models: 5, profile: {mobility: 4, charge: 4}}
orders:
  - "rider reform: to 20 16"
