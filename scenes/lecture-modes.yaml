# A lecture clip on normal modes: the slow one and the fast one, side by side.
# Subject: Oscillations
title: Two normal modes
subtitle: '$\omega_\pm^2 = (2 \pm \sqrt{2})\, g / l$'
system: {type: pendulum, links: [{count: 2}], modes: [{number: 1, amplitude: 15deg}]}
compare:
  layout: grid
  runs: [{label: Slow mode}, {label: Fast mode, set: {system.modes.1.number: 2}}]
exposure: false
trails: {length: 0.8}
plots:
  - {y: theta1, degrees: true, title: Upper angle}
  - {x: theta1, y: theta2, degrees: true, title: Lower angle against upper}
timeline:
  - {name: Start, hold: 2.5, caption: 'Start with $\theta_2 = \pm\sqrt{2}\, \theta_1$'}
  - {name: Slow mode, until: 5, caption: 'In the slow mode the links swing together, every 2.62 s'}
  - {name: Fast mode, until: 10, caption: 'In the fast mode they swing against each other, every 1.09 s'}
