format: 1
system: warstrike
title: First steps
description: >-
  Only a leader is measured: send him, and the rest may go anywhere in his command ring. The rifles
  can assault the raiders at once. The scouts are far enough from the enemy to move at the double,
  but the copse would halve their Mv.
table: 40x28
terrain:
  - {name: copse, kind: wood, at: [32, 11], size: 7x5, facing: 15}
  - {name: crag, kind: impassable, polygon: [[19, 12], [22, 11], [24, 14], [22, 17], [19, 16]]}
  - {name: sump, kind: dangerous, at: [28, 21], size: 4}
units:
  - name: rifles
    side: blue
    profile: {mv: 6, ld: 3, ev: 4}
    models:
      - {name: sarge, at: [9, 10], role: leader}
      - {name: gunner, at: [11, 9]}
      - {name: loader, at: [12.5, 8]}
      - {name: medic, at: [7, 9]}
      - {name: rookie, at: [5.5, 8]}
  - {name: scouts, side: blue, at: [31, 3], models: 3, profile: {mv: 7, ld: 2, ev: 5}}
  - name: raiders
    side: red
    facing: 180
    traits: [grun]
    profile: {mv: 6, ld: 2, ev: 3}
    models:
      - {name: boss, at: [9, 16.5], role: leader, base: 32mm}
      - {name: axe, at: [7, 17.5]}
      - {name: club, at: [11, 17.5]}
      - {name: runt, at: [9, 19]}
  - {name: skitters, side: red, at: [14, 23], facing: 180, models: 6, files: 3, traits: [swarm], profile: {mv: 8, ld: 2, ev: 4}}
orders:
  - "rifles move: sarge to 14 12.9, loader to 17.5 10.9, gunner to 16 11.9, medic to 12 11.9, rookie to 10.5 10.9"
  - "scouts move: m1 to 30.6 4.6, m2 to 29.1157 4.6, m3 to 32.0843 4.6"
  - "next"
  - "next"
  - "raiders move: boss to 11.3871 12.8398, club to 13.4399 13.7115, axe to 10.0418 11.7731, runt to 12.5056 12.7445"
  - "skitters move: m6 to 13.8 24.1, m4 to 16.7685 24.1, m2 to 16.7685 22.6157, m5 to 15.2843 24.1, m1 to 15.2843 22.6157, m3 to 13.8 22.6157"
  - "end"
  - "scouts move: m1 via 30.5 4.8 to 32.6 6.8, m3 via 31.9843 4.8 to 34.0843 6.8, m2 via 29.0157 4.8 to 31.1157 6.8"
  - "rifles move: sarge to 14 12.9, gunner to 14.4212 13.7898, loader to 13.3196 12.1885"
  - "end"
  - "skitters move: m1 to 13.7 21.3 facing 65"
  - "raiders move: boss to 11.3871 12.8398"
  - "next"
  - "next"
  - "scouts move: m1 to 31.6 9.6, m2 to 30.1157 9.6, m3 to 33.0843 9.6"
  - "rifles move: sarge to 14 12.9"
  - "next"
  - "next"
  - "skitters move: m1 to 14.3271 14.7695, m3 to 15.2232 14.3603, m2 to 15.3169 13.3798, m6 to 14.8956 12.4898, m5 to 14.2147 11.7773, m4 to 13.412 11.2078"
  - "raiders move: rest follow"
  - "end"
digest: 21/2c460af0/a884df6518a8d2bd
