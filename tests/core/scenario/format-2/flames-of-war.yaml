format: 2
system: flames-of-war
title: Seize the bridge
description: >-
  A whole battle. Deploy a unit each in turn. After turn 6, each of the three objectives scores for
  the side with most models near it.
table: 72x48
mission:
  turns: 6
  zones:
    blue: {at: [36, 5], size: 72x10}
    red: {at: [36, 43], size: 72x10}
  objectives:
    - {name: bridge, at: [36, 24], radius: 4}
    - {name: west ford, at: [18, 24], radius: 4}
    - {name: east ford, at: [54, 24], radius: 4}
terrain:
  - {name: brook, kind: stream, line: [[0, 27], [12, 25], [24, 26], [36, 23], [48, 21], [60, 23], [72, 21]], width: 1.5}
  - {name: high road, kind: road, line: [[33, 0], [33, 12], [36, 19], [36, 30], [40, 38], [40, 48]], width: 2.5}
  - {name: mill lane, kind: road, line: [[36, 30], [22, 33], [0, 33]], width: 2}
  - {name: farm track, kind: road, line: [[33, 12], [52, 14], [72, 12]], width: 2}
  - {name: church, kind: building, at: [41, 28], size: 3x5}
  - {name: inn, kind: building, at: [31.5, 28], size: 4x2.5, facing: 350}
  - {name: mill, kind: building, at: [40.5, 18], size: 3.5x2.5}
  - {name: farm, kind: building, at: [57, 17.5], size: 4x2.5, facing: 5}
  - {name: ruins, kind: rubble, at: [33, 35], size: 5x3, facing: 345}
  - {name: churchyard, kind: wall, line: [[43.5, 25], [47, 25], [47, 32], [42, 32]]}
  - {name: west wood, kind: wood, polygon: [[5, 14], [11, 12], [16, 15], [15, 21], [9, 22], [4, 19]]}
  - {name: east wood, kind: wood, polygon: [[56, 28], [62, 26], [68, 29], [67, 35], [60, 36], [55, 33]]}
  - {name: wheat, kind: crops, at: [24, 18], size: 10x7, facing: 355}
  - {name: barley, kind: crops, at: [12, 29.3], size: 12x4}
  - {name: long hedge, kind: hedge, line: [[18, 13], [30, 14]]}
  - {name: north hedge, kind: hedge, line: [[45, 37], [54, 36]]}
  - {name: quarry, kind: impassable, at: [66, 17], size: 4}
units:
  - name: cruisers
    side: blue
    base: 32x60mm
    models: 3
    profile: &medium {type: tank, tactical: 10"/25cm, terrain-dash: 12"/30cm, country-dash: 18"/45cm, road-dash: 20"/50cm, cross: 3+}
  - {name: lancers, side: blue, base: 32x60mm, models: 3, profile: *medium}
  - name: fusiliers
    side: blue
    models: 6
    files: 3
    profile: &infantry {type: infantry, tactical: 8"/20cm, terrain-dash: 8"/20cm, country-dash: 12"/30cm, road-dash: 12"/30cm, cross: auto}
  - {name: wolves, side: red, base: 32x60mm, models: 3, profile: *medium}
  - {name: grenadiers, side: red, models: 6, files: 3, profile: *infantry}
  - {name: pioneers, side: red, models: 4, profile: *infantry}
