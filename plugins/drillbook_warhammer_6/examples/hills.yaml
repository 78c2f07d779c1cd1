format: 1
system: warhammer-6
title: Seeing over troops
description: >-
  The eagle on the hill sees the raiders over the spears, and the spears see the giant over the
  raiders.
table: 36x30
terrain:
  - {name: knoll, kind: hill, at: [18, 3], size: 8x5}
units:
  - {name: eagle, side: blue, at: [18, 3], facing: 0, base: 2x2in, models: 1, profile: {move: 2, type: monster}, traits: [fly]}
  - {name: spears, side: blue, at: [18, 9], facing: 0, base: 1x1in, models: 9, files: 9, profile: {move: 4}}
  - {name: raiders, side: red, at: [18, 14], facing: 180, base: 1x1in, models: 12, files: 12, profile: {move: 4}}
  - {name: giant, side: red, at: [18, 22], facing: 180, base: 2x2in, models: 1, profile: {move: 6, type: monster}, traits: [large-target]}
orders:
  - eagle charge raiders
  - spears charge giant
  - raiders hold
  - giant hold
expect:
  eagle: {at: [18, 3]}
