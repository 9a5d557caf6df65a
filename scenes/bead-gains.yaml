# Four stiffnesses of the spring that holds the bead on its wire: 1/dt lasts the longest.
# With RK2 they go over the top after 1, 17, 21 and 8 swings.
# Subject: Integrators
title: How stiff a spring?
subtitle: The last over the top has a gain of 1/dt
system: {type: bead, gravity: 9.8, angle: 174deg, constraint: spring}
integrator: {method: rk2, dt: 5ms, warn: false} # coarse on purpose
exposure: {fade: 3, sigma: 4}
compare:
  layout: grid
  columns: 4
  sweep:
    system.gain: [20, 100, 200, 1000]
timeline:
  - {until: 8}
  - {until: 74, speed: 3}
