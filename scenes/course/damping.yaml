# Light, critical and heavy damping: the critical case comes to rest soonest without overshooting.
# Subject: Oscillations
title: Three kinds of damping
subtitle: '$\ddot{x} + 2\zeta\omega\dot{x} + \omega^2 x = 0$'
parameters: {w: 3/s, zeta: 1}
system:
  type: formula
  start: {x: 0.5 m}
  kinetic: x'^2/2
  potential: w^2/2*x^2
  forces: {x: -2*zeta*w*x'}
compare:
  layout: grid
  columns: 3
  runs:
    - {label: 'Light, $\zeta = 0.15$', set: {parameters.zeta: 0.15}}
    - {label: 'Critical, $\zeta = 1$'}
    - {label: 'Heavy, $\zeta = 3$', set: {parameters.zeta: 3}}
points: {mass: [0, x]}
shapes:
  - {type: wall, ends: [[0.25, 1.1], [-0.25, 1.1]]}
  - {type: line, ends: [[-0.25, 0], [0.25, 0]], dashed: true}
  - {type: spring, ends: [[0, 1.1], mass]}
exposure: false
plots: [{y: x, title: Displacement}]
timeline:
  - {hold: 2, caption: 'Three equal oscillators, with different amounts of friction'}
  - {until: 3, speed: 0.7, caption: 'Light damping overshoots, and heavy damping creeps'}
  - {until: 7, caption: 'Critical damping returns soonest without overshooting'}
