format: 1
system: flames-of-war
title: Tanks arrive from reserve
description: >-
  A 5 brings them on in the first turn. They are set down by the table's edge, and then move.
table: 48x48
mission:
  zones: {blue: {at: [24, 4], size: 48x8}, red: {at: [24, 44], size: 48x8}}
options: {reserves: immediate}
dice: [5]
units:
  - name: tanks
    side: blue
    base: 1x2in
    profile: {type: tank, tactical: 10, terrain-dash: 12, country-dash: 18, road-dash: 20, cross: 3+}
    models: 1
  - name: foe
    side: red
    base: 1x2in
    profile: {type: tank, tactical: 10, terrain-dash: 12, country-dash: 18, road-dash: 20, cross: 3+}
    models: 1
orders:
  - "tanks reserve"
  - "foe deploy 24 44"
  - {order: "tanks arrive 24 6", refused: arriving}
  - "tanks arrive 24 1"
  - "tanks move: m1 to 24 11"
expect:
  tanks: {at: [24, 11], without: [reserve]}
