# Two pendulums joined by a weak spring hand the swing back and forth.
# Subject: Oscillations
title: Coupled pendulums
duration: 32
parameters:
  {g: 9.81, l: 1 m, m: 1 kg, k: 0.66, a: 12deg, w1: sqrt(g/l), w2: sqrt(g/l + 2*k/m), swap: pi/(w2 - w1)}
system:
  type: mechanism
  gravity: g
  points:
    P: {at: [0, 0], fixed: true}
    Q: {at: [0.9, 0], fixed: true}
    A: {at: [-l*sin(a), -l*cos(a)], mass: m}
    B: {at: [0.9, -l], mass: m}
  rods: {left: [P, A], right: [Q, B]}
  springs: {link: {ends: [A, B], length: 0.9, stiffness: k}}
exposure: false
forces: {reactions: false}
board:
  - '$$\omega_1^2 = \frac{g}{l}, \quad \omega_2^2 = \frac{g}{l} + \frac{2k}{m}$$'
plots:
  - {y: left.angle, degrees: true, title: Left, theory: [{value: a*abs(cos((w2 - w1)*t/2)), label: Envelope}]}
  - {y: right.angle, degrees: true, title: Right, theory: [{value: a*abs(sin((w2 - w1)*t/2)), label: Envelope}]}
timeline:
  - {name: Setting up, hold: 3, caption: 'Pulling one aside starts both normal modes, equally'}
  - {name: Handing over, until: 16, caption: 'They drift out of step in $\pi/(\omega_2 - \omega_1)$ = {swap:.0f} s, and the swing changes sides'}
  - {name: And back, until: 32, caption: 'After as long again, it is back'}
