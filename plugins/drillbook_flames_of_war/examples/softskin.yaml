format: 1
system: flames-of-war
title: Everybody out of the lorry
description: >-
  Both teams must dismount together, and the empty lorry then leaves the table.
table: 36x36
units:
  - name: rifles
    side: blue
    base: 2x1.2in
    mounted: lorry
    profile: {type: infantry, tactical: 8, terrain-dash: 8, country-dash: 12, road-dash: 12, cross: auto}
    models:
      - {name: one, at: [20, 4]}
      - {name: two, at: [24, 4]}
  - name: lorries
    side: blue
    base: 1x2in
    traits: [softskin]
    profile: {type: tank, tactical: 8, terrain-dash: 8, country-dash: 14, road-dash: 36, cross: 5+, passengers: 2}
    models:
      - {name: lorry, at: [10, 8]}
orders:
  - {order: "rifles move: one dismount to 8 12", refused: softskin}
  - "rifles move: one dismount to 8 12, two dismount to 12 12"
  - "end"
expect:
  lorries: {marks: [sent-to-rear, off-table]}
