format: 1
system: small-table
title: First steps
description: >-
  Take the spears round the boulder. A pivot costs half of their Move whatever its angle, and the
  whole unit must clear the rock as it turns.
table: 48x32
terrain:
  - {name: boulder, kind: impassable, at: [20, 16], size: 5}
  - {name: scrub, kind: rough, at: [36, 15], size: 10x6, facing: 20}
units:
  - {name: spears, side: blue, at: [16, 6], models: 3, files: 3, profile: {move: 4}}
  - {name: riders, side: blue, at: [34, 5], models: 2, files: 2, profile: {move: 9}}
  - {name: raiders, side: red, at: [26, 27], facing: 180, models: 3, files: 3, profile: {move: 4}}
orders:
  - "riders sideways right 0.3"
  - "spears back 1.9"
  - "next"
  - "raiders march: forward 4.7, pivot right 12"
  - "end"
  - "spears stand"
  - "riders rotate right 20"
  - "next"
  - "raiders march: forward 3.2"
  - "next"
  - "riders sideways left 2"
  - "spears back 0.2"
  - "next"
  - "raiders back 1.7"
  - "next"
digest: 15/d3a0f4d6/0db0560849e61835
