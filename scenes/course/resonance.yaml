# A driven oscillator at 25 frequencies: the steady amplitudes trace the resonance curve.
# Subject: Oscillations
title: Resonance
subtitle: '$\ddot{x} + 2\beta\dot{x} + \omega_0^2 x = f\cos\omega t$'
parameters: {omega0: 4 rad/s, beta: 0.3/s, f: 1 m/s^2, omega: 4 rad/s}
signals: {place: 0.4*omega}
system:
  type: formula
  start: {x: 0 m}
  kinetic: x'^2/2
  potential: omega0^2/2*x^2
  forces: {x: f*cos(omega*t) - 2*beta*x'}
integrator: {dt: 2 ms}
measures: {A: {max: abs(x), from: 20}}
compare:
  sweep: {parameters.omega: {from: 2.2 rad/s, to: 5.8 rad/s, count: 25}}
  legend: false
points: {mass: [place, x]}
shapes:
  - {type: wall, ends: [[2.42, 0.7], [0.78, 0.7]]}
  - {type: spring, ends: [[place, 0.7], mass]}
exposure: false
plots:
  - x: omega
    y: {value: A, dots: true}
    title: Steady amplitude
    min: 0
    theory: {value: 'f/hypot(omega0^2 - omega^2, 2*beta*omega)', label: Theory}
timeline:
  - {until: 6, caption: 'Equal oscillators feel equal forces, slow on the left and fast on the right'}
  - {until: 15, caption: 'The one that is driven near its own frequency swings most'}
  - {until: 24, caption: 'Slower ones move with their force, and faster ones against it'}
