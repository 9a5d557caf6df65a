# A driven pendulum's road to chaos: its period doubles again and again as the drive grows.
# Subject: Chaos
title: Period doubling
subtitle: '$\ddot{\phi} + 2\beta\dot{\phi} + \omega_0^2\sin\phi = \gamma\omega_0^2\cos\omega t$'
parameters: {gamma: 1.06, omega: 2*pi, omega0: 1.5*omega, beta: omega0/4}
system:
  type: formula
  start: {phi: -90deg}
  equations: ["phi'' = omega0^2*(gamma*cos(omega*t) - sin(phi)) - 2*beta*phi'"]
integrator: {dt: 10 ms}
compare:
  sweep: {parameters.gamma: {from: 1.06, to: 1.087, count: 271}}
  legend: false
exposure: false
readouts: []
plots:
  - x: gamma
    y: phi
    section: sin(omega*t)
    from: 120
    title: Angle at the start of each cycle
    degrees: true
    lines: [{x: 1.0663, label: Period 2}, {x: 1.0793, label: '4'}, {x: 1.0821, label: '8'}]
timeline:
  - {from: 120, until: 128, speed: 1.6, caption: 'For each strength of drive, a dot marks the angle once in every cycle'}
  - {until: 150, speed: 4, caption: 'The period doubles at $\gamma$ = 1.0663, 1.0793 and 1.0821, ever sooner'}
  - {until: 220, speed: 12, caption: 'Beyond about 1.083 the motion is chaotic, but for narrow windows'}
