format: 1
system: warstrike
title: The leader finds his way into contact
table: 36x30
terrain:
  - {name: boulder, kind: impassable, at: [9.7, 8], size: 1.5}
units:
  - name: rifles
    side: blue
    base: 1in
    profile: {mv: 6, ld: 3, ev: 4}
    models:
      - {name: sarge, at: [10, 5], role: leader}
      - {name: gunner, at: [12, 4]}
      - {name: medic, at: [8, 4]}
  - name: raiders
    side: red
    facing: 180
    base: 1in
    profile: {mv: 6, ld: 3, ev: 4}
    models:
      - {name: boss, at: [10, 11], role: leader}
      - {name: axe, at: [12.5, 12]}
orders:
  - "rifles assault raiders"
  - "end"
  - "raiders move: boss to 10 11, axe to 11.1052 10.7276"
  - "next"
  - "end"
  - "rifles move: sarge to 10.3553 10.0633"
  - "next"
  - "next"
  - "raiders move: boss to 10 11"
  - "next"
  - "end"
  - "rifles move: rest follow"
  - "next"
  - "next"
  - "next"
  - "next"
expect:
  rifles: {marks: [engaged]}
  raiders: {marks: [engaged]}
digest: 16/36c13d70/31a7ef32b218b173
