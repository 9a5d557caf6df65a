# Three beads race between the same two points, and the one on the cycloid wins.
# The straight wire is the shortest and the slowest; the deep one is the fastest and too long.
# Subject: Lagrange
title: The quickest descent
system: {type: bead}
compare:
  runs:
    - {label: Cycloid, set: {system.wire: {shape: cycloid, to: [4, -1.5]}}}
    - {label: Straight, set: {system.wire: {shape: line, to: [4, -1.5]}}}
    - {label: Deep, set: {system.wire: {shape: formula, x: 4*u, y: 6*u^2 - 7.5*u}}}
exposure: false
strobe: 0.1
timeline:
  - {hold: 1}
  - {until: 1.7}
  - {from: 0, until: 1.7, speed: 0.25}
  - {hold: 2}
