# The strange attractor of a damped, driven pendulum, seen once in each cycle of the drive.
# Subject: Chaos
title: A strange attractor
subtitle: '$\ddot{\phi} + 2\beta\dot{\phi} + \omega_0^2\sin\phi = \gamma\omega_0^2\cos\omega t$'
parameters: {gamma: 1.5, omega: 2*pi, omega0: 1.5*omega, beta: omega0/8}
system:
  type: formula
  start: {phi: -90deg}
  equations: ["phi'' = omega0^2*(gamma*cos(omega*t) - sin(phi)) - 2*beta*phi'"]
integrator: {dt: 10 ms}
points: {bob: [sin(phi), -cos(phi)]}
shapes: [{type: rod, ends: [[0, 0], bob]}]
exposure: false
readouts: [{value: floor(t), label: Cycles, format: .0f, unit: ''}]
plots: [{x: phi, y: "phi'", section: sin(omega*t), from: 3, degrees: true}]
timeline:
  - {until: 4, speed: 0.7, caption: 'Driven hard, a pendulum never repeats itself'}
  - {until: 30, speed: 5, caption: 'Once in each cycle of the drive, a dot marks its angle and its rate'}
  - {until: 6000, speed: 750, caption: 'The dots fall on folds within folds: a strange attractor'}
  - {hold: 3, caption: 'The dots fall on folds within folds: a strange attractor'}
