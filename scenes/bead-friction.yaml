# A trace of friction takes out the energy that RK2 puts in, and the bead stays below the top.
# Subject: Integrators
title: A trace of friction
system:
  type: bead
  gravity: 9.8
  friction: 0.0001
  angle: 174deg
  constraint: spring
integrator: {method: rk2, dt: 5ms, warn: false} # coarse on purpose
exposure: {fade: 1.5, sigma: 5}
plots:
  - y:
      - {value: energy - work - 9.8*cos(rad(6)), label: error}
      - {value: work, label: friction}
    title: Energy added
    unit: J
timeline:
  - {until: 6}
  - {until: 120, speed: 6}
