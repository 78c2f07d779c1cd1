format: 1
system: ninth-age
title: The dead crumble, and the winners widen their front
table: 40x36
units:
  - {name: pikes, side: blue, at: [20, 10], facing: 0, base: 1x1in, models: 20, files: 5, profile: {mobility: 4, charge: 4}}
  - {name: bones, side: red, at: [20, 13], facing: 180, base: 1x1in, models: 18, files: 9, profile: {mobility: 4, charge: 4}, traits: [unstable]}
orders:
  - {order: bones break, refused: never-breaks}
  - {order: bones beaten 3, rolled: 0}
  - {order: "pikes combat-reform: files 8", refused: combat-reform}
  - "pikes combat-reform: files 7"
expect:
  pikes: {at: [20, 10.5], marks: [engaged]}