orders:
  - "cruisers deploy 35.5 8.8 facing 0"
  - "wolves deploy 36.5 39.2 facing 180"
  - "lancers deploy 42.5 8.8 facing 0"
  - "grenadiers deploy 28.5 39.6 facing 180"
  - "fusiliers deploy 27.5 8.4 facing 0"
  - "pioneers deploy 46.4 38.7 facing 180"
  - "cruisers move: m1 to 35.5 11.4"
  - "next"
  - "wolves cross-here"
  - "end"
  - "cruisers move: m2 to 32.2402 8.2, m1 to 33.5 10.6, m3 to 35.2598 8"
  - "fusiliers cross-here"
  - "lancers blitz: rest follow"
  - "cruisers follow-me: m1 to 32 11.1, m2 to 32.013 8.9605, m3 to 34.3223 8.3125"
  - "fusiliers move: m1 to 27.4 13.2, m2 to 24.9315 13.2, m3 to 29.8685 13.2, m4 to 24.9315 11.4402, m5 to 27.4 11.4402, m6 to 29.8685 11.4402"
  - "lancers move: m3 to 45.3378 8.213, m1 to 43.4 9.5, m2 to 42.1295 10.7035"
  - "next"
  - "wolves cross-here"
  - "pioneers move: rest follow"
  - "grenadiers move: m1 to 28.6 38.6, m2 to 31.0685 38.6, m4 to 31.0685 40.3598, m5 to 28.6 40.3598, m3 to 26.1315 38.6, m6 to 26.1315 40.3598"
  - "wolves move: m1 to 36.1 40.6, m3 to 34.3402 40.6, m2 to 37.8598 40.6"
  - "grenadiers follow-me: m1 via 30.7 36.3 to 31.1 35.9 facing 51, m2 via 33.1685 36.3 to 33.5685 35.9 facing 51, m3 via 28.2315 36.3 to 28.6315 35.9 facing 51, m4 to 32.5343 37.98 facing 51, m5 to 29.9854 37.6815 facing 51, m6 to 27.5973 37.98 facing 51"
  - "pioneers follow-me: m1 to 48.2 37.5, m2 to 50.6685 37.5, m3 to 45.7315 37.5, m4 to 43.263 37.5"
  - "next"
  - "wolves lose 1"
  - "cruisers move: m1 to 33.6 10.9, m3 to 35.3598 8.3, m2 to 32.3402 8.5"
  - "fusiliers cross-here"
  - "lancers cross-here"
  - "fusiliers lose 4"
  - "fusiliers move: m1 tactical to 22.7 11.9 facing 6, m2 to 20.2524 12.2205 facing 6"
  - "next"
  - "grenadiers move: m1 to 28.2 38.5, m5 to 28.7955 40.5818, m2 to 30.2818 37.9045, m4 to 30.6685 40.2598"
  - "pioneers cross-here"
  - "wolves cross-here"
  - "end"
  - "next"
  - "grenadiers blitz: rest follow"
  - "wolves blitz: m1 to 36.1 40.5, m2 to 37.8598 40.5"
  - "wolves move: rest follow"
  - "pioneers cross-here"
