format: 1
system: flames-of-war
title: Only a tractor tows
description: >-
  With the option `any-transport-tows` off, a lorry that is no tractor cannot take a gun.
table: 36x36
options: {any-transport-tows: false}
units:
  - name: guns
    side: blue
    base: 2x2in
    profile: {type: gun, tactical: 2}
    models:
      - {name: one, at: [13, 6]}
  - name: lorries
    side: blue
    base: 1x2in
    profile: {type: tank, tactical: 8, passengers: 2}
    models:
      - {name: lorry, at: [10, 6]}
orders:
  - {order: "guns move: one mount lorry", refused: tractor}
