format: 1
system: flames-of-war
title: Motorcyclists go on foot
description: >-
  As infantry they move only 8, but may enter the farm.
table: 48x48
terrain:
  - {name: farm, kind: building, at: [24, 18], size: 6x4}
units:
  - name: riders
    side: blue
    base: 1x2in
    profile: {type: tank, tactical: 10, terrain-dash: 12, country-dash: 18, road-dash: 20, cross: 3+}
    models: 1
    at: [24, 10]
    traits: [dismount]
orders:
  - {order: "riders move: m1 to 24 18", refused: impassable}
  - "riders go-on-foot"
  - "riders move: m1 to 24 18"
expect:
  riders: {at: [24, 18]}
