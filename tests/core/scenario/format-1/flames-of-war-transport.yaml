format: 1
system: flames-of-war
title: Mount, ride and dismount
description: >-
  The half-track waits in the turn that it is mounted, and drives in the next. In the third its
  passenger gets out before it moves.
table: 36x36
units:
  - name: rifles
    side: blue
    base: 2x1.2in
    profile: {type: infantry, tactical: 8, terrain-dash: 8, country-dash: 12, road-dash: 12, cross: auto}
    models:
      - {name: section, at: [10, 3], role: leader}
  - name: carrier
    side: blue
    base: 1x2in
    profile: {type: tank, tactical: 10, terrain-dash: 10, country-dash: 18, road-dash: 32, cross: 4+, passengers: 1}
    models:
      - {name: track, at: [10, 8], role: leader}
orders:
  - {order: "rifles move: section mount track", spent: 3.4}
  - {order: "carrier move: track to 10 18", refused: transport}
  - "end"
  - "carrier move: track to 10 18"
  - {order: "rifles move: section dismount to 15 18", refused: transport}
  - "end"
  - {order: "rifles move: section dismount to 18.5 18", spent: 8}
  - "next"
  - "carrier cross-here"
  - "carrier move: track to 9.7 11.1 facing 48"
  - "rifles cross-here"
  - "rifles move: section dash to 15.8 21.2"
  - "end"
  - "carrier blitz: track to 12.1 14.3"
  - "carrier move: track to 7.7 21.1"
  - "rifles move: section to 15.9 21.5"
  - "rifles follow-me: section to 14.5 25.1 facing 51"
  - "next"
  - "rifles cross-here"
  - "carrier cross-here"
  - "rifles move: section tactical to 16.1 21.6"
  - "carrier move: track to 10.7 27.4"
expect:
  rifles: {models: {section: {at: [18.5, 18], without: [mounted]}}}
dice: [5, 1]
digest: 22/2bce78ac/4c97545e6f09bd87
