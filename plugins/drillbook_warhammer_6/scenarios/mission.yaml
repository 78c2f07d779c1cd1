format: 1
system: warhammer-6
title: The battle for Harrow Mill
description: >-
  A whole battle. Deploy a unit each in turn. After turn 6, each of the three objectives scores for
  the side with most models near it.
table: 72x48
mission:
  turns: 6
  zones:
    blue: {at: [36, 6], size: 72x12}
    red: {at: [36, 42], size: 72x12}
  objectives:
    - {name: mill yard, at: [38, 24], radius: 6}
    - {name: wood's edge, at: [21, 24], radius: 5}
    - {name: fen road, at: [50, 24], radius: 5}
terrain:
  - {name: wood, kind: very-difficult, blocks-sight: true, polygon: [[5, 22], [10, 19], [16, 21], [17, 27], [12, 30], [6, 28]]}
  - {name: fen, kind: difficult, polygon: [[53, 21], [59, 19], [65, 22], [64, 27], [57, 28], [52, 25]]}
  - {name: mill, kind: impassable, at: [33, 24], size: 4x3, facing: 20}
  - {name: hedge, kind: obstacle, line: [[20, 17], [26, 18], [30, 17]]}
  - {name: crag, kind: impassable, at: [66, 41], size: 5}
units:
  - {name: swords, side: blue, base: 20x20mm, models: 20, files: 5, profile: {move: 4}}
  - {name: crossbows, side: blue, base: 20x20mm, models: 16, files: 8, profile: {move: 4, range: 30}}
  - {name: knights, side: blue, base: 25x50mm, models: 6, files: 6, profile: {move: 7, ld: 8}}
  - {name: hunters, side: blue, base: 20x20mm, models: 6, files: 3, profile: {move: 4, type: skirmishers, range: 24}}
  - {name: wizard, side: blue, base: 20x20mm, profile: {move: 4, type: character}}
  - {name: thralls, side: red, base: 20x20mm, models: 28, files: 7, profile: {move: 4, ld: 5}}
  - {name: slingers, side: red, base: 20x20mm, models: 10, files: 5, profile: {move: 4, ld: 6, range: 18}}
  - {name: wolves, side: red, base: 25x50mm, models: 5, files: 5, profile: {move: 9, ld: 6}, traits: [fast-cavalry]}
  - {name: chariot, side: red, base: 50x100mm, profile: {move: 7, type: chariot}, rider: {move: 4, ld: 8}}
  - {name: reavers, side: red, models: 24, files: 6, profile: {move: 4}}
