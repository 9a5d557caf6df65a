# The cycloid is the quickest way down, and takes the same time from any start.
# Subject: Lagrange
title: Brachistochrone and tautochrone
system: {type: bead, gravity: 9.81, wire: {shape: cycloid, to: [pi, -2]}}
compare:
  runs:
    - {label: Cycloid}
    - {label: From a third of the way, set: {system.at: 1/3}}
    - {label: From two thirds, set: {system.at: 2/3}}
    - {label: Straight, set: {system.wire: {shape: line, to: [pi, -2]}}}
measures: {arrival: {first: x > pi - 0.001}}
exposure: false
board:
  - '$$t = \int \sqrt{\frac{1 + y''^2}{-2gy}}\,dx$$'
  - {name: cycloid, text: '$$t = \pi\sqrt{a/g} \text{ from any start}$$'}
plots: [{y: pi - x, title: Distance to go, unit: m}]
timeline:
  - {name: Start, hold: 3, caption: 'Which wire is quickest?'}
  - {name: Race, until: 1.2, speed: 0.25, caption: 'The cycloid is longer, but gathers speed sooner'}
  - {hold: 3, caption: 'It takes {arrival[1]:.2f} s, and the straight wire {arrival[4]:.2f} s'}
  - {name: Tautochrone, from: 0, until: 1.2, speed: 0.2, show: cycloid, caption: 'On the cycloid, all three beads arrive together'}
  - {hold: 2}
