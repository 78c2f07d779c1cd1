format: 1
system: flames-of-war
title: A tank fires and slips away
description: >-
  It has not moved, so a 4 on its Skill test takes it up to 4 back.
table: 48x48
dice: [4]
units:
  - name: tanks
    side: blue
    base: 1x2in
    profile: {type: tank, tactical: 10, terrain-dash: 12, country-dash: 18, road-dash: 20, cross: 3+}
    models: 1
    at: [24, 10]
orders:
  - {order: "tanks shoot-and-scoot: m1 to 24 5", refused: shoot-and-scoot}
  - "tanks shoot-and-scoot: m1 to 24 6"
expect:
  tanks: {at: [24, 6]}
