format: 1
system: flames-of-war
title: Deep reserves allow one unit of battle tanks
description: >-
  Both platoons are within the 60 points that may start on the table, but only one may.
table: 48x48
mission:
  zones: {blue: {at: [24, 4], size: 48x8}, red: {at: [24, 44], size: 48x8}}
options: {reserves: delayed, points: 100, deep-reserves: true}
units:
  - &platoon
    name: first
    side: blue
    points: 20
    base: 1x2in
    traits: [battle-tank]
    profile: {type: tank, tactical: 10}
  - {<<: *platoon, name: second}
  - {<<: *platoon, name: foe, side: red}
orders:
  - "first deploy 24 4"
  - "foe deploy 24 44"
  - {order: "second deploy 10 4", refused: held-back}
  - "second reserve"
expect:
  second: {marks: [reserve, off-table]}
