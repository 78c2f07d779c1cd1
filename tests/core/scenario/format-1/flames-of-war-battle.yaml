format: 1
system: flames-of-war
title: The bridge at Saint Aubry
description: >-
  Two armoured companies race for a village and its bridge. The roads are fast and carry teams
  over the stream with no test; everywhere else, tanks must test to cross it.
table: 72x48
seed: 44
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
    models:
      - {name: one, at: [33, 7], role: leader}
      - {name: two, at: [29, 5]}
      - {name: three, at: [37, 5]}
    profile: &medium {type: tank, tactical: 10"/25cm, terrain-dash: 12"/30cm, country-dash: 18"/45cm, road-dash: 20"/50cm, cross: 3+}
  - name: lancers
    side: blue
    base: 32x60mm
    profile: *medium
    models:
      - {name: one, at: [60, 7], role: leader}
      - {name: two, at: [56, 5]}
      - {name: three, at: [64, 5]}
  - name: fusiliers
    side: blue
    at: [11, 6]
    body: 40x20mm
    models: 8
    files: 4
    profile: &infantry {type: infantry, tactical: 8"/20cm, terrain-dash: 8"/20cm, country-dash: 12"/30cm, road-dash: 12"/30cm, cross: auto}
  - {name: rifles, side: blue, at: [46, 3], body: 40x20mm, models: 4, profile: *infantry}
  - name: carriers
    side: blue
    base: 25x55mm
    models:
      - {name: one, at: [44, 8], role: leader}
      - {name: two, at: [48, 7]}
    profile: &half-track {type: tank, tactical: 10"/25cm, terrain-dash: 10"/25cm, country-dash: 18"/45cm, road-dash: 32"/80cm, cross: 4+, passengers: 2}
  - name: battery
    side: blue
    base: 50x64mm
    models:
      - {name: one, at: [24, 9], role: leader}
      - {name: two, at: [19.5, 9]}
    profile: &gun {type: gun, tactical: 2"/5cm, terrain-dash: 2"/5cm, country-dash: 4"/10cm, road-dash: 6"/15cm, cross: 5+}
  - name: wolves
    side: red
    facing: 180
    base: 32x60mm
    profile: *medium
    models:
      - {name: one, at: [40, 41], role: leader}
      - {name: two, at: [36, 43]}
      - {name: three, at: [44, 43]}
  - name: bears
    side: red
    facing: 180
    base: 38x70mm
    models:
      - {name: one, at: [14, 41], role: leader}
      - {name: two, at: [9.5, 43]}
    profile: {type: tank, tactical: 10"/25cm, terrain-dash: 12"/30cm, country-dash: 14"/35cm, road-dash: 16"/40cm, cross: 2+, skill: 3+}
  - {name: grenadiers, side: red, at: [62, 42], facing: 180, body: 40x20mm, models: 7, files: 4, profile: *infantry}
  - {name: pioneers, side: red, at: [25, 45], facing: 180, body: 40x20mm, models: 4, profile: *infantry}
  - name: wagons
    side: red
    facing: 180
    base: 25x55mm
    profile: *half-track
    models:
      - {name: one, at: [27, 40], role: leader}
      - {name: two, at: [23, 41]}
  - name: ambush
    side: red
    facing: 180
    base: 50x64mm
    profile: *gun
    models:
      - {name: one, at: [48.5, 39.5], role: leader}
      - {name: two, at: [53, 39]}
orders:
  - "ambush lose one"
  - "battery cross-here"
  - "fusiliers cross-here"
  - "next"
  - "pioneers cross-here"
  - "wolves blitz: rest follow"
  - "grenadiers cross-here"
  - "wagons cross-here"
  - "ambush blitz: two to 52.3 39.3"
  - "bears cross-here"
  - "end"
  - "cruisers move: one to 29.8 15.6, two to 25.8 13.6, three to 33.8 13.6"
  - "carriers blitz: rest follow"
  - "battery blitz: one to 26.7 6.5 facing 42, two to 22.2 6.5 facing 42"
  - "carriers move: one to 38.2 14.1 facing 26, two to 42.2 13.1 facing 26"
  - "fusiliers blitz: m1 to 8.9 9, m2 to 6.4315 9, m5 to 6.4315 7.2402, m3 to 11.3685 9, m6 to 8.9 7.2402, m4 to 13.837 9, m7 to 11.3685 7.2402, m8 to 13.837 7.2402"
  - "force rifles blitz: m1 via 34.7 11.9 to 48.3 14.2, m4 to 49.2057 6.9688, m3 to 46.392 6.9099, m2 to 44.1867 6.5254"
  - "lancers cross-here"
  - "next"
  - "grenadiers cross-here"
  - "end"
  - "lancers cross-here"
  - "rifles cross-here"
  - "carriers move: one dash to 36.3 17.4 facing 288, two to 39.7033 15.3693 facing 288"
  - "battery blitz: one to 23.9 10.3 facing 62, two to 19.4 10.3 facing 62"
  - "cruisers cross-here"
  - "fusiliers blitz: m1 to 12.1 7.7, m8 to 17.037 5.9402, m7 to 14.5685 5.9402, m4 to 16.237 8.025, m3 to 13.7685 8.025, m6 to 11.285 5.6939, m5 to 9.6315 5.9402, m2 to 10.2935 7.9592"
  - "lancers move: rest follow"
  - "force carriers follow-me: one via 29.9 20.8 to 34.5 18.7 facing 59, two to 36.9378 17.3666 facing 59"
  - "next"
  - "wagons cross-here"
  - "ambush cross-here"
  - "end"
  - "rifles cross-here"
  - "cruisers cross-here"
  - "end"
  - "wagons cross-here"
  - "ambush blitz: two to 50.6 39"
  - "wolves cross-here"
  - "grenadiers cross-here"
dice: [3, 5, 1, 3, 5, 3, 6, 5, 2, 2, 4, 4]
digest: 40/787cb798/518ab4e164e906bb
