format: 1
system: ninth-age
title: Scouts deploy ahead, the Defender moves up, and miners wait in ambush
table: 40x48
dice: [3]
mission:
  zones: {blue: {at: [20, 6], size: 28x12}, red: {at: [20, 42], size: 28x12}}
units:
  - {name: rangers, side: blue, base: 1x1, models: 5, profile: {mobility: 4, charge: 4}, traits: [scout]}
  - {name: miners, side: blue, base: 1x1, models: 5, profile: {mobility: 4, charge: 4}, traits: [ambush]}
  - {name: raiders, side: red, facing: 180, base: 1x1, models: 20, profile: {mobility: 4, charge: 4}}
orders:
  - {order: "rangers deploy 20 24", refused: scout}
  - "rangers deploy 20 23"
  - "miners reserve"
  - "raiders take-advantage"
  - {order: "raiders deploy 20 30", refused: deploy}
  - "raiders deploy 20 39"
  - "raiders vanguard march: forward 6"
  - "next"
  - {order: "rangers charge raiders", refused: first-turn-charge}
  - "end"
  - "end"
  - {order: "miners ambush 1 30 facing 90", rolled: 1}
expect:
  miners: {at: [1, 30]}
