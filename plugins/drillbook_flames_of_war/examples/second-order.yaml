format: 1
system: flames-of-war
title: Stormtroopers blitz out and scoot back
description: >-
  The Blitz succeeds, so they may try a second order, but not the same one.
table: 48x48
dice: [4, 4]
units:
  - name: tanks
    side: blue
    base: 1x2in
    profile: {type: tank, tactical: 10, terrain-dash: 12, country-dash: 18, road-dash: 20, cross: 3+}
    models: 1
    at: [24, 10]
    traits: [stormtroopers]
orders:
  - "tanks blitz: m1 to 24 14"
  - {order: "tanks blitz: m1 to 24 18", refused: second-order}
  - "tanks shoot-and-scoot: m1 to 24 10"
expect:
  tanks: {at: [24, 10]}
