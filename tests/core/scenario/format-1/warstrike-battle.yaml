format: 1
system: warstrike
title: The pumping station
description: >-
  A garrison and a raiding band race for the ruins at the crossroads. The road is quick, the woods
  and ruins are slow, and nothing that stops in the slurry comes out.
table: 72x48
terrain:
  - {name: highway, kind: road, line: [[34, 0], [33, 12], [37, 24], [36, 36], [39, 48]], width: 3}
  - {name: haul road, kind: road, line: [[0, 27], [16, 25], [37, 24], [56, 22], [72, 23]], width: 2.5}
  - {name: station, kind: ruins, at: [43.5, 29], size: 8x6, facing: 5}
  - {name: sheds, kind: ruins, at: [28.5, 19], size: 7x5, facing: 355}
  - {name: tank, kind: impassable, at: [30, 30], size: 4.5}
  - {name: silo, kind: impassable, at: [43, 17.5], size: 3.5}
  - {name: west wood, kind: wood, polygon: [[5, 15], [11, 13], [17, 16], [16, 21], [9, 22.5], [4, 20]]}
  - {name: east wood, kind: wood, polygon: [[55, 28], [61, 26], [68, 28], [67, 33], [60, 35], [55, 32]]}
  - {name: slurry, kind: dangerous, polygon: [[13, 30], [18, 28.5], [22, 31], [20, 35], [14, 34.5]]}
  - {name: spoil heap, kind: impassable, polygon: [[54, 14], [58, 12.5], [62, 15], [60, 18.5], [55, 18]]}
units:
  - {name: scouts, side: blue, at: [10, 8], models: 5, profile: {mv: 7, ld: 3, ev: 5}}
  - {name: rifles, side: blue, at: [22, 7], models: 10, profile: {mv: 6, ld: 3, ev: 4}}
  - {name: bikes, side: blue, at: [33.5, 6], models: 3, base: 25x50mm, profile: {mv: 10, ld: 3, ev: 5}}
  - {name: wardens, side: blue, at: [43, 8], models: 5, base: 32mm, traits: [knights], profile: {mv: 6, ld: 4, ev: 3}}
  - {name: sappers, side: blue, at: [54, 6], models: 8, files: 4, profile: {mv: 5, ld: 3, ev: 4}}
  - {name: strider, side: blue, at: [65, 8], models: 1, base: 60mm, profile: {mv: 8, ld: 3, ev: 2}}
  - {name: skitters, side: red, at: [8, 40], facing: 180, models: 12, files: 4, traits: [swarm], profile: {mv: 8, ld: 2, ev: 4}}
  - {name: brutes, side: red, at: [20, 41], facing: 180, models: 3, base: 40mm, traits: [grun], profile: {mv: 5, ld: 3, ev: 2}}
  - {name: raiders, side: red, at: [29.5, 41], facing: 180, models: 10, traits: [grun], profile: {mv: 6, ld: 3, ev: 3}}
  - {name: buggies, side: red, at: [38, 43], facing: 180, models: 2, base: 40x65mm, profile: {mv: 10, ld: 2, ev: 4}}
  - {name: looters, side: red, at: [48, 41], facing: 180, models: 8, files: 4, traits: [grun], profile: {mv: 6, ld: 3, ev: 3}}
  - {name: hounds, side: red, at: [62, 41], facing: 180, models: 6, files: 3, base: 32mm, traits: [swarm], profile: {mv: 9, ld: 2, ev: 5}}
