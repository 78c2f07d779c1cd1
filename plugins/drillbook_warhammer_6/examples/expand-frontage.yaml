format: 1
system: warhammer-6
title: The winners widen their front
table: 40x36
units:
  - {name: spears, side: blue, at: [20, 10], facing: 0, base: 1x1in, models: 20, files: 5, profile: {move: 4}}
  - {name: slayers, side: red, at: [20, 13], facing: 180, base: 1x1in, models: 18, files: 9, profile: {move: 4}, traits: [unbreakable]}
orders:
  - slayers lose 11
  - {order: slayers beaten 8, rolled: 0}
  - {order: "spears combat-reform: files 10", refused: expand-frontage}
  - "spears combat-reform: files 7"
expect:
  spears: {at: [20, 10.5], marks: [engaged]}
