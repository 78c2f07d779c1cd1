# The table on which `drillbook compare --reach` shows reach, where no drill is named.
drills:
  - id: broken-ground
    title: Broken ground
    description: Fast troops, with a wood to their left and a crag to their right.
    troops: fast
    terrain:
      - {name: wood, kind: rough, at: [-9in, 7in], size: [7in, 6in]}
      - {name: crag, kind: impassable, at: [7.5in, 7in], size: 4in}
    aim: {furthest: ahead}
