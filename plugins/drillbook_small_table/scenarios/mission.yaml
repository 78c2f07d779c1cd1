format: 1
system: small-table
title: The gap at the standing stones
description: >-
  A whole battle. Deploy a unit each in turn. After turn 4, each of the three objectives scores for
  the side with most models near it.
table: 90x60
mission:
  turns: 4
  zones:
    blue: {at: [45, 6], size: 90x12}
    red: {at: [45, 54], size: 90x12}
  objectives:
    - {name: the gap, at: [45, 30], radius: 8}
    - {name: gorse, at: [14, 30], radius: 7}
    - {name: scree, at: [80, 30], radius: 7}
terrain:
  - {name: stones, kind: impassable, at: [32, 30], size: 9}
  - {name: tarn, kind: impassable, polygon: [[58, 27], [64, 24], [71, 27], [72, 33], [65, 36], [59, 33]]}
  - {name: gorse, kind: rough, at: [12, 33], size: 14x9, facing: 15}
  - {name: scree, kind: rough, at: [82, 22], size: 10}
units:
  - {name: outriders, side: blue, models: 2, files: 2, profile: {move: 9}}
  - {name: pikes, side: blue, models: 3, files: 3, profile: {move: 4}}
  - {name: guard, side: blue, models: 4, files: 3, profile: {move: 4}}
  - {name: lancers, side: blue, models: 3, files: 3, profile: {move: 8}}
  - {name: wolves, side: red, models: 3, files: 3, profile: {move: 9}}
  - {name: axes, side: red, models: 4, files: 2, profile: {move: 4}}
  - {name: reavers, side: red, models: 3, files: 3, profile: {move: 4}}
  - {name: boars, side: red, models: 3, files: 3, profile: {move: 7}}
