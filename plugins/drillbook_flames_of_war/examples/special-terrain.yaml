format: 1
system: flames-of-war
title: Mountaineers climb a cliff
description: >-
  They start beside it, must dash, and pass their Skill test on a 4.
table: 48x48
dice: [4]
terrain:
  - {name: crag, kind: cliff, at: [24, 12], size: 20x2}
units:
  - name: climbers
    side: blue
    base: 2x1in
    profile: {type: infantry, tactical: 8, terrain-dash: 8, country-dash: 12, road-dash: 12}
    models: 1
    at: [24, 10]
    traits: [mountaineers]
orders:
  - {order: "climbers move: m1 to 24 18", refused: special-terrain}
  - "climbers move: m1 dash to 24 18"
expect:
  climbers: {at: [24, 18]}
