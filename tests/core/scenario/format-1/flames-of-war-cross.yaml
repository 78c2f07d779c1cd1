format: 1
system: flames-of-war
title: One tank gets over the hedge
description: >-
  Each tank needs a 3. The second rolls a 2, and halts with its nose against the hedge.
table: 36x36
dice: [3, 2, 6]
terrain:
  - {name: hedge, kind: hedge, line: [[5, 10], [19, 10]], width: 1}
units:
  - name: tanks
    side: blue
    base: 1.2x2.4in
    profile: {type: tank, tactical: 10, terrain-dash: 12, country-dash: 18, road-dash: 20, cross: 3+}
    models:
      - {name: one, at: [10, 5], role: leader}
      - {name: two, at: [14, 5]}
orders:
  - {order: "tanks move: one to 10 14, two to 14 14", rolled: 2}
  - "next"
  - "tanks cross-here"
  - "tanks move: one to 12.8 16.1, two to 16.8 10.4"
  - "next"
  - "next"
  - "tanks cross-here"
  - "next"
  - "next"
  - "tanks lose 2"
  - "next"
  - "next"
  - "next"
  - "end"
  - "next"
  - "next"
  - "next"
  - "next"
  - "next"
  - "next"
  - "next"
expect:
  tanks: {models: {one: {at: [10, 14]}, two: {at: [14, 8.3]}}}
digest: 21/bc8f7559/f4bc1563b309dcb9
