format: 1
system: flames-of-war
title: The leader tries the hedge first
description: >-
  He rolls a 1 and sticks, so the second tank goes only as far as keeps it in command.
table: 36x36
dice: [1]
terrain:
  - {kind: hedge, at: [10, 12], size: 3x1}
units:
  - name: tanks
    side: blue
    base: 1x2in
    profile: {type: tank, tactical: 10, terrain-dash: 12, country-dash: 18, road-dash: 20, cross: 3+}
    models:
      - {name: one, at: [10, 6], role: leader}
      - {name: two, at: [14, 6]}
orders:
  - {order: "tanks move: one dash to 10 18", rolled: 1}
  - {order: "tanks continue: one to 10 18", refused: team-by-team}
  - {order: "tanks continue: two dash to 14 22", refused: out-of-command}
  - "tanks continue: two to 14 14"
expect:
  tanks: {models: {one: {at: [10, 10.5]}, two: {at: [14, 14], without: [out-of-command]}}}
