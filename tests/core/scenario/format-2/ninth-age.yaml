format: 2
system: ninth-age
title: Hold the watchtower road
description: >-
  A whole battle. Deploy in turn, and put a general on top of a unit to join it. After turn 6, each of the three objectives scores for
  the side with most models near it.
table: 72x48
mission:
  turns: 6
  zones:
    blue: {at: [36, 6], size: 60x12}
    red: {at: [36, 42], size: 60x12}
  objectives:
    - {name: crossroads, at: [31, 24], radius: 6}
    - {name: barley, at: [50, 24], radius: 6}
    - {name: Hag Wood, at: [16, 24], radius: 5}
terrain:
  - {name: tower, kind: impassable, at: [38, 24], size: 4.5}
  - {name: chapel, kind: ruins, at: [23, 25], size: 7x5, facing: 20}
  - {name: Hag Wood, kind: forest, polygon: [[3, 22], [7, 19], [12, 20], [14, 24], [12, 29], [6, 30], [3, 27]]}
  - {name: barrow, kind: hill, polygon: [[43, 39], [47, 37], [54, 37], [57, 40], [55, 45], [48, 46], [44, 44]]}
  - {name: mere, kind: water, polygon: [[63, 22], [67, 20], [70, 23], [70, 28], [66, 29], [63, 26]]}
  - {name: barley, kind: field, at: [50, 21], size: 9x6, facing: 350}
  - {name: dyke, kind: wall, line: [[45, 24.3], [54, 25.9]], width: 0.5}
units:
  - {name: scouts, side: blue, base: 25x50mm, models: 5, files: 5, profile: {mobility: 8, charge: 8, height: 2}, traits: [light-troops, mounted, swiftstride]}
  - {name: crossbows, side: blue, base: 20x20mm, models: 16, files: 8, profile: {mobility: 4, charge: 4}, traits: [musician]}
  - {name: pikes, side: blue, base: 20x20mm, models: 35, files: 7, profile: {mobility: 4, charge: 4}, traits: [musician]}
  - {name: guard, side: blue, base: 20x20mm, models: 24, files: 6, profile: {mobility: 4, charge: 4, discipline: 9}, traits: [metal-armour, musician]}
  - {name: knights, side: blue, base: 25x50mm, models: 10, files: 5, profile: {mobility: 7, charge: 7, height: 2, discipline: 8}, traits: [metal-armour, mounted, musician, swiftstride]}
  - {name: marshal, side: blue, base: 20x20mm, profile: {mobility: 4, charge: 4, discipline: 9, health: 3}, traits: [character, general]}
  - {name: stalkers, side: red, models: 10, files: 5, profile: {mobility: 5, charge: 5}, traits: [light-troops, strider]}
  - {name: trolls, side: red, base: 40x40mm, models: 6, files: 3, profile: {mobility: 6, charge: 5, height: 3, discipline: 5}}
  - {name: reavers, side: red, models: 28, files: 7, profile: {mobility: 4, charge: 4}, traits: [musician]}
  - {name: giant, side: red, base: 50x75mm, models: 1, profile: {mobility: 7, charge: 6, height: 5, discipline: 8}}
  - {name: boars, side: red, base: 25x50mm, models: 5, files: 5, profile: {mobility: 7, charge: 7, height: 2}, traits: [mounted, swiftstride]}
  - {name: warlord, side: red, profile: {mobility: 4, charge: 4, discipline: 9, health: 3}, traits: [character, general]}
orders:
  - "scouts deploy 35.5 11 facing 0"
  - "stalkers take-advantage"
  - "stalkers deploy 36.5 37 facing 180"
  - "reavers deploy 60 41.5 facing 204"
  - "crossbows deploy 43.9 11.2 facing 0"
  - "trolls deploy 49.9 41.9 facing 26"
  - "pikes deploy 27.9 10 facing 0"
  - "giant deploy 42 37.5 facing 180"
  - "knights deploy 21.5 7.3"
  - "boars deploy 29.5 37 facing 180"
  - "marshal deploy 49.5 11.6 facing 0"
  - "warlord deploy 45.5 36.5 facing 180"
  - "guard deploy 54.6 10.4 facing 0"
  - "warlord panic"
  - "next"
  - "giant panic"
  - "marshal wound 2"
  - "knights wound 1"
  - "boars wound 7 by shooting"
  - "knights panic"
  - "marshal panic"
  - "warlord wound 2"
  - "marshal raise 1"
  - "warlord panic"
  - "trolls panic"
  - "next"
  - "guard panic"
  - "knights panic"
  - "pikes panic"
  - "scouts wound 1 by magic"
  - "stalkers wound 2"
  - "guard panic"
  - "pikes panic"
  - "marshal panic"
  - "giant wound 2"
  - "marshal wound 2"
  - "trolls wound 4"
  - "scouts panic"
  - "stalkers wound 2"
  - "next"