orders:
  - "sappers move: m1 advance to 56.8 7.9 facing 63, m4 to 59.7685 7.9 facing 63, m8 to 59.7685 6.4157 facing 63, m3 to 58.2843 7.9 facing 63, m7 to 58.2843 6.4157 facing 63, m6 to 56.8 6.4157 facing 63, m2 to 55.3157 7.9 facing 63, m5 to 55.3157 6.4157 facing 63"
  - "scouts move: m1 double to 14.2 12.8 facing 64, m5 double to 17.1685 12.8 facing 64, m4 double to 15.6843 12.8 facing 64, m3 double to 12.7157 12.8 facing 64, m2 double to 11.6389 12.4435 facing 64"
  - "strider move: m1 double to 62.8 13.3"
  - "wardens move: m1 to 43.8 8, m5 to 47.3197 8, m4 to 45.5598 8, m3 to 42.0402 8, m2 to 40.2803 8"
  - "next"
  - "end"
  - "buggies move: m1 double to 37.1 42.9, m2 double to 35.0252 42.9"
  - "brutes move: rest follow"
  - "raiders move: m1 double to 27.3 35, m5 double to 24.3315 35, m4 double to 25.8157 35, m10 double to 24.3315 36.4843, m3 double to 28.7843 35, m9 double to 25.8157 36.4843, m2 double to 30.2685 35, m8 double to 27.3 36.4843, m7 double to 28.7843 36.4843, m6 double to 30.2685 36.4843"
  - "hounds move: m1 to 57.1 38.2, m3 to 55.3402 38.2, m6 to 55.3402 39.9598, m5 to 57.1 39.9598, m2 to 58.8598 38.2, m4 to 58.8598 39.9598"
  - "skitters move: m6 advance to 10.4 38.9, m2 to 11.8843 37.4157, m5 to 11.8843 38.9, m1 to 10.4 37.4157, m9 to 11.8843 40.3843, m3 to 8.9157 37.4157, m10 to 10.4 40.3843, m7 to 8.9157 38.9, m4 to 7.4315 37.4157, m11 to 8.9157 40.3843, m8 to 7.4315 38.9, m12 to 7.4315 40.3843"
  - "looters move: m1 to 50.1 38.2, m2 to 51.5843 38.2, m5 to 51.5843 39.6843, m3 to 48.6157 38.2, m6 to 50.1 39.6843, m4 to 47.1315 38.2, m7 to 48.6157 39.6843, m8 to 47.1315 39.6843"
  - "next"
  - "end"
  - "bikes move: m1 double via 31.7 5.7 to 37.7 7.9, m2 double via 30.2157 5.7 to 36.2157 7.9, m3 double to 38.7381 8.8864"
  - "wardens move: m1 double to 42.7 9.2, m3 double to 40.9402 9.2, m4 double to 44.4598 9.2, m5 double to 46.2197 9.2, m2 double to 39.8678 8.45"
  - "wardens lose 4"
  - "end"
  - "brutes move: m1 double to 14.3 42.3 facing 286"
  - "skitters move: rest follow"
  - "looters move: m1 to 46.4 42.8, m8 to 43.4315 44.2843, m7 to 44.9157 44.2843, m4 to 43.4315 42.8, m6 to 46.4 44.2843, m3 to 44.9157 42.8, m5 to 47.8843 44.2843, m2 to 47.8843 42.8"
  - "buggies move: m1 to 34.4 41.9, m2 to 32.3252 41.9"
  - "force raiders move: m1 to 26.7 34.5, m8 double to 22.3 29"
  - "hounds move: m6 to 53.4 38.1, m3 to 53.4 36.3402, m1 to 55.1598 36.3402, m5 to 55.1598 38.1, m2 to 56.9196 36.3402, m4 to 56.9196 38.1"
  - "next"
  - "next"
  - "strider move: m1 to 65 15.1"
  - "wardens move: rest follow"
  - "bikes move: m1 to 40.1 12.6, m3 to 41.1381 13.5864, m2 to 38.6157 12.6"
  - "scouts move: m1 to 12.6 13.5, m2 to 10.0389 13.1435, m3 to 11.1157 13.5, m4 to 14.0843 13.5, m5 to 15.5685 13.5"
digest: 30/f6668f2f/f3d412f40f8fcade
