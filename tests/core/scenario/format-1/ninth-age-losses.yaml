format: 1
system: ninth-age
table: 40x36
units:
  - name: pikes
    side: blue
    at: [10, 10]
    facing: 0
    base: 1x1in
    models: 10
    files: 5
    profile: {mobility: 4, charge: 4}
  - name: raiders
    side: red
    at: [10, 12]
    facing: 0
    base: 1x1in
    models: 10
    files: 5
    profile: {mobility: 4, charge: 4}
  - name: line
    side: blue
    at: [20, 4]
    facing: 0
    base: 1x1in
    models: 5
    files: 5
    profile: {mobility: 4, charge: 4}
  - name: guard
    side: blue
    at: [30, 6]
    facing: 0
    base: 1x1in
    models: 10
    files: 5
    profile: {mobility: 4, charge: 4}
  - name: mob
    side: red
    at: [30, 14]
    facing: 0
    base: 1x1in
    models: 10
    files: 5
    profile: {mobility: 4, charge: 4}
    marks: [shaken]
orders:
  - "raiders lose 5"
  - "line lose 1"
  - "guard charge mob"
  - "mob hold"
  - "guard charge-move: forward 6"
dice: [6]
digest: 5/deadaedd/1242756425b9a3e7