dice: [5, 1, 3, 5, 3, 3, 4, 5, 5, 5, 5, 3, 1, 2, 6, 3, 6, 1, 2, 2, 6, 6, 5, 6, 4, 4]
digest: 40/a0bcab70/7b7805076caca293
record:
  - {"plugin": "ninth-age 0.1.0", "check": "45f0d9", "changes": {"side": "blue", "phase": "deployment", "acting": ["scouts", "crossbows", "pikes", "guard", "knights", "marshal"], "units": {"scouts": {"side": "blue", "started": 5, "at": [36.0, 6.0, 0.0], "base": [0.984251968503937, 1.968503937007874], "ranks": [["m2", "m3", "m1", "m4", "m5"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "crossbows": {"side": "blue", "started": 16, "at": [36.0, 6.0, 0.0], "base": [0.7874015748031497, 0.7874015748031497], "ranks": [["m2", "m3", "m4", "m1", "m5", "m6", "m7", "m8"], ["m9", "m10", "m11", "m12", "m13", "m14", "m15", "m16"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "pikes": {"side": "blue", "started": 35, "at": [36.0, 6.0, 0.0], "base": [0.7874015748031497, 0.7874015748031497], "ranks": [["m2", "m3", "m4", "m1", "m5", "m6", "m7"], ["m8", "m9", "m10", "m11", "m12", "m13", "m14"], ["m15", "m16", "m17", "m18", "m19", "m20", "m21"], ["m22", "m23", "m24", "m25", "m26", "m27", "m28"], ["m29", "m30", "m31", "m32", "m33", "m34", "m35"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "guard": {"side": "blue", "started": 24, "at": [36.0, 6.0, 0.0], "base": [0.7874015748031497, 0.7874015748031497], "ranks": [["m2", "m3", "m1", "m4", "m5", "m6"], ["m7", "m8", "m9", "m10", "m11", "m12"], ["m13", "m14", "m15", "m16", "m17", "m18"], ["m19", "m20", "m21", "m22", "m23", "m24"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "knights": {"side": "blue", "started": 10, "at": [36.0, 6.0, 0.0], "base": [0.984251968503937, 1.968503937007874], "ranks": [["m2", "m3", "m1", "m4", "m5"], ["m6", "m7", "m8", "m9", "m10"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "marshal": {"side": "blue", "started": 1, "at": [36.0, 6.0, 0.0], "base": [0.7874015748031497, 0.7874015748031497], "ranks": [["m1"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "stalkers": {"side": "red", "started": 10, "at": [36.0, 42.0, 180.0], "base": [0.984251968503937, 0.984251968503937], "ranks": [["m2", "m3", "m1", "m4", "m5"], ["m6", "m7", "m8", "m9", "m10"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "trolls": {"side": "red", "started": 6, "at": [36.0, 42.0, 180.0], "base": [1.5748031496062993, 1.5748031496062993], "ranks": [["m2", "m1", "m3"], ["m4", "m5", "m6"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "reavers": {"side": "red", "started": 28, "at": [36.0, 42.0, 180.0], "base": [0.984251968503937, 0.984251968503937], "ranks": [["m2", "m3", "m4", "m1", "m5", "m6", "m7"], ["m8", "m9", "m10", "m11", "m12", "m13", "m14"], ["m15", "m16", "m17", "m18", "m19", "m20", "m21"], ["m22", "m23", "m24", "m25", "m26", "m27", "m28"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "giant": {"side": "red", "started": 1, "at": [36.0, 42.0, 180.0], "base": [1.968503937007874, 2.952755905511811], "ranks": [["m1"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "boars": {"side": "red", "started": 5, "at": [36.0, 42.0, 180.0], "base": [0.984251968503937, 1.968503937007874], "ranks": [["m2", "m3", "m1", "m4", "m5"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}, "warlord": {"side": "red", "started": 1, "at": [36.0, 42.0, 180.0], "base": [0.984251968503937, 0.984251968503937], "ranks": [["m1"]], "marks": ["off-table", "to-deploy"], "models": {"m1": {"role": "leader"}}}}}}
  - {"order": 1, "check": "f2c0d7", "changes": {"side": "red", "acting": ["stalkers", "trolls", "reavers", "giant", "boars", "warlord", "crossbows", "pikes", "guard", "knights", "marshal"], "used": {"scouts": ["deployment"]}, "units": {"scouts": {"marks": null, "at": [35.5, 11.0, 0.0]}}}}
  - {"order": 2, "check": "8c42c9", "changes": {"units": {"stalkers": {"marks": ["defenders-advantage", "off-table", "to-deploy"]}}}}
  - {"order": 3, "check": "fe5150", "changes": {"side": "blue", "acting": ["crossbows", "pikes", "guard", "knights", "marshal", "trolls", "reavers", "giant", "boars", "warlord"], "used": {"stalkers": ["deployment"]}, "units": {"stalkers": {"at": [36.5, 37.0, 180.0], "marks": ["defenders-advantage"]}}}}
  - {"order": 4, "check": "e8922b", "changes": {"acting": ["crossbows", "pikes", "guard", "knights", "marshal", "trolls", "giant", "boars", "warlord"], "used": {"reavers": ["deployment"]}, "units": {"reavers": {"marks": null, "at": [60.0, 41.5, 204.0]}}}}
  - {"order": 5, "check": "f5d6b2", "changes": {"side": "red", "acting": ["trolls", "giant", "boars", "warlord", "pikes", "guard", "knights", "marshal"], "used": {"crossbows": ["deployment"]}, "units": {"crossbows": {"marks": null, "at": [43.9, 11.2, 0.0]}}}}
  - {"order": 6, "check": "7e25ae", "changes": {"side": "blue", "acting": ["pikes", "guard", "knights", "marshal", "giant", "boars", "warlord"], "used": {"trolls": ["deployment"]}, "units": {"trolls": {"marks": null, "at": [49.9, 41.9, 26.0]}}}}
  - {"order": 7, "check": "dd9da3", "changes": {"side": "red", "acting": ["giant", "boars", "warlord", "guard", "knights", "marshal"], "used": {"pikes": ["deployment"]}, "units": {"pikes": {"marks": null, "at": [27.9, 10.0, 0.0]}}}}
  - {"order": 8, "check": "b0f58c", "changes": {"side": "blue", "acting": ["guard", "knights", "marshal", "boars", "warlord"], "used": {"giant": ["deployment"]}, "units": {"giant": {"marks": null, "at": [42.0, 37.5, 180.0]}}}}
  - {"order": 9, "check": "e38491", "changes": {"side": "red", "acting": ["boars", "warlord", "guard", "marshal"], "used": {"knights": ["deployment"]}, "units": {"knights": {"marks": null, "at": [21.5, 7.3, 0.0]}}}}
  - {"order": 10, "check": "927f44", "changes": {"side": "blue", "acting": ["guard", "marshal", "warlord"], "used": {"boars": ["deployment"]}, "units": {"boars": {"marks": null, "at": [29.5, 37.0, 180.0]}}}}
  - {"order": 11, "check": "26d214", "changes": {"side": "red", "acting": ["warlord", "guard"], "used": {"marshal": ["deployment"]}, "units": {"marshal": {"marks": null, "at": [49.5, 11.6, 0.0]}}}}
  - {"order": 12, "check": "1ac821", "changes": {"side": "blue", "acting": ["guard"], "used": {"warlord": ["deployment"]}, "units": {"warlord": {"marks": null, "at": [45.5, 36.5, 180.0]}}}}
  - {"order": 13, "check": "cbee83", "changes": {"acting": null, "side": "red", "used": {"guard": ["deployment"]}, "units": {"guard": {"marks": null, "at": [54.6, 10.4, 0.0]}}}}
  - {"order": 14, "check": "4892ea", "rolls": [["warlord needs 9 or less to resist panic", [5, 1]]], "changes": {"used": {"warlord": ["deployment", "deployment panic"]}}}
  - {"order": 15, "check": "a9a198", "changes": {"used": null, "turn": 1, "side": "blue", "phase": "charge"}}
  - {"order": 16, "check": "70096c", "rolls": [["giant needs 9 or less to resist panic", [3, 5]]], "changes": {"used": {"giant": ["charge panic"]}}}
  - {"order": 17, "check": "c373d7", "changes": {"units": {"marshal": {"marks": ["wounds=2"]}}}}
  - {"order": 18, "check": "ded2fb", "changes": {"units": {"knights": {"ranks": [["m2", "m3", "m1", "m4", "m5"], ["m6", "m7", "m8", "m9", null]]}}}}
  - {"order": 19, "check": "4ac072", "changes": {"notes": {"shooting": "{'boars': (5, 5)}"}, "units": {"boars": {"models": null, "ranks": [[null, null, null, null, null]], "marks": ["destroyed"]}}}}
  - {"order": 20, "check": "1d8d73", "rolls": [["knights needs 8 or less to resist panic", [3, 3]]], "changes": {"used": {"knights": ["charge panic"]}}}
  - {"order": 21, "check": "84c1c7", "rolls": [["marshal needs 9 or less to resist panic", [4, 5]]], "changes": {"used": {"marshal": ["charge panic"]}}}
  - {"order": 22, "check": "235020", "changes": {"units": {"warlord": {"marks": ["wounds=2"]}}}}
  - {"order": 23, "check": "32ff68", "changes": {"units": {"marshal": {"marks": ["wounds=1"]}}}}
  - {"order": 24, "check": "4892ea", "rolls": [["warlord needs 9 or less to resist panic", [5, 5]]], "changes": {"units": {"warlord": {"marks": ["shaken", "wounds=2"]}}}}
  - {"order": 25, "check": "638206", "rolls": [["trolls needs 5 or less to resist panic", [5, 3]]], "changes": {"units": {"trolls": {"marks": ["shaken"]}}}}
  - {"order": 26, "check": "a9a198", "changes": {"phase": "charge moves"}}
  - {"order": 27, "check": "79c166", "rolls": [["guard needs 9 or less to resist panic", [1, 2]]], "changes": {"used": {"guard": ["charge moves panic"]}}}
  - {"order": 28, "check": "1d8d73", "rolls": [["knights needs 8 or less to resist panic", [6, 3]]], "changes": {"units": {"knights": {"marks": ["shaken"]}}}}
  - {"order": 29, "check": "8e037a", "rolls": [["pikes needs 7 or less to resist panic", [6, 1]]], "changes": {"used": {"pikes": ["charge moves panic"]}}}
  - {"order": 30, "check": "a9fed2", "changes": {"notes": {"magic": "{'scouts': (5, 1)}"}, "units": {"scouts": {"at": [35.00787401574803, 11.0, 0.0], "ranks": [["m2", "m1", "m3", "m4"]]}}}}
  - {"order": 31, "check": "a3a0da", "changes": {"units": {"stalkers": {"ranks": [["m2", "m3", "m1", "m4", "m5"], [null, "m6", "m7", "m8", null]]}}}}
  - {"order": 32, "check": "79c166", "rolls": [["guard needs 9 or less to resist panic", [2, 2]]], "changes": {}}
  - {"order": 33, "check": "8e037a", "rolls": [["pikes needs 7 or less to resist panic", [6, 6]]], "changes": {"units": {"pikes": {"marks": ["shaken"]}}}}
  - {"order": 34, "check": "84c1c7", "rolls": [["marshal needs 9 or less to resist panic", [5, 6]]], "changes": {"units": {"marshal": {"marks": ["shaken", "wounds=1"]}}}}
  - {"order": 35, "check": "ad2297", "changes": {"units": {"giant": {"models": null, "ranks": [[null]], "marks": ["destroyed"]}}}}
  - {"order": 36, "check": "c373d7", "changes": {"units": {"marshal": {"models": null, "ranks": [[null]], "marks": ["destroyed", "shaken"]}}}}
  - {"order": 37, "check": "eee8ac", "changes": {"units": {"trolls": {"at": [49.537462283850324, 42.95288597880964, 26.0], "ranks": [["m1", "m2"]]}}}}
  - {"order": 38, "check": "499410", "rolls": [["scouts needs 7 or less to resist panic", [4, 4]]], "changes": {"units": {"scouts": {"marks": ["shaken"]}}}}
  - {"order": 39, "check": "a3a0da", "changes": {"units": {"stalkers": {"ranks": [["m2", "m3", "m1", "m4", "m5"], [null, null, "m6", null, null]]}}}}
  - {"order": 40, "check": "a9a198", "changes": {"phase": "movement"}}
