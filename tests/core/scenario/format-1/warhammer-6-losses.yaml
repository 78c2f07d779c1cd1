format: 1
system: warhammer-6
table: 40x36
units:
  - name: pikes
    side: blue
    at: [10, 10]
    facing: 0
    base: 1x1in
    models: 10
    files: 5
    profile: {move: 4}
  - name: raiders
    side: red
    at: [10, 12]
    facing: 0
    base: 1x1in
    models: 10
    files: 5
    profile: {move: 4}
  - name: line
    side: blue
    at: [20, 4]
    facing: 0
    base: 1x1in
    models: 5
    files: 5
    profile: {move: 4}
orders:
  - "raiders lose 5"
  - "line lose 1"
dice: [6]
digest: 2/0cb62f17/68b1313cb0563d44
