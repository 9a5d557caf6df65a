# A lecture clip on integrator error: Euler's method feeds energy into a pendulum.
# Subject: Integrators
title: Euler's method adds energy
subtitle: '$y_{n+1} = y_n + \Delta t\, f(y_n)$, with $\Delta t$ = 10 ms'
system: {type: pendulum, links: [{angle: 15deg}]}
integrator: {method: euler, dt: 10ms, warn: false}
exposure: false
trails: tip
angles: true
readouts: [t, {value: energy + 9.80665, label: $E$, unit: J}]
plots:
  - {x: theta1, y: omega1}
  - y: energy + 9.80665
    title: Energy above rest (J)
    theory: {value: 0.33415 * exp(0.098 * t), label: small swings}
timeline:
  - {title: Integrator error, subtitle: What one step too simple does to a pendulum, hold: 2.5}
  - {name: The spiral, until: 8, caption: 'Each step follows the tangent, and lands outside the true orbit'}
  - {name: Growth, until: 30, speed: 3, caption: 'So the energy grows exponentially, whatever the step'}
  - {hold: 2}
