format: 1
system: flames-of-war
title: Scouts win ground for the tanks
description: >-
  They stop short of 16 from red's zone, and the tanks then deploy within 8 of them.
table: 48x48
mission:
  zones: {blue: {at: [24, 4], size: 48x8}, red: {at: [24, 44], size: 48x8}}
units:
  - name: scouts
    side: blue
    base: 1x2in
    traits: [spearhead]
    profile: {type: tank, tactical: 10, terrain-dash: 12, country-dash: 18, road-dash: 20, cross: 3+}
    models: 1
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
  - "scouts deploy 24 7"
  - {order: "scouts spearhead: m1 dash to 24 24", refused: spearhead}
  - "scouts spearhead: m1 dash to 24 20"
  - "foe deploy 24 44"
  - {order: "tanks deploy 34 20", refused: spearhead-deployment}
  - "tanks deploy 30 20"
expect:
  tanks: {at: [30, 20], marks: [forward-deployed]}
