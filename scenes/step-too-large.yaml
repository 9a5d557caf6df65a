# With too large a step, RK4 drains the energy of a pendulum that has no friction.
# Subject: Integrators
title: A step too large
duration: 60
system:
  type: pendulum
  links: [{angle: 120deg, count: 2}]
exposure: {halo: 0.15}
integrator: {warn: false}
compare:
  layout: grid
  runs:
    - {label: '$\Delta t$ = 2 ms', set: {integrator.dt: 2 ms}}
    - {label: '$\Delta t$ = 50 ms', set: {integrator.dt: 50 ms}}
plots:
  - {y: energy}
