format: 1
system: flames-of-war
title: Seize the bridge
description: >-
  A whole battle. Deploy a unit each in turn. After turn 6, each of the three objectives scores for
  the side with most models near it.
table: 72x48
mission:
  turns: 6
  zones:
    blue: {at: [36, 5], size: 72x10}
    red: {at: [36, 43], size: 72x10}
  objectives:
    - {name: bridge, at: [36, 24], radius: 4}
    - {name: west ford, at: [18, 24], radius: 4}
    - {name: east ford, at: [54, 24], radius: 4}
terrain:
  - {name: brook, kind: stream, line: [[0, 27], [12, 25], [24, 26], [36, 23], [48, 21], [60, 23], [72, 21]], width: 1.5}
  - {name: high road, kind: road, line: [[33, 0], [33, 12], [36, 19], [36, 30], [40, 38], [40, 48]], width: 2.5}
  - {name: mill lane, kind: road, line: [[36, 30], [22, 33], [0, 33]], width: 2}
  - {name: farm track, kind: road, line: [[33, 12], [52, 14], [72, 12]], width: 2}
  - {name: church, kind: building, at: [41, 28], size: 3x5}
  - {name: inn, kind: building, at: [31.5, 28], size: 4x2.5, facing: 350}
  - {name: mill, kind: building, at: [40.5, 18], size: 3.5x2.5}
  - {name: farm, kind: building, at: [57, 17.5], size: 4x2.5, facing: 5}
  - {name: ruins, kind: rubble, at: [33, 35], size: 5x3, facing: 345}
  - {name: churchyard, kind: wall, line: [[43.5, 25], [47, 25], [47, 32], [42, 32]]}
  - {name: west wood, kind: wood, polygon: [[5, 14], [11, 12], [16, 15], [15, 21], [9, 22], [4, 19]]}
  - {name: east wood, kind: wood, polygon: [[56, 28], [62, 26], [68, 29], [67, 35], [60, 36], [55, 33]]}
  - {name: wheat, kind: crops, at: [24, 18], size: 10x7, facing: 355}
  - {name: barley, kind: crops, at: [12, 29.3], size: 12x4}
  - {name: long hedge, kind: hedge, line: [[18, 13], [30, 14]]}
  - {name: north hedge, kind: hedge, line: [[45, 37], [54, 36]]}
  - {name: quarry, kind: impassable, at: [66, 17], size: 4}
units:
  - name: cruisers
    side: blue
    base: 32x60mm
    models: 3
    profile: &medium {type: tank, tactical: 10"/25cm, terrain-dash: 12"/30cm, country-dash: 18"/45cm, road-dash: 20"/50cm, cross: 3+}
  - {name: lancers, side: blue, base: 32x60mm, models: 3, profile: *medium}
  - name: fusiliers
    side: blue
    models: 6
    files: 3
    profile: &infantry {type: infantry, tactical: 8"/20cm, terrain-dash: 8"/20cm, country-dash: 12"/30cm, road-dash: 12"/30cm, cross: auto}
  - {name: wolves, side: red, base: 32x60mm, models: 3, profile: *medium}
  - {name: grenadiers, side: red, models: 6, files: 3, profile: *infantry}
  - {name: pioneers, side: red, models: 4, profile: *infantry}
