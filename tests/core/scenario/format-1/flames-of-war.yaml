format: 1
system: flames-of-war
title: First steps
description: >-
  Take the tanks north. Tactical speed is 10 in over anything. A dash is 20 along the lane, 18 in
  the open and 12 through the barley, but never within 8 of the enemy. The hedge needs a cross
  test: see the odds before you commit. The rifles can ride: try "rifles move: lieutenant mount
  carriers, rest follow".
table: 48x36
seed: 4
terrain:
  - {name: lane, kind: road, line: [[16, 0], [16, 24], [20, 31], [20, 36]], width: 2.5}
  - {name: barley, kind: crops, at: [7, 15], size: 9x6}
  - {name: hedge, kind: hedge, line: [[18, 12], [29, 12]]}
  - {name: copse, kind: wood, at: [38, 20], size: 8}
  - {name: barn, kind: building, at: [25, 24], size: 4x3}
units:
  - name: tanks
    side: blue
    base: 32x60mm
    profile: {type: tank, tactical: 10, terrain-dash: 12, country-dash: 18, road-dash: 20, cross: 3+}
    models:
      - {name: one, at: [16, 5], role: leader}
      - {name: two, at: [12, 5]}
      - {name: three, at: [20, 5]}
  - name: rifles
    side: blue
    profile: &infantry {type: infantry, tactical: 8, terrain-dash: 8, country-dash: 12, road-dash: 12, cross: auto}
    models:
      - {name: lieutenant, at: [35, 3], role: leader, base: 32x25mm}
      - {name: able, at: [32, 3]}
      - {name: baker, at: [38, 3]}
  - name: carriers
    side: blue
    base: 25x55mm
    profile: {type: tank, tactical: 10, terrain-dash: 10, country-dash: 18, road-dash: 32, cross: 4+, passengers: 2}
    models:
      - {name: left, at: [33, 7], role: leader}
      - {name: right, at: [37, 7]}
  - name: pickets
    side: red
    facing: 180
    profile: *infantry
    models:
      - {name: sergeant, at: [31, 32], role: leader, base: 32x25mm}
      - {name: east, at: [34, 32]}
      - {name: west, at: [28, 32]}
  - name: hunters
    side: red
    facing: 180
    base: 32x60mm
    profile: {type: tank, tactical: 10, terrain-dash: 12, country-dash: 18, road-dash: 20, cross: 3+}
    models:
      - {name: fox, at: [42, 33], role: leader}
      - {name: hound, at: [45, 33]}
orders:
  - "rifles move: lieutenant dash to 38.7 1.8, baker dash to 41.7 1.8, able dash to 35.7 1.8"
  - "carriers cross-here"
  - "tanks cross-here"
  - "carriers move: left via 32.6 7.7 to 35.1 10.4, right via 36.6 7.7 to 39.1 10.4"
  - "tanks move: one to 11.7 8.7 facing 24, two to 7.7 8.7 facing 24, three to 15.7 8.7 facing 24"
  - "rifles follow-me: lieutenant to 40.6 1.6 facing 26, baker to 43.6 1.6 facing 26, able to 37.6 1.6 facing 26"
  - "end"
  - "hunters cross-here"
  - "pickets cross-here"
  - "pickets move: sergeant to 27.2 30.5 facing 281, west to 24.2 30.5 facing 281, east to 30.2 30.5 facing 281"
  - "hunters move: fox to 43.5 27.7 facing 291, hound to 46.5 27.7 facing 291"
  - "end"
  - "rifles blitz: rest follow"
  - "rifles move: lieutenant to 34.8 6.6, able to 31.8 6.6, baker to 37.8 6.6"
  - "tanks blitz: one to 12.2 9.2, three to 16.2 9.2, two to 8.2 9.2"
  - "carriers cross-here"
  - "carriers move: left tactical to 34.2 17.6, right to 38.2 17.6"
  - "tanks move: one via 12.2 11.9 to 16.8 10.5, two via 8.2 11.9 to 12.8 10.5, three via 18.1083 8.0817 to 20.8 10.5"
  - "next"
  - "pickets move: sergeant to 21.2 26, west to 18.2 26, east to 24.2 26"
  - "hunters cross-here"
  - "hunters move: fox to 40.3 24, hound to 43.3 24"
dice: [2, 4, 1, 5, 4, 5, 2]
digest: 22/ca61afce/9c44da926e57830e
