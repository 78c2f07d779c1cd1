format: 1
system: flames-of-war
title: Reserves come on at a corner
description: >-
  A 5 brings the tanks on, and a 1 sends them to their left corner.
table: 48x48
mission:
  zones: {blue: {at: [24, 4], size: 48x8}, red: {at: [24, 44], size: 48x8}}
options: {reserves: immediate, scattered-reserves: true}
dice: [5, 1]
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
  - "tanks scatter"
  - {order: "tanks arrive 24 1", refused: scattered-reserves}
  - "tanks arrive 16 1"
expect:
  tanks: {at: [16, 1], without: [reserve]}