dice: [5, 1, 3, 5, 3, 3]
digest: 40/a7a86620/9c5991fd49ee47dd
record:
  - {"plugin": "flames-of-war 0.1.0", "check": "f12178", "changes": {"side": "blue", "phase": "deployment", "acting": ["cruisers", "lancers", "fusiliers"], "units": {"cruisers": {"side": "blue", "started": 3, "base": [1.2598425196850394, 2.362204724409449], "marks": ["off-table", "to-deploy"], "models": {"m1": {"at": [36.0, 5.0, 0.0], "role": "leader"}, "m2": {"at": [34.24015748031496, 5.0, 0.0]}, "m3": {"at": [37.75984251968504, 5.0, 0.0]}}}, "lancers": {"side": "blue", "started": 3, "base": [1.2598425196850394, 2.362204724409449], "marks": ["off-table", "to-deploy"], "models": {"m1": {"at": [36.0, 5.0, 0.0], "role": "leader"}, "m2": {"at": [34.24015748031496, 5.0, 0.0]}, "m3": {"at": [37.75984251968504, 5.0, 0.0]}}}, "fusiliers": {"side": "blue", "started": 6, "base": [1.968503937007874, 1.2598425196850394], "marks": ["off-table", "to-deploy"], "models": {"m1": {"at": [36.0, 5.8799212598425195, 0.0], "role": "leader"}, "m2": {"at": [33.531496062992126, 5.8799212598425195, 0.0]}, "m3": {"at": [38.468503937007874, 5.8799212598425195, 0.0]}, "m4": {"at": [33.531496062992126, 4.1200787401574805, 0.0]}, "m5": {"at": [36.0, 4.1200787401574805, 0.0]}, "m6": {"at": [38.468503937007874, 4.1200787401574805, 0.0]}}}, "wolves": {"side": "red", "started": 3, "base": [1.2598425196850394, 2.362204724409449], "marks": ["off-table", "to-deploy"], "models": {"m1": {"at": [36.0, 43.0, 180.0], "role": "leader"}, "m2": {"at": [37.75984251968504, 43.0, 180.0]}, "m3": {"at": [34.24015748031496, 43.0, 180.0]}}}, "grenadiers": {"side": "red", "started": 6, "base": [1.968503937007874, 1.2598425196850394], "marks": ["off-table", "to-deploy"], "models": {"m1": {"at": [36.0, 42.12007874015748, 180.0], "role": "leader"}, "m2": {"at": [38.468503937007874, 42.12007874015748, 180.0]}, "m3": {"at": [33.531496062992126, 42.12007874015748, 180.0]}, "m4": {"at": [38.468503937007874, 43.87992125984252, 180.0]}, "m5": {"at": [36.0, 43.87992125984252, 180.0]}, "m6": {"at": [33.531496062992126, 43.87992125984252, 180.0]}}}, "pioneers": {"side": "red", "started": 4, "base": [1.968503937007874, 1.2598425196850394], "marks": ["off-table", "to-deploy"], "models": {"m1": {"at": [37.23425196850394, 43.0, 180.0], "role": "leader"}, "m2": {"at": [39.70275590551181, 43.0, 180.0]}, "m3": {"at": [34.76574803149606, 43.0, 180.0]}, "m4": {"at": [32.29724409448819, 43.0, 180.0]}}}}}}
  - {"order": 1, "check": "334216", "changes": {"side": "red", "acting": ["wolves", "grenadiers", "pioneers"], "used": {"cruisers": ["deployment"]}, "notes": {"last_order": "('cruisers', 'deploy')"}, "units": {"cruisers": {"marks": null, "models": {"m1": {"at": [35.5, 8.8, 0.0]}, "m2": {"at": [33.74015748031496, 8.8, 0.0]}, "m3": {"at": [37.25984251968504, 8.8, 0.0]}}}}}}
  - {"order": 2, "check": "3acd4e", "changes": {"side": "blue", "acting": ["lancers", "fusiliers"], "used": {"wolves": ["deployment"]}, "notes": {"last_order": "('wolves', 'deploy')"}, "units": {"wolves": {"marks": null, "models": {"m1": {"at": [36.5, 39.2, 180.0]}, "m2": {"at": [38.25984251968504, 39.2, 180.0]}, "m3": {"at": [34.74015748031496, 39.2, 180.0]}}}}}}
  - {"order": 3, "check": "6b627c", "changes": {"side": "red", "acting": ["grenadiers", "pioneers"], "used": {"lancers": ["deployment"]}, "notes": {"last_order": "('lancers', 'deploy')"}, "units": {"lancers": {"marks": null, "models": {"m1": {"at": [42.5, 8.8, 0.0]}, "m2": {"at": [40.74015748031496, 8.8, 0.0]}, "m3": {"at": [44.25984251968504, 8.8, 0.0]}}}}}}
  - {"order": 4, "check": "04fdff", "changes": {"side": "blue", "acting": ["fusiliers"], "used": {"grenadiers": ["deployment"]}, "notes": {"last_order": "('grenadiers', 'deploy')"}, "units": {"grenadiers": {"marks": null, "models": {"m1": {"at": [28.5, 38.72007874015748, 180.0]}, "m2": {"at": [30.968503937007874, 38.72007874015748, 180.0]}, "m3": {"at": [26.031496062992126, 38.72007874015748, 180.0]}, "m4": {"at": [30.968503937007874, 40.47992125984252, 180.0]}, "m5": {"at": [28.5, 40.47992125984252, 180.0]}, "m6": {"at": [26.031496062992126, 40.47992125984252, 180.0]}}}}}}
  - {"order": 5, "check": "c7046f", "changes": {"side": "red", "acting": ["pioneers"], "used": {"fusiliers": ["deployment"]}, "notes": {"last_order": "('fusiliers', 'deploy')"}, "units": {"fusiliers": {"marks": null, "models": {"m1": {"at": [27.5, 9.279921259842519, 0.0]}, "m2": {"at": [25.031496062992126, 9.279921259842519, 0.0]}, "m3": {"at": [29.968503937007874, 9.279921259842519, 0.0]}, "m4": {"at": [25.031496062992126, 7.52007874015748, 0.0]}, "m5": {"at": [27.5, 7.52007874015748, 0.0]}, "m6": {"at": [29.968503937007874, 7.52007874015748, 0.0]}}}}}}
  - {"order": 6, "check": "39a4a9", "changes": {"acting": null, "used": null, "notes": null, "turn": 1, "side": "blue", "phase": "movement", "units": {"pioneers": {"marks": null, "models": {"m1": {"at": [47.63425196850394, 38.7, 180.0]}, "m2": {"at": [50.102755905511806, 38.7, 180.0]}, "m3": {"at": [45.16574803149606, 38.7, 180.0]}, "m4": {"at": [42.69724409448819, 38.7, 180.0]}}}}}}
  - {"order": 7, "check": "3b0d09", "changes": {"used": {"cruisers": ["move"]}, "notes": {"teams_gone": "('m1',)", "last_order": "('cruisers', 'move')"}, "units": {"cruisers": {"models": {"m1": {"at": [35.5, 11.4, 0.0], "marks": ["moved"]}}}}}}
  - {"order": 8, "check": "a9a198", "changes": {"used": null, "notes": null, "side": "red"}}
  - {"order": 9, "check": "bd6685", "changes": {"used": {"wolves": ["movement order"]}, "notes": {"last_order": "('wolves', 'cross-here')"}, "units": {"wolves": {"marks": ["cross-here", "no-assault", "no-shooting"], "models": {"m1": {"marks": ["no-assault", "no-shooting"]}, "m2": {"marks": ["no-assault", "no-shooting"]}, "m3": {"marks": ["no-assault", "no-shooting"]}}}}}}
  - {"order": 10, "check": "66756a", "changes": {"used": null, "notes": null, "turn": 2, "side": "blue", "units": {"cruisers": {"models": {"m1": {"marks": null}}}}}}
  - {"order": 11, "check": "0cca99", "changes": {"used": {"cruisers": ["move"]}, "notes": {"teams_gone": "('m2', 'm1', 'm3')", "last_order": "('cruisers', 'move')"}, "units": {"cruisers": {"models": {"m1": {"at": [33.5, 10.6, 248.19859051364816], "marks": ["moved"]}, "m2": {"at": [32.2402, 8.2, 248.19803045433025], "marks": ["moved"]}, "m3": {"at": [35.2598, 8.0, 248.1990105401741], "marks": ["moved"]}}}}}}
  - {"order": 12, "check": "a47572", "changes": {"used": {"fusiliers": ["movement order"]}, "notes": {"last_order": "('fusiliers', 'cross-here')"}, "units": {"fusiliers": {"marks": ["cross-here", "no-assault", "no-shooting"], "models": {"m1": {"marks": ["no-assault", "no-shooting"]}, "m2": {"marks": ["no-assault", "no-shooting"]}, "m3": {"marks": ["no-assault", "no-shooting"]}, "m4": {"marks": ["no-assault", "no-shooting"]}, "m5": {"marks": ["no-assault", "no-shooting"]}, "m6": {"marks": ["no-assault", "no-shooting"]}}}}}}
  - {"order": 13, "check": "3b3e99", "rolls": [["Skill test on 4+", [5]]], "changes": {"used": {"lancers": ["movement order"]}, "notes": {"last_order": "('lancers', 'blitz')"}, "units": {"lancers": {"marks": ["tactical-only"], "models": {"m1": {"marks": ["tactical-only"]}, "m2": {"marks": ["tactical-only"]}, "m3": {"marks": ["tactical-only"]}}}}}}
  - {"order": 14, "check": "21aa4f", "rolls": [["Motivation test on 4+", [1]]], "changes": {"used": {"cruisers": ["move", "movement order"]}, "notes": {"last_order": "('cruisers', 'follow-me')"}, "units": {"cruisers": {"marks": ["no-shooting"], "models": {"m1": {"marks": ["moved", "no-shooting"]}, "m2": {"marks": ["moved", "no-shooting"]}, "m3": {"marks": ["moved", "no-shooting"]}}}}}}
  - {"order": 15, "check": "3b4da2", "changes": {"used": {"fusiliers": ["move", "movement order"]}, "notes": {"teams_gone": "('m1', 'm2', 'm3', 'm4', 'm5', 'm6')", "last_order": "('fusiliers', 'move')"}, "units": {"fusiliers": {"models": {"m1": {"at": [27.4, 13.2, 358.53871924880906], "marks": ["moved", "no-assault", "no-shooting"]}, "m2": {"at": [24.9315, 13.2, 358.5387767546043], "marks": ["moved", "no-assault", "no-shooting"]}, "m3": {"at": [29.8685, 13.2, 358.5386617430168], "marks": ["moved", "no-assault", "no-shooting"]}, "m4": {"at": [24.9315, 11.4402, 358.5387925969244], "marks": ["moved", "no-assault", "no-shooting"]}, "m5": {"at": [27.4, 11.4402, 358.5387350917521], "marks": ["moved", "no-assault", "no-shooting"]}, "m6": {"at": [29.8685, 11.4402, 358.53867758658276], "marks": ["moved", "no-assault", "no-shooting"]}}}}}}
  - {"order": 16, "check": "b3c6ea", "changes": {"used": {"lancers": ["move", "movement order"]}, "notes": {"teams_gone": "('m3', 'm1', 'm2')", "last_order": "('lancers', 'move')"}, "units": {"lancers": {"models": {"m1": {"at": [43.4, 9.5, 52.12501634890179], "marks": ["moved", "tactical-only"]}, "m2": {"at": [42.1295, 10.7035, 36.125271630082935], "marks": ["moved", "tactical-only"]}, "m3": {"at": [45.3378, 8.213, 118.57043008170105], "marks": ["moved", "tactical-only"]}}}}}}
  - {"order": 17, "check": "a9a198", "changes": {"used": null, "notes": null, "side": "red", "units": {"wolves": {"marks": null, "models": {"m1": {"marks": null}, "m2": {"marks": null}, "m3": {"marks": null}}}}}}
  - {"order": 18, "check": "bd6685", "changes": {"used": {"wolves": ["movement order"]}, "notes": {"last_order": "('wolves', 'cross-here')"}, "units": {"wolves": {"marks": ["cross-here", "no-assault", "no-shooting"], "models": {"m1": {"marks": ["no-assault", "no-shooting"]}, "m2": {"marks": ["no-assault", "no-shooting"]}, "m3": {"marks": ["no-assault", "no-shooting"]}}}}}}
  - {"order": 19, "check": "7064f8", "changes": {"used": {"pioneers": ["move"]}, "notes": {"last_order": "('pioneers', 'move')", "teams_gone": "()"}}}
  - {"order": 20, "check": "1d8fb5", "changes": {"used": {"grenadiers": ["move"]}, "notes": {"last_order": "('grenadiers', 'move')", "teams_gone": "('m1', 'm2', 'm4', 'm5', 'm3', 'm6')"}, "units": {"grenadiers": {"models": {"m1": {"at": [28.6, 38.6, 140.21291141661393], "marks": ["moved"]}, "m2": {"at": [31.0685, 38.6, 140.2140206830594], "marks": ["moved"]}, "m3": {"at": [26.1315, 38.6, 140.21180218593784], "marks": ["moved"]}, "m4": {"at": [31.0685, 40.3598, 140.22399521690613], "marks": ["moved"]}, "m5": {"at": [28.6, 40.3598, 140.22288602160063], "marks": ["moved"]}, "m6": {"at": [26.1315, 40.3598, 140.22177686204728], "marks": ["moved"]}}}}}}
  - {"order": 21, "check": "84b209", "changes": {"used": {"wolves": ["move", "movement order"]}, "notes": {"last_order": "('wolves', 'move')", "teams_gone": "('m1', 'm3', 'm2')"}, "units": {"wolves": {"models": {"m1": {"at": [36.1, 40.6, 344.0546040990772], "marks": ["moved", "no-assault", "no-shooting"]}, "m2": {"at": [37.8598, 40.6, 344.05299530165485], "marks": ["moved", "no-assault", "no-shooting"]}, "m3": {"at": [34.3402, 40.6, 344.0562129223132], "marks": ["moved", "no-assault", "no-shooting"]}}}}}}
  - {"order": 22, "check": "734fc2", "rolls": [["Motivation test on 4+", [3]]], "changes": {"used": {"grenadiers": ["move", "movement order"]}, "notes": {"last_order": "('grenadiers', 'follow-me')"}, "units": {"grenadiers": {"marks": ["no-shooting"], "models": {"m1": {"marks": ["moved", "no-shooting"]}, "m2": {"marks": ["moved", "no-shooting"]}, "m3": {"marks": ["moved", "no-shooting"]}, "m4": {"marks": ["moved", "no-shooting"]}, "m5": {"marks": ["moved", "no-shooting"]}, "m6": {"marks": ["moved", "no-shooting"]}}}}}}
  - {"order": 23, "check": "4987a4", "rolls": [["Motivation test on 4+", [5]]], "changes": {"used": {"pioneers": ["move", "movement order"]}, "notes": {"last_order": "('pioneers', 'follow-me')"}, "units": {"pioneers": {"marks": ["no-shooting"], "models": {"m1": {"at": [48.2, 37.5, 154.75815248473864], "marks": ["moved", "no-shooting"]}, "m2": {"at": [50.6685, 37.5, 154.75830627915352], "marks": ["moved", "no-shooting"]}, "m3": {"at": [45.7315, 37.5, 154.7579986907127], "marks": ["moved", "no-shooting"]}, "m4": {"at": [43.263, 37.5, 154.75784489707632], "marks": ["moved", "no-shooting"]}}}}}}
  - {"order": 24, "check": "a9a198", "changes": {"used": null, "notes": null, "turn": 3, "side": "blue", "units": {"cruisers": {"marks": null, "models": {"m1": {"marks": null}, "m2": {"marks": null}, "m3": {"marks": null}}}, "lancers": {"marks": null, "models": {"m1": {"marks": null}, "m2": {"marks": null}, "m3": {"marks": null}}}, "fusiliers": {"marks": null, "models": {"m1": {"marks": null}, "m2": {"marks": null}, "m3": {"marks": null}, "m4": {"marks": null}, "m5": {"marks": null}, "m6": {"marks": null}}}}}}
  - {"order": 25, "check": "eaa443", "changes": {"units": {"wolves": {"models": {"m3": null}, "lost": {"1": {"name": "m3", "at": [34.3402, 40.6, 344.0562129223132], "marks": ["destroyed", "moved", "no-assault", "no-shooting"]}}}}}}
  - {"order": 26, "check": "01c68c", "changes": {"used": {"cruisers": ["move"]}, "notes": {"teams_gone": "('m1', 'm3', 'm2')", "last_order": "('cruisers', 'move')"}, "units": {"cruisers": {"models": {"m1": {"at": [33.6, 10.9, 18.434948822922216], "marks": ["moved"]}, "m2": {"at": [32.3402, 8.5, 18.434948822922216], "marks": ["moved"]}, "m3": {"at": [35.3598, 8.3, 18.434948822922216], "marks": ["moved"]}}}}}}
  - {"order": 27, "check": "a47572", "changes": {"used": {"fusiliers": ["movement order"]}, "notes": {"last_order": "('fusiliers', 'cross-here')"}, "units": {"fusiliers": {"marks": ["cross-here", "no-assault", "no-shooting"], "models": {"m1": {"marks": ["no-assault", "no-shooting"]}, "m2": {"marks": ["no-assault", "no-shooting"]}, "m3": {"marks": ["no-assault", "no-shooting"]}, "m4": {"marks": ["no-assault", "no-shooting"]}, "m5": {"marks": ["no-assault", "no-shooting"]}, "m6": {"marks": ["no-assault", "no-shooting"]}}}}}}
  - {"order": 28, "check": "dbfb85", "changes": {"used": {"lancers": ["movement order"]}, "notes": {"last_order": "('lancers', 'cross-here')"}, "units": {"lancers": {"marks": ["cross-here", "no-assault", "no-shooting"], "models": {"m1": {"marks": ["no-assault", "no-shooting"]}, "m2": {"marks": ["no-assault", "no-shooting"]}, "m3": {"marks": ["no-assault", "no-shooting"]}}}}}}
  - {"order": 29, "check": "8113c5", "changes": {"units": {"fusiliers": {"models": {"m3": null, "m4": null, "m5": null, "m6": null}, "lost": {"1": {"name": "m6", "at": [29.8685, 11.4402, 358.53867758658276], "marks": ["destroyed", "no-assault", "no-shooting"]}, "2": {"name": "m5", "at": [27.4, 11.4402, 358.5387350917521], "marks": ["destroyed", "no-assault", "no-shooting"]}, "3": {"name": "m4", "at": [24.9315, 11.4402, 358.5387925969244], "marks": ["destroyed", "no-assault", "no-shooting"]}, "4": {"name": "m3", "at": [29.8685, 13.2, 358.5386617430168], "marks": ["destroyed", "no-assault", "no-shooting"]}}}}}}
  - {"order": 30, "check": "1e8315", "changes": {"used": {"fusiliers": ["move", "movement order"]}, "notes": {"teams_gone": "('m1', 'm2')", "last_order": "('fusiliers', 'move')"}, "units": {"fusiliers": {"models": {"m1": {"at": [22.7, 11.9, 6.0], "marks": ["moved", "no-assault", "no-shooting"]}, "m2": {"at": [20.2524, 12.2205, 6.0], "marks": ["moved", "no-assault", "no-shooting"]}}}}}}
  - {"order": 31, "check": "a9a198", "changes": {"used": null, "notes": null, "side": "red", "units": {"wolves": {"marks": null, "models": {"m1": {"marks": null}, "m2": {"marks": null}}}, "grenadiers": {"marks": null, "models": {"m1": {"marks": null}, "m2": {"marks": null}, "m3": {"marks": null}, "m4": {"marks": null}, "m5": {"marks": null}, "m6": {"marks": null}}}, "pioneers": {"marks": null, "models": {"m1": {"marks": null}, "m2": {"marks": null}, "m3": {"marks": null}, "m4": {"marks": null}}}}}}
  - {"order": 32, "check": "f1af89", "changes": {"used": {"grenadiers": ["move"]}, "notes": {"teams_gone": "('m1', 'm5', 'm2', 'm4')", "last_order": "('grenadiers', 'move')"}, "units": {"grenadiers": {"models": {"m1": {"at": [28.2, 38.5, 255.9637565320734], "marks": ["moved"]}, "m2": {"at": [30.2818, 37.9045, 228.52097940663626], "marks": ["moved"]}, "m4": {"at": [30.6685, 40.2598, 255.96375653207326], "marks": ["moved"]}, "m5": {"at": [28.7955, 40.5818, 41.368134058578526], "marks": ["moved"]}}}}}}
  - {"order": 33, "check": "7a300a", "changes": {"used": {"pioneers": ["movement order"]}, "notes": {"last_order": "('pioneers', 'cross-here')"}, "units": {"pioneers": {"marks": ["cross-here", "no-assault", "no-shooting"], "models": {"m1": {"marks": ["no-assault", "no-shooting"]}, "m2": {"marks": ["no-assault", "no-shooting"]}, "m3": {"marks": ["no-assault", "no-shooting"]}, "m4": {"marks": ["no-assault", "no-shooting"]}}}}}}
  - {"order": 34, "check": "bd6685", "changes": {"used": {"wolves": ["movement order"]}, "notes": {"last_order": "('wolves', 'cross-here')"}, "units": {"wolves": {"marks": ["cross-here", "no-assault", "no-shooting"], "models": {"m1": {"marks": ["no-assault", "no-shooting"]}, "m2": {"marks": ["no-assault", "no-shooting"]}}}}}}
  - {"order": 35, "check": "66756a", "changes": {"used": null, "notes": null, "turn": 4, "side": "blue", "units": {"cruisers": {"models": {"m1": {"marks": null}, "m2": {"marks": null}, "m3": {"marks": null}}}, "lancers": {"marks": null, "models": {"m1": {"marks": null}, "m2": {"marks": null}, "m3": {"marks": null}}}, "fusiliers": {"marks": null, "models": {"m1": {"marks": null}, "m2": {"marks": null}}}}}}
  - {"order": 36, "check": "a9a198", "changes": {"side": "red", "units": {"wolves": {"marks": null, "models": {"m1": {"marks": null}, "m2": {"marks": null}}}, "grenadiers": {"models": {"m1": {"marks": null}, "m2": {"marks": null}, "m4": {"marks": null}, "m5": {"marks": null}}}, "pioneers": {"marks": null, "models": {"m1": {"marks": null}, "m2": {"marks": null}, "m3": {"marks": null}, "m4": {"marks": null}}}}}}
  - {"order": 37, "check": "1faf0e", "rolls": [["Skill test on 4+", [3]]], "changes": {"used": {"grenadiers": ["movement order"]}, "notes": {"last_order": "('grenadiers', 'blitz')"}, "units": {"grenadiers": {"marks": ["tactical-only", "to-hit+1"], "models": {"m1": {"marks": ["tactical-only", "to-hit+1"]}, "m2": {"marks": ["tactical-only", "to-hit+1"]}, "m3": {"marks": ["tactical-only", "to-hit+1"]}, "m4": {"marks": ["tactical-only", "to-hit+1"]}, "m5": {"marks": ["tactical-only", "to-hit+1"]}, "m6": {"marks": ["tactical-only", "to-hit+1"]}}}}}}
  - {"order": 38, "check": "fa14d7", "rolls": [["Skill test on 4+", [3]]], "changes": {"used": {"wolves": ["movement order"]}, "notes": {"last_order": "('wolves', 'blitz')"}, "units": {"wolves": {"marks": ["tactical-only", "to-hit+1"], "models": {"m1": {"marks": ["tactical-only", "to-hit+1"]}, "m2": {"marks": ["tactical-only", "to-hit+1"]}}}}}}
  - {"order": 39, "check": "602dd6", "changes": {"used": {"wolves": ["move", "movement order"]}, "notes": {"last_order": "('wolves', 'move')", "teams_gone": "()"}}}
  - {"order": 40, "check": "7a300a", "changes": {"used": {"pioneers": ["movement order"]}, "notes": {"last_order": "('pioneers', 'cross-here')"}, "units": {"pioneers": {"marks": ["cross-here", "no-assault", "no-shooting"], "models": {"m1": {"marks": ["no-assault", "no-shooting"]}, "m2": {"marks": ["no-assault", "no-shooting"]}, "m3": {"marks": ["no-assault", "no-shooting"]}, "m4": {"marks": ["no-assault", "no-shooting"]}}}}}}
