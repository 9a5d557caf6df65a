# A mass on a spring: simple harmonic motion, and the trade between its two energies.
# Subject: Oscillations
title: A mass on a spring
subtitle: '$m\ddot{x} = -kx$'
parameters: {m: 1 kg, k: 10 N/m, A: 0.5 m, T: 2*pi*sqrt(m/k)}
system:
  type: formula
  start: {x: A}
  kinetic: m/2*x'^2
  potential: k/2*x^2
points: {mass: {at: [x, 0], show: false}}
shapes:
  - {type: wall, ends: [[-1.3, -0.15], [0.9, -0.15]]}
  - {type: wall, ends: [[-1.3, 0.4], [-1.3, -0.15]]}
  - {type: line, ends: [[0, -0.15], [0, 0.4]], dashed: true}
  - {type: spring, ends: [[-1.3, 0], [x - 0.15, 0]], tension: k*x}
  - {type: block, center: mass, size: 0.3}
exposure: false
plots:
  - {y: x, theory: {value: A*cos(2*pi*t/T), label: '$A\cos\omega t$'}}
  - {y: [kinetic, potential, energy]}
timeline:
  - {hold: 2, caption: 'The spring pulls back in proportion to the displacement'}
  - {until: 4, caption: 'The motion is a cosine, with the period $2\pi\sqrt{m/k} = {T:.2f}$ s'}
  - {until: 8, caption: 'Energy passes between the spring and the mass, and its sum stays the same'}
