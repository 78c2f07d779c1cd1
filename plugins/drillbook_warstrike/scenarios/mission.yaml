format: 1
system: warstrike
title: Take the pumping station
description: >-
  A whole battle. Deploy a unit each in turn. After turn 5, each of the three objectives scores for
  the side with most models near it.
table: 72x48
mission:
  turns: 5
  zones:
    blue: {at: [36, 5], size: 72x10}
    red: {at: [36, 43], size: 72x10}
  objectives:
    - {name: crossroads, at: [37, 24], radius: 4}
    - {name: west road, at: [21, 24], radius: 4}
    - {name: east road, at: [53, 24], radius: 4}
terrain:
  - {name: highway, kind: road, line: [[34, 0], [33, 12], [37, 24], [36, 36], [39, 48]], width: 3}
  - {name: haul road, kind: road, line: [[0, 27], [16, 25], [37, 24], [56, 22], [72, 23]], width: 2.5}
  - {name: station, kind: ruins, at: [43.5, 29], size: 8x6, facing: 5}
  - {name: sheds, kind: ruins, at: [28.5, 19], size: 7x5, facing: 355}
  - {name: tank, kind: impassable, at: [30, 30], size: 4.5}
  - {name: silo, kind: impassable, at: [43, 17.5], size: 3.5}
  - {name: west wood, kind: wood, polygon: [[5, 15], [11, 13], [17, 16], [16, 21], [9, 22.5], [4, 20]]}
  - {name: east wood, kind: wood, polygon: [[55, 28], [61, 26], [68, 28], [67, 33], [60, 35], [55, 32]]}
  - {name: slurry, kind: dangerous, polygon: [[13, 30], [18, 28.5], [22, 31], [20, 35], [14, 34.5]]}
  - {name: spoil heap, kind: impassable, polygon: [[54, 14], [58, 12.5], [62, 15], [60, 18.5], [55, 18]]}
units:
  - {name: scouts, side: blue, models: 5, profile: {mv: 7, ld: 3, ev: 5}}
  - {name: rifles, side: blue, models: 10, profile: {mv: 6, ld: 3, ev: 4}}
  - {name: bikes, side: blue, models: 3, base: 25x50mm, profile: {mv: 10, ld: 3, ev: 5}}
  - {name: wardens, side: blue, models: 5, base: 32mm, traits: [knights], profile: {mv: 6, ld: 4, ev: 3}}
  - {name: skitters, side: red, models: 12, files: 4, traits: [swarm], profile: {mv: 8, ld: 2, ev: 4}}
  - {name: brutes, side: red, models: 3, base: 40mm, traits: [grun], profile: {mv: 5, ld: 3, ev: 2}}
  - {name: raiders, side: red, models: 10, traits: [grun], profile: {mv: 6, ld: 3, ev: 3}}
  - {name: buggies, side: red, models: 2, base: 40x65mm, profile: {mv: 10, ld: 2, ev: 4}}
