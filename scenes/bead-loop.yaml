# With RK2 the bead gains a little energy at each swing, and after 21 it goes over the top.
# Subject: Integrators
title: Over the top
system:
  type: bead
  gravity: 9.8
  angle: 174deg
  constraint: spring
integrator: {method: rk2, dt: 5ms, warn: false} # coarse on purpose
exposure: {fade: 1.5, sigma: 5}
plots:
  - {y: energy, lines: [{y: 9.8, label: enough to pass the top}]}
timeline:
  - {until: 6, caption: Released 6° from the top}
  - {until: 62, speed: 6, caption: Each swing adds a little energy}
  - {until: 74, caption: 'After 21 swings, it has enough'}
