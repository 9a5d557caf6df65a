# Four stiffnesses of the spring that holds the bead on its wire: 1/dt lasts the longest.
# With RK2 they go over the top after 1, 17, 21 and 8 swings.
title: How stiff a spring?
system: {type: bead, gravity: 9.8, angle: 174deg, constraint: spring}
integrator: {method: rk2, dt: 5ms}
exposure: {fade: 1.5, sigma: 4}
compare:
  layout: grid
  sweep:
    system.gain: [20, 100, 200, 1000]
plots:
  - {y: energy, max: 9.85, lines: [{y: 9.8, label: the top}]}
timeline:
  - {until: 8}
  - {until: 74, speed: 3}
