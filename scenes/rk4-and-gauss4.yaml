# At the same step and order, RK4 loses energy steadily and the symplectic gauss4 does not.
# Subject: Integrators
title: RK4 against Gauss-Legendre
subtitle: 'Both of fourth order, with $\Delta t$ = 20 ms'
system:
  type: pendulum
  links: [{angle: 120deg, count: 2}]
integrator: {dt: 20 ms, warn: false}
exposure: {halo: 0.15}
compare:
  layout: grid
  runs:
    - {label: RK4, set: {integrator.method: rk4}}
    - {label: Gauss-Legendre, set: {integrator.method: gauss4}}
plots:
  - {y: energy}
timeline:                           # the loss needs minutes to show
  - {until: 8}
  - {until: 300, speed: 15}
