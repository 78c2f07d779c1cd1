format: 1
system: flames-of-war
title: Move up, and charge
description: >-
  The rifles stop more than 2 away, and charge the rest. The mortar may not join in.
table: 36x36
units:
  - name: rifles
    side: blue
    base: 2x1in
    profile: {type: infantry, tactical: 8, terrain-dash: 8, country-dash: 12, road-dash: 12, cross: auto}
    models:
      - {name: one, at: [10, 6]}
      - {name: two, at: [13, 6]}
  - name: mortar
    side: blue
    base: 2x1in
    traits: [heavy-weapon]
    profile: {type: infantry, tactical: 8, terrain-dash: 8, country-dash: 12, road-dash: 12, cross: auto}
    models:
      - {name: tube, at: [17, 14]}
  - name: foe
    side: red
    base: 2x1in
    profile: {type: infantry, tactical: 8, terrain-dash: 8, country-dash: 12, road-dash: 12, cross: auto}
    models:
      - {name: left, at: [10, 18]}
      - {name: right, at: [14, 18]}
orders:
  - "rifles move: one to 10 14, two to 13 13.5"
  - {order: "mortar charge: tube into foe", refused: cannot-charge}
  - "rifles charge: rest follow"
  - {order: "mortar move: tube to 20 14", refused: charge-into-contact}
expect:
  rifles: {marks: [engaged], models: {one: {at: [10, 17]}}}
