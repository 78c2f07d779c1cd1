format: 1
system: flames-of-war
title: Escorts leap from a tank
description: >-
  The tank drives up, and its riders charge from the front of its hull.
table: 48x48
units:
  - name: tanks
    side: blue
    base: 1x2in
    profile: {type: tank, tactical: 10, terrain-dash: 12, country-dash: 18, road-dash: 20, cross: 3+, passengers: 1}
    models: 1
    at: [24, 10]
  - name: escorts
    side: blue
    base: 2x1in
    profile: {type: infantry, tactical: 8, terrain-dash: 8, country-dash: 12, road-dash: 12}
    models: 1
    at: [30, 10]
    traits: [tank-escort]
    mounted: tanks
  - name: foe
    side: red
    base: 2x1in
    profile: {type: infantry, tactical: 8, terrain-dash: 8, country-dash: 12, road-dash: 12}
    models: 1
    at: [24, 25]
orders:
  - "tanks move: m1 to 24 20"
  - "escorts charge foe"
expect:
  escorts: {at: [24, 24], marks: [engaged]}
