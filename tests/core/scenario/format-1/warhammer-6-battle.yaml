format: 1
system: warhammer-6
title: The mill at Harrow Fen
description: >-
  A town's muster meets a marauding host between the fen and the wood. The armies are 20 in apart,
  so there is a turn to march before the first charges.
table: 72x48
terrain:
  - {name: wood, kind: very-difficult, blocks-sight: true, polygon: [[5, 22], [10, 19], [16, 21], [17, 27], [12, 30], [6, 28]]}
  - {name: fen, kind: difficult, polygon: [[53, 21], [59, 19], [65, 22], [64, 27], [57, 28], [52, 25]]}
  - {name: mill, kind: impassable, at: [33, 24], size: 4x3, facing: 20}
  - {name: hedge, kind: obstacle, line: [[20, 17], [26, 18], [30, 17]]}
  - {name: crag, kind: impassable, at: [66, 41], size: 5}
units:
  - name: pikes
    side: blue
    at: [36, 11]
    base: 20x20mm
    models: 24
    files: 6
    profile: {move: 4}
    characters: [{name: marshal, ld: 9}]
  - {name: swords, side: blue, at: [44, 11], base: 20x20mm, models: 20, files: 5, profile: {move: 4}}
  - {name: crossbows, side: blue, at: [25, 12], base: 20x20mm, models: 16, files: 8, profile: {move: 4, range: 30}}
  - {name: knights, side: blue, at: [53, 11], base: 25x50mm, models: 6, files: 6, profile: {move: 7, ld: 8}}
  - {name: outriders, side: blue, at: [66, 11], base: 25x50mm, models: 5, files: 5, profile: {move: 8}, traits: [fast-cavalry]}
  - {name: hunters, side: blue, at: [10, 12], base: 20x20mm, models: 6, files: 3, profile: {move: 4, type: skirmishers, range: 24}}
  - {name: mortar, side: blue, at: [18, 6], base: 50x50mm, profile: {move: 4, type: war-machine, range: 48}}
  - {name: wizard, side: blue, at: [30, 7], base: 20x20mm, profile: {move: 4, type: character}}
  - name: reavers
    side: red
    at: [38, 36]
    facing: 180
    models: 24
    files: 6
    profile: {move: 4}
    characters: [{name: chieftain, ld: 8}]
  - {name: thralls, side: red, at: [28, 36], facing: 180, base: 20x20mm, models: 28, files: 7, profile: {move: 4, ld: 5}}
  - {name: slingers, side: red, at: [19, 35], facing: 180, base: 20x20mm, models: 10, files: 5, profile: {move: 4, ld: 6, range: 18}}
  - {name: wolves, side: red, at: [8, 37], facing: 170, base: 25x50mm, models: 5, files: 5, profile: {move: 9, ld: 6}, traits: [fast-cavalry]}
  - {name: chariot, side: red, at: [46, 37], facing: 180, base: 50x100mm, profile: {move: 7, type: chariot}, rider: {move: 4, ld: 8}}
  - {name: wyrm, side: red, at: [53, 37], facing: 180, base: 50x75mm, profile: {move: 6, type: monster}, rider: {move: 4, ld: 9}}
  - {name: horror, side: red, at: [59, 35], facing: 180, base: 40x40mm, profile: {move: 2D6, ld: 10, type: monster}}
