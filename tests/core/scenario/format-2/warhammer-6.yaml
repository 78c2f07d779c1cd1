format: 2
system: warhammer-6
title: The battle for Harrow Mill
description: >-
  A whole battle. Deploy a unit each in turn. After turn 6, each of the three objectives scores for
  the side with most models near it.
table: 72x48
mission:
  turns: 6
  zones:
    blue: {at: [36, 6], size: 72x12}
    red: {at: [36, 42], size: 72x12}
  objectives:
    - {name: mill yard, at: [38, 24], radius: 6}
    - {name: wood's edge, at: [21, 24], radius: 5}
    - {name: fen road, at: [50, 24], radius: 5}
terrain:
  - {name: wood, kind: very-difficult, blocks-sight: true, polygon: [[5, 22], [10, 19], [16, 21], [17, 27], [12, 30], [6, 28]]}
  - {name: fen, kind: difficult, polygon: [[53, 21], [59, 19], [65, 22], [64, 27], [57, 28], [52, 25]]}
  - {name: mill, kind: impassable, at: [33, 24], size: 4x3, facing: 20}
  - {name: hedge, kind: obstacle, line: [[20, 17], [26, 18], [30, 17]]}
  - {name: crag, kind: impassable, at: [66, 41], size: 5}
units:
  - {name: swords, side: blue, base: 20x20mm, models: 20, files: 5, profile: {move: 4}}
  - {name: crossbows, side: blue, base: 20x20mm, models: 16, files: 8, profile: {move: 4, range: 30}}
  - {name: knights, side: blue, base: 25x50mm, models: 6, files: 6, profile: {move: 7, ld: 8}}
  - {name: hunters, side: blue, base: 20x20mm, models: 6, files: 3, profile: {move: 4, type: skirmishers, range: 24}}
  - {name: wizard, side: blue, base: 20x20mm, profile: {move: 4, type: character}}
  - {name: thralls, side: red, base: 20x20mm, models: 28, files: 7, profile: {move: 4, ld: 5}}
  - {name: slingers, side: red, base: 20x20mm, models: 10, files: 5, profile: {move: 4, ld: 6, range: 18}}
  - {name: wolves, side: red, base: 25x50mm, models: 5, files: 5, profile: {move: 9, ld: 6}, traits: [fast-cavalry]}
  - {name: chariot, side: red, base: 50x100mm, profile: {move: 7, type: chariot}, rider: {move: 4, ld: 8}}
  - {name: reavers, side: red, models: 24, files: 6, profile: {move: 4}}
orders:
  - "swords deploy 36 10.4 facing 0"
  - "reavers deploy 36 38 facing 180"
  - "knights deploy 68.8 4.8"
  - "slingers deploy 43 36.8 facing 180"
  - "crossbows deploy 28 11.2 facing 0"
  - "thralls deploy 28 37.6 facing 180"
  - "hunters deploy 42.5 10.9 facing 0"
  - "wolves deploy 49.5 37 facing 180"
  - "chariot deploy 22 38 facing 180"
  - "wizard deploy 47.5 11.6 facing 0"
  - "knights charge wolves"
  - "wolves hold"
  - "wolves panic"
  - "swords panic"
  - "crossbows panic"
  - "wolves panic"
  - "knights panic"
  - "chariot lose-mount"
  - "reavers panic"
  - "hunters panic"
  - "end"
  - "next"
  - "slingers panic"
  - "thralls panic"
  - "wolves rally"
  - "wizard panic"
  - "thralls panic"
  - "wizard panic"
  - "next"
  - "end"
  - "chariot panic"
  - "wizard panic"
  - "chariot panic"
  - "chariot panic: facing 316"
  - "next"
  - "swords rally"
  - "crossbows rally"
  - "hunters rally"
  - "swords pursue"
  - "crossbows pursue"
dice: [
  5, 1, 3, 5, 3, 3, 4, 5, 5, 5, 5, 3, 1, 2, 6, 3, 6, 1, 2, 2, 6, 6, 5, 6, 4, 4, 2, 4, 4, 4, 4, 3, 1,
  1, 3, 6, 4, 3, 3, 3, 2, 5, 3, 2, 2, 2, 3, 4, 4, 5, 3, 1, 1, 3, 5, 3, 6, 3, 2, 3, 2, 2, 3, 1, 1]
digest: 40/93cb3e24/c69cdfd8cf436f64
record:
  - {"plugin": "warhammer-6 0.1.0", "check": "d7276b", "changes": {"side": "blue", "phase": "deployment", "acting": ["swords", "crossbows", "knights", "hunters"], "units": {"swords": {"side": "blue", "started": 20, "at": [36.0, 6.0, 0.0], "base": [0.7874015748031497, 0.7874015748031497], "ranks": [["m2", "m3", "m1", "m4", "m5"], ["m6", "m7", "m8", "m9", "m10"], ["m11", "m12", "m13", "m14", "m15"], ["m16", "m17", "m18", "m19", "m20"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "crossbows": {"side": "blue", "started": 16, "at": [36.0, 6.0, 0.0], "base": [0.7874015748031497, 0.7874015748031497], "ranks": [["m2", "m3", "m4", "m1", "m5", "m6", "m7", "m8"], ["m9", "m10", "m11", "m12", "m13", "m14", "m15", "m16"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "knights": {"side": "blue", "started": 6, "at": [36.0, 6.0, 0.0], "base": [0.984251968503937, 1.968503937007874], "ranks": [["m2", "m3", "m1", "m4", "m5", "m6"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "hunters": {"side": "blue", "started": 6, "base": [0.7874015748031497, 0.7874015748031497], "marks": ["off-table", "to-deploy"], "models": {"m1": {"at": [36.0, 6.643700787401575, 0.0], "role": "leader"}, "m2": {"at": [34.71259842519685, 6.643700787401575, 0.0]}, "m3": {"at": [37.28740157480315, 6.643700787401575, 0.0]}, "m4": {"at": [34.71259842519685, 5.356299212598425, 0.0]}, "m5": {"at": [36.0, 5.356299212598425, 0.0]}, "m6": {"at": [37.28740157480315, 5.356299212598425, 0.0]}}}, "wizard": {"side": "blue", "started": 1, "at": [36.0, 6.0, 0.0], "base": [0.7874015748031497, 0.7874015748031497], "ranks": [["m1"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "thralls": {"side": "red", "started": 28, "at": [36.0, 42.0, 180.0], "base": [0.7874015748031497, 0.7874015748031497], "ranks": [["m2", "m3", "m4", "m1", "m5", "m6", "m7"], ["m8", "m9", "m10", "m11", "m12", "m13", "m14"], ["m15", "m16", "m17", "m18", "m19", "m20", "m21"], ["m22", "m23", "m24", "m25", "m26", "m27", "m28"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "slingers": {"side": "red", "started": 10, "at": [36.0, 42.0, 180.0], "base": [0.7874015748031497, 0.7874015748031497], "ranks": [["m2", "m3", "m1", "m4", "m5"], ["m6", "m7", "m8", "m9", "m10"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "wolves": {"side": "red", "started": 5, "at": [36.0, 42.0, 180.0], "base": [0.984251968503937, 1.968503937007874], "ranks": [["m2", "m3", "m1", "m4", "m5"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "chariot": {"side": "red", "started": 1, "at": [36.0, 42.0, 180.0], "base": [1.968503937007874, 3.937007874015748], "ranks": [["m1"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "reavers": {"side": "red", "started": 24, "at": [36.0, 42.0, 180.0], "base": [0.984251968503937, 0.984251968503937], "ranks": [["m2", "m3", "m1", "m4", "m5", "m6"], ["m7", "m8", "m9", "m10", "m11", "m12"], ["m13", "m14", "m15", "m16", "m17", "m18"], ["m19", "m20", "m21", "m22", "m23", "m24"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}}}}
  - {"order": 1, "check": "940311", "changes": {"side": "red", "acting": ["thralls", "slingers", "wolves", "chariot", "reavers"], "used": {"swords": ["deployment"]}, "units": {"swords": {"marks": null, "at": [36.0, 10.4, 0.0]}}}}
  - {"order": 2, "check": "174caf", "changes": {"side": "blue", "acting": ["crossbows", "knights", "hunters"], "used": {"reavers": ["deployment"]}, "units": {"reavers": {"marks": null, "at": [36.0, 38.0, 180.0]}}}}
  - {"order": 3, "check": "ebc68b", "changes": {"side": "red", "acting": ["thralls", "slingers", "wolves", "chariot"], "used": {"knights": ["deployment"]}, "units": {"knights": {"marks": null, "at": [68.8, 4.8, 0.0]}}}}
  - {"order": 4, "check": "005e89", "changes": {"side": "blue", "acting": ["crossbows", "hunters"], "used": {"slingers": ["deployment"]}, "units": {"slingers": {"marks": null, "at": [43.0, 36.8, 180.0]}}}}
  - {"order": 5, "check": "01254f", "changes": {"side": "red", "acting": ["thralls", "wolves", "chariot"], "used": {"crossbows": ["deployment"]}, "units": {"crossbows": {"marks": null, "at": [28.0, 11.2, 0.0]}}}}
  - {"order": 6, "check": "e8d28c", "changes": {"side": "blue", "acting": ["hunters"], "used": {"thralls": ["deployment"]}, "units": {"thralls": {"marks": null, "at": [28.0, 37.6, 180.0]}}}}
  - {"order": 7, "check": "782c9c", "changes": {"side": "red", "acting": ["wolves", "chariot"], "used": {"hunters": ["deployment"]}, "units": {"hunters": {"marks": null, "models": {"m1": {"at": [42.5, 11.543700787401576, 0.0]}, "m2": {"at": [41.21259842519685, 11.543700787401576, 0.0]}, "m3": {"at": [43.78740157480315, 11.543700787401576, 0.0]}, "m4": {"at": [41.21259842519685, 10.256299212598424, 0.0]}, "m5": {"at": [42.5, 10.256299212598424, 0.0]}, "m6": {"at": [43.78740157480315, 10.256299212598424, 0.0]}}}}}}
  - {"order": 8, "check": "1c043f", "changes": {"acting": ["chariot"], "used": {"wolves": ["deployment"]}, "units": {"wolves": {"marks": null, "at": [49.5, 37.0, 180.0]}}}}
  - {"order": 9, "check": "570fed", "changes": {"side": "blue", "acting": ["wizard"], "used": {"chariot": ["deployment"]}, "units": {"chariot": {"marks": null, "at": [22.0, 38.0, 180.0]}}}}
  - {"order": 10, "check": "b5588a", "changes": {"acting": null, "used": null, "turn": 1, "phase": "declare charges", "units": {"wizard": {"marks": null, "at": [47.5, 11.6, 0.0]}}}}
  - {"order": 11, "check": "5d1258", "changes": {"used": {"knights": ["charge"]}}}
  - {"order": 12, "check": "ef0e02", "changes": {"used": {"wolves": ["tests against knights"]}}}
  - {"order": 13, "check": "5fb2d1", "rolls": [["wolves needs 6 or less to avoid panic", [5, 1]]], "changes": {}}
  - {"order": 14, "check": "5162a4", "rolls": [["swords needs 7 or less to avoid panic", [3, 5]], ["swords flees from reavers", [3, 3]]], "changes": {"used": {"swords": ["move", "rally test"]}, "units": {"swords": {"at": [36.0, 4.4, 180.0], "marks": ["fleeing"]}}}}
  - {"order": 15, "check": "859df6", "rolls": [["crossbows needs 7 or less to avoid panic", [4, 5]], ["crossbows flees from thralls", [5, 5]]], "changes": {"used": {"crossbows": ["move", "rally test"]}, "units": {"crossbows": {"at": [28.0, 1.1999999999999993, 180.0], "marks": ["fleeing"]}}}}
  - {"order": 16, "check": "5fb2d1", "rolls": [["wolves needs 6 or less to avoid panic", [5, 3]], ["wolves flees from knights", [1, 2, 6]]], "changes": {"used": {"wolves": ["flight", "tests against knights"]}, "units": {"wolves": {"at": [45.451425037999755, 43.7546172941144, 329.0624178742889], "marks": ["fleeing"]}}}}
  - {"order": 17, "check": "1d8d73", "rolls": [["knights needs 8 or less to avoid panic", [3, 6]], ["knights flees from slingers", [1, 2, 2]]], "changes": {"used": {"knights": ["charge", "move", "rally test"]}, "units": {"knights": {"at": [70.9118805428617, 2.1806132801715337, 141.12250366148737], "marks": ["destroyed", "fleeing"]}}}}
  - {"order": 18, "check": "c5d2a4", "changes": {"units": {"chariot": {"base": [0.7874015748031497, 0.7874015748031497], "marks": ["on-foot"], "profile": {"move": 4.0, "ld": 8, "type": "character"}, "extras": {"rider": null}}}}}
  - {"order": 19, "check": "9eb8d2", "rolls": [["reavers needs 7 or less to avoid panic", [6, 6]], ["reavers flees from hunters", [5, 6]]], "changes": {"units": {"reavers": {"at": [33.582356337524004, 48.079714346630674, 346.5122633387633], "marks": ["destroyed", "fleeing"]}}}}
  - {"order": 20, "check": "9149d8", "rolls": [["hunters needs 7 or less to avoid panic", [4, 4]], ["hunters flees from slingers", [2, 4]]], "changes": {"used": {"hunters": ["move", "rally test"]}, "units": {"hunters": {"marks": ["fleeing"], "models": {"m1": {"at": [42.37238967699114, 4.289785268141003, 181.1059587522885]}, "m2": {"at": [43.659551421991274, 4.264936585805094, 181.1059587522885]}, "m3": {"at": [41.08522793199101, 4.314633950476912, 181.1059587522885]}, "m4": {"at": [43.68440010432719, 5.552098330805235, 181.1059587522885]}, "m5": {"at": [42.397238359327055, 5.576947013141144, 181.1059587522885]}, "m6": {"at": [41.11007661432692, 5.601795695477053, 181.1059587522885]}}}}}}
  - {"order": 21, "check": "66756a", "changes": {"used": null, "side": "red"}}
  - {"order": 22, "check": "a9a198", "changes": {"phase": "rally"}}
  - {"order": 23, "check": "c5b23b", "rolls": [["slingers needs 6 or less to avoid panic", [4, 4]], ["slingers flees from wizard", [4, 3]]], "changes": {"used": {"slingers": ["move", "rally test"]}, "units": {"slingers": {"at": [40.808042861386674, 42.78182188061267, 339.87532834460217], "marks": ["fleeing"]}}}}
  - {"order": 24, "check": "a601a4", "rolls": [["thralls needs 5 or less to avoid panic", [1, 1]]], "changes": {}}
  - {"order": 25, "check": "0d2af0", "rolls": [["wolves needs 6 or less to rally", [3, 6]]], "changes": {"used": {"wolves": ["rally test"]}}}
  - {"order": 26, "check": "6964aa", "rolls": [["wizard needs 7 or less to avoid panic", [4, 3]]], "changes": {}}
  - {"order": 27, "check": "a601a4", "rolls": [["thralls needs 5 or less to avoid panic", [3, 3]], ["thralls flees from wizard", [2, 5]]], "changes": {"used": {"thralls": ["move", "rally test"]}, "units": {"thralls": {"at": [24.603149606299205, 42.129133858267714, 323.13010235415595], "marks": ["fleeing"]}}}}
  - {"order": 28, "check": "6964aa", "rolls": [["wizard needs 7 or less to avoid panic", [3, 2]]], "changes": {}}
  - {"order": 29, "check": "a9a198", "changes": {"phase": "compulsory moves"}}
  - {"order": 30, "check": "66756a", "rolls": [["wolves flees", [2, 2, 3]]], "changes": {"used": null, "turn": 2, "side": "blue", "phase": "declare charges", "units": {"wolves": {"at": [45.451425037999755, 49.62962929492332, 0.0], "marks": ["destroyed", "fleeing"]}}}}
  - {"order": 31, "check": "bab213", "rolls": [["chariot needs 8 or less to avoid panic", [4, 4]]], "changes": {}}
  - {"order": 32, "check": "6964aa", "rolls": [["wizard needs 7 or less to avoid panic", [5, 3]], ["wizard flees from slingers", [1, 1]]], "changes": {"used": {"wizard": ["move", "rally test"]}, "units": {"wizard": {"at": [47.904170583821994, 9.716728052335943, 167.88743334064927], "marks": ["fleeing"]}}}}
  - {"order": 33, "check": "bab213", "rolls": [["chariot needs 8 or less to avoid panic", [3, 5]]], "changes": {}}
  - {"order": 34, "check": "0c9051", "rolls": [["chariot needs 8 or less to avoid panic", [3, 6]], ["chariot flees from swords", [3, 2]]], "changes": {"units": {"chariot": {"at": [18.639931492074812, 41.47945279636957, 316.0], "marks": ["fleeing", "on-foot"]}}}}
  - {"order": 35, "check": "a9a198", "changes": {"phase": "rally"}}
  - {"order": 36, "check": "a573aa", "rolls": [["swords needs 7 or less to rally", [3, 2]]], "changes": {"used": {"swords": ["move", "rally test"]}, "units": {"swords": {"marks": ["no-shooting", "rallied"]}}}}
  - {"order": 37, "check": "976d10", "rolls": [["crossbows needs 7 or less to rally", [2, 3]]], "changes": {"used": {"crossbows": ["move", "rally test"]}, "units": {"crossbows": {"marks": ["no-shooting", "rallied"]}}}}
  - {"order": 38, "check": "cda384", "rolls": [["hunters needs 7 or less to rally", [1, 1]]], "changes": {"used": {"hunters": ["move", "rally test"]}, "units": {"hunters": {"marks": ["no-shooting", "rallied"]}}}}
  - {"order": 39, "check": "b6ccab", "changes": {"units": {"swords": {"at": [36.0, 1.574803149606299, 180.0], "marks": ["no-shooting", "off-table", "rallied"]}}}}
  - {"order": 40, "check": "2f2428", "changes": {"units": {"crossbows": {"at": [28.0, 0.7874015748031492, 180.0], "marks": ["no-shooting", "off-table", "rallied"]}}}}
