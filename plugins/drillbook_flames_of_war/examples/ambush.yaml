format: 1
system: flames-of-war
title: Tanks spring an ambush
description: >-
  They wait off the table, and are set down in their own zone as their turn starts.
table: 48x48
mission:
  zones: {blue: {at: [24, 4], size: 48x8}, red: {at: [24, 44], size: 48x8}}
options: {ambush-for: blue}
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
  - "tanks lie-in-ambush"
  - "foe deploy 24 44"
  - {order: "tanks ambush 24 12", refused: ambush}
  - "tanks ambush 24 6"
expect:
  tanks: {at: [24, 6], without: [in-ambush]}