orders:
  - "next"
  - "chariot lose-mount"
  - "wyrm lose-mount"
  - "next"
  - "next"
  - "next"
  - "hunters march: m1 to 6.3 12.2 facing 337, m4 to 5.0126 10.9126 facing 337, m2 to 5.0126 12.2 facing 337, m5 to 6.3 10.9126 facing 337, m6 to 7.5874 10.9126 facing 337, m3 to 7.5874 12.2 facing 337"
  - "pikes reform: files 3, facing 98"
  - "hunters lose 4"
  - "crossbows move: ranks 2"
  - "wizard join pikes"
  - "knights march: wheel left 22, forward 2.5"
  - "next"
  - "wyrm charge pikes"
  - "pikes flee"
  - "hunters pursue"
  - "wolves charge crossbows"
  - "crossbows flee"
  - "reavers charge knights"
  - "knights flee"
  - "next"
  - "next"
  - "horror move: pivot left 54, facing 61"
  - "next"
  - "wyrm charge-move"
  - "wolves charge-move"
  - "reavers charge-move"
  - "next"
  - "slingers move: forward 0.8"
  - "chariot march: turn left, turn about, pivot left 1"
  - "hunters lose 1"
  - "thralls reform: files 7, facing 37"
  - "thralls pursue"
  - "next"
  - "outriders charge reavers"
  - "reavers hold"
  - "swords charge reavers"
  - "reavers hold"
  - "end"
  - "chariot charge swords"
  - "swords flee"
  - "slingers charge mortar"
  - "mortar hold"
  - "reavers charge swords"
  - "wyrm charge outriders"
  - "outriders hold"
  - "next"
  - "next"
  - "horror move"
  - "next"
  - "outriders lose 2"
  - "chariot charge-move"
  - "slingers charge-move"
  - "reavers charge-move"
  - "wyrm charge-move"
  - "next"
  - "wolves march: pivot left 138"
  - "wolves pursue"
  - "thralls move: forward 3.1496063"
  - "end"
  - "outriders charge wyrm"
  - "wyrm hold"
  - "next"
  - "swords rally"
  - "swords pursue"
  - "next"
  - "end"
  - "knights lose m3"
  - "chariot charge outriders"
  - "outriders hold"
  - "next"
  - "next"
  - "horror move"
  - "next"
  - "chariot charge-move"
  - "end"
  - "outriders charge wyrm"
  - "wyrm flee"
  - "next"
  - "next"
  - "next"
  - "outriders charge-move"
  - "next"
  - "swords move: forward 3.1496063"
  - "hunters march: m1 to 1.4 24.9"
  - "mortar move: forward 0.8"
  - "next"
  - "wolves charge swords"
  - "swords flee"
  - "chariot charge outriders"
  - "outriders hold"
  - "end"
  - "outriders charge reavers"
  - "reavers hold"
  - "next"
  - "end"
  - "chariot charge outriders"
  - "outriders flee"
  - "thralls charge outriders"
  - "thralls lose 4"
  - "wolves charge mortar"
  - "mortar hold"
  - "slingers charge mortar"
  - "mortar hold"
  - "next"
  - "wyrm rally"
  - "wyrm pursue"
  - "next"
  - "horror move"
  - "next"
  - "chariot charge-move"
  - "thralls charge-move"
  - "wolves charge-move"
  - "slingers charge-move"
  - "next"
  - "reavers reform: files 4, facing 37"
  - "reavers place chieftain file 4"
  - "reavers place chieftain file 1"
  - "reavers place chieftain file 2 rank 1"
  - "reavers place chieftain file 4"
  - "next"
  - "hunters charge wolves"
  - "wolves flee"
  - "next"
  - "outriders rally: facing 8"
  - "next"
  - "end"
  - "thralls charge outriders"
  - "outriders flee"
  - "chariot charge outriders"
  - "end"
  - "next"
  - "outriders rally: facing 45"
  - "outriders pursue"
  - "next"
  - "next"
  - "end"
  - "next"
  - "wolves rally"
  - "wolves pursue"
  - "next"
  - "horror move"
  - "next"
  - "next"
  - "reavers march: wheel left 31, wheel right 12"
  - "thralls move: turn about, turn right, forward 1.3"
  - "slingers reform: facing 350, files 4"
  - "wyrm march: wheel left 23"
  - "thralls pursue"
  - "chariot move: pivot right 8"
dice: [
  5, 1, 3, 5, 3, 3, 4, 5, 5, 5, 5, 3, 1, 2, 6, 3, 6, 1, 2, 2, 6, 6, 5, 6, 4, 4, 2, 4, 4, 4, 4, 3, 1,
  1, 3, 6, 4, 3, 3, 3, 2, 5, 3, 2, 2, 2, 3, 4, 4, 5, 3, 1, 1, 3, 5, 3]
digest: 150/50c30aff/1d71b92b2944bb88
