format: 1
system: small-table
title: The standing stones
description: Two small armies race for the gap between the stones and the tarn.
table: 90x60
terrain:
  - {name: stones, kind: impassable, at: [32, 30], size: 9}
  - {name: tarn, kind: impassable, polygon: [[58, 27], [64, 24], [71, 27], [72, 33], [65, 36], [59, 33]]}
  - {name: gorse, kind: rough, at: [12, 33], size: 14x9, facing: 15}
  - {name: scree, kind: rough, at: [82, 22], size: 10}
units:
  - {name: outriders, side: blue, at: [10, 12], models: 2, files: 2, profile: {move: 9}}
  - {name: pikes, side: blue, at: [25, 14], models: 3, files: 3, profile: {move: 4}}
  - {name: guard, side: blue, at: [42, 14], models: 4, files: 3, profile: {move: 4}}
  - {name: archers, side: blue, at: [57, 12], models: 3, files: 3, profile: {move: 5}}
  - {name: levy, side: blue, at: [69, 11], models: 3, files: 1, profile: {move: 4}}
  - {name: lancers, side: blue, at: [80, 10], models: 3, files: 3, profile: {move: 8}}
  - {name: wolves, side: red, at: [11, 49], facing: 180, models: 3, files: 3, profile: {move: 9}}
  - {name: slingers, side: red, at: [25, 47], facing: 180, models: 2, files: 2, profile: {move: 5}}
  - {name: axes, side: red, at: [40, 46], facing: 180, models: 4, files: 2, profile: {move: 4}}
  - {name: reavers, side: red, at: [54, 46], facing: 180, models: 3, files: 3, profile: {move: 4}}
  - {name: troll, side: red, at: [66, 48], facing: 180, models: 1, profile: {move: 6}}
  - {name: boars, side: red, at: [79, 49], facing: 180, models: 3, files: 3, profile: {move: 7}}
orders:
  - "pikes stand"
  - "levy stand"
  - "next"
  - "slingers stand"
  - "troll march: pivot right 11"
  - "next"
  - "next"
  - "axes rotate right 2"
  - "slingers rotate right 127"
  - "wolves rotate right 118"
  - "boars sideways left 1.4"
  - "next"
  - "outriders stand"
  - "force pikes march: pivot left 13, pivot right 3, forward 0.9"
  - "levy rotate right 14"
  - "lancers march: pivot right 0"
  - "archers stand"
  - "next"
  - "boars march: pivot left 12"
  - "next"
  - "archers rotate left 117"
  - "outriders stand"
  - "next"
  - "wolves rotate right 4"
  - "troll march: forward 2.8"
  - "boars rotate left 71"
  - "axes stand"
  - "slingers march: pivot left 5, forward 0.5"
  - "reavers back 2"
  - "next"
  - "guard stand"
  - "levy stand"
  - "archers rotate right 98"
  - "outriders sideways right 4.3"
  - "pikes move: forward 0.7, forward 0.1, forward 0.1"
  - "lancers stand"
  - "end"
  - "boars back 2.2"
  - "wolves back 3.1"
  - "axes rotate right 128"
digest: 40/24135eb8/676c8d913b71d3b0
