format: 1
system: warhammer-6
title: Feigned flight
description: >-
  The wolves choose to flee, rally at once, and march.
table: 36x30
dice: [3, 3, 4, 1, 1]
units:
  - {name: spears, side: blue, at: [18, 6], facing: 0, base: 1x1in, models: 10, files: 5, profile: {move: 4}}
  - {name: wolves, side: red, at: [18, 13], facing: 180, base: 1x2in, models: 5, files: 5, profile: {move: 9, range: 16}, traits: [fast-cavalry], characters: [{name: chief, range: 16, mounted: true}]}
orders:
  - spears charge wolves
  - wolves flee
  - end
  - "wolves rally: facing 180"
  - "wolves march: forward 2"
expect:
  wolves: {at: [18, 21], marks: [rallied]}
