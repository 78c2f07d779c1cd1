format: 1
system: flames-of-war
title: One tractor, one gun
description: >-
  The first gun is hitched up, driven 8 and unhitched behind its tractor.
table: 36x36
units:
  - name: guns
    side: blue
    base: 2x2in
    profile: {type: gun, tactical: 2, terrain-dash: 2, country-dash: 4, road-dash: 6, cross: 5+}
    models:
      - {name: one, at: [13, 6]}
      - {name: two, at: [7, 6]}
  - name: tows
    side: blue
    base: 1x2in
    traits: [tractor]
    profile: {type: tank, tactical: 8, terrain-dash: 8, country-dash: 14, road-dash: 36, cross: 5+}
    models:
      - {name: quad, at: [10, 6]}
orders:
  - {order: "guns move: one mount quad, two mount quad", refused: tractor}
  - "guns move: one mount quad"
  - "end"
  - "tows move: quad to 10 14"
  - "end"
  - "guns move: one dismount to 10 10"
expect:
  guns: {models: {one: {at: [10, 10], without: [mounted]}}}
