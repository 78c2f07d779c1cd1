format: 1
system: warhammer-6
title: "FAQ 3: Chase or redirect, but not both"
description: >-
  The knights choose only once the screen has run. They chase it and ride it down, and may not
  then turn on the reserve that it was hiding.
table: 36x30
dice: [2, 3, 3, 5, 3, 3, 4]
units:
  - {name: knights, side: blue, at: [18, 5], facing: 0, base: 1x2in, models: 5, files: 5, profile: {move: 8}}
  - {name: screen, side: red, at: [18, 10.5], facing: 180, base: 1x1in, models: 9, files: 9, profile: {move: 4}}
  - {name: reserve, side: red, at: [18, 25], facing: 180, base: 1x1in, models: 8, files: 4, profile: {move: 4}}
orders:
  - knights charge screen
  - {order: knights redirect reserve, refused: redirect-or-chase}
  - screen flee
  - {order: knights charge-move, spent: 16}
  - {order: knights redirect reserve, refused: redirect-or-chase}
  - "next"
  - "next"
  - "reserve charge knights"
  - "knights flee"
  - "end"
  - "next"
  - "knights rally"
  - "knights pursue"
  - "next"
  - "next"
  - "next"
  - "next"
  - "end"
  - "end"
  - "end"
expect:
  knights: {at: [18, 21], facing: 0, without: [engaged]}
  screen: {marks: [destroyed]}
digest: 20/c781a504/474ae388b5b3fb59
