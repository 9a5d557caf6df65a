# Van der Pol's oscillator: from inside or outside, every motion ends on one limit cycle.
# Subject: Chaos
title: Van der Pol's oscillator
subtitle: '$\ddot{x} - \mu(1 - x^2)\dot{x} + x = 0$'
parameters: {mu: 1.5}
system:
  type: formula
  start: {x: 0.05, x': 0}
  equations: ["x'' = mu*(1 - x^2)*x' - x"]
integrator: {dt: 2 ms}
compare:
  runs:
    - {label: From near rest}
    - {label: From far out, set: {system.start.x: -3, "system.start.x'": 4}}
exposure: false
plots:
  - {x: x, y: "x'", field: true}
  - {y: x, lines: [{y: 2}, {y: -2}]}
timeline:
  - {until: 8, speed: 1.6, caption: 'Where $|x| < 1$ the friction is negative, so small swings grow'}
  - {until: 16, speed: 1.6, caption: 'Farther out it is positive, so large swings shrink'}
  - {until: 30, speed: 2.5, caption: 'Both end on the same limit cycle, with an amplitude close to 2'}
