format: 1
system: ninth-age
title: Hold the watchtower road
description: >-
  A whole battle. Deploy in turn, and put a general on top of a unit to join it. After turn 6, each of the three objectives scores for
  the side with most models near it.
table: 72x48
mission:
  turns: 6
  zones:
    blue: {at: [36, 6], size: 60x12}
    red: {at: [36, 42], size: 60x12}
  objectives:
    - {name: crossroads, at: [31, 24], radius: 6}
    - {name: barley, at: [50, 24], radius: 6}
    - {name: Hag Wood, at: [16, 24], radius: 5}
terrain:
  - {name: tower, kind: impassable, at: [38, 24], size: 4.5}
  - {name: chapel, kind: ruins, at: [23, 25], size: 7x5, facing: 20}
  - {name: Hag Wood, kind: forest, polygon: [[3, 22], [7, 19], [12, 20], [14, 24], [12, 29], [6, 30], [3, 27]]}
  - {name: barrow, kind: hill, polygon: [[43, 39], [47, 37], [54, 37], [57, 40], [55, 45], [48, 46], [44, 44]]}
  - {name: mere, kind: water, polygon: [[63, 22], [67, 20], [70, 23], [70, 28], [66, 29], [63, 26]]}
  - {name: barley, kind: field, at: [50, 21], size: 9x6, facing: 350}
  - {name: dyke, kind: wall, line: [[45, 24.3], [54, 25.9]], width: 0.5}
units:
  - {name: scouts, side: blue, base: 25x50mm, models: 5, files: 5, profile: {mobility: 8, charge: 8, height: 2}, traits: [light-troops, mounted, swiftstride]}
  - {name: crossbows, side: blue, base: 20x20mm, models: 16, files: 8, profile: {mobility: 4, charge: 4}, traits: [musician]}
  - {name: pikes, side: blue, base: 20x20mm, models: 35, files: 7, profile: {mobility: 4, charge: 4}, traits: [musician]}
  - {name: guard, side: blue, base: 20x20mm, models: 24, files: 6, profile: {mobility: 4, charge: 4, discipline: 9}, traits: [metal-armour, musician]}
  - {name: knights, side: blue, base: 25x50mm, models: 10, files: 5, profile: {mobility: 7, charge: 7, height: 2, discipline: 8}, traits: [metal-armour, mounted, musician, swiftstride]}
  - {name: marshal, side: blue, base: 20x20mm, profile: {mobility: 4, charge: 4, discipline: 9, health: 3}, traits: [character, general]}
  - {name: stalkers, side: red, models: 10, files: 5, profile: {mobility: 5, charge: 5}, traits: [light-troops, strider]}
  - {name: trolls, side: red, base: 40x40mm, models: 6, files: 3, profile: {mobility: 6, charge: 5, height: 3, discipline: 5}}
  - {name: reavers, side: red, models: 28, files: 7, profile: {mobility: 4, charge: 4}, traits: [musician]}
  - {name: giant, side: red, base: 50x75mm, models: 1, profile: {mobility: 7, charge: 6, height: 5, discipline: 8}}
  - {name: boars, side: red, base: 25x50mm, models: 5, files: 5, profile: {mobility: 7, charge: 7, height: 2}, traits: [mounted, swiftstride]}
  - {name: warlord, side: red, profile: {mobility: 4, charge: 4, discipline: 9, health: 3}, traits: [character, general]}
