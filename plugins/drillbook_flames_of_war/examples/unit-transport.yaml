format: 1
system: flames-of-war
title: A half-track leaves its platoon behind
description: >-
  It ends 8.4 from the platoon's leader, which is over 6, so it is sent to the rear.
table: 36x36
units:
  - name: rifles
    side: blue
    base: 2x1.2in
    profile: {type: infantry, tactical: 8, terrain-dash: 8, country-dash: 12, road-dash: 12, cross: auto}
    models:
      - {name: section, at: [10, 4]}
  - name: carriers
    side: blue
    base: 1x2in
    traits: [unit-transport]
    attached-to: rifles
    profile: {type: tank, tactical: 8, terrain-dash: 8, country-dash: 14, road-dash: 36, cross: 5+, passengers: 2}
    models:
      - {name: track, at: [10, 8]}
orders:
  - "carriers move: track to 10 14"
  - "end"
expect:
  carriers: {marks: [sent-to-rear, off-table]}
