# Kepler's three laws, from an inverse-square force: ellipses, equal areas, and T² against a³.
# Subject: Central forces and frames
title: Kepler's laws
subtitle: '$V = -GMm/r$'
# Lengths are in astronomical units and times in quarter years, so that GM is pi^2/4.
parameters: {GM: pi^2/4, a: 1, e: 0.6, near: a*(1 - e)}
signals: {x: r*cos(phi), y: r*sin(phi), sweep: r^2*phi'/2}
system:
  type: formula
  start: {r: near, phi: 0deg, phi': sqrt(GM*(1 + e)/near^3)}
  kinetic: (x'^2 + y'^2)/2
  potential: -GM/r
measures: {T: {period: r}}
compare:
  sweep: {parameters.a: [0.5, 0.75, 1, 1.3]}
points: {planet: [x, y]}
shapes:
  - {type: line, ends: [[0, 0], planet]}
  - {type: circle, center: [0, 0], radius: 0.06, color: darkorange}
exposure: false
trails: {length: all}
readouts: []
plots:
  - {y: sweep, title: Area swept in unit time, unit: none, min: 0, x_title: Time}
  - {x: a, y: T, scale: log, x_scale: log, fit: true, title: Period, unit: none}
timeline:
  - {until: 6, caption: 'Each planet moves on an ellipse, with the Sun at one focus'}
  - {until: 12, caption: 'The line from the Sun sweeps out equal areas in equal times'}
  - {until: 18, caption: 'The period grows as the long axis to the power 3/2'}
