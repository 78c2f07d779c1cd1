format: 1
system: ninth-age
title: Riders test for a wood, and foot do not
table: 40x36
dice: [6, 2, 3, 1, 6, 4]
terrain:
  - {name: wood, kind: forest, at: [19, 14], size: 18x3}
units:
  - {name: pikes, side: blue, at: [14, 8], base: 1x1, models: 18, files: 6, profile: {mobility: 5, charge: 4}}
  - {name: lancers, side: blue, at: [24, 8], base: 1x2, models: 5, files: 5, profile: {mobility: 7, charge: 7, height: 2}, traits: [mounted]}
orders:
  - {order: "pikes march: forward 10", rolled: 0}
  - {order: "lancers march: forward 12", rolled: 6}
  - "next"
  - "next"
  - "end"
  - "next"
  - "end"
  - "end"
  - "end"
  - "next"
  - "next"
  - "lancers march: forward 2.5"
  - "pikes march: forward 0.7, wheel right 9, forward 0.5"
  - "next"
  - "lancers lose 4"
  - "end"
  - "next"
  - "next"
  - "pikes lose 8"
  - "lancers march: wheel left 33, wheel right 1"
  - "pikes advance: forward 2"
  - "next"
  - "next"
  - "next"
  - "next"
  - "pikes reform: files 6"
  - "lancers reform: facing 51"
expect:
  lancers: {at: [24, 20]}
digest: 27/dbab3048/b275eaf11a37bb3b
